//! The iterators over all shortest routes, and over the squares of one. Both make their items on demand.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use leapers::big::BigInt;
use leapers::{Board, Progress, Walk};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::error::OrRaise;
use crate::route::{Ends, Route, walking};
use crate::solver::{ask, is_small};
use crate::values::big_pair;
use crate::{fork, memory, threads};

/// Routes are made ahead for so long, since a hand-over to a thread costs as much as several.
const AHEAD: Duration = Duration::from_micros(500);

/// The least that Python takes for one square in a list.
const LISTED_SQUARE_BYTES: usize = 64;

#[pyclass(module = "leapers._native")]
pub struct Routes {
    ends: Ends,
    ready: VecDeque<leapers::Result<leapers::Route>>,
    later: leapers::Routes,
    /// How many routes `later` has made, and in which [`fork::generation`].
    made: usize,
    generation: usize,
}

impl Routes {
    pub fn new(py: Python, ends: Ends) -> PyResult<Self> {
        let later = routes_after(py, &ends, 0)?;
        Ok(Self { ends, ready: VecDeque::new(), later, made: 0, generation: fork::generation() })
    }
}

fn routes_after(py: Python, ends: &Ends, skipped: usize) -> PyResult<leapers::Routes> {
    let is_short = skipped == 0 && is_small(&ends.board);
    ask(py, ends.prepared()?, is_short, |solver| {
        let [from, to] = ends.places.each_ref().map(|place| place.on_small(&ends.board));
        let mut routes = solver.small()?.routes(from?, to?)?;
        routes.by_ref().take(skipped).try_for_each(|route| route.map(drop))?;
        Ok(routes)
    })
}

#[pymethods]
impl Routes {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __repr__(&self) -> &str {
        "<iterator of routes>"
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<Route>> {
        memory::before_item(py)?;
        let Self { ends, ready, later, made, generation } = self;
        if *generation != fork::generation() {
            // The old iterator may share cells with a job that the fork cut short.
            std::mem::forget(std::mem::replace(later, routes_after(py, ends, *made)?));
            *generation = fork::generation();
        }
        if ready.is_empty() {
            threads::run_apart(py, |progress| {
                let begun = Instant::now();
                later.set_progress(progress);
                for route in later.by_ref() {
                    ready.push_back(route);
                    *made += 1;
                    if begun.elapsed() > AHEAD {
                        break;
                    }
                }
            })?;
        }
        let route = ready.pop_front().transpose().or_raise()?;
        Ok(route.map(|route| Route::new(ends.clone_ref(py), route.widen(), None)))
    }
}

/// An iterator over some of a route's squares.
#[pyclass(module = "leapers._native")]
pub struct SquareIterator {
    walk: Walk<BigInt>,
    /// The moves from where the walk stands to the next square that is wanted.
    to_next: BigInt,
    step: BigInt,
    left: BigInt,
    /// The board that names the squares, if names are wanted.
    board: Option<Board>,
}

impl SquareIterator {
    pub fn of_pairs(walk: Walk<BigInt>, first: BigInt, step: BigInt, count: BigInt) -> Self {
        Self { walk, to_next: first, step, left: count, board: None }
    }

    pub fn of_names(route: &leapers::Route<BigInt>, board: Board) -> Self {
        let all = Self::of_pairs(route.walk(), BigInt::ZERO, 1.into(), route.distance() + 1);
        Self { board: Some(board), ..all }
    }
}

#[pymethods]
impl SquareIterator {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __repr__(&self) -> &str {
        if self.board.is_some() { "<iterator of names>" } else { "<iterator of squares>" }
    }

    /// `list` asks this first, so a list that the memory cannot hold is refused at once.
    fn __length_hint__(&self) -> PyResult<usize> {
        let left = usize::try_from(&self.left).unwrap_or(usize::MAX);
        memory::require(left.saturating_mul(LISTED_SQUARE_BYTES)).map(|()| left)
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        memory::before_item(py)?;
        let Self { walk, to_next, step, left, board } = self;
        if *left == BigInt::ZERO {
            return Ok(None);
        }
        if u8::try_from(&*to_next) == Ok(1) {
            walk.step().or_raise()?;
        } else if *to_next != BigInt::ZERO {
            // An interrupted walk stands nowhere in particular, so the iterator then ends.
            let advance = |progress: &Progress| walk.advance(to_next.clone(), progress);
            walking(py, to_next, advance).inspect_err(|_| *left = BigInt::ZERO)?;
        }
        to_next.clone_from(step);
        *left -= 1u8;
        let square = walk.square();
        match board {
            Some(board) => {
                memory::require((square.x.bits() + square.y.bits()) as usize)?;
                board.name(square).unwrap_or_else(|| square.to_string()).into_bound_py_any(py)
            }
            None => big_pair(square.clone()).into_bound_py_any(py),
        }
        .map(Some)
    }
}
