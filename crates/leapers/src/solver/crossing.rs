//! The searches that cross open ground by formula or by arithmetic, on the solver's own board or
//! on that board unrolled. This file gives them the empty board's distances.

use std::cell::RefCell;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::Solver;
use super::plan::Facts;
use super::plan::distance::Attempt;
use super::plan::guided::on_unrolled;
use crate::answer::Runs;
use crate::board::FAR;
use crate::error::refuse;
use crate::formula::Formula;
use crate::graph::Graph;
use crate::search::far::{Budget, EmptyBoard, Obstacles, STORING_WORK, Trip};
use crate::search::unrolled::{self, FlatSearch, Hint};
use crate::search::{Outcome, rides};
use crate::square::Point;
use crate::{Board, Error, Method, Progress, Result, Run, Wrap, limits};

impl Solver {
    /// Makes an attempt that crosses open ground. The formula's bound must have been sharpened.
    pub(super) fn cross(
        &self,
        attempt: Attempt,
        ends: (Point, Point),
        budget: &mut Budget,
    ) -> Result<Outcome> {
        let empty = Empty::new(self.formula(), self.board(), ends.0, budget.progress);
        let ground =
            Ground { graph: self.graph(), empty: &empty, obstacles: &self.shared.obstacles };
        match attempt {
            Attempt::Unrolled { kept, .. } => ground.unrolled(kept, ends, budget),
            _ => ground.cross(attempt, ends, FAR, budget),
        }
    }
}

/// A formula, as the searches among blocked squares see it.
struct Empty<'a> {
    formula: &'a Formula,
    board: &'a Board,
    /// Whether the formula's bound is the distance already.
    is_exact: bool,
    /// The distances found so far, by their way, where the formula is slow and only the way counts.
    known: RefCell<FxHashMap<Point, Option<i128>>>,
    progress: &'a Progress,
}

impl<'a> Empty<'a> {
    fn new(formula: &'a Formula, board: &'a Board, start: Point, progress: &'a Progress) -> Self {
        Self {
            formula,
            board,
            is_exact: formula.is_exact(start),
            known: RefCell::default(),
            progress,
        }
    }

    /// The formula's route, unless it has too many runs. `Err` if the formula gives up.
    fn route(&self, (from, to): (Point, Point)) -> Result<Option<Vec<Run>>> {
        let Ok(distance) = self.formula.distance(from, to, self.progress)? else { return Ok(None) };
        let runs: Vec<_> =
            self.runs(from, to, distance)?.take(limits::RUNS).collect::<Result<_>>()?;
        if Run::total_length(&runs) < distance {
            refuse!(TooLarge, "the empty board's route has too many runs to be checked");
        }
        Ok(Some(runs))
    }
}

impl EmptyBoard for Empty<'_> {
    #[inline]
    fn bound(&self, from: Point, to: Point) -> Option<i128> {
        self.formula.bound(from, to).ok()
    }

    #[inline]
    fn distance(
        &self,
        from: Point,
        to: Point,
        bound: i128,
        budget: &mut Budget,
    ) -> Result<Option<i128>> {
        if self.is_exact {
            return Ok(Some(bound));
        }
        let way = self.formula.is_alike_all_round().then(|| self.board.wrapped(to - from));
        if let Some(distance) = way.and_then(|way| self.known.borrow().get(&way).copied()) {
            return Ok(distance);
        }
        budget.spend_on_wave(self.formula.cost(from).map_or(0, |cost| cost.each))?;
        let distance = self.formula.distance(from, to, self.progress)?.ok();
        if let Some(way) = way {
            budget.spend(STORING_WORK)?;
            self.known.borrow_mut().insert(way, distance);
        }
        Ok(distance)
    }

    fn runs(&self, from: Point, to: Point, distance: i128) -> Result<Runs<i128>> {
        self.formula.runs(from, to, distance, self.progress)
    }
}

/// A graph, with what its searches need.
struct Ground<'a> {
    graph: &'a Graph,
    empty: &'a Empty<'a>,
    obstacles: &'a OnceLock<Result<Obstacles>>,
}

/// What the empty board's route says of the route among the blocked squares.
enum FirstLook {
    /// It is legal, or there is none.
    Settled(Outcome),
    Open(Hint),
}

