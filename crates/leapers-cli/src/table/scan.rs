//! The first lines of the input. Only as many are read as are asked for, since someone may be
//! typing them.

use leapers::limits;
use leapers::notation::machine_integer;
use leapers::notation::text::{Separator, count_lines, first_line, is_blank};

use super::heading::Options;
use super::layout::{cells_of, filled};
use super::source::Source;
use crate::failure::{At, Result, reject};

/// A line is known by its offset in the source's text.
pub struct Scan<'a> {
    pub source: &'a mut Source,
    pub options: &'a Options<'a>,
}

impl Scan<'_> {
    /// Whether a Moving AI scenario begins at this line.
    pub fn is_scenario(&mut self, at: usize) -> Result<bool> {
        if !matches!(cells_of(self.rest(at), Separator::BLANKS)[..], [b"version", b"1" | b"1.0"]) {
            return Ok(false);
        }
        let next = self.after(at)?;
        let cells = cells_of(self.rest(next), Separator::BLANKS);
        Ok(cells.is_empty() || cells.len() >= 9 && is_number(cells[0]))
    }

    /// Reads the line that `--counted` announces.
    pub fn count(&self, at: usize) -> Result<u64> {
        if self.rest(at).is_empty() {
            reject!("--counted: the input is empty");
        }
        let place = self.place(at) + ": --counted";
        let text = String::from_utf8_lossy(self.line(at));
        let count =
            machine_integer(text.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c)));
        let count = count.at(&place)?;
        let Ok(count) = count.try_into() else {
            reject!("{place}: the number of queries, {count}, is negative")
        };
        Ok(count)
    }

    /// The end of a message about a line that may be an unannounced count, or nothing.
    pub fn count_hint(&self, at: usize) -> &'static str {
        let is_due = !self.options.counted && is_number(self.line(at).trim_ascii());
        if is_due { "; if the first line is the number of queries, give --counted" } else { "" }
    }

    /// The first line from `at` on that is not empty, or the end of the input. The text then holds
    /// the whole of any quoted cell that the line opens.
    pub fn next_line(&mut self, mut at: usize) -> Result<usize> {
        loop {
            if self.source.text.len() > 2 * limits::TABLE_ROW_BYTES {
                reject!("no row begins in the first {} bytes", limits::TABLE_ROW_BYTES);
            } else if self.rest(at).is_empty() && !self.source.wait()? {
                return Ok(at);
            }
            let line = self.line(at);
            let is_empty = |separator: Separator| {
                let mut cells = Vec::new();
                matches!(separator.split(line, &mut cells), Ok(Some(_))) && filled(&cells) == 0
            };
            if !is_blank(line) && !Separator::ALL.into_iter().any(is_empty) {
                break;
            }
            at += line.len();
        }
        let is_open = |lines: &[u8]| {
            Separator::ALL.iter().any(|it| matches!(it.split(lines, &mut Vec::new()), Ok(None)))
        };
        while self.source.text.len() <= limits::TABLE_ROW_BYTES
            && is_open(self.rest(at))
            && self.source.wait()?
        {}
        Ok(at)
    }

    /// The next line that is not empty.
    pub fn after(&mut self, at: usize) -> Result<usize> {
        self.next_line(at + self.line(at).len())
    }

    /// The text from a line on, which is empty at the end of the input.
    pub fn rest(&self, at: usize) -> &[u8] {
        &self.source.text[at..]
    }

    pub fn line(&self, at: usize) -> &[u8] {
        first_line(self.rest(at))
    }

    pub fn number(&self, at: usize) -> u64 {
        count_lines(&self.source.text[..at]) + 1
    }

    pub fn place(&self, at: usize) -> String {
        format!("line {}", self.number(at))
    }
}

pub fn is_number(cell: &[u8]) -> bool {
    str::from_utf8(cell).is_ok_and(|cell| cell.parse::<i128>().is_ok())
}
