//! The ordinary knight, whose formula is short enough to run as fast as its rows can be read.
//!
//! See docs/algorithms/leaper-plane.md, "The knight".

use crate::Shape;
use crate::formula::columns::{DEFERRED, Pair, Queries};
use crate::formula::leaper::wide;
use crate::limits::VALUE;
use crate::math::lanes::{beyond, select};

/// The knight on the plane or a wide board.
#[derive(Clone, Copy)]
pub struct Knight {
    has_corners: bool,
    /// The first and the last coordinates of the board, which may lie past `VALUE`.
    first: i64,
    last: Pair,
}

impl Knight {
    /// `None` unless all rows have the knight, and one board that is wide for it.
    #[inline]
    pub fn new(queries: Queries, base: i64) -> Option<Self> {
        let (&[leaps], &[shape]) = (queries.pieces, queries.shapes) else { return None };
        if !matches!(leaps.map(i64::unsigned_abs), [1, 2] | [2, 1]) {
            None
        } else if shape == Shape::PLANE {
            Some(Self { has_corners: false, first: -VALUE, last: [VALUE; 2] })
        } else {
            let last = [shape.width, shape.height].map(|side| base + side - 1);
            let is_wide = shape.width.min(shape.height) >= wide::threshold(1, 2);
            is_wide.then_some(Self { has_corners: true, first: base, last })
        }
    }

    /// Answers the rows, and says whether any has an end off the board, and so is deferred.
    #[inline(always)]
    pub fn distances(self, queries: Queries, out: &mut [i64]) -> bool {
        if self.has_corners {
            self.columns::<true>(queries, out)
        } else {
            self.columns::<false>(queries, out)
        }
    }

    #[inline(always)]
    fn columns<const CORNERS: bool>(self, queries: Queries, out: &mut [i64]) -> bool {
        let mut outside = 0;
        match (queries.starts, queries.targets) {
            (&[one], &[other]) => out.fill(self.row::<CORNERS>(one, other, &mut outside)),
            (&[one], many) | (many, &[one]) => {
                for (out, &other) in out.iter_mut().zip(many) {
                    *out = self.row::<CORNERS>(one, other, &mut outside);
                }
            }
            (starts, targets) => {
                for ((out, &from), &to) in out.iter_mut().zip(starts).zip(targets) {
                    *out = self.row::<CORNERS>(from, to, &mut outside);
                }
            }
        }
        if outside < 0 {
            self.defer(queries, out);
        }
        outside < 0
    }

    #[cold]
    fn defer(self, queries: Queries, out: &mut [i64]) {
        for (index, out) in out.iter_mut().enumerate() {
            let row = queries.slice(index, 1);
            if self.outside(row.starts[0]) | self.outside(row.targets[0]) < 0 {
                *out = DEFERRED;
            }
        }
    }

    /// One distance. Makes `outside` negative if an end is off the board.
    #[inline(always)]
    fn row<const CORNERS: bool>(self, from: Pair, to: Pair, outside: &mut i64) -> i64 {
        *outside |= self.outside(from) | self.outside(to);
        let x = to[0].wrapping_sub(from[0]).unsigned_abs();
        let y = to[1].wrapping_sub(from[1]).unsigned_abs();
        let (far, near) = (x.max(y), x.min(y));
        let sum = far.wrapping_add(near);
        let least = ((far + 1) >> 1).max(third(sum.wrapping_add(2)));
        let mut detour = (sum == 1) | (far == 2) & (near == 2);
        if CORNERS {
            let (leaves, enters) = (self.is_corner(from), self.is_corner(to));
            detour |= (far == 1) & (leaves | enters) | (far == 3) & (near == 0) & leaves & enters;
        }
        (least + ((least ^ sum) & 1) + select(detour, 2, 0)) as i64
    }

    /// Negative for a square that is off the board, or past `VALUE`.
    #[inline(always)]
    fn outside(self, [x, y]: Pair) -> i64 {
        beyond(x, self.first, self.last[0].min(VALUE))
            | beyond(y, self.first, self.last[1].min(VALUE))
    }

    #[inline(always)]
    fn is_corner(self, [x, y]: Pair) -> bool {
        ((x == self.first) | (x == self.last[0])) & ((y == self.first) | (y == self.last[1]))
    }
}

/// n / 3 for n < 2^62, by the 32-bit multiplications that vector lanes have.
#[inline(always)]
fn third(n: u64) -> u64 {
    // 2^32 = 3·WHOLE + 1, and 2^33 + 1 = 3·INVERSE.
    const WHOLE: u64 = 0x5555_5555;
    const INVERSE: u64 = 0xAAAA_AAAB;
    let (high, low) = (n >> 32, n & 0xFFFF_FFFF);
    // As high + low < 1.25·2^32, the sum does not wrap.
    high * WHOLE + ((high * INVERSE).wrapping_add(low * INVERSE) >> 33)
}
