//! How distances repeat along a strip. See docs/algorithms/leaper-boards.md, "The period".

use super::wide;
use crate::formula::columns::Pair;
use crate::limits::VALUE;
use crate::math::lanes::select;
use crate::{Piece, Shape};

/// Sorts the queries on a long narrow board into a bounded number of kinds. Two queries of one
/// kind differ only by whole periods, each of which takes two moves.
#[derive(Clone, Copy, Debug)]
pub struct Period {
    base: i64,
    /// Whether the strip runs along x.
    is_transposed: bool,
    width: u64,
    length: u64,
    /// Further from an end of the strip than this, a square's place makes no difference.
    margin: u64,
    /// From this gap along the strip on, the distance repeats.
    settled: u64,
    step: u64,
}

impl Period {
    /// The kinds are numbered below 2^this, and the distance in each is below 2^(63 - this).
    pub const KIND_BITS: u32 = 42;

    /// `None` unless the board is narrow and long from every start, with few enough kinds.
    pub fn new(piece: Piece, shape: Shape, base: i64) -> Option<Self> {
        // A larger leap has too many kinds on any strip that it can cross; a larger factor, on any.
        const LARGEST: i64 = 1 << 8;
        let (small, factor) = piece.reduced();
        let (width, length) = (shape.width.min(shape.height), shape.width.max(shape.height));
        if piece.a() == 0 || small.b().max(factor) > LARGEST {
            return None;
        }
        let is_narrow = (1..=factor * (wide::threshold(small.a(), small.b()) - 1)).contains(&width);
        let [a, b, factor, width, length] =
            [small.a(), small.b(), factor, width, length].map(i64::unsigned_abs);
        let period = Self {
            base,
            is_transposed: shape.width > shape.height,
            width,
            length,
            margin: factor * b * b.div_ceil(a),
            settled: factor * 16 * b * b,
            step: factor * 2 * b,
        };
        (is_narrow && length > period.settled && period.kinds() >> Self::KIND_BITS == 0)
            .then_some(period)
    }

    pub fn kinds(&self) -> u64 {
        let (ends, gaps) = (self.margin + 1, self.settled + self.step);
        [ends, ends, gaps, self.width, self.width].into_iter().fold(1, u64::saturating_mul)
    }

    /// The query's kind, and the moves of its whole periods. `None` if an end is off the board.
    #[inline(always)]
    pub fn kind_of(&self, from: Pair, to: Pair) -> Option<(u64, i64)> {
        let (from, to) = (self.local(from)?, self.local(to)?);
        let is_up = from[1] <= to[1];
        let rows = select(is_up, from[0] * self.width + to[0], to[0] * self.width + from[0]);
        let (low, high) = (from[1].min(to[1]), from[1].max(to[1]));
        let (below, above) = (low.min(self.margin), (self.length - 1 - high).min(self.margin));
        let periods = (high - low).saturating_sub(self.settled) / self.step;
        let gap = high - low - periods * self.step;
        let along = (below * (self.margin + 1) + above) * (self.settled + self.step) + gap;
        Some((along * self.width * self.width + rows, 2 * periods as i64))
    }

    /// The row across the strip and the place along it, from 0.
    #[inline(always)]
    fn local(&self, [x, y]: Pair) -> Option<[u64; 2]> {
        let [row, place] = if self.is_transposed { [y, x] } else { [x, y] };
        let local = [row, place].map(|z| z.wrapping_sub(self.base) as u64);
        (local[0] < self.width && local[1] < self.length && place <= VALUE).then_some(local)
    }
}
