//! Where a piece may stand: an outline, less the blocked squares.

mod aim;
mod grid;
mod line;
mod rect;
mod shape;
mod sublattice;
mod unrolled;
mod wrap;

use std::sync::Arc;

use rustc_hash::FxHashSet;

pub(crate) use aim::Aim;
pub use grid::Grid;
pub(crate) use line::repeats_over;
pub(crate) use rect::{FAR, Rect};
pub use shape::Shape;
pub(crate) use sublattice::Sublattice;
pub(crate) use unrolled::Unrolled;
pub use wrap::Wrap;

use crate::error::refuse;
use crate::math::int::round_ring;
use crate::square::Point;
use crate::{Error, Result, Square, limits, pages};

/// A [`Shape`] or a [`Grid`], how its squares are counted, which sides wrap, and any further blocked squares.
///
/// A piece may leap over a blocked square but not land on it. Cloning is cheap.
///
/// ```
/// use leapers::{Board, Piece, Shape, Solver};
///
/// let board = Board::from(Shape::CHESS).with_base(0)?.with_blocked([(1, 2), (2, 1)])?;
/// assert_eq!(Solver::new(Piece::KNIGHT, board).distance((0, 0), (7, 7))?, None);
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    shape: Shape,
    base: i64,
    wrap: Wrap,
    rows_run_down: bool,
    grid: Option<Arc<Grid>>,
    blocked: Option<Arc<FxHashSet<Point>>>,
}

/// Whether a piece may stand on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// It may.
    Free,
    /// The square is on the board, but blocked.
    Blocked,
    /// The square lies beyond an edge.
    OffBoard,
}

impl From<Shape> for Board {
    fn from(shape: Shape) -> Self {
        Self { shape, base: 1, wrap: Wrap::None, rows_run_down: false, grid: None, blocked: None }
    }
}

impl From<Grid> for Board {
    fn from(grid: Grid) -> Self {
        let empty = Self::from(grid.shape());
        Self { rows_run_down: true, grid: Some(Arc::new(grid)), ..empty }
    }
}

impl Board {
    /// Counts squares from `base`, which is 0 or 1 (the default). The plane has no base.
    /// Squares that are blocked already stay where they are on the board.
    pub fn with_base(mut self, base: i64) -> Result<Self> {
        if !matches!(base, 0 | 1) {
            refuse!(Invalid, "the base is 0 or 1, not {base}");
        }
        if self.shape != Shape::PLANE {
            let shift = Point::new(1, 1) * i128::from(base - self.base);
            self.blocked =
                self.blocked.map(|old| Arc::new(old.iter().map(|&p| p + shift).collect()));
        }
        Ok(Self { base, ..self })
    }

    /// Makes these sides wrap round. They must be finite.
    pub fn with_wrap(self, wrap: Wrap) -> Result<Self> {
        let sides = self.shape.sides();
        for (axis, wraps, side) in [('x', wrap.x(), sides.x), ('y', wrap.y(), sides.y)] {
            if wraps && side.is_none() {
                refuse!(
                    Invalid,
                    "{axis} cannot wrap, since it has no end on this board ({})",
                    self.shape
                );
            }
        }
        Ok(Self { wrap, ..self })
    }

    /// Blocks more squares, which must be on the board.
    pub fn with_blocked<S: Into<Square>>(
        mut self,
        squares: impl IntoIterator<Item = S>,
    ) -> Result<Self> {
        for square in squares {
            let point = self.on_board(square.into(), "blocked square")?;
            Arc::make_mut(self.blocked.get_or_insert_default()).insert(point);
        }
        Ok(self)
    }

    /// Blocks the squares that are blocked in a mask of the board's shape. The mask's row 0 is the
    /// board's row of least y.
    #[doc(hidden)]
    pub fn with_blocked_mask(mut self, mask: &Grid) -> Result<Self> {
        self.check_mask(mask)?;
        match &mut self.grid {
            Some(grid) => Arc::make_mut(grid).add_blocks(mask),
            None => self.grid = Some(Arc::new(mask.clone())),
        }
        Ok(self)
    }

    /// The board's free squares among those that such a mask marks. There must be one at least.
    #[doc(hidden)]
    pub fn free_squares_of(&self, mask: &Grid) -> Result<Vec<Square>> {
        self.check_mask(mask)?;
        let mut squares = Vec::new();
        for square in mask.blocked_squares().map(|square| square + self.origin()) {
            if self.standing(square) == Standing::Free {
                pages::reserve(&mut squares, 1)?;
                squares.push(square);
            }
        }
        if squares.is_empty() {
            refuse!(Invalid, "the mask marks no free square");
        }
        Ok(squares)
    }

    fn check_mask(&self, mask: &Grid) -> Result<()> {
        let (own, board) = (mask.shape(), self.shape);
        if own != board {
            refuse!(Invalid, "the mask is {own} (columns x rows), but the board is {board}");
        }
        Ok(())
    }

    /// The letters of the board's grid, as [`Grid::letters`] gives them.
    #[doc(hidden)]
    pub fn letters(&self) -> &[(char, Square<usize>)] {
        self.grid().map_or(&[], Grid::letters)
    }

    /// The board's outline.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The sides that wrap round.
    pub fn wrap(&self) -> Wrap {
        self.wrap
    }

    /// The first corner, or 0,0 on the plane.
    pub fn origin(&self) -> Square {
        if self.shape == Shape::PLANE {
            Square::new(0, 0)
        } else {
            Square::new(self.base, self.base)
        }
    }

    /// Whether the board holds its blocked squares as a [`Grid`], one bit each.
    #[doc(hidden)]
    pub fn is_grid(&self) -> bool {
        self.grid.is_some()
    }

