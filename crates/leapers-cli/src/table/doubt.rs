//! Whether a line that would be passed over may be a row, or an ignored cell a field.

use leapers::Moves;
use leapers::big::AnyPiece;
use leapers::notation::text::{has_word, is_missing, shown};
use leapers::notation::{Comma, Place, integer_in, is_file_name, quoted};

use super::column::{Column, Part, plain};
use super::layout::{Layout, filled};
use crate::failure::{Result, reject};

/// Whether a cell stands where a number should, and is one, however badly written.
fn is_value(cell: &[u8]) -> bool {
    is_missing(cell) || cell.iter().any(u8::is_ascii_digit) && !has_word(cell)
}

/// Whether a line among the rows may be one: some field holds a value.
pub fn may_be_row(cells: &[&[u8]], layout: &Layout) -> bool {
    layout.fields().any(|(index, column)| {
        let is_square = matches!(column, Column::Whole(Part::Start | Part::Target));
        cells.get(index).is_some_and(|cell| {
            is_value(cell) && !(is_square && cell.iter().all(u8::is_ascii_digit))
        })
    })
}

/// Whether a line where a title or a comment may stand could still be a faulty row: most of its
/// fields hold values, it has a cell for every field and begins with a value, or it has values and no word.
pub fn is_like_row(line: &[u8], layout: &Layout) -> bool {
    let is_like = |line: &[u8]| {
        let mut cells = Vec::new();
        _ = layout.separator.split(line, &mut cells);
        let fields = layout.fields().map(|(index, _)| cells.get(index).map(|cell| is_value(cell)));
        let fields: Vec<_> = fields.collect();
        let values = fields.iter().filter(|field| **field == Some(true)).count();
        let fits = !fields.contains(&None) && filled(&cells) <= layout.columns.len();
        let is_wordless = values > 0 && !has_word(line);
        2 * values > fields.len()
            || filled(&cells) > 1 && (is_wordless || fits && fields[0] == Some(true))
    };
    // A stray quote or # must not hide the values.
    let bare: Vec<_> = line.iter().copied().filter(|byte| !b"\"#".contains(byte)).collect();
    is_like(line) || is_like(&bare)
}

/// Whether a row's label says that it sums the others.
pub fn is_total(label: &[u8]) -> bool {
    let label = label.strip_suffix(b":").unwrap_or(label);
    let words = ["total", "totals", "sum", "subtotal", "grand total"];
    words.iter().any(|word| label.eq_ignore_ascii_case(word.as_bytes()))
}

/// Checks the cells of a row that are not read. An unknown column that proves harmless is
/// ignored from then on.
pub fn check_ignored(cells: &[&[u8]], layout: &mut Layout) -> Result<()> {
    if layout.columns[0].part().is_none() && is_total(cells[0]) {
        reject!(
            "a row labelled {} may hold sums and no query; remove or relabel it",
            shown(cells[0])
        );
    }
    for (index, cell) in cells.iter().enumerate().take(layout.columns.len()) {
        let name = &layout.names[index];
        match layout.columns[index] {
            Column::Whole(_) | Column::Half(..) | Column::Ignored => {}
            _ if cell.is_empty() || is_missing(cell) => {}
            Column::Option => reject!(
                "column {} holds {}, but that option is the same for all rows and no column can set it; remove or rename the column",
                quoted(name),
                shown(cell)
            ),
            Column::Unknown => match is_field(&String::from_utf8_lossy(cell), name, layout) {
                Some(true) => {
                    let words: Vec<_> = layout.defaulted.iter().map(|part| part.word()).collect();
                    let options: Vec<_> =
                        layout.defaulted.iter().map(|part| part.option()).collect();
                    reject!(
                        "column {} holds {}, and may be a misnamed field, since no column or option gives the {}; rename it, or give {} to have it ignored",
                        quoted(name),
                        shown(cell),
                        words.join(" or the "),
                        options.join(" and ")
                    )
                }
                Some(false) => layout.columns[index] = Column::Ignored,
                None => {}
            },
        }
    }
    Ok(())
}

/// Whether a cell of an unknown column looks like part of a query. `None` if it agrees with a
/// default, since a later cell may not.
fn is_field(cell: &str, name: &str, layout: &Layout) -> Option<bool> {
    if integer_in(cell, Comma::Groups).is_ok() || is_square(cell) {
        return Some(true);
    }
    // Grades such as A and B are also Betza notation, so that counts only under a telling name.
    let is_named = |words: &[&str]| words.iter().any(|word| plain(name).contains(word));
    let is_telling = is_named(&["piece", "leaper", "betza", "move"]);
    let may_be_piece =
        is_telling || is_piece_name(cell) || cell.contains([',', '+']) && cell.len() > 3;
    let defaulted = |part| layout.defaulted.contains(&part);
    let piece = Some(cell).filter(|_| may_be_piece && defaulted(Part::Piece));
    let shape = Some(cell).filter(|_| defaulted(Part::Board));
    match (piece.and_then(|cell| cell.parse().ok()), shape.and_then(|cell| cell.parse().ok())) {
        (Some(piece), _) => (AnyPiece::default() != piece).then_some(true),
        (_, Some(shape)) => (layout.implied != shape).then_some(true),
        _ => Some(
            shape.is_some()
                && is_named(&["board", "grid", "map", "maze"])
                && is_file_name(cell, |_| false),
        ),
    }
}

pub fn is_square(text: &str) -> bool {
    text.parse().is_ok_and(|place| !matches!(place, Place::Letter(_)))
}

pub fn is_piece_name(text: &str) -> bool {
    let text = plain(text);
    let names =
        Moves::named().flat_map(|(name, _)| Moves::other_names(name).iter().copied().chain([name]));
    names.map(plain).any(|name| name == text)
}
