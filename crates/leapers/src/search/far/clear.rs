//! The quick first try: a route that meets no obstacle, and that a bound proves to be shortest.
//!
//! First comes the empty board's own route. Then each end is searched a few moves deep. Every route
//! passes both frontiers, so the empty board's least distance between them is a bound.
//! This needs no margins, so it also serves very long leaps, and any wrapped board.

use super::{Budget, EmptyBoard, STORING_WORK, Stretch, Trip};
use crate::search::sparse::SparseWave;
use crate::square::Point;
use crate::{Result, Run};

/// The pairs of squares that are compared at one depth, which is a few milliseconds' worth.
const MOST_PAIRS: u128 = 100_000;

/// On a flat board the zone's search comes next, so only so many pairs are compared for each
/// square that a leap spans. That costs less than one margin does.
const PAIRS_PER_SQUARE: u128 = 64;

/// The routes tried at one depth, and the runs followed in each.
const MOST_TRIES: usize = 24;
const MOST_RUNS: usize = 200;

/// A frontier that does not grow is in a corridor, which is a job for the zone.
const MOST_DEPTH: i128 = 64;

/// Going deep pays only where A* would have far to go.
const MOVES_PER_DEPTH: i128 = 256;

impl<E: EmptyBoard> Trip<'_, E> {
    /// A shortest route, if this finds one.
    pub fn clear_route(&self, budget: &mut Budget) -> Result<Option<Vec<Run>>> {
        if let Some(runs) = self.clear_shortcut(&self.whole(), budget)? {
            return Ok(Some(runs));
        }
        let most_pairs = match self.flat_leap() {
            Some(leap) => leap.pow(2).saturating_mul(PAIRS_PER_SQUARE).min(MOST_PAIRS),
            None if self.graph.board().is_flat() => return Ok(None),
            None => MOST_PAIRS,
        };
        let mut ahead = SparseWave::new(self.graph, self.from);
        let mut behind = SparseWave::new(self.graph.reversed(), self.to);
        for depth in 1..=MOST_DEPTH.min(self.least / MOVES_PER_DEPTH) {
            let fits = ahead.advance(budget.progress)? && behind.advance(budget.progress)?;
            let pairs = ahead.frontier().len() as u128 * behind.frontier().len() as u128;
            if !fits || pairs > most_pairs {
                break;
            } else if depth.count_ones() > 1 {
                continue;
            }
            budget.spend(pairs as u64)?;
            let shortest = self.shortest_between(ahead.frontier(), behind.frontier(), budget)?;
            for shortcut in shortest.iter().step_by(shortest.len().div_ceil(MOST_TRIES).max(1)) {
                if let Some(middle) = self.clear_shortcut(shortcut, budget)? {
                    let first = ahead.way_back(shortcut.from).into_iter().rev();
                    let first = self.graph.runs_through(first)?;
                    let last = self.graph.runs_through(behind.way_back(shortcut.to))?;
                    return Ok(Some([first, middle, last].concat()));
                }
            }
        }
        Ok(None)
    }

    /// The longer leap, without any common factor, if the piece is one plain leaper on a flat board.
    fn flat_leap(&self) -> Option<u128> {
        let piece = self.graph.plain_leaps().and(self.graph.traits().leaper)?;
        self.graph.board().is_flat().then(|| piece.reduced().0.b() as u128)
    }

    /// The shortcuts that no route from one of `starts` to one of `targets` can beat.
    fn shortest_between(
        &self,
        starts: &[Point],
        targets: &[Point],
        budget: &mut Budget,
    ) -> Result<Vec<Stretch>> {
        let (mut least, mut shortest) = (i128::MAX, Vec::new());
        for (&from, &to) in starts.iter().flat_map(|from| targets.iter().map(move |to| (from, to)))
        {
            let Some(bound) = self.empty.bound(from, to).filter(|&bound| bound <= least) else {
                continue;
            };
            let distance = self.empty.distance(from, to, bound, budget)?;
            let Some(moves) = distance.filter(|&moves| moves <= least) else { continue };
            let shortcut = Stretch { from, to, moves };
            // On a flat board every move of a leaper changes the colour, so a detour takes two more.
            let is_barred = self.graph.board().is_flat() && self.is_barred(&shortcut);
            let bound = if is_barred { moves + 2 } else { moves };
            if bound < least {
                least = bound;
                shortest.clear();
            }
            if !is_barred {
                shortest.push(shortcut);
            }
        }
        Ok(shortest)
    }

    /// Whether the only shortest route is one move repeated, and lands on a blocked square.
    fn is_barred(&self, &Stretch { from, to, moves }: &Stretch) -> bool {
        let straight = self.graph.leaps().iter().find(|&&step| step * moves == to - from);
        straight.is_some_and(|&step| {
            self.meets_obstacle(from, &Run { repeat: moves, moves: vec![step] })
        })
    }

    fn meets_obstacle(&self, here: Point, run: &Run) -> bool {
        self.obstacles.on_run(self.graph.board(), here, run).next().is_some()
    }

    /// The empty board's route for a shortcut, unless it meets an obstacle.
    fn clear_shortcut(&self, shortcut: &Stretch, budget: &mut Budget) -> Result<Option<Vec<Run>>> {
        let (mut here, mut runs) = (shortcut.from, Vec::new());
        for run in self.empty.runs(shortcut.from, shortcut.to, shortcut.moves)? {
            let run = run?;
            budget.spend(STORING_WORK)?;
            if runs.len() == MOST_RUNS || self.meets_obstacle(here, &run) {
                return Ok(None);
            }
            here = self.graph.board().after_run(here, &run);
            runs.push(run);
        }
        Ok(Some(runs))
    }
}
