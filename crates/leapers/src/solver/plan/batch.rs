//! The plans for a batch, whose queries are its *rows*. See docs/algorithms/batches.md.
//!
//! `attempts` lists the ways to answer a chunk of rows without a search. The rows that are left
//! form groups with a common start or target, and `shared_search` says when a group had better
//! share one search. It goes by the times that `Pace` has measured.

use super::cache::field_bytes;
use super::{Blocks, Facts};
use crate::Method;
use crate::costs::{self, UNLIMITED, Work};
use crate::formula::Cost;
use crate::limits::CACHE_BYTES;

/// A measurement is trusted until so many times its own work has been done. Then the method is
/// tried again, in case the machine was only busy.
const MEASUREMENT_LIFE: u64 = 16;

/// A wave over more squares than this takes much memory and all threads, so only one runs at once.
const LARGE_WAVE: u64 = 1 << 28;

/// Boards of up to so many squares are searched several at a time, since each takes little memory.
pub const SMALL_BOARD: u64 = 1 << 22;

/// One way to answer a chunk's rows without a search. Each leaves the rows that it cannot answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// Look the rows up in the kept fields of their starts, or of their targets.
    Fields,
    Table,
    Lanes,
    /// Ask the formula for one row at a time.
    Formula {
        budget: Work,
    },
}

/// What the plan knows of a chunk, beside the [`Facts`].
#[derive(Clone, Copy, Debug)]
pub struct Chunk {
    pub rows: u64,
    pub has_fields: bool,
    /// Whether the solver has a table of distances. A kept jump search does not count.
    pub has_table: bool,
    /// What the solver's earlier queries have taken.
    pub spent: Work,
}

pub fn attempts(facts: &Facts, chunk: &Chunk) -> Vec<Attempt> {
    let mut attempts = Vec::new();
    if chunk.has_fields && matches!(facts.method, Method::Auto | Method::Search) {
        attempts.push(Attempt::Fields);
    }
    if chunk.has_table {
        attempts.push(Attempt::Table);
    } else if facts.has_formula && allows_formula(facts.method, facts.blocks) {
        let wave = if facts.method == Method::Auto { facts.wave } else { UNLIMITED };
        if facts.preparation.saturating_sub(chunk.spent) <= wave {
            // Once the formula has taken a quarter of a wave's time, the rows may gain from sharing
            // a wave. From then on it gets only the least that the second pass would spend on them.
            let before_sharing = (wave / 4).saturating_sub(chunk.spent);
            let budget =
                before_sharing.clamp(chunk.rows * costs::SCALAR_ROW, chunk.rows * costs::QUICK_ROW);
            attempts.extend([Attempt::Lanes, Attempt::Formula { budget }]);
        }
    }
    attempts
}

/// Whether a formula may answer wherever it is exact.
pub fn allows_formula(method: Method, blocks: Blocks) -> bool {
    matches!(method, Method::Auto | Method::Formula) && blocks == Blocks::None
}

/// Whether rows on many different boards share the plane's formula, which has this cost.
pub fn serves_all_boards(on_plane: Option<Cost>) -> bool {
    on_plane.is_some_and(|cost| cost.preparation <= costs::MOMENT)
}

/// One search that answers all rows that share an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SharedSearch {
    /// A wave that stops at the last of the other ends.
    Wave,
    /// The end's distances to the whole board, which are kept.
    BoardField,
    /// Its distances to the rectangle round the other ends, which are kept too.
    WindowField,
}

/// What the plan knows of rows that share an end, beside the [`Facts`].
#[derive(Clone, Copy, Debug)]
pub struct Group {
    /// The rows that have no answer yet.
    pub rows: u64,
    /// The groups in the batch.
    pub groups: u64,
    /// Whether rows with this end have shared a wave before.
    pub is_repeated: bool,
    /// What a wave takes over the rectangle round the other ends, widened by as much as their
    /// routes are likely to stray.
    pub window_wave: Work,
}

