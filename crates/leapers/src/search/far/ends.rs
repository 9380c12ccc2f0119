//! The quick first try: a route that attains the empty board's bound and meets no hazard.
//!
//! It needs no guards, so it also serves leapers that are too large for them.

use super::{Budget, EmptyBoard, KEEPING_WORK, Pair, Trip};
use crate::search::sparse::SparseWave;
use crate::square::Point;
use crate::{Result, Run};

/// The pairs of squares compared at one depth: a few for each square that a leap spans, which
/// costs less than one guard does, up to a few milliseconds' worth.
const PAIRS_PER_SQUARE: u128 = 64;
const MOST_PAIRS: u128 = 100_000;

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
        if let Some(runs) = self.clear_leg(&self.ends(), budget)? {
            return Ok(Some(runs));
        }
        let Some(piece) = self.graph.traits().leaper.filter(|_| self.graph.lame().is_empty())
        else {
            return Ok(None);
        };
        let spanned = (piece.reduced().0.b() as u128).pow(2);
        let most_pairs = spanned.saturating_mul(PAIRS_PER_SQUARE).min(MOST_PAIRS);
        let [mut heads, mut tails] =
            [self.from, self.to].map(|end| SparseWave::new(self.graph, end));
        for depth in 1..=MOST_DEPTH.min(self.least / MOVES_PER_DEPTH) {
            let fits = heads.advance(budget.progress)? && tails.advance(budget.progress)?;
            let pairs = heads.frontier().len() as u128 * tails.frontier().len() as u128;
            if !fits || pairs > most_pairs {
                break;
            } else if depth.count_ones() > 1 {
                continue;
            }
            budget.spend(pairs as u64)?;
            let pairs = self.nearest_pairs(heads.frontier(), tails.frontier());
            for pair in pairs.iter().step_by(pairs.len().div_ceil(MOST_TRIES).max(1)) {
                if let Some(middle) = self.clear_leg(pair, budget)? {
                    let first =
                        self.graph.runs_through(heads.way_back(pair.head).into_iter().rev())?;
                    let last = self.graph.runs_through(tails.way_back(pair.tail))?;
                    return Ok(Some([first, middle, last].concat()));
                }
            }
        }
        Ok(None)
    }

    /// The pairs whose distance on the empty board no route from a head to a tail can beat.
    fn nearest_pairs(&self, heads: &[Point], tails: &[Point]) -> Vec<Pair> {
        let (mut least, mut pairs) = (i128::MAX, Vec::new());
        for (&head, &tail) in heads.iter().flat_map(|head| tails.iter().map(move |t| (head, t))) {
            let Some(distance) = self.empty.bound(head, tail).filter(|&d| d <= least) else {
                continue;
            };
            let pair = Pair { head, tail, distance };
            // Every move of a leaper changes the colour, so a detour takes two more.
            let bound = if self.is_barred(&pair) { distance + 2 } else { distance };
            if bound < least {
                least = bound;
                pairs.clear();
            }
            if bound == distance {
                pairs.push(pair);
            }
        }
        pairs
    }

    /// Whether the only shortest route is one move repeated, and lands on a blocked square.
    fn is_barred(&self, &Pair { head, tail, distance }: &Pair) -> bool {
        let straight = self.graph.leaps().iter().find(|&&step| step * distance == tail - head);
        straight.is_some_and(|&step| {
            self.hazards.on_run(head, &Run { repeat: distance, moves: vec![step] }).next().is_some()
        })
    }

    /// The empty board's route for a pair, unless it meets a hazard.
    fn clear_leg(&self, pair: &Pair, budget: &mut Budget) -> Result<Option<Vec<Run>>> {
        let (mut here, mut runs) = (pair.head, Vec::new());
        for run in self.empty.runs(pair.head, pair.tail, pair.distance)? {
            let run = run?;
            budget.spend(KEEPING_WORK)?;
            if runs.len() == MOST_RUNS || self.hazards.on_run(here, &run).next().is_some() {
                return Ok(None);
            }
            here = here + run.displacement();
            runs.push(run);
        }
        Ok(Some(runs))
    }
}
