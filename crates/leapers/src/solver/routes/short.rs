//! The routes of up to three moves, found by arithmetic where a rider has too many moves to list.

use crate::error::refuse;
use crate::search::far::Budget;
use crate::search::rides::ThreeMoves;
use crate::square::Point;
use crate::{Result, Solver, limits};

/// Routes with the same number of squares each, in order.
#[derive(Debug)]
pub struct ShortRoutes {
    squares: Vec<Point>,
    squares_each: usize,
}

impl ShortRoutes {
    pub const NONE: Self = Self { squares: Vec::new(), squares_each: 1 };

    fn new<const SQUARES: usize>(mut routes: Vec<[Point; SQUARES]>) -> Self {
        routes.sort_unstable();
        routes.dedup();
        Self { squares: routes.into_flattened(), squares_each: SQUARES }
    }

    pub fn len(&self) -> usize {
        self.squares.len() / self.squares_each
    }

    pub fn get(&self, index: usize) -> Option<&[Point]> {
        self.squares.chunks_exact(self.squares_each).nth(index)
    }
}

impl Solver {
    /// All the shortest routes, which have so many moves. Past one move, the board must be flat.
    pub(in crate::solver) fn short_routes(
        &self,
        (from, to): (Point, Point),
        moves: u64,
    ) -> Result<ShortRoutes> {
        let (graph, progress) = (self.graph(), self.cancellation());
        Ok(match moves {
            0 => ShortRoutes::new(vec![[from]]),
            1 => ShortRoutes::new(vec![[from, to]]),
            2 => {
                let midpoints = graph.midpoints(from, to, progress)?;
                ShortRoutes::new(midpoints.into_iter().map(|middle| [from, middle, to]).collect())
            }
            3 => {
                let mut budget = Budget { left: limits::FAR_WORK, progress };
                ShortRoutes::new(ThreeMoves::new(graph).all(from, to, &mut budget)?)
            }
            _ => refuse!(Internal, "routes of over three moves were planned to be solved for"),
        })
    }
}
