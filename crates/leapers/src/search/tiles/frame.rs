//! How the squares of a region are numbered, and laid out in a bitmap.

use std::ops::{Range, RangeInclusive};

use super::bitmap::{COLUMNS, Offset, Patch, Place, Tile, WORDS, ones};
use crate::board::{Rect, Sublattice};
use crate::error::refuse;
use crate::graph::Graph;
use crate::pages::Pages;
use crate::square::Point;
use crate::{Result, Square, limits};

/// A square in a frame's own numbering, from 0,0.
pub type Spot = Square<u32>;

/// A move in a frame's own units.
pub type Shift = Square<i64>;

/// A rectangle of spots, which may be empty.
pub type Span = Square<Range<usize>>;

/// Stands for the ring of a side that does not wrap: no coordinate reaches it.
const NO_RING: i64 = i64::MAX;

/// From this many rows on, rounding a strip up to whole tiles costs little memory.
const TALL: usize = 8 * WORDS;

/// Cuts the squares into strips one word wide, which follow one another in a bitmap. So a move
/// in y only changes a word's index, and a tile can be read at any height.
///
/// Each strip ends in spare words, which no square uses, so that no move lands in the wrong strip.
#[derive(Debug)]
pub struct Frame {
    pub lattice: Sublattice,
    /// Whether x and y change places: a tall, narrow board would leave most of each word unused.
    pub transposed: bool,
    pub size: Square<i64>,
    rings: Square<i64>,
    /// Whether a side wraps.
    pub wraps: bool,
    /// The words in a strip.
    pub stride: usize,
    /// The tiles in a bitmap, with the empty one at each end.
    pub tiles: usize,
}

impl Frame {
    pub fn new(graph: &Graph, lattice: Sublattice) -> Result<Self> {
        if lattice.area() > limits::SEARCH_SQUARES {
            refuse!(TooLarge, "a search covers at most {} squares", limits::SEARCH_SQUARES);
        }
        let size = lattice.size.map(|z| z as i64);
        let rings = graph.board().rings();
        let rings = rings.map(|ring| ring.map_or(NO_RING, |ring| (ring / lattice.factor) as i64));
        let transposed = size.x < 2 * COLUMNS as i64 && size.y > 2 * TALL as i64;
        let wraps = !graph.board().is_flat();
        let mut frame = Self { lattice, transposed, size, rings, wraps, stride: 0, tiles: 0 };
        (frame.size, frame.rings) = (frame.turned(size), frame.turned(rings));

        let (width, height) = (frame.size.x as usize, frame.size.y as usize);
        let climbs = graph.steps().map(|step| frame.shift(step).y.abs());
        let spare = climbs.filter(|&climb| climb < frame.size.y).max().unwrap_or(0) as usize;
        frame.stride = (height + spare).next_multiple_of(if height < TALL { 1 } else { WORDS });
        frame.tiles = ((width - 1) / COLUMNS * frame.stride + height).div_ceil(WORDS) + 2;
        Ok(frame)
    }

    /// A bitmap with no square in it.
    pub fn bitmap(&self) -> Result<Pages<u32>> {
        Pages::new(self.tiles * WORDS)
    }

    /// Turns the board's axes into the frame's, or back.
    #[inline]
    pub fn turned<T>(&self, pair: Square<T>) -> Square<T> {
        if self.transposed { pair.transposed() } else { pair }
    }

    #[inline]
    pub fn spot(&self, square: Point) -> Option<Spot> {
        Some(self.turned(self.lattice.locate(square)?.map(|z| z as u32)))
    }

    #[inline]
    pub fn square(&self, spot: Spot) -> Point {
        self.lattice.square(self.turned(spot).map(i128::from))
    }

    /// The spots that lie in `rect`.
    pub fn span(&self, rect: Rect) -> Span {
        let (origin, factor) = (self.lattice.square(Point::default()), self.lattice.factor);
        let before = |z: i128, size| (z + factor - 1).div_euclid(factor).clamp(0, size) as usize;
        let (min, max, size) = (rect.min - origin, rect.max - origin, self.lattice.size);
        let range = |min, max, size| before(min, size)..before(max + 1, size);
        self.turned(Square::new(range(min.x, max.x, size.x), range(min.y, max.y, size.y)))
    }

    /// The tiles from the first to the last that hold a spot of `span`.
    pub fn tiles_of(&self, Square { x, y }: Span) -> RangeInclusive<u32> {
        let tile = |x: usize, y: usize| (self.word(x / COLUMNS, y) / WORDS) as u32;
        tile(x.start, y.start)..=tile(x.end.saturating_sub(1), y.end.saturating_sub(1))
    }

