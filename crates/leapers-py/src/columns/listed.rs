//! Columns that are read entry by entry: lists, nested lists, and arrays of texts or objects.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyIterator;

use crate::arguments::{self, Any, Wanted};
use crate::error::{Label, OrRaise};
use crate::memory;

/// As in NumPy. It also stops a list that holds itself.
const MOST_AXES: usize = 32;

/// The shape and the entries. Whatever is no entry by `is_entry` is taken for a list of them.
pub fn read<T>(
    value: Any,
    name: &str,
    is_entry: impl Fn(Any) -> PyResult<bool>,
    read: impl FnMut(Any, Label) -> PyResult<T>,
) -> PyResult<(Vec<usize>, Vec<T>)> {
    let mut reader = Reader { shape: Vec::new(), entries: Vec::new(), is_entry, read };
    let label = Label::new(name);
    if value.is_instance_of::<PyIterator>() {
        let list = memory::list(value.py(), value.try_iter()?)?;
        reader.visit(&list, label, 0)?;
    } else {
        reader.visit(value, label, 0)?;
    }
    Ok((reader.shape, reader.entries))
}

struct Reader<T, IsEntry, Read> {
    /// The first list at each depth sets the length of all.
    shape: Vec<usize>,
    entries: Vec<T>,
    is_entry: IsEntry,
    read: Read,
}

impl<T, IsEntry, Read> Reader<T, IsEntry, Read>
where
    IsEntry: Fn(Any) -> PyResult<bool>,
    Read: FnMut(Any, Label) -> PyResult<T>,
{
    fn visit(&mut self, value: Any, label: Label, depth: usize) -> PyResult<()> {
        let py = value.py();
        memory::before_item(py)?;
        let value = &*arguments::unlabelled(value, label, Wanted::Pair)?;
        let is_deepest =
            depth == self.shape.len() && !self.entries.is_empty() || depth == MOST_AXES;
        let items =
            if is_deepest || (self.is_entry)(value)? { None } else { arguments::items(value)? };
        let uneven = || label.value_error("differs in shape from the items before it");
        let Some(items) = items else {
            // A missing or faulty value in a column is bad data, whatever its type.
            let as_bad_data =
                |error: PyErr| match depth > 0 && error.is_instance_of::<PyTypeError>(py) {
                    true => PyValueError::new_err(error.value(py).to_string()),
                    false => error,
                };
            let entry = (self.read)(value, label).map_err(as_bad_data)?;
            self.entries.try_reserve(1).or_raise()?;
            self.entries.push(entry);
            return if depth == self.shape.len() { Ok(()) } else { Err(uneven()) };
        };
        if depth == self.shape.len() {
            self.shape.push(value.len()?);
        }
        let mut length = 0;
        for item in items {
            self.visit(&item?, label.item(length), depth + 1)?;
            length += 1;
        }
        if length == self.shape[depth] { Ok(()) } else { Err(uneven()) }
    }
}
