//! Completes a row with the options and the defaults, through the library's setting.

use std::borrow::Cow;

use leapers::big::{self, AnyPiece, BigInt};
use leapers::notation::{Part, Place};
use leapers::{Batch, Board, Setting, Shape, Wrap, limits};

use super::layout::Layout;
use super::query::Query;
use crate::failure::{Failure, Result};

/// What the options add to every row, and the batch that answers the rows.
pub struct Context {
    pub setting: Setting,
    pub from: Option<Place>,
    pub batch: Batch,
    /// Whether the batch's blocked squares would lie elsewhere on the plane.
    misses_plane: bool,
}

/// A row, completed and checked. Its numbers may have any size.
pub struct Question {
    pub piece: AnyPiece,
    pub board: Board,
    pub ends: [big::Square; 2],
}

/// A question in machine integers, as the batch takes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    /// Two leaps, or what the batch has registered another piece as.
    pub piece: [i64; 2],
    pub shape: Shape,
    pub start: [i64; 2],
    pub target: [i64; 2],
}

impl Question {
    /// About how many digits its numbers have.
    pub fn digits(&self) -> usize {
        let leap = if let AnyPiece::Giant(piece) = &self.piece { piece.b().bits() } else { 0 };
        let bits: u64 = self.ends.iter().map(|end| end.x.bits() + end.y.bits()).sum();
        (bits + 2 * leap) as usize / 3
    }
}

impl Context {
    pub fn new(setting: Setting, from: Option<Place>) -> Result<Self> {
        // Until a row gives the shape, blocks and wrapping need a board that has room for them.
        let wraps = setting.wrap.is_some_and(|wrap| wrap != Wrap::None);
        let has_edges = wraps || setting.blocks.iter().any(Place::is_name);
        let roomy =
            if has_edges { Shape::rectangle(limits::VALUE, limits::VALUE)? } else { Shape::PLANE };
        let board = setting.board.clone().unwrap_or(roomy.into());
        let board = Setting { board: Some(board), ..setting.clone() }.board(from.as_slice())?;
        // Chess names count from 1 on the plane, whatever the base.
        let misses_plane = board.shape() != Shape::PLANE && setting.base == Some(0);
        let batch = Batch::new(board).with_method(setting.method);
        Ok(Self { setting, from, batch, misses_plane })
    }

    /// Whether the grid can be read in the same way for every row. If not, a row must name the
    /// letters that it takes for free squares.
    pub fn admits_every_row(&self) -> bool {
        self.setting.admit(&self.from).is_ok()
    }

    /// Completes a row, and checks that its ends are free squares of its board.
    pub fn complete(&self, query: &Query, layout: &Layout) -> Result<Question> {
        let from = query.from.as_ref().or(self.from.as_ref());
        let written: Vec<_> = from.into_iter().chain([&query.to]).cloned().collect();
        self.setting.admit(&written)?;
        let mut setting = Cow::Borrowed(&self.setting);
        if let Some(shape) = query.shape {
            let board =
                setting.board.as_ref().map_or(Ok(shape.into()), |own| own.with_shape(shape));
            setting.to_mut().board = Some(board?);
        }
        let board = setting.board(&written)?;
        let locate = |place: &Place, part: Part| {
            board.locate(place, part.word()).map_err(|error| {
                let failure = if self.may_count_from_0(place, &board) {
                    Failure::Input(format!("{error}; if squares count from 0, give --base 0"))
                } else {
                    error.into()
                };
                if layout.has(part) { failure.at(layout.describe(part)) } else { failure }
            })
        };
        let origin = || Cow::Owned(Place::Numbers(board.origin().map(Into::into)));
        let start = locate(&from.map_or_else(origin, Cow::Borrowed), Part::Start)?;
        let ends = [start, locate(&query.to, Part::Target)?];
        let piece = query.piece.as_ref().or(self.setting.piece.as_ref()).cloned();
        Ok(Question { piece: piece.unwrap_or_default(), board, ends })
    }

    fn may_count_from_0(&self, place: &Place, board: &Board) -> bool {
        let Place::Numbers(square) = place else { return false };
        let is_edge = big::small((&square.x).min(&square.y)) == Some(0);
        is_edge && self.setting.base.is_none() && board.shape() != Shape::PLANE
    }

    /// The question in machine integers, if the batch can take it.
    pub fn entry(&self, Question { piece, board, ends: [from, to] }: &Question) -> Option<Entry> {
        let pair = |square: &big::Square| Some([big::small(&square.x)?, big::small(&square.y)?]);
        let (AnyPiece::Moves(moves), shape) = (piece, board.shape()) else { return None };
        let (start, target) = (pair(from)?, pair(to)?);
        (shape != Shape::PLANE || !self.misses_plane).then(|| Entry {
            piece: self.batch.enlist(moves),
            shape,
            start,
            target,
        })
    }

    /// Answers one question apart from the batch. `last` is the solver of the one before, which
    /// often serves again.
    pub fn solve(
        &self,
        question: &Question,
        last: &mut Option<big::Solver>,
    ) -> Result<Option<BigInt>> {
        let Question { piece, board, ends: [from, to] } = question;
        last.take_if(|last| last.any_piece() != piece || last.board().shape() != board.shape());
        let solver = last.get_or_insert_with(|| {
            big::Solver::for_piece(piece.clone(), board.clone()).with_method(self.setting.method)
        });
        Ok(solver.answer(from, to)?.distance.ok())
    }
}
