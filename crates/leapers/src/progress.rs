//! Watching and stopping long jobs from another thread.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use crate::{Error, Result};

/// A handle on a running job. Clones share their state.
///
/// ```
/// use leapers::{Error, Method, Piece, Progress, Shape, Solver};
///
/// let progress = Progress::default();
/// let solver = Solver::new(Piece::KNIGHT, Shape::rectangle(5000, 5000)?)
///     .with_method(Method::Search)
///     .with_progress(&progress);
/// progress.cancel();
/// assert_eq!(solver.distance((1, 1), (5000, 5000)), Err(Error::Cancelled));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Progress {
    meter: Arc<Meter>,
    cancelled: Arc<AtomicBool>,
}

#[derive(Debug, Default)]
struct Meter {
    done: AtomicU64,
    total: AtomicU64,
}

impl Progress {
    /// The share of the current stage that is done, from 0 to 1. A search may end early.
    pub fn fraction(&self) -> f64 {
        (self.meter.done.load(Relaxed) as f64 / self.meter.total.load(Relaxed).max(1) as f64)
            .min(1.0)
    }

    /// Makes the job return [`Error::Cancelled`] soon.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// A handle that nobody watches or cancels, and that costs nothing to get.
    pub(crate) fn idle() -> &'static Self {
        static IDLE: LazyLock<Progress> = LazyLock::new(Progress::default);
        &IDLE
    }

    /// A handle for a part of the job: it is cancelled with this one, but measures apart.
    pub(crate) fn silent(&self) -> Self {
        Self { meter: Arc::default(), cancelled: self.cancelled.clone() }
    }

    /// Starts a stage of `total` units of work.
    pub(crate) fn begin(&self, total: u64) {
        self.meter.done.store(0, Relaxed);
        self.meter.total.store(total, Relaxed);
    }

    /// Records finished work, and fails once the job is cancelled.
    pub(crate) fn advance(&self, units: u64) -> Result<()> {
        self.meter.done.fetch_add(units, Relaxed);
        self.check()
    }

    /// Fails once the job is cancelled.
    pub(crate) fn check(&self) -> Result<()> {
        if self.cancelled.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }
}
