//! How well pieces cover boards. See docs/algorithms/surveys.md.

mod displacements;

use rayon::prelude::*;

use super::plan::{Plan, Question, sweeps_lines, tries_bounds};
use crate::error::refuse;
use crate::search::survey::{self as search, Adjacency, Padded, Start, Symmetry, Totals};
use crate::search::tiles::Tiling;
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
    /// Why there are several components, if there are.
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
        let (components, totals) = self.measure(false)?;
        self.survey_row(components, totals)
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
        let (components, totals) = self.measure(true)?;
        let (mut squares, mut moves, progress) = (0, 0, self.progress());
        for Start { square, weight } in Symmetry::of(self.graph()).starts(self.graph())? {
            progress.check()?;
            squares += weight;
            self.graph().successors(square, |_, _| moves += weight);
        }
        let means = Means { squares, moves, pairs: totals.pairs, total_distance: totals.distance };
        Ok((self.survey_row(components, totals)?, means))
    }

    fn survey_row(&self, components: u64, totals: Totals) -> Result<Survey<Moves>> {
        let narrow = |point: Square<i128>| point.map(|z| z as i64);
        Ok(Survey {
            piece: self.moves().clone(),
            shape: self.board().shape(),
            components,
            reason: (components > 1).then(|| self.why_split()).transpose()?,
            diameter: totals.diameter(),
            farthest: totals.longest.map(|(_, from, to)| (narrow(from), narrow(to))),
        })
    }

    /// The number of components, and the longest distance; with `sums`, all the totals.
    fn measure(&self, sums: bool) -> Result<(u64, Totals)> {
        check_survey_size(self.board())?;
        let (graph, bounds, progress) = (self.graph(), self.board().bounds(), self.progress());
        let starts = || Symmetry::of(graph).starts(graph);
        let corner = displacements::corner_side(graph);
        let question =
            Question::Survey { squares: bounds.area(), has_corner_rule: corner.is_some() };
        let plan = self.plan(bounds.min, question)?;
        if plan == Plan::Sweep {
            let starts = starts()?;
            if let Some(padded) = Padded::new(graph) {
                return Ok((padded.components(), padded.sweep(&starts, sums, &progress)?));
            }
            let adjacency = self.adjacency()?;
            return Ok((
                adjacency.components()?,
                search::sweep(&adjacency, starts, sums, &progress)?,
            ));
        }
        let tiling = Tiling::whole(graph, bounds)?;
        let components = self.components(&tiling)?;
        let totals = match corner.filter(|_| plan == Plan::Formula) {
            Some(side) => displacements::totals(self, side, sums)?,
            None if sums || !tries_bounds(graph.traits().undirected, components) => {
                self.totals_from(&tiling, starts()?, sums)?
            }
            None => {
                let is_short = !self.board().has_blocks() && self.formula().is_within_two();
                let most = if is_short { 2 } else { u32::MAX };
                let (found, remote) = search::remote_squares(graph, &tiling, most, &progress)?;
                found.merged(self.totals_from(&tiling, remote, false)?)
            }
        };
        Ok((components, totals))
    }

    fn components(&self, tiling: &Tiling) -> Result<u64> {
        if self.graph().traits().undirected {
            return search::components(self.graph(), tiling, &self.progress());
        }
        self.adjacency()?.components()
    }

    fn totals_from(&self, tiling: &Tiling, starts: Vec<Start>, sums: bool) -> Result<Totals> {
        let (bounds, progress) = (self.board().bounds(), self.progress());
        let (squares, moves) = (bounds.area(), self.listed_moves());
        let question = Question::FromMany { starts: starts.len() as u64, squares, moves };
        if self.plan(bounds.min, question)? == Plan::Sweep {
            return search::sweep(&self.adjacency()?, starts, sums, &progress);
        }
        let each: Result<Vec<_>> =
            starts.par_iter().map(|&start| search::from_one(tiling, start, &progress)).collect();
        Ok(each?.into_iter().fold(Totals::default(), Totals::merged))
    }

    fn adjacency(&self) -> Result<Adjacency> {
        if self.listed_moves() > limits::SURVEY_MOVES {
            refuse!(TooLarge, "this survey would list over {} moves", limits::SURVEY_MOVES);
        }
        let list = if self.sweeps_lines() { Adjacency::with_lines } else { Adjacency::new };
        list(self.graph(), &self.progress())
    }

    fn listed_moves(&self) -> u64 {
        let graph = self.graph();
        let by_lines = graph.rides().iter().map(|ride| ride.most.unwrap_or(2));
        let by_lines = by_lines.fold(graph.single_steps().count() as u64, u64::saturating_add);
        let each = if self.sweeps_lines() { by_lines } else { u64::MAX };
        self.area().saturating_mul(each.min(graph.traits().degree))
    }

    fn sweeps_lines(&self) -> bool {
        let bounds = self.board().bounds();
        let aspect = bounds.width().max(bounds.height()) / bounds.width().min(bounds.height());
        let rides = self.graph().rides().iter().filter(|ride| ride.most.is_none()).count();
        sweeps_lines(&self.facts(bounds.min), rides as u64, aspect as u64)
    }

    /// The first cause that is enough to split the board.
    fn why_split(&self) -> Result<Unreachable> {
        let (board, traits) = (self.board(), self.graph().traits());
        if let Some(cause) = self.formula().split() {
            return Ok(cause);
        } else if !board.has_blocks() {
            return Ok(if traits.undirected { Unreachable::Edges } else { Unreachable::OneWay });
        }
        let empty = self.without_blocks();
        match empty.components(&Tiling::whole(empty.graph(), board.bounds())?)? {
            1 => Ok(Unreachable::Blocked),
            _ => empty.why_split(),
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_padded_sweep_agrees_with_a_listed_one() {
        let mut rng = fastrand::Rng::with_seed(1);
        for piece in
            ["knight", "wazir", "2,2", "gnu", "fiveleaper", "3,30", "0,0", "only 2,1 -2,-1"]
                .repeat(20)
        {
            let (width, height, share) = (rng.usize(1..=32), rng.usize(1..=32), rng.u8(..3));
            let blocked: Vec<_> = (0..width * height).map(|_| rng.u8(..6) < share).collect();
            let grid = crate::Grid::from_fn(width, height, |x, y| blocked[y * width + x]).unwrap();
            let solver = Solver::for_moves(piece.parse().unwrap(), grid);
            let (graph, progress) = (solver.graph(), &solver.progress());
            let (padded, listed) = (Padded::new(graph).unwrap(), solver.adjacency().unwrap());
            assert_eq!(padded.components(), listed.components().unwrap());
            let starts = Symmetry::of(graph).starts(graph).unwrap();
            let found = padded.sweep(&starts, true, progress).unwrap();
            let expected = search::sweep(&listed, starts, true, progress).unwrap();
            let figures = |totals: Totals| (totals.diameter(), totals.pairs, totals.distance);
            assert_eq!(figures(found), figures(expected), "{piece} on {width}x{height}");
        }
    }

    /// The library's tests compare these surveys with plain search.
    #[test]
    fn riders_on_open_boards_are_swept_along_lines() {
        let lines = |piece: &str, width, height| {
            let board = Shape::rectangle(width, height).unwrap();
            Solver::for_moves(piece.parse().unwrap(), board).adjacency().unwrap().lines().len()
        };
        assert_eq!([lines("rook", 8, 8), lines("queen", 52, 43)], [32, 2 * 95 + 4 * 94]);
        assert_eq!([lines("king", 52, 43), lines("bishop", 4, 400)], [0, 0]);
    }
}
