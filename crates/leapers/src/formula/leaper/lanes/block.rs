//! One block of queries: which rows the lanes may take, and the corner rule for those.
//!
//! A condition is held in the sign bit of an integer, so that `|` and `&` combine conditions.

use super::kernel::{Kernel, float, int, min, select};
use super::prepare::{Floats, Ints, Pieces};
use super::{BLOCK, DEFERRED, LIMIT, Pair};
use crate::Shape;
use crate::formula::leaper::wide;

/// Above every distance, and small enough for exact differences.
const NO_DISTANCE: f64 = (1u64 << 50) as f64;

type Squares = [Pair; BLOCK];

/// The boards of a block. Each array has an entry for x and for y, as the squares have.
#[repr(align(64))]
pub struct Edges {
    /// The coordinates that are on the board and within `LIMIT`; none on a narrow board.
    least: Squares,
    most: Squares,
    /// The coordinates that are outside the corner blocks.
    inner_least: Squares,
    inner_most: Squares,
    /// False if every board is the plane, where the pieces make no difference.
    pub any_edge: bool,
}

impl Default for Edges {
    #[inline(always)]
    fn default() -> Self {
        let zeros = [[0; 2]; BLOCK];
        Self { least: zeros, most: zeros, inner_least: zeros, inner_most: zeros, any_edge: false }
    }
}

impl Edges {
    #[inline(always)]
    pub fn prepare(&mut self, shapes: &[Shape; BLOCK], pieces: &Pieces, base: i64) {
        let mut any_width = 0;
        for (i, &Shape { width, height }) in shapes.iter().enumerate() {
            any_width |= width;
            let (plane, a) = (width == 0, pieces.short[i]);
            let wide = plane | (width.min(height) >= wide::threshold(a, pieces.long[i]));
            let first = if plane { -2 * LIMIT } else { base };
            for (axis, side) in [width, height].into_iter().enumerate() {
                let last = if plane { 2 * LIMIT } else { base + side - 1 };
                self.least[i][axis] = first.max(-LIMIT);
                self.most[i][axis] = if wide { last.min(LIMIT) } else { first.max(-LIMIT) - 1 };
                (self.inner_least[i][axis], self.inner_most[i][axis]) = (first + a, last - a);
            }
        }
        self.any_edge = any_width != 0;
    }

    #[inline(always)]
    fn outside(&self, i: usize, p: Pair) -> i64 {
        beyond(p[0], self.least[i][0], self.most[i][0])
            | beyond(p[1], self.least[i][1], self.most[i][1])
    }

    #[inline(always)]
    fn in_corner(&self, i: usize, p: Pair) -> i64 {
        beyond(p[0], self.inner_least[i][0], self.inner_most[i][0])
            & beyond(p[1], self.inner_least[i][1], self.inner_most[i][1])
    }

    /// How many exits to try from these ends: two if any is a corner square.
    #[inline(always)]
    fn exits(&self, ends: &Squares) -> usize {
        let corner =
            self.any_edge && (0..BLOCK).fold(0, |any, i| any | self.in_corner(i, ends[i])) < 0;
        1 + usize::from(corner)
    }

    /// For each corner square the signs of x and y inwards, and for any other square zeros.
    #[inline(always)]
    fn inwards(&self, ends: &Squares, exits: usize) -> [Floats; 2] {
        let mut signs = [[0.0; BLOCK]; 2];
        for i in 0..if exits == 1 { 0 } else { BLOCK } {
            let size = select(self.in_corner(i, ends[i]) < 0, 1.0, 0.0);
            signs[0][i] = select(ends[i][0] < self.inner_least[i][0], size, -size);
            signs[1][i] = select(ends[i][1] < self.inner_least[i][1], size, -size);
        }
        signs
    }
}

/// Negative unless `least` <= z <= `most`. The differences add up to `most` - `least`, so both
/// are non-negative only for z in the range, even if one wraps.
#[inline(always)]
fn beyond(z: i64, least: i64, most: i64) -> i64 {
    z.wrapping_sub(least) | most.wrapping_sub(z)
}

/// Answers a block, and says whether any row is deferred.
#[inline(always)]
pub fn distances(
    kernel: &mut Kernel,
    (pieces, edges): (&Pieces, &Edges),
    (from, to): (&Squares, &Squares),
    out: &mut Ints,
) -> bool {
    let exits = (edges.exits(from), edges.exits(to));
    for i in 0..BLOCK {
        kernel.x[i] = float(to[i][0].wrapping_sub(from[i][0]));
        kernel.y[i] = float(to[i][1].wrapping_sub(from[i][1]));
    }
    if exits == (1, 1) {
        kernel.run(pieces);
    } else {
        let (start, end) = (edges.inwards(from, exits.0), edges.inwards(to, exits.1));
        through_exits(kernel, pieces, (&start, &end), exits);
    }
    for (out, &distance) in out.iter_mut().zip(&kernel.distance) {
        *out = int(distance);
    }
    // Rows are rarely deferred, and one flat pass over the coordinates is cheaper than one by row.
    let (least, most) = (edges.least.as_flattened(), edges.most.as_flattened());
    let (starts, targets) = (from.as_flattened(), to.as_flattened());
    let outside = |k| beyond(starts[k], least[k], most[k]) | beyond(targets[k], least[k], most[k]);
    let any = pieces.any_unfit || (0..2 * BLOCK).fold(0, |any, k| any | outside(k)) < 0;
    if any {
        for i in 0..BLOCK {
            let deferred =
                pieces.unfit[i] | edges.outside(i, from[i]) | edges.outside(i, to[i]) < 0;
            out[i] = if deferred { DEFERRED } else { out[i] };
        }
    }
    any
}

/// The corner rule: runs the kernel between the exits of both ends, and leaves the best in it.
#[inline(always)]
fn through_exits(
    kernel: &mut Kernel,
    pieces: &Pieces,
    (start, end): (&[Floats; 2], &[Floats; 2]),
    exits: (usize, usize),
) {
    let moves = [(&pieces.long, &pieces.short), (&pieces.short, &pieces.long)];
    let (x, y, mut best) = (kernel.x, kernel.y, [NO_DISTANCE; BLOCK]);
    for first in &moves[..exits.0] {
        for last in &moves[..exits.1] {
            for i in 0..BLOCK {
                kernel.x[i] = x[i] - start[0][i] * float(first.0[i]) + end[0][i] * float(last.0[i]);
                kernel.y[i] = y[i] - start[1][i] * float(first.1[i]) + end[1][i] * float(last.1[i]);
            }
            kernel.run(pieces);
            for (best, &distance) in best.iter_mut().zip(&kernel.distance) {
                // Not `min`: the compiler may make that a masked store, which is slow on AMD.
                *best += min(distance - *best, 0.0);
            }
        }
    }
    for i in 0..BLOCK {
        let moves = select(best[i] < 0.0, -1.0, best[i] + start[0][i].abs() + end[0][i].abs());
        kernel.distance[i] = select((x[i] == 0.0) & (y[i] == 0.0), 0.0, moves);
    }
}
