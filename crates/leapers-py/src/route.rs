//! The native half of `leapers.Route`: its squares by index, as an array, as runs and as a picture.

use std::sync::{Mutex, PoisonError};

use leapers::big::{self, BigInt};
use leapers::notation::Place;
use leapers::picture::Picture;
use leapers::{Board, Progress, Square, Walk};
use numpy::PyArrayDyn;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};

use crate::arguments::{self, Any};
use crate::error::{Label, LimitError, OrRaise};
use crate::iterators::SquareIterator;
use crate::picture::Style;
use crate::solver::Solver;
use crate::values::{self, Int, big_pair};
use crate::{arrays, threads};

/// A route of up to so many moves is walked in less time than a hand-over to a thread takes.
const SHORT_ROUTE: u32 = 10_000;

/// The runs that are held at once. A formula can make a route with more than any memory holds.
const MOST_RUNS: usize = 1_000_000;

/// The squares written to an array between two looks for Ctrl-C. They stay in a core's cache.
const SQUARES_AT_ONCE: usize = 1 << 11;

#[pyclass(frozen, module = "leapers._native")]
pub struct Route {
    pub ends: Ends,
    pub route: leapers::Route<BigInt>,
    /// The same in machine integers, if it was found so. It fills an array several times faster.
    narrow: Option<leapers::Route>,
    /// The square that was last asked for by its index, from which a loop goes on.
    cursor: Mutex<Option<(BigInt, Walk<BigInt>)>>,
}

/// What the routes between two squares have in common.
pub struct Ends {
    /// What a pickle needs to find the board again.
    solver: Py<Solver>,
    pub places: [Place; 2],
    pub board: Board,
}

impl Ends {
    pub fn new(solver: &Bound<Solver>, prepared: &big::Solver, places: [Place; 2]) -> Self {
        Self { solver: solver.clone().unbind(), places, board: prepared.board().clone() }
    }

    pub fn prepared(&self) -> PyResult<&big::Solver> {
        self.solver.get().for_squares(&self.places)
    }

    pub fn clone_ref(&self, py: Python) -> Self {
        Self {
            solver: self.solver.clone_ref(py),
            places: self.places.clone(),
            board: self.board.clone(),
        }
    }
}

#[pymethods]
impl Route {
    #[getter]
    fn solver(&self) -> &Py<Solver> {
        &self.ends.solver
    }

    #[getter]
    fn distance(&self) -> Int {
        Int(self.route.distance().clone())
    }

