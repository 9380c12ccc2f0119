//! One of the first lines of a grid file, before it is known to be a row.

use super::legend::Legend;
use super::statement::size;
use crate::Error;
use crate::notation::text::has_word;

/// The bytes of a line in which a word is looked for, and the squares that vote.
pub const SAMPLE_WIDTH: usize = 200;

/// A line that is not blank, with its end.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: u64,
    pub text: &'a [u8],
    pub has_word: bool,
    /// Whether it is a size or labels after `# `, as NumPy writes a header. It counts as a word.
    pub is_remark: bool,
}

impl<'a> Line<'a> {
    pub fn new(number: u64, text: &'a [u8], legend: &Legend) -> Self {
        let is_wall = legend.wall.as_ref().is_some_and(|wall| wall.contains('#'));
        let is_header = |rest: &[u8]| {
            let has_cells = rest.iter().any(|byte| b",;".contains(byte));
            size(rest).is_some() || rest.first().is_some_and(u8::is_ascii_alphanumeric) && has_cells
        };
        let is_remark = !is_wall && text.strip_prefix(b"# ").is_some_and(is_header);
        // X is a mark, and must not make a word of a slip beside it.
        let unmarked =
            head(text).iter().map(|&byte| if b"Xx".contains(&byte) { b'#' } else { byte });
        Self { number, text, has_word: is_remark || has_word(&Vec::from_iter(unmarked)), is_remark }
    }

    /// Whether it has words, and they are all `True` or `False`.
    pub fn has_truth_values(&self) -> bool {
        let text = self.statement().1.to_lowercase();
        // The last word may have been cut short.
        let is_truth = |word: &str| "true".starts_with(word) || "false".starts_with(word);
        self.has_word
            && !self.is_remark
            && text.contains('e')
            && text.split(|c: char| !c.is_alphabetic()).all(is_truth)
    }

    pub fn place(&self) -> impl FnOnce(Error) -> Error {
        |error| error.at(format_args!("line {}", self.number))
    }

    pub fn statement(&self) -> (u64, String) {
        (self.number, String::from_utf8_lossy(head(self.text)).into_owned())
    }
}

pub fn head(line: &[u8]) -> &[u8] {
    &line[..line.len().min(SAMPLE_WIDTH)]
}
