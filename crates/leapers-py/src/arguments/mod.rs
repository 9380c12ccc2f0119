//! Python's values as the library's. Every error names the argument.

mod board;
mod grid;
mod number;
mod sequence;

use std::str::FromStr;

pub use board::{GivenBoard, Marks, board, shape};
use leapers::big::{self, AnyPiece};
use leapers::notation::{self, Place};
use leapers::{Error, Square};
pub use number::{integer, machine_integer, size, within_limit};
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString, PyTuple};
pub use sequence::{each_item, is_scalar, items, pair_of_numbers, two_items};

use crate::error::{Label, OrRaise};

pub type Any<'a, 'py> = &'a Bound<'py, PyAny>;

/// Whether a value stands for one square or one piece, and not for a list of them.
#[pyfunction]
pub fn is_single(value: Any) -> PyResult<bool> {
    Ok(value.is_none() || value.is_instance_of::<PyString>() || pair_of_numbers(value)?.is_some())
}

pub fn text<'a>(value: Any<'a, '_>, label: Label) -> PyResult<&'a str> {
    let text = value.cast::<PyString>().map_err(|_| label.type_error("a text", value))?;
    text.to_str().map_err(|error| label.blame(value.py(), error))
}

pub fn parsed<T: FromStr<Err = Error>>(value: Any, label: Label) -> PyResult<T> {
    text(value, label)?.parse().or_blame(label)
}

#[inline]
pub fn place(value: Any, label: Label) -> PyResult<Place> {
    if value.is_instance_of::<PyString>() {
        return parsed(value, label);
    }
    Ok(Place::Numbers(two_integers(value, label)?))
}

/// The square, if the value is a tuple of two of Python's own integers within 64 bits.
#[inline]
pub fn plain_pair(value: Any) -> Option<Square> {
    let tuple = value.cast_exact::<PyTuple>().ok().filter(|tuple| tuple.len() == 2)?;
    let item =
        |index| tuple.get_borrowed_item(index).ok()?.cast_exact::<PyInt>().ok()?.extract().ok();
    Some(Square::new(item(0)?, item(1)?))
}

/// One square, several in one text, or any iterable of them.
pub fn places(value: Any, label: Label) -> PyResult<Vec<Place>> {
    if value.is_instance_of::<PyString>() {
        return notation::places(text(value, label)?).or_blame(label);
    }
    if pair_of_numbers(value)?.is_some() {
        return Ok(vec![place(value, label)?]);
    }
    each_item(value, label, place)
}

pub fn piece(value: Any, label: Label) -> PyResult<AnyPiece> {
    if value.is_instance_of::<PyString>() {
        return parsed(value, label);
    }
    let Square { x: a, y: b } = two_integers(value, label)?;
    big::Piece::new(a, b).map(AnyPiece::from).or_blame(label)
}

#[inline]
pub fn two_integers(value: Any, label: Label) -> PyResult<big::Square> {
    const EXPECTED: &str = "a pair of integers or a text";
    let Some([x, y]) = two_items(value)? else {
        return Err(match (items(value)?, value.len()) {
            (Some(_), Ok(length)) => {
                label.value_error(format_args!("must be {EXPECTED}, but its length is {length}"))
            }
            _ => label.type_error(EXPECTED, value),
        });
    };
    Ok(Square::new(integer(&x, label.item(0))?, integer(&y, label.item(1))?))
}
