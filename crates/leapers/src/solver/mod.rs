//! A piece on a board. `plan` chooses a method, and each other file answers one question.

mod batch;
mod cache;
mod count;
mod distance;
mod growth;
mod guided;
mod histogram;
mod map;
pub(crate) mod plan;
mod routes;
mod survey;

use std::sync::{Arc, OnceLock};

pub use batch::{Batch, RowError};
pub use count::Count;
use plan::{Blocks, Facts, Plan, Question};
pub use routes::Routes;
pub(crate) use survey::check_survey_size;
pub use survey::{Means, Survey};

use crate::board::{FAR, Rect, Sublattice};
use crate::formula::Formula;
use crate::gaussian::Bezout;
use crate::graph::Graph;
use crate::search::far::Hazards;
use crate::square::Point;
use crate::{Board, Method, Moves, Piece, Progress, Result, Shape, Square, limits};

/// A piece on a board, prepared for questions. Clones are cheap, and share what is prepared.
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
    shared: Arc<Shared>,
    method: Method,
    progress: Option<Progress>,
}

#[derive(Debug)]
struct Shared {
    graph: Graph,
    formula: OnceLock<Formula>,
    cache: cache::Cache,
    quick_rows: OnceLock<u64>,
    bezout: OnceLock<Box<Bezout>>,
    hazards: OnceLock<Result<Hazards>>,
}

impl Solver {
    /// The solver for one (a,b) leaper.
    pub fn new(piece: Piece, board: impl Into<Board>) -> Self {
        Self::for_moves(piece.into(), board)
    }

    /// The solver for any piece.
    ///
    /// ```
    /// use leapers::{Board, Shape, Solver};
    ///
    /// let board = Board::from(Shape::CHESS).with_blocked([(1, 4)])?;
    /// let rook = Solver::for_moves("rook".parse()?, board);
    /// assert_eq!(rook.distance((1, 1), (1, 8))?, Some(3));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    pub fn for_moves(moves: Moves, board: impl Into<Board>) -> Self {
        let graph = Graph::new(moves, board.into());
        let shared = Shared {
            formula: OnceLock::new(),
            graph,
            cache: cache::Cache::default(),
            quick_rows: OnceLock::new(),
            bezout: OnceLock::new(),
            hazards: OnceLock::new(),
        };
        Self { shared: Arc::new(shared), method: Method::Auto, progress: None }
    }

    /// Uses this method, or refuses where it cannot answer.
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Lets another thread watch or cancel long jobs.
    #[must_use]
    pub fn with_progress(self, progress: &Progress) -> Self {
        Self { progress: Some(progress.clone()), ..self }
    }

    /// The piece, whatever its kind.
    pub fn moves(&self) -> &Moves {
        self.graph().moves()
    }

    /// The leaper that makes the piece's longest step: for one (a,b) leaper, the piece itself.
    pub fn piece(&self) -> Piece {
        self.graph().traits().leaper.unwrap_or_else(|| self.moves().longest_leaper())
    }

    /// The board.
    pub fn board(&self) -> &Board {
        self.graph().board()
    }

    /// The method that was asked for.
    pub fn method(&self) -> Method {
        self.method
    }

    /// Whether a distance from this square takes no search, and so comes within a microsecond or so.
    pub fn has_formula(&self, from: impl Into<Square>) -> bool {
        let start = self.board().admit(from.into(), "start");
        let is_planned = |from| self.plan(from, Question::Distance) == Ok(Plan::Formula);
        start.is_ok_and(|from| self.formula().leaper().is_some() && is_planned(from))
    }

    /// A solver for the same piece with every square free, which is cancelled with this one.
    fn without_blocks(&self) -> Self {
        Self::for_moves(self.moves().clone(), self.board().without_blocks())
            .with_progress(&self.progress())
    }

    /// The start that stands for all, where a choice is made for many.
    pub(crate) fn origin(&self) -> Point {
        self.board().origin().map(i128::from)
    }

    /// The board's squares, or `u64::MAX` if there are more.
    fn area(&self) -> u64 {
        self.board().bounds().area()
    }

    pub(crate) fn graph(&self) -> &Graph {
        &self.shared.graph
    }

    pub(crate) fn formula(&self) -> &Formula {
        self.shared.formula.get_or_init(|| Formula::new(self.graph()))
    }

    fn bezout(&self) -> &Bezout {
        let piece = self.piece();
        self.shared.bezout.get_or_init(|| Bezout::new(&piece.a().into(), &piece.b().into()).into())
    }

    pub(crate) fn progress(&self) -> Progress {
        self.progress.clone().unwrap_or_default()
    }

    /// The same for a job that reports nothing, and is too short to pay for a handle of its own.
    pub(crate) fn cancellation(&self) -> &Progress {
        self.progress.as_ref().unwrap_or(Progress::idle())
    }

    pub(crate) fn admit(
        &self,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<(Point, Point)> {
        Ok((self.board().admit(from.into(), "start")?, self.board().admit(to.into(), "target")?))
    }

    fn plan(&self, from: Point, question: Question) -> Result<Plan> {
        plan::plan(&self.facts(from), question)
    }

    pub(crate) fn facts(&self, from: Point) -> Facts {
        let (board, traits) = (self.board(), self.graph().traits());
        let cost = self.formula().cost(from);
        Facts {
            method: self.method,
            blocks: Blocks::on(board),
            is_plane: board.shape() == Shape::PLANE,
            is_quadrant: board.shape() == Shape::QUADRANT,
            has_plain_leaps: board.is_flat() && traits.longest < FAR,
            has_long_rides: board.is_flat()
                && !self.graph().rides().is_empty()
                && (traits.longest == FAR || traits.degree > plan::LONG_RIDES),
            is_leaper: traits.leaper.is_some(),
            has_formula: cost.is_some(),
            preparation: cost.map_or(0, |cost| cost.preparation),
            wave_size: self.wave_size(board.bounds(), from),
            degree: traits.degree,
        }
    }

    /// The squares that a wave over `region` from this start covers, if they are within the limit.
    fn wave_size(&self, region: Rect, from: Point) -> Option<u64> {
        Some(Sublattice::new(region, self.graph().traits().factor, from).area())
            .filter(|&area| area <= limits::SEARCH_SQUARES)
    }

    /// The part of the board that so many moves could reach.
    pub(crate) fn reach(&self, start: Point, moves: Option<u64>) -> Rect {
        moves.map_or(self.board().bounds(), |moves| self.graph().reach(Rect::of(start), moves))
    }
}
