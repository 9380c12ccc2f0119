//! The closed form of the plane for numbers of any size.
//!
//! The arithmetic is `dashu`'s, which keeps numbers of two words off the heap, and whose extended
//! Euclid is Lehmer's: 60 times as fast as the plain one at 10,000 digits.

use dashu_int::{IBig, Sign, UBig};
use num_bigint::{BigInt, BigUint};
use num_integer::{ExtendedGcd, Integer};
use num_traits::{Signed, ToPrimitive};

use super::plane::Plane;
use crate::formula::order;
use crate::{Run, Square, Unreachable};

/// `Plane<i128>` holds leaps and coordinates of so many bits.
const LEAP_BITS: u64 = 59;
const COORDINATE_BITS: u64 = 124;

/// A piece of any size, prepared for queries on the plane.
#[derive(Clone, Debug)]
pub struct HugePlane {
    any: Plane<IBig>,
    /// Present if the leaps are short enough.
    pub(super) machine: Option<Plane<i128>>,
}

impl HugePlane {
    /// Prepares the piece with 0 <= a <= b.
    pub fn new(a: &BigInt, b: &BigInt) -> Self {
        let machine = fitting(a, LEAP_BITS).zip(fitting(b, LEAP_BITS));
        if let Some(plane) = machine.map(|(a, b)| Plane::new(a, b)) {
            return Self { any: plane.widen(), machine: Some(plane) };
        }
        let (a, b) = (import(a), import(b));
        let ExtendedGcd { gcd, x: u, y: v } = b.extended_gcd(&a);
        Self { any: Plane::from_bezout(a, b, (gcd, u, v)), machine: None }
    }

    /// The number of moves from 0,0 to `target`.
    pub fn distance(&self, target: &Square<BigInt>) -> Result<BigInt, Unreachable> {
        match (&self.machine, [&target.x, &target.y].map(|z| fitting(z, COORDINATE_BITS))) {
            (Some(plane), [Some(x), Some(y)]) => {
                plane.distance(Square::new(x, y)).map(BigInt::from)
            }
            _ => self.any.distance(import_square(target)).map(export),
        }
    }

    /// A shortest route from 0,0 to `target`.
    pub fn runs(&self, target: &Square<BigInt>) -> Result<Vec<Run<BigInt>>, Unreachable> {
        let runs = self.any.runs(import_square(target))?;
        Ok(order::on_plane(runs.into_iter().map(|run| run.map(export)).collect()))
    }
}

fn fitting(z: &BigInt, bits: u64) -> Option<i128> {
    z.to_i128().filter(|_| z.bits() <= bits)
}

fn import_square(square: &Square<BigInt>) -> Square<IBig> {
    Square::new(import(&square.x), import(&square.y))
}

fn import(z: &BigInt) -> IBig {
    let through_bytes = || {
        let size = UBig::from_le_bytes(&z.magnitude().to_bytes_le());
        IBig::from_parts(Sign::from(z.is_negative()), size)
    };
    z.to_i128().map_or_else(through_bytes, IBig::from)
}

fn export(z: IBig) -> BigInt {
    z.to_i128().map(BigInt::from).unwrap_or_else(|| {
        let (sign, size) = z.into_parts();
        let size = BigInt::from(BigUint::from_bytes_le(&size.to_le_bytes()));
        if sign == Sign::Negative { -size } else { size }
    })
}
