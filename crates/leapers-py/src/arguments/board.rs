//! Boards: an outline, or a grid in one of its forms.

use std::path::Path;

use leapers::notation::{self, Legend, Letters, Place, is_file_name};
use leapers::{Board, Grid, Shape, Square};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFloat, PyList, PyString};

use super::{
    Any, first_item, grid, is_scalar, items, machine_integer, pair_of_numbers, parsed, text,
    unlabelled,
};
use crate::error::{Label, OrRaise};

/// A board, with what its `Board` does not tell of the way it was given.
pub struct GivenBoard {
    pub board: Board,
    /// NumPy counts from 0 and boards from 1, so an array has no default base.
    pub is_array: bool,
    pub letters: Vec<(char, Square<usize>)>,
}

impl From<Shape> for GivenBoard {
    fn from(shape: Shape) -> Self {
        Self { board: shape.into(), is_array: false, letters: Vec::new() }
    }
}

impl From<Grid> for GivenBoard {
    fn from(grid: Grid) -> Self {
        Self { letters: grid.letters().to_vec(), is_array: false, board: grid.into() }
    }
}

/// What the characters of a grid of text mean.
#[derive(Clone, Copy)]
pub struct Marks<'a, 'py> {
    pub wall: Option<&'a str>,
    /// The squares that will be asked about, if they are known. Any other letter is then an error.
    pub ends: Option<&'a [Any<'a, 'py>]>,
}

impl Marks<'_, '_> {
    fn legend(self) -> PyResult<Legend> {
        let wall = self.wall.map(String::from);
        let Some(ends) = self.ends else { return Ok(Legend { wall, letters: Letters::Any }) };
        let mut letters = Vec::new();
        // Whatever is faulty here is reported when the ends are read.
        let mut note = |end: Any| {
            let places = end.extract().ok().and_then(|text: &str| notation::places(text).ok());
            let is_letter = |place: &Place| matches!(place, Place::Letter(_));
            letters.extend(places.into_iter().flatten().filter(is_letter));
        };
        for &end in ends {
            note(end);
            if !grid::is_plain_array(end)? {
                items(end)?
                    .into_iter()
                    .flatten()
                    .try_for_each(|item| item.map(|end| note(&end)))?;
            }
        }
        Ok(Legend { wall, letters: Letters::among(&letters) })
    }
}

pub fn board(value: Any, label: Label, marks: Marks) -> PyResult<GivenBoard> {
    // A frame is a grid here, whatever its labels.
    let sides = if matches!(value.len(), Ok(2))
        && !grid::is_plain_array(value)?
        && first_item(value)?.is_some_and(|first| is_scalar(&first))
    {
        Some(unlabelled(value, label)?)
    } else {
        None
    };
    let value = sides.as_deref().unwrap_or(value);
    if let Some(grid) = grid_of_text(value, label, marks)? {
        return Ok(grid.into());
    }
    if marks.wall.is_some() {
        let complaint = format_args!("names characters, but {label} is no grid of text");
        return Err(Label::new("wall").value_error(complaint));
    }
    let is_pair = pair_of_numbers(value)?.is_some();
    if is_pair && value.is_instance_of::<PyList>() {
        return Err(label.value_error(
            "is a list, which could mean two boards: write two sides as a tuple, \
             (width, height), or give distances a board for each row as boards",
        ));
    }
    if is_pair || value.is_instance_of::<PyString>() || is_scalar(value) {
        return shape(value, label).map(GivenBoard::from);
    }
    Ok(GivenBoard { is_array: true, ..grid::of_array(value, label)?.into() })
}

/// A side, two sides, or a text such as `3xinf`.
pub fn shape(value: Any, label: Label) -> PyResult<Shape> {
    if value.is_instance_of::<PyString>() {
        return parsed(value, label);
    }
    let value = &*unlabelled(value, label)?;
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

/// The grid, if the value is a file's name or bytes, several lines, or rows as texts or characters.
fn grid_of_text(value: Any, label: Label, marks: Marks) -> PyResult<Option<Grid>> {
    let py = value.py();
    let read = |bytes: &[u8]| grid::of_bytes(py, bytes, label, marks.legend()?);
    if let Ok(string) = value.cast::<PyString>() {
        let string = string.to_string_lossy();
        if string.trim().contains('\n') {
            return read(string.as_bytes()).map(Some);
        }
        let is_file = is_file_name(&string, Path::exists);
        return is_file.then(|| grid::of_file(py, value.extract()?, marks.legend()?)).transpose();
    }
    if let Ok(bytes) = value.cast::<PyBytes>() {
        return read(bytes.as_bytes()).map(Some);
    }
    if value.hasattr("__fspath__")? {
        return grid::of_file(py, value.extract()?, marks.legend()?).map(Some);
    }
    let (joined, mut lines) = (grid::joined_rows(value, label, marks.wall)?, Vec::new());
    if joined.is_none() && grid::is_plain_array(value)? {
        return Ok(None);
    }
    for (index, row) in items(joined.as_ref().unwrap_or(value))?.into_iter().flatten().enumerate() {
        let row = row?;
        if index == 0 && !row.is_instance_of::<PyString>() {
            break;
        }
        let row = text(&row, label.item(index))?.trim_end_matches(['\r', '\n']);
        grid::check_area(lines.len() + row.len() - index, label)?;
        lines.try_reserve(row.len() + 1).or_raise()?;
        lines.extend_from_slice(row.as_bytes());
        lines.push(b'\n');
    }
    (!lines.is_empty()).then(|| read(&lines)).transpose()
}
