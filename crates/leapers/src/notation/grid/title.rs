//! What tells a title from a row.
//!
//! A line that may be a faulty row is read as a row, and so is refused. To drop it would shift
//! every y without a word.

use rustc_hash::FxHashSet;

use super::heading::Heading;
use super::labels::labels_columns;
use super::marks::{character, letter};
use super::size::Size;
use super::source::{HEAD, Line};
use crate::error::refuse;
use crate::notation::passed_over;
use crate::notation::text::shown;
use crate::{Result, Shape};

/// What a line above the sure rows is.
pub enum Kind {
    Size(Size),
    /// A title, or the labels of the columns.
    Title,
    Row,
}

/// The rows below a line, to compare it with.
pub struct SureRows<'a> {
    heading: &'a Heading<'a>,
    last: Line<'a>,
    height: usize,
    /// Whether the walls are named and some row is a run of letters, so that a word proves no title.
    are_lettered: bool,
    /// The different squares that they hold.
    seen: FxHashSet<&'a [u8]>,
}

impl<'a> SureRows<'a> {
    /// `lines` are at least one. Those of another width than the grid's do not count.
    pub fn new(heading: &'a Heading<'a>, lines: &[Line<'a>]) -> Self {
        let rows = lines.iter().map(|line| heading.layout.row(line.text));
        let seen = rows.filter(|row| row.width() == heading.width).flat_map(|row| row.head());
        let is_lettered = |line: &Line| is_prose(*line) && heading.could_be_row(*line);
        let are_lettered = heading.marks.legend.wall.is_some() && lines.iter().any(is_lettered);
        let height = lines.len();
        Self { heading, last: lines[height - 1], height, are_lettered, seen: seen.collect() }
    }

    pub fn classify(&self, line: Line) -> Result<Kind> {
        let (&Heading { layout, width, end, .. }, text) = (self.heading, line.head());
        let is_parted = |line: Line| layout.cells(line.text).len() > 1;
        let fits = self.heading.could_be_row(line) && is_parted(line) == is_parted(self.last);
        let squares = layout.row(line.text).head();
        let familiar = squares.iter().filter(|square| self.is_familiar(square)).count();
        let is_alike = squares.iter().all(|square| self.is_of_known_kind(square));
        let is_drawn = match self.are_lettered {
            true if squares.iter().any(|it| *it == b" " && !self.seen.contains(it)) => false,
            true if is_alike => true,
            _ => 2 * familiar > squares.len(),
        };

        if labels_columns(layout, line.uncommented(), self.last.text) {
            Ok(Kind::Title)
        } else if let Some(size) = Size::of(line) {
            let is_row = fits && familiar == squares.len();
            let below = Shape { width: width as i64, height: self.height as i64 };
            if is_row && size.fits(below) && text.contains(|c| matches!(c, '2'..='9')) {
                refuse!(
                    Invalid,
                    "line {}: {} may be the size or a row; remove it if it is the size, or write {width}x{} above it",
                    line.number,
                    shown(line.text),
                    self.height + 1
                );
            }
            Ok(if is_row { Kind::Row } else { Kind::Size(size) })
        } else if has_date(&text) || is_underline(&text) && familiar == 0 && end > 0 {
            Ok(Kind::Title)
        } else if fits && is_drawn {
            Ok(Kind::Row)
        } else if fits && has_word(&text) {
            refuse!(
                Invalid,
                "line {}: {} may be a title or a row, since it is as wide as the grid; remove it if it is a title, or write its squares like the others",
                line.number,
                shown(line.text)
            )
        } else if self.are_lettered && !is_alike && has_word(&text) {
            Ok(Kind::Title)
        } else if self.may_be_faulty_row(line) || self.may_be_truth_values(&text) {
            Ok(Kind::Row)
        } else {
            Ok(if has_word(&text) || is_tag(&text) && width > 2 { Kind::Title } else { Kind::Row })
        }
    }

    /// Whether the rows make this a likely square. Among digits, any digit is one.
    fn is_familiar(&self, square: &[u8]) -> bool {
        let is_digit = |square: &[u8]| matches!(square, [b'0'..=b'9']);
        self.heading.marks.expects(square)
            || self.seen.contains(square)
            || is_digit(square) && self.seen.iter().any(|other| is_digit(other))
    }

    /// Whether a square is familiar, or is a letter in the same case as the rows' other letters.
    fn is_of_known_kind(&self, square: &[u8]) -> bool {
        let case = |square: &[u8]| letter(square).map(char::is_lowercase);
        let is_like =
            |other: &&[u8]| !self.heading.marks.expects(other) && case(other) == case(square);
        self.is_familiar(square) || case(square).is_some() && self.seen.iter().any(is_like)
    }

    /// Whether a line with a word in it is yet half a row, or holds a whole one.
    fn may_be_faulty_row(&self, line: Line) -> bool {
        let Heading { marks, layout, .. } = self.heading;
        // Blanks and a word's own letters do not count as marks.
        let is_mark = |square: &[u8]| {
            !matches!(square, b"" | b" ")
                && (self.seen.contains(square) || marks.expects(square) && letter(square).is_none())
        };
        let (squares, width) = (layout.row(line.text).head(), self.heading.width.min(HEAD));
        let count = squares.iter().filter(|square| is_mark(square)).count();
        // Most cells of a sheet with an empty floor are empty, so there one mark is enough.
        let is_sheet = layout.has_blank_floor && layout.separator.is_some();
        let mut stretches = line.text.windows(width).take(HEAD);
        2 * count > width.max(squares.len())
            || squares.len() == width && (2 * count == width || is_sheet && count > 0)
            || width > 2 && stretches.any(|stretch| stretch.chunks(1).all(is_mark))
    }

    /// Whether the rows are `True` and `False`, and a line's word may be a slip in one of those.
    fn may_be_truth_values(&self, text: &str) -> bool {
        let text = text.trim().to_lowercase();
        let is_one_slip = self.heading.width == 1 && text.len() <= "false".len() + 2;
        self.seen.iter().any(|square| square.len() > 1 && square[0].is_ascii_alphabetic())
            && (is_one_slip || text.contains("true") || text.contains("false"))
    }
}

/// Whether a line looks like a title or like labels, before anything is known of the rows.
pub fn is_prose(line: Line) -> bool {
    let text = line.head();
    // The last word of a long line may have been cut short.
    let mut words = text.trim_end_matches(char::is_alphabetic).split(|c: char| !c.is_alphabetic());
    // NumPy writes labels as `# a,b,c`.
    let is_header = matches!(line.text, [b'#', b' ', first, ..] if first.is_ascii_alphabetic())
        && text.contains([',', ';']);
    words.any(|word| has_word(word) && character(word.as_bytes()).is_none())
        || has_date(&text)
        || is_underline(&text)
        || is_tag(&text)
        || is_header
}

/// Whether the text holds a word. X is a mark, and must not make a word of a slip beside it.
fn has_word(text: &str) -> bool {
    passed_over::has_word(&text.replace(['X', 'x'], "#"))
}

/// Whether the text holds a date such as `2026-01-05` or `5/1/2026`.
fn has_date(text: &str) -> bool {
    let is_date = |date: &str| {
        let lengths = date.split(['-', '/', '.']).map(|part| part.trim_start_matches('0').len());
        (8..=10).contains(&date.len())
            && matches!(Vec::from_iter(lengths)[..], [4, 1..=2, 1..=2] | [1..=2, 1..=2, 4])
    };
    text.split(|c: char| !c.is_ascii_digit() && !"-/.".contains(c)).any(is_date)
}

/// Whether the text is the line under a title.
fn is_underline(text: &str) -> bool {
    text.trim().len() > 2 && text.trim().chars().all(|c| "=-".contains(c))
}

/// Whether the text is a letter and a digit, such as `Q1`.
fn is_tag(text: &str) -> bool {
    matches!(text.trim().as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b'1'..=b'9'])
}
