//! Searches, for where no formula is exact. See docs/algorithms/search.md.

pub mod astar;
pub mod bridge;
pub mod diameter;
pub mod map;
pub mod meet;
pub mod sparse;
pub mod tiles;

use crate::Board;
use crate::formula::leaper::Formula;

/// What every search works on.
#[derive(Clone, Debug)]
pub struct Terrain {
    /// The piece, and its distances on the board without the blocked squares.
    pub formula: Formula,
    pub board: Board,
}

/// A route as indices into `Piece::moves`.
pub type Steps = Vec<u8>;

/// The index of the opposite move: `Piece::moves` lists quarter turns in order.
fn opposite(step: u8) -> u8 {
    step ^ 2
}

/// The same route, walked from its other end.
fn reversed(steps: Steps) -> Steps {
    steps.into_iter().rev().map(opposite).collect()
}
