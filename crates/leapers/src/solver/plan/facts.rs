//! What the plan knows of a piece on a board.

use crate::{Board, Method, Shape};

/// All that a choice depends on, for one start.
#[derive(Clone, Copy, Debug)]
pub struct Facts {
    /// What the user asked for.
    pub method: Method,
    pub blocks: Blocks,
    pub is_plane: bool,
    pub is_quadrant: bool,
    /// Whether a limit or a strip's edges bound every move, and no side wraps.
    pub has_plain_leaps: bool,
    /// Whether the piece has a ride that is not so bounded, or a very long one, and no side wraps.
    pub has_long_rides: bool,
    /// Whether the piece is one (a,b) leaper.
    pub is_leaper: bool,
    /// Whether a formula gives the distances once the blocked squares are taken away.
    pub has_formula: bool,
    /// The squares that a wave covers in the time that the formula takes to its first answer.
    pub preparation: u64,
    /// The squares that a wave over the whole board covers, if they are within the limit.
    pub wave_size: Option<u64>,
    /// The most moves that one square can have.
    pub degree: u64,
}

impl Facts {
    /// The facts for a leaper past 10^18, which only the plane's methods serve.
    pub fn of_giant(method: Method, board: &Board) -> Self {
        let (blocks, is_plane) = (Blocks::on(board), board.shape() == Shape::PLANE);
        let (is_leaper, has_formula) = (true, is_plane);
        Self {
            method,
            blocks,
            is_plane,
            is_quadrant: false,
            has_plain_leaps: true,
            has_long_rides: false,
            is_leaper,
            has_formula,
            preparation: 0,
            wave_size: None,
            degree: 8,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocks {
    None,
    /// So many, given one by one.
    Listed(usize),
    Grid,
}

impl Blocks {
    pub(super) fn are_listed_within(self, most: u64) -> bool {
        match self {
            Self::None => true,
            Self::Listed(count) => count as u64 <= most,
            Self::Grid => false,
        }
    }

    pub fn on(board: &Board) -> Self {
        match (board.has_blocks(), board.has_grid_blocks()) {
            (false, _) => Self::None,
            (true, false) => Self::Listed(board.listed_count()),
            (true, true) => Self::Grid,
        }
    }
}
