//! Timing and printing.

use std::hint::black_box;
use std::time::Instant;

/// How long a row may go on after its first round.
const REPEAT_SECONDS: f64 = 0.5;

/// The least time, in seconds, of two jobs that take turns, so that both meet the same noise.
/// Each returns its answer, for the caller to compare.
pub fn race<A, B>(
    mut ours: impl FnMut() -> A,
    mut theirs: impl FnMut() -> B,
) -> ((f64, A), (f64, B)) {
    let mut best = (once(&mut ours), once(&mut theirs));
    let began = Instant::now();
    while began.elapsed().as_secs_f64() + best.0.0 + best.1.0 < REPEAT_SECONDS {
        best.0.0 = best.0.0.min(once(&mut ours).0);
        best.1.0 = best.1.0.min(once(&mut theirs).0);
    }
    best
}

pub fn once<T>(job: impl FnOnce() -> T) -> (f64, T) {
    let began = Instant::now();
    let answer = black_box(job());
    (began.elapsed().as_secs_f64(), answer)
}

pub fn pool(threads: usize) -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

pub fn heading(name: &str) {
    println!("\n| {name} | leapers | beside | its time | ratio |\n|---|--:|---|--:|---|");
}

pub fn row(work: &str, ours: f64, peer: &str, theirs: f64) {
    let (ratio, word) =
        if ours <= theirs { (theirs / ours, "faster") } else { (ours / theirs, "the time") };
    let decimals = if ratio < 10.0 { 2 } else { 0 };
    println!(
        "| {work} | {} | {peer} | {} | {ratio:.decimals$}x {word} |",
        shown(ours),
        shown(theirs)
    );
}

fn shown(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (unit, name) = units.into_iter().find(|&(unit, _)| seconds >= unit).unwrap_or((1e-9, "ns"));
    let decimals = usize::from(seconds / unit < 100.0);
    format!("{:.decimals$} {name}", seconds / unit)
}
