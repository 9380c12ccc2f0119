//! The native half of `leapers.Law`.

use leapers::big::BigUint;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::arguments::{self, Any};
use crate::error::{Label, OrRaise};
use crate::memory;

#[pyclass(frozen, module = "leapers._native")]
pub struct Law(leapers::Law);

#[pymethods]
impl Law {
    #[new]
    fn new(terms: Any, period: usize) -> PyResult<Self> {
        let terms = arguments::each_item(terms, Label::new("terms"), |term, _| term.extract())?;
        leapers::Law::new(terms, period).map(Self).or_raise()
    }

    #[getter]
    fn terms<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        memory::list(py, self.0.terms().iter().map(Ok))
    }

    #[getter]
    fn period(&self) -> usize {
        self.0.period()
    }

    #[getter]
    fn holds_from(&self) -> usize {
        self.0.holds_from()
    }

    #[getter]
    fn formula(&self) -> String {
        self.0.formula()
    }

    #[getter]
    fn sentence(&self) -> String {
        self.0.to_string()
    }

    fn at(&self, n: Any) -> PyResult<u128> {
        Ok(self.0.at(arguments::size(n, Label::new("n"))?))
    }

    fn within(&self, n: Any) -> PyResult<BigUint> {
        Ok(self.0.within(arguments::size(n, Label::new("n"))?))
    }
}
