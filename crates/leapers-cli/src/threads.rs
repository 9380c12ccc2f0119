//! The pool that the library's parallel loops run on. Starting a thread takes longer than most
//! questions do, so each command says when it knows whether it needs them.

use crate::signals;

/// Makes the calling thread one of rayon's workers: alone if the job `is_quick`, and else beside as
/// many others as the system allows. Only the first call on a thread counts.
///
/// Without this rayon would start a pool of its own, and panic if a thread could not be had.
pub fn start(is_quick: bool) {
    if rayon::current_thread_index().is_some() {
        return;
    }
    // With 0, rayon counts the processors or reads RAYON_NUM_THREADS.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(is_quick.into()).use_current_thread();
    let pool = pool.spawn_handler(|worker| {
        _ = signals::hold(|| std::thread::Builder::new().spawn(|| worker.run()));
        Ok(())
    });
    // The thread stays a worker for life, so its pool must too.
    std::mem::forget(pool.build());
}
