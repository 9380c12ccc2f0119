//! The squares of one level, and the tiles where the next may lie.

use super::bitmap::{Bitmap, Patch};
use super::frame::{Frame, Spot};
use crate::Result;
use crate::pages::reserve;

/// The squares at one distance. Each is in one of the two lists, and only once.
#[derive(Default)]
pub struct Frontier {
    /// Those that were found a tile at a time.
    pub patches: Vec<Patch>,
    /// Those that were found one by one.
    pub spots: Vec<Spot>,
}

impl Frontier {
    #[inline(always)]
    pub fn entries(&self) -> usize {
        self.patches.len() + self.spots.len()
    }

    #[inline(always)]
    pub fn size(&self) -> usize {
        let mut size = self.spots.len();
        for patch in &self.patches {
            size += patch.bits.count() as usize;
        }
        size
    }

    /// Any entry as a patch.
    #[inline(always)]
    pub fn patch(&self, frame: &Frame, entry: usize) -> Patch {
        match self.patches.get(entry) {
            Some(&patch) => patch,
            None => frame.place(self.spots[entry - self.patches.len()]).into(),
        }
    }

    /// Visits the squares that are also in `among`.
    #[inline(always)]
    pub fn for_each_among(&self, frame: &Frame, among: &[u32], mut visit: impl FnMut(Spot)) {
        for &Patch { tile, bits } in &self.patches {
            let bits = bits & among.tile(tile);
            if bits.any() {
                frame.for_each_spot(&Patch { tile, bits }, &mut visit);
            }
        }
        for &spot in &self.spots {
            if among.has(frame.place(spot)) {
                visit(spot);
            }
        }
    }
}

/// A set of tiles, which takes as long to list or to clear as it has members.
pub struct Candidates {
    is_listed: Vec<bool>,
    /// Has room for every tile.
    list: Vec<u32>,
}

impl Candidates {
    pub fn new(tiles: usize) -> Result<Self> {
        let (mut is_listed, mut list) = (Vec::new(), Vec::new());
        reserve(&mut is_listed, tiles)?;
        reserve(&mut list, tiles)?;
        is_listed.resize(tiles, false);
        Ok(Self { is_listed, list })
    }

    /// A tile beyond the bitmap is left out.
    #[inline(always)]
    pub fn insert(&mut self, tile: usize) {
        if let Some(is_listed @ false) = self.is_listed.get_mut(tile) {
            *is_listed = true;
            self.list.push(tile as u32);
        }
    }

    #[inline(always)]
    pub fn list(&self) -> &[u32] {
        &self.list
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        for tile in self.list.drain(..) {
            self.is_listed[tile as usize] = false;
        }
    }
}
