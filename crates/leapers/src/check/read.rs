//! Reads a claim from text: squares, runs such as `2 x (2,1) (1,2)`, or `-1`.
//!
//! A square is a name, a letter, or two numbers with nothing but separators between them.
//! Comments are passed over, and so are a header `x,y` and a count above the route.

use std::io::Read;

use num_bigint::BigInt;
use num_traits::Signed;

use super::claim::push;
use super::tokens::{Token, Tokens, without_comment};
use super::{Claim, Listing};
use crate::error::{quoted, refuse};
use crate::notation::text::Lines;
use crate::notation::{Place, check_header, integer};
use crate::{Error, Result, Run, Square, limits};

/// The signs between a run's number of turns and its moves.
const TIMES: [char; 3] = ['x', 'X', '×'];

impl Claim<'_> {
    /// Reads a route as the command prints it, as the page shows it, or as people write one:
    /// `a1-b3-d4`, `[(1, 1), (2, 3)]`, or a table of x and y. Any other text is
    /// [`Claim::Unreadable`].
    pub fn read(input: impl Read) -> Result<Self> {
        match Reader::default().read(input) {
            Err(Error::Invalid(reason)) => Ok(Self::Unreadable(reason)),
            claim => claim,
        }
    }
}

#[derive(Default)]
struct Reader {
    /// The number that stood alone above the route: -1, or a count of its moves or squares.
    count: Option<BigInt>,
    runs: Vec<Run<BigInt>>,
    squares: SquareReader,
    /// Whether all that was read is one line of names, which numbers below would make a header.
    may_be_header: bool,
}

impl Reader {
    fn read(mut self, input: impl Read) -> Result<Claim<'static>> {
        let (mut lines, mut bytes) = (Lines::new(input, limits::ROUTE_LINE_BYTES), Vec::new());
        let mut number = 0_u64;
        while lines.read(&mut bytes)? {
            // Valid text is seen to be so several times faster than it is repaired.
            let text =
                str::from_utf8(&bytes).map_or_else(|_| String::from_utf8_lossy(&bytes), Into::into);
            let mut start = 0;
            for end in memchr::memchr_iter(b'\n', text.as_bytes()) {
                number += 1;
                self.read_line(&text[start..end])
                    .map_err(|error| error.at(format_args!("line {number}")))?;
                start = end + 1;
            }
            bytes.clear();
        }
        self.finish()
    }

    #[inline]
    fn read_line(&mut self, line: &str) -> Result<()> {
        if self.may_be_header {
            self.settle_header(line)?;
        }
        if self.squares.has_begun() {
            return self.squares.read_line(line);
        }
        let line = without_comment(line).trim();
        let tokens: Vec<_> = Tokens { rest: line }.take(3).collect();
        let is_run = line.split_once(TIMES).is_some_and(|(turns, _)| integer(turns).is_ok());
        match tokens[..] {
            [] => {}
            _ if is_run => self.read_runs(line)?,
            _ if !self.runs.is_empty() => {
                refuse!(
                    Invalid,
                    "a route is all squares or all runs, so {} does not fit",
                    quoted(line)
                )
            }
            [Token::Open, Token::Word("distance"), ..] => {
                refuse!(Invalid, "this is JSON; give the route's squares, or its compact form")
            }
            [Token::Word("x" | "X"), Token::Word("y" | "Y")] => {}
            [Token::Word("y" | "Y"), Token::Word("x" | "X")] => self.squares.is_y_first = true,
            // A count may name its unit, as in `6 moves`.
            [Token::Number(count)] | [Token::Number(count), Token::Word(_)]
                if self.count.is_none() && !tokens.iter().any(is_square) =>
            {
                self.count = Some(integer(count)?);
            }
            _ => {
                self.may_be_header = tokens.len() > 1 && tokens.iter().all(is_square);
                self.squares.read_line(line)?;
            }
        }
        Ok(())
    }

    /// Drops the first line, such as `x1,y1`, if this one begins with a number.
    fn settle_header(&mut self, line: &str) -> Result<()> {
        let first = Tokens { rest: without_comment(line) }.find(|token| *token != Token::Open);
        self.may_be_header = first.is_none();
        if let Some(Token::Number(_)) = first {
            let names = std::mem::take(&mut self.squares).listing;
            check_header(&Vec::from_iter((0..names.len()).map(|index| names.place(index))))?;
        }
        Ok(())
    }

    /// One run, or several as the page shows them: `2 x (2,1), 1 x (1,2) (2,1)`.
    fn read_runs(&mut self, mut line: &str) -> Result<()> {
        while let Some((turns, rest)) = line.split_once(TIMES) {
            let next_sign = rest.find(TIMES);
            let last_bracket = next_sign.and_then(|sign| rest[..sign].rfind(')'));
            let (moves, later) = rest.split_at(last_bracket.map_or(rest.len(), |close| close + 1));
            push(&mut self.runs, read_run(turns, moves)?)?;
            line = later.trim_start_matches([',', ';', ' ']);
        }
        Ok(())
    }

    fn finish(self) -> Result<Claim<'static>> {
        let (listing, runs) = (self.squares.finish()?, self.runs);
        let moves: BigInt = match listing.len() {
            0 => runs.iter().map(|run| &run.repeat * run.moves.len()).sum(),
            squares => (squares - 1).into(),
        };
        let is_empty = listing.is_empty() && runs.is_empty();
        match self.count {
            Some(count) if is_empty && count == BigInt::from(-1) => Ok(Claim::NoRoute),
            Some(count) if is_empty && count != moves => {
                refuse!(Invalid, "the number {} stands alone, with no route", quoted(count))
            }
            Some(count) if count != moves && count != &moves + 1 => refuse!(
                Invalid,
                "the number {} above the route counts neither its {moves} moves nor its squares",
                quoted(count)
            ),
            _ if listing.is_empty() => Ok(Claim::Runs(runs)),
            _ => Ok(Claim::Squares(listing)),
        }
    }
}

