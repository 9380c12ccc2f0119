//! Many distances at once. See docs/algorithms/batches.md.
//!
//! Rows go through two passes: `direct` answers those that need no search, and `grouped` the rest.
//! `one_solver` runs both for one piece on one board, and [`Batch`] for rows that have their own.

mod direct;
mod ends;
mod grouped;
mod one_solver;
mod refusals;
mod searcher;
mod solvers;
#[cfg(test)]
mod tests;

use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::plan::Blocks;
use super::plan::batch::{SMALL_BOARD, allows_formula, serves_all_boards};
use crate::costs::{MOMENT, QUICK_ROW};
use crate::formula::columns::{DEFERRED, Pair, defer_all, entry};
use crate::formula::leaper::{self, lanes};
use crate::{Board, Method, Moves, Progress, Queries, Result, Shape, Solver};
use ends::Ends;
use one_solver::{check_lengths, deferred_rows, in_chunks};
pub use refusals::RowError;
use refusals::{OnError, Refusals};
use solvers::{Key, Solvers};

/// With fewer rows of a piece on one board in a chunk, a bare formula beats finding a solver.
const FEW_ROWS: usize = 3;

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
    solvers: Mutex<Solvers>,
}

impl Batch {
    /// What [`run_past_errors`](Self::run_past_errors) writes for a row that is refused.
    pub const REFUSED: i64 = refusals::REFUSED;

    /// A batch on this board. Rows with a shape of their own keep its base, its wrapping and its
    /// blocked squares.
    pub fn new(board: impl Into<Board>) -> Self {
        let (progress, solvers) = Default::default();
        Self { board: board.into(), method: Method::Auto, progress, solvers }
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
        moves.leaper().map_or_else(|| self.solvers().enlist(moves), |piece| [piece.a(), piece.b()])
    }

    /// Writes each row's distance to `out`, or -1 where there is no route.
    ///
    /// Fails with the first row that is refused. Every row before it has its answer.
    pub fn run(&self, queries: Queries, out: &mut [i64]) -> Result<(), RowError> {
        self.answer(queries, out, OnError::Stop).map(drop)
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
        self.answer(queries, out, OnError::GoOn)
    }

    /// Answers the rows if none is refused and none is left to search for, and says whether it did.
    ///
    /// This lets a caller answer small runs while they are in the processor's cache, and gather
    /// them for [`run`](Self::run) only when there are searches to share.
    #[doc(hidden)]
    pub fn run_without_search(&self, queries: Queries, out: &mut [i64]) -> bool {
        let own_shape = [self.board.shape()];
        let Ok(queries) = checked(queries, &own_shape, out.len()) else { return false };
        let any_left = match self.only_solver(queries) {
            Some((key, solver)) => {
                let any_left = solver.answer_chunks(ends(queries), out);
                self.measure(key, &solver);
                any_left
            }
            None => self.answer_chunks(queries, out),
        };
        !any_left
    }

    /// Whether so many rows on the batch's own board are sure to take only a few milliseconds.
    #[doc(hidden)]
    pub fn is_quick(&self, rows: usize) -> bool {
        self.board.is_empty_plane()
            && self.allows_formula()
            && self.solvers().has_only_leapers()
            && rows as u64 <= MOMENT / QUICK_ROW
    }

    fn answer(
        &self,
        queries: Queries,
        out: &mut [i64],
        on_error: OnError,
    ) -> Result<Vec<RowError>, RowError> {
        let (own_shape, refusals) = ([self.board.shape()], Refusals::new(on_error));
        let queries = checked(queries, &own_shape, out.len())?;
        if let Some((key, solver)) = self.only_solver(queries) {
            solver.answer_rows(ends(queries), out, &refusals);
            self.measure(key, &solver);
        } else if self.answer_chunks(queries, out) {
            self.answer_deferred(queries, out, &refusals);
        }
        refusals.finish()
    }

    /// The solver for all rows, if they have one valid piece and one valid board.
    fn only_solver(&self, queries: Queries) -> Option<(Key, Solver)> {
        let (&[piece], &[shape]) = (queries.pieces, queries.shapes) else { return None };
        let key = Key { piece, shape };
        Some((key, self.solver(key).ok()?))
    }

    /// The first pass, for rows with pieces or boards of their own. Says whether any row is left.
    fn answer_chunks(&self, queries: Queries, out: &mut [i64]) -> bool {
        let chunk =
            |first, out: &mut [i64]| self.answer_chunk(queries.slice(first, out.len()), out);
        in_chunks(out, &self.progress, chunk)
    }

