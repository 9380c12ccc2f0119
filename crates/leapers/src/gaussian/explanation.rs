//! The Gaussian-integer derivation of one distance, in words.

use std::collections::VecDeque;
use std::fmt;

use num_bigint::BigInt;

use crate::answer::in_words;
use crate::gaussian::{Bezout, Family, Signs, Solution};
use crate::math::counted::operations;
use crate::math::gaussian::Gaussian;
use crate::{Run, Square, Unreachable};

/// Of more divisions than twice this, only so many are shown at each end.
const DIVISIONS_AT_AN_END: usize = 15;

/// The derivation of a distance on the plane. Its `Display` is the text for a reader.
///
/// ```
/// use leapers::{Shape, big};
///
/// let solver = big::Solver::new("3,8".parse()?, Shape::PLANE);
/// let explanation = solver.explain(&big::square(0, 0), &big::square(1000, 7))?;
/// assert_eq!(explanation.distance(), Ok(127.into()));
/// assert!(explanation.to_string().contains("Bézout"));
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Explanation {
    from: Square<BigInt>,
    to: Square<BigInt>,
    z: Gaussian,
    bezout: Bezout,
    outcome: Result<Solved, Unreachable>,
    operations: u64,
}

#[derive(Clone, Debug)]
struct Solved {
    family: Family,
    regions: Vec<(Signs, Option<Solution>)>,
    best: Solution,
}

impl Explanation {
    pub(crate) fn new(a: &BigInt, b: &BigInt, from: Square<BigInt>, to: Square<BigInt>) -> Self {
        let before = operations();
        let (bezout, z) = (Bezout::new(a, b), Gaussian::new(&to.x - &from.x, &to.y - &from.y));
        let found = bezout.family(&z).map(|family| (family.best(), family));
        let operations = operations() - before;
        let outcome =
            found.map(|(best, family)| Solved { regions: family.regions(), family, best });
        Self { from, to, z, bezout, outcome, operations }
    }

    /// The greatest common divisor of a + bi and b + ai.
    pub fn gcd(&self) -> &Gaussian {
        &self.bezout.gcd
    }

    /// The best m and n with m(a + bi) + n(b + ai) = target - start, if there are any.
    pub fn solution(&self) -> Option<(&Gaussian, &Gaussian)> {
        self.outcome.as_ref().ok().map(|solved| (&solved.best.m, &solved.best.n))
    }

    /// The number of moves.
    pub fn distance(&self) -> Result<BigInt, Unreachable> {
        self.outcome.as_ref().map(|solved| solved.best.cost()).map_err(|reason| *reason)
    }

    /// The moves that the solution stands for.
    pub fn runs(&self) -> Vec<Run<BigInt>> {
        self.outcome.as_ref().map_or(Vec::new(), |solved| self.bezout.moves(&solved.best))
    }

    /// The additions, subtractions, multiplications and divisions that found the distance.
    /// The extra work of showing every region is left out.
    pub fn operations(&self) -> u64 {
        self.operations
    }

    fn write_euclid(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Bezout { alpha, beta, gcd, s, t } = &self.bezout;
        writeln!(
            f,
            "   Euclid's algorithm divides α by β, and then each divisor by its remainder.
   Each quotient is the nearest Gaussian integer, so the remainders shrink:"
        )?;
        let (mut dividend, mut divisor) = (alpha.clone(), beta.clone());
        let (mut count, mut last) = (0, VecDeque::new());
        let write = |f: &mut fmt::Formatter,
                     [dividend, quotient, divisor, rest]: &[Gaussian; 4]| {
            writeln!(f, "     {dividend} = ({quotient})({divisor}) + ({rest})")
        };
        while let Some((quotient, rest)) = dividend.div_rem(&divisor) {
            let division = [dividend, quotient, divisor.clone(), rest.clone()];
            (dividend, divisor, count) = (divisor, rest, count + 1);
            if count <= DIVISIONS_AT_AN_END {
                write(f, &division)?;
            } else {
                last.push_back(division);
                last.drain(..last.len().saturating_sub(DIVISIONS_AT_AN_END));
            }
        }
        match count.saturating_sub(2 * DIVISIONS_AT_AN_END) {
            _ if count == 0 => writeln!(f, "     there is nothing to divide, since β = 0")?,
            0 => {}
            skipped => writeln!(f, "     ... {skipped} of the {count} divisions left out ...")?,
        }
        last.iter().try_for_each(|division| write(f, division))?;
        writeln!(
            f,
            "   Up to a factor of -1, i or -i, the last divisor {dividend} is g = gcd(α, β) = {gcd}.
   Working back through the divisions gives Bézout's identity:
     ({s})({alpha}) + ({t})({beta}) = {gcd}"
        )
    }

