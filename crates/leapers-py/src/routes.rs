//! The iterator over all shortest routes.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::error::OrRaise;
use crate::route::{Ends, Route};
use crate::solver::{ask, is_small};
use crate::{fork, memory, threads};

/// Routes are made ahead for so long, since a hand-over to a thread costs as much as several.
const AHEAD: Duration = Duration::from_micros(500);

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