    #[inline(always)]
    pub fn word(&self, strip: usize, y: usize) -> usize {
        WORDS + strip * self.stride + y
    }

    #[inline(always)]
    pub fn place(&self, spot: Spot) -> Place {
        let (x, y) = (spot.x as usize, spot.y as usize);
        Place { word: self.word(x / COLUMNS, y), bit: 1 << (x % COLUMNS) }
    }

    /// The spot of the first bit in one of a tile's words.
    #[inline(always)]
    pub fn word_start(&self, tile: u32, word: u32) -> Spot {
        let (index, stride) = ((tile - 1) * WORDS as u32 + word, self.stride as u32);
        Spot::new(index / stride * COLUMNS as u32, index % stride)
    }

    /// The same for all its words.
    #[inline(always)]
    pub fn word_starts(&self, tile: u32) -> Square<Tile> {
        let (first, stride) = (self.word_start(tile, 0), self.stride as u32);
        if first.y + WORDS as u32 <= stride {
            return Square::new(Tile([first.x; WORDS]), Tile::from_fn(|i| first.y + i as u32));
        }
        let spots: [Spot; WORDS] = std::array::from_fn(|i| self.word_start(tile, i as u32));
        Square::new(Tile(spots.map(|spot| spot.x)), Tile(spots.map(|spot| spot.y)))
    }

    #[inline(always)]
    pub fn for_each_spot(&self, patch: &Patch, mut visit: impl FnMut(Spot)) {
        let mut used = 0;
        for (index, word) in patch.bits.0.into_iter().enumerate() {
            used |= u32::from(word != 0) << index;
        }
        for word in ones(used) {
            let first = self.word_start(patch.tile, word);
            for bit in ones(patch.bits.0[word as usize]) {
                visit(Spot::new(first.x + bit, first.y));
            }
        }
    }

    /// A step of the graph, which the lattice's factor divides.
    #[inline]
    pub fn shift(&self, step: Point) -> Shift {
        self.turned(step.map(|z| z as i64 / self.lattice.factor as i64))
    }

    /// Whether a shift can lead from one spot to another without wrapping.
    #[inline(always)]
    pub fn fits(&self, shift: Shift) -> bool {
        shift.x.abs() < self.size.x && shift.y.abs() < self.size.y
    }

    /// The shift must fit.
    #[inline(always)]
    pub fn offset(&self, shift: Shift) -> Offset {
        let (strips, stride) = (shift.x >> COLUMNS.ilog2(), self.stride as isize);
        let near = strips as isize * stride + shift.y as isize;
        let shift = (shift.x & (COLUMNS as i64 - 1)) as u32;
        Offset { near, far: near + stride, shift, high: u32::MAX << shift }
    }

    /// The length of each side that wraps.
    #[inline(always)]
    pub fn rings(&self) -> Square<Option<i64>> {
        self.rings.map(|ring| (ring != NO_RING).then_some(ring))
    }

    /// A step as `wrapped` needs it: forwards round each ring, and by less than a turn.
    /// `None` if it is too long for a side that does not wrap.
    pub fn reduced(&self, step: Point) -> Option<Shift> {
        let reduce = |z: i64, size: i64, ring: Option<i64>| match ring {
            Some(ring) => Some(z.rem_euclid(ring)),
            None => (z.abs() < size).then_some(z),
        };
        let (shift, size, rings) = (self.shift(step), self.size, self.rings());
        Some(Shift::new(reduce(shift.x, size.x, rings.x)?, reduce(shift.y, size.y, rings.y)?))
    }

    /// Takes a turn off each coordinate that has gone round its ring.
    #[inline(always)]
    pub fn wrapped(&self, shift: Shift) -> Shift {
        let round = |z: i64, ring: i64| if z >= ring { z - ring } else { z };
        Shift::new(round(shift.x, self.rings.x), round(shift.y, self.rings.y))
    }

    /// Where a `reduced` step leads, if that is in the frame.
    #[inline(always)]
    pub fn moved(&self, spot: Spot, shift: Shift) -> Option<Spot> {
        let to = self.wrapped(spot.map(i64::from) + shift);
        let is_inside = (to.x as u64) < self.size.x as u64 && (to.y as u64) < self.size.y as u64;
        is_inside.then_some(to.map(|z| z as u32))
    }
}
