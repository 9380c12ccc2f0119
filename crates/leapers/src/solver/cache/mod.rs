//! What a solver keeps between queries: at most one table, and the fields of popular ends.
//!
//! Threads share it. None waits while another makes a table or a field: it searches as if there
//! were no cache, and so can be cancelled. `plan::keeping` says what is worth making.

mod fields;
mod strip;
mod table;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

pub use fields::{End, Kept};
pub use table::Table;

use super::Solver;
use super::plan::keeping::{self, Demand, Offer};
use crate::board::Rect;
use crate::limits::CACHE_BYTES;
use crate::search::map::Job;
use crate::search::tiles::Direction;
use crate::square::Point;
use crate::{Error, Method, Result};
use fields::Fields;

#[derive(Debug, Default)]
pub struct Cache {
    offer: OnceLock<Option<Offer>>,
    /// Whether a thread has set out to make the table.
    is_claimed: AtomicBool,
    table: OnceLock<Box<Table>>,
    rows: AtomicU64,
    searches: AtomicU64,
    /// A running mean of what a search costs; 0 before the first.
    search_cost: AtomicU64,
    fields: Mutex<Fields>,
}

impl Cache {
    /// The memory that is kept, or promised to the table.
    pub fn bytes(&self) -> u64 {
        self.table_bytes() + self.fields().bytes()
    }

    fn table_bytes(&self) -> u64 {
        self.table.get().and(self.offer.get().copied().flatten()).map_or(0, |offer| offer.bytes)
    }

    fn fields(&self) -> MutexGuard<'_, Fields> {
        self.fields.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Solver {
    pub(super) fn cache(&self) -> &Cache {
        &self.shared.cache
    }

    /// The table, if there is one. A method that was asked for by name uses none.
    #[inline]
    pub(super) fn table(&self) -> Option<&Table> {
        self.cache().table.get().filter(|_| self.method == Method::Auto).map(Box::as_ref)
    }

    /// Counts queries that are about to be answered, and makes the table once they pay for it.
    pub(super) fn note_demand(&self, more: Demand) {
        let cache = self.cache();
        if self.method != Method::Auto || cache.is_claimed.load(Relaxed) {
            return;
        }
        let choose = || {
            let facts = self.facts(self.origin());
            keeping::offer(&facts, &table::ground(self.graph(), self.formula()))
        };
        let Some(offer) = cache.offer.get_or_init(choose) else { return };
        let demand = Demand {
            rows: cache.rows.fetch_add(more.rows, Relaxed) + more.rows,
            searches: cache.searches.fetch_add(more.searches, Relaxed) + more.searches,
        };
        if !offer.pays(demand, self.search_cost()) || cache.is_claimed.swap(true, Relaxed) {
            return;
        }
        cache.fields().clear();
        match Table::new(offer.kind, self.graph(), self.cancellation()) {
            Ok(table) => drop(cache.table.set(table.into())),
            Err(Error::Cancelled) => cache.is_claimed.store(false, Relaxed),
            // Every query can be answered without it, and the attempt is not repeated.
            Err(_) => {}
        }
    }

    /// The distance, or -1, if what is kept gives it. Counts the query as a search.
    pub(super) fn recall(&self, (from, to): (Point, Point)) -> Result<Option<i64>> {
        if self.method != Method::Auto {
            return Ok(None);
        }
        self.note_demand(Demand { rows: 0, searches: 1 });
        if let Some(Table::AllPairs(pairs)) = self.table() {
            let [from, to] = [from, to].map(|square| square.map(|z| z as i64));
            return Ok(pairs.reader(self.cancellation())(from, to));
        }
        for (end, other) in self.both_ends(from, to).into_iter().zip([to, from]) {
            if let Some(distance) = self.earned_field(end)?.and_then(|kept| kept.distance(other)) {
                return Ok(Some(distance));
            }
        }
        let Some(Table::Landmarks(landmarks)) = self.table() else { return Ok(None) };
        self.cancellation().check()?;
        let budget = keeping::landmark_budget(self.area());
        let mut left = budget;
        let distance = landmarks.distance(from, to, &mut left)?;
        self.charge((from, to), keeping::landmark_cost(budget - left));
        Ok(distance)
    }

    /// Records what a search cost.
    pub(super) fn charge(&self, (from, to): (Point, Point), cost: u64) {
        // A race between threads loses a sample, which does no harm.
        self.cache().search_cost.store(self.search_cost() / 4 * 3 + cost / 4, Relaxed);
        self.both_ends(from, to).into_iter().for_each(|end| self.charge_end(end, cost));
    }

    pub(super) fn charge_end(&self, end: End, cost: u64) {
        if self.has_room_for_field(self.area()) {
            self.cache().fields().charge(end, cost);
        }
    }

    /// What the next search is likely to cost.
    pub(super) fn search_cost(&self) -> u64 {
        match self.cache().search_cost.load(Relaxed) {
            0 => keeping::first_guess(self.area()),
            cost => cost,
        }
    }

    /// The start and the target as ends. Where moves can be taken back, one field serves both ways.
    pub(super) fn both_ends(&self, from: Point, to: Point) -> [End; 2] {
        let back =
            if self.graph().traits().undirected { Direction::Forward } else { Direction::Backward };
        [End { square: from, direction: Direction::Forward }, End { square: to, direction: back }]
    }

    /// The end's field, if it is kept or its searches have just paid for it.
    pub(super) fn earned_field(&self, end: End) -> Result<Option<Arc<Kept>>> {
        let mut fields = self.cache().fields();
        let kept = fields.get(end);
        if kept.is_some() || !fields.redeem(end, keeping::field_price(self.area())) {
            return Ok(kept);
        }
        drop(fields);
        self.keep_field(end, self.board().bounds())
    }

    /// Makes and keeps the end's field over a window, unless there is no room or no memory for it,
    /// or no search settles it.
    pub(super) fn keep_field(&self, end: End, window: Rect) -> Result<Option<Arc<Kept>>> {
        if !self.has_room_for_field(window.area()) {
            return Ok(None);
        }
        let job = Job { starts: &[end.square], window, most: u64::MAX };
        let kept = match self.search_field(job, end.direction) {
            Err(Error::OutOfMemory(_) | Error::TooLarge(_)) => return Ok(None),
            values => Arc::new(Kept { values: values?, window }),
        };
        self.cache().fields().keep(end, kept.clone(), self.room_for_fields());
        Ok(Some(kept))
    }

    fn has_room_for_field(&self, area: u64) -> bool {
        Kept::bytes(area) <= self.room_for_fields()
    }

    fn room_for_fields(&self) -> u64 {
        CACHE_BYTES - self.cache().table_bytes()
    }
}
