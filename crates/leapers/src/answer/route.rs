//! Shortest routes, as runs of repeated moves.

use std::fmt;
use std::sync::Arc;

use num_bigint::BigInt;

use super::run::{Run, Runs};
use super::walk::{Ring, Rings, Walk};
use crate::error::refuse;
use crate::math::int::Int;
use crate::{Board, Progress, Result, Square, limits};

/// A shortest route, produced on demand and the same on every run.
///
/// Its squares are `i128` because the route of a giant piece strays far beyond its ends.
///
/// ```
/// use leapers::{Piece, Shape, Solver};
///
/// let solver = Solver::new(Piece::KNIGHT, Shape::QUADRANT);
/// let route = solver.route((1, 1), (1, 1_000_000_000_000_000_000))?.unwrap();
/// assert_eq!(*route.distance(), 500_000_000_000_000_001);
/// assert_eq!(route.squares().nth(1), Some((2, 3).into()));
/// assert!(route.runs()?.len() <= 6);
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Clone)]
pub struct Route<T = i128> {
    start: Square<T>,
    distance: T,
    runs: Arc<dyn Fn() -> Runs<T> + Send + Sync>,
    rings: Rings,
}

impl<T: Int> Route<T> {
    /// The route that plays these runs from `start`. Nothing checks that they are legal moves:
    /// that is [`Solver::check`](crate::big::Solver::check)'s job.
    pub fn from_runs(start: Square<T>, mut runs: Vec<Run<T>>) -> Self {
        runs.retain(|run| run.repeat.is_positive() && !run.moves.is_empty());
        let turns = runs.iter().flat_map(|run| run.moves.iter().map(|_| &run.repeat));
        let distance = turns.fold(T::zero(), |sum, repeat| sum + repeat);
        let runs: Arc<[_]> = runs.into();
        let each = move || -> Runs<T> {
            let runs = runs.clone();
            Box::new((0..runs.len()).map(move |index| Ok(runs[index].clone())))
        };
        Self { start, distance, runs: Arc::new(each), rings: Square::default() }
    }

    /// A route whose runs `make` gives, the same on every call. If they are few they are made
    /// and checked now. If not, they are made each time that they are needed, and nothing cancels
    /// that: the caller can stop asking.
    pub(crate) fn on_demand(
        start: Square<T>,
        distance: T,
        make: impl Fn(&Progress) -> Result<Runs<T>> + Send + Sync + 'static,
        progress: &Progress,
    ) -> Result<Self> {
        const FEW: usize = 256;
        let first: Vec<_> = make(progress)?.take(FEW).collect::<Result<_>>()?;
        if first.len() == FEW {
            let failed = |error| -> Runs<T> { Box::new([Err(error)].into_iter()) };
            let each = move || make(Progress::idle()).unwrap_or_else(failed);
            return Ok(Self { start, distance, runs: Arc::new(each), rings: Square::default() });
        }
        let route = Self::from_runs(start, first);
        if route.distance != distance {
            refuse!(Internal, "a route is not as long as its distance");
        }
        Ok(route)
    }

    /// The same moves on this board, whose wrapping sides bring the squares back onto it.
    #[doc(hidden)]
    #[must_use]
    pub fn wrapped_on(self, board: &Board) -> Self {
        let ring = |length: i128| Ring { first: board.base(), length: length as i64 };
        Self { rings: board.rings().map(|length| length.map(ring)), ..self }
    }

    /// The same route in a wider type of number, such as [`BigInt`](crate::big::BigInt).
    #[doc(hidden)]
    pub fn widen<U: Int + From<T>>(self) -> Route<U> {
        let Self { start, distance, runs, rings } = self;
        let wide = move || -> Runs<U> { Box::new(runs().map(|run| Ok(run?.map(U::from)))) };
        Route { start: start.map(U::from), distance: distance.into(), runs: Arc::new(wide), rings }
    }

    /// The first square.
    pub fn start(&self) -> &Square<T> {
        &self.start
    }

    /// The number of moves.
    pub fn distance(&self) -> &T {
        &self.distance
    }

    /// The length of each side that wraps.
    pub(crate) fn ring_lengths(&self) -> Square<Option<i128>> {
        self.rings.map(|ring| ring.map(|ring| ring.length.into()))
    }

    /// Where the sides that wrap start counting.
    pub(crate) fn ring_base(&self) -> Option<i64> {
        self.rings.x.or(self.rings.y).map(|ring| ring.first)
    }

    /// Yields the moves one by one, before wrapping.
    pub(crate) fn moves(&self) -> impl Iterator<Item = Square<T>> + Send + Sync + use<T> {
        let mut walk = self.walk();
        std::iter::from_fn(move || walk.step().ok()?.cloned())
    }

    /// Yields `distance + 1` squares, both ends included, in bounded memory.
    ///
    /// A route of very many runs makes them as it goes. Cancelling its solver does not stop that.
    ///
    /// # Panics
    ///
    /// On a fault in leapers itself, which no input should cause. The squares never end early.
    pub fn squares(&self) -> impl Iterator<Item = Square<T>> + Send + Sync + use<T> {
        self.try_squares().map(|square| square.unwrap_or_else(|fault| panic!("{fault}")))
    }

    /// The same squares, with such a fault as the last item.
    #[doc(hidden)]
    pub fn try_squares(&self) -> impl Iterator<Item = Result<Square<T>>> + Send + Sync + use<T> {
        let mut walk = Some(self.walk());
        let later = std::iter::from_fn(move || {
            let going = walk.as_mut()?;
            let moved = going.step().transpose()?.map(drop);
            Some(moved.map(|()| going.square().clone()).inspect_err(|_| walk = None))
        });
        std::iter::once(Ok(self.start.clone())).chain(later)
    }

    /// A position at the start, which can skip ahead.
    pub fn walk(&self) -> Walk<T> {
        Walk::new(self.start.clone(), (self.runs)(), self.rings)
    }

    /// The runs one at a time, however many there are.
    #[doc(hidden)]
    pub fn each_run(&self) -> impl Iterator<Item = Result<Run<T>>> + Send + Sync + use<T> {
        (self.runs)()
    }

    /// The same route in compact form. Refused past [`limits::RUNS`].
    pub fn runs(&self) -> Result<Vec<Run<T>>> {
        let runs: Vec<_> = (self.runs)().take(limits::RUNS + 1).collect::<Result<_>>()?;
        if runs.len() > limits::RUNS {
            refuse!(
                TooLarge,
                "the compact form of this route is past the limit of {} runs; its squares can still be listed",
                limits::RUNS
            );
        }
        Ok(runs)
    }
}

impl Route<BigInt> {
    /// After how many moves the route first stands on a square, if it does. The time grows with
    /// the runs, and not with their length.
    #[doc(hidden)]
    pub fn position(&self, square: &Square<BigInt>, progress: &Progress) -> Result<Option<BigInt>> {
        self.walk().moves_to(square, progress)
    }
}

impl<T: fmt::Debug> fmt::Debug for Route<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { start, distance, .. } = self;
        f.debug_struct("Route")
            .field("start", start)
            .field("distance", distance)
            .finish_non_exhaustive()
    }
}
