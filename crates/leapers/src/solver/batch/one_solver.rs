//! The rows of one piece on one board: both passes, and how chunks are shared among threads.

use rayon::prelude::*;

use super::ends::Ends;
use super::refusals::{OnError, Refusals, RowError};
use crate::costs::QUICK_ROW;
use crate::formula::columns::{DEFERRED, Pair, count_deferred, defer_all};
use crate::solver::plan::batch::{Opening, opening, quick_rows};
use crate::solver::plan::cache::saving_on_rows;
use crate::solver::viewpoint::Viewpoint;
use crate::{Error, Method, Progress, Solver};

/// Rows given to a thread at a time: some microseconds of work in the lanes.
const CHUNK: usize = 4096;

impl Solver {
    /// Writes the distance from each start to its target, or -1 where there is no route.
    ///
    /// A column with one entry serves every row. This is [`Batch::run`](crate::Batch::run) for a
    /// piece and a board that are prepared already, and it stops at the first row that is refused.
    ///
    /// ```
    /// use leapers::{Shape, Solver};
    ///
    /// let king = Solver::for_moves("king".parse()?, Shape::CHESS);
    /// let mut distances = [0; 2];
    /// king.distances(&[[1, 1]], &[[8, 8], [3, 2]], &mut distances)?;
    /// assert_eq!(distances, [7, 2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn distances(
        &self,
        starts: &[Pair],
        targets: &[Pair],
        out: &mut [i64],
    ) -> Result<(), RowError> {
        check_lengths(&[starts.len(), targets.len()], out.len())?;
        let refusals = Refusals::new(OnError::Stop);
        self.answer_rows(Ends { starts, targets }, out, &refusals);
        refusals.finish().map(drop)
    }

    /// Whether so many distances, or one route, are sure to take no more than a few milliseconds,
    /// and so are not worth a thread of their own.
    #[doc(hidden)]
    #[inline]
    pub fn is_quick(&self, rows: usize) -> bool {
        let most = || {
            let facts = self.facts(self.origin());
            let each = || match self.formula().leaper() {
                Some(formula) => formula.is_always_exact().then_some(QUICK_ROW),
                None => Some(facts.each),
            };
            quick_rows(&facts, facts.is_formula_exact().then(each).flatten(), self.area())
        };
        let is_auto = self.method == Method::Auto;
        rows as u64 <= if is_auto { *self.shared.quick_rows.get_or_init(most) } else { most() }
    }

    /// Whether rows may gain from coming in large numbers, so that they can share searches.
    #[doc(hidden)]
    pub fn shares_searches(&self) -> bool {
        !self.board().is_empty_plane() && self.area() > 64
    }

    /// Answers or refuses every row.
    pub(super) fn answer_rows(&self, ends: Ends, out: &mut [i64], refusals: &Refusals) {
        let done = if out.len() > CHUNK { self.probe(ends, out, refusals) } else { 0 };
        if self.answer_chunks(ends.slice(done, out.len() - done), &mut out[done..]) {
            self.answer_deferred(ends, out, refusals);
        }
    }

    /// Runs the first pass on all threads, and says whether any row is left.
    pub(super) fn answer_chunks(&self, ends: Ends, out: &mut [i64]) -> bool {
        let chunk =
            |first, out: &mut [i64]| self.answer_directly(ends.slice(first, out.len()), out);
        in_chunks(out, self.cancellation(), chunk)
    }

    /// Tries the first of many chunks, to learn what is worth keeping for the others.
    /// Returns how many rows it has finished.
    fn probe(&self, ends: Ends, out: &mut [i64], refusals: &Refusals) -> usize {
        let (chunks, first) = ((out.len() / CHUNK) as u64, &mut out[..CHUNK]);
        if !self.answer_chunks(ends.slice(0, CHUNK), first) {
            return CHUNK;
        }
        let left = chunks * count_deferred(first);
        let all_rows = (0..out.len()).map(|index| ends.row(index));
        let (view, shared) = Viewpoint::with_fewer_ends(self.board(), all_rows);
        match opening(&self.facts(self.origin()), shared.len() as u64, left) {
            // Every row can be answered or refused without its field.
            Opening::Fields => shared.par_iter().for_each(|&end| {
                _ = self.keep_field(self.end(end, view.direction), self.board().bounds());
            }),
            Opening::FirstChunk => {
                self.answer_deferred(ends, &mut out[..CHUNK], refusals);
                return CHUNK;
            }
            Opening::Table => _ = self.make_table_if_it_pays(saving_on_rows(self.area(), 0, left)),
        }
        0
    }

    /// Runs the second pass.
    fn answer_deferred(&self, ends: Ends, out: &mut [i64], refusals: &Refusals) {
        let left = deferred_rows(out, refusals, self.cancellation());
        for row in self.answer_in_groups(ends, &left, refusals) {
            out[row.index] = row.distance;
        }
    }
}

pub fn check_lengths(columns: &[usize], rows: usize) -> Result<(), RowError> {
    let Some(len) = columns.iter().find(|&&len| len != 1 && len != rows) else { return Ok(()) };
    let error = Error::Invalid(format!("a column has {len} entries, for {rows} answers"));
    Err(RowError { index: 0, error })
}

/// Calls `answer` with the first row and the answers of each chunk, and says whether any call
/// left a row `DEFERRED`. Once the job is cancelled, all rows are left so.
pub fn in_chunks(
    out: &mut [i64],
    progress: &Progress,
    answer: impl Fn(usize, &mut [i64]) -> bool + Sync,
) -> bool {
    let chunk = |(number, out): (usize, &mut [i64])| match progress.check() {
        Ok(()) => answer(number * CHUNK, out),
        Err(_) => defer_all(out),
    };
    match out.len() {
        0 => false,
        1..=CHUNK => chunk((0, out)),
        _ => out.par_chunks_mut(CHUNK).enumerate().map(chunk).reduce(|| false, |x, y| x | y),
    }
}

/// The rows that are left for the second pass. If the job is cancelled, it stops at the first.
pub fn deferred_rows(out: &mut [i64], refusals: &Refusals, progress: &Progress) -> Vec<usize> {
    let mut left = (0..out.len()).filter(|&index| out[index] == DEFERRED && refusals.wants(index));
    let Err(cancelled) = progress.check() else { return left.collect() };
    if let Some(first) = left.next() {
        out[first] = refusals.refuse(first, cancelled);
    }
    Vec::new()
}
