//! The rows of a grid file, gathered into a grid.

use rustc_hash::FxHashSet;

use super::GridFile;
use super::heading::Heading;
use super::legend::{Letters, mark};
use super::row::Row;
use super::spacing::Spacing;
use super::statement::{check_marks, check_size};
use crate::error::refuse;
use crate::notation::text::{Separator, Skipped, is_blank, refuse_markdown, shown};
use crate::{Error, Grid, Result, Square};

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
    /// Whether free squares are drawn as blanks or as empty cells.
    has_blanks: bool,
    /// The corners of what is filled in, where empty cells are squares.
    filled: Option<[Square<usize>; 2]>,
    spacing: Spacing,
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
            has_blanks: heading.form.is_bare,
            filled: None,
            spacing: Spacing::default(),
            skipped: heading.skipped.clone(),
        }
    }

    pub fn push(&mut self, number: u64, line: &[u8]) -> Result<()> {
        let place = |error: Error| error.at(format_args!("line {number}"));
        if !self.read_plain(&line[..line.len() - 1]) {
            let row = self.heading.form.row(line);
            // Where blanks or empty cells are free squares, a row may be nothing else.
            let is_drawn = row.width() == self.heading.width && line.trim_ascii().is_empty();
            if row.cells.is_empty() || is_blank(line) && !is_drawn {
                self.spacing.push_empty();
                if !is_blank(line) {
                    self.skipped.push(number, line);
                }
                return Ok(());
            }
            self.read(row).or_else(|error| refuse_markdown(line).and(Err(error))).map_err(place)?;
        }
        self.spacing.push_row(number);
        self.any_free = self.any_free || self.codes.contains(&FREE);
        self.rows += 1;
        self.grid.push_row(&self.codes).map_err(place)
    }

    fn blanks_are_free(&self) -> bool {
        self.heading.key.legend.wall.is_some() && self.separator.is_none()
    }

    /// The fast path, for a row of marks that `read` has met, spaced as the last row was.
    fn read_plain(&mut self, line: &[u8]) -> bool {
        let width = self.heading.width;
        if self.heading.labelled || self.heading.form.keeps_empty || self.indent != Some(0) {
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
                "the row has {} squares, but other rows have {width}{}",
                self.codes.len(),
                self.ragged_remedy()
            );
        }
        Ok(())
    }

    fn code(&mut self, x: usize, cell: &[u8]) -> Result<u8> {
        let (key, mark) = (self.heading.key, mark(cell));
        if cell.is_empty() {
            if !self.heading.form.keeps_empty {
                refuse!(Invalid, "column {} is empty; write its square like the others", x + 1);
            }
            return Ok(FREE);
        } else if self.heading.form.keeps_empty {
            let here = Square::new(x, self.rows);
            let [min, max] = self.filled.get_or_insert([here; 2]);
            (min.x, max.x, max.y) = (min.x.min(x), max.x.max(x), here.y);
        }
        self.has_blanks |= cell == b" ";
        let blocks = mark.and_then(|mark| key.blocks(mark));
        if let Some(letter) = mark.and_then(|mark| key.letter(mark)) {
            match self.letters.iter_mut().find(|(other, _)| *other == letter) {
                None => self.letters.push((letter, Some(Square::new(x, self.rows)))),
                Some((_, square)) if blocks.is_some() && !key.is_named(letter) => *square = None,
                Some(_) => {
                    refuse!(
                        Invalid,
                        "column {} is a second {}, but a letter marks one square{}",
                        x + 1,
                        shown(cell),
                        key.legend.offer_walls("for other marks,")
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
                .all(|one| one.byte() != byte || !self.heading.form.separators.contains(one))
        {
            self.plain.push((byte, code));
        }
        Ok(code)
    }

    /// How else the user may have meant a cell that is no square.
    fn remedy(&self, mark: Option<&str>) -> String {
        self.heading.key.legend.offer_walls(match mark.map(str::as_bytes) {
            Some([b'A'..=b'Z' | b'a'..=b'z']) => "ask for the letter as an end of the route, or",
            None if self.separator == Some(Separator::BLANKS) => "if blanks are free squares,",
            _ => "for other marks,",
        })
    }

    fn ragged_remedy(&self) -> String {
        match self.separator {
            Some(Separator::BLANKS) => self.remedy(None),
            _ if self.blanks_are_free() => "; blanks at the end of a row count too".into(),
            _ => String::new(),
        }
    }

    /// A sheet does not tell a margin from free squares.
    fn check_margin(&self) -> Result<()> {
        let Some([min, max]) = self.filled else { return Ok(()) };
        let (width, height) = (max.x - min.x + 1, max.y - min.y + 1);
        if (width, height) != (self.heading.width, self.rows) {
            refuse!(
                Invalid,
                "the grid is {} with the empty cells along its edge, and {width}x{height} without them; remove them, or put a dot in every free square",
                self.grid.shape()
            );
        }
        Ok(())
    }

    pub fn finish(self) -> Result<GridFile> {
        let (key, titles) = (self.heading.key, self.heading.statements.clone());
        check_marks(&titles, key)?;
        if !self.any_free {
            refuse!(
                Invalid,
                "the grid has no free square{}",
                key.legend.offer_walls("for other marks,")
            );
        }
        let spacing = self.spacing.finish(self.has_blanks)?;
        self.check_margin()?;
        check_size(&titles, self.grid.shape())?;
        let letters: Vec<_> =
            self.letters.iter().filter_map(|&(letter, square)| Some((letter, square?))).collect();
        let is_assumed = |letter: &char| {
            key.legend.letters != Letters::Any
                && key.blocks(&letter.to_string()).is_none()
                && !key.is_named(*letter)
        };
        let assumed = letters.iter().map(|&(letter, _)| letter).filter(is_assumed);
        let notes = assumed.map(|letter| format!("read {letter} as a free square"));
        let notes = self.skipped.note().into_iter().chain(spacing).chain(notes).collect();
        Ok(GridFile { grid: self.grid.with_letters(letters)?, notes, titles })
    }
}
