//! Whether a line that would be passed over may be a row, or an ignored cell a field.

use leapers::big::AnyPiece;
use leapers::notation::text::{has_word, is_missing, shown};
use leapers::notation::{Comma, Place, integer_in, is_file_name, quoted};
use leapers::{Moves, Shape};

use super::column::{Column, ENDLESS, Part, plain, speaks_of_blocks, speaks_of_wrapping};
use super::layout::{Layout, filled};
use crate::failure::{Result, reject};

/// A column with more different harmless values than this holds remarks, not kinds of query.
const CATEGORIES: usize = 32;

/// A column with one of these in its name may describe the board in any row.
const BOARD_WORDS: [&str; 11] = [
    "board", "grid", "shape", "type", "kind", "mode", "geometry", "surface", "boundary", "edge",
    "variant",
];

/// A column with one of these in its name may give the piece by a single letter.
const PIECE_WORDS: [&str; 8] =
    ["piece", "leaper", "betza", "move", "figur", "type", "kind", "unit"];

/// The names of a column that gives the piece, even if that is not one that is known.
const PIECE_NAMES: [&str; 7] =
    ["leaper", "betza", "figure", "figur", "chesspiece", "piecename", "piecetype"];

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
    // A heading such as `## Easy` is no number that was too wide for its cell.
    let marks = line.iter().take_while(|&&byte| byte == b'#').count();
    let is_heading = matches!(line[marks..], [b' ', letter, ..] if letter.is_ascii_alphabetic());
    let line = if is_heading { &line[marks.saturating_sub(1)..] } else { line };
    // A stray quote or # must not hide the values.
    let bare: Vec<_> = line.iter().copied().filter(|byte| !b"\"#".contains(byte)).collect();
    is_like(line) || is_like(&bare) || begins_with_error(line)
}

/// Whether the `#` that begins a line is a spreadsheet's, as in `#VALUE!` or `#####,`.
fn begins_with_error(line: &[u8]) -> bool {
    let end = line.iter().position(|byte| b",;\t \n".contains(byte)).unwrap_or(line.len());
    let (cell, rest) = line.split_at(end);
    let is_overflow = cell.len() > 2 && cell.iter().all(|&byte| byte == b'#');
    let is_error = matches!(cell, [b'#', .., b'!' | b'?'] | [b'#', b'N', b'/', _] | b"#NV");
    is_error && is_missing(cell) || is_overflow && matches!(rest, [b',' | b';' | b'\t', ..])
}

/// Whether every field of a line holds a name such as `r1`, and none what its column takes.
pub fn is_names(cells: &[&[u8]], layout: &Layout) -> bool {
    let is_name = |(index, column): (usize, Column)| {
        let text = String::from_utf8_lossy(cells.get(index).copied().unwrap_or_default());
        // What R calls its columns, though these are chess names too.
        let is_numbered = ["V", "X"].iter().any(|letter| text == format!("{letter}{}", index + 1));
        let is_read = match column {
            Column::Whole(Part::Piece) => text.parse::<AnyPiece>().is_ok(),
            Column::Whole(Part::Board) => text.parse::<Shape>().is_ok(),
            Column::Whole(_) => text.parse::<Place>().is_ok(),
            _ => false,
        };
        text.starts_with(char::is_alphabetic)
            && !is_missing(text.as_bytes())
            && (is_numbered || !is_read)
    };
    layout.fields().count() > 1 && layout.fields().all(is_name)
}

/// Whether a line is what pandas writes above unnamed columns and their index, such as `,0,1`.
pub fn is_numbering(cells: &[&[u8]], layout: &Layout) -> bool {
    let is_index = |cell: &&&[u8]| Column::named(&String::from_utf8_lossy(cell)) == Column::Ignored;
    let numbers = &cells[cells.iter().take_while(is_index).count()..];
    layout.columns[0].part().is_none()
        && (1..cells.len()).contains(&numbers.len())
        && counts_up(numbers)
}

