//! The attempts at counting the shortest routes between two squares, and at listing them.

use super::{Blocks, Facts, distance};
use crate::costs::{UNLIMITED, Work};
use crate::error::refuse;
use crate::{Method, Result, limits};

/// The bound gets this share of a wave's work, and so adds little if the wave is needed after all.
const BOUND_SHARE: u64 = 4;

/// With up to so many moves from a square, following them all beats solving for the routes.
const LISTED_DEGREE: u64 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// Solve for the routes themselves, which have at most three moves.
    Solve,
    /// On the empty plane, count the orders of each mix of moves.
    Orders,
    /// Follow the squares that the formula's lower bound lets through. With a limited budget, give
    /// up at once if the routes are longer than that bound.
    Bound { budget: Work },
    /// Follow the squares that a wave from the target shows to be in time.
    Wave,
}

/// All that the choice depends on, once the distance is known.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    pub facts: Facts,
    pub moves: u64,
    /// What a wave takes over all that so many moves reach; `UNLIMITED` if that is too large.
    pub wave: Work,
    /// The squares of the rectangle that holds it.
    pub reach: u64,
}

impl Scope {
    pub fn counting(&self) -> Result<Vec<Attempt>> {
        self.attempts(true, self.wave)
    }

    /// A list needs the wave's distances written down, which takes more memory.
    pub fn listing(&self) -> Result<Vec<Attempt>> {
        self.attempts(false, if self.reach <= limits::MAP_SQUARES { self.wave } else { UNLIMITED })
    }

    fn attempts(&self, is_count: bool, wave: Work) -> Result<Vec<Attempt>> {
        let facts = &self.facts;
        let may_use_formula = match facts.method {
            Method::Auto => facts.has_formula && (wave == UNLIMITED || facts.preparation < wave),
            Method::Gaussian => refuse!(
                Unsupported,
                "the Gaussian method finds one shortest route, and cannot count or list them"
            ),
            _ => distance::named(facts)? == distance::Attempt::Formula,
        };
        if self.moves <= 1 {
            return Ok(vec![Attempt::Solve]);
        }
        let has_too_many_moves = facts.degree > limits::NEXT_SQUARES;
        let is_listed = facts.blocks != Blocks::Grid;
        let mut attempts = Vec::new();
        let has_long_rides = facts.has_long_rides && facts.degree > LISTED_DEGREE;
        if self.moves <= 3 && has_long_rides && (is_listed || has_too_many_moves) {
            attempts.push(Attempt::Solve);
            if has_too_many_moves {
                return Ok(attempts);
            }
        }
        let is_empty_plane = facts.is_plane && facts.blocks == Blocks::None;
        if is_count && may_use_formula && is_empty_plane {
            attempts.push(Attempt::Orders);
        }
        if wave == UNLIMITED || facts.method == Method::Formula || may_use_formula && is_empty_plane
        {
            attempts.push(Attempt::Bound { budget: UNLIMITED });
        } else if may_use_formula && facts.has_plain_leaps && is_listed {
            attempts.extend([Attempt::Bound { budget: wave / BOUND_SHARE }, Attempt::Wave]);
        } else {
            attempts.push(Attempt::Wave);
        }
        Ok(attempts)
    }
}

#[cfg(test)]
mod tests;
