//! Distances and routes for numbers of any size.

use std::sync::{Arc, OnceLock};

use num_bigint::BigInt;

use super::number::{check_digits, past_limit, small};
use super::{AnyPiece, Piece, Square};
use crate::error::refuse;
use crate::formula::Formula;
use crate::formula::leaper::huge::HugePlane;
use crate::gaussian::{Bezout, Explanation};
use crate::solver::plan::Facts;
use crate::solver::plan::distance::{self as plan, Attempt};
use crate::square::Point;
use crate::{Answer, Board, Method, Progress, Result, Route, Unreachable, limits};

/// The formula for a giant leaper of up to so many bits takes a moment at most.
const QUICK_BITS: u64 = 256;

/// A piece of any size on a board. Clones are cheap, and share what is prepared.
#[derive(Clone, Debug)]
pub struct Solver {
    shared: Arc<Shared>,
    method: Method,
    /// `None` for a giant leaper.
    small: Option<crate::Solver>,
}

#[derive(Debug)]
struct Shared {
    piece: AnyPiece,
    board: Board,
    plane: OnceLock<Box<HugePlane>>,
    bezout: OnceLock<Box<Bezout>>,
}

impl Shared {
    fn new(piece: AnyPiece, board: Board) -> Arc<Self> {
        Arc::new(Self { piece, board, plane: OnceLock::new(), bezout: OnceLock::new() })
    }
}

/// The same solver for numbers of any size. The two share what is prepared.
impl From<crate::Solver> for Solver {
    fn from(small: crate::Solver) -> Self {
        let shared = Shared::new(small.moves().clone().into(), small.board().clone());
        Self { shared, method: small.method(), small: Some(small) }
    }
}

/// A query, sorted by size.
enum Query<'a> {
    Small(&'a crate::Solver, (Point, Point)),
    /// The way from the start to the target on the empty plane, and how to answer it.
    Big(Square, Attempt),
}

impl Solver {
    /// The solver for one (a,b) leaper, which is prepared when it is first needed.
    pub fn new(piece: Piece, board: impl Into<Board>) -> Self {
        Self::for_piece(piece.into(), board)
    }

    /// The solver for any piece.
    pub fn for_piece(piece: AnyPiece, board: impl Into<Board>) -> Self {
        let board = board.into();
        let small = match &piece {
            AnyPiece::Moves(moves) => Some(crate::Solver::for_moves(moves.clone(), board.clone())),
            AnyPiece::Giant(_) => None,
        };
        Self { shared: Shared::new(piece, board), method: Method::Auto, small }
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

    /// The piece, whatever its kind.
    pub fn any_piece(&self) -> &AnyPiece {
        &self.shared.piece
    }

    /// The piece, if it is one (a,b) leaper.
    pub fn piece(&self) -> Option<Piece> {
        self.any_piece().leaper()
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.shared.board
    }

    /// The solver for the other questions, which take values up to 10^18.
    pub fn small(&self) -> Result<&crate::Solver> {
        self.small.as_ref().ok_or_else(|| past_limit("piece", self.any_piece()))
    }

    /// The distance with the method that found it, or the reason why there is no route.
    pub fn answer(&self, from: &Square, to: &Square) -> Result<Answer<BigInt>> {
        Ok(match self.by_size(from, to)? {
            Query::Small(solver, ends) => solver.wide_answer(ends)?.map(BigInt::from),
            Query::Big(way, Attempt::Gaussian) => Answer {
                distance: self.bezout().solve(way).map(|best| best.cost()),
                method: Method::Gaussian,
            },
            Query::Big(way, _) => {
                let length = |runs| Route::from_runs(Square::default(), runs).distance().clone();
                let distance = match self.general() {
                    Some((formula, progress)) => formula.big_runs(way, progress)?.map(length),
                    None => self.plane().distance(&way),
                };
                Answer { distance, method: Method::Formula }
            }
        })
    }

    /// A shortest route, or the reason why there is none.
    pub fn route(&self, from: &Square, to: &Square) -> Result<Result<Route<BigInt>, Unreachable>> {
        Ok(self.route_answer(from, to)?.distance)
    }

    /// A shortest route from any start to any target with the method that found it, or the reason
    /// why there is none. See [`crate::Solver::nearest`].
    pub fn nearest(&self, starts: &[Square], targets: &[Square]) -> Result<Answer<Route<BigInt>>> {
        let has_no_end = starts.is_empty() || targets.is_empty();
        if self.is_small(starts.iter().chain(targets)) || has_no_end {
            let solver = self.small()?;
            let admit = |ends: &[Square], role| {
                let ends: Result<Vec<_>> = ends.iter().map(crate::Square::try_from).collect();
                solver.admit_all(ends?, role)
            };
            let answer =
                solver.nearest_answer(&admit(starts, "start")?, &admit(targets, "target")?);
            return Ok(answer?.map(Route::widen));
        } else if starts.len().saturating_mul(targets.len()) > limits::BIG_END_PAIRS {
            let most = limits::BIG_END_PAIRS;
            refuse!(TooLarge, "past 10^18, the starts times the targets may be at most {most}");
        }
        // Without any route, the first pair gives the reason.
        let (mut best, mut least) = ((&starts[0], &targets[0]), None);
        for (from, to) in starts.iter().flat_map(|from| targets.iter().map(move |to| (from, to))) {
            if let Ok(moves) = self.answer(from, to)?.distance
                && least.as_ref().is_none_or(|least| moves < *least)
            {
                (best, least) = ((from, to), Some(moves));
            }
        }
        self.route_answer(best.0, best.1)
    }

    /// Whether one distance or route is sure to take no more than a few milliseconds.
    #[doc(hidden)]
    pub fn is_quick(&self) -> bool {
        match self.any_piece() {
            AnyPiece::Giant(piece) => piece.b().bits() <= QUICK_BITS,
            AnyPiece::Moves(_) => self.small.as_ref().is_some_and(|small| small.is_quick(1)),
        }
    }

    fn route_answer(&self, from: &Square, to: &Square) -> Result<Answer<Route<BigInt>>> {
        let (way, attempt) = match self.by_size(from, to)? {
            Query::Small(solver, ends) => return Ok(solver.route_answer(ends)?.map(Route::widen)),
            Query::Big(way, attempt) => (way, attempt),
        };
        let runs = match (attempt, self.general()) {
            (Attempt::Gaussian, _) => {
                self.bezout().solve(way).map(|best| self.bezout().runs(&best))
            }
            (_, Some((formula, progress))) => formula.big_runs(way, progress)?,
            (_, None) => self.plane().runs(&way),
        };
        let distance = runs.map(|runs| Route::from_runs(from.clone(), runs));
        Ok(Answer { distance, method: attempt.method() })
    }

    /// The Gaussian-integer derivation of a distance, for one leaper on the empty plane.
    pub fn explain(&self, from: &Square, to: &Square) -> Result<Explanation> {
        plan::check_explanation(&self.facts())?;
        self.check_digits(from, to, Method::Gaussian)?;
        let piece = self.leaper();
        Ok(Explanation::new(piece.a(), piece.b(), from.clone(), to.clone()))
    }

    /// Whether the ordinary solver is the one to answer for these squares, or to refuse them.
    fn is_small<'a>(&self, mut squares: impl Iterator<Item = &'a Square>) -> bool {
        !self.board().is_empty_plane()
            || self.small.is_some() && squares.all(|square| square.try_map(small).is_some())
    }

