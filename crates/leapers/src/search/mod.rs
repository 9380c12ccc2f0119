//! Searches, for where no formula is exact. See docs/algorithms/search.md.
//!
//! `tiles` is breadth-first search on bitmaps, on which `meet`, `map` and `survey` are built.
//! `astar` and `jump` steer by a lower bound. `far`, `rides` and `unrolled` serve boards too large
//! to search square by square.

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
