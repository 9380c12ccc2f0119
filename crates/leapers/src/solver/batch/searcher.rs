//! Answers groups of rows that share an end, by the attempts of `plan::groups`.

use std::sync::OnceLock;

use rayon::prelude::*;

use super::grouped::{PARTS, Pass, Row};
use crate::board::Rect;
use crate::costs::{UNLIMITED, Work};
use crate::formula::columns::DEFERRED;
use crate::search::map::Job;
use crate::search::meet::Waves;
use crate::search::tiles::{Record, Tiling};
use crate::solver::cache::{End, Table};
use crate::solver::plan::distance::Wanted;
use crate::solver::plan::groups::{self as plan, Attempt, Group, Pace};
use crate::solver::stopwatch::Stopwatch;
use crate::square::Point;
use crate::{Error, Result, Square};

/// From so many rows up, those of a single group are dealt out to the threads too.
const THREADED_ROWS: usize = 16;

/// One thread's working space, for groups whose ends one tiling covers.
pub struct Searcher<'a> {
    pass: &'a Pass<'a>,
    tiling: &'a OnceLock<Result<Tiling>>,
    /// They are made when first needed, and used again from row to row.
    waves: Option<Waves<'a>>,
    credit: Work,
    pace: &'a mut Pace,
}

impl<'a> Searcher<'a> {
    pub fn new(
        pass: &'a Pass,
        tiling: &'a OnceLock<Result<Tiling>>,
        credit: Work,
        pace: &'a mut Pace,
    ) -> Self {
        Self { pass, tiling, waves: None, credit, pace }
    }

    /// Answers or refuses rows that are sorted by their shared end.
    pub fn answer(mut self, rows: &mut [Row]) {
        for group in rows.chunk_by_mut(|one, next| one.end == next.end) {
            self.answer_group(group);
        }
    }

    fn answer_group(&mut self, mut rows: &mut [Row]) {
        let Pass { solver, facts, view, .. } = self.pass;
        let end = solver.end(rows[0].end, view.direction);
        self.look_up(end, rows);
        if rows.iter().all(|row| !self.pass.wants(row)) {
            return;
        }
        let mut group = self.group(end, rows);
        // An attempt that goes on being chosen takes more rows each time, to be timed less often.
        let (mut last, mut stride) = (None, 1);
        while !rows.is_empty() {
            let attempt = plan::attempt(facts, &group, self.pace);
            stride = if last.replace(attempt) == Some(attempt) { 2 * stride } else { 1 };
            let len = match attempt {
                Attempt::EachByPlan | Attempt::EachByWaves => stride,
                _ => rows.len(),
            };
            let (next, later) = rows.split_at_mut(len.min(rows.len()));
            let stopwatch = Stopwatch::start();
            if self.make(attempt, end, next).is_err() {
                // Each row now meets the failure on its own, or is answered without that search.
                self.waves = None;
                self.each_by_plan(next);
            }
            self.pace.note(attempt, next.len() as u64, stopwatch.elapsed());
            (group.rows, rows) = (later.len() as u64, later);
        }
    }

    /// Answers what the solver's cache can of a group.
    fn look_up(&self, end: End, rows: &mut [Row]) {
        let Pass { solver, view, .. } = self.pass;
        if let Some(field) = solver.cache().field(end) {
            fill_in(rows, |row| field.distance(row.other, solver.board()));
        }
        if let Some(Table::AllPairs(pairs)) = solver.table() {
            fill_in(rows, |row| {
                let (from, to) = view.join(row.end, row.other);
                pairs.distance(solver, from, to)
            });
        }
    }

    fn group(&self, end: End, rows: &[Row]) -> Group {
        let Pass { solver, facts, groups, .. } = self.pass;
        let is_shared = rows.len() > 1;
        let window_wave = || {
            let job = Job { starts: &[wide(end.square)], window: window(rows), most: u64::MAX };
            solver.likely_wave(facts, job)
        };
        Group {
            rows: rows.len() as u64,
            groups: *groups,
            earlier_waves: if is_shared { solver.cache().fields().shared_waves(end) } else { 0 },
            window_wave: if is_shared && plan::has_windows(facts) {
                window_wave()
            } else {
                UNLIMITED
            },
        }
    }

