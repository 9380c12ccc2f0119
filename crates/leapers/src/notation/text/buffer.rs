//! Text that is built from short pieces, with no branch on their exact lengths.

use num_bigint::BigInt;

use super::{WORD, ZEROS};

/// The bytes that `copy` moves whatever the length.
const SHORT: usize = 64;

/// A text for printing many numbers. Most copies into it have a fixed length, and the next
/// overwrites the excess.
#[derive(Debug, Default)]
pub struct Buffer {
    /// The text, and room after it.
    bytes: Vec<u8>,
    len: usize,
}

impl Buffer {
    /// The text so far.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    /// Empties the text, and keeps the room.
    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Cuts the text back to so many bytes.
    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Appends a text.
    #[inline(always)]
    pub fn push(&mut self, text: &str) {
        self.push_start(text.as_bytes(), text.len());
    }

    /// Appends one byte.
    #[inline(always)]
    pub fn push_byte(&mut self, byte: u8) {
        self.room(1)[0] = byte;
        self.len += 1;
    }

    /// Appends another buffer's text.
    #[inline(always)]
    pub fn copy(&mut self, other: &Self) {
        match other.bytes.first_chunk::<SHORT>() {
            Some(short) if other.len <= SHORT => self.push_start(short, other.len),
            _ => self.push_start(other.bytes(), other.len),
        }
    }

    /// Appends the first `len` of these bytes, by copying them all.
    #[inline(always)]
    pub(super) fn push_start(&mut self, bytes: &[u8], len: usize) {
        self.room(bytes.len()).copy_from_slice(bytes);
        self.len += len;
    }

    #[inline(always)]
    fn room(&mut self, len: usize) -> &mut [u8] {
        if self.len + len > self.bytes.len() {
            // By value, so that a local buffer's fields can stay in registers.
            self.bytes = grown(std::mem::take(&mut self.bytes), self.len + len);
        }
        &mut self.bytes[self.len..self.len + len]
    }
}

#[cold]
fn grown(mut bytes: Vec<u8>, least: usize) -> Vec<u8> {
    bytes.resize(SHORT + least + least / 2, 0);
    bytes
}

/// An integer that a [`Buffer`] can take.
pub trait Number {
    /// Appends the number in decimal.
    fn put(&self, text: &mut Buffer);
}

impl Number for &BigInt {
    fn put(&self, text: &mut Buffer) {
        match i128::try_from(*self) {
            Ok(small) => small.put(text),
            Err(_) => text.push(&self.to_string()),
        }
    }
}

impl Number for i128 {
    #[inline(always)]
    fn put(&self, text: &mut Buffer) {
        match i64::try_from(*self) {
            Ok(small) => small.put(text),
            Err(_) => text.push(itoa::Buffer::new().format(*self)),
        }
    }
}

impl Number for i64 {
    #[inline(always)]
    fn put(&self, text: &mut Buffer) {
        // A sign, and three words of eight digits.
        let (room, size) = (text.room(1 + 3 * 8), self.unsigned_abs());
        room[0] = b'-';
        let mut len = usize::from(*self < 0);
        if size < 100 {
            len += put_first(two_digits(size), &mut room[len..]);
        } else if size < WORD {
            len += put_first(eight_digits(size), &mut room[len..]);
        } else {
            let high = size / WORD;
            if high < 100 {
                len += put_first(two_digits(high), &mut room[len..]);
            } else if high < WORD {
                len += put_first(eight_digits(high), &mut room[len..]);
            } else {
                len += put_first(eight_digits(high / WORD), &mut room[len..]);
                len += put_digits(eight_digits(high % WORD), 0, &mut room[len..]);
            }
            len += put_digits(eight_digits(size % WORD), 0, &mut room[len..]);
        }
        text.len += len;
    }
}

/// Writes a number's first word without its leading zeros.
#[inline(always)]
fn put_first(digits: u64, room: &mut [u8]) -> usize {
    put_digits(digits, (digits | 1 << 56).trailing_zeros() / 8, room)
}

/// Writes eight digits but the first `skipped`, and returns how many that is.
#[inline(always)]
fn put_digits(digits: u64, skipped: u32, room: &mut [u8]) -> usize {
    let word = (digits | ZEROS) >> (8 * skipped);
    room[..8].copy_from_slice(&word.to_le_bytes());
    8 - skipped as usize
}

/// What `eight_digits` gives for a value below 100.
#[inline(always)]
fn two_digits(value: u64) -> u64 {
    ((value / 10) | (value % 10) << 8) << 48
}

/// The digits of a value below 10^8, one a byte and the first lowest.
#[inline(always)]
pub(super) fn eight_digits(value: u64) -> u64 {
    // Split into fours, pairs and digits. Each product and shift is an exact division.
    let high = ((value & 0xffff_ffff) * 109_951_163) >> 40;
    let fours = high | (value - 10_000 * high) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007f_0000_007f;
    let pairs = hundreds | (fours - 100 * hundreds) << 16;
    let tens = ((pairs * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | (pairs - 10 * tens) << 8
}
