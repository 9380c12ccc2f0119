//! The squares of a board that look alike to the piece.

use super::Start;
use crate::board::Rect;
use crate::graph::Graph;
use crate::square::Point;
use crate::{Result, Square};

/// The shifts and reflections that map a graph onto itself. A board with blocked squares has none.
#[derive(Clone, Copy)]
pub struct Symmetry {
    bounds: Rect,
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
    fn orbit(self, z: i128, side: i128) -> (i128, u64) {
        match self {
            Self::Plain => (z, 1),
            Self::Mirror => (z.min(side - 1 - z), if 2 * z + 1 == side { 1 } else { 2 }),
            Self::Ring => (0, side as u64),
        }
    }

    fn orbits(self, side: i128) -> i128 {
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
        let is_square = bounds.width() == bounds.height();
        Self {
            bounds,
            axes,
            transposes: is_square && axes == Square::new(Axis::Mirror, Axis::Mirror),
        }
    }

    /// The square that stands for all that are like this one.
    #[inline]
    pub fn start(&self, square: Point) -> Start {
        let Self { bounds, axes, transposes } = *self;
        let local = square - bounds.min;
        let ((x, across), (y, down)) =
            (axes.x.orbit(local.x, bounds.width()), axes.y.orbit(local.y, bounds.height()));
        let first = if transposes && x < y { Point::new(y, x) } else { Point::new(x, y) };
        let turns = if transposes && x != y { 2 } else { 1 };
        Start { square: bounds.min + first, weight: across * down * turns }
    }

    /// One of each kind of free square.
    pub fn starts(&self, graph: &Graph) -> Result<Vec<Start>> {
        let size = Point::new(
            self.axes.x.orbits(self.bounds.width()),
            self.axes.y.orbits(self.bounds.height()),
        );
        let part = Rect { min: self.bounds.min, max: self.bounds.min + size - Point::new(1, 1) };
        let mut starts = Vec::new();
        starts.try_reserve(part.area() as usize)?;
        let free = part.points_from(0).filter(|&square| !graph.board().is_blocked(square));
        starts.extend(
            free.filter_map(|square| {
                Some(self.start(square)).filter(|start| start.square == square)
            }),
        );
        Ok(starts)
    }
}
