//! The distance and one shortest route between two squares: the attempts of `plan::distance`.

use std::cell::Cell;

use num_bigint::BigInt;

use super::Solver;
use super::plan::distance::{self as plan, Attempt, Query, Wanted};
use super::plan::{Attempted, Facts, Solved, first_answer};
use super::stopwatch::Stopwatch;
use crate::board::FAR;
use crate::costs::{self, UNLIMITED, Work};
use crate::error::refuse;
use crate::gaussian::Explanation;
use crate::search::meet::{self, Meeting};
use crate::search::{Outcome, map};
use crate::square::Point;
use crate::{Answer, Error, Result, Route, Run, Square, Unreachable, limits};

/// What is known of a shortest route.
pub(crate) enum Way {
    /// The formula gives this distance, and can make a route.
    Formula(i128),
    Runs(Vec<Run>),
    /// A search that was not asked for the moves gives this distance.
    Untraced(u64),
}

/// A shortest route, or why there is none.
pub(super) type Finding = Result<Way, Unreachable>;

impl Way {
    pub(crate) fn length(&self) -> i128 {
        match self {
            Self::Formula(length) => *length,
            Self::Runs(runs) => Run::total_length(runs),
            Self::Untraced(length) => (*length).into(),
        }
    }
}

/// How a query was answered.
pub(super) struct Solution {
    pub way: Finding,
    pub by: Attempt,
}

impl Solution {
    /// The distance as arrays hold it: -1 if there is no route.
    pub fn number(&self) -> Result<i64> {
        self.way.as_ref().map_or(Ok(-1), |way| narrowed(way.length()))
    }
}

pub(super) fn narrowed<T: TryFrom<i128>>(distance: i128) -> Result<T> {
    let too_large = |_| Error::TooLarge(format!("the distance {distance} does not fit 64 bits"));
    distance.try_into().map_err(too_large)
}

impl Solver {
    /// The least number of moves, or `None` if there is no route.
    ///
    /// Fails if an end is off the board or blocked, or if no method can be exact within the limits.
    /// The rare distance past 64 bits fails too: [`big::Solver`](crate::big::Solver) gives it.
    pub fn distance(&self, from: impl Into<Square>, to: impl Into<Square>) -> Result<Option<u64>> {
        let found = self.solve(self.admit(from, to)?, Wanted::Distance)?.way;
        found.ok().map(|way| narrowed(way.length())).transpose()
    }

    /// The distance with the method that found it, or the reason why there is no route.
    pub fn answer(&self, from: impl Into<Square>, to: impl Into<Square>) -> Result<Answer> {
        let Answer { distance, method } = self.wide_answer(self.admit(from, to)?)?;
        let distance = match distance {
            Ok(moves) => Ok(narrowed(moves)?),
            Err(reason) => Err(reason),
        };
        Ok(Answer { distance, method })
    }

    /// A shortest route, or `None` if there is none.
    pub fn route(&self, from: impl Into<Square>, to: impl Into<Square>) -> Result<Option<Route>> {
        let ends = self.admit(from, to)?;
        let found = self.solve(ends, Wanted::Route)?.way;
        found.ok().map(|way| self.route_of(ends, way)).transpose()
    }

