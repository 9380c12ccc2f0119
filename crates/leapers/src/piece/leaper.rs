//! The (a,b) leaper.

use std::fmt;

use crate::error::refuse;
use crate::square::Point;
use crate::{Result, limits};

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

    /// The pieces that have a name.
    pub const NAMED: [(&str, Self); 13] = [
        ("wazir", Self { a: 0, b: 1 }),
        ("ferz", Self { a: 1, b: 1 }),
        ("dabbaba", Self { a: 0, b: 2 }),
        ("knight", Self::KNIGHT),
        ("alfil", Self { a: 2, b: 2 }),
        ("threeleaper", Self { a: 0, b: 3 }),
        ("camel", Self { a: 1, b: 3 }),
        ("zebra", Self { a: 2, b: 3 }),
        ("tripper", Self { a: 3, b: 3 }),
        ("giraffe", Self { a: 1, b: 4 }),
        ("stag", Self { a: 2, b: 4 }),
        ("antelope", Self { a: 3, b: 4 }),
        ("flamingo", Self { a: 1, b: 6 }),
    ];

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
    pub(crate) fn moves(self) -> Vec<Point> {
        let (a, b) = (i128::from(self.a), i128::from(self.b));
        let flat = [(b, a), (-a, b), (-b, -a), (a, -b)].map(Point::from);
        match (a, b) {
            (_, 0) => Vec::new(),
            _ if a == 0 || a == b => flat.to_vec(),
            _ => [flat, flat.map(Point::transposed)].concat(),
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.a, self.b)
    }
}
