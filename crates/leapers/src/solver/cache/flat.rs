//! All pairs of a board like the chessboard, in one array whose indices vector lanes work out.

use crate::formula::columns::{BLOCK, Column, DEFERRED, Pair};
use crate::math::lanes::{Lanes, select};
use crate::pages::with_room;
use crate::{Result, Square};

/// The entry where an end is not a free square.
const UNKNOWN: i16 = i16::MIN;

#[derive(Debug)]
pub struct Flat {
    base: i64,
    size: Square<u32>,
    /// By the start's index on the board and then the target's, with `UNKNOWN` after the last.
    distances: Vec<i16>,
}

impl Flat {
    /// `distance` gives `None` if an end is blocked.
    pub fn new(
        base: i64,
        size: Square<u32>,
        distance: impl Fn(Square, Square) -> Option<i64>,
    ) -> Result<Self> {
        let square =
            |index: u32| Square::new(index % size.x, index / size.x).map(|z| base + i64::from(z));
        let squares: Vec<_> = (0..size.x * size.y).map(square).collect();
        let mut distances = with_room(squares.len().pow(2) + 1)?;
        for &from in &squares {
            distances
                .extend(squares.iter().map(|&to| distance(from, to).map_or(UNKNOWN, |d| d as i16)));
        }
        distances.push(UNKNOWN);
        Ok(Self { base, size, distances })
    }

    /// Writes each row's distance, and says whether any is left `DEFERRED`.
    pub fn look_up(
        &self,
        lanes: Lanes,
        starts: &[Pair],
        targets: &[Pair],
        out: &mut [i64],
    ) -> bool {
        let (base, size, distances) = (self.base, self.size, &self.distances[..]);
        let (area, last) = (size.x * size.y, distances.len() - 1);
        lanes.run(
            #[inline(always)]
            || {
                let (starts, targets) = (Column::new(starts), Column::new(targets));
                let mut least = 0;
                for (block, out) in out.chunks_mut(BLOCK).enumerate() {
                    let (starts, targets) = (starts.block(block), targets.block(block));
                    let (mut indices, mut found) = ([0; BLOCK], [0; BLOCK]);
                    for row in 0..BLOCK {
                        let (from, has_start) = locate(starts[row], base, size);
                        let (to, has_target) = locate(targets[row], base, size);
                        let index = from.wrapping_mul(area).wrapping_add(to);
                        indices[row] = select(has_start & has_target, index, last as u32);
                    }
                    for (found, &index) in found.iter_mut().zip(&indices) {
                        *found = distances[index as usize];
                    }
                    for (out, &found) in out.iter_mut().zip(&found) {
                        *out = select(found == UNKNOWN, DEFERRED, found.into());
                        least = found.min(least);
                    }
                }
                least == UNKNOWN
            },
        )
    }
}

/// A square's index on the board, and whether it is on the board.
#[inline(always)]
fn locate([x, y]: Pair, base: i64, size: Square<u32>) -> (u32, bool) {
    let (x, y) = (x.wrapping_sub(base) as u64, y.wrapping_sub(base) as u64);
    let index = (y as u32).wrapping_mul(size.x).wrapping_add(x as u32);
    (index, (x < size.x.into()) & (y < size.y.into()))
}
