//! Rectangles of squares: a board's bounds, a map's extent, a searched region.

use crate::square::Point;

/// Stands for a missing edge. No route gets this far (under 10^38 / 5), and twice it fits `i128`.
pub const FAR: i128 = 1 << 125;

/// The squares from `min` to `max`, both included. Never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub min: Point,
    pub max: Point,
}

impl Rect {
    /// The plane.
    pub const ENDLESS: Self = Self { min: Point::new(-FAR, -FAR), max: Point::new(FAR, FAR) };

    pub fn of(point: Point) -> Self {
        Self { min: point, max: point }
    }

    /// The least rectangle that holds the squares, of which there must be one at least.
    pub fn around(points: &[Point]) -> Self {
        points.iter().fold(Self::of(points[0]), |rect, &p| rect.including(p))
    }

    pub fn width(&self) -> i128 {
        self.max.x - self.min.x + 1
    }

    pub fn height(&self) -> i128 {
        self.max.y - self.min.y + 1
    }

    /// The number of squares, or `u64::MAX` if there are more.
    pub fn area(&self) -> u64 {
        self.width().saturating_mul(self.height()).try_into().unwrap_or(u64::MAX)
    }

    #[inline]
    pub fn contains(&self, p: Point) -> bool {
        (self.min.x..=self.max.x).contains(&p.x) && (self.min.y..=self.max.y).contains(&p.y)
    }

    #[inline]
    pub fn overlaps(&self, other: Self) -> bool {
        self.min.x.max(other.min.x) <= self.max.x.min(other.max.x)
            && self.min.y.max(other.min.y) <= self.max.y.min(other.max.y)
    }

    /// The place of a contained square, counting row by row.
    pub fn index(&self, p: Point) -> usize {
        ((p.y - self.min.y) * self.width() + p.x - self.min.x) as usize
    }

    /// The squares row by row, from the one at `index` on.
    pub fn points_from(self, index: usize) -> impl Iterator<Item = Point> {
        let width = self.width();
        let first = self.min + Point::new(index as i128 % width, index as i128 / width);
        std::iter::successors(Some(first), move |p| match *p {
            p if p.x < self.max.x => Some(Point::new(p.x + 1, p.y)),
            p => (p.y < self.max.y).then_some(Point::new(self.min.x, p.y + 1)),
        })
    }

    /// The least rectangle that holds this one and `p`.
    pub fn including(self, p: Point) -> Self {
        Self {
            min: Point::new(self.min.x.min(p.x), self.min.y.min(p.y)),
            max: Point::new(self.max.x.max(p.x), self.max.y.max(p.y)),
        }
    }

    /// This rectangle with a margin all round, cut to `bounds`, which must overlap it.
    pub fn grown(self, margin: i128, bounds: Self) -> Self {
        let margin = Point::new(margin, margin).map(|z| z.min(FAR));
        Self { min: self.min - margin, max: self.max + margin }.cut_to(bounds)
    }

    /// The part of this rectangle that lies in `bounds`, which must overlap it.
    pub fn cut_to(self, bounds: Self) -> Self {
        let Self { min, max } = self;
        Self {
            min: Point::new(min.x.max(bounds.min.x), min.y.max(bounds.min.y)),
            max: Point::new(max.x.min(bounds.max.x), max.y.min(bounds.max.y)),
        }
    }
}
