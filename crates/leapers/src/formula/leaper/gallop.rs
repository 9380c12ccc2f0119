//! Routes on any board with an exact formula. See docs/algorithms/leaper-boards.md, "Routes".

use crate::formula::leaper::Formula;
use crate::square::Point;
use crate::{Error, Result, Run, limits};

/// The runs of a shortest route, made one at a time.
///
/// Runs are taken from the two ends in turn, since from one end alone a route zigzags into a
/// corner. The target's runs wait on a stack; once that is full only the start advances, so
/// memory is bounded.
#[derive(Clone, Debug)]
pub struct Gallop {
    formula: Formula,
    moves: Vec<Point>,
    from: Point,
    to: Point,
    gap: i128,
    tail: Vec<Run>,
}

impl Gallop {
    /// `formula` must be exact from `from`, and give `distance`.
    pub fn new(formula: &Formula, from: Point, to: Point, distance: i128) -> Self {
        let (formula, moves) = (formula.clone(), formula.piece.points());
        Self { formula, moves, from, to, gap: distance, tail: Vec::new() }
    }

    /// Takes a run from each end, and returns the start's.
    fn advance(&mut self) -> Option<Run> {
        let run = self.longest_run(self.from, self.to)?;
        (self.from, self.gap) = (self.from + run.displacement(), self.gap - run.length());
        if self.gap > 0 && self.tail.len() < limits::RUNS {
            let back = self.longest_run(self.to, self.from)?;
            (self.to, self.gap) = (self.to + back.displacement(), self.gap - back.length());
            self.tail.push(back.reversed());
        }
        Some(run)
    }

    /// The run of one or two moves from `here` that goes furthest along a shortest route.
    fn longest_run(&self, here: Point, goal: Point) -> Option<Run> {
        let on_board = |p| self.formula.bounds.contains(p);
        let on_route =
            |p, played| on_board(p) && self.formula.bound(p, goal) == Ok(self.gap - played);
        let mut best: Option<Run> = None;
        let mut consider = |moves: &[Point]| {
            let (length, last) = (moves.len() as i128, moves[moves.len() - 1]);
            let net = moves.iter().fold(Point::default(), |sum, &step| sum + step);
            // The board is convex, so the first and the last turn vouch for those between.
            let fits = |turns: i128| {
                let end = here + net * turns;
                on_board(end - last) && on_route(end, turns * length)
            };
            let to_beat = best.as_ref().map_or(0, Run::length) / length;
            if to_beat < self.gap / length && fits(to_beat + 1) {
                let repeat = last_true(to_beat + 1, self.gap / length, fits);
                best = Some(Run { repeat, moves: moves.to_vec() });
            }
        };
        let firsts: Vec<_> = self.moves.iter().filter(|&&step| on_route(here + step, 1)).collect();
        for &&first in &firsts {
            consider(&[first]);
        }
        for &&first in &firsts {
            for &second in self.moves.iter().filter(|&&step| step != first && step != -first) {
                consider(&[first, second]);
            }
        }
        best
    }
}

impl Iterator for Gallop {
    type Item = Result<Run>;

    fn next(&mut self) -> Option<Result<Run>> {
        if self.gap == 0 {
            return self.tail.pop().map(Ok);
        }
        let stuck = || Error::Internal("no move lowers the distance".into());
        Some(self.advance().ok_or_else(stuck))
    }
}

/// The largest k <= `most` that `holds`, which is true at `known` and never turns true again.
fn last_true(mut known: i128, mut most: i128, holds: impl Fn(i128) -> bool) -> i128 {
    let mut stride = 1;
    while known < most {
        let trial = known + stride.min((most - known + 1) / 2);
        if holds(trial) {
            (known, stride) = (trial, stride * 2);
        } else {
            most = trial - 1;
        }
    }
    known
}
