//! Where a job runs: a short one on the caller's thread, and any other on threads of its own,
//! while Python stays free and can interrupt it.

use std::cell::OnceCell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use leapers::{Error, Progress};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// How long Ctrl-C may go unnoticed.
const POLL: Duration = Duration::from_millis(30);

/// The pools that are kept for later jobs.
const IDLE_POOLS: usize = 4;

/// The threads that may ever run short jobs themselves. rayon never frees the few kilobytes that
/// each takes, and a server may start a thread for every request.
const MOST_CALLERS: usize = 1000;

/// The jobs that are running on pools of their own.
static RUNNING_JOBS: AtomicUsize = AtomicUsize::new(0);

/// Whether the calling thread may run a job itself.
///
/// It becomes the only thread of a pool. Otherwise a parallel loop in the job would start rayon's
/// global pool, which panics if it can have no threads, and waits for ever after `fork`.
#[inline]
pub fn may_run_here() -> bool {
    static CALLERS: AtomicUsize = AtomicUsize::new(0);
    thread_local!(static IS_POOL: OnceCell<bool> = const { OnceCell::new() });
    let become_pool = || {
        let builder = ThreadPoolBuilder::new().num_threads(1).use_current_thread();
        CALLERS.fetch_add(1, Relaxed) < MOST_CALLERS
            && builder.build().map(std::mem::forget).is_ok()
    };
    IS_POOL.with(|is_pool| *is_pool.get_or_init(become_pool))
}

/// Runs a job without the GIL, and cancels it if a signal handler raises.
///
/// Each job has a pool to itself. In a shared one, a thread could take up another caller's long
/// job, and this one could not end before that did.
pub fn run_apart<T: Send>(py: Python, job: impl FnOnce(&Progress) -> T + Send) -> PyResult<T> {
    let idle = idle_pools().pop();
    let pool = idle.map_or_else(new_pool, Ok)?;
    RUNNING_JOBS.fetch_add(1, Relaxed);
    let progress = &Progress::default();
    let outcome = py.detach(|| {
        let (sender, answer) = channel();
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| _ = sender.send(job(progress)));
            loop {
                match answer.recv_timeout(POLL) {
                    Ok(value) => return Ok(value),
                    Err(RecvTimeoutError::Timeout) => {
                        check_signals().inspect_err(|_| progress.cancel())?
                    }
                    Err(RecvTimeoutError::Disconnected) => {
                        return Err(PyRuntimeError::new_err("the job ended without an answer"));
                    }
                }
            }
        })
    });
    RUNNING_JOBS.fetch_sub(1, Relaxed);
    let mut idle = idle_pools();
    if idle.len() < IDLE_POOLS {
        idle.push(pool);
    }
    outcome
}

fn new_pool() -> PyResult<ThreadPool> {
    let pool = ThreadPoolBuilder::new().build().map_err(|error| {
        PyMemoryError::new_err(format!("no thread can be started for this job: {error}"))
    })?;
    // A starting thread fills rayon's static cells. Waiting for it with the GIL keeps a fork away.
    pool.broadcast(|_| ());
    Ok(pool)
}

/// Runs a loop of our own on the caller's thread, without the GIL. The loop must call
/// [`Signals::check`] often.
pub fn run_polling<T: Send>(py: Python, job: impl FnOnce(&mut Signals) -> T + Send) -> PyResult<T> {
    let mut signals = Signals { checked: Instant::now(), raised: None };
    let outcome = py.detach(|| job(&mut signals));
    signals.raised.map_or(Ok(outcome), Err)
}

pub struct Signals {
    checked: Instant,
    raised: Option<PyErr>,
}

impl Signals {
    /// Fails once a signal handler has raised.
    pub fn check(&mut self) -> leapers::Result<()> {
        if self.raised.is_none() && self.checked.elapsed() > POLL {
            (self.raised, self.checked) = (check_signals().err(), Instant::now());
        }
        if self.raised.is_some() { Err(Error::Cancelled) } else { Ok(()) }
    }
}

/// Runs Python's signal handlers from code that has let go of the GIL.
fn check_signals() -> PyResult<()> {
    Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()))
}

/// `fork` copies a pool but not its threads, so a child must neither use nor drop its parent's.
/// Says whether a job was running.
pub fn abandon_jobs() -> bool {
    std::mem::forget(std::mem::take(&mut *idle_pools()));
    RUNNING_JOBS.swap(0, Relaxed) > 0
}

/// Locked only under the GIL, so never while another thread forks.
fn idle_pools() -> MutexGuard<'static, Vec<ThreadPool>> {
    static POOLS: Mutex<Vec<ThreadPool>> = Mutex::new(Vec::new());
    POOLS.lock().unwrap_or_else(PoisonError::into_inner)
}
