//! Answers a block of rows and writes them in order.

use std::io::Write;

use leapers::RowError;
use rayon::prelude::*;

use super::format::Style;
use super::share::{Share, shares};
use super::text::{Text, solve};
use crate::failure::{Failure, Result};
use crate::table::{Block, Rows};

/// The shares that are formatted together, while those before them are written.
const WAVE: usize = 20;

pub struct Answers<'a, W> {
    out: &'a mut W,
    report: &'a mut (dyn FnMut(String) + Send),
    style: Style,
    /// The texts that are not written yet, and room for the next wave.
    pending: Vec<Text>,
    spare: Vec<Text>,
    pub bad_rows: u64,
}

impl<'a, W: Write + Send> Answers<'a, W> {
    pub fn new(out: &'a mut W, report: &'a mut (dyn FnMut(String) + Send), style: Style) -> Self {
        let [pending, spare] = [(); 2].map(|()| (0..WAVE).map(|_| Text::default()).collect());
        Self { out, report, style, pending, spare, bad_rows: 0 }
    }

    /// Answers the block. Its last answers wait for the next call, or for `flush`.
    pub fn answer(&mut self, block: &mut Block) -> Result<()> {
        let mut bad = None;
        if let [rows, ..] = &mut block.parts[..]
            && !rows.is_answered()
        {
            let mut distances = std::mem::take(&mut rows.distances);
            distances.resize(rows.spots.len(), 0);
            bad = self.run(block, &block.parts[0], &mut distances)?;
            distances.truncate(bad.as_ref().map_or(usize::MAX, |&(index, _)| index));
            block.parts[0].distances = distances;
        }
        let (block, style) = (&*block, self.style);
        for wave in shares(block, style).chunks(WAVE) {
            let mut texts = std::mem::take(&mut self.spare);
            let fill = |(share, text): (&Share, &mut Text)| text.fill(share, block, style);
            let ((), written) =
                rayon::join(|| wave.par_iter().zip(&mut texts).for_each(fill), || self.write());
            self.spare = std::mem::replace(&mut self.pending, texts);
            if let Err(failure) = written {
                self.pending.clear();
                return Err(failure);
            } else if !style.keep_going && self.pending.iter().any(|text| !text.bad.is_empty()) {
                return self.flush();
            }
        }
        bad.map_or(Ok(()), |(_, failure)| Err(failure))
    }

    /// Has the batch answer its rows, and returns the one that ends the run, if any does.
    /// Any other that it refuses is marked, to be asked again alone.
    fn run(
        &self,
        block: &Block,
        rows: &Rows,
        distances: &mut [i64],
    ) -> Result<Option<(usize, Failure)>> {
        let (batch, queries) = (&block.context.batch, rows.queries());
        if !self.style.keep_going {
            let Err(RowError { index, .. }) = batch.run(queries, distances) else {
                return Ok(None);
            };
            // Its only fault may be a distance past 64 bits.
            let spot = rows.spots[index];
            if let Err(failure) = block.pose(spot).and_then(|row| solve(&row, block, &mut None)) {
                return Ok(Some((
                    index,
                    failure.at(format_args!("line {}", block.line(rows, spot))),
                )));
            }
        }
        batch.run_past_errors(queries, distances).map_err(|refused| refused.error)?;
        Ok(None)
    }

    pub fn flush(&mut self) -> Result<()> {
        self.write().inspect_err(|_| self.pending.clear())?;
        Ok(self.out.flush()?)
    }

    /// Writes the pending texts, as far as a bad row unless the run keeps going.
    fn write(&mut self) -> Result<()> {
        for text in &mut self.pending {
            self.out.write_all(text.buffer.bytes())?;
            text.buffer.clear();
            for failure in text.bad.drain(..) {
                let (true, Failure::Input(message)) = (self.style.keep_going, &failure) else {
                    return Err(failure);
                };
                (self.report)(format!("error: {message}"));
                self.bad_rows += 1;
            }
        }
        Ok(())
    }
}
