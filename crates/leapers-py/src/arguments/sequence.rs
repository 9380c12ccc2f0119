//! Tuples, lists, arrays and data frames, read item by item.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyDict, PyInt, PyIterator, PyList, PyString, PyTuple};

use super::Any;
use crate::arrays;
use crate::error::{Label, OrRaise};

/// Whether a value has no parts. It may still prove to be no number.
#[inline]
pub fn is_scalar(value: Any) -> bool {
    value.is_instance_of::<PyInt>() || value.len().is_err()
}

/// The items of anything that holds them in order, but a text or bytes. Those of a frame are rows.
pub fn items<'py>(value: Any<'_, 'py>) -> PyResult<Option<Bound<'py, PyIterator>>> {
    let py = value.py();
    if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        return value.try_iter().map(Some);
    }
    let is_other = value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyByteArray>()
        || value.is_instance_of::<PyDict>();
    if is_other || is_scalar(value) {
        Ok(None)
    } else if arrays::is_array(value)? {
        arrays::helpers(py)?.call_method1(intern!(py, "entries"), (value,))?.try_iter().map(Some)
    } else {
        value.hasattr(intern!(py, "__getitem__"))?.then(|| value.try_iter()).transpose()
    }
}

#[inline]
pub fn two_items<'py>(value: Any<'_, 'py>) -> PyResult<Option<[Bound<'py, PyAny>; 2]>> {
    if let Ok(tuple) = value.cast::<PyTuple>() {
        let both = || Ok([tuple.get_item(0)?, tuple.get_item(1)?]);
        return (tuple.len() == 2).then(both).transpose();
    }
    if !matches!(value.len(), Ok(2)) {
        return Ok(None);
    }
    let Some(mut items) = items(value)? else { return Ok(None) };
    Ok(items.next().transpose()?.zip(items.next().transpose()?).map(Into::into))
}

/// The two items of `(3, 4)`, but not those of `["a1", "b2"]` or `[(1, 2), (3, 4)]`.
#[inline]
pub fn pair_of_numbers<'py>(value: Any<'_, 'py>) -> PyResult<Option<[Bound<'py, PyAny>; 2]>> {
    Ok(two_items(value)?.filter(|both| both.iter().all(is_scalar)))
}

/// Reads each item of any iterable, however long: Ctrl-C stops it, and so does a lack of memory.
pub fn each_item<T>(
    value: Any,
    label: Label,
    mut read: impl FnMut(Any, Label) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let any_iterable = || value.try_iter().map_err(|_| label.type_error("a list", value));
    let mut all = Vec::new();
    for (index, item) in items(value)?.map_or_else(any_iterable, Ok)?.enumerate() {
        value.py().check_signals()?;
        all.try_reserve(1).or_raise()?;
        all.push(read(&item?, label.item(index))?);
    }
    Ok(all)
}
