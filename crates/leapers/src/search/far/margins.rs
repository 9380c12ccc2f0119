//! How far round an obstacle a route must be searched move by move.
//! The radii are proved in docs/algorithms/far-blocks.md, "Margins".

use crate::board::{FAR, Rect, Sublattice};
use crate::error::refuse;
use crate::graph::Graph;
use crate::square::{Point, common_factor};
use crate::{Result, Shape, Wrap, limits};

// Lengths in longest leaps.
const PLANE_RADIUS: i128 = 3;
const INLAND_RADIUS: i128 = 6;
const EDGE_RADIUS: i128 = 15;
/// An obstacle within this of an edge takes the edge's radius.
const NEAR_EDGE: i128 = 14;
/// The side of a corner block, and one leap.
const CORNER: i128 = 14;
/// The least side of a board whose corner blocks are that small.
const BROAD: i128 = 26;

/// The margins of a piece that starts on a given square.
pub struct Margins {
    pub bounds: Rect,
    pub leaps: Vec<Point>,
    /// The most that a leap changes x or y.
    pub longest: i128,
    /// Divides every leap, so a route keeps to the squares congruent to its start.
    pub factor: i128,
    layout: Layout,
    /// Whether the board's length runs along y.
    is_upright: bool,
    /// The side of the corner blocks that must be in the zone, if any.
    corner: Option<i128>,
}

enum Layout {
    Plane,
    Broad,
    /// Each margin is a band right across the board, this far each way along it.
    Bands {
        radius: i128,
        /// Whether the radius allows for every shortest route of the empty board, and not just one.
        is_for_all: bool,
    },
}

impl Margins {
    pub fn new(graph: &Graph, start: Point) -> Result<Self> {
        let Some(leaps) = graph.as_leaps() else { refuse!(Unsupported, "a rider has no margins") };
        let board = graph.board();
        let (bounds, longest) = (board.bounds(), graph.traits().longest);
        let factor = common_factor(leaps.iter().copied().chain(board.periods()));
        let m = longest / factor;
        if m > limits::FAR_LEAP.into() {
            refuse!(TooLarge, "the margins of this piece are too large");
        }
        let size = Sublattice::new(bounds, factor as i64, start).size;
        let is_upright = match board.wrap() {
            Wrap::None => bounds.width() <= bounds.height(),
            Wrap::X => true,
            Wrap::Y => false,
            Wrap::Both => refuse!(Unsupported, "a torus has no margins until a side is unrolled"),
        };
        let (width, length) = (size.x.min(size.y), if is_upright { size.y } else { size.x });
        let bands = |overshoot: i128, is_for_all| Layout::Bands {
            radius: (overshoot + 2 * m) * factor,
            is_for_all,
        };
        let (layout, corner) = match graph.traits().leaper {
            _ if !board.is_flat() && length < 2 * m => {
                refuse!(Unsupported, "no margins are known for so short a cylinder")
            }
            _ if !board.is_flat() => (bands(2 * m, false), None),
            _ if board.shape() == Shape::PLANE => (Layout::Plane, None),
            _ if width >= BROAD * m => (Layout::Broad, Some(CORNER * longest)),
            Some(_) if width >= 3 * m => (bands(3 * m, false), None),
            Some(piece) => {
                let a = i128::from(piece.reduced().0.a()).max(1);
                (bands(2 * m * (3 + (2 * m - width).max(0) / a), false), None)
            }
            None if width >= 2 * m => {
                (bands(m * (3 * m + 2), false), Some((3 * m + CORNER) * longest))
            }
            None => (bands((width * m).pow(2), true), None),
        };
        Ok(Self { bounds, leaps, longest, factor, layout, is_upright, corner })
    }

    /// The squares that are in a margin of some square of `obstacles`, or one leap from one.
    pub fn around(&self, obstacles: Rect) -> Rect {
        let radius = match self.layout {
            Layout::Plane => PLANE_RADIUS,
            Layout::Broad if self.is_near_edge(obstacles) => EDGE_RADIUS,
            Layout::Broad => INLAND_RADIUS,
            Layout::Bands { radius, .. } => {
                let Rect { min, max } = obstacles.grown(radius + self.longest, self.bounds);
                return self.band(self.place(min), self.place(max));
            }
        };
        obstacles.grown((radius + 1) * self.longest, self.bounds)
    }

    fn is_near_edge(&self, Rect { min, max }: Rect) -> bool {
        let (low, high) = (min - self.bounds.min, self.bounds.max - max);
        low.x.min(low.y).min(high.x).min(high.y) <= NEAR_EDGE * self.longest
    }

    /// The corner blocks, widened like the margins.
    pub fn corners(&self) -> impl Iterator<Item = Rect> {
        let Rect { min, max } = self.bounds;
        [min, Point::new(min.x, max.y), Point::new(max.x, min.y), max]
            .into_iter()
            .filter(|corner| corner.length() < FAR)
            .filter_map(|corner| {
                Some(Rect::of(corner).grown(self.corner? + self.longest, self.bounds))
            })
    }

    pub fn has_bands(&self) -> bool {
        matches!(self.layout, Layout::Bands { .. })
    }

    /// Whether every shortcut that passes no band is open.
    pub fn keep_shortcuts_open(&self) -> bool {
        matches!(self.layout, Layout::Bands { is_for_all: true, .. })
    }

    /// A square's coordinate along the board's length, which on a cylinder does not wrap.
    pub fn place(&self, square: Point) -> i128 {
        if self.is_upright { square.y } else { square.x }
    }

    /// The squares of the board from one place to another.
    pub fn band(&self, first: i128, last: i128) -> Rect {
        let Rect { min, max } = self.bounds;
        if self.is_upright {
            Rect { min: Point::new(min.x, first), max: Point::new(max.x, last) }
        } else {
            Rect { min: Point::new(first, min.y), max: Point::new(last, max.y) }
        }
    }
}
