//! The rows that one thread turns into text at a time.

use std::ops::Range;

use super::format::Style;
use crate::args::BatchFormat;
use crate::table::{Block, Rows};

/// The most rows of the batch in a share, if they are echoed and if they are not.
const ECHOED_ROWS: usize = 2048;
const BARE_ROWS: usize = 8192;

/// A share ends once its other rows have this many digits, or the echoes of `--piece` this many bytes.
const DIGITS: usize = 1 << 14;
const ECHO_BYTES: usize = 1 << 18;

pub struct Share<'a> {
    pub part: &'a Rows,
    pub rows: Range<usize>,
    pub apart: Range<usize>,
}

/// Divides the rows that the batch has answered, and the other rows among them.
pub fn shares<'a>(block: &'a Block, style: Style) -> Vec<Share<'a>> {
    let echo = || block.context.setting.piece.as_ref().map_or(1, |piece| piece.to_string().len());
    let most = match style.format {
        BatchFormat::Text => BARE_ROWS,
        BatchFormat::Csv | BatchFormat::Jsonl => (ECHO_BYTES / echo()).clamp(1, ECHOED_ROWS),
    };
    let mut shares = Vec::new();
    for part in &block.parts {
        let (apart, count, mut row, mut other) = (&part.apart, part.distances.len(), 0, 0);
        while row < count || apart.get(other).is_some_and(|next| next.before <= count) {
            let (end, mut digits) = (count.min(row + most), 0);
            let taken = apart[other..].iter().take(most).take_while(|next| {
                let fits = digits < DIGITS && next.before <= end;
                digits += next.digits;
                fits
            });
            let last = other + taken.count();
            let end = apart.get(last).map_or(end, |next| next.before.min(end));
            shares.push(Share { part, rows: row..end, apart: other..last });
            (row, other) = (end, last);
        }
    }
    shares
}
