//! The characters that stand for free and blocked squares.

use unicode_segmentation::UnicodeSegmentation;

use super::Legend;
use crate::notation::machine_integer;

/// The letters for a maze's start, and for its end or goal.
pub const ENDS: &str = "SEG";

/// These only choose whether the character before them is drawn as text or as an emoji.
const SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];

/// The usual marks. A file uses one set of them.
#[derive(Clone, Copy, PartialEq)]
pub enum Alphabet {
    Dots,
    Digits,
    MovingAi,
}

/// The marks of one file: those of its alphabet, unless the legend names the walls.
#[derive(Clone, Copy)]
pub struct Marks<'a> {
    pub legend: &'a Legend,
    pub alphabet: Alphabet,
}

impl<'a> Marks<'a> {
    /// The marks in the alphabet that most of these squares belong to.
    pub fn of<'s>(legend: &'a Legend, squares: impl Iterator<Item = &'s [u8]>) -> Self {
        let vote = |square| {
            let is_in = |alphabet: Alphabet| i64::from(alphabet.blocks(square).is_some());
            is_in(Alphabet::Digits) - is_in(Alphabet::Dots)
        };
        let is_digits = squares.filter_map(character).map(vote).sum::<i64>() > 0;
        Self { legend, alphabet: if is_digits { Alphabet::Digits } else { Alphabet::Dots } }
    }

    /// Whether the square is blocked, if it holds a mark.
    pub fn blocks(self, square: &[u8]) -> Option<bool> {
        let mark = character(square)?;
        match &self.legend.wall {
            Some(wall) => {
                Some(wall.graphemes(true).any(|one| one.trim_end_matches(SELECTORS) == mark))
            }
            None => self.alphabet.blocks(mark),
        }
    }

    /// Whether the square holds a mark or a letter.
    pub fn reads(self, square: &[u8]) -> bool {
        self.blocks(square).is_some() || letter(square).is_some()
    }

    /// Whether the square holds a wall, the usual free mark or an end of the route. With named walls any
    /// character is a square, but only these show that a line is a row.
    pub fn expects(self, square: &[u8]) -> bool {
        self.blocks(square) == Some(true)
            || character(square).is_some_and(|mark| self.alphabet.blocks(mark) == Some(false))
            || letter(square).is_some_and(|it| ENDS.contains(it) || self.legend.letters.names(it))
    }

    /// What a square may be, for messages.
    pub fn describe(self) -> &'static str {
        match self.alphabet {
            _ if self.legend.wall.is_some() => "one character",
            Alphabet::Dots => ". (free) or one of # X x * @ (blocked)",
            Alphabet::Digits => "0 (free) or 1 (blocked)",
            Alphabet::MovingAi => "one of . G S (free) or @ O T W (blocked)",
        }
    }
}

impl Alphabet {
    fn blocks(self, mark: &str) -> Option<bool> {
        match (self, mark) {
            (Self::Dots, ".") | (Self::Digits, "0") | (Self::MovingAi, "." | "G" | "S") => {
                Some(false)
            }
            (Self::Dots, "#" | "X" | "x" | "*" | "@")
            | (Self::Digits, "1")
            | (Self::MovingAi, "@" | "O" | "T" | "W") => Some(true),
            _ => None,
        }
    }
}

/// The letter in a square, if it holds one that a question can name.
pub fn letter(square: &[u8]) -> Option<char> {
    match *square {
        [byte] if byte.is_ascii_alphabetic() => Some(byte.into()),
        _ => None,
    }
}

/// The one character that a cell stands for: `1` may also be `1.0` or `True`.
pub fn character(cell: &[u8]) -> Option<&str> {
    let text = |bytes| str::from_utf8(bytes).ok();
    match cell {
        [_] | [b'0'..=b'9', b'.' | b',', b'0'] => text(&cell[..1]),
        // Only with a point or an exponent: 01 would be two squares.
        [b'0'..=b'9', b'.' | b',' | b'e' | b'E', b'0'..=b'9' | b'+', ..] | [b'0'..=b'9', b'.'] => {
            let value = usize::try_from(machine_integer(text(cell)?).ok()?).ok()?;
            "0123456789".get(value..=value)
        }
        _ if cell.eq_ignore_ascii_case(b"true") => Some("1"),
        _ if cell.eq_ignore_ascii_case(b"false") => Some("0"),
        _ if cell.is_ascii() => None,
        _ => {
            let text = text(cell)?;
            text.graphemes(true).nth(1).is_none().then(|| text.trim_end_matches(SELECTORS))
        }
    }
}

/// The squares that are run together in a cell: its characters, as a reader sees them.
pub fn squares_in(cell: &[u8]) -> Box<dyn Iterator<Item = &[u8]> + '_> {
    match cell {
        _ if character(cell).is_some() => Box::new([cell].into_iter()),
        _ if cell.is_ascii() => Box::new(cell.chunks(1)),
        _ => Box::new(cell.utf8_chunks().flat_map(|chunk| {
            chunk.valid().graphemes(true).map(str::as_bytes).chain(chunk.invalid().chunks(1))
        })),
    }
}
