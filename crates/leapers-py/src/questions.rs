//! The methods of the native solver, one for each question.

use leapers::big::Gaussian;
use leapers::{Error, Shape};
use numpy::PyArrayDyn;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::arguments::{self, Any};
use crate::check::{Checker, Verdict};
use crate::distances::Request;
use crate::error::{Label, OrRaise};
use crate::iterators::Routes;
use crate::route::{Ends, Route};
use crate::shortest::{Question, quick_distance};
use crate::solver::{Posed, Solver, ask, ask_apart, is_small};
use crate::values::{self, Int, pair};
use crate::{memory, pickle};

#[pymethods]
impl Solver {
    pub fn distance<'py>(
        &self,
        start: Any<'_, 'py>,
        target: Any<'_, 'py>,
    ) -> PyResult<Option<Int>> {
        if let Some(distance) = quick_distance(self, start, target) {
            return Ok(distance.map(|moves| Int(moves.into())));
        }
        Ok(Question::of_two(self, [start, target])?.answer(start.py())?.distance.ok().map(Int))
    }

    /// The distance, the method, and the reason why there is no route.
    fn answer<'py>(
        &self,
        start: Any<'_, 'py>,
        target: Any<'_, 'py>,
    ) -> PyResult<(Option<Int>, &str, Option<String>)> {
        let leapers::Answer { distance, method } =
            Question::of_two(self, [start, target])?.answer(start.py())?;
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
        Request::read(self, starts, targets, boards)?.answer(starts.py(), self, pieces)
    }

    fn route<'py>(
        this: &Bound<Self>,
        start: Any<'_, 'py>,
        target: Any<'_, 'py>,
    ) -> PyResult<Option<Route>> {
        Question::of_two(this.get(), [start, target])?.route(this)
    }

    fn nearest<'py>(
        this: &Bound<Self>,
        starts: Any<'_, 'py>,
        targets: Any<'_, 'py>,
    ) -> PyResult<Option<Route>> {
        Question::of_several(this.get(), [starts, targets])?.route(this)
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
        Ok(Route::new(Ends::new(this, solver, places), route.wrapped_on(solver.board()), None))
    }

    fn routes<'py>(
        this: &Bound<Self>,
        start: Any<'_, 'py>,
        target: Any<'_, 'py>,
    ) -> PyResult<Routes> {
        let posed = this.get().pose([start, target])?;
        Routes::new(this.py(), Ends::new(this, posed.solver, posed.places))
    }

    fn count_routes<'py>(
        &self,
        start: Any<'_, 'py>,
        target: Any<'_, 'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let posed = self.pose([start, target])?;
        let [from, to] = posed.small_ends()?;
        let is_short = is_small(posed.solver.board());
        let py = start.py();
        match ask(py, posed.solver, is_short, |solver| Ok(solver.small()?.count(from, to)))? {
            Err(Error::InfinitelyMany { .. }) => f64::INFINITY.into_bound_py_any(py),
            count => Int(count.or_raise()?.routes.into()).into_bound_py_any(py),
        }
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
        let (shape, leaper) = (solver.board().shape(), solver.any_piece().leaper());
        let advised = |error| match error {
            Error::Unsupported(cause) if leaper.is_some() && shape != Shape::PLANE => {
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
        fields.set_item("piece", leaper.as_ref().map(|leaper| (leaper.a(), leaper.b())))?;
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
            Some(board) if board.rows_run_down() => {
                format!("{piece} on a grid of {}", board.shape())
            }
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
