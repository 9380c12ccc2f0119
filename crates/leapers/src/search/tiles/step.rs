//! Leaps, a square at a time, by a plain queue: for a frontier that is too sparse to pull, and for
//! leaps across a wrapping edge. One call may pass many levels, so a thin level has no fixed cost.

use super::bitmap::Place;
use super::frame::Frame;
use super::frontier::{Found, UNCHECKED};
use super::leap::{Hop, Leap, Start};
use crate::graph::{Graph, Lists};
use crate::pages::reserve;
use crate::{Progress, Result};

#[derive(Debug)]
pub struct Steps {
    /// The leaps that need only an open square to land on, if the board is flat.
    plain: Vec<Hop>,
    /// Those that may wrap, or need free squares on their way.
    checked: Vec<Leap>,
}

/// What the queue reads and writes.
pub struct Ground<'a> {
    pub frame: &'a Frame,
    pub open: &'a [u32],
    pub seen: &'a mut [u32],
}

/// When the queue stops. It always finishes the level that it has begun.
#[derive(Clone, Copy)]
pub struct Stop<'a> {
    /// At this level at the latest.
    pub level: u32,
    /// Once it has stepped from so many squares.
    pub squares: usize,
    /// At a level that holds a square of this bitmap, which may be an empty slice.
    pub watched: &'a [u32],
}

/// How far a queue has come.
pub struct Stepped {
    /// The squares at its front that it has stepped from. The rest are one whole level.
    pub squares: usize,
    /// Whether that level holds a watched square.
    pub is_watched: bool,
}

impl Steps {
    pub fn new(graph: &Graph, frame: &Frame) -> Self {
        let Lists { leaps, lame, rides: _ } = graph.lists();
        let (mut plain, mut checked) = (Vec::with_capacity(leaps.len()), Vec::new());
        if graph.board().is_flat() {
            plain.extend(leaps.iter().filter_map(|&step| Hop::new(frame, step)));
        } else {
            checked.extend(leaps.iter().filter_map(|&step| Leap::new(frame, step, &[])));
        }
        checked.extend(lame.iter().filter_map(|one| Leap::new(frame, one.step, &one.path)));
        Self { plain, checked }
    }

    /// Searches on from the squares of `queue`, which are of one level, and appends all it finds.
    pub fn take(
        &self,
        mut ground: Ground,
        queue: &mut Vec<Found>,
        stop: Stop,
        progress: &Progress,
    ) -> Result<Stepped> {
        let leaps = self.plain.len() + self.checked.len();
        let mut cursor = Cursor { head: 0, tail: queue.len(), last_level: stop.level, hits: 0 };
        while cursor.head < cursor.tail && queue[cursor.head].level < cursor.last_level {
            progress.check()?;
            let Cursor { head, tail, .. } = cursor;
            if head >= stop.squares {
                cursor.last_level = queue[head].level + 1;
            }
            let squares = (2 * tail).min(stop.squares).min(UNCHECKED);
            let len = tail + squares + leaps;
            reserve(queue, len.saturating_sub(queue.len()))?;
            queue.resize(len, Found::default());
            // In a lone corridor the processor often foresees which leap lands, and a branch on
            // that beats waiting for the answer. In a wider frontier it mostly guesses wrong.
            let search =
                if tail - head == 1 { Self::search::<true> } else { Self::search::<false> };
            cursor = search(self, &mut ground, queue, cursor, head + squares, stop.watched);
        }
        queue.truncate(cursor.tail);
        Ok(Stepped { squares: cursor.head, is_watched: cursor.hits != 0 })
    }

    /// Steps from the squares before `pause`, while `slots` has room for all that one may find.
    // On its own, the loop keeps its variables in registers.
    #[inline(never)]
    fn search<const BRANCHES: bool>(
        &self,
        ground: &mut Ground,
        slots: &mut [Found],
        Cursor { mut head, mut tail, mut last_level, mut hits }: Cursor,
        pause: usize,
        watched: &[u32],
    ) -> Cursor {
        let (frame, open) = (ground.frame, ground.open);
        let seen = &mut ground.seen[..open.len()];
        let room = slots.len() - self.plain.len() - self.checked.len();
        while head < tail.min(pause) && tail <= room && slots[head].level < last_level {
            let (start, level) = (Start::new(frame, slots[head].spot), slots[head].level + 1);
            head += 1;
            for hop in &self.plain {
                let (spot, Place { word, bit }) = hop.flat_end(start);
                if word >= open.len() {
                    continue;
                }
                let new = open[word] & !seen[word] & bit;
                if !BRANCHES || new != 0 {
                    seen[word] |= new;
                    slots[tail] = Found { spot, level };
                    tail += usize::from(new != 0);
                    hits |= watched.get(word).map_or(0, |watched| watched & new);
                }
            }
            for leap in &self.checked {
                if let Some((spot, Place { word, bit })) = leap.landing.end(frame, start)
                    && open[word] & !seen[word] & bit != 0
                    && leap.is_clear(frame, open, start)
                {
                    seen[word] |= bit;
                    slots[tail] = Found { spot, level };
                    tail += 1;
                    hits |= watched.get(word).map_or(0, |watched| watched & bit);
                }
            }
            if hits != 0 {
                last_level = level;
            }
        }
        Cursor { head, tail, last_level, hits }
    }
}

/// Where a queue stands.
#[derive(Clone, Copy)]
struct Cursor {
    /// The next square to step from, and the place for the next one found.
    head: usize,
    tail: usize,
    /// No square of this level is stepped from.
    last_level: u32,
    /// Not 0 once a watched square has been found.
    hits: u32,
}
