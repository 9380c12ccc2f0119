//! Every piece and board but one leaper on a flat one: which formula serves, and what its
//! "no route" means.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use num_bigint::BigInt;
use num_traits::Zero;

use super::cones::Leaps;
use super::exact::{Cost, Exact};
use super::number::BigPoint;
use super::riders::Riders;
use super::span::Span;
use super::torus::Wrapped;
use super::unrolled::Unrolled;
use crate::board::Rect;
use crate::error::refuse;
use crate::graph::Graph;
use crate::square::Point;
use crate::{Error, Progress, Result, Run, Unreachable, limits};

/// The most that is spent on a formula only to tell `OneWay` from `Edges`: about a millisecond.
const REASON_COST: u64 = 1 << 20;

/// Nothing is prepared until it is needed, since a search often answers first.
#[derive(Debug)]
pub struct General {
    /// With lame moves and limited rides. `None` if those make too many.
    leaps: Option<Vec<Point>>,
    /// The steps of the rides that have no limit.
    rides: Vec<Point>,
    /// Every move as a leap, if there are such rides but the edges of a strip cut them all short.
    on_strip: Option<Vec<Point>>,
    /// The step of every move.
    steps: Vec<Point>,
    board: Unrolled,
    span: OnceLock<Span>,
    exact: OnceLock<Box<dyn Exact>>,
    /// The formula for the same board without its edges.
    endless: OnceLock<Box<dyn Exact>>,
    is_sharp: AtomicBool,
}

impl General {
    pub fn new(graph: &Graph) -> Self {
        let unlimited = graph.rides().iter().filter(|ride| ride.most.is_none());
        let rides: Vec<_> = unlimited.map(|ride| ride.step).collect();
        Self {
            leaps: graph.limited_moves(),
            on_strip: if rides.is_empty() { None } else { graph.as_leaps() },
            rides,
            steps: graph.steps().collect(),
            board: Unrolled::new(graph.board()),
            span: OnceLock::new(),
            exact: OnceLock::new(),
            endless: OnceLock::new(),
            is_sharp: AtomicBool::new(false),
        }
    }

    #[inline]
    pub(super) fn exact(&self) -> Result<&dyn Exact> {
        self.formula(&self.exact, self.board.bounds)
    }

    #[inline]
    pub(super) fn cost(&self, from: Point) -> Cost {
        self.exact().map_or(Cost::LAST_RESORT, |exact| exact.cost(from))
    }

    #[inline]
    pub(super) fn distance(
        &self,
        from: Point,
        to: Point,
        progress: &Progress,
    ) -> Result<Result<i128, Unreachable>> {
        if from == to {
            return Ok(Ok(0));
        }
        // An obstacle is quickly seen, and can save a preparation or a refusal.
        if let Some(reason) = self.span().obstacle(&(to - from)) {
            return Ok(Err(reason));
        }
        Ok(self.exact()?.distance(from, to, progress)?.ok_or_else(|| self.reason(from, to)))
    }

    /// The distance on an empty flat board with these edges, from the plane's formula.
    pub fn distance_within(
        &self,
        bounds: Rect,
        ends @ (from, to): (Point, Point),
        progress: &Progress,
    ) -> Result<Option<i128>> {
        if from == to {
            Ok(Some(0))
        } else if self.span().obstacle(&(to - from)).is_some() {
            Ok(None)
        } else {
            self.exact()?.distance_within(bounds, ends, progress)
        }
    }

    /// A shortest route of any size from 0,0, on the plane.
    pub fn big_runs(
        &self,
        way: BigPoint,
        progress: &Progress,
    ) -> Result<Result<Vec<Run<BigInt>>, Unreachable>> {
        if way.x.is_zero() && way.y.is_zero() {
            return Ok(Ok(Vec::new()));
        }
        if let Some(reason) = self.span().obstacle(&way) {
            return Ok(Err(reason));
        }
        Ok(self.exact()?.big_runs(way, progress)?.ok_or(Unreachable::OneWay))
    }

    pub(super) fn sharpen(&self, progress: &Progress) -> Result<()> {
        if !self.is_sharp.load(Relaxed) {
            match self.exact().and_then(|exact| exact.sharpen(progress)) {
                Err(Error::TooLarge(_)) => {}
                is_sharp => self.is_sharp.store(is_sharp?, Relaxed),
            }
        }
        Ok(())
    }

    pub(super) fn is_exact(&self) -> bool {
        let is_plane = self.board.bounds == Rect::ENDLESS && self.board.periods.is_empty();
        is_plane && self.rides.is_empty() && self.is_sharp.load(Relaxed)
    }

    #[inline]
    pub(super) fn bound(&self, from: Point, to: Point) -> Result<i128, Unreachable> {
        if from == to {
            return Ok(0);
        }
        // On a wrapped board the sharp bound need not see the lattice that the piece keeps to.
        if !self.board.periods.is_empty()
            && let Some(reason) = self.span().obstacle(&(to - from))
        {
            return Err(reason);
        }
        if self.is_sharp.load(Relaxed)
            && let Ok(bound) =
                self.exact().and_then(|exact| exact.bound(from, to, Progress::idle()))
        {
            return bound.ok_or_else(|| self.reason(from, to));
        }
        self.span().obstacle(&(to - from)).map_or(Ok(1), Err)
    }

    /// Why no route would join two different squares even if the board had no edges.
    pub(super) fn obstacle(&self, from: Point, to: Point) -> Option<Unreachable> {
        let span = self.span();
        span.obstacle(&(to - from)).or_else(|| {
            let endless = (!span.is_reversible).then(|| self.formula(&self.endless, Rect::ENDLESS));
            let endless =
                endless?.ok().filter(|exact| exact.cost(from).preparation <= REASON_COST)?;
            (endless.distance(from, to, Progress::idle()) == Ok(None))
                .then_some(Unreachable::OneWay)
        })
    }

    /// Why there is no route on the empty board, given that there is none.
    fn reason(&self, from: Point, to: Point) -> Unreachable {
        match self.board.bounds {
            Rect::ENDLESS => self.span().obstacle(&(to - from)).unwrap_or(Unreachable::OneWay),
            _ => self.obstacle(from, to).unwrap_or(Unreachable::Edges),
        }
    }

    #[inline]
    fn span(&self) -> &Span {
        self.span.get_or_init(|| {
            let turns = self.board.periods.iter().flat_map(|&period| [period, -period]);
            // A piece with no moves gains none by a board that wraps.
            let turns = turns.filter(|_| !self.steps.is_empty());
            Span::new(&self.steps.iter().copied().chain(turns).collect::<Vec<_>>())
        })
    }

    #[inline]
    fn formula<'a>(
        &self,
        kept: &'a OnceLock<Box<dyn Exact>>,
        bounds: Rect,
    ) -> Result<&'a dyn Exact> {
        let Some(leaps) = &self.leaps else {
            refuse!(
                TooLarge,
                "a formula takes limited rides as leaps, and at most {} of them",
                limits::MOVES
            );
        };
        let formula = kept.get_or_init(|| {
            let board = Unrolled { bounds, ..self.board.clone() };
            match (&self.rides[..], &board.periods[..]) {
                ([], []) => Box::new(Leaps::new(leaps, bounds)),
                ([], _) => Box::new(Wrapped::new(leaps, board)),
                (rides, _) => {
                    let on_strip = self.on_strip.as_deref().filter(|_| bounds != Rect::ENDLESS);
                    Box::new(Riders::new(leaps, rides, on_strip, board))
                }
            }
        });
        Ok(formula.as_ref())
    }
}
