//! What a solver keeps between queries: at most one *table*, which serves any two squares, and a
//! *field* of distances for each start or target that many queries share.
//!
//! Each query that has to search adds its time to the cache's usage. A table or a field is made
//! once it would have saved the time to make it; `plan::cache` says when that is.
//!
//! Threads share the cache. None waits while another makes the table: it searches as if there were
//! no table, and so can be cancelled.

mod all_pairs;
mod fields;
mod flat;
mod strip;
mod table;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

pub use fields::{End, Field};
pub use table::Table;

use super::Solver;
use super::plan::Facts;
use super::plan::cache::{self as plan, TablePlan, Usage};
use super::plan::map::region_squares;
use crate::board::Rect;
use crate::costs::{JUMP_STOP, Work};
use crate::error::refuse;
use crate::limits::CACHE_BYTES;
use crate::search::map::Job;
use crate::search::tiles::Direction;
use crate::square::Point;
use crate::{Error, Result, Square};
use fields::Fields;

#[derive(Debug, Default)]
pub struct Cache {
    usage: Mutex<Usage>,
    table_plan: OnceLock<Option<TablePlan>>,
    /// Whether a thread has set out to make the table.
    is_table_claimed: AtomicBool,
    table: OnceLock<Box<Table>>,
    fields: RwLock<Fields>,
    /// Whether a field was ever kept, which spares most queries the lock.
    has_fields: AtomicBool,
}

