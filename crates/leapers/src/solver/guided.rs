//! The searches that the empty board's distances guide, in the order that the plan gives.

use super::Solver;
use super::distance::Way;
use super::plan::{self, Facts, Stage};
use crate::answer::Runs;
use crate::formula::Formula;
use crate::search::astar::{self, Outcome};
use crate::search::far::{Budget, EmptyBoard, Hazards, Trip};
use crate::square::Point;
use crate::{Error, Progress, Result, Unreachable};

impl EmptyBoard for Formula {
    fn bound(&self, from: Point, to: Point) -> Option<i128> {
        self.bound(from, to).ok()
    }

    fn distance(&self, from: Point, to: Point) -> Result<Option<i128>> {
        Ok(self.bound(from, to).ok())
    }

    fn runs(&self, from: Point, to: Point, distance: i128) -> Result<Runs<i128>> {
        self.runs(from, to, distance, Progress::idle())
    }
}

impl Solver {
    /// `None` if the budget runs out. What an answer cost is taken from the budget.
    pub(super) fn by_guided_search(
        &self,
        (from, to): (Point, Point),
        budget: &mut usize,
    ) -> Result<Option<Result<Way, Unreachable>>> {
        let (progress, formula) = (&self.progress(), self.formula());
        formula.sharpen(progress)?;
        let has_formula = formula.leaper().is_some_and(|leaper| leaper.is_exact(from));
        let (least, span) = (self.lower_bound(from, to).unwrap_or(0), self.graph().traits().span());
        for stage in plan::stages(&Facts { has_formula, ..self.facts(from) }, *budget, least, span)
        {
            let (outcome, spent) = match stage {
                Stage::Astar { squares } => {
                    let (bound, mut left) = (|p, q| self.lower_bound(p, q), squares);
                    let outcome =
                        astar::search(self.graph(), bound, (from, to), &mut left, progress)?;
                    (outcome, squares - left)
                }
                Stage::ClearRoute { work } | Stage::Zone { work } => {
                    let mut budget = Budget { left: work, progress };
                    let outcome = match self.among_hazards(stage, (from, to), &mut budget) {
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

    fn among_hazards(
        &self,
        stage: Stage,
        (from, to): (Point, Point),
        budget: &mut Budget,
    ) -> Result<Outcome> {
        let (graph, empty) = (self.graph(), self.formula());
        let Some(least) = EmptyBoard::distance(empty, from, to)? else {
            return Ok(Outcome::NoRoute);
        };
        let hazards = self.prepared.hazards.get_or_init(|| Hazards::new(graph));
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
