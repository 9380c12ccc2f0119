//! The plans for maps and histograms.

use super::{Facts, batch, distance};
use crate::costs::{self, UNLIMITED, Work};
use crate::error::refuse;
use crate::{Method, Result, View, limits};

/// The squares of a map that may each take a search or an integer program of their own.
const MOST_SINGLE_SQUARES: u64 = 1_000_000;

/// A search for a law that fails adds at most one part in so many to the wave that follows it.
const LAW_SHARE: u64 = 5;

/// One way to make a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// Ask for the distance of each square, first of the formula's vector lanes if `in_lanes`.
    EachSquare { budget: Work, in_lanes: bool },
    /// One wave over the window and its surroundings, which may grow to so many squares.
    Wave { squares: u64 },
}

/// What the plan knows of a map, beside the [`Facts`].
#[derive(Clone, Copy, Debug)]
pub struct Query {
    /// The squares shown, times the ends.
    pub pairs: u64,
    /// What a wave takes over the window and where its routes are likely to stray.
    pub likely_wave: Work,
    /// What it takes over all that is in reach; `UNLIMITED` if that is too large.
    pub longest_wave: Work,
    /// The squares of the rectangle round the ends and the window.
    pub hull: u64,
}

/// The most squares that a wave's region may have.
pub fn region_squares(facts: &Facts, query: &Query) -> u64 {
    if query.longest_wave != UNLIMITED || facts.longest == u64::MAX {
        return limits::SEARCH_SQUARES;
    }
    let side = facts.span.saturating_pow(2).saturating_mul(4).saturating_add(limits::DETOUR_SIDE);
    let detours = side.saturating_pow(2).min(limits::DETOUR_WORK / facts.wave_square);
    query
        .hull
        .saturating_mul(limits::REGION_WINDOWS)
        .saturating_add(detours)
        .min(limits::SEARCH_SQUARES)
}

pub fn attempts(facts: &Facts, query: &Query) -> Result<Vec<Attempt>> {
    let each_square = |budget, in_lanes| Attempt::EachSquare { budget, in_lanes };
    let last_wave = Attempt::Wave { squares: region_squares(facts, query) };
    match facts.method {
        Method::Auto => {}
        // A map's wave covers only a region round the window, so the board may be of any size.
        Method::Search => return Ok(vec![last_wave]),
        _ => {
            let is_formula = distance::named(facts)? == distance::Attempt::Formula;
            if !is_formula && query.pairs > MOST_SINGLE_SQUARES {
                refuse!(TooLarge, "the Gaussian method maps at most {MOST_SINGLE_SQUARES} squares");
            }
            return Ok(vec![each_square(UNLIMITED, is_formula)]);
        }
    }
    // Only the window's distances are written down.
    let recording = query.hull.saturating_mul(facts.wave_square).min(query.likely_wave);
    let wave =
        query.likely_wave.saturating_add(recording.saturating_mul(costs::RECORDING_FACTOR - 1));
    let in_lanes = facts.is_formula_exact() && facts.preparation <= wave;
    let can_ask_each = in_lanes || query.pairs <= MOST_SINGLE_SQUARES;
    // On the plane, three quarters of most maps are mirror images.
    let computed = if facts.is_plane { query.pairs / 4 } else { query.pairs };
    let asking_each = match in_lanes {
        true => computed
            .saturating_mul(facts.each.saturating_add(costs::MAPPED_SQUARE))
            .saturating_add(facts.preparation),
        false => query.pairs.saturating_mul(costs::GUIDED_SEARCH),
    };

    let first_square = facts.preparation.max(facts.each);

    let mut attempts = Vec::new();
    if can_ask_each && wave == UNLIMITED {
        return Ok(vec![each_square(UNLIMITED, in_lanes)]);
    } else if can_ask_each && asking_each.saturating_add(costs::WAVE_START) < wave {
        // The estimate is the least that the squares can take, so the time spent decides too.
        attempts.push(each_square(wave, in_lanes));
    } else if facts.is_formula_exact() && wave.max(first_square) < query.longest_wave / 4 {
        // Squares with no near route can make a region grow far past what is likely.
        // The regions on the way to the largest take as much again, and all are recorded.
        let budget =
            query.longest_wave.saturating_mul(2 * costs::RECORDING_FACTOR).min(limits::DETOUR_WORK);
        let squares = 2 * asking_each.min(budget / 32).max(wave) / facts.wave_square;
        let squares = squares.min(region_squares(facts, query));
        attempts.extend([Attempt::Wave { squares }, each_square(budget, true)]);
    }
    attempts.push(last_wave);
    // A wave's region may have to grow past its limit.
    if query.longest_wave == UNLIMITED && (can_ask_each || facts.is_formula_exact()) {
        attempts.push(each_square(UNLIMITED, facts.is_formula_exact()));
    }
    Ok(attempts)
}

/// Whether a wrapped board is so much larger than the squares in hand that it is worth turning.
pub fn pays_to_turn(facts: &Facts, squares: u64) -> bool {
    let turning = |blocks: Work| blocks.saturating_add(squares).saturating_add(costs::MOMENT / 64);
    facts.blocks.sorting().is_some_and(|blocks| turning(blocks) <= facts.wave / 4)
}

/// Whether a map from so many ends, on a board of this area, is sure to take only a moment.
pub fn is_quick(facts: &Facts, area: u64, ends: u64, view: View) -> bool {
    let square = |radius: u64| radius.saturating_mul(2).saturating_add(1).saturating_pow(2);
    // Several ends may lie anywhere, and so make a window or a reach as large as the board.
    let part = |radius: Option<u64>| radius.filter(|_| ends == 1).map_or(area, square).min(area);
    let reach = part(view.moves.map(|moves| moves.saturating_mul(facts.longest)));
    let by_wave = reach.saturating_mul(costs::CORRIDOR_SQUARE + facts.wave_square);
    let by_formula = part(view.window).saturating_mul(facts.each.max(costs::QUICK_ROW));
    let by_formula = by_formula.saturating_mul(ends).saturating_add(facts.preparation);
    let has_formula = facts.has_formula && batch::allows_formula(facts.method, facts.blocks);
    let has_wave = matches!(facts.method, Method::Auto | Method::Search);
    has_wave && by_wave <= costs::MOMENT || has_formula && by_formula <= costs::MOMENT
}

/// One way to count the squares at each distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HistogramAttempt {
    /// Prove a law of growth, and read the counts from it.
    Law {
        budget: Work,
    },
    Wave,
    /// Breadth-first search in a hash table, for a piece that covers a huge region thinly.
    Sparse,
    /// Count the squares of a map.
    Map,
}

/// `wave` is what a wave takes over the part of the board that so many starts reach.
pub fn histogram_attempts(
    facts: &Facts,
    starts: usize,
    wave: Work,
) -> Result<Vec<HistogramAttempt>> {
    let is_sparse = wave == UNLIMITED && starts == 1;
    let search = if is_sparse { HistogramAttempt::Sparse } else { HistogramAttempt::Wave };
    let budget = (wave / LAW_SHARE).min(limits::GROWTH_SQUARES * costs::LAW_SQUARE);
    let may_have_law = starts == 1
        && facts.has_plain_leaps
        && facts.blocks.sorting().is_some_and(|work| work <= budget / 8);
    Ok(match facts.method {
        Method::Auto if may_have_law => vec![HistogramAttempt::Law { budget }, search],
        Method::Auto | Method::Search => vec![search],
        Method::Formula | Method::Gaussian => {
            distance::named(facts)?;
            vec![HistogramAttempt::Map]
        }
    })
}
