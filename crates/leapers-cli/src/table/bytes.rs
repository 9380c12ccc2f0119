//! Cells read straight from the text, and numbers into machine integers eight digits at a time.
//!
//! Each function returns what it read and where that ends. It declines whatever the library might
//! read otherwise or refuse, and near the end of the text.

use leapers::notation::text::Separator;

/// The bytes that must follow the start of a number: three words, and the byte after them.
const WINDOW: usize = 32;

const ONES: u64 = 0x0101_0101_0101_0101;

const POWERS: [u64; 20] = {
    let (mut powers, mut index) = ([1; 20], 1);
    while index < powers.len() {
        powers[index] = 10 * powers[index - 1];
        index += 1;
    }
    powers
};

/// From here on a float may have been rounded.
const EXACT_FLOATS: u64 = 1 << f64::MANTISSA_DIGITS;

/// A number of up to 18 digits: `-7`, `7.0` or `7.000e+00`.
#[inline(always)]
pub fn number(text: &[u8], at: usize) -> Option<(i64, usize)> {
    let window: &[u8; WINDOW] = text.get(at..)?.first_chunk()?;
    // On a small board this branch is predicted, so the next cell need not wait for a length.
    // The second byte is tested first, as a branch on the sign would not be predicted.
    if matches!(window[1], ..b'.' | b';') && window[0].is_ascii_digit() {
        return Some(((window[0] - b'0').into(), at + 1));
    }
    let sign = usize::from(window[0] == b'-');
    // A sign is read as a leading zero, so that the next load need not wait for it.
    let (mut size, len) = digits(window, sign as u64 * u64::from(b'-' ^ b'0'))?;
    if len <= sign || len > 18 + sign {
        return None;
    }
    let mut end = at + len;
    if window[len % WINDOW] == b'.' {
        (size, end) = match window[len + 1..] {
            [b'0', ..b'0' | b';', ..] => (size, end + 2),
            _ => fraction(text, end + 1, size)?,
        };
        if size >= EXACT_FLOATS {
            return None;
        }
    }
    Some((if sign == 1 { -(size as i64) } else { size as i64 }, end))
}

/// The whole number that these decimals and any exponent make of the digits before the point.
#[inline]
fn fraction(text: &[u8], at: usize, whole: u64) -> Option<(u64, usize)> {
    let window: &[u8; WINDOW] = text.get(at..)?.first_chunk()?;
    let (decimals, len) = digits(window, 0)?;
    match window[len..] {
        [b'e' | b'E', b'+', tens @ b'0'..=b'9', ones @ b'0'..=b'9', ..b'0' | b';', ..] => {
            let exponent = usize::from(10 * (tens - b'0') + ones - b'0');
            let unit = POWERS[len.checked_sub(exponent)?];
            let value = whole.checked_mul(POWERS[exponent])?.checked_add(decimals / unit)?;
            (decimals % unit == 0).then_some((value, at + len + 4))
        }
        // Three digits may be a group.
        _ => (decimals == 0 && len != 3).then_some((whole, at + len)),
    }
}

/// The value and the number of the leading digits, up to 19. `flip` is applied to the first byte.
#[inline(always)]
fn digits(window: &[u8; WINDOW], flip: u64) -> Option<(u64, usize)> {
    let word = |index: usize| u64::from_le_bytes(window.as_chunks().0[index]);
    let (value, len) = eight_digits(word(0) ^ flip);
    if len < 8 {
        return Some((value, len));
    }
    let (more, len) = eight_digits(word(1));
    let value = value * POWERS[len] + more;
    if len < 8 {
        return Some((value, 8 + len));
    }
    let (more, len) = eight_digits(word(2));
    (len <= 3).then(|| (value * POWERS[len] + more, 16 + len))
}

/// The value and the number of the leading digits in a word, with no branch on their number.
#[inline(always)]
fn eight_digits(word: u64) -> (u64, usize) {
    let digits = word ^ (ONES * u64::from(b'0'));
    // A byte over 9 gets its top bit set. A carry spoils only the bytes after such a one.
    let others = (digits.wrapping_add(ONES * 0x76) | digits) & (ONES * 0x80);
    let len = others.trailing_zeros() / 8;
    let digits = digits.unbounded_shl(64 - 8 * len);
    // Join neighbouring digits, then pairs, then fours.
    let pairs = (digits.wrapping_mul(1 + (10 << 8)) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(1 + (100 << 16)) >> 16) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(1 + (10_000 << 32)) >> 32, len as usize)
}

/// `x,y`, `(x,y)` or `(x, y)`.
#[inline]
pub fn pair(text: &[u8], at: usize) -> Option<([i64; 2], usize)> {
    let is_bracketed = *text.get(at)? == b'(';
    let (x, comma) = number(text, at + usize::from(is_bracketed))?;
    let has_blank = is_bracketed && text.get(comma + 1) == Some(&b' ');
    let (y, end) = number(text, comma + 1 + usize::from(has_blank))?;
    (text[comma] == b',' && (!is_bracketed || text[end] == b')'))
        .then_some(([x, y], end + usize::from(is_bracketed)))
}

/// A chess name with a rank below 100, as its file and rank counted from 0.
#[inline(always)]
pub fn name(text: &[u8], at: usize) -> Option<([i64; 2], usize)> {
    let [file, first, second] = *text.get(at..)?.first_chunk()?;
    let file = (file | 0x20).wrapping_sub(b'a');
    let (first, second) = (first.wrapping_sub(b'0'), second.wrapping_sub(b'0'));
    if file >= 26 || !(1..=9).contains(&first) {
        return None;
    }
    let (rank, len) = if second <= 9 { (10 * first + second, 3) } else { (first, 2) };
    Some(([file.into(), i64::from(rank) - 1], at + len))
}

/// What `read` finds after any blanks, bare or between quotes.
#[inline(always)]
pub fn dressed<T>(
    text: &[u8],
    mut at: usize,
    read: impl Fn(&[u8], usize) -> Option<(T, usize)>,
) -> Option<(T, usize)> {
    let mut is_quoted = false;
    if *text.get(at)? <= b'"' {
        while *text.get(at)? == b' ' {
            at += 1;
        }
        is_quoted = text[at] == b'"';
        at += usize::from(is_quoted);
    }
    let (value, end) = read(text, at)?;
    if is_quoted {
        (*text.get(end)? == b'"').then_some((value, end + 1))
    } else {
        Some((value, end))
    }
}

/// The text of a cell that lies on one line and holds no quote, and where the cell ends.
#[inline]
pub fn cell(text: &[u8], mut at: usize, separator: Separator) -> Option<(&[u8], usize)> {
    while *text.get(at)? == b' ' {
        at += 1;
    }
    let (cell, end) = match text[at] {
        b'"' => {
            let len = memchr::memchr2(b'"', b'\n', &text[at + 1..])?;
            (text[at + 1 + len] == b'"').then(|| (&text[at + 1..][..len], at + len + 2))?
        }
        b'(' | b'[' => return None,
        b'\n' if separator == Separator::BLANKS => return None,
        _ => {
            let len = memchr::memchr3(separator.byte(), b'\n', b'\t', &text[at..])?;
            (&text[at..][..len], at + len)
        }
    };
    Some((cell.trim_ascii(), end))
}
