//! The searches that the empty board's distances guide: A*, and those that cross open ground
//! by formula or by arithmetic.

use super::Solver;
use super::distance::{Finding, Way};
use super::plan::Attempted;
use super::plan::costs::{ASTAR_SQUARE, FAR_STEP, GUIDED_SEARCH, Work};
use super::plan::distance::Attempt;
use crate::answer::Runs;
use crate::error::refuse;
use crate::formula::Formula;
use crate::search::far::{Budget, EmptyBoard, Hazards, Trip};
use crate::search::{Outcome, astar, rides};
use crate::square::Point;
use crate::{Error, Progress, Result};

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
    /// Makes one of the guided attempts, and adds the work that it counted to `work`.
    pub(super) fn by_guided_search(
        &self,
        attempt: Attempt,
        ends: (Point, Point),
        work: &mut Work,
    ) -> Result<Attempted<Finding>> {
        let progress = self.cancellation();
        if !matches!(attempt, Attempt::Rides { uses_formula: false, .. }) {
            self.formula().sharpen(progress)?;
        }
        let outcome = match attempt {
            Attempt::Astar { budget } => {
                let squares = (budget / ASTAR_SQUARE) as usize;
                let (bound, mut left) = (|p, q| self.lower_bound(p, q), squares);
                let outcome = astar::search(self.graph(), bound, ends, &mut left, progress);
                *work += (squares - left) as u64 * ASTAR_SQUARE;
                outcome
            }
            Attempt::ClearRoute { budget } | Attempt::Zone { budget } => {
                self.with_budget(budget, work, |budget| self.among_hazards(attempt, ends, budget))
            }
            Attempt::Rides { budget, uses_formula } => {
                self.with_budget(budget, work, |budget| self.by_rides(ends, uses_formula, budget))
            }
            other => refuse!(Internal, "{other:?} is no guided search"),
        };
        Ok(self.attempted(ends, outcome?, Way::Runs))
    }

    /// Runs a search that counts in steps of its own, and adds the work that it counted to `work`.
    fn with_budget(
        &self,
        budget: Work,
        work: &mut Work,
        search: impl FnOnce(&mut Budget) -> Result<Outcome>,
    ) -> Result<Outcome> {
        let steps = budget / FAR_STEP;
        let mut budget = Budget { left: steps, progress: self.cancellation() };
        let outcome = search(&mut budget);
        *work += (steps - budget.left) * FAR_STEP + GUIDED_SEARCH;
        outcome
    }

    fn by_rides(
        &self,
        ends @ (from, to): (Point, Point),
        uses_formula: bool,
        budget: &mut Budget,
    ) -> Result<Outcome> {
        if !uses_formula {
            return rides::search(self.graph(), ends, self.graph().least_moves(from, to), budget);
        }
        let mut least = self.lower_bound(from, to).unwrap_or(0);
        // The empty board's route may be clear, and is a bound if not. The search needs neither.
        match self.board().has_blocks().then(|| self.by_formula(ends, true).ok()).flatten() {
            Some(Ok(Way::Runs(runs))) if self.graph().allows(from, &runs, budget.progress)? => {
                return Ok(Outcome::Found(runs));
            }
            Some(Ok(way)) => least = way.length(),
            Some(Err(_)) => return Ok(Outcome::NoRoute),
            None => {}
        }
        rides::search(self.graph(), ends, least, budget)
    }

    fn among_hazards(
        &self,
        attempt: Attempt,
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
        Ok(match attempt {
            Attempt::Zone { .. } => trip.route(budget)?.map_or(Outcome::NoRoute, Outcome::Found),
            _ => trip.clear_route(budget)?.map_or(Outcome::OverBudget, Outcome::Found),
        })
    }
}

#[cfg(test)]
mod tests;
