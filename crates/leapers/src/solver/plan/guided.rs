//! The budget of a guided search, and its stages.

use super::{Blocks, Facts, Plan};
use crate::limits;

/// A guided search pays about 200 times as much for a square as a wave does. So with a budget of
/// the board's area over this, one that fails adds a tenth to the time.
const GUIDED_SHARE: u64 = 2000;

/// A wave covers a board of this many squares before a guided search has got going.
const TINY_BOARD: u64 = 2048;

/// In units of [`limits::FAR_WORK`]: a square of a guided search, and sorting one blocked square.
pub const SQUARE_WORK: u64 = 32;
pub(super) const BLOCK_WORK: u64 = 8;

/// With more moves than this from one square, listing them is what a search spends its time on.
pub const LONG_RIDES: u64 = 4096;

/// A first try by A* visits so many times the area that a leap spans, plus a least area.
const FIRST_TRY_AREAS: i128 = 32;
const LEAST_AREA: i128 = 16;

/// One of the searches that [`Plan::Guided`] tries in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Look for a shortest route of the empty board that misses the blocked squares.
    ClearRoute {
        work: u64,
    },
    Astar {
        squares: usize,
    },
    /// Follow rides by arithmetic, without listing their squares.
    Rides {
        work: u64,
    },
    /// Search near the blocked squares, and cross the rest of the board by formula.
    Zone {
        work: u64,
    },
}

pub(super) fn guided(facts: &Facts) -> Plan {
    let has_guide = match facts.has_long_rides {
        true => facts.blocks != Blocks::Grid,
        false => {
            facts.degree <= limits::GUIDED_SQUARES as u64 && (facts.has_formula || facts.is_leaper)
        }
    };
    let budget = match facts.wave_size {
        None => limits::GUIDED_SQUARES as u64,
        Some(area) if area <= TINY_BOARD || !has_guide => 0,
        // Add 2·√area, so that A* can cross a small board before it gives up.
        Some(area) => area / GUIDED_SHARE + 2 * area.isqrt(),
    };
    if budget == 0 { Plan::Wave } else { Plan::Guided { budget: budget as usize } }
}

/// Whether the stages use the empty board's formula. Where a wave can follow, rides need none.
pub fn needs_bound(facts: &Facts) -> bool {
    !facts.has_long_rides || facts.wave_size.is_none()
}

/// The stages of a guided search of `budget` squares, between ends at least `least` moves apart,
/// for a piece whose moves span so many squares.
pub fn stages(
    facts: &Facts,
    budget: usize,
    least: i128,
    span: i128,
) -> impl Iterator<Item = Stage> {
    let work = facts.wave_size.map_or(limits::FAR_WORK, |_| budget as u64 * SQUARE_WORK);
    let can_list =
        facts.blocks != Blocks::None && facts.blocks.are_listed_within(work / BLOCK_WORK);
    let is_far = can_list && facts.has_formula && facts.has_plain_leaps && needs_bound(facts);
    let can_step = facts.degree <= limits::GUIDED_SQUARES as u64 && needs_bound(facts);
    // Between near ends, A* is often done before a zone has been laid out.
    let first_try =
        span.saturating_mul(span).saturating_add(LEAST_AREA).saturating_mul(FIRST_TRY_AREAS);
    let is_near = least <= first_try / 2 && first_try < budget as i128;
    // Ends so far apart leave A* only the hope that one is walled in, which is worth little memory.
    let last_try = if least > 2 * budget as i128 {
        (budget as u64 / facts.degree.max(1)) as usize
    } else {
        budget
    };
    [
        is_far.then_some(Stage::ClearRoute { work }),
        (is_far && is_near).then_some(Stage::Astar { squares: first_try as usize }),
        is_far.then_some(Stage::Zone { work }),
        facts.has_long_rides.then_some(Stage::Rides { work }),
        can_step.then_some(Stage::Astar { squares: last_try }),
    ]
    .into_iter()
    .flatten()
}
