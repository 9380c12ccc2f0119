//! Turns a lack of memory into `MemoryError`.
//!
//! PyO3 panics if Python cannot make an object, and Rust aborts. So whatever makes many objects
//! first asks the allocator for some room, and gives it back. Python's own allocator falls back on
//! the same one, so the objects that are made next will fit.

use std::hint::black_box;

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyList;

/// Enough for any one item of a list but a huge integer, and then for raising the error.
const ITEM_BYTES: usize = 16 << 10;

/// Fails unless so many bytes can be had now.
#[inline]
pub fn require(bytes: usize) -> PyResult<()> {
    let mut room = Vec::<u8>::new();
    let outcome = room.try_reserve_exact(bytes.saturating_add(ITEM_BYTES));
    black_box(&mut room);
    outcome.map_err(|_| PyMemoryError::new_err("there is not enough memory for this job"))
}

/// Comes before each item of a loop whose length the user sets: it heeds Ctrl-C and a lack of memory.
#[inline]
pub fn before_item(py: Python) -> PyResult<()> {
    py.check_signals()?;
    require(0)
}

/// A list of any length.
pub fn list<'py, T: IntoPyObject<'py>>(
    py: Python<'py>,
    items: impl IntoIterator<Item = PyResult<T>>,
) -> PyResult<Bound<'py, PyList>> {
    let list = PyList::empty(py);
    for item in items {
        before_item(py)?;
        list.append(item?)?;
    }
    Ok(list)
}
