//! Grids from files, bytes and arrays.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use leapers::notation::Legend;
use leapers::picture::printable;
use leapers::{Error, Grid, limits};
use numpy::PyReadonlyArray2;
use numpy::ndarray::ArrayViewMut1;
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::{Any, is_scalar, items};
use crate::arrays;
use crate::error::{Label, LimitError, OrRaise};
use crate::threads::{self, Signals};

/// An array of up to this many squares is packed without letting go of the GIL.
const SMALL_ARRAY: usize = 1 << 20;

pub fn of_file(py: Python, path: PathBuf, legend: Legend) -> PyResult<Grid> {
    let name = printable(&path.to_string_lossy());
    read(py, || Ok(File::open(path)?), &name, legend)
}

pub fn of_bytes(py: Python, bytes: &[u8], label: Label, legend: Legend) -> PyResult<Grid> {
    read(py, || Ok(bytes), &label.to_string(), legend)
}

/// Lines that are passed over, such as a title, are told in a warning.
fn read<R: Read>(
    py: Python,
    open: impl FnOnce() -> Result<R, Error> + Send,
    name: &str,
    legend: Legend,
) -> PyResult<Grid> {
    let read = |signals: &mut Signals| legend.read(Interruptible { inner: open()?, signals });
    let (grid, notes) = threads::run_polling(py, read)?.or_blame(name)?;
    for note in notes {
        py.import("warnings")?.call_method1("warn", (format!("{name}: {note}"),))?;
    }
    Ok(grid)
}

struct Interruptible<'a, R> {
    inner: R,
    signals: &'a mut Signals,
}

impl<R: Read> Read for Interruptible<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.signals.check().map_err(io::Error::other)?;
        self.inner.read(buffer)
    }
}

/// Whether a value is an array or a frame with rows of several items, which cannot be texts.
pub fn is_plain_array(value: Any) -> PyResult<bool> {
    let Some(shape) = value.getattr_opt("shape")? else { return Ok(false) };
    Ok(shape.len()? > 1)
}

/// The rows as texts, if the value is a table of characters.
pub fn joined_rows<'py>(
    value: Any<'_, 'py>,
    label: Label,
    wall: Option<&str>,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let is_row = |row: Bound<PyAny>| !is_scalar(&row) && !row.is_instance_of::<PyString>();
    let first = || items(value)?.and_then(|mut rows| rows.next()).transpose();
    if !(is_plain_array(value)? || first()?.is_some_and(is_row)) {
        return Ok(None);
    }
    let (py, arguments) = (value.py(), (value, label.to_string(), wall));
    let rows = arrays::helper(py, "joined_rows", arguments)?;
    Ok((!rows.is_none()).then_some(rows))
}

pub fn of_array(value: Any, label: Label) -> PyResult<Grid> {
    let py = value.py();
    let arguments = (value, label.to_string());
    let array = arrays::helper(py, "blocked_squares", arguments)?;
    let array: PyReadonlyArray2<u8> = array.extract()?;
    let (view, (height, width)) = (array.as_array(), array.as_array().dim());
    // To NumPy, any byte but 0 is true.
    let copy = |y: usize, row: &mut [u8]| {
        ArrayViewMut1::from(row).zip_mut_with(&view.row(y), |square, &byte| *square = byte.min(1));
        Ok(())
    };
    let grid = if view.len() <= SMALL_ARRAY {
        Grid::from_rows(width, height, copy)
    } else {
        threads::run_polling(py, |signals| {
            Grid::from_rows(width, height, |y, row| signals.check().and_then(|()| copy(y, row)))
        })?
    };
    grid.or_blame(label)
}

pub fn check_area(squares: usize, label: Label) -> PyResult<()> {
    let most = limits::SEARCH_SQUARES;
    if squares as u64 > most {
        return Err(LimitError::new_err(format!("{label} is past the limit of {most} squares")));
    }
    Ok(())
}
