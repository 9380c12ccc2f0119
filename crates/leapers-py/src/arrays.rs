//! The way to NumPy, which is imported only when a call needs it.

use numpy::{PyArrayDyn, PyArrayMethods, PyReadwriteArrayDyn, PyUntypedArray};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

/// The module `leapers._arrays`. Call this before anything in the `numpy` crate, which would
/// panic if the import failed.
pub fn helpers(py: Python<'_>) -> PyResult<&Bound<'_, PyModule>> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let import = || py.import("leapers._arrays").map(Bound::unbind);
    Ok(MODULE.get_or_try_init(py, import)?.bind(py))
}

/// The module `leapers._frames`.
pub fn frames(py: Python<'_>) -> PyResult<&Bound<'_, PyModule>> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let import = || py.import("leapers._frames").map(Bound::unbind);
    Ok(MODULE.get_or_try_init(py, import)?.bind(py))
}

/// Whether an array is NumPy's own kind, which has no labels.
pub fn is_bare(array: &Bound<PyAny>) -> PyResult<bool> {
    helpers(array.py())?;
    Ok(array.is_exact_instance_of::<PyUntypedArray>())
}

/// Whether a value is an array, or a column or a frame that turns into one.
pub fn is_array(value: &Bound<PyAny>) -> PyResult<bool> {
    value.hasattr(intern!(value.py(), "__array__"))
}

/// A new array, which `fill` must fill row by row.
pub fn filled<'py>(
    py: Python<'py>,
    shape: &[usize],
    fill: impl FnOnce(&mut [i64]) -> PyResult<()>,
) -> PyResult<Bound<'py, PyArrayDyn<i64>>> {
    let array = helpers(py)?.call_method1(intern!(py, "empty"), (PyTuple::new(py, shape)?,))?;
    let array = array.cast_into::<PyArrayDyn<i64>>()?;
    let mut numbers: PyReadwriteArrayDyn<i64> = array.try_readwrite()?;
    fill(numbers.as_slice_mut()?)?;
    Ok(array)
}
