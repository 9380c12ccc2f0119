//! The rows of a batch that were refused, as threads come upon them in any order.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use crate::Error;

/// Marks a refused row among the distances.
pub const REFUSED: i64 = -2;

/// A row of a batch that was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("row {index}: {error}")]
pub struct RowError {
    /// Counted from 0.
    pub index: usize,
    /// Why the row was refused.
    pub error: Error,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnError {
    Stop,
    GoOn,
}

pub struct Refusals {
    on_error: OnError,
    /// The first row so far at which the batch stops.
    stop: AtomicUsize,
    rows: Mutex<Vec<RowError>>,
}

impl Refusals {
    pub fn new(on_error: OnError) -> Self {
        Self { on_error, stop: usize::MAX.into(), rows: Mutex::default() }
    }

    /// Whether the row still needs an answer.
    #[inline]
    pub fn wants(&self, index: usize) -> bool {
        index < self.stop.load(Relaxed)
    }

    /// Records a refusal, and returns the mark for its row.
    #[cold]
    pub fn refuse(&self, index: usize, error: Error) -> i64 {
        if self.on_error == OnError::Stop || error == Error::Cancelled {
            self.stop.fetch_min(index, Relaxed);
        }
        self.rows.lock().unwrap_or_else(PoisonError::into_inner).push(RowError { index, error });
        REFUSED
    }

    /// The refused rows in order, or the one at which the batch stopped.
    pub fn finish(self) -> Result<Vec<RowError>, RowError> {
        let mut rows = self.rows.into_inner().unwrap_or_else(PoisonError::into_inner);
        let stop = self.stop.into_inner();
        if let Some(position) = rows.iter().position(|row| row.index == stop) {
            return Err(rows.swap_remove(position));
        }
        rows.sort_unstable_by_key(|row| row.index);
        Ok(rows)
    }
}
