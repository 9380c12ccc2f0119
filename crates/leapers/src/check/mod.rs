//! A contest's checker: is this route legal, and is it a shortest one?
//!
//! `read` makes a `Claim` of a text, `walker` plays its moves, and `judge` compares it with the
//! distance. See docs/algorithms/counts.md.

mod claim;
mod judge;
mod read;
mod tokens;
mod walker;

pub use claim::{Claim, Listing};
use claim::{check_length, push};
use judge::Judge;
use num_bigint::BigInt;

use crate::big::{self, Square};
use crate::error::refuse;
use crate::notation::Place;
use crate::{Board, Check, Error, Progress, Result, Route, Run, Solver, Verdict, limits};

/// The starts and the targets that a route must join, as far as they are given.
type Ends<'a> = [&'a [Place]; 2];

impl Solver {
    /// Judges a list of squares, both ends included, as a route from `from` to `to`.
    /// [`big::Solver::check`] also takes a text, or a route in compact form.
    ///
    /// ```
    /// use leapers::{Piece, Shape, Solver, Verdict};
    ///
    /// let knight = Solver::new(Piece::KNIGHT, Shape::CHESS);
    /// let route = knight.route((1, 1), (8, 8))?.unwrap();
    /// assert_eq!(knight.check((1, 1), (8, 8), route.squares())?.verdict, Verdict::Shortest);
    ///
    /// let check = knight.check((1, 1), (2, 2), [(1, 1), (2, 2)])?;
    /// assert_eq!(check.reason, "the move from 1,1 to 2,2 is no move of this piece");
    /// # Ok::<(), leapers::Error>(())
    /// ```
    pub fn check<T: Into<i128>>(
        &self,
        from: impl Into<crate::Square>,
        to: impl Into<crate::Square>,
        squares: impl IntoIterator<Item = impl Into<crate::Square<T>>>,
    ) -> Result<Check> {
        let mut listing = Listing::default();
        for square in squares {
            listing.push(Place::Numbers(square.into().map(|z| z.into().into())))?;
        }
        let ends = [from.into(), to.into()].map(|end| Place::Numbers(end.map(BigInt::from)));
        big::Solver::from(self.clone()).check(&Claim::Squares(listing), ends.each_ref().map(Some))
    }
}