impl Ground<'_> {
    /// If no route has fewer moves than `limit`, the outcome may be `NoRoute`.
    fn cross(
        &self,
        attempt: Attempt,
        ends @ (from, to): (Point, Point),
        limit: i128,
        budget: &mut Budget,
    ) -> Result<Outcome> {
        let least = self.graph.least_moves(from, to);
        match attempt {
            Attempt::ClearRoute { .. } | Attempt::Zone { .. } => {
                self.among_obstacles(attempt, ends, budget)
            }
            Attempt::Squeezed { .. } => rides::squeeze::search(self.graph, ends, budget),
            Attempt::Rides { uses_formula: false, .. } => {
                rides::search(self.graph, ends, least..limit, budget)
            }
            Attempt::Rides { .. } => match self.first_look(ends)? {
                FirstLook::Settled(outcome) => Ok(outcome),
                FirstLook::Open(hint) => rides::search(self.graph, ends, hint.least..limit, budget),
            },
            other => refuse!(Internal, "{other:?} does not cross open ground"),
        }
    }

    fn among_obstacles(
        &self,
        attempt: Attempt,
        (from, to): (Point, Point),
        budget: &mut Budget,
    ) -> Result<Outcome> {
        let Self { graph, empty, .. } = *self;
        let Ok(least) = empty.formula.distance(from, to, budget.progress)? else {
            return Ok(Outcome::NoRoute);
        };
        let obstacles = self.obstacles.get_or_init(|| Obstacles::new(graph));
        let obstacles = obstacles.as_ref().map_err(Error::clone)?;
        let trip = Trip { graph, empty, obstacles, from, to, least };
        Ok(match attempt {
            Attempt::Zone { .. } => trip.route(budget)?.map_or(Outcome::NoRoute, Outcome::Found),
            _ => trip.clear_route(budget)?.map_or(Outcome::OverBudget, Outcome::Found),
        })
    }

    /// The empty board's route may be legal, and gives a bound if not. A search can do without it.
    fn first_look(&self, ends @ (from, to): (Point, Point)) -> Result<FirstLook> {
        let Self { graph, empty, .. } = *self;
        let Some(bound) = empty.bound(from, to) else {
            return Ok(FirstLook::Settled(Outcome::NoRoute));
        };
        Ok(match empty.route(ends) {
            Ok(None) => FirstLook::Settled(Outcome::NoRoute),
            Ok(Some(runs)) if graph.allows(from, &runs, empty.progress)? => {
                FirstLook::Settled(Outcome::Found(runs))
            }
            Ok(Some(runs)) => {
                let way = runs.iter().fold(Point::default(), |way, run| way + run.displacement());
                FirstLook::Open(Hint { least: Run::total_length(&runs), way: Some(way) })
            }
            Err(_) => {
                FirstLook::Open(Hint { least: bound.max(graph.least_moves(from, to)), way: None })
            }
        })
    }

    /// Searches the board with its wrapping sides unrolled, but for one that is `kept`.
    fn unrolled(&self, kept: Wrap, ends: (Point, Point), budget: &mut Budget) -> Result<Outcome> {
        let hint = match self.first_look(ends)? {
            FirstLook::Settled(outcome) => return Ok(outcome),
            FirstLook::Open(hint) => hint,
        };
        let graph = Graph::new(self.graph.moves().clone(), self.graph.board().unrolled(kept));
        let formula = Formula::new(&graph);
        formula.sharpen(budget.progress)?;
        let facts = Facts::new(Method::Auto, &graph, ends.0, || formula.cost(ends.0));
        let empty = Empty::new(&formula, graph.board(), ends.0, budget.progress);
        let flat = OnUnrolled { graph: &graph, empty, attempts: on_unrolled(&facts) };
        unrolled::search(self.graph, &flat, ends, hint, budget)
    }
}

/// An unrolled board, and the plan's attempts for it.
struct OnUnrolled<'a> {
    graph: &'a Graph,
    empty: Empty<'a>,
    attempts: Vec<Attempt>,
}

impl FlatSearch for OnUnrolled<'_> {
    fn graph(&self) -> &Graph {
        self.graph
    }

    fn bound(&self, from: Point, to: Point) -> Option<i128> {
        self.empty.bound(from, to)
    }

    fn route(
        &self,
        graph: &Graph,
        ends: (Point, Point),
        limit: i128,
        budget: &mut Budget,
    ) -> Result<Outcome> {
        budget.spend(STORING_WORK * (1 + graph.board().listed_count() as u64 / 4))?;
        let ground = Ground { graph, empty: &self.empty, obstacles: &OnceLock::new() };
        for &attempt in &self.attempts {
            match ground.cross(attempt, ends, limit, budget)? {
                Outcome::OverBudget => {}
                outcome => return Ok(outcome),
            }
        }
        Ok(Outcome::OverBudget)
    }
}

#[cfg(test)]
mod tests;
