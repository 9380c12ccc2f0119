//! One leaper's formula for an unrolled board, which is always long enough to be exact.

use num_bigint::BigInt;

use crate::answer::Runs;
use crate::formula::exact::{Cost, Exact};
use crate::formula::leaper::Formula;
use crate::formula::number::BigPoint;
use crate::square::Point;
use crate::{Progress, Result, Run};

impl Exact for Formula {
    fn cost(&self, _: Point) -> Cost {
        Cost::default()
    }

    fn distance(&self, from: Point, to: Point, _: &Progress) -> Result<Option<i128>> {
        Ok(self.bound(from, to).ok())
    }

    fn runs(&self, (from, to): (Point, Point), distance: i128, _: &Progress) -> Result<Runs<i128>> {
        self.runs(from, to, distance)
    }

    fn sharpen(&self, _: &Progress) -> Result<bool> {
        Ok(true)
    }

    fn bound(&self, from: Point, to: Point, progress: &Progress) -> Result<Option<i128>> {
        self.distance(from, to, progress)
    }

    fn big_runs(&self, way: BigPoint, _: &Progress) -> Result<Option<Vec<Run<BigInt>>>> {
        Ok(self.plane().widen().runs(way).ok())
    }
}
