//! Every shortest route, and the squares one move away.

use rustc_hash::FxHashMap;

use super::plan::{Plan, Question};
use crate::board::Rect;
use crate::error::refuse;
use crate::pages::Pages;
use crate::search::tiles::{Direction, Record, Tiling, Wave};
use crate::square::Point;
use crate::{Result, Route, Solver, Square, limits};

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
    pub fn next_squares(&self, from: impl Into<Square>) -> Result<Vec<Square<i128>>> {
        let (from, mut squares) = (self.board().admit(from.into(), "start")?, Vec::new());
        self.check_degree()?;
        self.graph().successors(from, |square, _| squares.push(square));
        squares.sort_unstable();
        Ok(squares)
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
        let ends @ (start, target) = self.admit(from, to)?;
        let distance = self.distance(from, to)?;
        let guide = match distance {
            None => Guide::Listed(Vec::new()),
            Some(moves) => self.guide(ends, moves)?,
        };
        let waiting = distance.map(|_| (0, start)).into_iter().collect();
        let moves = distance.unwrap_or(0) as usize;
        let (path, onward) = Default::default();
        Ok(Routes { solver: self.clone(), target, moves, guide, path, shared: 0, waiting, onward })
    }

    fn guide(&self, ends @ (_, to): (Point, Point), moves: u64) -> Result<Guide> {
        if moves > limits::LISTED_MOVES {
            let most = limits::LISTED_MOVES;
            refuse!(
                TooLarge,
                "all routes can be listed up to {most} moves, and these have {moves}"
            );
        }
        let plan = self.routes_plan(ends, moves)?;
        if let Some(routes) = self.short_routes(ends, moves)? {
            return Ok(Guide::Listed(routes));
        }
        self.check_degree()?;
        let reach = self.reach(to, Some(moves));
        if plan != Plan::Wave || reach.area() > limits::MAP_SQUARES {
            return Ok(Guide::Bound { dead_ends: FxHashMap::default() });
        }
        let tiling = Tiling::new(self.graph(), reach, &[to])?;
        let mut wave = Wave::new(&tiling, Direction::Backward, Record::Distances)?;
        wave.start(&[to])?;
        wave.run(moves, &self.progress(), |_| true)?;
        Ok(Guide::Field(reach, wave.field(reach)?))
    }

    pub(super) fn routes_plan(&self, (from, to): (Point, Point), moves: u64) -> Result<Plan> {
        let wave_size = self.wave_size(self.reach(to, Some(moves)), to);
        if wave_size.is_none_or(|all| all > self.facts(from).preparation) {
            self.formula().sharpen(&self.progress())?;
        }
        let has_detour = self.lower_bound(from, to) != Some(moves.into());
        self.plan(from, Question::Routes { wave_size, has_detour })
    }

    /// The routes themselves, if they are so short that no square's moves need be listed.
    pub(super) fn short_routes(
        &self,
        (from, to): (Point, Point),
        moves: u64,
    ) -> Result<Option<Vec<Vec<Point>>>> {
        Ok(match moves {
            0 => Some(vec![vec![from]]),
            1 => Some(vec![vec![from, to]]),
            2 if self.board().is_flat() && self.check_degree().is_err() => {
                let midpoints = self.graph().midpoints(from, to, &self.progress())?;
                Some(midpoints.into_iter().map(|middle| vec![from, middle, to]).collect())
            }
            _ => None,
        })
    }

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
    target: Point,
    moves: usize,
    guide: Guide,
    /// The squares of the route that is being built.
    path: Vec<Point>,
    /// How many of them the route before had too.
    shared: usize,
    /// The squares that may follow a square with so many moves left, as far as they are known.
    onward: FxHashMap<(Point, usize), Box<[Point]>>,
    /// The squares still to try, each with its place in the path; the last comes first.
    waiting: Vec<(usize, Point)>,
}

/// How many first squares a route shares with the one before it, and all its squares.
type Change<'a> = (usize, &'a [Square<i128>]);

