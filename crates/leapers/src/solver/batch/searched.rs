//! The rows that need a search, sorted into fans that share an end, and so may share a search.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::refusals::Refusals;
use super::rows::Ends;
use crate::board::Rect;
use crate::formula::columns::{DEFERRED, Pair, point};
use crate::search::map::Job;
use crate::search::meet;
use crate::search::tiles::Tiling;
use crate::solver::cache::{End, Kept};
use crate::solver::plan::keeping::{self, Demand, Sharing};
use crate::{Result, Solver};

/// A wave over more squares takes much memory and all threads, so such fans take turns.
const LARGE_WAVE: u64 = 1 << 28;

/// So many searches of a small board are done before another thread has woken.
const FEW_SEARCHES: u64 = 32;

struct Row {
    /// The start and the target.
    ends: [Pair; 2],
    index: usize,
    distance: i64,
}

impl Solver {
    /// Answers the rows with these indices, whose ends have been checked, in any order.
    pub(super) fn answer_by_search(
        &self,
        ends: Ends,
        indices: &[usize],
        refusals: &Refusals,
    ) -> impl Iterator<Item = (usize, i64)> + use<> {
        let row = |&index: &usize| Row { ends: ends.row(index), index, distance: DEFERRED };
        let mut rows: Vec<_> = indices.iter().map(row).collect();
        let (shared, searches) = commoner_end(&rows);
        self.note_demand(Demand { rows: 0, searches });
        let wave_size = rows.first().and_then(|row| self.whole_wave(row.ends[0]));
        if rows.len() as u64 >= 2 * searches {
            rows.sort_by_key(|row| row.ends[shared]);
            if wave_size.is_none() {
                let fans = rows.chunk_by_mut(|one, other| one.ends[shared] == other.ends[shared]);
                // The rows that are left meet any failure again on their own.
                fans.for_each(|fan| _ = self.answer_from_window(fan, shared));
            }
        } else if wave_size.is_some() {
            // Few ends are shared. Searches in one region at least share the processor's cache.
            let shift = self.area().ilog2() / 2;
            let region = |row: &Row, bits| {
                row.ends.map(|p| p.map(|z| (z >> shift.saturating_sub(bits)) as u8))
            };
            rows.sort_by_cached_key(|row| [1, 2, 3].map(|bits| region(row, bits)));
        }
        // With no wave to share, each row is a fan of its own, for any thread to take.
        let is_one_fan =
            |one: &Row, other: &Row| wave_size.is_some() && one.ends[shared] == other.ends[shared];
        let is_brief = searches <= FEW_SEARCHES && self.is_quick(rows.len());
        let answer = |fan: &mut [Row]| self.answer_fan(fan, shared, refusals);
        if wave_size.is_some_and(|squares| squares > LARGE_WAVE) || is_brief {
            rows.chunk_by_mut(is_one_fan).for_each(answer);
        } else {
            rows.par_chunk_by_mut(is_one_fan).for_each(answer);
        }
        rows.into_iter().map(|row| (row.index, row.distance))
    }

    /// Answers rows that have one start, if `shared` is 0, or else one target.
    fn answer_fan(&self, fan: &mut [Row], shared: usize, refusals: &Refusals) {
        for done in 0..fan.len() {
            let Row { ends, index, distance } = fan[done];
            if distance != DEFERRED || !refusals.wants(index) {
                continue;
            }
            let found = match self.answer_together(&mut fan[done..], shared) {
                Ok(true) => return,
                Ok(false) => self.find(ends.map(point).into(), false),
                Err(error) => Err(error),
            };
            let found = found.and_then(|answer| answer.number());
            fan[done].distance = found.unwrap_or_else(|error| refusals.refuse(index, error));
        }
    }

    /// Answers the whole fan from one wave, if the plan finds that cheaper than a search a row.
    fn answer_together(&self, fan: &mut [Row], shared: usize) -> Result<bool> {
        self.cancellation().check()?;
        let [from, to] = fan[0].ends.map(point);
        let end = self.both_ends(from, to)[shared];
        let wave_size = self.whole_wave(fan[0].ends[shared]);
        let sharing =
            keeping::sharing(fan.len() as u64, self.search_cost(), wave_size, self.area());
        let kept = match self.earned_field(end)? {
            None if sharing == Sharing::KeptField => self.keep_field(end, self.board().bounds())?,
            kept => kept,
        };
        if kept.is_some_and(|kept| look_up(fan, 1 - shared, &kept) == 0) {
            return Ok(true);
        } else if sharing == Sharing::RowByRow {
            return Ok(false);
        }
        self.answer_by_one_wave(fan, end, 1 - shared)?;
        self.charge_end(end, wave_size.unwrap_or(0));
        Ok(true)
    }

    /// On a board too large for a wave, maps the rectangle round the fan's other ends if that pays.
    fn answer_from_window(&self, fan: &mut [Row], shared: usize) -> Result<()> {
        let [from, to] = fan[0].ends.map(point);
        let (end, other) = (self.both_ends(from, to)[shared], 1 - shared);
        let left = self.earned_field(end)?.map_or(fan.len(), |kept| look_up(fan, other, &kept));
        let others = fan.iter().map(|row| point(row.ends[other]));
        let window = others.fold(Rect::of([from, to][other]), Rect::including);
        let job = Job { starts: &[end.square], window, most: u64::MAX };
        let squares = job.likely_squares(self.graph());
        if keeping::pays_for_field(left as u64, self.search_cost(), squares)
            && let Some(kept) = self.keep_field(end, window)?
        {
            look_up(fan, other, &kept);
        }
        Ok(())
    }

    fn answer_by_one_wave(&self, fan: &mut [Row], end: End, other: usize) -> Result<()> {
        let others: Vec<_> = fan.iter().map(|row| point(row.ends[other])).collect();
        let tiling = Tiling::new(self.graph(), self.board().bounds(), &[end.square])?;
        let found =
            meet::search_many(&tiling, end.direction, end.square, &others, &self.progress())?;
        for (row, moves) in fan.iter_mut().zip(found) {
            row.distance = moves.map_or(-1, |moves| moves as i64);
        }
        Ok(())
    }

    fn whole_wave(&self, from: Pair) -> Option<u64> {
        self.wave_size(self.board().bounds(), point(from))
    }
}

/// Answers the rows whose `other` end lies in the field, and says how many are left.
fn look_up(fan: &mut [Row], other: usize, kept: &Kept) -> usize {
    for row in fan.iter_mut() {
        row.distance = kept.distance(point(row.ends[other])).unwrap_or(row.distance);
    }
    fan.iter().filter(|row| row.distance == DEFERRED).count()
}

/// 0 if the rows have no more different starts than targets, else 1; and that smaller number.
fn commoner_end(rows: &[Row]) -> (usize, u64) {
    let variety = |end: usize, enough: usize| {
        let mut seen = FxHashSet::default();
        let ends = rows.chunk_by(|one, other| one.ends[end] == other.ends[end]);
        ends.filter(|alike| seen.insert(alike[0].ends[end])).take(enough).count()
    };
    let starts = variety(0, usize::MAX);
    let targets = variety(1, starts);
    (usize::from(targets < starts), targets as u64)
}
