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

    pub(crate) fn displacement(&self) -> Square<i128> {
        sum(&self.moves) * self.repeat
    }

    /// The same moves, taken back.
    pub(crate) fn reversed(&self) -> Self {
        Self { repeat: self.repeat, moves: self.moves.iter().rev().map(|&step| -step).collect() }
    }

    /// Packs moves into runs: repeating stretches, with the moves between them in runs of one turn.
    pub(crate) fn pack(moves: impl Iterator<Item = Square<i128>>) -> impl Iterator<Item = Self> {
        const LOOKAHEAD: usize = Run::LOOSE_MOVES + REPEATING_MOVES;
        let (mut moves, mut ahead) = (moves.fuse(), std::collections::VecDeque::new());
        std::iter::from_fn(move || {
            ahead.extend(moves.by_ref().take(LOOKAHEAD - ahead.len()));
            let seen = &*ahead.make_contiguous();
            let Some(period) = period(seen) else {
                let loose =
                    (1..seen.len().min(Self::LOOSE_MOVES)).find(|&i| period(&seen[i..]).is_some());
                let moves: Vec<_> =
                    ahead.drain(..loose.unwrap_or(ahead.len().min(Self::LOOSE_MOVES))).collect();
                return (!moves.is_empty()).then_some(Self { repeat: 1, moves });
            };
            let mut run = Self { repeat: 0, moves: seen[..period].to_vec() };
            while ahead.iter().take(period).eq(&run.moves) {
                ahead.drain(..period);
                ahead.extend(moves.by_ref().take(period));
                run.repeat += 1;
            }
            Some(run)
        })
    }
}

/// The length of a pattern that the first moves repeat.
fn period(moves: &[Square<i128>]) -> Option<usize> {
    let first = moves.get(..REPEATING_MOVES)?;
    (1..=LONGEST_PATTERN).find(|&period| first[period..] == first[..REPEATING_MOVES - period])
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
