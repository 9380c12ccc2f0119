//! The rows of a grid file, gathered into a grid.

use rustc_hash::FxHashSet;

use super::heading::Heading;
use super::legend::{Letters, mark};
use super::row::Row;
use super::size;
use crate::error::refuse;
use crate::notation::text::{Separator, Skipped, is_blank, refuse_markdown, shown};
use crate::{Grid, Result, Square};

/// A square's code. The odd one is blocked, as [`Grid::push_row`] takes it; 0 is no square.
const FREE: u8 = 2;
const BLOCKED: u8 = 3;

/// The marks that the fast path knows. It passes over a row once for each.
const PLAIN_MARKS: usize = 8;

pub struct Body<'a> {
    heading: &'a Heading<'a>,
    grid: Grid,
    /// The codes of the row at hand.
    codes: Vec<u8>,
    /// The marks met so far that need no second look, with their codes.
    plain: Vec<(u8, u8)>,
    /// The separator of the last row that was split, if it had one.
    separator: Option<Separator>,
    /// The empty cells before the first row's squares.
    indent: Option<usize>,
    labels: FxHashSet<Vec<u8>>,
    /// Each letter met so far, with its square if it has only one.
    letters: Vec<(char, Option<Square<usize>>)>,
    rows: usize,
    any_free: bool,
    skipped: Skipped,
}

impl<'a> Body<'a> {
    pub fn new(heading: &'a Heading<'a>) -> Self {
        Self {
            heading,
            grid: Grid::without_rows(heading.width),
            codes: Vec::new(),
            plain: Vec::new(),
            separator: None,
            indent: None,
            labels: FxHashSet::default(),
            letters: Vec::new(),
            rows: 0,
            any_free: false,
            skipped: heading.skipped.clone(),
        }
    }

    pub fn push(&mut self, number: u64, line: &[u8]) -> Result<()> {
        if !self.read_plain(&line[..line.len() - 1]) {
            let row = Row::of(line, &self.heading.separators);
            // Where blanks are free squares, a row may be nothing else.
            if is_blank(line) && (row.width() != self.heading.width || line.trim_ascii() != b"") {
                return Ok(());
            } else if row.cells.is_empty() {
                self.skipped.push(number, line);
                return Ok(());
            }
            self.read(row).or_else(|error| refuse_markdown(line).and(Err(error)))?;
        }
        self.any_free = self.any_free || self.codes.contains(&FREE);
        self.rows += 1;
        self.grid.push_row(&self.codes)
    }

    /// The fast path, for a row of marks that `read` has met, spaced as the last row was.
    fn read_plain(&mut self, line: &[u8]) -> bool {
        let width = self.heading.width;
        if self.heading.labelled || self.indent != Some(0) {
            return false;
        }
        self.codes.fill(0);
        match self.separator.map(Separator::byte) {
            None if line.len() == width => {
                for &(mark, code) in &self.plain {
                    for (slot, &byte) in self.codes.iter_mut().zip(line) {
                        *slot |= if byte == mark { code } else { 0 };
                    }
                }
            }
            Some(separator) if line.len() == 2 * width - 1 => {
                for &(mark, code) in &self.plain {
                    let spaced = u16::from_le_bytes([mark, separator]);
                    for (slot, &pair) in self.codes.iter_mut().zip(line.as_chunks().0) {
                        *slot |= if u16::from_le_bytes(pair) == spaced { code } else { 0 };
                    }
                    self.codes[width - 1] |= if line[line.len() - 1] == mark { code } else { 0 };
                }
            }
            _ => return false,
        }
        self.codes.iter().fold(FREE, |all, &code| all & code) == FREE
    }

    fn read(&mut self, mut row: Row) -> Result<()> {
        let (indent, width) = (*self.indent.get_or_insert(row.indent), self.heading.width);
        if row.indent != indent {
            let (found, first) = (row.indent + 1, indent + 1);
            refuse!(
                Invalid,
                "the row starts in column {found}, and the first row in column {first}"
            );
        }
        if self.heading.labelled {
            let label = row.cells[0];
            row.drop_label();
            if !self.labels.insert(label.to_vec()) {
                refuse!(
                    Invalid,
                    "two rows have the label {}; if it is a square, the line above the rows is a faulty row",
                    shown(label)
                );
            }
        }
        self.separator = row.separator;
        self.codes.clear();
        self.codes.try_reserve(row.width())?;
        for (x, cell) in row.squares().enumerate() {
            let code = self.code(x, cell)?;
            self.codes.push(code);
        }
        if self.codes.len() != width {
            refuse!(
                Invalid,
                "the row has {} squares, but other rows have {width}",
                self.codes.len()
            );
        }
        Ok(())
    }

    fn code(&mut self, x: usize, cell: &[u8]) -> Result<u8> {
        let (key, mark) = (self.heading.key, mark(cell));
        let blocks = mark.and_then(|mark| key.blocks(mark));
        if let Some(letter) = mark.filter(|&mark| key.is_letter(mark)) {
            match self.letters.iter_mut().find(|(other, _)| *other == letter) {
                None => self.letters.push((letter, Some(Square::new(x, self.rows)))),
                Some((_, square)) if blocks.is_some() && !key.is_named(letter) => *square = None,
                Some(_) => {
                    refuse!(
                        Invalid,
                        "column {} is a second {}, but a letter marks one square{}",
                        x + 1,
                        shown(cell),
                        self.remedy(None)
                    )
                }
            }
            return Ok(FREE);
        }
        let Some(blocks) = blocks else {
            refuse!(
                Invalid,
                "column {} is {}, but a square is {}{}",
                x + 1,
                shown(cell),
                key.describe(),
                self.remedy(mark)
            );
        };
        let code = if blocks { BLOCKED } else { FREE };
        if let [byte] = *cell
            && self.plain.len() < PLAIN_MARKS
            && !self.plain.contains(&(byte, code))
            && Separator::ALL
                .iter()
                .all(|one| one.byte() != byte || !self.heading.separators.contains(one))
        {
            self.plain.push((byte, code));
        }
        Ok(code)
    }

    /// How else the user may have meant a mark.
    fn remedy(&self, mark: Option<char>) -> &'static str {
        match mark {
            _ if self.heading.key.legend.wall.is_some() => "",
            Some(letter) if letter.is_ascii_alphabetic() => {
                "; ask for the letter as an end of the route, or name the wall characters yourself (--wall)"
            }
            _ => "; for other marks, name the wall characters yourself (--wall)",
        }
    }

    /// The grid, and the notes on what was passed over or assumed.
    pub fn finish(self) -> Result<(Grid, Vec<String>)> {
        let key = self.heading.key;
        // A sheet with only its walls filled in would have shrunk to those walls.
        if !self.any_free {
            refuse!(
                Invalid,
                "the grid has no free square: each is {}, and an empty cell is none",
                key.describe()
            );
        }
        size::check(&self.heading.statements, self.grid.shape())?;
        let letters: Vec<_> =
            self.letters.iter().filter_map(|&(letter, square)| Some((letter, square?))).collect();
        let is_assumed = |letter: &char| {
            key.legend.letters != Letters::Any
                && key.blocks(*letter).is_none()
                && !key.is_named(*letter)
        };
        let assumed = letters.iter().map(|&(letter, _)| letter).filter(is_assumed);
        let notes = assumed.map(|letter| format!("read {letter} as a free square"));
        let notes = self.skipped.note().into_iter().chain(notes).collect();
        Ok((self.grid.with_letters(letters)?, notes))
    }
}
