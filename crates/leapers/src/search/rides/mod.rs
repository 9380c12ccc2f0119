//! Rides followed by arithmetic, without listing their squares, on a flat board.
//! See docs/algorithms/guided-search.md, "Long rides".

mod squeeze;
mod three;

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use squeeze::Basis;
use three::{Joiner, rays};

use super::Outcome;
use super::far::Budget;
use crate::error::refuse;
use crate::graph::Graph;
use crate::square::Point;
use crate::{Result, limits};

/// A ride is followed to its end if that is within so many repeats, and a small part of the budget.
const WHOLE_RIDE: u64 = 4096;
const WHOLE_SHARE: u64 = 1024;

/// The work of keeping a square.
const KEEPING_WORK: u64 = 8;

/// A shortest route, if it can be proved to be one. None has fewer than `least` moves.
/// Fails with `TooLarge` past the budget.
pub fn search(
    graph: &Graph,
    (from, to): (Point, Point),
    least: i128,
    budget: &mut Budget,
) -> Result<Outcome> {
    let through = |squares: &[Point]| graph.runs_through(squares.to_vec()).map(Outcome::Found);
    if from == to {
        return through(&[]);
    } else if graph.is_legal(from, to - from, budget.progress)? {
        return through(&[from, to]);
    }
    budget.spend((graph.steps().count() * graph.rides().len()) as u64)?;
    if let Some(&middle) = graph.midpoints(from, to, budget.progress)?.first() {
        return through(&[from, middle, to]);
    }
    match Basis::of(graph) {
        Some(basis) => basis.search(graph, (from, to), budget),
        None => from_both_ends(graph, (from, to), least, budget),
    }
}

/// Breadth-first search from two ends that are over two moves apart, whose last levels are joined
/// by three moves. Each failure proves the distance to be one more, until a ride is cut short.
fn from_both_ends(
    graph: &Graph,
    (from, to): (Point, Point),
    least: i128,
    budget: &mut Budget,
) -> Result<Outcome> {
    let mut joiner = Joiner::new(graph);
    if let Some(squares) = joiner.join(&[from], &[to], budget)? {
        return graph.runs_through(squares).map(Outcome::Found);
    }
    let mut sides = [Side::new(graph, from, budget)?, Side::new(graph.reversed(), to, budget)?];
    let mut is_whole = true;
    for moves in 4.. {
        let [ahead, behind] = &sides;
        if ahead.is_shut_off_from(to) || behind.is_shut_off_from(from) {
            return Ok(Outcome::NoRoute);
        } else if !(is_whole && joiner.has_missed_none) && least < moves {
            break;
        }
        let rank = |side: &Side| (!side.is_whole, side.next.len());
        let turn = usize::from(rank(behind) < rank(ahead));
        let levels = [(&ahead.next, &behind.level), (&ahead.level, &behind.next)];
        is_whole &= sides[turn].is_whole;
        // One side's samples may hold a route that the other's miss.
        for side in [turn, 1 - turn].into_iter().take(if is_whole { 1 } else { 2 }) {
            if let Some([head, p, q, tail]) = joiner.join(levels[side].0, levels[side].1, budget)? {
                let squares = ahead.way_back(head).into_iter().rev().chain([p, q]);
                return graph
                    .runs_through(squares.chain(behind.way_back(tail)))
                    .map(Outcome::Found);
            }
        }
        sides[turn].advance(budget)?;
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
        budget.spend(KEEPING_WORK)?;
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
                budget.spend(KEEPING_WORK * tried.len() as u64)?;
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
