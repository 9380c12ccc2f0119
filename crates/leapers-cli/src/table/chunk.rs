//! One thread's share of a block.

use std::ops::Range;

use leapers::notation::text::{count_lines, first_line, is_blank, refuse_markdown};

use super::context::Context;
use super::layout::{Layout, Options, filled};
use super::plain::Plain;
use super::query::Query;
use super::rows::{Rows, Spot};
use super::{doubt, title};
use crate::failure::{Failure, Result};

/// Its lines are counted from its own start.
#[derive(Default)]
pub struct Chunk {
    /// The rows that start in this range belong to the chunk; the last may run past it.
    pub range: Range<usize>,
    pub rows: Rows,
    /// The comments and the rows of empty cells.
    pub skipped: Vec<Spot>,
    /// Where reading ended: past the range, at a row that is not whole yet, or at a bad row.
    pub end: Spot,
    /// Why the row there ends the table.
    pub stop: Option<Failure>,
    plain: Plain,
}

/// What a chunk is read with.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub text: &'a [u8],
    pub options: &'a Options,
    pub context: &'a Context,
}

impl Chunk {
    /// Reads the rows. The layout loses the unknown columns that prove harmless.
    pub fn read(&mut self, reading: Reading, layout: &mut Layout) {
        self.rows.keep(0);
        self.rows.reserve(self.range.len() / (2 * layout.columns.len()));
        self.skipped.clear();
        self.end = Spot { line: 0, at: self.range.start as u32 };
        self.stop = self.read_rows(reading, layout).err();
    }

    fn read_rows(&mut self, reading: Reading, layout: &mut Layout) -> Result<()> {
        let (Reading { text, options, context }, mut cells) = (reading, Vec::new());
        loop {
            self.end = self.plain.read(&text[..self.range.end], self.end, layout, &mut self.rows);
            if self.end.at as usize >= self.range.end {
                return Ok(());
            }
            let rest = &text[self.end.at as usize..];
            let (line, split) = (first_line(rest), layout.split(rest, &mut cells));
            let mut len = line.len();
            match split {
                _ if is_blank(line) => {}
                _ if is_comment(line, &cells, layout) => {
                    title::check(line, layout, &options.given)?;
                    self.skipped.push(self.end);
                }
                Ok(None) => return Ok(()),
                Ok(Some(_)) if filled(&cells) == 0 => self.skipped.push(self.end),
                // After a query of the wrong form, nobody can tell where the next begins.
                Err(failure) if !layout.spans.is_empty() => return Err(failure),
                split => {
                    len = split.clone().ok().flatten().unwrap_or(len);
                    if let Err(failure) = split.and_then(|_| self.read_row(&cells, layout, context))
                    {
                        refuse_markdown(line)?;
                        if !options.keep_going {
                            return Err(failure);
                        }
                        self.rows.push_apart(self.end, len, Err(failure));
                    }
                }
            }
            self.end.line += count_lines(&rest[..len]) as u32;
            self.end.at += len as u32;
        }
    }

    fn read_row(&mut self, cells: &[&[u8]], layout: &mut Layout, context: &Context) -> Result<()> {
        let query = Query::read(cells, layout)?;
        doubt::check_ignored(cells, layout)?;
        let posed = context.pose(&query, layout)?;
        match context.enlist(&posed) {
            Some(row) => {
                self.rows.push(self.end, row);
                self.plain.learn(cells, &query, row, &posed.board, layout);
            }
            None => {
                self.rows.push_apart(self.end, cells.iter().map(|cell| cell.len()).sum(), Ok(posed))
            }
        }
        Ok(())
    }
}

fn is_comment(line: &[u8], cells: &[&[u8]], layout: &Layout) -> bool {
    line.starts_with(b"#")
        && Query::read(cells, layout).is_err()
        && !doubt::is_like_row(line, layout)
}
