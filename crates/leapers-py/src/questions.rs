//! The methods of the native solver, one for each question.

use leapers::big::{self, BigInt, BigUint, Gaussian};
use leapers::notation::Place;
use leapers::{Error, Shape, Square, View};
use numpy::PyArrayDyn;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use crate::arguments::{self, Any, Squares};
use crate::check::{Checker, Verdict};
use crate::distances::Table;
use crate::error::{Label, OrRaise};
use crate::route::{self, Ends, Route};
use crate::routes::Routes;
use crate::solver::{Posed, ROLES, Solver, ask, ask_apart, forms_of, is_small};
use crate::values::{self, Int, pair};
use crate::{memory, pickle, threads};

#[pymethods]
impl Solver {
    pub fn distance<'py>(
        &self,
        start: Any<'_, 'py>,
        target: Any<'_, 'py>,
    ) -> PyResult<Option<Int>> {
        if let Some(distance) = self.quick_distance(start, target) {
            return Ok(distance.map(|moves| Int(moves.into())));
        }
        Ok(self.find(start, target)?.distance.ok().map(Int))
    }

    /// The distance, the method, and the reason why there is no route.
    fn answer<'py>(
        &self,
        start: Any<'_, 'py>,
        target: Any<'_, 'py>,
    ) -> PyResult<(Option<Int>, &str, Option<String>)> {
        let leapers::Answer { distance, method } = self.find(start, target)?;
        let reason = distance.as_ref().err().map(ToString::to_string);
        Ok((distance.ok().map(Int), method.name(), reason))
    }

    fn distances<'py>(
        &self,
        starts: Any<'_, 'py>,
        targets: Any<'_, 'py>,
        pieces: Option<Any<'_, 'py>>,
        boards: Option<Any>,
    ) -> PyResult<Bound<'py, PyArrayDyn<i64>>> {
        Table::read(self, starts, targets, boards)?.answer(starts.py(), self, pieces)
    }

    fn route<'py>(
        this: &Bound<Self>,
        start: Any<'_, 'py>,
        target: Any<'_, 'py>,
    ) -> PyResult<Option<Route>> {
        if this.get().is_several(start) || this.get().is_several(target) {
            return Self::route_between(this, [start, target], ROLES);
        }
        let posed = this.get().pose([start, target])?;
        let [from, to] = &posed.ends;
        let is_short = posed.solver.is_quick();
        let route = ask(this.py(), posed.solver, is_short, |solver| solver.route(from, to))?;
        Ok(route.ok().map(|route| Route::new(Ends::new(this, posed.solver, posed.places), route)))
    }

    fn nearest<'py>(
        this: &Bound<Self>,
        starts: Any<'_, 'py>,
        targets: Any<'_, 'py>,
    ) -> PyResult<Option<Route>> {
        Self::route_between(this, [starts, targets], ["starts", "targets"])
    }

    /// The route that plays these runs. Nothing checks that they are legal, or reach the target.
    fn replay<'py>(
        this: &Bound<Self>,
        start: Any<'_, 'py>,
        target: Any<'_, 'py>,
        runs: Any,
    ) -> PyResult<Route> {
        let places = [
            arguments::place(start, Label::new("start"))?,
            arguments::place(target, Label::new("target"))?,
        ];
        let solver = this.get().for_squares(&places)?;
        let runs = arguments::runs(runs, Label::new("runs"))?;
        let route = leapers::Route::from_runs(places[0].on(solver.board()).or_raise()?, runs);
        Ok(Route::new(Ends::new(this, solver, places), route.wrapped_on(solver.board())))
    }

    fn routes<'py>(
        this: &Bound<Self>,
        start: Any<'_, 'py>,
        target: Any<'_, 'py>,
    ) -> PyResult<Routes> {
        let posed = this.get().pose([start, target])?;
        Routes::new(this.py(), Ends::new(this, posed.solver, posed.places))
    }

    fn count_routes<'py>(&self, start: Any<'_, 'py>, target: Any<'_, 'py>) -> PyResult<BigUint> {
        let posed = self.pose([start, target])?;
        let [from, to] = posed.small_ends()?;
        let is_short = is_small(posed.solver.board());
        Ok(ask(start.py(), posed.solver, is_short, |solver| solver.small()?.count(from, to))?
            .routes)
    }

    fn check(&self, claim: Any, start: Option<Any>, target: Option<Any>) -> PyResult<Verdict> {
        Checker::new(self, [start, target])?.judge(claim)
    }

    fn moves<'py>(&self, start: Any<'_, 'py>) -> PyResult<Bound<'py, PyList>> {
        let posed = self.pose([start])?;
        let [from] = posed.small_ends()?;
        let squares =
            posed.solver.small().and_then(|solver| solver.next_squares(from)).or_raise()?;
        memory::list(start.py(), squares.into_iter().map(|square| Ok(pair(square))))
    }

    /// The law's terms and its period.
    fn growth<'py>(&self, start: Any<'_, 'py>) -> PyResult<(Bound<'py, PyList>, usize)> {
        let posed = self.pose([start])?;
        let [from] = posed.small_ends()?;
        let law = ask_apart(start.py(), posed.solver, |solver| solver.small()?.growth(from))?;
        Ok((memory::list(start.py(), law.terms().iter().map(Ok))?, law.period()))
    }

    fn explain<'py>(
        &self,
        start: Any<'_, 'py>,
        target: Any<'_, 'py>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let Posed { solver, ends: [from, to], .. } = self.pose([start, target])?;
        let (shape, is_leaper) = (solver.board().shape(), solver.any_piece().leaper().is_some());
        let advised = |error| match error {
            Error::Unsupported(cause) if is_leaper && shape != Shape::PLANE => {
                Error::Unsupported(format!("{cause}; this board is {shape}, so give board='plane'"))
            }
            error => error,
        };
        let explanation =
            ask_apart(start.py(), solver, |solver| solver.explain(&from, &to).map_err(advised))?;
        let parts = |z: &Gaussian| (z.re().clone(), z.im().clone());
        let (m, n) = explanation.solution().map(|(m, n)| (parts(m), parts(n))).unzip();
        let runs = values::runs(start.py(), explanation.runs().into_iter().map(Ok))?;
        let fields = PyDict::new(start.py());
        fields.set_item("piece", (solver.piece().a(), solver.piece().b()))?;
        fields.set_item("gcd", parts(explanation.gcd()))?;
        fields.set_item("m", m)?;
        fields.set_item("n", n)?;
        fields.set_item("distance", explanation.distance().ok())?;
        fields.set_item("runs", runs)?;
        fields.set_item("operations", explanation.operations())?;
        let text = explanation.to_string();
        memory::require(2 * text.len())?;
        fields.set_item("text", text)?;
        Ok(fields)
    }

    fn __str__(&self) -> String {
        let setting = self.setting();
        let piece = leapers::notation::quoted(setting.piece.clone().unwrap_or_default());
        match &setting.board {
            Some(board) if board.is_grid() => format!("{piece} on a grid of {}", board.shape()),
            Some(board) => format!("{piece} on {}", board.shape()),
            None => piece,
        }
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, (Bound<'py, PyDict>,))> {
        Ok((py.import("leapers._native")?.getattr("restore_solver")?, (pickle::state(py, self)?,)))
    }
}

