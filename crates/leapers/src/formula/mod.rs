//! Exact distances on boards with no blocked square, behind one interface.

pub mod leaper;

use crate::answer::Runs;
use crate::error::refuse;
use crate::graph::Graph;
use crate::square::Point;
use crate::{Result, Unreachable};

/// What is known of a graph's distances once its blocked squares are taken away.
#[derive(Debug)]
pub enum Formula {
    /// One (a,b) leaper on a flat board.
    Leaper(leaper::Formula),
    None,
}

impl Formula {
    pub fn new(graph: &Graph) -> Self {
        match graph.traits().leaper {
            Some(piece) if graph.board().is_flat() => {
                Self::Leaper(leaper::Formula::new(piece, graph.board().bounds()))
            }
            _ => Self::None,
        }
    }

    pub fn leaper(&self) -> Option<&leaper::Formula> {
        match self {
            Self::Leaper(formula) => Some(formula),
            Self::None => None,
        }
    }

    /// Whether `bound` is the empty board's distance itself, from this square to every other.
    pub fn is_exact(&self, from: Point) -> bool {
        self.leaper().is_some_and(|formula| formula.is_exact(from))
    }

    /// A lower bound on the distance between two squares of the board. An error is always true.
    pub fn bound(&self, from: Point, to: Point) -> Result<i128, Unreachable> {
        self.leaper().map_or(Ok(0), |formula| formula.bound(from, to))
    }

    /// A shortest route between squares at `distance`, which the formula must give exactly.
    pub fn runs(&self, from: Point, to: Point, distance: i128) -> Result<Runs<i128>> {
        match self {
            Self::Leaper(formula) => formula.runs(from, to, distance),
            Self::None => refuse!(Internal, "a route was asked of no formula"),
        }
    }
}
