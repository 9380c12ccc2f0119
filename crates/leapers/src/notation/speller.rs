//! Writing squares and routes.

use std::io::{self, Write};

use num_bigint::BigInt;
use num_traits::Signed;

use super::text::{Buffer, Decimals, Number};
use crate::{Board, Progress, Route, Square, big};

/// Writes squares as numbers, or as chess names where they have one.
#[derive(Clone, Copy, Debug)]
pub struct Speller<'a> {
    board: &'a Board,
    names: bool,
}

impl<'a> Speller<'a> {
    /// The squares that are handed to the writer at a time.
    const CHUNK: usize = 4096;

    /// The speller for squares of this board, with chess names if `names`.
    pub fn new(board: &'a Board, names: bool) -> Self {
        Self { board, names }
    }

    /// Appends one square, and then `end`.
    #[inline]
    pub fn push(&self, square: Square<i128>, end: u8, text: &mut Buffer) {
        match self.names.then(|| self.board.file_and_rank(square)).flatten() {
            Some((file, rank)) => {
                text.push_byte(file);
                i128::from(rank).put(text);
            }
            None => {
                square.x.put(text);
                text.push_byte(b',');
                square.y.put(text);
            }
        }
        text.push_byte(end);
    }

    /// Writes a route on this board, one square a line, in bounded memory.
    pub fn write_route(&self, route: &Route<BigInt>, out: &mut impl Write) -> io::Result<()> {
        let write_big = |square: &big::Square, out: &mut dyn Write| match self.board.name(square) {
            Some(name) if self.names => writeln!(out, "{name}"),
            _ => writeln!(out, "{square}"),
        };
        write_big(route.start(), out)?;
        let (mut walk, mut left) = (route.walk(), route.distance().clone());
        let (mut squares, mut text) = (vec![[0; 2]; Self::CHUNK], Buffer::default());
        let mut decimals = Decimals::default();
        while left.is_positive() {
            squares.truncate(usize::try_from(&left).unwrap_or(Self::CHUNK));
            if walk.fill(&mut squares).is_err() {
                break;
            }
            text.clear();
            text = self.with_lines(text, &squares, &mut decimals);
            out.write_all(text.bytes())?;
            left -= squares.len();
        }
        // What is left strays past machine integers.
        if left.is_positive() {
            walk = route.walk();
            walk.advance(route.distance() - left, Progress::idle()).map_err(io::Error::other)?;
            while walk.step().map_err(io::Error::other)?.is_some() {
                write_big(walk.square(), out)?;
            }
        }
        Ok(())
    }

    /// Appends a line for each square. The text goes by value, to stay in registers.
    fn with_lines(
        &self,
        mut text: Buffer,
        squares: &[[i64; 2]],
        decimals: &mut Decimals,
    ) -> Buffer {
        for some in squares.chunks(Decimals::BEST_COUNT / 2) {
            if self.names {
                for &square in some {
                    self.push(Square::from(square).map(i128::from), b'\n', &mut text);
                }
                continue;
            }
            decimals.spell(some.as_flattened());
            for [x, y] in decimals.pairs() {
                x.put(&mut text);
                text.push_byte(b',');
                y.put(&mut text);
                text.push_byte(b'\n');
            }
        }
        text
    }
}
