//! Which table a solver may keep for later queries, and when those have paid for it.

use super::{Blocks, Facts};
use crate::Method;
use crate::costs::{self, Work};
use crate::limits::CACHE_BYTES;

/// With more squares, a flat array of all pairs would not stay in the processor's cache.
pub const FLAT_SQUARES: u64 = 512;

/// Threads may make one start's field for all pairs at the same time, so it must be small.
const PAIRED_SQUARES: u64 = 1 << 20;

pub const STRIP_BYTES: u64 = 1 << 20;

/// A forecast counts for at most so many times the work that it was drawn from.
const FORECAST_TRUST: u64 = 8;

/// So many queries in a row must share an end before it gets a field.
const LEAST_STREAK: u64 = 4;

/// What decides which table suits a piece on a board, beside the [`Facts`].
#[derive(Clone, Copy, Debug)]
pub struct Candidates {
    /// The board's squares, or `u64::MAX` if there are more.
    pub area: u64,
    /// The starts that need a field each. All those round an empty ring share one.
    pub starts: u64,
    /// Whether the board is a strip along which a leaper's distances repeat.
    pub has_period: bool,
    /// The memory of a jump search, if one can serve.
    pub jump_bytes: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableKind {
    AllPairs,
    Strip,
    Jumps,
}

/// The one table that suits a piece on a board, and what it costs.
#[derive(Clone, Copy, Debug)]
pub struct TablePlan {
    pub kind: TableKind,
    pub bytes: u64,
    price: Work,
    /// What a query still takes once the table is there.
    query: Work,
}

/// What queries have taken, or are expected to take, without a table.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub work: Work,
    /// The queries that were searched for.
    pub searches: u64,
    /// The part of the work that went on waves which all rows with one end shared.
    pub shared: Work,
}

/// A method that was asked for by name uses no table.
#[inline]
pub fn allows_tables(method: Method) -> bool {
    method == Method::Auto
}

pub fn table(facts: &Facts, candidates: &Candidates) -> Option<TablePlan> {
    let area = candidates.area;
    if facts.blocks == Blocks::None && candidates.has_period {
        let price = costs::STRIP_TABLE;
        return Some(TablePlan { kind: TableKind::Strip, bytes: STRIP_BYTES, price, query: 0 });
    }
    let bytes = field_bytes(area).saturating_mul(candidates.starts);
    if bytes <= CACHE_BYTES && area <= PAIRED_SQUARES {
        let price = candidates.starts * facts.wave * costs::KEPT_FIELD_FACTOR;
        return Some(TablePlan { kind: TableKind::AllPairs, bytes, price, query: 0 });
    }
    // A quarter of the room is left for fields.
    let bytes = candidates.jump_bytes.filter(|&bytes| bytes <= CACHE_BYTES / 4 * 3)?;
    Some(TablePlan {
        kind: TableKind::Jumps,
        bytes,
        price: costs::JUMP_PREPARATION * area,
        query: costs::JUMP_ROW * area.isqrt(),
    })
}

impl TablePlan {
    /// Whether the table would save its price on these queries.
    pub fn pays(&self, usage: Usage) -> bool {
        let unsaved = match self.kind {
            // It takes a wave for each end too.
            TableKind::AllPairs => usage.shared,
            TableKind::Strip => 0,
            TableKind::Jumps => usage.searches.saturating_mul(self.query),
        };
        usage.work.saturating_sub(unsaved) >= self.price
    }
}

impl Usage {
    pub const fn of(searches: u64, work: Work) -> Self {
        Self { work, searches, shared: 0 }
    }

    /// What so many more searches are expected to take, after these.
    pub fn forecast(self, searches: u64) -> Self {
        let searches = searches.min(self.searches.saturating_mul(FORECAST_TRUST));
        let scaled = |work: Work| (work / self.searches.max(1)).saturating_mul(searches);
        Self { work: scaled(self.work), searches, shared: scaled(self.shared) }
    }

    pub fn plus(self, more: Self) -> Self {
        Self {
            work: self.work.saturating_add(more.work),
            searches: self.searches + more.searches,
            shared: self.shared.saturating_add(more.shared),
        }
    }
}

/// What a table would save on a batch's rows, of which the vector lanes left some unanswered.
pub fn saving_on_rows(area: u64, rows: u64, left: u64) -> Usage {
    // Only a table that fits the processor's cache beats the lanes.
    let in_lanes = if area <= FLAT_SQUARES { rows * costs::LANE_ROW } else { 0 };
    Usage::of(0, in_lanes + left * costs::GROUPED_ROW)
}

/// The most that a field over a board of so many squares takes.
pub fn field_bytes(squares: u64) -> u64 {
    let each = if squares < u16::MAX.into() { size_of::<u16>() } else { size_of::<u32>() };
    squares.saturating_mul(each as u64)
}

/// Whether so many fields of the whole board may be kept.
pub fn allows_fields(facts: &Facts, fields: u64) -> bool {
    let bytes = field_bytes(facts.wave_size.unwrap_or(u64::MAX));
    matches!(facts.method, Method::Auto | Method::Search)
        && fields.saturating_mul(bytes) <= CACHE_BYTES
}

/// Whether the latest queries, which all shared one end, have paid for its field.
pub fn streak_pays_for_field(facts: &Facts, streak: Usage) -> bool {
    allows_fields(facts, 1)
        && streak.searches >= LEAST_STREAK
        && streak.work >= facts.wave.saturating_mul(costs::KEPT_FIELD_FACTOR)
}