    /// The Gaussian-integer derivation of a distance, for one leaper on the empty plane.
    ///
    /// ```
    /// use leapers::{Piece, Shape, Solver};
    ///
    /// let explanation = Solver::new(Piece::new(3, 8)?, Shape::PLANE).explain((0, 0), (5, 1))?;
    /// assert!(explanation.to_string().contains("α = 3+8i"));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    pub fn explain(&self, from: impl Into<Square>, to: impl Into<Square>) -> Result<Explanation> {
        plan::check_explanation(&self.facts(self.origin()))?;
        let ((from, to), piece) = (self.admit(from, to)?, self.leaper()?);
        let (a, b) = (piece.a().into(), piece.b().into());
        Ok(Explanation::new(&a, &b, from.map(BigInt::from), to.map(BigInt::from)))
    }

    /// Like `answer`, for a distance that may be past 64 bits.
    pub(crate) fn wide_answer(&self, ends: (Point, Point)) -> Result<Answer<i128>> {
        let Solution { way, by } = self.solve(ends, Wanted::Distance)?;
        let distance = self.with_true_cause(ends, way)?.map(|way| way.length());
        Ok(Answer { distance, method: by.method() })
    }

    /// Like `answer`, with a route in place of the distance.
    pub(crate) fn route_answer(&self, ends: (Point, Point)) -> Result<Answer<Route>> {
        let Solution { way, by } = self.solve(ends, Wanted::Route)?;
        let distance = match self.with_true_cause(ends, way)? {
            Ok(way) => Ok(self.route_of(ends, way)?),
            Err(reason) => Err(reason),
        };
        Ok(Answer { distance, method: by.method() })
    }

    pub(super) fn route_of(&self, (from, to): (Point, Point), way: Way) -> Result<Route> {
        let route = match way {
            Way::Formula(length) => {
                let solver = self.clone();
                let runs = move |progress: &_| solver.formula().runs(from, to, length, progress);
                Route::on_demand(from, length, runs, self.cancellation())?
            }
            Way::Runs(runs) => Route::from_runs(from, runs),
            Way::Untraced(_) => refuse!(Internal, "a search kept no route"),
        };
        Ok(route.wrapped_on(self.board()))
    }

    /// Blames the blocked squares only if there is a route without them.
    fn with_true_cause(&self, ends: (Point, Point), found: Finding) -> Result<Finding> {
        if !matches!(found, Err(Unreachable::Blocked)) {
            return Ok(found);
        }
        self.blame_blocks(|empty| Ok(empty.solve(ends, Wanted::Distance)?.way.err())).map(Err)
    }

    /// Why there is no route among the blocked squares. `reason` says why there is none without
    /// them, if that is so. If it is past a limit, the blocked squares keep the blame.
    pub(super) fn blame_blocks(
        &self,
        reason: impl FnOnce(&Self) -> Result<Option<Unreachable>>,
    ) -> Result<Unreachable> {
        let on_empty_board = reason(&self.without_blocks());
        self.cancellation().check()?;
        Ok(on_empty_board.ok().flatten().unwrap_or(Unreachable::Blocked))
    }

    /// Answers one query by its plan.
    pub(super) fn solve(&self, ends: (Point, Point), wanted: Wanted) -> Result<Solution> {
        self.solve_and_count(ends, wanted, &mut 0)
    }

    /// The same, and adds to `work` what its searches counted, which is the same on every run.
    pub(super) fn solve_and_count(
        &self,
        ends: (Point, Point),
        wanted: Wanted,
        work: &mut Work,
    ) -> Result<Solution> {
        let (from, to) = ends;
        let facts = self.facts(from);
        let least = self.graph().least_moves(from, to).try_into().unwrap_or(u64::MAX);
        let query = Query { wanted, least, has_jumps: self.has_jumps() };
        // The time from a miss in the cache on is what a table would have saved.
        let mut since_cache_miss = None;
        // Why the formula gave up says more than why a search did, so a refusal quotes it.
        let formula_limit = Cell::new(None);
        let make = |attempt| match attempt {
            Attempt::Formula => {
                let found = self.by_formula(ends, wanted == Wanted::Route);
                let found = found.inspect_err(|limit| formula_limit.set(Some(limit.clone())));
                found.map(Attempted::Answered)
            }
            Attempt::Gaussian => self.by_gaussian(to - from).map(Attempted::Answered),
            Attempt::Cache => {
                let known = self.recall(&facts, ends)?;
                since_cache_miss = known.is_none().then(Stopwatch::start);
                Ok(known.map(|number| self.finding_of(ends, number)).into())
            }
            Attempt::Bound => Ok(self.formula().bound(from, to).err().map(Err).into()),
            Attempt::Jumps { budget } => {
                let number = self.by_jumps(ends, budget)?;
                Ok(number.map(|number| self.finding_of(ends, number)).into())
            }
            Attempt::Region { .. } | Attempt::Wave => {
                let found = self.by_waves(&facts, attempt, ends, wanted == Wanted::Route)?;
                if let Attempted::Answered(_) = found {
                    *work += facts.meeting_waves(least).min(costs::LARGE_REGION);
                }
                Ok(found)
            }
            guided => self.by_guided_search(&facts, guided, ends, work),
        };
        let refusal = || self.refusal(formula_limit.take());
        let Solved { answer, by } = first_answer(plan::attempts(&facts, &query)?, make, refusal)?;
        if let Some(stopwatch) = since_cache_miss {
            self.note_search(ends, stopwatch.elapsed());
        }
        Ok(Solution { way: answer, by })
    }

    /// What a distance that an array holds says of the route.
    fn finding_of(&self, (from, to): (Point, Point), number: i64) -> Finding {
        u64::try_from(number).map(Way::Untraced).map_err(|_| self.why_no_route(from, to))
    }

    #[inline]
    pub(super) fn by_formula(&self, (from, to): (Point, Point), traced: bool) -> Result<Finding> {
        let (formula, progress) = (self.formula(), self.cancellation());
        Ok(match formula.distance(from, to, progress)? {
            // Only a leaper's route is made on demand. Any other may be refused, so make it now.
            Ok(length) if traced && self.graph().traits().leaper.is_none() => {
                Ok(Way::Runs(formula.runs(from, to, length, progress)?.collect::<Result<_>>()?))
            }
            distance => distance.map(Way::Formula),
        })
    }

    fn by_gaussian(&self, way: Point) -> Result<Finding> {
        let bezout = self.bezout()?;
        let best = match bezout.solve(way.map(BigInt::from)) {
            Ok(best) => best,
            Err(reason) => return Ok(Err(reason)),
        };
        let runs: Option<_> = bezout.runs(&best).iter().map(Run::narrowed).collect();
        let Some(runs) = runs else { refuse!(Internal, "a run of moves is past 128 bits") };
        Ok(Ok(Way::Runs(runs)))
    }

    /// Two waves that meet, on the whole board or in a region of it.
    fn by_waves(
        &self,
        facts: &Facts,
        attempt: Attempt,
        (from, to): (Point, Point),
        traced: bool,
    ) -> Result<Attempted<Finding>> {
        let (graph, progress) = (self.graph(), self.cancellation());
        let outcome = match attempt {
            Attempt::Region { budget: UNLIMITED } => {
                let least = self.lower_bound(from, to).unwrap_or(0);
                map::between(graph, (from, to), least, limits::SEARCH_SQUARES, traced, progress)?
            }
            Attempt::Region { budget } => {
                let (least, squares) = (graph.least_moves(from, to), budget / facts.wave_square);
                map::between(graph, (from, to), least, squares, traced, progress)?
            }
            _ => meet::nearest(graph, self.board().bounds(), (&[from], &[to]), traced, progress)?
                .map_or(Outcome::NoRoute, Outcome::Found),
        };
        let way = |Meeting { moves, runs, .. }| match traced {
            true => Way::Runs(runs),
            false => Way::Untraced(moves),
        };
        Ok(self.attempted((from, to), outcome, way))
    }

    /// A search's outcome as that of an attempt.
    pub(super) fn attempted<T>(
        &self,
        (from, to): (Point, Point),
        outcome: Outcome<T>,
        way: impl FnOnce(T) -> Way,
    ) -> Attempted<Finding> {
        match outcome {
            Outcome::Found(found) => Attempted::Answered(Ok(way(found))),
            Outcome::NoRoute => Attempted::Answered(Err(self.why_no_route(from, to))),
            Outcome::OverBudget => Attempted::GaveUp,
        }
    }

    /// No route has fewer moves than this. `None` only if there is no route.
    pub(super) fn lower_bound(&self, from: Point, to: Point) -> Option<i128> {
        let bound = self.formula().bound(from, to).ok()?;
        Some(if self.formula().is_exact(from) {
            bound
        } else {
            bound.max(self.graph().least_moves(from, to))
        })
    }

    /// Why a search found no route.
    pub(super) fn why_no_route(&self, from: Point, to: Point) -> Unreachable {
        let otherwise =
            if self.board().has_blocks() { Unreachable::Blocked } else { Unreachable::Edges };
        self.formula().evident_reason(from, to).unwrap_or(otherwise)
    }

    /// What to tell the user when every attempt has given up, on a board too large for a wave.
    fn refusal(&self, formula_limit: Option<Error>) -> Error {
        if let Some(limit) = formula_limit {
            return Error::TooLarge(format!("{limit}; and a search is past its limits too"));
        }
        let cause = match self.graph().traits().longest {
            FAR => "no route of this rider could be proved shortest".into(),
            _ => format!(
                "no formula settles this, nor does a guided search of {} squares",
                limits::GUIDED_SQUARES
            ),
        };
        Error::TooLarge(format!(
            "no exact answer within the limits: {cause}, and the board has more than the {} \
             squares that can be searched whole",
            limits::SEARCH_SQUARES
        ))
    }
}
