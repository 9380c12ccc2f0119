//! The labels that a data frame or a sheet writes above a grid's columns and beside its rows.

use rustc_hash::FxHashSet;

use super::layout::Layout;
use super::marks::{ENDS, character, letter};
use super::source::Line;
use crate::notation::text::Separator;

/// Whether a line labels the columns, and the rows below it each begin with a label.
pub fn labels_rows(layout: Layout, line: &[u8], rows: &[Line]) -> bool {
    let (header, first_row) = (layout.cells(line), layout.cells(rows[0].text));
    // pandas leaves the corner above the rows' labels empty, and R leaves it out.
    let (corner, columns) = match first_row.len().checked_sub(header.len()) {
        Some(0) if !is_series(trimmed(&header), 1) || header[0].is_empty() => {
            (header.first(), trimmed(&header[1..]))
        }
        Some(1) => (None, trimmed(&header)),
        _ => return false,
    };
    let is_numbered = is_series(columns, 1);
    if !is_numbered && !are_names(columns) {
        return false;
    } else if corner.is_some_and(|corner| corner.is_empty()) {
        // `,1` is a row of a sheet whose floor is empty.
        return !first_row[0].is_empty() && columns != [b"1"];
    }
    let first_cell = |row| layout.cells(row).first().copied().unwrap_or_default();
    let labels: Vec<_> = rows.iter().map(|row| first_cell(row.text)).collect();
    // A letter in the corner is a square if it is an end, or if it stands above other letters.
    let corner = corner.and_then(|corner| letter(corner));
    if corner.is_some_and(|corner| ENDS.contains(corner) || letter(labels[0]).is_some()) {
        return false;
    }
    // Two rows that begin with 0 and 1 may begin with squares, and 0,1 may be squares too.
    let is_plain = columns.len() > 2 || are_names(columns) || line.starts_with(b" ");
    let is_sure = labels.len() > 2 || is_numbered && is_plain;
    is_sure && (is_series(&labels, 1) || is_series(&labels, -1))
}

/// Whether a line labels the columns alone.
pub fn labels_columns(layout: Layout, line: &[u8], next_row: &[u8]) -> bool {
    let (cells, next) = (layout.cells(line), layout.cells(next_row));
    let margin = cells.iter().take_while(|cell| cell.is_empty()).count();
    let labels = trimmed(&cells[margin..]);
    // `0,1` and `0 1 2` could be faulty rows, unless the squares are spelt out, as 0.0 is.
    let shortest = if layout.separator == Some(Separator::BLANKS) { 4 } else { 3 };
    let is_sure = labels.len() >= shortest || next.iter().all(|square| square.len() > 2);
    cells.len() > 1
        && (cells.len() == next.len() || labels.len() == layout.row(next_row).width())
        && (are_names(labels) || is_series(labels, 1) && is_sure)
}

fn trimmed<'a, 'b>(cells: &'a [&'b [u8]]) -> &'a [&'b [u8]] {
    &cells[..cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)]
}

/// Whether the cells count by `step`, as `0 1 2`, `V1 V2 V3` or `A B C` do. Upwards, they begin
/// with 0, 1 or A.
fn is_series(cells: &[&[u8]], step: i64) -> bool {
    let Some((stem, first)) = cells.first().and_then(|cell| position(cell)) else { return false };
    (step < 0 || first <= 1)
        && (0..)
            .zip(cells)
            .all(|(index, cell)| position(cell) == Some((stem, first + step * index)))
}

/// A label as a stem and a number. A sheet's columns `A` to `ZZZ` count from 1.
fn position(label: &[u8]) -> Option<(&[u8], i64)> {
    if (1..=3).contains(&label.len()) && label.iter().all(u8::is_ascii_alphabetic) {
        let value = |letter: &u8| i64::from(letter.to_ascii_uppercase() - b'A') + 1;
        return Some((b"A", label.iter().fold(0, |number, letter| 26 * number + value(letter))));
    }
    let digits = label.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    let (stem, number) = label.split_at(label.len() - digits);
    // `0.0e+00` is a square.
    if !stem.is_empty() && character(label).is_some() {
        return None;
    }
    Some((stem, str::from_utf8(number).ok()?.parse::<u32>().ok()?.into()))
}

/// Whether the cells are the alphabet in order, or different names that are no squares.
fn are_names(cells: &[&[u8]]) -> bool {
    let has_letter = |cell: &&[u8]| cell.iter().any(u8::is_ascii_alphabetic);
    let mut seen = FxHashSet::default();
    !cells.is_empty()
        && cells.iter().all(has_letter)
        && (is_series(cells, 1)
            || cells.iter().all(|it| character(it).is_none() && seen.insert(it)))
}
