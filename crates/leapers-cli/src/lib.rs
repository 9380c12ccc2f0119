//! The `leapers` command: it parses, asks the library, and prints.
//!
//! It is a library so that the Python package, tests and fuzzers can reach it; nothing here is a
//! stable API.

mod args;
mod commands;
mod entry;
mod failure;
mod json;
mod output;
mod print;
mod progress;
mod question;
mod setting;
mod signals;
mod table;
mod threads;

pub use args::Cli;
pub use commands::{batch_in_memory, run};
pub use entry::main;
pub use failure::Failure;
pub use output::save;

/// Runs the Rust examples of the READMEs and the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../leapers/README.md")]
#[doc = include_str!("../../../docs/PICTURES.md")]
#[doc = include_str!("../../../docs/RUST.md")]
struct Examples;
