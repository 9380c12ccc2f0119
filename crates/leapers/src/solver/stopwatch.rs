//! The work that has really been done, for the choices whose estimates may be far out.
//!
//! Only the way to an answer may depend on it: never a distance, a route or a refusal.

use std::time::Instant;

use crate::costs::Work;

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
}
