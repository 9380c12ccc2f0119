//! Fields: the distances between one end that many queries share and all squares of a window.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::answer::Values;
use crate::board::Rect;
use crate::search::tiles::Direction;
use crate::solver::plan::cache::Usage;
use crate::{Board, Square};

/// The ends that are remembered to have shared a wave. One that comes up more seldom gets no field.
const MOST_SEEN_ENDS: usize = 1 << 16;

/// A start, or with `Direction::Backward` a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct End {
    pub square: Square,
    pub direction: Direction,
}

/// A rectangle in machine integers, for quick look-ups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    corner: Square,
    pub size: Square<u64>,
}

impl Window {
    pub fn new(rect: Rect) -> Self {
        let size = Square::new(rect.width() as u64, rect.height() as u64);
        Self { corner: rect.min.map(|z| z as i64), size }
    }

    /// The square's place, row by row. `None` if it is outside.
    #[inline(always)]
    pub fn index(self, square: Square) -> Option<usize> {
        let x = square.x.wrapping_sub(self.corner.x) as u64;
        let y = square.y.wrapping_sub(self.corner.y) as u64;
        (x < self.size.x && y < self.size.y).then(|| (y * self.size.x + x) as usize)
    }
}

/// One end's distances over the whole board, or over a window of it.
#[derive(Debug)]
pub struct Field {
    window: Window,
    values: Values,
}

impl Field {
    pub fn new(window: Rect, values: Values) -> Self {
        Self { window: Window::new(window), values }
    }

    pub fn covers(&self, window: Rect) -> bool {
        self.window == Window::new(window)
    }

    /// The distance, or -1 if there is no route. `None` if the square is blocked or outside.
    #[inline(always)]
    pub fn distance(&self, other: Square, board: &Board) -> Option<i64> {
        match self.values.distance(self.window.index(other)?) {
            Some(moves) => Some(moves as i64),
            None => (!board.is_blocked(other.map(i128::from))).then_some(-1),
        }
    }

    fn bytes(&self) -> u64 {
        let each = match self.values {
            Values::Short(_) => size_of::<u16>(),
            Values::Narrow(_) => size_of::<u32>(),
            Values::Wide(_) => size_of::<u64>(),
        };
        self.window.size.x * self.window.size.y * each as u64
    }
}

/// The fields that a solver keeps, and what it knows of the ends that may earn one.
#[derive(Debug, Default)]
pub struct Fields {
    kept: FxHashMap<End, Arc<Field>>,
    bytes: u64,
    /// How many waves the rows with each end have shared.
    waves: FxHashMap<End, u64>,
    /// The start and the target of the last query, each with what the unbroken series of
    /// queries that shared it has taken.
    streaks: [Option<(End, Usage)>; 2],
}

impl Fields {
    #[inline]
    pub fn get(&self, end: End) -> Option<&Arc<Field>> {
        self.kept.get(&end)
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Keeps a field that fits `room`.
    pub fn keep(&mut self, end: End, field: Arc<Field>, room: u64) {
        self.bytes -= self.kept.remove(&end).map_or(0, |old| old.bytes());
        self.shrink_to(room.saturating_sub(field.bytes()));
        self.bytes += field.bytes();
        self.kept.insert(end, field);
    }

    /// Drops all fields, unless they fit `room`.
    pub fn shrink_to(&mut self, room: u64) {
        if self.bytes > room {
            self.kept.clear();
            self.bytes = 0;
        }
    }

    pub fn shared_waves(&self, end: End) -> u64 {
        self.waves.get(&end).copied().unwrap_or(0)
    }

    pub fn note_shared_wave(&mut self, end: End) {
        if self.waves.len() >= MOST_SEEN_ENDS {
            self.waves.clear();
        }
        *self.waves.entry(end).or_default() += 1;
    }

    /// Adds some queries to the streaks of the start and the target that they share, if any.
    pub fn extend_streaks(&mut self, ends: [Option<End>; 2], usage: Usage) {
        for (streak, end) in self.streaks.iter_mut().zip(ends) {
            let earlier = streak.filter(|&(last, _)| Some(last) == end).map(|(_, usage)| usage);
            *streak = end.map(|end| (end, earlier.unwrap_or_default().plus(usage)));
        }
    }

    /// Ends a streak that has paid for a field, and returns its end.
    pub fn take_streak(&mut self, has_paid: impl Fn(Usage) -> bool) -> Option<End> {
        let mut streaks = self.streaks.iter_mut();
        streaks.find_map(|one| one.take_if(|(_, usage)| has_paid(*usage))).map(|(end, _)| end)
    }
}
