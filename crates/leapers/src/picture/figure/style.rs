//! How much detail the squares have room for.

use super::mark::DIGIT;
use crate::picture::Picture;

/// Squares this large are drawn one by one, with gaps between them.
pub const DETAILED_SIDE: f32 = 10.0;

/// More squares than this are never drawn one by one, since viewers choke on so many shapes.
pub const MOST_SHAPES: usize = 20_000;

pub const SMALLEST_FONT: f32 = 9.0;

/// What squares of some size have room for.
#[derive(Clone, Copy)]
pub struct Style {
    /// The pixels along a square's shorter side.
    pub side: f32,
    /// Whether the squares are drawn one by one.
    pub detailed: bool,
    /// The size of the numbers in the squares, if they fit.
    pub numbers: Option<f32>,
    /// Whether the shown squares are spread over the gaps in their lattice.
    pub spread: bool,
}

impl Style {
    /// `greatest` is the greatest number to show, and `has_lattice` whether the shown squares keep to one.
    pub fn new(picture: &Picture, greatest: u64, has_lattice: bool, side: f32) -> Self {
        let detailed = side >= DETAILED_SIDE && picture.rect.area() <= MOST_SHAPES as u64;
        // A route's numbers stand in discs.
        let room = if picture.map.is_some() { 0.78 } else { 0.68 } * side;
        let size = (0.44 * side).min(room / (DIGIT * greatest.to_string().len() as f32));
        let numbers = Some(size).filter(|&size| detailed && size >= SMALLEST_FONT);
        let has_parity = picture.view().parity.is_some();
        let spread = has_lattice && numbers.is_none() && (has_parity || !detailed);
        Self { side, detailed: detailed && !spread, numbers, spread }
    }
}
