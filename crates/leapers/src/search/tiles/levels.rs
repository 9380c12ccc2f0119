//! The levels of the squares that a wave has seen, as one bitmap for each binary digit.
//!
//! Noting a level takes a few vector writes for each patch. Writing its number into each of its
//! squares would touch every row of a map at every level. The number noted is the level plus one,
//! so a square that was never noted has no digit set.

use std::ops::RangeInclusive;

use super::bitmap::{Bitmap, COLUMNS, Patch, Place};
use super::frame::Frame;
use super::frontier::Found;
use crate::Result;
use crate::pages::Pages;

pub struct Levels {
    /// The most digits to keep.
    kept: usize,
    /// The tiles whose patches are noted. The memory of the others is never touched.
    tiles: RangeInclusive<u32>,
    /// The lowest first. A digit is added when the first level needs it.
    digits: Vec<Pages<u32>>,
}

impl Levels {
    /// Keeps only the lowest digits, so many of them.
    pub fn new(kept: u32, tiles: RangeInclusive<u32>) -> Self {
        Self { kept: kept as usize, tiles, digits: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.digits.is_empty()
    }

    #[inline(always)]
    fn make_room(&mut self, frame: &Frame, number: u64) -> Result<()> {
        while number >> self.digits.len() != 0 && self.digits.len() < self.kept {
            self.digits.push(frame.bitmap()?);
        }
        Ok(())
    }

    #[inline(always)]
    pub fn note_patches(&mut self, frame: &Frame, patches: &[Patch], level: u64) -> Result<()> {
        if patches.is_empty() {
            return Ok(());
        }
        self.make_room(frame, level + 1)?;
        let mut ones = (level + 1) & ((1 << self.digits.len()) - 1);
        let (first, last) = self.tiles.clone().into_inner();
        while ones != 0 {
            let digit = &mut self.digits[ones.trailing_zeros() as usize][..];
            for patch in patches {
                if (first..=last).contains(&patch.tile) {
                    digit.add(patch);
                }
            }
            ones &= ones - 1;
        }
        Ok(())
    }

    /// The squares must be in the order of their levels.
    #[inline(always)]
    pub fn note_squares(&mut self, frame: &Frame, squares: &[Found]) -> Result<()> {
        let (Some(first), Some(last)) = (squares.first(), squares.last()) else { return Ok(()) };
        let (first, last) = (first.level + 1, last.level + 1);
        self.make_room(frame, last.into())?;
        for (index, digit) in self.digits.iter_mut().enumerate() {
            let is_always_zero = first >> index == last >> index && last >> index & 1 == 0;
            if !is_always_zero {
                let digit = &mut digit[..];
                for found in squares {
                    let Place { word, bit } = frame.place(found.spot);
                    digit[word] |= bit * ((found.level + 1) >> index & 1);
                }
            }
        }
        Ok(())
    }

    /// `seen` must be the wave's own.
    pub fn test<'a>(&'a self, seen: &'a [u32]) -> LevelTest<'a> {
        LevelTest { seen, digits: self.digits.iter().map(|digit| &digit[..]).collect() }
    }

    /// The squares of one word that were noted.
    #[inline(always)]
    pub fn noted(&self, word: usize) -> u32 {
        self.digits.iter().fold(0, |noted, digit| noted | digit[word])
    }

    /// For each square of one word, its level plus one, or 0 if it was not noted.
    #[inline(always)]
    pub fn numbers(&self, word: usize) -> [u32; COLUMNS] {
        let mut numbers = [0; COLUMNS];
        for (index, digit) in self.digits.iter().enumerate() {
            let bits = digit[word];
            for (column, number) in numbers.iter_mut().enumerate() {
                *number += if bits & 1 << column != 0 { 1 << index } else { 0 };
            }
        }
        numbers
    }
}

/// Tells the squares of a level. It holds the bitmaps as plain slices, which are quicker to read.
pub struct LevelTest<'a> {
    seen: &'a [u32],
    digits: Vec<&'a [u32]>,
}

impl LevelTest<'_> {
    /// Whether a square has been seen, at a level that ends in the same digits as `level`.
    #[inline(always)]
    pub fn holds(&self, place: Place, level: u64) -> bool {
        let (mut alike, mut number) = (self.seen[place.word] & place.bit, level + 1);
        if alike == 0 {
            return false;
        }
        for digit in &self.digits {
            alike &= digit[place.word] ^ (number as u32 & 1).wrapping_sub(1);
            number >>= 1;
        }
        alike != 0
    }
}
