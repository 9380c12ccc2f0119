//! A row completed by the options, through the library's setting.

use std::borrow::Cow;

use leapers::big::{self, AnyPiece};
use leapers::notation::Place;
use leapers::{Batch, Board, Method, Setting, Shape, Wrap, limits};

use super::column::Part;
use super::layout::Layout;
use super::query::Query;
use crate::failure::{Failure, Result};

/// A query in machine integers. The piece is the batch's entry for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    pub piece: [i64; 2],
    pub shape: Shape,
    pub start: [i64; 2],
    pub target: [i64; 2],
}

/// What the options add to every row, and the batch that answers the rows.
pub struct Context {
    pub setting: Setting,
    from: Option<Place>,
    pub batch: Batch,
    /// Whether most rows are likely to need a search.
    pub searches: bool,
    /// Whether the batch's blocked squares would lie elsewhere on the plane.
    misses_plane: bool,
}

/// A row, completed by the options and the defaults.
pub struct Posed {
    pub piece: AnyPiece,
    pub board: Board,
    pub ends: [big::Square; 2],
}

impl Posed {
    /// About how many digits the row's numbers have.
    pub fn digits(&self) -> usize {
        let leap = if let AnyPiece::Giant(piece) = &self.piece { piece.b().bits() } else { 0 };
        let bits: u64 = self.ends.iter().map(|end| end.x.bits() + end.y.bits()).sum();
        (bits + 2 * leap) as usize / 3
    }
}

impl Context {
    pub fn new(setting: Setting, from: Option<Place>) -> Result<Self> {
        // Until a row gives the shape, blocks and wrapping need a board that has room for them.
        let has_edges = setting.wrap.unwrap_or_default() != Wrap::None
            || setting.blocks.iter().any(Place::is_name);
        let roomy =
            if has_edges { Shape::rectangle(limits::VALUE, limits::VALUE)? } else { Shape::PLANE };
        let board = setting.board.clone().unwrap_or(roomy.into());
        let board = Setting { board: Some(board), ..setting.clone() }.board(from.as_slice())?;
        // Chess names count from 1 on the plane, whatever the base.
        let misses_plane = board.shape() != Shape::PLANE && setting.base == Some(0);
        let searches = board.has_blocks() || setting.method == Method::Search;
        let batch = Batch::new(board).with_method(setting.method);
        Ok(Self { setting, from, batch, searches, misses_plane })
    }

    /// Completes a row, and checks that its ends are free squares of its board.
    pub fn pose(&self, query: &Query, layout: &Layout) -> Result<Posed> {
        let from = query.from.as_ref().or(self.from.as_ref());
        let mut setting = Cow::Borrowed(&self.setting);
        if let Some(shape) = query.shape {
            let board =
                setting.board.as_ref().map_or(Ok(shape.into()), |own| own.with_shape(shape));
            setting.to_mut().board = Some(board?);
        }
        let written: Vec<_> = from.into_iter().chain([&query.to]).cloned().collect();
        setting.admit(&written)?;
        let board = setting.board(&written)?;
        let locate = |place: &Place, part: Part| {
            board.locate(place, part.word()).map_err(|error| {
                let failure = match self.may_count_from_0(place, &board) {
                    true => {
                        Failure::Input(format!("{error}; if squares count from 0, give --base 0"))
                    }
                    false => error.into(),
                };
                if layout.has(part) { failure.at(layout.describe(part)) } else { failure }
            })
        };
        let origin = || Place::Numbers(board.origin().map(Into::into));
        let start = locate(&from.map_or_else(|| Cow::Owned(origin()), Cow::Borrowed), Part::Start)?;
        let ends = [start, locate(&query.to, Part::Target)?];
        let piece = query.piece.as_ref().or(self.setting.piece.as_ref()).cloned();
        Ok(Posed { piece: piece.unwrap_or_default(), board, ends })
    }

    fn may_count_from_0(&self, place: &Place, board: &Board) -> bool {
        let Place::Numbers(square) = place else { return false };
        let is_edge = big::small((&square.x).min(&square.y)) == Some(0);
        is_edge && self.setting.base.is_none() && board.shape() != Shape::PLANE
    }

    /// The row in machine integers, if the batch can answer it.
    pub fn enlist(&self, Posed { piece, board, ends: [from, to] }: &Posed) -> Option<Row> {
        let pair = |square: &big::Square| Some([big::small(&square.x)?, big::small(&square.y)?]);
        let (AnyPiece::Moves(moves), shape) = (piece, board.shape()) else { return None };
        let (start, target) = (pair(from)?, pair(to)?);
        (shape != Shape::PLANE || !self.misses_plane).then(|| Row {
            piece: self.batch.enlist(moves),
            shape,
            start,
            target,
        })
    }
}
