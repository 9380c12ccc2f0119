//! What moves, and how: one (a,b) leaper, or any set of moves.

mod leaper;
mod moves;

pub use leaper::Piece;
pub use moves::{Move, Moves};
