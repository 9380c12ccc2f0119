//! The command as its users meet it.

#[cfg(target_os = "linux")]
mod output;
mod pictures;
mod process;
mod questions;
mod tables;
