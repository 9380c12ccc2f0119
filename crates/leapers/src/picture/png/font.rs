//! Text in DejaVu Sans, which is built in so that a picture is the same on every machine.

use rustc_hash::FxHashMap;
use swash::scale::image::Image;
use swash::scale::{Render, ScaleContext, Source};
use swash::zeno::Vector;
use swash::{FontRef, GlyphId};

use super::canvas::Canvas;
use crate::picture::figure::{Pixel, Text};
use crate::{Error, Result};

/// A glyph is placed to within a pixel divided by this.
const SUBPIXELS: f32 = 4.0;

/// Text this large is seen scaled down, so smooth edges would only add bytes.
const SHARP_SIZE: f32 = 48.0;

pub struct Font {
    face: FontRef<'static>,
    context: ScaleContext,
    /// By glyph, the bits of its size, and its subpixel.
    images: FxHashMap<(GlyphId, u32, u8), Image>,
}

impl Font {
    pub fn new() -> Result<Self> {
        let face = FontRef::from_index(dejavu::sans::regular(), 0)
            .ok_or_else(|| Error::Internal("the built-in font cannot be read".into()))?;
        Ok(Self { face, context: ScaleContext::new(), images: FxHashMap::default() })
    }

    pub fn write(&mut self, canvas: &mut Canvas, text: &Text) {
        let Self { face, context, images } = self;
        let (charmap, metrics) = (face.charmap(), face.glyph_metrics(&[]).scale(text.size));
        let glyphs = text.words.chars().map(|c| charmap.map(c));
        let width: f32 = glyphs.clone().map(|glyph| metrics.advance_width(glyph)).sum();
        let mut pen = text.at.x - width * text.anchor.share();
        for glyph in glyphs {
            let subpixel = ((pen - pen.floor()) * SUBPIXELS) as u8;
            let image = images.entry((glyph, text.size.to_bits(), subpixel)).or_insert_with(|| {
                let mut scaler = context.builder(*face).size(text.size).build();
                let offset = Vector::new(f32::from(subpixel) / SUBPIXELS, 0.0);
                let mut render = Render::new(&[Source::Outline]);
                render.offset(offset).render(&mut scaler, glyph).unwrap_or_default()
            });
            let place = image.placement;
            let min =
                Pixel::new(pen.floor() + place.left as f32, text.at.y.round() - place.top as f32);
            let max = min + Pixel::new(place.width as f32, place.height as f32);
            canvas.shade(min, max, text.colour, |p| {
                let within = (p - min).map(|z| z as usize);
                let cover =
                    f32::from(image.data[within.y * place.width as usize + within.x]) / 255.0;
                if text.size < SHARP_SIZE { cover } else { cover.round() }
            });
            pen += metrics.advance_width(glyph);
        }
    }
}
