//! The rook, the bishop and their kin on a flat board, in vector lanes.

use num_integer::Integer;

use crate::board::Rect;
use crate::formula::columns::{BLOCK, Column, DEFERRED, Ints, Pair};
use crate::limits::VALUE;
use crate::math::lanes::{Lanes, beyond, select};
use crate::square::Point;

/// With steps up to this, products that agree in 64 bits are equal.
const LONGEST_STEP: i128 = 4;

/// Each leap takes a pass over the rows.
const MOST_LEAPS: usize = 64;

#[derive(Debug)]
pub struct Kernel {
    kind: Kind,
    /// The board's edges. One that is missing lies too far off to be in the way.
    min: Pair,
    max: Pair,
}

#[derive(Debug)]
enum Kind {
    /// What one move does not reach, two do.
    Rook {
        lines: Vec<Pair>,
        leaps: Vec<Pair>,
    },
    Bishop,
}

impl Kernel {
    /// For a piece with the rook's rides. `None` if its other moves are too many or too long.
    pub fn rook(leaps: &[Point], rides: &[Point], bounds: Rect) -> Option<Self> {
        let is_plain = |step: &Point| step.length() <= LONGEST_STEP && step.x.gcd(&step.y) == 1;
        let pair = |step: &Point| [step.x as i64, step.y as i64];
        (leaps.len() <= MOST_LEAPS && rides.iter().all(is_plain)).then(|| {
            let lines = rides.iter().filter(|step| step.x > 0 && step.y != 0).map(pair).collect();
            Self::new(Kind::Rook { lines, leaps: leaps.iter().map(pair).collect() }, bounds)
        })
    }

    pub fn bishop(bounds: Rect) -> Self {
        Self::new(Kind::Bishop, bounds)
    }

    fn new(kind: Kind, Rect { min, max }: Rect) -> Self {
        let far = 2 * i128::from(VALUE);
        let [min, max] = [min, max].map(|p| [p.x, p.y].map(|z| z.clamp(-far, far) as i64));
        Self { kind, min, max }
    }

    /// Whether it answers every row that is on the board, each with at most two moves.
    pub fn is_complete(&self) -> bool {
        let Self { min, max, .. } = self;
        matches!(self.kind, Kind::Rook { .. }) || max[0] - min[0] == max[1] - min[1]
    }

    /// Defers the rows that are off the board, and a bishop's zigzags.
    pub fn distances(
        &self,
        lanes: Lanes,
        [starts, targets]: [&[Pair]; 2],
        out: &mut [i64],
    ) -> bool {
        lanes.run(
            #[inline(always)]
            || {
                let (starts, targets) = (Column::new(starts), Column::new(targets));
                let mut least = 0;
                for (index, out) in out.chunks_mut(BLOCK).enumerate() {
                    let found = self.block(starts.block(index), targets.block(index));
                    least = found.iter().fold(least, |least, &found| least.min(found));
                    out.copy_from_slice(&found[..out.len()]);
                }
                least == DEFERRED
            },
        )
    }

    /// A row that is off the board may wrap round in the arithmetic, and is deferred last.
    #[inline(always)]
    fn block(&self, from: &[Pair; BLOCK], to: &[Pair; BLOCK]) -> Ints {
        let (mut x, mut y, mut found) = ([0; BLOCK], [0; BLOCK], [0; BLOCK]);
        for i in 0..BLOCK {
            (x[i], y[i]) = (to[i][0].wrapping_sub(from[i][0]), to[i][1].wrapping_sub(from[i][1]));
        }
        match &self.kind {
            Kind::Rook { lines, leaps } => {
                for i in 0..BLOCK {
                    found[i] = select((x[i] == 0) | (y[i] == 0), 1, 2);
                }
                for &[dx, dy] in lines {
                    for i in 0..BLOCK {
                        let is_on_line = x[i].wrapping_mul(dy) == y[i].wrapping_mul(dx);
                        found[i] = select(is_on_line, 1, found[i]);
                    }
                }
                for &[dx, dy] in leaps {
                    for i in 0..BLOCK {
                        found[i] = select((x[i] == dx) & (y[i] == dy), 1, found[i]);
                    }
                }
            }
            Kind::Bishop => {
                for i in 0..BLOCK {
                    // How far along two rides get that turn at a wall across this axis.
                    let reach = |axis: usize| {
                        let sum = from[i][axis].wrapping_add(to[i][axis]);
                        let (low, high) = (2 * self.min[axis], 2 * self.max[axis]);
                        sum.wrapping_sub(low).max(high.wrapping_sub(sum))
                    };
                    let (x, y) = (x[i].wrapping_abs(), y[i].wrapping_abs());
                    let turning = select((x <= reach(1)) & (y <= reach(0)), 2, DEFERRED);
                    found[i] = select(x == y, 1, select((x ^ y) & 1 == 1, -1, turning));
                }
            }
        }
        let (min, max) = (self.min.map(|z| z.max(-VALUE)), self.max.map(|z| z.min(VALUE)));
        for i in 0..BLOCK {
            let outside = beyond(from[i][0], min[0], max[0])
                | beyond(from[i][1], min[1], max[1])
                | beyond(to[i][0], min[0], max[0])
                | beyond(to[i][1], min[1], max[1]);
            found[i] = select(outside < 0, DEFERRED, select(x[i] | y[i] == 0, 0, found[i]));
        }
        found
    }
}

#[cfg(test)]
mod tests;
