//! The distances from one square of a narrow strip to all others, however far.
//! See docs/algorithms/leaps-boards.md, "Narrow boards".

use crate::board::Rect;
use crate::error::refuse;
use crate::math::int::divide;
use crate::pages::{filled, with_room};
use crate::square::Point;
use crate::{Progress, Result, Square, limits};

const UNREACHED: u32 = u32::MAX;

/// The moves that may be tried for each square of the budget.
const TRIES_PER_SQUARE: u64 = 64;

/// The part of a strip that a profile searches. Starts with the same extent have the same profile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Extent {
    width: i128,
    /// The start's column, counted from 0.
    column: i128,
    /// The rows that are searched each way, unless the board ends first.
    rows: i128,
    /// The rows below the start and above it. Any number past `rows` is given as one more.
    room: [i128; 2],
}

impl Extent {
    /// The first column of `bounds` is 0, and `rows` is at least the longest move along it.
    pub fn new(bounds: Rect, start: Point, rows: i128) -> Self {
        let room = [start.y - bounds.min.y, bounds.max.y - start.y].map(|room| room.min(rows + 1));
        Self { width: bounds.width(), column: start.x, rows, room }
    }

    pub fn squares(&self) -> u64 {
        let [below, above] = self.room.map(|room| room.min(self.rows));
        Rect { min: Point::new(1, -below), max: Point::new(self.width, above) }.area()
    }
}

/// A search of the rows near a start, which is in row 0, extended by the periods that it has proved.
///
/// It gives the distances on the strip that has no end on the sides where the search was cut off.
#[derive(Debug)]
pub struct Profile {
    /// See [`Extent`].
    rows: i64,
    width: i64,
    /// The first row that was searched.
    lowest: i64,
    /// The distance to each searched square, row by row.
    found: Vec<u32>,
    /// The period from row `rows` / 2 outwards, on each side that was cut off: down, then up.
    periods: [Option<i64>; 2],
}

impl Profile {
    /// `None` if the extent has too few rows to prove a period.
    pub fn new(moves: &[Point], extent: Extent, progress: &Progress) -> Result<Option<Self>> {
        let (Extent { width, column, rows, room }, squares) = (extent, extent.squares());
        let tries = squares.saturating_mul(moves.len() as u64);
        if squares.max(tries / TRIES_PER_SQUARE) > limits::STRIP_SQUARES {
            refuse!(
                TooLarge,
                "this board is narrow for the piece, and no period showed within the limit of {} squares",
                limits::STRIP_SQUARES
            );
        }
        let mut profile = Self {
            rows: rows as i64,
            width: width as i64,
            lowest: -room[0].min(rows) as i64,
            found: filled(squares as usize, UNREACHED)?,
            periods: [None; 2],
        };
        let moves: Vec<_> = moves.iter().map(|step| step.map(|z| z as i64)).collect();
        profile.search(column as i64, &moves, progress)?;
        for (side, sign) in [-1, 1].into_iter().enumerate().filter(|&(side, _)| room[side] > rows) {
            let Some(period) = profile.period(&moves, sign, progress)? else { return Ok(None) };
            profile.periods[side] = Some(period);
        }
        Ok(Some(profile))
    }

    /// The distance from the start to a square of the strip.
    pub fn distance(&self, to: Point) -> Option<i128> {
        let (x, y) = (to.x as i64, to.y);
        let (sign, past) = (y.signum() as i64, y.abs() - i128::from(self.rows / 2));
        let Some(period) = self.periods[usize::from(y > 0)].filter(|_| past >= 0) else {
            return self.searched(x, y as i64).map(i128::from);
        };
        let (turns, row) = divide(past, period.into());
        let first = self.outer(sign, x, row as i64)?;
        let next = self.outer(sign, x, row as i64 + period)?;
        Some(i128::from(first) + turns * i128::from(next - first))
    }

    fn search(&mut self, start_column: i64, moves: &[Square], progress: &Progress) -> Result<()> {
        let mut queue: Vec<u32> = with_room(self.found.len())?;
        let first = (start_column - self.lowest * self.width) as usize;
        self.found[first] = 0;
        queue.push(first as u32);
        let mut done = 0;
        while let Some(&here) = queue.get(done) {
            progress.check()?;
            let (column, distance) = (i64::from(here) % self.width, self.found[here as usize] + 1);
            for step in moves.iter().filter(|step| (0..self.width).contains(&(column + step.x))) {
                let next = i64::from(here) + step.y * self.width + step.x;
                if let Some(found @ &mut UNREACHED) = self.found.get_mut(next as usize) {
                    *found = distance;
                    queue.push(next as u32);
                }
            }
            done += 1;
        }
        Ok(())
    }

    fn searched(&self, x: i64, y: i64) -> Option<i64> {
        let found = self.found[((y - self.lowest) * self.width + x) as usize];
        (found != UNREACHED).then_some(found.into())
    }

    /// What was found `row` rows past the middle of the searched rows on one side.
    fn outer(&self, sign: i64, x: i64, row: i64) -> Option<i64> {
        self.searched(x, sign * (self.rows / 2 + row))
    }

    /// The least period that is proved to go on for ever on one side.
    fn period(&self, moves: &[Square], sign: i64, progress: &Progress) -> Result<Option<i64>> {
        let longest = moves.iter().map(|step| step.y.abs()).fold(1, i64::max);
        let at = |x, row| self.outer(sign, x, row);
        let squares = |rows| (0..rows).rev().flat_map(|row| (0..self.width).map(move |x| (x, row)));
        for period in 1..=self.rows / 4 - longest {
            progress.check()?;
            let gain = |x, row| Some(at(x, row + period)? - at(x, row)?);
            let slope = |x, row: i64| gain(x, row.rem_euclid(period));
            let repeats = |(x, row)| {
                at(x, row).is_some() == at(x, row + period).is_some()
                    && gain(x, row) == slope(x, row)
            };
            // A move into a class that falls behind would sooner or later be a short cut.
            let persists = |(x, row)| {
                let Some(own) = slope(x, row) else { return true };
                let mut fitting =
                    moves.iter().filter(|step| (0..self.width).contains(&(x + step.x)));
                own > 0 && fitting.all(|step| slope(x + step.x, row + sign * step.y) <= Some(own))
            };
            if squares(period + 2 * longest).all(repeats) && squares(period).all(persists) {
                return Ok(Some(period));
            }
        }
        Ok(None)
    }
}
