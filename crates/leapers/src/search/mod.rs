//! Searches, for where no formula is exact. See docs/algorithms/search.md.

pub mod astar;
pub mod far;
pub mod growth;
pub mod jump;
pub mod map;
pub mod meet;
pub mod rides;
pub mod sparse;
pub mod survey;
pub mod tiles;
pub mod unrolled;

use crate::Run;

/// What a search within a budget came to.
pub enum Outcome<T = Vec<Run>> {
    Found(T),
    NoRoute,
    OverBudget,
}
