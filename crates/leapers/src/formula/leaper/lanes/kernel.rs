//! The closed form of the plane in `f64` with fused multiply-add.
//!
//! Exact for leaps up to 2^40 and coordinates up to 2^43: see docs/algorithms/leaper-plane.md, "In vector
//! lanes". It is split into short passes because the processor overlaps those better.

use super::BLOCK;
use super::prepare::{Floats, Pieces};
use crate::formula::leaper::plane::WINDOW;

/// 1.5·2^52: added to a small integer, it leaves that integer in the low bits.
const MAGIC: f64 = 6_755_399_441_055_744.0;

/// Exact under 2^51. AVX2 has no instruction for this conversion or its inverse.
#[inline(always)]
pub fn float(z: i64) -> f64 {
    f64::from_bits(MAGIC.to_bits().wrapping_add(z as u64)) - MAGIC
}

#[inline(always)]
pub fn int(z: f64) -> i64 {
    (z + MAGIC).to_bits().wrapping_sub(MAGIC.to_bits()) as i64
}

#[inline(always)]
pub fn round(z: f64) -> f64 {
    z.round_ties_even()
}

#[inline(always)]
pub fn select(condition: bool, yes: f64, no: f64) -> f64 {
    if condition { yes } else { no }
}

// One instruction each, unlike `f64::max` and `f64::min`, which must mind NaN.
#[inline(always)]
fn max(x: f64, y: f64) -> f64 {
    select(x > y, x, y)
}

#[inline(always)]
pub fn min(x: f64, y: f64) -> f64 {
    select(x < y, x, y)
}

/// Working space for one block.
#[repr(align(64))]
pub struct Kernel {
    /// The displacements to answer; `run` overwrites them.
    pub x: Floats,
    pub y: Floats,
    q: Floats,
    s: Floats,
    /// -1 where the target is unreachable, else infinity.
    cap: Floats,
    /// The distances, or -1.
    pub distance: Floats,
}

impl Default for Kernel {
    #[inline(always)]
    fn default() -> Self {
        let zeros = [0.0; BLOCK];
        Self { x: zeros, y: zeros, q: zeros, s: zeros, cap: zeros, distance: zeros }
    }
}

impl Kernel {
    #[inline(always)]
    pub fn run(&mut self, pieces: &Pieces) {
        self.reduce(pieces);
        self.first_solution(pieces);
        self.best_in_window(pieces);
    }

    /// Divides and turns the targets.
    #[inline(always)]
    fn reduce(&mut self, pieces: &Pieces) {
        if !pieces.any_divisor {
            self.cap = [f64::INFINITY; BLOCK];
            return;
        }
        for i in 0..BLOCK {
            let (x, y, turn) = (self.x[i], self.y[i], pieces.turn[i]);
            let (x, y) = (y.mul_add(turn, x), x.mul_add(-turn, y));
            self.x[i] = round(x * pieces.per_divisor[i]);
            self.y[i] = round(y * pieces.per_divisor[i]);
            let divides =
                (self.x[i] * pieces.divisor[i] == x) & (self.y[i] * pieces.divisor[i] == y);
            self.cap[i] = select(divides, f64::INFINITY, -1.0);
        }
    }

    #[inline(always)]
    fn first_solution(&mut self, pieces: &Pieces) {
        for i in 0..BLOCK {
            let (x, y) = (self.x[i].abs(), self.y[i].abs());
            let (x, y) = (max(x, y), min(x, y));
            let t = max(y.mul_add(pieces.t_per_y[i], -x * pieces.t_per_x[i]), 0.0);
            (self.x[i], self.y[i]) = (x, y);
            self.q[i] = largest(t, (pieces.v[i], x), (pieces.b[i], pieces.per_b[i]), y);
            self.s[i] = largest(t, (pieces.u[i], y), (pieces.a[i], pieces.per_a[i]), x);
        }
    }

    #[inline(always)]
    fn best_in_window(&mut self, pieces: &Pieces) {
        #[inline(always)]
        fn steps(first: f64, leap: f64) -> [f64; 3] {
            [first, leap.mul_add(2.0, first), leap.mul_add(4.0, first)]
        }
        for i in 0..BLOCK {
            let (a, b, x, y) = (pieces.a[i], pieces.b[i], self.x[i], self.y[i]);
            let minus_p = round(a.mul_add(self.q[i], -x) * pieces.per_b[i]);
            let minus_r = round(b.mul_add(self.s[i], -y) * pieces.per_a[i]);
            let (p, r) = (steps(minus_p, a), steps(minus_r, b));
            let (p, r) =
                ([p[0].abs(), p[1].abs(), p[2].abs()], [r[0].abs(), r[1].abs(), r[2].abs()]);
            // Only the first q and s can be negative: the others are past the real optimum.
            let (mut q, mut s) = (steps(self.q[i], b), steps(self.s[i], a));
            (q[0], s[0]) = (q[0].abs(), s[0].abs());
            let mut best = f64::INFINITY;
            for (j, l) in WINDOW {
                best = min(best, max(p[j], r[l]) + max(q[j], s[l]));
            }
            self.distance[i] = min(self.cap[i], select(a == 0.0, x + y, best));
        }
    }
}

/// The largest number up to about t that is congruent to c·z + leap·other modulo 2·leap.
#[inline(always)]
fn largest(t: f64, (c, z): (f64, f64), (leap, per_leap): (f64, f64), other: f64) -> f64 {
    let (modulus, per_modulus) = (leap + leap, per_leap * 0.5);
    // c·z = high + low exactly.
    let high = c * z;
    let low = c.mul_add(z, -high);
    let half = other * 0.5;
    let turns = round(high.mul_add(per_modulus, half)) - half;
    let rest = turns.mul_add(-modulus, high) + low;
    ((t - rest) * per_modulus).floor().mul_add(modulus, rest)
}
