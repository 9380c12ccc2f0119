//! Pieces as text: names, leaps with or without `via`, Betza notation, lists of moves, and unions of those.

use std::str::FromStr;

use rustc_hash::FxHashSet;

use super::{betza, integer, list, machine_integer, names, pair};
use crate::big::{self, AnyPiece};
use crate::error::{quoted, refuse};
use crate::{Error, Move, Moves, Piece, Result, Square, Via, limits};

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
        let piece = union(text)?;
        let one_line = text.split_whitespace().collect::<Vec<_>>().join(" ");
        // A spreadsheet would take a leading sign for a formula. On a leaper the sign means
        // nothing; before `via` it does, and the piece is then shown as a list.
        let unsigned = one_line.trim_start_matches(['+', '-']);
        let is_lost = unsigned != one_line && split_at_via(unsigned).is_some();
        Ok(if is_lost { piece } else { piece.written(unsigned) }.into())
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

/// Reads a piece from a pickle or a link. Release 0.2.0 accepted some Betza texts that are now
/// refused, and these keep the moves that it gave them.
#[doc(hidden)]
pub fn stored_piece(text: &str) -> Result<AnyPiece> {
    text.parse().or_else(|refusal| {
        let Error::Invalid(_) = refusal else { return Err(refusal) };
        let as_stored = |text| part(text).or_else(|_| betza::parse_stored(text));
        let parts: Result<Vec<_>> = union_parts(text).into_iter().map(as_stored).collect();
        Ok(Moves::union(&parts.map_err(|_| refusal)?)?.into())
    })
}

/// The piece that moves as any of the parts between the `+` signs does.
fn union(text: &str) -> Result<Moves> {
    let mut seen = FxHashSet::default();
    let different = union_parts(text).into_iter().filter(|&one| seen.insert(one));
    Moves::union(&different.map(part).collect::<Result<Vec<_>>>()?)
}

/// Splits at each `+` that is not the sign of a number or of its exponent.
#[doc(hidden)]
pub fn union_parts(text: &str) -> Vec<&str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (at, _) in text.match_indices('+') {
        let (before, after) = (&text[start..at], &text[at + 1..]);
        let is_digit = |c: char| c.is_ascii_digit();
        let is_sign = after.starts_with(is_digit)
            && (before.trim().is_empty()
                || before.trim_end().ends_with([',', '(', '['])
                || before.strip_suffix(['e', 'E']).is_some_and(|rest| rest.ends_with(is_digit))
                || before.ends_with(char::is_whitespace)
                    && after_word("only", before.trim()).is_some());
        if !is_sign {
            parts.push(before.trim());
            start = at + 1;
        }
    }
    parts.push(text[start..].trim());
    parts
}

/// What follows the word, if the text begins with it.
fn after_word<'a>(word: &str, text: &'a str) -> Option<&'a str> {
    let (first, rest) = text.split_at_checked(word.len())?;
    (first.eq_ignore_ascii_case(word) && !rest.starts_with(char::is_alphabetic)).then_some(rest)
}

/// What stands before the word `via`, and after it.
fn split_at_via(text: &str) -> Option<(&str, &str)> {
    text.match_indices(['v', 'V']).find_map(|(at, _)| {
        let before = Some(&text[..at]).filter(|before| !before.ends_with(char::is_alphabetic))?;
        Some((before.trim(), after_word("via", &text[at..])?))
    })
}

fn step(text: &str) -> Result<Square> {
    match pair(text) {
        Some((x, y)) => Ok(Square::new(machine_integer(x)?, machine_integer(y)?)),
        None => refuse!(Invalid, "{} is not a move; write dx,dy", quoted(text)),
    }
}

/// One part of a union.
fn part(text: &str) -> Result<Moves> {
    if let Some((_, definition)) = names::find(text) {
        return union(definition);
    }
    if let Some(listed) = after_word("only", text) {
        return Moves::new(listed_moves("only", listed)?);
    }
    if let Some(listed) = after_word("forward", text) {
        return Moves::facing_forward(listed_moves("forward", listed)?);
    }
    if let Some((leap, passed)) = split_at_via(text) {
        return Moves::new(via(leap, passed)?.images().map(Move::Via));
    }
    refuse_bare_lists(text)?;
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

/// Refuses a list of moves or of pieces that has no `only` or `+` to say what it means.
fn refuse_bare_lists(text: &str) -> Result<()> {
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
    Ok(())
}

/// One leap with its passed squares, from the texts on each side of `via`.
fn via(leap: &str, passed: &str) -> Result<Via> {
    let passed: Vec<_> = list(passed).collect();
    if passed.is_empty() || [leap].iter().chain(&passed).any(|item| pair(item).is_none()) {
        refuse!(
            Invalid,
            "'via' stands between one leap and the squares that it passes, as in '1,2 via 1,1'; join several leaps with +"
        );
    }
    Via::new(step(leap)?, passed.into_iter().map(step).collect::<Result<Vec<_>>>()?)
}

/// The moves after `word`, as `Move` displays them: steps that may each have a kind in brackets
/// after them, or one leap with `via`.
fn listed_moves(word: &str, text: &str) -> Result<Vec<Move>> {
    if let Some((leap, passed)) = split_at_via(text) {
        return Ok(vec![Move::Via(via(leap, passed)?)]);
    }
    let (mut moves, mut items) = (Vec::new(), list(text).peekable());
    while let Some(item) = items.next() {
        let step = step(item)?;
        let kind = items.next_if(|next| next.starts_with('(') && pair(next).is_none());
        moves.push(kind.map_or(Ok(Move::Leap(step)), |kind| move_of_kind(step, kind))?);
    }
    if moves.is_empty() {
        refuse!(Invalid, "'{word}' needs moves after it, as in '{word} 1,2 2,1'");
    }
    Ok(moves)
}

fn move_of_kind(step: Square, kind: &str) -> Result<Move> {
    let kind = kind.to_ascii_lowercase();
    match kind.split_whitespace().collect::<Vec<_>>()[..] {
        ["(lame)"] => Ok(Move::Lame(step)),
        ["(ridden)"] => Ok(Move::Ride { step, most: None }),
        ["(ridden", "up", "to", most, "times)"] if !most.starts_with('-') => {
            Ok(Move::Ride { step, most: Some(machine_integer(most)? as u64) })
        }
        _ => refuse!(
            Invalid,
            "{} is no kind of move; write (lame), (ridden) or (ridden up to 4 times)",
            quoted(kind)
        ),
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

/// The error for a text that is no name, and that Betza notation refused with `error`.
fn unknown(text: &str, error: Error) -> Error {
    let Error::Invalid(cause) = error else { return error };
    let hint = match names::nearest(text) {
        Some(name) => format!("did you mean {name}?"),
        None => "write a,b, Betza notation, or a name such as knight, zebra or rook.".into(),
    };
    let as_betza =
        if is_word(text) { String::new() } else { format!(" As Betza notation, {cause}") };
    Error::Invalid(format!("unknown piece {}; {hint}{as_betza}", quoted(text)))
}

/// Whether a text is surely a word. Betza notation has a capital or a bracket at the end of
/// each term, and no blanks or dashes.
fn is_word(text: &str) -> bool {
    let small_letters_last = text.chars().rev().take_while(|c| c.is_lowercase()).count();
    let has_atom = text.contains(|c: char| c.is_ascii_uppercase() || c == '(');
    small_letters_last > 1 || !has_atom || !text.contains('(') && text.contains([' ', '-', '_'])
}
