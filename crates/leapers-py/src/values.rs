//! The library's values as Python's.

use leapers::Square;
use leapers::big::{self, BigInt};
use leapers::notation::Place;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

/// An integer of any size. Python's stable ABI converts big ones slowly, by way of bytes.
pub struct Int(pub BigInt);

impl<'py> IntoPyObject<'py> for Int {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    #[inline]
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match (i64::try_from(&self.0), i128::try_from(&self.0)) {
            (Ok(small), _) => small.into_bound_py_any(py),
            (_, Ok(wide)) => wide.into_bound_py_any(py),
            _ => self.0.into_bound_py_any(py),
        }
    }
}

pub type Run = (Int, Vec<(Int, Int)>);

pub fn pair<T>(Square { x, y }: Square<T>) -> (T, T) {
    (x, y)
}

pub fn big_pair(square: big::Square) -> (Int, Int) {
    pair(square.map(Int))
}

pub fn run(run: leapers::Run<BigInt>) -> Run {
    (Int(run.repeat), run.moves.into_iter().map(big_pair).collect())
}

/// Squares in a form that reads back as they were written.
pub fn written<'py>(py: Python<'py>, places: &[Place]) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let one = |place: &Place| match place {
        Place::Numbers(square) => big_pair(square.clone()).into_bound_py_any(py),
        _ => place.to_string().into_bound_py_any(py),
    };
    places.iter().map(one).collect()
}
