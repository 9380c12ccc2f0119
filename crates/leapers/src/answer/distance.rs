//! A distance, how it was found, and why there may be none.

use std::fmt;
use std::str::FromStr;

use crate::error::{quoted, refuse};
use crate::{Error, Result};

/// A distance with the method that found it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Answer<T = u64> {
    /// The least number of moves, or why no route exists.
    pub distance: Result<T, Unreachable>,
    /// Never [`Method::Auto`].
    pub method: Method,
}

impl<T> Answer<T> {
    pub(crate) fn map<U>(self, convert: impl FnOnce(T) -> U) -> Answer<U> {
        Answer { distance: self.distance.map(convert), method: self.method }
    }
}

/// A distance as a sentence has it: "1 move" or "3 moves".
pub(crate) fn in_words(distance: impl fmt::Display) -> String {
    match distance.to_string().as_str() {
        "1" => "1 move".into(),
        count => format!("{count} moves"),
    }
}

/// How to find an answer. A method that cannot answer returns an error; none guesses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// The fastest of the others that is exact.
    #[default]
    Auto,
    /// The closed forms, for boards with no blocked square.
    Formula,
    /// Gaussian integers and integer programming, for the empty plane.
    Gaussian,
    /// Breadth-first search, for finite boards.
    Search,
}

impl Method {
    pub(crate) const ALL: [Self; 4] = [Self::Auto, Self::Formula, Self::Gaussian, Self::Search];

    /// The name that [`str::parse`] reads.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Formula => "formula",
            Self::Gaussian => "gaussian",
            Self::Search => "search",
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match Self::ALL.into_iter().find(|method| method.name().eq_ignore_ascii_case(text)) {
            Some(method) => Ok(method),
            None => refuse!(
                Invalid,
                "unknown method {}; the methods are {}",
                quoted(text),
                Self::ALL.map(Self::name).join(", ")
            ),
        }
    }
}

/// Why no route joins two squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Unreachable {
    /// The piece is 0,0.
    NoMoves,
    /// All leaps are multiples of a number that does not divide the way between the squares.
    CommonFactor,
    /// With any common factor divided out no move changes the colour, and the squares differ in colour.
    Colour,
    /// A route exists on the plane, but not on this board.
    Edges,
    /// The blocked squares and the board's edges leave no route.
    Blocked,
    /// No sum of the moves, played forwards or backwards, leads from one square to the other.
    Lattice,
    /// Only moves played backwards would lead there.
    OneWay,
}

impl Unreachable {
    /// The reason in a word or two.
    #[doc(hidden)]
    pub fn label(self) -> &'static str {
        match self {
            Self::NoMoves => "no moves",
            Self::CommonFactor => "common factor",
            Self::Colour => "colour",
            Self::Edges => "board too small",
            Self::Blocked => "blocked squares",
            Self::Lattice => "off the lattice",
            Self::OneWay => "one-way moves",
        }
    }
}

impl fmt::Display for Unreachable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::NoMoves => "the piece 0,0 cannot move",
            Self::CommonFactor => {
                "the leaps have a common factor, and every move changes x and y by multiples of it"
            }
            Self::Colour => "the piece keeps to one colour of the squares it can land on",
            Self::Edges => "the edges of the board cut off every route",
            Self::Blocked => "the blocked squares cut off every route on this board",
            Self::Lattice => "the moves keep to a lattice of squares, and the target is not on it",
            Self::OneWay => "every way there would play a move backwards, which the piece cannot",
        })
    }
}
