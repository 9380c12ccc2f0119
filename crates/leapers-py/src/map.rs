//! The native half of `leapers.Map`: its question, from which it is made and drawn.

use leapers::notation::Place;
use leapers::picture::{Format, Picture};
use leapers::{Parity, Square, View, big};
use numpy::PyArrayDyn;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple};

use crate::arguments::{self, Any};
use crate::error::{Label, OrRaise};
use crate::picture::Style;
use crate::solver::{Solver, ask, is_small, note_form};
use crate::values::{self, Int, big_pair, pair};
use crate::{arrays, threads};

/// The distances, and the square with the least x and y.
type Field<'py> = (Bound<'py, PyArrayDyn<i64>>, (i128, i128));

/// A map of so many squares is copied in less time than a hand-over to a thread takes.
const SMALL_MAP: usize = 1 << 16;

#[pyclass(frozen, module = "leapers._native")]
pub struct MapQuestion {
    solver: Py<Solver>,
    places: Vec<Place>,
    /// One of the places for each way in which they are written.
    forms: Vec<Place>,
    starts: Vec<Square>,
    view: View,
}

#[pymethods]
impl MapQuestion {
    #[new]
    fn new(
        solver: Py<Solver>,
        start: Any,
        window: Option<Any>,
        moves: Option<Any>,
        parity: Option<Any>,
    ) -> PyResult<Self> {
        let size = |value: Option<Any>, name| value.map(|n| arguments::size(n, Label::new(name)));
        let parity = parity.map(|parity| arguments::parsed(parity, Label::new("parity")));
        let view = View {
            window: size(window, "window").transpose()?,
            moves: size(moves, "moves").transpose()?,
            parity: parity.transpose()?,
        };
        let (places, mut forms) = (arguments::places(start, Label::new("start"))?, Vec::new());
        places.iter().for_each(|place| note_form(&mut forms, place));
        let prepared = solver.get().prepared(&forms)?;
        let locate = |place| Square::try_from(&prepared.board().locate(place, "start")?);
        let starts = places.iter().map(locate).collect::<leapers::Result<_>>().or_raise()?;
        Ok(Self { solver, places, forms, starts, view })
    }

    fn answer<'py>(&self, py: Python<'py>) -> PyResult<Field<'py>> {
        let (starts, view) = (self.starts.iter().copied(), self.view);
        let is_short = self.is_short()?;
        let map =
            ask(py, self.prepared()?, is_short, |solver| solver.small()?.map_from(starts, view))?;
        let array = arrays::filled(py, &[map.height(), map.width()], |numbers| {
            if numbers.len() <= SMALL_MAP && threads::may_run_here() {
                map.copy_to(numbers);
                return Ok(());
            }
            threads::run_apart(py, |progress| map.copy_with_progress(numbers, progress))?.or_raise()
        })?;
        Ok((array, pair(map.origin())))
    }

    fn locate(&self, square: Any) -> PyResult<(Int, Int)> {
        let place = arguments::place(square, Label::new("square"))?;
        self.solver.get().check_base([&place].into_iter())?;
        place.on(self.prepared()?.board()).map(big_pair).or_raise()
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
                Picture::check_image_from(solver, &self.starts, self.view)?;
            }
            let map = solver.map_from(self.starts.iter().copied(), self.view)?;
            Ok(Picture::of_map(solver, map).lettered(self.places.iter().all(Place::is_name)))
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let View { window, moves, parity } = self.view;
        let parity = parity.map(|parity| if parity == Parity::Odd { "odd" } else { "even" });
        let arguments = (&self.solver, values::written(py, &self.places)?, window, moves, parity);
        (py.get_type::<Self>(), arguments).into_pyobject(py)
    }
}

impl MapQuestion {
    fn prepared(&self) -> PyResult<&big::Solver> {
        self.solver.get().for_squares(&self.forms)
    }

    fn is_short(&self) -> PyResult<bool> {
        let prepared = self.prepared()?;
        let window_is_quick = |radius: u64| {
            let squares = (2 * radius + 1).saturating_pow(2).try_into().unwrap_or(usize::MAX);
            self.starts.len() == 1 && prepared.small().is_ok_and(|small| small.is_quick(squares))
        };
        Ok(is_small(prepared.board()) || self.view.window.is_some_and(window_is_quick))
    }
}
