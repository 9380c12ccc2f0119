//! One line of a grid file, as squares.

use unicode_segmentation::UnicodeSegmentation;

use super::legend::mark;
use crate::notation::text::{Separator, is_missing};

pub struct Row<'a> {
    /// The empty cells that were trimmed from its beginning.
    pub indent: usize,
    /// A line with no separator is one cell.
    pub cells: Vec<&'a [u8]>,
    pub separator: Option<Separator>,
}

impl<'a> Row<'a> {
    /// Splits a line, with its end, at the first of the separators that it holds.
    pub fn whole(line: &'a [u8], separators: &[Separator]) -> Self {
        let separator = separators.iter().copied().find(|one| line.contains(&one.byte()));
        let mut cells = Vec::new();
        let is_split = (separator.is_some() || line.starts_with(b"\""))
            && matches!(separator.unwrap_or(Separator::TAB).split(line, &mut cells), Ok(Some(_)));
        if !is_split {
            cells = vec![line.strip_suffix(b"\n").unwrap_or(line)];
        }
        Self { indent: 0, cells, separator }
    }

    /// The row without the empty cells at its ends.
    pub fn trimmed(self) -> Self {
        let Self { mut cells, separator, .. } = self;
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        let indent = cells.iter().take_while(|cell| cell.is_empty()).count();
        cells.drain(..indent);
        Self { indent, cells, separator }
    }

    pub fn drop_label(&mut self) {
        self.cells.drain(..self.cells.len().min(1));
    }

    pub fn squares(&self) -> Box<dyn Iterator<Item = &'a [u8]> + '_> {
        match self.cells[..] {
            [only] => Self::squares_in(only),
            _ => Box::new(self.cells.iter().copied()),
        }
    }

    /// The squares that are run together in a cell: its characters, as a reader sees them.
    pub fn squares_in(cell: &'a [u8]) -> Box<dyn Iterator<Item = &'a [u8]> + 'a> {
        match cell {
            _ if mark(cell).is_some() => Box::new([cell].into_iter()),
            _ if cell.is_ascii() => Box::new(cell.chunks(1)),
            _ => Box::new(cell.utf8_chunks().flat_map(|chunk| {
                chunk.valid().graphemes(true).map(str::as_bytes).chain(chunk.invalid().chunks(1))
            })),
        }
    }

    pub fn width(&self) -> usize {
        match self.cells[..] {
            [only] if only.is_ascii() && mark(only).is_none() => only.len(),
            [only] => Self::squares_in(only).count(),
            _ => self.cells.len(),
        }
    }

    /// Whether the cells count up from 0 or from 1, as a data frame numbers its columns.
    pub fn is_ruler(&self) -> bool {
        let counts_from = |first: usize| {
            (first..).zip(&self.cells).all(|(n, cell)| *cell == n.to_string().as_bytes())
        };
        counts_from(0) || counts_from(1)
    }

    /// Whether the cells name columns: by the alphabet in order, or by different longer names.
    pub fn is_names(&self) -> bool {
        let is_alphabet = (b'a'..=b'z').len() >= self.cells.len()
            && (b'a'..).zip(&self.cells).all(|(letter, cell)| cell.eq_ignore_ascii_case(&[letter]));
        let mut seen = rustc_hash::FxHashSet::default();
        let is_name = |cell: &&'a [u8]| {
            cell.iter().any(u8::is_ascii_alphabetic)
                && mark(cell).is_none()
                && !is_missing(cell)
                && seen.insert(*cell)
        };
        self.separator.is_some() && (is_alphabet || self.cells.iter().all(is_name))
    }
}
