//! The plan for one distance or route: the attempts to make, in order, each with its budget.
//!
//! A formula goes first, unless a wave would be over before the formula is prepared. Then come the
//! *guided* searches, which steer by the empty board's distances. If the board is small enough for
//! a wave, that comes last, and each guided search gets a small share of what the wave would take.
//! On a larger board each runs up to its own limit.

use super::{Blocks, Facts};
use crate::costs::{self, UNLIMITED, Work};
use crate::error::refuse;
use crate::search::astar;
use crate::{Method, Result, Wrap, limits};

/// A guided search that fails adds at most one part in so many to the wave that follows it.
const GUIDED_SHARE: u64 = 6;

/// A formula that takes no more than this to prepare is used even where waves between near ends
/// would be quicker, since later queries gain from it.
const QUICK_PREPARATION: Work = 100_000;

/// Near ends get a first try by A*, which may visit about so many times the longest move squared.
const FIRST_TRY_AREAS: u64 = 32;

/// A wrapping side of up to so many longest moves is first tried wrapped. Unrolled, the margins
/// round the copies of a blocked square would run into each other.
const THIN_RING: u64 = 32;

/// The most squares of a wrapping side that may stay wrapped in the zone's search.
const KEPT_RING: u64 = 4096;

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
    /// The attempts of [`on_unrolled`], with each wrapping side unrolled but one that is `kept`.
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
    fn credit(self) -> Work {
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
                attempts.extend(guided(facts, query, waves / GUIDED_SHARE));
                attempts.extend(near_region(facts, query.least));
            }
            attempts.push(Attempt::Wave);
        }
        None => {
            attempts.extend(guided(facts, query, UNLIMITED));
            attempts.push(Attempt::Region { budget: UNLIMITED });
        }
    }
    if let Wanted::MapSquare { .. } = query.wanted {
        attempts.retain(|&attempt| attempt != Attempt::Wave);
    }
    attempts
}

