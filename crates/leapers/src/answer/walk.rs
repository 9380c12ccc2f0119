//! Moving along a route: square by square, or over whole runs at once.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive, Zero};

use super::run::Runs;
use crate::board::repeats_over;
use crate::error::refuse;
use crate::math::int::{Int, round_ring};
use crate::square::sum;
use crate::{Error, Progress, Result, Square};

/// The coordinates along a side that wraps.
#[derive(Clone, Copy)]
pub(super) struct Ring {
    pub first: i64,
    pub length: i64,
}

pub(super) type Rings = Square<Option<Ring>>;

/// A position on a [`Route`](crate::Route), which only moves forward.
///
/// ```
/// use leapers::{Piece, Progress, Shape, Solver, Square};
///
/// let solver = Solver::new(Piece::KNIGHT, Shape::PLANE);
/// let mut walk = solver.route((0, 0), (2_000_000_000, 1_000_000_000))?.unwrap().walk();
/// walk.advance(500_000_000, &Progress::default())?;
/// assert_eq!(*walk.square(), Square::new(1_000_000_000, 500_000_000));
/// # Ok::<(), leapers::Error>(())
/// ```
pub struct Walk<T = i128> {
    here: Square<T>,
    rings: Rings,
    later_runs: Runs<T>,
    /// One turn of the current run.
    turn: Vec<Square<T>>,
    /// The index in `turn` of the next move.
    next: usize,
    /// The moves left in the current run.
    left: T,
}

impl<T: Int> Walk<T> {
    pub(super) fn new(here: Square<T>, later_runs: Runs<T>, rings: Rings) -> Self {
        Self { here, rings, later_runs, turn: Vec::new(), next: 0, left: T::zero() }
    }

    /// The square that has been reached.
    pub fn square(&self) -> &Square<T> {
        &self.here
    }

    /// Makes one move and returns it as it is before wrapping, or `None` at the end of the route.
    #[inline]
    pub fn step(&mut self) -> Result<Option<&Square<T>>> {
        if !self.has_move()? {
            return Ok(None);
        }
        let made = self.next;
        self.shift(self.turn[made].clone());
        self.next = if made + 1 == self.turn.len() { 0 } else { made + 1 };
        self.left.dec();
        Ok(Some(&self.turn[made]))
    }

    /// Makes so many moves, in a time that grows with the runs passed and not with their length.
    pub fn advance(&mut self, mut moves: T, progress: &Progress) -> Result<()> {
        while moves.is_positive() {
            progress.check()?;
            self.expect_move()?;
            let stretch = (&moves).min(&self.left).clone();
            moves = moves - &stretch;
            self.advance_in_run(stretch)?;
        }
        Ok(())
    }

    /// Whether the two walks stand on the same square now and after every move, to a common end.
    #[doc(hidden)]
    pub fn matches(mut self, mut other: Self, progress: &Progress) -> Result<bool> {
        while self.here == other.here {
            progress.check()?;
            let goes_on = (self.has_move()?, other.has_move()?);
            if goes_on != (true, true) {
                return Ok(goes_on == (false, false));
            }
            // Sequences of periods p and q that agree on p + q terms agree on all (Fine and Wilf).
            let mut stretch = (&self.left).min(&other.left).clone();
            for _ in 0..self.turn.len() + other.turn.len() {
                if stretch.is_positive() {
                    self.step()?;
                    other.step()?;
                    stretch.dec();
                }
                if self.here != other.here {
                    return Ok(false);
                }
            }
            self.advance_in_run(stretch.clone())?;
            other.advance_in_run(stretch)?;
        }
        Ok(false)
    }

    /// Takes up the next run if the current one is over.
    #[inline]
    fn has_move(&mut self) -> Result<bool> {
        while !self.left.is_positive() {
            let Some(run) = self.later_runs.next().transpose()? else { return Ok(false) };
            self.left = run.repeat * widened::<T>(run.moves.len() as i64);
            (self.turn, self.next) = (run.moves, 0);
        }
        Ok(true)
    }

    fn expect_move(&mut self) -> Result<()> {
        if !self.has_move()? {
            refuse!(Invalid, "the route has no more moves");
        }
        Ok(())
    }

    fn advance_in_run(&mut self, moves: T) -> Result<()> {
        let (turns, mut rest) = moves.div_rem(&widened(self.turn.len() as i64));
        // A route may go round a ring so often that the whole way would overflow.
        let way = |ring: Option<Ring>, z: T| match ring.map(|ring| widened::<T>(ring.length)) {
            Some(length) => z % &length * (turns.clone() % &length),
            None => z * &turns,
        };
        let Square { x, y } = sum(&self.turn);
        self.shift(Square::new(way(self.rings.x, x), way(self.rings.y, y)));
        self.left = self.left.clone() - moves + &rest;
        while rest.is_positive() && self.step()?.is_some() {
            rest.dec();
        }
        Ok(())
    }

    #[inline]
    fn shift(&mut self, by: Square<T>) {
        let round = |ring: Option<Ring>, z: T| match ring {
            Some(Ring { first, length }) => round_ring(z, widened(first), widened(length)),
            None => z,
        };
        let Square { x, y } = by;
        self.here = Square::new(
            round(self.rings.x, x + &self.here.x),
            round(self.rings.y, y + &self.here.y),
        );
    }
}

