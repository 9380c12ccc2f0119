//! Any set of leaps where squares that differ by a lattice of periods count as one.
//! See docs/algorithms/wrapped-boards.md, "Wedges".

use std::sync::Arc;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};

use crate::formula::cones::Wedges;
use crate::formula::lattice::Equations;
use crate::formula::number::BigPoint;
use crate::math::hull::cross;
use crate::square::Point;
use crate::{Progress, Result, Run};

/// Of all the squares of the plane that stand for a target, the one that is fewest moves away.
#[derive(Clone, Debug)]
pub struct Nearest {
    pub distance: BigInt,
    /// The way to it from the start.
    pub way: BigPoint,
}

impl From<(i128, Point)> for Nearest {
    fn from((distance, way): (i128, Point)) -> Self {
        Self { distance: distance.into(), way: way.map(BigInt::from) }
    }
}

impl Nearest {
    /// Where these runs, each of one move, lead.
    pub fn at_end_of(runs: Vec<Run<BigInt>>) -> Self {
        let distance = runs.iter().map(|run| &run.repeat).sum();
        let along = |way, run: Run<BigInt>| way + run.moves[0].clone() * run.repeat;
        Self { distance, way: runs.into_iter().fold(BigPoint::default(), along) }
    }
}

#[derive(Debug)]
pub struct Quotient {
    wedges: Arc<[Wedges]>,
    /// For each group of wedges, the counts of its u and v that arrive at a square.
    counts: Vec<Counts>,
}

#[derive(Debug)]
struct Counts {
    equations: Equations,
    /// A reduced basis of the differences between solutions, as (α, β), the shortest first.
    basis: Vec<BigPoint>,
}

impl Quotient {
    pub fn new(wedges: Arc<[Wedges]>, periods: &[Point]) -> Self {
        let counts = |group: &Wedges| {
            let steps: Vec<_> = [group.u].into_iter().chain(group.v).collect();
            let equations = Equations::new(&steps, periods);
            Counts { basis: reduced(equations.kernel().map(pair).collect()), equations }
        };
        Self { counts: wedges.iter().map(counts).collect(), wedges }
    }

    /// `None` if no square that stands for `z` can be reached.
    pub fn nearest(&self, z: &BigPoint, progress: &Progress) -> Result<Option<Nearest>> {
        let mut best: Option<Nearest> = None;
        for (Wedges { u, v, corners }, counts) in self.wedges.iter().zip(&self.counts) {
            let [u, v] = [*u, v.unwrap_or_default()].map(|step| step.map(BigInt::from));
            for &(distance, corner) in corners {
                if best.as_ref().is_some_and(|best| best.distance <= distance.into()) {
                    break;
                }
                progress.check()?;
                let corner = corner.map(BigInt::from);
                let Some(BigPoint { x: us, y: vs }) = counts.fewest(z.clone() - corner.clone())
                else {
                    continue;
                };
                let distance = distance + &us + &vs;
                if best.as_ref().is_none_or(|best| distance < best.distance) {
                    best =
                        Some(Nearest { distance, way: corner + u.clone() * us + v.clone() * vs });
                }
            }
        }
        Ok(best)
    }
}

impl Counts {
    /// The α, β >= 0 with the least sum for which α·u + β·v stands for `z`.
    fn fewest(&self, z: BigPoint) -> Option<BigPoint> {
        let any = pair(&self.equations.solve(z)?);
        let candidates = match &self.basis[..] {
            [] => vec![any],
            [along] => ends(any, along).collect(),
            [along, across, ..] => {
                // The best point lies on one of the three lines nearest 0,0 on either side.
                let nearest = (-cross(along, &any)).div_floor(&cross(along, across));
                let line = |k: i32| any.clone() + across.clone() * (&nearest + k);
                (-2..=3).flat_map(|k| ends(line(k), along)).collect()
            }
        };
        let is_allowed = |p: &BigPoint| !p.x.is_negative() && !p.y.is_negative();
        candidates.into_iter().filter(is_allowed).min_by_key(|p| &p.x + &p.y)
    }
}

/// One or two counts as a point.
fn pair(counts: &[BigInt]) -> BigPoint {
    BigPoint::new(counts[0].clone(), counts.get(1).cloned().unwrap_or_default())
}

/// For each coordinate, the last point of the line `point` + k·`step` before it turns negative.
fn ends(point: BigPoint, step: &BigPoint) -> impl Iterator<Item = BigPoint> {
    let axes = [(point.x.clone(), &step.x), (point.y.clone(), &step.y)];
    axes.into_iter().filter(|(_, rate)| !rate.is_zero()).map(move |(z, rate)| {
        point.clone() - step.clone() * (z.div_floor(&rate.abs()) * rate.signum())
    })
}

/// Gauss's reduction of a basis of up to two vectors.
fn reduced(mut basis: Vec<BigPoint>) -> Vec<BigPoint> {
    let dot = |a: &BigPoint, b: &BigPoint| &a.x * &b.x + &a.y * &b.y;
    while let [short, long] = &mut basis[..] {
        let norm = dot(short, short);
        let times = BigInt::div_floor(&(2 * dot(short, long) + &norm), &(2 * &norm));
        *long = long.clone() - short.clone() * times;
        if dot(long, long) >= norm {
            break;
        }
        std::mem::swap(short, long);
    }
    basis
}
