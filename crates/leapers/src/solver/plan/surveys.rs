//! The choices for distances between all squares.

use super::{Facts, Plan};
use crate::error::refuse;
use crate::{Method, Result, limits};

/// A survey sweeps a board of up to so many squares whole, which needs no set-up.
const SWEPT_BOARD: u64 = 1024;

/// A sweep costs about as much as this many waves, for up to 512 starts.
const SWEEP_COST: u64 = 48;
/// So sweeps cover about this many times the pairs that waves do in the same time.
const SWEEP_GAIN: u64 = 8;

pub fn survey(facts: &Facts, squares: u64, has_corner_rule: bool) -> Result<Plan> {
    match facts.method {
        Method::Formula if has_corner_rule => Ok(Plan::Formula),
        Method::Auto | Method::Search if squares <= SWEPT_BOARD => Ok(Plan::Sweep),
        Method::Auto if has_corner_rule => Ok(Plan::Formula),
        Method::Auto | Method::Search => Ok(Plan::Wave),
        other => refuse!(Unsupported, "the {other} method cannot survey this piece on this board"),
    }
}

pub fn from_many(facts: &Facts, starts: u64, squares: u64) -> Result<Plan> {
    let can_sweep = squares.saturating_mul(facts.degree) <= limits::SURVEY_MOVES;
    let most = if can_sweep { limits::SURVEY_PAIRS } else { limits::SURVEY_PAIRS / SWEEP_GAIN };
    if starts * squares > most {
        refuse!(
            TooLarge,
            "this survey needs a search from {starts} of its {squares} squares, and {} would fit",
            most / squares
        );
    }
    Ok(if can_sweep && starts > SWEEP_COST { Plan::Sweep } else { Plan::Wave })
}
