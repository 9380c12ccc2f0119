//! The squares of a board that look alike to the piece, so that one search serves them all.

use super::Start;
use crate::Square;
use crate::graph::Graph;
use crate::square::Point;

/// The shifts and reflections that map a graph onto itself. A board with blocked squares has none.
#[derive(Clone, Copy)]
pub struct Symmetry {
    origin: Point,
    size: Square<u32>,
    axes: Square<Axis>,
    /// Whether x and y may change places.
    transposes: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Axis {
    Plain,
    /// Its two ends are alike.
    Mirror,
    /// It wraps, so all places along it are alike.
    Ring,
}

impl Axis {
    /// The first of the places, counted from 0, that are like `z`.
    #[inline]
    fn first(self, z: u32, side: u32) -> u32 {
        match self {
            Self::Plain => z,
            Self::Mirror => z.min(side - 1 - z),
            Self::Ring => 0,
        }
    }

    /// How many places are like `z`.
    fn alike(self, z: u32, side: u32) -> u64 {
        match self {
            Self::Plain => 1,
            Self::Mirror => 1 + u64::from(2 * z + 1 != side),
            Self::Ring => side.into(),
        }
    }

    /// How many kinds of place there are.
    fn kinds(self, side: u32) -> u32 {
        match self {
            Self::Plain => side,
            Self::Mirror => side.div_ceil(2),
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
        let size = Square::new(bounds.width() as u32, bounds.height() as u32);
        let transposes = size.x == size.y && axes == Square::new(Axis::Mirror, Axis::Mirror);
        Self { origin: bounds.min, size, axes, transposes }
    }

    /// The number of the square that stands for all that are like this one.
    #[inline]
    pub fn first(&self, number: u32) -> u32 {
        let Self { size, axes, transposes, .. } = *self;
        if axes == Square::new(Axis::Plain, Axis::Plain) {
            return number;
        }
        let x = axes.x.first(number % size.x, size.x);
        let y = axes.y.first(number / size.x, size.y);
        if transposes { x.min(y) * size.x + x.max(y) } else { y * size.x + x }
    }

    /// How many squares are like a typical one.
    pub fn images(&self) -> u64 {
        self.weight(0, 0) * (1 + u64::from(self.transposes))
    }

    /// One of each kind of free square.
    pub fn starts(self, graph: &Graph) -> impl Iterator<Item = Start> + Clone {
        let Self { size, axes, .. } = self;
        self.starts_within(Square::new(axes.x.kinds(size.x), axes.y.kinds(size.y)))
            .filter(|start| !graph.board().is_blocked(start.square))
    }

    /// One of each kind among the first columns and rows, which must not pass the board's middle.
    pub fn starts_within(self, extent: Square<u32>) -> impl Iterator<Item = Start> + Clone {
        (0..extent.y).flat_map(move |y| {
            (if self.transposes { y } else { 0 }..extent.x).map(move |x| Start {
                square: self.origin + Point::new(x.into(), y.into()),
                weight: self.weight(x, y),
            })
        })
    }

    fn weight(&self, x: u32, y: u32) -> u64 {
        let turns = 1 + u64::from(self.transposes && x != y);
        self.axes.x.alike(x, self.size.x) * self.axes.y.alike(y, self.size.y) * turns
    }
}
