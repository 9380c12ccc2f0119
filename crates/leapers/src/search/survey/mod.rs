//! The components of a whole board, and the distances between all its squares.
//! See docs/algorithms/surveys.md.
//!
//! Distances from many starts come from one wave each (`waves`), or from hundreds of searches at
//! once (`sweep`, and `padded` on tiny boards). `symmetry` and `eccentricity` spare most starts.
//! Squares are numbered row by row throughout.

mod adjacency;
mod components;
mod eccentricity;
mod padded;
mod sweep;
mod symmetry;
mod waves;

pub use adjacency::Adjacency;
pub use components::Components;
pub use eccentricity::{Allowance, Eccentricities};
pub use padded::Padded;
pub use sweep::sweep;
pub use symmetry::Symmetry;
use waves::Searcher;
pub use waves::Terrain;

use crate::square::Point;

/// A start, with the number of starts that it stands for by symmetry.
#[derive(Clone, Copy, Debug)]
pub struct Start {
    pub square: Point,
    pub weight: u64,
}

/// What the steps of these searches cost for one piece, in the plan's unit of work. The searches
/// add them up as they go, so that the plan can decide by work really done.
#[derive(Clone, Copy, Debug)]
pub struct Prices {
    /// A level of a wave, however few squares it has.
    pub level: u64,
    /// A tile or a lone square in a wave's frontier.
    pub entry: u64,
    /// Sixteen squares that a wave reaches. Only rides cost by the square.
    pub ridden: u64,
    /// Updating the bounds on one square's eccentricity.
    pub bound: u64,
    /// Following one square's moves in a depth-first search.
    pub depth_first: u64,
    /// Visiting one square at one level of a sweep.
    pub swept: u64,
}

/// Two squares and the distance from one to the other.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub distance: u64,
    pub from: Point,
    pub to: Point,
}

/// What is known of the distances between some ordered pairs of different squares.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    /// The pair that is furthest apart.
    pub longest: Option<Pair>,
    /// The pairs that are one move apart.
    pub moves: u64,
    /// The pairs that have a route.
    pub pairs: u64,
    /// The sum of their distances.
    pub distance: u128,
}

impl Totals {
    pub fn diameter(&self) -> u64 {
        self.longest.map_or(0, |pair| pair.distance)
    }

    /// Whether a pair so far apart would be the first, or further apart than all before it.
    pub fn is_beaten_by(&self, distance: u64) -> bool {
        self.longest.is_none_or(|pair| distance > pair.distance)
    }

    /// Keeps such a pair. Its ends are looked for only then.
    pub fn offer(&mut self, distance: u64, ends: impl FnOnce() -> (Point, Point)) {
        if self.is_beaten_by(distance) {
            let (from, to) = ends();
            self.longest = Some(Pair { distance, from, to });
        }
    }

    /// Counts so many pairs at one distance.
    pub fn add(&mut self, pairs: u64, distance: u64) {
        self.moves += if distance == 1 { pairs } else { 0 };
        self.pairs += pairs;
        self.distance += u128::from(pairs) * u128::from(distance);
    }

    pub fn merged(mut self, other: Self) -> Self {
        if let Some(Pair { distance, from, to }) = other.longest {
            self.offer(distance, || (from, to));
        }
        self.moves += other.moves;
        self.pairs += other.pairs;
        self.distance += other.distance;
        self
    }
}
