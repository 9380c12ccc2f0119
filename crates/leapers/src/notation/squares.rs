//! Several squares: lists, rectangles and repeated letters, and where they lie on a board.

use num_bigint::BigInt;
use rustc_hash::FxHashSet;

use super::{Place, list};
use crate::error::{quoted, refuse};
use crate::{Board, Result, Square, Standing, big, limits, pages};

/// Reads one square or a list of them, such as `a2 b2` or `1,2 3,4`. An item may also be a
/// rectangle, such as `c1:c7`.
pub fn places(text: &str) -> Result<Vec<Place>> {
    // A blank may also group the digits of one number.
    item(text).map(|one| vec![one]).or_else(|_| list(text).map(item).collect())
}

fn item(text: &str) -> Result<Place> {
    let Some((first, last)) = text.split_once(':') else { return Place::parse_one(text) };
    match [first, last].map(Place::parse_one) {
        [Ok(first @ Place::Numbers(_)), Ok(last @ Place::Numbers(_))]
        | [Ok(first @ Place::Name(_)), Ok(last @ Place::Name(_))] => {
            Ok(Place::Rectangle(Box::new([first, last])))
        }
        _ => refuse!(
            Invalid,
            "{} is not a rectangle; write its corners in one way, as c1:c7 or 1,1:8,2",
            quoted(text)
        ),
    }
}

pub(super) fn check_count(squares: u128) -> Result<()> {
    if squares > limits::LISTED_SQUARES as u128 {
        refuse!(TooLarge, "{squares} squares are past the limit of {}", limits::LISTED_SQUARES);
    }
    Ok(())
}

impl Board {
    /// Blocks squares as they were written.
    #[doc(hidden)]
    pub fn with_blocked_places(self, places: &[Place]) -> Result<Self> {
        let squares = self.squares_of(places).map_err(|error| error.at("the blocked squares"))?;
        self.with_blocked(squares)
    }

    /// Every square of these places, blocked or not.
    #[doc(hidden)]
    pub fn squares_of(&self, places: &[Place]) -> Result<Vec<Square>> {
        self.check_areas(places)?;
        let mut squares = Vec::new();
        places.iter().try_for_each(|place| self.push_squares(place, &mut squares))?;
        Ok(squares)
    }

    /// Where the starts or the targets of a question lie, each once. `role` is `start` or `target`.
    ///
    /// A single square must be free. A rectangle or a repeated letter leaves out its blocked
    /// squares, but some square must remain.
    #[doc(hidden)]
    pub fn locate_all(&self, places: &[Place], role: &str) -> Result<Vec<big::Square>> {
        self.check_areas(places).map_err(|error| error.at(format_args!("the {role}s")))?;
        let (mut all, mut squares) = (Vec::new(), Vec::new());
        for place in places {
            if matches!(place, Place::Rectangle(_) | Place::Letter(_)) {
                self.push_squares(place, &mut squares)?;
            }
            if squares.len() > 1 || matches!(place, Place::Rectangle(_)) {
                let free = squares.iter().filter(|&&one| self.standing(one) == Standing::Free);
                pages::reserve(&mut all, squares.len())?;
                all.extend(free.map(|square| square.map(BigInt::from)));
            } else {
                all.push(self.locate(place, role)?);
            }
            squares.clear();
        }
        if places.len() > 1 {
            let mut seen = FxHashSet::default();
            all.retain(|square| seen.insert(square.clone()));
        }
        match places.first() {
            None => refuse!(Invalid, "no {role} is given"),
            Some(place) if all.is_empty() => {
                refuse!(Invalid, "every square of the {role} {place} is blocked")
            }
            Some(_) => Ok(all),
        }
    }

    /// The same for the questions that take values up to 10^18.
    #[doc(hidden)]
    pub fn locate_all_small(&self, places: &[Place], role: &str) -> Result<Vec<Square>> {
        self.locate_all(places, role)?.iter().map(Square::try_from).collect()
    }

    /// Refuses rectangles and letters with too many squares in all, before any is listed.
    fn check_areas(&self, places: &[Place]) -> Result<()> {
        let mut total = 0;
        for place in places {
            total += match place {
                Place::Rectangle(corners) => {
                    let [min, max] = self.corners(corners)?;
                    let side = |min: i64, max: i64| u128::from(max.abs_diff(min)) + 1;
                    side(min.x, max.x) * side(min.y, max.y)
                }
                Place::Letter(letter) => self.lettered(*letter)?.len() as u128,
                _ => 0,
            };
            check_count(total)?;
        }
        Ok(())
    }

    /// Appends every square of a place, blocked or not.
    fn push_squares(&self, place: &Place, squares: &mut Vec<Square>) -> Result<()> {
        match place {
            Place::Rectangle(corners) => {
                let [min, max] = self.corners(corners)?;
                let row = |y| (min.x..=max.x).map(move |x| Square::new(x, y));
                squares.extend((min.y..=max.y).flat_map(row));
            }
            Place::Letter(letter) => squares.extend(self.lettered(*letter)?),
            _ => squares.push(place.on_small(self)?),
        }
        Ok(())
    }

    /// The least and the greatest corner of a rectangle, which must lie on the board.
    fn corners(&self, written: &[Place; 2]) -> Result<[Square; 2]> {
        let (one, other) = (written[0].on_small(self)?, written[1].on_small(self)?);
        for (corner, place) in [one, other].into_iter().zip(written) {
            if self.standing(corner) == Standing::OffBoard {
                let (shape, origin) = (self.shape(), self.origin());
                refuse!(
                    Invalid,
                    "the corner {place} is off the board ({shape}, counted from {origin})"
                );
            }
        }
        let corner =
            |pick: fn(i64, i64) -> i64| Square::new(pick(one.x, other.x), pick(one.y, other.y));
        Ok([corner(i64::min), corner(i64::max)])
    }
}
