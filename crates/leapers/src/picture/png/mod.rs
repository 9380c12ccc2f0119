//! Paints a figure into pixels.

mod canvas;
mod font;

use super::Picture;
use super::figure::{Figure, Mark, Pixel};
use super::palette::Rgb;
use crate::Result;
use canvas::Canvas;
use font::Font;

/// A line is painted in pieces of this many pixels, so that a long one visits few beside it.
const PIECE: f32 = 32.0;

impl Picture {
    /// The picture as a PNG file, with a title, axes and a legend.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let (figure, progress) = (Figure::new(self)?, self.solver.progress());
        let (mut canvas, mut font) = (Canvas::new(&figure)?, Font::new()?);
        for mark in &figure.marks {
            progress.check()?;
            match *mark {
                Mark::Box { min, max, colour } => {
                    canvas.shade(min.map(f32::round), max.map(f32::round), colour, |_| 1.0);
                }
                Mark::Disc { centre, radius, colour } => {
                    circle(&mut canvas, centre, radius, colour, |gap| radius - gap);
                }
                Mark::Ring { centre, radius, width, colour } => {
                    let depth = |gap: f32| width / 2.0 - (gap - radius).abs();
                    circle(&mut canvas, centre, radius + width, colour, depth);
                }
                Mark::Line { from, to, width, colour } => {
                    line(&mut canvas, [from, to], width, colour)
                }
                Mark::Text(ref text) => font.write(&mut canvas, text),
            }
        }
        canvas.encode(&progress)
    }
}

fn length(step: Pixel) -> f32 {
    (step.x * step.x + step.y * step.y).sqrt()
}

/// `depth` tells how far inside the shape a point is, from its distance to the centre.
fn circle(canvas: &mut Canvas, centre: Pixel, reach: f32, colour: Rgb, depth: impl Fn(f32) -> f32) {
    let reach = Pixel::new(reach + 1.0, reach + 1.0);
    canvas.shade(centre - reach, centre + reach, colour, |p| depth(length(p - centre)) + 0.5);
}

/// A line with round ends.
fn line(canvas: &mut Canvas, [from, to]: [Pixel; 2], width: f32, colour: Rgb) {
    let (step, reach) = (to - from, width / 2.0 + 1.0);
    let squared = (step.x * step.x + step.y * step.y).max(f32::MIN_POSITIVE);
    let pieces = (length(step) / PIECE).ceil().max(1.0);
    for piece in 0..pieces as usize {
        let shares = [piece, piece + 1].map(|end| end as f32 / pieces);
        let cover = |p: Pixel| {
            let share = ((p - from).x * step.x + (p - from).y * step.y) / squared;
            width / 2.0 + 0.5 - length(p - from - step * share.clamp(shares[0], shares[1]))
        };
        let [one, other] = shares.map(|share| from + step * share);
        let min = Pixel::new(one.x.min(other.x) - reach, one.y.min(other.y) - reach);
        let max = Pixel::new(one.x.max(other.x) + reach, one.y.max(other.y) + reach);
        canvas.shade(min, max, colour, cover);
    }
}
