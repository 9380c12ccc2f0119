//! A breadth-first search in progress: what it has seen, and what it records. `spread` moves it on.

mod spread;

use std::ops::Range;

use spread::FIRST_BURST;

use super::bitmap::{Bitmap, Patch, WORDS};
use super::field::{Field, Painter};
use super::frontier::{Candidates, Found, Frontier};
use super::levels::{LevelTest, Levels};
use super::{Spot, Spread, Squares, Tiling};
use crate::answer::Values;
use crate::board::Rect;
use crate::error::refuse;
use crate::pages::{Pages, reserve};
use crate::square::Point;
use crate::{Progress, Result};

#[expect(clippy::reversed_empty_ranges, reason = "it grows to hold each word that is used")]
const NO_WORDS: Range<usize> = usize::MAX..0;

/// What a wave remembers of the squares that it has seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Record {
    Nothing,
    /// Enough to follow shortest routes back to the sources.
    Steps,
    /// The distances within a window.
    Distances(Rect),
}

/// Why a wave has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// Its new level is empty.
    RanOut,
    /// Its new level holds a square that it was watching for.
    Watched,
    /// It has reached the level or the load at which it was to stop.
    Paused,
}

/// Whether a wave finds the distances from its sources, or those to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    Forward,
    Backward,
}

impl Direction {
    pub fn opposite(self) -> Self {
        if self == Self::Forward { Self::Backward } else { Self::Forward }
    }
}

/// A search in progress. It takes one bit a square, and one more if the piece rides.
pub struct Wave<'a> {
    pub(super) tiling: &'a Tiling,
    pub(super) direction: Direction,
    spread: &'a Spread,
    level: u64,
    /// The squares at distance `level`.
    pub(super) frontier: Frontier,
    /// The frontier and all nearer squares.
    seen: Pages<u32>,
    levels: Levels,
    /// Only under `Record::Distances`.
    field: Option<Field>,
    /// The words of `seen` outside this range are empty. Only under `Record::Nothing`.
    used: Option<Range<usize>>,
    /// Whether moves are taken a tile at a time, or stepped a square at a time.
    is_tiled: bool,
    /// The size of the frontier at the last review, and its level.
    reviewed_size: usize,
    reviewed_level: u64,
    /// The squares to step from before the next look at the frontier.
    burst: usize,
    /// The squares that rides reach. It is made when first needed, and is empty between levels.
    ridden: Option<Pages<u32>>,
    /// The tiles that may hold squares of the next level. It too is empty between levels.
    candidates: Candidates,
}

impl<'a> Wave<'a> {
    /// A wave that has seen nothing, and waits for `start`.
    pub fn new(tiling: &'a Tiling, direction: Direction, record: Record) -> Result<Self> {
        let (frame, everywhere) = (&tiling.frame, 0..=u32::MAX);
        let (levels, field) = match record {
            Record::Nothing => (Levels::new(0, everywhere), None),
            // If every move can be taken back, neighbours are at most one level apart. The level's
            // two lowest bits then tell which of them are nearer.
            Record::Steps if tiling.backward.is_none() => (Levels::new(2, everywhere), None),
            Record::Steps => (Levels::new(u32::BITS, everywhere), None),
            Record::Distances(window) => {
                let tiles = frame.tiles_of(frame.span(window));
                (Levels::new(u32::BITS, tiles), Some(Field::new(frame, window)?))
            }
        };
        Ok(Self {
            tiling,
            direction,
            spread: tiling.spread(direction),
            level: 0,
            frontier: Frontier::default(),
            seen: frame.bitmap()?,
            levels,
            field,
            used: (record == Record::Nothing).then_some(NO_WORDS),
            is_tiled: false,
            reviewed_size: 0,
            reviewed_level: 0,
            burst: FIRST_BURST,
            candidates: Candidates::new(frame.tiles)?,
            ridden: None,
        })
    }

    /// Makes level 0 of those sources that are in the tiling, open and not yet seen.
    ///
    /// A wave that records nothing may start again once it has run out. What it has seen stays
    /// seen, and new routes stop there.
    pub fn start(&mut self, sources: &[Point]) -> Result<()> {
        (self.level, self.reviewed_level, self.reviewed_size) = (0, 0, 0);
        (self.is_tiled, self.burst) = (false, FIRST_BURST);
        reserve(&mut self.frontier.spots, sources.len())?;
        for spot in sources.iter().filter_map(|&source| self.tiling.spot(source)) {
            let place = self.tiling.frame.place(spot);
            if self.tiling.open.has(place) && !self.seen.has(place) {
                self.seen.insert(place);
                self.frontier.spots.push(Found { spot, level: 0 });
            }
        }
        self.note_squares(0)
    }

    /// Starts a new wave from a set of squares.
    pub fn start_among(&mut self, sources: &Squares) -> Result<()> {
        for tile in 0..self.tiling.frame.tiles as u32 {
            let patch = Patch { tile, bits: sources.0.tile(tile) };
            if patch.bits.any() {
                reserve(&mut self.frontier.patches, 1)?;
                self.frontier.patches.push(patch);
                self.seen.add(&patch);
            }
        }
        self.note_patches()
    }

