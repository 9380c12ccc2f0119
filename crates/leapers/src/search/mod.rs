//! Searches, for where no formula is exact. See docs/algorithms/search.md.

pub mod astar;
pub mod diameter;
pub mod far;
pub mod growth;
mod hazards;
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
