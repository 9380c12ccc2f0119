//! Exact distances on boards with no blocked square, behind one interface.

pub mod columns;
mod cones;
mod exact;
mod gallop;
mod general;
mod lattice;
pub mod leaper;
mod number;
mod prepared;
mod riders;
mod span;
mod torus;
mod unrolled;

use columns::{Pair, defer_all};
pub use exact::Cost;
pub use general::General;

use crate::answer::Runs;
use crate::error::refuse;
use crate::graph::Graph;
use crate::square::Point;
use crate::{Progress, Result, Unreachable};

/// What is known of a graph's distances once its blocked squares are taken away.
#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "solvers for one leaper are made by the million")]
pub enum Formula {
    /// One (a,b) leaper on a flat board, which needs no preparation.
    Leaper(leaper::Formula),
    General(Box<General>),
}

impl Formula {
    pub fn new(graph: &Graph) -> Self {
        match graph.traits().leaper {
            Some(piece) if graph.board().is_flat() => {
                Self::Leaper(leaper::Formula::new(piece, graph.board().bounds()))
            }
            _ => Self::General(General::new(graph).into()),
        }
    }

    pub fn leaper(&self) -> Option<&leaper::Formula> {
        match self {
            Self::Leaper(formula) => Some(formula),
            Self::General(_) => None,
        }
    }

    pub fn general(&self) -> Option<&General> {
        match self {
            Self::Leaper(_) => None,
            Self::General(formula) => Some(formula),
        }
    }

    /// What `distance` takes from this square. `None` if no formula is known.
    #[inline]
    pub fn cost(&self, from: Point) -> Option<Cost> {
        match self {
            Self::Leaper(formula) => formula.is_exact(from).then(Cost::default),
            Self::General(formula) => Some(formula.cost(from)),
        }
    }

    /// The distance on the empty board. Refused where no formula settles it within its budget.
    #[inline]
    pub fn distance(
        &self,
        from: Point,
        to: Point,
        progress: &Progress,
    ) -> Result<Result<i128, Unreachable>> {
        match self {
            Self::Leaper(formula) if formula.is_exact(from) => Ok(formula.bound(from, to)),
            Self::Leaper(_) => {
                refuse!(Unsupported, "no formula is known for a board so narrow and short")
            }
            Self::General(formula) => formula.distance(from, to, progress),
        }
    }

    /// A shortest route between squares for which `distance` gave this number.
    pub fn runs(
        &self,
        from: Point,
        to: Point,
        distance: i128,
        progress: &Progress,
    ) -> Result<Runs<i128>> {
        match self {
            _ if from == to => Ok(Box::new(std::iter::empty())),
            Self::Leaper(formula) => formula.runs(from, to, distance),
            Self::General(formula) => formula.exact()?.runs((from, to), distance, progress),
        }
    }

    /// Answers in vector lanes what it can of a batch for a piece that is not one flat leaper.
    /// Writes each row's distance, -1 or `DEFERRED`, and says whether any row is deferred.
    pub fn distances(
        &self,
        starts: &[Pair],
        targets: &[Pair],
        out: &mut [i64],
        progress: &Progress,
    ) -> Result<bool> {
        if let Self::General(formula) = self
            && let Ok(exact) = formula.exact()
        {
            return exact.distances([starts, targets], out, progress);
        }
        Ok(defer_all(out))
    }

    /// Whether no route has over two moves, and `distances` finds them all.
    pub fn is_within_two(&self) -> bool {
        self.general().is_some_and(|formula| formula.exact().is_ok_and(|one| one.is_within_two()))
    }

    /// Prepares the best `bound` that the budget allows.
    pub fn sharpen(&self, progress: &Progress) -> Result<()> {
        match self {
            Self::Leaper(_) => Ok(()),
            Self::General(formula) => formula.sharpen(progress),
        }
    }

    /// Whether `bound` is the empty board's distance itself, from this square to every other.
    pub fn is_exact(&self, from: Point) -> bool {
        match self {
            Self::Leaper(formula) => formula.is_exact(from),
            Self::General(formula) => formula.is_exact(),
        }
    }

    /// A quick lower bound on the distance between two squares of the board. An error is always true.
    #[inline]
    pub fn bound(&self, from: Point, to: Point) -> Result<i128, Unreachable> {
        match self {
            Self::Leaper(formula) => formula.bound(from, to),
            Self::General(formula) => formula.bound(from, to),
        }
    }

    /// Why some squares would have no route between them even if the board had no edges.
    pub fn split(&self) -> Option<Unreachable> {
        let obstacle = |step| match self {
            Self::Leaper(formula) => formula.plane().distance(step).err(),
            Self::General(formula) => formula.obstacle(Point::default(), step),
        };
        [(1, 0), (0, 1), (-1, -1)].into_iter().map(Point::from).find_map(obstacle)
    }

    /// Why there is no route, if the blocked squares and a search are not needed to tell.
    pub fn obstacle(&self, from: Point, to: Point) -> Option<Unreachable> {
        match self {
            Self::Leaper(formula) => formula.bound(from, to).err(),
            Self::General(formula) => formula.obstacle(from, to),
        }
    }
}
