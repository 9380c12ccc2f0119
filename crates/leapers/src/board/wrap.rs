//! Cylinders and tori.

use std::fmt;
use std::str::FromStr;

use crate::error::{quoted, refuse};
use crate::{Error, Result};

/// Which sides of a board wrap round, so that a piece leaves by one edge and enters by the other.
///
/// ```
/// use leapers::{Board, Piece, Shape, Solver, Wrap};
///
/// let torus = Board::from(Shape::CHESS).with_wrap(Wrap::Both)?;
/// assert_eq!(Solver::new(Piece::KNIGHT, torus).distance((1, 1), (8, 7))?, Some(1));
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Wrap {
    /// A flat board.
    #[default]
    None,
    /// A cylinder: the last column is next to the first.
    X,
    /// A cylinder: the last row is next to the first.
    Y,
    /// A torus.
    Both,
}

impl Wrap {
    /// Whether x wraps.
    pub fn x(self) -> bool {
        matches!(self, Self::X | Self::Both)
    }

    /// Whether y wraps.
    pub fn y(self) -> bool {
        matches!(self, Self::Y | Self::Both)
    }
}

impl FromStr for Wrap {
    type Err = Error;

    /// Reads `x`, `y`, `xy` or `none`, in any case.
    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_ascii_lowercase().as_str() {
            "" | "none" => Ok(Self::None),
            "x" => Ok(Self::X),
            "y" => Ok(Self::Y),
            "xy" | "yx" => Ok(Self::Both),
            _ => refuse!(Invalid, "the sides that wrap are x, y or xy, not {}", quoted(text)),
        }
    }
}

impl fmt::Display for Wrap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::None => "none",
            Self::X => "x",
            Self::Y => "y",
            Self::Both => "xy",
        })
    }
}
