//! Routes as text: squares, or runs such as `2 x (2,1) (1,2)`.

use std::io::{self, Read, Write};

use num_bigint::BigInt;
use num_traits::Signed;

use super::text::Lines;
use super::{Place, integer, list, pair};
use crate::big::{self, Claim};
use crate::error::{quoted, refuse};
use crate::{Board, Result, Route, Run, Square, limits};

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
    let (x, y) = line.split_once([',', ' ', '\t'])?;
    Some(big::square(x.parse::<i64>().ok()?, y.trim().parse::<i64>().ok()?))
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

/// Writes squares as numbers, or as chess names where they have one.
#[derive(Clone, Copy, Debug)]
pub struct Speller<'a> {
    board: &'a Board,
    names: bool,
}

impl<'a> Speller<'a> {
    /// Text is handed to the writer in pieces of this size.
    const BUFFER: usize = 1 << 16;

    /// The speller for squares of this board, with chess names if `names`.
    pub fn new(board: &'a Board, names: bool) -> Self {
        Self { board, names }
    }

    /// Appends one square, and then `end`.
    #[inline]
    pub fn push(&self, square: Square<i128>, end: u8, text: &mut Vec<u8>) {
        match self.names.then(|| self.board.file_and_rank(square)).flatten() {
            Some((file, rank)) => {
                text.push(file);
                push_number(rank.into(), text);
            }
            None => {
                push_number(square.x, text);
                text.push(b',');
                push_number(square.y, text);
            }
        }
        text.push(end);
    }

    /// Writes a route of one of this board's solvers, one square a line, in bounded memory.
    pub fn write_route(&self, route: &Route<BigInt>, out: &mut impl Write) -> io::Result<()> {
        let mut text = Vec::with_capacity(2 * Self::BUFFER);
        let is_small = |square: &big::Square| square.x.bits().max(square.y.bits()) < 64;
        let fits = |run: &Run<BigInt>| run.moves.iter().all(is_small);
        if !is_small(route.start()) || route.runs().is_ok_and(|runs| !runs.iter().all(fits)) {
            return route.squares().try_for_each(|square| match self.board.name(&square) {
                Some(name) if self.names => writeln!(out, "{name}"),
                _ => writeln!(out, "{square}"),
            });
        }
        // It would take 2^63 moves to leave the range of `i128`, and nobody waits for so many.
        let narrow = |z: &BigInt| i128::try_from(z).unwrap_or(i128::MAX);
        let mut here = Square::new(narrow(&route.start().x), narrow(&route.start().y));
        self.push(here, b'\n', &mut text);
        for run in route.each_run() {
            let run = run.map_err(io::Error::other)?.map(|z| narrow(&z));
            for _ in 0..run.repeat {
                for &step in &run.moves {
                    here = self.board.wrapped(here + step);
                    self.push(here, b'\n', &mut text);
                }
                if text.len() >= Self::BUFFER {
                    out.write_all(&text)?;
                    text.clear();
                }
            }
        }
        out.write_all(&text)
    }
}

#[inline]
fn push_number(number: i128, text: &mut Vec<u8>) {
    let mut digits = itoa::Buffer::new();
    let spelt = match i64::try_from(number) {
        Ok(small) => digits.format(small),
        Err(_) => digits.format(number),
    };
    text.extend_from_slice(spelt.as_bytes());
}
