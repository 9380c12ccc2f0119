//! The distances between many squares and a few ends that many queries share.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::answer::Values;
use crate::board::Rect;
use crate::search::tiles::Direction;
use crate::square::Point;

/// The ends whose searches are reckoned up. An end that comes up more seldom is not worth a field.
const MOST_ACCOUNTS: usize = 4096;

/// So many fields are kept. Those of a small board may be more, up to `SMALL_ROOM` bytes.
const MOST_FIELDS: u64 = 64;
const SMALL_ROOM: u64 = 16 << 20;

/// A start, or with `Direction::Backward` a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct End {
    pub square: Point,
    pub direction: Direction,
}

/// One end's distances: to the whole board, or to a window of one that is too large.
#[derive(Debug)]
pub struct Kept {
    pub values: Values,
    pub window: Rect,
}

impl Kept {
    /// The distance, or -1 if there is no route. `None` outside the window.
    pub fn distance(&self, other: Point) -> Option<i64> {
        let distance = || self.values.distance(self.window.index(other));
        self.window.contains(other).then(|| distance().map_or(-1, |moves| moves as i64))
    }

    pub fn bytes(area: u64) -> u64 {
        area.saturating_mul(size_of::<u32>() as u64)
    }
}

#[derive(Debug, Default)]
pub struct Fields {
    kept: FxHashMap<End, Arc<Kept>>,
    /// What the searches from each end have cost.
    accounts: FxHashMap<End, u64>,
    bytes: u64,
}

impl Fields {
    pub fn get(&self, end: End) -> Option<Arc<Kept>> {
        self.kept.get(&end).cloned()
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    pub fn charge(&mut self, end: End, cost: u64) {
        if self.accounts.len() >= MOST_ACCOUNTS {
            self.accounts.clear();
        }
        let spent = self.accounts.entry(end).or_default();
        *spent = spent.saturating_add(cost);
    }

    /// Whether the searches from this end have cost `price`. If so its account begins again, so
    /// that only one thread makes the field.
    pub fn redeem(&mut self, end: End, price: u64) -> bool {
        self.accounts.get(&end).is_some_and(|&spent| spent >= price)
            && self.accounts.remove(&end).is_some()
    }

    /// Keeps a field that fits `room`. If the others leave too little of it, they all go.
    pub fn keep(&mut self, end: End, kept: Arc<Kept>, room: u64) {
        let bytes = Kept::bytes(kept.window.area());
        self.bytes -= self.kept.remove(&end).map_or(0, |old| Kept::bytes(old.window.area()));
        if self.bytes + bytes > room.min(SMALL_ROOM.max(MOST_FIELDS * bytes)) {
            self.clear();
        }
        self.bytes += bytes;
        self.kept.insert(end, kept);
    }

    pub fn clear(&mut self) {
        self.kept.clear();
        self.bytes = 0;
    }
}
