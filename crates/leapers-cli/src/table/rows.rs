//! The rows in a stretch of lines: most of them as columns for the batch, and the others in between.

use std::ops::Range;

use leapers::notation::text::first_line;
use leapers::{Queries, Shape};

use super::context::{Entry, Question};
use crate::failure::Failure;

/// Where a row begins: the number of its line, and its offset in the text that was read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub line: u64,
    pub at: usize,
}

/// What stands at some spot of the text.
pub enum Segment {
    /// Some entries of the columns. Each of their rows takes the same number of lines.
    Entries {
        range: Range<usize>,
        lines: usize,
    },
    /// A row that the batch cannot take, such as one with a number past 10^18.
    Large(Box<Question>),
    Remark(Remark),
}

/// What the user is told about a line.
#[derive(Clone)]
pub enum Remark {
    /// A comment or an empty row, with its text.
    PassedOver(Vec<u8>),
    /// A fault that `--keep-going` goes past.
    BadRow(Failure),
    /// A fault that ends the run.
    Stop(Failure),
}

#[derive(Default)]
pub struct Rows {
    /// Everything in the order of the text.
    pub segments: Vec<(Spot, Segment)>,
    /// The number of rows of all kinds, bad ones included.
    pub count: u64,
    /// The columns. One whose value is the same in every row may have just one entry.
    pieces: Vec<[i64; 2]>,
    shapes: Vec<Shape>,
    starts: Vec<[i64; 2]>,
    targets: Vec<[i64; 2]>,
}

impl Rows {
    pub fn queries(&self) -> Queries<'_> {
        let Self { pieces, shapes, starts, targets, .. } = self;
        Queries { pieces, shapes, starts, targets }
    }

    #[inline]
    pub fn entry(&self, index: usize) -> Entry {
        fn get<T: Copy>(column: &[T], index: usize) -> T {
            column[index.min(column.len() - 1)]
        }
        Entry {
            piece: get(&self.pieces, index),
            shape: get(&self.shapes, index),
            start: get(&self.starts, index),
            target: self.targets[index],
        }
    }

    /// The text from an entry's row on.
    pub fn text_of<'a>(&self, index: usize, text: &'a [u8]) -> &'a [u8] {
        let find = |(spot, segment): &(Spot, Segment)| match segment {
            Segment::Entries { range, lines } if range.contains(&index) => {
                Some(Walker::new(*spot, range.start, *lines).text(index, text))
            }
            _ => None,
        };
        self.segments.iter().find_map(find).unwrap_or_default()
    }

    pub fn clear(&mut self) {
        self.segments.clear();
        self.count = 0;
        self.pieces.clear();
        self.shapes.clear();
        self.starts.clear();
        self.targets.clear();
    }

    /// Adds a row of so many lines for each target. Any other column may have one entry for all.
    pub(super) fn extend(&mut self, spot: Spot, lines: usize, more: Queries) {
        let range = self.targets.len()..self.targets.len() + more.targets.len();
        self.targets.extend_from_slice(more.targets);
        extend(&mut self.pieces, &range, more.pieces);
        extend(&mut self.shapes, &range, more.shapes);
        extend(&mut self.starts, &range, more.starts);
        self.count += range.len() as u64;
        self.segments.push((spot, Segment::Entries { range, lines }));
    }

    pub(super) fn push(&mut self, spot: Spot, entry: Entry) {
        let (pieces, shapes) = (&[entry.piece], &[entry.shape]);
        self.extend(
            spot,
            1,
            Queries { pieces, shapes, starts: &[entry.start], targets: &[entry.target] },
        );
    }
}

/// Adds the rows in `range` to a column. In the column and in `more`, one entry may stand for all.
fn extend<T: Copy + PartialEq>(column: &mut Vec<T>, range: &Range<usize>, more: &[T]) {
    match (&column[..], more) {
        ([], _) => column.extend_from_slice(more),
        ([old], [new]) if old == new => {}
        (&[first, ..], _) => {
            column.resize(range.start, first);
            column.extend_from_slice(more);
            column.resize(range.end, more[0]);
        }
    }
}

/// Finds the rows of some entries in the text again. It only goes forwards.
pub struct Walker {
    /// An entry, and where its row begins.
    index: usize,
    spot: Spot,
    /// The lines of each row.
    lines: usize,
}

impl Walker {
    pub fn new(spot: Spot, index: usize, lines: usize) -> Self {
        Self { index, spot, lines }
    }

    /// The number of the line where an entry's row begins.
    #[inline]
    pub fn line(&self, index: usize) -> u64 {
        self.spot.line + ((index - self.index) * self.lines) as u64
    }

    /// The text from an entry's row on.
    pub fn text<'a>(&mut self, index: usize, text: &'a [u8]) -> &'a [u8] {
        let line = self.line(index);
        for _ in self.spot.line..line {
            self.spot.at += first_line(&text[self.spot.at..]).len();
        }
        (self.index, self.spot.line) = (index, line);
        &text[self.spot.at..]
    }
}
