//! The native half of `leapers.Map`: its question, from which it is made, drawn and pickled.

use leapers::notation::Place;
use leapers::picture::{Format, Picture};
use leapers::{Cell, Map, Parity, Square, View, big};
use numpy::PyArrayDyn;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyTuple};

use crate::arguments::{self, Any, Squares};
use crate::error::{Label, OrRaise};
use crate::fork::PerProcess;
use crate::picture::Style;
use crate::solver::{Solver, ask, forms_of};
use crate::values::{self, Int, big_pair, pair};
use crate::{arrays, memory, threads};

/// A map of so many squares is copied in less time than a hand-over to a thread takes.
const SMALL_MAP: usize = 1 << 16;

const SQUARE: Label = Label::new("square");

#[pyclass(frozen, module = "leapers._native")]
pub struct MapQuestion {
    solver: Py<Solver>,
    /// The starts or the targets as they were given, and one place for each way of writing them.
    given: Squares,
    forms: Vec<Place>,
    ends: Vec<Square>,
    is_to_targets: bool,
    view: View,
    map: PerProcess<Map>,
}

#[pymethods]
impl MapQuestion {
    #[new]
    #[pyo3(signature = (solver, ends, window, moves, parity, is_to_targets=false))]
    fn new(
        solver: Py<Solver>,
        ends: Any,
        window: Option<Any>,
        moves: Option<Any>,
        parity: Option<Any>,
        is_to_targets: bool,
    ) -> PyResult<Self> {
        let size = |value: Option<Any>, name| value.map(|n| arguments::size(n, Label::new(name)));
        let parity = parity.map(|parity| arguments::parsed(parity, Label::new("parity")));
        let view = View {
            window: size(window, "window").transpose()?,
            moves: size(moves, "moves").transpose()?,
            parity: parity.transpose()?,
        };
        let (name, role) = if is_to_targets { ("targets", "target") } else { ("start", "start") };
        let given = Squares::read(ends, Label::new(name))?;
        let forms = forms_of(std::slice::from_ref(&given));
        let ends =
            given.locate_small(solver.get().prepared(&forms)?.board(), role).or_blame(name)?;
        Ok(Self { solver, given, forms, ends, is_to_targets, view, map: PerProcess::default() })
    }

    /// The square with the least x and y.
    fn origin(&self, py: Python) -> PyResult<(i64, i64)> {
        Ok(pair(self.map(py)?.origin()))
    }

    fn shape(&self, py: Python) -> PyResult<(usize, usize)> {
        self.map(py).map(|map| (map.height(), map.width()))
    }

    /// The entry that the array would have.
    fn get(&self, py: Python, x: i64, y: i64) -> PyResult<i128> {
        Ok(if let Cell::Moves(moves) = self.map(py)?.get((x, y)) { moves.into() } else { -1 })
    }

    fn histogram<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let map = self.map(py)?;
        memory::list(py, py.detach(|| map.histogram()).into_iter().map(Ok))
    }

    fn array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<i64>>> {
        let map = self.map(py)?;
        arrays::filled(py, &[map.height(), map.width()], |numbers| {
            if numbers.len() <= SMALL_MAP && threads::may_run_here() {
                map.copy_to(numbers);
                return Ok(());
            }
            threads::run_apart(py, |progress| map.copy_with_progress(numbers, progress))?.or_raise()
        })
    }

    fn locate(&self, square: Any) -> PyResult<(Int, Int)> {
        self.square(square).map(big_pair)
    }

    fn step(&self, py: Python, square: Any) -> PyResult<Option<(i64, i64)>> {
        let square = Square::try_from(&self.square(square)?).or_blame(SQUARE)?;
        let (map, solver) = (self.map(py)?, self.prepared()?);
        // A step that leaves a window takes a search.
        let is_short = self.view.window.is_none() || solver.is_quick();
        Ok(ask(py, solver, is_short, |_| map.step(square))?.map(pair))
    }

    /// The map is made again, which takes less time than drawing it.
    fn draw<'py>(
        &self,
        path: Any<'_, 'py>,
        title: Option<Any>,
        size: Option<Any>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        Style::new(path, title, size)?.draw(path.py(), self.prepared()?, |solver, format| {
            if matches!(format, Format::Png | Format::Svg) {
                Picture::check_image_from(solver, &self.ends, self.view)?;
            }
            let is_named = !self.forms.is_empty() && self.forms.iter().all(Place::is_name);
            Ok(Picture::of_map(solver, self.make(solver)?).lettered(is_named))
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let View { window, moves, parity } = self.view;
        let parity = parity.map(|parity| if parity == Parity::Odd { "odd" } else { "even" });
        let ends = match &self.given {
            Squares::Places(places) => values::written(py, places)?.into_any(),
            Squares::Mask(_) => self.ends_as_mask(py)?,
        };
        let arguments = (&self.solver, ends, window, moves, parity, self.is_to_targets);
        (py.get_type::<Self>(), arguments).into_pyobject(py)
    }
}

impl MapQuestion {
    fn prepared(&self) -> PyResult<&big::Solver> {
        self.solver.get().for_squares(&self.forms)
    }

    fn make(&self, solver: &leapers::Solver) -> leapers::Result<Map> {
        let ends = self.ends.iter().copied();
        if self.is_to_targets {
            solver.map_to(ends, self.view)
        } else {
            solver.map_from(ends, self.view)
        }
    }

    fn map(&self, py: Python) -> PyResult<&Map> {
        self.map.get(|| {
            let solver = self.prepared()?;
            let is_short =
                solver.small().is_ok_and(|small| small.is_quick_map(self.ends.len(), self.view));
            ask(py, solver, is_short, |solver| self.make(solver.small()?))
        })
    }

    fn square(&self, square: Any) -> PyResult<big::Square> {
        let place = arguments::place(square, SQUARE)?;
        self.solver.get().check_base([&place].into_iter())?;
        place.on(self.prepared()?.board()).or_blame(SQUARE)
    }

    fn ends_as_mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let board = self.prepared()?.board();
        let (width, height) = board.shape().size().unwrap_or_default();
        let marks = arrays::filled(py, &[height as usize, width as usize], |marks| {
            marks.fill(0);
            for Square { x, y } in self.ends.iter().map(|&end| end - board.origin()) {
                marks[(y * width + x) as usize] = 1;
            }
            Ok(())
        })?;
        marks.call_method1("astype", ("bool",))
    }
}
