//! From what a user wrote to a solver, in the same way for every front end.

use crate::big::{self, AnyPiece};
use crate::notation::{Place, implied_shape};
use crate::{Board, Method, Result, Wrap};

/// The piece, the board and the rules of a question, as far as the user gave them.
///
/// ```
/// use leapers::Setting;
/// use leapers::notation::places;
///
/// let setting =
///     Setting { piece: Some("horse".parse()?), blocks: places("e2 d4")?, ..Setting::default() };
/// let (solver, [from, to]) = setting.pose(&["e1".parse()?, "c2".parse()?])?;
/// assert_eq!(solver.board().shape().to_string(), "8x8");
/// assert_eq!(solver.answer(&from, &to)?.distance, Ok(1.into()));
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Setting {
    /// By default the knight.
    pub piece: Option<AnyPiece>,
    /// A shape or a grid. By default chess names mean 8 x 8, and numbers mean the plane.
    pub board: Option<Board>,
    /// Where a board with an edge starts counting: 0 or 1. By default the board's own, which is 1.
    pub base: Option<i64>,
    /// Further blocked squares.
    pub blocks: Vec<Place>,
    /// The sides that wrap round. By default the board's own.
    pub wrap: Wrap,
    /// How to find answers.
    pub method: Method,
}

impl Setting {
    /// The board for a question about these squares, with its base, wrapping and blocked squares.
    pub fn board(&self, ends: &[Place]) -> Result<Board> {
        let written = || ends.iter().chain(&self.blocks);
        let board = match &self.board {
            Some(board) => board.clone(),
            None => implied_shape(written().map(Place::is_name))?.into(),
        };
        board.check_notation(written())?;
        let base = self.base.unwrap_or(board.base());
        let wrap = if self.wrap == Wrap::None { board.wrap() } else { self.wrap };
        board.with_base(base)?.with_wrap(wrap)?.with_blocked_places(&self.blocks)
    }

    /// The solver for a question about these squares. They settle only the default board.
    pub fn solver(&self, ends: &[Place]) -> Result<big::Solver> {
        let piece = self.piece.clone().unwrap_or_default();
        Ok(big::Solver::for_piece(piece, self.board(ends)?).with_method(self.method))
    }

    /// The solver for a question about a start, or a start and a target, and where those lie.
    pub fn pose<const N: usize>(
        &self,
        ends: &[Place; N],
    ) -> Result<(big::Solver, [big::Square; N])> {
        let (solver, mut squares) = (self.solver(ends)?, [const { big::ORIGIN }; N]);
        for (index, (square, place)) in squares.iter_mut().zip(ends).enumerate() {
            *square = solver.board().locate(place, if index == 0 { "start" } else { "target" })?;
        }
        Ok((solver, squares))
    }
}
