//! The iterator over all shortest routes.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::error::OrRaise;
use crate::route::{Ends, Route};
use crate::threads;

/// Routes are made ahead for so long, since a hand-over to a thread costs as much as several.
const AHEAD: Duration = Duration::from_micros(500);

#[pyclass(module = "leapers._native")]
pub struct Routes {
    ends: Ends,
    ready: VecDeque<leapers::Result<leapers::Route>>,
    later: leapers::Routes,
}

impl Routes {
    pub fn new(ends: Ends, all: leapers::Routes) -> Self {
        Self { ends, ready: VecDeque::new(), later: all }
    }
}

#[pymethods]
impl Routes {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __repr__(&self) -> &str {
        "<iterator of routes>"
    }

    /// Checks for Ctrl-C, which a loop written in C would not.
    fn __next__(&mut self, py: Python) -> PyResult<Option<Route>> {
        py.check_signals()?;
        let Self { ends, ready, later } = self;
        if ready.is_empty() {
            threads::run_apart(py, |progress| {
                let begun = Instant::now();
                later.set_progress(progress);
                for route in later.by_ref() {
                    ready.push_back(route);
                    if begun.elapsed() > AHEAD {
                        break;
                    }
                }
            })?;
        }
        let route = ready.pop_front().transpose().or_raise()?;
        Ok(route.map(|route| ends.joined_by(py, route.widen())))
    }
}
