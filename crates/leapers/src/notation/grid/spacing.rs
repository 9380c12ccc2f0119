//! The empty lines among a grid's rows. Unless the file is double-spaced, each may be a row that
//! was left unfilled, or the end of one grid and the start of another.

use crate::Result;
use crate::error::refuse;

#[derive(Default)]
pub struct Spacing {
    /// The line numbers of the first row and of the last so far.
    rows: Option<[u64; 2]>,
    /// The number of empty lines between each two rows.
    gap: Option<u64>,
    /// The number of empty lines since the last row.
    pending: u64,
    /// Whether any of the empty lines is written as a row of free squares might be.
    is_doubtful: bool,
}

impl Spacing {
    pub fn push_empty(&mut self, may_be_row: bool) {
        self.pending += 1;
        self.is_doubtful |= may_be_row && self.rows.is_some();
    }

    pub fn push_row(&mut self, number: u64) -> Result<()> {
        let gap = std::mem::take(&mut self.pending);
        let [first, last] = *self.rows.get_or_insert([number; 2]);
        self.rows = Some([first, number]);
        match (number > first).then(|| *self.gap.get_or_insert(gap)) {
            Some(usual) if gap > usual => refuse_line(last + 1),
            Some(usual) if gap < usual => refuse_line(first + 1),
            _ => Ok(()),
        }
    }

    /// The note on a double-spaced file whose empty lines could have been rows.
    pub fn finish(&self) -> Result<Option<String>> {
        match (self.rows, self.gap) {
            (Some([first, last]), Some(gap @ 1..)) if self.is_doubtful => {
                // One gap alone does not show that the file is double-spaced.
                if last == first + gap + 1 && self.pending < gap {
                    return refuse_line(first + 1);
                }
                Ok(Some("read the grid as double-spaced".into()))
            }
            _ => Ok(None),
        }
    }
}

fn refuse_line<T>(number: u64) -> Result<T> {
    refuse!(
        Invalid,
        "line {number}: an empty line stands among the rows; write out its squares if it is a row, and else remove it. A file holds one grid"
    )
}
