//! The first lines of the input, read only as far as they are asked for.

use leapers::limits;
use leapers::notation::machine_integer;
use leapers::notation::text::{Separator, count_lines, first_line, is_blank};

use super::layout::{Options, filled};
use super::source::Source;
use crate::failure::{At, Result, reject};

/// A line is known by its offset.
pub struct Scan<'a> {
    pub source: Source,
    pub text: Vec<u8>,
    pub options: &'a Options,
}

impl Scan<'_> {
    pub fn line(&self, at: usize) -> &[u8] {
        first_line(&self.text[at..])
    }

    pub fn number(&self, at: usize) -> u64 {
        count_lines(&self.text[..at]) + 1
    }

    pub fn place(&self, at: usize) -> String {
        format!("line {}", self.number(at))
    }

    pub fn cells(&self, at: usize, separator: Separator) -> Vec<&[u8]> {
        let mut cells = Vec::new();
        _ = separator.split(&self.text[at..], &mut cells);
        cells
    }

    /// The first line from `at` on that is not empty, or the end of the input. The text then holds
    /// the whole of any quoted cell that the line opens.
    pub fn next_line(&mut self, mut at: usize) -> Result<usize> {
        loop {
            if self.text.len() > 2 * limits::TABLE_ROW_BYTES {
                reject!("no row begins in the first {} bytes", limits::TABLE_ROW_BYTES);
            } else if at == self.text.len() && !self.source.fill(&mut self.text)? {
                return Ok(at);
            }
            let line = self.line(at);
            let is_empty = |one: &Separator| {
                let mut cells = Vec::new();
                matches!(one.split(line, &mut cells), Ok(Some(_))) && filled(&cells) == 0
            };
            if !is_blank(line) && !Separator::ALL.iter().any(is_empty) {
                break;
            }
            at += line.len();
        }
        let is_open = |lines: &[u8]| {
            Separator::ALL.iter().any(|one| matches!(one.split(lines, &mut Vec::new()), Ok(None)))
        };
        while self.text.len() <= limits::TABLE_ROW_BYTES
            && is_open(&self.text[at..])
            && self.source.fill(&mut self.text)?
        {}
        Ok(at)
    }

    pub fn after(&mut self, at: usize) -> Result<usize> {
        self.next_line(at + self.line(at).len())
    }

    pub fn count(&self, at: usize) -> Result<u64> {
        if at == self.text.len() {
            reject!("--counted: the input is empty");
        }
        let (text, place) =
            (String::from_utf8_lossy(self.line(at)), self.place(at) + ": --counted");
        let text = text.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
        let count = machine_integer(text).at(&place)?;
        let Ok(count) = count.try_into() else {
            reject!("{place}: the number of queries, {count}, is negative")
        };
        Ok(count)
    }

    /// Whether a line is several numbers, and so can be neither a title nor a header.
    pub fn is_all_numbers(&self, at: usize) -> bool {
        let cells = Separator::ALL.map(|separator| self.cells(at, separator));
        cells.iter().any(|cells| cells.len() > 1 && cells.iter().all(|cell| is_number(cell)))
    }

    pub fn count_hint(&self, at: usize) -> &'static str {
        let is_due = !self.options.counted && is_number(self.line(at).trim_ascii());
        if is_due { "; if the first line is the number of queries, give --counted" } else { "" }
    }
}

pub fn is_number(cell: &[u8]) -> bool {
    str::from_utf8(cell).is_ok_and(|cell| cell.parse::<i128>().is_ok())
}
