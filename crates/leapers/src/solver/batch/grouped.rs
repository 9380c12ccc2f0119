//! The second pass over a batch's rows: those that are left, in groups that share an end.
//!
//! The rows are grouped by start, or by target if that makes fewer groups. A group's rows are
//! answered one by one, until the plan finds that one search for all the rest would be cheaper.
//! It judges by the time that rows and searches have really taken.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::ends::{Ends, Viewpoint};
use super::refusals::Refusals;
use crate::board::Rect;
use crate::costs::Work;
use crate::formula::columns::DEFERRED;
use crate::search::map::Job;
use crate::search::meet;
use crate::search::tiles::Tiling;
use crate::solver::cache::{End, Table};
use crate::solver::plan::Facts;
use crate::solver::plan::batch::{self as plan, Group, Pace, SharedSearch};
use crate::solver::plan::cache::Usage;
use crate::solver::plan::distance::Wanted;
use crate::solver::stopwatch::Stopwatch;
use crate::{Result, Solver, Square};

/// The groups are dealt out to the threads in about so many parts.
const PARTS: usize = 256;

/// From so many rows up, those of a single group are dealt out to the threads too.
const THREADED_ROWS: usize = 16;

pub struct Row {
    /// The end that it may share, and its other end, as a [`Viewpoint`] splits them.
    end: Square,
    other: Square,
    /// Its place in the batch.
    pub index: usize,
    /// `DEFERRED` until the row is answered or refused, and -1 if it has no route.
    pub distance: i64,
}

/// What all groups of one pass have in common.
struct Pass<'a> {
    solver: &'a Solver,
    facts: Facts,
    view: Viewpoint,
    groups: u64,
    uses_threads: bool,
    refusals: &'a Refusals,
    measured: Mutex<Measured>,
}

/// What the parts of a pass have taken so far.
#[derive(Clone, Copy)]
struct Measured {
    pace: Pace,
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
        let all_ends = || indices.iter().map(|&index| ends.row(index));
        let [from_starts, from_targets] = Viewpoint::both(self.board());
        let starts = from_starts.count_ends(all_ends(), usize::MAX);
        // This count stops at `starts`, so it is the number of groups from either viewpoint.
        let targets = from_targets.count_ends(all_ends(), starts);
        let view = if targets < starts { from_targets } else { from_starts };

        let row = |&index: &usize| {
            let ((end, other), [from, to]) = (view.split(ends.row(index)), ends.row(index));
            let refusal = self.admit(from, to).err();
            let distance = refusal.map_or(DEFERRED, |error| refusals.refuse(index, error));
            Row { end, other, index, distance }
        };
        let mut rows: Vec<_> = indices.iter().map(row).collect();
        let (facts, rows_left) = (self.facts(self.origin()), rows.len() as u64);
        let measured = Measured { pace: Pace::default(), done: Usage::default(), rows_left };
        let pass = Pass {
            solver: self,
            facts,
            view,
            groups: targets as u64,
            uses_threads: plan::uses_threads(&facts, rows_left),
            refusals,
            measured: measured.into(),
        };
        if pass.uses_threads {
            rows.par_sort_unstable_by_key(|row| row.end);
            parts(&mut rows).into_par_iter().with_max_len(1).for_each(|part| pass.answer(part));
        } else {
            rows.sort_unstable_by_key(|row| row.end);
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
        let Measured { mut pace, done, rows_left } = *measured();
        let (cache, expected) = (self.solver.cache(), done.forecast(rows_left));
        self.solver.make_table_if_it_pays(expected);
        let credit = cache.usage().plus(expected).work;

        let stopwatch = Stopwatch::start();
        for group in part.chunk_by_mut(|one, next| one.end == next.end) {
            self.answer_group(group, credit, &mut pace);
        }
        let usage = Usage { work: stopwatch.elapsed(), searches: part.len() as u64 };
        cache.add_usage(usage);
        let mut all = measured();
        (all.pace, all.done) = (pace, all.done.plus(usage));
        all.rows_left -= usage.searches;
    }

