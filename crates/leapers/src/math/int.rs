//! What machine integers and big integers have in common.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{CheckedAdd, CheckedMul, NumRef, Signed, ToPrimitive};

/// `i64`, `i128` or `BigInt`.
pub trait Int: Integer + Signed + NumRef + Clone + From<i32> + Send + Sync + 'static {}

impl<T: Integer + Signed + NumRef + Clone + From<i32> + Send + Sync + 'static> Int for T {}

/// The same three types, for code that takes the narrowest one that holds its numbers.
pub trait Whole:
    Int + CheckedAdd + CheckedMul + ToPrimitive + Into<BigInt> + TryFrom<BigInt>
{
    /// The caller has chosen a type that holds `z`.
    fn of(z: i128) -> Self;
}

impl Whole for i64 {
    #[inline]
    fn of(z: i128) -> Self {
        z as Self
    }
}

impl Whole for i128 {
    #[inline]
    fn of(z: i128) -> Self {
        z
    }
}

impl Whole for BigInt {
    fn of(z: i128) -> Self {
        z.into()
    }
}

/// For 0 <= a <= b, returns (g, u, v) with b·u + a·v = g = gcd(a, b).
///
/// |u| <= max(1, a/g) and |v| <= b/g, and nothing larger than b arises on the way.
pub fn bezout<T: Int>(a: T, b: T) -> (T, T, T) {
    let (mut this, mut next) = ((b, T::one(), T::zero()), (a, T::zero(), T::one()));
    while !next.0.is_zero() {
        let (quotient, rest) = this.0.div_rem(&next.0);
        let after = (rest, this.1 - quotient.clone() * &next.1, this.2 - quotient * &next.2);
        this = std::mem::replace(&mut next, after);
    }
    this
}

/// The one of the `length` numbers from `first` on that differs from `z` by a multiple of `length`.
#[inline]
pub fn round_ring<T: Int>(z: T, first: T, length: T) -> T {
    (z - &first).mod_floor(&length) + first
}

/// The floor of n / d for d > 0, and the remainder.
///
/// Most operands fit 64 bits, where division is one instruction and not a library call.
#[inline]
pub fn divide(n: i128, d: i128) -> (i128, i128) {
    let quotient = match (i64::try_from(n), i64::try_from(d)) {
        (Ok(n), Ok(d)) => n.div_euclid(d).into(),
        _ => n.div_euclid(d),
    };
    (quotient, n - quotient * d)
}

/// The sum of floor((start + k·step) / modulus) over 0 <= k < n, in O(log modulus) steps.
///
/// With every argument from 0 to 2^62, and step < modulus, the sum and all products fit.
pub fn floor_sum(mut n: i128, mut step: i128, mut start: i128, mut modulus: i128) -> i128 {
    let mut sum = 0;
    while n > 0 {
        let ((slope, step_rest), (height, start_rest)) =
            (divide(step, modulus), divide(start, modulus));
        sum += slope * (n * (n - 1) / 2) + height * n;
        // What is left counts the lattice points under a line; count them by rows instead.
        (n, start) = divide(step_rest * n + start_rest, modulus);
        (step, modulus) = (modulus, step_rest);
    }
    sum
}
