//! NumPy's broadcasting, without the copies.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::Copier;

/// The shape to which these named shapes all stretch.
pub fn common_shape(columns: &[(&str, &[usize])]) -> PyResult<Vec<usize>> {
    let mut common = vec![1; columns.iter().map(|(_, shape)| shape.len()).max().unwrap_or(0)];
    for (_, shape) in columns {
        for (length, &own) in common.iter_mut().rev().zip(shape.iter().rev()) {
            if *length == 1 {
                *length = own;
            } else if own != 1 && own != *length {
                let several = columns.iter().filter(|(_, shape)| !shape.is_empty());
                let shapes: Vec<_> =
                    several.map(|(name, shape)| format!("{name} {}", written(shape))).collect();
                return Err(PyValueError::new_err(format!(
                    "the rows have shapes that do not broadcast: {}",
                    shapes.join(", ")
                )));
            }
        }
    }
    Ok(common)
}

/// A shape as Python prints it.
pub fn written(shape: &[usize]) -> String {
    let lengths: Vec<_> = shape.iter().map(usize::to_string).collect();
    format!("({}{})", lengths.join(", "), if shape.len() == 1 { "," } else { "" })
}

/// The index along each axis of an entry that is counted row by row.
pub fn unravel(mut entry: usize, shape: &[usize]) -> Vec<usize> {
    let mut index = vec![0; shape.len()];
    for (place, &length) in index.iter_mut().zip(shape).rev() {
        (*place, entry) = (entry % length, entry / length);
    }
    index
}

/// The entry of a column of the shape `own` that serves a row of the common shape.
pub fn entry_of(mut row: usize, own: &[usize], common: &[usize]) -> usize {
    let (mut entry, mut stride) = (0, 1);
    for (&own_length, &length) in own.iter().rev().zip(common.iter().rev()) {
        entry += if own_length == 1 { 0 } else { row % length * stride };
        (row, stride) = (row / length, stride * own_length);
    }
    entry
}

/// A column stretched to the common shape, which any thread may read.
pub struct Rows<'a, T> {
    own: &'a [usize],
    common: &'a [usize],
    copier: Copier<'a, T>,
    /// The entries, if they need no copying.
    in_place: Option<&'a [T]>,
    /// What a new buffer is filled with.
    blank: T,
}

impl<'a, T: Copy> Rows<'a, T> {
    pub(super) fn new(
        own: &'a [usize],
        common: &'a [usize],
        copier: Copier<'a, T>,
        blank: T,
    ) -> Self {
        Self { own, common, copier, in_place: None, blank }
    }

    pub(super) fn read_in_place(self, in_place: Option<&'a [T]>) -> Self {
        Self { in_place, ..self }
    }

    /// The entries for `count` rows from `first` on, or just one if it serves them all.
    pub fn slab<'b>(&'b self, first: usize, count: usize, buffer: &'b mut Vec<T>) -> &'b [T] {
        let entries: usize = self.own.iter().product();
        let (first, count) = if entries == 1 { (0, 1) } else { (first, count) };
        let is_in_order = entries == 1 || entries == self.common.iter().product::<usize>();
        if let (true, Some(all)) = (is_in_order, self.in_place) {
            return &all[first..][..count];
        }
        buffer.resize(count, self.blank);
        if is_in_order {
            (self.copier)(first, buffer);
            return buffer;
        }
        // Along the last axis the entries either follow each other, or are all the same.
        let (line, mut done) = (self.common.last().copied().unwrap_or(1), 0);
        while done < count {
            let (row, entry) = (first + done, entry_of(first + done, self.own, self.common));
            let part = &mut buffer[done..count.min(done + line - row % line)];
            if self.own.last() == Some(&1) {
                (self.copier)(entry, &mut part[..1]);
                let only = part[0];
                part.fill(only);
            } else {
                (self.copier)(entry, part);
            }
            done += part.len();
        }
        buffer
    }
}
