//! Keeps a forked child from waiting for a thread that only its parent has.
//!
//! `fork` copies one thread. A lock or a once-only cell that another thread was using stays taken
//! in the child for ever. There are three kinds, and none is used in a child:
//!
//! - The library keeps its cells inside its solvers. Those are held in a [`PerProcess`], and made
//!   anew in a child if a job was running at the fork.
//! - PyO3 lets go of the GIL while it fills a cell, so [`fill_cells`] fills them all on import.
//!   This crate adds none: it uses no `intern!`, no `PyOnceLock` and no derived conversion.
//! - A fork waits for the package's own imports, in `_lazy.py`.
//!
//! This crate's own locks are held only with the GIL, which a thread that forks has too.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use leapers::big::BigInt;
use pyo3::panic::PanicException;
use pyo3::prelude::*;

use crate::error::{LimitError, OrRaise};
use crate::threads;

/// How many forks, on the way to this process, have cut a job short.
static GENERATION: AtomicUsize = AtomicUsize::new(0);

pub fn generation() -> usize {
    GENERATION.load(Relaxed)
}

/// Runs in the child.
#[pyfunction]
pub fn after_fork() {
    if threads::abandon_jobs() {
        GENERATION.fetch_add(1, Relaxed);
    }
}

/// A value that is made on first use, and again after a fork that may have left it half changed.
pub struct PerProcess<T>(OnceLock<Box<Version<T>>>);

struct Version<T> {
    generation: usize,
    value: T,
    newer: PerProcess<T>,
}

impl<T> Default for PerProcess<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<T> PerProcess<T> {
    #[inline]
    pub fn get(&self, make: impl FnOnce() -> PyResult<T>) -> PyResult<&T> {
        let mut slot = self;
        while let Some(version) = slot.0.get() {
            if version.generation == generation() {
                return Ok(&version.value);
            }
            slot = &version.newer;
        }
        // `make` may let go of the GIL, so it runs outside the cell.
        let version = Version { generation: generation(), value: make()?, newer: Self::default() };
        Ok(&slot.0.get_or_init(|| Box::new(version)).value)
    }
}

/// Does once each thing for which PyO3 or the library fills a static cell.
pub fn fill_cells(py: Python) -> PyResult<()> {
    (-(BigInt::from(1) << 200u8)).into_pyobject(py)?.extract::<BigInt>()?;
    py.get_type::<PanicException>().name()?;
    py.get_type::<LimitError>();
    let knight = leapers::Solver::new(leapers::Piece::KNIGHT, leapers::Shape::PLANE);
    knight.distance((0, 0), (1, 2)).map(drop).or_raise()
}