/// The search that the rows are to share, or `None` while they are cheaper one by one.
pub fn shared_search(facts: &Facts, group: &Group, pace: &Pace) -> Option<SharedSearch> {
    let may_search = match facts.method {
        Method::Auto => true,
        Method::Search => facts.wave_size.is_some(),
        Method::Formula | Method::Gaussian => false,
    };
    if !may_search || group.rows < 2 {
        return None;
    }
    let least_row = if facts.is_formula_exact() { costs::SCALAR_ROW } else { costs::WAVE_START };
    let one_by_one = group.rows.saturating_mul(pace.trusted(pace.row).unwrap_or(least_row));

    let window_field = group.window_wave.saturating_mul(costs::RECORDING_FACTOR);
    if window_field < facts.wave / 2 {
        return (one_by_one >= window_field).then_some(SharedSearch::WindowField);
    }
    // Keeping a field doubles the wave's cost. That pays if the end is likely to come up again, and
    // hardly shows if the rows are so many that handling them takes as long as the wave.
    let is_likely_to_pay =
        group.is_repeated || group.groups == 1 || group.rows * costs::SCALAR_ROW >= facts.wave;
    let all_fit = group.groups.saturating_mul(field_bytes(facts.wave_size?)) <= CACHE_BYTES;
    let is_kept = is_likely_to_pay && all_fit;
    // Blocked squares may end every wave early. On an empty board, a quick one was only luck.
    let least_wave = if facts.blocks == Blocks::None { facts.wave } else { 0 };
    (one_by_one >= pace.trusted(pace.wave).unwrap_or(facts.wave).max(least_wave))
        .then_some(if is_kept { SharedSearch::BoardField } else { SharedSearch::Wave })
}

/// Whether so many rows are to be searched for on several threads.
pub fn uses_threads(facts: &Facts, rows: u64) -> bool {
    let is_large = facts.wave_size.is_some_and(|squares| squares > LARGE_WAVE);
    let is_brief = rows.saturating_mul(facts.wave) <= costs::MOMENT / 64;
    !is_brief && (!is_large || facts.is_formula_exact())
}

/// How many rows are sure to be answered within a few milliseconds. `each` is the most that a row
/// takes by a formula that holds from every start, and `area` counts the board's squares.
pub fn quick_rows(facts: &Facts, each: Option<Work>, area: u64) -> u64 {
    let search = area.saturating_mul(costs::CORRIDOR_SQUARE).saturating_add(facts.wave);
    match (each.filter(|_| allows_formula(facts.method, facts.blocks)), facts.method) {
        (Some(each), _) if facts.preparation <= costs::MOMENT => {
            costs::MOMENT / each.max(costs::QUICK_ROW)
        }
        // Even the table of all pairs is quick.
        (_, Method::Auto) if search.saturating_mul(area) <= costs::MOMENT => {
            costs::MOMENT / costs::QUICK_ROW
        }
        (_, Method::Auto | Method::Search) => costs::MOMENT / search,
        _ => 0,
    }
}

/// What a batch's searches have really taken. Until a method is measured it is taken to be as
/// cheap as it can be, so a wrong choice is made once and then corrected.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pace {
    /// One row on its own.
    row: Measurement,
    /// One wave over the board.
    wave: Measurement,
    /// All that was measured.
    total: Work,
}

#[derive(Clone, Copy, Debug, Default)]
struct Measurement {
    work: Work,
    /// The [`Pace::total`] at which it is no longer trusted.
    expiry: Work,
}

impl Pace {
    /// Notes that so many rows took this work, one by one.
    pub fn note_rows(&mut self, rows: u64, work: Work) {
        self.row = self.measured(self.row, work / rows, work);
    }

    pub fn note_wave(&mut self, work: Work) {
        self.wave = self.measured(self.wave, work, work);
    }

    fn measured(&mut self, earlier: Measurement, each: Work, in_all: Work) -> Measurement {
        let work = self.trusted(earlier).map_or(each, |earlier| earlier.midpoint(each));
        self.total += in_all;
        Measurement { work, expiry: self.total + MEASUREMENT_LIFE * work.max(in_all) }
    }

    fn trusted(&self, measurement: Measurement) -> Option<Work> {
        (self.total < measurement.expiry).then_some(measurement.work)
    }
}
