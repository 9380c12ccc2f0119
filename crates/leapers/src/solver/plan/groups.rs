//! The plan for the rows of a batch that need a search, in *groups* with a common start or target.
//!
//! What a search costs varies a thousandfold between open ground, a maze, and a corner that the
//! piece cannot leave. So each way is timed, and the rows take the one that has been quickest.
//! The others get a small share of the time, in case an estimate or a timing was wrong.

use super::Facts;
use super::cache::allows_fields;
use crate::Method;
use crate::costs::{self, UNLIMITED, Work};

/// A way that seems slower may take one part in so many of the time.
const TRIAL_SHARE: u64 = 32;

/// If so many rows all share one end, more are likely to follow.
const POPULAR_ROWS: u64 = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// Some rows, each by the plan for one distance.
    EachByPlan,
    /// Some rows, each by two waves that meet, on a board that is laid out once for all.
    EachByWaves,
    /// All rows by one wave there, which stops at the last of their other ends.
    SharedWave,
    /// All rows from the shared end's distances to the whole board, which are kept.
    BoardField,
    /// The same with its distances to the rectangle round the other ends.
    WindowField,
}

/// What the plan knows of a group, beside the [`Facts`].
#[derive(Clone, Copy, Debug)]
pub struct Group {
    /// The rows that have no answer yet.
    pub rows: u64,
    /// The groups in the batch.
    pub groups: u64,
    /// The waves that rows with this end have shared before.
    pub earlier_waves: u64,
    /// What a wave takes over the rectangle round the other ends, widened by as much as their
    /// routes are likely to stray. `UNLIMITED` unless the board [`has_windows`].
    pub window_wave: Work,
}

/// Whether the board is so large that a window of it may be worth a field.
pub fn has_windows(facts: &Facts) -> bool {
    facts.wave > costs::MOMENT
}

/// The next attempt for a group.
pub fn attempt(facts: &Facts, group: &Group, pace: &Pace) -> Attempt {
    let may_search = match facts.method {
        Method::Auto => true,
        Method::Search => facts.wave_size.is_some(),
        Method::Formula | Method::Gaussian => false,
    };
    if !may_search {
        return Attempt::EachByPlan;
    }
    // The plan's rows are taken to be as quick as can be, until they are timed.
    let least_row = if facts.is_formula_exact() { costs::SCALAR_ROW } else { costs::WAVE_START };
    let by_plan = pace.by_plan.each(least_row);
    let by_waves = pace.by_waves.each(facts.wave / 2);
    let shared = if group.rows > 1 { pace.shared.each(facts.wave) } else { UNLIMITED };
    let one_by_one = group.rows.saturating_mul(by_plan.min(by_waves));

    let window_field = group.window_wave.saturating_mul(costs::RECORDING_FACTOR);
    if window_field < shared / 2 && window_field <= one_by_one {
        Attempt::WindowField
    } else if shared < one_by_one || pace.is_due(pace.shared, shared) {
        if pays_to_keep(facts, group, shared) { Attempt::BoardField } else { Attempt::SharedWave }
    } else if pace.is_due(pace.by_waves, by_waves) {
        Attempt::EachByWaves
    } else if by_plan <= by_waves || pace.is_due(pace.by_plan, by_plan) {
        Attempt::EachByPlan
    } else {
        Attempt::EachByWaves
    }
}

/// A kept field costs a few waves that cover the board. That pays if the end is likely to come up
/// again and again, and hardly shows if handling the rows takes as long as the wave.
fn pays_to_keep(facts: &Facts, group: &Group, wave: Work) -> bool {
    let is_likely_to_pay = group.earlier_waves + 1 >= costs::KEPT_FIELD_FACTOR
        || group.groups == 1 && group.rows >= POPULAR_ROWS
        || group.rows * costs::SCALAR_ROW >= facts.wave;
    is_likely_to_pay && wave >= facts.wave / 4 && allows_fields(facts, group.groups)
}

/// What a batch's searches have really taken.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pace {
    by_plan: Timings,
    by_waves: Timings,
    shared: Timings,
}

impl Pace {
    /// Notes the work of one attempt, which answered so many rows.
    pub fn note(&mut self, attempt: Attempt, rows: u64, work: Work) {
        match attempt {
            Attempt::EachByPlan => self.by_plan.add(rows, work),
            Attempt::EachByWaves => self.by_waves.add(rows, work),
            Attempt::SharedWave | Attempt::BoardField => self.shared.add(1, work),
            Attempt::WindowField => {}
        }
    }

    /// What the shared waves have taken.
    pub fn shared_work(&self) -> Work {
        self.shared.work
    }

    /// Whether one more trial of a way keeps it within its share of the time.
    fn is_due(&self, way: Timings, trial: Work) -> bool {
        let total = self.by_plan.work + self.by_waves.work + self.shared.work;
        way.work.saturating_add(trial) < total / TRIAL_SHARE
    }
}

/// The work of so many searches of one kind.
#[derive(Clone, Copy, Debug, Default)]
struct Timings {
    searches: u64,
    work: Work,
    /// The same for the one timing in which each search took longest.
    slowest_searches: u64,
    slowest_work: Work,
}

impl Timings {
    fn add(&mut self, searches: u64, work: Work) {
        if work / searches >= self.slowest_work / self.slowest_searches.max(1) {
            (self.slowest_searches, self.slowest_work) = (searches, work);
        }
        self.searches += searches;
        self.work += work;
    }

    /// The mean, without the slowest timing: that may hold a preparation, or a pause of the machine.
    fn each(self, estimate: Work) -> Work {
        match self.searches - self.slowest_searches {
            0 if self.searches == 0 => estimate,
            0 => estimate.min(self.work / self.searches),
            searches => (self.work - self.slowest_work) / searches,
        }
    }
}