/// What tells the squares that lie on a shortest route.
#[derive(Debug)]
enum Guide {
    /// The routes still to come.
    Listed(Vec<Vec<Point>>),
    /// Each square's distance to the target, plus one.
    Field(Rect, Pages<u32>),
    /// The lower bound, and the squares that it passed wrongly, with the moves that fell short.
    Bound { dead_ends: FxHashMap<Point, usize> },
}

impl Routes {
    /// Past this many entries of eight moves, `onward` starts afresh. The last moves of a route change most often,
    /// so they soon fill it again.
    const MOST_KEPT: u64 = 1 << 16;

    /// The squares of the next route, which is cheaper than making a [`Route`] of them.
    pub fn next_squares(&mut self) -> Result<Option<&[Square<i128>]>> {
        Ok(self.next_change()?.map(|(_, squares)| squares))
    }

    /// The same, with the number of first squares that it shares with the route before it.
    pub fn next_change(&mut self) -> Result<Option<Change<'_>>> {
        if let Guide::Listed(routes) = &mut self.guide {
            self.path = if routes.is_empty() { Vec::new() } else { routes.remove(0) };
            return Ok((!self.path.is_empty()).then_some((0, &self.path)));
        }
        self.shared = self.path.len();
        while let Some(&(place, square)) = self.waiting.last() {
            self.solver.cancellation().check()?;
            self.retreat(place)?;
            self.waiting.pop();
            self.path.try_reserve(1)?;
            self.path.push(square);
            if place == self.moves {
                return Ok(Some((self.shared, &self.path)));
            }
            self.branch(square, place + 1)?;
        }
        Ok(None)
    }

    /// Cuts the path back to `place`. Its squares past the shared ones have led to no route.
    fn retreat(&mut self, place: usize) -> Result<()> {
        let fruitless = self.path.iter().enumerate().skip(place.max(self.shared));
        if let (Guide::Bound { dead_ends }, 1..) = (&mut self.guide, fruitless.len()) {
            dead_ends.try_reserve(fruitless.len())?;
            dead_ends.extend(fruitless.map(|(place, &square)| (square, self.moves - place)));
            if dead_ends.len() > limits::GUIDED_SQUARES {
                refuse!(TooLarge, "the search for the next route met too many dead ends");
            }
        }
        self.shared = self.shared.min(place);
        self.path.truncate(place);
        Ok(())
    }

    /// Queues the squares that may follow `square`, at `place` in the path.
    fn branch(&mut self, square: Point, place: usize) -> Result<()> {
        let Self { solver, target, guide, waiting, onward, .. } = self;
        let left = self.moves - place;
        let may_finish = |next: Point| match &*guide {
            _ if left == 0 => next == *target,
            Guide::Field(rect, field) => {
                rect.contains(next) && field[rect.index(next)] as usize == left + 1
            }
            _ => solver.lower_bound(next, *target).is_some_and(|least| least <= left as i128),
        };
        if onward.len() as u64 * solver.graph().traits().degree / 8 > Self::MOST_KEPT {
            onward.clear();
        }
        let squares = onward.entry((square, left)).or_insert_with(|| {
            let mut squares = Vec::new();
            solver
                .graph()
                .successors(square, |next, _| squares.extend(may_finish(next).then_some(next)));
            squares.sort_unstable_by(|one, other| other.cmp(one));
            squares.into()
        });
        let is_dead_end = |next: &Point| match &*guide {
            Guide::Bound { dead_ends } => {
                dead_ends.get(next).is_some_and(|&too_few| left <= too_few)
            }
            _ => false,
        };
        waiting.try_reserve(squares.len())?;
        waiting.extend(squares.iter().filter(|next| !is_dead_end(next)).map(|&next| (place, next)));
        Ok(())
    }

    /// Lets another thread cancel the search for the next route.
    pub fn set_progress(&mut self, progress: &crate::Progress) {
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
            self.guide = Guide::Listed(Vec::new());
        }
        Some(next)
    }
}
