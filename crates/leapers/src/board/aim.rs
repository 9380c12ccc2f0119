//! The rule that chooses among equally short routes. See docs/algorithms/routes.md.

use super::Board;
use crate::Square;
use crate::square::Point;

/// Coordinates are cut off here, so that their differences fit `i64`. That can only change which
/// of two equally short routes is taken.
const LARGEST: i128 = 1 << 61;

/// The way from a square to the end that a route is traced towards.
#[derive(Clone, Copy)]
pub struct Aim(Square);

/// How badly a move is aimed. Of the moves that stay on a shortest route, the least is taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Miss {
    /// How far it lands outside the rectangle of its square and the end.
    outside: i64,
    /// The square of its straight-line distance to the end.
    gap: i128,
}

impl Aim {
    #[inline]
    pub fn new(way: Point) -> Self {
        Self(way.map(cut_off))
    }

    /// The change in x and y that leads to the end.
    pub fn way(self) -> Point {
        self.0.map(i128::from)
    }

    #[inline]
    pub fn miss(self, step: Point) -> Miss {
        let (way, step) = (self.0, step.map(cut_off));
        let beyond = |step: i64, way: i64| (step - way.max(0)).max(way.min(0) - step).max(0);
        let rest = (way - step).map(i128::from);
        Miss { outside: beyond(step.x, way.x).max(beyond(step.y, way.y)), gap: rest.dot(rest) }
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
