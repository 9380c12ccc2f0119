//! Maps and routes as text, CSV, PNG and SVG. See docs/PICTURES.md.
//!
//! An image is made in three steps. `squares` gives each square a colour, `figure` lays out the
//! marks round and over them, and `svg` or `png` writes both.

mod caption;
mod drawn_route;
mod encode;
mod figure;
mod format;
mod memory_file;
pub mod palette;
#[cfg(feature = "image")]
mod png;
mod printable;
mod renderer;
mod size;
mod squares;
mod svg;
mod text;

use std::sync::Arc;

pub use format::Format;
pub use printable::printable;
pub use size::Size;

use crate::board::Rect;
use crate::error::refuse;
use crate::math::int::Int;
use crate::square::Point;
use crate::{Map, Result, Route, Solver, Square, View, limits};
use drawn_route::{DrawnRoute, Solution};

/// A map or a route, ready to draw. Grids are drawn with y downward, other boards with y upward.
///
/// Drawing an image stops when the solver's [`Progress`](crate::Progress) is cancelled.
///
/// ```
/// use leapers::picture::Picture;
/// use leapers::{Piece, Shape, Solver, View};
///
/// let solver = Solver::new(Piece::KNIGHT, Shape::rectangle(3, 3)?);
/// let mut text = Vec::new();
/// Picture::of_map(&solver, solver.map((1, 1), View::default())?).lettered(true).write_text(&mut text, false)?;
/// assert_eq!(String::from_utf8(text)?, "\
/// 3 | 2 1 4
/// 2 | 3 - 1
/// 1 | 0 3 2
///   +------
///     a b c
/// ");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture {
    solver: Solver,
    /// The squares shown.
    rect: Rect,
    map: Option<Arc<Map>>,
    route: Option<DrawnRoute>,
    /// The starts and the targets to mark, if they are not just the map's or the route's.
    ends: Option<[Vec<Point>; 2]>,
    lettered: bool,
    title: Option<String>,
    size: Option<Size>,
}

impl Picture {
    fn blank(solver: &Solver, rect: Rect) -> Self {
        let solver = solver.clone();
        Self {
            solver,
            rect,
            map: None,
            route: None,
            ends: None,
            lettered: false,
            title: None,
            size: None,
        }
    }

    /// A picture of one of the solver's maps.
    pub fn of_map(solver: &Solver, map: impl Into<Arc<Map>>) -> Self {
        let map = map.into();
        let blank = Self::blank(solver, map.rect);
        Self { map: Some(map), ..blank }
    }

    /// A picture of one of the solver's routes, with the moves numbered.
    pub fn of_route<T: Int + TryInto<i64>>(solver: &Solver, route: &Route<T>) -> Result<Self> {
        Self::of_drawn_route(solver, DrawnRoute::along(solver.graph(), route)?)
    }

    /// A picture of the board with a start and a target, which gives nothing else away.
    pub fn of_puzzle(
        solver: &Solver,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Self> {
        let (from, to) = solver.admit(from, to)?;
        Self::of_drawn_route(solver, DrawnRoute { from, to, solution: Solution::Unsolved })
    }

    /// The same picture, but it says that there is no route. The caller must have found that out.
    pub fn of_no_route(
        solver: &Solver,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Self> {
        let (from, to) = solver.admit(from, to)?;
        Self::of_drawn_route(solver, DrawnRoute { from, to, solution: Solution::Impossible })
    }

    fn of_drawn_route(solver: &Solver, route: DrawnRoute) -> Result<Self> {
        let rect = route.extent(solver.graph());
        check_sides(rect, limits::PICTURE_SIDE, "the route is too big to draw")?;
        Ok(Self { route: Some(route), ..Self::blank(solver, rect) })
    }

    /// Marks these starts and targets on the image of a map.
    #[doc(hidden)]
    #[must_use]
    pub fn with_ends(self, starts: &[Square], targets: &[Square]) -> Self {
        let points = |squares: &[Square]| squares.iter().map(|z| z.map(i128::from)).collect();
        Self { ends: Some([points(starts), points(targets)]), ..self }
    }

    /// Draws a route over the image of a map. Each move is the square that it leaves and its step.
    /// Those out of view may be left out, so the route can have any length.
    #[doc(hidden)]
    #[must_use]
    pub fn with_moves(self, moves: &[(Square, Square)]) -> Self {
        Self { route: DrawnRoute::of_moves(self.solver.board(), moves), ..self }
    }

    /// Labels the axes with files and ranks, if every square shown has a chess name.
    #[must_use]
    pub fn lettered(self, wanted: bool) -> Self {
        let named = |p: Point| self.solver.board().name(&p.map(Into::into)).is_some();
        Self { lettered: wanted && named(self.rect.min) && named(self.rect.max), ..self }
    }

    /// Heads the picture with this title in place of its own. An empty one leaves the heading out.
    #[must_use]
    pub fn titled(self, title: &str) -> Self {
        Self { title: Some(printable(title.trim())), ..self }
    }

    /// Gives an image this size. Without it, each square of a map has a pixel at least.
    #[must_use]
    pub fn sized(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    /// The map, if it is a picture of one.
    pub fn map(&self) -> Option<&Map> {
        self.map.as_deref()
    }

    /// Refuses a map too large for PNG or SVG, before the work of making it.
    #[doc(hidden)]
    pub fn check_image_from(solver: &Solver, starts: &[Square], view: View) -> Result<()> {
        let starts = solver.admit_all(starts.iter().copied(), "start")?;
        check_sides(
            solver.extent(&starts, view)?,
            limits::PICTURE_SIDE,
            "the map is too big to draw",
        )
    }

    /// Refuses a route too large to read as text.
    #[doc(hidden)]
    pub fn check_text(&self) -> Result<()> {
        check_sides(self.rect, limits::DRAWING_SIDE, "the route is too big to draw as text")
    }

    /// The squares that are marked as starts, and as targets.
    fn ends(&self) -> [&[Point]; 2] {
        match (&self.ends, &self.map, &self.route) {
            (Some([starts, targets]), ..) => [starts, targets],
            (_, Some(map), _) if map.is_to_targets() => [&[], &map.starts],
            (_, Some(map), _) => [&map.starts, &[]],
            (.., Some(route)) => [&route.from, &route.to].map(std::slice::from_ref),
            (None, None, None) => [&[], &[]],
        }
    }

    /// The map's view. A route hides nothing.
    fn view(&self) -> View {
        self.map().map_or(View::default(), |map| map.view)
    }

    /// The number of columns and of rows.
    fn count(&self) -> Square<usize> {
        Square::new(self.rect.width() as usize, self.rect.height() as usize)
    }

    /// The row, counted from the least y, that is drawn `nth` from the top; and the reverse.
    fn row(&self, nth: usize) -> usize {
        if self.solver.board().rows_run_down() { nth } else { self.count().y - 1 - nth }
    }

    /// The square that is drawn in this column, `nth` from the top.
    fn square(&self, column: usize, nth: usize) -> Point {
        self.rect.min + Point::new(column as i128, self.row(nth) as i128)
    }
}

fn check_sides(rect: Rect, most: u64, complaint: &str) -> Result<()> {
    if rect.width().max(rect.height()) > most.into() {
        refuse!(
            TooLarge,
            "{complaint}: it spans {}x{} squares, and {most} a side would fit",
            rect.width(),
            rect.height()
        );
    }
    Ok(())
}