/// Whether the cells are 0, 1, 2 and so on.
pub fn counts_up(cells: &[&[u8]]) -> bool {
    cells.iter().zip(0..).all(|(cell, n)| *cell == n.to_string().as_bytes())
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
            Column::Option if !layout.has_rules && says_no(cell, name) => {}
            column if column == Column::Option || lists_blocks(cell, name) => reject!(
                "column {} holds {}, but no column can set --block, --wrap or --base, which serve all rows; give the option, and remove or rename the column",
                quoted(name),
                shown(cell)
            ),
            _ if layout.harmless.iter().any(|old| old.0 == index && old.1 == *cell) => {}
            _ if !layout.has_rules && says_wrapped(cell, name) => reject!(
                "column {} holds {}, but no column can set --wrap, which serves all rows; give --wrap, or remove the column",
                quoted(name),
                shown(cell)
            ),
            _ => match is_field(&String::from_utf8_lossy(cell), name, layout) {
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
                Some(false) if !holds_any(name, &BOARD_WORDS) => {
                    layout.columns[index] = Column::Ignored;
                }
                _ if layout.harmless.iter().filter(|old| old.0 == index).count() == CATEGORIES => {
                    layout.columns[index] = Column::Ignored;
                }
                _ => layout.harmless.push((index, cell.to_vec())),
            },
        }
    }
    Ok(())
}

fn says_no(cell: &[u8], name: &str) -> bool {
    ["no", "false", "off", "flat", "plane", "[]"]
        .iter()
        .any(|no| cell.eq_ignore_ascii_case(no.as_bytes()))
        || cell == b"0" && !holds_any(name, &["base", "index"])
}

fn lists_blocks(cell: &[u8], name: &str) -> bool {
    let name = name.to_lowercase();
    let has_squares = |text: &str| text.split([' ', ';']).all(is_square) || is_square(text);
    name.split(|c: char| !c.is_alphabetic()).any(speaks_of_blocks)
        && has_squares(&String::from_utf8_lossy(cell))
}

fn says_wrapped(cell: &[u8], name: &str) -> bool {
    let cell = String::from_utf8_lossy(cell).to_lowercase();
    let mut words = cell.split(|c: char| !c.is_alphabetic());
    // A remark may use such a word in passing.
    (holds_any(name, &BOARD_WORDS) || !cell.contains(' ')) && words.any(speaks_of_wrapping)
}

fn holds_any(name: &str, words: &[&str]) -> bool {
    let name = plain(name);
    words.iter().any(|word| name.contains(word))
}

/// Whether a cell of an unknown column looks like a part of the query that has only a default.
/// `None` if a later cell must tell.
fn is_field(cell: &str, name: &str, layout: &Layout) -> Option<bool> {
    let defaulted = |part| layout.defaulted.contains(&part);
    if integer_in(cell, Comma::Groups).is_ok() || is_square(cell) {
        return Some(!layout.defaulted.is_empty());
    }
    let is_telling = holds_any(name, &PIECE_WORDS);
    let text = if is_telling && cell.len() == 1 { cell.to_uppercase() } else { cell.into() };
    let is_endless = ENDLESS.iter().any(|word| cell.eq_ignore_ascii_case(word));
    match (text.parse::<AnyPiece>(), if is_endless { Ok(Shape::PLANE) } else { cell.parse() }) {
        (Ok(piece), _) if defaulted(Part::Piece) => {
            // Grades and codes such as A, B and FR are Betza notation too.
            let is_code =
                matches!(cell.len(), 1..=3) && cell.bytes().all(|c| c.is_ascii_uppercase());
            let is_grade = !is_telling && is_code && !["K", "Q", "R"].contains(&cell);
            (!is_grade && piece != AnyPiece::default()).then_some(true)
        }
        (_, Ok(shape)) if defaulted(Part::Board) => (layout.implied != shape).then_some(true),
        _ => Some(
            defaulted(Part::Piece) && PIECE_NAMES.contains(&&*plain(name))
                || defaulted(Part::Board)
                    && holds_any(name, &["board", "grid", "map", "maze"])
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
