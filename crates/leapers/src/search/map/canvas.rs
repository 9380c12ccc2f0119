//! Writes a wave's levels into a field.

use rayon::prelude::*;

use crate::Result;
use crate::search::map::Field;
use crate::search::tiles::shift::{columns, rows};
use crate::search::tiles::{Span, ones, within};

/// Writing each level straight into the field would touch every row of it at every level.
/// The patches are sorted into bands of rows instead, and painted a band at a time, in cache.
pub struct Canvas {
    span: Span,
    field: Field,
    /// A band has 2^`shift` rows, a whole number of tiles.
    shift: u32,
    bands: Vec<Vec<Stroke>>,
    waiting: usize,
}

struct Stroke {
    bits: u64,
    /// Where the tile's first square falls in the band. It wraps if that is outside the window.
    place: u32,
    stored: u32,
}

impl Canvas {
    const BAND_SQUARES: usize = 1 << 15;
    const MOST_WAITING: usize = 1 << 18;

    pub fn new(span: Span) -> Result<Self> {
        let [xs, ys] = &span;
        let shift = (Self::BAND_SQUARES / xs.len()).max(8).ilog2();
        let bands = (ys.start >> shift..=(ys.end - 1) >> shift).map(|_| Vec::new()).collect();
        Ok(Self { field: Field::new(xs.len() * ys.len())?, span, shift, bands, waiting: 0 })
    }

    #[inline(always)]
    pub fn note(&mut self, (x, y): (usize, usize), bits: u64, stored: u32) {
        let [xs, ys] = &self.span;
        let bits = bits & within(xs, x, columns) & within(ys, y, rows);
        if bits == 0 {
            return;
        }
        let band = y >> self.shift;
        let row = y.wrapping_sub(ys.start.max(band << self.shift));
        let place = row.wrapping_mul(xs.len()).wrapping_add(x).wrapping_sub(xs.start) as u32;
        self.bands[band - (ys.start >> self.shift)].push(Stroke { bits, place, stored });
        self.waiting += 1;
        if self.waiting == Self::MOST_WAITING {
            self.paint();
        }
    }

    pub fn finish(mut self) -> Field {
        self.paint();
        self.field
    }

    fn paint(&mut self) {
        let (width, height) = (self.span[0].len(), 1 << self.shift);
        let first_band = (height - self.span[1].start % height).min(self.span[1].len()) * width;
        let (first, rest) = self.field.split_at_mut(first_band);
        let paint = |(squares, strokes): (&mut [u32], &mut Vec<Stroke>)| {
            for Stroke { bits, place, stored } in strokes.drain(..) {
                for bit in ones(bits) {
                    squares[place.wrapping_add((bit / 8 * width + bit % 8) as u32) as usize] =
                        stored;
                }
            }
        };
        if let [only] = &mut self.bands[..] {
            paint((first, only));
        } else {
            let parts = rayon::iter::once(first).chain(rest.par_chunks_mut(height * width));
            parts.zip(&mut self.bands).for_each(paint);
        }
        self.waiting = 0;
    }
}
