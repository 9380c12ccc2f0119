//! Carries out a plan for one pair of squares.

use num_bigint::BigInt;

use super::{Plan, Solver};
use crate::error::refuse;
use crate::search::{Steps, astar, bridge, meet};
use crate::square::Point;
use crate::{Answer, Error, Method, Result, Run, Unreachable, limits};

/// What is known of a shortest route.
pub(crate) enum Way {
    /// The formula gives this distance, and can make a route.
    Formula(i128),
    Runs(Vec<Run>),
    /// The distance, and the moves if they were asked for.
    Steps(u64, Steps),
}

impl Way {
    /// No distance reaches 2^63, but a refusal is better than a wrapped number.
    pub(crate) fn length(&self) -> Result<i64> {
        let length = match self {
            Self::Formula(length) => *length,
            Self::Runs(runs) => runs.iter().map(Run::length).sum(),
            Self::Steps(length, _) => (*length).into(),
        };
        length
            .try_into()
            .map_err(|_| Error::TooLarge(format!("the distance {length} is past 2^63")))
    }
}

impl Answer<Way> {
    /// The distance as arrays hold it: -1 if there is no route.
    pub(crate) fn number(self) -> Result<i64> {
        self.distance.map_or(Ok(-1), |way| way.length())
    }
}

impl Solver {
    pub(crate) fn find(&self, (from, to): (Point, Point), traced: bool) -> Result<Answer<Way>> {
        let plan = self.plan(from)?;
        let budget = &mut if plan == Plan::Guided { self.guided_budget(from) } else { 0 };
        match self.find_directly(plan, (from, to), budget)? {
            Some(answer) => Ok(answer),
            None => self.search_whole((from, to), traced),
        }
    }

    /// The answer, unless it takes a search of the whole board.
    pub(crate) fn find_directly(
        &self,
        plan: Plan,
        (from, to): (Point, Point),
        budget: &mut usize,
    ) -> Result<Option<Answer<Way>>> {
        let by = |method, distance| Ok(Some(Answer { distance, method }));
        match (plan, &self.bezout) {
            (Plan::Formula, _) => {
                by(Method::Formula, self.terrain.formula.bound(from, to).map(Way::Formula))
            }
            (Plan::Gaussian, Some(bezout)) => {
                // A shortest route has fewer than 2^63 moves, each within the limit on values.
                let narrow = |run: Run<BigInt>| run.map(|z| z.try_into().unwrap_or(i128::MAX));
                let runs = |best| Way::Runs(bezout.runs(&best).into_iter().map(narrow).collect());
                by(Method::Gaussian, bezout.solve((to - from).map(BigInt::from)).map(runs))
            }
            (Plan::Guided, _) => {
                if let Err(reason) = self.terrain.formula.bound(from, to) {
                    return by(Method::Formula, Err(reason));
                }
                if *budget == 0 {
                    return Ok(None);
                }
                *budget -= 1;
                let (terrain, progress) = (&self.terrain, self.progress());
                if !self.board().is_grid()
                    && self.terrain.formula.is_exact(from)
                    && let Some(runs) = bridge::search(terrain, (from, to), &progress)?
                {
                    *budget = budget.saturating_sub(50 * runs.len());
                    return by(Method::Search, Ok(Way::Runs(runs)));
                }
                match astar::search(terrain, (from, to), budget, &progress)? {
                    astar::Outcome::Found(steps) => {
                        by(Method::Search, Ok(Way::Steps(steps.len() as u64, steps)))
                    }
                    astar::Outcome::NoRoute => by(Method::Search, Err(self.obstacle(from, to))),
                    astar::Outcome::OverBudget => Ok(None),
                }
            }
            _ => Ok(None),
        }
    }

    fn search_whole(&self, (from, to): (Point, Point), traced: bool) -> Result<Answer<Way>> {
        if self.search_size(self.board().bounds(), from).is_none() {
            refuse!(
                TooLarge,
                "no exact answer within the limits: no formula settles this, a guided search used its budget of {} \
                 squares, and the board has more than the {} squares that can be searched whole",
                limits::GUIDED_SQUARES,
                limits::SEARCH_SQUARES
            );
        }
        let found = meet::search(&self.terrain, (from, to), traced, &self.progress())?;
        let distance = found.map(|(length, steps)| Way::Steps(length, steps));
        Ok(Answer {
            distance: distance.ok_or_else(|| self.obstacle(from, to)),
            method: Method::Search,
        })
    }

    /// Why a search found no route.
    fn obstacle(&self, from: Point, to: Point) -> Unreachable {
        let otherwise =
            if self.board().has_blocks() { Unreachable::Blocked } else { Unreachable::Edges };
        self.terrain.formula.bound(from, to).err().unwrap_or(otherwise)
    }
}
