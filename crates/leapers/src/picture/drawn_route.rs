//! A start, a target, and what a picture shows of the way between them.

use crate::board::Rect;
use crate::error::refuse;
use crate::graph::Graph;
use crate::math::int::Int;
use crate::square::{Point, common_factor};
use crate::{Board, Result, Route, Square, limits};

/// A board with no longer side is drawn whole.
const WHOLE_BOARD: i128 = 32;

/// The squares that a longer ride passes would be too small to mark.
const LONGEST_MARKED_RIDE: i128 = 1000;

#[derive(Clone, Debug)]
pub struct DrawnRoute {
    pub from: Point,
    pub to: Point,
    pub solution: Solution,
}

/// What the picture says of the way from the start to the target.
#[derive(Clone, Debug)]
pub enum Solution {
    /// Left for the reader to find.
    Unsolved,
    Impossible,
    Moves(Vec<DrawnMove>),
}

/// One move of a route.
#[derive(Clone, Copy, Debug)]
pub struct DrawnMove {
    pub from: Point,
    /// The move before wrapping.
    pub step: Point,
    pub to: Point,
}

impl DrawnRoute {
    pub fn along<T: Int + TryInto<i64>>(graph: &Graph, route: &Route<T>) -> Result<Self> {
        if *route.distance() > T::from(limits::DRAWING_MOVES as i32) {
            let most = limits::DRAWING_MOVES;
            refuse!(TooLarge, "the route is too big to draw: the limit is {most} moves");
        }
        let point = |square: Square<T>| match (square.x.try_into(), square.y.try_into()) {
            (Ok(x), Ok(y)) => Ok(Square::<i64>::new(x, y).map(i128::from)),
            _ => refuse!(TooLarge, "the route is too big to draw: it strays past 10^18"),
        };
        let squares: Vec<_> = route.try_squares().map(|z| point(z?)).collect::<Result<_>>()?;
        if !squares.iter().all(|&square| graph.board().bounds().contains(square)) {
            refuse!(Invalid, "the route is not on this solver's board");
        }
        let played = |(ends, step): (&[Point], _)| {
            Ok(DrawnMove { from: ends[0], step: point(step)?, to: ends[1] })
        };
        let moves: Vec<_> =
            squares.windows(2).zip(route.moves()).map(played).collect::<Result<_>>()?;
        let from = point(route.start().clone())?;
        Ok(Self {
            from,
            to: moves.last().map_or(from, |played| played.to),
            solution: Solution::Moves(moves),
        })
    }

    /// The part of a route that has these moves, if there are any.
    pub fn of_moves(board: &Board, moves: &[(Square, Square)]) -> Option<Self> {
        let played = |(from, step): &(Square, Square)| {
            let (from, step) = (from.map(i128::from), step.map(i128::from));
            DrawnMove { from, step, to: board.wrapped(from + step) }
        };
        let moves: Vec<_> = moves.iter().map(played).collect();
        Some(Self {
            from: moves.first()?.from,
            to: moves.last()?.to,
            solution: Solution::Moves(moves),
        })
    }

    pub fn moves(&self) -> &[DrawnMove] {
        match &self.solution {
            Solution::Moves(moves) => moves,
            Solution::Unsolved | Solution::Impossible => &[],
        }
    }

    /// The start, and the square after each move.
    pub fn stops(&self) -> impl Iterator<Item = Point> {
        std::iter::once(self.from).chain(self.moves().iter().map(|played| played.to))
    }

    /// The part of the board that the picture shows.
    pub fn extent(&self, graph: &Graph) -> Rect {
        let (board, bounds) = (graph.board(), graph.board().bounds());
        let drawable = |rect: Rect| rect.width().max(rect.height()) <= limits::PICTURE_SIDE.into();
        if bounds.width().max(bounds.height()) <= WHOLE_BOARD {
            return bounds;
        }
        let ends = self.stops().fold(Rect::of(self.to), Rect::including);
        if !matches!(self.solution, Solution::Moves(_)) {
            // The reader must see the obstacles, and a frame cut to the route would betray it.
            let all = if board.has_blocks() && drawable(bounds) {
                bounds
            } else {
                board.listed_blocks().fold(ends, Rect::including).grown(3, bounds)
            };
            return if drawable(all) { all } else { ends };
        }
        // A move that wraps is drawn up to both edges.
        let overshoots = self
            .moves()
            .iter()
            .flat_map(|played| [played.from + played.step, played.to - played.step]);
        overshoots.fold(ends, Rect::including).grown(1, bounds)
    }
}

/// The squares that a move needs free on its way, measured from its start. A leap has none.
pub enum Passed<'a> {
    Lame(&'a [Point]),
    Ride { step: Point, repeats: i128 },
}

impl DrawnMove {
    /// The squares whose centres the move's line runs through, between its ends.
    pub fn crossed(&self) -> impl Iterator<Item = Point> {
        let parts = common_factor([self.step]);
        let marked = if parts <= LONGEST_MARKED_RIDE { parts } else { 0 };
        (1..marked).map(move |part| self.from + self.step.map(|z| z / parts) * part)
    }

    pub fn passed<'a>(&self, graph: &'a Graph) -> Option<Passed<'a>> {
        let is_free = |offset: Point| graph.landing(self.from, offset).is_some();
        if let Some(path) = graph.free_path(self.from, self.step) {
            return Some(Passed::Lame(path));
        }
        if graph.leaps().contains(&self.step) {
            return None;
        }
        graph.rides().iter().find_map(|ride| {
            let (step, repeats) = (ride.step, self.step.length() / ride.step.length());
            let fits = step * repeats == self.step
                && repeats <= ride.most.map_or(i128::MAX, i128::from).min(LONGEST_MARKED_RIDE)
                && (1..repeats).all(|repeat| is_free(step * repeat));
            fits.then_some(Passed::Ride { step, repeats })
        })
    }
}
