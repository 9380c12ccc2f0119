//! The plane by Gaussian integers and integer programming, after "Generalized Knights".
//!
//! It finds its moves without the closed form, so that each checks the other.
//! See docs/algorithms/gaussian.md.

mod explanation;

pub use explanation::Explanation;
use num_bigint::BigInt;
use num_traits::Signed;

use crate::formula::order;
use crate::math::counted::Z;
use crate::math::gaussian::Gaussian;
use crate::math::ip2::{HalfPlane, Outcome, Program};
use crate::{Run, Square, Unreachable};

/// The moves α = a + bi and β = b + ai, with s·α + t·β = `gcd`.
#[derive(Clone, Debug)]
pub struct Bezout {
    pub alpha: Gaussian,
    pub beta: Gaussian,
    pub gcd: Gaussian,
    pub s: Gaussian,
    pub t: Gaussian,
}

/// All solutions of m·α + n·β = z: m = `m` + k·`m_step` and n = `n` - k·`n_step`.
#[derive(Clone, Debug)]
pub struct Family {
    pub quotient: Gaussian,
    pub m: Gaussian,
    pub n: Gaussian,
    pub m_step: Gaussian,
    pub n_step: Gaussian,
}

/// One member of a family.
#[derive(Clone, Debug)]
pub struct Solution {
    pub k: Gaussian,
    pub m: Gaussian,
    pub n: Gaussian,
}

/// Which of Re m, Im m, Re n and Im n are at most zero; the others are at least zero.
pub type Signs = [bool; 4];

impl Bezout {
    pub fn new(a: &BigInt, b: &BigInt) -> Self {
        let (alpha, beta) =
            (Gaussian::new(a.clone(), b.clone()), Gaussian::new(b.clone(), a.clone()));
        let (gcd, s, t) = alpha.extended_gcd(&beta);
        Self { alpha, beta, gcd, s, t }
    }

    pub fn family(&self, z: &Gaussian) -> Result<Family, Unreachable> {
        let quotient = z.div_exact(&self.gcd).ok_or_else(|| self.reason(z))?;
        let part = |whole: &Gaussian| whole.div_exact(&self.gcd).unwrap_or_default();
        let (m, n) = (&self.s * &quotient, &self.t * &quotient);
        Ok(Family { quotient, m, n, m_step: part(&self.beta), n_step: part(&self.alpha) })
    }

    /// The best solution for the displacement `target`.
    pub fn solve(&self, target: Square<BigInt>) -> Result<Solution, Unreachable> {
        Ok(self.family(&Gaussian::new(target.x, target.y))?.best())
    }

    /// A route that plays the moves of a solution.
    pub fn runs(&self, solution: &Solution) -> Vec<Run<BigInt>> {
        order::on_plane(self.moves(solution))
    }

    /// The moves of a solution, a run for each: a part of m counts α or iα, a part of n counts β or iβ.
    fn moves(&self, solution: &Solution) -> Vec<Run<BigInt>> {
        let turns = |z: &Gaussian| [z.clone(), z * &Gaussian::new(0, 1)];
        let moves = [&self.alpha, &self.beta].into_iter().flat_map(turns);
        let run = |(count, step): (&Z, Gaussian)| Run {
            repeat: count.0.abs(),
            moves: vec![Square::new(step.re.0, step.im.0) * count.0.signum()],
        };
        solution
            .parts()
            .into_iter()
            .zip(moves)
            .filter(|(count, _)| !count.is_zero())
            .map(run)
            .collect()
    }

    /// Why the gcd, which is g or g(1 + i) for a whole number g, does not divide z.
    fn reason(&self, z: &Gaussian) -> Unreachable {
        match z.div_exact(&Gaussian::new(self.gcd.re().clone(), 0)) {
            _ if self.gcd.is_zero() => Unreachable::NoMoves,
            None => Unreachable::CommonFactor,
            Some(_) => Unreachable::Colour,
        }
    }
}

impl Solution {
    fn parts(&self) -> [&Z; 4] {
        [&self.m.re, &self.m.im, &self.n.re, &self.n.im]
    }

    pub fn cost(&self) -> BigInt {
        self.parts().iter().fold(Z::default(), |sum, part| sum + part.abs()).0
    }
}

impl Family {
    /// The best solution in each of the 16 regions, where there is one.
    pub fn regions(&self) -> Vec<(Signs, Option<Solution>)> {
        all_signs().map(|signs| (signs, self.solve(&self.region(signs).0))).collect()
    }

    /// The best solution of all. A region whose relaxation is worse than that is not solved.
    pub fn best(&self) -> Solution {
        let bounded = |(program, base): (Program, Z)| {
            (program.lower_bound().map(|low| (low + base).0), program)
        };
        let mut regions: Vec<_> = all_signs().map(|signs| bounded(self.region(signs))).collect();
        regions.sort_by(|left, right| left.0.cmp(&right.0));
        let mut best = self.member(Gaussian::default());
        for (bound, program) in regions {
            if bound > Some(best.cost()) {
                break;
            }
            best = self.solve(&program).filter(|found| found.cost() <= best.cost()).unwrap_or(best);
        }
        best
    }

    fn member(&self, k: Gaussian) -> Solution {
        Solution { m: &self.m + &(&k * &self.m_step), n: &self.n - &(&k * &self.n_step), k }
    }

    fn solve(&self, program: &Program) -> Option<Solution> {
        // The cost is never negative, so no region is unbounded.
        let Outcome::Optimal([re, im]) = program.solve() else { return None };
        Some(self.member(Gaussian { re, im }))
    }

    /// The integer program in (Re k, Im k) for one region, and the constant term of its cost.
    fn region(&self, signs: Signs) -> (Program, Z) {
        let (m, n) = (&self.m_step, &self.n_step);
        // Each part as (its value at k = 0, its change with Re k, its change with Im k).
        let parts = [
            [self.m.re.clone(), m.re.clone(), -&m.im],
            [self.m.im.clone(), m.im.clone(), m.re.clone()],
            [self.n.re.clone(), -&n.re, n.im.clone()],
            [self.n.im.clone(), -&n.im, -&n.re],
        ];
        let mut cost = <[Z; 3]>::default();
        let mut constraints = Vec::new();
        for (part, negative) in parts.into_iter().zip(signs) {
            let size = if negative { part.map(|z| -z) } else { part };
            cost = [0, 1, 2].map(|i| &cost[i] + &size[i]);
            let [bound, re, im] = size;
            constraints.push(HalfPlane { normal: [-re, -im], bound });
        }
        let [base, re, im] = cost;
        (Program::new(&[re, im], &constraints), base)
    }
}

fn all_signs() -> impl Iterator<Item = Signs> {
    (0..16).map(|bits| [8, 4, 2, 1].map(|bit| bits & bit != 0))
}
