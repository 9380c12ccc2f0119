//! The distance and one shortest route between two squares.

use num_bigint::BigInt;

use super::Solver;
use super::plan::{Facts, Plan, Question, keeping, plan};
use crate::board::FAR;
use crate::error::refuse;
use crate::search::{map, meet};
use crate::square::Point;
use crate::{Answer, Error, Method, Result, Route, Run, Square, Unreachable, limits};

/// What is known of a shortest route.
pub(crate) enum Way {
    /// The formula gives this distance, and can make a route.
    Formula(i128),
    Runs(Vec<Run>),
    /// A search that was not asked for the moves gives this distance.
    Untraced(u64),
}

impl Way {
    pub(crate) fn length(&self) -> i128 {
        match self {
            Self::Formula(length) => *length,
            Self::Runs(runs) => runs.iter().map(Run::length).sum(),
            Self::Untraced(length) => (*length).into(),
        }
    }
}

impl Answer<Way> {
    /// The distance as arrays hold it: -1 if there is no route.
    pub(crate) fn number(self) -> Result<i64> {
        self.distance.map_or(Ok(-1), |way| narrowed(way.length()))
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
        let found = self.find(self.admit(from, to)?, false)?.distance;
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
        Ok(self.trace(self.admit(from, to)?)?.ok())
    }

    pub(crate) fn wide_answer(&self, ends: (Point, Point)) -> Result<Answer<i128>> {
        let Answer { distance, method } = self.find(ends, false)?;
        let distance = self.with_true_cause(ends, distance)?.map(|way| way.length());
        Ok(Answer { distance, method })
    }

    pub(crate) fn route_or_reason(
        &self,
        ends: (Point, Point),
    ) -> Result<Result<Route, Unreachable>> {
        self.with_true_cause(ends, self.trace(ends)?)
    }

    fn trace(&self, (from, to): (Point, Point)) -> Result<Result<Route, Unreachable>> {
        let route = match self.find((from, to), true)?.distance {
            Ok(Way::Formula(length)) => {
                let solver = self.clone();
                let runs = move |progress: &_| solver.formula().runs(from, to, length, progress);
                Route::on_demand(from, length, runs, self.cancellation())?
            }
            Ok(Way::Runs(runs)) => Route::from_runs(from, runs),
            Ok(Way::Untraced(_)) => refuse!(Internal, "a search kept no route"),
            Err(reason) => return Ok(Err(reason)),
        };
        Ok(Ok(route.wrapped_on(self.board())))
    }

    /// Blames the blocked squares only if there is a route without them.
    fn with_true_cause<T>(
        &self,
        ends: (Point, Point),
        outcome: Result<T, Unreachable>,
    ) -> Result<Result<T, Unreachable>> {
        if !matches!(outcome, Err(Unreachable::Blocked)) {
            return Ok(outcome);
        }
        match self.without_blocks().find(ends, false) {
            Ok(Answer { distance: Err(reason), .. }) => Ok(Err(reason)),
            Err(Error::Cancelled) => Err(Error::Cancelled),
            // If the empty board is past a limit, the answer stands all the same.
            _ => Ok(outcome),
        }
    }

    /// Answers by the plan. A search keeps its route only if `traced`.
    pub(crate) fn find(&self, (from, to): (Point, Point), traced: bool) -> Result<Answer<Way>> {
        let by = |method, distance| Ok(Answer { distance, method });
        let facts = self.facts(from);
        match plan(&facts, Question::Distance)? {
            Plan::Formula => match self.by_formula((from, to), traced) {
                Err(Error::TooLarge(why) | Error::Unsupported(why))
                    if self.method == Method::Auto =>
                {
                    let next = plan(&Facts { has_formula: false, ..facts }, Question::Distance)?;
                    match self.by_search(next, (from, to), traced) {
                        Err(Error::TooLarge(_)) => {
                            refuse!(TooLarge, "{why}; and a search is past its limits too")
                        }
                        found => found,
                    }
                }
                distance => by(Method::Formula, distance?),
            },
            Plan::Gaussian => by(Method::Gaussian, self.by_gaussian(to - from)?),
            search => self.by_search(search, (from, to), traced),
        }
    }

