//! The distance and a route, between two squares or between the nearest of several.

use leapers::big::{self, BigInt};
use leapers::notation::Place;
use leapers::{Answer, Square, View};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arguments::{self, Any, Squares};
use crate::error::{Label, OrRaise};
use crate::route::{self, Ends, Route};
use crate::solver::{ROLES, Solver, ask, forms_of};
use crate::threads;

/// The starts and the targets of a question, as they were given and as they lie on the board.
pub struct Question<'a> {
    solver: &'a big::Solver,
    given: [Squares; 2],
    starts: Vec<big::Square>,
    targets: Vec<big::Square>,
}

impl<'a> Question<'a> {
    /// Each end is one square, or a text that may hold several. A list is refused, since it may
    /// have been meant for `distances`.
    pub fn of_two(solver: &'a Solver, ends: [Any; 2]) -> PyResult<Self> {
        let read = |index: usize| match (ends[index], Label::new(ROLES[index])) {
            (text, label) if text.is_instance_of::<PyString>() => Squares::read(text, label),
            (pair, label) => Ok(Squares::Places(vec![arguments::place(pair, label)?])),
        };
        let given = [read(0)?, read(1)?];
        let solver = solver.prepared(&forms_of(&given))?;
        let locate = |index: usize| given[index].locate(solver.board(), ROLES[index]).or_raise();
        Ok(Self { starts: locate(0)?, targets: locate(1)?, solver, given })
    }

    /// Each end is any form of several squares.
    pub fn of_several(solver: &'a Solver, ends: [Any; 2]) -> PyResult<Self> {
        const NAMES: [&str; 2] = ["starts", "targets"];
        let read = |index: usize| Squares::read(ends[index], Label::new(NAMES[index]));
        let given = [read(0)?, read(1)?];
        let solver = solver.prepared(&forms_of(&given))?;
        let locate =
            |index: usize| given[index].locate(solver.board(), ROLES[index]).or_blame(NAMES[index]);
        Ok(Self { starts: locate(0)?, targets: locate(1)?, solver, given })
    }

    pub fn answer(&self, py: Python) -> PyResult<Answer<BigInt>> {
        ask(py, self.solver, self.is_short(), |solver| {
            if let ([from], [to]) = (&self.starts[..], &self.targets[..]) {
                return solver.answer(from, to);
            }
            let Answer { distance, method } = solver.nearest(&self.starts, &self.targets)?;
            Ok(Answer { distance: distance.map(|route| route.distance().clone()), method })
        })
    }

    /// `owner` is the solver that the question was put to.
    pub fn route(&self, owner: &Bound<Solver>) -> PyResult<Option<Route>> {
        let (py, is_short) = (owner.py(), self.is_short());
        let narrowed =
            |ends: &[big::Square]| ends.iter().map(Square::try_from).collect::<Result<Vec<_>, _>>();
        let (route, narrow) =
            match (self.solver.small(), narrowed(&self.starts), narrowed(&self.targets)) {
                (Ok(_), Ok(starts), Ok(targets)) => {
                    let narrow = ask(py, self.solver, is_short, |solver| {
                        match (&starts[..], &targets[..]) {
                            (&[from], &[to]) => solver.small()?.route(from, to),
                            _ => solver.small()?.nearest(starts, targets),
                        }
                    })?;
                    (narrow.clone().map(leapers::Route::widen), narrow)
                }
                _ => {
                    let find = |solver: &big::Solver| solver.nearest(&self.starts, &self.targets);
                    (ask(py, self.solver, is_short, find)?.distance.ok(), None)
                }
            };
        let Some(route) = route else { return Ok(None) };
        let target = match &self.targets[..] {
            [only] => only.clone(),
            _ => route::last_square(py, &route)?,
        };
        let places = [self.written(0, route.start().clone()), self.written(1, target)];
        Ok(Some(Route::new(Ends::new(owner, self.solver, places), route, narrow)))
    }

    /// The start (0) or the target (1) of the route, in the question's own notation.
    fn written(&self, index: usize, square: big::Square) -> Place {
        let is_only = [&self.starts, &self.targets][index].len() == 1;
        match self.given[index].places() {
            [place] if is_only && place.on(self.solver.board()).is_ok() => place.clone(),
            _ => {
                let is_named = forms_of(&self.given).iter().any(Place::is_name);
                let name = self.solver.board().name(&square).filter(|_| is_named);
                name.and_then(|name| name.parse().ok()).unwrap_or(Place::Numbers(square))
            }
        }
    }

    fn is_short(&self) -> bool {
        let (starts, targets) = (self.starts.len(), self.targets.len());
        if (starts, targets) == (1, 1) {
            return self.solver.is_quick();
        }
        self.solver.small().is_ok_and(|small| small.is_quick_map(starts + targets, View::default()))
    }
}

/// The distance in machine integers, which halves the time of the usual short call.
/// `None` leaves it to a [`Question`], which also words every error.
#[inline]
pub fn quick_distance(solver: &Solver, start: Any, target: Any) -> Option<Option<u64>> {
    let (solver, from, to) = match arguments::plain_pair(start) {
        Some(from) => {
            let to = arguments::plain_pair(target)?;
            (solver.prepared(&[Place::Numbers(Square::default())]).ok()?, from, to)
        }
        None => {
            let parse = |end: Any| end.cast::<PyString>().ok()?.to_str().ok()?.parse().ok();
            let places: [Place; 2] = [parse(start)?, parse(target)?];
            let solver = solver.prepared(&places).ok()?;
            let [from, to] = places.map(|place| place.on_small(solver.board()).ok());
            (solver, from?, to?)
        }
    };
    let small = solver.small().ok().filter(|small| small.is_quick(1))?;
    threads::may_run_here().then(|| small.distance(from, to).ok())?
}
