//! One line of a grid file, as squares.

use super::legend::{Legend, mark};
use crate::notation::text::{Separator, is_missing};

pub struct Row<'a> {
    /// The empty cells that the line begins with.
    pub indent: usize,
    /// The others, up to the last full one. A line with no separator is one cell.
    pub cells: Vec<&'a [u8]>,
    pub separator: Option<Separator>,
}

impl<'a> Row<'a> {
    /// Splits a line, with its end, at the first of the separators that it holds.
    pub fn of(line: &'a [u8], separators: &[Separator]) -> Self {
        let separator = separators.iter().copied().find(|one| line.contains(&one.byte()));
        let mut cells = Vec::new();
        let is_split = (separator.is_some() || line.starts_with(b"\""))
            && matches!(separator.unwrap_or(Separator::TAB).split(line, &mut cells), Ok(Some(_)));
        if !is_split {
            cells = vec![line.strip_suffix(b"\n").unwrap_or(line)];
        }
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        let indent = cells.iter().take_while(|cell| cell.is_empty()).count();
        cells.drain(..indent);
        Self { indent, cells, separator }
    }

    pub fn drop_label(&mut self) {
        self.cells.drain(..self.cells.len().min(1));
    }

    /// The only cell, if it is several squares run together.
    fn run(&self) -> Option<&'a [u8]> {
        match self.cells[..] {
            [only] if mark(only).is_none() => Some(only),
            _ => None,
        }
    }

    pub fn squares(&self) -> Box<dyn Iterator<Item = &'a [u8]> + '_> {
        match self.run() {
            Some(run) => Box::new(run.chunk_by(|_, &next| continues_a_character(next))),
            None => Box::new(self.cells.iter().copied()),
        }
    }

    pub fn width(&self) -> usize {
        let characters = |run: &[u8]| run.iter().filter(|&&b| !continues_a_character(b)).count();
        self.run().map_or(self.cells.len(), characters)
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

fn continues_a_character(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}

/// The separators that a file may use, judged by some of its rows. A wall is none. With walls
/// named, a blank is a free square, unless blanks part every row into single marks or numbers.
pub fn separators<'a>(legend: &Legend, rows: impl Iterator<Item = &'a [u8]>) -> Vec<Separator> {
    let Some(wall) = &legend.wall else { return Separator::ALL.to_vec() };
    let rows: Vec<_> = rows.map(|line| Row::of(line, &[Separator::BLANKS]).cells).collect();
    let is_single = |cell: &&[u8]| {
        mark(cell).is_some() || str::from_utf8(cell).is_ok_and(|cell| cell.parse::<f64>().is_ok())
    };
    let is_spaced = rows.iter().all(|cells| cells.len() > 1 && cells.iter().all(is_single))
        && rows.iter().flatten().any(|cell| mark(cell).is_none_or(|mark| !wall.contains(mark)));
    let separates = |one: &Separator| {
        !wall.contains(char::from(one.byte())) && (is_spaced || *one != Separator::BLANKS)
    };
    Separator::ALL.into_iter().filter(separates).collect()
}
