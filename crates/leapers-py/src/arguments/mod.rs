//! Python's values as the library's. Every error names the argument.

mod board;
mod grid;
mod number;
mod sequence;

use std::str::FromStr;

pub use board::{GivenBoard, Marks, board, shape};
use leapers::big::{self, AnyPiece, BigInt};
use leapers::notation::{self, Place};
use leapers::{Error, Run, Square};
pub use number::{integer, machine_integer, size, within_limit};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString, PyTuple};
pub use sequence::{
    arranged, each_item, is_labelled, is_scalar, is_unusual, items, pair_of_numbers, pairs,
    two_items,
};

use crate::arrays;
use crate::error::{Label, OrRaise};

pub type Any<'a, 'py> = &'a Bound<'py, PyAny>;

/// Whether a value stands for one square or one piece, and not for a list of them.
pub fn is_entry(value: Any) -> PyResult<bool> {
    Ok(value.is_none() || value.is_instance_of::<PyString>() || pair_of_numbers(value)?.is_some())
}

/// The same for a whole argument, where a column of two numbers is two rows.
#[pyfunction]
pub fn is_single(value: Any) -> PyResult<bool> {
    let py = value.py();
    let is_column =
        || arrays::frames(py)?.call_method1(intern!(py, "is_column"), (value,))?.is_truthy();
    Ok(is_entry(value)? && !(is_labelled(value)? && is_column()?))
}

pub fn truth(value: Any, label: Label) -> PyResult<bool> {
    value.extract().map_err(|_| label.type_error("True or False", value))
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
    let value = &*pairs(value, label)?;
    if pair_of_numbers(value)?.is_some() {
        return Ok(vec![place(value, label)?]);
    }
    each_item(value, label, place)
}

pub fn piece(value: Any, label: Label) -> PyResult<AnyPiece> {
    if value.is_instance_of::<PyString>() {
        return parsed(value, label);
    }
    let lists_pieces = || {
        let first = items(value).ok().flatten().and_then(|mut items| items.next()?.ok());
        let is_digits =
            |z: Any| z.extract().is_ok_and(|text: &str| notation::integer(text).is_ok());
        first.is_some_and(|first| !is_scalar(&first) && !is_digits(&first))
    };
    let Square { x: a, y: b } = two_integers(value, label).map_err(|error| match lists_pieces() {
        true => PyTypeError::new_err(format!(
            "{label} is a list, not one piece: write a union as 'knight+camel' or '1,2+1,3', and \
             exact moves as 'only 1,2 2,1'"
        )),
        false => error,
    })?;
    big::Piece::new(a, b).map(AnyPiece::from).or_blame(label)
}

/// A list of pairs of a count and a list of moves.
pub fn runs(value: Any, label: Label) -> PyResult<Vec<Run<BigInt>>> {
    each_item(value, label, |run, label| {
        let [repeat, moves] = two_items(run)?
            .ok_or_else(|| label.type_error("a pair of a count and a list of moves", run))?;
        let repeat = integer(&repeat, label.item(0))?;
        if repeat < 1.into() {
            return Err(label.item(0).value_error("must be at least 1"));
        }
        Ok(Run { repeat, moves: each_item(&moves, label.item(1), two_integers)? })
    })
}

#[inline]
pub fn two_integers(value: Any, label: Label) -> PyResult<big::Square> {
    const EXPECTED: &str = "a pair of integers or a text";
    let Some([x, y]) = two_items(value)? else {
        return Err(match (items(value)?, value.len()) {
            (Some(_), Ok(2)) => label.value_error(
                "is a column of numbers: if its two rows are one pair, make it a tuple",
            ),
            (Some(_), Ok(length)) => {
                label.value_error(format_args!("must be {EXPECTED}, but its length is {length}"))
            }
            _ => label.type_error(EXPECTED, value),
        });
    };
    Ok(Square::new(integer(&x, label.item(0))?, integer(&y, label.item(1))?))
}
