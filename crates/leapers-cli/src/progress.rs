//! A progress bar on standard error, for long runs at a terminal.

use std::io::{IsTerminal, stderr};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use leapers::Progress;

use crate::signals;

/// A quicker job shows no bar.
const DELAY: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(100);
const STEPS: f64 = 1000.0;

/// Runs one of the library's jobs.
pub fn watch<T>(progress: &Progress, job: impl FnOnce() -> T) -> T {
    show(|| Some(progress.fraction()), job)
}

/// Runs a job while `fraction` tells how much is done; a spinner stands in if it cannot.
pub fn show<T>(fraction: impl Fn() -> Option<f64> + Send, job: impl FnOnce() -> T) -> T {
    if !stderr().is_terminal() {
        return job();
    }
    let (running, ended) = channel::<()>();
    std::thread::scope(|scope| {
        let draw = move || {
            let waits = |time| ended.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            if !waits(DELAY) {
                return;
            }
            let template = if fraction().is_some() {
                "{spinner} {wide_bar} {percent}%"
            } else {
                "{spinner} {elapsed}"
            };
            let style = ProgressStyle::with_template(template)
                .unwrap_or_else(|_| ProgressStyle::default_bar());
            let bar = ProgressBar::new(STEPS as u64).with_style(style);
            while waits(TICK) {
                bar.set_position((fraction().unwrap_or(0.0) * STEPS) as u64);
                bar.tick();
            }
            bar.finish_and_clear();
        };
        // With no thread to spare, the job runs without a bar.
        _ = signals::hold(|| std::thread::Builder::new().spawn_scoped(scope, draw));
        let _running = running;
        job()
    })
}
