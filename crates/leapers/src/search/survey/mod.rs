//! The components of a whole board, and the distances between all its squares.
//! See docs/algorithms/surveys.md.

mod adjacency;
mod eccentricity;
mod padded;
mod sweep;
mod symmetry;

pub use adjacency::Adjacency;
pub use eccentricity::{components, remote_squares};
pub use padded::Padded;
pub use sweep::sweep;
pub use symmetry::Symmetry;

use super::tiles::{Direction, Record, Tiling, Wave};
use crate::square::Point;
use crate::{Progress, Result};

/// A start, with the number of starts that it stands for by symmetry.
#[derive(Clone, Copy, Debug)]
pub struct Start {
    pub square: Point,
    pub weight: u64,
}

/// What is known of the distances between some ordered pairs of different squares.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    /// The largest of them, with its start and target.
    pub longest: Option<(u64, Point, Point)>,
    /// The pairs that have a route.
    pub pairs: u64,
    /// The sum of their distances.
    pub distance: u128,
}

impl Totals {
    pub fn diameter(&self) -> u64 {
        self.longest.map_or(0, |(distance, ..)| distance)
    }

    /// Keeps a pair if it is the first, or further apart than all before it.
    pub fn offer(&mut self, distance: u64, ends: impl FnOnce() -> (Point, Point)) {
        if self.longest.is_none() || distance > self.diameter() {
            let (from, to) = ends();
            self.longest = Some((distance, from, to));
        }
    }

    pub fn add(&mut self, pairs: u64, distance: u64) {
        self.pairs += pairs;
        self.distance += u128::from(pairs) * u128::from(distance);
    }

    pub fn merged(mut self, other: Self) -> Self {
        if let Some((distance, from, to)) = other.longest {
            self.offer(distance, || (from, to));
        }
        Self { pairs: self.pairs + other.pairs, distance: self.distance + other.distance, ..self }
    }
}

/// The totals from one start, by a wave of its own.
pub fn from_one(tiling: &Tiling, start: Start, progress: &Progress) -> Result<Totals> {
    let (mut totals, mut farthest) = (Totals::default(), None);
    let mut wave = Wave::new(tiling, Direction::Forward, Record::Nothing)?;
    wave.start(&[start.square])?;
    while wave.advance(progress)? {
        totals.add(wave.size() * start.weight, wave.level());
        wave.for_each(|spot| farthest = Some(spot));
    }
    totals.offer(wave.level() - 1, || {
        (start.square, farthest.map_or(start.square, |spot| tiling.square(spot)))
    });
    Ok(totals)
}
