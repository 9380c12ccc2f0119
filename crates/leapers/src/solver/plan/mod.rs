//! The one place that chooses a method. Every choice is exact; they differ in cost and reach.

#[allow(dead_code)]
mod attempt;
#[allow(dead_code)]
pub mod costs;
mod facts;
mod guided;
pub mod keeping;
pub mod rows;
mod surveys;

#[allow(unused_imports)]
pub use attempt::{Attempted, Solved, first_answer};
pub use facts::{Blocks, Facts};
use guided::{BLOCK_WORK, guided};
pub use guided::{LONG_RIDES, SQUARE_WORK, Stage, needs_bound, stages};
use surveys::{from_many, survey};
pub use surveys::{sweeps_lines, tries_bounds};

use crate::error::refuse;
use crate::{Method, Result, limits};

/// The squares that a wave covers in the time of one guided query.
const GUIDED_COST: u64 = 20_000;

/// The squares of a map that may each take a search or an integer program of their own.
const MOST_SINGLE_SQUARES: u64 = 1_000_000;

/// The search for a law pays about 25 times as much for a square as a wave does, and tries twice
/// its last table in all. So with a table of the wave's area over this, a failure adds a fifth.
const LAW_SHARE: u64 = 250;

/// A lower bound costs about 100 squares of a wave. So counting by the bound, with a budget of the
/// wave's area over this, adds a quarter to the time if the wave is needed after all.
const BOUND_SHARE: u64 = 400;

/// What is asked. Where a limit on the moves leaves only a part of the board within reach, that
/// part's `wave_size` comes with the question.
#[derive(Clone, Copy, Debug)]
pub enum Question {
    /// One distance or route.
    Distance,
    Map {
        /// The squares shown, times the starts.
        pairs: u64,
        wave_size: Option<u64>,
        /// The squares that a wave is likely to cover: the window, and where its routes stray.
        searched: u64,
        /// The squares that a wave covers in the time that the formula takes for one.
        formula_cost: u64,
    },
    Histogram {
        wave_size: Option<u64>,
    },
    /// How many shortest routes there are, or which.
    Routes {
        wave_size: Option<u64>,
        /// Whether the blocked squares make the routes longer than the formula says.
        has_detour: bool,
    },
    /// The components and the distances between all squares.
    Survey {
        squares: u64,
        /// Whether distances outside the corners are those of the plane.
        has_corner_rule: bool,
    },
    /// The distances from many starts to every square.
    FromMany {
        starts: u64,
        squares: u64,
        /// The moves that a sweep would list.
        moves: u64,
    },
    Explain,
    Growth,
}

/// How to answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    Formula,
    Gaussian,
    /// Search with the formula as a guide, visiting up to so many squares; after that, a wave.
    Guided {
        budget: usize,
    },
    /// Breadth-first search of every square within reach, in tiles.
    Wave,
    /// Breadth-first search in a hash table, for a piece that covers a huge region thinly.
    Sparse,
    /// Breadth-first search from hundreds of starts at once.
    Sweep,
    /// Prove a law of growth by a search of up to so many squares.
    Law {
        squares: u64,
    },
}

/// Chooses a method, or says why the one that was asked for cannot answer.
pub fn plan(facts: &Facts, question: Question) -> Result<Plan> {
    match question {
        Question::Explain => return explanation(facts),
        Question::Growth => return growth(facts),
        Question::Survey { squares, has_corner_rule } => {
            return survey(facts, squares, has_corner_rule);
        }
        Question::FromMany { starts, squares, moves } => return from_many(starts, squares, moves),
        _ => {}
    }
    match facts.method {
        Method::Auto => Ok(fastest(facts, question)),
        Method::Formula => formula(facts),
        Method::Gaussian => gaussian(facts, question),
        Method::Search => search(facts, question),
    }
}

