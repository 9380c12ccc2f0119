//! Arrays and frames of numbers, read where they lie, whatever their type and strides.

use std::any::TypeId;
use std::borrow::Cow;
use std::iter::zip;

use bytemuck::Pod;
use leapers::notation::whole_float;
use leapers::{Error, Shape};
use numpy::ndarray::{ArrayView2, ArrayViewMut1, Axis, Slice, Zip};
use numpy::{Element, PyArray2, PyArrayMethods, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use super::{Copier, Pair};
use crate::arguments::{self, Any};
use crate::arrays;
use crate::error::OrRaise;

/// Stands in a slab for a number that is no exact integer. It is past the library's limit, so
/// its row is refused, and only then is the cause looked up.
const FAULTY: i64 = i64::MAX;

/// Rows of numbers: one array of one or two columns, or two arrays of one.
pub struct Numbers<'py>(Vec<Box<dyn Part + 'py>>);

impl<'py> Numbers<'py> {
    /// The numbers and their whole shape, unless the value must be read entry by entry.
    pub fn of(value: Any<'_, 'py>, name: &str) -> PyResult<Option<(Vec<usize>, Self)>> {
        if let Some(pairs) = plain_pairs(value)? {
            return Ok(Some((pairs.shape().to_vec(), Self(vec![Box::new(pairs)]))));
        }
        if arguments::is_builtin(value) || arguments::is_scalar(value) || !arrays::is_array(value)?
        {
            return Ok(None);
        }
        let found = arrays::helper(value.py(), "numbers", (value, name))?;
        if found.is_none() {
            return Ok(None);
        }
        let (shape, parts): (Bound<PyTuple>, Bound<PyList>) = found.extract()?;
        let shape = shape.iter().map(|length| length.extract()).collect::<PyResult<_>>()?;
        Ok(Some((shape, Self(parts.iter().map(|array| part(&array)).collect::<PyResult<_>>()?))))
    }

    pub fn copier(&self) -> Copier<'_, Pair> {
        match &self.0[..] {
            [xs, ys] => {
                let (xs, ys) = (xs.copier(0), ys.copier(1));
                Box::new(move |first, out| [&xs, &ys].into_iter().for_each(|copy| copy(first, out)))
            }
            parts => parts[0].copier(0),
        }
    }

    /// The rows, if they lie in memory as the library takes them.
    pub fn as_pairs(&self) -> Option<&[Pair]> {
        self.0[0].as_pairs()
    }

    pub fn get(&self, row: usize, axis: usize) -> leapers::Result<i64> {
        match &self.0[..] {
            [both] => both.get(row, axis),
            parts => parts[axis].get(row, 0),
        }
    }

    fn first_rows(&self, count: usize) -> PyResult<Vec<Pair>> {
        let mut rows = Vec::new();
        rows.try_reserve_exact(count).or_raise()?;
        rows.resize(count, [0, 0]);
        self.copier()(0, &mut rows);
        Ok(rows)
    }

    /// So many rows of two numbers, unless one may be faulty.
    pub fn exact_pairs(&self, count: usize) -> PyResult<Option<Cow<'_, [Pair]>>> {
        if let Some(pairs) = self.as_pairs() {
            return Ok(Some(pairs.into()));
        }
        let rows = self.first_rows(count)?;
        Ok((!rows.as_flattened().contains(&FAULTY)).then_some(rows.into()))
    }

    /// So many boards, whose sides are the rows or else the single numbers. `None` means that a
    /// side is endless or faulty.
    pub fn outlines(&self, count: usize, is_pairs: bool) -> PyResult<Option<Vec<Shape>>> {
        let columns = self.0.iter().map(|part| part.columns()).sum();
        let mut outlines = Vec::new();
        outlines.try_reserve_exact(count).or_raise()?;
        let rows = self.first_rows(if is_pairs { count } else { count / columns })?;
        if is_pairs {
            outlines.extend(rows.iter().map_while(|&[x, y]| Shape::rectangle(x, y).ok()));
        } else {
            let sides = rows.iter().flat_map(|row| &row[..columns]);
            outlines.extend(sides.map_while(|&side| Shape::rectangle(side, side).ok()));
        }
        Ok((outlines.len() == count).then_some(outlines))
    }
}

