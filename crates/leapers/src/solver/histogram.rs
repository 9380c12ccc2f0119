//! How many squares lie at each distance: counted by a wave or on a map, or read from a law of
//! growth. `plan::histogram` lists the attempts.

use crate::board::Rect;
use crate::costs::LAW_SQUARE;
use crate::error::refuse;
use crate::graph::Graph;
use crate::pages::{reserve, with_room};
use crate::search::growth::Growth;
use crate::search::sparse::SparseWave;
use crate::search::tiles::{self, Direction, Record, Tiling, Wave};
use crate::solver::plan::histogram::{Attempt, attempts};
use crate::solver::plan::{Attempted, first_answer};
use crate::square::Point;
use crate::{Error, Law, Result, Solver, Square, View, limits};

/// What an attempt found out about the squares at each distance.
enum Counts {
    Law(Law),
    /// The squares at distance 0, 1, 2 and so on.
    Levels(Vec<u64>),
    /// The histogram itself.
    Lines(Vec<(u64, u64)>),
}

impl Solver {
    /// Each distance in view with its number of squares, nearest first.
    ///
    /// A long one is read from a [`Law`], up to [`limits::HISTOGRAM_MOVES`].
    /// A window would cut the counts short, and is refused.
    ///
    /// ```
    /// use leapers::{Piece, Shape, Solver, View};
    ///
    /// let view = View { moves: Some(3), ..View::default() };
    /// let shells = Solver::new(Piece::KNIGHT, Shape::PLANE).histogram((0, 0), view)?;
    /// assert_eq!(shells, [(0, 1), (1, 8), (2, 32), (3, 68)]);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    pub fn histogram(&self, from: impl Into<Square>, view: View) -> Result<Vec<(u64, u64)>> {
        self.histogram_from([from], view)
    }

    /// The same for the distance from the nearest of the starts.
    pub fn histogram_from(
        &self,
        starts: impl IntoIterator<Item = impl Into<Square>>,
        view: View,
    ) -> Result<Vec<(u64, u64)>> {
        self.histogram_of(&self.admit_all(starts, "start")?, Direction::Forward, view)
    }

    /// The same for the distance to the nearest of the targets.
    pub fn histogram_to(
        &self,
        targets: impl IntoIterator<Item = impl Into<Square>>,
        view: View,
    ) -> Result<Vec<(u64, u64)>> {
        self.histogram_of(&self.admit_all(targets, "target")?, Direction::Backward, view)
    }

    /// With `Direction::Backward` the searches start at the targets, and play each move backwards.
    fn histogram_of(
        &self,
        starts: &[Point],
        direction: Direction,
        view: View,
    ) -> Result<Vec<(u64, u64)>> {
        let is_endless = self.board().shape().size().is_none();
        let has_many_moves = self.graph().traits().degree >= limits::SPARSE_SQUARES as u64;
        if is_endless && has_many_moves && view.moves != Some(0) {
            refuse!(TooLarge, "a histogram of this rider needs a bounded board");
        } else if view.window.is_some() {
            refuse!(
                Invalid,
                "a histogram takes no window, which would cut its counts short; limit the moves instead"
            );
        } else if is_endless && view.moves.is_none() {
            return Err(Error::UnboundedMap);
        }
        let mut all = Vec::new();
        for group in self.far_apart(starts.to_vec(), view.moves) {
            all = added(all, self.histogram_of_group(group, direction, view)?)?;
        }
        Ok(all)
    }

    /// Sorts starts into groups, no two of which reach one square in so many moves.
    fn far_apart(&self, starts: Vec<Point>, moves: Option<u64>) -> Vec<Vec<Point>> {
        let (mut waiting, mut groups) = (vec![starts], Vec::new());
        while let Some(mut starts) = waiting.pop() {
            let gaps = [Point::new(1, 0), Point::new(0, 1)].into_iter().find_map(|axis| {
                starts.sort_by_cached_key(|&start| self.reach(&[start], moves).min.dot(axis));
                let mut end = i128::MIN;
                let is_past_a_gap = |&index: &usize| {
                    end = end.max(self.reach(&[starts[index - 1]], moves).max.dot(axis));
                    end < self.reach(&[starts[index]], moves).min.dot(axis)
                };
                Some(Vec::from_iter((1..starts.len()).filter(is_past_a_gap)))
                    .filter(|gaps| !gaps.is_empty())
            });
            let Some(gaps) = gaps else {
                groups.push(starts);
                continue;
            };
            waiting.extend(gaps.into_iter().rev().map(|index| starts.split_off(index)));
            waiting.push(starts);
        }
        groups
    }

    fn histogram_of_group(
        &self,
        starts: Vec<Point>,
        direction: Direction,
        view: View,
    ) -> Result<Vec<(u64, u64)>> {
        let (graph, most) = (self.graph_running(direction), view.moves.unwrap_or(u64::MAX));
        let reach = self.reach(&starts, view.moves);
        let (start, facts) = (starts[0], self.facts_from_all(&starts));
        let wave = facts.wave_over(reach, tiles::lattice(graph, reach, &starts).area());
        let shown = |&(distance, squares): &(u64, u64)| squares > 0 && view.shows(distance);
        let make = |attempt| {
            Ok(Attempted::Answered(match attempt {
                Attempt::Law { budget } => {
                    let growth = Growth::new(graph, start, reach)?;
                    let law = growth.law(budget / LAW_SQUARE, &self.progress())?;
                    return Ok(law.map(Counts::Law).into());
                }
                Attempt::Wave => Counts::Levels(self.wave_sizes(graph, &starts, reach, most)?),
                Attempt::Sparse => Counts::Levels(self.sparse_sizes(graph, start, most)?),
                Attempt::Map => {
                    Counts::Lines(self.histogram_of_map(starts.clone(), direction, reach, view)?)
                }
            }))
        };
        let refusal = || Error::Internal("a histogram's search gave up".into());
        match first_answer(attempts(&facts, starts.len(), wave)?, make, refusal)?.answer {
            Counts::Law(law) => lines(&law, most, shown),
            Counts::Levels(sizes) => {
                let mut lines = with_room(sizes.len())?;
                lines.extend((0..).zip(sizes).filter(shown));
                Ok(lines)
            }
            Counts::Lines(lines) => Ok(lines),
        }
    }

    fn histogram_of_map(
        &self,
        starts: Vec<Point>,
        direction: Direction,
        reach: Rect,
        view: View,
    ) -> Result<Vec<(u64, u64)>> {
        if reach.area() > limits::MAP_SQUARES {
            refuse!(TooLarge, "this histogram covers at most {} squares", limits::MAP_SQUARES);
        }
        Ok(self.map_over(starts, direction, reach, view)?.histogram())
    }

    /// The sizes of a search's levels. This needs no map, so it reaches further than one.
    fn wave_sizes(
        &self,
        graph: &Graph,
        starts: &[Point],
        reach: Rect,
        most: u64,
    ) -> Result<Vec<u64>> {
        let (tiling, progress) = (Tiling::new(graph, reach, starts)?, self.progress());
        progress.begin(tiling.area());
        let (mut wave, mut sizes) =
            (Wave::new(&tiling, Direction::Forward, Record::Nothing)?, Vec::new());
        wave.start(starts)?;
        loop {
            if wave.level() > limits::SEARCHED_HISTOGRAM_MOVES {
                let most = limits::SEARCHED_HISTOGRAM_MOVES;
                refuse!(TooLarge, "this histogram has too many lines; {most} moves would fit");
            }
            reserve(&mut sizes, 1)?;
            sizes.push(wave.size());
            if wave.level() >= most || !wave.advance(&progress)? {
                return Ok(sizes);
            }
        }
    }

    fn sparse_sizes(&self, graph: &Graph, start: Point, most: u64) -> Result<Vec<u64>> {
        let (mut wave, progress, mut sizes) =
            (SparseWave::new(graph, start), self.progress(), vec![1]);
        while !wave.frontier().is_empty() && sizes.len() as u64 <= most {
            if !wave.advance(&progress)? {
                let by_wave = (limits::SEARCH_SQUARES.isqrt() - 1) as i128 / 2;
                let fitting =
                    (by_wave / self.graph().traits().span().max(1)).max(sizes.len() as i128 - 1);
                refuse!(
                    TooLarge,
                    "this histogram covers too many squares; {fitting} moves would fit"
                );
            }
            sizes.push(wave.frontier().len() as u64);
        }
        Ok(sizes)
    }
}

