//! The distances that a wave has found, as one bitmap for each of their binary digits.
//!
//! Noting a level takes a few vector writes for each patch. Writing its number into each of its
//! squares would touch every row of a map at every level.

use bytemuck::Pod;
use rayon::prelude::*;

use super::bitmap::{Bitmap, COLUMNS, Place, WORDS};
use super::frame::{Frame, Spot};
use super::frontier::Frontier;
use crate::board::Rect;
use crate::math::lanes::Lanes;
use crate::pages::Pages;
use crate::square::Point;
use crate::{Result, Square};

/// The squares of a field that one thread writes at a time.
const BAND_SQUARES: usize = 1 << 17;

/// What a wave remembers of the squares that it has seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Record {
    Nothing,
    /// Enough to follow shortest routes back to the sources.
    Steps,
    Distances,
}

/// The numbers of a field. Fresh memory is its main cost, so the narrower the better.
pub trait Stored: Pod + Send {
    fn cut(value: u32) -> Self;
}

impl Stored for u16 {
    #[inline(always)]
    fn cut(value: u32) -> Self {
        value as Self
    }
}

impl Stored for u32 {
    #[inline(always)]
    fn cut(value: u32) -> Self {
        value
    }
}

pub struct Levels {
    /// The most digits to keep.
    kept: usize,
    /// The lowest first. A digit is added when the first level needs it.
    digits: Vec<Pages<u32>>,
}

impl Levels {
    pub fn new(record: Record, undirected: bool) -> Self {
        let kept = match record {
            Record::Nothing => 0,
            // Neighbours are at most one level apart, so two digits tell the nearer ones.
            Record::Steps if undirected => 2,
            Record::Steps | Record::Distances => u32::BITS as usize,
        };
        Self { kept, digits: Vec::new() }
    }

    #[inline(always)]
    pub fn note(&mut self, frame: &Frame, frontier: &Frontier, level: u64) -> Result<()> {
        if level >> self.digits.len() != 0 && self.digits.len() < self.kept {
            self.digits.push(frame.bitmap()?);
        }
        let mut ones = level & ((1 << self.digits.len()) - 1);
        while ones != 0 {
            let digit = &mut self.digits[ones.trailing_zeros() as usize][..];
            for patch in &frontier.patches {
                digit.add(patch);
            }
            for &spot in &frontier.spots {
                digit.insert(frame.place(spot));
            }
            ones &= ones - 1;
        }
        Ok(())
    }

    /// Whether a seen square's level ends in the same digits as `level`.
    #[inline]
    pub fn agree(&self, place: Place, level: u64) -> bool {
        let mut digits = self.digits.iter().enumerate();
        digits.all(|(index, digit)| digit.has(place) == (level >> index & 1 == 1))
    }

    /// Row by row over `window`: each seen square's level plus one, and 0 for the others.
    pub fn field<T: Stored>(
        &self,
        frame: &Frame,
        seen: &[u32],
        window: Rect,
        lanes: Lanes,
    ) -> Result<Pages<T>> {
        let mut field = Pages::new(window.area() as usize)?;
        let width = window.width() as usize;
        let rows = (BAND_SQUARES / width).max(WORDS);
        let paint = |(band, squares): (usize, &mut [T])| {
            let min = window.min + Point::new(0, (band * rows) as i128);
            let max = Point::new(window.max.x, min.y + (squares.len() / width) as i128 - 1);
            lanes.run(
                #[inline(always)]
                || self.paint(frame, seen, Rect { min, max }, squares),
            );
        };
        if window.height() as usize <= rows {
            paint((0, &mut field));
        } else {
            field.par_chunks_mut(rows * width).enumerate().for_each(paint);
        }
        Ok(field)
    }

    #[inline(always)]
    fn paint<T: Stored>(&self, frame: &Frame, seen: &[u32], band: Rect, squares: &mut [T]) {
        let Square { x: xs, y: ys } = frame.span(band);
        if xs.is_empty() || ys.is_empty() {
            return;
        }
        let corner = band.index(frame.square(Spot::new(xs.start as u32, ys.start as u32)));
        // How far apart in `squares` lie two spots that are neighbours in x, and in y. The
        // factor may be giant, but then the band holds only one spot that way.
        let factor = frame.lattice.factor as usize;
        let pitch = frame.turned(Square::new(factor, factor.wrapping_mul(band.width() as usize)));
        for strip in xs.start / COLUMNS..xs.end.div_ceil(COLUMNS) {
            let left = strip * COLUMNS;
            let columns = xs.start.max(left) - left..xs.end.min(left + COLUMNS) - left;
            for y in ys.clone() {
                let values = self.values(seen, frame.word(strip, y));
                let first =
                    corner + (left + columns.start - xs.start) * pitch.x + (y - ys.start) * pitch.y;
                if pitch.x == 1 && columns.len() == COLUMNS {
                    squares[first..].as_chunks_mut().0[0] = values;
                } else {
                    for (index, &value) in values[columns.clone()].iter().enumerate() {
                        squares[first + index * pitch.x] = value;
                    }
                }
            }
        }
    }

    /// The field's values for the squares of one word.
    #[inline(always)]
    fn values<T: Stored>(&self, seen: &[u32], word: usize) -> [T; COLUMNS] {
        let mut values = [0; COLUMNS];
        let mut add = |bits: u32, worth: u32| {
            for (column, value) in values.iter_mut().enumerate() {
                *value += if bits & 1 << column != 0 { worth } else { 0 };
            }
        };
        add(seen[word], 1);
        for (index, digit) in self.digits.iter().enumerate() {
            add(digit[word], 1 << index);
        }
        let mut stored = [T::zeroed(); COLUMNS];
        for (stored, value) in stored.iter_mut().zip(values) {
            *stored = T::cut(value);
        }
        stored
    }
}
