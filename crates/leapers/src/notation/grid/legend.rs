//! The characters that stand for free and blocked squares.

use crate::notation::machine_integer;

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

/// The letters that a question may ask for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Letters {
    /// These, even if they are walls. With any of them come `S`, `E` and `G`, a maze's usual ends.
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
    pub fn blocks(self, mark: char) -> Option<bool> {
        if let Some(wall) = &self.legend.wall {
            return Some(wall.contains(mark));
        }
        match (self.alphabet, mark) {
            (Alphabet::Marks, '.')
            | (Alphabet::Digits, '0')
            | (Alphabet::MovingAi, '.' | 'G' | 'S') => Some(false),
            (Alphabet::Marks, '#' | 'X' | 'x' | '*' | '@')
            | (Alphabet::Digits, '1')
            | (Alphabet::MovingAi, '@' | 'O' | 'T' | 'W') => Some(true),
            _ => None,
        }
    }

    /// Whether the character is a letter that may mark a square.
    pub fn is_letter(self, mark: char) -> bool {
        let is_free = || self.blocks(mark) != Some(true);
        match &self.legend.letters {
            Letters::Any => mark.is_ascii_alphabetic() && is_free(),
            Letters::Named(named) => {
                named.contains(&mark) || !named.is_empty() && "SEG".contains(mark) && is_free()
            }
        }
    }

    /// Whether a question names the letter.
    pub fn is_named(self, letter: char) -> bool {
        matches!(&self.legend.letters, Letters::Named(named) if named.contains(&letter))
    }

    /// Whether the cell is a square.
    pub fn reads(self, cell: &[u8]) -> bool {
        mark(cell).is_some_and(|mark| self.blocks(mark).is_some() || self.is_letter(mark))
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
pub fn mark(cell: &[u8]) -> Option<char> {
    match cell {
        [byte @ ..0x80] => Some(char::from(*byte)),
        [digit @ b'0'..=b'9', b'.' | b',', b'0'] => Some(char::from(*digit)),
        // Only with a point or an exponent: 01 would be two squares.
        [b'0'..=b'9', b'.' | b',' | b'e' | b'E', b'0'..=b'9' | b'+', ..] | [b'0'..=b'9', b'.'] => {
            let value = machine_integer(str::from_utf8(cell).ok()?).ok()?;
            char::from_digit(value.try_into().ok()?, 10)
        }
        _ if cell.eq_ignore_ascii_case(b"true") => Some('1'),
        _ if cell.eq_ignore_ascii_case(b"false") => Some('0'),
        [_, _] | [_, _, _] | [_, _, _, _] => str::from_utf8(cell).ok()?.parse().ok(),
        _ => None,
    }
}