fn is_square(token: &Token) -> bool {
    matches!(token, Token::Word(word) if word.parse::<Place>().is_ok())
}

fn read_run(turns: &str, moves: &str) -> Result<Run<BigInt>> {
    let mut reader = SquareReader::default();
    reader.read_line(moves)?;
    let steps = reader.finish()?;
    let step = |index| match steps.place(index) {
        Place::Numbers(step) => Ok(step),
        other => refuse!(Invalid, "{} is not a move; write (dx,dy)", quoted(other)),
    };
    let moves = (0..steps.len()).map(step).collect::<Result<_>>()?;
    let run = Run { repeat: integer(turns)?, moves };
    if run.repeat.is_negative() || run.moves.is_empty() {
        refuse!(Invalid, "a run is a number of turns and some moves, as in 2 x (2,1) (1,2)");
    }
    Ok(run)
}

/// Gathers the squares of one line after another.
#[derive(Default)]
struct SquareReader {
    listing: Listing<'static>,
    /// Whether the header was `y,x`.
    is_y_first: bool,
    /// The brackets that are open. Inside them, a line may end between a square's two numbers.
    depth: usize,
    /// The first number of such a square.
    carried: Option<String>,
    /// The index of the square that the last arrow or dash led to.
    arrow_target: Option<usize>,
}

impl SquareReader {
    fn has_begun(&self) -> bool {
        !self.listing.is_empty() || self.depth > 0
    }

    #[inline(always)]
    fn read_line(&mut self, line: &str) -> Result<()> {
        // Long listings come from programs, which mostly write a bare `x,y` or `x y` a line.
        if let Some(gap) = line.bytes().position(|byte| byte == b',' || byte == b' ')
            && let (Ok(x), Ok(y), None) =
                (line[..gap].parse(), line[gap + 1..].parse(), &self.carried)
        {
            return self.listing.push_pair(if self.is_y_first { [y, x] } else { [x, y] });
        }
        let (carried, mut tokens) = (self.carried.take(), Tokens { rest: without_comment(line) });
        let mut x = carried.as_deref();
        while let Some(token) = tokens.next() {
            match (x.take(), token) {
                (Some(x), Token::Number(y)) => self.push_numbers(x, y)?,
                (None, Token::Number(number)) => x = Some(number),
                (Some(x), _) => return Err(lone_number(x)),
                (None, Token::Word(word)) => self.push_name(word.parse()?, &tokens)?,
                (None, Token::Open) => self.open_bracket(&mut tokens)?,
                (None, Token::Close) => self.depth = self.depth.saturating_sub(1),
                (None, Token::Arrow) => self.arrow_target = Some(self.listing.len()),
            }
        }
        match x {
            Some(x) if self.depth == 0 => return Err(lone_number(x)),
            Some(x) => self.carried = Some(x.into()),
            None => {}
        }
        Ok(())
    }

    #[inline(always)]
    fn push_numbers(&mut self, first: &str, second: &str) -> Result<()> {
        let (x, y) = if self.is_y_first { (second, first) } else { (first, second) };
        match (x.parse(), y.parse()) {
            (Ok(x), Ok(y)) => self.listing.push_pair([x, y]),
            _ => self.listing.push(Place::Numbers(Square::new(integer(x)?, integer(y)?))),
        }
    }

    /// Where moves are written out, as in `a1-b3 b3-d4`, the square between two counts once.
    fn push_name(&mut self, name: Place, later: &Tokens) -> Result<()> {
        let ended_move = self.arrow_target.filter(|&index| index + 1 == self.listing.len());
        let is_repeated = ended_move.is_some_and(|index| self.listing.place(index) == name);
        if is_repeated && later.clone().next() == Some(Token::Arrow) {
            return Ok(());
        }
        self.listing.push(name)
    }

    /// Takes a square in brackets whole, since there blanks may group digits: `(1 000, 2 000)`.
    fn open_bracket(&mut self, tokens: &mut Tokens) -> Result<()> {
        self.depth += 1;
        let end = tokens.rest.find(['(', '[', '{', ')', ']', '}']).unwrap_or(0);
        let (inside, rest) = tokens.rest.split_at(end);
        if !self.is_y_first
            && inside.split(',').any(|number| number.trim().contains(' '))
            && let Ok(square) = inside.parse()
        {
            tokens.rest = rest;
            self.listing.push(square)?;
        }
        Ok(())
    }

    fn finish(self) -> Result<Listing<'static>> {
        self.carried.map_or(Ok(self.listing), |x| Err(lone_number(&x)))
    }
}

fn lone_number(x: &str) -> Error {
    Error::Invalid(format!("{} is not a square; write x,y or a chess name such as d5", quoted(x)))
}
