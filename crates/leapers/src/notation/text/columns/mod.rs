//! Rows that are laid out alike, read a column at a time in vector lanes.
//!
//! This is the fast twin of [`Separator::split`] and of the reader of integers. It declines
//! whatever they might read otherwise or refuse, and so cannot change what a file means.

mod ends;
mod integers;
mod names;
#[cfg(test)]
mod tests;
mod words;

use super::{Separator, count_lines};
use crate::math::lanes::Lanes;

/// Bytes before the text, so that the three words before the end of any cell can be loaded.
const MARGIN: usize = 32;

/// The most bytes that are split at a time, margin included. They stay in the first cache.
const WINDOW: usize = 1 << 12;

/// The fewest, after a row that was declined. Few are wasted if the next is declined too.
const LEAST_REACH: usize = 64;

/// The spare bytes let an index that is masked to the window go without a bounds check.
type Window = [u8; WINDOW + MARGIN];

const ONES: u64 = 0x0101_0101_0101_0101;

/// Where a cell begins and ends in the window.
type Span = [u16; 2];

/// The leading rows of a text that are laid out like its first.
///
/// ```
/// use leapers::notation::text::{Columns, Separator};
///
/// let (mut columns, mut numbers) = (Columns::default(), Vec::new());
/// columns.split(b"a, 7\n\"b,c\", -8.0\nd\n", Separator::COMMA, &[2]);
/// columns.integers(1, &mut numbers);
/// assert_eq!((columns.cell(1, 0), &numbers[..]), (&b"b,c"[..], &[7, -8][..]));
/// ```
pub struct Columns {
    lanes: Lanes,
    separator: Separator,
    bytes: Box<Window>,
    /// A copy of the bytes that may be written over.
    scratch: Box<Window>,
    len: usize,
    /// Where the margin ends, and then each cell.
    ends: Box<[u16; WINDOW + MARGIN]>,
    cells: usize,
    /// Each column's place among the cells of a row, which may have empty ones after a line's last.
    slots: Vec<usize>,
    /// The cells in a row, and its lines.
    stride: usize,
    lines: usize,
    rows: usize,
    spans: Vec<Span>,
}

impl Default for Columns {
    fn default() -> Self {
        let (slots, spans) = Default::default();
        Self {
            lanes: Lanes::widest(),
            separator: Separator::COMMA,
            bytes: Box::new([b'\n'; _]),
            scratch: Box::new([b'\n'; _]),
            len: 0,
            ends: Box::new([MARGIN as u16 - 1; _]),
            cells: 0,
            slots,
            stride: 1,
            lines: 1,
            rows: 0,
            spans,
        }
    }
}

impl Columns {
    /// Stands for a cell that is no plain integer of up to 18 digits.
    pub const UNREAD: i64 = i64::MIN;

    /// Finds some rows at the start of `text`, which have so many cells on each of their lines.
    /// It finds at least one, unless that is unusual or very long.
    pub fn split(&mut self, text: &[u8], separator: Separator, cells: &[usize]) {
        let (most, mut reach) = (text.len().min(WINDOW - MARGIN), 4 * self.start(self.rows));
        self.separator = separator;
        loop {
            reach = reach.max(LEAST_REACH).min(most);
            self.len = reach;
            self.bytes[MARGIN..][..reach].copy_from_slice(&text[..reach]);
            self.find_ends();
            self.rows = self.count_rows(cells).unwrap_or(0);
            // Only a row that is cut short gains from a second look.
            if self.rows > 0 || reach == most || count_lines(&text[..reach]) >= cells.len() as u64 {
                return;
            }
            reach *= 4;
        }
    }

    /// The number of rows.
    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Leaves the rows from this one on unread.
    #[inline]
    pub fn stop_at(&mut self, row: usize) {
        self.rows = self.rows.min(row);
    }

    /// The lines that each row takes, blank ones included.
    #[inline]
    pub fn lines(&self) -> usize {
        self.lines
    }

    /// Where a row begins in the text. The one after the last begins where they end.
    #[inline]
    pub fn start(&self, row: usize) -> usize {
        usize::from(self.ends[row * self.stride % WINDOW]) + 1 - MARGIN
    }