/// The guided searches that may succeed within a budget.
fn guided(facts: &Facts, query: &Query, budget: Work) -> impl Iterator<Item = Attempt> {
    let (least, credit) = (query.least, query.wanted.credit());
    // The budget is unlimited only if the board is too large for a wave.
    let is_last_hope = budget == UNLIMITED;
    let can_afford = |preparation: Work| preparation.saturating_sub(credit) <= budget;
    // Whether to prepare the formula, as a lower bound. Where a wave can follow, the search along
    // long rides does better without it.
    let has_bound = can_afford(facts.preparation) && (is_last_hope || !facts.has_long_rides);
    let has_listed_blocks =
        facts.blocks != Blocks::None && facts.blocks.sorting().is_some_and(can_afford);
    let can_clear = has_bound && has_listed_blocks && facts.has_formula;
    let can_cross = can_clear && facts.has_plain_leaps;
    let can_ride = facts.has_long_rides && (is_last_hope || facts.blocks != Blocks::Grid);
    let can_squeeze = facts.is_rook && (can_ride || is_last_hope);

    let far = budget.min(limits::FAR_WORK * costs::FAR_STEP);
    let has_zone = can_cross && far >= costs::ZONE_SEARCH;
    // A rider's formula may fail on a wrapped board even with no square blocked.
    let needs_unrolling = has_listed_blocks
        || facts.longest == u64::MAX && (is_last_hope || facts.blocks == Blocks::None);
    let can_unroll = has_bound && needs_unrolling && far >= 4 * costs::ZONE_SEARCH;
    let unrolled = |kept: Option<Wrap>| kept.map(|kept| Attempt::Unrolled { budget: far, kept });
    let [first_unrolled, second_unrolled] =
        kept_rings(facts).map(|kept| unrolled(kept).filter(|_| can_unroll));

    let squares = (budget.min(costs::LONGEST_ASTAR) / facts.astar_square())
        .min(limits::GUIDED_SQUARES as u64);
    let can_step = has_bound && facts.degree <= limits::GUIDED_SQUARES as u64;
    // Between near ends, A* is often done before a zone has been laid out.
    let first_try =
        facts.span.saturating_mul(facts.span).saturating_add(16).saturating_mul(FIRST_TRY_AREAS);
    let is_near = least <= first_try / 2 && first_try < squares;
    // A* visits about two squares for each move of a direct route, and lists the moves of each.
    let listing = (facts.degree / astar::MOVES_PER_VISIT as u64).max(1);
    let direct_route = least.saturating_add(8).saturating_mul(2).saturating_mul(listing);
    let last_try = match is_last_hope {
        false => (squares >= direct_route).then_some(squares),
        // Ends so far apart leave A* only the hope that one is walled in, which needs few squares.
        true if least > 2 * squares => Some(squares / facts.degree.max(1)),
        true => Some(squares),
    };
    let astar = |squares: u64| Attempt::Astar { budget: squares * facts.astar_square() };
    // On a wrapped board that try is dear, and too many rows would fail it.
    let is_single = matches!(query.wanted, Wanted::Route | Wanted::Distance);
    let has_first_try = has_zone || first_unrolled.is_some() && has_listed_blocks && is_single;
    // On a huge wrapped board, the first unrolled attempt looks at the same route.
    let is_dear = is_last_hope || facts.each > budget || facts.longest == u64::MAX;
    let clears_first = can_cross || can_clear && facts.ring.is_some() && !is_dear;
    let can_start = far >= costs::GUIDED_SEARCH;
    [
        (clears_first && can_start).then_some(Attempt::ClearRoute { budget: far }),
        (has_first_try && is_near).then(|| astar(first_try)),
        has_zone.then_some(Attempt::Zone { budget: far }),
        first_unrolled,
        second_unrolled,
        // A wrapped board's target may have too many copies to try. This needs none of them.
        (first_unrolled.is_some() && is_last_hope && facts.longest < u64::MAX)
            .then_some(Attempt::ClearRoute { budget: far }),
        (can_squeeze && can_start).then_some(Attempt::Squeezed { budget: far }),
        (can_ride && can_start && !facts.is_rook)
            .then_some(Attempt::Rides { budget: far, uses_formula: has_bound }),
        last_try.filter(|_| can_step).map(astar),
    ]
    .into_iter()
    .flatten()
}

/// Up to two attempts to unroll the board, each as the side that stays wrapped in it. A short side
/// had better stay wrapped: unrolled, a wall round it has no end, and the target too many copies.
fn kept_rings(facts: &Facts) -> [Option<Wrap>; 2] {
    match facts.ring {
        None => [None, None],
        Some((_, length)) if length > KEPT_RING || facts.longest == u64::MAX => {
            [Some(Wrap::None), None]
        }
        Some((side, length)) if length / THIN_RING <= facts.longest => {
            [Some(side), Some(Wrap::None)]
        }
        Some((side, _)) => [Some(Wrap::None), Some(side)],
    }
}

/// The attempts on a board that has been unrolled. They share the budget of the attempt that did it.
pub fn on_unrolled(facts: &Facts) -> Vec<Attempt> {
    let budget = UNLIMITED;
    if facts.ring.is_some() {
        vec![Attempt::Zone { budget }]
    } else if facts.has_plain_leaps && !facts.has_long_rides {
        vec![Attempt::ClearRoute { budget }, Attempt::Zone { budget }]
    } else if facts.is_rook {
        vec![Attempt::Squeezed { budget }]
    } else {
        vec![Attempt::Rides { budget, uses_formula: true }]
    }
}

/// Between near ends on a large board, waves in a small region save laying out the whole.
fn near_region(facts: &Facts, least: u64) -> Option<Attempt> {
    let budget = facts.wave_layout() / 4;
    let side = least.saturating_add(4).saturating_mul(2).saturating_mul(facts.span);
    let region = side.saturating_mul(side).saturating_add(costs::WAVE_START);
    (region <= budget).then_some(Attempt::Region { budget })
}
