//! The searches that the empty board's distances guide, in the order that the plan gives.

use super::Solver;
use super::distance::Way;
use super::plan::{self, Facts, Stage};
use crate::answer::Runs;
use crate::formula::Formula;
use crate::search::far::{Budget, EmptyBoard, Hazards, Trip};
use crate::search::{Outcome, astar, rides};
use crate::square::Point;
use crate::{Error, Progress, Result, Unreachable};

/// A solver's formula, as the search among blocked squares sees it.
struct Empty<'a> {
    formula: &'a Formula,
    /// Whether the formula's bound is the distance already.
    is_exact: bool,
    progress: &'a Progress,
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
        budget.spend_on_wave(self.formula.cost(from).map_or(0, |cost| cost.each))?;
        Ok(self.formula.distance(from, to, self.progress)?.ok())
    }

    fn runs(&self, from: Point, to: Point, distance: i128) -> Result<Runs<i128>> {
        self.formula.runs(from, to, distance, self.progress)
    }
}

impl Solver {
    /// `None` if the budget runs out. What an answer cost is taken from the budget.
    pub(super) fn by_guided_search(
        &self,
        (from, to): (Point, Point),
        budget: &mut usize,
    ) -> Result<Option<Result<Way, Unreachable>>> {
        let (facts, progress) = (self.facts(from), self.cancellation());
        if plan::needs_bound(&facts) {
            self.formula().sharpen(progress)?;
        }
        let (least, span) = (self.lower_bound(from, to).unwrap_or(0), self.graph().traits().span());
        for stage in plan::stages(&facts, *budget, least, span) {
            let (outcome, spent) = match stage {
                Stage::Astar { squares } => {
                    let (bound, mut left) = (|p, q| self.lower_bound(p, q), squares);
                    let outcome =
                        astar::search(self.graph(), bound, (from, to), &mut left, progress)?;
                    (outcome, squares - left)
                }
                Stage::ClearRoute { work } | Stage::Zone { work } | Stage::Rides { work } => {
                    let mut budget = Budget { left: work, progress };
                    let outcome = match stage {
                        Stage::Rides { .. } => self.along_rides(&facts, (from, to), &mut budget),
                        _ => self.among_hazards(stage, (from, to), &mut budget),
                    };
                    let outcome = match outcome {
                        Err(Error::TooLarge(_) | Error::Unsupported(_)) => Outcome::OverBudget,
                        outcome => outcome?,
                    };
                    (outcome, ((work - budget.left) / plan::SQUARE_WORK) as usize)
                }
            };
            let found = match outcome {
                Outcome::Found(runs) => Ok(Way::Runs(runs)),
                Outcome::NoRoute => Err(self.obstacle(from, to)),
                Outcome::OverBudget => continue,
            };
            *budget = budget.saturating_sub(spent);
            return Ok(Some(found));
        }
        Ok(None)
    }

    fn along_rides(
        &self,
        facts: &Facts,
        ends @ (from, to): (Point, Point),
        budget: &mut Budget,
    ) -> Result<Outcome> {
        let mut least = self.lower_bound(from, to).unwrap_or(0);
        if plan::needs_bound(facts) && self.board().has_blocks() {
            match self.by_formula(ends, true) {
                Ok(Ok(Way::Runs(runs))) if self.graph().allows(from, &runs, budget.progress)? => {
                    return Ok(Outcome::Found(runs));
                }
                Ok(Ok(way)) => least = way.length(),
                Ok(Err(_)) => return Ok(Outcome::NoRoute),
                Err(Error::TooLarge(_) | Error::Unsupported(_)) => {}
                Err(error) => return Err(error),
            }
        }
        rides::search(self.graph(), ends, least, budget)
    }

    fn among_hazards(
        &self,
        stage: Stage,
        (from, to): (Point, Point),
        budget: &mut Budget,
    ) -> Result<Outcome> {
        let (graph, formula, progress) = (self.graph(), self.formula(), budget.progress);
        let empty = &Empty { formula, is_exact: formula.is_exact(from), progress };
        let Ok(least) = formula.distance(from, to, progress)? else {
            return Ok(Outcome::NoRoute);
        };
        let hazards = self.shared.hazards.get_or_init(|| Hazards::new(graph));
        let trip = Trip {
            graph,
            empty,
            hazards: hazards.as_ref().map_err(Error::clone)?,
            from,
            to,
            least,
        };
        Ok(match stage {
            Stage::Zone { .. } => trip.route(budget)?.map_or(Outcome::NoRoute, Outcome::Found),
            _ => trip.clear_route(budget)?.map_or(Outcome::OverBudget, Outcome::Found),
        })
    }
}

#[cfg(test)]
mod tests;
