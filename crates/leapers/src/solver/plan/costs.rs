//! What each method costs: every estimate that a plan uses, in one unit.
//!
//! The figures are rough. A wrong one costs time, and never changes an answer.

/// About a nanosecond of one thread, in which a wave covers about one square of open ground.
pub type Work = u64;

/// The budget of an attempt that only its own limits may stop.
pub const UNLIMITED: Work = Work::MAX;

/// Visiting one square by A*.
pub const ASTAR_SQUARE: Work = 200;