    /// Whether rows are counted and drawn from the top, as a grid's are.
    #[doc(hidden)]
    pub fn rows_run_down(&self) -> bool {
        self.rows_run_down
    }

    /// Whether a piece may stand on the square, and if not, why.
    pub fn standing(&self, square: impl Into<Square>) -> Standing {
        match square.into().map(i128::from) {
            point if !self.bounds().contains(point) => Standing::OffBoard,
            point if self.is_blocked(point) => Standing::Blocked,
            _ => Standing::Free,
        }
    }

    /// Whether any square is blocked.
    pub fn has_blocks(&self) -> bool {
        self.has_grid_blocks() || self.blocked.is_some()
    }

    /// Whether a grid blocks squares. Those can be far too many to list.
    pub(crate) fn has_grid_blocks(&self) -> bool {
        self.grid.as_ref().is_some_and(|grid| grid.has_blocks())
    }

    /// Another outline with the same base, wrapping and blocked squares, which must lie on it.
    #[doc(hidden)]
    pub fn with_shape(&self, shape: Shape) -> Result<Self> {
        if shape != self.shape && self.is_grid() {
            refuse!(Invalid, "the grid is {}, not {shape}", self.shape);
        }
        let board = Self { shape, ..self.clone() }.with_wrap(self.wrap)?;
        if shape != self.shape {
            for block in self.listed_blocks() {
                board.on_board(block.map(|z| z as i64), "blocked square")?;
            }
        }
        Ok(board)
    }

    /// The same board with every square free.
    pub(crate) fn without_blocks(&self) -> Self {
        Self { grid: None, blocked: None, ..*self }
    }

    pub(crate) fn is_empty_plane(&self) -> bool {
        self.shape == Shape::PLANE && !self.has_blocks()
    }

    pub(crate) fn is_flat(&self) -> bool {
        self.wrap == Wrap::None
    }

    /// The length of each side that wraps.
    pub(crate) fn rings(&self) -> Square<Option<i128>> {
        let ring = |wraps: bool, side: i64| wraps.then_some(side.into());
        Square::new(ring(self.wrap.x(), self.shape.width), ring(self.wrap.y(), self.shape.height))
    }

    /// The way once round each side that wraps.
    pub(crate) fn periods(&self) -> impl Iterator<Item = Point> + Clone {
        let Square { x, y } = self.rings();
        [x.map(|x| Point::new(x, 0)), y.map(|y| Point::new(0, y))].into_iter().flatten()
    }

    /// Where a square past a wrapping edge comes to lie.
    #[inline]
    pub(crate) fn wrapped(&self, p: Point) -> Point {
        if self.is_flat() {
            return p;
        }
        let (first, rings) = (i128::from(self.base), self.rings());
        let round = |z: i128, ring: Option<i128>| match ring {
            Some(ring) if !(first..first + ring).contains(&z) => round_ring(z, first, ring),
            _ => z,
        };
        Point::new(round(p.x, rings.x), round(p.y, rings.y))
    }

    pub(crate) fn base(&self) -> i64 {
        self.base
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Rect {
        self.shape.bounds(self.base)
    }

    pub(crate) fn grid(&self) -> Option<&Grid> {
        self.grid.as_deref()
    }

    /// The squares blocked one by one, apart from the grid's.
    pub(crate) fn listed_blocks(&self) -> impl Iterator<Item = Point> {
        self.blocked.iter().flat_map(|set| set.iter().copied())
    }

    pub(crate) fn listed_count(&self) -> usize {
        self.blocked.as_ref().map_or(0, |set| set.len())
    }

    /// Whether a square, which must be on the board, is blocked.
    #[inline]
    pub(crate) fn is_blocked(&self, p: Point) -> bool {
        let offset = |z| (z - i128::from(self.base)) as usize;
        self.grid.as_ref().is_some_and(|grid| grid.is_blocked(offset(p.x), offset(p.y)))
            || self.blocked.as_ref().is_some_and(|set| set.contains(&p))
    }

    /// Whether a piece may land on the square.
    #[inline]
    pub(crate) fn is_open(&self, p: Point) -> bool {
        self.bounds().contains(p) && !self.is_blocked(p)
    }

    /// Whether a route may begin or end on the square: it is on the board and not blocked.
    pub fn admits(&self, square: impl Into<Square>) -> bool {
        self.admit(square.into(), "square").is_ok()
    }

    /// Checks that a route may begin or end on the square; `role` names it in the error.
    #[inline]
    pub(crate) fn admit(&self, square: Square, role: &str) -> Result<Point> {
        let point = self.on_board(square, role)?;
        if self.is_blocked(point) {
            refuse!(Invalid, "the {role} {square} is blocked");
        }
        Ok(point)
    }

    #[inline]
    fn on_board(&self, square: Square, role: &str) -> Result<Point> {
        let point = square.map(i128::from);
        let is_small = square.x.unsigned_abs().max(square.y.unsigned_abs()) <= limits::VALUE as u64;
        if !(is_small && self.bounds().contains(point)) {
            return Err(self.complaint(square, role));
        }
        Ok(point)
    }

    #[cold]
    fn complaint(&self, square: Square, role: &str) -> Error {
        let (shape, first) = (self.shape, self.origin());
        if self.bounds().contains(square.map(i128::from)) {
            Error::TooLarge(format!("the {role} {square} is past the limit of 10^18"))
        } else {
            Error::Invalid(format!(
                "the {role} {square} is off the board ({shape}, counted from {first})"
            ))
        }
    }
}
