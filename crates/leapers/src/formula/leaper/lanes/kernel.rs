//! The closed form of the plane in `f64` with fused multiply-add.
//!
//! docs/algorithms/leaper-lanes.md proves it exact. It is split into short passes because the
//! processor overlaps those better.

use super::prepare::Pieces;
use super::shortcut::Shortcut;
use crate::formula::columns::{BLOCK, Floats, Ints, Pair};
use crate::formula::leaper::plane::WINDOW;
use crate::math::lanes::{float, int, max, min, round, select};

/// A block with a coordinate of this size or more takes whole moves off its targets first.
const NEAR: i64 = 1 << 42;

/// Working space for one block.
#[repr(align(64))]
pub struct Kernel {
    x: Floats,
    y: Floats,
    q: Floats,
    s: Floats,
    /// -1 where the target is unreachable, else infinity.
    cap: Floats,
    shortcut: Shortcut,
}

impl Default for Kernel {
    #[inline(always)]
    fn default() -> Self {
        let zeros = [0.0; BLOCK];
        Self { x: zeros, y: zeros, q: zeros, s: zeros, cap: zeros, shortcut: Shortcut::default() }
    }
}

impl Kernel {
    /// Writes the distance from 0,0 to each row's target, or -1. Coordinates are under 2^61.
    #[inline(always)]
    pub fn run(&mut self, pieces: &Pieces, target: impl Fn(usize) -> Pair, out: &mut Ints) {
        let mut sizes = 0;
        for i in 0..BLOCK {
            let [x, y] = target(i);
            (self.x[i], self.y[i]) = (float(x), float(y));
            sizes |= x.wrapping_add(NEAR) | y.wrapping_add(NEAR);
        }
        if (0..2 * NEAR).contains(&sizes) {
            self.solve::<false>(pieces, out);
        } else {
            for i in 0..BLOCK {
                [self.x[i], self.y[i]] = self.shortcut.take(i, pieces, target(i));
            }
            self.solve::<true>(pieces, out);
        }
    }

    /// If `FAR`, x and y are what the shortcut has left, and p, q, r and s count from its moves.
    #[inline(always)]
    fn solve<const FAR: bool>(&mut self, pieces: &Pieces, out: &mut Ints) {
        self.reduce(pieces);
        self.first_solution::<FAR>(pieces);
        self.best_in_window::<FAR>(pieces, out);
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
            let (x, y) = (y.mul_add(turn, x), (x - y - y).mul_add(turn, y));
            self.x[i] = round(x * pieces.per_divisor[i]);
            self.y[i] = round(y * pieces.per_divisor[i]);
            let divides =
                (self.x[i] * pieces.divisor[i] == x) & (self.y[i] * pieces.divisor[i] == y);
            self.cap[i] = select(divides, f64::INFINITY, -1.0);
        }
    }

    #[inline(always)]
    fn first_solution<const FAR: bool>(&mut self, pieces: &Pieces) {
        for i in 0..BLOCK {
            if !FAR {
                let (x, y) = (self.x[i].abs(), self.y[i].abs());
                (self.x[i], self.y[i]) = (max(x, y), min(x, y));
            }
            let (x, y) = (self.x[i], self.y[i]);
            let (mut rise, mut least) = (y, 0.0);
            if FAR {
                // Each move (a,b) that was taken adds 1 to the real optimum, and each (b,-a)
                // lowers it as a step of 2a down does.
                let taken = &self.shortcut;
                (rise, least) = (pieces.a[i].mul_add(taken.r[i] - taken.p[i], y), -taken.q[i]);
            }
            let t = max(rise.mul_add(pieces.t_per_y[i], -x * pieces.t_per_x[i]), least);
            self.q[i] = largest(t, (pieces.v[i], x), (pieces.b[i], pieces.per_b[i]), y);
            self.s[i] = largest(t, (pieces.u[i], y), (pieces.a[i], pieces.per_a[i]), x);
        }
    }

    #[inline(always)]
    fn best_in_window<const FAR: bool>(&self, pieces: &Pieces, out: &mut Ints) {
        #[inline(always)]
        fn steps(first: f64, leap: f64) -> [f64; 3] {
            [first, leap.mul_add(2.0, first), leap.mul_add(4.0, first)]
        }
        for (i, out) in out.iter_mut().enumerate() {
            let (a, b, x, y) = (pieces.a[i], pieces.b[i], self.x[i], self.y[i]);
            let (mut q, mut s, mut straight) = (self.q[i], self.s[i], x + y);
            let mut minus_p = round(a.mul_add(q, -x) * pieces.per_b[i]);
            let mut minus_r = round(b.mul_add(s, -y) * pieces.per_a[i]);
            if FAR {
                let taken = &self.shortcut;
                (minus_p, minus_r) = (minus_p - taken.p[i], minus_r - taken.r[i]);
                (q, s) = (q + taken.q[i], s + taken.q[i]);
                straight += taken.p[i] + taken.q[i];
            }
            let (p, r) = (steps(minus_p, a), steps(minus_r, b));
            let (p, r) =
                ([p[0].abs(), p[1].abs(), p[2].abs()], [r[0].abs(), r[1].abs(), r[2].abs()]);
            // Only the first q and s can be negative: the others are past the real optimum.
            let (mut q, mut s) = (steps(q, b), steps(s, a));
            (q[0], s[0]) = (q[0].abs(), s[0].abs());
            let mut best = f64::INFINITY;
            for (j, l) in WINDOW {
                best = min(best, max(p[j], r[l]) + max(q[j], s[l]));
            }
            *out = int(min(self.cap[i], select(a == 0.0, straight, best)));
            if FAR {
                *out = out.wrapping_add(select(*out < 0, 0, self.shortcut.surplus[i]));
            }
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
