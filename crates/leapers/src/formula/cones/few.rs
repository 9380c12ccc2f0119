//! The plane for a few leaps of any length. How often to play each is found by integer programs in
//! two variables. See docs/algorithms/leaps-plane.md, "Long leaps".

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use crate::formula::lattice::Equations;
use crate::formula::number::BigPoint;
use crate::math::counted::Z;
use crate::math::ip2::{HalfPlane, Outcome, Program};
use crate::square::Point;
use crate::{Progress, Result, Run};

/// The variables that the integer programs can have.
const FREEDOM: usize = 2;

/// Leaps whose counts leave at most two degrees of freedom. A leap and its reverse share a count.
#[derive(Debug)]
pub struct FewLeaps {
    steps: Vec<Point>,
    /// Bit i says whether step i may be played backwards.
    reversible: u32,
    equations: Equations,
}

impl FewLeaps {
    /// `None` if the leaps are too many. Squares that differ by `periods` count as one.
    pub fn new(moves: &[Point], periods: &[Point]) -> Option<Self> {
        // There are only two equations, for x and for y.
        if moves.len() > 2 * (2 + FREEDOM) {
            return None;
        }
        let goes_back = |step: Point| moves.contains(&-step);
        let steps: Vec<_> =
            moves.iter().copied().filter(|&step| step > -step || !goes_back(step)).collect();
        let reversible = (0..).zip(&steps).map(|(i, &step)| u32::from(goes_back(step)) << i).sum();
        let equations = Equations::new(&steps, periods);
        let freedom = equations.kernel().count();
        (freedom <= FREEDOM).then_some(Self { steps, reversible, equations })
    }

    /// A shortest route from 0,0 to `z`: the best of one program for each choice of signs.
    pub fn runs(&self, z: BigPoint, progress: &Progress) -> Result<Option<Vec<Run<BigInt>>>> {
        let Some(first) = self.equations.solve(z) else { return Ok(None) };
        let choices = (0..=self.reversible).filter(|backwards| backwards & !self.reversible == 0);
        let mut solutions = Vec::new();
        for backwards in choices {
            progress.check()?;
            solutions.extend(self.best_counts(&first, backwards));
        }
        let length = |counts: &Vec<BigInt>| counts.iter().map(BigInt::abs).sum::<BigInt>();
        let run = |(count, step): (BigInt, &Point)| {
            let moves = vec![step.map(|z| z * count.signum())];
            (!count.is_zero()).then(|| Run { repeat: count.abs(), moves })
        };
        let best = solutions.into_iter().min_by_key(length);
        Ok(best.map(|counts| counts.into_iter().zip(&self.steps).filter_map(run).collect()))
    }

    /// The best of the solutions `first` + kernel that play just the steps in `backwards` back.
    fn best_counts(&self, first: &[BigInt], backwards: u32) -> Option<Vec<BigInt>> {
        let kernel: Vec<_> = self.equations.kernel().collect();
        let slope = |i: usize, k: usize| kernel.get(k).map_or(BigInt::ZERO, |row| row[i].clone());
        let sign = |i: usize| if backwards >> i & 1 == 1 { -1 } else { 1 };
        let not_negative = |i: usize| HalfPlane {
            normal: [0, 1].map(|k| Z(slope(i, k) * -sign(i))),
            bound: Z(&first[i] * sign(i)),
        };
        let all = 0..first.len();
        let objective = [0, 1].map(|k| Z(all.clone().map(|i| slope(i, k) * sign(i)).sum()));
        let constraints: Vec<_> = all.clone().map(not_negative).collect();
        let Outcome::Optimal([Z(s), Z(t)]) = Program::new(&objective, &constraints).solve() else {
            return None;
        };
        Some(all.map(|i| &first[i] + slope(i, 0) * &s + slope(i, 1) * &t).collect())
    }
}
