//! The empty lines among a grid's rows. Where blanks are free squares, each may be a row that an
//! editor has trimmed, unless the file is double-spaced.

use crate::Result;
use crate::error::refuse;
use crate::notation::PassedOver;

#[derive(Default)]
pub struct Gaps {
    /// The line numbers of the first row and of the last so far.
    rows: Option<[u64; 2]>,
    /// The number of empty lines after the first row.
    usual: Option<u64>,
    /// The number of empty lines since the last row.
    pending: u64,
    /// The first empty line that makes the gaps uneven.
    stray: Option<u64>,
}

impl Gaps {
    pub fn push_empty(&mut self) {
        self.pending += 1;
    }

    pub fn push_row(&mut self, line: u64) {
        let gap = std::mem::take(&mut self.pending);
        let [first, last] = *self.rows.get_or_insert([line; 2]);
        self.rows = Some([first, line]);
        let usual = (line > first).then(|| *self.usual.get_or_insert(gap));
        if let Some(usual) = usual.filter(|&usual| usual != gap) {
            self.stray.get_or_insert(if gap > usual { last + 1 } else { first + 1 });
        }
    }

    /// Refuses or notes the empty lines. `may_be_rows` if a row of free squares could look like one.
    pub fn finish(&self, may_be_rows: bool, passed: &mut PassedOver) -> Result<()> {
        let (Some([first, last]), Some(gap)) = (self.rows, self.usual) else { return Ok(()) };
        // One gap alone does not show that the file is double-spaced.
        let is_lone = gap > 0 && last == first + gap + 1 && self.pending < gap;
        match self.stray.or(is_lone.then_some(first + 1)) {
            Some(line) if may_be_rows => refuse!(
                Invalid,
                "line {line}: an empty line stands among the rows; write out its squares if it is a row, and else remove it"
            ),
            Some(line) => passed.other(format!("the empty line {line} among the rows")),
            None if may_be_rows && gap > 0 => passed.other("the empty line between every two rows"),
            None => {}
        }
        Ok(())
    }
}
