//! Writes squares and routes, as numbers or as chess names.

use std::io::Write;

use leapers::big::{self, BigInt};
use leapers::{Board, Progress, Route, Square};

use super::buffer::{Buffer, NUMBER_ROOM, Number, spell};
use crate::failure::Result;

/// The squares that are handed to the writer at a time.
const CHUNK: usize = 4096;

#[derive(Clone, Copy, Debug)]
pub struct Speller<'a> {
    board: &'a Board,
    /// Whether a square that has a chess name is written by it.
    names: bool,
}

impl<'a> Speller<'a> {
    pub fn new(board: &'a Board, names: bool) -> Self {
        Self { board, names }
    }

    /// Appends one square, and then `end`.
    #[inline]
    pub fn push(&self, square: Square<i128>, end: u8, text: &mut Buffer) {
        match self.names.then(|| self.board.file_and_rank(square)).flatten() {
            Some((file, rank)) => {
                text.push_start(&[file], 1);
                rank.put(text);
            }
            None => {
                square.x.put(text);
                text.push(",");
                square.y.put(text);
            }
        }
        text.push_start(&[end], 1);
    }

    /// Writes a route on this board, one square a line, in bounded memory.
    pub fn write_route(&self, route: &Route<BigInt>, out: &mut impl Write) -> Result<()> {
        let write_big = |square: &big::Square, out: &mut dyn Write| match self.board.name(square) {
            Some(name) if self.names => writeln!(out, "{name}"),
            _ => writeln!(out, "{square}"),
        };
        write_big(route.start(), out)?;
        let (mut walk, mut left) = (route.walk(), route.distance().clone());
        let (mut squares, mut text) = (Vec::new(), Buffer::default());
        while left > BigInt::ZERO {
            squares.resize(usize::try_from(&left).map_or(CHUNK, |left| left.min(CHUNK)), [0; 2]);
            if walk.fill(&mut squares).is_err() {
                break;
            }
            text.clear();
            text = self.with_lines(text, &squares);
            out.write_all(text.bytes())?;
            left -= squares.len();
        }
        // What is left strays past machine integers.
        if left > BigInt::ZERO {
            walk = route.walk();
            walk.advance(route.distance() - left, &Progress::default())?;
            while walk.step()?.is_some() {
                write_big(walk.square(), out)?;
            }
        }
        Ok(())
    }

    /// Appends a line for each square. The text goes by value, to stay in registers.
    #[inline(never)]
    pub(super) fn with_lines(&self, mut text: Buffer, squares: &[[i64; 2]]) -> Buffer {
        if self.names {
            for &square in squares {
                self.push(Square::from(square).map(i128::from), b'\n', &mut text);
            }
            return text;
        }
        let (mut x_digits, mut y_digits) = (Leading::default(), Leading::default());
        for &[x, y] in squares {
            x_digits.push(x, b',', &mut text);
            y_digits.push(y, b'\n', &mut text);
        }
        text
    }
}

/// The numbers that share all their digits but the last four.
const STRETCH: i64 = 10_000;

/// The four digits of each number in a stretch.
static LAST_DIGITS: [[u8; 4]; STRETCH as usize] = {
    let (mut table, mut number) = ([[0; 4]; _], 0);
    while number < table.len() {
        let [a, b, c, d] = [number / 1000, number / 100 % 10, number / 10 % 10, number % 10];
        table[number] = [b'0' + a as u8, b'0' + b as u8, b'0' + c as u8, b'0' + d as u8];
        number += 1;
    }
    table
};

/// The sign and the leading digits of a coordinate, which seldom change from square to square.
#[derive(Default)]
struct Leading {
    text: [u8; 16],
    len: usize,
    /// The numbers that begin so: the nearest to 0, the step to the next, and how many there are.
    first: i64,
    step: i64,
    count: u64,
}

impl Leading {
    /// Appends a coordinate, and then `end`.
    #[inline(always)]
    fn push(&mut self, number: i64, end: u8, text: &mut Buffer) {
        let room = text.room(NUMBER_ROOM);
        let last = number.wrapping_sub(self.first).wrapping_mul(self.step) as u64;
        // A difference that has wrapped round comes with the other sign.
        let len = if last < self.count && (number ^ self.first) >= 0 {
            let len = self.len.min(self.text.len());
            room[..self.text.len()].copy_from_slice(&self.text);
            room[len..len + 4].copy_from_slice(&LAST_DIGITS[last as usize]);
            len + 4
        } else {
            let len = spell(number, room);
            if number.unsigned_abs() >= STRETCH as u64 {
                self.text.copy_from_slice(&room[..16]);
                (self.len, self.first) = (len - 4, number - number % STRETCH);
                (self.step, self.count) = (number.signum(), STRETCH as u64);
            }
            len
        };
        room[len] = end;
        text.keep(len + 1);
    }
}
