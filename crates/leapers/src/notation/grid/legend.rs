//! The characters that stand for free and blocked squares.

use unicode_segmentation::UnicodeSegmentation;

use crate::notation::machine_integer;

/// The letters for a maze's start, and for its end or goal.
const ENDS: &str = "SEG";

/// These only choose whether the character before them is drawn as text or as an emoji.
const SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];

/// What a grid's characters mean, beyond the usual marks.
///
/// ```
/// use leapers::notation::{Legend, Letters};
///
/// let legend = Legend { wall: Some("~".into()), letters: Letters::Any };
/// let (grid, notes) = legend.read("The pond\nS ~\n~ E\n~~~\n".as_bytes())?;
/// assert_eq!(grid.letters(), [('S', (0, 0).into()), ('E', (2, 1).into())]);
/// assert_eq!(notes, ["passed over line 1 ('The pond')"]);
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend {
    /// The blocked characters. All others are then free, blanks included.
    pub wall: Option<String>,
    /// The letters that may each mark one free square.
    pub letters: Letters,
}

impl Legend {
    /// How messages speak of `wall`, for a program that has another name for it.
    pub const WALL_OPTION: &str = "the wall option";

    /// The end of a message: in which case to name the walls, unless they are named.
    pub(super) fn offer_walls(&self, case: &str) -> String {
        match self.wall {
            Some(_) => String::new(),
            None => format!("; {case} name the wall characters with {}", Self::WALL_OPTION),
        }
    }
}

/// The letters that a question may ask for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Letters {
    /// These, even if they are walls. With them come `S`, `E` and `G`, a maze's usual ends.
    Named(Vec<char>),
    /// Every letter that is not a wall: for a grid that is read before its questions are known.
    Any,
}

impl Default for Letters {
    fn default() -> Self {
        Self::Named(Vec::new())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Alphabet {
    Marks,
    Digits,
    MovingAi,
}

/// A legend, with the alphabet that one file uses.
#[derive(Clone, Copy)]
pub struct Key<'a> {
    pub legend: &'a Legend,
    pub alphabet: Alphabet,
}

impl Key<'_> {
    /// Whether the character is blocked, if it is a square's mark.
    pub fn blocks(self, mark: &str) -> Option<bool> {
        if let Some(wall) = &self.legend.wall {
            return Some(wall.graphemes(true).any(|one| one.trim_end_matches(SELECTORS) == mark));
        }
        match (self.alphabet, mark) {
            (Alphabet::Marks, ".")
            | (Alphabet::Digits, "0")
            | (Alphabet::MovingAi, "." | "G" | "S") => Some(false),
            (Alphabet::Marks, "#" | "X" | "x" | "*" | "@")
            | (Alphabet::Digits, "1")
            | (Alphabet::MovingAi, "@" | "O" | "T" | "W") => Some(true),
            _ => None,
        }
    }

    /// The character, if it is a letter that may mark a square.
    pub fn letter(self, mark: &str) -> Option<char> {
        let letter = mark.parse().ok().filter(char::is_ascii_alphabetic)?;
        let is_allowed = self.legend.letters == Letters::Any
            || ENDS.contains(letter) && self.alphabet != Alphabet::MovingAi;
        (self.is_named(letter) || is_allowed && self.blocks(mark) != Some(true)).then_some(letter)
    }

    /// Whether the cell is a wall, a dot or an end of the route: a square, whatever stands round it.
    pub fn expects(self, cell: &[u8]) -> bool {
        let is_end = |letter| ENDS.contains(letter) || self.is_named(letter);
        mark(cell).is_some_and(|mark| {
            mark == "." || self.blocks(mark) == Some(true) || mark.parse().is_ok_and(is_end)
        })
    }

    /// Whether a question names the letter.
    pub fn is_named(self, letter: char) -> bool {
        matches!(&self.legend.letters, Letters::Named(named) if named.contains(&letter))
    }

    /// Whether the cell is a square.
    pub fn reads(self, cell: &[u8]) -> bool {
        cell.is_empty() && self.legend.wall.is_some()
            || mark(cell)
                .is_some_and(|mark| self.blocks(mark).is_some() || self.letter(mark).is_some())
    }

    pub fn describe(self) -> &'static str {
        match self.alphabet {
            _ if self.legend.wall.is_some() => "one character",
            Alphabet::Marks => ". (free) or one of # X x * @ (blocked)",
            Alphabet::Digits => "0 (free) or 1 (blocked)",
            Alphabet::MovingAi => "one of . G S (free) or @ O T W (blocked)",
        }
    }
}

/// The one character that a cell stands for: `1` may also be `1.0` or `True`.
pub fn mark(cell: &[u8]) -> Option<&str> {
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
