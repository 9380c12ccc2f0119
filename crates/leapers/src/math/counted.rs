//! Big integers that count the arithmetic done on them, so that a method can report its cost.

use std::cell::Cell;
use std::ops::{Add, Mul, Neg, Sub};

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};

thread_local!(static OPERATIONS: Cell<u64> = const { Cell::new(0) });

/// The additions, subtractions, multiplications and divisions of [`Z`] on this thread so far.
pub fn operations() -> u64 {
    OPERATIONS.get()
}

fn counted(result: BigInt) -> Z {
    OPERATIONS.set(OPERATIONS.get() + 1);
    Z(result)
}

/// An integer of any size, whose arithmetic adds to [`operations`].
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Z(pub BigInt);

impl Z {
    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    pub fn is_positive(&self) -> bool {
        self.0.is_positive()
    }

    pub fn is_negative(&self) -> bool {
        self.0.is_negative()
    }

    pub fn abs(&self) -> Self {
        Self(self.0.abs())
    }

    pub fn div_floor(&self, divisor: &Self) -> Self {
        counted(self.0.div_floor(&divisor.0))
    }

    pub fn div_ceil(&self, divisor: &Self) -> Self {
        counted(Integer::div_ceil(&self.0, &divisor.0))
    }

    /// The integer nearest to the quotient by a positive divisor; a half rounds up.
    pub fn div_nearest(&self, divisor: &Self) -> Self {
        (self + self + divisor).div_floor(&(divisor + divisor))
    }
}

impl From<i64> for Z {
    fn from(value: i64) -> Self {
        Self(value.into())
    }
}

impl Neg for Z {
    type Output = Z;
    fn neg(self) -> Z {
        Z(-self.0)
    }
}

impl Neg for &Z {
    type Output = Z;
    fn neg(self) -> Z {
        Z(-&self.0)
    }
}

macro_rules! operator {
    ($name:ident, $method:ident) => {
        operator!($name, $method, Z, Z, |left, right| left.0.$method(right.0));
        operator!($name, $method, Z, &Z, |left, right| left.0.$method(&right.0));
        operator!($name, $method, &Z, Z, |left, right| (&left.0).$method(right.0));
        operator!($name, $method, &Z, &Z, |left, right| (&left.0).$method(&right.0));
    };
    ($name:ident, $method:ident, $left:ty, $right:ty, |$l:ident, $r:ident| $result:expr) => {
        impl $name<$right> for $left {
            type Output = Z;
            fn $method(self, $r: $right) -> Z {
                let $l = self;
                counted($result)
            }
        }
    };
}

operator!(Add, add);
operator!(Sub, sub);
operator!(Mul, mul);
