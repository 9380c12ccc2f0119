//! Prints many numbers and squares quickly.

mod buffer;
mod decimals;
mod speller;
#[cfg(test)]
mod tests;

pub use buffer::{Buffer, Number, WORD, ZEROS};
pub use decimals::Decimals;
pub use speller::Speller;
