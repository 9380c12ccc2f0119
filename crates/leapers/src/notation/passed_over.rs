//! Titles and comments: the text in a file that is passed over.
//!
//! Prose is not interpreted. It is searched only for the names of pieces and options, and for a
//! size. All else is left to one note, which shows the user what was assumed.

use std::fmt::{self, Display};

use super::OptionName;
use super::text::shown;
use crate::{Moves, Result, Shape};

/// The most words in the name of a piece, as in `8-way-no-corners`.
const NAME_WORDS: usize = 4;

/// Refuses a title or a comment of a table if it speaks of an option that is not given.
/// `implied` is the board that the rows get by default.
pub fn check_prose(
    line: &[u8],
    implied: Shape,
    is_given: impl Fn(OptionName) -> bool,
) -> Result<()> {
    let text = String::from_utf8_lossy(line);
    let board = sizes_in(&text).iter().any(|&size| size != implied).then_some(OptionName::Board);
    match options_in(&text).chain(board).find(|&option| !is_given(option)) {
        Some(option) => Err(option.needed(asks_for(option, line))),
        None => Ok(()),
    }
}

/// The message for a line that speaks of an option, up to the option's name.
pub(super) fn asks_for(option: OptionName, line: &[u8]) -> String {
    let subject = match option {
        OptionName::Piece => "the piece",
        OptionName::Board => "the board",
        OptionName::From => "the start",
        OptionName::Base => "where squares count from",
        OptionName::Block => "the blocked squares",
        OptionName::Wrap => "the sides that wrap",
        OptionName::Wall => "which marks are walls",
    };
    format!("{} may be telling {subject}; remove the line, or give", shown(line))
}

/// The options that a text speaks of: by naming another piece than the knight, or as in `wrap: xy`.
pub(super) fn options_in(text: &str) -> impl Iterator<Item = OptionName> {
    let assigned = text.match_indices([':', '=']).filter_map(|(at, _)| {
        let name = text[..at].trim_end().rsplit(|c: char| !c.is_alphanumeric()).next()?;
        let option = OptionName::find(name)?;
        let value = words(&text[at..]).next().unwrap_or_default();
        (!is_default(option, value)).then_some(option)
    });
    names_other_piece(text).then_some(OptionName::Piece).into_iter().chain(assigned)
}

fn is_default(option: OptionName, value: &str) -> bool {
    match option {
        OptionName::Piece => value.eq_ignore_ascii_case("knight"),
        OptionName::Wrap => value.eq_ignore_ascii_case("none"),
        _ => false,
    }
}

/// Whether the text holds a word, which no slip in a row would make: a run of letters with three
/// different ones, or two from outside ASCII.
pub(super) fn has_word(text: &str) -> bool {
    text.to_lowercase().split(|c: char| !c.is_alphabetic()).any(|run| {
        let first = run.chars().next();
        let mut others = run.chars().filter(|&letter| Some(letter) != first);
        let second = others.next();
        others.any(|letter| Some(letter) != second)
            || run.chars().filter(|c| !c.is_ascii()).count() > 1
    })
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn names_other_piece(text: &str) -> bool {
    let is_other = |name: &str| Moves::is_name(name) && !name.eq_ignore_ascii_case("knight");
    let words: Vec<_> = words(text).collect();
    let mut phrases = (1..=NAME_WORDS).flat_map(|len| words.windows(len)).map(<[_]>::concat);
    phrases.any(|name| is_other(&name) || name.strip_suffix(['s', 'S']).is_some_and(is_other))
}

/// The sizes in a text, written as `10x10`, `10 x 10` or `3xinf`.
fn sizes_in(text: &str) -> Vec<Shape> {
    let text = text.to_lowercase().replace('×', "x");
    let words: Vec<_> = words(&text).collect();
    let spaced = words.windows(3).filter(|three| three[1] == "x").map(<[_]>::concat);
    let joined = words.iter().filter(|word| word.contains('x')).map(|&word| word.to_owned());
    joined.chain(spaced).filter_map(|size| size.parse().ok()).collect()
}

/// What a reader has passed over or ignored, gathered for one note.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PassedOver {
    /// The first lines, as the note names them.
    lines: Vec<String>,
    line_count: usize,
    others: Vec<String>,
}

impl PassedOver {
    /// The lines that a note names. It counts the others.
    const NAMED_LINES: usize = 8;

    /// Records a line.
    pub fn line(&mut self, number: u64, line: &[u8]) {
        self.line_count += 1;
        if self.line_count <= Self::NAMED_LINES {
            self.lines.push(format!("line {number} ({})", shown(line)));
        }
    }

    /// Records anything else, such as `the column 'id'`.
    pub fn other(&mut self, what: impl Into<String>) {
        self.others.push(what.into());
    }

    /// Whether nothing was passed over.
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty() && self.others.is_empty()
    }
}

/// The end of every note on text that was passed over.
pub fn used(piece: impl Display, board: impl Display, start: impl Display) -> String {
    format!("used the piece {piece}, the board {board} and the start {start}")
}

impl Display for PassedOver {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let unnamed = self.line_count - self.lines.len();
        let more = (unnamed > 0).then(|| format!("{unnamed} more"));
        let all = self.lines.iter().chain(&more).chain(&self.others).map(String::as_str);
        write!(f, "passed over {}", Vec::from_iter(all).join(", "))
    }
}
