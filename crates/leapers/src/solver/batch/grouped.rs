//! The second pass over a batch's rows: those that are left, in groups that share an end.
//!
//! The rows are grouped by start, or by target if that makes fewer groups, and the groups are dealt
//! out to the threads in parts. `searcher` answers each part.

use std::sync::{Mutex, OnceLock, PoisonError};

use rayon::prelude::*;

use super::ends::Ends;
use super::refusals::Refusals;
use super::searcher::Searcher;
use crate::formula::columns::DEFERRED;
use crate::search::tiles::Tiling;
use crate::solver::plan::Facts;
use crate::solver::plan::batch::uses_threads;
use crate::solver::plan::cache::Usage;
use crate::solver::plan::groups::Pace;
use crate::solver::stopwatch::Stopwatch;
use crate::solver::viewpoint::Viewpoint;
use crate::{Result, Solver, Square};

/// The groups are dealt out to the threads in about so many parts.
pub const PARTS: usize = 256;

pub struct Row {
    /// The end that it may share, and its other end, as a [`Viewpoint`] splits them.
    pub end: Square,
    pub other: Square,
    /// Its place in the batch.
    pub index: usize,
    /// `DEFERRED` until the row is answered or refused, and -1 if it has no route.
    pub distance: i64,
}

/// What all groups of one pass have in common.
pub struct Pass<'a> {
    pub solver: &'a Solver,
    pub facts: Facts,
    pub view: Viewpoint,
    pub groups: u64,
    pub uses_threads: bool,
    pub refusals: &'a Refusals,
    /// The board as waves need it, unless the moves have a common factor.
    tiling: OnceLock<Result<Tiling>>,
    measured: Mutex<Measured>,
}

/// What the parts of a pass have taken so far.
#[derive(Clone, Copy, Default)]
struct Measured {
    pace: Pace,
    /// Whether the solver had a table at that pace.
    has_table: bool,
    done: Usage,
    rows_left: u64,
}

impl Solver {
    /// Answers or refuses the rows with these indices, and returns them in any order.
    pub(super) fn answer_in_groups(
        &self,
        ends: Ends,
        indices: &[usize],
        refusals: &Refusals,
    ) -> Vec<Row> {
        let all_ends = indices.iter().map(|&index| ends.row(index));
        let (view, _) = Viewpoint::with_fewer_ends(self.board(), all_ends);
        let row = |&index: &usize| {
            let ((end, other), [from, to]) = (view.split(ends.row(index)), ends.row(index));
            let refusal = self.admit(from, to).err();
            let distance = refusal.map_or(DEFERRED, |error| refusals.refuse(index, error));
            Row { end, other, index, distance }
        };
        let mut rows: Vec<_> = indices.iter().map(row).collect();
        let (facts, rows_left) = (self.facts(self.origin()), rows.len() as u64);
        let uses_threads = uses_threads(&facts, rows_left);
        if uses_threads {
            rows.par_sort_unstable_by_key(|row| row.end);
        } else {
            rows.sort_unstable_by_key(|row| row.end);
        }
        let pass = Pass {
            solver: self,
            facts,
            view,
            groups: rows.chunk_by(|one, next| one.end == next.end).count() as u64,
            uses_threads,
            refusals,
            tiling: OnceLock::new(),
            measured: Measured { rows_left, ..Measured::default() }.into(),
        };
        if uses_threads {
            parts(&mut rows).into_par_iter().with_max_len(1).for_each(|part| pass.answer(part));
        } else {
            parts(&mut rows).into_iter().for_each(|part| pass.answer(part));
        }
        rows
    }
}

/// Cuts sorted rows into parts of whole groups.
fn parts(mut rows: &mut [Row]) -> Vec<&mut [Row]> {
    let (full_size, mut parts) = (rows.len().div_ceil(PARTS), Vec::new());
    // Whether a table would pay is judged before each part, so the first parts are small.
    let mut size = 1;
    while let Some(last) = rows[..size.min(rows.len())].last().map(|row| row.end) {
        size = full_size.min(2 * size);
        let len = rows.partition_point(|row| row.end <= last);
        parts.extend(rows.split_off_mut(..len));
    }
    parts
}

impl Pass<'_> {
    /// Answers one part, and adds what it took to the measurements.
    fn answer(&self, part: &mut [Row]) {
        let measured = || self.measured.lock().unwrap_or_else(PoisonError::into_inner);
        let before = *measured();
        let (cache, expected) = (self.solver.cache(), before.done.forecast(before.rows_left));
        self.solver.make_table_if_it_pays(expected);
        let (credit, has_table) =
            (cache.usage().plus(expected).work, self.solver.table().is_some());
        let mut pace = if has_table == before.has_table { before.pace } else { Pace::default() };

        let (stopwatch, shared_before) = (Stopwatch::start(), pace.shared_work());
        match self.solver.graph().traits().factor {
            ..=1 => Searcher::new(self, &self.tiling, credit, &mut pace).answer(part),
            factor => {
                // The ends of each class reach squares of their own, and so need a tiling each.
                let class = |row: &Row| row.end.map(|z| z.rem_euclid(factor));
                part.sort_by_key(class);
                for rows in part.chunk_by_mut(|one, next| class(one) == class(next)) {
                    Searcher::new(self, &OnceLock::new(), credit, &mut pace).answer(rows);
                }
            }
        }
        let shared = pace.shared_work() - shared_before;
        let usage = Usage { work: stopwatch.elapsed(), searches: part.len() as u64, shared };
        cache.add_usage(usage);
        let mut all = measured();
        let (done, rows_left) = (all.done.plus(usage), all.rows_left - usage.searches);
        *all = Measured { pace, has_table, done, rows_left };
    }
}
