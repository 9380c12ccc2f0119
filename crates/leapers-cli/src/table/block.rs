//! Reads the rows a block at a time, on all threads.

use leapers::limits;
use leapers::notation::text::{Skipped, first_line};
use rayon::prelude::*;

use super::chunk::{Chunk, Reading};
use super::column::{Column, Part};
use super::context::{Context, Posed};
use super::heading::Heading;
use super::layout::{Layout, Options};
use super::query::Query;
use super::rows::{Rows, Spot};
use super::source::Source;
use crate::failure::{Failure, Result, reject};

/// The bytes given to a thread at a time.
const CHUNK: usize = 1 << 15;

/// Some whole lines of the table, and their rows.
pub struct Block<'a> {
    text: Vec<u8>,
    /// The number of the first line.
    line: u64,
    layout: Layout,
    pub context: &'a Context,
    pub rows: Rows,
}

pub struct Table<'a> {
    source: Source,
    options: &'a Options,
    pub block: Block<'a>,
    chunks: Vec<Chunk>,
    /// Where the rows of the block end, once it has been read.
    taken: Option<Spot>,
    /// The number of rows that `--counted` promised, and the number so far.
    promised: Option<u64>,
    seen: u64,
    /// What ends the table after this block.
    stop: Option<Failure>,
    pub skipped: Skipped,
}

impl<'a> Table<'a> {
    pub fn new(heading: Heading, options: &'a Options, context: &'a Context) -> Self {
        let Heading { source, text, line, layout, promised, .. } = heading;
        Self {
            source,
            options,
            block: Block { text, line, layout, context, rows: Rows::default() },
            chunks: Vec::new(),
            taken: None,
            promised,
            seen: 0,
            stop: None,
            skipped: Skipped::default(),
        }
    }

    /// Whether `next` may wait for a program that is waiting for the answers so far.
    pub fn may_wait(&self) -> bool {
        self.source.may_wait()
    }

    /// Moves on to the next block. False at the end of the table.
    pub fn next(&mut self) -> Result<bool> {
        self.stop.take().map_or(Ok(()), Err)?;
        let block = &mut self.block;
        if let Some(taken) = self.taken {
            block.text.drain(..taken.at as usize);
            block.line += u64::from(taken.line);
        }
        // Whatever is left of the last block is a row that is not whole yet.
        let (left, line) = (block.text.len(), block.line);
        let is_fresh = self.taken.is_none() && left > 0;
        if !is_fresh && (left > limits::TABLE_ROW_BYTES || !self.source.fill(&mut block.text)?) {
            match self.promised {
                _ if left > 0 && block.layout.spans.is_empty() => {
                    reject!("line {line}: a quote is opened and not closed")
                }
                _ if left > 0 => reject!("line {line}: the query has fewer lines than the first"),
                Some(count) if count != self.seen => reject!(
                    "--counted: the first line promises {count} queries, but there are {}",
                    self.seen
                ),
                _ => return Ok(false),
            }
        }
        self.read_block();
        let (rows, count) = (&mut self.block.rows, self.promised.unwrap_or(u64::MAX));
        if count - self.seen < rows.count() as u64
            && let Some(extra) = rows.keep((count - self.seen) as usize)
        {
            let line = self.block.line(extra);
            self.stop = Some(Failure::Input(format!(
                "line {line}: --counted: the first line promises {count} queries, but there are more"
            )));
        }
        self.seen += self.block.rows.count() as u64;
        Ok(true)
    }

    fn read_block(&mut self) {
        let Block { text, line, layout, context, rows } = &mut self.block;
        let reading = Reading { text, options: self.options, context };
        let count = text.len().div_ceil(CHUNK);
        self.chunks.resize_with(count.max(self.chunks.len()), Chunk::default);
        let (chunks, mut start) = (&mut self.chunks[..count], 0);
        for (number, chunk) in (1..).zip(&mut *chunks) {
            let cut = (number * CHUNK).clamp(start, text.len());
            chunk.range = start..cut + first_line(&text[cut..]).len();
            start = chunk.range.end;
        }
        let read = |chunk: &mut Chunk| {
            let mut own = layout.clone();
            chunk.read(reading, &mut own);
            own.columns == layout.columns
        };
        let (unchanged, ()): (Vec<_>, _) =
            rayon::join(|| chunks.par_iter_mut().map(read).collect(), || self.source.read_ahead());

        rows.keep(0);
        let (mut end, columns) = (Spot::default(), layout.columns.clone());
        for (chunk, is_unchanged) in chunks.iter_mut().zip(unchanged) {
            // A chunk is read again if it began inside a row, or if an unknown column was settled.
            if chunk.range.start != end.at as usize || !is_unchanged || layout.columns != columns {
                chunk.range.start = end.at as usize;
                chunk.read(reading, layout);
            }
            for spot in &chunk.skipped {
                let number = *line + u64::from(end.line + spot.line);
                self.skipped.push(number, first_line(&text[spot.at as usize..]));
            }
            rows.append(&mut chunk.rows, end.line);
            end = Spot { line: end.line + chunk.end.line, at: chunk.end.at };
            let last = *line + u64::from(end.line);
            self.stop = chunk.stop.take().map(|failure| failure.at(format_args!("line {last}")));
            if (end.at as usize) < chunk.range.end {
                break;
            }
        }
        self.taken = Some(end);
    }
}

impl Block<'_> {
    /// The number of a row's first line.
    #[inline]
    pub fn line(&self, spot: Spot) -> u64 {
        self.line + u64::from(spot.line)
    }

    /// Reads a row again, with numbers of any size.
    pub fn pose(&self, spot: Spot) -> Result<Posed> {
        self.context.pose(&Query::read(&self.cells(spot), &self.layout)?, &self.layout)
    }

    /// The text in a row's `piece` column, if there is one.
    pub fn piece_cell(&self, spot: Spot) -> Option<&[u8]> {
        let index =
            self.layout.columns.iter().position(|&one| one == Column::Whole(Part::Piece))?;
        self.cells(spot).get(index).copied()
    }

    fn cells(&self, spot: Spot) -> Vec<&[u8]> {
        let mut cells = Vec::with_capacity(self.layout.columns.len());
        _ = self.layout.split(&self.text[spot.at as usize..], &mut cells);
        cells
    }
}
