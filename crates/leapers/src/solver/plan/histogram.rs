//! The plan for a histogram.

use super::{Facts, distance};
use crate::costs::{self, UNLIMITED, Work};
use crate::{Method, Result, limits};

/// A search for a law that fails adds at most one part in so many to the wave that follows it.
const LAW_SHARE: u64 = 5;

/// One way to count the squares at each distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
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
pub fn attempts(facts: &Facts, starts: usize, wave: Work) -> Result<Vec<Attempt>> {
    let is_sparse = wave == UNLIMITED && starts == 1;
    let search = if is_sparse { Attempt::Sparse } else { Attempt::Wave };
    let budget = (wave / LAW_SHARE).min(limits::GROWTH_SQUARES * costs::LAW_SQUARE);
    let may_have_law = starts == 1
        && facts.has_plain_leaps
        && facts.blocks.sorting().is_some_and(|work| work <= budget / 8);
    Ok(match facts.method {
        Method::Auto if may_have_law => vec![Attempt::Law { budget }, search],
        Method::Auto | Method::Search => vec![search],
        Method::Formula | Method::Gaussian => {
            distance::named(facts)?;
            vec![Attempt::Map]
        }
    })
}
