//! Numbers, read exactly or refused.

use leapers::big::{self, BigInt};
use leapers::notation::whole_float;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt};

use super::Any;
use crate::arrays;
use crate::error::{Label, LimitError, OrRaise};

/// An integer, or any other number that is exactly one.
#[inline]
pub fn integer(value: Any, label: Label) -> PyResult<BigInt> {
    if value.is_exact_instance_of::<PyInt>() {
        return exact(value);
    }
    if let Ok(float) = value.cast_exact::<PyFloat>() {
        return whole_float(float.value(), f64::MANTISSA_DIGITS).map(BigInt::from).or_blame(label);
    }
    let py = value.py();
    let judged = arrays::helper(py, "integer", (value,));
    exact(&judged.map_err(|error| label.blame(py, error))?)
}

/// Python's stable ABI converts big integers slowly, so the narrower types are tried first.
#[inline]
fn exact(int: Any) -> PyResult<BigInt> {
    let small = int.extract::<i64>().map(BigInt::from);
    small.or_else(|_| int.extract::<i128>().map(BigInt::from)).or_else(|_| int.extract())
}

pub fn machine_integer(value: Any, label: Label) -> PyResult<i64> {
    within_limit(&integer(value, label)?, label)
}

#[inline]
pub fn within_limit(number: &BigInt, label: Label) -> PyResult<i64> {
    big::small(number)
        .ok_or_else(|| LimitError::new_err(format!("{label} is past the limit of 10^18")))
}

pub fn size(value: Any, label: Label) -> PyResult<u64> {
    machine_integer(value, label)?.try_into().map_err(|_| label.value_error("is negative"))
}
