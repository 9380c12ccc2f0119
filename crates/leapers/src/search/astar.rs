//! A* with the distance on the empty board as its lower bound.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{Steps, Terrain, opposite, reversed};
use crate::formula::leaper::Formula;
use crate::square::Point;
use crate::{Board, Progress, Result};

/// What a search within a budget came to.
pub enum Outcome {
    Found(Steps),
    NoRoute,
    OverBudget,
}

/// Searches from both ends in turn, so that either end can prove to be walled in.
/// Every square visited is taken from `budget`.
pub fn search(
    terrain @ Terrain { formula, .. }: &Terrain,
    (from, to): (Point, Point),
    budget: &mut usize,
    progress: &Progress,
) -> Result<Outcome> {
    let Ok(least) = formula.bound(from, to) else { return Ok(Outcome::NoRoute) };
    let moves = formula.piece.moves();
    let [mut forward, mut backward] =
        [(from, to), (to, from)].map(|ends| Hunt::new(terrain, &moves, ends, least));
    // A first turn long enough for a direct route spares most queries the second search.
    let turn = (3 * least).clamp(32, 1 << 14) as usize;
    while *budget > 0 {
        progress.check()?;
        match forward.run(turn, budget) {
            Outcome::OverBudget => {}
            outcome => return Ok(outcome),
        }
        match backward.run(turn, budget) {
            Outcome::OverBudget => {}
            Outcome::Found(steps) => return Ok(Outcome::Found(reversed(steps))),
            Outcome::NoRoute => return Ok(Outcome::NoRoute),
        }
    }
    Ok(Outcome::OverBudget)
}

/// A square to expand, with a bit for each move that has been tried from it.
#[derive(Clone, Copy)]
struct Lead {
    square: Point,
    moves: u32,
    tried: u8,
}

struct Hunt<'a> {
    formula: &'a Formula,
    board: &'a Board,
    moves: &'a [Point],
    goal: Point,
    /// The fewest moves known to each square, and the last of them.
    best: FxHashMap<Point, (u32, u8)>,
    /// No route is shorter than this. The leads that might give such a route are in `current`.
    least: i128,
    current: Vec<Lead>,
    later: BTreeMap<i128, Vec<Lead>>,
}

impl<'a> Hunt<'a> {
    fn new(
        Terrain { formula, board }: &'a Terrain,
        moves: &'a [Point],
        (start, goal): (Point, Point),
        least: i128,
    ) -> Self {
        let best = FxHashMap::from_iter([(start, (0, 0))]);
        let current = vec![Lead { square: start, moves: 0, tried: 0 }];
        Self { formula, board, moves, goal, best, least, current, later: BTreeMap::new() }
    }

    fn run(&mut self, turn: usize, budget: &mut usize) -> Outcome {
        let stop = budget.saturating_sub(turn);
        while *budget > stop {
            let Some(lead) = self.current.pop() else {
                let Some(next) = self.later.pop_first() else { return Outcome::NoRoute };
                (self.least, self.current) = next;
                continue;
            };
            if lead.square == self.goal {
                return Outcome::Found(self.steps());
            }
            // A narrow board's bound is not consistent, so a square may have been reopened.
            if self.best[&lead.square].0 == lead.moves {
                *budget = budget.saturating_sub(self.expand(lead));
            }
        }
        Outcome::OverBudget
    }

    /// Tries moves, the best aimed first, until one may lie on a route of the least length.
    /// Diving at once spares the bound on all the others. Returns the squares visited.
    fn expand(&mut self, mut lead: Lead) -> usize {
        let (way, mut visited) = (self.goal - lead.square, 0);
        // Only the order depends on this, so a rough direction will do.
        let scale = |p: Point| p.x.abs().max(p.y.abs()).max(1).ilog2().saturating_sub(30);
        let (coarse, fine) = (scale(way), scale(self.moves[0]));
        let aim = |step: Point| {
            (way.x >> coarse) as i64 / 2 * (step.x >> fine) as i64
                + (way.y >> coarse) as i64 / 2 * (step.y >> fine) as i64
        };
        while let Some(index) = (0..self.moves.len())
            .filter(|i| lead.tried >> i & 1 == 0)
            .max_by_key(|&i| aim(self.moves[i]))
        {
            lead.tried |= 1 << index;
            let next =
                Lead { square: lead.square + self.moves[index], moves: lead.moves + 1, tried: 0 };
            let known = |&(moves, _): &(u32, u8)| moves <= next.moves;
            if !self.board.is_open(next.square) || self.best.get(&next.square).is_some_and(known) {
                continue;
            }
            let Ok(rest) = self.formula.bound(next.square, self.goal) else { continue };
            self.best.insert(next.square, (next.moves, index as u8));
            visited += 1;
            let length = rest + i128::from(next.moves);
            if length <= self.least {
                self.current.extend([lead, next]);
                break;
            }
            self.later.entry(length).or_default().push(next);
        }
        visited
    }

    fn steps(&self) -> Steps {
        let (mut here, mut back) = (self.goal, Steps::new());
        while let (1.., step) = self.best[&here] {
            back.push(opposite(step));
            here = here - self.moves[usize::from(step)];
        }
        reversed(back)
    }
}
