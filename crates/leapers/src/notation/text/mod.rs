//! Text files as lines and cells, for tables, grids and routes alike.

mod cells;
mod lines;

pub use cells::{Separator, bracketed_len, is_missing, shown};
pub use lines::{Lines, count_lines, first_line, is_blank, refuse_markdown};

/// The vector lanes, in which the command reads and prints its numbers.
pub mod lanes {
    pub use crate::math::lanes::{Lanes, float, int, select};
}