    fn answer_group(&self, mut rows: &mut [Row], credit: Work, pace: &mut Pace) {
        let (solver, end) = (self.solver, self.solver.end(rows[0].end, self.view.direction));
        self.look_up(end, rows);
        if let [row] = rows {
            return self.answer_alone(row, credit);
        }
        let Some(window) = window(rows) else { return };
        let job = Job { starts: &[end.square.map(i128::from)], window, most: u64::MAX };
        let mut group = Group {
            rows: rows.len() as u64,
            groups: self.groups,
            is_repeated: solver.cache().fields().has_seen(end),
            window_wave: solver.likely_wave(&self.facts, job),
        };
        let (mut stride, mut may_share) = (1, true);
        while !rows.is_empty() {
            if may_share && let Some(search) = plan::shared_search(&self.facts, &group, pace) {
                if self.share(search, end, window, rows, pace) == Ok(true) {
                    return;
                }
                // Each row now meets the failure on its own, or is answered without that search.
                may_share = false;
            }
            let (next, later) = rows.split_at_mut(stride.min(rows.len()));
            let stopwatch = Stopwatch::start();
            self.answer_each(next, credit);
            pace.note_rows(next.len() as u64, stopwatch.elapsed());
            group.rows -= next.len() as u64;
            (rows, stride) = (later, 2 * stride);
        }
    }

    /// Answers what the solver's cache can of a group.
    fn look_up(&self, end: End, rows: &mut [Row]) {
        if let Some(field) = self.solver.cache().field(end) {
            fill_in(rows, |row| field.distance(row.other, self.solver.board()));
        }
        if let Some(Table::AllPairs(pairs)) = self.solver.table() {
            fill_in(rows, |row| {
                let (from, to) = self.view.join(row.end, row.other);
                pairs.distance(self.solver, from, to)
            });
        }
    }

    /// Answers rows of one group one by one. With few groups, that is work for all threads.
    fn answer_each(&self, rows: &mut [Row], credit: Work) {
        let answer = |row: &mut Row| self.answer_alone(row, credit);
        if self.uses_threads && rows.len() >= THREADED_ROWS && self.groups < PARTS as u64 {
            let part = rows.len().div_ceil(PARTS);
            rows.par_iter_mut().with_max_len(part).for_each(answer);
        } else {
            rows.iter_mut().for_each(answer);
        }
    }

    fn answer_alone(&self, row: &mut Row, credit: Work) {
        if row.distance != DEFERRED || !self.refusals.wants(row.index) {
            return;
        }
        let (from, to) = self.view.join(row.end, row.other);
        let solve = || {
            self.solver.cancellation().check()?;
            let ends = (from.map(i128::from), to.map(i128::from));
            self.solver.solve(ends, Wanted::Row { credit })?.number()
        };
        row.distance = solve().unwrap_or_else(|error| self.refusals.refuse(row.index, error));
    }

    /// Answers a group by one search. False if the cache has no room for its field.
    fn share(
        &self,
        search: SharedSearch,
        end: End,
        window: Rect,
        rows: &mut [Row],
        pace: &mut Pace,
    ) -> Result<bool> {
        let (solver, stopwatch) = (self.solver, Stopwatch::start());
        let window =
            if search == SharedSearch::WindowField { window } else { solver.board().bounds() };
        if search == SharedSearch::Wave {
            self.answer_by_wave(end, rows)?;
            solver.cache().fields_mut().note_seen(end);
        } else {
            let Some(field) = solver.keep_field(end, window)? else { return Ok(false) };
            fill_in(rows, |row| field.distance(row.other, solver.board()));
        }
        if search != SharedSearch::WindowField {
            pace.note_wave(stopwatch.elapsed());
        }
        Ok(true)
    }

    fn answer_by_wave(&self, end: End, rows: &mut [Row]) -> Result<()> {
        let (solver, source) = (self.solver, end.square.map(i128::from));
        let mut left: Vec<_> = rows.iter_mut().filter(|row| row.distance == DEFERRED).collect();
        let others: Vec<_> = left.iter().map(|row| row.other.map(i128::from)).collect();
        let tiling = Tiling::new(solver.graph(), solver.board().bounds(), &[source])?;
        let found =
            meet::search_many(&tiling, end.direction, source, &others, solver.cancellation())?;
        for (row, moves) in left.iter_mut().zip(found) {
            row.distance = moves.map_or(-1, |moves| moves as i64);
        }
        Ok(())
    }
}

/// The rectangle round the other ends of the rows that have no answer yet, if there are any.
fn window(rows: &[Row]) -> Option<Rect> {
    let left = rows.iter().filter(|row| row.distance == DEFERRED);
    let mut others = left.map(|row| row.other.map(i128::from));
    let first = Rect::of(others.next()?);
    Some(others.fold(first, Rect::including))
}

/// Writes what `known` has for each row that has no answer yet.
fn fill_in(rows: &mut [Row], known: impl Fn(&Row) -> Option<i64>) {
    for row in rows.iter_mut().filter(|row| row.distance == DEFERRED) {
        row.distance = known(row).unwrap_or(DEFERRED);
    }
}
