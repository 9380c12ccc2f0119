//! Cells as machine integers: bare digits in vector lanes, and the other common spellings one by one.
//!
//! Each function declines whatever the library's `integer` would refuse or read otherwise.

use leapers::big;
use leapers::notation::text::lanes::select;
use leapers::notation::{Comma, integer_in};

use super::cells::{Cells, NO_SPAN, Span, WINDOW, Window};
use crate::print::{WORD, ZEROS};

/// Stands for a cell that was declined.
pub const UNREAD: i64 = i64::MIN;

/// The most digits that are read here, and the most of a float, which may be rounded past them.
const MOST_DIGITS: usize = 18;
const FLOAT_DIGITS: usize = 15;

const ONES: u64 = u64::from_le_bytes([1; 8]);

/// The cells whose words are gathered before the lanes read them.
const GATHERED: usize = 128;

/// Reads numbers in any spelling, and says whether all were read. With no `comma`, which tells what
/// that mark means, they may have neither a comma nor a blank in them.
pub fn read_any(cells: &Cells, spans: &[Span], comma: Option<Comma>, out: &mut [i64]) -> bool {
    let mut are_all_read = true;
    for (spans, out) in spans.chunks(GATHERED).zip(out.chunks_mut(GATHERED)) {
        let mut bare = [NO_SPAN; GATHERED];
        bare[..2].iter_mut().zip(spans).for_each(|(bare, &span)| *bare = bared(cells, span));
        if begin_bare(cells, &bare) {
            bare.iter_mut().zip(spans).for_each(|(bare, &span)| *bare = bared(cells, span));
            if read_bare(cells, &bare[..spans.len()], out) {
                continue;
            }
        } else {
            out.fill(UNREAD);
        }
        for (&span, out) in spans.iter().zip(out).filter(|(_, out)| **out == UNREAD) {
            let read = read_one(cells.text(span), comma);
            are_all_read &= read.is_some();
            *out = read.unwrap_or(UNREAD);
        }
    }
    are_all_read
}

#[inline(always)]
fn read_one(cell: &[u8], comma: Option<Comma>) -> Option<i64> {
    // A word is a name to be recalled, and not worth the wording of an error.
    let is_word = cell.first()?.is_ascii_alphabetic();
    if is_word || comma.is_none() && cell.iter().any(|byte| b", ".contains(byte)) {
        return None;
    }
    let comma = comma.unwrap_or(Comma::MayBeDecimal);
    let by_library = || big::small(&integer_in(str::from_utf8(cell).ok()?, comma).ok()?);
    read_spelt(cell, comma).or_else(by_library)
}

/// Whether the first two spans are bare, so that the lanes are worth a try.
pub fn begin_bare(cells: &Cells, spans: &[Span]) -> bool {
    let is_bare = |&span| cells.text(span).iter().all(|byte| matches!(byte, b'-' | b'0'..=b'9'));
    spans.iter().take(2).all(is_bare)
}

/// Reads the spans that hold only digits after any minus sign, and says whether all do.
pub fn read_bare(cells: &Cells, spans: &[Span], out: &mut [i64]) -> bool {
    cells.lanes.run(
        #[inline(always)]
        || {
            match spans.iter().fold(0, |most, &span| len(span).max(most)) {
                ..=8 => read_words(&cells.bytes, spans, out, last_bytes::<1>),
                9..=16 => read_words(&cells.bytes, spans, out, last_bytes::<2>),
                _ => read_words(&cells.bytes, spans, out, last_bytes::<3>),
            }
            out.iter().fold(true, |all, &number| all & (number != UNREAD))
        },
    )
}

/// Sets each entry of `out` to what `read` makes of the words that end with a cell, and its length.
/// The words are gathered first, so that `read` can run in lanes.
#[inline(always)]
pub fn read_words<const WORDS: usize, T>(
    bytes: &Window,
    spans: &[Span],
    out: &mut [T],
    read: impl Fn(&[[u8; 8]; WORDS], i64) -> T,
) {
    let mut words = [[[0; 8]; WORDS]; GATHERED];
    for (spans, out) in spans.chunks(GATHERED).zip(out.chunks_mut(GATHERED)) {
        for (&[_, after], words) in spans.iter().zip(&mut words) {
            let at = usize::from(after).wrapping_sub(8 * WORDS) % WINDOW;
            words.as_flattened_mut().copy_from_slice(&bytes[at..at + 8 * WORDS]);
        }
        for ((&span, words), out) in spans.iter().zip(&words).zip(out) {
            *out = read(words, len(span).into());
        }
    }
}

#[inline(always)]
fn len([before, after]: Span) -> i32 {
    // Joined in one word, the two need no shuffling between lanes.
    let both = u32::from(after) << 16 | u32::from(before);
    (both >> 16) as i32 - (both & 0xffff) as i32 - 1
}

/// The number in the last `len` bytes of these words. It has no branch, and so runs in lanes.
#[inline(always)]
fn last_bytes<const WORDS: usize>(words: &[[u8; 8]; WORDS], len: i64) -> i64 {
    const MINUS: u64 = (b'-' ^ b'0') as u64;
    let (mut size, mut signs, mut others) = (0_u64, 0, 0);
    for (index, &word) in words.iter().enumerate() {
        // The bits of this word that come before the cell. If it began earlier, there is no sign here.
        let before = 8 * (8 * (WORDS - index) as i64 - len);
        let shifted = |bits: u64, by: i64| select((by as u64) < 64, bits << (by & 63), 0);
        let digits = (u64::from_le_bytes(word) ^ ZEROS) & shifted(u64::MAX, before.max(0));
        let minus = shifted(MINUS, before);
        let sign = select(digits & shifted(0xff, before) == minus, minus, 0);
        signs |= sign;
        others |= non_digits(digits ^ sign);
        size = size.wrapping_mul(WORD).wrapping_add(word_value(digits ^ sign));
    }
    let digits = len - i64::from(signs != 0);
    let is_number = (others == 0) & (1..=MOST_DIGITS as i64).contains(&digits);
    select(is_number, select(signs != 0, size.wrapping_neg(), size) as i64, UNREAD)
}

