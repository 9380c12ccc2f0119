//! Breadth-first search in a hash table, for a few levels on a board of any size.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{Steps, opposite};
use crate::square::Point;
use crate::{Board, Piece};

pub struct SparseWave<'a> {
    board: &'a Board,
    moves: Vec<Point>,
    /// The last move to each square seen; none for the source.
    arrivals: FxHashMap<Point, Option<u8>>,
    pub frontier: Vec<Point>,
}

impl<'a> SparseWave<'a> {
    pub fn new(piece: Piece, board: &'a Board, source: Point) -> Self {
        let arrivals = FxHashMap::from_iter([(source, None)]);
        Self { board, moves: piece.points(), arrivals, frontier: vec![source] }
    }

    pub fn visited(&self) -> usize {
        self.arrivals.len()
    }

    pub fn advance(&mut self) {
        for square in std::mem::take(&mut self.frontier) {
            for (index, &step) in self.moves.iter().enumerate() {
                if self.board.is_open(square + step)
                    && let Entry::Vacant(slot) = self.arrivals.entry(square + step)
                {
                    slot.insert(Some(index as u8));
                    self.frontier.push(square + step);
                }
            }
        }
    }

    /// The moves from a square seen back to the source.
    pub fn way_back(&self, mut here: Point) -> Steps {
        std::iter::from_fn(|| {
            let step = opposite((*self.arrivals.get(&here)?)?);
            here = here + self.moves[usize::from(step)];
            Some(step)
        })
        .collect()
    }
}
