//! A column's cells as machine integers, eight digits at a time.

use super::super::{WORD, ZEROS};
use super::words::for_each_cell;
use super::{Columns, MARGIN, ONES, Span, WINDOW, Window};
use crate::math::lanes::select;

/// A float of more digits may have been rounded.
const FLOAT_DIGITS: u16 = 15;

/// An empty cell, which is no number.
const NO_SPAN: Span = [MARGIN as u16; 2];

impl Columns {
    /// Replaces `out` with a column's numbers, written as `-7`, `7.0` or `7.000e+00`.
    /// Any other cell is [`UNREAD`](Self::UNREAD). Returns the number of cells before the first such.
    pub fn integers(&mut self, column: usize, out: &mut Vec<i64>) -> usize {
        self.lanes.run(
            #[inline(always)]
            || {
                self.list_spans(column);
                if self.spans.first().is_some_and(|&span| self.text(span).ends_with(b".0")) {
                    self.drop_point_zeros();
                }
                let is_bare = |&span: &Span| {
                    self.text(span).iter().all(|byte| matches!(byte, b'-' | b'0'..=b'9'))
                };
                if self.spans.first().is_none_or(is_bare) && read(&self.bytes, &self.spans, out) {
                    return out.len();
                }
                self.list_spans(column);
                self.undress_spans();
                let has_points = self.drop_points();
                match read(if has_points { &self.scratch } else { &self.bytes }, &self.spans, out) {
                    true => out.len(),
                    false => out.iter().take_while(|&&number| number != Self::UNREAD).count(),
                }
            },
        )
    }

    /// The same for cells written as `x,y`, `(x,y)` or `(x, y)`, with a list for each half.
    pub fn pairs(&mut self, column: usize, out: &mut [Vec<i64>; 2]) {
        for (half, out) in out.iter_mut().enumerate() {
            self.list_spans(column);
            self.undress_spans();
            for span in &mut self.spans {
                *span = halves(&self.bytes, *span).map_or(NO_SPAN, |halves| halves[half]);
            }
            self.lanes.run(
                #[inline(always)]
                || read(&self.bytes, &self.spans, out),
            );
        }
    }

    /// The commonest way to write a whole number as a float needs no copy.
    #[inline(always)]
    fn drop_point_zeros(&mut self) {
        for [start, end] in &mut self.spans {
            let at = usize::from(*end).wrapping_sub(2) % WINDOW;
            let is_short = (*end - *start).wrapping_sub(2) <= FLOAT_DIGITS;
            *end -= select(is_short & (self.bytes[at..at + 2] == *b".0"), 2, 0);
        }
    }

    /// If the text has decimal points, makes the spans those of plain digits in the scratch.
    #[inline(always)]
    fn drop_points(&mut self) -> bool {
        let text = &self.bytes[..MARGIN + self.len];
        if memchr::memchr(b'.', text).is_none() {
            return false;
        }
        self.scratch[..text.len()].copy_from_slice(text);
        for span in &mut self.spans {
            let [start, end] = *span;
            let len = whole_digits(&mut self.scratch[start.into()..end.into()]);
            *span = len.map_or(*span, |len| [start, start + len as u16]);
        }
        true
    }
}

/// Brings the digits of a float that is a whole number to its start, and returns their length.
#[inline(always)]
fn whole_digits(cell: &mut [u8]) -> Option<usize> {
    let sign = usize::from(cell.first() == Some(&b'-'));
    let len = match *cell {
        [.., b'e' | b'E', b'+', tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => {
            let (point, decimals) = (sign + 1, cell.len() - 4);
            let len = point + usize::from(10 * (tens - b'0') + ones - b'0');
            let zeros = cell.get(len + 1..decimals)?;
            (cell[point] == b'.' && cell[sign].is_ascii_digit()).then_some(())?;
            [b'0'; 32].starts_with(zeros).then_some(())?;
            cell.copy_within(point + 1..=len, point);
            len
        }
        _ => {
            let point = cell.iter().rposition(|&byte| byte != b'0')?;
            // Three digits may be a group.
            (cell[point] == b'.' && cell.len() != point + 4).then_some(point)?
        }
    };
    Some(if len - sign.min(len) <= FLOAT_DIGITS.into() { len } else { 0 })
}

fn halves(bytes: &Window, [start, end]: Span) -> Option<[Span; 2]> {
    let cell = &bytes[start.into()..end.into()];
    let comma = memchr::memchr(b',', cell)?;
    let bracket = u16::from(matches!(cell, [b'(', .., b')']));
    let blank = bracket & u16::from(cell.get(comma + 1) == Some(&b' '));
    let comma = start + comma as u16;
    Some([[start + bracket, comma], [comma + 1 + blank, end - bracket]])
}

/// Reads the spans that hold up to 18 digits after any minus sign, and says whether all do.
#[inline(always)]
fn read(bytes: &Window, spans: &[Span], out: &mut Vec<i64>) -> bool {
    out.resize(spans.len(), 0);
    match spans.iter().fold(0, |most, [start, end]| (end - start).max(most)) {
        ..=8 => for_each_cell(bytes, spans, out, number::<1>),
        9..=16 => for_each_cell(bytes, spans, out, number::<2>),
        _ => for_each_cell(bytes, spans, out, number::<3>),
    }
    out.iter().fold(true, |all, &number| all & (number != Columns::UNREAD))
}

/// The number in the last `len` bytes of these words.
#[inline(always)]
fn number<const WORDS: usize>(words: &[u64; WORDS], len: i64) -> i64 {
    const MINUS: u64 = (b'-' ^ b'0') as u64;
    let (mut size, mut signs, mut others) = (0_u64, 0, 0);
    for (index, word) in words.iter().enumerate() {
        // The bytes of this word that come before the cell.
        let before = 8 * (WORDS - index) as i64 - len;
        let shift = (8 * before) as u32 % 64;
        let kept = select(before >= 8, 0, select(before < 0, u64::MAX, u64::MAX << shift));
        let digits = (u64::from_le(*word) ^ ZEROS) & kept;
        let is_sign = (before >= 0) & ((digits >> shift) & 0xff == MINUS);
        let sign = select(is_sign, MINUS << shift, 0);
        let digits = digits ^ sign;
        signs |= sign;
        // A byte over 9 gets its top bit set.
        others |= digits.wrapping_add(ONES * 0x76) | digits;
        size = size.wrapping_mul(WORD).wrapping_add(value(digits));
    }
    let digits = len - i64::from(signs != 0);
    let is_number = (others & (ONES * 0x80) == 0) & (1..=18).contains(&digits);
    select(is_number, select(signs != 0, size.wrapping_neg(), size) as i64, Columns::UNREAD)
}

/// Joins eight digits into pairs, fours and one number. The lanes multiply 32 bits fastest.
#[inline(always)]
fn value(digits: u64) -> u64 {
    let pairs = digits.wrapping_mul(10).wrapping_add(digits >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = pairs.wrapping_mul(100).wrapping_add(pairs >> 16) & 0x0000_ffff_0000_ffff;
    (fours & 0xffff_ffff) * 10_000 + (fours >> 32)
}
