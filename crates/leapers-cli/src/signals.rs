//! Keeps signals from cutting a write short.

#[cfg(unix)]
use nix::sys::signal::{SigSet, SigmaskHow, Signal};

/// Turns a write past `ulimit -f` into an error, where it would end the process.
pub fn ignore_file_size_limit() {
    #[cfg(unix)]
    let _ = SigSet::from(Signal::SIGXFSZ).thread_block();
}

/// Runs a short step, and lets Ctrl-C and its like through only afterwards.
///
/// A thread that is started inside holds them for life. Every other thread must be started so,
/// or it would take the signal that this one holds.
pub fn hold<T>(step: impl FnOnce() -> T) -> T {
    #[cfg(unix)]
    let before =
        SigSet::from_iter([Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP, Signal::SIGQUIT])
            .thread_swap_mask(SigmaskHow::SIG_BLOCK);
    let outcome = step();
    #[cfg(unix)]
    let _ = before.and_then(|mask| mask.thread_set_mask());
    outcome
}
