//! The rule that chooses among equally short routes. See docs/algorithms/routes.md.

use super::Board;
use crate::Square;
use crate::square::Point;

/// Coordinates are cut off here, so that their differences fit `i64`. That can only change which
/// of two equally short routes is taken.
const LARGEST: i128 = 1 << 61;

/// The two ends of a route, as seen from the square that it has been traced to.
#[derive(Clone, Copy)]
pub struct Aim {
    /// The way to the end that it is traced towards.
    ahead: Square,
    /// The way to the other end, or 0,0 if that is not known.
    behind: Square,
}

/// How badly a move is aimed. Of the moves that stay on a shortest route, the least is taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Miss {
    /// How far it lands outside the rectangle of the two ends.
    outside: i64,
    /// How far it lands outside the rectangle of its own square and the end ahead.
    astray: i64,
    /// The square of its straight-line distance to the end ahead.
    gap: i128,
}

impl Aim {
    #[inline]
    pub fn new(way: Point) -> Self {
        Self { ahead: way.map(cut_off), behind: Square::default() }
    }

    /// The same aim for a route that has come this way already, before wrapping. Without it, a
    /// route can drift from its rectangle a little with each move.
    #[inline]
    pub fn having_come(self, way: Point) -> Self {
        Self { behind: -way.map(cut_off), ..self }
    }

    /// The change in x and y that leads to the end.
    pub fn way(self) -> Point {
        self.ahead.map(i128::from)
    }

    #[inline]
    pub fn miss(self, step: Point) -> Miss {
        let (Self { ahead, behind }, step) = (self, step.map(cut_off));
        let beyond = |z: i64, one: i64, other: i64| (z - one.max(other)).max(one.min(other) - z);
        let outside = |corner: Square| {
            beyond(step.x, ahead.x, corner.x).max(beyond(step.y, ahead.y, corner.y)).max(0)
        };
        let rest = (ahead - step).map(i128::from);
        Miss { outside: outside(behind), astray: outside(Square::default()), gap: rest.dot(rest) }
    }
}

#[inline]
fn cut_off(z: i128) -> i64 {
    z.clamp(-LARGEST, LARGEST) as i64
}

impl Board {
    /// The aim from one square of the board at another, the short way round any side that wraps.
    #[inline]
    pub(crate) fn aim(&self, from: Point, to: Point) -> Aim {
        let short_way = |gap: i128, ring: Option<i128>| match ring {
            Some(ring) if 2 * gap.abs() > ring => gap - ring * gap.signum(),
            _ => gap,
        };
        let (way, rings) = (to - from, self.rings());
        Aim::new(Point::new(short_way(way.x, rings.x), short_way(way.y, rings.y)))
    }
}