impl<T: Int + ToPrimitive + From<i64>> Walk<T> {
    /// Makes a move for each entry of `squares`, and writes where it lands. This is many times
    /// faster than stepping. Refused if a coordinate is past 64 bits.
    #[doc(hidden)]
    pub fn fill(&mut self, mut squares: &mut [[i64; 2]]) -> Result<()> {
        let too_large = || Error::TooLarge("the route strays past 64-bit integers".into());
        let here = self.here.x.to_i64().zip(self.here.y.to_i64());
        let mut here: [i64; 2] = here.ok_or_else(too_large)?.into();
        while !squares.is_empty() {
            self.expect_move()?;
            let length = self.left.to_usize().unwrap_or(usize::MAX).min(squares.len());
            let (stretch, later) = squares.split_at_mut(length);
            // The first turn is stepped. Every later square lies a fixed way from a turn before.
            let (period, before) = (self.turn.len().min(length), here);
            let (played, to_play) = self.turn.split_at(self.next);
            for (square, step) in stretch.iter_mut().zip(to_play.iter().chain(played)) {
                let x = moved(here[0], &step.x, self.rings.x).ok_or_else(too_large)?;
                here = [x, moved(here[1], &step.y, self.rings.y).ok_or_else(too_large)?];
                *square = here;
            }
            if period < length {
                repeat_turn(stretch, period, before, self.rings).ok_or_else(too_large)?;
                here = stretch[length - 1];
            }
            self.here = Square::new(here[0].into(), here[1].into());
            self.next = (self.next + length) % self.turn.len();
            self.left = self.left.clone() - T::from(length as i64);
            squares = later;
        }
        Ok(())
    }
}

/// A coordinate after a move, unless it is past 64 bits.
#[inline]
fn moved(z: i64, by: &impl ToPrimitive, ring: Option<Ring>) -> Option<i64> {
    let z = by.to_i128()?.checked_add(z.into())?;
    let round = |ring: Ring| round_ring(z, ring.first.into(), ring.length.into());
    ring.map_or(z, round).try_into().ok()
}

impl Walk<BigInt> {
    /// The moves from the beginning of a run to a square, if the walk comes to it.
    pub(super) fn moves_to(
        mut self,
        square: &Square<BigInt>,
        progress: &Progress,
    ) -> Result<Option<BigInt>> {
        let is_on = |ring: Option<Ring>, z: &BigInt| {
            ring.is_none_or(|ring| {
                round_ring(z.clone(), ring.first.into(), ring.length.into()) == *z
            })
        };
        if !(is_on(self.rings.x, &square.x) && is_on(self.rings.y, &square.y)) {
            return Ok(None);
        }
        let mut played = BigInt::ZERO;
        while self.has_move()? {
            progress.check()?;
            let (net, mut gap) = (sum(&self.turn), square.clone() - self.here.clone());
            let meetings = self.turn.iter().enumerate().filter_map(|(index, step)| {
                let turns = turns_over(&gap, &net, self.rings);
                gap = gap.clone() - step.clone();
                Some(turns? * self.turn.len() + index)
            });
            if let Some(moves) = meetings.min().filter(|moves| *moves < self.left) {
                return Ok(Some(played + moves));
            }
            played += &self.left;
            self.advance_in_run(self.left.clone())?;
        }
        Ok((self.here == *square).then_some(played))
    }
}

/// The fewest turns, each `net` further on, that cover a gap.
fn turns_over(gap: &Square<BigInt>, net: &Square<BigInt>, rings: Rings) -> Option<BigInt> {
    let axes = [(&gap.x, &net.x, rings.x), (&gap.y, &net.y, rings.y)];
    let is_whole = |rest: BigInt, ring: Option<Ring>| match ring {
        Some(ring) => (rest % ring.length).is_zero(),
        None => rest.is_zero(),
    };
    let turns = match axes.iter().find(|(_, net, ring)| ring.is_none() && !net.is_zero()) {
        Some(&(gap, net, _)) => gap / net,
        // The turns only go round the rings, so small residues decide.
        None => {
            let lengths = rings.map(|ring| ring.map_or(1, |ring| ring.length));
            let residues = |z: &Square<BigInt>| {
                Square::new(&z.x % lengths.x, &z.y % lengths.y).try_map(BigInt::to_i128)
            };
            repeats_over(residues(gap)?, residues(net)?, lengths.map(|z| Some(z.into())))?.into()
        }
    };
    let covers = axes.into_iter().all(|(gap, net, ring)| is_whole(gap - net * &turns, ring));
    (covers && !turns.is_negative()).then_some(turns)
}

/// Continues the turn that led from `before` through the first `period` squares, unless that
/// overflows.
fn repeat_turn(
    squares: &mut [[i64; 2]],
    period: usize,
    before: [i64; 2],
    rings: Rings,
) -> Option<()> {
    for (axis, ring) in [rings.x, rings.y].into_iter().enumerate() {
        let way = squares[period - 1][axis].checked_sub(before[axis])?;
        for phase in 0..period {
            let mut z = squares[phase][axis];
            let later = squares[phase..].iter_mut().step_by(period).skip(1);
            if let Some(Ring { first, length }) = ring {
                let way = way.rem_euclid(length);
                later.for_each(|square| {
                    z += if z + way < first + length { way } else { way - length };
                    square[axis] = z;
                });
            } else {
                // If the last square fits, so does every other.
                i64::try_from(i128::from(z) + i128::from(way) * later.len() as i128).ok()?;
                later.for_each(|square| {
                    z += way;
                    square[axis] = z;
                });
            }
        }
    }
    Some(())
}

/// `value` must be from 0 to 2^60.
#[inline]
fn widened<T: Int>(value: i64) -> T {
    const HALF: i32 = 1 << 30;
    i32::try_from(value).map(T::from).unwrap_or_else(|_| {
        T::from((value / i64::from(HALF)) as i32) * T::from(HALF)
            + T::from((value % i64::from(HALF)) as i32)
    })
}
