//! Tuples, lists, arrays and data frames, read item by item.
//!
//! A reader first calls [`unlabelled`]. The other functions here take what that returns.

use std::borrow::Cow;

use leapers::notation::{Column, Part};
use numpy::prelude::*;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyDict, PyInt, PyIterator, PyList, PyString, PyTuple};

use super::Any;
use crate::error::{Label, OrRaise};
use crate::{arrays, memory};

/// What an argument is to hold, which decides the meaning of one column of numbers.
#[derive(Clone, Copy)]
pub enum Wanted {
    Pair,
    Pairs,
    Boards,
}

/// The value with x first, whatever the order of its labels. `_frames.py` has the rules.
#[inline]
pub fn unlabelled<'a, 'py>(
    value: Any<'a, 'py>,
    label: Label,
    wanted: Wanted,
) -> PyResult<Cow<'a, Bound<'py, PyAny>>> {
    if !may_have_labels(value)? {
        return Ok(Cow::Borrowed(value));
    }
    let arguments = (value, label.to_string(), ["pair", "pairs", "boards"][wanted as usize]);
    arrays::helper(value.py(), "unlabelled", arguments).map(Cow::Owned)
}

/// Whether a value is a named tuple, two arrays side by side, or any array but a plain one.
#[inline]
fn may_have_labels(value: Any) -> PyResult<bool> {
    let is_array = |item: Any| Ok::<_, PyErr>(has_parts(item) && arrays::is_array(item)?);
    if value.is_exact_instance_of::<PyTuple>() || value.is_instance_of::<PyList>() {
        let Some([first, second]) = two_items(value)? else { return Ok(false) };
        Ok(!is_builtin(&first) && is_array(&first)? && is_array(&second)?)
    } else if value.is_instance_of::<PyTuple>() {
        value.hasattr("_fields")
    } else if !has_parts(value) {
        Ok(false)
    } else if let Some(array) = arrays::bare(value)? {
        Ok(array.dtype().has_fields())
    } else {
        is_array(value)
    }
}

/// The axis that a word names in the library's list of columns: 0 for x, and 1 for y.
#[pyfunction]
pub fn axis_named(word: &str) -> Option<usize> {
    match Column::named(word) {
        Column::Half(part, axis) if part != Part::Piece => Some(axis),
        _ => None,
    }
}

/// Whether a value is of one of the usual types, which are told apart faster than any other.
#[inline]
pub fn is_builtin(value: Any) -> bool {
    value.is_instance_of::<PyInt>()
        || value.is_instance_of::<PyTuple>()
        || value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyList>()
        || value.is_none()
}

/// Whether a value has no length. It may still prove to be no number.
#[inline]
pub fn is_scalar(value: Any) -> bool {
    value.is_instance_of::<PyInt>() || value.len().is_err()
}

/// Whether a value is neither a scalar nor a text.
#[inline]
pub fn has_parts(value: Any) -> bool {
    !(value.is_instance_of::<PyString>() || is_scalar(value))
}

/// The items of anything that holds them in order, but a text or bytes.
pub fn items<'py>(value: Any<'_, 'py>) -> PyResult<Option<Bound<'py, PyIterator>>> {
    if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        return value.try_iter().map(Some);
    }
    let is_other = value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyByteArray>()
        || value.is_instance_of::<PyDict>();
    if is_other || !has_parts(value) {
        Ok(None)
    } else if arrays::is_array(value)? {
        arrays::helper(value.py(), "entries", (value,))?.try_iter().map(Some)
    } else {
        value.hasattr("__getitem__")?.then(|| value.try_iter()).transpose()
    }
}

pub fn first_item<'py>(value: Any<'_, 'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
    items(value)?.and_then(|mut items| items.next()).transpose()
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
pub fn each_item<'py, T>(
    value: Any<'_, 'py>,
    label: Label,
    mut read: impl FnMut(Any<'_, 'py>, Label) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let any_iterable = || value.try_iter().map_err(|_| label.type_error("a list", value));
    let mut all = Vec::new();
    for (index, item) in items(value)?.map_or_else(any_iterable, Ok)?.enumerate() {
        memory::before_item(value.py())?;
        all.try_reserve(1).or_raise()?;
        all.push(read(&item?, label.item(index))?);
    }
    Ok(all)
}
