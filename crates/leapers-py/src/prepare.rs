//! From the arguments that every function shares to a solver.
//!
//! The last few solvers of plain arguments are kept, so that a loop over `leapers.distance`
//! prepares its piece once.

use std::sync::{Mutex, MutexGuard, PoisonError};

use leapers::Setting;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString, PyTuple};

use crate::arguments::{self, Any, GivenBoard, Marks};
use crate::error::Label;
use crate::solver::Solver;

/// Enough for a loop that compares a handful of pieces.
const KEPT_SOLVERS: usize = 8;

struct Kept {
    arguments: [Option<Py<PyAny>>; 7],
    solver: Py<Solver>,
}

impl Kept {
    #[inline]
    fn serves(&self, arguments: [Option<Any>; 7]) -> bool {
        self.arguments.iter().zip(arguments).all(|both| match both {
            (Some(known), Some(given)) => is_same(known.bind(given.py()), given),
            (known, given) => known.is_none() && given.is_none(),
        })
    }
}

#[derive(Clone, Copy, Default)]
pub struct Arguments<'a, 'py> {
    pub piece: Option<Any<'a, 'py>>,
    pub board: Option<Any<'a, 'py>>,
    pub base: Option<Any<'a, 'py>>,
    pub block: Option<Any<'a, 'py>>,
    pub wrap: Option<Any<'a, 'py>>,
    pub wall: Option<Any<'a, 'py>>,
    pub method: Option<Any<'a, 'py>>,
    /// The squares that will be asked about, if the solver serves one call.
    pub ends: Option<&'a [Any<'a, 'py>]>,
}

impl<'a, 'py> Arguments<'a, 'py> {
    /// The solver for these arguments: one that was kept, or a new one.
    pub fn solver(self, py: Python<'py>) -> PyResult<Bound<'py, Solver>> {
        let Self { piece, board, base, block, wrap, wall, method, .. } = self;
        let key = [piece, board, base, block, wrap, wall, method];
        if let Some(kept) = kept_solvers().iter().rfind(|kept| kept.serves(key)) {
            return Ok(kept.solver.bind(py).clone());
        }
        let given = self.board()?;
        // A file may change while its name does not.
        let is_lasting = given.as_ref().is_none_or(|given| !given.board.is_grid());
        let solver = Bound::new(py, Solver::new(self.setting()?, given)?)?;
        if is_lasting && key.into_iter().flatten().all(is_plain) {
            let mut kept = kept_solvers();
            if kept.len() == KEPT_SOLVERS {
                kept.remove(0);
            }
            kept.push(Kept {
                arguments: key.map(|given| given.map(|value| value.clone().unbind())),
                solver: solver.clone().unbind(),
            });
        }
        Ok(solver)
    }

    pub fn marks(self) -> PyResult<Marks<'a, 'py>> {
        let wall = self.wall.map(|wall| arguments::text(wall, Label::new("wall"))).transpose()?;
        Ok(Marks { wall, ends: self.ends })
    }

    fn board(self) -> PyResult<Option<GivenBoard>> {
        if self.board.is_none() && self.wall.is_some() {
            return Err(Label::new("wall").value_error("needs a grid of text as the board"));
        }
        self.board
            .map(|board| arguments::board(board, Label::new("board"), self.marks()?))
            .transpose()
    }

    /// Everything but the board.
    pub fn setting(self) -> PyResult<Setting> {
        fn read<T>(
            value: Option<Any>,
            name: &str,
            reader: impl Fn(Any, Label) -> PyResult<T>,
        ) -> PyResult<Option<T>> {
            value.map(|value| reader(value, Label::new(name))).transpose()
        }
        Ok(Setting {
            piece: read(self.piece, "piece", arguments::piece)?,
            base: read(self.base, "base", arguments::machine_integer)?,
            blocks: read(self.block, "block", arguments::places)?.unwrap_or_default(),
            wrap: read(self.wrap, "wrap", arguments::parsed)?,
            method: read(self.method, "method", arguments::parsed)?.unwrap_or_default(),
            ..Setting::default()
        })
    }
}

/// Whether a value can never change, and is quick to compare.
fn is_plain(value: Any) -> bool {
    let is_atom = |value: Any| {
        value.is_exact_instance_of::<PyInt>()
            || value.is_exact_instance_of::<PyString>()
            || value.is_none()
    };
    let is_pair = |tuple: &Bound<PyTuple>| tuple.len() == 2 && tuple.iter().all(|z| is_atom(&z));
    is_atom(value) || value.cast_exact().is_ok_and(is_pair)
}

/// Python's `==` alone would take a float that may have been rounded for the integer.
#[inline]
fn is_same(known: Any, given: Any) -> bool {
    known.is(given) || is_plain(given) && known.eq(given).unwrap_or(false)
}

/// Locked only under the GIL, and never while Python code runs.
fn kept_solvers() -> MutexGuard<'static, Vec<Kept>> {
    static SOLVERS: Mutex<Vec<Kept>> = Mutex::new(Vec::new());
    SOLVERS.lock().unwrap_or_else(PoisonError::into_inner)
}
