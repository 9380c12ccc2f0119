//! Prints many numbers and squares quickly.

mod buffer;
mod decimals;
mod speller;

pub use buffer::{Buffer, Number};
pub use decimals::Decimals;
pub use speller::Speller;
