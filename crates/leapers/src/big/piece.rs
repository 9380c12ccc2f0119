//! Pieces whose leaps may pass 10^18.

use std::fmt;

use num_bigint::BigInt;
use num_traits::Signed;

use super::number::{check_digits, past_limit, small};
use crate::{Error, Moves, Result, limits};

/// A leaper with leaps of any size, kept with 0 <= a <= b.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    a: BigInt,
    b: BigInt,
}

impl Piece {
    /// The piece with these two leaps, in any order or sign.
    pub fn new(a: impl Into<BigInt>, b: impl Into<BigInt>) -> Result<Self> {
        let (a, b) = (a.into().abs(), b.into().abs());
        let (a, b) = if a <= b { (a, b) } else { (b, a) };
        check_digits(&b, limits::DIGITS, "the")?;
        Ok(Self { a, b })
    }

    /// The shorter leap.
    pub fn a(&self) -> &BigInt {
        &self.a
    }

    /// The longer leap.
    pub fn b(&self) -> &BigInt {
        &self.b
    }
}

impl From<crate::Piece> for Piece {
    fn from(piece: crate::Piece) -> Self {
        Self { a: piece.a().into(), b: piece.b().into() }
    }
}

impl TryFrom<&Piece> for crate::Piece {
    type Error = Error;

    fn try_from(piece: &Piece) -> Result<Self> {
        let (a, b) =
            small(&piece.a).zip(small(&piece.b)).ok_or_else(|| past_limit("piece", piece))?;
        Self::new(a, b)
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.a, self.b)
    }
}

/// Any piece that a user can write. [`str::parse`] reads it, and the default is the knight.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AnyPiece {
    /// A piece whose moves are within 10^18.
    Moves(Moves),
    /// A leaper past that.
    Giant(Piece),
}

impl AnyPiece {
    /// The piece as [`Moves`], or an error if it is a giant.
    pub fn moves(&self) -> Result<&Moves> {
        match self {
            Self::Moves(moves) => Ok(moves),
            Self::Giant(piece) => Err(past_limit("piece", piece)),
        }
    }

    /// The (a,b) leaper, if the piece is one.
    pub fn leaper(&self) -> Option<Piece> {
        match self {
            Self::Moves(moves) => moves.leaper().map(Piece::from),
            Self::Giant(piece) => Some(piece.clone()),
        }
    }
}

impl Default for AnyPiece {
    fn default() -> Self {
        Self::Moves(Moves::default())
    }
}

impl From<Moves> for AnyPiece {
    fn from(moves: Moves) -> Self {
        Self::Moves(moves)
    }
}

impl From<crate::Piece> for AnyPiece {
    fn from(piece: crate::Piece) -> Self {
        Self::Moves(piece.into())
    }
}

impl From<Piece> for AnyPiece {
    fn from(piece: Piece) -> Self {
        match small(&piece.b).and_then(|_| crate::Piece::try_from(&piece).ok()) {
            Some(small) => small.into(),
            None => Self::Giant(piece),
        }
    }
}

impl fmt::Display for AnyPiece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Moves(moves) => moves.fmt(f),
            Self::Giant(piece) => piece.fmt(f),
        }
    }
}
