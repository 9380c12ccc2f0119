//! A column's cells as chess names.

use super::Columns;
use super::words::for_each_cell;
use crate::math::lanes::select;

impl Columns {
    /// Replaces `out` with the squares of a column of chess names, whose ranks are below 100.
    /// `a1` lies at `corner`, and each rank adds `rank_step`, which is 1 or -1, to y.
    /// Returns the number of cells before the first that is no such name.
    pub fn names(
        &mut self,
        column: usize,
        corner: [i64; 2],
        rank_step: i64,
        out: &mut Vec<[i64; 2]>,
    ) -> usize {
        self.lanes.run(
            #[inline(always)]
            || {
                self.list_spans(column);
                if self.read_names(corner, rank_step, out) {
                    return out.len();
                }
                self.undress_spans();
                self.read_names(corner, rank_step, out);
                out.iter().take_while(|square| square[0] != Self::UNREAD).count()
            },
        )
    }

    /// Says whether all the spans hold names.
    #[inline(always)]
    fn read_names(&self, [x, y]: [i64; 2], rank_step: i64, out: &mut Vec<[i64; 2]>) -> bool {
        out.resize(self.spans.len(), [0; 2]);
        for_each_cell(
            &self.bytes,
            &self.spans,
            out,
            #[inline(always)]
            |&[word], len| {
                let (file, rank, is_name) = name(u64::from_le(word), len);
                [select(is_name, x + file, Self::UNREAD), y + select(rank_step < 0, -rank, rank)]
            },
        );
        out.as_flattened().iter().fold(true, |all, &z| all & (z != Self::UNREAD))
    }
}

/// The file and the rank, counted from 0, in the last `len` bytes of a word, and whether they are
/// a name.
#[inline(always)]
fn name(word: u64, len: i64) -> (i64, i64, bool) {
    let cell = select(len == 2, word >> 48, word >> 40) as i64;
    let file = (cell & 0xff | 0x20) - i64::from(b'a');
    let first = (cell >> 8 & 0xff) - i64::from(b'0');
    let last = (word >> 56) as i64 - i64::from(b'0');
    let is_name =
        (len & !1 == 2) & ((file as u64) < 26) & ((first - 1) as u64 <= 8) & (last as u64 <= 9);
    (file, select(len == 2, last, 10 * first + last) - 1, is_name)
}
