//! The number of shortest routes. See docs/algorithms/counts.md.

mod layers;
mod orders;

use layers::Layers;
use num_bigint::BigUint;

use super::plan::routes::Attempt;
use super::plan::{Solved, first_answer};
use crate::error::refuse;
use crate::square::Point;
use crate::{Error, Result, Solver, Square, Unreachable};

/// How many shortest routes join two squares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    /// The moves in each of them, or why there is none.
    pub distance: Result<u64, Unreachable>,
    /// The routes, as different sequences of squares.
    pub routes: BigUint,
}

impl Solver {
    /// Counts the shortest routes exactly.
    ///
    /// On a board without end a rider may have no finite count, which is [`Error::InfinitelyMany`].
    ///
    /// ```
    /// use leapers::{Piece, Shape, Solver};
    ///
    /// let count = Solver::new(Piece::KNIGHT, Shape::CHESS).count((1, 1), (8, 8))?;
    /// assert_eq!((count.distance, count.routes), (Ok(6), 108u32.into()));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    pub fn count(&self, from: impl Into<Square>, to: impl Into<Square>) -> Result<Count> {
        let (from, to) = (from.into(), to.into());
        let (ends, distance) = (self.admit(from, to)?, self.answer(from, to)?.distance);
        let Ok(moves) = distance else { return Ok(Count { distance, routes: BigUint::ZERO }) };
        Ok(Count { distance, routes: self.count_routes(ends, moves)?.answer })
    }

    /// `moves` is the distance.
    pub(super) fn count_routes(
        &self,
        ends @ (from, to): (Point, Point),
        moves: u64,
    ) -> Result<Solved<BigUint, Attempt>> {
        let attempts = self.routes_scope(ends, moves).counting()?;
        // The wave goes on from the layer at which the bound gave up.
        let mut layers = Layers::new(self, ends, moves);
        let make = |attempt| {
            let routes = match attempt {
                Attempt::Solve => Some(self.short_routes(ends, moves)?.len().into()),
                Attempt::Orders => self.count_orders(to - from, moves)?,
                Attempt::Bound { budget } => layers.count_by_bound(budget)?,
                Attempt::Wave => Some(layers.count_by_wave()?),
            };
            Ok(routes.into())
        };
        first_answer(attempts, make, || too_many(moves))
    }
}

fn too_many(moves: u64) -> Error {
    Error::TooLarge(format!(
        "the squares on these routes of {moves} moves have too many moves between them to count"
    ))
}

fn check_moves(moves: u64, most: u64) -> Result<()> {
    if moves > most {
        refuse!(
            TooLarge,
            "routes of up to {most} moves can be counted here, and these have {moves}"
        );
    }
    Ok(())
}
