//! The plans for a batch, whose queries are its *rows*. See docs/algorithms/batches.md.
//!
//! `attempts` lists the ways to answer a chunk of rows without a search. The rows that are left
//! are planned by `groups`.

use super::cache::allows_fields;
use super::{Blocks, Facts};
use crate::Method;
use crate::costs::{self, UNLIMITED, Work};
use crate::formula::Cost;

/// With more different ends than this, a sample of the rows may well miss some.
const FEW_ENDS: u64 = 256;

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
            let budget = before_sharing
                .clamp(chunk.rows * costs::GROUPED_ROW, chunk.rows * costs::QUICK_ROW);
            attempts.extend([Attempt::Lanes, Attempt::Formula { budget }]);
        }
    }
    attempts
}

/// How to begin on many chunks, if the first has rows that need a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    /// Make a field for each of the few ends that the rows share.
    Fields,
    /// Search for the first chunk's rows, in the hope that their field serves the others.
    FirstChunk,
    /// Make the solver's table, if all the rows would pay for it.
    Table,
}

/// A sample of the rows has so many different `ends`, and about so many `rows` need a search.
pub fn opening(facts: &Facts, ends: u64, rows: u64) -> Opening {
    let price = facts.wave.saturating_mul(costs::KEPT_FIELD_FACTOR * ends);
    if ends <= FEW_ENDS && allows_fields(facts, ends) && price <= rows * costs::GROUPED_ROW {
        Opening::Fields
    } else if ends == 1 {
        Opening::FirstChunk
    } else {
        Opening::Table
    }
}

/// What a field would save on a chunk that took this work and left some rows, if that is worth noting.
pub fn saved_by_field(facts: &Facts, rows: u64, left: u64, work: Work) -> Option<Work> {
    let work = work + left * costs::GROUPED_ROW;
    let by_field = costs::WAVE_START + rows * costs::SCALAR_ROW / 2;
    (facts.wave_size.is_some() && work > by_field).then_some(work)
}

/// Whether a formula may answer wherever it is exact.
pub fn allows_formula(method: Method, blocks: Blocks) -> bool {
    matches!(method, Method::Auto | Method::Formula) && blocks == Blocks::None
}

/// Whether rows on many different boards share the plane's formula, which has this cost.
pub fn serves_all_boards(on_plane: Option<Cost>) -> bool {
    on_plane.is_some_and(|cost| cost.preparation <= costs::MOMENT)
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
