//! A wrapped board, unrolled: it repeats without end, and each square has a copy in every repeat.

use std::sync::Arc;

use num_integer::Integer;

use super::{Board, FAR, Rect, Shape, Wrap};
use crate::Square;
use crate::math::hull::Sector;
use crate::square::Point;

/// A board with wrapping sides made endless, and the steps after which it repeats.
#[derive(Clone, Debug)]
pub struct Unrolled {
    pub bounds: Rect,
    /// The board as it was.
    pub squares: Rect,
    /// The way once round each side that was unrolled.
    pub periods: Vec<Point>,
    /// The length of each of those sides.
    pub rings: Square<Option<i128>>,
}

impl Board {
    /// This board without its blocked squares, and with its wrapping sides made endless both ways,
    /// but for those that are `kept`.
    pub(crate) fn unrolled(&self, kept: Wrap) -> Self {
        let Shape { width, height } = self.shape;
        let side = |length, wraps: bool, is_kept: bool| if wraps && !is_kept { 0 } else { length };
        let shape = Shape {
            width: side(width, self.wrap.x(), kept.x()),
            height: side(height, self.wrap.y(), kept.y()),
        };
        Self { shape, wrap: kept, ..self.without_blocks() }
    }

    /// This board with just these squares blocked, which may lie past the limit on values.
    pub(crate) fn with_far_blocks(&self, squares: impl Iterator<Item = Point>) -> Self {
        Self { blocked: Some(Arc::new(squares.collect())), ..self.without_blocks() }
    }
}

impl Unrolled {
    pub fn new(board: &Board) -> Self {
        Self::along(board, &board.unrolled(Wrap::None))
    }

    /// `unrolled` is what [`Board::unrolled`] made of the board.
    pub fn along(board: &Board, unrolled: &Board) -> Self {
        let (all, kept) = (board.rings(), unrolled.rings());
        Self {
            bounds: unrolled.bounds(),
            squares: board.bounds(),
            periods: board.periods().filter(|&one| unrolled.periods().all(|p| p != one)).collect(),
            rings: Square::new(all.x.xor(kept.x), all.y.xor(kept.y)),
        }
    }

    pub fn is_flat(&self) -> bool {
        self.periods.is_empty()
    }

    /// The length of each side that was unrolled, and 0 for any other.
    pub fn one_turn(&self) -> Point {
        self.rings.map(Option::unwrap_or_default)
    }

    /// The way from the board itself to the repeat that holds this square.
    pub fn shift_of(&self, square: Point) -> Point {
        let shift = |z: i128, ring: Option<i128>| ring.map_or(0, |ring| z - z.rem_euclid(ring));
        let offset = square - self.squares.min;
        Point::new(shift(offset.x, self.rings.x), shift(offset.y, self.rings.y))
    }

    /// The copy of `way` that goes round the unrolled sides as `model`, another copy, does.
    pub fn copy_like(&self, way: Point, model: Point) -> Point {
        let pick = |own, model, ring: Option<i128>| if ring.is_some() { model } else { own };
        Point::new(pick(way.x, model.x, self.rings.x), pick(way.y, model.y, self.rings.y))
    }

    /// The ways that stand for `way`, and go at most `window` along each side that was unrolled.
    /// `None` if they are more than `most`.
    pub fn copies(
        &self,
        way: Point,
        window: Point,
        most: i128,
    ) -> Option<impl Iterator<Item = Point> + use<>> {
        let columns = Copies::between(way.x, self.rings.x, -window.x, window.x);
        let rows = Copies::between(way.y, self.rings.y, -window.y, window.y);
        let row = move |y| columns.iter().map(move |x| Point::new(x, y));
        let count = columns.count.saturating_mul(rows.count);
        (count.max(rows.count) <= most).then(|| rows.iter().flat_map(row))
    }

    /// The same for the ways that also lie within these edges of a hull, once it is scaled.
    pub fn copies_in_hull(
        &self,
        way: Point,
        window: Point,
        (edges, scale): (&[Sector], i128),
        most: i128,
    ) -> Option<Vec<Point>> {
        // The copies are listed in rows that run along the shorter ring.
        let is_turned = self.rings.x.unwrap_or(FAR) > self.rings.y.unwrap_or(FAR);
        let turn = |p: Point| if is_turned { p.transposed() } else { p };
        let rings = if is_turned { self.rings.transposed() } else { self.rings };
        let (way, window) = (turn(way), turn(window));
        let rows = Copies::between(way.y, rings.y, -window.y, window.y);
        let mut ways = Vec::new();
        for y in Some(rows).filter(|rows| rows.count <= most)?.iter() {
            let (mut low, mut high) = (-window.x, window.x);
            for edge in edges {
                // Within the edge, the dot product with its normal is at most its scaled area.
                let normal = turn(Point::new(edge.v.y - edge.u.y, edge.u.x - edge.v.x));
                let room = || edge.area().checked_mul(scale)?.checked_sub(normal.y.checked_mul(y)?);
                match (room(), normal.x) {
                    (Some(room), 1..) => high = high.min(Integer::div_floor(&room, &normal.x)),
                    (Some(room), ..=-1) => low = low.max(Integer::div_ceil(&room, &normal.x)),
                    (Some(..0), 0) => high = -FAR,
                    _ => {}
                }
            }
            if low <= high {
                let row = Copies::between(way.x, rings.x, low, high);
                let row = Some(row).filter(|row| row.count <= most - ways.len() as i128)?;
                ways.extend(row.iter().map(|x| turn(Point::new(x, y))));
            }
        }
        Some(ways)
    }
}

/// Some copies of one coordinate.
#[derive(Clone, Copy)]
struct Copies {
    first: i128,
    spacing: i128,
    count: i128,
}

impl Copies {
    /// Those from `low` to `high`. A side that was not unrolled has the coordinate itself.
    fn between(z: i128, ring: Option<i128>, low: i128, high: i128) -> Self {
        let Some(ring) = ring else { return Self { first: z, spacing: 0, count: 1 } };
        let first = low + (z - low).rem_euclid(ring);
        Self { first, spacing: ring, count: (high - first).div_euclid(ring) + 1 }
    }

    fn iter(self) -> impl Iterator<Item = i128> {
        (0..self.count).map(move |index| self.first + index * self.spacing)
    }
}