    fn answer_chunk(&self, queries: Queries, out: &mut [i64]) -> bool {
        let has_lanes = self.allows_formula() && self.board.is_flat() && !self.board.is_grid();
        let any_left = match has_lanes {
            true => lanes::distances(queries, self.board.base(), out),
            false => defer_all(out),
        };
        if !any_left {
            return false;
        }
        let left = (0..out.len()).filter(|&index| out[index] == DEFERRED);
        let (mut starts, mut targets, mut found) = (Vec::new(), Vec::new(), Vec::new());
        for (&key, rows) in &by_key(queries, left) {
            let mut by_bare_formula = |&index: &usize| {
                self.bare_formula(queries, index).map(|moves| out[index] = moves).is_some()
            };
            if has_lanes && rows.len() < FEW_ROWS && rows.iter().all(&mut by_bare_formula) {
                continue;
            }
            let Ok(solver) = self.solver(key) else { continue };
            gather(queries.starts, rows, &mut starts);
            gather(queries.targets, rows, &mut targets);
            found.resize(rows.len(), DEFERRED);
            solver.answer_directly(Ends { starts: &starts, targets: &targets }, &mut found);
            rows.iter().zip(&found).for_each(|(&index, &distance)| out[index] = distance);
            self.measure(key, &solver);
        }
        out.contains(&DEFERRED)
    }

    /// A row's distance or -1, if a formula gives it with nothing prepared for the row's board.
    /// The board must be flat and empty.
    fn bare_formula(&self, queries: Queries, index: usize) -> Option<i64> {
        let key = key(queries, index);
        let board = self.board.with_shape(key.shape).ok()?;
        let [from, to] = ends(queries).row(index).map(|end| board.admit(end.into(), "end").ok());
        let (from, to) = (from?, to?);
        let Some(piece) = key.leaper() else {
            let plane = self.solver(Key { shape: Shape::PLANE, ..key }).ok()?;
            let formula = Some(plane.formula()).filter(|it| serves_all_boards(it.cost(from)))?;
            return formula
                .distance_on(board.bounds(), (from, to), &self.progress)?
                .try_into()
                .ok();
        };
        let formula = leaper::Formula::new(piece, board.bounds());
        formula.is_exact(from).then(|| formula.bound(from, to).unwrap_or(-1))?.try_into().ok()
    }

    /// The second pass, for rows with pieces or boards of their own.
    fn answer_deferred(&self, queries: Queries, out: &mut [i64], refusals: &Refusals) {
        let answer = |(&key, rows): (&Key, &Vec<usize>)| -> Vec<(usize, i64)> {
            let solver = match self.solver(key) {
                Ok(solver) => solver,
                Err(error) => {
                    return rows.iter().map(|&i| (i, refusals.refuse(i, error.clone()))).collect();
                }
            };
            let found = solver.answer_in_groups(ends(queries), rows, refusals);
            self.measure(key, &solver);
            found.iter().map(|row| (row.index, row.distance)).collect()
        };
        let left = deferred_rows(out, refusals, &self.progress);
        let groups = by_key(queries, left);
        let (small, large): (Vec<_>, Vec<_>) =
            groups.iter().partition(|(key, _)| key.shape.bounds(0).area() <= SMALL_BOARD);
        let found: Vec<_> = small.into_par_iter().map(answer).collect();
        for (index, distance) in found.into_iter().chain(large.into_iter().map(answer)).flatten() {
            out[index] = distance;
        }
    }

    fn allows_formula(&self) -> bool {
        allows_formula(self.method, Blocks::on(&self.board))
    }

    fn solver(&self, key: Key) -> Result<Solver> {
        let kept = self.solvers().get(key);
        let solver = match kept {
            Some(solver) => solver,
            None => {
                let moves = self.solvers().moves(key.piece)?;
                let solver = Solver::new(moves, self.board.with_shape(key.shape)?);
                self.solvers().insert(key, solver)
            }
        };
        Ok(solver.with_method(self.method).with_progress(&self.progress))
    }

    /// Notes what a solver has come to keep, so that all together stay within the limit.
    fn measure(&self, key: Key, solver: &Solver) {
        match solver.cache().bytes() {
            0 => {}
            bytes => self.solvers().measure(key, bytes),
        }
    }

    fn solvers(&self) -> MutexGuard<'_, Solvers> {
        self.solvers.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The queries with a column of shapes, if each column fits so many rows.
fn checked<'a>(
    queries: Queries<'a>,
    own_shape: &'a [Shape],
    rows: usize,
) -> Result<Queries<'a>, RowError> {
    let shapes = if queries.shapes.is_empty() { own_shape } else { queries.shapes };
    let Queries { pieces, starts, targets, .. } = queries;
    check_lengths(&[pieces.len(), shapes.len(), starts.len(), targets.len()], rows)?;
    Ok(Queries { shapes, ..queries })
}

fn ends(queries: Queries<'_>) -> Ends<'_> {
    Ends { starts: queries.starts, targets: queries.targets }
}

fn key(queries: Queries, index: usize) -> Key {
    Key { piece: entry(queries.pieces, index), shape: entry(queries.shapes, index) }
}

/// Sorts rows by their piece and board.
fn by_key(queries: Queries, rows: impl IntoIterator<Item = usize>) -> FxHashMap<Key, Vec<usize>> {
    let mut groups = FxHashMap::<Key, Vec<usize>>::default();
    rows.into_iter().for_each(|index| groups.entry(key(queries, index)).or_default().push(index));
    groups
}

fn gather(column: &[Pair], rows: &[usize], into: &mut Vec<Pair>) {
    into.clear();
    into.extend(rows.iter().map(|&index| entry(column, index)));
}
