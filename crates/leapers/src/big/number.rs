//! Big numbers and squares, and the way back to machine integers.

use std::fmt;

use num_bigint::{BigInt, BigUint};
use num_traits::Signed;

use crate::error::{quoted, refuse};
use crate::{Error, Result, limits};

/// A square with coordinates of any size.
pub type Square = crate::Square<BigInt>;

pub const ORIGIN: Square = Square::new(BigInt::ZERO, BigInt::ZERO);

/// The square in column `x` and row `y`.
pub fn square(x: impl Into<BigInt>, y: impl Into<BigInt>) -> Square {
    Square::new(x.into(), y.into())
}

/// The number as a machine integer, if it is at most 10^18 in size.
pub fn small(number: &BigInt) -> Option<i64> {
    i64::try_from(number).ok().filter(|z| (-limits::VALUE..=limits::VALUE).contains(z))
}

/// The refusal of a square or a piece that is too large for [`small`].
pub fn past_limit(what: &str, value: impl fmt::Display) -> Error {
    Error::TooLarge(format!(
        "the {what} {} is past 10^18, the limit for all but distances and routes on the empty plane",
        quoted(value)
    ))
}

/// Refuses a number of over so many digits. `whose` begins the limit's name in the message.
pub fn check_digits(number: &BigInt, digits: usize, whose: &str) -> Result<()> {
    // 2^(3.3·digits) < 10^digits, so most numbers need no power of ten.
    let short = number.bits() <= digits as u64 * 33 / 10;
    if !short && *number.magnitude() >= BigUint::from(10u8).pow(digits as u32) {
        refuse!(TooLarge, "a number is past {whose} limit of {digits} digits");
    }
    Ok(())
}

impl TryFrom<&Square> for crate::Square {
    type Error = Error;

    fn try_from(square: &Square) -> Result<Self> {
        if let Some(square) = square.try_map(small) {
            return Ok(square);
        }
        // Do not spend time on writing out a number that is past every limit.
        check_digits(&square.x.abs().max(square.y.abs()), limits::DIGITS, "the")?;
        Err(past_limit("square", square))
    }
}
