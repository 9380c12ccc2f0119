//! A wave's distances within a window, as one number for each square.
//!
//! Squares that are found one by one are written at once. Those that are found a tile at a time
//! wait in [`Levels`], and are painted in at the end.

use std::ops::BitOr;

use bytemuck::Pod;
use rayon::prelude::*;

use super::bitmap::{COLUMNS, WORDS};
use super::frame::{Frame, Span, Spot};
use super::frontier::Found;
use super::levels::Levels;
use crate::answer::Values;
use crate::board::Rect;
use crate::math::lanes::Lanes;
use crate::pages::Pages;
use crate::square::Point;
use crate::{Result, Square};

/// The squares of a field that one thread paints at a time.
const BAND_SQUARES: usize = 1 << 17;

/// Row by row over a window: each square's distance plus one, or 0 if it has none yet.
pub struct Field {
    window: Rect,
    layout: Layout,
    numbers: Numbers,
}

/// Fresh memory is a field's main cost, so its numbers are short until a level needs more.
enum Numbers {
    Short(Pages<u16>),
    Long(Pages<u32>),
}

trait Number: Pod + Send + BitOr<Output = Self> {
    fn cut(value: u32) -> Self;
}

impl Number for u16 {
    #[inline(always)]
    fn cut(value: u32) -> Self {
        value as Self
    }
}

impl Number for u32 {
    #[inline(always)]
    fn cut(value: u32) -> Self {
        value
    }
}

/// Where the spots of a frame lie among the rows of a rectangle.
struct Layout {
    /// The spots that lie in it.
    span: Span,
    /// The index of the first of them.
    corner: usize,
    /// How far apart lie two spots that are neighbours in x, and in y.
    pitch: Square<usize>,
}

impl Layout {
    fn new(frame: &Frame, rect: Rect) -> Self {
        let span = frame.span(rect);
        let first = Spot::new(span.x.start as u32, span.y.start as u32);
        let is_empty = span.x.is_empty() || span.y.is_empty();
        let corner = if is_empty { 0 } else { rect.index(frame.square(first)) };
        // The factor may be giant, but then the rectangle holds only one spot that way.
        let factor = frame.lattice.factor as usize;
        let pitch = frame.turned(Square::new(factor, factor.wrapping_mul(rect.width() as usize)));
        Self { span, corner, pitch }
    }

    #[inline(always)]
    fn index(&self, x: usize, y: usize) -> usize {
        self.corner
            + (x - self.span.x.start) * self.pitch.x
            + (y - self.span.y.start) * self.pitch.y
    }

    #[inline(always)]
    fn write<T: Number>(&self, squares: &[Found], numbers: &mut [T]) {
        for found in squares {
            let Square { x, y } = found.spot.map(|z| z as usize);
            if self.span.x.contains(&x) && self.span.y.contains(&y) {
                numbers[self.index(x, y)] = T::cut(found.level + 1);
            }
        }
    }
}

impl Field {
    pub fn new(frame: &Frame, window: Rect) -> Result<Self> {
        let numbers = Numbers::Short(Pages::new(window.area() as usize)?);
        Ok(Self { window, layout: Layout::new(frame, window), numbers })
    }

    /// The squares must be in the order of their levels.
    #[inline(always)]
    pub fn write(&mut self, squares: &[Found]) -> Result<()> {
        self.make_room(squares.last().map_or(0, |last| last.level.into()))?;
        match &mut self.numbers {
            Numbers::Short(numbers) => self.layout.write(squares, numbers),
            Numbers::Long(numbers) => self.layout.write(squares, numbers),
        }
        Ok(())
    }

    /// Paints in the `levels`, which are at most `last_level`.
    pub fn finish(mut self, painter: Painter, last_level: u64) -> Result<Values> {
        self.make_room(last_level)?;
        Ok(match self.numbers {
            Numbers::Short(numbers) => Values::Short(painter.paint(self.window, numbers)),
            Numbers::Long(numbers) => Values::Narrow(painter.paint(self.window, numbers)),
        })
    }

    #[inline(always)]
    fn make_room(&mut self, level: u64) -> Result<()> {
        if let Numbers::Short(short) = &self.numbers
            && level >= u16::MAX.into()
        {
            let mut long = Pages::new(short.len())?;
            long.iter_mut().zip(short.iter()).for_each(|(long, &short)| *long = short.into());
            self.numbers = Numbers::Long(long);
        }
        Ok(())
    }
}

/// Turns the digits of a wave's levels into numbers.
pub struct Painter<'a> {
    pub frame: &'a Frame,
    pub levels: &'a Levels,
    pub seen: &'a [u32],
    pub lanes: Lanes,
}

impl Painter<'_> {
    fn paint<T: Number>(&self, window: Rect, mut numbers: Pages<T>) -> Pages<T> {
        let width = window.width() as usize;
        let rows = (BAND_SQUARES / width).max(WORDS);
        let paint = |(band, numbers): (usize, &mut [T])| {
            let min = window.min + Point::new(0, (band * rows) as i128);
            let max = Point::new(window.max.x, min.y + (numbers.len() / width) as i128 - 1);
            self.lanes.run(
                #[inline(always)]
                || self.paint_band(&Layout::new(self.frame, Rect { min, max }), numbers),
            );
        };
        match window.height() as usize {
            _ if self.levels.is_empty() => {}
            height if height <= rows => paint((0, &mut numbers)),
            _ => numbers.par_chunks_mut(rows * width).enumerate().for_each(paint),
        }
        numbers
    }

    #[inline(always)]
    fn paint_band<T: Number>(&self, layout: &Layout, numbers: &mut [T]) {
        let Square { x: xs, y: ys } = &layout.span;
        if xs.is_empty() {
            return;
        }
        for strip in xs.start / COLUMNS..xs.end.div_ceil(COLUMNS) {
            let left = strip * COLUMNS;
            let columns = xs.start.max(left) - left..xs.end.min(left + COLUMNS) - left;
            for y in ys.clone() {
                let word = self.frame.word(strip, y);
                let noted = self.levels.noted(word);
                if noted == 0 {
                    continue;
                }
                let (wide, mut painted) = (self.levels.numbers(word), [T::zeroed(); COLUMNS]);
                for (painted, number) in painted.iter_mut().zip(wide) {
                    *painted = T::cut(number);
                }
                let first = layout.index(left + columns.start, y);
                // To read a fresh page before writing it would make it fault twice.
                let has_written_squares = self.seen[word] != noted;
                if layout.pitch.x != 1 {
                    for (index, &number) in painted[columns.clone()].iter().enumerate() {
                        let slot = &mut numbers[first + index * layout.pitch.x];
                        *slot = *slot | number;
                    }
                } else if columns.len() == COLUMNS && !has_written_squares {
                    numbers[first..].as_chunks_mut().0[0] = painted;
                } else {
                    let slots = numbers[first..].iter_mut().zip(&painted[columns.clone()]);
                    slots.for_each(|(slot, &number)| *slot = *slot | number);
                }
            }
        }
    }
}
