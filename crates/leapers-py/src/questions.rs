//! The methods of the native solver, one for each question.

use leapers::big::{BigInt, BigUint, Gaussian};
use leapers::notation::Place;
use leapers::{Error, Shape, Square};
use numpy::PyArrayDyn;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use crate::arguments::{self, Any};
use crate::check::{Checker, Verdict};
use crate::distances::Table;
use crate::error::{Label, OrRaise};
use crate::route::{Ends, Route};
use crate::routes::Routes;
use crate::solver::{Posed, Solver, ask, ask_apart, is_quick, is_small};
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
        let posed = this.get().pose([start, target])?;
        let [from, to] = &posed.ends;
        let is_short = is_quick(posed.solver);
        let route = ask(this.py(), posed.solver, is_short, |solver| solver.route(from, to))?;
        Ok(route.ok().map(|route| Ends::of(this, posed).joined_by(this.py(), route)))
    }

    /// The route that plays these runs. Nothing checks that they are legal, or reach the target.
    fn replay<'py>(
        this: &Bound<Self>,
        start: Any<'_, 'py>,
        target: Any<'_, 'py>,
        runs: Any,
    ) -> PyResult<Route> {
        let posed = this.get().pose([start, target])?;
        let runs = arguments::runs(runs, Label::new("runs"))?;
        let route = leapers::Route::from_runs(posed.ends[0].clone(), runs);
        let route = route.wrapped_on(posed.solver.board());
        Ok(Ends::of(this, posed).joined_by(this.py(), route))
    }

    fn routes<'py>(
        this: &Bound<Self>,
        start: Any<'_, 'py>,
        target: Any<'_, 'py>,
    ) -> PyResult<Routes> {
        let posed = this.get().pose([start, target])?;
        Routes::new(this.py(), Ends::of(this, posed))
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
        let Posed { solver, ends: [from, to], .. } = self.pose([start, target])?;
        ask(start.py(), solver, is_quick(solver), |solver| solver.answer(&from, &to))
    }
}
