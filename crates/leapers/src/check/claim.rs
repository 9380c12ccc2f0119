//! What is handed to the checker: a route as someone wrote it, before any board gives it a meaning.

use std::borrow::Cow;
use std::ops::Range;

use num_bigint::BigInt;

use crate::error::refuse;
use crate::notation::Place;
use crate::pages::reserve;
use crate::{Board, Error, Result, Run, Shape, Square, big, limits};

/// What someone says is a shortest route.
#[derive(Clone, Debug)]
pub enum Claim<'a> {
    /// That there is none.
    NoRoute,
    /// Its squares, both ends included.
    Squares(Listing<'a>),
    /// Its moves, in compact form.
    Runs(Vec<Run<BigInt>>),
    /// A text that is none of these, and why.
    Unreadable(String),
}

/// Squares as they were written, up to [`limits::CHECKED_ITEMS`] of them.
///
/// Each is kept as a pair of integers, so a listing takes about 8 bytes a square, or 16 past 2^31.
#[derive(Clone, Debug, Default)]
pub struct Listing<'a> {
    /// The first pairs, for as long as they fit 32 bits.
    narrow: Vec<[i32; 2]>,
    /// The rest of them.
    wide: Cow<'a, [[i64; 2]]>,
    /// What each pair means. Those past the end of this list are numbers.
    forms: Vec<Form>,
    /// Each different letter.
    letters: Vec<char>,
    /// The squares whose numbers are past 64 bits.
    huge: Vec<big::Square>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    /// The pair is x and y.
    Numbers,
    /// The pair is a file and a rank.
    Name,
    /// The pair begins with an index into `letters`.
    Letter,
    /// The pair begins with an index into `huge`.
    Huge,
}

impl<'a> Listing<'a> {
    /// The squares `[x, y]`, which are not copied.
    pub fn of_pairs(pairs: impl Into<Cow<'a, [[i64; 2]]>>) -> Result<Self> {
        let wide = pairs.into();
        check_length(wide.len())?;
        Ok(Self { wide, ..Self::default() })
    }

    /// Adds the square `[x, y]`.
    #[inline]
    pub fn push_pair(&mut self, pair: [i64; 2]) -> Result<()> {
        check_length(self.len() + 1)?;
        match pair.map(i32::try_from) {
            [Ok(x), Ok(y)] if self.wide.is_empty() => push(&mut self.narrow, [x, y]),
            _ => push(self.wide.to_mut(), pair),
        }
    }

    /// Adds a square in any form.
    pub fn push(&mut self, place: Place) -> Result<()> {
        let (form, pair) = match place {
            Place::Numbers(square) => {
                if let (Ok(x), Ok(y)) = ((&square.x).try_into(), (&square.y).try_into()) {
                    return self.push_pair([x, y]);
                }
                push(&mut self.huge, square)?;
                (Form::Huge, [self.huge.len() as i64 - 1, 0])
            }
            Place::Name(name) => (Form::Name, [name.x, name.y]),
            Place::Letter(letter) => {
                let index = self.letters.iter().take_while(|&&known| known != letter).count();
                self.letters.extend((index == self.letters.len()).then_some(letter));
                (Form::Letter, [index as i64, 0])
            }
            Place::Rectangle(_) => refuse!(Invalid, "{place} is a rectangle, not one square"),
        };
        let (before, described) = (self.len(), self.forms.len());
        reserve(&mut self.forms, before + 1 - described)?;
        self.push_pair(pair)?;
        self.forms.resize(before, Form::Numbers);
        self.forms.push(form);
        Ok(())
    }

    /// The number of squares.
    pub fn len(&self) -> usize {
        self.narrow.len() + self.wide.len()
    }

    /// Whether there is no square.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether a square is given as numbers, other than among names for want of a name on this board.
    #[doc(hidden)]
    pub fn chooses_numbers(&self, board: &Board) -> bool {
        let has_names = self.has_names();
        self.places().any(|place| match place {
            Place::Numbers(square) => !has_names || board.name(&square).is_some(),
            _ => false,
        })
    }

    /// The board that the squares mean if nothing else tells: 8 x 8 for chess names, and the plane
    /// for numbers, or for names with numbers where a square has no name.
    #[doc(hidden)]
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
        self.forms.contains(&Form::Name)
    }

    /// Fails if a letter does not mark one square of this board.
    pub(super) fn check_letters(&self, board: &Board) -> Result<()> {
        self.letters.iter().try_for_each(|&letter| Place::Letter(letter).on_small(board).map(drop))
    }

    fn places(&self) -> impl Iterator<Item = Place> {
        (0..self.len()).map(|index| self.place(index))
    }

    pub(super) fn place(&self, index: usize) -> Place {
        let [x, y] = self.pair(index);
        match self.form(index) {
            Form::Numbers => Place::Numbers(big::square(x, y)),
            Form::Name => Place::Name(Square::new(x, y)),
            Form::Letter => Place::Letter(self.letters[x as usize]),
            Form::Huge => Place::Numbers(self.huge[x as usize].clone()),
        }
    }

    /// Where some of the squares lie on this board. A huge one, or a name that is off the board,
    /// comes as a pair that is off every board.
    pub(super) fn pairs_on(&self, board: &Board, indices: Range<usize>) -> Cow<'_, [[i64; 2]]> {
        const NOWHERE: [i64; 2] = [i64::MIN; 2];
        if self.narrow.is_empty() && self.forms.is_empty() {
            return self.wide[indices].into();
        }
        let on_board = |index| match self.form(index) {
            Form::Numbers => self.pair(index),
            Form::Huge => NOWHERE,
            Form::Name | Form::Letter => {
                self.place(index).on_small(board).map_or(NOWHERE, |square| [square.x, square.y])
            }
        };
        indices.map(on_board).collect()
    }

    #[inline]
    fn pair(&self, index: usize) -> [i64; 2] {
        match self.narrow.get(index) {
            Some(pair) => pair.map(i64::from),
            None => self.wide[index - self.narrow.len()],
        }
    }

    #[inline]
    fn form(&self, index: usize) -> Form {
        self.forms.get(index).copied().unwrap_or(Form::Numbers)
    }
}

/// Adds a square or a run to a claim's, within the limit and the memory.
#[inline]
pub(super) fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    check_length(items.len() + 1)?;
    reserve(items, 1)?;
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