/// Zero if every byte is at most 9.
#[inline(always)]
fn non_digits(digits: u64) -> u64 {
    (digits.wrapping_add(ONES * 0x76) | digits) & (ONES * 0x80)
}

/// Joins eight digits into pairs, fours and one number. Each product adds a part to its neighbour.
#[inline(always)]
fn word_value(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}

/// The span without the `+` of `+7` and the `.0` of `7.0`, so that the lanes can read it.
#[inline(always)]
fn bared(cells: &Cells, [before, after]: Span) -> Span {
    let has_plus = (cells.byte(before + 1) == b'+') & (cells.byte(before + 2) != b'-');
    let is_short = (4..=FLOAT_DIGITS as u16 + 3).contains(&(after - before));
    let has_point = (cells.byte(after - 2) == b'.') & (cells.byte(after - 1) == b'0');
    [before + u16::from(has_plus), after - 2 * u16::from(is_short & has_point)]
}

/// Reads a cell such as `7.00`, `1.5e+07` or `1,000,000`.
#[inline]
fn read_spelt(cell: &[u8], comma: Comma) -> Option<i64> {
    let is_negative = *cell.first()? == b'-';
    let size = match &cell[usize::from(is_negative | (cell[0] == b'+'))..] {
        [mantissa @ .., e @ (b'e' | b'E'), b'+', tens, ones] => {
            let exponent = digits(&[*tens, *ones])? as usize;
            // Digits that a printed float leaves out were rounded away, unless R wrote it.
            let is_exact = mantissa.len() >= exponent + 2 || *e == b'e' && mantissa.len() <= 6;
            scaled(mantissa, exponent).filter(|_| is_exact && exponent < FLOAT_DIGITS)?
        }
        [mantissa @ .., b'e' | b'E', ones] => scaled(mantissa, digits(&[*ones])? as usize)?,
        text @ [.., mark @ (b',' | b'.' | b' ' | b'\'' | b'_'), _, _, _] => {
            let may_be_fraction = *mark == b'.' || *mark == b',' && comma == Comma::MayBeDecimal;
            let is_ambiguous = text.len() <= 7 && (may_be_fraction || text.ends_with(b",000"));
            grouped(text, *mark).or_else(|| with_zeros(text)).filter(|_| !is_ambiguous)?
        }
        text if text.len() <= MOST_DIGITS => digits(text).or_else(|| with_zeros(text))?,
        text => with_zeros(text)?,
    };
    Some(if is_negative { -size } else { size })
}

/// A number whose decimals are all zeros, as in `7.00` or `7,0`.
fn with_zeros(text: &[u8]) -> Option<i64> {
    let mark = text.iter().rposition(|&byte| byte != b'0')?;
    (matches!(text[mark], b'.' | b',') && mark <= FLOAT_DIGITS).then(|| digits(&text[..mark]))?
}

/// A mantissa such as `7` or `7.50` times a power of ten, if that is whole. The power is below 10^15.
#[inline(always)]
fn scaled(mantissa: &[u8], exponent: usize) -> Option<i64> {
    let (first, decimals) = match mantissa {
        [first] => (first, &[][..]),
        [first, b'.', decimals @ ..] => (first, decimals),
        _ => return None,
    };
    let (whole, fraction) = decimals.split_at(exponent.min(decimals.len()));
    let is_whole = exponent < FLOAT_DIGITS && are_zeros(fraction);
    let size = append(is_whole.then(|| digits(&[*first]))??, whole)?;
    Some((whole.len()..exponent).fold(size, |size, _| 10 * size))
}

#[inline(always)]
fn are_zeros(text: &[u8]) -> bool {
    let (words, rest) = text.as_chunks();
    words.iter().all(|&word| word == [b'0'; 8]) && rest.iter().all(|&byte| byte == b'0')
}

/// Digits in groups of three.
#[inline(always)]
fn grouped(text: &[u8], mark: u8) -> Option<i64> {
    let (first, groups) = text.as_rchunks::<4>();
    (groups.len() <= 5 && first.first() != Some(&b'0')).then_some(())?;
    let more = |size, [own, three @ ..]: &[u8; 4]| (*own == mark).then(|| append(size, three))?;
    groups.iter().try_fold(digits(first)?, more)
}

#[inline(always)]
fn digits(text: &[u8]) -> Option<i64> {
    (!text.is_empty()).then(|| append(0, text))?
}

/// Writes digits after a number. The caller sees that there are at most 18 in all.
#[inline(always)]
fn append(mut size: i64, mut text: &[u8]) -> Option<i64> {
    if let Some((word, rest)) = text.split_first_chunk() {
        let digits = u64::from_le_bytes(*word) ^ ZEROS;
        (non_digits(digits) == 0).then_some(())?;
        (size, text) = (size * WORD as i64 + word_value(digits) as i64, rest);
    }
    let more = |size, byte: &u8| byte.is_ascii_digit().then(|| 10 * size + i64::from(byte - b'0'));
    text.iter().try_fold(size, more)
}
