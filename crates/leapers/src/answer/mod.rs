//! What the questions return.

mod distance;
mod law;
mod map;
mod route;
mod run;
mod verdict;
mod walk;

pub(crate) use distance::in_words;
pub use distance::{Answer, Method, Unreachable};
pub use law::Law;
pub(crate) use map::Values;
pub use map::{Cell, Parity, View};
pub use route::Route;
pub use run::Run;
pub(crate) use run::Runs;
pub use verdict::{Check, Verdict};
pub use walk::Walk;
