//! Mathematics that knows nothing of chess.

pub mod counted;
pub mod gaussian;
pub mod hull;
pub mod int;
pub mod ip2;
pub mod lanes;
pub mod multinomial;
pub mod tally;

#[cfg(test)]
mod tests;
