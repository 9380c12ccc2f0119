//! Whole numbers, read exactly or refused.

use num_bigint::BigInt;

use crate::error::{quoted, refuse};
use crate::{Error, Result, big, limits};

/// What is known of a lone comma before three digits, as in `12,345`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comma {
    /// It may be a decimal mark, as in a table separated by semicolons.
    MayBeDecimal,
    /// It groups digits, as in a table separated by commas, where fractions have a point.
    Groups,
}

/// Marks that can only group digits.
const SPACERS: [char; 7] = [' ', '\u{a0}', '\u{2009}', '\u{202f}', '\'', '\u{2019}', '_'];

/// A spreadsheet shortens a number of this many digits to the form `1E+11`.
const SHEET_LENGTH: i64 = 12;

/// R writes `1.5e+07` only where that is exact and shorter than the digits, so with a short
/// mantissa. Past 15 digits it rounds.
const R_DIGITS: usize = 5;
const R_LENGTH: i64 = 15;

/// Reads a whole number: `1000000000`, `1e9`, `-7`, `+7`, `7.0` or `1,000,000`.
///
/// Refuses a fraction, what can be read two ways (`1.000`), and what may have been rounded:
/// by a spreadsheet (`1.23E+09`, `1E+18`), or as a float from 2^53 up (`9007199254740992.0`).
///
/// ```
/// use leapers::notation::integer;
///
/// assert_eq!(integer("1.5e9")?, 1_500_000_000.into());
/// assert!(integer("1.5").is_err());
/// # Ok::<(), leapers::Error>(())
/// ```
pub fn integer(text: &str) -> Result<BigInt> {
    integer_in(text, Comma::MayBeDecimal)
}

/// Reads a whole number of at most 10^18 in size.
pub fn machine_integer(text: &str) -> Result<i64> {
    let too_large = || Error::TooLarge(format!("{} is past the limit of 10^18", quoted(text)));
    big::small(&integer(text)?).ok_or_else(too_large)
}

/// [`integer`], where the surroundings may tell what a comma means.
pub fn integer_in(text: &str, comma: Comma) -> Result<BigInt> {
    let text = text.trim();
    if let Ok(plain) = text.parse::<i128>() {
        return Ok(plain.into());
    }
    let malformed = || Error::Invalid(format!("{} is not a whole number", quoted(text)));
    let (negative, unsigned) = sign(text);
    let (mantissa, exponent) =
        unsigned.split_once(['e', 'E']).map_or((unsigned, None), |(m, e)| (m, Some(e)));
    let (whole, fraction) = match split_decimal(mantissa) {
        // One mark before three digits, as in 1.000: a fraction here, thousands there.
        (whole, Some(three))
            if exponent.is_none()
                && three.len() == 3
                && is_first_group(whole)
                && is_digits(three) =>
        {
            if comma == Comma::MayBeDecimal || mantissa.contains('.') || three == "000" {
                let (text, thousands) = (quoted(text), format!("{whole}{three}"));
                refuse!(
                    Invalid,
                    "{text} is ambiguous: its mark may group digits or start a fraction; for {thousands}, leave it out"
                );
            }
            (mantissa, None)
        }
        parts => parts,
    };
    let mut digits = ungrouped(whole).ok_or_else(malformed)?;
    let decimals = fraction.unwrap_or("");
    digits.push_str(decimals);
    let (shrinks, size) = exponent.map_or((false, "0"), sign);
    if !is_digits(&digits) || !is_digits(size) {
        return Err(malformed());
    }
    let size = size.parse::<u32>().map_or(i64::from(u32::MAX), i64::from);
    let shift = if shrinks { -size } else { size } - decimals.len() as i64;

    let significant = digits.trim_start_matches('0');
    let (core, length) = (significant.trim_end_matches('0'), significant.len() as i64 + shift);
    if core.is_empty() {
        return Ok(BigInt::ZERO);
    } else if length < core.len() as i64 {
        refuse!(Invalid, "{} is a fraction, not a whole number", quoted(text));
    } else if length > limits::DIGITS as i64 {
        refuse!(TooLarge, "{} is past the limit of {} digits", quoted(text), limits::DIGITS);
    }
    let value = core.parse::<BigInt>().map_err(|_| malformed())?
        * BigInt::from(10).pow((length - core.len() as i64) as u32);
    let is_printed = exponent.is_some_and(|e| e.starts_with('+'));
    let is_from_r = text.contains('e') && digits.len() <= R_DIGITS && length <= R_LENGTH;
    if is_printed && shift > 0 && (fraction.is_some() || length >= SHEET_LENGTH) && !is_from_r {
        refuse!(
            Invalid,
            "{} may have been rounded by a spreadsheet; write all its digits, or leave out the + if it is exact",
            quoted(text)
        );
    } else if (is_printed || exponent.is_none() && fraction.is_some())
        && value.bits() > f64::MANTISSA_DIGITS.into()
    {
        return Err(rounded(quoted(text), f64::MANTISSA_DIGITS, Error::Invalid));
    }
    Ok(if negative { -value } else { value })
}

