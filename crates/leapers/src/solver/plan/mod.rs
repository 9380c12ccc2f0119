//! The one place that chooses a method. Every choice is exact; they differ in cost and reach.
//!
//! Each question has a file with a pure function, from the [`Facts`] to the attempts that are to
//! be made in turn. Their budgets come from [`costs`], and [`first_answer`] makes them.

mod attempt;
pub mod batch;
pub mod cache;
pub mod costs;
pub mod distance;
mod facts;
pub mod map;
pub mod nearest;
mod surveys;

pub use attempt::{Attempted, Solved, first_answer};
pub use facts::{Blocks, Facts};
use surveys::{from_many, survey};
pub use surveys::{sweeps_lines, tries_bounds};

use crate::error::refuse;
use crate::{Method, Result, limits};

/// A lower bound costs about 100 squares of a wave. So counting by the bound, with a budget of the
/// wave's area over this, adds a quarter to the time if the wave is needed after all.
const BOUND_SHARE: u64 = 400;

/// What is asked.
#[derive(Clone, Copy, Debug)]
pub enum Question {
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
    Growth,
}

/// How to answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    Formula,
    Guided { budget: usize },
    Wave,
    Sweep,
    Law { squares: u64 },
}

/// Chooses a method, or says why the one that was asked for cannot answer.
pub fn plan(facts: &Facts, question: Question) -> Result<Plan> {
    match question {
        Question::Growth => growth(facts),
        Question::Survey { squares, has_corner_rule } => survey(facts, squares, has_corner_rule),
        Question::FromMany { starts, squares, moves } => from_many(starts, squares, moves),
        Question::Routes { wave_size, has_detour } => routes(facts, wave_size, has_detour),
    }
}

fn routes(facts: &Facts, wave_size: Option<u64>, has_detour: bool) -> Result<Plan> {
    if facts.method != Method::Auto {
        return match distance::named(facts)? {
            distance::Attempt::Formula => Ok(Plan::Formula),
            distance::Attempt::Wave => Ok(Plan::Wave),
            _ => refuse!(
                Unsupported,
                "the Gaussian method finds one shortest route, and cannot count or list them"
            ),
        };
    }
    let has_formula = facts.has_formula && wave_size.is_none_or(|all| all > facts.preparation);
    let is_exact = has_formula && facts.blocks == Blocks::None;
    let is_sharp = has_formula && facts.has_plain_leaps && !has_detour;
    Ok(match wave_size {
        _ if is_exact && (facts.is_plane || wave_size.is_none()) => Plan::Formula,
        Some(all) if is_sharp && facts.blocks != Blocks::Grid => {
            Plan::Guided { budget: (all / BOUND_SHARE) as usize }
        }
        Some(_) => Plan::Wave,
        None => Plan::Guided { budget: limits::GUIDED_SQUARES },
    })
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
