//! A setting with the solvers that it has prepared. `questions` holds the methods that Python sees.
//!
//! How squares are written, as names, numbers or letters, settles the default board and whether a
//! grid is accepted. The *forms* of a list are one square for each way that occurs in it.

use leapers::notation::{Place, implied_shape};
use leapers::{Board, Setting, Shape, Square, big};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arguments::{self, Squares};
use crate::error::{Label, OrRaise};
use crate::fork::PerProcess;
use crate::threads;

/// Any one question about a board of so many squares takes at most a few milliseconds.
const SMALL_BOARD: i64 = 1 << 12;

pub const ROLES: [&str; 2] = ["start", "target"];

#[pyclass(frozen, module = "leapers._native")]
pub struct Solver {
    setting: Setting,
    /// Whether the board came as an array.
    pub is_array: bool,
    /// One blocked square for each way in which they are written.
    block_forms: Vec<Place>,
    /// The solver for the given board. Without one, those for numbers and for chess names.
    prepared: [PerProcess<big::Solver>; 2],
}

impl Solver {
    pub fn new(setting: Setting, is_array: bool) -> PyResult<Self> {
        let mut block_forms = Vec::new();
        setting.blocks.iter().for_each(|block| note_form(&mut block_forms, block));
        let solver = Self { setting, is_array, block_forms, prepared: Default::default() };
        // Without a board, the squares of each question settle which one is meant.
        if solver.setting.board.is_some() {
            solver.check_base(solver.block_forms.iter())?;
            solver.for_squares(&[])?;
        }
        Ok(solver)
    }

    pub fn setting(&self) -> &Setting {
        &self.setting
    }

    /// The solver for a question about these squares.
    #[inline]
    pub fn prepared(&self, ends: &[Place]) -> PyResult<&big::Solver> {
        self.setting.admit(ends).or_raise()?;
        let written = ends.iter().chain(&self.block_forms);
        self.check_base(written.clone())?;
        let solver = self.for_squares(ends)?;
        solver.board().check_notation(written).or_raise()?;
        Ok(solver)
    }

    /// The same for a question that has been accepted already.
    #[inline]
    pub fn for_squares(&self, ends: &[Place]) -> PyResult<&big::Solver> {
        let names = ends.iter().chain(&self.block_forms).map(Place::is_name);
        let is_chess =
            self.setting.board.is_none() && implied_shape(names).or_raise()? == Shape::CHESS;
        self.prepared[usize::from(is_chess)].get(|| self.setting.solver(ends).or_raise())
    }

    #[inline]
    pub fn check_base<'a>(&self, written: impl Iterator<Item = &'a Place>) -> PyResult<()> {
        check_base(&self.setting, self.is_array, written)
    }

    /// A question that takes one start, or one start and one target.
    #[inline]
    pub fn pose<const N: usize>(&self, ends: [&Bound<PyAny>; N]) -> PyResult<Posed<'_, N>> {
        let mut places = std::array::from_fn(|_| Place::Numbers(Square::default()));
        for ((place, end), role) in places.iter_mut().zip(ends).zip(ROLES) {
            *place = arguments::place(end, Label::new(role))?;
        }
        let (solver, mut ends) =
            (self.prepared(&places)?, std::array::from_fn(|_| Square::default()));
        for ((end, place), role) in ends.iter_mut().zip(&places).zip(ROLES) {
            *end = solver.board().locate(place, role).or_raise()?;
        }
        Ok(Posed { solver, places, ends })
    }
}

/// The squares of a question, as they were written and as they lie on the solver's board.
pub struct Posed<'a, const N: usize> {
    pub solver: &'a big::Solver,
    pub places: [Place; N],
    pub ends: [big::Square; N],
}

impl<const N: usize> Posed<'_, N> {
    /// The squares, for the questions that take values up to 10^18.
    pub fn small_ends(&self) -> PyResult<[Square; N]> {
        let mut small = [Square::default(); N];
        for (square, end) in small.iter_mut().zip(&self.ends) {
            *square = end.try_into().or_raise()?;
        }
        Ok(small)
    }
}

/// Refuses squares given as numbers if the board is an array, and nothing says where it starts.
#[inline]
pub fn check_base<'a>(
    setting: &Setting,
    is_array: bool,
    mut written: impl Iterator<Item = &'a Place>,
) -> PyResult<()> {
    if is_array && setting.base.is_none() && written.any(Place::is_numbers) {
        return Err(PyValueError::new_err(
            "with an array as the board, squares given as numbers need base=0 or base=1: NumPy \
             counts from 0 and boards from 1. A square is (column, row), so with base=0 the square \
             (x, y) is board[y, x]",
        ));
    }
    Ok(())
}

/// Adds a place to `forms` unless one that is written in the same way is there. Each letter is a way
/// of its own, since a question must name the letters of its grid.
pub fn note_form(forms: &mut Vec<Place>, place: &Place) {
    let is_alike = |known: &Place| {
        known.is_name() && place.is_name()
            || known.is_numbers() && place.is_numbers()
            || known == place
    };
    if !forms.iter().any(is_alike) {
        forms.push(place.clone());
    }
}

/// One place for each way in which these squares are written.
pub fn forms_of(all: &[Squares]) -> Vec<Place> {
    let mut forms = Vec::new();
    all.iter().flat_map(Squares::places).for_each(|place| note_form(&mut forms, place));
    forms
}

/// Runs a job with this solver: on the caller's thread if it is known to be short.
#[inline]
pub fn ask<T: Send>(
    py: Python,
    solver: &big::Solver,
    is_short: bool,
    job: impl FnOnce(&big::Solver) -> leapers::Result<T> + Send,
) -> PyResult<T> {
    if is_short && threads::may_run_here() {
        return job(solver).or_raise();
    }
    ask_apart(py, solver, job)
}

/// Runs a job that may be long with this solver, so that Ctrl-C stops it.
pub fn ask_apart<T: Send>(
    py: Python,
    solver: &big::Solver,
    job: impl FnOnce(&big::Solver) -> leapers::Result<T> + Send,
) -> PyResult<T> {
    threads::run_apart(py, |progress| job(&solver.clone().with_progress(progress)))?.or_raise()
}

pub fn is_small(board: &Board) -> bool {
    board.shape().size().is_some_and(|(width, height)| width.saturating_mul(height) <= SMALL_BOARD)
}