/// The whole number that a float stands for, if it stands for only one.
///
/// `mantissa_digits` is the precision that the float was kept in, as in [`f64::MANTISSA_DIGITS`].
/// Text such as `7.0` is judged by the same rule.
///
/// ```
/// use leapers::notation::whole_float;
///
/// assert_eq!(whole_float(-7.0, f64::MANTISSA_DIGITS), Ok(-7));
/// assert!(whole_float(16_777_216.0, f32::MANTISSA_DIGITS).is_err());
/// ```
#[inline]
pub fn whole_float(value: f64, mantissa_digits: u32) -> Result<i64> {
    let (digits, whole) = (mantissa_digits.min(f64::MANTISSA_DIGITS), value as i64);
    let is_exact = whole as f64 == value && whole.unsigned_abs() < 1 << digits;
    if is_exact { Ok(whole) } else { Err(inexact(value, digits)) }
}

#[cold]
fn inexact(value: f64, digits: u32) -> Error {
    if value.fract() == 0.0 {
        rounded(format!("{value:e}"), digits, Error::TooLarge)
    } else {
        Error::Invalid(format!("{value} is not a whole number"))
    }
}

fn rounded(value: String, digits: u32, kind: fn(String) -> Error) -> Error {
    kind(format!(
        "the float {value} may have been rounded, as any from 2^{digits} up; give an integer"
    ))
}

/// Whether the text is negative, and the rest of it.
fn sign(text: &str) -> (bool, &str) {
    match text.strip_prefix(['-', '\u{2212}']) {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_first_group(text: &str) -> bool {
    is_digits(text) && text.len() <= 3 && !text.starts_with('0')
}

/// Splits at the last point or comma, unless that mark occurs twice and so groups digits.
fn split_decimal(mantissa: &str) -> (&str, Option<&str>) {
    match mantissa.rfind(['.', ',']).map(|at| mantissa.split_at(at)) {
        Some((whole, rest)) if !whole.contains(&rest[..1]) => (whole, Some(&rest[1..])),
        _ => (mantissa, None),
    }
}

/// The text without its group marks, if they stand where such marks do.
fn ungrouped(whole: &str) -> Option<String> {
    let Some(mark) = whole.chars().find(|c| matches!(c, '.' | ',') || SPACERS.contains(c)) else {
        return Some(whole.into());
    };
    let groups: Vec<_> = whole.split(mark).collect();
    let [first, middle @ .., last] = &groups[..] else { return None };
    // Threes, or the Indian twos before a last three.
    let all = |size| middle.iter().all(|group| group.len() == size);
    (is_first_group(first)
        && last.len() == 3
        && (all(3) || mark == ',' && first.len() <= 2 && all(2)))
    .then(|| groups.concat())
}
