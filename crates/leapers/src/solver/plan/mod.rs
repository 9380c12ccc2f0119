//! The one place that chooses a method. Every choice is exact; they differ in cost and reach.
//!
//! Each question has a file with a pure function, from the [`Facts`] to the attempts that are to
//! be made in turn. Their budgets come from [`costs`](crate::costs), and [`first_answer`] makes them.

mod attempt;
pub mod batch;
pub mod cache;
pub mod distance;
mod facts;
pub mod groups;
pub mod growth;
pub mod guided;
pub mod histogram;
pub mod map;
pub mod nearest;
pub mod routes;
pub mod surveys;

pub use attempt::{Attempted, Solved, first_answer};
pub use facts::{Blocks, Facts};

#[cfg(test)]
mod tests;
