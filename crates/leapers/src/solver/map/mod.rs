//! Maps: the distances between a few ends and every square of a rectangle.
//!
//! `make` follows the plan, which takes a wave or asks for `each_square`. This file reads the
//! result, and `step` follows it towards its targets.

mod each_square;
mod make;
mod step;

use std::collections::BTreeMap;

use crate::answer::Values;
use crate::board::Rect;
use crate::search::tiles::Direction;
use crate::square::Point;
use crate::{Board, Cell, Progress, Result, Solver, Square, View};

/// A rectangle of squares with their distances from the nearest start, or to the nearest target.
///
/// ```
/// use leapers::{Cell, Piece, Shape, Solver, View};
///
/// let map = Solver::new(Piece::KNIGHT, Shape::rectangle(3, 3)?).map((1, 1), View::default())?;
/// assert_eq!(map.get((3, 3)), Cell::Moves(4));
/// assert_eq!(map.get((2, 2)), Cell::Unreachable);
/// assert_eq!(map.to_vec(), [0, 3, 2, 3, -1, 1, 2, 1, 4]);
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Debug)]
pub struct Map {
    solver: Solver,
    /// The starts, or the targets of a map that runs backward.
    pub(crate) starts: Vec<Point>,
    direction: Direction,
    pub(crate) rect: Rect,
    pub(crate) view: View,
    pub(crate) values: Values,
}

impl Map {
    /// The number of columns.
    pub fn width(&self) -> usize {
        self.rect.width() as usize
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.rect.height() as usize
    }

    /// The square with the least x and y.
    pub fn origin(&self) -> Square {
        // A map lies within its own size of a square that is within the limit on values.
        self.rect.min.map(|z| z as i64)
    }

    /// The squares at distance 0, as they were given. They need not lie in the map.
    pub fn starts(&self) -> impl ExactSizeIterator<Item = Square> {
        self.starts.iter().map(|start| start.map(|z| z as i64))
    }

    /// Whether the map is of the distances to targets, which [`starts`](Self::starts) then lists.
    pub fn is_to_targets(&self) -> bool {
        self.direction == Direction::Backward
    }

    /// Which squares the map shows.
    pub fn view(&self) -> View {
        self.view
    }

    pub(crate) fn board(&self) -> &Board {
        self.solver.board()
    }

    /// What the map says of a square; hidden if it is outside.
    pub fn get(&self, square: impl Into<Square>) -> Cell {
        let p = square.into().map(i128::from);
        if self.rect.contains(p) { self.cell(self.rect.index(p)) } else { Cell::Hidden }
    }

    /// The rows, least y first, each from the least x.
    pub fn rows(
        &self,
    ) -> impl DoubleEndedIterator<Item = impl Iterator<Item = Cell>> + ExactSizeIterator {
        let width = self.width();
        (0..self.height())
            .map(move |row| (row * width..(row + 1) * width).map(|index| self.cell(index)))
    }

    /// The rows one after another, with -1 wherever no distance is shown. Like any `Vec`, it ends
    /// the process if memory lacks; [`copy_to`](Self::copy_to) leaves the allocation to the caller.
    pub fn to_vec(&self) -> Vec<i64> {
        let mut numbers = vec![0; self.width() * self.height()];
        self.copy_to(&mut numbers);
        numbers
    }

    /// The same, into an array of the caller's, as far as it has room.
    pub fn copy_to(&self, numbers: &mut [i64]) {
        // Only cancelling could make the copy fail.
        _ = self.copy_with_progress(numbers, Progress::idle());
    }

    /// The same, but it stops if the job is cancelled. The largest maps take seconds to copy.
    #[doc(hidden)]
    pub fn copy_with_progress(&self, numbers: &mut [i64], progress: &Progress) -> Result<()> {
        self.values.copy(self.view, numbers, progress)
    }

    /// Each distance shown with its number of squares in the map, nearest first.
    pub fn histogram(&self) -> Vec<(u64, u64)> {
        /// Distances that span less than this are counted in an array.
        const DENSE: u64 = 1 << 20;
        let Some((least, most)) = self.range() else { return Vec::new() };
        if most - least >= DENSE {
            let mut counts = BTreeMap::new();
            self.shown().for_each(|distance| *counts.entry(distance).or_default() += 1);
            return counts.into_iter().collect();
        }
        let mut counts = vec![0; (most - least + 1) as usize];
        self.shown().for_each(|distance| counts[(distance - least) as usize] += 1);
        (least..=most).zip(counts).filter(|&(_, squares)| squares > 0).collect()
    }

    /// The least and the greatest distance shown.
    pub(crate) fn range(&self) -> Option<(u64, u64)> {
        self.values.range(self.view)
    }

    fn shown(&self) -> impl Iterator<Item = u64> {
        let all = (0..self.width() * self.height()).filter_map(|index| self.distance(index));
        all.filter(|&distance| self.view.shows(distance))
    }

    #[inline]
    fn distance(&self, index: usize) -> Option<u64> {
        self.values.distance(index)
    }

    #[inline]
    pub(crate) fn cell(&self, index: usize) -> Cell {
        let square = || {
            self.rect.min
                + Square::new(index % self.width(), index / self.width()).map(|z| z as i128)
        };
        match self.distance(index) {
            None if self.board().has_blocks() && self.board().is_blocked(square()) => Cell::Blocked,
            distance => self.unblocked_cell(distance),
        }
    }

    /// What the map says of a square that is not blocked, from the distance that it holds.
    #[inline]
    pub(crate) fn unblocked_cell(&self, distance: Option<u64>) -> Cell {
        match distance {
            Some(distance) if self.view.shows(distance) => Cell::Moves(distance),
            None if self.view.moves.is_none() => Cell::Unreachable,
            _ => Cell::Hidden,
        }
    }
}
