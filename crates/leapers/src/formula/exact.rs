//! What every formula offers.

use std::fmt::Debug;

use num_bigint::BigInt;

use super::columns::{Pair, defer_all};
use super::number::BigPoint;
use crate::answer::Runs;
use crate::board::Rect;
use crate::error::refuse;
use crate::square::Point;
use crate::{Error, Progress, Result, Run};

/// The time that a formula takes, as the squares that a wave would cover in that time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    /// Until the first answer.
    pub preparation: u64,
    /// For each further one.
    pub each: u64,
}

impl Cost {
    /// For a formula that settles only some queries, or none within its budget: any search is to be preferred.
    pub const LAST_RESORT: Self = Self { preparation: u64::MAX, each: 1 << 20 };
}

/// Exact distances for one piece on one empty board. Any of the methods may refuse.
pub trait Exact: Debug + Send + Sync {
    fn cost(&self, from: Point) -> Cost;

    /// The distance between different squares, if there is a route.
    fn distance(&self, from: Point, to: Point, progress: &Progress) -> Result<Option<i128>>;

    /// The same from the plane's formula, on a flat board with these edges.
    fn distance_within(&self, _: Rect, _: (Point, Point), _: &Progress) -> Result<Option<i128>> {
        refuse!(Internal, "another board came to a formula that is not the plane's")
    }

    /// A shortest route between different squares at `distance`.
    fn runs(&self, ends: (Point, Point), distance: i128, progress: &Progress)
    -> Result<Runs<i128>>;

    /// Prepares all that `bound` needs, and says whether it is quick from now on.
    fn sharpen(&self, progress: &Progress) -> Result<bool>;

    /// A lower bound that no move changes by more than 1. `None` only if there is no route.
    fn bound(&self, from: Point, to: Point, progress: &Progress) -> Result<Option<i128>>;

    /// Writes each row's distance, -1 or `DEFERRED`, and says whether any row is deferred.
    fn distances(&self, _: [&[Pair]; 2], out: &mut [i64], _: &Progress) -> Result<bool> {
        Ok(defer_all(out))
    }

    /// Whether no route has over two moves, and `distances` finds them all. A `false` may be cautious.
    fn is_within_two(&self) -> bool {
        false
    }

    /// A shortest route of any size, if there is one. The board must be the plane.
    fn big_runs(&self, _: BigPoint, _: &Progress) -> Result<Option<Vec<Run<BigInt>>>> {
        refuse!(Internal, "numbers past 10^18 came to a formula that is not the plane's")
    }
}

/// The runs of a route that is known to exist.
pub fn listed(runs: Option<Vec<Run>>) -> Result<Runs<i128>> {
    let lost = || Error::Internal("a square has a distance but no route".into());
    Ok(Box::new(runs.ok_or_else(lost)?.into_iter().map(Ok)))
}
