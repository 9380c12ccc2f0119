//! The squares at which a board differs from the empty one.

use crate::error::refuse;
use crate::graph::Graph;
use crate::pages::{reserve, with_room};
use crate::square::Point;
use crate::{Result, limits};

/// The listed blocked squares, and the squares from which a lame leap or a limited ride would
/// pass one, in order. A move that neither starts nor ends on an obstacle is legal if it would be so
/// on the empty board.
pub fn list(graph: &Graph) -> Result<Vec<Point>> {
    if graph.as_leaps().is_none() {
        refuse!(Unsupported, "this piece has too many moves to list what stops them");
    }
    let (board, bounds) = (graph.board(), graph.board().bounds());
    let lame = graph.lame().iter().flat_map(|lame| lame.path.iter().copied());
    let ridden = (graph.rides().iter())
        .flat_map(|ride| (1..ride.span.unwrap_or(1)).map(|repeats| ride.step * repeats.into()));
    let mut passed = vec![Point::default()];
    for way in lame.chain(ridden) {
        reserve(&mut passed, 1)?;
        passed.push(way);
    }
    passed.sort_unstable();
    passed.dedup();

    let count = board.listed_count().saturating_mul(passed.len());
    if count > limits::OBSTACLES {
        refuse!(
            TooLarge,
            "the blocked squares stop this piece on more than {} squares",
            limits::OBSTACLES
        );
    }
    let mut hazards = with_room(count)?;
    let all = board
        .listed_blocks()
        .flat_map(|block| passed.iter().map(move |&way| board.wrapped(block - way)));
    hazards.extend(all.filter(|&square| bounds.contains(square)));
    hazards.sort_unstable();
    hazards.dedup();
    Ok(hazards)
}
