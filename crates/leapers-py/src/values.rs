//! The library's values as Python's.

use leapers::Square;
use leapers::big::{self, BigInt};
use leapers::notation::Place;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::error::OrRaise;
use crate::memory;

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
            // A byte for each bit is room for all the copies on the way.
            _ => {
                memory::require(self.0.bits() as usize).and_then(|()| self.0.into_bound_py_any(py))
            }
        }
    }
}

/// An integer in decimal, which Python refuses to write past 4,300 digits.
#[pyfunction]
pub fn decimal(number: BigInt) -> String {
    number.to_string()
}

pub fn pair<T>(Square { x, y }: Square<T>) -> (T, T) {
    (x, y)
}

pub fn big_pair(square: big::Square) -> (Int, Int) {
    pair(square.map(Int))
}

/// Runs as a list of pairs, each of a count and a list of moves.
pub fn runs(
    py: Python<'_>,
    runs: impl IntoIterator<Item = leapers::Result<leapers::Run<BigInt>>>,
) -> PyResult<Bound<'_, PyList>> {
    let one = |run: leapers::Result<_>| {
        let leapers::Run { repeat, moves } = run.or_raise()?;
        Ok((Int(repeat), memory::list(py, moves.into_iter().map(|step| Ok(big_pair(step))))?))
    };
    memory::list(py, runs.into_iter().map(one))
}

/// Squares in a form that reads back as they were written.
pub fn written<'py>(py: Python<'py>, places: &[Place]) -> PyResult<Bound<'py, PyList>> {
    let one = |place: &Place| match place {
        Place::Numbers(square) => big_pair(square.clone()).into_bound_py_any(py),
        _ => place.to_string().into_bound_py_any(py),
    };
    memory::list(py, places.iter().map(one))
}
