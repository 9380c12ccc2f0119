//! What moves, and how.

mod leaper;

pub use leaper::Piece;
