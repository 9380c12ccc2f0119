//! Reduces a block of pieces at once: Euclid's algorithm in lanes.

use crate::formula::columns::{BLOCK, Floats, Ints, Pair};
use crate::math::lanes::{float, round, select};

/// The longest leap for which the kernel is proved exact.
pub const LONGEST_LEAP: i64 = 1 << 40;

/// What the kernel needs of each piece in a block. See `Plane` for a, b, u and v.
#[repr(align(64))]
pub struct Pieces {
    pub a: Floats,
    pub b: Floats,
    pub u: Floats,
    pub v: Floats,
    pub per_a: Floats,
    pub per_b: Floats,
    /// The real optimum is y·`t_per_y` - x·`t_per_x`, or 0.
    pub t_per_x: Floats,
    pub t_per_y: Floats,
    /// 1 if the board is turned by 45 degrees, else 0.
    pub turn: Floats,
    /// The common factor, doubled if the board is turned.
    pub divisor: Floats,
    pub per_divisor: Floats,
    /// The leaps before any reduction, sorted.
    pub short: Ints,
    pub long: Ints,
    /// Negative where the lanes cannot take the piece.
    pub unfit: Ints,
    pub any_unfit: bool,
    /// Whether any piece has a divisor other than 1.
    pub any_divisor: bool,
}

impl Default for Pieces {
    #[inline(always)]
    fn default() -> Self {
        let (floats, ints) = ([0.0; BLOCK], [0; BLOCK]);
        Self {
            a: floats,
            b: floats,
            u: floats,
            v: floats,
            per_a: floats,
            per_b: floats,
            t_per_x: floats,
            t_per_y: floats,
            turn: floats,
            divisor: floats,
            per_divisor: floats,
            short: ints,
            long: ints,
            unfit: ints,
            any_unfit: false,
            any_divisor: false,
        }
    }
}

impl Pieces {
    #[inline(always)]
    pub fn prepare(&mut self, leaps: &[Pair; BLOCK]) {
        for (i, [a, b]) in leaps.iter().enumerate() {
            let (a, b) = (a.wrapping_abs(), b.wrapping_abs());
            let (a, b) = (a.min(b), a.max(b));
            // The size of i64::MIN wraps to a negative number.
            let fits = (a >= 0) & (b > 0) & (b <= LONGEST_LEAP);
            let (a, b) = if fits { (a, b) } else { (1, 2) };
            (self.short[i], self.long[i], self.unfit[i]) = (a, b, -i64::from(!fits));
            // Both leaps are odd multiples of their gcd just when their lowest set bits agree.
            let turned = a & a.wrapping_neg() == b & b.wrapping_neg();
            let (a, b) = (float(a), float(b));
            self.turn[i] = select(turned, 1.0, 0.0);
            self.a[i] = select(turned, (b - a) * 0.5, a);
            self.b[i] = select(turned, (b + a) * 0.5, b);
        }
        self.any_unfit = self.unfit.iter().fold(0, |any, unfit| any | unfit) < 0;
        let (gcd, v) = euclid(&self.a, &self.b);
        for i in 0..BLOCK {
            self.divisor[i] = gcd[i].mul_add(self.turn[i], gcd[i]);
            self.per_divisor[i] = 1.0 / self.divisor[i];
            let per_gcd = self.per_divisor[i].mul_add(self.turn[i], self.per_divisor[i]);
            let (a, b) = (round(self.a[i] * per_gcd), round(self.b[i] * per_gcd));
            let per_squares = 1.0 / ((b - a) * (b + a));
            (self.a[i], self.b[i], self.per_a[i], self.per_b[i]) = (a, b, 1.0 / a, 1.0 / b);
            (self.t_per_x[i], self.t_per_y[i]) = (a * per_squares, b * per_squares);
            let u = round(a.mul_add(-v[i], 1.0) * self.per_b[i]);
            let half_sum = (u + v[i]) * 0.5;
            let both_odd = round(half_sum) == half_sum;
            (self.u[i], self.v[i]) =
                (u - select(both_odd, a, 0.0), v[i] + select(both_odd, b, 0.0));
        }
        self.any_divisor = self.divisor.iter().fold(false, |any, &divisor| any | (divisor != 1.0));
    }
}

/// Returns g = gcd(a, b) and v with a·v ≡ g (mod b), by nearest quotients.
///
/// Remainders and cofactors are integers of size at most b, so every step is exact.
#[inline(always)]
fn euclid(a: &Floats, b: &Floats) -> (Floats, Floats) {
    #[inline(always)]
    fn step((r, v): (&mut Floats, &mut Floats), by_r: &Floats, by_v: &Floats) {
        for i in 0..BLOCK {
            let quotient = select(by_r[i] != 0.0, round(r[i] / by_r[i]), 0.0);
            r[i] = quotient.mul_add(-by_r[i], r[i]);
            v[i] = quotient.mul_add(-by_v[i], v[i]);
        }
    }
    let (mut r0, mut r1, mut v0, mut v1) = (*b, *a, [0.0; BLOCK], [1.0; BLOCK]);
    // Shifting out the sign bit makes both zeros 0.
    while (0..BLOCK).fold(0, |open, i| open | (r0[i] * r1[i]).to_bits()) << 1 != 0 {
        step((&mut r0, &mut v0), &r1, &v1);
        step((&mut r1, &mut v1), &r0, &v0);
    }
    for i in 0..BLOCK {
        let (gcd, v) = (r0[i] + r1[i], select(r0[i] != 0.0, v0[i], v1[i]));
        (r0[i], v0[i]) = (gcd.abs(), select(gcd < 0.0, -v, v));
    }
    (r0, v0)
}
