//! Where the cells end, found for many bytes at a time with no branch.

use super::super::cells::bracketed_len;
use super::{Columns, MARGIN, ONES, Separator, WINDOW};
use crate::math::lanes::select;

/// For each set of eight bits, the places of those that are set.
static PLACES: [[u16; 8]; 256] = {
    let (mut places, mut bits) = ([[0; 8]; 256], 0_usize);
    while bits < places.len() {
        let (mut left, mut count) = (bits, 0);
        while left != 0 {
            places[bits][count] = left.trailing_zeros() as u16;
            (left, count) = (left & (left - 1), count + 1);
        }
        bits += 1;
    }
    places
};

/// Times this, the lowest bits of a word's bytes stand together in its highest byte.
const GATHER: u64 = 0x0102_0408_1020_4080;

/// What the scratch holds for each byte. `QUOTED` includes an opening quote, but not a closing one.
const END: u8 = 1;
const QUOTED: u8 = 2;
const BRACKET: u8 = 4;
const ODD: u8 = 8;

impl Columns {
    pub(super) fn find_ends(&mut self) {
        self.lanes.run(
            #[inline(always)]
            || {
                let seen = self.flag_ends();
                if seen & QUOTED != 0 {
                    self.flag_quoted();
                    self.stop_at_odd_quote();
                }
                if seen & BRACKET != 0 {
                    self.spare_bracketed();
                }
                self.list_ends();
            },
        );
    }

    /// Flags where a cell would end if none were enclosed, and returns all the flags set.
    #[inline(always)]
    fn flag_ends(&mut self) -> u8 {
        let (separator, len) = (self.separator, self.len.next_multiple_of(8));
        let (flags, bytes) = (&mut self.scratch[MARGIN..][..len], &self.bytes[MARGIN - 1..]);
        let (is_run, mut seen) = (separator == Separator::BLANKS, 0);
        for (flag, (&before, &byte)) in flags.iter_mut().zip(bytes.iter().zip(&bytes[1..])) {
            let is_first = separator.ends(byte) & !(is_run & separator.ends(before));
            *flag = select(is_first | (byte == b'\n'), END, 0)
                | select(byte == b'"', QUOTED, 0)
                | select((byte == b'(') | (byte == b'['), BRACKET, 0);
            seen |= *flag;
        }
        seen
    }

    /// Spreads each opening quote's flag as far as the closing one, and clears the ends between.
    #[inline(always)]
    fn flag_quoted(&mut self) {
        let (quoted, mut carry) = (ONES * u64::from(QUOTED), 0);
        for flags in self.scratch[MARGIN..][..self.len.next_multiple_of(8)].as_chunks_mut().0 {
            let word = u64::from_le_bytes(*flags);
            // The product counts the quotes up to each byte.
            let odd = (word & quoted).wrapping_mul(ONES) & quoted;
            let inside = odd ^ carry;
            carry ^= (odd >> 56) * ONES;
            *flags = (word & ONES & !(inside >> 1) | inside).to_le_bytes();
        }
    }

    /// Cuts the text short at a quote that does not enclose a whole cell of one line.
    #[inline(always)]
    fn stop_at_odd_quote(&mut self) {
        let (separator, len, mut all) = (self.separator, self.len, 0);
        let at = |offset: usize| &self.bytes[MARGIN - 2 + offset..][..len];
        let (far_before, before, bytes, after, far_after) = (at(0), at(1), at(2), at(3), at(4));
        let flags = &mut self.scratch[MARGIN..][..len];
        for index in 0..len {
            let is_edge = |near: u8, far: u8| {
                (near == b'"') | separator.ends(near) | (near == b' ') & separator.ends(far)
            };
            let (byte, is_quoted) = (bytes[index], flags[index] & QUOTED != 0);
            let is_quote = byte == b'"';
            let is_odd = is_quoted & (byte < b' ')
                | is_quote & is_quoted & !is_edge(before[index], far_before[index])
                | is_quote & !is_quoted & !is_edge(after[index], far_after[index]);
            flags[index] |= select(is_odd, ODD, 0);
            all |= flags[index];
        }
        if all & ODD != 0 {
            self.len = flags.iter().take_while(|&&flag| flag & ODD == 0).count();
        }
    }

    /// Clears the ends within a cell such as `(1, 2)`.
    #[inline(always)]
    fn spare_bracketed(&mut self) {
        let (separator, text) = (self.separator, &self.bytes[..MARGIN + self.len]);
        for at in memchr::memchr2_iter(b'(', b'[', text) {
            let mut before =
                text[..at].iter().rev().filter(|&&b| separator.ends(b) || !separator.pads(b));
            if before.next().is_some_and(|&byte| separator.ends(byte))
                && let Some(len) = bracketed_len(&text[at..])
            {
                self.scratch[at..at + len].fill(0);
            }
        }
    }

    #[inline(always)]
    fn list_ends(&mut self) {
        let end = MARGIN + self.len.next_multiple_of(8);
        self.scratch[MARGIN + self.len..end].fill(0);
        let (words, mut sets) = (self.scratch[MARGIN..end].as_chunks().0, [0_u8; WINDOW / 8]);
        for (bits, &flags) in sets.iter_mut().zip(words) {
            *bits = ((u64::from_le_bytes(flags) & ONES).wrapping_mul(GATHER) >> 56) as u8;
        }
        let (ends, mut count, mut first) = (&mut *self.ends, 1, [MARGIN as u16; 8]);
        for &bits in &sets[..words.len()] {
            let mut places = PLACES[usize::from(bits)];
            for (place, first) in places.iter_mut().zip(&mut first) {
                (*place, *first) = (*place + *first, *first + 8);
            }
            ends[count % WINDOW..][..8].copy_from_slice(&places);
            count += bits.count_ones() as usize;
        }
        self.cells = count - 1;
    }
}
