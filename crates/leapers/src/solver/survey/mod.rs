//! How well pieces cover boards. See docs/algorithms/surveys.md.

mod displacements;
mod measure;

use measure::Measures;

use crate::error::refuse;
use crate::search::survey::{Pair, Symmetry, Totals};
use crate::{Board, Moves, Piece, Result, Shape, Solver, Square, Unreachable, limits};

/// One piece on one board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Survey<P = Piece> {
    /// The piece.
    pub piece: P,
    /// The board's outline.
    pub shape: Shape,
    /// The number of groups of open squares that routes join, both ways.
    pub components: u64,
    /// Why there are so many components, if there are several.
    pub reason: Option<Unreachable>,
    /// The largest finite distance.
    pub diameter: u64,
    /// A start and a target at that distance, unless every square is blocked.
    pub farthest: Option<(Square, Square)>,
}

/// Sums over a whole board, and the means that they give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Means {
    /// The free squares.
    pub squares: u64,
    /// The ordered pairs of squares that are one move apart.
    pub moves: u64,
    /// The ordered pairs of different squares that have a route.
    pub pairs: u64,
    /// The sum of their distances. With no one-way move, that is twice the Wiener index.
    pub total_distance: u128,
}

impl Means {
    /// The mean number of squares one move away, unless every square is blocked.
    pub fn mobility(&self) -> Option<f64> {
        (self.squares > 0).then(|| self.moves as f64 / self.squares as f64)
    }

    /// The mean distance of the pairs that have a route, if any has.
    pub fn mean_distance(&self) -> Option<f64> {
        (self.pairs > 0).then(|| self.total_distance as f64 / self.pairs as f64)
    }
}

impl Solver {
    /// The components and the diameter of this solver's board, which must be bounded.
    pub fn survey(&self) -> Result<Survey<Moves>> {
        self.survey_row(self.measure(false)?.answer)
    }

    /// The same with the means, which take a distance for every pair of squares.
    ///
    /// ```
    /// use leapers::{Shape, Solver};
    ///
    /// let (king, means) = Solver::for_moves("king".parse()?, Shape::CHESS).survey_with_means()?;
    /// assert_eq!((king.diameter, means.mobility()), (7, Some(6.5625)));
    /// assert_eq!(means.mean_distance(), Some(3.75));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    pub fn survey_with_means(&self) -> Result<(Survey<Moves>, Means)> {
        let measures @ Measures { totals, .. } = self.measure(true)?.answer;
        let Totals { moves, pairs, distance: total_distance, .. } = totals;
        let squares = Symmetry::of(self.graph()).starts(self.graph()).map(|one| one.weight).sum();
        let means = Means { squares, moves, pairs, total_distance };
        Ok((self.survey_row(measures)?, means))
    }

    fn survey_row(&self, Measures { components, totals }: Measures) -> Result<Survey<Moves>> {
        let narrow = |point: Square<i128>| point.map(|z| z as i64);
        Ok(Survey {
            piece: self.moves().clone(),
            shape: self.board().shape(),
            components,
            reason: (components > 1).then(|| self.why_split(components)).transpose()?,
            diameter: totals.diameter(),
            farthest: totals.longest.map(|Pair { from, to, .. }| (narrow(from), narrow(to))),
        })
    }

    /// The cause that explains so many components. Each is blamed only if the ones before it would
    /// leave fewer: the lattice that the moves keep to, then the edges or one-way moves, then blocks.
    fn why_split(&self, components: u64) -> Result<Unreachable> {
        if self.board().has_blocks() {
            let empty = self.without_blocks();
            let without_blocks = empty.count_components()?;
            if components > without_blocks {
                return Ok(Unreachable::Blocked);
            }
            return empty.why_split(without_blocks);
        }
        let is_undirected = self.graph().traits().undirected;
        let otherwise = if is_undirected { Unreachable::Edges } else { Unreachable::OneWay };
        Ok(self.formula().split_into(components).unwrap_or(otherwise))
    }
}

pub fn check_survey_size(board: &Board) -> Result<()> {
    if board.bounds().area() > limits::SURVEY_SQUARES {
        let (most, side) = (limits::SURVEY_SQUARES, limits::SURVEY_SQUARES.isqrt());
        refuse!(
            TooLarge,
            "a survey takes bounded boards of at most {most} squares ({side}x{side} would fit), not {}",
            board.shape()
        );
    }
    Ok(())
}
