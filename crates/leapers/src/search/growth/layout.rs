//! Which cell of a table holds each square.

use crate::Square;
use crate::board::Rect;
use crate::square::Point;

/// A table's layout. Its size must fit `isize` before any cell is asked for.
#[derive(Clone, Copy)]
pub enum Layout {
    /// Row by row.
    Rows(Rect),
    /// By x alone, which tells apart the squares of a line through 0,0 in this direction.
    Line(Rect, Point),
    /// One cell for a square and all its mirror images, column by column up to this x.
    Octant(i128),
}

impl Layout {
    pub fn size(self) -> u64 {
        match self {
            Self::Rows(rect) => rect.area(),
            Self::Line(rect, _) => rect.width() as u64,
            Self::Octant(last) => ((last + 1) * (last + 2) / 2) as u64,
        }
    }

    /// The square that stands for this one: in an octant, its image with x >= y >= 0.
    #[inline]
    pub fn stand_in(self, square: Square<i32>) -> Square<i32> {
        let Self::Octant(_) = self else { return square };
        let Square { x, y } = square.map(i32::abs);
        Square::new(x.max(y), x.min(y))
    }

    /// How many squares a stand-in stands for.
    #[inline]
    pub fn images(self, square: Square<i32>) -> u64 {
        match self {
            Self::Octant(_) if square.y > 0 && square.x > square.y => 8,
            Self::Octant(_) if square.x > 0 => 4,
            _ => 1,
        }
    }

    /// Each cell's stand-in, in the order of the cells, and in stretches: a first square, the step
    /// to the next, and their number.
    pub fn stretches(self) -> impl Iterator<Item = (Point, Point, usize)> {
        let count = match self {
            Self::Rows(rect) => rect.height(),
            Self::Line(rect, _) => rect.width(),
            Self::Octant(last) => last + 1,
        };
        (0..count).map(move |index| match self {
            Self::Rows(rect) => {
                (rect.min + Point::new(0, index), Point::new(1, 0), rect.width() as usize)
            }
            Self::Line(rect, direction) => {
                let x = rect.min.x + index;
                (Point::new(x, x * direction.y / direction.x), direction, 1)
            }
            Self::Octant(_) => (Point::new(index, 0), Point::new(0, 1), index as usize + 1),
        })
    }

    #[inline]
    pub fn cell(self, square: Square<i32>) -> usize {
        let Square { x, y } = self.stand_in(square).map(i64::from);
        (match self {
            Self::Rows(rect) => {
                (y - rect.min.y as i64) * rect.width() as i64 + x - rect.min.x as i64
            }
            Self::Line(rect, _) => x - rect.min.x as i64,
            Self::Octant(_) => x * (x + 1) / 2 + y,
        }) as usize
    }
}
