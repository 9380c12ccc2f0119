//! The number of shortest routes. See docs/algorithms/counts.md.

mod layers;
mod orders;

use num_bigint::BigUint;

use super::plan::Plan;
use crate::error::refuse;
use crate::{Result, Solver, Square, Unreachable, limits};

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
        let plan = self.routes_plan(ends, moves)?;
        let routes = if let Some(few) = self.short_routes(ends, moves)? {
            few.len().into()
        } else if plan == Plan::Formula
            && self.board().is_empty_plane()
            && let Some(orders) = self.count_orders(ends.1 - ends.0, moves)?
        {
            orders
        } else {
            if self.board().is_empty_plane() && plan == Plan::Formula {
                check_moves(moves, limits::COUNT_MOVES)
                    .map_err(|error| error.at("very many mixes of moves make a shortest route"))?;
            }
            self.count_layers(ends, moves, plan)?
        };
        Ok(Count { distance, routes })
    }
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
