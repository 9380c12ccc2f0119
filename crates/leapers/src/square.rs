//! Squares, and the moves between them.

use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use num_integer::Integer;
use num_traits::Zero;

/// A square, or a move as the difference of two squares.
///
/// ```
/// use leapers::Square;
///
/// assert_eq!(Square::from((4, 5)) + Square::new(-2, 1), Square::new(2, 6));
/// ```
///
/// Questions take a square or a pair of `i64`, or a reference to one of any other integer type.
/// (By value, those would make Rust read a literal such as `(0, 10_000_000_000)` as `i32`.)
///
/// ```
/// use leapers::{Piece, Shape, Solver, Square};
///
/// let knight = Solver::new(Piece::KNIGHT, Shape::CHESS);
/// let (column, row): (usize, usize) = (8, 8);
/// let route = knight.route("a1".parse::<Square>()?, &(column, row))?.unwrap();
/// for (played, square) in (0..).zip(route.squares()) {
///     assert_eq!(knight.distance((1, 1), &square)?, Some(played));
/// }
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Square<T = i64> {
    /// The column.
    pub x: T,
    /// The row.
    pub y: T,
}

/// A square as the methods hold it: a route of a giant piece strays far past 10^18.
pub(crate) type Point = Square<i128>;

impl<T> Square<T> {
    /// The square in column `x` and row `y`.
    pub const fn new(x: T, y: T) -> Self {
        Self { x, y }
    }

    /// Applies `f` to both coordinates.
    pub fn map<U>(self, mut f: impl FnMut(T) -> U) -> Square<U> {
        Square::new(f(self.x), f(self.y))
    }

    /// The same for an `f` that may fail, as narrowing a number does.
    #[inline]
    pub(crate) fn try_map<U>(&self, f: impl Fn(&T) -> Option<U>) -> Option<Square<U>> {
        Some(Square::new(f(&self.x)?, f(&self.y)?))
    }

    pub(crate) fn transposed(self) -> Self {
        Self::new(self.y, self.x)
    }
}

impl Point {
    /// The larger of the two coordinates in size.
    pub(crate) fn length(self) -> i128 {
        self.x.abs().max(self.y.abs())
    }

    #[inline]
    pub(crate) fn dot(self, other: Self) -> i128 {
        self.x * other.x + self.y * other.y
    }
}

/// Where these moves lead from 0,0.
#[inline]
pub(crate) fn sum<T: Zero + Clone>(moves: &[Square<T>]) -> Square<T> {
    moves.iter().cloned().fold(Square::new(T::zero(), T::zero()), Add::add)
}

/// The greatest number that divides both coordinates of every step, or 1 if all are 0.
pub(crate) fn common_factor(steps: impl IntoIterator<Item = Point>) -> i128 {
    steps.into_iter().fold(0, |factor, step| step.x.gcd(&step.y).gcd(&factor)).max(1)
}

macro_rules! from_reference {
    ($($integer:ty)*) => {$(
        impl From<&Square<$integer>> for Square {
            /// A coordinate that does not fit becomes the nearest `i64`, which questions refuse.
            fn from(square: &Square<$integer>) -> Self {
                square.map(|z| (z as i128).clamp(i64::MIN.into(), i64::MAX.into()) as i64)
            }
        }

        impl From<&($integer, $integer)> for Square {
            fn from(&(x, y): &($integer, $integer)) -> Self {
                Self::from(&Square::new(x, y))
            }
        }
    )*};
}

from_reference!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 usize);

impl<T> From<(T, T)> for Square<T> {
    fn from((x, y): (T, T)) -> Self {
        Self { x, y }
    }
}

impl<T> From<[T; 2]> for Square<T> {
    fn from([x, y]: [T; 2]) -> Self {
        Self { x, y }
    }
}

impl<T: Add<Output = T>> Add for Square<T> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl<T: Sub<Output = T>> Sub for Square<T> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl<T: Mul<Output = T> + Clone> Mul<T> for Square<T> {
    type Output = Self;
    fn mul(self, times: T) -> Self {
        self.map(|z| z * times.clone())
    }
}

impl<T: Neg<Output = T>> Neg for Square<T> {
    type Output = Self;
    fn neg(self) -> Self {
        self.map(T::neg)
    }
}

impl<T: fmt::Display> fmt::Display for Square<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}
