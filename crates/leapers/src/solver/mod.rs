//! A piece on a board: `plan` chooses a method, and `find` carries it out.

mod batch;
mod count;
mod distance;
mod histogram;
mod map;
mod plan;
mod survey;

pub use batch::{Batch, RowError};
pub use count::Count;
use distance::Way;
use plan::Plan;
pub use survey::{Survey, survey};

use crate::formula::leaper::Formula;
use crate::gaussian::Bezout;
use crate::search::Terrain;
use crate::square::Point;
use crate::{Answer, Board, Method, Piece, Progress, Result, Route, Square, Unreachable};

/// A piece on a board, prepared for questions.
///
/// ```
/// use leapers::{Method, Piece, Shape, Solver, Unreachable};
///
/// let knight = Solver::new(Piece::KNIGHT, Shape::rectangle(6, 6)?);
/// assert_eq!(knight.distance((4, 5), (1, 1))?, Some(3));
///
/// let camel = Solver::new(Piece::new(1, 3)?, Shape::PLANE).with_method(Method::Gaussian);
/// assert_eq!(camel.answer((0, 0), (1, 0))?.distance, Err(Unreachable::Colour));
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    pub(crate) terrain: Terrain,
    method: Method,
    progress: Option<Progress>,
    bezout: Option<Box<Bezout>>,
}

impl Solver {
    /// Prepares the piece, at the cost of one extended Euclid.
    pub fn new(piece: Piece, board: impl Into<Board>) -> Self {
        let board = board.into();
        let formula = Formula::new(piece, board.bounds());
        Self {
            terrain: Terrain { formula, board },
            method: Method::Auto,
            progress: None,
            bezout: None,
        }
    }

    /// Uses this method, or refuses where it cannot answer.
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        let piece = self.piece();
        let prepare = || Box::new(Bezout::new(&piece.a().into(), &piece.b().into()));
        Self { method, bezout: (method == Method::Gaussian).then(prepare), ..self }
    }

    /// Lets another thread watch or cancel long jobs.
    #[must_use]
    pub fn with_progress(self, progress: &Progress) -> Self {
        Self { progress: Some(progress.clone()), ..self }
    }

    /// The piece.
    pub fn piece(&self) -> Piece {
        self.terrain.formula.piece
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.terrain.board
    }

    /// The least number of moves, or `None` if there is no route.
    ///
    /// Fails if an end is off the board or blocked, or if no method can be exact within the limits.
    pub fn distance(&self, from: impl Into<Square>, to: impl Into<Square>) -> Result<Option<u64>> {
        Ok(self.answer(from, to)?.distance.ok())
    }

    /// The distance with the method that found it, or the reason why there is no route.
    pub fn answer(&self, from: impl Into<Square>, to: impl Into<Square>) -> Result<Answer> {
        let Answer { distance, method } = self.find(self.admit(from, to)?, false)?;
        let distance = match distance {
            Ok(way) => Ok(way.length()? as u64),
            Err(reason) => Err(reason),
        };
        Ok(Answer { distance, method })
    }

    /// A shortest route, or `None` if there is none.
    pub fn route(&self, from: impl Into<Square>, to: impl Into<Square>) -> Result<Option<Route>> {
        Ok(self.route_or_reason(from, to)?.ok())
    }

    /// Whether a distance from this square takes no search, and so comes within a microsecond or so.
    pub fn has_formula(&self, from: impl Into<Square>) -> bool {
        self.board().admit(from.into(), "start").and_then(|from| self.plan(from))
            == Ok(Plan::Formula)
    }

    pub(crate) fn route_or_reason(
        &self,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Result<Route, Unreachable>> {
        let (from, to) = self.admit(from, to)?;
        Ok(self.find((from, to), true)?.distance.map(|way| match way {
            Way::Formula(length) => {
                let formula = self.terrain.formula.clone();
                Route::new(from, length, move || formula.runs(from, to, length))
            }
            Way::Runs(runs) => Route::from_runs(from, runs),
            Way::Steps(length, steps) => {
                Route::from_steps(from, length, self.piece().moves(), steps)
            }
        }))
    }

    pub(crate) fn admit(
        &self,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<(Point, Point)> {
        Ok((self.board().admit(from.into(), "start")?, self.board().admit(to.into(), "target")?))
    }

    pub(crate) fn progress(&self) -> Progress {
        self.progress.clone().unwrap_or_default()
    }
}
