//! A piece on a board, and the questions that can be asked of it.
//!
//! For each question, `plan` gives the attempts to make, and the file of the question's name makes
//! them. `guided` and `crossing` hold the attempts of a distance that a formula guides, and `cache`
//! what is kept between queries.

mod batch;
mod cache;
mod count;
mod crossing;
mod distance;
mod growth;
mod guided;
mod histogram;
mod map;
mod nearest;
pub(crate) mod plan;
mod routes;
mod stopwatch;
mod survey;
mod viewpoint;

use std::sync::{Arc, OnceLock};

pub use batch::{Batch, RowError};
pub use count::Count;
pub use map::Map;
use plan::Facts;
pub use routes::Routes;
pub(crate) use survey::check_survey_size;
pub use survey::{Means, Survey};

use crate::board::{Rect, Sublattice};
use crate::error::refuse;
use crate::formula::Formula;
use crate::gaussian::Bezout;
use crate::graph::Graph;
use crate::search::far::Obstacles;
use crate::search::tiles::{self, Direction};
use crate::square::Point;
use crate::{Board, Method, Moves, Piece, Progress, Result, Square, limits};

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

/// What a solver's clones share. All but the graph is made when it is first needed.
#[derive(Debug)]
struct Shared {
    graph: Graph,
    formula: OnceLock<Formula>,
    cache: cache::Cache,
    quick_rows: OnceLock<u64>,
    bezout: OnceLock<Box<Bezout>>,
    obstacles: OnceLock<Result<Obstacles>>,
}

impl Solver {
    /// The solver for a [`Piece`], or for any [`Moves`].
    pub fn new(piece: impl Into<Moves>, board: impl Into<Board>) -> Self {
        Self::for_moves(piece.into(), board)
    }

    /// Like [`new`](Self::new), but it names the type, so that a piece can be parsed in place.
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
            graph,
            formula: OnceLock::new(),
            cache: cache::Cache::default(),
            quick_rows: OnceLock::new(),
            bezout: OnceLock::new(),
            obstacles: OnceLock::new(),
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

    /// The piece, if it is one (a,b) leaper.
    pub fn piece(&self) -> Option<Piece> {
        self.moves().leaper()
    }

    /// The board.
    pub fn board(&self) -> &Board {
        self.graph().board()
    }

    /// The method that was asked for.
    pub fn method(&self) -> Method {
        self.method
    }

    /// Whether a leaper's closed form gives the distances from this square.
    #[doc(hidden)]
    pub fn has_formula(&self, from: impl Into<Square>) -> bool {
        let Ok(start) = self.board().admit(from.into(), "start") else { return false };
        let attempt = plan::distance::named(&self.facts(start));
        self.formula().leaper().is_some() && attempt == Ok(plan::distance::Attempt::Formula)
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

    /// The graph that a search in this direction follows.
    fn graph_running(&self, direction: Direction) -> &Graph {
        if direction == Direction::Forward { self.graph() } else { self.graph().reversed() }
    }

    pub(crate) fn formula(&self) -> &Formula {
        self.shared.formula.get_or_init(|| Formula::new(self.graph()))
    }

    /// The leaper that the piece is on the empty board, where a plan has found that it is one.
    fn leaper(&self) -> Result<Piece> {
        match self.graph().traits().leaper {
            Some(piece) => Ok(piece),
            None => refuse!(Internal, "a leaper's method was planned for another piece"),
        }
    }

    fn bezout(&self) -> Result<&Bezout> {
        let piece = self.leaper()?;
        let prepare = || Bezout::new(&piece.a().into(), &piece.b().into()).into();
        Ok(self.shared.bezout.get_or_init(prepare))
    }

    /// The handle that a long job reports to.
    pub(crate) fn progress(&self) -> Progress {
        self.progress.clone().unwrap_or_default()
    }

    /// The same for a job that reports nothing, and is too short to pay for a handle of its own.
    pub(crate) fn cancellation(&self) -> &Progress {
        self.progress.as_ref().unwrap_or(Progress::idle())
    }

    /// Checks that both ends are free squares of the board.
    pub(crate) fn admit(
        &self,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<(Point, Point)> {
        Ok((self.board().admit(from.into(), "start")?, self.board().admit(to.into(), "target")?))
    }

    /// Checks the starts or the targets of a question that has several.
    pub(crate) fn admit_all(
        &self,
        squares: impl IntoIterator<Item = impl Into<Square>>,
        role: &str,
    ) -> Result<Vec<Point>> {
        let squares = squares.into_iter().map(|square| self.board().admit(square.into(), role));
        match squares.collect::<Result<Vec<_>>>()? {
            none if none.is_empty() => refuse!(Invalid, "at least one {role} is needed"),
            squares => Ok(squares),
        }
    }

    /// What the plans need to know, for questions from this square.
    #[inline]
    pub(crate) fn facts(&self, from: Point) -> Facts {
        Facts::new(self.method, self.graph(), from, || self.formula().cost(from))
    }

    /// The facts that hold from all these ends. A common factor can give each a board of its own.
    fn facts_from_all(&self, ends: &[Point]) -> Facts {
        let mut facts = self.facts(ends[0]);
        if ends.len() > 1 && self.graph().traits().factor > 1 {
            let bounds = self.board().bounds();
            let squares = tiles::lattice(self.graph(), bounds, ends).area();
            facts.wave_size =
                facts.wave_size.and(Some(squares)).filter(|&all| all <= limits::SEARCH_SQUARES);
            facts.wave = facts.wave_over(bounds, squares);
            facts.has_formula &= ends.iter().all(|&end| self.formula().cost(end).is_some());
        }
        facts
    }

    /// The squares that a wave over `region` from this start covers, if they are within the limit.
    fn wave_size(&self, region: Rect, from: Point) -> Option<u64> {
        Some(Sublattice::new(region, self.graph().traits().factor, from).area())
            .filter(|&area| area <= limits::SEARCH_SQUARES)
    }

    /// The part of the board that so many moves could reach from these starts.
    pub(crate) fn reach(&self, starts: &[Point], moves: Option<u64>) -> Rect {
        moves.map_or(self.board().bounds(), |moves| self.graph().reach(Rect::around(starts), moves))
    }
}
