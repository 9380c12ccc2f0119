//! The labels that a data frame writes above a grid's columns and beside its rows.

use super::line::Line;
use super::row::Row;
use crate::notation::text::Separator;

/// What stands above the rows' labels, where they have a name.
const CORNERS: [&str; 6] = ["y", "row", "rank", "index", "id", "Unnamed: 0"];

/// Whether a line labels the columns, and the rows below it each begin with a label.
pub fn labels_rows(line: &Line, row: &Row, next_line: &Line, below: &[Row]) -> bool {
    let (next, numbered) = (&below[0], numbered_rows(below));
    // Two rows that begin with 0 and 1 may well begin with squares.
    let is_numbered = numbered > 2;
    if next.indent != 0 {
        false
    } else if next.cells.len() == row.cells.len() + 1 {
        // pandas leaves the corner empty, and R leaves it out. Two numbers could be a faulty row.
        let is_terse = row.cells.len() > 2 || row.is_names() || line.text.starts_with(b" ");
        let is_quoted =
            numbered > 0 && [line, next_line].iter().all(|it| it.text.starts_with(b"\""));
        (row.indent == 1 || !line.has_word && is_terse || is_numbered || is_quoted)
            && (row.is_ruler() || row.is_names())
    } else if next.cells.len() == row.cells.len() && row.cells.len() > 2 {
        let columns = Row { cells: row.cells[1..].to_vec(), ..*row };
        let is_corner =
            CORNERS.iter().any(|name| row.cells[0].eq_ignore_ascii_case(name.as_bytes()));
        let is_named = row.cells[0].len() > 1 && row.cells[0][0].is_ascii_alphabetic();
        (is_corner && numbered > 0 || is_named && is_numbered)
            && (columns.is_ruler() || columns.is_names())
    } else {
        false
    }
}

/// The number of rows if their first cells count up from 0 or 1, or down, and else 0.
fn numbered_rows(rows: &[Row]) -> usize {
    let number = |row: &Row| str::from_utf8(row.cells.first()?).ok()?.parse::<u32>().ok();
    let numbers: Vec<_> = rows.iter().map_while(number).map(i64::from).collect();
    let steps_by = |step| numbers.windows(2).all(|pair| pair[1] - pair[0] == step);
    let counts = numbers.len() == rows.len() && (numbers[0] <= 1 && steps_by(1) || steps_by(-1));
    if counts { rows.len() } else { 0 }
}

/// Whether a line labels the columns alone. A short ruler such as `0 1 2` could be a faulty row.
pub fn labels_columns(row: &Row, next: &Row) -> bool {
    let shortest = if row.separator == Some(Separator::BLANKS) { 4 } else { 3 };
    let is_spelled_out =
        next.width() == row.cells.len() && next.squares().all(|cell| cell.len() > 2);
    row.is_names() || row.is_ruler() && (row.cells.len() >= shortest || is_spelled_out)
}
