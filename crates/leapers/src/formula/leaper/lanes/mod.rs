//! The closed form for the plane and wide boards, in vector lanes chosen at run time.
//!
//! Everything here is a plain loop over a block of rows with no branch in it, which the compiler
//! turns into vector code once for each instruction set. That needs every function below
//! `dispatch` to be inlined, so that it is compiled with those instructions.

mod block;
mod kernel;
mod prepare;

use pulp::Arch;

use crate::Shape;
use block::Edges;
use kernel::Kernel;
use prepare::Pieces;

/// Two coordinates, or the two leaps of a piece.
pub type Pair = [i64; 2];

/// Marks a row that the lanes leave to the scalar methods.
pub const DEFERRED: i64 = i64::MIN;

/// The largest leap or coordinate for which the lanes are proved exact.
pub const LIMIT: i64 = 1 << 40;

/// Rows in a block: enough to hide the latency of Euclid's divisions, few enough to stay in L1.
const BLOCK: usize = 64;

/// Columns of queries. Each has one entry for all rows, or one for each.
#[derive(Clone, Copy, Debug)]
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
        fn cut<T>(column: &[T], first: usize, len: usize) -> &[T] {
            if column.len() == 1 { column } else { &column[first..][..len] }
        }
        Self {
            pieces: cut(self.pieces, first, len),
            shapes: cut(self.shapes, first, len),
            starts: cut(self.starts, first, len),
            targets: cut(self.targets, first, len),
        }
    }
}

/// The vector instructions that batches use on this processor: `"AVX-512"`, `"AVX2"`, `"NEON"`,
/// or `None` if every row takes the scalar path.
pub fn vector_lanes() -> Option<&'static str> {
    match Arch::new() {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Arch::V4(_) => Some("AVX-512"),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Arch::V3(_) => Some("AVX2"),
        #[cfg(target_arch = "aarch64")]
        Arch::Neon(_) => Some("NEON"),
        _ => None,
    }
}

/// Writes each row's distance, -1 or `DEFERRED`, and says whether any row is deferred.
///
/// A row is deferred if its board is narrow, a value is past `LIMIT`, a square is off the
/// board, or the piece is 0,0.
pub fn distances(queries: Queries, base: i64, out: &mut [i64]) -> bool {
    if vector_lanes().is_none() {
        out.fill(DEFERRED);
        return true;
    }
    Arch::new().dispatch(Job { queries, base, out })
}

struct Job<'a> {
    queries: Queries<'a>,
    base: i64,
    out: &'a mut [i64],
}

impl pulp::WithSimd for Job<'_> {
    type Output = bool;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> bool {
        let Self { queries, base, out } = self;
        if out.is_empty() {
            return false;
        }
        let (leaps, shapes) = (Column::new(queries.pieces), Column::new(queries.shapes));
        let (starts, targets) = (Column::new(queries.starts), Column::new(queries.targets));
        let (mut pieces, mut edges) = (Pieces::default(), Edges::default());
        let (mut kernel, mut last, mut any) = (Kernel::default(), [0; BLOCK], false);
        for (index, out) in out.chunks_mut(BLOCK).enumerate() {
            let new_pieces = leaps.changes(index);
            if new_pieces {
                pieces.prepare(leaps.block(index));
            }
            if new_pieces && edges.any_edge || shapes.changes(index) {
                edges.prepare(shapes.block(index), &pieces, base);
            }
            let (from, to) = (starts.block(index), targets.block(index));
            any |= block::distances(&mut kernel, (&pieces, &edges), (from, to), &mut last);
            out.copy_from_slice(&last[..out.len()]);
        }
        any
    }
}

/// A column handed out in whole blocks, repeating its last entry where it runs out.
struct Column<'a, T> {
    blocks: &'a [[T; BLOCK]],
    padded: [T; BLOCK],
    constant: bool,
}

impl<'a, T: Copy + PartialEq> Column<'a, T> {
    #[inline(always)]
    fn new(all: &'a [T]) -> Self {
        let (blocks, rest) = all.as_chunks();
        let mut padded = [all[all.len() - 1]; BLOCK];
        padded[..rest.len()].copy_from_slice(rest);
        Self { blocks, padded, constant: all.len() == 1 }
    }

    #[inline(always)]
    fn block(&self, index: usize) -> &[T; BLOCK] {
        self.blocks.get(index).unwrap_or(&self.padded)
    }

    /// Whether a block differs from the one before it, and so needs preparing.
    #[inline(always)]
    fn changes(&self, index: usize) -> bool {
        index == 0 || !self.constant && self.block(index) != self.block(index - 1)
    }
}
