//! The command as its users meet it.

mod files;
#[cfg(target_os = "linux")]
mod output;
mod pictures;
mod process;
mod questions;
mod tables;
