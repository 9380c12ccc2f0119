//! Tells a title or a comment from a faulty row, by the shape of its cells and never by its words.

use leapers::notation::text::is_missing;
use leapers::notation::{Column, Part, Place, integer};

use super::layout::{Layout, cells_of, filled};

/// Whether a line above the header, or one that begins with `#`, may be a row: most of its fields
/// hold values, or it has several cells and either begins with a value or has values and no word.
pub fn may_be_row(line: &[u8], layout: &Layout) -> bool {
    let is_like = |line: &[u8]| {
        let cells = cells_of(line, layout.separator);
        let is_value =
            |(index, column): (usize, _)| cells.get(index).is_some_and(|it| is_value(it, column));
        let values: Vec<_> = layout.fields().map(is_value).collect();
        let count = values.iter().filter(|&&is_value| is_value).count();
        let begins_like_row = values[0] && filled(&cells) <= layout.columns.len();
        2 * count > values.len()
            || filled(&cells) > 1 && (begins_like_row || count > 0 && !has_word(line))
    };
    // A stray quote or # must not hide the values.
    let bare: Vec<_> = line.iter().copied().filter(|byte| !b"\"#".contains(byte)).collect();
    // Nor is the `##` of a heading a number that was too wide for its cell.
    let is_heading = line.starts_with(b"##") && line.contains(&b' ') && has_word(line);
    is_like(&bare) || !is_heading && is_like(line) || begins_with_error(line)
}

/// The same where no header marks the first row. There one field is enough: with a number or a
/// square, or in a line with no word with any value but a date.
pub fn may_be_first_row(line: &[u8], layout: &Layout) -> bool {
    let cells = cells_of(line, layout.separator);
    let is_telling = |(index, column): (usize, _)| {
        let cell = cells.get(index).copied().unwrap_or_default();
        let text = String::from_utf8_lossy(cell);
        let is_read = match column {
            Column::Whole(Part::Start | Part::Target) => {
                text.parse().is_ok_and(|place| !matches!(place, Place::Letter(_)))
            }
            _ => integer(&text).is_ok(),
        };
        let is_date = text.split(['-', '/', '.']).map(|it| it.parse::<u16>().is_ok()).eq([true; 3]);
        is_read || is_value(cell, column) && !has_word(line) && !is_date
    };
    may_be_row(line, layout) || !line.starts_with(b"#") && layout.fields().any(is_telling)
}

/// Whether a line is what R or pandas writes above columns with no names: `V1,V2` or `,0,1`.
/// Either could be read as a row.
pub fn is_numbering(line: &[u8], layout: &Layout) -> bool {
    let cells = cells_of(line, layout.separator);
    let is_index = |cell: &&&[u8]| Column::named(&String::from_utf8_lossy(cell)) == Column::Ignored;
    let numbers = &cells[cells.iter().take_while(is_index).count()..];
    let has_index =
        numbers.len() < cells.len() || line.starts_with(b" ") && cells.len() < layout.width();
    let is_from_pandas =
        has_index && layout.columns[0].part().is_none() && counts_up(numbers, "", 0);
    is_from_pandas || numbers.len() > 1 && ["V", "X"].iter().any(|it| counts_up(numbers, it, 1))
}

/// Whether there are cells, and each is the prefix and the next number.
pub fn counts_up(cells: &[&[u8]], prefix: &str, first: usize) -> bool {
    let is_next = |(cell, number): (&&[u8], _)| *cell == format!("{prefix}{number}").as_bytes();
    !cells.is_empty() && cells.iter().zip(first..).all(is_next)
}

/// Whether a line is drawn across a table, as under the header of one in Markdown.
pub fn is_rule(line: &[u8]) -> bool {
    let has = |text: &str| memchr::memmem::find(line, text.as_bytes()).is_some();
    line.iter().all(|byte| b"|-:+ \n".contains(byte)) && (has("---") || has("-|") || has("-:|"))
}

/// Whether a cell is like what its column takes, however badly written, or marks a missing value.
fn is_value(cell: &[u8], column: Column) -> bool {
    let is_label =
        matches!(column, Column::Half(..)) && cell.first().is_some_and(u8::is_ascii_alphabetic);
    is_missing(cell) || cell.iter().any(u8::is_ascii_digit) && !has_word(cell) && !is_label
}

/// Whether the text has three letters in a row, which a slip in a number would not make.
fn has_word(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text);
    text.split(|c: char| !c.is_alphabetic()).any(|word| word.len() >= 3)
}

/// Whether the `#` that begins a line is a spreadsheet's, as in `#VALUE!` or `#####,`.
fn begins_with_error(line: &[u8]) -> bool {
    let end = line.iter().position(|byte| b",;|\t \n".contains(byte)).unwrap_or(line.len());
    match line.split_at(end) {
        (cell @ ([b'#', .., b'!' | b'?'] | [b'#', b'N', b'/', _] | b"#NV"), _) => is_missing(cell),
        ([b'#', b'#', b'#', ..], [b',' | b';' | b'\t', ..]) => true,
        _ => false,
    }
}
