//! Repeated moves: the parts of a compact route.

use std::fmt;

use num_bigint::BigInt;

use crate::square::sum;
use crate::{Result, Square};

/// A pattern of up to `LONGEST_PATTERN` moves begins a run if it repeats over `REPEATING_MOVES`.
const LONGEST_PATTERN: usize = 4;
const REPEATING_MOVES: usize = 2 * LONGEST_PATTERN;

/// The runs of a route, made one at a time.
pub(crate) type Runs<T> = Box<dyn Iterator<Item = Result<Run<T>>> + Send + Sync>;

/// A few moves, played `repeat` times over.
///
/// A ride is one move, however far it goes. On a wrapped board the moves are those before wrapping.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Run<T = i128> {
    /// How often the moves are played; at least 1.
    pub repeat: T,
    /// The moves of one turn, in order.
    pub moves: Vec<Square<T>>,
}

impl Run {
    /// The most moves in a run of one turn, which keeps its line short.
    pub(crate) const LOOSE_MOVES: usize = 16;

    pub(crate) fn length(&self) -> i128 {
        self.repeat * self.moves.len() as i128
    }

    pub(crate) fn total_length(runs: &[Self]) -> i128 {
        runs.iter().map(Self::length).sum()
    }

    pub(crate) fn displacement(&self) -> Square<i128> {
        sum(&self.moves) * self.repeat
    }

    /// The same moves, taken back.
    pub(crate) fn reversed(&self) -> Self {
        Self { repeat: self.repeat, moves: self.moves.iter().rev().map(|&step| -step).collect() }
    }

    /// Packs moves into runs: repeating stretches, with the moves between them in runs of one turn.
    pub(crate) fn pack(moves: impl Iterator<Item = Square<i128>>) -> impl Iterator<Item = Self> {
        let (mut moves, mut waiting) = (moves.fuse(), Waiting::default());
        std::iter::from_fn(move || {
            let loose = loop {
                match waiting.period() {
                    Some(period) if waiting.moves.len() == REPEATING_MOVES => {
                        return Some(waiting.take_repeats(period, &mut moves));
                    }
                    Some(_) => break waiting.moves.len() - REPEATING_MOVES,
                    None if waiting.moves.len() + 1 == MOST_WAITING => break Self::LOOSE_MOVES,
                    None => {}
                }
                match moves.next() {
                    Some(step) => waiting.push(step),
                    None => break waiting.moves.len().min(Self::LOOSE_MOVES),
                }
            };
            (loose > 0).then(|| Self { repeat: 1, moves: waiting.moves.drain(..loose).collect() })
        })
    }
}

const MOST_WAITING: usize = Run::LOOSE_MOVES + REPEATING_MOVES;

/// The moves that have been read, and are in no run yet.
#[derive(Default)]
struct Waiting {
    moves: Vec<Square<i128>>,
    /// A byte for each of the last eight. Comparing these rules out most patterns at once.
    hashes: u64,
}

impl Waiting {
    #[inline]
    fn push(&mut self, step: Square<i128>) {
        self.hashes =
            self.hashes << 8 | u64::from((step.x as u8).wrapping_add((step.y as u8) << 4));
        self.moves.push(step);
    }

    /// The length of a pattern that the last moves repeat.
    #[inline]
    fn period(&self) -> Option<usize> {
        let last = self.moves.last_chunk::<REPEATING_MOVES>()?;
        (1..=LONGEST_PATTERN).find(|&period| {
            (self.hashes ^ self.hashes >> (8 * period)) << (8 * period) == 0
                && last[period..] == last[..REPEATING_MOVES - period]
        })
    }

    /// The run that these moves begin, for as long as the `later` ones go on with it.
    fn take_repeats(
        &mut self,
        period: usize,
        mut later: impl Iterator<Item = Square<i128>>,
    ) -> Run {
        let moves = self.moves[..period].to_vec();
        let (mut repeat, mut played) =
            ((REPEATING_MOVES / period) as i128, REPEATING_MOVES % period);
        let other = later.find(|&step| {
            let goes_on = step == moves[played];
            played += usize::from(goes_on);
            if played == period {
                (repeat, played) = (repeat + 1, 0);
            }
            !goes_on
        });
        self.moves.clear();
        moves[..played].iter().copied().chain(other).for_each(|step| self.push(step));
        Run { repeat, moves }
    }
}

impl Run<BigInt> {
    /// The same run in machine integers, if it fits them.
    pub(crate) fn narrowed<T: for<'a> TryFrom<&'a BigInt>>(&self) -> Option<Run<T>> {
        let narrow = |z: &BigInt| T::try_from(z).ok();
        let moves = self.moves.iter().map(|step| step.try_map(narrow)).collect::<Option<_>>()?;
        Some(Run { repeat: narrow(&self.repeat)?, moves })
    }
}

impl<T> Run<T> {
    pub(crate) fn map<U>(self, f: impl Fn(T) -> U) -> Run<U> {
        Run {
            repeat: f(self.repeat),
            moves: self.moves.into_iter().map(|step| step.map(&f)).collect(),
        }
    }
}

impl<T: fmt::Display> fmt::Display for Run<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} x", self.repeat)?;
        self.moves.iter().try_for_each(|step| write!(f, " ({step})"))
    }
}
