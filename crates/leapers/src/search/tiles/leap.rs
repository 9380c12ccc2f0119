//! One leap from one square, in a frame's units.

use super::bitmap::{Bitmap, COLUMNS, Offset, Place, WORDS};
use super::frame::{Frame, Shift, Spot};
use crate::square::Point;

/// A leap, with the squares that it needs free on its way.
#[derive(Debug)]
pub struct Leap {
    pub landing: Hop,
    path: Vec<Hop>,
}

/// The way from a square to another.
#[derive(Debug)]
pub struct Hop {
    pub shift: Shift,
    /// The same as an [`Offset`]: its `shift`, and its `near` and `far`.
    columns: u32,
    words: [isize; 2],
}

/// A square, with the word of a bitmap that holds it.
#[derive(Clone, Copy)]
pub struct Start {
    spot: Spot,
    word: usize,
}

impl Start {
    #[inline(always)]
    pub fn new(frame: &Frame, spot: Spot) -> Self {
        Self { spot, word: frame.place(spot).word }
    }

    #[inline(always)]
    pub fn at(spot: Spot, place: Place) -> Self {
        Self { spot, word: place.word }
    }
}

impl Leap {
    /// `None` if the leap is too long for the frame.
    pub fn new(frame: &Frame, step: Point, path: &[Point]) -> Option<Self> {
        let path = path.iter().map(|&passed| Hop::new(frame, passed)).collect::<Option<_>>()?;
        Some(Self { landing: Hop::new(frame, step)?, path })
    }

    /// Whether the squares that it passes are free.
    #[inline(always)]
    pub fn is_clear(&self, frame: &Frame, open: &[u32], start: Start) -> bool {
        self.path.iter().all(|hop| hop.end(frame, start).is_some_and(|(_, place)| open.has(place)))
    }
}

impl Hop {
    pub fn new(frame: &Frame, step: Point) -> Option<Self> {
        let shift = frame.reduced(step)?;
        let Offset { near, far, shift: columns, .. } = frame.offset(shift);
        Some(Self { shift, columns, words: [near, far] })
    }

    /// Where it ends, if that is within a bitmap. Off the board, that is no open square.
    #[inline(always)]
    pub fn end(&self, frame: &Frame, start: Start) -> Option<(Spot, Place)> {
        if frame.wraps {
            return frame.moved(start.spot, self.shift).map(|spot| (spot, frame.place(spot)));
        }
        Some(self.flat_end(start)).filter(|(_, place)| place.word < frame.tiles * WORDS)
    }

    /// The same on a flat board, where the word may lie beyond the bitmap.
    #[inline(always)]
    pub fn flat_end(&self, Start { spot, word }: Start) -> (Spot, Place) {
        let column = spot.x % COLUMNS as u32 + self.columns;
        let word = word.wrapping_add_signed(self.words[column as usize / COLUMNS % 2]);
        let Spot { x, y } = self.shift.map(|z| z as u32);
        let end = Spot::new(spot.x.wrapping_add(x), spot.y.wrapping_add(y));
        (end, Place { word, bit: 1u32.wrapping_shl(column) })
    }
}
