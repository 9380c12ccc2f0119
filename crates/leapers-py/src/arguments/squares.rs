//! One square or several, in every form that starts, targets and `block` may take.

use std::path::Path;

use leapers::notation::{self, Place, is_file_name};
use leapers::{Board, Grid, Setting, Square, big};
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString, PyTuple};

use super::files::read_file;
use super::{
    Any, Wanted, each_item, is_builtin, mask, pair_of_numbers, parsed, text, two_integers,
    unlabelled,
};
use crate::error::{Label, OrRaise};

/// The square, if the value is a tuple of two of Python's own integers within 64 bits.
#[inline]
pub fn plain_pair(value: Any) -> Option<Square> {
    let tuple = value.cast_exact::<PyTuple>().ok().filter(|tuple| tuple.len() == 2)?;
    let item =
        |index| tuple.get_borrowed_item(index).ok()?.cast_exact::<PyInt>().ok()?.extract().ok();
    Some(Square::new(item(0)?, item(1)?))
}

#[inline]
pub fn place(value: Any, label: Label) -> PyResult<Place> {
    if let Some(Square { x, y }) = plain_pair(value) {
        Ok(Place::Numbers(big::square(x, y)))
    } else if value.is_instance_of::<PyString>() {
        parsed(value, label)
    } else {
        two_integers(value, label).map(Place::Numbers)
    }
}

pub enum Squares {
    Places(Vec<Place>),
    /// The grid's blocked squares are the ones meant.
    Mask(Grid),
}

impl Squares {
    /// One square, a text, any iterable of those, or a mask.
    pub fn read(value: Any, label: Label) -> PyResult<Self> {
        if mask::is_mask(value)? {
            return mask::grid(value, label).map(Self::Mask);
        }
        let mut places = Vec::new();
        let mut add = |item: Any, label: Label| {
            places.try_reserve(1).or_raise()?;
            match item.is_instance_of::<PyString>() {
                true => places.extend(notation::places(text(item, label)?).or_blame(label)?),
                false => places.push(place(item, label)?),
            }
            Ok(())
        };
        let value = &*unlabelled(value, label, Wanted::Pairs)?;
        if value.is_instance_of::<PyString>() || pair_of_numbers(value)?.is_some() {
            add(value, label)?;
        } else {
            each_item(value, label, add)?;
        }
        Ok(Self::Places(places))
    }

    /// The squares as they were written. A mask has none.
    pub fn places(&self) -> &[Place] {
        match self {
            Self::Places(places) => places,
            Self::Mask(_) => &[],
        }
    }

    /// Where they lie as the ends of routes. `role` is `start` or `target`.
    pub fn locate_small(&self, board: &Board, role: &str) -> leapers::Result<Vec<Square>> {
        match self {
            Self::Places(places) => board.locate_all_small(places, role),
            Self::Mask(mask) => board.free_squares_of(mask),
        }
    }

    /// The same for squares of any size.
    pub fn locate(&self, board: &Board, role: &str) -> leapers::Result<Vec<big::Square>> {
        let Self::Places(places) = self else {
            let (small, mut wide) = (self.locate_small(board, role)?, Vec::new());
            wide.try_reserve_exact(small.len())?;
            wide.extend(small.into_iter().map(|Square { x, y }| big::square(x, y)));
            return Ok(wide);
        };
        board.locate_all(places, role)
    }
}

/// Whether the argument `block` names a file.
pub fn is_block_file(value: Any) -> PyResult<bool> {
    let is_file = |text: &str| notation::places(text).is_err() && is_file_name(text, Path::exists);
    Ok(value.extract().is_ok_and(is_file) || !is_builtin(value) && value.hasattr("__fspath__")?)
}

/// Adds the argument `block` to a setting. A mask must wait for the board, and so is returned.
pub fn add_blocks(setting: &mut Setting, value: Any) -> PyResult<Option<Grid>> {
    if is_block_file(value)? {
        read_file(value, |reader, name| setting.add_block_file(reader, name))?;
        return Ok(None);
    }
    match Squares::read(value, Label::new("block"))? {
        Squares::Places(places) => setting.blocks = places,
        Squares::Mask(mask) => return Ok(Some(mask)),
    }
    Ok(None)
}

/// Blocks a mask's squares on the setting's board.
pub fn add_mask(setting: &mut Setting, mask: &Grid) -> PyResult<()> {
    let label = Label::new("block");
    let board =
        setting.board.take().ok_or_else(|| label.value_error("is a mask, which needs a board"))?;
    setting.board = Some(board.with_blocked_mask(mask).or_blame(label)?);
    Ok(())
}
