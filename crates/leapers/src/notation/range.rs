//! Ranges of pieces and boards, for surveys.

use super::machine_integer;
use crate::error::{quoted, refuse};
use crate::{Piece, Result, Shape, limits};

/// Reads one piece, or `..A,B`: every a <= b with a <= A and b <= B, but 0,0.
pub fn piece_range(text: &str) -> Result<Vec<Piece>> {
    let Some(last) = text.strip_prefix("..") else { return Ok(vec![text.parse()?]) };
    let last: Piece = last.parse()?;
    sorted_pairs(0, last.a(), last.b())?.skip(1).map(|(a, b)| Piece::new(a, b)).collect()
}

/// Reads one shape; `4..12`, the square boards of those sides; or `..WxH`, every width <= height
/// up to those.
pub fn shape_range(text: &str) -> Result<Vec<Shape>> {
    let last = match text.split_once("..") {
        None => return Ok(vec![text.parse()?]),
        Some(("", last)) => last,
        Some((first, last)) => {
            return square_boards(machine_integer(first)?, machine_integer(last)?);
        }
    };
    let Some((width, height)) = last.parse::<Shape>()?.size() else {
        refuse!(Invalid, "a range of boards needs finite sides, not {}", quoted(last));
    };
    sorted_pairs(1, width.min(height), width.max(height))?
        .map(|(w, h)| Shape::rectangle(w, h))
        .collect()
}

fn square_boards(first: i64, last: i64) -> Result<Vec<Shape>> {
    if first > last {
        refuse!(Invalid, "the range {first}..{last} is empty; write the smaller side first");
    } else if (last - first) as u64 >= limits::SURVEY_ROWS {
        refuse!(TooLarge, "a range has at most {} members", limits::SURVEY_ROWS);
    }
    (first..=last).map(|side| Shape::rectangle(side, side)).collect()
}

/// Every (x, y) with `least` <= x <= y, x <= `short` and y <= `long`.
fn sorted_pairs(least: i64, short: i64, long: i64) -> Result<impl Iterator<Item = (i64, i64)>> {
    let pairs = (least..=short).flat_map(move |x| (x..=long).map(move |y| (x, y)));
    if pairs.clone().nth(limits::SURVEY_ROWS as usize).is_some() {
        refuse!(TooLarge, "a range has at most {} members", limits::SURVEY_ROWS);
    }
    Ok(pairs)
}
