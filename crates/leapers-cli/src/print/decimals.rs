//! Many integers spelt at once, in vector lanes. Copying them out afterwards is quicker than
//! spelling each in its place, where every store waits for the length of the number before.

use leapers::notation::text::lanes::{Lanes, float, int, select};

use super::buffer::{Buffer, Number, WORD, ZEROS, eight_digits};

/// The words that hold any `i64` with its sign.
const MOST_WORDS: usize = 3;

/// A column of integers in decimal, each ready to be copied into a [`Buffer`].
#[derive(Debug, Default)]
pub struct Decimals {
    /// Each number has as many words as the longest needs, and ends where they do.
    words: Vec<u64>,
    /// Where each number begins among the words' bytes, and its length.
    places: Vec<[u32; 2]>,
}

/// One number of [`Decimals`].
#[derive(Clone, Copy, Debug)]
pub struct Decimal<'a> {
    /// The number, and whatever follows it.
    bytes: &'a [u8],
    len: usize,
}

impl Decimals {
    /// So many numbers keep their text in the first cache.
    pub const BEST_COUNT: usize = 256;

    /// Replaces the column with these numbers.
    pub fn spell(&mut self, numbers: &[i64]) {
        self.spell_in(Lanes::widest(), numbers);
    }

    pub(super) fn spell_in(&mut self, lanes: Lanes, numbers: &[i64]) {
        lanes.run(
            #[inline(always)]
            || match numbers.iter().fold(0, |most, number| number.unsigned_abs().max(most)) {
                // Each range leaves a byte for the sign.
                ..10_000_000 => self.fill(numbers, |size| [size]),
                10_000_000..1_000_000_000_000_000 => self.fill(numbers, split_in_floats),
                _ => self.fill(numbers, split_large),
            },
        );
    }

    /// `split` cuts a size into groups of eight digits, the highest first.
    #[inline(always)]
    fn fill<const WORDS: usize>(&mut self, numbers: &[i64], split: impl Fn(u64) -> [u64; WORDS]) {
        self.words.resize(WORDS * numbers.len() + MOST_WORDS, 0);
        self.places.resize(numbers.len(), [0; 2]);
        // Three short loops keep more of the processor busy than one long chain of steps.
        let all = &mut self.words[..WORDS * numbers.len()];
        for (words, number) in all.as_chunks_mut::<WORDS>().0.iter_mut().zip(numbers) {
            *words = split(number.unsigned_abs());
        }
        for word in all {
            *word = eight_digits(*word);
        }
        let outs = self.words.as_chunks_mut::<WORDS>().0.iter_mut().zip(&mut self.places);
        for (index, (&number, (words, place))) in numbers.iter().zip(outs).enumerate() {
            let digits = *words;
            let mut skipped = 8 * WORDS as u64 - 1;
            for word in (0..WORDS).rev() {
                let zeros = 8 * word as u64 + u64::from(digits[word].trailing_zeros() / 8);
                skipped = select(digits[word] == 0, skipped, zeros);
            }
            // The sign takes the place of the last leading zero.
            skipped -= u64::from(number < 0);
            let sign = select(number < 0, u64::from(b'-' ^ b'0'), 0) << (skipped % 8 * 8);
            for word in 0..WORDS {
                let sign = select(skipped / 8 == word as u64, sign, 0);
                words[word] = ((digits[word] | ZEROS) ^ sign).to_le();
            }
            let (width, skipped) = (8 * WORDS as u32, skipped as u32);
            *place = [width * index as u32 + skipped, width - skipped];
        }
    }

    /// The numbers in order.
    #[inline(always)]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Decimal<'_>> {
        let bytes: &[u8] = bytemuck::cast_slice(&self.words);
        self.places
            .iter()
            .map(|&[start, len]| Decimal { bytes: &bytes[start as usize..], len: len as usize })
    }

    /// Appends the numbers, one a line.
    #[inline(never)]
    pub fn put_lines(&self, text: &mut Buffer) {
        const LINE: usize = 8 * MOST_WORDS;
        let (room, mut len) = (text.room(LINE * (self.places.len() + 1)), 0);
        for number in self.iter() {
            room[len..len + LINE].copy_from_slice(&number.bytes[..LINE]);
            len += number.len + 1;
            room[len - 1] = b'\n';
        }
        text.keep(len);
    }

    /// The numbers two at a time.
    #[inline(always)]
    pub fn pairs(&self) -> impl Iterator<Item = [Decimal<'_>; 2]> {
        let mut numbers = self.iter();
        std::iter::from_fn(move || Some([numbers.next()?, numbers.next()?]))
    }
}

impl Number for Decimal<'_> {
    #[inline(always)]
    fn put(&self, text: &mut Buffer) {
        text.push_start(&self.bytes[..8 * MOST_WORDS], self.len);
    }
}

/// Vector lanes cannot divide integers. Below 10^15 the product errs by less than the added half
/// keeps it from a whole number, so it has the right floor.
#[inline(always)]
fn split_in_floats(size: u64) -> [u64; 2] {
    let high = int(((float(size as i64) + 0.5) * (1.0 / WORD as f64)).floor()) as u32 as u64;
    [high, size - high * WORD]
}

/// The size is too large for a float, but its leading bits give the quotient or one less.
#[inline(always)]
fn split_large(size: u64) -> [u64; 3] {
    const DROPPED: u32 = 13;
    let scale = f64::from(1 << DROPPED) / WORD as f64;
    let high = int((float((size >> DROPPED) as i64) * scale - 0.5).floor()) as u64;
    let low = size.wrapping_sub(high.wrapping_mul(WORD));
    let [first, second] = split_in_floats(high.wrapping_add(u64::from(low >= WORD)));
    [first, second, select(low >= WORD, low.wrapping_sub(WORD), low)]
}
