//! The choices that are made for many rows at once.

use super::{Blocks, Facts, Plan, Question, plan};
use crate::{Method, Result, Shape};

/// A few milliseconds, in the squares that a wave covers in that time.
const QUICK: u64 = 1 << 22;

/// What a row costs at most by a leaper's formula or a table, and what a search costs at least.
pub const ROW_COST: u64 = 1024;

/// Boards of up to so many squares are searched several at a time, since each takes little memory.
const SMALL_BOARD: u64 = 1 << 22;

/// The plan for one of so many rows, which share the cost of preparing a formula.
pub fn for_rows(facts: &Facts, rows: u64) -> Result<Plan> {
    plan(&Facts { preparation: facts.preparation / rows.max(1), ..*facts }, Question::Distance)
}

/// Whether so many rows are to share a formula for the plane, or each search a board of this area.
pub fn pays_to_prepare(preparation: u64, rows: u64, area: u64) -> bool {
    preparation / rows.max(1) < area
}

/// Whether a leaper's formula is to answer wherever it is exact.
pub fn allows_formula(method: Method, blocks: Blocks) -> bool {
    matches!(method, Method::Auto | Method::Formula) && blocks == Blocks::None
}

/// How many rows take little time on a board of this area. `row_cost` is that of a formula that
/// holds from every start.
pub fn quick_rows(facts: &Facts, row_cost: Option<u64>, area: u64) -> u64 {
    let search_cost = area.saturating_mul(facts.degree.max(1)).saturating_add(ROW_COST);
    let row_cost = row_cost.filter(|_| allows_formula(facts.method, facts.blocks));
    match (row_cost, facts.method) {
        (Some(cost), _) if facts.preparation <= QUICK => QUICK / cost.max(ROW_COST),
        // Even the table of all pairs is quick.
        (_, Method::Auto) if search_cost.saturating_mul(area) <= QUICK => QUICK / ROW_COST,
        (_, Method::Auto | Method::Search) => QUICK / search_cost,
        _ => 0,
    }
}

pub fn is_small_board(shape: Shape) -> bool {
    shape.bounds(0).area() <= SMALL_BOARD
}
