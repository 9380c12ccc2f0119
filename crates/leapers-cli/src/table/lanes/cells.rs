//! Splits many rows into cells at once, for as long as they are laid out like the first of them.

use leapers::notation::text::lanes::Lanes;
use leapers::notation::text::{Separator, count_lines};

use super::ends::{self, BLOCK};

/// Line ends before the text, so that the three words before the end of any cell can be loaded.
const MARGIN: usize = BLOCK;

/// The most bytes that are split at a time, margin included. They stay in the first cache.
pub const WINDOW: usize = 1 << 13;

/// The fewest, after a row that was declined. Few are wasted if the next is declined too.
const LEAST_REACH: usize = 2 * BLOCK;

/// The spare bytes let an index that is masked to the window go without a bounds check.
pub type Window = [u8; WINDOW + BLOCK];

/// The places in the window of the byte before a cell, and of the byte after it.
pub type Span = [u16; 2];

/// An empty cell in the margin.
pub const NO_SPAN: Span = [MARGIN as u16 - 2, MARGIN as u16 - 1];

/// The leading rows of a text, copied into a window and split.
pub struct Cells {
    pub lanes: Lanes,
    pub bytes: Box<Window>,
    /// Where the margin ends, and then each cell.
    ends: Box<[u16; WINDOW + BLOCK]>,
    /// Each column's place among the cells of a row, which may have empty ones after a line's last.
    slots: Vec<usize>,
    /// The cells of a row, those empty ones included.
    stride: usize,
    /// The lines of a row, with any blank ones after it.
    pub lines: usize,
    pub rows: usize,
    /// The bytes that the next split looks at.
    reach: usize,
}

impl Cells {
    pub fn new(lanes: Lanes) -> Self {
        let (bytes, ends) = (Box::new([b'\n'; _]), Box::new([MARGIN as u16 - 1; _]));
        Self { lanes, bytes, ends, slots: Vec::new(), stride: 1, lines: 1, rows: 0, reach: 0 }
    }

    /// Finds some rows at the start of `text`, which have `widths` cells on their lines.
    /// It finds at least one, unless that is unusual or longer than the window.
    pub fn split(&mut self, text: &[u8], separator: Separator, widths: &[usize]) {
        let most = text.len().min(WINDOW - MARGIN);
        loop {
            let len = self.reach.max(LEAST_REACH).min(most);
            self.reach = self.reach.max(4 * len);
            let count = self.find_ends(&text[..len], separator);
            self.rows = self.count_rows(count, widths, separator).unwrap_or(0);
            // Only a row that is cut short gains from a second look.
            if self.rows > 0 || len == most {
                return;
            } else if count_lines(&text[..len]) >= widths.len() as u64 {
                self.reach = 0;
                return;
            }
            self.reach = 4 * len;
        }
    }

    /// Leaves the rows from this one on unread.
    #[inline]
    pub fn stop_at(&mut self, row: usize) {
        if row < self.rows {
            (self.rows, self.reach) = (row, 4 * self.start(row));
        }
    }

    /// Where a row begins in the text. The one after the last begins where they end.
    #[inline]
    pub fn start(&self, row: usize) -> usize {
        usize::from(self.ends[row * self.stride % WINDOW]) + 1 - MARGIN
    }

    /// The span of each row's cell in a column.
    #[inline(always)]
    pub fn column(&self, column: usize) -> impl ExactSizeIterator<Item = Span> {
        self.slot(self.slots[column], self.rows)
    }

    /// A cell without the blanks and quotes round it.
    #[inline(always)]
    pub fn cell(&self, row: usize, column: usize) -> &[u8] {
        self.text(self.unquoted(self.span(row * self.stride + self.slots[column])))
    }

    #[inline(always)]
    pub fn text(&self, [before, after]: Span) -> &[u8] {
        &self.bytes[usize::from(before) + 1..after.into()]
    }

    #[inline(always)]
    pub fn byte(&self, at: u16) -> u8 {
        self.bytes[usize::from(at) % WINDOW]
    }

    /// The first and the last byte of a span that is not empty.
    #[inline(always)]
    pub fn edges(&self, [before, after]: Span) -> [u8; 2] {
        [self.byte(before + 1), self.byte(after - 1)]
    }

    /// The span without the blanks and quotes round it.
    #[inline(always)]
    pub fn unquoted(&self, span: Span) -> Span {
        // Blanks come before the quote in ASCII, so most cells need only this one look.
        let span = match self.edges(span) {
            [first, last] if first.min(last) > b'"' => return span,
            [b'"', b'"'] => span,
            _ => self.trimmed(span),
        };
        match span {
            [before, after] if self.edges(span) == [b'"'; 2] && after > before + 2 => {
                self.trimmed([before + 1, after - 1])
            }
            bare => bare,
        }
    }

