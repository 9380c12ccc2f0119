//! Reading a route that is to be checked: squares, or runs such as `2 x (2,1) (1,2)`.

use std::io::Read;

use num_bigint::BigInt;
use num_traits::Signed;

use super::text::{Lines, first_line};
use super::{Place, integer, list, pair};
use crate::big::{self, Claim, Listing, push};
use crate::error::{quoted, refuse};
use crate::{Error, Result, Run, Square, limits};

impl Claim<'_> {
    /// Reads a route as the command prints it: squares between blanks or line ends, a run a line,
    /// or `-1`. A line may also be one square written `x y`. Any other text is [`Claim::Malformed`].
    pub fn read(reader: impl Read) -> Result<Self> {
        match read_lines(reader) {
            Err(Error::Invalid(reason)) => Ok(Self::Malformed(reason)),
            claim => claim,
        }
    }
}

fn read_lines(reader: impl Read) -> Result<Claim<'static>> {
    let (mut lines, mut text) = (Lines::new(reader, limits::ROUTE_LINE_BYTES), Vec::new());
    let (mut claim, mut number) = (None, 0u64);
    while lines.read(&mut text)? {
        let mut rest = &text[..];
        while !rest.is_empty() {
            number += 1;
            if let Some(Claim::Squares(listing)) = &mut claim
                && let Some((pair, [b'\n', later @ ..])) = leading_pair(rest)
            {
                listing.push_pair(pair)?;
                rest = later;
                continue;
            }
            let line = first_line(rest);
            read_line(String::from_utf8_lossy(line).trim(), &mut claim)
                .map_err(|error| error.at(format_args!("line {number}")))?;
            rest = &rest[line.len()..];
        }
        text.clear();
    }
    Ok(claim.unwrap_or(Claim::Runs(Vec::new())))
}

fn read_line(line: &str, claim: &mut Option<Claim>) -> Result<()> {
    if line.is_empty() {
        return Ok(());
    } else if line.starts_with(r#"{"distance""#) {
        // This is the command's own, and may well hold a shortest route.
        refuse!(Unsupported, "this is JSON; give the route's squares, or its compact form");
    } else if line == "-1" && claim.is_none() {
        *claim = Some(Claim::NoRoute);
        return Ok(());
    }
    let run = line.split_once(['x', 'X', '×']).filter(|(repeat, _)| integer(repeat).is_ok());
    let empty =
        if run.is_some() { Claim::Runs(Vec::new()) } else { Claim::Squares(Listing::default()) };
    match (claim.get_or_insert(empty), run) {
        (Claim::Runs(runs), Some((repeat, moves))) => push(runs, read_run(repeat, moves)?),
        (Claim::Squares(listing), None) => match two_numbers(line) {
            Some(square) => listing.push(Place::Numbers(square)),
            None => list(line).try_for_each(|item| match leading_pair(item.as_bytes()) {
                Some((pair, [])) => listing.push_pair(pair),
                _ => listing.push(item.parse()?),
            }),
        },
        _ => refuse!(
            Invalid,
            "a route is all squares, all runs, or a lone -1, so {} does not fit",
            quoted(line)
        ),
    }
}

/// `x y`, in digits of any length.
fn two_numbers(line: &str) -> Option<big::Square> {
    let number = |text: &str| {
        let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || b"+-".contains(&byte));
        is_plain.then(|| integer(text).ok())?
    };
    let (x, y) = line.split_once([' ', '\t'])?;
    Some(Square::new(number(x)?, number(y.trim_start())?))
}

/// `x,y` or `x y` as a program prints them, and the text after them.
#[inline]
fn leading_pair(text: &[u8]) -> Option<([i64; 2], &[u8])> {
    let (x, [b',' | b' ' | b'\t', rest @ ..]) = leading_number(text)? else { return None };
    leading_number(rest).map(|(y, rest)| ([x, y], rest))
}

#[inline]
fn leading_number(text: &[u8]) -> Option<(i64, &[u8])> {
    let (sign, digits) = if let [b'-', digits @ ..] = text { (-1, digits) } else { (1, text) };
    let (mut size, mut length) = (0u64, 0);
    while let Some(digit @ b'0'..=b'9') = digits.get(length) {
        size = size.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
        length += 1;
    }
    let size = i64::try_from(size).ok().filter(|_| (1..=19).contains(&length))?;
    Some((sign * size, &digits[length..]))
}

fn read_run(repeat: &str, moves: &str) -> Result<Run<BigInt>> {
    let step = |text| match pair(text) {
        Some((x, y)) => Ok(Square::new(integer(x)?, integer(y)?)),
        None => refuse!(Invalid, "{} is not a move; write (dx,dy)", quoted(text)),
    };
    let run =
        Run { repeat: integer(repeat)?, moves: list(moves).map(step).collect::<Result<_>>()? };
    if run.repeat.is_negative() || run.moves.is_empty() {
        refuse!(Invalid, "a run is a number of turns and some moves, as in 2 x (2,1) (1,2)");
    }
    Ok(run)
}