impl Cache {
    pub fn usage(&self) -> Usage {
        *self.usage.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add_usage(&self, more: Usage) {
        let mut usage = self.usage.lock().unwrap_or_else(PoisonError::into_inner);
        *usage = usage.plus(more);
    }

    pub fn has_fields(&self) -> bool {
        self.has_fields.load(Relaxed)
    }

    pub fn field(&self, end: End) -> Option<Arc<Field>> {
        self.has_fields().then(|| self.fields().get(end).cloned())?
    }

    /// The memory of the fields and the table. A table that fills as rows come counts in full.
    pub fn bytes(&self) -> u64 {
        self.table_bytes() + if self.has_fields() { self.fields().bytes() } else { 0 }
    }

    fn table_bytes(&self) -> u64 {
        let plan = self.table.get().and(self.table_plan.get().copied().flatten());
        plan.map_or(0, |plan| plan.bytes)
    }

    pub fn fields(&self) -> RwLockReadGuard<'_, Fields> {
        self.fields.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn fields_mut(&self) -> RwLockWriteGuard<'_, Fields> {
        self.fields.write().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Solver {
    pub(super) fn cache(&self) -> &Cache {
        &self.shared.cache
    }

    /// The table, if there is one.
    #[inline]
    pub(super) fn table(&self) -> Option<&Table> {
        self.cache().table.get().filter(|_| plan::allows_tables(self.method)).map(Box::as_ref)
    }

    pub(super) fn has_jumps(&self) -> bool {
        matches!(self.table(), Some(Table::Jumps(_)))
    }

    /// Makes the table, if the queries so far and those that are `expected` pay for it.
    /// Says whether it did.
    pub(super) fn make_table_if_it_pays(&self, expected: Usage) -> bool {
        let cache = self.cache();
        if cache.is_table_claimed.load(Relaxed) || !plan::allows_tables(self.method) {
            return false;
        }
        let usage = cache.usage().plus(expected);
        if usage.work == 0 {
            return false;
        }
        let choose = || plan::table(&self.facts(self.origin()), &table::candidates(self.graph()));
        let plan = *cache.table_plan.get_or_init(choose);
        let Some(plan) = plan.filter(|plan| plan.pays(usage)) else { return false };
        if cache.is_table_claimed.swap(true, Relaxed) {
            return false;
        }
        cache.fields_mut().shrink_to(CACHE_BYTES - plan.bytes);
        let table = Table::new(plan.kind, self.graph(), self.cancellation());
        // Every query can be answered without the table, so only a cancelled one is tried again.
        if matches!(table, Err(Error::Cancelled)) {
            cache.is_table_claimed.store(false, Relaxed);
        }
        table.is_ok_and(|table| cache.table.set(table.into()).is_ok())
    }

    /// Looks up a single query, after making any table or field that earlier ones have paid for.
    /// `None` if the cache does not have it, and -1 if there is no route.
    pub(super) fn recall(&self, facts: &Facts, (from, to): (Point, Point)) -> Result<Option<i64>> {
        self.make_table_if_it_pays(Usage::default());
        let [start, target] = [from, to].map(|square| square.map(|z| z as i64));
        if let Some(Table::AllPairs(pairs)) = self.table() {
            return Ok(pairs.distance(self, start, target));
        }
        self.keep_field_if_it_pays(facts);
        self.cancellation().check()?;
        let look_up = |end, other| self.cache().field(end)?.distance(other, self.board());
        let [from_start, to_target] = self.both_ends((from, to));
        Ok(look_up(from_start, target).or_else(|| look_up(to_target, start)))
    }

    /// Makes a field for the end that the latest queries have shared, if they have paid for it.
    /// Says whether it did. Every query can be answered without the field.
    pub(super) fn keep_field_if_it_pays(&self, facts: &Facts) -> bool {
        let paid =
            self.cache().fields_mut().take_streak(|one| plan::streak_pays_for_field(facts, one));
        paid.is_some_and(|end| self.keep_field(end, self.board().bounds()).is_ok())
    }

    /// Records what a single query took, which the cache could not answer.
    pub(super) fn note_search(&self, ends: (Point, Point), work: Work) {
        let usage = Usage::of(1, work);
        self.cache().add_usage(usage);
        self.cache().fields_mut().extend_streaks(self.both_ends(ends).map(Some), usage);
    }

    /// The distance, or -1 if there is no route. `None` if no jump search is kept, or it gives up.
    pub(super) fn by_jumps(&self, (from, to): (Point, Point), budget: Work) -> Result<Option<i64>> {
        let Some(Table::Jumps(jumps)) = self.table() else { return Ok(None) };
        self.cancellation().check()?;
        jumps.distance(from, to, &mut (budget / JUMP_STOP))
    }

    /// A square as a start, or with `Direction::Backward` as a target. Where every move can be
    /// taken back, one field serves both ways.
    pub(super) fn end(&self, square: Square, direction: Direction) -> End {
        let is_undirected = self.graph().traits().undirected;
        End { square, direction: if is_undirected { Direction::Forward } else { direction } }
    }

    fn both_ends(&self, (from, to): (Point, Point)) -> [End; 2] {
        let [from, to] = [from, to].map(|square| square.map(|z| z as i64));
        [self.end(from, Direction::Forward), self.end(to, Direction::Backward)]
    }

    /// Makes and keeps the end's field over a window, unless there is no room for it.
    pub(super) fn keep_field(&self, end: End, window: Rect) -> Result<Arc<Field>> {
        let room = CACHE_BYTES - self.cache().table_bytes();
        if plan::field_bytes(window.area()) > room {
            refuse!(TooLarge, "a solver keeps at most {CACHE_BYTES} bytes");
        }
        let field = self.make_field(end, window)?;
        self.cache().fields_mut().keep(end, field.clone(), room);
        self.cache().has_fields.store(true, Relaxed);
        Ok(field)
    }

    fn make_field(&self, end: End, window: Rect) -> Result<Arc<Field>> {
        // The field of a blocked square would answer the rows that must be refused.
        let job = Job { starts: &[self.board().admit(end.square, "end")?], window, most: u64::MAX };
        let facts = self.facts(job.starts[0]);
        let squares = region_squares(&facts, &self.map_query(&facts, job));
        Ok(Arc::new(Field::new(window, self.search_field(job, end.direction, squares)?)))
    }
}
