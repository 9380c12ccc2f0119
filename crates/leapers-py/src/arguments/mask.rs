//! Tables of truth values, packed into grids: boards given as arrays, and masks of squares.

use leapers::Grid;
use numpy::ndarray::ArrayViewMut1;
use numpy::{PyArray2, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::types::PyBool;

use super::{Any, first_item, has_parts, is_builtin};
use crate::error::{Label, OrRaise};
use crate::{arrays, threads};

/// An array of up to this many squares is packed without letting go of the GIL.
const SMALL_ARRAY: usize = 1 << 20;

/// Whether a value is the usual table: NumPy's own array, of two axes and truth values.
pub fn is_plain(value: Any) -> PyResult<bool> {
    Ok(!is_builtin(value)
        && arrays::bare(value)?.is_some()
        && value.cast::<PyArray2<bool>>().is_ok())
}

/// Whether a value is an array or a frame of truth values, or a list of rows of them.
pub fn is_mask(value: Any) -> PyResult<bool> {
    let holds_truths = |array: Any| {
        let is_array = has_parts(array) && arrays::is_array(array)?;
        Ok(is_array && arrays::helper(value.py(), "holds_truths", (array,))?.is_truthy()?)
    };
    if !is_builtin(value) {
        return holds_truths(value);
    }
    match first_item(value)? {
        Some(row) if is_builtin(&row) => {
            Ok(first_item(&row)?.is_some_and(|cell| cell.is_instance_of::<PyBool>()))
        }
        Some(row) => holds_truths(&row),
        None => Ok(false),
    }
}

/// The grid whose blocked squares are the table's true ones.
pub fn grid(value: Any, label: Label) -> PyResult<Grid> {
    let py = value.py();
    // The array is read as bytes, since to NumPy any byte but 0 is true.
    let bytes = match is_plain(value)? {
        true => value.call_method1("view", (numpy::dtype::<u8>(py),))?,
        false => arrays::helper(py, "blocked_squares", (value, label.to_string()))?,
    };
    let bytes: PyReadonlyArray2<u8> = bytes.extract()?;
    let rows = bytes.as_array();
    let (height, width) = rows.dim();
    let copy = |y: usize, row: &mut [u8]| {
        ArrayViewMut1::from(row).zip_mut_with(&rows.row(y), |square, &byte| *square = byte.min(1));
        Ok(())
    };
    let grid = if rows.len() <= SMALL_ARRAY {
        Grid::from_rows(width, height, copy)
    } else {
        threads::run_polling(py, |signals| {
            Grid::from_rows(width, height, |y, row| signals.check().and_then(|()| copy(y, row)))
        })?
    };
    grid.or_blame(label)
}
