//! Batches on a torus or a cylinder: the unrolled board's vector lanes try the nearest copies.

use super::Wrapped;
use crate::formula::columns::{DEFERRED, Pair, Queries, defer_all, entry};
use crate::formula::leaper::lanes;
use crate::limits::VALUE;
use crate::math::lanes::{beyond, select};
use crate::square::Point;
use crate::{Progress, Result, Shape};

impl Wrapped {
    /// Defers the rows that are off the board, and those for which a further copy might be better.
    pub fn distances(
        &self,
        [starts, targets]: [&[Pair]; 2],
        out: &mut [i64],
        progress: &Progress,
    ) -> Result<bool> {
        if self.is_narrow {
            return Ok(defer_all(out));
        }
        let pair = |p: Point| [p.x, p.y].map(|z| z.clamp((-VALUE).into(), VALUE.into()) as i64);
        let (min, max) = (pair(self.board.squares.min), pair(self.board.squares.max));
        let rings = pair(self.board.rings.map(Option::unwrap_or_default));
        // Along a side that wraps, each start moves to 0 and its target to the first copy from there.
        let (mut heads, mut tails) = (vec![[0; 2]; out.len()], vec![[0; 2]; out.len()]);
        for (row, out) in out.iter_mut().enumerate() {
            let (from, to, mut outside) = (entry(starts, row), entry(targets, row), 0);
            for axis in 0..2 {
                let (p, q, ring) = (from[axis], to[axis], rings[axis]);
                let ahead = q.wrapping_sub(p).wrapping_add(select(q < p, ring, 0));
                (heads[row][axis], tails[row][axis]) = select(ring > 0, (0, ahead), (p, q));
                outside |= beyond(p, min[axis], max[axis]) | beyond(q, min[axis], max[axis]);
            }
            *out = select(outside < 0, DEFERRED, -1);
        }
        let mut found = vec![0; out.len()];
        let [x, y] = rings;
        // Each shift adds to the last, so the target visits each of its nearest copies.
        let shifts = if x > 0 && y > 0 { &[[-x, 0], [0, -y], [x, 0]][..] } else { &[[-x, -y]] };
        for shift in [[0, 0]].iter().chain(shifts) {
            for tail in &mut tails {
                *tail = [tail[0].wrapping_add(shift[0]), tail[1].wrapping_add(shift[1])];
            }
            self.unrolled_distances([&heads, &tails], &mut found, progress)?;
            if found.iter().all(|&found| found == DEFERRED) {
                return Ok(defer_all(out));
            }
            for (best, &found) in out.iter_mut().zip(&found) {
                let nearer = (*best as u64).min(found as u64) as i64;
                *best = select((*best == DEFERRED) | (found == DEFERRED), DEFERRED, nearer);
            }
        }
        let (least, most) =
            (if self.can_go_round(progress)? { -1 } else { 0 }, self.most_certain());
        for best in out.iter_mut() {
            *best = select((least <= *best) & (*best <= most), *best, DEFERRED);
        }
        Ok(out.contains(&DEFERRED))
    }

    fn unrolled_distances(
        &self,
        [starts, targets]: [&[Pair]; 2],
        out: &mut [i64],
        progress: &Progress,
    ) -> Result<bool> {
        let Some(piece) = self.leaper else {
            return self.flat.distances(starts, targets, out, progress);
        };
        // The edges of a cylinder that is not narrow change no distance.
        let (pieces, shapes) = (&[[piece.a(), piece.b()]], &[Shape::PLANE]);
        Ok(lanes::distances(Queries { pieces, shapes, starts, targets }, 0, out))
    }

    /// Every other copy is a whole turn away, and so takes at least so many moves.
    pub(super) fn most_certain(&self) -> i64 {
        let round = |ring: Option<i128>, reach: i128| Some((ring? - 1).checked_div(reach)? + 1);
        let (rings, reach) = (self.board.rings, self.reach);
        let rounds = [round(rings.x, reach.x), round(rings.y, reach.y)];
        rounds.into_iter().flatten().min().map_or(i64::MAX, |moves| moves as i64)
    }

    /// Whether the piece gets from each copy to the next, and so reaches all of them or none.
    fn can_go_round(&self, progress: &Progress) -> Result<bool> {
        let from = self.board.squares.min;
        for turn in self.board.periods.iter().flat_map(|&period| [period, -period]) {
            if self.flat.distance(from, from + turn, progress)?.is_err() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
