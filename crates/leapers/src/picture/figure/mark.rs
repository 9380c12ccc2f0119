//! The shapes that PNG and SVG both draw. Lengths are in pixels, from the top left.

use crate::Square;
use crate::picture::palette::Rgb;

/// A point of the image.
pub type Pixel = Square<f32>;

/// The advance of a digit in DejaVu Sans, in ems.
pub const DIGIT: f32 = 0.64;

pub enum Mark {
    /// Its edges snap to whole pixels.
    Box {
        min: Pixel,
        max: Pixel,
        colour: Rgb,
    },
    /// Its ends are round.
    Line {
        from: Pixel,
        to: Pixel,
        width: f32,
        colour: Rgb,
    },
    Disc {
        centre: Pixel,
        radius: f32,
        colour: Rgb,
    },
    Ring {
        centre: Pixel,
        radius: f32,
        width: f32,
        colour: Rgb,
    },
    Text(Text),
}

pub struct Text {
    /// A point on the baseline.
    pub at: Pixel,
    pub size: f32,
    pub anchor: Anchor,
    pub colour: Rgb,
    pub words: String,
}

#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

impl Anchor {
    /// The share of the text that lies to the left of its point.
    #[cfg(feature = "image")]
    pub fn share(self) -> f32 {
        f32::from(self as u8) / 2.0
    }
}

impl Mark {
    /// Text whose digits are centred on the height of `at`.
    pub fn text(at: Pixel, size: f32, anchor: Anchor, colour: Rgb, words: impl ToString) -> Self {
        let at = at + Pixel::new(0.0, 0.365 * size);
        Self::Text(Text { at, size, anchor, colour, words: words.to_string() })
    }

    pub fn square(centre: Pixel, radius: f32, colour: Rgb) -> Self {
        let reach = Pixel::new(radius, radius);
        Self::Box { min: centre - reach, max: centre + reach, colour }
    }

    /// The top, bottom, left and right of a frame round a box.
    pub fn frame(min: Pixel, max: Pixel, width: f32, colour: Rgb) -> [Self; 4] {
        let (low, high) = (min.map(|z| z - width), max.map(|z| z + width));
        [
            (low, Pixel::new(high.x, min.y)),
            (Pixel::new(low.x, max.y), high),
            (low, Pixel::new(min.x, high.y)),
            (Pixel::new(max.x, low.y), high),
        ]
        .map(|(min, max)| Self::Box { min, max, colour })
    }
}

/// About how wide text is, in ems. An SVG has no font to ask, so this errs on the wide side.
pub fn ems(text: &str) -> f32 {
    let advance = |c| match c {
        'i' | 'j' | 'l' | 'I' => 0.29,
        ' ' | ',' | '.' | ':' | ';' | '\'' => 0.33,
        'f' | 'r' | 't' | '(' | ')' | '-' => 0.4,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 0.98,
        'a'..='z' | '0'..='9' | '“' | '”' => DIGIT,
        ' '..='\u{52f}' | '∞' => 0.82,
        _ => 1.0,
    };
    text.chars().map(advance).sum()
}
