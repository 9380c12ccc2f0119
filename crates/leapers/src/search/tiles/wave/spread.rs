//! How a wave finds its next level, in whichever way is cheapest.
//!
//! A dense frontier spreads by tiles of 512 squares: each tile near it *pulls* the leaps that land
//! on it, and its riders slide along together. A sparse one is *stepped*, a square at a time, as
//! with a queue. Now and then the wave *reviews* that choice.

use super::{Halt, Wave};
use crate::pages::reserve;
use crate::search::tiles::bitmap::{Bitmap, Patch, Tile};
use crate::search::tiles::frontier::{UNCHECKED, push_if};
use crate::search::tiles::ride::Course;
use crate::search::tiles::step::{Ground, Stop};
use crate::search::tiles::{Tiling, step_rides};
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
pub const FIRST_BURST: usize = 4;
const LONGEST_BURST: usize = 1024;

impl Wave<'_> {
    /// Moves on by one level or more: up to `last`, to a level that has a square of `watched`
    /// (which may be an empty slice), or until its load has passed `most_load`.
    pub(super) fn spread(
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
}
