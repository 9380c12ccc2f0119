//! The searches that the empty board's distances guide, within a budget: A*, and those of `crossing`.

use super::Solver;
use super::distance::{Finding, Way};
use super::plan::distance::Attempt;
use super::plan::{Attempted, Facts};
use crate::Result;
use crate::costs::{FAR_STEP, GUIDED_SEARCH, Work};
use crate::error::refuse;
use crate::search::astar;
use crate::search::far::Budget;
use crate::square::Point;

impl Solver {
    /// Makes one of the guided attempts, and adds the work that it counted to `work`.
    pub(super) fn by_guided_search(
        &self,
        facts: &Facts,
        attempt: Attempt,
        ends: (Point, Point),
        work: &mut Work,
    ) -> Result<Attempted<Finding>> {
        let progress = self.cancellation();
        if !matches!(attempt, Attempt::Rides { uses_formula: false, .. } | Attempt::Squeezed { .. })
        {
            self.formula().sharpen(progress)?;
        }
        let outcome = match attempt {
            Attempt::Astar { budget } => {
                let squares = (budget / facts.astar_square()) as usize;
                let (bound, mut left) = (|p, q| self.lower_bound(p, q), squares);
                let outcome = astar::search(self.graph(), bound, ends, &mut left, progress);
                *work += (squares - left) as u64 * facts.astar_square();
                outcome
            }
            Attempt::ClearRoute { budget }
            | Attempt::Zone { budget }
            | Attempt::Rides { budget, .. }
            | Attempt::Squeezed { budget }
            | Attempt::Unrolled { budget, .. } => {
                // These searches count in steps of their own.
                let steps = budget / FAR_STEP;
                let mut budget = Budget { left: steps, progress };
                let outcome = self.cross(attempt, ends, &mut budget);
                *work += (steps - budget.left) * FAR_STEP + GUIDED_SEARCH;
                if let Attempt::Unrolled { .. } = attempt {
                    // Each query unrolls its own copies of the blocked squares.
                    *work += 4 * facts.blocks.sorting().unwrap_or(0);
                }
                outcome
            }
            other => refuse!(Internal, "{other:?} is no guided search"),
        };
        Ok(self.attempted(ends, outcome?, Way::Runs))
    }
}