    /// The start and the target, as they were written.
    fn ends<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        values::written(py, &self.ends.places)
    }

    /// `count` squares, each `step` moves after the one before, from the one at index `first`.
    fn squares(&self, first: Any, step: Any, count: Any) -> PyResult<SquareIterator> {
        let [first, step, count] =
            [first, step, count].map(|z| arguments::integer(z, Label::new("index")));
        Ok(SquareIterator::of_pairs(self.route.walk(), first?, step?, count?))
    }

    fn names(&self) -> SquareIterator {
        SquareIterator::of_names(&self.route, self.ends.board.clone())
    }

    /// `index` is from 0 to the distance.
    fn square(&self, py: Python, index: Any) -> PyResult<(Int, Int)> {
        let index = arguments::integer(index, Label::new("index"))?;
        if index == *self.route.distance() {
            return self.ends.places[1].on(&self.ends.board).map(big_pair).or_raise();
        }
        let walk = self.walk_to(py, &index)?;
        let square = big_pair(walk.square().clone());
        *self.cursor.lock().unwrap_or_else(PoisonError::into_inner) = Some((index, walk));
        Ok(square)
    }

    /// The index of a square, which may be a name or a letter of the route's board.
    fn position(&self, py: Python, square: Any) -> PyResult<Option<Int>> {
        let place = arguments::place(square, Label::new("square"))?;
        let Ok(square) = place.on(&self.ends.board) else { return Ok(None) };
        let find = |progress: &Progress| self.route.position(&square, progress);
        Ok(walking(py, self.route.distance(), find)?.map(Int))
    }

    fn runs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        values::runs(py, py.detach(|| self.route.runs()).or_raise()?.into_iter().map(Ok))
    }

    /// The runs for a pickle, unless there are more than [`MOST_RUNS`].
    fn all_runs<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyList>>> {
        let runs = values::runs(py, self.route.each_run().take(MOST_RUNS + 1))?;
        Ok((runs.len() <= MOST_RUNS).then_some(runs))
    }

    fn array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<i64>>> {
        let too_large = |what| LimitError::new_err(format!("the route {what} for an array"));
        let squares =
            usize::try_from(self.route.distance() + 1).map_err(|_| too_large("is too long"))?;
        let Square { x, y } = self.route.start();
        let start = i64::try_from(x).ok().zip(i64::try_from(y).ok());
        let start = start.ok_or_else(|| too_large("lies too far out"))?;
        arrays::filled(py, &[squares, 2], |numbers| {
            let squares = numbers.as_chunks_mut().0;
            squares[0] = start.into();
            match &self.narrow {
                Some(route) => {
                    let mut walk = route.walk();
                    fill_in_parts(py, &mut squares[1..], |part| walk.fill(part))
                }
                None => {
                    let mut walk = self.route.walk();
                    fill_in_parts(py, &mut squares[1..], |part| walk.fill(part))
                }
            }
        })
    }

    fn has_squares_of(&self, py: Python, other: &Self) -> PyResult<bool> {
        let (one, other) = (&self.route, &other.route);
        let matches = |progress: &Progress| one.walk().matches(other.walk(), progress);
        Ok(one.distance() == other.distance() && walking(py, one.distance(), matches)?)
    }

    /// Unless it is `solved`, the picture shows only the two ends.
    fn draw<'py>(
        &self,
        path: Any<'_, 'py>,
        title: Option<Any>,
        size: Option<Any>,
        solved: Any,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let solved = arguments::truth(solved, Label::new("solved"))?;
        Style::new(path, title, size)?.draw(path.py(), self.ends.prepared()?, |solver, _| {
            let [from, to] =
                self.ends.places.each_ref().map(|place| place.on_small(solver.board()));
            let picture = match solved {
                true => Picture::of_route(solver, &self.route)?,
                false => Picture::of_puzzle(solver, from?, to?)?,
            };
            Ok(picture.lettered(self.ends.places[0].is_name()))
        })
    }
}

impl Route {
    pub fn new(ends: Ends, route: leapers::Route<BigInt>, narrow: Option<leapers::Route>) -> Self {
        Self { ends, route, narrow, cursor: Mutex::default() }
    }

    fn walk_to(&self, py: Python, index: &BigInt) -> PyResult<Walk<BigInt>> {
        let last = self.cursor.lock().unwrap_or_else(PoisonError::into_inner).take();
        let (reached, mut walk) = last
            .filter(|(reached, _)| reached <= index)
            .unwrap_or_else(|| (BigInt::ZERO, self.route.walk()));
        let moves = index - reached;
        walking(py, &moves, |progress| walk.advance(moves.clone(), progress))?;
        Ok(walk)
    }
}

/// Lets go of the GIL and heeds Ctrl-C, unless the squares are few.
fn fill_in_parts(
    py: Python,
    squares: &mut [[i64; 2]],
    mut fill: impl FnMut(&mut [[i64; 2]]) -> leapers::Result<()> + Send,
) -> PyResult<()> {
    if squares.len() <= SQUARES_AT_ONCE {
        return fill(squares).or_raise();
    }
    let mut parts = squares.chunks_mut(SQUARES_AT_ONCE);
    threads::run_polling(py, |signals| {
        parts.try_for_each(|part| signals.check().and_then(|()| fill(part)))
    })?
    .or_raise()
}

pub fn last_square(py: Python, route: &leapers::Route<BigInt>) -> PyResult<big::Square> {
    let (mut walk, moves) = (route.walk(), route.distance());
    walking(py, moves, |progress| walk.advance(moves.clone(), progress))?;
    Ok(walk.square().clone())
}

/// Runs a job that passes over so many moves of a route.
pub fn walking<T: Send>(
    py: Python,
    moves: &BigInt,
    job: impl FnOnce(&Progress) -> leapers::Result<T> + Send,
) -> PyResult<T> {
    if *moves <= SHORT_ROUTE.into() {
        return job(&Progress::default()).or_raise();
    }
    threads::run_apart(py, job)?.or_raise()
}
