//! The outline of a board.

use std::fmt;

use super::rect::{FAR, Rect};
use crate::error::refuse;
use crate::{Result, Square, limits};

/// The plane, or a board with a first corner and two sides, each finite or endless.
///
/// ```
/// use leapers::Shape;
///
/// assert_eq!("3xinf".parse::<Shape>()?, Shape::new(Some(3), None)?);
/// assert_eq!("8".parse::<Shape>()?, Shape::CHESS);
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shape {
    // Plain numbers, so that vector lanes can read them: 1 to ENDLESS, or 0 for a side with no
    // end either way. The plane has two of those, and only an unrolled cylinder has one.
    pub(crate) width: i64,
    pub(crate) height: i64,
}

const ENDLESS: i64 = 1 << 62;

impl Shape {
    /// The infinite plane.
    pub const PLANE: Self = Self { width: 0, height: 0 };
    /// One corner and two endless sides.
    pub const QUADRANT: Self = Self { width: ENDLESS, height: ENDLESS };
    /// The 8 x 8 board.
    pub const CHESS: Self = Self { width: 8, height: 8 };

    /// A board with these sides, each from 1 to 10^18. `None` is endless.
    #[inline]
    pub fn new(width: Option<i64>, height: Option<i64>) -> Result<Self> {
        let side = |side| match side {
            None => Ok(ENDLESS),
            Some(n @ 1..=limits::VALUE) => Ok(n),
            Some(n) => refuse_side(n),
        };
        Ok(Self { width: side(width)?, height: side(height)? })
    }

    /// A finite board.
    #[inline]
    pub fn rectangle(width: i64, height: i64) -> Result<Self> {
        Self::new(Some(width), Some(height))
    }

    /// The width and height, if both are finite.
    pub fn size(self) -> Option<(i64, i64)> {
        finite(self.width).zip(finite(self.height))
    }

    /// The width as `x` and the height as `y`, with `None` for a side that has no end.
    pub fn sides(self) -> Square<Option<i64>> {
        Square::new(finite(self.width), finite(self.height))
    }

    /// The squares of the board when its first corner is `base,base`.
    #[inline]
    pub(crate) fn bounds(self, base: i64) -> Rect {
        let first = |side| if side == 0 { -FAR } else { base.into() };
        let last = |side| finite(side).map_or(FAR, |n| i128::from(base) + i128::from(n) - 1);
        let sides = Square::new(self.width, self.height);
        Rect { min: sides.map(first), max: sides.map(last) }
    }
}

#[cold]
fn refuse_side(n: i64) -> Result<i64> {
    match n {
        ..=0 => refuse!(Invalid, "a side of a board is at least 1, not {n}"),
        _ => refuse!(TooLarge, "the side {n} is past the limit of 10^18"),
    }
}

fn finite(side: i64) -> Option<i64> {
    (1..ENDLESS).contains(&side).then_some(side)
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let side = |side| finite(side).map_or("inf".into(), |n| n.to_string());
        match *self {
            Self::PLANE => f.write_str("plane"),
            Self::QUADRANT => f.write_str("quadrant"),
            _ => write!(f, "{}x{}", side(self.width), side(self.height)),
        }
    }
}