    fn write_failure(&self, f: &mut fmt::Formatter, reason: Unreachable) -> fmt::Result {
        let (z, gcd) = (&self.z, self.gcd());
        match z.div_rem(gcd) {
            Some((quotient, rest)) => writeln!(
                f,
                "     {z} = ({quotient})({gcd}) + ({rest})\n   The remainder {rest} is not 0."
            )?,
            None => writeln!(f, "   But 0 divides only 0, and z = {z}.")?,
        }
        writeln!(f, "\nThe target is unreachable: {reason}.")
    }

    fn write_solution(
        &self,
        f: &mut fmt::Formatter,
        Solved { family, regions, best }: &Solved,
    ) -> fmt::Result {
        let Family { quotient, m, n, m_step, n_step } = family;
        writeln!(
            f,
            "     {z} = ({quotient})({gcd})
   It does. Bézout's identity times {quotient} gives a first solution:
     m = {m}, n = {n}

4. The family of all solutions
   Adding k·β/g to m and taking k·α/g from n changes nothing, for any Gaussian integer k:
     m = ({m}) + k({m_step})
     n = ({n}) - k({n_step})

5. The best k in each region
   Once the signs of Re m, Im m, Re n and Im n are fixed, the number of moves is linear
   in Re k and Im k: an integer program in two variables. Zero counts as either sign.",
            z = self.z,
            gcd = self.gcd(),
        )?;
        for (signs, found) in regions {
            let signs = signs.map(|negative| if negative { "-" } else { "+" }).join(" ");
            match found {
                Some(found) => {
                    writeln!(f, "     {signs}   {} at k = {}", in_words(found.cost()), found.k)?
                }
                None => writeln!(f, "     {signs}   no solution")?,
            }
        }
        let Solution { k, m, n } = best;
        writeln!(f, "\n6. The winner\n     k = {k}, m = {m}, n = {n}")?;
        writeln!(
            f,
            "   Re m counts the move α, Im m the move iα, Re n the move β and Im n the move iβ;"
        )?;
        writeln!(f, "   a negative count means the opposite move. In any order:")?;
        let describe = |run: &Run<BigInt>| format!("{} times ({})", run.repeat, run.moves[0]);
        let runs: Vec<_> = self.runs().iter().map(describe).collect();
        writeln!(
            f,
            "     {}",
            if runs.is_empty() { "no move at all".into() } else { runs.join(", ") }
        )?;
        writeln!(f, "\nThe distance is {}.", in_words(best.cost()))
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { from, to, z, bezout: Bezout { alpha, beta, .. }, .. } = self;
        writeln!(
            f,
            "The ({a},{b}) leaper from {from} to {to} on the infinite plane

1. Squares as Gaussian integers
   The way to go is z = {z}. The moves are α = {alpha} and β = {beta}, times 1, i, -1 or -i.
   So a route is a pair of Gaussian integers m and n with m·α + n·β = z,
   and it has |Re m| + |Im m| + |Re n| + |Im n| moves.

2. The gcd",
            a = alpha.re(),
            b = alpha.im(),
        )?;
        self.write_euclid(f)?;
        writeln!(f, "\n3. Is there a route?\n   There is one exactly when g divides z.")?;
        match &self.outcome {
            Ok(solved) => self.write_solution(f, solved),
            Err(reason) => self.write_failure(f, *reason),
        }
    }
}
