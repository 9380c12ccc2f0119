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
    /// The bits from `shift` up, where the squares land that go by `near`.
    pub high: u32,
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
    fn of(words: &[u32]) -> Self {
        Self(words.as_chunks().0[0])
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        let mut any = false;
        for word in self.0 {
            any |= word != 0;
        }
        any
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        let mut count = 0;
        for word in self.0 {
            count += word.count_ones();
        }
        count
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

/// The first word of the window that lies `words` on from a tile.
#[inline(always)]
pub fn window_start(tile: u32, words: isize) -> usize {
    (tile as usize * WORDS).wrapping_add_signed(words)
}

/// One bit a square. A window is a tile that may start at any word.
///
/// The first and the last tile hold no square, so a window that passes either end is empty.
pub trait Bitmap {
    fn window(&self, start: usize) -> Tile;
    fn add_window(&mut self, start: usize, bits: Tile);
    /// Empties a tile, and returns what it held.
    fn take_tile(&mut self, tile: u32) -> Tile;
    fn has(&self, place: Place) -> bool;
    fn insert(&mut self, place: Place);
    fn remove(&mut self, place: Place);

    #[inline(always)]
    fn tile(&self, tile: u32) -> Tile {
        self.window(tile as usize * WORDS)
    }

    #[inline(always)]
    fn add(&mut self, patch: &Patch) {
        self.add_window(patch.tile as usize * WORDS, patch.bits);
    }

    /// For each square of a tile, whether the square at any of these offsets from it is set.
    /// They must have the same shift.
    #[inline(always)]
    fn shifted<const N: usize>(&self, tile: u32, offsets: &[Offset; N]) -> Tile {
        let (mut near, mut far) = (Tile::EMPTY, Tile::EMPTY);
        for offset in offsets {
            near = near | self.window(window_start(tile, offset.near));
            far = far | self.window(window_start(tile, offset.far));
        }
        let Offset { shift, high, .. } = offsets[0];
        Tile::from_fn(|i| (near.0[i] & high | far.0[i] & !high).rotate_right(shift))
    }
}

/// The last word at which a window can start. Slicing, which cannot fail here, proves to the
/// compiler that a bitmap holds a whole tile, so that reading a window takes one comparison.
#[inline(always)]
fn last_window(words: &[u32]) -> usize {
    words[WORDS..].len()
}

impl Bitmap for [u32] {
    #[inline(always)]
    fn window(&self, start: usize) -> Tile {
        if start > last_window(self) { Tile::EMPTY } else { Tile::of(&self[start..start + WORDS]) }
    }

    #[inline(always)]
    fn add_window(&mut self, start: usize, bits: Tile) {
        if start <= last_window(self) {
            let words = &mut self[start..start + WORDS];
            let Tile(sum) = Tile::of(words) | bits;
            words.as_chunks_mut().0[0] = sum;
        }
    }

    #[inline(always)]
    fn take_tile(&mut self, tile: u32) -> Tile {
        Tile(std::mem::take(&mut self.as_chunks_mut().0[tile as usize]))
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
