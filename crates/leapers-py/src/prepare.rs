//! From the arguments that every function shares to a solver.
//!
//! The last few solvers of plain arguments are kept, so that a loop over `leapers.distance`
//! prepares its piece once.

use std::sync::{Mutex, MutexGuard, PoisonError};

use leapers::notation::{self, Letters};
use leapers::{Board, Grid, Setting};
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString, PyTuple};

use crate::arguments::{self, Any};
use crate::error::{self, Label};
use crate::solver::{Solver, note_form};

/// Enough for a loop that compares eight pieces, each with a board and without.
const KEPT_SOLVERS: usize = 16;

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
    /// The starts and the targets, if the solver serves one call.
    pub ends: Option<&'a [Any<'a, 'py>]>,
    /// Whether each row of that call has a piece of its own.
    pub has_many_pieces: bool,
}

impl<'a, 'py> Arguments<'a, 'py> {
    /// The solver for these arguments: one that was kept, or a new one.
    pub fn solver(self, py: Python<'py>) -> PyResult<Bound<'py, Solver>> {
        let Self { piece, board, base, block, wrap, wall, method, .. } = self;
        let key = [piece, board, base, block, wrap, wall, method];
        if let Some(kept) = kept_solvers().iter().rfind(|kept| kept.serves(key)) {
            return Ok(kept.solver.bind(py).clone());
        }
        let (mut setting, mask) = self.rules()?;
        let is_array = self.add_board(&mut setting, board, Label::new("board"), mask.as_ref())?;
        self.warn_of_notes(py, &setting)?;
        // A file may change while its name does not.
        let is_lasting = key.into_iter().flatten().all(is_plain)
            && !setting.board.as_ref().is_some_and(Board::is_grid)
            && block.map(arguments::is_block_file).transpose()? != Some(true);
        let solver = Bound::new(py, Solver::new(setting, is_array)?)?;
        if is_lasting {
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

    /// Everything but the board, and the mask of blocked squares that awaits it.
    pub fn rules(self) -> PyResult<(Setting, Option<Grid>)> {
        fn read<T>(
            value: Option<Any>,
            name: &str,
            reader: impl Fn(Any, Label) -> PyResult<T>,
        ) -> PyResult<Option<T>> {
            value.map(|value| reader(value, Label::new(name))).transpose()
        }
        let piece = match self.piece {
            // Parsing takes as long as a small search, so a loop over grids gets its piece from the
            // solver that is kept for the piece alone.
            Some(piece) if self.board.is_some() && is_plain(piece) => {
                let alone = Self { piece: self.piece, ..Self::default() }.solver(piece.py())?;
                alone.get().setting().piece.clone()
            }
            piece => read(piece, "piece", arguments::piece)?,
        };
        let mut setting = Setting {
            // A title that names a piece casts no doubt where the pieces are given.
            piece: piece.or_else(|| self.has_many_pieces.then(Default::default)),
            base: read(self.base, "base", arguments::machine_integer)?,
            wrap: read(self.wrap, "wrap", arguments::parsed)?,
            method: read(self.method, "method", arguments::parsed)?.unwrap_or_default(),
            ..Setting::default()
        };
        let mask =
            self.block.map(|block| arguments::add_blocks(&mut setting, block)).transpose()?;
        Ok((setting, mask.flatten()))
    }

    /// Gives the setting its board, and says whether that came as an array.
    pub fn add_board(
        self,
        setting: &mut Setting,
        board: Option<Any>,
        label: Label,
        mask: Option<&Grid>,
    ) -> PyResult<bool> {
        let wall = self.wall.map(|wall| arguments::text(wall, Label::new("wall"))).transpose()?;
        let is_array = match board {
            Some(board) => {
                arguments::board(board, label, wall, || self.letters(setting))?.put_into(setting)
            }
            None if wall.is_some() => {
                return Err(Label::new("wall").value_error("needs a grid of text as the board"));
            }
            None => false,
        };
        mask.map(|mask| arguments::add_mask(setting, mask)).transpose()?;
        Ok(is_array)
    }

    /// The letters of a grid that will be asked for.
    fn letters(self, setting: &Setting) -> PyResult<Letters> {
        let Some(ends) = self.ends else { return Ok(Letters::Any) };
        let mut letters = Vec::new();
        setting.blocks.iter().for_each(|block| note_form(&mut letters, block));
        // Whatever is faulty here is reported when the ends are read.
        let mut note = |end: Any| {
            let places = end.extract().ok().and_then(|text: &str| notation::places(text).ok());
            places.iter().flatten().for_each(|place| note_form(&mut letters, place));
        };
        for &end in ends {
            note(end);
            if end.getattr_opt("shape")?.is_none_or(|shape| matches!(shape.len(), Ok(1))) {
                arguments::items(end)?
                    .into_iter()
                    .flatten()
                    .try_for_each(|item| item.map(|end| note(&end)))?;
            }
        }
        Ok(Letters::among(&letters))
    }

    /// Warns of the text that was passed over in a file, if there was any.
    pub fn warn_of_notes(self, py: Python, setting: &Setting) -> PyResult<()> {
        let notes = setting.remarks.notes();
        if notes.is_empty() {
            return Ok(());
        } else if self.has_many_pieces {
            return error::warn(py, &notes.join("; "));
        }
        let start = self.ends.and_then(|ends| arguments::place(ends.first()?, Label::new("")).ok());
        let start = start.map_or("of each question".into(), |start| start.to_string());
        setting.note(start).map_or(Ok(()), |note| error::warn(py, &note))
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
