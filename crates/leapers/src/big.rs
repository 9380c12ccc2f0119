//! Numbers of any size, up to [`limits::DIGITS`].
//!
//! Past 10^18 only the empty plane is served. Smaller queries go to the ordinary
//! [`Solver`](crate::Solver), so this one suits a caller who does not know the size beforehand.
//!
//! ```
//! use leapers::big::{self, BigInt};
//! use leapers::Shape;
//!
//! let solver = big::Solver::new("1,2".parse()?, Shape::PLANE);
//! let far = BigInt::from(10).pow(100);
//! let answer = solver.answer(&big::square(0, 0), &big::square(2 * &far, far.clone()))?;
//! assert_eq!(answer.distance, Ok(far));
//! # Ok::<(), leapers::Error>(())
//! ```

use std::fmt;
use std::sync::OnceLock;

pub use num_bigint::{BigInt, BigUint};
use num_traits::Signed;

use crate::error::{quoted, refuse};
use crate::formula::leaper::plane::Plane;
use crate::gaussian::Bezout;
pub use crate::gaussian::Explanation;
pub use crate::math::gaussian::Gaussian;
use crate::{Answer, Board, Error, Method, Progress, Result, Route, Unreachable, limits};

/// A square with coordinates of any size.
pub type Square = crate::Square<BigInt>;

/// The square in column `x` and row `y`.
pub fn square(x: impl Into<BigInt>, y: impl Into<BigInt>) -> Square {
    Square::new(x.into(), y.into())
}

/// The number as a machine integer, if it is at most 10^18 in size.
pub fn small(number: &BigInt) -> Option<i64> {
    i64::try_from(number).ok().filter(|z| (-limits::VALUE..=limits::VALUE).contains(z))
}

fn past_limit(what: &str, value: impl fmt::Display) -> Error {
    Error::TooLarge(format!(
        "the {what} {} is past 10^18, the limit for all but distances and routes on the empty plane",
        quoted(value)
    ))
}

fn check_digits(number: &BigInt, digits: usize, whose: &str) -> Result<()> {
    // 2^(3.3·digits) < 10^digits, so most numbers need no power of ten.
    let short = number.bits() <= digits as u64 * 33 / 10;
    if !short && *number.magnitude() >= BigUint::from(10u8).pow(digits as u32) {
        refuse!(TooLarge, "a number is past {whose} limit of {digits} digits");
    }
    Ok(())
}

impl TryFrom<&Square> for crate::Square {
    type Error = Error;

    fn try_from(square: &Square) -> Result<Self> {
        if let (Some(x), Some(y)) = (small(&square.x), small(&square.y)) {
            return Ok(Self::new(x, y));
        }
        // Do not spend time on writing out a number that is past every limit.
        check_digits(&square.x.abs().max(square.y.abs()), limits::DIGITS, "the")?;
        Err(past_limit("square", square))
    }
}

/// A piece with leaps of any size, kept with 0 <= a <= b.
#[derive(Clone, Debug, PartialEq, Eq)]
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

/// A piece of any size on a board.
#[derive(Clone, Debug)]
pub struct Solver {
    piece: Piece,
    board: Board,
    method: Method,
    small: Result<crate::Solver>,
    plane: OnceLock<Box<Plane<BigInt>>>,
    bezout: OnceLock<Box<Bezout>>,
}

/// A query, sorted by size.
enum Sized<'a> {
    Small(&'a crate::Solver, crate::Square, crate::Square),
    /// The way from the start to the target, on the empty plane.
    Big(Square),
}

impl Solver {
    /// The piece is prepared once, when it is first needed.
    pub fn new(piece: Piece, board: impl Into<Board>) -> Self {
        let board = board.into();
        let small =
            crate::Piece::try_from(&piece).map(|piece| crate::Solver::new(piece, board.clone()));
        Self {
            piece,
            board,
            method: Method::Auto,
            small,
            plane: OnceLock::new(),
            bezout: OnceLock::new(),
        }
    }

