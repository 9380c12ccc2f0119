//! Breadth-first search, which spreads each level in whichever way is cheapest.
//!
//! Leaps from a dense frontier are *pulled*: each tile of 512 squares near it finds at once which
//! of its squares a leap lands on. Those from a sparse one are *stepped*, a square at a time, as
//! with a queue. Now and then the wave *reviews* that choice. Rides are always taken on bitmaps.

use super::bitmap::{Bitmap, Patch, Tile};
use super::field::{Field, Painter};
use super::frontier::{Candidates, Found, Frontier, UNCHECKED, push_if};
use super::levels::{LevelTest, Levels};
use super::ride::Course;
use super::step::{Ground, Stop};
use super::{Spot, Spread, Squares, Tiling};
use crate::answer::Values;
use crate::board::Rect;
use crate::error::refuse;
use crate::pages::{Pages, reserve};
use crate::square::Point;
use crate::{Progress, Result};

/// After so many levels a wave counts its frontier, to report progress and to choose between
/// pulling and stepping. Counting costs a stepping wave more, so that one waits longer.
const PULLED_LEVELS: u64 = 32;
const STEPPED_LEVELS: u64 = 128;

/// Pulling a tile takes about as long as stepping from one square, and the fixed part of pulling a
/// level as long as stepping from so many.
const LEVEL_COST: usize = 3;

/// A *burst* is the squares that a wave steps from before it looks at its frontier again. Bursts
/// begin short, since on open ground a wave should soon pull, and double up to the longest.
const FIRST_BURST: usize = 4;
const LONGEST_BURST: usize = 1024;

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

