//! A region of a board, cut into tiles of 8 x 8 squares.

pub mod shift;
pub mod wave;

use std::ops::Range;

use crate::board::Rect;
use crate::board::Sublattice;
use crate::search::tiles::shift::{Shift, columns, rows};
use crate::square::Point;
use crate::{Board, Piece};

/// Numbers the tiles row by row. Bit 8y + x of a tile is its square x,y.
///
/// When whole tiles move, the rows end in spare columns and a border of tiles lies above and
/// below. Their squares are never open, so no move needs a bounds check.
pub struct Tiling {
    pub frame: Sublattice,
    pub spread: Shift,
    /// The tiles in a row.
    pub stride: usize,
    /// The index of the tile that holds the frame's first square.
    pub first: usize,
    pub len: usize,
}

/// A rectangle in the frame's own numbering.
pub type Span = [Range<usize>; 2];

impl Tiling {
    /// The squares of `region` that the piece could reach from `member`: they must be few enough.
    pub fn new(piece: Piece, region: Rect, member: Point) -> Self {
        let (reduced, factor) = piece.reduced();
        Self::over(Sublattice::new(region, factor, member), reduced)
    }

    /// `piece` is in the frame's own units.
    pub fn over(frame: Sublattice, piece: Piece) -> Self {
        let (width, down) = (frame.size.x as usize, (frame.size.y as usize).div_ceil(8));
        let bare = width.div_ceil(8) * down;
        let stride = (width + piece.b().min(64) as usize).div_ceil(8);
        let first = (piece.b().min(64) as usize).div_ceil(8) * (stride + 1);
        let len = stride * down + 2 * first;
        // On a long thin board the border would take most of the memory.
        match Shift::by_tiles(piece, stride).filter(|_| len <= bare + bare / 8 + (1 << 20)) {
            Some(spread) => Self { frame, spread, stride, first, len },
            None => {
                let spread = Shift::by_squares(piece, frame.size);
                Self { frame, spread, stride: width.div_ceil(8), first: 0, len: bare }
            }
        }
    }

    /// The tile and the bit of a square, if it is in the frame.
    pub fn locate(&self, p: Point) -> Option<(usize, u64)> {
        let local = self.frame.locate(p)?.map(|z| z as usize);
        Some(self.at(local.x, local.y))
    }

    #[inline(always)]
    pub fn at(&self, x: usize, y: usize) -> (usize, u64) {
        (self.first + y / 8 * self.stride + x / 8, 1 << (y % 8 * 8 + x % 8))
    }

    /// The first square of a tile, in the frame's numbering.
    #[inline(always)]
    pub fn corner(&self, tile: usize) -> (usize, usize) {
        // Tiles number under 2^32, and the narrower division is the faster.
        let (index, stride) = ((tile - self.first) as u32, self.stride as u32);
        ((index % stride) as usize * 8, (index / stride) as usize * 8)
    }

    pub fn square(&self, tile: usize, bit: usize) -> Point {
        let (x, y) = self.corner(tile);
        self.frame.square(Point::new((x + bit % 8) as i128, (y + bit / 8) as i128))
    }

    /// The frame's squares that lie in `rect`.
    pub fn span(&self, rect: Rect) -> Span {
        let (origin, factor) = (self.frame.square(Point::default()), self.frame.factor);
        let before = |z: i128, size| (z + factor - 1).div_euclid(factor).clamp(0, size) as usize;
        let (min, end, size) =
            (rect.min - origin, rect.max - origin + Point::new(1, 1), self.frame.size);
        [before(min.x, size.x)..before(end.x, size.x), before(min.y, size.y)..before(end.y, size.y)]
    }

    /// Tiles with the squares of `span` set.
    pub fn cover(&self, [xs, ys]: &Span) -> Vec<u64> {
        let mut tiles = vec![0; self.len];
        let across: Vec<_> = (0..self.stride).map(|i| within(xs, 8 * i, columns)).collect();
        for row in ys.start / 8..ys.end.div_ceil(8) {
            let (down, tiles) =
                (within(ys, 8 * row, rows), &mut tiles[self.first + row * self.stride..]);
            tiles.iter_mut().zip(&across).for_each(|(tile, across)| *tile = across & down);
        }
        tiles
    }

    /// Tiles with the squares set that a piece may land on.
    pub fn open(&self, board: &Board) -> Vec<u64> {
        let (width, height) = (self.frame.size.x as usize, self.frame.size.y as usize);
        let mut tiles = self.cover(&[0..width, 0..height]);
        if let Some(grid) = board.grid() {
            let shift =
                (self.frame.square(Point::default()) - board.bounds().min).map(|z| z as usize);
            if self.frame.factor == 1 && shift.x.is_multiple_of(8) && shift.y.is_multiple_of(8) {
                for row in 0..height.div_ceil(8) {
                    let ours = &mut tiles[self.first + row * self.stride..][..width.div_ceil(8)];
                    let blocked = &grid.tile_row(shift.y / 8 + row)[shift.x / 8..];
                    ours.iter_mut().zip(blocked).for_each(|(tile, blocked)| *tile &= !blocked);
                }
            } else {
                let factor = self.frame.factor as usize;
                for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
                    let (tile, bit) = self.at(x, y);
                    let blocked = grid.is_blocked(shift.x + x * factor, shift.y + y * factor);
                    tiles[tile] &= !(bit * u64::from(blocked));
                }
            }
        }
        for (tile, bit) in board.listed_blocks().filter_map(|p| self.locate(p)) {
            tiles[tile] &= !bit;
        }
        tiles
    }
}

/// The bits, of a tile whose columns (or rows) begin at `first`, that lie in `range`.
#[inline(always)]
pub fn within(range: &Range<usize>, first: usize, leading: impl Fn(usize) -> u64) -> u64 {
    let up_to = |end: usize| leading(end.saturating_sub(first).min(8));
    up_to(range.end) & !up_to(range.start)
}

/// The positions of the set bits.
#[inline(always)]
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        position
    })
}
