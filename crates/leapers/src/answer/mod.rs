//! What the questions return.

mod distance;
mod law;
mod map;
mod route;

pub use distance::{Answer, Method, Unreachable};
pub use law::Law;
pub(crate) use map::Values;
pub use map::{Cell, Map, Parity, View};
pub(crate) use route::Runs;
pub use route::{Route, Run};
