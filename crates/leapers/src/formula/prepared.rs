//! Work that is done when a query first needs it, and that may be cancelled or refused.

use std::sync::OnceLock;

use crate::{Error, Result};

/// A value, or the refusal to make it. A cancelled attempt leaves nothing behind.
///
/// Threads that ask at once each do the work, since one that waited could not be cancelled.
#[derive(Debug)]
pub struct Prepared<T>(OnceLock<Result<T>>);

impl<T> Default for Prepared<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<T> Prepared<T> {
    #[inline]
    pub fn get(&self, prepare: impl FnOnce() -> Result<T>) -> Result<&T> {
        let outcome = match self.0.get() {
            Some(outcome) => outcome,
            None => match prepare() {
                Err(passing @ (Error::Cancelled | Error::OutOfMemory(_))) => return Err(passing),
                outcome => self.0.get_or_init(|| outcome),
            },
        };
        outcome.as_ref().map_err(Error::clone)
    }
}
