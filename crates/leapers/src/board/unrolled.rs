//! A wrapped board, unrolled: it repeats without end, and each square has a copy in every repeat.

use crate::board::{FAR, Rect};
use crate::square::Point;
use crate::{Board, Square};

/// A board with its wrapping sides made endless, and the steps after which it repeats.
#[derive(Clone, Debug)]
pub struct Unrolled {
    pub bounds: Rect,
    /// The board as it was.
    pub squares: Rect,
    pub periods: Vec<Point>,
    pub rings: Square<Option<i128>>,
}

impl Unrolled {
    pub fn new(board: &Board) -> Self {
        let (mut bounds, rings) = (board.bounds(), board.rings());
        if rings.x.is_some() {
            (bounds.min.x, bounds.max.x) = (-FAR, FAR);
        }
        if rings.y.is_some() {
            (bounds.min.y, bounds.max.y) = (-FAR, FAR);
        }
        Self { bounds, squares: board.bounds(), periods: board.periods().collect(), rings }
    }

    pub fn is_flat(&self) -> bool {
        self.periods.is_empty()
    }

    /// The ways that stand for `way`, and go at most `window` along each side that wraps.
    /// `None` if they are more than `most`.
    pub fn copies(
        &self,
        way: Point,
        window: Point,
        most: i128,
    ) -> Option<impl Iterator<Item = Point>> {
        let axis = |z: i128, ring: Option<i128>, window: i128| match ring {
            None => (z, 0, 1),
            Some(ring) => {
                let first = (z + window).rem_euclid(ring) - window;
                (first, ring, (window - first).div_euclid(ring) + 1)
            }
        };
        let (x, width, columns) = axis(way.x, self.rings.x, window.x);
        let (y, height, rows) = axis(way.y, self.rings.y, window.y);
        let row = move |j| (0..columns).map(move |i| Point::new(x + i * width, y + j * height));
        (columns.max(rows) <= most && columns * rows <= most).then(|| (0..rows).flat_map(row))
    }
}
