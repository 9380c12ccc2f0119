//! The parsed rows of one chunk, or of several that are joined.

use leapers::{Batch, Queries, Shape};

use super::context::{Posed, Row};
use crate::failure::Result;

/// Where a row begins: after how many lines of its chunk, and at which byte of its block.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    pub line: u32,
    pub at: u32,
}

/// A row that the batch does not take: a bad one, or one with a number past 10^18.
pub struct Apart {
    pub spot: Spot,
    /// The number of the batch's rows that come before it.
    pub before: usize,
    /// About how many digits its numbers have.
    pub digits: usize,
    /// `None` if it is to be parsed again, as six bytes can stand for too many digits to keep.
    pub posed: Option<Result<Box<Posed>>>,
}

/// Parsed rows, as columns. A part that is the same in every row has one entry.
#[derive(Default)]
pub struct Rows {
    /// The lines of the block before those that the spots count.
    pub(super) lines_before: u32,
    pub spots: Vec<Spot>,
    pieces: Vec<[i64; 2]>,
    shapes: Vec<Shape>,
    starts: Vec<[i64; 2]>,
    targets: Vec<[i64; 2]>,
    pub apart: Vec<Apart>,
    /// One for each spot, once the rows are answered.
    pub distances: Vec<i64>,
}

impl Rows {
    pub fn queries(&self) -> Queries<'_> {
        Queries {
            pieces: &self.pieces,
            shapes: &self.shapes,
            starts: &self.starts,
            targets: &self.targets,
        }
    }

    pub fn is_answered(&self) -> bool {
        self.distances.len() == self.spots.len()
    }

    /// Answers the rows, unless one needs a search or is refused.
    pub(super) fn answer_without_search(&mut self, batch: &Batch) {
        let mut distances = std::mem::take(&mut self.distances);
        distances.resize(self.spots.len(), 0);
        if !batch.run_without_search(self.queries(), &mut distances) {
            distances.clear();
        }
        self.distances = distances;
    }

    #[inline]
    pub fn get(&self, index: usize) -> Row {
        fn entry<T: Copy>(column: &[T], index: usize) -> T {
            column[index.min(column.len() - 1)]
        }
        Row {
            piece: entry(&self.pieces, index),
            shape: entry(&self.shapes, index),
            start: entry(&self.starts, index),
            target: self.targets[index],
        }
    }

    /// The number of rows of both kinds.
    pub fn count(&self) -> usize {
        self.spots.len() + self.apart.len()
    }

    /// Keeps the first `count` rows of both kinds, and returns where the next began.
    pub fn keep(&mut self, count: usize) -> Option<Spot> {
        let apart =
            self.apart.iter().zip(0..).take_while(|(row, i)| row.before + i < count).count();
        let next = self.apart.get(apart).map(|row| row.spot);
        let next = next.into_iter().chain(self.spots.get(count - apart).copied());
        self.apart.truncate(apart);
        self.spots.truncate(count - apart);
        self.pieces.truncate(count - apart);
        self.shapes.truncate(count - apart);
        self.starts.truncate(count - apart);
        self.targets.truncate(count - apart);
        self.distances.truncate(count - apart);
        next.min_by_key(|spot| spot.at)
    }

    /// Makes room at once, as growing by steps would touch twice the memory.
    pub(super) fn reserve(&mut self, count: usize) {
        self.spots.reserve(count);
        self.starts.reserve(count);
        self.targets.reserve(count);
    }

    pub(super) fn push(&mut self, spot: Spot, row: Row) {
        let (pieces, shapes, starts) = (&[row.piece], &[row.shape], &[row.start]);
        self.extend([spot].into_iter(), Queries { pieces, shapes, starts, targets: &[row.target] });
    }

    /// Adds a row for each spot. A column but the targets may have one entry for them all.
    pub(super) fn extend(&mut self, spots: impl ExactSizeIterator<Item = Spot>, more: Queries) {
        let (before, count) = (self.spots.len(), spots.len());
        self.spots.extend(spots);
        self.targets.extend_from_slice(more.targets);
        extend(&mut self.pieces, before, more.pieces, count);
        extend(&mut self.shapes, before, more.shapes, count);
        extend(&mut self.starts, before, more.starts, count);
    }

    /// Adds a row that took `len` bytes, and that the batch does not take.
    pub(super) fn push_apart(&mut self, spot: Spot, len: usize, posed: Result<Posed>) {
        let digits = posed.as_ref().map_or(0, Posed::digits);
        let posed = (digits <= 2 * len).then(|| posed.map(Box::new));
        self.apart.push(Apart { spot, before: self.spots.len(), digits, posed });
    }

    /// Adds the rows that follow these.
    pub(super) fn append(&mut self, more: &mut Self) {
        let lines = more.lines_before - self.lines_before;
        let moved = |spot: &Spot| Spot { line: spot.line + lines, ..*spot };
        for row in &mut more.apart {
            (row.spot, row.before) = (moved(&row.spot), row.before + self.spots.len());
        }
        self.apart.append(&mut more.apart);
        self.extend(more.spots.iter().map(moved), more.queries());
    }
}

/// Adds `count` rows to a column of `before` rows. In both, one entry may stand for all.
fn extend<T: Copy + PartialEq>(column: &mut Vec<T>, before: usize, more: &[T], count: usize) {
    match (&column[..], more) {
        _ if count == 0 => {}
        ([], _) => column.extend_from_slice(more),
        ([old], [new]) if old == new => {}
        (&[first, ..], _) => {
            column.resize(before, first);
            column.extend_from_slice(more);
            column.resize(before + count, more[0]);
        }
    }
}
