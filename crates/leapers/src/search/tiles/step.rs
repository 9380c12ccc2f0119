//! Leaps, a square at a time, by a plain queue: for a frontier that is too sparse to pull, and for
//! leaps across a wrapping edge. One call may pass many levels, so a thin level has no fixed cost.

use super::bitmap::{Bitmap, COLUMNS, Offset};
use super::frame::{Frame, Shift, Spot};
use super::frontier::{Found, UNCHECKED};
use crate::graph::{Graph, Lists};
use crate::pages::reserve;
use crate::square::Point;
use crate::{Progress, Result};

#[derive(Debug)]
pub struct Steps {
    plain: Vec<PlainLeap>,
    checked: Vec<CheckedLeap>,
}

/// A leap on a flat board. If it leaves the board it lands on no open square, so it needs no bounds.
#[derive(Debug)]
struct PlainLeap {
    /// The change in x and y, modulo 2^32.
    step: Spot,
    /// As in [`Offset`]: `words` holds `near` and `far`.
    shift: u32,
    words: [isize; 2],
}

/// A leap that may wrap, or need free squares on its way, in a frame's units.
#[derive(Debug)]
pub struct CheckedLeap {
    pub shift: Shift,
    path: Vec<Shift>,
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

impl CheckedLeap {
    /// `None` if the leap is too long for the frame.
    pub fn new(frame: &Frame, step: Point, path: &[Point]) -> Option<Self> {
        let path = path.iter().map(|&passed| frame.reduced(passed)).collect::<Option<_>>()?;
        Some(Self { shift: frame.reduced(step)?, path })
    }

    /// Whether the squares that it passes from `start` are free.
    #[inline(always)]
    pub fn is_clear(&self, frame: &Frame, open: &[u32], start: Spot) -> bool {
        let is_open = |spot| open.has(frame.place(spot));
        self.path.iter().all(|&passed| frame.moved(start, passed).is_some_and(is_open))
    }
}

impl Steps {
    pub fn new(graph: &Graph, frame: &Frame) -> Self {
        let Lists { leaps, lame, rides: _ } = graph.lists();
        let (mut plain, mut checked) = (Vec::with_capacity(leaps.len()), Vec::new());
        if graph.board().is_flat() {
            plain.extend(leaps.iter().filter_map(|&step| frame.reduced(step)).map(|step| {
                let Offset { near, far, shift, .. } = frame.offset(step);
                PlainLeap { step: step.map(|z| z as u32), shift, words: [near, far] }
            }));
        } else {
            checked.extend(leaps.iter().filter_map(|&step| CheckedLeap::new(frame, step, &[])));
        }
        checked.extend(lame.iter().filter_map(|one| CheckedLeap::new(frame, one.step, &one.path)));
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
            let (start, level) = (slots[head].spot, slots[head].level + 1);
            let (start_word, column) = (frame.place(start).word, start.x % COLUMNS as u32);
            head += 1;
            for leap in &self.plain {
                let column = column + leap.shift;
                let word =
                    start_word.wrapping_add_signed(leap.words[column as usize / COLUMNS % 2]);
                if word >= open.len() {
                    continue;
                }
                let new = open[word] & !seen[word] & 1u32.wrapping_shl(column);
                if !BRANCHES || new != 0 {
                    seen[word] |= new;
                    let (x, y) =
                        (start.x.wrapping_add(leap.step.x), start.y.wrapping_add(leap.step.y));
                    slots[tail] = Found { spot: Spot::new(x, y), level };
                    tail += usize::from(new != 0);
                    hits |= watched.get(word).map_or(0, |watched| watched & new);
                }
            }
            for leap in &self.checked {
                let Some(spot) = frame.moved(start, leap.shift) else { continue };
                let place = frame.place(spot);
                let new = open[place.word] & !seen[place.word] & place.bit;
                if new != 0 && leap.is_clear(frame, open, start) {
                    seen[place.word] |= new;
                    slots[tail] = Found { spot, level };
                    tail += 1;
                    hits |= watched.get(place.word).map_or(0, |watched| watched & new);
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