impl big::Solver {
    /// Judges a claim. A compact route is checked without walking it, whatever its length.
    ///
    /// An end that is not given is the route's own. It is then part of what is judged, so it makes
    /// the route illegal, and is no error, if it is blocked or off the board.
    ///
    /// ```
    /// use leapers::big::{self, Claim};
    /// use leapers::{Shape, Verdict};
    ///
    /// let knight = big::Solver::new("knight".parse()?, Shape::CHESS);
    /// let claim = Claim::read("a1 b3 d4 c2".as_bytes())?;
    /// let check = knight.check(&claim, [Some(&"a1".parse()?), Some(&"c2".parse()?)])?;
    /// assert_eq!((check.verdict, check.fault), (Verdict::Longer, Some(1.into())));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    pub fn check(&self, claim: &Claim, ends: [Option<&Place>; 2]) -> Result<Check> {
        self.check_between(claim, ends.map(|end| end.map_or(&[][..], std::slice::from_ref)))
    }

    /// The same with several starts and targets, where a shortest route from any start to any
    /// target is right. An empty list is an end that is not given.
    #[doc(hidden)]
    pub fn check_between(&self, claim: &Claim, ends: Ends) -> Result<Check> {
        let first = match claim {
            Claim::Squares(listing) if !listing.is_empty() => Some(listing.place(0)),
            _ => None,
        };
        self.check_from(first.as_ref(), claim, ends)
    }

    /// Judges the squares of a route that any solver has found: their chess names on the board
    /// `named_on`, or else their numbers. They are walked only where a wrapping edge of either
    /// board makes the route's moves a poor guide to them.
    #[doc(hidden)]
    pub fn check_route(
        &self,
        route: &Route<BigInt>,
        named_on: Option<&Board>,
        ends: Ends,
    ) -> Result<Check> {
        let (board, start) = (self.board(), route.start());
        let first = match named_on.and_then(|home| home.name(start)) {
            Some(name) => name.parse()?,
            None => Place::Numbers(start.clone()),
        };
        let is_mirrored = first.is_name()
            && named_on.is_some_and(|home| home.rows_run_down() != board.rows_run_down());
        let turned = |Square { x, y }| Square::new(x, if is_mirrored { -y } else { y });
        let progress = self.small().map_or(Progress::idle(), |small| small.cancellation());

        let wraps_alike = route.ring_lengths() == board.rings()
            && (first.is_name() || route.ring_base().is_none_or(|base| base == board.base()));
        if wraps_alike {
            let mut runs = Vec::new();
            for run in route.each_run() {
                progress.check()?;
                if runs.len() == limits::CHECKED_RUNS {
                    refuse!(TooLarge, "the route is past the limit of {} runs", runs.len());
                }
                let Run { repeat, moves } = run?;
                push(&mut runs, Run { repeat, moves: moves.into_iter().map(turned).collect() })?;
            }
            let check = self.check_from(Some(&first), &Claim::Runs(runs), ends)?;
            // Round a ring, another move may join the same squares.
            if check.verdict != Verdict::Illegal || board.is_flat() {
                return Ok(check);
            }
        }
        check_length((route.distance() + 1u8).try_into().unwrap_or(usize::MAX))
            .map_err(|error| error.at("its squares must be walked, since a board wraps"))?;
        let (origin, mut listing) = (first.unchecked_on(board)?, Listing::default());
        listing.push(first.clone())?;
        for square in route.try_squares().skip(1) {
            progress.check()?;
            listing.push(Place::Numbers(origin.clone() + turned(square? - start.clone())))?;
        }
        self.check_from(Some(&first), &Claim::Squares(listing), ends)
    }

    /// `first` is the claim's own first square, if it tells one.
    fn check_from(&self, first: Option<&Place>, claim: &Claim, ends: Ends) -> Result<Check> {
        let board = self.board();
        let locate = |ends: &[Place], role| {
            if ends.is_empty() { Ok(Vec::new()) } else { board.locate_all(ends, role) }
        };
        let (mut starts, targets) = (locate(ends[0], "start")?, locate(ends[1], "target")?);
        let uses_names = match claim {
            Claim::Unreadable(reason) => {
                return Ok(Check::new(Verdict::Unreadable, reason.clone()));
            }
            Claim::Squares(listing) if !listing.is_empty() => {
                if let Err(error) = listing.check_letters(board) {
                    return Ok(Check::new(Verdict::Unreadable, error.to_string()));
                }
                listing.has_names()
            }
            _ => ends.into_iter().flatten().chain(first).any(Place::is_name),
        };
        match first {
            None if starts.is_empty() || targets.is_empty() => {
                refuse!(Invalid, "there are no squares to tell the ends; give a start and a target")
            }
            Some(first) if starts.is_empty() => match board.locate(first, "start") {
                Err(Error::Invalid(reason)) => return Ok(Check::illegal(reason)),
                start => starts.push(start?),
            },
            _ => {}
        }
        let first = first.map(|first| first.unchecked_on(board)).transpose()?;
        let is_blank = first.is_none() && matches!(claim, Claim::Runs(runs) if runs.is_empty());
        let judge = Judge { solver: self, claim, starts: &starts, targets: &targets, uses_names };
        match judge.verdict(first)? {
            // No text at all is the compact form of a route that stays where it is.
            check if is_blank && check.verdict == Verdict::Illegal => {
                Ok(Check::new(Verdict::Unreadable, "the text holds no route".to_owned()))
            }
            check => Ok(check),
        }
    }
}
