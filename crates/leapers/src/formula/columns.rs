//! Queries as columns, and the blocks of rows that the kernels work on.

use crate::square::Point;
use crate::{Shape, Square};

/// Two coordinates, or the two leaps of a piece.
pub type Pair = [i64; 2];

/// Marks a row that the lanes leave to the scalar methods.
pub const DEFERRED: i64 = i64::MIN;

/// Rows in a block: enough to hide the latency of Euclid's divisions, few enough to stay in L1.
pub const BLOCK: usize = 64;

pub type Floats = [f64; BLOCK];
pub type Ints = [i64; BLOCK];

/// Columns of queries. Each has one entry for all rows, or one for each.
#[derive(Clone, Copy, Debug, Default)]
pub struct Queries<'a> {
    /// The two leaps of the piece, in any order or sign.
    pub pieces: &'a [Pair],
    /// The outline of the board.
    pub shapes: &'a [Shape],
    /// The x and y of the start.
    pub starts: &'a [Pair],
    /// The x and y of the target.
    pub targets: &'a [Pair],
}

impl Queries<'_> {
    /// The `len` rows from `first` on.
    pub(crate) fn slice(self, first: usize, len: usize) -> Self {
        Self {
            pieces: cut(self.pieces, first, len),
            shapes: cut(self.shapes, first, len),
            starts: cut(self.starts, first, len),
            targets: cut(self.targets, first, len),
        }
    }
}

/// Leaves every row to the scalar methods. Like a kernel, it says that some row is deferred.
pub fn defer_all(out: &mut [i64]) -> bool {
    out.fill(DEFERRED);
    true
}

/// A column's entry for a row.
#[inline(always)]
pub fn entry<T: Copy>(column: &[T], index: usize) -> T {
    column[index.min(column.len() - 1)]
}

#[inline]
pub fn point(pair: Pair) -> Point {
    Square::from(pair).map(i128::from)
}

/// The entries of a column for the `len` rows from `first` on.
pub fn cut<T>(column: &[T], first: usize, len: usize) -> &[T] {
    if column.len() == 1 { column } else { &column[first..][..len] }
}

/// A column handed out in whole blocks, repeating its last entry where it runs out.
pub struct Column<'a, T> {
    blocks: &'a [[T; BLOCK]],
    padded: [T; BLOCK],
    constant: bool,
}

impl<'a, T: Copy + PartialEq> Column<'a, T> {
    #[inline(always)]
    pub fn new(all: &'a [T]) -> Self {
        let (blocks, rest) = all.as_chunks();
        let mut padded = [all[all.len() - 1]; BLOCK];
        padded[..rest.len()].copy_from_slice(rest);
        Self { blocks, padded, constant: all.len() == 1 }
    }

    #[inline(always)]
    pub fn block(&self, index: usize) -> &[T; BLOCK] {
        self.blocks.get(index).unwrap_or(&self.padded)
    }

    /// Whether a block differs from the one before it, and so needs preparing.
    #[inline(always)]
    pub fn changes(&self, index: usize) -> bool {
        index == 0 || !self.constant && self.block(index) != self.block(index - 1)
    }
}

pub fn count_deferred(out: &[i64]) -> u64 {
    out.iter().filter(|&&distance| distance == DEFERRED).count() as u64
}
