//! Many distances at once. See docs/algorithms/batches.md.

mod boards;
mod direct;
mod games;
mod groups;
mod refusals;
mod rows;
mod searched;
#[cfg(test)]
mod tests;

use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

use super::plan::Blocks;
use super::plan::keeping::Demand;
use super::plan::rows::{allows_formula, is_small_board};
use crate::formula::columns::{DEFERRED, Pair, entry};
use crate::formula::leaper::lanes;
use crate::{Board, Method, Moves, Progress, Queries, Result, Solver};
use games::{Game, Games};
use groups::Groups;
pub use refusals::RowError;
use refusals::{OnError, Refusals};
use rows::{Ends, check_lengths, in_chunks};

/// With fewer rows of one game in a chunk, the bare formula is quicker than finding a solver.
const FEW_ROWS: usize = 3;

/// What becomes of the rows that need a search.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Searches {
    Run,
    Leave,
}

/// Answers columns of queries in vector lanes and on all of `rayon`'s threads.
///
/// The answers do not depend on the lanes or the threads. Queries that share an end on a
/// searched board share one search. A batch keeps a [`Solver`] for each piece and board, with
/// whatever tables its rows have paid for, so keep the batch for the next run.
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
    games: Mutex<Games>,
}

impl Batch {
    /// What [`run_past_errors`](Self::run_past_errors) writes for a row that is refused.
    pub const REFUSED: i64 = refusals::REFUSED;

    /// A batch on this board. Rows with a shape of their own keep its base, its wrapping and its
    /// blocked squares.
    pub fn new(board: impl Into<Board>) -> Self {
        let (progress, games) = Default::default();
        Self { board: board.into(), method: Method::Auto, progress, games }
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
        moves.leaper().map_or_else(|| self.games().enlist(moves), |piece| [piece.a(), piece.b()])
    }

    /// Writes each row's distance to `out`, or -1 where there is no route.
    ///
    /// Fails with the first row that is refused. Every row before it has its answer.
    pub fn run(&self, queries: Queries, out: &mut [i64]) -> Result<(), RowError> {
        self.answer(queries, out, OnError::Stop, Searches::Run).map(drop)
    }

    /// Like [`run`](Self::run), but goes on past the rows that are refused, and returns them in
    /// order. Fails only if the columns differ in length, or the batch is cancelled.
    ///
    /// ```
    /// use leapers::{Batch, Queries, Shape};
    ///
    /// let targets = &[[9, 9], [8, 8]];
    /// let queries = Queries { pieces: &[[1, 2]], shapes: &[], starts: &[[1, 1]], targets };
    /// let mut distances = [0; 2];
    /// let refused = Batch::new(Shape::CHESS).run_past_errors(queries, &mut distances)?;
    /// assert_eq!((distances, refused[0].index), ([Batch::REFUSED, 6], 0));
    /// # Ok::<(), leapers::RowError>(())
    /// ```
    pub fn run_past_errors(
        &self,
        queries: Queries,
        out: &mut [i64],
    ) -> Result<Vec<RowError>, RowError> {
        self.answer(queries, out, OnError::GoOn, Searches::Run)
    }

    /// Answers the rows if none is refused and none needs a search, and says whether it did.
    ///
    /// This lets a caller answer small runs while they are in the processor's cache, and gather
    /// them for [`run`](Self::run) only when there are searches to share.
    pub fn run_without_search(&self, queries: Queries, out: &mut [i64]) -> bool {
        self.answer(queries, out, OnError::Stop, Searches::Leave).is_ok()
            && !out.iter().fold(false, |any, &distance| any | (distance == DEFERRED))
    }

    fn answer(
        &self,
        queries: Queries,
        out: &mut [i64],
        on_error: OnError,
        searches: Searches,
    ) -> Result<Vec<RowError>, RowError> {
        let own = [self.board.shape()];
        let shapes = if queries.shapes.is_empty() { &own } else { queries.shapes };
        let queries @ Queries { pieces, starts, targets, .. } = Queries { shapes, ..queries };
        check_lengths(&[pieces.len(), shapes.len(), starts.len(), targets.len()], out.len())?;
        let (ends, refusals) = (Ends { starts, targets }, Refusals::new(on_error));
        if let (&[piece], &[shape]) = (pieces, shapes)
            && let Ok(solver) = self.solver(Game { piece, shape })
        {
            if solver.begin_rows(ends, out, &refusals) && searches == Searches::Run {
                solver.finish_rows(ends, out, &refusals);
            }
            self.measure(Game { piece, shape }, &solver);
        } else {
            let chunk = |first, out: &mut [i64]| self.answer_chunk(queries, first, out, &refusals);
            if in_chunks(out, &refusals, &self.progress, chunk) && searches == Searches::Run {
                self.answer_by_search(queries, out, &refusals);
            }
        }
        refusals.finish()
    }

