//! What answers the rows of `distances`.

use leapers::{Batch, Board, Method, Moves, Progress, Setting, Shape, Solver};
use pyo3::prelude::*;
use pyo3::types::PyString;
use rustc_hash::FxHashMap;

use crate::arguments::{self, Any};
use crate::columns::{Column, Pair};
use crate::error::{Label, OrRaise};
use crate::solver::is_small;

const PIECE: &str = "piece";

/// A solver, which keeps what it learns from call to call, or a batch for rows that differ in
/// their piece or their board.
pub enum Engine {
    One(Solver),
    Many {
        batch: Batch,
        /// Whether every row is for a leaper's formula on the empty plane.
        is_formula: bool,
    },
}

impl Engine {
    /// The engine for one piece on one board, with a column of pieces that it never reads.
    pub fn one<'py>(solver: &Solver) -> (Self, Column<'py>) {
        (Self::One(solver.clone()), Column::of_one(PIECE, Pair::default()))
    }

    /// A batch on this board, and the column of `pieces` as it knows them, or else of the
    /// setting's one piece.
    pub fn many<'py>(
        board: Board,
        is_only_board: bool,
        setting: &Setting,
        pieces: Option<Any<'_, 'py>>,
    ) -> PyResult<(Self, Column<'py>)> {
        let mut is_formula = is_only_board
            && is_empty_plane(&board)
            && matches!(setting.method, Method::Auto | Method::Formula);
        let batch = Batch::new(board).with_method(setting.method);
        let mut enlist = |moves: &Moves| {
            is_formula &= moves.leaper().is_some();
            batch.enlist(moves)
        };
        let column = match pieces {
            Some(pieces) => read_pieces(pieces, enlist)?,
            None => {
                let own = setting.piece.clone().unwrap_or_default();
                Column::of_one(PIECE, enlist(own.moves().or_raise()?))
            }
        };
        Ok((Self::Many { batch, is_formula }, column))
    }

    /// Whether so many rows, which fit one slab, are known to be over in a moment.
    pub fn is_quick(&self, rows: usize) -> bool {
        match self {
            Self::One(solver) => solver.is_quick(rows),
            Self::Many { is_formula, .. } => *is_formula,
        }
    }

    /// Whether rows gain nothing from being handed over in larger slabs than this.
    pub fn suits_slabs_of(&self, rows: usize) -> bool {
        let needs_no_shared_search = |board| is_empty_plane(board) || is_small(board);
        self.is_quick(rows)
            || matches!(self, Self::One(solver) if needs_no_shared_search(solver.board()))
    }

    pub fn with_progress(self, progress: &Progress) -> Self {
        match self {
            Self::One(solver) => Self::One(solver.with_progress(progress)),
            Self::Many { batch, is_formula } => {
                Self::Many { batch: batch.with_progress(progress), is_formula }
            }
        }
    }
}

/// A text is parsed once, however many rows hold it.
fn read_pieces<'py>(
    pieces: Any<'_, 'py>,
    mut enlist: impl FnMut(&Moves) -> Pair,
) -> PyResult<Column<'py>> {
    let mut by_text = FxHashMap::<String, Pair>::default();
    Column::new(pieces, PIECE, |value, label: Label| {
        let mut read = || Ok(enlist(arguments::piece(value, label)?.moves().or_blame(label)?));
        if !value.is_instance_of::<PyString>() {
            return read();
        }
        let text = arguments::text(value, label)?;
        if let Some(&known) = by_text.get(text) {
            return Ok(known);
        }
        read().inspect(|&entry| _ = by_text.insert(text.into(), entry))
    })
}

fn is_empty_plane(board: &Board) -> bool {
    board.shape() == Shape::PLANE && !board.has_blocks()
}
