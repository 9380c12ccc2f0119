//! The ends of a batch's rows.

use crate::formula::columns::{Pair, cut, entry};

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
