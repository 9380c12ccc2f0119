//! Routes of riders on a flat board, found by arithmetic, without listing the squares of a ride.
//!
//! One move is checked directly, two meet where two lines cross, and `three` solves for three. A
//! longer route joins two breadth-first searches by three moves. `squeeze` is a search of its own
//! for the rook and its like. See docs/algorithms/guided-search.md, "Long rides".

pub mod squeeze;
mod three;

use std::collections::hash_map::Entry;
use std::ops::Range;

use rustc_hash::FxHashMap;
pub use three::ThreeMoves;
use three::rays;

use super::Outcome;
use super::far::Budget;
use crate::error::refuse;
use crate::graph::{Graph, Ride};
use crate::square::Point;
use crate::{Result, Run, limits};

/// A ride is followed to its end if that is within so many repeats, and a small part of the budget.
const WHOLE_RIDE: u64 = 4096;
const WHOLE_SHARE: u64 = 1024;

/// The work of storing a square.
const STORING_WORK: u64 = 8;

/// A shortest route, if it can be proved to be one. Fails with `TooLarge` past the budget.
///
/// It is known to have at least `wanted.start` moves. If it has `wanted.end` or more, the outcome
/// may be `NoRoute`.
pub fn search(
    graph: &Graph,
    ends @ (from, to): (Point, Point),
    wanted: Range<i128>,
    budget: &mut Budget,
) -> Result<Outcome> {
    if let Some(runs) = within_two_moves(graph, ends, budget)? {
        return Ok(Outcome::Found(runs));
    } else if wanted.end <= 3 || rides_one_line(graph) {
        return Ok(Outcome::NoRoute);
    }
    let mut three = ThreeMoves::new(graph);
    match three.join(&[from], &[to], budget)? {
        Some(squares) => graph.runs_through(squares).map(Outcome::Found),
        None => from_both_ends(three, graph, ends, wanted, budget),
    }
}

/// A shortest route, if one has at most two moves.
fn within_two_moves(
    graph: &Graph,
    (from, to): (Point, Point),
    budget: &mut Budget,
) -> Result<Option<Vec<Run>>> {
    if from == to {
        return Ok(Some(Vec::new()));
    } else if graph.is_legal(from, to - from, budget.progress)? {
        return graph.runs_through([from, to]).map(Some);
    }
    budget.spend((graph.steps().count() * graph.rides().len()) as u64)?;
    let middles = graph.midpoints(from, to, budget.progress)?;
    middles.first().map(|&middle| graph.runs_through([from, middle, to])).transpose()
}

/// Whether the piece only rides one step without limit, as the lance does, and perhaps back. Then
/// one move gets wherever several do.
pub fn rides_one_line(graph: &Graph) -> bool {
    let Some(first) = graph.rides().first() else { return false };
    let is_along =
        |ride: &Ride| ride.most.is_none() && [ride.step, -ride.step].contains(&first.step);
    graph.single_steps().next().is_none() && graph.rides().iter().all(is_along)
}

/// Breadth-first search from two ends that `three` could not join, whose last levels it joins in
/// turn. Each failure proves the distance to be one more, until a ride is cut short.
fn from_both_ends(
    mut three: ThreeMoves,
    graph: &Graph,
    (from, to): (Point, Point),
    wanted: Range<i128>,
    budget: &mut Budget,
) -> Result<Outcome> {
    if wanted.end <= 4 && three.has_missed_none {
        return Ok(Outcome::NoRoute);
    }
    let mut sides = [Side::new(graph, from, budget)?, Side::new(graph.reversed(), to, budget)?];
    // Whether the levels that were joined so far had no square missing.
    let mut is_whole = true;
    for moves in 4.. {
        let [ahead, behind] = &sides;
        let has_none_shorter = is_whole && three.has_missed_none || moves <= wanted.start;
        let is_shut_off = ahead.is_shut_off_from(to) || behind.is_shut_off_from(from);
        if is_shut_off || has_none_shorter && moves >= wanted.end {
            return Ok(Outcome::NoRoute);
        } else if !has_none_shorter {
            break;
        }
        // The side that goes a level deeper: one that is still whole, or else the smaller.
        let rank = |side: &Side| (!side.is_whole, side.next.len());
        let deeper = usize::from(rank(behind) < rank(ahead));
        let levels = [(&ahead.next, &behind.level), (&ahead.level, &behind.next)];
        is_whole &= sides[deeper].is_whole;
        // If that level has only samples, the other side's may hold a route that they miss.
        for side in [deeper, 1 - deeper].into_iter().take(if is_whole { 1 } else { 2 }) {
            let (starts, targets) = levels[side];
            if let Some([first, second, third, fourth]) = three.join(starts, targets, budget)? {
                let before = ahead.way_back(first).into_iter().rev();
                let squares = before.chain([second, third]).chain(behind.way_back(fourth));
                return graph.runs_through(squares).map(Outcome::Found);
            }
        }
        sides[deeper].advance(budget)?;
    }
    Ok(Outcome::OverBudget)
}

/// The search from one end, which looks one level ahead.
struct Side<'a> {
    graph: &'a Graph,
    parents: FxHashMap<Point, Option<Point>>,
    level: Vec<Point>,
    next: Vec<Point>,
    /// Whether no square is missing, from `next` or before it.
    is_whole: bool,
}

impl<'a> Side<'a> {
    fn new(graph: &'a Graph, end: Point, budget: &mut Budget) -> Result<Self> {
        let parents = FxHashMap::from_iter([(end, None)]);
        let mut side = Self { graph, parents, level: Vec::new(), next: vec![end], is_whole: true };
        side.advance(budget).map(|()| side)
    }

    fn advance(&mut self, budget: &mut Budget) -> Result<()> {
        budget.spend(STORING_WORK)?;
        self.level = std::mem::take(&mut self.next);
        let longest = WHOLE_RIDE.min(budget.left / WHOLE_SHARE).max(1).into();
        let mut found = Vec::new();
        for &square in &self.level {
            for ray in rays(self.graph, square, budget)? {
                if self.parents.len() > limits::GUIDED_SQUARES {
                    refuse!(TooLarge, "the rides reach too many squares to keep");
                }
                let is_short = ray.most <= longest;
                self.is_whole &= is_short;
                let tried: Vec<_> = match is_short {
                    true => (1..=ray.most).collect(),
                    false => samples().take_while(|&repeats| repeats <= ray.most).collect(),
                };
                budget.spend(STORING_WORK * tried.len() as u64)?;
                for repeats in tried {
                    let next = square + ray.step * repeats;
                    // Further out, the products that join two squares could overflow.
                    if next.length() > 4 * i128::from(limits::VALUE) {
                        self.is_whole = false;
                    } else if let Entry::Vacant(slot) = self.parents.entry(next) {
                        slot.insert(Some(square));
                        found.push((repeats, next));
                    }
                }
            }
        }
        // Every direction gets an early turn.
        found.sort_by_key(|&(repeats, _)| repeats);
        self.next = found.into_iter().map(|(_, square)| square).collect();
        Ok(())
    }

    fn is_shut_off_from(&self, other: Point) -> bool {
        self.is_whole && self.next.is_empty() && !self.parents.contains_key(&other)
    }

    fn way_back(&self, square: Point) -> Vec<Point> {
        std::iter::successors(Some(square), |p| self.parents[p]).collect()
    }
}

/// The repeats that are tried of a long ride: the first few, and three at every scale.
fn samples() -> impl Iterator<Item = i128> {
    (1..=8).chain((2..=30).flat_map(|power| (0..3).map(move |more| 4_i128.pow(power) + more)))
}

#[cfg(test)]
mod tests;
