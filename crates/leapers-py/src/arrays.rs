//! The way to NumPy, which is imported only when a call needs it.

use std::sync::OnceLock;

use numpy::prelude::*;
use numpy::{PyArray1, PyArrayDyn, PyUntypedArray};
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::Any;
use crate::memory;

/// An array of up to so many numbers is made natively, which is faster but cannot fail cleanly.
const SMALL_ARRAY: usize = 1 << 12;

/// The module `leapers._arrays`, once it is imported. Until then the `numpy` crate must not be
/// used: it would import NumPy itself, and panic if that failed.
static HELPERS: OnceLock<Py<PyAny>> = OnceLock::new();

fn helpers(py: Python<'_>) -> PyResult<&Bound<'_, PyAny>> {
    if let Some(module) = HELPERS.get() {
        return Ok(module.bind(py));
    }
    let module = py.import("leapers._lazy")?.call_method1("load", ("_arrays",))?;
    Ok(HELPERS.get_or_init(|| module.unbind()).bind(py))
}

/// Calls a function of `leapers._arrays`.
pub fn helper<'py>(
    py: Python<'py>,
    name: &str,
    arguments: impl PyCallArgs<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    helpers(py)?.call_method1(name, arguments)
}

/// Fills the `numpy` crate's static cells. `leapers._arrays` calls it while no fork can happen.
#[pyfunction]
pub fn prepare_numpy(py: Python) -> PyResult<()> {
    let array = PyArray1::<i64>::zeros(py, 1, false);
    array.try_readonly()?;
    array.dtype().itemsize();
    array.is_aligned();
    Ok(())
}

/// The array, if the value is of NumPy's own kind, which has no labels and no mask.
#[inline]
pub fn bare<'a, 'py>(value: Any<'a, 'py>) -> PyResult<Option<&'a Bound<'py, PyUntypedArray>>> {
    if HELPERS.get().is_none() {
        if !value.hasattr("__array__")? {
            return Ok(None);
        }
        helpers(value.py())?;
    }
    Ok(value.cast_exact().ok())
}

/// Whether a value is an array, or a column or a frame that turns into one.
pub fn is_array(value: Any) -> PyResult<bool> {
    Ok(bare(value)?.is_some() || value.hasattr("__array__")?)
}

/// A new array, which `fill` must fill row by row.
pub fn filled<'py>(
    py: Python<'py>,
    shape: &[usize],
    fill: impl FnOnce(&mut [i64]) -> PyResult<()>,
) -> PyResult<Bound<'py, PyArrayDyn<i64>>> {
    let size = shape.iter().fold(1, |size: usize, &length| size.saturating_mul(length.max(1)));
    let array = if size <= SMALL_ARRAY {
        helpers(py)?;
        memory::require(size * size_of::<i64>())?;
        PyArrayDyn::zeros(py, shape, false)
    } else {
        helper(py, "empty", (PyTuple::new(py, shape)?,))?.cast_into()?
    };
    fill(array.try_readwrite()?.as_slice_mut()?)?;
    Ok(array)
}
