//! Makes the attempts that `plan::surveys` lists, to find a board's components and distances.

use super::{check_survey_size, displacements};
use crate::costs::{UNLIMITED, Work};
use crate::search::rides::rides_one_line;
use crate::search::survey::{
    Adjacency, Allowance, Components, Eccentricities, Padded, Start, Symmetry, Terrain, Totals,
    sweep,
};
use crate::solver::plan::surveys::{Attempt, Rides, Scope, Searches};
use crate::solver::plan::{Solved, first_answer};
use crate::{Progress, Result, Solver};

/// The starts whose waves tell what a wave costs on this board.
const SAMPLES: usize = 5;

#[derive(Clone, Copy)]
pub struct Measures {
    pub components: u64,
    pub totals: Totals,
}

impl Solver {
    /// The number of components and the longest distance; with `sums`, all the totals.
    pub(super) fn measure(&self, sums: bool) -> Result<Solved<Measures, Attempt>> {
        check_survey_size(self.board())?;
        let scope = self.survey_scope(sums);
        let make = |attempt| self.attempt_survey(attempt, &scope).map(Into::into);
        first_answer(scope.attempts()?, make, || scope.refusal())
    }

    pub(super) fn count_components(&self) -> Result<u64> {
        Components::count(&self.terrain(&self.survey_scope(false), &self.progress())?)
    }

    fn terrain<'a>(&'a self, scope: &Scope, progress: &'a Progress) -> Result<Terrain<'a>> {
        let ceiling = match self.board().has_blocks() {
            _ if rides_one_line(self.graph()) => Some(1),
            true => None,
            false => self.formula().most_moves(),
        };
        Terrain::new(self.graph(), scope.prices(), ceiling, progress)
    }

    pub(crate) fn survey_scope(&self, sums: bool) -> Scope {
        let (graph, bounds) = (self.graph(), self.board().bounds());
        let (width, height) = (bounds.width() as u64, bounds.height() as u64);
        let endless_rides = graph.rides().iter().filter(|ride| ride.most.is_none()).count() as u64;
        let limited_rides = graph.rides().iter().filter_map(|ride| ride.most);
        let single_steps = graph.single_steps().count() as u64;
        Scope {
            facts: self.facts(bounds.min),
            sums,
            squares: bounds.area(),
            starts: bounds.area().div_ceil(Symmetry::of(graph).images()),
            aspect: width.max(height) / width.min(height),
            steps: single_steps,
            rides: graph.rides().len() as u64,
            endless_rides,
            limited_moves: limited_rides.fold(single_steps, u64::saturating_add),
            can_pad: Padded::suits(graph),
            corner: displacements::corner_side(graph).map(|side| side as u64),
        }
    }

    /// `None` if the attempt gives up.
    fn attempt_survey(&self, attempt: Attempt, scope: &Scope) -> Result<Option<Measures>> {
        let (graph, progress) = (self.graph(), &self.progress());
        let starts = Symmetry::of(graph).starts(graph);
        let terrain = || self.terrain(scope, progress);
        let (components, totals) = match attempt {
            Attempt::Padded => {
                let Some(padded) = Padded::new(graph) else { return Ok(None) };
                let totals = padded.sweep(&Vec::from_iter(starts), scope.sums, progress)?;
                (padded.components(), Some(totals))
            }
            Attempt::Displacements { corner } => {
                let terrain = terrain()?;
                let totals = displacements::totals(self, &terrain, corner as usize, scope.sums)?;
                (Components::count(&terrain)?, Some(totals))
            }
            Attempt::EveryStart => {
                let terrain = terrain()?;
                let totals = self.totals_from(&terrain, starts, scope, UNLIMITED)?;
                (Components::count(&terrain)?, totals)
            }
            Attempt::Bounds(allowance) => return self.by_bounds(&terrain()?, scope, allowance),
        };
        Ok(totals.map(|totals| Measures { components, totals }))
    }

    fn by_bounds(
        &self,
        terrain: &Terrain,
        scope: &Scope,
        allowance: Allowance,
    ) -> Result<Option<Measures>> {
        let Some(all) = Components::of(terrain, allowance.trial)? else { return Ok(None) };
        let components = all.len();
        let Some(bounds) = Eccentricities::new(terrain, all, allowance)? else {
            return Ok(None);
        };
        let budget = match allowance.total {
            UNLIMITED => UNLIMITED,
            total => total.saturating_sub(bounds.spent()),
        };
        let Some(others) = self.totals_from(terrain, bounds.candidates(), scope, budget)? else {
            return Ok(None);
        };
        Ok(Some(Measures { components, totals: bounds.longest()?.merged(others) }))
    }

    /// The totals from these starts. `None`, at once, if they would take more work than `budget`.
    fn totals_from(
        &self,
        terrain: &Terrain,
        starts: impl Iterator<Item = Start> + Clone,
        scope: &Scope,
        budget: Work,
    ) -> Result<Option<Totals>> {
        scope.check_starts(starts.clone().count() as u64)?;
        let mut starts = Vec::from_iter(starts);
        let gap = starts.len().div_ceil(SAMPLES).max(SAMPLES);
        let samples = starts.iter().skip(gap / 2).step_by(gap).map(|start| start.square);
        let wave = terrain.wave_work(&Vec::from_iter(samples))?;
        let attempts = scope.searches(starts.len() as u64, wave, budget);
        if attempts.is_empty() {
            return Ok(None);
        }
        let make = |attempt| match attempt {
            Searches::Sweeps { rides, most_visits } => {
                let adjacency = Adjacency::new(terrain, rides == Rides::AlongLines)?;
                sweep(&adjacency, &mut starts, scope.sums, most_visits, terrain.progress)
                    .map(Into::into)
            }
            Searches::Waves => Ok(Some(terrain.totals(&starts, |wave| wave.size())?).into()),
        };
        Ok(Some(first_answer(attempts, make, || scope.refusal())?.answer))
    }
}

#[cfg(test)]
mod tests;
