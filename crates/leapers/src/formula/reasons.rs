//! Why a piece has no route between two squares: its lattice, its one-way moves, or the edges.

use std::sync::OnceLock;

use super::span::Span;
use super::{Formula, Steps};
use crate::board::{Rect, Unrolled};
use crate::graph::Graph;
use crate::square::Point;
use crate::{Progress, Unreachable};

/// The most that is spent on a formula only to tell `OneWay` from `Edges`: about a millisecond.
const MOST_PREPARATION: u64 = 1 << 20;

/// Nothing is prepared until a reason is asked for.
#[derive(Debug)]
pub struct Reasons {
    board: Unrolled,
    /// The step of every move.
    directions: Vec<Point>,
    /// `None` if the piece has too many leaps for a formula.
    steps: Option<Steps>,
    span: OnceLock<Span>,
    /// The formula for the same board without its edges.
    endless: OnceLock<Formula>,
}

impl Reasons {
    pub(super) fn new(graph: &Graph, steps: Option<Steps>) -> Self {
        Self {
            board: Unrolled::new(graph.board()),
            directions: graph.steps().collect(),
            steps,
            span: OnceLock::new(),
            endless: OnceLock::new(),
        }
    }

    /// What the moves reach, if a turn round the board counts as a move too.
    #[inline]
    pub fn span(&self) -> &Span {
        self.span.get_or_init(|| {
            let turns = self.board.periods.iter().flat_map(|&period| [period, -period]);
            // A piece with no moves gains none by a board that wraps.
            let turns = turns.filter(|_| !self.directions.is_empty());
            Span::new(&self.directions.iter().copied().chain(turns).collect::<Vec<_>>())
        })
    }

    /// Why no route would join two different squares even if the board had no edges.
    pub fn without_edges(&self, from: Point, to: Point) -> Option<Unreachable> {
        let span = self.span();
        span.obstacle(&(to - from)).or_else(|| {
            let steps = self.steps.as_ref().filter(|_| !span.is_reversible)?;
            let endless = self.endless.get_or_init(|| {
                let board = Unrolled { bounds: Rect::ENDLESS, ..self.board.clone() };
                Formula::on(board, steps, || None)
            });
            let is_cheap = endless.cost(from)?.preparation <= MOST_PREPARATION;
            let has_none = || matches!(endless.distance(from, to, Progress::idle()), Ok(Err(_)));
            (is_cheap && has_none()).then_some(Unreachable::OneWay)
        })
    }

    /// Why there is no route on the empty board, given that there is none.
    pub fn why_none(&self, from: Point, to: Point) -> Unreachable {
        if self.board.bounds == Rect::ENDLESS {
            self.span().obstacle(&(to - from)).unwrap_or(Unreachable::OneWay)
        } else {
            self.without_edges(from, to).unwrap_or(Unreachable::Edges)
        }
    }
}