    #[inline]
    pub(super) fn by_formula(
        &self,
        (from, to): (Point, Point),
        traced: bool,
    ) -> Result<Result<Way, Unreachable>> {
        let (formula, progress) = (self.formula(), self.cancellation());
        Ok(match formula.distance(from, to, progress)? {
            // Only a leaper's route is made on demand. Any other may be refused, so make it now.
            Ok(length) if traced && self.graph().traits().leaper.is_none() => {
                Ok(Way::Runs(formula.runs(from, to, length, progress)?.collect::<Result<_>>()?))
            }
            distance => distance.map(Way::Formula),
        })
    }

    fn by_search(
        &self,
        plan: Plan,
        (from, to): (Point, Point),
        traced: bool,
    ) -> Result<Answer<Way>> {
        let by = |method, distance| Ok(Answer { distance, method });
        let known = if traced { None } else { self.recall((from, to))? };
        if let Some(moves @ 0..) = known {
            return by(Method::Search, Ok(Way::Untraced(moves as u64)));
        }
        if let (Method::Auto, Err(reason)) = (self.method, self.formula().bound(from, to)) {
            return by(Method::Formula, Err(reason));
        }
        if known.is_some() {
            return by(Method::Search, Err(self.obstacle(from, to)));
        }
        let budget = if let Plan::Guided { budget } = plan { budget } else { 0 };
        let mut left = budget;
        if budget > 0
            && let Some(found) = self.by_guided_search((from, to), &mut left)?
        {
            self.charge((from, to), keeping::guided_cost((budget - left) as u64));
            return by(Method::Search, found);
        }
        let found = self.by_wave((from, to), traced)?;
        let wave_size = self.wave_size(self.board().bounds(), from).unwrap_or(0);
        self.charge((from, to), keeping::wave_cost(wave_size));
        by(Method::Search, found)
    }

    fn by_gaussian(&self, way: Point) -> Result<Result<Way, Unreachable>> {
        let best = match self.bezout().solve(way.map(BigInt::from)) {
            Ok(best) => best,
            Err(reason) => return Ok(Err(reason)),
        };
        let runs: Option<_> = self.bezout().runs(&best).iter().map(Run::narrowed).collect();
        let Some(runs) = runs else { refuse!(Internal, "a run of moves is past 128 bits") };
        Ok(Ok(Way::Runs(runs)))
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

    fn by_wave(
        &self,
        (from, to): (Point, Point),
        traced: bool,
    ) -> Result<Result<Way, Unreachable>> {
        let (graph, bounds, progress) = (self.graph(), self.board().bounds(), self.progress());
        let found = if self.wave_size(bounds, from).is_some() {
            meet::search(graph, bounds, (from, to), traced, &progress)?
        } else {
            let least = self.lower_bound(from, to).unwrap_or(0);
            map::between(graph, (from, to), least, traced, &progress)?
                .ok_or_else(|| self.unsettled())?
        };
        let way = |(length, runs)| if traced { Way::Runs(runs) } else { Way::Untraced(length) };
        Ok(found.map(way).ok_or_else(|| self.obstacle(from, to)))
    }

    /// Why no search could answer on a board that is too large for a wave.
    fn unsettled(&self) -> Error {
        let cause = match (self.graph().traits().longest, self.board().is_flat()) {
            (FAR, true) => "no route of this rider could be proved shortest".into(),
            (FAR, false) => "no formula settles this for a rider on a board that wraps".into(),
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

    /// Why a search found no route.
    pub(super) fn obstacle(&self, from: Point, to: Point) -> Unreachable {
        let otherwise =
            if self.board().has_blocks() { Unreachable::Blocked } else { Unreachable::Edges };
        self.formula().obstacle(from, to).unwrap_or(otherwise)
    }
}
