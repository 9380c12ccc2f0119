//! Which cell of a table holds each square.

use crate::Square;
use crate::board::Rect;
use crate::square::Point;

/// A table's layout. Its size must fit `isize` before any cell is asked for.
#[derive(Clone, Copy)]
pub enum Layout {
    /// Row by row.
    Rows(Rect),
    /// By x alone, which tells apart the squares of a slanting line.
    Line(Rect),
    /// One cell for a square and all its mirror images, column by column up to this x.
    Octant(i128),
}

impl Layout {
    pub fn size(self) -> u64 {
        match self {
            Self::Rows(rect) => rect.area(),
            Self::Line(rect) => rect.width() as u64,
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
    pub fn images(self, square: Point) -> u64 {
        match self {
            Self::Octant(_) if square.y > 0 && square.x > square.y => 8,
            Self::Octant(_) if square.x > 0 => 4,
            _ => 1,
        }
    }

    #[inline]
    pub fn cell(self, square: Square<i32>) -> usize {
        let Square { x, y } = self.stand_in(square).map(i64::from);
        (match self {
            Self::Rows(rect) => {
                (y - rect.min.y as i64) * rect.width() as i64 + x - rect.min.x as i64
            }
            Self::Line(rect) => x - rect.min.x as i64,
            Self::Octant(_) => x * (x + 1) / 2 + y,
        }) as usize
    }
}
