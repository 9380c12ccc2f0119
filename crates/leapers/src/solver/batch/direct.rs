//! One solver's rows: first by a table or a formula, and then, for those that are left, by search.

use std::borrow::Cow;

use super::refusals::{OnError, Refusals, RowError};
use super::rows::{Ends, check_lengths, in_chunks};
use crate::formula::columns::{BLOCK, DEFERRED, Pair, defer_all, point};
use crate::formula::leaper::lanes;
use crate::math::lanes::Lanes;
use crate::solver::cache::Table;
use crate::solver::distance::narrowed;
use crate::solver::plan::Plan;
use crate::solver::plan::keeping::Demand;
use crate::solver::plan::rows::{ROW_COST, for_rows, quick_rows};
use crate::square::Point;
use crate::{Error, Method, Queries, Result, Solver};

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
        let (ends, refusals) = (Ends { starts, targets }, Refusals::new(OnError::Stop));
        if self.begin_rows(ends, out, &refusals) {
            self.finish_rows(ends, out, &refusals);
        }
        refusals.finish().map(drop)
    }

    /// Whether so many distances take no more than a few milliseconds in all, and so are not
    /// worth a thread of their own. The answer is cautious.
    #[inline]
    pub fn is_quick(&self, rows: usize) -> bool {
        let most = || {
            let origin = self.origin();
            let row_cost = match self.formula().leaper() {
                Some(formula) => formula.is_always_exact().then_some(ROW_COST),
                None => self.formula().cost(origin).map(|cost| cost.each),
            };
            quick_rows(&self.facts(origin), row_cost, self.area())
        };
        let is_auto = self.method == Method::Auto;
        rows as u64 <= if is_auto { *self.shared.quick_rows.get_or_init(most) } else { most() }
    }

    /// Answers all rows that need no search, and says whether any is left `DEFERRED`.
    pub(super) fn begin_rows(&self, ends: Ends, out: &mut [i64], refusals: &Refusals) -> bool {
        let rows = out.len() as u64;
        self.note_demand(Demand { rows, searches: 0 });
        let chunk = |first: usize, out: &mut [i64]| {
            let number = |index| first + index;
            self.answer_directly(ends.slice(first, out.len()), out, rows, refusals, number)
        };
        in_chunks(out, refusals, self.cancellation(), chunk)
    }

    /// Searches for the rows that are `DEFERRED`.
    pub(super) fn finish_rows(&self, ends: Ends, out: &mut [i64], refusals: &Refusals) {
        let left = (0..out.len()).filter(|&i| out[i] == DEFERRED && refusals.wants(i));
        let left: Vec<_> = left.collect();
        for (index, distance) in self.answer_by_search(ends, &left, refusals) {
            out[index] = distance;
        }
    }

    /// Answers the rows that need no search, and says whether any is left `DEFERRED`.
    /// They are some of `all_rows`, among which `number` gives each its place.
    pub(super) fn answer_directly(
        &self,
        ends: Ends,
        out: &mut [i64],
        all_rows: u64,
        refusals: &Refusals,
        number: impl Fn(usize) -> usize,
    ) -> bool {
        if !self.answer_in_bulk(ends, out, all_rows) {
            return false;
        }
        let mut any_left = false;
        for (index, slot) in out.iter_mut().enumerate().filter(|(_, slot)| **slot == DEFERRED) {
            if !refusals.wants(number(index)) {
                break;
            }
            *slot = self
                .answer_by_formula(ends.row(index), all_rows)
                .unwrap_or_else(|error| refusals.refuse(number(index), error));
            any_left |= *slot == DEFERRED;
        }
        any_left
    }

    /// Answers what a table or the vector lanes can, and says whether any row is `DEFERRED`.
    fn answer_in_bulk(&self, ends: Ends, out: &mut [i64], all_rows: u64) -> bool {
        match (self.table(), self.formula().leaper()) {
            (Some(Table::AllPairs(pairs)), _) => {
                if out.len() >= BLOCK
                    && let Some(flat) = pairs.flat()
                {
                    return flat.look_up(Lanes::widest(), ends.starts, ends.targets, out);
                }
                let distance = pairs.reader(self.cancellation());
                look_up(ends, out, move |from, to| distance(from.into(), to.into()))
            }
            (Some(Table::Strip(strip)), Some(formula)) => look_up(ends, out, |from, to| {
                let by_formula = || formula.bound(point(from), point(to)).map_or(-1, |d| d as i64);
                strip.distance(from, to, by_formula)
            }),
            _ if self.plan_for_rows(self.origin(), all_rows) != Ok(Plan::Formula) => defer_all(out),
            // If the kernel is refused, each row meets the refusal again on its own.
            _ => self.in_lanes(ends.starts, ends.targets, out).unwrap_or_else(|_| defer_all(out)),
        }
    }

    /// Writes what the formula's vector lanes make of each row, and says whether any is `DEFERRED`.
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

    /// Checks a row, and answers it unless it needs a search.
    fn answer_by_formula(&self, [from, to]: [Pair; 2], all_rows: u64) -> Result<i64> {
        let ends @ (from, to) = self.admit(from, to)?;
        if self.method == Method::Auto && self.board().has_blocks() {
            return Ok(DEFERRED);
        }
        self.cancellation().check()?;
        match self.plan_for_rows(from, all_rows)? {
            Plan::Formula => match self.formula().distance(from, to, self.cancellation()) {
                Err(Error::TooLarge(_) | Error::Unsupported(_)) if self.method == Method::Auto => {
                    Ok(DEFERRED)
                }
                distance => distance?.map_or(Ok(-1), narrowed),
            },
            Plan::Gaussian => self.find(ends, false)?.number(),
            _ => Ok(DEFERRED),
        }
    }

    fn plan_for_rows(&self, from: Point, rows: u64) -> Result<Plan> {
        for_rows(&self.facts(from), rows)
    }
}

/// Writes what `table` knows of each row, and says whether any is left `DEFERRED`.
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
