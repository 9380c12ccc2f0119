//! The plan for the shortest route from any of several starts to any of several targets.

use super::{Facts, distance};
use crate::costs::{self, Work};
use crate::error::refuse;
use crate::{Method, Result, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// Take the best of the pairs, each by the plan for one route.
    Pairs { budget: Work },
    /// One wave from all starts, and one from all targets.
    Wave,
}

/// The attempts for so many pairs of a start and a target. `least` gives a lower bound on the moves,
/// which takes a look at each pair.
pub fn attempts(facts: &Facts, pairs: u64, least: impl FnOnce() -> u64) -> Result<Vec<Attempt>> {
    let only_pairs = match facts.method {
        Method::Auto => facts.wave_size.is_none(),
        _ => distance::named(facts)? != distance::Attempt::Wave,
    };
    if only_pairs && pairs > limits::END_PAIRS {
        refuse!(
            TooLarge,
            "without a search of the whole board, the starts times the targets may be at most {}, \
             and these are {pairs}",
            limits::END_PAIRS
        );
    } else if only_pairs {
        return Ok(vec![Attempt::Pairs { budget: limits::MANY_SEARCHES_WORK }]);
    }
    // Each pair takes a lower bound, and then those that might be the best take a route.
    let all_at = |each: Work| {
        let rows = pairs.saturating_mul(each.max(costs::SCALAR_ROW));
        rows.saturating_add(facts.preparation).saturating_add(costs::GUIDED_SEARCH)
    };
    let has_guide = facts.has_formula && facts.blocks.sorting().is_some();
    if facts.method != Method::Auto || !has_guide || all_at(facts.each) > facts.wave / 2 {
        return Ok(vec![Attempt::Wave]);
    }
    let budget = facts.wave_layout().max(facts.meeting_waves(least()) / 2);
    let tries_pairs = all_at(facts.each.min(costs::QUICK_ROW)) <= budget;
    Ok(if tries_pairs {
        vec![Attempt::Pairs { budget }, Attempt::Wave]
    } else {
        vec![Attempt::Wave]
    })
}
