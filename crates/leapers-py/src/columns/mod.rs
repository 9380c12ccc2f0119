//! The arguments of `distances`: columns that broadcast, and are copied out a slab at a time.
//!
//! So any type and any stride cost one pass in the cache, and a thread that writes to an array
//! meanwhile cannot change a row that was checked.

mod broadcast;
mod listed;
mod numeric;

pub use broadcast::{Rows, common_shape, unravel};
use leapers::Shape;
pub use numeric::Numbers;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{self, Any, Wanted};
use crate::error::{Label, OrRaise};

/// Two coordinates, or the two leaps of a piece.
pub type Pair = [i64; 2];

/// Copies a column's entries, from the given one on, until the slice is full.
type Copier<'a, T> = Box<dyn Fn(usize, &mut [T]) + Sync + 'a>;

/// Squares or pieces.
pub struct Column<'py> {
    pub name: &'static str,
    /// The axes that broadcast. The pairs' own axis is not one of them.
    pub shape: Vec<usize>,
    entries: Entries<'py>,
}

enum Entries<'py> {
    Listed(Vec<Pair>),
    Numeric(Numbers<'py>),
}

impl<'py> Column<'py> {
    /// `read` takes each entry that is not a row of a numeric array.
    pub fn new(
        value: Any<'_, 'py>,
        name: &'static str,
        read: impl FnMut(Any, Label) -> PyResult<Pair>,
    ) -> PyResult<Self> {
        let value = &*arguments::unlabelled(value, Label::new(name), Wanted::Pairs)?;
        let Some((mut shape, numbers)) = Numbers::of(value, name)? else {
            let (shape, entries) = listed::read(value, name, arguments::is_entry, read)?;
            return Ok(Self { name, shape, entries: Entries::Listed(entries) });
        };
        if shape != [0] && shape.pop_if(|&mut last| last == 2).is_none() {
            let shape = broadcast::written(&shape);
            let complaint = format_args!("must have the shape (n, 2) or (2,), not {shape}");
            return Err(Label::new(name).value_error(complaint));
        }
        Ok(Self { name, shape, entries: Entries::Numeric(numbers) })
    }

    pub fn of_one(name: &'static str, entry: Pair) -> Self {
        Self { name, shape: Vec::new(), entries: Entries::Listed(vec![entry]) }
    }

    /// Whether any entry was given as a row of an array.
    pub fn is_numeric(&self) -> bool {
        matches!(self.entries, Entries::Numeric(_))
    }

    /// The column, stretched to the common shape. A caller's array is read in place only if
    /// `any_value_is_harmless`, since another thread may write to it.
    pub fn rows<'a>(&'a self, common: &'a [usize], any_value_is_harmless: bool) -> Rows<'a, Pair> {
        let (copier, in_place) = match &self.entries {
            Entries::Listed(entries) => (copier_of(entries), Some(&entries[..])),
            Entries::Numeric(numbers) => {
                (numbers.copier(), numbers.as_pairs().filter(|_| any_value_is_harmless))
            }
        };
        Rows::new(&self.shape, common, copier, [0, 0]).read_in_place(in_place)
    }

    /// Raises if a number of this row is not an exact integer.
    pub fn check(&self, common: &[usize], row: usize) -> PyResult<()> {
        let Entries::Numeric(numbers) = &self.entries else { return Ok(()) };
        let entry = broadcast::entry_of(row, &self.shape, common);
        (0..2).try_for_each(|axis| {
            let mut index = broadcast::unravel(entry, &self.shape);
            index.push(axis);
            numbers.get(entry, axis).map(drop).or_blame(format_args!("{}{index:?}", self.name))
        })
    }
}

/// A board for each row.
pub struct Boards {
    pub shape: Vec<usize>,
    pub outlines: Vec<Shape>,
}

impl Boards {
    pub const NAME: &str = "boards";

    /// Numbers are sides. In a list or an array of more than one axis, the last has one side, or
    /// the width and the height.
    pub fn new(value: Any) -> PyResult<Self> {
        let label = Label::new(Self::NAME);
        let value = &*arguments::unlabelled(value, label, Wanted::Boards)?;
        if let Some((mut shape, numbers)) = Numbers::of(value, Self::NAME)? {
            let last = shape.last().copied().filter(|_| shape.len() > 1);
            let is_pairs = last == Some(2);
            shape.truncate(shape.len() - usize::from(is_pairs));
            if last.is_none_or(|last| last <= 2)
                && let Some(outlines) = numbers.outlines(shape.iter().product(), is_pairs)?
            {
                return Ok(Self { shape, outlines });
            }
        }
        if value.is_instance_of::<PyTuple>() && arguments::pair_of_numbers(value)?.is_some() {
            return Err(label.value_error(
                "could be one board or two: give one board as board, and two as a list",
            ));
        }
        let is_entry = |item: Any| {
            let Some(mut parts) = arguments::items(item)? else { return Ok(true) };
            let has_numbers = parts.next().transpose()?.is_some_and(|z| arguments::is_scalar(&z));
            Ok(has_numbers && !item.is(value) && item.len()? > 1)
        };
        let (shape, outlines) = listed::read(value, Self::NAME, is_entry, arguments::shape)?;
        Ok(Self { shape, outlines })
    }

    pub fn rows<'a>(&'a self, common: &'a [usize]) -> Rows<'a, Shape> {
        Rows::new(&self.shape, common, copier_of(&self.outlines), Shape::PLANE)
    }
}

fn copier_of<T: Copy + Sync>(entries: &[T]) -> Copier<'_, T> {
    Box::new(|first, out| out.copy_from_slice(&entries[first..][..out.len()]))
}
