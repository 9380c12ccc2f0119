//! A bounded board as one flat array, in which a move adds a constant to a square's index.

use crate::board::Rect;
use crate::graph::Graph;
use crate::square::Point;

/// The squares row by row, with a margin that no move from the board can cross.
#[derive(Debug)]
pub struct Cells {
    pub bounds: Rect,
    margin: usize,
    stride: usize,
    pub len: usize,
}

/// A leap, or a lame leap, between cells.
#[derive(Debug)]
pub struct Step {
    pub x: i32,
    pub y: i32,
    offset: isize,
    /// The offsets of the squares that must be free on the way.
    path: Box<[isize]>,
}

impl Cells {
    /// The number of cells for a piece whose moves go at most `longest` along an axis.
    pub fn count(bounds: Rect, longest: i128) -> u64 {
        let size = Point::new(bounds.width() + longest, bounds.height() + 2 * longest + 2);
        size.x.saturating_mul(size.y).try_into().unwrap_or(u64::MAX)
    }

    /// The graph must have no ride and no side that wraps, and its cells must fit 31 bits.
    pub fn new(graph: &Graph) -> Self {
        let (bounds, longest) = (graph.board().bounds(), graph.traits().longest);
        let (margin, len) = (longest as usize, Self::count(bounds, longest) as usize);
        Self { bounds, margin, stride: bounds.width() as usize + margin, len }
    }

    pub fn index(&self, square: Point) -> usize {
        let local = square - self.bounds.min;
        (local.y as usize + self.margin + 1) * self.stride + local.x as usize
    }

    pub fn steps(&self, graph: &Graph) -> Vec<Step> {
        let offset = |p: Point| p.y as isize * self.stride as isize + p.x as isize;
        let step = |step: Point, path: &[Point]| Step {
            x: step.x as i32,
            y: step.y as i32,
            offset: offset(step),
            path: path.iter().copied().map(offset).collect(),
        };
        let leaps = graph.leaps().iter().map(|&leap| step(leap, &[]));
        leaps.chain(graph.lame().iter().map(|lame| step(lame.step, &lame.path))).collect()
    }
}

impl Step {
    #[inline]
    pub fn landing(&self, cell: usize) -> usize {
        cell.wrapping_add_signed(self.offset)
    }

    /// Whether the squares on the way from `cell` are free, as `is_free` tells.
    #[inline]
    pub fn passes(&self, cell: usize, is_free: impl Fn(usize) -> bool) -> bool {
        self.path.iter().all(|&offset| is_free(cell.wrapping_add_signed(offset)))
    }
}
