//! A dense pattern of blocked squares, one bit each.

use super::Shape;
use crate::error::{quoted, refuse};
use crate::{Result, Square, limits, pages};

/// A rectangle of free and blocked squares. Row 0 is the top row.
///
/// ```
/// use leapers::Grid;
///
/// let grid = Grid::read("..#\n...\n".as_bytes())?;
/// assert_eq!(grid, Grid::from_fn(3, 2, |x, y| (x, y) == (2, 0))?);
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    width: usize,
    height: usize,
    /// Tiles of 8 x 8 squares, as the search holds them: bit 8y + x is set if x,y is blocked.
    tiles: Vec<u64>,
    has_blocks: bool,
    letters: Vec<(char, Square<usize>)>,
}

impl Grid {
    /// The grid in which `blocked(x, y)` tells the blocked squares, counted from 0.
    pub fn from_fn(
        width: usize,
        height: usize,
        blocked: impl Fn(usize, usize) -> bool,
    ) -> Result<Self> {
        Self::from_rows(width, height, |y, row| {
            row.iter_mut().enumerate().for_each(|(x, square)| *square = blocked(x, y).into());
            Ok(())
        })
    }

    /// The grid whose rows `fill(y, row)` writes, from the top: 1 for a blocked square, else 0.
    #[doc(hidden)]
    pub fn from_rows(
        width: usize,
        height: usize,
        mut fill: impl FnMut(usize, &mut [u8]) -> Result<()>,
    ) -> Result<Self> {
        if width == 0 || height == 0 {
            refuse!(Invalid, "a grid needs at least one square");
        }
        check_size(width, height)?;
        let mut grid = Self::without_rows(width);
        let mut row = pages::Pages::<u8>::new(width)?;
        for y in 0..height {
            fill(y, &mut row)?;
            grid.push_row(&row)?;
        }
        Ok(grid)
    }

    /// The grid's outline.
    pub fn shape(&self) -> Shape {
        Shape { width: self.width as i64, height: self.height as i64 }
    }

    /// Marks squares, counted from 0, with letters that a [`Place`](crate::notation::Place) can name.
    #[doc(hidden)]
    pub fn with_letters(self, letters: Vec<(char, Square<usize>)>) -> Result<Self> {
        for (letter, square) in &letters {
            if square.x >= self.width || square.y >= self.height {
                refuse!(Invalid, "the letter {} is off the grid", quoted(letter));
            }
        }
        Ok(Self { letters, ..self })
    }

    /// The squares that hold a letter, counted from 0, row by row.
    pub fn letters(&self) -> &[(char, Square<usize>)] {
        &self.letters
    }

    pub(crate) fn without_rows(width: usize) -> Self {
        Self { width, height: 0, tiles: Vec::new(), has_blocks: false, letters: Vec::new() }
    }

    /// Adds a row of the grid's width, in which the odd bytes are the blocked squares.
    pub(crate) fn push_row(&mut self, row: &[u8]) -> Result<()> {
        check_size(self.width, self.height + 1)?;
        let (across, shift) = (self.width.div_ceil(8), self.height % 8 * 8);
        let first = self.height / 8 * across;
        let more = first + across - self.tiles.len();
        pages::reserve(&mut self.tiles, more)?;
        self.tiles.resize(first + across, 0);
        let (whole, rest) = row.as_chunks::<8>();
        let mut last = [0; 8];
        last[..rest.len()].copy_from_slice(rest);
        for (tile, bytes) in self.tiles[first..].iter_mut().zip(whole.iter().chain([&last])) {
            // The product gathers the low bit of each byte in its top byte.
            let low_bits = u64::from_le_bytes(*bytes) & 0x0101_0101_0101_0101;
            *tile |= (low_bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) << shift;
        }
        self.has_blocks = self.has_blocks || self.tiles[first..].iter().any(|&tile| tile != 0);
        self.height += 1;
        Ok(())
    }

    /// Also blocks the blocked squares of another grid, which has the same shape.
    pub(super) fn add_blocks(&mut self, other: &Self) {
        self.tiles.iter_mut().zip(&other.tiles).for_each(|(tile, more)| *tile |= more);
        self.has_blocks |= other.has_blocks;
    }

    /// The blocked squares, counted from 0, row by row.
    pub(super) fn blocked_squares(&self) -> impl Iterator<Item = Square> {
        (0..self.height).flat_map(move |y| {
            let bytes = self.tile_row(y / 8).iter().map(move |tile| tile.to_le_bytes()[y % 8]);
            let filled = (0..).step_by(8).zip(bytes).filter(|&(_, byte)| byte != 0);
            filled.flat_map(move |(left, byte)| {
                let bits = (0..8).filter(move |bit| byte >> bit & 1 == 1);
                bits.map(move |bit| Square::new(left + bit, y as i64))
            })
        })
    }

    pub(crate) fn has_blocks(&self) -> bool {
        self.has_blocks
    }

    pub(crate) fn is_blocked(&self, x: usize, y: usize) -> bool {
        self.tile_row(y / 8)[x / 8] >> (y % 8 * 8 + x % 8) & 1 == 1
    }

    pub(crate) fn tile_row(&self, row: usize) -> &[u64] {
        let across = self.width.div_ceil(8);
        &self.tiles[row * across..][..across]
    }
}

fn check_size(width: usize, height: usize) -> Result<()> {
    if (width as u64).saturating_mul(height as u64) > limits::SEARCH_SQUARES {
        refuse!(TooLarge, "a grid has at most {} squares", limits::SEARCH_SQUARES);
    }
    Ok(())
}