    fn by_size(&self, from: &Square, to: &Square) -> Result<Query<'_>> {
        if self.is_small([from, to].into_iter()) {
            let solver = self.small()?;
            let (from, to) = (crate::Square::try_from(from)?, crate::Square::try_from(to)?);
            return Ok(Query::Small(solver, solver.admit(from, to)?));
        }
        self.check_digits(from, to, self.method)?;
        // Nothing but the formula reaches this far, so let it say why if it cannot.
        let facts = Facts { has_formula: true, ..self.facts() };
        Ok(Query::Big(to.clone() - from.clone(), plan::named(&facts)?))
    }

    fn facts(&self) -> Facts {
        match &self.small {
            Some(small) => small.facts(small.origin()),
            None => Facts::of_giant(self.method, self.board()),
        }
    }

    fn check_digits(&self, from: &Square, to: &Square, method: Method) -> Result<()> {
        let (digits, whose) = match method {
            Method::Gaussian => (limits::GAUSSIAN_DIGITS, "the Gaussian method's"),
            _ => (limits::DIGITS, "the"),
        };
        let giant =
            if let AnyPiece::Giant(piece) = self.any_piece() { Some(piece.b()) } else { None };
        (giant.into_iter().chain([&from.x, &from.y, &to.x, &to.y]))
            .try_for_each(|z| check_digits(z, digits, whose))
    }

    /// The formula for a piece that is not one leaper, and the handle that cancels it.
    fn general(&self) -> Option<(&Formula, &Progress)> {
        let small = self.small.as_ref().filter(|small| small.formula().leaper().is_none())?;
        Some((small.formula(), small.cancellation()))
    }

    /// The leaper that the piece is on the empty plane. Ask only where the plan has found one.
    fn leaper(&self) -> Piece {
        let small = || self.small.as_ref()?.graph().traits().leaper.map(Piece::from);
        self.piece().or_else(small).unwrap_or_else(|| crate::Piece::STILL.into())
    }

    fn plane(&self) -> &HugePlane {
        self.shared.plane.get_or_init(|| {
            let piece = self.leaper();
            HugePlane::new(piece.a(), piece.b()).into()
        })
    }

    fn bezout(&self) -> &Bezout {
        self.shared.bezout.get_or_init(|| {
            let piece = self.leaper();
            Bezout::new(piece.a(), piece.b()).into()
        })
    }
}