    /// See [`crate::Solver::with_method`].
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        Self { method, small: self.small.map(|small| small.with_method(method)), ..self }
    }

    /// See [`crate::Solver::with_progress`].
    #[must_use]
    pub fn with_progress(self, progress: &Progress) -> Self {
        Self { small: self.small.map(|small| small.with_progress(progress)), ..self }
    }

    /// The piece.
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The solver for maps and counts, which take values up to 10^18.
    pub fn small(&self) -> Result<&crate::Solver> {
        self.small.as_ref().map_err(Error::clone)
    }

    /// The distance with the method that found it, or the reason why there is no route.
    pub fn answer(&self, from: &Square, to: &Square) -> Result<Answer<BigInt>> {
        Ok(match self.sort(from, to)? {
            Sized::Small(solver, from, to) => {
                let Answer { distance, method } = solver.answer(from, to)?;
                Answer { distance: distance.map(BigInt::from), method }
            }
            Sized::Big(way) if self.method == Method::Gaussian => Answer {
                distance: self.bezout().solve(way).map(|best| best.cost()),
                method: self.method,
            },
            Sized::Big(way) => {
                Answer { distance: self.plane().distance(way), method: Method::Formula }
            }
        })
    }

    /// A shortest route, or the reason why there is none.
    pub fn route(&self, from: &Square, to: &Square) -> Result<Result<Route<BigInt>, Unreachable>> {
        let runs = match self.sort(from, to)? {
            Sized::Small(solver, from, to) => {
                return Ok(solver.route_or_reason(from, to)?.map(Route::widen));
            }
            Sized::Big(way) if self.method == Method::Gaussian => {
                self.bezout().solve(way).map(|best| self.bezout().runs(&best))
            }
            Sized::Big(way) => self.plane().runs(way),
        };
        Ok(runs.map(|runs| Route::from_runs(from.clone(), runs)))
    }

    /// The Gaussian-integer derivation of a distance. Refused on any board but the empty plane.
    pub fn explain(&self, from: &Square, to: &Square) -> Result<Explanation> {
        if !self.board.is_empty_plane() {
            refuse!(
                Unsupported,
                "the explanation is of the infinite plane, where no edge or blocked square changes a distance; \
                 this board is {}{}",
                self.board.shape(),
                if self.board.has_blocks() { " with blocked squares" } else { "" }
            );
        }
        self.check_digits(from, to, Method::Gaussian)?;
        Ok(Explanation::new(&self.piece.a, &self.piece.b, from.clone(), to.clone()))
    }

    fn sort(&self, from: &Square, to: &Square) -> Result<Sized<'_>> {
        self.check_digits(from, to, self.method)?;
        let ends = [&from.x, &from.y, &to.x, &to.y];
        if self.small.is_ok() && ends.into_iter().all(|z| small(z).is_some())
            || !self.board.is_empty_plane()
        {
            return Ok(Sized::Small(self.small()?, from.try_into()?, to.try_into()?));
        }
        match self.method {
            Method::Search => refuse!(TooLarge, "a search takes a bounded board, not the plane"),
            _ => Ok(Sized::Big(to.clone() - from.clone())),
        }
    }

    fn check_digits(&self, from: &Square, to: &Square, method: Method) -> Result<()> {
        let (digits, whose) = match method {
            Method::Gaussian => (limits::GAUSSIAN_DIGITS, "the Gaussian method's"),
            _ => (limits::DIGITS, "the"),
        };
        [&self.piece.b, &from.x, &from.y, &to.x, &to.y]
            .into_iter()
            .try_for_each(|z| check_digits(z, digits, whose))
    }

    fn plane(&self) -> &Plane<BigInt> {
        self.plane.get_or_init(|| Plane::new(self.piece.a.clone(), self.piece.b.clone()).into())
    }

    fn bezout(&self) -> &Bezout {
        self.bezout.get_or_init(|| Bezout::new(&self.piece.a, &self.piece.b).into())
    }
}
