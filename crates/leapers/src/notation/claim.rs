//! Reading a route that is to be checked: squares, or runs such as `2 x (2,1) (1,2)`.

use std::io::Read;

use num_bigint::BigInt;
use num_traits::Signed;

use super::text::Lines;
use super::{Place, integer, list, pair};
use crate::big::{self, Claim};
use crate::error::{quoted, refuse};
use crate::{Result, Run, Square, limits};

impl Claim {
    /// Reads a route as the command prints it: squares between blanks or line ends, a run a line,
    /// or `-1`. A line may also be one square written `x y`.
    pub fn read(reader: impl Read) -> Result<Self> {
        let (mut lines, mut text) = (Lines::new(reader, limits::ROUTE_LINE_BYTES), Vec::new());
        let (mut claim, mut number) = (None, 0);
        while lines.read(&mut text)? {
            for line in String::from_utf8_lossy(&text).lines().map(str::trim) {
                number += 1;
                read_line(line, &mut claim)
                    .map_err(|error| error.at(format_args!("line {number}")))?;
            }
            text.clear();
        }
        Ok(claim.unwrap_or(Self::Runs(Vec::new())))
    }
}

fn read_line(line: &str, claim: &mut Option<Claim>) -> Result<()> {
    if line.is_empty() {
        return Ok(());
    } else if let (Some(Claim::Squares(squares)), Some(square)) = (&mut *claim, plain_pair(line)) {
        return push(squares, Place::Numbers(square));
    } else if line.starts_with('{') {
        refuse!(Invalid, "this is JSON; give the route's squares, or its compact form");
    } else if line == "-1" && claim.is_none() {
        *claim = Some(Claim::NoRoute);
        return Ok(());
    }
    let run = line.split_once(['x', 'X', '×']).filter(|(repeat, _)| integer(repeat).is_ok());
    let empty = if run.is_some() { Claim::Runs(Vec::new()) } else { Claim::Squares(Vec::new()) };
    match (claim.get_or_insert(empty), run) {
        (Claim::Runs(runs), Some((repeat, moves))) => push(runs, read_run(repeat, moves)?),
        (Claim::Squares(squares), None) => match plain_pair(line) {
            Some(square) => push(squares, Place::Numbers(square)),
            None => list(line).try_for_each(|item| push(squares, item.parse()?)),
        },
        _ => refuse!(
            Invalid,
            "a route is all squares, all runs, or a lone -1, so {} does not fit",
            quoted(line)
        ),
    }
}

fn plain_pair(line: &str) -> Option<big::Square> {
    let (x, y) = line.split_at(line.bytes().position(|byte| b", \t".contains(&byte))?);
    Some(big::square(x.parse::<i64>().ok()?, y[1..].trim_ascii().parse::<i64>().ok()?))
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

fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    if items.len() == limits::CHECKED_ITEMS {
        refuse!(TooLarge, "a route is checked up to {} squares or runs", limits::CHECKED_ITEMS);
    }
    items.try_reserve(1)?;
    items.push(item);
    Ok(())
}
