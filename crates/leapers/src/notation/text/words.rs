//! What tells a title from a row, and the record of the lines that were passed over.

use crate::Result;
use crate::error::{quoted, refuse};

/// Whether a line holds only blanks, or the mark that ends a DOS file.
pub fn is_blank(line: &[u8]) -> bool {
    matches!(line.trim_ascii(), b"" | b"\x1a")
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

/// Whether the text holds a date or a word, neither of which a slip in a row would make.
/// A word has three different letters in a row, or two letters from outside ASCII.
pub fn has_word(text: &[u8]) -> bool {
    if is_missing(text.trim_ascii()) {
        return false;
    }
    let text = String::from_utf8_lossy(text).to_lowercase();
    let is_word = |word: &str| {
        let mut different = Vec::new();
        word.chars().filter(|letter| !letter.is_ascii()).nth(1).is_some()
            || word.chars().any(|letter| {
                different.extend((!different.contains(&letter)).then_some(letter));
                different.len() == 3
            })
    };
    text.split(|c: char| !c.is_alphabetic()).any(is_word) || has_date(text.as_bytes())
}

/// Whether the text holds a date such as `2026-01-05` or `5/1/2026`.
fn has_date(text: &[u8]) -> bool {
    let is_date = |date: &[u8], mark: u8| {
        let lengths = date.splitn(4, |&byte| byte == mark).map(|part| {
            let is_number = part.iter().all(u8::is_ascii_digit) && part.iter().any(|&d| d != b'0');
            if is_number { part.len() } else { 0 }
        });
        matches!(Vec::from_iter(lengths)[..], [4, 1..=2, 1..=2] | [1..=2, 1..=2, 4])
    };
    text.split(|byte| !byte.is_ascii_digit() && !b"-/.".contains(byte))
        .any(|date| matches!(date.len(), 8..=10) && b"-/.".iter().any(|&mark| is_date(date, mark)))
}

/// Refuses the lines that give Markdown away: a code fence, or the rule under a table's header.
pub fn refuse_markdown(line: &[u8]) -> Result<()> {
    let is_rule = line.iter().all(|byte| b"|-:+ \n".contains(byte))
        && line.contains(&b'|')
        && line.contains(&b'-');
    if line.starts_with(b"```") {
        refuse!(Invalid, "this is a Markdown code fence; give only the text between the fences");
    } else if is_rule {
        refuse!(Invalid, "this is a Markdown table, not CSV; separate the cells with commas");
    }
    Ok(())
}

/// A line or a cell as a message shows it.
pub fn shown(text: &[u8]) -> String {
    quoted(String::from_utf8_lossy(text.trim_ascii()))
}

/// The lines of a file that were passed over: titles, labels, comments and empty rows.
#[derive(Clone, Debug, Default)]
pub struct Skipped {
    named: Vec<String>,
    count: usize,
}

impl Skipped {
    /// The lines that a note names. It counts the others.
    const NAMED: usize = 8;

    /// Records a line.
    pub fn push(&mut self, number: u64, line: &[u8]) {
        self.count += 1;
        if self.count <= Self::NAMED {
            self.named.push(format!("line {number} ({})", shown(line)));
        }
    }

    /// One line that names them, if there are any.
    pub fn note(&self) -> Option<String> {
        let named = self.named.join(", ");
        match self.count - self.named.len() {
            _ if self.count == 0 => None,
            0 => Some(format!("passed over {named}")),
            more => Some(format!("passed over {named} and {more} more")),
        }
    }
}
