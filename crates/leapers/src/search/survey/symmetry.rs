//! The squares of a board that look alike to the piece.

use super::Start;
use crate::graph::Graph;
use crate::pages::with_room;
use crate::square::Point;
use crate::{Result, Square};

/// The shifts and reflections that map a graph onto itself. A board with blocked squares has none.
#[derive(Clone, Copy)]
pub struct Symmetry {
    origin: Point,
    size: Square,
    axes: Square<Axis>,
    transposes: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Axis {
    Plain,
    Mirror,
    /// It wraps, so all places along it are alike.
    Ring,
}

impl Axis {
    /// The first of the places, counted from 0, that are like `z`, and how many they are.
    #[inline]
    fn orbit(self, z: i64, side: i64) -> (i64, u64) {
        match self {
            Self::Plain => (z, 1),
            Self::Mirror => (z.min(side - 1 - z), if 2 * z + 1 == side { 1 } else { 2 }),
            Self::Ring => (0, side as u64),
        }
    }

    fn orbits(self, side: i64) -> i64 {
        match self {
            Self::Plain => side,
            Self::Mirror => (side + 1) / 2,
            Self::Ring => 1,
        }
    }
}

impl Symmetry {
    pub fn of(graph: &Graph) -> Self {
        let (board, bounds) = (graph.board(), graph.board().bounds());
        let (is_empty, is_mirrored) = (!board.has_blocks(), graph.traits().mirrored);
        let axes = board.rings().map(|ring| match ring {
            Some(_) if is_empty => Axis::Ring,
            None if is_empty && is_mirrored => Axis::Mirror,
            _ => Axis::Plain,
        });
        let size = Square::new(bounds.width() as i64, bounds.height() as i64);
        let transposes = size.x == size.y && axes == Square::new(Axis::Mirror, Axis::Mirror);
        Self { origin: bounds.min, size, axes, transposes }
    }

    /// The square that stands for all that are like this one.
    #[inline]
    pub fn start(&self, square: Point) -> Start {
        let Self { origin, size, axes, transposes } = *self;
        let local = (square - origin).map(|z| z as i64);
        let ((x, across), (y, down)) =
            (axes.x.orbit(local.x, size.x), axes.y.orbit(local.y, size.y));
        let first = if transposes && x < y { Square::new(y, x) } else { Square::new(x, y) };
        let turns = if transposes && x != y { 2 } else { 1 };
        Start { square: origin + first.map(i128::from), weight: across * down * turns }
    }

    /// One of each kind of free square.
    pub fn starts(&self, graph: &Graph) -> Result<Vec<Start>> {
        let (columns, rows) = (self.axes.x.orbits(self.size.x), self.axes.y.orbits(self.size.y));
        let mut starts = with_room((columns * rows) as usize)?;
        for y in 0..rows {
            for x in if self.transposes { y } else { 0 }..columns {
                let square = self.origin + Point::new(x.into(), y.into());
                if !graph.board().is_blocked(square) {
                    starts.push(self.start(square));
                }
            }
        }
        Ok(starts)
    }
}
