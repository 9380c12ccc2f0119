//! Text files as lines and cells, for tables and grids alike, and a buffer for printing numbers.
//!
//! ```
//! use leapers::notation::text::{Lines, Separator};
//!
//! let (mut text, mut cells) = (Vec::new(), Vec::new());
//! Lines::new("\u{feff}x; \"a;b\"\r\n".as_bytes(), 100).read(&mut text)?;
//! Separator::SEMICOLON.split(&text, &mut cells)?;
//! assert_eq!(cells, [&b"x"[..], b"a;b"]);
//! # Ok::<(), leapers::Error>(())
//! ```

mod buffer;
mod cells;
mod columns;
mod decimals;
mod lines;
mod words;

pub use buffer::{Buffer, Number};
pub use cells::Separator;
pub use columns::Columns;
pub use decimals::{Decimal, Decimals};
pub use lines::{Lines, count_lines, first_line};
pub use words::{Skipped, has_word, is_blank, is_missing, refuse_markdown, shown};

/// The numbers whose digits fill one machine word, and that word for 0.
const WORD: u64 = 100_000_000;
const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);
