//! The size that an image is asked to have.

use std::str::FromStr;

use crate::error::refuse;
use crate::notation::machine_integer;
use crate::{Error, Result, Square, limits};

/// Fewer pixels than this show nothing.
const LEAST: u64 = 16;

/// The size of a whole image in pixels, margins included.
///
/// ```
/// use leapers::picture::Size;
///
/// assert_eq!("800".parse(), Size::longest(800));
/// assert_eq!("800x600".parse(), Size::exact(800, 600));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub(super) most: Square<usize>,
    exact: bool,
}

impl Size {
    /// The longer side has this many pixels, and the board's shape decides the other.
    pub fn longest(pixels: u64) -> Result<Self> {
        Ok(Self { exact: false, ..Self::exact(pixels, pixels)? })
    }

    /// Exactly this width and height, with the drawing in the middle.
    pub fn exact(width: u64, height: u64) -> Result<Self> {
        if width.min(height) < LEAST {
            refuse!(Invalid, "a picture has at least {LEAST} pixels a side");
        }
        if width.max(height) > limits::PICTURE_PIXELS {
            refuse!(TooLarge, "a picture has at most {} pixels a side", limits::PICTURE_PIXELS);
        }
        Ok(Self { most: Square::new(width as usize, height as usize), exact: true })
    }

    /// The size of the image round a drawing that fits.
    pub(super) fn around(self, drawing: Square<usize>) -> Square<usize> {
        match (self.exact, drawing.x >= drawing.y) {
            (true, _) => self.most,
            (false, true) => Square::new(self.most.x, drawing.y),
            (false, false) => Square::new(drawing.x, self.most.y),
        }
    }
}

impl FromStr for Size {
    type Err = Error;

    /// Reads `800` for the longer side, or `800x600`.
    fn from_str(text: &str) -> Result<Self> {
        let pixels = |text: &str| machine_integer(text).map(|pixels| pixels.max(0) as u64);
        match text.split_once(['x', 'X', '×']) {
            Some((width, height)) => Self::exact(pixels(width)?, pixels(height)?),
            None => Self::longest(pixels(text)?),
        }
    }
}
