//! The part of the plan for one distance that lists the *guided* searches, which steer by the empty
//! board's distances.

use super::distance::{Attempt, Query, Wanted};
use super::{Blocks, Facts};
use crate::costs::{self, UNLIMITED, Work};
use crate::search::astar::MOVES_PER_VISIT;
use crate::{Wrap, limits};

/// The most that a search which crosses open ground may take.
const FAR_BUDGET: Work = limits::FAR_WORK * costs::FAR_STEP;

/// Near ends get a first try by A*, which may visit about so many times the longest move squared.
const FIRST_TRY_AREAS: u64 = 32;

/// A wrapping side of up to so many longest moves is first tried wrapped. Unrolled, the margins
/// round the copies of a blocked square would run into each other.
const THIN_RING: u64 = 32;

/// The most squares of a wrapping side that may stay wrapped in the zone's search.
const KEPT_RING: u64 = 4096;

/// The searches that may succeed within a share of the wave that follows them.
pub fn before_wave(facts: &Facts, query: &Query, share: Work) -> Vec<Attempt> {
    let can_afford = |preparation: Work| preparation.saturating_sub(query.wanted.credit()) <= share;
    let (budget, squares) = (share.min(FAR_BUDGET), astar_squares(facts, share));
    let mut attempts = Vec::new();
    if budget < costs::GUIDED_SEARCH {
        return attempts;
    } else if facts.has_long_rides {
        // The search along rides is quicker than preparing the formula for it.
        attempts.extend((facts.blocks != Blocks::Grid).then(|| along_rides(facts, budget, false)));
        return attempts;
    } else if !can_afford(facts.preparation) {
        return attempts;
    }

    let has_blocks = facts.blocks != Blocks::None && facts.blocks.sorting().is_some_and(can_afford);
    let is_rider = facts.has_unbounded_moves();
    if has_blocks && facts.has_formula && !is_rider && (facts.ring.is_none() || facts.each <= share)
    {
        attempts.push(Attempt::ClearRoute { budget });
    }
    if has_blocks && facts.has_formula && facts.has_plain_leaps && budget >= costs::ZONE_SEARCH {
        attempts.extend(first_try(facts, query, squares));
        attempts.push(Attempt::Zone { budget });
    }
    let needs_unrolling = has_blocks || is_rider && facts.blocks == Blocks::None;
    if needs_unrolling && budget >= 4 * costs::ZONE_SEARCH {
        attempts.extend(unrolled(facts, query, budget, squares));
    }
    // A* visits about two squares for each move of a direct route, and lists the moves of each.
    let listing = (facts.degree / MOVES_PER_VISIT as u64).max(1);
    if squares >= query.least.saturating_add(8).saturating_mul(2).saturating_mul(listing) {
        attempts.extend(astar(facts, squares));
    }
    attempts
}

/// The searches on a board too large for a wave. Each runs up to its own limit.
pub fn on_huge_board(facts: &Facts, query: &Query) -> Vec<Attempt> {
    let (budget, squares) = (FAR_BUDGET, astar_squares(facts, UNLIMITED));
    let (has_blocks, is_rider) = (facts.blocks != Blocks::None, facts.has_unbounded_moves());
    let mut attempts = Vec::new();
    if has_blocks && facts.has_formula && facts.has_plain_leaps {
        attempts.push(Attempt::ClearRoute { budget });
        attempts.extend(first_try(facts, query, squares));
        attempts.push(Attempt::Zone { budget });
    }
    // A rider's formula may fail on a wrapped board even with no square blocked.
    if facts.ring.is_some() && (has_blocks || is_rider) {
        attempts.extend(unrolled(facts, query, budget, squares));
        // The target may have too many copies to try. This needs none of them.
        attempts.extend((!is_rider).then_some(Attempt::ClearRoute { budget }));
    }
    if facts.is_rook || facts.has_long_rides {
        attempts.push(along_rides(facts, budget, true));
    }
    // Ends so far apart leave A* only the hope that one is walled in, which needs few squares.
    let is_far = query.least > 2 * squares;
    attempts.extend(astar(facts, if is_far { squares / facts.degree.max(1) } else { squares }));
    attempts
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

fn along_rides(facts: &Facts, budget: Work, uses_formula: bool) -> Attempt {
    if facts.is_rook {
        Attempt::Squeezed { budget }
    } else {
        Attempt::Rides { budget, uses_formula }
    }
}

/// The squares that A* may visit within a budget.
fn astar_squares(facts: &Facts, budget: Work) -> u64 {
    (budget.min(costs::LONGEST_ASTAR) / facts.astar_square()).min(limits::GUIDED_SQUARES as u64)
}

/// `None` if one square has too many moves to list.
fn astar(facts: &Facts, squares: u64) -> Option<Attempt> {
    let budget = squares * facts.astar_square();
    (facts.degree <= limits::GUIDED_SQUARES as u64).then_some(Attempt::Astar { budget })
}

/// Between near ends, A* is often done before a zone has been laid out.
fn first_try(facts: &Facts, query: &Query, most_squares: u64) -> Option<Attempt> {
    let area = facts.span.saturating_mul(facts.span).saturating_add(16);
    let squares = area.saturating_mul(FIRST_TRY_AREAS);
    (query.least <= squares / 2 && squares < most_squares).then(|| astar(facts, squares))?
}

/// The attempts to unroll a wrapped board. A short side had better stay wrapped: unrolled, a wall
/// round it has no end, and the target too many copies.
fn unrolled(facts: &Facts, query: &Query, budget: Work, astar_squares: u64) -> Vec<Attempt> {
    let kept = match facts.ring {
        None => return Vec::new(),
        Some((_, length)) if length > KEPT_RING || facts.has_unbounded_moves() => vec![Wrap::None],
        Some((side, length)) if length / THIN_RING <= facts.longest => vec![side, Wrap::None],
        Some((side, _)) => vec![Wrap::None, side],
    };
    // Here the first try is dear, and too many of a map's squares would fail it.
    let is_single = matches!(query.wanted, Wanted::Route | Wanted::Distance);
    let first = first_try(facts, query, astar_squares).filter(|_| is_single);
    first
        .into_iter()
        .chain(kept.into_iter().map(|kept| Attempt::Unrolled { budget, kept }))
        .collect()
}
