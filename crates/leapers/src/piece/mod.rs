//! What moves, and how: one (a,b) leaper, or any set of moves.

mod leaper;
mod moves;
mod one_move;
mod via;

pub use leaper::Piece;
pub use moves::Moves;
pub use one_move::Move;
pub use via::Via;