/// The answer for several starts and targets.
struct Nearest<'a> {
    solver: &'a big::Solver,
    answer: leapers::Answer<leapers::Route<BigInt>>,
    /// Whether the question had chess names.
    is_named: bool,
}

impl Solver {
    /// The distance in machine integers, for the usual short call. `None` leaves the question to
    /// `find`, which also words every error.
    #[inline]
    fn quick_distance(&self, start: Any, target: Any) -> Option<Option<u64>> {
        let (solver, from, to) = match arguments::plain_pair(start) {
            Some(from) => {
                let solver = self.prepared(&[Place::Numbers(Square::default())]).ok()?;
                (solver, from, arguments::plain_pair(target)?)
            }
            None => {
                let parse = |end: Any| end.cast::<PyString>().ok()?.to_str().ok()?.parse().ok();
                let places: [Place; 2] = [parse(start)?, parse(target)?];
                let solver = self.prepared(&places).ok()?;
                let [from, to] = places.map(|place| place.on_small(solver.board()).ok());
                (solver, from?, to?)
            }
        };
        let small = solver.small().ok().filter(|small| small.is_quick(1))?;
        threads::may_run_here().then(|| small.distance(from, to).ok())?
    }

    #[inline]
    fn find<'py>(
        &self,
        start: Any<'_, 'py>,
        target: Any<'_, 'py>,
    ) -> PyResult<leapers::Answer<BigInt>> {
        if self.is_several(start) || self.is_several(target) {
            let leapers::Answer { distance, method } =
                self.find_nearest([start, target], ROLES)?.answer;
            return Ok(leapers::Answer {
                distance: distance.map(|route| route.distance().clone()),
                method,
            });
        }
        let Posed { solver, ends: [from, to], .. } = self.pose([start, target])?;
        ask(start.py(), solver, solver.is_quick(), |solver| solver.answer(&from, &to))
    }

    /// `names` are those of the two arguments.
    fn find_nearest(&self, [starts, targets]: [Any; 2], names: [&str; 2]) -> PyResult<Nearest<'_>> {
        let py = starts.py();
        let starts = Squares::read(starts, Label::new(names[0]))?;
        let targets = Squares::read(targets, Label::new(names[1]))?;
        let forms = forms_of(&[&starts, &targets]);
        let solver = self.prepared(&forms)?;
        let starts = starts.locate(solver.board(), "start").or_blame(names[0])?;
        let targets = targets.locate(solver.board(), "target").or_blame(names[1])?;
        let pairs = starts.len().saturating_mul(targets.len());
        let is_short = solver.small().is_ok_and(|small| {
            small.is_quick(pairs)
                || small.is_quick_map(starts.len() + targets.len(), View::default())
        });
        let answer = ask(py, solver, is_short, |solver| solver.nearest(&starts, &targets))?;
        Ok(Nearest { solver, answer, is_named: forms.iter().any(Place::is_name) })
    }

    fn route_between(
        this: &Bound<Self>,
        ends: [Any; 2],
        names: [&str; 2],
    ) -> PyResult<Option<Route>> {
        let Nearest { solver, answer, is_named } = this.get().find_nearest(ends, names)?;
        let Ok(route) = answer.distance else { return Ok(None) };
        let place = |square: big::Square| {
            let name = is_named.then(|| solver.board().name(&square)?.parse().ok());
            name.flatten().unwrap_or(Place::Numbers(square))
        };
        let places = [route.start().clone(), route::last_square(this.py(), &route)?].map(place);
        Ok(Some(Route::new(Ends::new(this, solver, places), route)))
    }
}
