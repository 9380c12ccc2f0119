//! Distances and routes for numbers of any size.

use std::sync::{Arc, OnceLock};

use num_bigint::BigInt;

use super::number::{check_digits, past_limit, small};
use super::{AnyPiece, Piece, Square};
use crate::formula::Formula;
use crate::formula::leaper::huge::HugePlane;
use crate::gaussian::{Bezout, Explanation};
use crate::solver::plan::{Facts, Plan, Question, plan};
use crate::square::Point;
use crate::{Answer, Board, Method, Progress, Result, Route, Unreachable, limits};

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
    leaper: OnceLock<Piece>,
    plane: OnceLock<Box<HugePlane>>,
    bezout: OnceLock<Box<Bezout>>,
}

/// A query, sorted by size.
enum Query<'a> {
    Small(&'a crate::Solver, (Point, Point)),
    /// The way from the start to the target on the empty plane, and how to answer it.
    Big(Square, Plan),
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
        let (leaper, plane, bezout) = Default::default();
        let shared = Arc::new(Shared { piece, board, leaper, plane, bezout });
        Self { shared, method: Method::Auto, small }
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

    /// See [`crate::Solver::piece`].
    pub fn piece(&self) -> &Piece {
        match self.any_piece() {
            AnyPiece::Giant(piece) => piece,
            AnyPiece::Moves(moves) => {
                self.shared.leaper.get_or_init(|| moves.longest_leaper().into())
            }
        }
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
            Query::Small(solver, ends) => {
                let Answer { distance, method } = solver.wide_answer(ends)?;
                Answer { distance: distance.map(BigInt::from), method }
            }
            Query::Big(way, Plan::Gaussian) => Answer {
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
        let runs = match self.by_size(from, to)? {
            Query::Small(solver, ends) => {
                return Ok(solver.route_or_reason(ends)?.map(Route::widen));
            }
            Query::Big(way, Plan::Gaussian) => {
                self.bezout().solve(way).map(|best| self.bezout().runs(&best))
            }
            Query::Big(way, _) => match self.general() {
                Some((formula, progress)) => formula.big_runs(way, progress)?,
                None => self.plane().runs(&way),
            },
        };
        Ok(runs.map(|runs| Route::from_runs(from.clone(), runs)))
    }

    /// The Gaussian-integer derivation of a distance, for one leaper on the empty plane.
    pub fn explain(&self, from: &Square, to: &Square) -> Result<Explanation> {
        plan(&self.facts(), Question::Explain)?;
        self.check_digits(from, to, Method::Gaussian)?;
        Ok(Explanation::new(self.piece().a(), self.piece().b(), from.clone(), to.clone()))
    }

    fn by_size(&self, from: &Square, to: &Square) -> Result<Query<'_>> {
        let is_small = |square: &Square| square.try_map(small).is_some();
        if self.small.is_some() && is_small(from) && is_small(to) || !self.board().is_empty_plane()
        {
            let solver = self.small()?;
            let (from, to) = (crate::Square::try_from(from)?, crate::Square::try_from(to)?);
            return Ok(Query::Small(solver, solver.admit(from, to)?));
        }
        self.check_digits(from, to, self.method)?;
        // Nothing but the formula reaches this far, so let it say why if it cannot.
        let facts = Facts { has_formula: true, ..self.facts() };
        Ok(Query::Big(to.clone() - from.clone(), plan(&facts, Question::Distance)?))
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
        [self.piece().b(), &from.x, &from.y, &to.x, &to.y]
            .into_iter()
            .try_for_each(|z| check_digits(z, digits, whose))
    }

    /// The formula for a piece that is not one leaper, and the handle that cancels it.
    fn general(&self) -> Option<(&Formula, &Progress)> {
        let small = self.small.as_ref().filter(|small| small.formula().leaper().is_none())?;
        Some((small.formula(), small.cancellation()))
    }

    fn plane(&self) -> &HugePlane {
        let piece = self.piece();
        self.shared.plane.get_or_init(|| HugePlane::new(piece.a(), piece.b()).into())
    }

    fn bezout(&self) -> &Bezout {
        self.shared.bezout.get_or_init(|| Bezout::new(self.piece().a(), self.piece().b()).into())
    }
}
