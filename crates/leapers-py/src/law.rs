//! The base class of `leapers.Law`.

use leapers::big::BigUint;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::arguments::{self, Any};
use crate::error::{Label, OrRaise};
use crate::memory;

#[pyclass(frozen, subclass, module = "leapers._native")]
pub struct Law(leapers::Law);

#[pymethods]
impl Law {
    #[new]
    fn new(terms: Any, period: usize) -> PyResult<Self> {
        let terms = arguments::each_item(terms, Label::new("terms"), |term, _| term.extract())?;
        leapers::Law::new(terms, period).map(Self).or_raise()
    }

    /// The numbers at distances 0, 1 and on, until the formula has held for two periods.
    #[getter]
    fn terms<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        memory::list(py, self.0.terms().iter().map(Ok))
    }

    /// The formula has a case for each value of n modulo this.
    #[getter]
    fn period(&self) -> usize {
        self.0.period()
    }

    /// The least n from which the formula holds.
    #[getter]
    fn holds_from(&self) -> usize {
        self.0.holds_from()
    }

    /// The number at distance n, as "68n - 72".
    #[getter]
    fn formula(&self) -> String {
        self.0.formula()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    /// The number of squares exactly `n` moves away, for any n up to 10^18.
    fn at(&self, n: Any) -> PyResult<u128> {
        Ok(self.0.at(arguments::size(n, Label::new("n"))?))
    }

    /// The number of squares at most `n` moves away, the start included.
    fn within(&self, n: Any) -> PyResult<BigUint> {
        Ok(self.0.within(arguments::size(n, Label::new("n"))?))
    }
}
