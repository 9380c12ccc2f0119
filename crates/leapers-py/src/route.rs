//! The native half of `leapers.Route`.

use std::sync::{Mutex, PoisonError};

use leapers::big::{self, BigInt};
use leapers::notation::Place;
use leapers::picture::Picture;
use leapers::{Progress, Square, Walk};
use numpy::PyArrayDyn;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arguments::{self, Any};
use crate::error::{Label, LimitError, OrRaise};
use crate::picture::Style;
use crate::solver::{Posed, Solver};
use crate::values::{self, Int, Run, big_pair};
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
    /// The square that was last asked for by its index, from which a loop goes on.
    cursor: Mutex<Option<(BigInt, Walk<BigInt>)>>,
}

/// What the routes between two squares have in common.
pub struct Ends {
    /// What a pickle needs to find the board again.
    solver: Py<Solver>,
    pub places: [Place; 2],
    prepared: big::Solver,
}

impl Ends {
    pub fn of(solver: &Bound<Solver>, posed: Posed<2>) -> Self {
        Self {
            solver: solver.clone().unbind(),
            places: posed.places,
            prepared: posed.solver.clone(),
        }
    }

    pub fn board(&self) -> &leapers::Board {
        self.prepared.board()
    }

    pub fn joined_by(&self, py: Python, route: leapers::Route<BigInt>) -> Route {
        let (solver, places) = (self.solver.clone_ref(py), self.places.clone());
        let ends = Self { solver, places, prepared: self.prepared.clone() };
        Route { ends, route, cursor: Mutex::default() }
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
    fn ends<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        values::written(py, &self.ends.places)
    }

    /// The squares as pairs, or as names.
    fn squares(&self, named: bool) -> Squares {
        let board = named.then(|| self.ends.prepared.board().clone());
        Squares { walk: self.route.walk(), has_begun: false, board }
    }

    /// `index` is from 0 to the distance.
    fn square(&self, py: Python, index: Any) -> PyResult<(Int, Int)> {
        let index = arguments::integer(index, Label::new("index"))?;
        if index == *self.route.distance() {
            return self.ends.places[1].on(self.ends.prepared.board()).map(big_pair).or_raise();
        }
        let walk = self.walk_to(py, &index)?;
        let square = big_pair(walk.square().clone());
        *self.cursor.lock().unwrap_or_else(PoisonError::into_inner) = Some((index, walk));
        Ok(square)
    }

    /// The index of a square, which may be a name or a letter of the route's board.
    fn position(&self, py: Python, square: Any) -> PyResult<Option<Int>> {
        let place = arguments::place(square, Label::new("square"))?;
        let Ok(square) = place.on(self.ends.board()) else { return Ok(None) };
        let find = |progress: &Progress| self.route.position(&square, progress);
        Ok(walking(py, self.route.distance(), find)?.map(Int))
    }

    fn runs(&self, py: Python) -> PyResult<Vec<Run>> {
        let runs = py.detach(|| self.route.runs()).or_raise()?;
        Ok(runs.into_iter().map(values::run).collect())
    }

    /// All the runs, unless there are too many to hold.
    #[pyo3(name = "all_runs")]
    fn all_runs_for_pickle(&self, py: Python) -> PyResult<Option<Vec<Run>>> {
        Ok(self.all_runs(py)?.map(|runs| runs.into_iter().map(values::run).collect()))
    }

    fn array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<i64>>> {
        let too_large = |what| LimitError::new_err(format!("the route {what} for an array"));
        let squares =
            usize::try_from(self.route.distance() + 1).map_err(|_| too_large("is too long"))?;
        let Square { x, y } = self.route.start();
        let start = i64::try_from(x).ok().zip(i64::try_from(y).ok());
        let start = start.ok_or_else(|| too_large("lies too far out"))?;
        arrays::filled(py, &[squares, 2], |numbers| {
            let (squares, mut walk) = (numbers.as_chunks_mut().0, self.route.walk());
            squares[0] = start.into();
            threads::run_polling(py, |signals| {
                let mut parts = squares[1..].chunks_mut(SQUARES_AT_ONCE);
                parts.try_for_each(|part| signals.check().and_then(|()| walk.fill(part)))
            })?
            .or_raise()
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
        py: Python<'py>,
        style: Style<'py>,
        solved: Any,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let solved = arguments::truth(solved, Label::new("solved"))?;
        style.draw(py, &self.ends.prepared, |solver, _| {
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
    /// All the runs, unless there are more than [`MOST_RUNS`].
    fn all_runs(&self, py: Python) -> PyResult<Option<Vec<leapers::Run<BigInt>>>> {
        let mut runs = Vec::new();
        for run in self.route.each_run().take(MOST_RUNS + 1) {
            py.check_signals()?;
            runs.try_reserve(1).or_raise()?;
            runs.push(run.or_raise()?);
        }
        Ok((runs.len() <= MOST_RUNS).then_some(runs))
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

/// Runs a job that passes over so many moves of a route.
fn walking<T: Send>(
    py: Python,
    moves: &BigInt,
    job: impl FnOnce(&Progress) -> leapers::Result<T> + Send,
) -> PyResult<T> {
    if *moves <= SHORT_ROUTE.into() {
        return job(&Progress::default()).or_raise();
    }
    threads::run_apart(py, job)?.or_raise()
}

#[pyclass(module = "leapers._native")]
struct Squares {
    walk: Walk<BigInt>,
    has_begun: bool,
    /// The board that names the squares, if names are wanted.
    board: Option<leapers::Board>,
}

#[derive(IntoPyObject)]
enum Written {
    Pair((Int, Int)),
    Name(String),
}

#[pymethods]
impl Squares {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __repr__(&self) -> &str {
        if self.board.is_some() { "<iterator of names>" } else { "<iterator of squares>" }
    }

    /// Checks for Ctrl-C, which a loop written in C would not.
    fn __next__(&mut self, py: Python) -> PyResult<Option<Written>> {
        py.check_signals()?;
        if std::mem::replace(&mut self.has_begun, true) && self.walk.step().or_raise()?.is_none() {
            return Ok(None);
        }
        let square = self.walk.square();
        Ok(Some(match &self.board {
            Some(board) => Written::Name(board.name(square).unwrap_or_else(|| square.to_string())),
            None => Written::Pair(big_pair(square.clone())),
        }))
    }
}