    /// Answers the rows from `first` on that need no search, and says whether any is left.
    fn answer_chunk(
        &self,
        queries: Queries,
        first: usize,
        out: &mut [i64],
        refusals: &Refusals,
    ) -> bool {
        let queries = queries.slice(first, out.len());
        let is_bare = self.board.is_flat() && !self.board.is_grid();
        let by_formula = is_bare && allows_formula(self.method, Blocks::on(&self.board));
        if !by_formula {
            out.fill(DEFERRED);
        } else if !lanes::distances(queries, self.board.base(), out) {
            return false;
        }
        let (mut starts, mut targets, mut found) = (Vec::new(), Vec::new(), Vec::new());
        for (game, rows) in left_by_game(queries, out, |_| true).iter() {
            if by_formula && rows.len() < FEW_ROWS && self.answer_without_solver(queries, rows, out)
            {
                continue;
            }
            let solver = match self.solver(game) {
                Ok(solver) => solver,
                Err(error) => {
                    rows.iter().for_each(|&i| out[i] = refusals.refuse(first + i, error.clone()));
                    continue;
                }
            };
            gather(queries.starts, rows, &mut starts);
            gather(queries.targets, rows, &mut targets);
            found.resize(rows.len(), DEFERRED);
            let (ends, count) = (Ends { starts: &starts, targets: &targets }, rows.len() as u64);
            solver.note_demand(Demand { rows: count, searches: 0 });
            solver.answer_directly(ends, &mut found, count, refusals, |i| first + rows[i]);
            rows.iter().zip(&found).for_each(|(&index, &distance)| out[index] = distance);
            self.measure(game, &solver);
        }
        out.contains(&DEFERRED)
    }

    fn answer_by_search(&self, queries: Queries, out: &mut [i64], refusals: &Refusals) {
        let ends = Ends { starts: queries.starts, targets: queries.targets };
        let answer = |(game, rows): (Game, &[usize])| match self.solver(game) {
            Ok(solver) => {
                let found: Vec<_> = solver.answer_by_search(ends, rows, refusals).collect();
                self.measure(game, &solver);
                found
            }
            Err(error) => rows.iter().map(|&i| (i, refusals.refuse(i, error.clone()))).collect(),
        };
        let groups = left_by_game(queries, out, |index| refusals.wants(index));
        let (small, large): (Vec<_>, Vec<_>) =
            groups.iter().partition(|(game, _)| is_small_board(game.shape));
        let found: Vec<_> = small.into_par_iter().map(answer).collect();
        for (index, distance) in found.into_iter().chain(large.into_iter().map(answer)).flatten() {
            out[index] = distance;
        }
    }

    fn solver(&self, game: Game) -> Result<Solver> {
        let kept = self.games().get(game);
        let solver = match kept {
            Some(solver) => solver,
            None => {
                let moves = self.games().moves(game.piece)?;
                let solver = Solver::for_moves(moves, self.board.with_shape(game.shape)?);
                self.games().insert(game, solver)
            }
        };
        Ok(solver.with_method(self.method).with_progress(&self.progress))
    }

    fn measure(&self, game: Game, solver: &Solver) {
        match solver.cache().bytes() {
            0 => {}
            bytes => self.games().measure(game, bytes),
        }
    }

    fn games(&self) -> MutexGuard<'_, Games> {
        self.games.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn game(queries: Queries, index: usize) -> Game {
    Game { piece: entry(queries.pieces, index), shape: entry(queries.shapes, index) }
}

/// The deferred rows that are wanted, by piece and board.
fn left_by_game(queries: Queries, out: &[i64], wants: impl Fn(usize) -> bool) -> Groups<Game> {
    let left = (0..out.len()).filter(|&index| out[index] == DEFERRED && wants(index));
    Groups::new(left, |index| game(queries, index))
}

fn gather(column: &[Pair], rows: &[usize], into: &mut Vec<Pair>) {
    into.clear();
    into.extend(rows.iter().map(|&index| entry(column, index)));
}
