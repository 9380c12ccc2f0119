//! The colours of pictures, for anyone who draws beside them.

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// The background, and a board's light squares.
pub const PAPER: Rgb = [0xff; 3];
/// Text and frames.
pub const INK: Rgb = [0x22, 0x22, 0x26];
/// A board's dark squares, and the squares that a map hides.
pub const DARK_SQUARE: Rgb = [0xec, 0xeb, 0xe8];
/// A blocked square: light enough for a route to show on it, and like none of the [`shades`].
pub const BLOCKED: Rgb = [0x96, 0x92, 0x8e];
/// A square with no route.
pub const UNREACHABLE: Rgb = [0xea, 0xd5, 0xcd];
/// A route's lines and stops.
pub const ROUTE: Rgb = [0x1b, 0x45, 0x9b];
/// The start's mark, which is round.
pub const START: Rgb = [0xe8, 0x6a, 0x00];
/// The target's mark, which is square.
pub const TARGET: Rgb = [0xc4, 0x16, 0x55];

/// Viridis, from near to far: it is even in lightness, and safe for the colour-blind.
pub fn shades() -> [Rgb; 256] {
    std::array::from_fn(|i| colorous::VIRIDIS.eval_rational(i, 256).as_array())
}

/// A shorter range stops short of yellow, which stands out too little from an empty board.
const LEAST_SPAN: u64 = 3;

/// The [`shades`], spread from the least distance shown to the greatest.
///
/// ```
/// use leapers::picture::palette::{Palette, shades};
///
/// assert_eq!(Palette::new(Some((0, 6))).colour(6), shades()[255]);
/// ```
#[derive(Clone, Debug)]
pub struct Palette {
    least: u64,
    most: u64,
    shades: [Rgb; 256],
}

impl Palette {
    /// `range` is the least and the greatest distance, if any is shown.
    pub fn new(range: Option<(u64, u64)>) -> Self {
        let (least, most) = range.unwrap_or_default();
        Self { least, most: most.max(least), shades: shades() }
    }

    /// The colour of a distance. One outside the range has the colour of the nearer end.
    pub fn colour(&self, distance: u64) -> Rgb {
        let past_least = distance.clamp(self.least, self.most) - self.least;
        let share = past_least as f64 / (self.most - self.least).max(LEAST_SPAN) as f64;
        self.shades[(share * 255.0).round() as usize]
    }
}

/// [`INK`] or [`PAPER`], whichever reads better on the background.
pub fn lettering([r, g, b]: Rgb) -> Rgb {
    if 3 * u32::from(r) + 6 * u32::from(g) + u32::from(b) > 1250 { INK } else { PAPER }
}
