//! The rows of a grid file, checked and packed one by one.

use std::io::Read;

use rustc_hash::FxHashSet;

use super::found_letters::FoundLetters;
use super::gaps::Gaps;
use super::heading::Heading;
use super::layout::Row;
use super::marks::{character, letter};
use super::source::{Source, is_empty, lines};
use super::{GridFile, checks};
use crate::error::refuse;
use crate::notation::text::{Separator, is_blank, shown};
use crate::notation::{PassedOver, Remarks};
use crate::{Error, Grid, Result, Square, pages};

/// A square's code. The odd one is blocked, as [`Grid::push_row`] takes it; 0 is not known yet.
const FREE: u8 = 2;
const BLOCKED: u8 = 3;

/// The marks that the fast path knows. It passes over a row once for each.
const PLAIN_MARKS: usize = 8;

pub struct Rows<'a> {
    heading: Heading<'a>,
    grid: Grid,
    /// The number of the line at hand.
    line: u64,
    /// The codes of the row at hand.
    codes: Vec<u8>,
    /// The row at hand without its separators.
    unparted: Vec<u8>,
    /// The marks of one byte that have been met, with their codes.
    plain: Vec<(u8, u8)>,
    /// The empty cells before the first row's squares.
    indent: Option<usize>,
    labels: FxHashSet<Vec<u8>>,
    letters: FoundLetters,
    has_free: bool,
    /// Whether free squares are drawn as blanks or as empty cells.
    has_blanks: bool,
    gaps: Gaps,
    passed: PassedOver,
}

impl<'a> Rows<'a> {
    pub fn new(heading: Heading<'a>) -> Self {
        let mut passed = PassedOver::default();
        heading.titles.iter().for_each(|title| passed.line(title.number, title.text));
        Self {
            grid: Grid::without_rows(heading.width),
            line: 0,
            codes: Vec::new(),
            unparted: Vec::new(),
            plain: Vec::new(),
            indent: None,
            labels: FxHashSet::default(),
            letters: FoundLetters::default(),
            has_free: false,
            has_blanks: heading.layout.has_blank_floor,
            gaps: Gaps::default(),
            passed,
            heading,
        }
    }

    /// Reads the rows in the `start` of a file, and then in the rest of it.
    pub fn read_all(mut self, start: &[u8], mut rest: Source<impl Read>) -> Result<GridFile> {
        self.push_lines(start)?;
        let mut text = Vec::new();
        while rest.read(&mut text)? {
            self.push_lines(&text)?;
            text.clear();
        }
        self.finish()
    }

    fn push_lines(&mut self, text: &[u8]) -> Result<()> {
        for line in lines(text) {
            self.line += 1;
            if self.line > self.heading.end {
                self.push(line).map_err(|error| error.at(self.heading.place(self.line)))?;
            }
        }
        Ok(())
    }

    fn push(&mut self, line: &[u8]) -> Result<()> {
        if !self.read_plain(&line[..line.len() - 1])? {
            let row = self.heading.layout.row(line);
            // Where blanks or empty cells are free squares, a whole row may be nothing else.
            let is_floor = row.width() == self.heading.width && row.label.is_none();
            if is_empty(line) && (!is_floor || line.contains(&b'\x1a')) || row.is_empty() {
                self.gaps.push_empty();
                if !is_blank(line) {
                    self.passed.line(self.line, line);
                }
                return Ok(());
            }
            self.read(&row)?;
        }
        self.gaps.push_row(self.line);
        self.has_free = self.has_free || self.codes.contains(&FREE);
        self.grid.push_row(&self.codes)
    }

    /// The fast path, in loops that compile to vector code. It reads a row of letters and of marks
    /// that `read` has met, if they are run together or have one separator between every two.
    fn read_plain(&mut self, line: &[u8]) -> Result<bool> {
        let Heading { layout, width, .. } = self.heading;
        let squares = match layout.separator {
            _ if layout.has_labels || self.indent != Some(0) => return Ok(false),
            _ if line.len() == width => line,
            Some(separator) if line.len() == 2 * width - 1 => {
                if !unpart(line, separator.byte(), &mut self.unparted) {
                    return Ok(false);
                }
                &self.unparted
            }
            _ => return Ok(false),
        };
        self.codes.fill(0);
        for &(mark, code) in &self.plain {
            for (slot, &byte) in self.codes.iter_mut().zip(squares) {
                *slot |= if byte == mark { code } else { 0 };
            }
        }
        if self.codes.iter().fold(FREE, |all, &code| all & code) == FREE {
            return Ok(true);
        }
        let others: Vec<_> = memchr::memchr_iter(0, &self.codes).map(|x| (x, squares[x])).collect();
        // One cell, such as True, must not be taken for letters that are run together.
        if character(line).is_some() || !others.iter().all(|other| other.1.is_ascii_alphabetic()) {
            return Ok(false);
        }
        for (x, letter) in others {
            self.codes[x] = self.code(x, &[letter])?;
        }
        Ok(true)
    }

