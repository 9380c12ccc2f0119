//! Tuples, lists, arrays and data frames, read item by item.

use std::borrow::Cow;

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

/// Whether a value is none of the usual types, which are told apart faster than any other.
#[inline]
pub fn is_unusual(value: Any) -> bool {
    !(value.is_instance_of::<PyTuple>()
        || value.is_instance_of::<PyInt>()
        || value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyList>()
        || value.is_none())
}

/// Whether a value is a frame, a column, or any other array that may have labels.
#[inline]
pub fn is_labelled(value: Any) -> PyResult<bool> {
    Ok(is_unusual(value) && arrays::is_array(value)? && !arrays::is_bare(value)?)
}

/// Any number of squares or pieces, with the columns of a frame in the order that their names tell.
#[inline]
pub fn pairs<'a, 'py>(value: Any<'a, 'py>, label: Label) -> PyResult<Cow<'a, Bound<'py, PyAny>>> {
    arranged(value, label, false)
}

/// The same for an argument that may also take a column of plain numbers.
#[inline]
pub fn arranged<'a, 'py>(
    value: Any<'a, 'py>,
    label: Label,
    takes_numbers: bool,
) -> PyResult<Cow<'a, Bound<'py, PyAny>>> {
    let is_two_arrays = || {
        let is_array = |item: Any| is_unusual(item) && arrays::is_array(item).unwrap_or(false);
        let both = (!is_unusual(value)).then(|| two_items(value)).transpose()?.flatten();
        PyResult::Ok(both.is_some_and(|both| both.iter().all(|z| is_array(z) && !is_scalar(z))))
    };
    if !(is_labelled(value)? || is_two_arrays()?) {
        return Ok(Cow::Borrowed(value));
    }
    let (py, arguments) = (value.py(), (value, label.to_string(), takes_numbers));
    arrays::frames(py)?.call_method1(intern!(py, "arranged"), arguments).map(Cow::Owned)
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

/// A row of a frame gives x first, whatever its order, and a column of numbers gives nothing.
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
    let both = items.next().transpose()?.zip(items.next().transpose()?);
    let (py, mut order) = (value.py(), 1);
    if is_labelled(value)? {
        order = arrays::frames(py)?.call_method1(intern!(py, "pair_order"), (value,))?.extract()?;
    }
    Ok(both.filter(|_| order != 0).map(|(x, y)| if order > 0 { [x, y] } else { [y, x] }))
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
