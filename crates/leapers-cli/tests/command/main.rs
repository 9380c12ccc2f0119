//! The command as its users meet it.

mod ends;
mod files;
#[cfg(target_os = "linux")]
mod output;
mod pictures;
mod process;
mod questions;
mod tables;
