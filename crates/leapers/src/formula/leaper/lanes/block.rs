//! One block of queries: which rows the lanes may take, and the corner rule for those.
//!
//! A condition is held in the sign bit of an integer, so that `|` and `&` combine conditions.
//! Arithmetic on squares wraps, since a row that is deferred may hold any numbers.

use super::kernel::Kernel;
use super::prepare::Pieces;
use crate::Shape;
use crate::formula::columns::{BLOCK, DEFERRED, Ints, Pair};
use crate::formula::leaper::wide;
use crate::limits::VALUE;
use crate::math::lanes::{beyond, select};

type Squares = [Pair; BLOCK];

/// The boards of a block. Each array has an entry for x and for y, as the squares have.
#[repr(align(64))]
pub struct Edges {
    /// The coordinates that are on the board and within `VALUE`; none on a narrow board.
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
            let wide = plane | (a == 0) | (width.min(height) >= wide::threshold(a, pieces.long[i]));
            let first = if plane { -2 * VALUE } else { base };
            for (axis, side) in [width, height].into_iter().enumerate() {
                let last = if plane { 2 * VALUE } else { base + side - 1 };
                self.least[i][axis] = first.max(-VALUE);
                self.most[i][axis] = if wide { last.min(VALUE) } else { first.max(-VALUE) - 1 };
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

    /// The move out of a corner square that goes `leaps` inwards, and for any other square 0,0.
    #[inline(always)]
    fn exit(&self, i: usize, p: Pair, leaps: Pair) -> Pair {
        let corner = self.in_corner(i, p) < 0;
        let x = select(p[0] < self.inner_least[i][0], leaps[0], -leaps[0]);
        let y = select(p[1] < self.inner_least[i][1], leaps[1], -leaps[1]);
        [select(corner, x, 0), select(corner, y, 0)]
    }
}

/// The queries of one block.
pub struct Block<'a> {
    pub pieces: &'a Pieces,
    pub edges: &'a Edges,
    pub from: &'a Squares,
    pub to: &'a Squares,
}

impl Block<'_> {
    /// Answers the block, and says whether any row is deferred.
    #[inline(always)]
    pub fn distances(&self, kernel: &mut Kernel, out: &mut Ints) -> bool {
        let exits = [self.edges.exits(self.from), self.edges.exits(self.to)];
        if exits == [1, 1] {
            kernel.run(
                self.pieces,
                #[inline(always)]
                |i| minus(self.to[i], self.from[i]),
                out,
            );
        } else {
            self.through_exits(kernel, exits, out);
        }
        self.defer(out)
    }

    /// The corner rule: the best route between an exit of the start and an exit of the target.
    #[inline(always)]
    fn through_exits(&self, kernel: &mut Kernel, exits: [usize; 2], out: &mut Ints) {
        let Self { pieces, edges, from, to } = *self;
        let moves = [(&pieces.long, &pieces.short), (&pieces.short, &pieces.long)];
        let mut found = [0; BLOCK];
        *out = [i64::MAX; BLOCK];
        for first in &moves[..exits[0]] {
            for last in &moves[..exits[1]] {
                kernel.run(
                    pieces,
                    #[inline(always)]
                    |i| {
                        let first = edges.exit(i, from[i], [first.0[i], first.1[i]]);
                        let last = edges.exit(i, to[i], [last.0[i], last.1[i]]);
                        minus(minus(to[i], from[i]), minus(first, last))
                    },
                    &mut found,
                );
                for (best, &found) in out.iter_mut().zip(&found) {
                    *best = found.min(*best);
                }
            }
        }
        for (i, best) in out.iter_mut().enumerate() {
            let moves = i64::from(edges.in_corner(i, from[i]) < 0)
                + i64::from(edges.in_corner(i, to[i]) < 0);
            let [x, y] = minus(to[i], from[i]);
            *best = select(x | y == 0, 0, select(*best < 0, -1, best.wrapping_add(moves)));
        }
    }

    /// Marks the rows that the kernel does not cover, and says whether there are any.
    #[inline(always)]
    fn defer(&self, out: &mut Ints) -> bool {
        let Self { pieces, edges, from, to } = *self;
        // Rows are rarely deferred, and one flat pass is cheaper than one by row.
        let (least, most) = (edges.least.as_flattened(), edges.most.as_flattened());
        let (starts, targets) = (from.as_flattened(), to.as_flattened());
        let outside =
            |k| beyond(starts[k], least[k], most[k]) | beyond(targets[k], least[k], most[k]);
        let any = pieces.any_unfit || (0..2 * BLOCK).fold(0, |any, k| any | outside(k)) < 0;
        if any {
            for (i, out) in out.iter_mut().enumerate() {
                let deferred =
                    pieces.unfit[i] | edges.outside(i, from[i]) | edges.outside(i, to[i]);
                *out = select(deferred < 0, DEFERRED, *out);
            }
        }
        any
    }
}

#[inline(always)]
fn minus(p: Pair, q: Pair) -> Pair {
    [p[0].wrapping_sub(q[0]), p[1].wrapping_sub(q[1])]
}