    /// Answers all these rows, unless it fails.
    fn make(&mut self, attempt: Attempt, end: End, rows: &mut [Row]) -> Result<()> {
        let (pass, solver) = (self.pass, self.pass.solver);
        match attempt {
            Attempt::EachByPlan => self.each_by_plan(rows),
            Attempt::EachByWaves => {
                let waves = self.waves(end)?;
                for row in rows.iter_mut().filter(|row| pass.wants(row)) {
                    let (from, to) = pass.ends(row);
                    row.distance = number(waves.meet(&[from], &[to], solver.cancellation())?);
                }
            }
            Attempt::SharedWave => {
                let others = Vec::from_iter(unanswered(rows).map(|row| wide(row.other)));
                let (waves, source) = (self.waves(end)?, wide(end.square));
                let found =
                    waves.distances(end.direction, source, &others, solver.cancellation())?;
                let mut found = found.into_iter().map(number);
                fill_in(rows, |_| found.next());
                solver.cache().fields_mut().note_shared_wave(end);
            }
            Attempt::BoardField | Attempt::WindowField => {
                let is_whole = attempt == Attempt::BoardField;
                let window = if is_whole { solver.board().bounds() } else { window(rows) };
                let field = solver.keep_field(end, window)?;
                fill_in(rows, |row| field.distance(row.other, solver.board()));
            }
        }
        Ok(())
    }

    /// With few groups, the rows of one are work for all threads.
    fn each_by_plan(&self, rows: &mut [Row]) {
        let (pass, wanted) = (self.pass, Wanted::Row { credit: self.credit });
        let answer = |row: &mut Row| {
            let solve = || {
                pass.solver.cancellation().check()?;
                pass.solver.solve(pass.ends(row), wanted)?.number()
            };
            if pass.wants(row) {
                row.distance =
                    solve().unwrap_or_else(|error| pass.refusals.refuse(row.index, error));
            }
        };
        if pass.uses_threads && rows.len() >= THREADED_ROWS && pass.groups < PARTS as u64 {
            let part = rows.len().div_ceil(PARTS);
            rows.par_iter_mut().with_max_len(part).for_each(answer);
        } else {
            rows.iter_mut().for_each(answer);
        }
    }

    fn waves(&mut self, end: End) -> Result<&mut Waves<'a>> {
        let graph = self.pass.solver.graph();
        match &mut self.waves {
            Some(waves) => Ok(waves),
            none => {
                let lay_out = || Tiling::new(graph, graph.board().bounds(), &[wide(end.square)]);
                let tiling = self.tiling.get_or_init(lay_out).as_ref().map_err(Error::clone)?;
                Ok(none.insert(Waves::new(graph, tiling, Record::Nothing)?))
            }
        }
    }
}

impl Pass<'_> {
    /// Whether a row has no answer yet, and the batch has not stopped before it.
    fn wants(&self, row: &Row) -> bool {
        row.distance == DEFERRED && self.refusals.wants(row.index)
    }

    /// A row's start and target.
    fn ends(&self, row: &Row) -> (Point, Point) {
        let (from, to) = self.view.join(row.end, row.other);
        (wide(from), wide(to))
    }
}

fn wide(square: Square) -> Point {
    square.map(i128::from)
}

/// A wave's distance as arrays hold it.
fn number(moves: Option<u64>) -> i64 {
    moves.map_or(-1, |moves| moves as i64)
}

fn unanswered(rows: &[Row]) -> impl Iterator<Item = &Row> {
    rows.iter().filter(|row| row.distance == DEFERRED)
}

/// The rectangle round the other ends of the rows that have no answer yet.
fn window(rows: &[Row]) -> Rect {
    let others = unanswered(rows).map(|row| Rect::of(wide(row.other)));
    others.reduce(|all, one| all.including(one.min)).unwrap_or(Rect::of(wide(rows[0].end)))
}

/// Writes what `known` has for each row that has no answer yet.
fn fill_in(rows: &mut [Row], mut known: impl FnMut(&Row) -> Option<i64>) {
    for row in rows.iter_mut().filter(|row| row.distance == DEFERRED) {
        row.distance = known(row).unwrap_or(DEFERRED);
    }
}
