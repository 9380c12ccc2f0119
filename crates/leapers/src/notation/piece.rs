//! Pieces as text: names, leaps, Betza notation, lists of moves, and unions of those.

use std::str::FromStr;

use rustc_hash::FxHashSet;

use super::{betza, integer, list, machine_integer, names, pair};
use crate::big::{self, AnyPiece};
use crate::error::{quoted, refuse};
use crate::{Error, Move, Moves, Piece, Result, Square, limits};

impl FromStr for AnyPiece {
    type Err = Error;

    /// Reads what [`Moves`] does, and `a,b` of any size.
    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        if let Some((a, b)) = pair(text)
            && let (Ok(a), Ok(b)) = (integer(a), integer(b))
        {
            return Ok(big::Piece::new(a, b)?.into());
        }
        if text.len() > limits::PIECE_BYTES {
            refuse!(TooLarge, "the text of a piece has at most {} bytes", limits::PIECE_BYTES);
        }
        let mut seen = FxHashSet::default();
        let different = union_parts(text).into_iter().filter(|&one| seen.insert(one));
        let parts: Vec<_> = different.map(part).collect::<Result<_>>()?;
        let one_line = text.split_whitespace().collect::<Vec<_>>().join(" ");
        Ok(Moves::union(&parts)?.written(&one_line).into())
    }
}

impl FromStr for Moves {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse::<AnyPiece>()?.moves().cloned()
    }
}

impl FromStr for big::Piece {
    type Err = Error;

    /// Reads `a,b`, a name in any case, or any other text for one leaper.
    fn from_str(text: &str) -> Result<Self> {
        let not_one = || Error::Invalid(format!("{} is not one (a,b) leaper", quoted(text)));
        text.parse::<AnyPiece>()?.leaper().ok_or_else(not_one)
    }
}

impl FromStr for Piece {
    type Err = Error;

    /// Reads `a,b`, a name in any case, or any other text for one leaper.
    fn from_str(text: &str) -> Result<Self> {
        Self::try_from(&text.parse::<big::Piece>()?)
    }
}

/// Splits at each `+` that is not the sign of a number or of its exponent.
fn union_parts(text: &str) -> Vec<&str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (at, _) in text.match_indices('+') {
        let (before, after) = (&text[start..at], &text[at + 1..]);
        let is_digit = |c: char| c.is_ascii_digit();
        let is_sign = after.starts_with(is_digit)
            && (before.trim().is_empty()
                || before.trim_end().ends_with([',', '(', '['])
                || before.strip_suffix(['e', 'E']).is_some_and(|rest| rest.ends_with(is_digit))
                || before.ends_with(char::is_whitespace) && after_only(before.trim()).is_some());
        if !is_sign {
            parts.push(before.trim());
            start = at + 1;
        }
    }
    parts.push(text[start..].trim());
    parts
}

fn after_only(text: &str) -> Option<&str> {
    let (word, rest) = text.split_at_checked("only".len())?;
    (word.eq_ignore_ascii_case("only") && !rest.starts_with(char::is_alphabetic)).then_some(rest)
}

fn step(text: &str) -> Result<Square> {
    match pair(text) {
        Some((x, y)) => Ok(Square::new(machine_integer(x)?, machine_integer(y)?)),
        None => refuse!(Invalid, "{} is not a move; write dx,dy", quoted(text)),
    }
}

/// One part of a union.
fn part(text: &str) -> Result<Moves> {
    if let Some((_, betza)) = names::find(text) {
        return betza::parse(betza);
    }
    if let Some(steps) = after_only(text) {
        let steps: Vec<_> = list(steps).map(step).collect::<Result<_>>()?;
        if steps.is_empty() {
            refuse!(Invalid, "'only' needs moves after it, as in 'only 1,2 2,1'");
        }
        return Moves::new(steps.into_iter().map(Move::Leap));
    }
    let items: Vec<_> = list(text).collect();
    if text.contains(char::is_whitespace)
        && items.len() > 1
        && items.iter().all(|item| step(item).is_ok())
    {
        refuse!(
            Invalid,
            "{} can be read two ways: write {} for exactly these moves, or {} for these leapers with all their mirror images",
            quoted(text),
            quoted(format_args!("only {}", items.join(" "))),
            quoted(items.join("+"))
        );
    }
    if let Some(union) = listed_pieces(text) {
        refuse!(
            Invalid,
            "{} lists several pieces; for one with all their moves, write {}",
            quoted(text),
            quoted(union)
        );
    }
    match step(text) {
        Ok(leaps) => Ok(Piece::new(leaps.x, leaps.y)?.into()),
        Err(error) if pair(text).is_some() && !text.contains('(') => Err(error),
        Err(_) if text.is_empty() => refuse!(Invalid, "a piece is missing; write a name or a,b"),
        Err(_) if names::is_same("elephant", text) => refuse!(
            Invalid,
            "several pieces are called the elephant; write alfil, xiangqi-elephant, janggi-elephant or F2"
        ),
        Err(_) => betza::parse(text).map_err(|error| unknown(text, error)),
    }
}

/// The union that a list such as `knight,camel` or `rook and ferz` may mean.
fn listed_pieces(text: &str) -> Option<String> {
    let text = text.replace(" and ", ",");
    let is_mark = |c: char| ",;/&|".contains(c);
    // A name may hold a blank, so blanks part the list only if nothing else does.
    let has_mark = text.contains(is_mark);
    let items = text.split(|c: char| if has_mark { is_mark(c) } else { c.is_whitespace() });
    let items: Vec<_> = items.map(str::trim).filter(|item| !item.is_empty()).collect();
    let is_piece = |item: &&str| names::find(item).is_some() || betza::parse(item).is_ok();
    (items.len() > 1 && items.iter().all(is_piece)).then(|| items.join("+"))
}

fn unknown(text: &str, error: Error) -> Error {
    let Error::Invalid(cause) = error else { return error };
    let hint = match names::nearest(text) {
        Some(name) => format!("did you mean {name}?"),
        None => "write a,b, Betza notation, or a name such as knight, zebra or rook.".into(),
    };
    Error::Invalid(format!("unknown piece {}; {hint} As Betza notation, {cause}", quoted(text)))
}
