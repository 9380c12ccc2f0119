//! Squares as numbers, as chess names, or as a grid's letters.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigInt;

use super::{integer, pair, places};
use crate::error::{quoted, refuse};
use crate::{Board, Error, Result, Shape, Square, Standing, big, limits};

/// The files that have a letter.
const FILES: i128 = 26;

/// A square as it was written. Where a chess name lies depends on the board.
///
/// ```
/// use leapers::notation::Place;
/// use leapers::{Board, Shape, big};
///
/// let board = Board::from(Shape::CHESS).with_base(0)?;
/// assert_eq!("D5".parse::<Place>()?.on(&board)?, big::square(3, 4));
/// assert_eq!("(3, 4)".parse::<Place>()?.on(&board)?, big::square(3, 4));
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// `x,y`.
    Numbers(big::Square),
    /// A file from `a` to `z` and a rank, both counted from 1.
    #[non_exhaustive]
    Name(Square),
    /// The squares of a grid that hold this letter.
    Letter(char),
    /// The squares of the rectangle with these corners. Only [`places`](super::places) reads one.
    #[non_exhaustive]
    Rectangle(Box<[Place; 2]>),
}

impl FromStr for Place {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse_one(text).map_err(|error| match places(text) {
            Ok(list) if !list.is_empty() && list.iter().all(|one| one.letter().is_none()) => {
                Error::Invalid(format!(
                    "{} is several squares, but only one can stand here",
                    quoted(text)
                ))
            }
            _ => error,
        })
    }
}

impl Place {
    pub(super) fn parse_one(text: &str) -> Result<Self> {
        if let Some((x, y)) = pair(text) {
            return Ok(Self::Numbers(Square::new(integer(x)?, integer(y)?)));
        }
        if let [letter @ (b'a'..=b'z' | b'A'..=b'Z')] = *text.trim().as_bytes() {
            return Ok(Self::Letter(letter.into()));
        }
        if let [file @ (b'a'..=b'z' | b'A'..=b'Z'), b'1'..=b'9', ..] = text.trim().as_bytes()
            && let Ok(rank @ ..=limits::VALUE) = text.trim()[1..].parse()
        {
            return Ok(Self::Name(Square::new(
                i64::from(file.to_ascii_lowercase() - b'a') + 1,
                rank,
            )));
        }
        refuse!(Invalid, "{} is not a square; write x,y or a chess name such as d5", quoted(text))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Numbers(square) => square.fmt(f),
            Self::Name(name) => write!(f, "{}{}", char::from(file_letter(name.x)), name.y),
            Self::Letter(letter) => letter.fmt(f),
            Self::Rectangle(corners) => write!(f, "{}:{}", corners[0], corners[1]),
        }
    }
}

impl FromStr for Square {
    type Err = Error;

    /// Reads `x,y`, or a chess name as it lies on a board counted from 1.
    fn from_str(text: &str) -> Result<Self> {
        text.parse::<Place>()?.on_small(&Shape::PLANE.into())
    }
}

impl Place {
    /// Whether it is written in chess names.
    pub fn is_name(&self) -> bool {
        matches!(self.first_corner(), Self::Name(_))
    }

    /// Whether it is written in numbers.
    #[doc(hidden)]
    pub fn is_numbers(&self) -> bool {
        matches!(self.first_corner(), Self::Numbers(_))
    }

    /// The letter, if it is one.
    pub(crate) fn letter(&self) -> Option<char> {
        if let Self::Letter(letter) = *self { Some(letter) } else { None }
    }

    fn first_corner(&self) -> &Self {
        if let Self::Rectangle(corners) = self { &corners[0] } else { self }
    }

    /// The square in the board's own counting. A name must lie on the board, and a letter must
    /// mark one square.
    pub fn on(&self, board: &Board) -> Result<big::Square> {
        match self {
            Self::Numbers(square) => Ok(square.clone()),
            _ => Ok(self.on_small(board)?.map(BigInt::from)),
        }
    }

    /// The same, but a name may lie beyond an edge.
    pub(crate) fn unchecked_on(&self, board: &Board) -> Result<big::Square> {
        match self {
            Self::Name(name) => Ok(board.named(*name).map(BigInt::from)),
            _ => self.on(board),
        }
    }

