//! The eight symmetries of a square.

use crate::Square;
use crate::math::int::Int;
use crate::square::Point;

/// Swaps the coordinates, and then negates them.
#[derive(Clone, Copy, Default)]
pub struct Symmetry {
    swap: bool,
    negate: Square<bool>,
}

impl Symmetry {
    /// The identity comes first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|i| Self { swap: i & 4 != 0, negate: Square::new(i & 1 != 0, i & 2 != 0) })
    }

    /// The image of `z` with x >= y >= 0, and the symmetry that takes it back.
    #[inline]
    pub fn fold<T: Int>(z: &Square<T>) -> (Square<T>, Self) {
        let (size, negate) = (z.clone().map(|z| z.abs()), z.clone().map(|z| z.is_negative()));
        let swap = size.y > size.x;
        (if swap { size.transposed() } else { size }, Self { swap, negate })
    }

    pub fn of(self, p: Point) -> Point {
        let p = if self.swap { p.transposed() } else { p };
        Point::new(if self.negate.x { -p.x } else { p.x }, if self.negate.y { -p.y } else { p.y })
    }
}
