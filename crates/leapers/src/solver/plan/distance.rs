//! The plan for one distance or route: the attempts to make, in order, each with its budget.
//!
//! A formula goes first, unless a wave would be over before the formula is prepared. Then come the
//! searches that `guided` lists, and last two waves that meet.

use super::{Blocks, Facts, guided};
use crate::costs::{self, UNLIMITED, Work};
use crate::error::refuse;
use crate::{Method, Result, Wrap, limits};

/// A guided search that fails adds at most one part in so many to the wave that follows it.
const GUIDED_SHARE: u64 = 6;

/// A formula that takes no more than this to prepare is used even where waves between near ends
/// would be quicker, since later queries gain from it.
const QUICK_PREPARATION: Work = 100_000;

/// One way to find a distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    Formula,
    Gaussian,
    /// Look the distance up in what the solver has kept.
    Cache,
    /// See whether the formula's lower bound shows that even the empty board has no route.
    Bound,
    /// Look for a shortest route of the empty board that misses the blocked squares.
    ClearRoute {
        budget: Work,
    },
    /// The jump search that the solver has kept.
    Jumps {
        budget: Work,
    },
    Astar {
        budget: Work,
    },
    /// Search near the blocked squares, and cross the rest of the board by formula.
    Zone {
        budget: Work,
    },
    /// Follow rides by arithmetic, without listing their squares.
    Rides {
        budget: Work,
        uses_formula: bool,
    },
    /// A wave for the rook, on the board without its empty lines.
    Squeezed {
        budget: Work,
    },
    /// The attempts of [`guided::on_unrolled`], with each wrapping side unrolled but one that is `kept`.
    Unrolled {
        budget: Work,
        kept: Wrap,
    },
    /// Two waves that meet, in a region round the ends.
    Region {
        budget: Work,
    },
    /// Two waves that meet, on the whole board.
    Wave,
}

impl Attempt {
    /// The method that an answer by this attempt is reported under.
    pub fn method(self) -> Method {
        match self {
            Self::Formula | Self::Bound => Method::Formula,
            Self::Gaussian => Method::Gaussian,
            _ => Method::Search,
        }
    }
}

/// What is wanted of two squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// A route, which must not depend on what was asked before.
    Route,
    Distance,
    /// One distance of a batch, which has looked in the cache already. `credit` is the work that
    /// the solver's queries have taken or are expected to take, and so what may go on preparing a
    /// method for them.
    Row {
        credit: Work,
    },
    /// A row of a map, which would rather take one wave for all squares than one for this.
    MapSquare {
        credit: Work,
    },
}

impl Wanted {
    pub(super) fn credit(self) -> Work {
        match self {
            Self::Row { credit } | Self::MapSquare { credit } => credit,
            Self::Route | Self::Distance => 0,
        }
    }
}

/// What the plan knows of one query, beside the [`Facts`].
#[derive(Clone, Copy, Debug)]
pub struct Query {
    pub wanted: Wanted,
    /// No route has fewer moves.
    pub least: u64,
    /// Whether the solver has kept a jump search.
    pub has_jumps: bool,
}

/// The attempts in order, or why the method that was asked for cannot answer.
#[inline]
pub fn attempts(facts: &Facts, query: &Query) -> Result<Vec<Attempt>> {
    Ok(match facts.method {
        Method::Auto => fastest(facts, query),
        _ => vec![named(facts)?],
    })
}

/// The one attempt of a method that was asked for by name. For `Auto` it is the formula.
pub fn named(facts: &Facts) -> Result<Attempt> {
    match facts.method {
        Method::Auto | Method::Formula if facts.blocks != Blocks::None => {
            refuse!(Unsupported, "no formula holds among blocked squares")
        }
        Method::Auto | Method::Formula if !facts.has_formula => {
            refuse!(Unsupported, "no formula is known to be exact for this piece on this board")
        }
        Method::Auto | Method::Formula => Ok(Attempt::Formula),
        Method::Gaussian if !facts.is_leaper => {
            refuse!(Unsupported, "the Gaussian method holds only for one (a,b) leaper")
        }
        Method::Gaussian if !facts.is_plane || facts.blocks != Blocks::None => refuse!(
            Unsupported,
            "the Gaussian method holds only on the infinite plane with no blocked square"
        ),
        Method::Gaussian => Ok(Attempt::Gaussian),
        Method::Search if facts.wave_size.is_some() => Ok(Attempt::Wave),
        Method::Search => refuse!(
            TooLarge,
            "a search takes a bounded board of at most {} squares ({side}x{side} would fit)",
            limits::SEARCH_SQUARES,
            side = limits::SEARCH_SQUARES.isqrt()
        ),
    }
}

/// Refuses unless the Gaussian method can explain a distance here.
pub fn check_explanation(facts: &Facts) -> Result<()> {
    match facts.method {
        _ if !facts.is_leaper => {
            refuse!(Unsupported, "the explanation is for one (a,b) leaper, and this piece is none")
        }
        _ if !facts.is_plane || facts.blocks != Blocks::None => refuse!(
            Unsupported,
            "the explanation is of the infinite plane, where no edge or blocked square changes a distance"
        ),
        Method::Auto | Method::Gaussian => Ok(()),
        other => refuse!(Unsupported, "the explanation is of the Gaussian method, not of {other}"),
    }
}

/// The attempts of `Method::Auto`.
#[inline]
fn fastest(facts: &Facts, query: &Query) -> Vec<Attempt> {
    // A flat leaper's closed form needs no preparation, and never gives up.
    if facts.is_formula_exact() && facts.is_leaper && facts.has_plain_leaps {
        return vec![Attempt::Formula];
    }
    let (credit, waves) = (query.wanted.credit(), facts.meeting_waves(query.least));
    let mut attempts = Vec::with_capacity(8);

    // The rows that have credit are timed, and turn to waves if those are quicker.
    let formula = facts.preparation.max(facts.each).saturating_sub(credit);
    if facts.is_formula_exact() && formula <= waves.max(facts.wave.min(QUICK_PREPARATION)) {
        attempts.push(Attempt::Formula);
    }
    if query.wanted == Wanted::Distance {
        attempts.push(Attempt::Cache);
    }
    // In a small maze only many rows make up for preparing the formula's bound.
    if !facts.is_small_maze() || credit > 0 {
        attempts.push(Attempt::Bound);
    }
    match facts.wave_size {
        Some(_) if facts.is_small_maze() => attempts.push(Attempt::Wave),
        Some(squares) => {
            if query.has_jumps && query.wanted != Wanted::Route {
                attempts.push(Attempt::Jumps { budget: (squares / 8 + 1024) * costs::JUMP_STOP });
            } else {
                attempts.extend(guided::before_wave(facts, query, waves / GUIDED_SHARE));
                attempts.extend(near_region(facts, query.least));
            }
            attempts.push(Attempt::Wave);
        }
        None => {
            attempts.extend(guided::on_huge_board(facts, query));
            attempts.push(Attempt::Region { budget: UNLIMITED });
        }
    }
    if let Wanted::MapSquare { .. } = query.wanted {
        attempts.retain(|&attempt| attempt != Attempt::Wave);
    }
    attempts
}

/// Between near ends on a large board, waves in a small region save laying out the whole.
fn near_region(facts: &Facts, least: u64) -> Option<Attempt> {
    let budget = facts.wave_layout() / 4;
    let side = least.saturating_add(4).saturating_mul(2).saturating_mul(facts.span);
    let region = side.saturating_mul(side).saturating_add(costs::WAVE_START);
    (region <= budget).then_some(Attempt::Region { budget })
}