fn fastest(facts: &Facts, question: Question) -> Plan {
    let wave_size = match question {
        Question::Map { searched, .. } => {
            Some(searched).filter(|&all| all <= limits::SEARCH_SQUARES)
        }
        Question::Routes { wave_size, .. } => wave_size,
        _ => facts.wave_size,
    };
    // A formula is no use if a wave would finish before it is prepared.
    let is_worth_it = wave_size.is_none_or(|all| all > facts.preparation);
    let facts = &Facts { has_formula: facts.has_formula && is_worth_it, ..*facts };
    let is_exact = facts.has_formula && facts.blocks == Blocks::None;
    match question {
        Question::Map { pairs, searched, formula_cost, .. }
            if is_exact
                && searched <= limits::SEARCH_SQUARES.min(pairs.saturating_mul(formula_cost)) =>
        {
            Plan::Wave
        }
        Question::Histogram { wave_size } => histogram(facts, wave_size),
        Question::Routes { wave_size: Some(all), has_detour } if !(is_exact && facts.is_plane) => {
            // Without a detour, a few blocked squares leave the formula nearly as sharp as a wave.
            let is_sharp = facts.has_formula && facts.has_plain_leaps && !has_detour;
            if is_sharp && facts.blocks != Blocks::Grid {
                Plan::Guided { budget: (all / BOUND_SHARE) as usize }
            } else {
                Plan::Wave
            }
        }
        _ if is_exact => Plan::Formula,
        Question::Map { pairs, wave_size: None, searched, .. }
            if pairs <= MOST_SINGLE_SQUARES
                && searched > limits::SEARCH_SQUARES.min(pairs * GUIDED_COST) =>
        {
            guided(facts)
        }
        Question::Map { .. } => Plan::Wave,
        _ => guided(facts),
    }
}

fn histogram(facts: &Facts, wave_size: Option<u64>) -> Plan {
    let squares = wave_size.map_or(limits::GROWTH_SQUARES, |all| all / LAW_SHARE);
    if facts.has_plain_leaps && facts.blocks.are_listed_within(squares / BLOCK_WORK) {
        Plan::Law { squares }
    } else {
        without_law(wave_size)
    }
}

/// What a histogram does if no law is proved within its share of the time.
pub fn without_law(wave_size: Option<u64>) -> Plan {
    wave_size.map_or(Plan::Sparse, |_| Plan::Wave)
}

fn formula(facts: &Facts) -> Result<Plan> {
    if facts.blocks != Blocks::None {
        refuse!(Unsupported, "no formula holds among blocked squares");
    } else if !facts.has_formula {
        refuse!(Unsupported, "no formula is known to be exact for this piece on this board");
    }
    Ok(Plan::Formula)
}

fn gaussian(facts: &Facts, question: Question) -> Result<Plan> {
    match question {
        _ if !facts.is_leaper => {
            refuse!(Unsupported, "the Gaussian method holds only for one (a,b) leaper")
        }
        _ if !facts.is_plane || facts.blocks != Blocks::None => refuse!(
            Unsupported,
            "the Gaussian method holds only on the infinite plane with no blocked square"
        ),
        Question::Map { pairs, .. } if pairs > MOST_SINGLE_SQUARES => {
            refuse!(TooLarge, "the Gaussian method maps at most {MOST_SINGLE_SQUARES} squares")
        }
        Question::Routes { .. } => refuse!(
            Unsupported,
            "the Gaussian method finds one shortest route, and cannot count or list them"
        ),
        _ => Ok(Plan::Gaussian),
    }
}

fn search(facts: &Facts, question: Question) -> Result<Plan> {
    match question {
        // A map's search covers the window and what lies around it, on a board of any size.
        Question::Map { .. } => Ok(Plan::Wave),
        Question::Histogram { wave_size } => Ok(without_law(wave_size)),
        _ if facts.wave_size.is_some() => Ok(Plan::Wave),
        _ => refuse!(
            TooLarge,
            "a search takes a bounded board of at most {} squares ({side}x{side} would fit)",
            limits::SEARCH_SQUARES,
            side = limits::SEARCH_SQUARES.isqrt()
        ),
    }
}

fn explanation(facts: &Facts) -> Result<Plan> {
    match facts.method {
        _ if !facts.is_leaper => {
            refuse!(Unsupported, "the explanation is for one (a,b) leaper, and this piece is none")
        }
        _ if !facts.is_plane || facts.blocks != Blocks::None => refuse!(
            Unsupported,
            "the explanation is of the infinite plane, where no edge or blocked square changes a distance"
        ),
        Method::Auto | Method::Gaussian => Ok(Plan::Gaussian),
        other => refuse!(Unsupported, "the explanation is of the Gaussian method, not of {other}"),
    }
}

fn growth(facts: &Facts) -> Result<Plan> {
    match facts.method {
        _ if !facts.is_plane && !facts.is_quadrant => refuse!(
            Unsupported,
            "a law of growth is for the plane or the quadrant; on other boards, ask for a map's histogram"
        ),
        Method::Auto | Method::Search => Ok(Plan::Law { squares: limits::GROWTH_SQUARES }),
        other => {
            refuse!(Unsupported, "a law of growth is proved by search, not by the {other} method")
        }
    }
}

#[cfg(test)]
mod tests;
