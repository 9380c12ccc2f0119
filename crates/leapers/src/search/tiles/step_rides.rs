//! The queue of `step`, for a piece that rides.
//!
//! A ride stops at a square of an earlier level, as in `ride`, but goes on past those of the level
//! that it is finding. So those wait in `ridden`, and count as seen once the level is whole.

use super::bitmap::{Bitmap, WORDS};
use super::frontier::{Found, Nominator};
use super::landings::Landings;
use super::step::{Ground, Stepped, Stop};
use crate::pages::reserve;
use crate::{Progress, Result};

/// One ride can cover a whole torus, so only so many squares of a level join the queue.
const MOST_QUEUED: usize = 1 << 14;

/// Searches on from the squares of `queue`, which are of one level, and appends all it finds.
/// A level that is too large is the last. The rest of it stays in `ridden`, and the tiles that
/// hold it become `candidates`.
pub fn take(
    moves: &Landings,
    Ground { frame, open, seen }: Ground,
    (ridden, mut candidates): (&mut [u32], Nominator),
    queue: &mut Vec<Found>,
    stop: Stop,
    progress: &Progress,
) -> Result<Stepped> {
    let mut head = 0;
    loop {
        let (end, level) = (queue.len(), queue[head].level + 1);
        for index in head..end {
            let mut outcome = progress.check();
            moves.for_each(
                frame,
                open,
                queue[index].spot,
                #[inline(always)]
                |landing| {
                    let (spot, place) = (landing.spot, landing.place);
                    if seen.has(place) {
                        return false;
                    } else if ridden.has(place) {
                        return true;
                    }
                    ridden.insert(place);
                    let noted = if queue.len() - end < MOST_QUEUED {
                        reserve(queue, 1).map(|()| queue.push(Found { spot, level }))
                    } else {
                        candidates.add(place.word / WORDS);
                        progress.check()
                    };
                    noted.map_err(|failure| outcome = Err(failure)).is_ok()
                },
            );
            outcome?;
        }
        let mut is_watched = false;
        for place in queue[end..].iter().map(|found| frame.place(found.spot)) {
            ridden.remove(place);
            seen.insert(place);
            is_watched |= !stop.watched.is_empty() && stop.watched.has(place);
        }
        let is_full = queue.len() >= stop.squares.min(MOST_QUEUED);
        if is_watched || is_full || queue.len() == end || level >= stop.level {
            return Ok(Stepped { squares: end, is_watched });
        }
        head = end;
    }
}
