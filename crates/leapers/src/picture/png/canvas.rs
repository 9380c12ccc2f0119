//! An image of one byte a pixel, whose palette grows as smooth edges need new colours.
//!
//! A third of the bytes of RGB, it compresses several times faster and smaller.

use rustc_hash::FxHashMap;

use crate::pages::Pages;
use crate::picture::encode::encode;
use crate::picture::figure::{Figure, Pixel};
use crate::picture::palette::{INK, ROUTE, Rgb, START, TARGET};
use crate::picture::squares::{ColourCode, PAPER};
use crate::{Progress, Result, Square};

/// The steps from bare to covered at an edge.
const LEVELS: u8 = 12;

/// A mixture borrows a colour that is within this squared distance of it.
const NEAR_ENOUGH: i32 = 16 * 16;

/// The pixels in a strip.
const STRIP: usize = 64;

/// Only the strips of a row that marks touch are kept. The others are painted as they are encoded.
pub struct Canvas<'a> {
    figure: &'a Figure,
    /// The kept strips come first, so that the memory of the others is never used.
    strips: Pages<[ColourCode; STRIP]>,
    kept: usize,
    /// Row by row, each strip's place among the kept ones from 1, or 0.
    places: Pages<u32>,
    strips_a_row: usize,
    colours: Vec<Rgb>,
    /// The code for a colour laid over another code, at a level.
    mixtures: FxHashMap<(Rgb, ColourCode, u8), ColourCode>,
}

impl<'a> Canvas<'a> {
    /// A page with the figure's squares on it.
    pub fn new(figure: &'a Figure) -> Result<Self> {
        let strips_a_row = figure.size.x.div_ceil(STRIP);
        Ok(Self {
            figure,
            strips: Pages::new(strips_a_row * figure.size.y)?,
            kept: 0,
            places: Pages::new(strips_a_row * figure.size.y)?,
            strips_a_row,
            colours: [&figure.plot.grid.colours[..], &[INK, ROUTE, START, TARGET]].concat(),
            mixtures: FxHashMap::default(),
        })
    }

    pub fn encode(&self, progress: &Progress) -> Result<Vec<u8>> {
        encode(self.figure.size, &self.colours, progress, |y, row| {
            paint_squares(self.figure, Square::new(0, y), row);
            for (pixels, &place) in row.chunks_mut(STRIP).zip(&self.places[y * self.strips_a_row..])
            {
                if place > 0 {
                    pixels.copy_from_slice(&self.strips[place as usize - 1][..pixels.len()]);
                }
            }
        })
    }

    /// Lays a colour over a box of pixels, as far as `cover` says for the centre of each.
    pub fn shade(&mut self, min: Pixel, max: Pixel, colour: Rgb, cover: impl Fn(Pixel) -> f32) {
        let (solid, size) = (self.mixture(colour, 0, LEVELS), self.figure.size);
        for y in min.y as usize..size.y.min(max.y.ceil() as usize) {
            for x in min.x as usize..size.x.min(max.x.ceil() as usize) {
                let cover = cover(Pixel::new(x as f32 + 0.5, y as f32 + 0.5));
                *self.pixel(x, y) = match (cover * f32::from(LEVELS) + 0.5) as u8 {
                    0 => continue,
                    LEVELS.. => solid,
                    level => {
                        let under = *self.pixel(x, y);
                        self.mixture(colour, under, level)
                    }
                };
            }
        }
    }

    #[inline]
    fn pixel(&mut self, x: usize, y: usize) -> &mut ColourCode {
        let place = &mut self.places[y * self.strips_a_row + x / STRIP];
        if *place == 0 {
            paint_squares(self.figure, Square::new(x - x % STRIP, y), &mut self.strips[self.kept]);
            self.kept += 1;
            *place = self.kept as u32;
        }
        &mut self.strips[*place as usize - 1][x % STRIP]
    }

    fn mixture(&mut self, over: Rgb, under: ColourCode, level: u8) -> ColourCode {
        let colours = &mut self.colours;
        *self.mixtures.entry((over, under, level)).or_insert_with(|| {
            let (under, share) =
                (colours[usize::from(under)], f32::from(level) / f32::from(LEVELS));
            let mix = |i: usize| f32::from(under[i]) * (1.0 - share) + f32::from(over[i]) * share;
            let wanted: Rgb = std::array::from_fn(|i| mix(i).round() as u8);
            let gap = |colour: &Rgb| -> i32 {
                (0..3).map(|i| (i32::from(colour[i]) - i32::from(wanted[i])).pow(2)).sum()
            };
            let (gap, nearest) =
                colours.iter().map(gap).zip(0..=ColourCode::MAX).min().unwrap_or_default();
            match ColourCode::try_from(colours.len()) {
                Ok(fresh) if gap > NEAR_ENOUGH => {
                    colours.push(wanted);
                    fresh
                }
                _ => nearest,
            }
        })
    }
}

/// Fills in a row's pixels from `first` on, as they are before any mark.
fn paint_squares(
    Figure { corner, plot, .. }: &Figure,
    first: Square<usize>,
    pixels: &mut [ColourCode],
) {
    pixels.fill(PAPER);
    let (left, right) =
        (first.x.max(corner.x), (first.x + pixels.len()).min(corner.x + plot.size.x));
    if left < right && (corner.y..corner.y + plot.size.y).contains(&first.y) {
        plot.paint(
            Square::new(left, first.y) - *corner,
            &mut pixels[left - first.x..right - first.x],
        );
    }
}
