//! A text that is built from short pieces, with no branch on their exact lengths.

use leapers::big::BigInt;

/// The bytes that `copy` moves whatever the length.
const SHORT: usize = 64;

/// The room that a number is written in: a sign and three words of digits.
pub const NUMBER_ROOM: usize = 1 + 3 * 8;

/// The numbers whose digits fill one machine word, and that word for 0.
pub const WORD: u64 = 100_000_000;
pub const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// Most copies into it have a fixed length, and the next overwrites the excess.
#[derive(Debug, Default)]
pub struct Buffer {
    /// The text, and room after it.
    bytes: Vec<u8>,
    len: usize,
}

impl Buffer {
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    #[inline(always)]
    pub fn push(&mut self, text: &str) {
        self.push_start(text.as_bytes(), text.len());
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
    pub fn push_start(&mut self, bytes: &[u8], len: usize) {
        self.room(bytes.len()).copy_from_slice(bytes);
        self.len += len;
    }

    /// Adds the first `len` bytes of the room to the text.
    #[inline(always)]
    pub fn keep(&mut self, len: usize) {
        self.len += len;
    }

    /// So many bytes after the text, to be written and then kept.
    #[inline(always)]
    pub fn room(&mut self, len: usize) -> &mut [u8] {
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

impl Number for i64 {
    #[inline(always)]
    fn put(&self, text: &mut Buffer) {
        text.len += spell(*self, text.room(NUMBER_ROOM));
    }
}

impl Number for i128 {
    #[inline(always)]
    fn put(&self, text: &mut Buffer) {
        match i64::try_from(*self) {
            Ok(small) => small.put(text),
            Err(_) => text.push(&self.to_string()),
        }
    }
}

impl Number for &BigInt {
    fn put(&self, text: &mut Buffer) {
        match i128::try_from(*self) {
            Ok(small) => small.put(text),
            Err(_) => text.push(&self.to_string()),
        }
    }
}

/// Writes a number at the start of its room, and returns its length.
#[inline(always)]
pub fn spell(number: i64, room: &mut [u8]) -> usize {
    room[0] = b'-';
    let (mut len, size) = (usize::from(number < 0), number.unsigned_abs());
    let mut put = |digits: u64, is_first: bool| {
        // The first word loses its leading zeros, but not its last digit.
        let skipped = if is_first { (digits | 1 << 56).trailing_zeros() / 8 } else { 0 };
        room[len..len + 8].copy_from_slice(&((digits | ZEROS) >> (8 * skipped)).to_le_bytes());
        len += 8 - skipped as usize;
    };
    if size < 100 {
        put(((size / 10) | (size % 10) << 8) << 48, true);
        return len;
    }
    if size >= WORD * WORD {
        put(eight_digits(size / (WORD * WORD)), true);
    }
    if size >= WORD {
        put(eight_digits(size / WORD % WORD), size < WORD * WORD);
    }
    put(eight_digits(size % WORD), size < WORD);
    len
}

/// The digits of a value below 10^8, one a byte and the first lowest.
#[inline(always)]
pub fn eight_digits(value: u64) -> u64 {
    // Split into fours, pairs and digits. Each product and shift is an exact division.
    let high = ((value & 0xffff_ffff) * 109_951_163) >> 40;
    let fours = high | (value - 10_000 * high) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007f_0000_007f;
    let pairs = hundreds | (fours - 100 * hundreds) << 16;
    let tens = ((pairs * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | (pairs - 10 * tens) << 8
}
