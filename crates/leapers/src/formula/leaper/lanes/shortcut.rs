//! Takes whole moves off far targets, until what is left is small enough for `f64`.
//!
//! See docs/algorithms/leaper-lanes.md, "Far targets".

use super::prepare::Pieces;
use crate::formula::columns::{BLOCK, Floats, Ints, Pair};
use crate::math::lanes::{float, int, max, min, round, select};

/// The most moves of one kind that the kernel is told of. It adds or drops under 2^45 of any
/// kind, so the rest are played whatever it finds.
const KEPT_MOVES: f64 = (1u64 << 46) as f64;

/// An `i64` is split at this bit into two parts, each of which is exact in `f64`.
const LOW_BITS: u32 = 20;
const HIGH_UNIT: f64 = (1u64 << LOW_BITS) as f64;

/// The moves taken off each target of a block.
pub struct Shortcut {
    /// The net counts of the moves that the kernel is told of; s equals q.
    pub p: Floats,
    pub q: Floats,
    pub r: Floats,
    /// The number of the others.
    pub surplus: Ints,
}

impl Default for Shortcut {
    #[inline(always)]
    fn default() -> Self {
        Self { p: [0.0; BLOCK], q: [0.0; BLOCK], r: [0.0; BLOCK], surplus: [0; BLOCK] }
    }
}

impl Shortcut {
    /// Mirrors row i's target to x >= y >= 0, and returns what is left of it after as many moves
    /// (b,a), and (a,b) or (b,-a), as come nearest.
    #[inline(always)]
    pub fn take(&mut self, i: usize, pieces: &Pieces, [x, y]: Pair) -> [f64; 2] {
        let (x, y) = (x.wrapping_abs(), y.wrapping_abs());
        let (x, y) = (x.max(y), x.min(y));
        let (a, b) = (float(pieces.short[i]), float(pieces.long[i]));
        let (sum, difference) = (x.wrapping_add(y), x.wrapping_sub(y));
        let steep = Split::new(y).rounded() * (b - a) > Split::new(difference).rounded() * a;

        // Either move adds the same to one of these numbers, and they cancel in the other.
        let (total, total_rest) = Split::new(select(steep, sum, x)).divide(select(steep, a + b, b));
        let (lead, lead_rest) =
            Split::new(select(steep, difference, y)).divide(select(steep, b - a, a));
        let first = min((total + lead) * 0.5, KEPT_MOVES);
        let second = min((total - lead) * 0.5, KEPT_MOVES);

        // Turning the board exchanges (a,b) and (b,-a).
        let flat = select(steep == (pieces.turn[i] != 0.0), second, 0.0);
        (self.p[i], self.q[i], self.r[i]) = (first + flat, second - flat, first - flat);
        let high = round(total * HIGH_UNIT.recip());
        let low = high.mul_add(-HIGH_UNIT, total) - first - second;
        self.surplus[i] = (int(high) << LOW_BITS).wrapping_add(int(low));
        [
            select(steep, (total_rest + lead_rest) * 0.5, total_rest),
            select(steep, (total_rest - lead_rest) * 0.5, lead_rest),
        ]
    }
}

/// An integer as the exact sum of two floats.
#[derive(Clone, Copy)]
struct Split {
    high: f64,
    low: f64,
}

impl Split {
    #[inline(always)]
    fn new(z: i64) -> Self {
        let (high, low) = (z as u64 >> LOW_BITS, z & ((1 << LOW_BITS) - 1));
        Self { high: float(high as i64) * HIGH_UNIT, low: float(low) }
    }

    #[inline(always)]
    fn rounded(self) -> f64 {
        self.high + self.low
    }

    /// An even number near the quotient, and its exact remainder. Only 0 is divided by 0.
    #[inline(always)]
    fn divide(self, divisor: f64) -> (f64, f64) {
        let quotient = 2.0 * round(self.rounded() / max(divisor + divisor, 1.0));
        (quotient, quotient.mul_add(-divisor, self.high) + self.low)
    }
}