/// The histogram of two sets of squares together.
fn added(mut one: Vec<(u64, u64)>, mut other: Vec<(u64, u64)>) -> Result<Vec<(u64, u64)>> {
    // A wave skips no level, so the longer has a line for every distance of the shorter.
    if one.len() < other.len() {
        std::mem::swap(&mut one, &mut other);
    }
    for ((_, squares), (_, more)) in one.iter_mut().zip(other) {
        let Some(sum) = squares.checked_add(more) else {
            refuse!(TooLarge, "a line of this histogram does not fit 64 bits");
        };
        *squares = sum;
    }
    Ok(one)
}

/// The lines of a histogram up to `most` moves, read from a law.
fn lines(law: &Law, most: u64, shown: impl Fn(&(u64, u64)) -> bool) -> Result<Vec<(u64, u64)>> {
    let (from, terms) = (law.holds_from(), law.terms());
    let dies_out = terms[from..].iter().all(|&term| term == 0);
    let last = if dies_out { most.min(from as u64) } else { most };
    if last > limits::HISTOGRAM_MOVES {
        refuse!(
            TooLarge,
            "a histogram lists at most {} moves; the law of growth gives any one of its lines",
            limits::HISTOGRAM_MOVES
        );
    }
    let mut lines = with_room(last as usize + 1)?;
    // A period adds under 2^30 squares, since a table stands for no more, so every line fits.
    lines.extend((0..=last).map(|n| (n, law.at(n) as u64)).filter(shown));
    Ok(lines)
}
