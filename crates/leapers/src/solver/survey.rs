//! How well pieces cover boards.

use rayon::prelude::*;

use crate::error::refuse;
use crate::search::diameter;
use crate::{Board, Piece, Progress, Result, Shape, Square, Unreachable, limits};

/// Boards up to this size are surveyed several at a time.
const SMALL_BOARD: u64 = 1 << 20;

/// One piece on one board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Survey {
    /// The piece.
    pub piece: Piece,
    /// The board's outline.
    pub shape: Shape,
    /// The number of groups of open squares that routes join.
    pub components: u64,
    /// Why there are several components, if there are.
    pub reason: Option<Unreachable>,
    /// The largest finite distance.
    pub diameter: u64,
    /// Two squares at that distance, unless every square is blocked.
    pub farthest: Option<(Square, Square)>,
}

/// Surveys each piece on each board, the boards varying fastest.
///
/// ```
/// use leapers::{Piece, Progress, Shape, survey};
///
/// let rows = survey(&[Piece::KNIGHT], &[Shape::CHESS.into()], &Progress::default())?;
/// assert_eq!((rows[0].components, rows[0].diameter), (1, 6));
/// # Ok::<(), leapers::Error>(())
/// ```
pub fn survey(pieces: &[Piece], boards: &[Board], progress: &Progress) -> Result<Vec<Survey>> {
    let rows = pieces.len().saturating_mul(boards.len());
    if rows as u64 > limits::SURVEY_ROWS {
        refuse!(TooLarge, "a survey has at most {} rows, not {rows}", limits::SURVEY_ROWS);
    }
    let area = |board: &Board| board.bounds().area();
    if let Some(board) = boards.iter().find(|board| tiled_area(board) > limits::SURVEY_SQUARES) {
        let (most, side) = (limits::SURVEY_SQUARES, limits::SURVEY_SQUARES.isqrt());
        refuse!(
            TooLarge,
            "a survey takes bounded boards of at most {most} squares ({side}x{side} would fit), not {}",
            board.shape()
        );
    }
    progress.begin(boards.iter().map(area).sum::<u64>() * pieces.len() as u64);
    let searches = progress.silent();
    let one = |row: usize| {
        let (piece, board) = (pieces[row / boards.len()], &boards[row % boards.len()]);
        let extent = diameter::measure(piece, board, &searches)?;
        progress.advance(area(board))?;
        let farthest =
            extent.farthest.map(|(one, other)| (one.map(|z| z as i64), other.map(|z| z as i64)));
        let (components, diameter) = (extent.components, extent.diameter.into());
        let reason = (components > 1).then(|| reason(piece, board));
        Ok(Survey { piece, shape: board.shape(), components, reason, diameter, farthest })
    };
    if boards.iter().all(|board| area(board) <= SMALL_BOARD) {
        (0..rows).into_par_iter().map(one).collect()
    } else {
        (0..rows).map(one).collect()
    }
}

/// The area with each side rounded up to whole tiles, which is what takes memory.
fn tiled_area(board: &Board) -> u64 {
    let whole = |side: i64| (side as u64).next_multiple_of(8);
    board
        .shape()
        .size()
        .map_or(u64::MAX, |(width, height)| whole(width).saturating_mul(whole(height)))
}

/// The first cause that is enough to split the board.
fn reason(piece: Piece, board: &Board) -> Unreachable {
    let (a, b, bounds) = (i128::from(piece.a()), i128::from(piece.b()), board.bounds());
    let (short, long) = (bounds.width().min(bounds.height()), bounds.width().max(bounds.height()));
    // Knuth, "Leaper graphs", Theorem 1: an empty board of this size is in one piece.
    let roomy = a == 0 || short >= a + b && long >= 2 * b;
    match piece.reduced() {
        _ if b == 0 => Unreachable::NoMoves,
        (_, 2..) => Unreachable::CommonFactor,
        _ if (a + b) % 2 == 0 => Unreachable::Colour,
        _ if roomy => Unreachable::Blocked,
        _ => Unreachable::Edges,
    }
}