    /// The span without the blanks round it.
    #[inline(always)]
    pub fn trimmed(&self, [mut before, mut after]: Span) -> Span {
        let is_blank = |at| matches!(self.byte(at), b' ' | b'\t');
        while is_blank(before + 1) && before + 1 < after {
            // Aligned columns have runs of any length, so the spaces are counted without a branch.
            let word =
                self.bytes[usize::from(before + 2) % WINDOW..].first_chunk().unwrap_or(&[0; 8]);
            let spaces =
                (u64::from_le_bytes(*word) ^ u64::from_le_bytes([b' '; 8])).trailing_zeros() / 8;
            before = (before + 1 + spaces as u16).min(after - 1);
        }
        while is_blank(after - 1) && before + 1 < after {
            after -= 1;
        }
        [before, after]
    }

    /// The place of the first such byte in a span, if it is among the first 64.
    #[inline(always)]
    pub fn find(&self, [before, after]: Span, byte: u8) -> Option<u16> {
        let block = self.bytes[usize::from(before + 1) % WINDOW..].first_chunk()?;
        let found = self.lanes.equal_bytes(block, byte);
        Some(before + 1 + found.trailing_zeros() as u16).filter(|&at| found != 0 && at < after)
    }

    #[inline(always)]
    fn span(&self, cell: usize) -> Span {
        [self.ends[cell % WINDOW], self.ends[cell % WINDOW + 1]]
    }

    #[inline(always)]
    fn slot(&self, slot: usize, rows: usize) -> impl ExactSizeIterator<Item = Span> {
        let (ends, stride) = (&*self.ends, self.stride);
        (0..rows).map(move |row| {
            let cell = (row * stride + slot) % WINDOW;
            *ends[cell..].first_chunk().unwrap_or(&NO_SPAN)
        })
    }

    /// Copies the text into the window, lists the ends of its cells, and returns their number.
    fn find_ends(&mut self, text: &[u8], separator: Separator) -> usize {
        let (lanes, mut len) = (self.lanes, text.len());
        self.bytes[MARGIN..][..len].copy_from_slice(text);
        let blocks = self.bytes[MARGIN..][..len.next_multiple_of(BLOCK)].as_chunks().0;
        let mut masks = [0; WINDOW / BLOCK];
        lanes.run(
            #[inline(always)]
            || {
                if ends::mark(lanes, blocks, separator, &mut masks) {
                    let fault = ends::spare_enclosed(lanes, blocks, separator, &mut masks);
                    len = fault.map_or(len, |at| len.min(at));
                }
                masks[len / BLOCK] &= (1 << (len % BLOCK)) - 1;
                ends::list(&masks[..=len / BLOCK], MARGIN as u16, &mut self.ends[1..])
            },
        )
    }

    /// Takes the slots from the first row, and counts the rows among `count` cells that keep to them.
    fn count_rows(
        &mut self,
        count: usize,
        widths: &[usize],
        separator: Separator,
    ) -> Option<usize> {
        self.stride = self.find_slots(count, widths)?;
        let (mut rows, mut lines) = (count / self.stride, 0);
        let ends_line = |[_, after]: Span| self.byte(after) == b'\n';
        let is_empty = |span| self.text(span).iter().all(|&byte| byte == b' ' || byte == b'\t');
        for slot in 0..self.stride {
            let is_last = ends_line(self.span(slot));
            if is_last {
                rows = self.slot(slot, rows).position(|span| !ends_line(span)).unwrap_or(rows);
                lines += 1;
            }
            if self.slots.binary_search(&slot).is_err() {
                rows = self.slot(slot, rows).position(|span| !is_empty(span)).unwrap_or(rows);
            } else if is_last && separator == Separator::BLANKS {
                // Blanks at the end of a line are no cell.
                let is_gap =
                    |[_, after]: Span| matches!(self.byte(after - 1), b' ' | b'\t' | b'\n');
                rows = self.slot(slot, rows).position(is_gap).unwrap_or(rows);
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
        if rows < count / self.stride {
            self.reach = 4 * self.start(rows);
        }
        self.lines = lines;
        Some(rows)
    }

    /// Finds each column's slot in the first row, and returns the number of slots.
    fn find_slots(&mut self, count: usize, widths: &[usize]) -> Option<usize> {
        let mut slot = 0;
        self.slots.clear();
        for &width in widths {
            let last =
                self.ends[slot + 1..=count].iter().position(|&end| self.byte(end) == b'\n')?;
            (last + 1 >= width).then(|| self.slots.extend(slot..slot + width))?;
            slot += last + 1;
            // Empty lines go with the line before them.
            let is_empty = |[before, after]: Span| before + 1 == after && self.byte(after) == b'\n';
            while slot < count && is_empty(self.span(slot)) {
                slot += 1;
            }
        }
        Some(slot).filter(|&slots| slots > 0)
    }
}
