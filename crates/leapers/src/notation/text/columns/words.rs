//! Cells as machine words, which vector lanes can take.

use super::{Span, WINDOW, Window};

/// The cells whose words are gathered before the lanes read them.
const BLOCK: usize = 128;

/// Sets each entry of `out` to what `read` makes of the words that end with a cell, and its length.
#[inline(always)]
pub fn for_each_cell<const WORDS: usize, T>(
    bytes: &Window,
    spans: &[Span],
    out: &mut [T],
    read: impl Fn(&[u64; WORDS], i64) -> T,
) {
    let mut words = [[0_u64; WORDS]; BLOCK];
    for (spans, out) in spans.chunks(BLOCK).zip(out.chunks_mut(BLOCK)) {
        for (&[_, end], words) in spans.iter().zip(&mut words) {
            let at = usize::from(end).wrapping_sub(8 * WORDS) % WINDOW;
            bytemuck::cast_slice_mut(words).copy_from_slice(&bytes[at..at + 8 * WORDS]);
        }
        for ((&[start, end], words), out) in spans.iter().zip(&words).zip(out) {
            *out = read(words, i64::from(end - start));
        }
    }
}
