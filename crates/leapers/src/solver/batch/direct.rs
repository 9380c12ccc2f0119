//! The first pass over a batch's rows: a chunk at a time, by whatever needs no search.
//!
//! A row that this pass does not answer, for any reason, is left `DEFERRED` for the second pass.

use std::borrow::Cow;

use super::ends::Ends;
use crate::costs::Work;
use crate::formula::columns::{BLOCK, DEFERRED, Pair, count_deferred, defer_all, point};
use crate::formula::leaper::lanes;
use crate::math::lanes::Lanes;
use crate::solver::cache::Table;
use crate::solver::plan::Facts;
use crate::solver::plan::batch::{self as plan, Attempt, Chunk};
use crate::solver::plan::cache::{Usage, saving_on_rows};
use crate::solver::stopwatch::Stopwatch;
use crate::solver::viewpoint::Viewpoint;
use crate::{Queries, Result, Solver};

impl Solver {
    /// Answers the rows of one chunk that need no search, and says whether any is left.
    pub(super) fn answer_directly(&self, ends: Ends, out: &mut [i64]) -> bool {
        let (facts, rows) = (self.facts(self.origin()), out.len() as u64);
        let stopwatch = Stopwatch::start();
        let any_left = self.make_attempts(&facts, ends, out);
        let left = if any_left { count_deferred(out) } else { 0 };

        let mut has_gained = false;
        if let Some(work) = plan::saved_by_field(&facts, rows, left, stopwatch.elapsed()) {
            self.note_shared_end(ends, out.len(), work);
            has_gained = self.keep_field_if_it_pays(&facts);
        }
        if !has_gained && !self.has_distance_table() {
            self.cache().add_usage(saving_on_rows(self.area(), rows, left));
            has_gained = self.make_table_if_it_pays(Usage::default());
        }
        if any_left && has_gained { self.make_attempts(&facts, ends, out) } else { any_left }
    }

    /// Each attempt leaves some rows to the next. Says whether the last has left any.
    fn make_attempts(&self, facts: &Facts, ends: Ends, out: &mut [i64]) -> bool {
        let chunk = Chunk {
            rows: out.len() as u64,
            has_fields: self.cache().has_fields(),
            has_table: self.has_distance_table(),
            spent: self.cache().usage().work,
        };
        let attempts = plan::attempts(facts, &chunk);
        if attempts.is_empty() {
            return defer_all(out);
        }
        attempts.into_iter().all(|attempt| match attempt {
            Attempt::Fields => self.look_up_in_fields(ends, out),
            Attempt::Table => self.look_up_in_table(ends, out),
            Attempt::Lanes => {
                self.in_lanes(ends.starts, ends.targets, out).unwrap_or_else(|_| defer_all(out))
            }
            Attempt::Formula { budget } => self.answer_by_formula(ends, out, budget),
        })
    }

    fn has_distance_table(&self) -> bool {
        matches!(self.table(), Some(Table::AllPairs(_) | Table::Strip(_)))
    }

    /// Counts a chunk's work towards a field, if its first and its last row share an end.
    fn note_shared_end(&self, ends: Ends, rows: usize, work: Work) {
        let [first, last] = [0, rows - 1].map(|index| {
            Viewpoint::both(self.board())
                .map(|view| self.end(view.split(ends.row(index)).0, view.direction))
        });
        let shared = [0, 1].map(|end| (first[end] == last[end]).then_some(last[end]));
        self.cache().fields_mut().extend_streaks(shared, Usage::of(rows as u64, work));
    }

    /// Looks rows up in the fields of their starts or their targets, if the first row has one.
    fn look_up_in_fields(&self, ends: Ends, out: &mut [i64]) -> bool {
        let fields = self.cache().fields();
        for view in Viewpoint::both(self.board()) {
            let distance = |from, to| {
                let (end, other) = view.split([from, to]);
                fields.get(self.end(end, view.direction))?.distance(other, self.board())
            };
            let [from, to] = ends.row(0);
            if distance(from, to).is_some() && !look_up(ends, out, distance) {
                return false;
            }
        }
        defer_all(out)
    }

    fn look_up_in_table(&self, ends: Ends, out: &mut [i64]) -> bool {
        match self.table() {
            Some(Table::AllPairs(pairs)) => {
                if out.len() >= BLOCK
                    && let Some(flat) = pairs.flat(self)
                {
                    return flat.look_up(Lanes::widest(), ends.starts, ends.targets, out);
                }
                look_up(ends, out, |from, to| pairs.distance(self, from.into(), to.into()))
            }
            Some(Table::Strip(strip)) => look_up(ends, out, |from, to| {
                let by_formula = || self.formula().bound(point(from), point(to));
                strip.distance(from, to, || by_formula().map_or(-1, |moves| moves as i64))
            }),
            _ => defer_all(out),
        }
    }

    /// Writes what the formula's vector lanes make of each row, and says whether any is left.
    pub(in crate::solver) fn in_lanes(
        &self,
        starts: &[Pair],
        targets: &[Pair],
        out: &mut [i64],
    ) -> Result<bool> {
        let Some(formula) = self.formula().leaper() else {
            return self.formula().distances(starts, targets, out, self.cancellation());
        };
        let (pieces, shapes) = (&[[formula.piece.a(), formula.piece.b()]], &[self.board().shape()]);
        Ok(lanes::distances(Queries { pieces, shapes, starts, targets }, self.board().base(), out))
    }

    /// Asks the formula for the rows that are left, as long as they keep pace with the budget.
    fn answer_by_formula(&self, ends: Ends, out: &mut [i64], budget: Work) -> bool {
        let distance = |[from, to]: [Pair; 2]| {
            let (from, to) = self.admit(from, to).ok()?;
            // One row that is known to be dearer than all together is not begun.
            self.formula().cost(from).filter(|cost| cost.each <= budget)?;
            let found = self.formula().distance(from, to, self.cancellation()).ok()?;
            found.map_or(Some(-1), |moves| moves.try_into().ok())
        };
        let (stopwatch, rows) = (Stopwatch::start(), count_deferred(out));
        let left = out.iter_mut().enumerate().filter(|(_, slot)| **slot == DEFERRED);
        let mut done: u64 = 0;
        for (index, slot) in left {
            let looks_at_clock = done.is_power_of_two() || done % 64 == 63;
            if looks_at_clock && stopwatch.is_behind(budget, done, rows) {
                break;
            }
            let Some(found) = distance(ends.row(index)) else { break };
            *slot = found;
            done += 1;
        }
        self.cache().add_usage(Usage::of(0, stopwatch.elapsed()));
        done < rows
    }
}

/// Writes what `table` knows of each row, and says whether any is left.
#[inline(never)]
fn look_up(ends: Ends, out: &mut [i64], table: impl Fn(Pair, Pair) -> Option<i64>) -> bool {
    // Whole columns make the shortest loop, and a column of one entry is quickly made whole.
    let [starts, targets] = [ends.starts, ends.targets].map(|column| match column {
        &[one] if out.len() > 1 => Cow::Owned(vec![one; out.len()]),
        whole => Cow::Borrowed(whole),
    });
    let mut any_left = false;
    for (out, (&from, &to)) in out.iter_mut().zip(starts.iter().zip(targets.iter())) {
        *out = table(from, to).unwrap_or_else(|| {
            any_left = true;
            DEFERRED
        });
    }
    any_left
}
