//! The shortest route from any of several starts to any of several targets: by one search from all
//! the ends at once, or as the best of the pairs.

use super::Solver;
use super::distance::{Solution, Way};
use super::plan::distance::Wanted;
use super::plan::nearest::{self as plan, Attempt};
use super::plan::{Attempted, Solved, first_answer};
use crate::costs::Work;
use crate::pages::with_room;
use crate::search::meet;
use crate::square::Point;
use crate::{Answer, Error, Method, Result, Route, Square, Unreachable};

/// The pairs that are looked at to say why there is no route.
const REASON_PAIRS: usize = 1000;

/// The shortest route, if there is one, and the method that found it.
pub(super) struct Nearest {
    pub route: Option<Route>,
    method: Method,
}

/// A pair of a start and a target, with its distance or a lower bound on that. The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    moves: i128,
    /// Its place among the pairs as they were given.
    index: usize,
}

impl Solver {
    /// A shortest route from any start to any target, or `None` if there is none.
    ///
    /// On a board that can be searched this is one search, however many ends there are. On a
    /// larger one it is the best of the pairs, up to [`END_PAIRS`](crate::limits::END_PAIRS).
    ///
    /// ```
    /// use leapers::{Piece, Shape, Solver};
    ///
    /// let knight = Solver::new(Piece::KNIGHT, Shape::CHESS);
    /// let route = knight.nearest([(1, 1)], [(8, 8), (3, 5), (2, 2)])?.unwrap();
    /// assert_eq!((*route.distance(), route.squares().last()), (2, Some((3, 5).into())));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    pub fn nearest(
        &self,
        starts: impl IntoIterator<Item = impl Into<Square>>,
        targets: impl IntoIterator<Item = impl Into<Square>>,
    ) -> Result<Option<Route>> {
        let starts = self.admit_all(starts, "start")?;
        Ok(self.find_nearest(&starts, &self.admit_all(targets, "target")?)?.answer.route)
    }

    /// Like `nearest`, with the method, or the reason why there is no route.
    pub(crate) fn nearest_answer(
        &self,
        starts: &[Point],
        targets: &[Point],
    ) -> Result<Answer<Route>> {
        if let (&[from], &[to]) = (starts, targets) {
            return self.route_answer((from, to));
        }
        let Nearest { route, method } = self.find_nearest(starts, targets)?.answer;
        let distance = match route {
            Some(route) => Ok(route),
            None if self.board().has_blocks() => Err(self
                .blame_blocks(|empty| Ok(empty.nearest_answer(starts, targets)?.distance.err()))?),
            None => Err(self.why_none_joins(starts, targets)),
        };
        Ok(Answer { distance, method })
    }

    pub(super) fn find_nearest(
        &self,
        starts: &[Point],
        targets: &[Point],
    ) -> Result<Solved<Nearest, Attempt>> {
        let pairs = (starts.len() as u64).saturating_mul(targets.len() as u64);
        let make = |attempt| match attempt {
            Attempt::Pairs { budget } => self.best_of_pairs(starts, targets, budget),
            Attempt::Wave => self.nearest_by_waves(starts, targets).map(Attempted::Answered),
        };
        let refusal = || {
            let cause = "too many pairs of a start and a target need a search of their own";
            Error::TooLarge(format!("{cause}; fewer ends or a smaller board would do"))
        };
        let facts = self.facts_from_all(starts);
        let least = || {
            let moves =
                each_pair(starts, targets).map(|(from, to)| self.graph().least_moves(from, to));
            moves.min().map_or(0, |least| least as u64)
        };
        first_answer(plan::attempts(&facts, pairs, least)?, make, refusal)
    }

    fn nearest_by_waves(&self, starts: &[Point], targets: &[Point]) -> Result<Nearest> {
        let (bounds, progress) = (self.board().bounds(), self.cancellation());
        let meeting = meet::nearest(self.graph(), bounds, (starts, targets), true, progress)?;
        let route = meeting.map(|found| Route::from_runs(found.start, found.runs));
        let route = route.map(|route| route.wrapped_on(self.board()));
        Ok(Nearest { route, method: Method::Search })
    }

    /// Tries the pairs in order of their lower bounds, until none that is left can be better.
    /// Of equally near pairs it takes the first that was given.
    fn best_of_pairs(
        &self,
        starts: &[Point],
        targets: &[Point],
        budget: Work,
    ) -> Result<Attempted<Nearest>> {
        let pair = |index: usize| (starts[index / targets.len()], targets[index % targets.len()]);
        let mut best: Option<(Rank, Way)> = None;
        let (mut method, mut spent) = (Method::Formula, 0);
        // The first pair that was refused, with its bound. Only a route as short can overrule it.
        let mut unsettled: Option<(i128, Error)> = None;
        for bound in self.pairs_by_bound(starts.len() * targets.len(), pair)? {
            let is_beaten = |rank: Rank| best.as_ref().is_some_and(|&(least, _)| least < rank);
            if is_beaten(bound) || unsettled.as_ref().is_some_and(|&(moves, _)| moves < bound.moves)
            {
                break;
            } else if spent > budget {
                return Ok(Attempted::GaveUp);
            }
            self.cancellation().check()?;
            match self.solve_and_count(pair(bound.index), Wanted::Route, &mut spent) {
                Ok(Solution { way: Ok(way), by }) => {
                    let rank = Rank { moves: way.length(), ..bound };
                    if !is_beaten(rank) {
                        (best, method) = (Some((rank, way)), by.method());
                    }
                }
                Ok(Solution { by, .. }) if best.is_none() => method = by.method(),
                Ok(_) => {}
                Err(refusal) => _ = unsettled.get_or_insert((bound.moves, refusal)),
            }
        }
        if let Some((least, refusal)) = unsettled
            && best.as_ref().is_none_or(|(rank, _)| rank.moves > least)
        {
            self.cancellation().check()?;
            return Err(refusal);
        }
        let route = best.map(|(rank, way)| self.route_of(pair(rank.index), way)).transpose()?;
        Ok(Attempted::Answered(Nearest { route, method }))
    }

    /// Each pair that may have a route, in order of their lower bounds.
    fn pairs_by_bound(
        &self,
        count: usize,
        pair: impl Fn(usize) -> (Point, Point),
    ) -> Result<Vec<Rank>> {
        if count == 1 {
            return Ok(vec![Rank { moves: 0, index: 0 }]);
        }
        self.formula().sharpen(self.cancellation())?;
        let mut pairs = with_room(count)?;
        for index in 0..count {
            self.cancellation().check()?;
            let (from, to) = pair(index);
            pairs.extend(self.lower_bound(from, to).map(|moves| Rank { moves, index }));
        }
        pairs.sort_unstable();
        Ok(pairs)
    }

    /// Why no start has a route to any target, on an empty board.
    fn why_none_joins(&self, starts: &[Point], targets: &[Point]) -> Unreachable {
        let pairs = each_pair(starts, targets).take(REASON_PAIRS);
        let reasons = pairs.map(|(from, to)| self.formula().evident_reason(from, to));
        // The edges are to blame unless the piece itself keeps every pair apart.
        let of_piece: Option<Vec<_>> = reasons.collect();
        of_piece.map_or(Unreachable::Edges, |reasons| reasons[0])
    }
}

fn each_pair(starts: &[Point], targets: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    starts.iter().flat_map(move |&from| targets.iter().map(move |&to| (from, to)))
}
