//! Fields: the distances between one end that many queries share and all squares of a window.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::Square;
use crate::answer::Values;
use crate::board::Rect;
use crate::search::tiles::Direction;
use crate::solver::plan::cache::Usage;
use crate::square::Point;

/// A start, or with `Direction::Backward` a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct End {
    pub square: Point,
    pub direction: Direction,
}

/// One end's distances over the whole board, or over a window of it.
#[derive(Debug)]
pub struct Field {
    /// The window's first square.
    corner: Square,
    size: Square<u64>,
    values: Values,
    bytes: u64,
}

impl Field {
    pub fn new(window: Rect, values: Values) -> Self {
        let size = Square::new(window.width() as u64, window.height() as u64);
        Self { corner: window.min.map(|z| z as i64), size, values, bytes: Self::bytes(window) }
    }

    /// The distance, or -1 if the square is blocked or has no route. `None` outside the window.
    #[inline]
    pub fn distance(&self, other: Square) -> Option<i64> {
        let x = other.x.wrapping_sub(self.corner.x) as u64;
        let y = other.y.wrapping_sub(self.corner.y) as u64;
        let distance = || self.values.distance((y * self.size.x + x) as usize);
        (x < self.size.x && y < self.size.y).then(|| distance().map_or(-1, |moves| moves as i64))
    }

    /// The most that a field over this window takes.
    pub fn bytes(window: Rect) -> u64 {
        window.area().saturating_mul(size_of::<u32>() as u64)
    }
}

#[derive(Debug, Default)]
pub struct Fields {
    kept: FxHashMap<End, Arc<Field>>,
    bytes: u64,
    /// The start and the target of the last single query, each with what the unbroken series of
    /// queries that shared it has taken.
    streaks: [Option<(End, Usage)>; 2],
}

impl Fields {
    pub fn get(&self, end: End) -> Option<Arc<Field>> {
        self.kept.get(&end).cloned()
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Keeps a field that fits `room`.
    pub fn keep(&mut self, end: End, field: Arc<Field>, room: u64) {
        self.bytes -= self.kept.remove(&end).map_or(0, |old| old.bytes);
        self.shrink_to(room - field.bytes);
        self.bytes += field.bytes;
        self.kept.insert(end, field);
    }

    /// Drops all fields, unless they fit `room`.
    pub fn shrink_to(&mut self, room: u64) {
        if self.bytes > room {
            self.kept.clear();
            self.bytes = 0;
        }
    }

    /// Adds a single query to the streaks of its two ends, or begins new ones.
    pub fn extend_streaks(&mut self, ends: [End; 2], usage: Usage) {
        for (streak, end) in self.streaks.iter_mut().zip(ends) {
            let earlier = streak.filter(|&(last, _)| last == end).map(|(_, usage)| usage);
            *streak = Some((end, earlier.unwrap_or_default().plus(usage)));
        }
    }

    /// Ends a streak that has paid for a field, and returns its end.
    pub fn take_streak(&mut self, has_paid: impl Fn(Usage) -> bool) -> Option<End> {
        let mut streaks = self.streaks.iter_mut();
        streaks.find_map(|one| one.take_if(|(_, usage)| has_paid(*usage))).map(|(end, _)| end)
    }
}
