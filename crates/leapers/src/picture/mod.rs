//! Maps and routes as text, PNG and SVG.

#[cfg(feature = "image")]
mod figure;
mod palette;
#[cfg(feature = "image")]
mod png;
mod printable;
#[cfg(feature = "image")]
mod svg;
mod text;

pub use printable::printable;

use crate::answer::Values;
use crate::board::Rect;
use crate::error::refuse;
use crate::math::int::Int;
use crate::pages::Pages;
use crate::square::Point;
use crate::{Map, Piece, Result, Route, Shape, Solver, Square, View, limits};

/// A board with no longer side is drawn whole around a route.
const WHOLE_BOARD: i128 = 32;

/// A map or a route, ready to draw. Grids are drawn with y downward, other boards with y upward.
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
#[derive(Debug)]
pub struct Picture {
    piece: Piece,
    /// For a route, its squares hold their move numbers and all others are hidden.
    map: Map,
    /// The squares of a route, or nothing for a map.
    path: Vec<Point>,
    lettered: bool,
}

impl Picture {
    /// A picture of one of the solver's maps.
    pub fn of_map(solver: &Solver, map: Map) -> Self {
        Self { piece: solver.piece(), map, path: Vec::new(), lettered: false }
    }

    /// A picture of one of the solver's routes, with the moves numbered.
    pub fn of_route<T: Int + TryInto<i64>>(solver: &Solver, route: &Route<T>) -> Result<Self> {
        if *route.distance() > T::from(limits::DRAWING_MOVES as i32) {
            refuse!(
                TooLarge,
                "the route is too big to draw: the limit is {} moves",
                limits::DRAWING_MOVES
            );
        }
        let point = |square: Square<T>| {
            Some(Square::new(square.x.try_into().ok()?, square.y.try_into().ok()?).map(i128::from))
        };
        let path: Option<Vec<Point>> = route.squares().map(point).collect();
        let Some(path @ [start, ..]) = path.as_deref() else {
            refuse!(TooLarge, "the route is too big to draw: it strays past 10^18");
        };
        let (board, bounds) = (solver.board().clone(), solver.board().bounds());
        if !path.iter().all(|&p| bounds.contains(p)) {
            refuse!(Invalid, "the route is not on this solver's board");
        }
        let around =
            path.iter().fold(Rect::of(*start), |rect, &p| rect.including(p)).grown(1, bounds);
        let rect = if bounds.width().max(bounds.height()) <= WHOLE_BOARD { bounds } else { around };
        check_sides(rect, limits::PICTURE_SIDE, "the route is too big to draw")?;
        let mut numbers = Pages::new(rect.area() as usize)?;
        (1..).zip(path).for_each(|(stored, &p)| numbers[rect.index(p)] = stored);
        let view = View { moves: Some(path.len() as u64), ..View::default() };
        let map = Map { board, starts: vec![*start], rect, view, values: Values::Narrow(numbers) };
        Ok(Self { piece: solver.piece(), map, path: path.to_vec(), lettered: false })
    }

    /// Labels the axes with files and ranks, if every square shown has a chess name.
    #[must_use]
    pub fn lettered(self, wanted: bool) -> Self {
        let named = |p: Point| self.map.board.name(&p.map(Into::into)).is_some();
        Self { lettered: wanted && named(self.map.rect.min) && named(self.map.rect.max), ..self }
    }

    /// Refuses a map too large for PNG or SVG, before the work of making it.
    pub fn check_image(solver: &Solver, from: impl Into<Square>, view: View) -> Result<()> {
        let start = solver.board().admit(from.into(), "start")?;
        check_sides(
            solver.extent(&[start], view)?,
            limits::PICTURE_SIDE,
            "the map is too big to draw",
        )
    }

    /// Refuses a route too large to read as text.
    pub fn check_text(&self) -> Result<()> {
        check_sides(self.map.rect, limits::DRAWING_SIDE, "the route is too big to draw as text")
    }

    /// What the picture shows, as an image is headed.
    pub fn title(&self) -> String {
        let place = |p: Point| self.name(p).unwrap_or_else(|| format!("({p})"));
        let named = Piece::NAMED.iter().find(|(_, piece)| *piece == self.piece);
        let piece =
            named.map_or_else(|| format!("({}) leaper", self.piece), |(name, _)| (*name).into());
        let board = match self.map.board.shape() {
            shape @ (Shape::PLANE | Shape::QUADRANT) => format!("the {shape}"),
            shape => shape.to_string().replace('x', " × "),
        };
        let start = place(self.map.starts[0]);
        match (self.path.last(), self.path.len().saturating_sub(1)) {
            (None, _) => format!("Moves of the {piece} from {start} on {board}"),
            (Some(&end), 1) => {
                format!("The {piece} from {start} to {} on {board}: 1 move", place(end))
            }
            (Some(&end), moves) => {
                format!("The {piece} from {start} to {} on {board}: {moves} moves", place(end))
            }
        }
    }

    /// The index in the map of the row that is drawn `nth` from the top.
    fn row(&self, nth: usize) -> usize {
        if self.map.board.is_grid() { nth } else { self.map.height() - 1 - nth }
    }

    fn name(&self, p: Point) -> Option<String> {
        self.map.board.name(&p.map(Into::into)).filter(|_| self.lettered)
    }

    fn column_label(&self, column: usize) -> String {
        let p = self.map.rect.min + Point::new(column as i128, 0);
        self.name(p).map_or_else(|| p.x.to_string(), |name| name[..1].into())
    }

    fn row_label(&self, row: usize) -> String {
        let p = self.map.rect.min + Point::new(0, row as i128);
        self.name(p).map_or_else(|| p.y.to_string(), |name| name[1..].into())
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
