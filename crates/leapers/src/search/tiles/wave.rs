//! Breadth-first search, which spreads each level in whichever way is cheapest.
//!
//! A dense frontier spreads by tiles of 512 squares: each tile near it *pulls* the leaps that land
//! on it, and its riders slide along together. A sparse one is *stepped*, a square at a time, as
//! with a queue. Now and then the wave *reviews* that choice.

use std::ops::Range;

use super::bitmap::{Bitmap, Patch, Tile, WORDS};
use super::field::{Field, Painter};
use super::frontier::{Candidates, Found, Frontier, UNCHECKED, push_if};
use super::levels::{LevelTest, Levels};
use super::ride::Course;
use super::step::{Ground, Stop};
use super::{Spot, Spread, Squares, Tiling, step_rides};
use crate::answer::Values;
use crate::board::Rect;
use crate::error::refuse;
use crate::pages::{Pages, reserve};
use crate::square::Point;
use crate::{Progress, Result};

/// After so many levels a wave counts its frontier, to report progress and to choose between
/// tiles and stepping. Counting costs a stepping wave more, so that one waits longer.
const TILED_LEVELS: u64 = 32;
const STEPPED_LEVELS: u64 = 128;

/// Pulling a tile takes about as long as stepping from one square, and the fixed part of pulling a
/// level as long as stepping from so many.
const LEVEL_COST: usize = 3;

/// Taking the rides from a tile takes about as long as taking them from so many single squares.
const RIDDEN_TILE_COST: usize = 3;

