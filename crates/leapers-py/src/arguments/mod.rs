//! Python's values as the library's. Every error names the argument.

mod board;
mod files;
mod mask;
mod number;
mod sequence;
mod squares;

use std::str::FromStr;

pub use board::{board, shape};
use leapers::big::{self, AnyPiece, BigInt};
use leapers::{Error, Move, Moves, Run, Square};
pub use number::{integer, machine_integer, size, within_limit};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PySet, PyString};
pub use sequence::{
    Wanted, axis_named, each_item, first_item, has_parts, is_builtin, is_scalar, items,
    pair_of_numbers, two_items, unlabelled,
};
pub use squares::{Squares, add_blocks, add_mask, is_block_file, place, plain_pair};

use crate::error::{Label, OrRaise};

pub type Any<'a, 'py> = &'a Bound<'py, PyAny>;

/// Whether a value stands for one square or one piece, and not for a list of them.
pub fn is_entry(value: Any) -> PyResult<bool> {
    Ok(value.is_none() || value.is_instance_of::<PyString>() || pair_of_numbers(value)?.is_some())
}

/// The same for the whole argument of this name.
#[pyfunction]
pub fn is_single(value: Any, name: &str) -> PyResult<bool> {
    is_entry(&*unlabelled(value, Label::new(name), Wanted::Pairs)?)
}

pub fn truth(value: Any, label: Label) -> PyResult<bool> {
    let is_numpys = || value.get_type().name().is_ok_and(|name| name == "bool" || name == "bool_");
    if value.is_instance_of::<PyBool>() || is_numpys() {
        return value.is_truthy();
    }
    Err(label.type_error("True or False", value))
}

pub fn text<'a>(value: Any<'a, '_>, label: Label) -> PyResult<&'a str> {
    let text = value.cast::<PyString>().map_err(|_| label.type_error("a text", value))?;
    text.to_str().map_err(|error| label.blame(value.py(), error))
}

pub fn parsed<T: FromStr<Err = Error>>(value: Any, label: Label) -> PyResult<T> {
    text(value, label)?.parse().or_blame(label)
}

/// A text, the two leaps of a leaper, or a list of exact moves.
pub fn piece(value: Any, label: Label) -> PyResult<AnyPiece> {
    if value.is_instance_of::<PyString>() {
        return parsed(value, label);
    }
    let value = &*unlabelled(value, label, Wanted::Pair)?;
    let first = first_item(value)?;
    if first.as_ref().is_some_and(|first| first.is_instance_of::<PyString>()) {
        return Err(label.type_error("one text, such as 'knight+camel', or numbers", value));
    }
    if value.is_instance_of::<PySet>() || first.is_some_and(|first| has_parts(&first)) {
        let leaps =
            each_item(value, label, |step, label| machine_pair(step, label).map(Move::Leap))?;
        return Moves::new(leaps).map(AnyPiece::Moves).or_blame(label);
    }
    let Square { x: a, y: b } = two_integers(value, label)?;
    big::Piece::new(a, b).map(AnyPiece::from).or_blame(label)
}

/// Two integers of up to 10^18.
pub fn machine_pair(value: Any, label: Label) -> PyResult<Square> {
    let Square { x, y } = two_integers(value, label)?;
    Ok(Square::new(within_limit(&x, label.item(0))?, within_limit(&y, label.item(1))?))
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
    let value = &*unlabelled(value, label, Wanted::Pair)?;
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
