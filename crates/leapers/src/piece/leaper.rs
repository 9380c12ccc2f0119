//! The (a,b) leaper.

use std::fmt;

use crate::error::refuse;
use crate::{Result, Square, limits};

/// A piece that moves (±a,±b) or (±b,±a). It is kept with 0 <= a <= b.
///
/// ```
/// use leapers::Piece;
///
/// assert_eq!(Piece::new(-2, 1)?, Piece::KNIGHT);
/// assert_eq!("Zebra".parse::<Piece>()?, Piece::new(2, 3)?);
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Piece {
    a: i64,
    b: i64,
}

impl Piece {
    /// The knight of ordinary chess.
    pub const KNIGHT: Self = Self { a: 1, b: 2 };

    /// The piece that cannot move.
    pub(crate) const STILL: Self = Self { a: 0, b: 0 };

    /// The piece with these two leaps, in any order or sign, each at most 10^18 in size.
    pub fn new(a: i64, b: i64) -> Result<Self> {
        if a.unsigned_abs().max(b.unsigned_abs()) > limits::VALUE as u64 {
            refuse!(TooLarge, "the piece {a},{b} is past the limit of 10^18");
        }
        Ok(Self { a: a.abs().min(b.abs()), b: a.abs().max(b.abs()) })
    }

    /// The shorter leap.
    pub fn a(self) -> i64 {
        self.a
    }

    /// The longer leap.
    pub fn b(self) -> i64 {
        self.b
    }

    /// The piece divided by its common factor, and that factor (1 for the piece 0,0).
    pub(crate) fn reduced(self) -> (Self, i64) {
        let factor = num_integer::gcd(self.a, self.b).max(1);
        (Self { a: self.a / factor, b: self.b / factor }, factor)
    }

    /// The different moves, in a fixed order: eight, four if a = 0 or a = b, none for 0,0.
    pub fn moves(self) -> impl ExactSizeIterator<Item = Square> + Clone {
        let Self { a, b } = self;
        let count = match (a, b) {
            (_, 0) => 0,
            _ if a == 0 || a == b => 4,
            _ => 8,
        };
        let all = [(b, a), (-a, b), (-b, -a), (a, -b), (a, b), (b, -a), (-a, -b), (-b, a)];
        (0..count).map(move |index| all[index].into())
    }

    /// The same moves, in the wide integers that searches and formulas use.
    pub(crate) fn points(self) -> Vec<Square<i128>> {
        self.moves().map(|step| step.map(i128::from)).collect()
    }

    /// The leaper whose moves are just these steps, which must differ.
    pub(crate) fn with_steps(steps: impl Iterator<Item = Square>) -> Option<Self> {
        // Different steps of one leaper are all its moves if there are enough of them.
        let mut leapers = steps.map(|step| Self::new(step.x, step.y).ok());
        let Some(first) = leapers.next() else { return Some(Self::STILL) };
        let count = leapers.try_fold(1, |count, other| (other == first).then_some(count + 1))?;
        first.filter(|piece| piece.moves().len() == count)
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.a, self.b)
    }
}
