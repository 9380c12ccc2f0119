//! What parts a grid's squares, and whether a blank or an empty cell is one.

use rustc_hash::FxHashSet;

use super::legend::{Alphabet, Key, Legend, mark};
use super::row::Row;
use crate::Result;
use crate::error::refuse;
use crate::notation::text::Separator;

pub struct Form {
    pub separators: Vec<Separator>,
    /// Whether an empty cell is a free square.
    pub keeps_empty: bool,
    /// Whether walls are named, and no mark stands for a free square.
    pub is_bare: bool,
}

/// The first lines of a file that are surely rows.
pub struct Sample<'a> {
    pub lines: Vec<&'a [u8]>,
    /// Whether the file also has a line of blanks that is as long as one of them.
    pub has_blank_row: bool,
    /// Whether the file has no more rows.
    pub is_whole: bool,
}

impl Form {
    pub fn of(legend: &Legend, sample: &Sample) -> Result<Self> {
        let is_wall = |one: &Separator| {
            legend.wall.as_ref().is_some_and(|wall| wall.contains(char::from(one.byte())))
        };
        let mut separators = Vec::from_iter(Separator::ALL.into_iter().filter(|one| !is_wall(one)));
        let rows: Vec<_> = sample.lines.iter().map(|line| Row::whole(line, &separators)).collect();
        let is_bare = is_bare(legend, &rows, sample.is_whole);
        if legend.wall.is_none() {
            let has_gap = |row: &Row| {
                row.separator == Some(Separator::BLANKS) && row.cells.len() > 1
                    || row.cells.iter().any(|cell| cell.is_empty())
            };
            if is_bare && rows.iter().any(has_gap) {
                refuse!(
                    Invalid,
                    "the grid has no mark for a free square{}",
                    legend.offer_walls("if blanks or empty cells are free,")
                );
            }
            return Ok(Self { separators, keeps_empty: false, is_bare: false });
        }
        if !is_spaced(&rows, sample, is_bare)? {
            separators.retain(|&one| one != Separator::BLANKS);
        }
        let has_cells = |row: &Row| row.separator.is_some_and(|one| one != Separator::BLANKS);
        Ok(Self { separators, keeps_empty: is_bare && rows.iter().any(has_cells), is_bare })
    }

    pub fn row<'a>(&self, line: &'a [u8]) -> Row<'a> {
        let row = Row::whole(line, &self.separators);
        if self.keeps_empty { row } else { row.trimmed() }
    }
}

/// Whether the rows hold only walls and letters that stand once, so that what is left out of
/// them must be the free squares.
fn is_bare(legend: &Legend, rows: &[Row], is_whole: bool) -> bool {
    let is_wall = |mark| {
        let keys = [Alphabet::Marks, Alphabet::Digits].map(|alphabet| Key { legend, alphabet });
        keys.iter().any(|key| key.blocks(mark) == Some(true))
    };
    // In a maze drawn with blanks, a cell is a run of squares.
    let cells = rows.iter().flat_map(|row| row.cells.iter().copied());
    let squares = cells.clone().flat_map(Row::squares_in);
    let mut letters = FxHashSet::default();
    let is_bare = squares.filter(|&cell| !mark(cell).is_some_and(is_wall)).all(
        |cell| matches!(cell, [letter] if letter.is_ascii_alphabetic() && letters.insert(letter)),
    );
    // A map's first rows may well be solid wall.
    let is_telling = is_whole
        || !letters.is_empty()
        || cells.clone().any(<[u8]>::is_empty)
        || rows.iter().any(|row| row.cells.len() != rows[0].cells.len());
    is_bare && is_telling && !rows.is_empty()
}

/// Whether blanks part the squares of a grid with named walls, and are no squares themselves.
fn is_spaced(rows: &[Row], sample: &Sample, is_bare: bool) -> Result<bool> {
    let is_number =
        |cell: &&[u8]| str::from_utf8(cell).is_ok_and(|cell| cell.parse::<f64>().is_ok());
    let is_parted = |row: &Row| {
        row.separator == Some(Separator::BLANKS)
            && row.cells.len() > 1
            && row.cells.iter().all(|cell| mark(cell).is_some() || is_number(cell))
    };
    if is_bare || rows.is_empty() || !rows.iter().all(is_parted) {
        return Ok(false);
    }
    let indent = |line: &[u8]| line.len() - line.trim_ascii_start().len();
    let is_even = |line: &&[u8]| {
        indent(line) == indent(sample.lines[0])
            && !line.trim_ascii().windows(2).any(|pair| pair == b"  ")
    };
    let is_matrix = rows.iter().all(|row| row.cells.iter().any(is_number));
    if sample.has_blank_row || !is_matrix && !sample.lines.iter().all(is_even) {
        refuse!(
            Invalid,
            "the first row has {} squares if blanks part them, and {} if blanks are free squares; take the blanks out, or put dots in their place",
            rows[0].width(),
            Row::whole(sample.lines[0], &[]).width()
        );
    }
    Ok(true)
}
