//! The closed form for the plane and wide boards, in vector lanes chosen at run time.
//!
//! See docs/algorithms/leaper-lanes.md, and `math::lanes` for how a kernel is written.

mod block;
mod kernel;
mod knight;
mod prepare;
mod shortcut;
#[cfg(test)]
mod tests;

use crate::formula::columns::{BLOCK, Column, Queries, defer_all};
use crate::math::lanes::Lanes;
use block::{Block, Edges};
use kernel::Kernel;
use knight::Knight;
use prepare::Pieces;

/// Writes each row's distance, -1 or `DEFERRED`, and says whether any row is deferred.
///
/// A row is deferred if its board is narrow, a leap is past 2^40, a square is off the board, or
/// the piece is 0,0. Without vector lanes all rows are, but for the knight's.
pub fn distances(queries: Queries, base: i64, out: &mut [i64]) -> bool {
    let lanes = Lanes::widest();
    if lanes.name().is_none() && Knight::new(queries, base).is_none() {
        return defer_all(out);
    }
    distances_in(lanes, queries, base, out)
}

fn distances_in(lanes: Lanes, queries: Queries, base: i64, out: &mut [i64]) -> bool {
    match Knight::new(queries, base) {
        _ if out.is_empty() => false,
        Some(knight) => lanes.run(
            #[inline(always)]
            || knight.distances(queries, out),
        ),
        None => lanes.run(
            #[inline(always)]
            || any_pieces(queries, base, out),
        ),
    }
}

#[inline(always)]
fn any_pieces(queries: Queries, base: i64, out: &mut [i64]) -> bool {
    let (leaps, shapes) = (Column::new(queries.pieces), Column::new(queries.shapes));
    let (starts, targets) = (Column::new(queries.starts), Column::new(queries.targets));
    let (mut pieces, mut edges) = (Pieces::default(), Edges::default());
    let (mut kernel, mut found, mut any) = (Kernel::default(), [0; BLOCK], false);
    for (index, out) in out.chunks_mut(BLOCK).enumerate() {
        let new_pieces = leaps.changes(index);
        if new_pieces {
            pieces.prepare(leaps.block(index));
        }
        if new_pieces && edges.any_edge || shapes.changes(index) {
            edges.prepare(shapes.block(index), &pieces, base);
        }
        let (from, to) = (starts.block(index), targets.block(index));
        any |=
            Block { pieces: &pieces, edges: &edges, from, to }.distances(&mut kernel, &mut found);
        out.copy_from_slice(&found[..out.len()]);
    }
    any
}
