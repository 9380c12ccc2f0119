//! Breadth-first search in a hash table, for a few levels on a board of any size.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::graph::Graph;
use crate::pages::reserve;
use crate::square::Point;
use crate::{Progress, Result, limits};

pub struct SparseWave<'a> {
    graph: &'a Graph,
    /// The square before each square seen; the source is its own.
    parents: FxHashMap<Point, Point>,
    frontier: Vec<Point>,
    tried: u64,
}

impl<'a> SparseWave<'a> {
    pub fn new(graph: &'a Graph, source: Point) -> Self {
        Self {
            graph,
            parents: FxHashMap::from_iter([(source, source)]),
            frontier: vec![source],
            tried: 0,
        }
    }

    /// The squares of the last level.
    pub fn frontier(&self) -> &[Point] {
        &self.frontier
    }

    /// Finds the next level. False if that might pass a limit, which ends the wave.
    pub fn advance(&mut self, progress: &Progress) -> Result<bool> {
        let degree = usize::try_from(self.graph.traits().degree).unwrap_or(usize::MAX);
        let moves = (self.frontier.len() as u64).saturating_mul(degree as u64);
        self.tried = self.tried.saturating_add(moves);
        if self.tried > limits::SPARSE_MOVES {
            return Ok(false);
        }
        for square in std::mem::take(&mut self.frontier) {
            if self.parents.len().saturating_add(degree) > limits::SPARSE_SQUARES {
                return Ok(false);
            }
            progress.check()?;
            self.parents.try_reserve(degree)?;
            reserve(&mut self.frontier, degree)?;
            self.graph.landings(square, |next, _| {
                if let Entry::Vacant(slot) = self.parents.entry(next) {
                    slot.insert(square);
                    self.frontier.push(next);
                }
            });
        }
        Ok(true)
    }

    /// The squares from one that was seen back to the source.
    pub fn way_back(&self, square: Point) -> Vec<Point> {
        let before = |here: &Point| self.parents.get(here).copied().filter(|parent| parent != here);
        std::iter::successors(Some(square), before).collect()
    }
}
