//! What is handed to the checker.

use std::borrow::Cow;

use num_bigint::BigInt;

use crate::big::{self, Square};
use crate::error::refuse;
use crate::notation::Place;
use crate::{Board, Error, Result, Run, Shape, limits};

/// Holds the place of a square that is no pair of machine integers.
const OTHER: [i64; 2] = [i64::MIN; 2];

/// What someone says is a shortest route.
#[derive(Clone, Debug)]
pub enum Claim<'a> {
    /// That there is none.
    NoRoute,
    /// Its squares, both ends included.
    Squares(Listing<'a>),
    /// Its moves, in compact form.
    Runs(Vec<Run<BigInt>>),
    /// A text that is none of these, and why. It is judged illegal.
    Malformed(String),
}

/// Squares as they were written, up to [`limits::CHECKED_ITEMS`] of them.
#[derive(Clone, Debug, Default)]
pub struct Listing<'a> {
    pairs: Cow<'a, [[i64; 2]]>,
    /// The names, letters and big numbers, each with its index.
    others: Vec<(usize, Place)>,
}

impl<'a> Listing<'a> {
    /// The squares `[x, y]`, which are not copied.
    pub fn of_pairs(pairs: impl Into<Cow<'a, [[i64; 2]]>>) -> Result<Self> {
        let pairs = pairs.into();
        check_length(pairs.len())?;
        Ok(Self { pairs, others: Vec::new() })
    }

    /// Adds the square `[x, y]`.
    #[inline]
    pub fn push_pair(&mut self, pair: [i64; 2]) -> Result<()> {
        push(self.pairs.to_mut(), pair)
    }

    /// Adds a square in any form.
    pub fn push(&mut self, place: Place) -> Result<()> {
        if let Place::Numbers(square) = &place
            && let Some(pair) = machine_pair(square)
        {
            return self.push_pair(pair);
        }
        self.others.try_reserve(1)?;
        self.push_pair(OTHER)?;
        self.others.push((self.len() - 1, place));
        Ok(())
    }

    /// The number of squares.
    pub fn len(&self) -> usize {
        self.pairs.len()
    }

    /// Whether there is no square.
    pub fn is_empty(&self) -> bool {
        self.pairs.is_empty()
    }

    /// Whether a square is given as numbers, other than among names for want of a name on this board.
    pub fn chooses_numbers(&self, board: &Board) -> bool {
        let has_names = self.has_names();
        self.places().any(|place| match place {
            Place::Numbers(square) => !has_names || board.name(&square).is_some(),
            _ => false,
        })
    }

    /// The board that the squares mean if nothing else tells: 8 x 8 for chess names, and the plane
    /// for numbers, or for names with numbers where a square has no name.
    pub fn implied_shape(&self) -> Result<Shape> {
        let plane = Shape::PLANE.into();
        if !self.has_names() {
            return Ok(Shape::PLANE);
        } else if self.chooses_numbers(&plane) {
            return Err(Error::MixedSquares);
        } else if self.places().any(|place| matches!(place, Place::Numbers(_))) {
            return Ok(Shape::PLANE);
        }
        // Such a route is illegal on 8 x 8, but may as well be one of the plane's.
        let chess = Shape::CHESS.into();
        match self.places().find(|place| place.is_name() && place.on_small(&chess).is_err()) {
            Some(name) => refuse!(
                Invalid,
                "{name} is off the 8x8 board that chess names mean; give a board, or the start and the target"
            ),
            None => Ok(Shape::CHESS),
        }
    }

    pub(super) fn has_names(&self) -> bool {
        self.others.iter().any(|(_, place)| place.is_name())
    }

    pub(super) fn places(&self) -> impl Iterator<Item = Place> {
        (0..self.len()).map(|index| self.place(index))
    }

    pub(super) fn place(&self, index: usize) -> Place {
        let [x, y] = self.pairs[index];
        match self.others.binary_search_by_key(&index, |&(index, _)| index) {
            Ok(found) => self.others[found].1.clone(),
            Err(_) => Place::Numbers(big::square(x, y)),
        }
    }

    /// Where the squares lie on this board. One past machine integers has `i64::MIN` for its numbers.
    pub(super) fn pairs_on(&self, board: &Board) -> Result<Cow<'_, [[i64; 2]]>> {
        if self.others.is_empty() {
            return Ok(Cow::Borrowed(&self.pairs));
        }
        let mut pairs = Vec::new();
        pairs.try_reserve_exact(self.len())?;
        pairs.extend_from_slice(&self.pairs);
        for (index, place) in &self.others {
            pairs[*index] = machine_pair(&place.unchecked_on(board)?).unwrap_or(OTHER);
        }
        Ok(pairs.into())
    }
}

fn machine_pair(square: &Square) -> Option<[i64; 2]> {
    Some([i64::try_from(&square.x).ok()?, i64::try_from(&square.y).ok()?])
}

/// Adds a square or a run to a claim's.
#[inline]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    check_length(items.len() + 1)?;
    items.try_reserve(1)?;
    items.push(item);
    Ok(())
}

#[inline]
pub(super) fn check_length(items: usize) -> Result<()> {
    if items > limits::CHECKED_ITEMS {
        refuse!(TooLarge, "a route is checked up to {} squares or runs", limits::CHECKED_ITEMS);
    }
    Ok(())
}
