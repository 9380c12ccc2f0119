//! Every shortest route, and the squares one move away.

mod short;
mod walk;

use short::ShortRoutes;
use walk::{Guide, Walk};

use super::plan::routes::{Attempt, Scope};
use super::plan::{Attempted, first_answer};
use crate::costs::{UNLIMITED, Work};
use crate::error::refuse;
use crate::search::tiles::{Direction, Record, Tiling, Wave};
use crate::square::Point;
use crate::{Error, Progress, Result, Route, Solver, Square, limits};

impl Solver {
    /// The other squares that are one legal move away, in order of x and then y.
    ///
    /// ```
    /// use leapers::{Piece, Shape, Solver};
    ///
    /// let squares = Solver::new(Piece::KNIGHT, Shape::CHESS).next_squares((1, 1))?;
    /// assert_eq!(squares, [(2, 3).into(), (3, 2).into()]);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    pub fn next_squares(&self, from: impl Into<Square>) -> Result<Vec<Square>> {
        let (from, mut squares) = (self.board().admit(from.into(), "start")?, Vec::new());
        self.check_degree()?;
        self.graph().landings(from, |square, _| squares.extend((square != from).then_some(square)));
        squares.sort_unstable();
        squares.dedup();
        let narrow = |square: Point| square.try_map(|&z| i64::try_from(z).ok());
        let squares: Option<_> = squares.into_iter().map(narrow).collect();
        squares.ok_or_else(|| Error::TooLarge("a move from this square lands past 64 bits".into()))
    }

    /// Every shortest route, made one at a time, in order of their squares' x and then y.
    /// There is none if the target is out of reach.
    ///
    /// ```
    /// use leapers::{Piece, Shape, Solver};
    ///
    /// let knight = Solver::new(Piece::KNIGHT, Shape::PLANE);
    /// assert_eq!(knight.routes((0, 0), (1, 0))?.count(), 12);
    ///
    /// let first = knight.routes((0, 0), (1000, 1000))?.next().unwrap()?; // of about 10^200
    /// assert_eq!(*first.distance(), 668);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    pub fn routes(&self, from: impl Into<Square>, to: impl Into<Square>) -> Result<Routes> {
        let (from, to) = (from.into(), to.into());
        let ends = self.admit(from, to)?;
        let source = match self.distance(from, to)? {
            None => Source::NONE,
            Some(moves @ ..=limits::LISTED_MOVES) => {
                let attempts = self.routes_scope(ends, moves).listing()?;
                let no_method = || Error::Internal("no method was planned to list routes".into());
                first_answer(attempts, |attempt| self.list_by(attempt, ends, moves), no_method)?
                    .answer
            }
            Some(moves) => refuse!(
                TooLarge,
                "all routes can be listed up to {} moves, and these have {moves}",
                limits::LISTED_MOVES
            ),
        };
        Ok(Routes { solver: self.clone(), source })
    }

    pub(super) fn routes_scope(&self, (from, to): (Point, Point), moves: u64) -> Scope {
        let (facts, reach) = (self.facts(from), self.reach(&[to], Some(moves)));
        let wave = self.wave_size(reach, to).map_or(UNLIMITED, |all| facts.wave_over(reach, all));
        Scope { facts, moves, wave, reach: reach.area() }
    }

    fn list_by(
        &self,
        attempt: Attempt,
        ends @ (_, to): (Point, Point),
        moves: u64,
    ) -> Result<Attempted<Source>> {
        let guide = match attempt {
            Attempt::Solve => {
                let routes = self.short_routes(ends, moves)?;
                return Ok(Attempted::Answered(Source::Solved { routes, taken: 0 }));
            }
            Attempt::Bound { budget } if self.prepare_bound(ends, moves, budget)? => Guide::Bound,
            Attempt::Bound { .. } | Attempt::Orders => return Ok(Attempted::GaveUp),
            Attempt::Wave => {
                let reach = self.reach(&[to], Some(moves));
                let tiling = Tiling::new(self.graph(), reach, &[to])?;
                let mut wave = Wave::new(&tiling, Direction::Backward, Record::Distances(reach))?;
                wave.start(&[to])?;
                wave.run_to(moves, &self.progress())?;
                Guide::Field(reach, wave.take_field()?)
            }
        };
        self.check_degree()?;
        Ok(Attempted::Answered(Source::Walked(Walk::new(ends, moves as usize, guide).into())))
    }

    /// Prepares the formula's lower bound, and says whether to follow it. Where blocked squares
    /// force a detour it lets too much through, so it is then followed only as a last resort.
    pub(super) fn prepare_bound(
        &self,
        (from, to): (Point, Point),
        moves: u64,
        budget: Work,
    ) -> Result<bool> {
        self.formula().sharpen(&self.progress())?;
        Ok(budget == UNLIMITED || self.lower_bound(from, to) == Some(moves.into()))
    }

    /// Refuses a piece whose moves from one square are too many to list.
    pub(super) fn check_degree(&self) -> Result<()> {
        if self.graph().traits().degree > limits::NEXT_SQUARES {
            let most = limits::NEXT_SQUARES;
            refuse!(
                TooLarge,
                "on this board the piece has over {most} moves from one square, too many to follow every route"
            );
        }
        Ok(())
    }
}

/// The shortest routes between two squares, from [`Solver::routes`].
#[derive(Debug)]
pub struct Routes {
    solver: Solver,
    source: Source,
}

#[derive(Debug)]
enum Source {
    Solved { routes: ShortRoutes, taken: usize },
    Walked(Box<Walk>),
}

impl Source {
    const NONE: Self = Self::Solved { routes: ShortRoutes::NONE, taken: 0 };
}

/// How many first squares a route shares with the one before it, and all its squares.
type Change<'a> = (usize, &'a [Square<i128>]);

impl Routes {
    /// The squares of the next route, which is cheaper than making a [`Route`] of them.
    pub fn next_squares(&mut self) -> Result<Option<&[Square<i128>]>> {
        Ok(self.next_change()?.map(|(_, squares)| squares))
    }

    /// The same, with the number of first squares that it shares with the route before it.
    #[doc(hidden)]
    pub fn next_change(&mut self) -> Result<Option<Change<'_>>> {
        Ok(match &mut self.source {
            Source::Solved { routes, taken } => {
                *taken += 1;
                routes.get(*taken - 1).map(|squares| (0, squares))
            }
            Source::Walked(walk) => {
                walk.advance(&self.solver)?.map(|shared| (shared, &walk.path[..]))
            }
        })
    }

    /// Lets another thread cancel the search for the next route.
    #[doc(hidden)]
    pub fn set_progress(&mut self, progress: &Progress) {
        self.solver = self.solver.clone().with_progress(progress);
    }
}

impl Iterator for Routes {
    type Item = Result<Route>;

    /// After an error there are no more routes.
    fn next(&mut self) -> Option<Result<Route>> {
        let solver = self.solver.clone();
        let route = |squares: &[Point]| {
            let runs = solver.graph().runs_through(squares.iter().copied())?;
            Ok(Route::from_runs(squares[0], runs).wrapped_on(solver.board()))
        };
        let next = self.next_squares().transpose()?.and_then(route);
        if next.is_err() {
            self.source = Source::NONE;
        }
        Some(next)
    }
}
