//! How a line splits into squares: what parts them, and whether a blank is one.

use rustc_hash::FxHashSet;

use super::Legend;
use super::marks::{ENDS, Marks, character, letter, squares_in};
use super::source::{HEAD, Line, SAMPLE_LINES, lines};
use crate::Result;
use crate::error::refuse;
use crate::notation::text::Separator;

#[derive(Clone, Copy)]
pub struct Layout {
    /// None if the squares are run together, and a blank is one of them.
    pub separator: Option<Separator>,
    /// Whether each row begins with a label.
    pub has_labels: bool,
    /// The empty cells after the labels of the columns. Those below them are no squares.
    pub unlabelled_cells: usize,
    /// Whether no mark means free, so that blanks or empty cells do.
    pub has_blank_floor: bool,
}

/// One line, split.
pub struct Row<'a> {
    /// The empty cells that were trimmed from its beginning.
    pub indent: usize,
    pub label: Option<&'a [u8]>,
    cells: Vec<&'a [u8]>,
}

impl Layout {
    /// The layout with this separator, no labels, and a mark for the floor.
    pub fn parted_by(separator: Separator) -> Self {
        let separator = Some(separator);
        Self { separator, has_labels: false, unlabelled_cells: 0, has_blank_floor: false }
    }

    /// The layout with the first separator that half of these rows hold, and else blanks.
    pub fn of(legend: &Legend, rows: &[Line]) -> Self {
        let parts = |separator: Separator, row: &Line| {
            // A bar may also be a door, so it must stand between every two squares or labels.
            let is_square =
                |cell: &&[u8]| character(cell).is_some() || cell.iter().all(u8::is_ascii_digit);
            let cells = || Self::parted_by(separator).cells(row.text);
            row.text.contains(&separator.byte())
                && (separator != Separator::BAR || cells().iter().all(is_square))
        };
        let separator = [Separator::TAB, Separator::SEMICOLON, Separator::COMMA, Separator::BAR]
            .into_iter()
            .filter(|separator| !legend.names_wall(separator.byte()))
            .find(|&one| 2 * rows.iter().filter(|row| parts(one, row)).count() >= rows.len());
        Self::parted_by(separator.unwrap_or(Separator::BLANKS))
    }

    /// Settles what blanks and empty cells mean, from the rows of the sample and all its `text`.
    pub fn with_floor(self, marks: Marks, rows: &[Line], text: &[u8]) -> Result<Self> {
        let has_blank_floor = !self.may_have_free_mark(marks, rows);
        let blanks_are_squares = self.separator == Some(Separator::BLANKS)
            && !self.has_labels
            && (has_blank_floor
                || marks.legend.names_wall(b' ')
                || marks.legend.wall.is_some() && !self.is_spaced(rows, text)?);
        let separator = self.separator.filter(|_| !blanks_are_squares);
        Ok(Self { separator, has_blank_floor, ..self })
    }

    /// Whether the rows hold more than walls, the ends of a route and letters that stand once.
    fn may_have_free_mark(self, marks: Marks, rows: &[Line]) -> bool {
        let mut letters = FxHashSet::default();
        let mut is_free_mark = |square: &[u8]| match letter(square) {
            _ if square == b" " || marks.blocks(square) == Some(true) => false,
            Some(letter) => !ENDS.contains(letter) && !letters.insert(letter),
            None => true,
        };
        let has_mark = |line: &Line| {
            self.row(line.text).cells.into_iter().flat_map(squares_in).any(&mut is_free_mark)
        };
        // A thick wall may fill the sample, which then shows nothing of the floor.
        let is_solid = rows.len() >= SAMPLE_LINES / 2
            && rows.iter().all(|row| row.text == rows[0].text)
            && !self.cells(rows[0].text).iter().any(|cell| cell.is_empty());
        is_solid || rows.iter().any(has_mark)
    }

    /// Whether blanks part the squares of a grid with named walls, where they could be squares.
    fn is_spaced(self, rows: &[Line], text: &[u8]) -> Result<bool> {
        let is_number =
            |cell: &&[u8]| str::from_utf8(cell).is_ok_and(|cell| cell.parse::<f64>().is_ok());
        let is_parted = |row: &Line| {
            let cells = self.cells(row.text);
            cells.len() > 1 && cells.iter().all(|cell| character(cell).is_some() || is_number(cell))
        };
        if !rows.iter().all(is_parted) {
            return Ok(false);
        }
        let first = rows[0].text;
        let indent = |line: &[u8]| line.len() - line.trim_ascii_start().len();
        let is_even = |row: &Line| {
            indent(row.text) == indent(first)
                && !row.text.trim_ascii().windows(2).any(|pair| pair == b"  ")
        };
        let is_matrix = rows.iter().all(|row| self.cells(row.text).iter().any(is_number));
        let unparted = Self { separator: None, ..self }.row(first).width();
        let is_blank_row = |line: &[u8]| line.len() == unparted + 1 && line.trim_ascii().is_empty();
        if lines(text).any(is_blank_row) || !is_matrix && !rows.iter().all(is_even) {
            refuse!(
                Invalid,
                "the first row has {} squares if blanks part them, and {unparted} if blanks are free squares; take the blanks out, or put dots in their place",
                self.row(first).width()
            );
        }
        Ok(true)
    }

    /// Whether a square is free by being blank or empty.
    pub fn is_floor(self, square: &[u8]) -> bool {
        self.has_blank_floor && matches!(square, b"" | b" ")
    }

    /// The cells of a line. One with no separator is one cell.
    pub fn cells(self, line: &[u8]) -> Vec<&[u8]> {
        let mut cells = Vec::new();
        match (self.separator.map(|separator| separator.split(line, &mut cells)), line) {
            // The bars round a row such as `|.|#|` part nothing.
            (Some(Ok(Some(_))), [b'|', .., b'|', b'\n'])
                if self.separator == Some(Separator::BAR) =>
            {
                cells[1..cells.len() - 1].to_vec()
            }
            (Some(Ok(Some(_))), _) => cells,
            (_, [b'"', text @ .., b'"', b'\n'] | [text @ .., b'\n'] | text) => vec![text],
        }
    }

    pub fn row(self, line: &[u8]) -> Row<'_> {
        let mut cells = self.cells(line);
        let label = (self.has_labels && !cells.is_empty()).then(|| cells.remove(0));
        let trailing = cells.iter().rev().take_while(|cell| cell.is_empty()).count();
        cells.truncate(cells.len() - trailing.min(self.unlabelled_cells));
        let mut indent = 0;
        if !self.has_blank_floor {
            cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |at| at + 1));
            indent = cells.iter().take_while(|cell| cell.is_empty()).count();
            cells.drain(..indent);
        }
        Row { indent, label, cells }
    }
}

impl<'a> Row<'a> {
    /// The cells or, if there is only one, its characters.
    pub fn squares(&self) -> Box<dyn Iterator<Item = &'a [u8]> + '_> {
        match self.cells[..] {
            [only] if !only.is_empty() || self.label.is_none() => squares_in(only),
            _ => Box::new(self.cells.iter().copied()),
        }
    }

    /// The first squares, which are enough to compare rows by.
    pub fn head(&self) -> Vec<&'a [u8]> {
        self.squares().take(HEAD).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty() && self.label.is_none_or(<[u8]>::is_empty)
    }

    pub fn width(&self) -> usize {
        self.squares().count()
    }
}
