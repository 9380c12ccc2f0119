//! The squares that a piece keeps to if its moves have a common factor, numbered without the gaps.

use crate::board::Rect;
use crate::square::Point;

/// The squares of a rectangle that are congruent to a given one modulo `factor`, renumbered
/// from 0,0. On them the piece moves as the piece divided by `factor` does.
#[derive(Clone, Copy, Debug)]
pub struct Sublattice {
    origin: Point,
    pub factor: i128,
    /// The number of columns and rows.
    pub size: Point,
}

impl Sublattice {
    /// `member` must lie in `bounds`.
    pub fn new(bounds: Rect, factor: i64, member: Point) -> Self {
        let whole = Self {
            origin: bounds.min,
            factor: 1,
            size: Point::new(bounds.width(), bounds.height()),
        };
        if factor == 1 {
            return whole;
        }
        let factor = i128::from(factor);
        let origin = bounds.min + (member - bounds.min).map(|z| z % factor);
        Self { origin, factor, size: (bounds.max - origin).map(|z| z / factor + 1) }
    }

    /// The number of squares, or `u64::MAX` if there are more.
    pub fn area(&self) -> u64 {
        Rect { min: Point::new(1, 1), max: self.size }.area()
    }

    /// A square's column and row in the sublattice, if it lies on it.
    pub fn locate(&self, p: Point) -> Option<Point> {
        let mut local = p - self.origin;
        if self.factor != 1 {
            if local.x % self.factor != 0 || local.y % self.factor != 0 {
                return None;
            }
            local = local.map(|z| z / self.factor);
        }
        ((0..self.size.x).contains(&local.x) && (0..self.size.y).contains(&local.y))
            .then_some(local)
    }

    /// The inverse of `locate`.
    pub fn square(&self, local: Point) -> Point {
        self.origin + local * self.factor
    }
}
