//! The attempt at a law of growth, which has only one method.

use super::Facts;
use crate::error::refuse;
use crate::{Method, Result, limits};

/// Prove the law by a search of up to so many squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attempt {
    pub squares: u64,
}

pub fn attempt(facts: &Facts) -> Result<Attempt> {
    match facts.method {
        _ if !facts.is_plane && !facts.is_quadrant => refuse!(
            Unsupported,
            "a law of growth is for the plane or the quadrant; on other boards, ask for a map's histogram"
        ),
        Method::Auto | Method::Search => Ok(Attempt { squares: limits::GROWTH_SQUARES }),
        other => {
            refuse!(Unsupported, "a law of growth is proved by search, not by the {other} method")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Piece, Shape, Solver};

    #[test]
    fn a_law_is_searched_for_on_the_plane_and_the_quadrant() {
        for (shape, expected) in [
            (Shape::PLANE, [true, false, false, true]),
            (Shape::QUADRANT, [true, false, false, true]),
            (Shape::CHESS, [false; 4]),
        ] {
            let is_planned = |method| {
                let solver = Solver::new(Piece::KNIGHT, shape).with_method(method);
                attempt(&solver.facts(solver.origin())).is_ok()
            };
            assert_eq!(Method::ALL.map(is_planned), expected, "{shape}");
        }
    }
}