    fn read(&mut self, row: &Row) -> Result<()> {
        let (indent, width) = (*self.indent.get_or_insert(row.indent), self.heading.width);
        if row.indent != indent {
            let (found, first) = (row.indent + 1, indent + 1);
            refuse!(
                Invalid,
                "the row starts in column {found}, and the first row in column {first}"
            );
        } else if let Some(label) = row.label.filter(|label| !self.labels.insert(label.to_vec())) {
            refuse!(
                Invalid,
                "two rows have the label {}; if it is a square, the line above the rows is a faulty row",
                shown(label)
            );
        }
        self.codes.clear();
        pages::reserve(&mut self.codes, width)?;
        for (x, square) in row.squares().enumerate() {
            let code = self.code(x, square)?;
            self.codes.push(code);
        }
        if self.codes.len() == width {
            return Ok(());
        }
        let cause =
            format!("the row has {} squares, but other rows have {width}", self.codes.len());
        if self.has_blanks && self.heading.layout.separator.is_none() {
            refuse!(Invalid, "{cause}; blanks at the end of a row count too");
        }
        Err(Error::Invalid(cause))
    }

    /// The code of the square in column `x` of the row at hand.
    fn code(&mut self, x: usize, square: &[u8]) -> Result<u8> {
        if let Some(&(_, code)) = self.plain.iter().find(|(mark, _)| [*mark] == square) {
            return Ok(code);
        }
        let Heading { marks, layout, .. } = self.heading;
        let is_blocked = match (marks.blocks(square), letter(square)) {
            (Some(true), Some(letter)) if !marks.legend.letters.names(letter) => true,
            (_, Some(letter)) => {
                let at = Square::new(x, self.grid.shape().height as usize);
                // A letter whose squares are kept must never become a plain mark.
                if self.letters.push(letter, at, self.line, marks)? {
                    return Ok(FREE);
                }
                false
            }
            (Some(is_blocked), None) => is_blocked,
            (None, None) if layout.is_floor(square) => false,
            (None, None) => return Err(self.unknown(x, square)),
        };
        self.has_blanks |= square == b" ";
        let code = if is_blocked { BLOCKED } else { FREE };
        if let [byte] = *square
            && self.plain.len() < PLAIN_MARKS
            && byte != b'"'
            && layout.separator.is_none_or(|separator| separator.byte() != byte)
        {
            self.plain.push((byte, code));
        }
        Ok(code)
    }

    fn unknown(&self, x: usize, square: &[u8]) -> Error {
        let (Heading { marks, layout, .. }, column) = (&self.heading, x + 1);
        if square.is_empty() {
            return Error::Invalid(format!(
                "column {column} is empty; write its square like the others"
            ));
        }
        let cause =
            format!("column {column} is {}, but a square is {}", shown(square), marks.describe());
        match character(square) {
            Some(_) => marks.legend.offer_wall(cause, "if each character is a square,"),
            None if layout.separator == Some(Separator::BLANKS) => {
                marks.legend.offer_wall(cause, "if blanks are free squares,")
            }
            None => Error::Invalid(cause),
        }
    }

    fn finish(mut self) -> Result<GridFile> {
        let (heading, grid, letters) = (&self.heading, &self.grid, &self.letters);
        if !self.has_free {
            let cause = "the grid has no free square".into();
            return Err(heading.marks.legend.offer_wall(cause, "for other marks,"));
        }
        checks::first_row(heading, grid)?;
        checks::size(heading, grid)?;
        self.gaps.finish(self.has_blanks && !heading.layout.has_labels, &mut self.passed)?;
        checks::margin(heading, grid, letters)?;
        let walls = self.plain.iter().filter(|(_, code)| *code == BLOCKED).map(|&(mark, _)| mark);
        checks::marks_in_titles(heading, &Vec::from_iter(walls))?;

        let mut remarks = Remarks::from_doubts(letters.doubts(heading));
        heading.titles.iter().for_each(|title| remarks.doubt_title(title.number, title.text));
        remarks.add_note(&self.passed);
        Ok(GridFile { grid: self.grid.with_letters(self.letters.into_kept())?, remarks })
    }
}

/// Copies every other byte of a line to `squares`. False unless the separator stands between them.
fn unpart(line: &[u8], separator: u8, squares: &mut Vec<u8>) -> bool {
    let (pairs, last) = line.as_chunks::<2>();
    let pairs = || pairs.iter().map(|&pair| u16::from_le_bytes(pair));
    squares.clear();
    squares.extend(pairs().map(|pair| pair as u8));
    squares.extend(last);
    pairs().fold(0, |wrong, pair| wrong | (pair >> 8) ^ u16::from(separator)) == 0
}
