//! Reads the rows a block at a time, on all threads.

use std::mem::swap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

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
    /// The rows of each chunk if all are answered already, and else all the rows in the first.
    pub parts: Vec<Rows>,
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
        let Heading { mut source, mut text, line, layout, promised, .. } = heading;
        // A small block would hold too few rows to share searches, or long rows to share out.
        if context.searches || first_line(&text).len() > CHUNK / 2 {
            source.enlarge(&mut text);
        }
        Self {
            source,
            options,
            block: Block { text, line, layout, context, parts: Vec::new() },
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
        self.count_rows();
        Ok(true)
    }

    /// Drops any rows past those that `--counted` promised.
    fn count_rows(&mut self) {
        let Some(count) = self.promised else { return };
        let mut extra = None;
        for (part, rows) in self.block.parts.iter_mut().enumerate() {
            let left = count - self.seen;
            if left < rows.count() as u64 {
                extra = extra.or(rows.keep(left as usize).map(|spot| (part, spot)));
            }
            self.seen += rows.count() as u64;
        }
        if let Some(line) = extra.map(|(part, spot)| self.block.line(&self.block.parts[part], spot))
        {
            self.stop = Some(Failure::Input(format!(
                "line {line}: --counted: the first line promises {count} queries, but there are more"
            )));
        }
    }

    fn read_block(&mut self) {
        let Block { text, line, layout, context, parts } = &mut self.block;
        let reading = Reading { text, options: self.options, context };
        let chunks = cut(text, &mut self.chunks);
        // The memory of the last block's rows serves again.
        chunks.iter_mut().zip(&mut *parts).for_each(|(chunk, rows)| swap(&mut chunk.rows, rows));
        let is_direct = AtomicBool::new(true);
        let read = |chunk: &mut Chunk, layout: &mut Layout| {
            chunk.read(reading, layout);
            if is_direct.load(Relaxed) {
                chunk.rows.answer_without_search(&context.batch);
                is_direct.fetch_and(chunk.rows.is_answered(), Relaxed);
            }
        };
        let read_apart = |chunk: &mut Chunk| {
            let mut own = layout.clone();
            read(chunk, &mut own);
            own.columns == layout.columns
        };
        let read_all = || chunks.par_iter_mut().map(read_apart).collect();
        let (unchanged, ()): (Vec<_>, _) = rayon::join(read_all, || self.source.read_ahead());

        let (mut end, mut count, columns) = (Spot::default(), 0, layout.columns.clone());
        for (chunk, is_unchanged) in chunks.iter_mut().zip(unchanged) {
            // A chunk is read again if it began inside a row, or if an unknown column was settled.
            if chunk.range.start != end.at as usize || !is_unchanged || layout.columns != columns {
                chunk.range.start = end.at as usize;
                read(chunk, layout);
            }
            for spot in &chunk.skipped {
                let number = *line + u64::from(end.line + spot.line);
                self.skipped.push(number, first_line(&text[spot.at as usize..]));
            }
            chunk.rows.lines_before = end.line;
            (end, count) = (Spot { line: end.line + chunk.end.line, ..chunk.end }, count + 1);
            let last = *line + u64::from(end.line);
            self.stop = chunk.stop.take().map(|failure| failure.at(format_args!("line {last}")));
            if (end.at as usize) < chunk.range.end {
                break;
            }
        }
        gather(&mut chunks[..count], parts, is_direct.into_inner());
        self.taken = Some(end);
    }
}

/// Shares the lines out among chunks.
fn cut<'a>(text: &[u8], chunks: &'a mut Vec<Chunk>) -> &'a mut [Chunk] {
    let (count, mut start) = (text.len().div_ceil(CHUNK), 0);
    chunks.resize_with(count.max(chunks.len()), Chunk::default);
    for (number, chunk) in (1..).zip(&mut chunks[..count]) {
        let within = (number * CHUNK).clamp(start, text.len());
        chunk.range = start..within + first_line(&text[within..]).len();
        start = chunk.range.end;
    }
    &mut chunks[..count]
}

/// Takes the chunks' rows. Unless they are answered, it joins them so that they can share searches.
fn gather(chunks: &mut [Chunk], parts: &mut Vec<Rows>, are_answered: bool) {
    parts.resize_with(chunks.len().max(parts.len()), Rows::default);
    parts.iter_mut().for_each(|rows| _ = rows.keep(0));
    if are_answered {
        chunks.iter_mut().zip(parts).for_each(|(chunk, rows)| swap(&mut chunk.rows, rows));
    } else {
        parts[0].lines_before = 0;
        chunks.iter_mut().for_each(|chunk| parts[0].append(&mut chunk.rows));
    }
}

impl Block<'_> {
    /// The number of a row's first line.
    #[inline]
    pub fn line(&self, part: &Rows, spot: Spot) -> u64 {
        self.line + u64::from(part.lines_before + spot.line)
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
