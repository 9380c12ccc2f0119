//! The lines of a grid file, and the sample of the first ones.

use std::io::Read;

use super::Legend;
use super::nested::Unnester;
use crate::notation::text::{Lines, first_line};
use crate::{Result, limits};

/// The lines of the sample, not counting empty ones.
pub const SAMPLE_LINES: usize = 32;

/// The bytes of a line in which a word is looked for, and the squares of a row that are compared.
pub const HEAD: usize = 200;

/// A line of the file, with its end.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: u64,
    pub text: &'a [u8],
}

impl<'a> Line<'a> {
    /// Its beginning, as text.
    pub fn head(self) -> String {
        String::from_utf8_lossy(&self.text[..self.text.len().min(HEAD)]).into_owned()
    }

    /// Its text without the `# ` that NumPy writes before a header.
    pub fn uncommented(self) -> &'a [u8] {
        self.text.strip_prefix(b"# ").unwrap_or(self.text)
    }
}

/// The lines of a text that ends in a line end, each with its own.
pub fn lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let line = first_line(text);
        text = &text[line.len()..];
        (!line.is_empty()).then_some(line)
    })
}

/// Whether a line holds only blanks and empty cells, or the mark that ends a DOS file.
pub fn is_empty(line: &[u8]) -> bool {
    line.iter().all(|byte| b",;\t \"\n\x0c\x1a".contains(byte))
}

/// The first lines that are not empty, from which the reader learns a file's form.
pub fn sample(text: &[u8]) -> Vec<Line<'_>> {
    let numbered = (1..).zip(lines(text)).map(|(number, text)| Line { number, text });
    numbered.filter(|line| !is_empty(line.text)).take(SAMPLE_LINES).collect()
}

/// The lines of a file. If it is a nested list, each of its rows comes as a line.
pub struct Source<R> {
    lines: Lines<R>,
    /// Whether no text has come yet, so that a bracket would open a list.
    may_be_list: bool,
    unnester: Option<Unnester>,
}

impl<R: Read> Source<R> {
    pub fn new(legend: &Legend, reader: R) -> Self {
        let lines = Lines::new(reader, limits::GRID_LINE_BYTES);
        Self { lines, may_be_list: !legend.names_wall(b'['), unnester: None }
    }

    pub fn is_list(&self) -> bool {
        self.unnester.is_some()
    }

    /// Reads enough lines for a [`sample`].
    pub fn read_start(&mut self) -> Result<Vec<u8>> {
        let (mut text, mut count) = (Vec::new(), 0);
        while count < SAMPLE_LINES && text.len() <= limits::GRID_LINE_BYTES {
            let start = text.len();
            if !self.read(&mut text)? {
                break;
            }
            count += sample(&text[start..]).len();
        }
        Ok(text)
    }

    /// Appends some whole lines. False at the end of the file.
    pub fn read(&mut self, text: &mut Vec<u8>) -> Result<bool> {
        let start = text.len();
        let has_more = self.lines.read(text)?;
        if self.may_be_list
            && let Some(&first) = text[start..].trim_ascii_start().first()
        {
            self.may_be_list = false;
            self.unnester = (first == b'[').then(Unnester::default);
        }
        match &mut self.unnester {
            Some(unnester) if has_more => unnester.push(&text.split_off(start), text)?,
            Some(unnester) => unnester.finish()?,
            None => {}
        }
        Ok(has_more)
    }
}
