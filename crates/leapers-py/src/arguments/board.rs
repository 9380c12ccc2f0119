//! Boards: an outline, or a grid in one of its forms.

use std::borrow::Cow;
use std::path::Path;

use leapers::notation::{GridFile, Legend, Letters, is_file_name};
use leapers::{Grid, Setting, Shape, limits};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFloat, PyInt, PyList, PyString};

use super::files::{read_bytes, read_file};
use super::{
    Any, Wanted, each_item, first_item, is_scalar, items, machine_integer, mask, pair_of_numbers,
    parsed, text, unlabelled,
};
use crate::arrays;
use crate::error::{Label, LimitError, OrRaise};

pub enum GivenBoard {
    Shape(Shape),
    /// A grid of text, and the name that messages give it.
    Text(GridFile, String),
    Array(Grid),
}

impl GivenBoard {
    /// Makes it the setting's board, and says whether it came as an array.
    pub fn put_into(self, setting: &mut Setting) -> bool {
        let is_array = matches!(self, Self::Array(_));
        match self {
            Self::Shape(shape) => setting.board = Some(shape.into()),
            Self::Text(file, name) => setting.set_grid(file, &name),
            Self::Array(grid) => setting.board = Some(grid.into()),
        }
        is_array
    }
}

/// `letters` gives those that may be asked for, if the board proves to be a grid of text.
pub fn board(
    value: Any,
    label: Label,
    wall: Option<&str>,
    letters: impl FnOnce() -> PyResult<Letters>,
) -> PyResult<GivenBoard> {
    let legend = || letters().map(|letters| Legend { wall: wall.map(String::from), letters });
    let board = match form(value, label, wall)? {
        Form::File => {
            let legend = legend()?;
            let (file, name) = read_file(value, |reader, name| {
                legend.read_file(reader).map_err(|error| error.at(name))
            })?;
            return Ok(GivenBoard::Text(file, name));
        }
        Form::Text(text) => {
            let legend = legend()?;
            let file = read_bytes(value.py(), &text, |reader| legend.read_file(reader))?;
            return Ok(GivenBoard::Text(file.or_blame(label)?, label.to_string()));
        }
        Form::Shape => GivenBoard::Shape(shape(value, label)?),
        Form::Array => GivenBoard::Array(mask::grid(value, label)?),
    };
    if wall.is_some() {
        let complaint = format_args!("names characters, but {label} is no grid of text");
        return Err(Label::new("wall").value_error(complaint));
    }
    Ok(board)
}

enum Form<'a> {
    Shape,
    File,
    Text(Cow<'a, [u8]>),
    Array,
}

fn form<'a>(value: Any<'a, '_>, label: Label, wall: Option<&str>) -> PyResult<Form<'a>> {
    if let Ok(string) = value.cast::<PyString>() {
        let string = string.to_string_lossy();
        return Ok(if string.trim().contains('\n') {
            Form::Text(string.into_owned().into_bytes().into())
        } else if is_file_name(&string, Path::exists) {
            Form::File
        } else {
            Form::Shape
        });
    } else if let Ok(bytes) = value.cast::<PyBytes>() {
        return Ok(Form::Text(bytes.as_bytes().into()));
    } else if is_scalar(value) {
        let is_path = !value.is_instance_of::<PyInt>() && value.hasattr("__fspath__")?;
        return Ok(if is_path { Form::File } else { Form::Shape });
    } else if mask::is_plain(value)? {
        return Ok(Form::Array);
    }
    // A frame is a grid whatever its labels, and so is any other array of two axes.
    let has_two_axes =
        value.getattr_opt("shape")?.is_some_and(|shape| matches!(shape.len(), Ok(2)));
    let first = if has_two_axes { None } else { first_item(value)? };
    if first.as_ref().is_some_and(|row| row.is_instance_of::<PyString>()) {
        return joined_lines(value, label).map(Form::Text);
    } else if first.is_some_and(|side| is_scalar(&side))
        && pair_of_numbers(&*unlabelled(value, label, Wanted::Pair)?)?.is_some()
    {
        if value.is_instance_of::<PyList>() {
            return Err(label.value_error(
                "is a list, which could mean two boards: write two sides as a tuple, \
                 (width, height), or give distances a board for each row as boards",
            ));
        }
        return Ok(Form::Shape);
    }
    let lines = arrays::helper(value.py(), "lines_of", (value, label.to_string(), wall))?;
    if lines.is_none() { Ok(Form::Array) } else { joined_lines(&lines, label).map(Form::Text) }
}

fn joined_lines(rows: Any, label: Label) -> PyResult<Cow<'static, [u8]>> {
    let (mut lines, mut squares) = (Vec::new(), 0);
    each_item(rows, label, |row, label| {
        let row = text(row, label)?.trim_end_matches(['\r', '\n']);
        squares += row.len() as u64;
        if squares > limits::SEARCH_SQUARES {
            let most = limits::SEARCH_SQUARES;
            return Err(LimitError::new_err(format!(
                "{label} is past the limit of {most} squares"
            )));
        }
        lines.try_reserve(row.len() + 1).or_raise()?;
        lines.extend_from_slice(row.as_bytes());
        lines.push(b'\n');
        Ok(())
    })?;
    Ok(lines.into())
}

/// A side, two sides, or a text such as `3xinf`.
pub fn shape(value: Any, label: Label) -> PyResult<Shape> {
    if value.is_instance_of::<PyString>() {
        return parsed(value, label);
    }
    let value = &*unlabelled(value, label, Wanted::Pair)?;
    let (width, height) = match pair_of_numbers(value)? {
        Some([width, height]) => (side(&width, label.item(0))?, side(&height, label.item(1))?),
        None if value.is_none() || !is_scalar(value) => {
            const EXPECTED: &str = "a side, two sides or a text";
            return Err(match (items(value)?, value.len()) {
                (Some(_), Ok(length)) => label
                    .value_error(format_args!("must be {EXPECTED}, but its length is {length}")),
                _ => label.type_error(EXPECTED, value),
            });
        }
        None => side(value, label).map(|side| (side, side))?,
    };
    Shape::new(width, height).or_blame(label)
}

fn side(value: Any, label: Label) -> PyResult<Option<i64>> {
    let is_endless =
        value.is_none() || value.cast::<PyFloat>().is_ok_and(|side| side.value() == f64::INFINITY);
    (!is_endless).then(|| machine_integer(value, label)).transpose()
}
