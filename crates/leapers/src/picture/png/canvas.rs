//! An image of one byte a pixel, whose palette grows as smooth edges need new colours.
//!
//! A third of the bytes of RGB, it compresses several times faster and smaller.

use rustc_hash::FxHashMap;

use crate::pages::Pages;
use crate::picture::encode::encode;
use crate::picture::figure::{At, Figure};
use crate::picture::palette::{INK, ROUTE, Rgb, START, TARGET};
use crate::picture::squares::Code;
use crate::{Progress, Result, Square};

/// The steps from bare to covered at an edge.
const LEVELS: u8 = 12;

/// A mixture borrows a colour that is within this squared distance of it.
const NEAR_ENOUGH: i32 = 16 * 16;

pub struct Canvas {
    size: Square<usize>,
    pixels: Pages<Code>,
    colours: Vec<Rgb>,
    /// The code for a colour laid over another code, at a level.
    mixtures: FxHashMap<(Rgb, Code, u8), Code>,
}

impl Canvas {
    /// A page with the figure's squares on it.
    pub fn new(figure: &Figure, progress: &Progress) -> Result<Self> {
        let Figure { size, corner, ref plot, .. } = *figure;
        let mut pixels = Pages::new(size.x * size.y)?;
        for (y, line) in pixels.chunks_mut(size.x).skip(corner.y).take(plot.size.y).enumerate() {
            progress.check()?;
            plot.paint_row(y, &mut line[corner.x..][..plot.size.x]);
        }
        let colours = [&plot.sheet.colours[..], &[INK, ROUTE, START, TARGET]].concat();
        Ok(Self { size, pixels, colours, mixtures: FxHashMap::default() })
    }

    pub fn encode(&self, progress: &Progress) -> Result<Vec<u8>> {
        encode(self.size, &self.colours, progress, |y, row| {
            row.copy_from_slice(&self.pixels[y * self.size.x..][..self.size.x]);
        })
    }

    /// Lays a colour over a box of pixels, as far as `cover` says for the centre of each.
    pub fn shade(&mut self, min: At, max: At, colour: Rgb, cover: impl Fn(At) -> f32) {
        let solid = self.mixture(colour, 0, LEVELS);
        for y in min.y as usize..self.size.y.min(max.y.ceil() as usize) {
            for x in min.x as usize..self.size.x.min(max.x.ceil() as usize) {
                let cover = cover(At::new(x as f32 + 0.5, y as f32 + 0.5));
                let index = y * self.size.x + x;
                self.pixels[index] = match (cover * f32::from(LEVELS) + 0.5) as u8 {
                    0 => continue,
                    LEVELS.. => solid,
                    level => self.mixture(colour, self.pixels[index], level),
                };
            }
        }
    }

    fn mixture(&mut self, over: Rgb, under: Code, level: u8) -> Code {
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
                colours.iter().map(gap).zip(0..=Code::MAX).min().unwrap_or_default();
            match Code::try_from(colours.len()) {
                Ok(fresh) if gap > NEAR_ENOUGH => {
                    colours.push(wanted);
                    fresh
                }
                _ => nearest,
            }
        })
    }
}
