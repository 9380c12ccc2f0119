//! The cells of a row.

use crate::Result;
use crate::error::{quoted, refuse};

/// What stands between the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Separator(u8);

impl Separator {
    /// One tab.
    pub const TAB: Self = Self(b'\t');
    /// One semicolon.
    pub const SEMICOLON: Self = Self(b';');
    /// One comma.
    pub const COMMA: Self = Self(b',');
    /// One bar.
    pub const BAR: Self = Self(b'|');
    /// A run of spaces and tabs.
    pub const BLANKS: Self = Self(b' ');
    /// In the order of trial: a later one may stand inside the cells of an earlier one.
    pub const ALL: [Self; 5] = [Self::TAB, Self::SEMICOLON, Self::COMMA, Self::BAR, Self::BLANKS];

    /// The byte that is written for it.
    #[inline]
    pub fn byte(self) -> u8 {
        self.0
    }

    /// Appends the cells of the first row in some whole lines, and returns the row's length.
    ///
    /// A cell comes without the blanks and quotes round it. As in CSV, a quoted cell may hold
    /// separators and line ends; `None` means that one is still open where the lines end.
    pub fn split<'a>(self, lines: &'a [u8], cells: &mut Vec<&'a [u8]>) -> Result<Option<usize>> {
        let mut at = 0;
        loop {
            at += lines[at..].iter().take_while(|&&byte| self.pads(byte)).count();
            let rest = &lines[at..];
            let enclosed = match rest {
                [b'\n', ..] if self == Self::BLANKS => return Ok(Some(at + 1)),
                [b'"', ..] => quoted_len(rest),
                _ => Some(bracketed_len(rest).unwrap_or(0)),
            };
            let end_after = |len| Some(len + rest[len..].iter().position(|&byte| self.ends(byte))?);
            let Some(len) = enclosed.and_then(end_after) else { return Ok(None) };
            cells.try_reserve(1)?;
            cells.push(self.unquote(rest[..len].trim_ascii_end(), enclosed)?);
            at += len + 1;
            if rest[len] == b'\n' {
                return Ok(Some(at));
            }
        }
    }

    fn unquote(self, cell: &[u8], enclosed: Option<usize>) -> Result<&[u8]> {
        match cell {
            [b'"', inside @ .., b'"'] if enclosed == Some(cell.len()) => {
                if self.lies_between_dittos(inside) {
                    refuse!(
                        Invalid,
                        "a lone quote, such as a ditto mark, opens a cell that would take in the next row; write the value out"
                    );
                }
                Ok(inside.trim_ascii())
            }
            // Quotes that do not enclose the cell are not CSV's, and must swallow no row.
            [b'"', ..] if cell.contains(&b'\n') => {
                refuse!(Invalid, "a quote opens a cell and is not closed at its end")
            }
            _ => Ok(cell),
        }
    }

    /// Whether both quotes round a text of several lines could be whole cells.
    fn lies_between_dittos(self, text: &[u8]) -> bool {
        let mut marks = text.iter().copied().filter(|&byte| self.ends(byte) || !self.pads(byte));
        let (Some(first), Some(last)) = (marks.next(), marks.next_back()) else { return false };
        // A note may well begin and end with a line break.
        text.contains(&b'\n') && [first, last] != [b'\n'; 2] && self.ends(first) && self.ends(last)
    }

    #[inline(always)]
    fn pads(self, byte: u8) -> bool {
        byte == b' ' || byte == b'\t' && self != Self::TAB
    }

    #[inline(always)]
    fn ends(self, byte: u8) -> bool {
        (byte == b'\n') | (byte == self.0) | (self == Self::BLANKS) & (byte == b'\t')
    }
}

/// The length of a leading text in quotes, in which two quotes stand for one.
fn quoted_len(text: &[u8]) -> Option<usize> {
    let mut len = 0;
    while text.get(len) == Some(&b'"') {
        len += memchr::memchr(b'"', &text[len + 1..])? + 2;
    }
    Some(len)
}

/// The length of a leading `(1, 2)`, which is one cell though it holds a comma and a space.
#[inline]
pub fn bracketed_len(text: &[u8]) -> Option<usize> {
    let [b'(' | b'[', inside @ ..] = text else { return None };
    let len =
        inside.iter().position(|byte| !byte.is_ascii_digit() && !b"+-.,eE ".contains(byte))?;
    let commas = inside[..len].iter().filter(|&&byte| byte == b',').count();
    (commas == 1 && matches!(inside[len], b')' | b']')).then_some(len + 2)
}

/// Whether a cell is how a program or a person writes that a value is missing or repeated.
pub fn is_missing(cell: &[u8]) -> bool {
    const MARKS: [&str; 11] =
        ["-", "?", "na", "n/a", "<na>", "nan", "null", "none", "inf", "\"\"", "''"];
    // A spreadsheet's errors, such as #DIV/0!, and its ##### for a number that is too wide.
    let is_error = matches!(cell, [b'#', _, ..])
        && !cell.iter().any(|&byte| byte.is_ascii_lowercase() || byte == b' ');
    is_error || MARKS.iter().any(|mark| cell.eq_ignore_ascii_case(mark.as_bytes()))
}

/// A line or a cell as a message shows it.
pub fn shown(text: &[u8]) -> String {
    quoted(String::from_utf8_lossy(text.trim_ascii()))
}