/// A *burst* is the squares that a wave steps from before it looks at its frontier again. Bursts
/// begin short, since on open ground a wave should soon pull, and double up to the longest.
const FIRST_BURST: usize = 4;
const LONGEST_BURST: usize = 1024;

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

    /// Moves on by one level or more: up to `last`, to a level that has a square of `watched`
    /// (which may be an empty slice), or until its load has passed `most_load`.
    fn spread(
        &mut self,
        last: u64,
        watched: &[u32],
        most_load: usize,
        progress: &Progress,
    ) -> Result<Halt> {
        self.tiling.lanes.run(
            #[inline(always)]
            || loop {
                self.choose_way(progress)?;
                let is_watched = self.find_levels(last, watched, progress)?;
                match self.load() {
                    0 => return Ok(Halt::RanOut),
                    _ if is_watched => return Ok(Halt::Watched),
                    load if load > most_load || self.level >= last => return Ok(Halt::Paused),
                    _ => {}
                }
            },
        )
    }

    /// Finds the next level, or if the wave steps, a burst of levels up to `last`.
    /// Says whether the new frontier has a square of `watched`.
    #[inline(always)]
    fn find_levels(&mut self, last: u64, watched: &[u32], progress: &Progress) -> Result<bool> {
        if self.is_tiled {
            self.ride(progress)?;
        }
        self.list_steppers()?;
        self.level += 1;
        // A pull must not see the squares of its own level, so it comes before the seam's steps.
        Ok(if self.is_tiled {
            self.gather(watched, progress)? | self.step(self.level, watched, progress)?
        } else {
            self.step(last, watched, progress)? | self.gather(watched, progress)?
        })
    }

    /// Chooses between tiles and stepping for this level, and lists the tiles to pull, if any.
    #[inline(always)]
    fn choose_way(&mut self, progress: &Progress) -> Result<()> {
        let levels = self.level - self.reviewed_level;
        let has_rides = !self.spread.landings.rides.is_empty();
        // A rider's frontier can change beyond recognition in one level.
        let is_reviewed = match self.is_tiled {
            _ if has_rides => true,
            true => levels >= TILED_LEVELS,
            false => levels >= STEPPED_LEVELS || self.load() >= 2 * self.reviewed_size,
        };
        let ridden_tile = if has_rides { RIDDEN_TILE_COST } else { 0 };
        if is_reviewed {
            progress.advance(levels * self.reviewed_size as u64)?;
            (self.reviewed_level, self.reviewed_size) = (self.level, self.frontier.size());
            self.is_tiled = self.reviewed_size > LEVEL_COST + ridden_tile;
        }
        if has_rides && self.ridden.is_none() {
            self.ridden = Some(self.tiling.frame.bitmap()?);
        }
        if self.is_tiled {
            let Self { tiling, spread, frontier, candidates, ridden, .. } = self;
            if let Some(scratch) = ridden {
                frontier.pack(&tiling.frame, scratch, candidates)?;
            }
            spread.pulls.nominate(&tiling.frame, frontier, candidates, progress)?;
            let cost = LEVEL_COST + candidates.len() + ridden_tile * frontier.patches.len();
            if is_reviewed && cost > self.reviewed_size {
                candidates.clear();
                self.is_tiled = false;
            }
        }
        progress.check()
    }

    /// Takes the rides from the frontier's tiles, and lists the tiles where they land.
    #[inline(always)]
    fn ride(&mut self, progress: &Progress) -> Result<()> {
        let Some(ridden) = &mut self.ridden else { return Ok(()) };
        let (frame, open) = (&self.tiling.frame, &self.tiling.open[..]);
        let candidates = self.candidates.nominator();
        let mut course = Course { frame, open, seen: &self.seen, ridden, candidates };
        for patches in self.frontier.patches.chunks(UNCHECKED) {
            progress.check()?;
            for &patch in patches {
                course.take(&self.spread.landings, patch, progress)?;
            }
        }
        Ok(())
    }

    /// Turns the frontier into a list of the squares to step from. That is all of them, unless the
    /// wave is tiled; then it is only those of the seam, whose leaps may cross a wrapping edge.
    #[inline(always)]
    fn list_steppers(&mut self) -> Result<()> {
        let Self { tiling, frontier, .. } = self;
        let among = match &tiling.seam {
            _ if !self.is_tiled && frontier.patches.is_empty() => return Ok(()),
            _ if !self.is_tiled => &self.seen,
            Some(seam) => seam,
            None => {
                frontier.patches.clear();
                frontier.spots.clear();
                return Ok(());
            }
        };
        frontier.unpack(&tiling.frame, among, self.level as u32)
    }

    /// Finds the new squares of each candidate tile, and says whether one is `watched`.
    /// None counts as seen until all are found.
    #[inline(always)]
    fn gather(&mut self, watched: &[u32], progress: &Progress) -> Result<bool> {
        if self.candidates.len() == 0 {
            return Ok(false);
        }
        let (open, seen) = (&self.tiling.open[..], &mut self.seen[..]);
        let (mut ridden, patches) = (self.ridden.as_deref_mut(), &mut self.frontier.patches);
        for tiles in self.candidates.list().chunks(UNCHECKED) {
            progress.check()?;
            reserve(patches, tiles.len())?;
            for &tile in tiles {
                let unseen = open.tile(tile) & !seen.tile(tile);
                if !unseen.any() {
                    continue;
                }
                let mut bits = Tile::EMPTY;
                if self.is_tiled {
                    bits = self.spread.pulls.landings(tile, seen, open);
                }
                if let Some(ridden) = &mut ridden {
                    bits = bits | ridden.take_tile(tile);
                }
                push_if(patches, Patch { tile, bits: bits & unseen }, || (bits & unseen).any());
            }
        }
        self.candidates.clear();
        let mut is_watched = false;
        for patch in patches {
            seen.add(patch);
            is_watched |= !watched.is_empty() && (patch.bits & watched.tile(patch.tile)).any();
        }
        self.note_patches()?;
        Ok(is_watched)
    }

    /// Steps on from the frontier's single squares, up to level `last`. Says whether the level
    /// that it ends at has a square of `watched` among those that it found.
    #[inline(always)]
    fn step(&mut self, last: u64, watched: &[u32], progress: &Progress) -> Result<bool> {
        let starts = self.frontier.spots.len();
        if starts == 0 {
            return Ok(false);
        }
        let Tiling { frame, open, .. } = self.tiling;
        let ground = Ground { frame, open, seen: &mut self.seen };
        let level = last.try_into().unwrap_or(u32::MAX);
        let stop = Stop { level, squares: self.burst, watched };
        let queue = &mut self.frontier.spots;
        let stepped = match &mut self.ridden {
            Some(ridden) if !self.is_tiled => {
                let scratch = (&mut ridden[..], self.candidates.nominator());
                step_rides::take(&self.spread.landings, ground, scratch, queue, stop, progress)?
            }
            _ => self.spread.steps.take(ground, queue, stop, progress)?,
        };
        self.note_squares(starts)?;
        self.level = u64::from(self.frontier.spots[stepped.squares - 1].level) + 1;
        self.frontier.spots.drain(..stepped.squares);
        self.burst = (2 * self.burst).min(LONGEST_BURST);
        Ok(stepped.is_watched)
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