/// A search in progress. It takes one bit a square, and one more if the piece rides.
pub struct Wave<'a> {
    tiling: &'a Tiling,
    spread: &'a Spread,
    level: u64,
    /// The squares at distance `level`.
    pub(super) frontier: Frontier,
    /// The frontier and all nearer squares.
    seen: Pages<u32>,
    levels: Levels,
    /// Only under `Record::Distances`.
    field: Option<Field>,
    /// Whether leaps are pulled a tile at a time, or stepped a square at a time.
    pulls: bool,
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
        let spread = match (direction, &tiling.backward) {
            (Direction::Backward, Some(backward)) => backward,
            _ => &tiling.forward,
        };
        let (digits, field) = match record {
            Record::Nothing => (0, None),
            // If every move can be taken back, neighbours are at most one level apart. The level's
            // two lowest bits then tell which of them are nearer.
            Record::Steps if tiling.backward.is_none() => (2, None),
            Record::Steps => (u32::BITS, None),
            Record::Distances(window) => (u32::BITS, Some(Field::new(&tiling.frame, window)?)),
        };
        Ok(Self {
            tiling,
            spread,
            level: 0,
            frontier: Frontier::default(),
            seen: tiling.frame.bitmap()?,
            levels: Levels::new(digits),
            field,
            pulls: false,
            reviewed_size: 0,
            reviewed_level: 0,
            burst: FIRST_BURST,
            candidates: Candidates::new(tiling.frame.tiles)?,
            ridden: None,
        })
    }

    /// Makes level 0 of those sources that are in the tiling, open and not yet seen.
    ///
    /// A wave that records nothing may start again once it has run out. What it has seen stays
    /// seen, and new routes stop there.
    pub fn start(&mut self, sources: &[Point]) -> Result<()> {
        (self.level, self.reviewed_level, self.reviewed_size) = (0, 0, 0);
        (self.pulls, self.burst) = (false, FIRST_BURST);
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
        self.levels.note_patches(&self.tiling.frame, &self.frontier.patches, 0)
    }

    /// Makes a square unseen again. Forget all that one start reached, or none of it: a pull takes
    /// leaps from every seen square, and would find the forgotten ones again at the wrong level.
    #[inline]
    pub fn forget(&mut self, spot: Spot) {
        self.seen.remove(self.tiling.frame.place(spot));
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

    /// Moves on to the next level that holds one of the `wanted` squares, if there is one.
    pub fn run_to_any(&mut self, wanted: &Squares, progress: &Progress) -> Result<bool> {
        Ok(self.spread(u64::MAX, &wanted.0, usize::MAX, progress)? == Halt::Watched)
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
    pub fn for_each_met(&self, other: &Self, mut visit: impl FnMut(Point)) {
        self.for_each_in(&other.seen, |spot| visit(self.tiling.square(spot)));
    }

    #[inline]
    pub fn has_seen(&self, square: Point) -> bool {
        self.tiling.spot(square).is_some_and(|spot| self.seen.has(self.tiling.frame.place(spot)))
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
                self.choose_leaps(progress)?;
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

    /// Finds the next level, or if all moves are stepped, a burst of levels up to `last`.
    /// Says whether the new frontier has a square of `watched`.
    #[inline(always)]
    fn find_levels(&mut self, last: u64, watched: &[u32], progress: &Progress) -> Result<bool> {
        let (frame, mut is_watched) = (&self.tiling.frame, false);
        let is_tiled = self.pulls || !self.spread.rides.is_empty();
        self.ride(progress)?;
        self.list_steppers()?;
        if is_tiled {
            self.gather(progress)?;
            self.levels.note_patches(frame, &self.frontier.patches, self.level + 1)?;
            if !watched.is_empty() {
                for patch in &self.frontier.patches {
                    is_watched |= (patch.bits & watched.tile(patch.tile)).any();
                }
            }
        }
        self.level += 1;
        if !self.frontier.spots.is_empty() {
            let last = if is_tiled { self.level } else { last };
            is_watched |= self.step(last, watched, progress)?;
        }
        Ok(is_watched)
    }

    /// Chooses how to take this level's leaps, and lists the tiles to pull, if any.
    #[inline(always)]
    fn choose_leaps(&mut self, progress: &Progress) -> Result<()> {
        let levels = self.level - self.reviewed_level;
        let is_reviewed = match self.pulls {
            true => levels >= PULLED_LEVELS,
            false => levels >= STEPPED_LEVELS || self.load() >= 2 * self.reviewed_size,
        };
        if is_reviewed {
            progress.advance(levels * self.reviewed_size as u64)?;
            (self.reviewed_level, self.reviewed_size) = (self.level, self.frontier.size());
            self.pulls = self.reviewed_size > LEVEL_COST;
        }
        if self.pulls {
            let Self { tiling, spread, frontier, candidates, .. } = self;
            spread.pulls.nominate(&tiling.frame, frontier, candidates, progress)?;
            if is_reviewed && LEVEL_COST + candidates.len() > self.reviewed_size {
                candidates.clear();
                self.pulls = false;
            }
        }
        progress.check()
    }

    /// Takes the rides from the frontier, and lists the tiles where they land.
    #[inline(always)]
    fn ride(&mut self, progress: &Progress) -> Result<()> {
        if self.spread.rides.is_empty() {
            return Ok(());
        }
        let ridden = match &mut self.ridden {
            Some(ridden) => ridden,
            none => none.insert(self.tiling.frame.bitmap()?),
        };
        let (frame, open) = (&self.tiling.frame, &self.tiling.open[..]);
        let mut course = Course {
            frame,
            open,
            seen: &self.seen,
            ridden,
            candidates: self.candidates.nominator(),
        };
        for entry in 0..self.frontier.entries() {
            self.spread.rides.take(self.frontier.patch(frame, entry), &mut course, progress)?;
            if entry % UNCHECKED == 0 {
                progress.check()?;
            }
        }
        Ok(())
    }

    /// Turns the frontier into a list of the squares to step from. That is all of them, unless the
    /// wave pulls; then it is only those of the seam, whose leaps may cross a wrapping edge.
    #[inline(always)]
    fn list_steppers(&mut self) -> Result<()> {
        let Self { tiling, frontier, .. } = self;
        let among = match &tiling.seam {
            _ if !self.pulls && frontier.patches.is_empty() => return Ok(()),
            _ if !self.pulls => &self.seen,
            Some(seam) => seam,
            None => {
                frontier.patches.clear();
                frontier.spots.clear();
                return Ok(());
            }
        };
        frontier.unpack(&tiling.frame, among, self.level as u32)
    }

    /// Finds the new squares of each candidate tile. None counts as seen until all are found.
    #[inline(always)]
    fn gather(&mut self, progress: &Progress) -> Result<()> {
        if self.candidates.len() == 0 {
            return Ok(());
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
                if self.pulls {
                    bits = self.spread.pulls.landings(tile, seen, open);
                }
                if let Some(ridden) = &mut ridden {
                    bits = bits | ridden.take_tile(tile);
                }
                push_if(patches, Patch { tile, bits: bits & unseen }, || (bits & unseen).any());
            }
        }
        self.candidates.clear();
        for patch in patches {
            seen.add(patch);
        }
        Ok(())
    }

    /// Steps on from the frontier's single squares, up to level `last`. Says whether the level
    /// that it ends at has a square of `watched` among those that it found.
    #[inline(always)]
    fn step(&mut self, last: u64, watched: &[u32], progress: &Progress) -> Result<bool> {
        let Tiling { frame, open, .. } = self.tiling;
        let ground = Ground { frame, open, seen: &mut self.seen };
        let level = last.try_into().unwrap_or(u32::MAX);
        let stop = Stop { level, squares: self.burst, watched };
        let starts = self.frontier.spots.len();
        let stepped = self.spread.steps.take(ground, &mut self.frontier.spots, stop, progress)?;
        self.note_squares(starts)?;
        self.level = u64::from(self.frontier.spots[stepped.squares - 1].level) + 1;
        self.frontier.spots.drain(..stepped.squares);
        self.burst = (2 * self.burst).min(LONGEST_BURST);
        Ok(stepped.is_watched)
    }

    /// Records the levels of the frontier's single squares, from index `first` on.
    #[inline(always)]
    fn note_squares(&mut self, first: usize) -> Result<()> {
        let squares = &self.frontier.spots[first..];
        match &mut self.field {
            Some(field) => field.write(squares),
            None => self.levels.note_squares(&self.tiling.frame, squares),
        }
    }
}
