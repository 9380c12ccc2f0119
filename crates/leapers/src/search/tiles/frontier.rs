//! The squares of one level, and the tiles where the next may lie.

use super::bitmap::{Bitmap, Patch, WORDS};
use super::frame::{Frame, Spot};
use crate::Result;
use crate::pages::{Pages, reserve};

/// The tiles or squares between two looks at the progress.
pub const UNCHECKED: usize = 256;

/// Fewer tiles than this stay in the cache, in whatever order they are read.
const CACHED_TILES: usize = 4096;

/// Once one tile in so many is a candidate, a scan of all the marks is cheap beside their pulls.
const SCANNED_SHARE: usize = 16;

/// A square that was found alone.
#[derive(Clone, Copy, Default)]
pub struct Found {
    pub spot: Spot,
    /// A wave covers fewer than 2^32 squares.
    pub level: u32,
}

/// The squares at one distance. Each is in one of the two lists, and only once.
#[derive(Default)]
pub struct Frontier {
    /// Those that were found a tile at a time.
    pub patches: Vec<Patch>,
    /// Those that were found one by one. While the wave steps, this is its queue.
    pub spots: Vec<Found>,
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
            None => frame.place(self.spots[entry - self.patches.len()].spot).into(),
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
        for &Found { spot, .. } in &self.spots {
            if among.has(frame.place(spot)) {
                visit(spot);
            }
        }
    }

    /// Moves the single squares to `patches`. `scratch` and `tiles` are empty before and after.
    #[inline(always)]
    pub fn pack(
        &mut self,
        frame: &Frame,
        scratch: &mut [u32],
        tiles: &mut Candidates,
    ) -> Result<()> {
        let mut nominator = tiles.nominator();
        for place in self.spots.drain(..).map(|found| frame.place(found.spot)) {
            scratch.insert(place);
            nominator.add(place.word / WORDS);
        }
        drop(nominator);
        reserve(&mut self.patches, tiles.len())?;
        let patch = |&tile: &u32| Patch { tile, bits: scratch.take_tile(tile) };
        self.patches.extend(tiles.list().iter().map(patch));
        tiles.clear();
        Ok(())
    }

    /// Keeps only the squares that are also in `among`, and moves them all to `spots`.
    #[inline(always)]
    pub fn unpack(&mut self, frame: &Frame, among: &[u32], level: u32) -> Result<()> {
        self.spots.retain(|found| among.has(frame.place(found.spot)));
        for &Patch { tile, bits } in &self.patches {
            let bits = bits & among.tile(tile);
            if bits.any() {
                reserve(&mut self.spots, bits.count() as usize)?;
                let push = |spot| self.spots.push(Found { spot, level });
                frame.for_each_spot(&Patch { tile, bits }, push);
            }
        }
        self.patches.clear();
        Ok(())
    }
}

/// A set of tiles, which takes as long to list or to clear as it has members.
pub struct Candidates {
    /// 1 for each member.
    marks: Pages<u8>,
    /// The members come first. The place after them is scratch.
    list: Pages<u32>,
    len: usize,
}

/// Adds tiles to the candidates. It holds their arrays directly, so that a loop keeps them in registers.
pub struct Nominator<'a> {
    marks: &'a mut [u8],
    list: &'a mut [u32],
    len: usize,
    owner_len: &'a mut usize,
}

impl Candidates {
    pub fn new(tiles: usize) -> Result<Self> {
        Ok(Self { marks: Pages::new(tiles)?, list: Pages::new(tiles + 1)?, len: 0 })
    }

    #[inline(always)]
    pub fn nominator(&mut self) -> Nominator<'_> {
        let Self { marks, list, len } = self;
        Nominator { marks, list, len: *len, owner_len: len }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// The members. Many are put in order, which spares cache misses.
    #[inline(always)]
    pub fn list(&mut self) -> &[u32] {
        let (marks, list) = (&self.marks[..], &mut self.list[..]);
        if self.len > CACHED_TILES.max(marks.len() / SCANNED_SHARE) {
            let mut len = 0;
            for (tile, &mark) in marks.iter().enumerate() {
                list[len] = tile as u32;
                len += usize::from(mark);
            }
        }
        &list[..self.len]
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        let marks = &mut self.marks[..];
        for &tile in &self.list[..std::mem::take(&mut self.len)] {
            marks[tile as usize] = 0;
        }
    }
}

impl Nominator<'_> {
    /// A tile beyond the bitmap is left out.
    #[inline(always)]
    pub fn add(&mut self, tile: usize) {
        if self.marks.get(tile) == Some(&0) {
            self.add_if(tile, || true);
        }
    }

    /// The same if the tile is `wanted`, with no branch that is hard to predict.
    #[inline(always)]
    pub fn add_if(&mut self, tile: usize, wanted: impl FnOnce() -> bool) {
        if let Some(mark) = self.marks.get_mut(tile) {
            self.list[self.len] = tile as u32;
            let (before, wanted) = (*mark, u8::from(wanted()));
            *mark = before | wanted;
            self.len += usize::from(wanted & !before);
        }
    }
}

impl Drop for Nominator<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.owner_len = self.len;
    }
}

/// Pushes a value if it is `wanted`, with no branch that is hard to predict.
#[inline(always)]
pub fn push_if<T>(list: &mut Vec<T>, value: T, wanted: impl FnOnce() -> bool) {
    let len = list.len();
    list.push(value);
    list.truncate(len + usize::from(wanted()));
}