    /// The same for the questions that take values up to 10^18.
    #[doc(hidden)]
    pub fn on_small(&self, board: &Board) -> Result<Square> {
        let name = match self {
            Self::Numbers(square) => return square.try_into(),
            Self::Name(name) => *name,
            Self::Letter(letter) => match board.lettered(*letter)?[..] {
                [only] => return Ok(only),
                ref all => refuse!(
                    Invalid,
                    "{letter} marks {} squares, but this question takes one; name it as x,y",
                    all.len()
                ),
            },
            Self::Rectangle(_) => {
                refuse!(Invalid, "{self} is a rectangle, but this question takes one square")
            }
        };
        let square = board.named(name);
        if !board.bounds().contains(square) {
            refuse!(Invalid, "{self} is off the board ({})", board.shape());
        }
        Ok(square.map(|z| z as i64))
    }
}

/// `number` runs from 1 to `FILES`.
fn file_letter(number: i64) -> u8 {
    b'a' + (number - 1) as u8
}

impl Board {
    /// The chess name of a square, if it has one: files run from `a` to `z` and ranks from 1 to 10^18.
    pub fn name(&self, square: &big::Square) -> Option<String> {
        let point = square.try_map(|z| i64::try_from(z).ok())?.map(i128::from);
        self.file_and_rank(point).map(|(file, rank)| format!("{}{rank}", char::from(file)))
    }

    #[inline]
    #[doc(hidden)]
    pub fn file_and_rank(&self, square: Square<i128>) -> Option<(u8, i64)> {
        let name = self.diagram(square - self.name_offset());
        ((1..=FILES).contains(&name.x) && (1..=limits::VALUE.into()).contains(&name.y))
            .then(|| (file_letter(name.x as i64), name.y as i64))
    }

    /// Where a file and a rank lie.
    fn named(&self, name: Square) -> Square<i128> {
        self.diagram(name.map(i128::from)) + self.name_offset()
    }

    /// Where an end of a route lies. If it is blocked or off the board, the error speaks of it
    /// as it was written, and by its `role`: the start or the target.
    #[doc(hidden)]
    pub fn locate(&self, place: &Place, role: &str) -> Result<big::Square> {
        let square = place.on(self)?;
        if let Some(small) = square.try_map(big::small) {
            if self.standing(small) == Standing::Blocked {
                refuse!(Invalid, "the {role} {place} is blocked");
            }
            self.admit(small, role)?;
        }
        Ok(square)
    }

    /// Refuses a mix of chess names and numbers on a grid, where a slip would go unseen.
    #[doc(hidden)]
    pub fn check_notation<'a>(
        &self,
        places: impl Iterator<Item = &'a Place> + Clone,
    ) -> Result<()> {
        let name = places.clone().find(|place| place.is_name());
        let numbers = places.into_iter().find(|place| place.is_numbers());
        if let (true, Some(name), Some(numbers)) = (self.rows_run_down(), name, numbers) {
            refuse!(
                Invalid,
                "on a grid, {name} counts rows from the bottom and {} from the top; write all squares one way",
                quoted(numbers)
            );
        }
        Ok(())
    }

    /// The squares that hold a letter, of which there must be one at least.
    pub(super) fn lettered(&self, letter: char) -> Result<Vec<Square>> {
        let Some(grid) = self.grid() else {
            refuse!(
                Invalid,
                "{} is not a square, since the board is no grid; write x,y or a chess name such as d5",
                quoted(letter)
            );
        };
        let marked = grid.letters().iter().filter(|(other, _)| *other == letter);
        let squares: Vec<_> = marked.map(|(_, at)| at.map(|z| z as i64) + self.origin()).collect();
        if squares.is_empty() {
            let (letter, most) = (quoted(letter), limits::LISTED_SQUARES);
            refuse!(Invalid, "the grid has no free square marked {letter}, or more than {most}");
        }
        Ok(squares)
    }

    /// What to add to a square counted from 1.
    fn name_offset(&self) -> Square<i128> {
        if self.shape() == Shape::PLANE {
            Square::default()
        } else {
            self.bounds().min - Square::new(1, 1)
        }
    }

    /// Turns ranks into rows, or back: a grid's rows run downwards, and its ranks upwards.
    fn diagram(&self, square: Square<i128>) -> Square<i128> {
        if self.rows_run_down() {
            Square::new(square.x, self.bounds().height() + 1 - square.y)
        } else {
            square
        }
    }
}

/// The board meant when none is given: 8 x 8 for chess names and the plane for numbers.
/// `names` says of each square whether it is a chess name.
pub fn implied_shape(names: impl IntoIterator<Item = bool>) -> Result<Shape> {
    let mut names = names.into_iter();
    let first = names.next().unwrap_or(false);
    if names.any(|name| name != first) {
        return Err(Error::MixedSquares);
    }
    Ok(if first { Shape::CHESS } else { Shape::PLANE })
}
