//! What answers the rows of `distances`.

use leapers::{Batch, Board, Moves, Progress, Setting, Shape, Solver};
use pyo3::prelude::*;
use pyo3::types::PyString;
use rustc_hash::FxHashMap;

use crate::arguments::{self, Any};
use crate::columns::{Column, Pair};
use crate::error::{Label, OrRaise};

const PIECE: &str = "piece";

/// A solver, which keeps what it learns from call to call, or a batch for rows that differ in
/// their piece or their board.
pub enum Engine {
    One(Solver),
    Many { batch: Batch, has_one_board: bool },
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
        has_one_board: bool,
        setting: &Setting,
        pieces: Option<Any<'_, 'py>>,
    ) -> PyResult<(Self, Column<'py>)> {
        let batch = Batch::new(board).with_method(setting.method);
        let enlist = |moves: &Moves| batch.enlist(moves);
        let column = match pieces {
            Some(pieces) => read_pieces(pieces, enlist)?,
            None => {
                let own = setting.piece.clone().unwrap_or_default();
                Column::of_one(PIECE, enlist(own.moves().or_raise()?))
            }
        };
        Ok((Self::Many { batch, has_one_board }, column))
    }

    /// Whether so many rows, which fit one slab, are known to be over in a moment.
    pub fn is_quick(&self, rows: usize) -> bool {
        match self {
            Self::One(solver) => solver.is_quick(rows),
            Self::Many { batch, has_one_board } => *has_one_board && batch.is_quick(rows),
        }
    }

    /// Whether rows gain nothing from being handed over in larger slabs than this.
    pub fn suits_slabs_of(&self, rows: usize) -> bool {
        self.is_quick(rows) || matches!(self, Self::One(solver) if !solver.shares_searches())
    }

    /// Whether a row's squares only enter a formula, and index no table.
    pub fn is_arithmetic(&self) -> bool {
        matches!(self, Self::One(solver) if solver.board().shape() == Shape::PLANE && !solver.board().has_blocks() && solver.piece().is_some() && solver.is_quick(1))
    }

    pub fn with_progress(self, progress: &Progress) -> Self {
        match self {
            Self::One(solver) => Self::One(solver.with_progress(progress)),
            Self::Many { batch, has_one_board } => {
                Self::Many { batch: batch.with_progress(progress), has_one_board }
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
