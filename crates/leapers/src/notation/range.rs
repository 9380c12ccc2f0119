//! Ranges of pieces and boards, for surveys. A range is counted before any memory is taken for it.

use super::machine_integer;
use crate::error::{quoted, refuse};
use crate::pages::with_room;
use crate::{Piece, Result, Shape, limits};

/// Reads one piece, or `..A,B`: every a <= b with a <= A and b <= B, but 0,0.
#[doc(hidden)]
pub fn piece_range(text: &str) -> Result<Vec<Piece>> {
    let Some(last) = text.strip_prefix("..") else { return Ok(vec![text.parse()?]) };
    let last: Piece = last.parse()?;
    members(sorted_pairs(0, last.a(), last.b()).skip(1), Piece::new)
}

/// Reads one shape; `4..12`, the square boards of those sides; or `..WxH`, every width <= height
/// up to those.
#[doc(hidden)]
pub fn shape_range(text: &str) -> Result<Vec<Shape>> {
    let last = match text.split_once("..") {
        None => return Ok(vec![text.parse()?]),
        Some(("", last)) => last,
        Some((first, last)) => {
            let (first, last) = (machine_integer(first)?, machine_integer(last)?);
            if first > last {
                refuse!(
                    Invalid,
                    "the range {first}..{last} is empty; write the smaller side first"
                );
            }
            return members((first..=last).map(|side| (side, side)), Shape::rectangle);
        }
    };
    let Some((width, height)) = last.parse::<Shape>()?.size() else {
        refuse!(Invalid, "a range of boards needs finite sides, not {}", quoted(last));
    };
    members(sorted_pairs(1, width.min(height), width.max(height)), Shape::rectangle)
}

/// Every (x, y) with `least` <= x <= y, x <= `short` and y <= `long`.
fn sorted_pairs(least: i64, short: i64, long: i64) -> impl Iterator<Item = (i64, i64)> + Clone {
    (least..=short).flat_map(move |x| (x..=long).map(move |y| (x, y)))
}

/// What `make` makes of each pair, unless the pairs are too many.
fn members<T>(
    pairs: impl Iterator<Item = (i64, i64)> + Clone,
    make: fn(i64, i64) -> Result<T>,
) -> Result<Vec<T>> {
    let count = pairs.clone().take(limits::SURVEY_ROWS as usize + 1).count();
    if count as u64 > limits::SURVEY_ROWS {
        refuse!(TooLarge, "a range has at most {} members", limits::SURVEY_ROWS);
    }
    let mut members = with_room(count)?;
    for (x, y) in pairs {
        members.push(make(x, y)?);
    }
    Ok(members)
}
