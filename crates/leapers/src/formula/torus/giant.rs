//! One leaper of any size on a torus or an endless cylinder, with no table.
//! See docs/algorithms/wrapped-boards.md, "One giant leaper".
//!
//! A route's net counts satisfy x = b·p + a·q and y = a·r + b·s, with p ≡ r and q ≡ s (mod 2), and
//! it has max(|p|,|r|) + max(|q|,|s|) moves. Counts stay under 2^64 and steps under 2^62, so every
//! product fits `i128`.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use num_bigint::BigInt;
use num_integer::Integer;

use super::quotient::Nearest;
use crate::error::refuse;
use crate::formula::lattice::Equations;
use crate::formula::number::{BigPoint, narrowed};
use crate::square::Point;
use crate::{Piece, Progress, Result, Square, limits};

/// Any square that can be reached has a route of under 10^19 moves.
const MOST_MOVES: i128 = 10_000_000_000_000_000_000;

/// The pairs of net counts, p and q or r and s, that arrive at one coordinate with given parities:
/// `first` + t·`step` for all t, with the second count taken modulo `modulus` if the axis wraps.
struct Axis {
    leaps: [i128; 2],
    first: [i128; 2],
    step: [i128; 2],
    modulus: Option<i128>,
}

impl Axis {
    fn new(
        leaps: [i128; 2],
        odd: [i128; 2],
        goal: i128,
        ring: Option<i128>,
    ) -> Result<Option<Self>> {
        let on_line = |z| Point::new(z, 0);
        let periods: Vec<_> = ring.into_iter().map(on_line).collect();
        let equations = Equations::new(&leaps.map(|leap| on_line(2 * leap)), &periods);
        let rest = on_line(goal - leaps[0] * odd[0] - leaps[1] * odd[1]);
        let Some(halves) = equations.solve(rest.map(BigInt::from)) else { return Ok(None) };
        let doubled =
            |halves: &[BigInt]| Ok([narrowed(&halves[0] * 2)?, narrowed(&halves[1] * 2)?]);
        let kernel: Vec<[i128; 2]> = equations.kernel().map(doubled).collect::<Result<_>>()?;
        let [p, q] = doubled(&halves)?;
        let modulus = kernel.get(1).map(|row| row[1]);
        Ok(Some(Self { leaps, first: [p + odd[0], q + odd[1]], step: kernel[0], modulus }))
    }

    /// The first t, and the number of them, whose first count is at most `most` in size.
    fn within(&self, most: i128) -> (i128, i128) {
        let low = Integer::div_ceil(&(-most - self.first[0]), &self.step[0]);
        (low, (most - self.first[0]).div_euclid(self.step[0]) - low + 1)
    }

    /// The second count of least size among `count` values of t from `low` on.
    fn least(&self, low: i128, count: i128) -> Option<i128> {
        let (first, step) = (self.first[1] + low * self.step[1], self.step[1]);
        let both = match self.modulus {
            _ if count < 1 => return None,
            Some(modulus) => {
                [1, -1].map(|sign| sign * least_residue(count, modulus, sign * step, sign * first))
            }
            None => [0, 1].map(|k| {
                first + step * (Integer::div_floor(&-first, &step) + k).clamp(0, count - 1)
            }),
        };
        both.into_iter().min_by_key(|z| z.abs())
    }

    fn least_size(&self, most: i128) -> Option<i128> {
        let (low, count) = self.within(most);
        self.least(low, count).map(i128::abs)
    }

    /// The coordinate on the plane at which the counts behind `least_size` arrive.
    fn arrival(&self, most: i128) -> Option<BigInt> {
        let (mut low, mut count) = self.within(most);
        let size = self.least_size(most);
        while count > 1 {
            let half = count / 2;
            let is_early = self.least(low, half).map(i128::abs) == size;
            (low, count) = if is_early { (low, half) } else { (low + half, count - half) };
        }
        let counts = [self.first[0] + low * self.step[0], self.least(low, 1)?];
        Some(
            counts
                .into_iter()
                .zip(self.leaps)
                .map(|(count, leap)| BigInt::from(count) * leap)
                .sum(),
        )
    }
}

/// The least of (`first` + t·`step`) mod `modulus` over 0 <= t < `count`, in O(log modulus) steps.
pub(super) fn least_residue(
    mut count: i128,
    mut modulus: i128,
    mut step: i128,
    mut first: i128,
) -> i128 {
    let mut least = modulus;
    while count > 0 {
        (first, step) = (first.rem_euclid(modulus), step.rem_euclid(modulus));
        if 2 * step > modulus {
            step = modulus - step;
            first = (first - step * (count - 1)).rem_euclid(modulus);
        }
        least = least.min(first);
        // Only a value just after a wrap can be lower, and those are a progression modulo `step`.
        count = (first + step * (count - 1)) / modulus;
        (modulus, step, first) = (step, -modulus, first - modulus);
    }
    least
}

/// Bisects max(|p|,|r|), best first. The piece has 0 < a < b.
pub fn nearest(
    piece: Piece,
    rings: Square<Option<i128>>,
    z: Point,
    progress: &Progress,
) -> Result<Option<Nearest>> {
    let (a, b) = (piece.a().into(), piece.b().into());
    let mut parities = Vec::new();
    for odd in [[0, 0], [0, 1], [1, 0], [1, 1]] {
        let (x, y) = (Axis::new([b, a], odd, z.x, rings.x)?, Axis::new([a, b], odd, z.y, rings.y)?);
        parities.extend(x.zip(y));
    }
    let range = |low: i128, high: i128, parity: usize| {
        let (x, y) = &parities[parity];
        let bound = low + x.least_size(high)?.max(y.least_size(high)?);
        Some(Reverse((bound, high - low, low, parity)))
    };
    let mut waiting: BinaryHeap<_> =
        (0..parities.len()).flat_map(|i| range(0, MOST_MOVES, i)).collect();
    for _ in 0..limits::TORUS_RANGES {
        progress.check()?;
        let Some(Reverse((bound, width, low, parity))) = waiting.pop() else { return Ok(None) };
        if width == 0 {
            let (x, y) = &parities[parity];
            let way = x.arrival(low).zip(y.arrival(low)).map(BigPoint::from);
            return Ok(way.map(|way| Nearest { distance: bound.into(), way }));
        }
        let middle = low + width / 2;
        waiting.extend(range(low, middle, parity).into_iter().chain(range(
            middle + 1,
            low + width,
            parity,
        )));
    }
    refuse!(
        TooLarge,
        "the piece {piece} has too many nearly shortest ways round this board: the limit is {} ranges",
        limits::TORUS_RANGES
    )
}
