//! The choices for distances between all squares.

use super::{Blocks, Facts, Plan};
use crate::error::refuse;
use crate::{Method, Result, limits};

/// A survey sweeps a board of up to so many squares whole, which needs no set-up.
const SWEPT_BOARD: u64 = 1024;

/// A sweep costs about as much as this many waves, for up to 512 starts.
const SWEEP_COST: u64 = 48;
/// So sweeps cover about this many times the pairs that waves do in the same time.
const SWEEP_GAIN: u64 = 8;

/// So many listed blocked squares are taken to add one move to the longest route of a rider.
const BLOCKS_PER_MOVE: u64 = 16;

/// Bounds on eccentricities take at least a wave for each component, so with one-way moves, which
/// can make every square a component, they are tried only up to so many.
const FEW_COMPONENTS: u64 = 16;

pub fn tries_bounds(is_undirected: bool, components: u64) -> bool {
    is_undirected || components <= FEW_COMPONENTS
}

/// Whether a sweep is to follow so many rides along their lines, on a board so many times as long
/// as it is wide. That visits every square at every level, but once for a whole ride.
pub fn sweeps_lines(facts: &Facts, rides: u64, aspect: u64) -> bool {
    let levels = match facts.blocks {
        Blocks::None => 2 + aspect,
        Blocks::Listed(count) => 2 + aspect + count as u64 / BLOCKS_PER_MOVE,
        Blocks::Grid => return false,
    };
    facts.has_long_rides && rides > 0 && rides * levels < facts.degree
}

pub fn survey(facts: &Facts, squares: u64, has_corner_rule: bool) -> Result<Plan> {
    match facts.method {
        Method::Formula if has_corner_rule => Ok(Plan::Formula),
        Method::Auto | Method::Search if squares <= SWEPT_BOARD => Ok(Plan::Sweep),
        Method::Auto if has_corner_rule => Ok(Plan::Formula),
        Method::Auto | Method::Search => Ok(Plan::Wave),
        other => refuse!(Unsupported, "the {other} method cannot survey this piece on this board"),
    }
}

pub fn from_many(starts: u64, squares: u64, moves: u64) -> Result<Plan> {
    let can_sweep = moves <= limits::SURVEY_MOVES;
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
