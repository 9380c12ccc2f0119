//! Bitmaps, and the tiles in which they are read and written.
//!
//! Each loop over a tile's words becomes one vector instruction or a few, provided that it is
//! inlined into the code that `Lanes::run` compiles.

use std::ops::{BitAnd, BitOr, Not};

/// The squares in a word: part of one row.
pub const COLUMNS: usize = u32::BITS as usize;

/// The words in a tile: 512 bits, the widest vector.
pub const WORDS: usize = 16;

/// Consecutive words of a bitmap. Except on thin boards, they are 16 rows of 32 squares.
#[derive(Clone, Copy, Debug)]
pub struct Tile(pub [u32; WORDS]);

/// Some squares of one tile.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    pub tile: u32,
    pub bits: Tile,
}

/// Where one square lies in a bitmap.
#[derive(Clone, Copy)]
pub struct Place {
    pub word: usize,
    pub bit: u32,
}

/// What a move does to a square's place: its bit goes up by `shift`, and its word by `near`, or
/// by `far` if the bit passes the end of the word.
#[derive(Clone, Copy, Debug)]
pub struct Offset {
    pub near: isize,
    pub far: isize,
    pub shift: u32,
}

impl Tile {
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline(always)]
    pub fn from_fn(word: impl Fn(usize) -> u32) -> Self {
        let mut words = [0; WORDS];
        for (index, slot) in words.iter_mut().enumerate() {
            *slot = word(index);
        }
        Self(words)
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        let mut all = 0;
        for word in self.0 {
            all |= word;
        }
        all != 0
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}

impl BitAnd for Tile {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::from_fn(|i| self.0[i] & other.0[i])
    }
}

impl BitOr for Tile {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::from_fn(|i| self.0[i] | other.0[i])
    }
}

impl Not for Tile {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::from_fn(|i| !self.0[i])
    }
}

impl From<Place> for Patch {
    #[inline(always)]
    fn from(Place { word, bit }: Place) -> Self {
        let bits = Tile::from_fn(|i| if i as u32 == (word % WORDS) as u32 { bit } else { 0 });
        Self { tile: (word / WORDS) as u32, bits }
    }
}

/// One bit a square. The first and the last tile hold no square, and stand for all that lies
/// beyond the bitmap's ends.
pub trait Bitmap {
    /// The first word of the tile-sized window that lies `words` on from a tile.
    fn window_start(&self, tile: u32, words: isize) -> usize;
    fn window(&self, start: usize) -> Tile;
    fn set_window(&mut self, start: usize, bits: Tile);
    fn has(&self, place: Place) -> bool;
    fn insert(&mut self, place: Place);
    fn remove(&mut self, place: Place);

    #[inline(always)]
    fn tile(&self, tile: u32) -> Tile {
        self.window(tile as usize * WORDS)
    }

    #[inline(always)]
    fn set_tile(&mut self, tile: u32, bits: Tile) {
        self.set_window(tile as usize * WORDS, bits);
    }

    #[inline(always)]
    fn add(&mut self, patch: &Patch) {
        self.set_tile(patch.tile, self.tile(patch.tile) | patch.bits);
    }

    /// For each square of a tile, the bit of the square at `offset` from it.
    #[inline(always)]
    fn shifted(&self, tile: u32, offset: Offset) -> Tile {
        let near = self.window(self.window_start(tile, offset.near));
        let far = self.window(self.window_start(tile, offset.far));
        // Two shifts, since the whole may be 32.
        Tile::from_fn(|i| near.0[i] >> offset.shift | far.0[i] << 1 << (31 - offset.shift))
    }
}

impl Bitmap for [u32] {
    #[inline(always)]
    fn window_start(&self, tile: u32, words: isize) -> usize {
        (tile as usize * WORDS).wrapping_add_signed(words).min(self.len() - WORDS)
    }

    #[inline(always)]
    fn window(&self, start: usize) -> Tile {
        let mut words = [0; WORDS];
        words.copy_from_slice(&self[start..start + WORDS]);
        Tile(words)
    }

    #[inline(always)]
    fn set_window(&mut self, start: usize, bits: Tile) {
        self[start..start + WORDS].copy_from_slice(&bits.0);
    }

    #[inline(always)]
    fn has(&self, place: Place) -> bool {
        self[place.word] & place.bit != 0
    }

    #[inline(always)]
    fn insert(&mut self, place: Place) {
        self[place.word] |= place.bit;
    }

    #[inline(always)]
    fn remove(&mut self, place: Place) {
        self[place.word] &= !place.bit;
    }
}

/// The positions of the set bits.
#[inline(always)]
pub fn ones(mut bits: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        position
    })
}