    /// Makes a wave that records nothing as good as new, unless a call has failed. That takes time
    /// only for the part of the board that it has reached.
    pub fn clear(&mut self) {
        let used = self.used.as_mut().map(|used| std::mem::replace(used, NO_WORDS));
        if let Some(words) = used.and_then(|used| self.seen.get_mut(used)) {
            words.fill(0);
        }
        self.frontier.patches.clear();
        self.frontier.spots.clear();
    }

    /// Moves on one level, and says whether it has any square.
    pub fn advance(&mut self, progress: &Progress) -> Result<bool> {
        Ok(self.spread(self.level + 1, &[], usize::MAX, progress)? != Halt::RanOut)
    }

    /// Moves on to level `last`, or to the first empty one.
    pub fn run_to(&mut self, last: u64, progress: &Progress) -> Result<()> {
        if self.level < last {
            self.spread(last, &[], usize::MAX, progress)?;
        }
        Ok(())
    }

    /// Moves on to the next level that holds a square which `other` has seen, if there is one.
    pub fn run_into(&mut self, other: &Self, progress: &Progress) -> Result<bool> {
        Ok(self.spread(u64::MAX, &other.seen, usize::MAX, progress)? == Halt::Watched)
    }

    /// Moves on until it finds a square that `other` has seen, or has the greater load.
    pub fn run_towards(&mut self, other: &mut Self, progress: &Progress) -> Result<Halt> {
        // Two waves that take turns need only one scratch bitmap.
        if other.ridden.is_some() {
            self.ridden = other.ridden.take();
        }
        self.spread(u64::MAX, &other.seen, other.load(), progress)
    }

    #[inline]
    pub fn level(&self) -> u64 {
        self.level
    }

    /// The number of squares in this level.
    pub fn size(&self) -> u64 {
        self.tiling.lanes.run(
            #[inline(always)]
            || self.frontier.size() as u64,
        )
    }

    /// The frontier's tiles and single squares, as a measure of what the next level will take.
    pub fn load(&self) -> usize {
        self.frontier.entries()
    }

    /// Visits the squares of this level.
    #[inline]
    pub fn for_each(&self, visit: impl FnMut(Spot)) {
        self.for_each_in(&self.seen, visit);
    }

    /// Visits the squares of this level that are among `squares`.
    #[inline]
    pub fn for_each_among(&self, squares: &Squares, visit: impl FnMut(Spot)) {
        self.for_each_in(&squares.0, visit);
    }

    /// Visits the squares of this level that another wave on the same tiling has seen.
    pub fn for_each_met(&self, other: &Self, visit: impl FnMut(Spot)) {
        self.for_each_in(&other.seen, visit);
    }

    #[inline]
    pub fn has_seen(&self, spot: Spot) -> bool {
        self.seen.has(self.tiling.frame.place(spot))
    }

    pub fn has_seen_any(&self, squares: &Squares) -> bool {
        self.seen.iter().zip(squares.0.iter()).any(|(seen, squares)| seen & squares != 0)
    }

    /// The levels of the squares seen so far. It needs `Record::Steps`.
    pub(super) fn levels(&self) -> LevelTest<'_> {
        self.levels.test(&self.seen)
    }

    /// Row by row over the window of `Record::Distances`: each distance plus one, or 0 for a
    /// square not seen.
    pub fn take_field(&mut self) -> Result<Values> {
        let Some(field) = self.field.take() else { refuse!(Internal, "a wave has no field") };
        let Tiling { frame, lanes, .. } = self.tiling;
        let painter = Painter { frame, levels: &self.levels, seen: &self.seen, lanes: *lanes };
        field.finish(painter, self.level)
    }

    #[inline]
    fn for_each_in(&self, bitmap: &[u32], visit: impl FnMut(Spot)) {
        self.tiling.lanes.run(
            #[inline(always)]
            || self.frontier.for_each_among(&self.tiling.frame, bitmap, visit),
        );
    }

    /// Records the frontier's tiles.
    #[inline(always)]
    fn note_patches(&mut self) -> Result<()> {
        let patches = &self.frontier.patches;
        let Some(used) = &mut self.used else {
            return self.levels.note_patches(&self.tiling.frame, patches, self.level);
        };
        for word in patches.iter().map(|patch| patch.tile as usize * WORDS) {
            *used = used.start.min(word)..used.end.max(word + WORDS);
        }
        Ok(())
    }

    /// Records the frontier's single squares, from index `first` on.
    #[inline(always)]
    fn note_squares(&mut self, first: usize) -> Result<()> {
        let (frame, squares) = (&self.tiling.frame, &self.frontier.spots[first..]);
        match (&mut self.used, &mut self.field) {
            (Some(used), _) => {
                for word in squares.iter().map(|found| frame.place(found.spot).word) {
                    *used = used.start.min(word)..used.end.max(word + 1);
                }
                Ok(())
            }
            (None, Some(field)) => field.write(squares),
            (None, None) => self.levels.note_squares(frame, squares),
        }
    }
}