/// The usual array, of `int64` and the shape (n, 2). It needs no help from Python, which would take
/// as long as a small call.
fn plain_pairs<'py>(value: Any<'_, 'py>) -> PyResult<Option<PyReadonlyArray2<'py, i64>>> {
    if arguments::is_builtin(value)
        || arrays::bare(value)?.is_none()
        || value.cast::<PyArray2<i64>>().is_err()
    {
        return Ok(None);
    }
    // A view of our own keeps its shape, whatever another thread does to the array's.
    let view = value.call_method0("view")?.cast_into::<PyArray2<i64>>()?;
    let is_plain = view.shape()[1] == 2 && view.is_aligned();
    Ok(is_plain.then(|| view.try_readonly()).transpose()?)
}

/// A 2-D array of any type of number.
trait Part {
    fn columns(&self) -> usize;

    fn as_pairs(&self) -> Option<&[Pair]>;

    fn get(&self, row: usize, column: usize) -> leapers::Result<i64>;

    /// Two columns fill whole pairs, and one fills their given axis.
    fn copier(&self, axis: usize) -> Copier<'_, Pair>;
}

impl<T: Number> Part for PyReadonlyArray2<'_, T> {
    fn columns(&self) -> usize {
        self.shape()[1]
    }

    fn as_pairs(&self) -> Option<&[Pair]> {
        let numbers = self.as_array().to_slice().filter(|_| self.columns() == 2)?;
        (TypeId::of::<T>() == TypeId::of::<i64>()).then(|| bytemuck::cast_slice(numbers))
    }

    fn get(&self, row: usize, column: usize) -> leapers::Result<i64> {
        self.as_array()[[row, column]].whole()
    }

    fn copier(&self, axis: usize) -> Copier<'_, Pair> {
        let all = self.as_array();
        Box::new(move |first, out| {
            copy(all.slice_axis(Axis(0), Slice::from(first..first + out.len())), axis, out);
        })
    }
}

/// Numbers that lie side by side, as in C's order or Fortran's, get loops that can be vectorised.
fn copy<T: Number>(rows: ArrayView2<T>, axis: usize, out: &mut [Pair]) {
    let whole = |number: &T| number.whole().unwrap_or(FAULTY);
    if rows.ncols() == 1 {
        ArrayViewMut1::from(out).zip_mut_with(&rows.column(0), |pair, z| pair[axis] = whole(z));
    } else if let Some(numbers) = rows.as_slice() {
        out.as_flattened_mut().iter_mut().zip(numbers).for_each(|(slot, z)| *slot = whole(z));
    } else {
        let (xs, ys) = (rows.column(0), rows.column(1));
        let set = |pair: &mut Pair, x: &T, y: &T| *pair = [whole(x), whole(y)];
        match xs.as_slice().zip(ys.as_slice()) {
            Some((xs, ys)) => zip(out, zip(xs, ys)).for_each(|(pair, (x, y))| set(pair, x, y)),
            None => Zip::from(ArrayViewMut1::from(out)).and(xs).and(ys).for_each(set),
        }
    }
}

trait Number: Element + Pod {
    fn whole(self) -> leapers::Result<i64>;
}

macro_rules! numbers {
    (integers: $($integer:ty),*; floats: $($float:ty),*) => {
        $(impl Number for $integer {
            #[inline]
            fn whole(self) -> leapers::Result<i64> {
                i64::try_from(self).map_err(|_| Error::TooLarge(format!("{self} is past 10^18")))
            }
        })*

        $(impl Number for $float {
            #[inline]
            fn whole(self) -> leapers::Result<i64> {
                whole_float(self.into(), <$float>::MANTISSA_DIGITS)
            }
        })*

        fn part<'py>(array: Any<'_, 'py>) -> PyResult<Box<dyn Part + 'py>> {
            numbers!(borrow array as $($integer),*, $($float),*);
            Err(Error::Internal("an array of an unknown type".into())).or_raise()
        }
    };
    (borrow $array:ident as $($number:ty),*) => {
        $(if let Ok(typed) = $array.cast::<PyArray2<$number>>() {
            return Ok(Box::new(typed.try_readonly()?));
        })*
    };
}

numbers!(integers: i64, i32, i16, i8, u64, u32, u16, u8; floats: f64, f32);
