//! Many distances at once.

mod searched;

use std::collections::hash_map::Entry;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::formula::leaper::lanes::{self, DEFERRED, Pair};
use crate::solver::plan::{Plan, Question};
use crate::{Board, Error, Method, Moves, Piece, Progress, Queries, Result, Shape, Solver};
use searched::Fields;

/// Rows given to a thread at a time: a few dozen microseconds of work in the lanes.
const CHUNK: usize = 4096;

/// In place of a leap, marks a piece whose other entry is its number among the enlisted ones.
const ENLISTED: i64 = i64::MIN + 1;

/// The solvers that a thread keeps.
const KEPT_SOLVERS: usize = 1024;

/// The first row of a batch that was refused. Every row before it has its answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("row {index}: {error}")]
pub struct RowError {
    /// Counted from 0.
    pub index: usize,
    /// Why the row was refused.
    pub error: Error,
}

/// Answers columns of queries in vector lanes and on all of `rayon`'s threads.
///
/// The answers do not depend on the lanes or the threads. Queries that share an end on a
/// searched board share one search.
///
/// ```
/// use leapers::{Batch, Queries, Shape};
///
/// let queries = Queries {
///     pieces: &[[1, 2], [2, 3], [1, 3]],
///     shapes: &[], // the batch's own board
///     starts: &[[0, 0]],
///     targets: &[[7, 7], [1_000_000_000, 0], [1, 0]],
/// };
/// let mut distances = [0; 3];
/// Batch::new(Shape::PLANE).run(queries, &mut distances)?;
/// assert_eq!(distances, [6, 333_333_334, -1]);
/// # Ok::<(), leapers::RowError>(())
/// ```
#[derive(Debug)]
pub struct Batch {
    board: Board,
    method: Method,
    progress: Progress,
    fields: Fields,
    enlisted: Mutex<Vec<Moves>>,
}

/// A piece on a board.
type Game = (Pair, Shape);

/// A row that the lanes have left.
struct Row {
    game: Game,
    ends: [Pair; 2],
    index: usize,
}

impl Batch {
    /// A batch on this board. Rows with a shape of their own keep its base and blocked squares.
    pub fn new(board: impl Into<Board>) -> Self {
        Self {
            board: board.into(),
            method: Method::Auto,
            progress: Progress::default(),
            fields: Fields::default(),
            enlisted: Mutex::default(),
        }
    }

    /// Uses this method, or refuses the rows that it cannot answer.
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Lets another thread cancel the batch.
    #[must_use]
    pub fn with_progress(self, progress: &Progress) -> Self {
        Self { progress: progress.clone(), ..self }
    }

    /// The entry of [`Queries::pieces`] that stands for this piece in this batch.
    /// For one (a,b) leaper it is `[a, b]`.
    pub fn enlist(&self, moves: &Moves) -> Pair {
        if let Some(piece) = moves.leaper() {
            return [piece.a(), piece.b()];
        }
        let mut enlisted = self.enlisted.lock().unwrap_or_else(PoisonError::into_inner);
        let number = enlisted.iter().position(|known| known == moves).unwrap_or_else(|| {
            enlisted.push(moves.clone());
            enlisted.len() - 1
        });
        [ENLISTED, number as i64]
    }

    /// Writes each row's distance to `out`, or -1 where there is no route.
    pub fn run(&self, queries: Queries, out: &mut [i64]) -> Result<(), RowError> {
        let own = [self.board.shape()];
        let queries =
            if queries.shapes.is_empty() { Queries { shapes: &own, ..queries } } else { queries };
        let lengths = [
            queries.pieces.len(),
            queries.shapes.len(),
            queries.starts.len(),
            queries.targets.len(),
        ];
        if let Some(len) = lengths.into_iter().find(|&len| len != 1 && len != out.len()) {
            let error =
                Error::Invalid(format!("a column has {len} entries, for {} answers", out.len()));
            return Err(RowError { index: 0, error });
        }
        let chunk =
            |(number, out): (usize, &mut [i64])| self.answer_directly(queries, number * CHUNK, out);
        let outcomes: Vec<_> = if out.len() <= CHUNK {
            vec![chunk((0, out))]
        } else {
            out.par_chunks_mut(CHUNK).enumerate().map(chunk).collect()
        };
        let searches = outcomes.iter().any(|outcome| *outcome != Ok(false));
        let refused = outcomes.into_iter().find_map(Result::err);
        if searches {
            let good = refused.as_ref().map_or(out.len(), |refused| refused.index);
            self.answer_by_search(queries, &mut out[..good])?;
        }
        refused.map_or(Ok(()), Err)
    }

    fn solver(&self, ([a, b], shape): Game) -> Result<Solver> {
        let enlisted = self.enlisted.lock().unwrap_or_else(PoisonError::into_inner);
        let known = enlisted.get(b as usize).filter(|_| a == ENLISTED).cloned();
        let moves = known.map_or_else(|| Piece::new(a, b).map(Moves::from), Ok)?;
        Ok(Solver::for_moves(moves, self.board.with_shape(shape)?).with_method(self.method))
    }

    /// Answers the rows from `first` on that need no search, and says whether any is left.
    fn answer_directly(
        &self,
        queries: Queries,
        first: usize,
        out: &mut [i64],
    ) -> Result<bool, RowError> {
        let queries = queries.slice(first, out.len());
        self.progress.check().map_err(|error| RowError { index: first, error })?;
        let is_plain = !self.board.has_blocks() && !self.board.is_grid() && self.board.is_flat();
        if !(is_plain && matches!(self.method, Method::Auto | Method::Formula)) {
            out.fill(DEFERRED);
        } else if !lanes::distances(queries, self.board.base(), out) {
            return Ok(false);
        }
        let mut solvers = FxHashMap::default();
        let mut answer = |row: Row| {
            self.progress.check()?;
            if solvers.len() > KEPT_SOLVERS {
                solvers.clear();
            }
            let solver = match solvers.entry(row.game) {
                Entry::Occupied(kept) => kept.into_mut(),
                Entry::Vacant(slot) => slot.insert(self.solver(row.game)?),
            };
            let ends = solver.admit(row.ends[0], row.ends[1])?;
            match solver.plan(ends.0, Question::Distance)? {
                Plan::Formula | Plan::Gaussian => solver.find(ends, false)?.number(),
                _ => Ok(DEFERRED),
            }
        };
        for (index, slot) in out.iter_mut().enumerate().filter(|(_, slot)| **slot == DEFERRED) {
            *slot = answer(row(queries, index))
                .map_err(|error| RowError { index: first + index, error })?;
        }
        Ok(out.contains(&DEFERRED))
    }
}

fn row(queries: Queries, index: usize) -> Row {
    let Queries { pieces, shapes, starts, targets } = queries.slice(index, 1);
    let [a, b] = pieces[0].map(i64::saturating_abs);
    let piece = if pieces[0][0] == ENLISTED { pieces[0] } else { [a.min(b), a.max(b)] };
    Row { game: (piece, shapes[0]), ends: [starts[0], targets[0]], index }
}