    /// A cell, without the blanks and quotes round it.
    #[inline(always)]
    pub fn cell(&self, row: usize, column: usize) -> &[u8] {
        self.text(self.undressed(self.span(row, self.slots[column])))
    }

    /// Lists the spans of a column's cells.
    #[inline(always)]
    fn list_spans(&mut self, column: usize) {
        self.spans.resize(self.rows, [0; 2]);
        let (ends, stride, mut at) = (&*self.ends, self.stride, self.slots[column]);
        for span in &mut self.spans {
            *span = [ends[at % WINDOW] + 1, ends[at % WINDOW + 1]];
            at += stride;
        }
    }

    #[inline(always)]
    fn undress_spans(&mut self) {
        let mut spans = std::mem::take(&mut self.spans);
        spans.iter_mut().for_each(|span| *span = self.undressed(*span));
        self.spans = spans;
    }

    #[inline(always)]
    fn span(&self, row: usize, slot: usize) -> Span {
        let at = (row * self.stride + slot) % WINDOW;
        [self.ends[at] + 1, self.ends[at + 1]]
    }

    #[inline(always)]
    fn text(&self, [start, end]: Span) -> &[u8] {
        &self.bytes[start.into()..end.into()]
    }

    #[inline(always)]
    fn byte(&self, at: u16) -> u8 {
        self.bytes[usize::from(at) % WINDOW]
    }

    #[inline(always)]
    fn undressed(&self, span: Span) -> Span {
        let trimmed = |[mut start, mut end]: Span| {
            while start < end && matches!(self.byte(start), b' ' | b'\t') {
                start += 1;
            }
            while start < end && self.byte(end - 1).is_ascii_whitespace() {
                end -= 1;
            }
            [start, end]
        };
        match trimmed(span) {
            [start, end] if end > start + 1 && self.byte(start) == b'"' => {
                trimmed([start + 1, end - 1])
            }
            bare => bare,
        }
    }

    /// Takes the layout from the first row, and counts the rows that keep to it.
    fn count_rows(&mut self, cells: &[usize]) -> Option<usize> {
        self.stride = self.find_slots(cells)?;
        let mut rows = self.cells / self.stride;
        let ends_line = |row, slot| self.byte(self.span(row, slot)[1]) == b'\n';
        let mut lines = 0;
        for slot in 0..self.stride {
            if ends_line(0, slot) {
                rows = (0..rows).position(|row| !ends_line(row, slot)).unwrap_or(rows);
                lines += 1;
            }
            if self.slots.binary_search(&slot).is_err() {
                rows = (0..rows).position(|row| !self.is_blank(row, slot)).unwrap_or(rows);
            }
        }
        // The lines end where they should. If no more of them end, no other cell is a line's last.
        let has_lines = |first: usize, count: usize| {
            let text = &self.bytes[MARGIN..][self.start(first)..self.start(first + count)];
            count_lines(text) == (count * lines) as u64
        };
        if !has_lines(0, rows) {
            rows = (0..rows).position(|row| !has_lines(row, 1))?;
        }
        self.lines = lines;
        Some(rows)
    }

    /// Finds each column's slot in the first row, and returns the number of slots.
    fn find_slots(&mut self, cells: &[usize]) -> Option<usize> {
        let mut slot = 0;
        self.slots.clear();
        for &count in cells {
            let ends = &self.ends[slot + 1..=self.cells];
            let last = ends.iter().position(|&end| self.byte(end) == b'\n')?;
            (last + 1 >= count).then(|| self.slots.extend(slot..slot + count))?;
            slot += last + 1;
            // Empty lines go with the line before them.
            let is_empty = |[start, end]: Span| start == end && self.byte(end) == b'\n';
            while slot < self.cells && is_empty(self.span(0, slot)) {
                slot += 1;
            }
        }
        Some(slot).filter(|&slots| slots > 0)
    }

    fn is_blank(&self, row: usize, slot: usize) -> bool {
        self.text(self.span(row, slot)).iter().all(|&byte| byte == b' ')
    }
}
