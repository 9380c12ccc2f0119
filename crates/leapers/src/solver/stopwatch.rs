//! The work that has really been done, for the choices whose estimates may be far out.
//!
//! Only the way to an answer may depend on it: never a distance, a route or a refusal.

use std::time::Instant;

use crate::costs::{UNLIMITED, Work};

/// In WebAssembly, which has no clock, it stands at 0 and the estimates alone decide.
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch(Option<Instant>);

impl Stopwatch {
    pub fn start() -> Self {
        Self(cfg!(not(target_arch = "wasm32")).then(Instant::now))
    }

    pub fn elapsed(self) -> Work {
        self.0.map_or(0, |start| start.elapsed().as_nanos() as Work)
    }

    /// Whether a job that has `done` so many of `all` its parts is likely to pass its budget.
    /// An eighth of the budget is allowed for a slow beginning.
    pub fn is_behind(self, budget: Work, done: u64, all: u64) -> bool {
        let earned = || u128::from(budget) * u128::from(done.min(all)) / u128::from(all.max(1));
        budget != UNLIMITED && u128::from(self.elapsed().saturating_sub(budget / 8)) > earned()
    }
}
