//! The plan for a map.

use super::{Facts, batch, distance};
use crate::costs::{self, UNLIMITED, Work};
use crate::error::refuse;
use crate::{Method, Result, View, limits};

/// The squares of a map that may each take a search or an integer program of their own.
const MOST_SINGLE_SQUARES: u64 = 1_000_000;

/// The waves before a formula is tried get about one part in so many of what the largest takes.
const FIRST_WAVE_SHARE: u64 = 32;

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
    if query.longest_wave != UNLIMITED || facts.has_unbounded_moves() {
        return limits::SEARCH_SQUARES;
    }
    let side = facts.span.saturating_pow(2).saturating_mul(4).saturating_add(limits::DETOUR_SIDE);
    let detours = side.saturating_pow(2).min(limits::DETOUR_WORK / facts.wave_square);
    let windows = query.hull.saturating_mul(limits::REGION_WINDOWS);
    windows.saturating_add(detours).min(limits::SEARCH_SQUARES)
}

pub fn attempts(facts: &Facts, query: &Query) -> Result<Vec<Attempt>> {
    Ok(match facts.method {
        Method::Auto => fastest(facts, query),
        // A map's wave covers only a region round the window, so the board may be of any size.
        Method::Search => vec![Attempt::Wave { squares: region_squares(facts, query) }],
        Method::Formula | Method::Gaussian => {
            let in_lanes = distance::named(facts)? == distance::Attempt::Formula;
            if !in_lanes && query.pairs > MOST_SINGLE_SQUARES {
                refuse!(TooLarge, "the Gaussian method maps at most {MOST_SINGLE_SQUARES} squares");
            }
            vec![Attempt::EachSquare { budget: UNLIMITED, in_lanes }]
        }
    })
}

/// The attempts of `Method::Auto`.
fn fastest(facts: &Facts, query: &Query) -> Vec<Attempt> {
    let each_square = |budget, in_lanes| Attempt::EachSquare { budget, in_lanes };
    let most_squares = region_squares(facts, query);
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
        return vec![each_square(UNLIMITED, in_lanes)];
    } else if can_ask_each && asking_each.saturating_add(costs::WAVE_START) < wave {
        // The estimate is the least that the squares can take, so the time spent decides too.
        attempts.push(each_square(wave, in_lanes));
    } else if facts.is_formula_exact() && wave.max(first_square) < query.longest_wave / 4 {
        // Squares with no near route can make the region grow far past what is likely. So the wave
        // stops early, and the formula may take as long as all the larger regions would.
        let larger_waves = query.longest_wave.saturating_mul(2 * costs::RECORDING_FACTOR);
        let budget = larger_waves.min(limits::DETOUR_WORK);
        let first_waves = 2 * asking_each.min(budget / FIRST_WAVE_SHARE).max(wave);
        let squares = (first_waves / facts.wave_square).min(most_squares);
        attempts.extend([Attempt::Wave { squares }, each_square(budget, true)]);
    }
    attempts.push(Attempt::Wave { squares: most_squares });
    // A wave's region may have to grow past its limit.
    if query.longest_wave == UNLIMITED && (can_ask_each || facts.is_formula_exact()) {
        attempts.push(each_square(UNLIMITED, facts.is_formula_exact()));
    }
    attempts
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
