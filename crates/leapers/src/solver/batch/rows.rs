//! The ends of a batch's rows, and how rows are shared out among threads.

use rayon::prelude::*;

use super::refusals::{Refusals, RowError};
use crate::formula::columns::{Pair, cut, entry};
use crate::{Error, Progress};

/// Rows given to a thread at a time: some microseconds of work in the lanes.
pub const CHUNK: usize = 4096;

/// Two columns. Each has one entry for all rows, or one for each.
#[derive(Clone, Copy)]
pub struct Ends<'a> {
    pub starts: &'a [Pair],
    pub targets: &'a [Pair],
}

impl Ends<'_> {
    #[inline(always)]
    pub fn row(self, index: usize) -> [Pair; 2] {
        [entry(self.starts, index), entry(self.targets, index)]
    }

    /// The `len` rows from `first` on.
    pub fn slice(self, first: usize, len: usize) -> Self {
        Self { starts: cut(self.starts, first, len), targets: cut(self.targets, first, len) }
    }
}

pub fn check_lengths(columns: &[usize], rows: usize) -> Result<(), RowError> {
    let Some(len) = columns.iter().find(|&&len| len != 1 && len != rows) else { return Ok(()) };
    let error = Error::Invalid(format!("a column has {len} entries, for {rows} answers"));
    Err(RowError { index: 0, error })
}

/// Calls `answer` with the first row and the answers of each chunk that is wanted, and says
/// whether any call returned true.
pub fn in_chunks(
    out: &mut [i64],
    refusals: &Refusals,
    progress: &Progress,
    answer: impl Fn(usize, &mut [i64]) -> bool + Sync,
) -> bool {
    let chunk = |(number, out): (usize, &mut [i64])| {
        let first = number * CHUNK;
        if let Err(cancelled) = progress.check() {
            out[0] = refusals.refuse(first, cancelled);
        }
        refusals.wants(first) && answer(first, out)
    };
    match out.len() {
        0 => false,
        1..=CHUNK => chunk((0, out)),
        _ => out.par_chunks_mut(CHUNK).enumerate().map(chunk).reduce(|| false, |x, y| x | y),
    }
}
