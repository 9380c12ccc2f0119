//! Makes the attempts that `plan::surveys` lists, to find a board's components and distances.

use super::{check_survey_size, displacements};
use crate::search::survey::{
    Adjacency, Allowance, Components, Eccentricities, Padded, Start, Symmetry, Terrain, Totals,
    sweep,
};
use crate::solver::plan::costs::{UNLIMITED, Work};
use crate::solver::plan::surveys::{Attempt, Rides, Scope, Searches};
use crate::solver::plan::{Solved, first_answer};
use crate::{Result, Solver};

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
        let prices = self.survey_scope(false).prices();
        Components::count(&Terrain::new(self.graph(), prices, &self.progress())?)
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
        let terrain = || Terrain::new(graph, scope.prices(), progress);
        let (components, totals) = match attempt {
            Attempt::Padded => {
                let Some(padded) = Padded::new(graph) else { return Ok(None) };
                let totals = padded.sweep(&Vec::from_iter(starts), scope.sums, progress)?;
                (padded.components(), Some(totals))
            }
            Attempt::Sweep(rides) => {
                let (adjacency, mut starts) = (self.adjacency(rides)?, Vec::from_iter(starts));
                let totals = sweep(&adjacency, &mut starts, scope.sums, u64::MAX, progress)?;
                (adjacency.components(progress)?, totals)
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
        let ceiling = if self.board().has_blocks() { None } else { self.formula().most_moves() };
        let Some(bounds) = Eccentricities::new(terrain, all, ceiling, allowance)? else {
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
                let adjacency = self.adjacency(rides)?;
                sweep(&adjacency, &mut starts, scope.sums, most_visits, terrain.progress)
                    .map(Into::into)
            }
            Searches::Waves => Ok(Some(terrain.totals(&starts, |wave| wave.size())?).into()),
        };
        Ok(Some(first_answer(attempts, make, || scope.refusal())?.answer))
    }

    fn adjacency(&self, rides: Rides) -> Result<Adjacency> {
        match rides {
            Rides::Listed => Adjacency::new(self.graph(), &self.progress()),
            Rides::AlongLines => Adjacency::with_lines(self.graph(), &self.progress()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, Grid, Shape, Wrap};

    fn figures(Measures { components, totals }: Measures, sums: bool) -> [u128; 4] {
        let [pairs, distance] = if sums { [totals.pairs.into(), totals.distance] } else { [0, 0] };
        [components.into(), totals.diameter().into(), pairs, distance]
    }

    /// The library's tests compare the sweep of a small board with plain search.
    #[test]
    fn every_attempt_agrees_with_a_sweep() {
        const BOUNDS: Attempt = Attempt::Bounds(Allowance { trial: UNLIMITED, total: UNLIMITED });
        let (mut rng, mut padded) = (fastrand::Rng::with_seed(1), 0);
        let undirected = ["knight", "wazir", "2,2", "gnu", "3,30", "0,0", "only 2,1 -2,-1", "NN"];
        let directed = ["horse", "nZ", "gold", "crab", "fW", "fN", "fR", "fsW", "fF", "fRbF"];
        for piece in undirected.into_iter().chain(directed).flat_map(|piece| [piece; 12]) {
            let longest = if rng.u8(..6) == 0 { [3, 700] } else { [32, 32] };
            let [width, height] = longest.map(|side| rng.usize(1..=side));
            let share = rng.u8(..3);
            let blocked: Vec<_> = (0..width * height).map(|_| rng.u8(..8) < share).collect();
            let grid = Grid::from_fn(width, height, |x, y| blocked[y * width + x]).unwrap();
            let wrap = [Wrap::None, Wrap::None, Wrap::X, Wrap::Y][rng.usize(..4)];
            let board = Board::from(grid).with_wrap(wrap).unwrap();
            let solver = Solver::for_moves(piece.parse().unwrap(), board);
            let by = |attempt, sums| {
                let measures = solver.attempt_survey(attempt, &solver.survey_scope(sums));
                measures.unwrap().map(|measures| figures(measures, sums))
            };
            let context = format!("{piece} on {width}x{height}, {share}/8 blocked, {wrap:?}");
            let expected = by(Attempt::Sweep(Rides::Listed), true);
            assert_eq!(by(Attempt::EveryStart, true), expected, "{context}");
            assert_eq!(by(BOUNDS, false).unwrap()[..2], expected.unwrap()[..2], "{context}");
            if let found @ Some(_) = by(Attempt::Padded, true) {
                assert_eq!(found, expected, "{context}");
                padded += 1;
            }
        }
        assert!(padded > 20, "{padded}");
    }

    #[test]
    fn bounds_answer_within_their_allowance_or_give_up() {
        let square = Board::from(Shape::rectangle(200, 200).unwrap());
        let cylinder = square.clone().with_wrap(Wrap::X).unwrap().with_blocked([(7, 7)]).unwrap();
        let diameter = |piece: &str, board: &Board| {
            let solver = Solver::for_moves(piece.parse().unwrap(), board.clone());
            let attempt = Attempt::Bounds(Allowance { trial: 10_000_000, total: 20_000_000 });
            let measures = solver.attempt_survey(attempt, &solver.survey_scope(false)).unwrap();
            measures.map(|measures| measures.totals.diameter())
        };
        assert_eq!(diameter("king", &square), Some(199));
        assert_eq!(diameter("shogi-knight", &cylinder), Some(99));
        assert_eq!(diameter("knight", &cylinder), None);
    }
}
