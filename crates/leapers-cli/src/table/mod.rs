//! Reading a table of queries as people save them.
//!
//! `source` hands out whole lines, `heading` finds the `layout` of the columns, and `block` cuts
//! the lines into a `chunk` for each thread. There `plain` reads the clean rows, and any other goes
//! through `query` and `context`. `doubt` and `title` keep a row or a setting from being passed over.

mod block;
mod chunk;
mod column;
mod context;
mod doubt;
mod first_row;
mod header;
mod heading;
mod layout;
mod plain;
mod query;
mod rows;
mod scan;
mod source;
#[cfg(test)]
mod tests;
mod title;

pub use block::{Block, Table};
pub use context::{Context, Posed, Row};
pub use heading::Heading;
pub use layout::Options;
pub use rows::Rows;
pub use source::Source;
