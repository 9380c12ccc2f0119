//! Breadth-first search, a level at a time.

use super::bitmap::{Bitmap, Patch, Tile};
use super::frontier::{Candidates, Frontier, UNCHECKED, push_if};
use super::levels::{Levels, Record, Stored};
use super::ride::Course;
use super::{Spot, Spread, Squares, Tiling};
use crate::board::Rect;
use crate::pages::{Pages, reserve};
use crate::square::Point;
use crate::{Progress, Result};

/// Every so many levels a wave counts its frontier, to report progress and to choose between
/// pulling and stepping.
const REVIEW_LEVELS: u64 = 32;

/// Pulling a tile takes about as long as stepping from so many squares.
const PULL_COST: usize = 2;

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
    /// Those and all the nearer ones.
    seen: Pages<u32>,
    levels: Levels,
    /// Whether leaps are pulled a tile at a time, or stepped a square at a time.
    pulls: bool,
    /// The size of the frontier when that was last chosen.
    reviewed_size: usize,
    // These three are empty between levels.
    /// The squares that rides reach. It is made when first needed.
    ridden: Option<Pages<u32>>,
    candidates: Candidates,
    steppers: Vec<Spot>,
}

impl<'a> Wave<'a> {
    /// A wave that has seen nothing, and waits for `start`.
    pub fn new(tiling: &'a Tiling, direction: Direction, record: Record) -> Result<Self> {
        let spread = match (direction, &tiling.backward) {
            (Direction::Backward, Some(backward)) => backward,
            _ => &tiling.forward,
        };
        Ok(Self {
            tiling,
            spread,
            level: 0,
            frontier: Frontier::default(),
            seen: tiling.frame.bitmap()?,
            levels: Levels::new(record, tiling.backward.is_none()),
            pulls: false,
            reviewed_size: 0,
            candidates: Candidates::new(tiling.frame.tiles)?,
            ridden: None,
            steppers: Vec::new(),
        })
    }

    /// Makes level 0 of those sources that are covered, open and not yet seen.
    ///
    /// A wave that records nothing may start again once it has run out. What it has seen stays
    /// seen, and new routes stop there.
    pub fn start(&mut self, sources: &[Point]) -> Result<()> {
        (self.level, self.reviewed_size) = (0, 0);
        reserve(&mut self.frontier.spots, sources.len())?;
        for spot in sources.iter().filter_map(|&source| self.tiling.spot(source)) {
            let place = self.tiling.frame.place(spot);
            if self.tiling.open.has(place) && !self.seen.has(place) {
                self.seen.insert(place);
                self.frontier.spots.push(spot);
            }
        }
        Ok(())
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
        Ok(())
    }

    /// Makes a square unseen again. Forget all that one start reached, or none of it.
    #[inline]
    pub fn forget(&mut self, spot: Spot) {
        self.seen.remove(self.tiling.frame.place(spot));
    }

    /// Takes over another wave's scratch bitmap, so that two which take turns need only one.
    #[inline]
    pub fn take_scratch(&mut self, other: &mut Self) {
        if other.ridden.is_some() {
            self.ridden = other.ridden.take();
        }
    }

    /// Shows `go_on` this level and each later one up to `most`, until it says no or none is left.
    #[inline]
    pub fn run(
        &mut self,
        most: u64,
        progress: &Progress,
        mut go_on: impl FnMut(&Self) -> bool,
    ) -> Result<()> {
        while go_on(self) && self.level < most && self.advance(progress)? {}
        Ok(())
    }

    /// Moves on one level, and says whether it has any square.
    pub fn advance(&mut self, progress: &Progress) -> Result<bool> {
        self.tiling.lanes.run(
            #[inline(always)]
            || {
                self.choose_leaps(progress)?;
                self.ride(progress)?;
                self.list_steppers()?;
                self.gather(progress)?;
                self.step(progress)?;
                self.level += 1;
                self.levels.note(&self.tiling.frame, &self.frontier, self.level)?;
                Ok(self.frontier.entries() > 0)
            },
        )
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

    /// Grows with the time that the next level will take.
    pub fn load(&self) -> usize {
        self.frontier.entries()
    }

    /// Visits the squares of this level.
    #[inline]
    pub fn for_each(&self, visit: impl FnMut(Spot)) {
        self.for_each_in(&self.seen, visit);
    }

    /// Visits those of them that are among `squares`.
    #[inline]
    pub fn for_each_among(&self, squares: &Squares, visit: impl FnMut(Spot)) {
        self.for_each_in(&squares.0, visit);
    }

    /// Whether another wave on the same tiling has seen a square of this level.
    pub fn meets(&self, other: &Self) -> bool {
        let mut is_met = false;
        self.for_each_in(&other.seen, |_| is_met = true);
        is_met
    }

    /// Visits those squares.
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

    /// Whether a square lies at `level`. Under `Record::Steps`, ask only of a square from which
    /// the wave could move to one at `level` + 1.
    #[inline]
    pub fn is_at(&self, square: Point, level: u64) -> bool {
        self.tiling.spot(square).is_some_and(|spot| self.has_spot_at(spot, level))
    }

    #[inline(always)]
    pub(super) fn has_spot_at(&self, spot: Spot, level: u64) -> bool {
        let place = self.tiling.frame.place(spot);
        level <= self.level && self.seen.has(place) && self.levels.agree(place, level)
    }

    /// Row by row over `window`: each distance plus one, or 0 for a square not seen.
    /// It needs `Record::Distances`, and a `T` that holds the level plus one.
    pub fn field<T: Stored>(&self, window: Rect) -> Result<Pages<T>> {
        self.levels.field(&self.tiling.frame, &self.seen, window, self.tiling.lanes)
    }

    #[inline]
    fn for_each_in(&self, bitmap: &[u32], visit: impl FnMut(Spot)) {
        self.tiling.lanes.run(
            #[inline(always)]
            || self.frontier.for_each_among(&self.tiling.frame, bitmap, visit),
        );
    }

    /// Chooses how to take this level's leaps, and lists the tiles to pull, if any.
    #[inline(always)]
    fn choose_leaps(&mut self, progress: &Progress) -> Result<()> {
        let is_sampled = self.level % REVIEW_LEVELS == REVIEW_LEVELS - 1;
        let is_reviewed = is_sampled || !self.pulls && self.load() >= 2 * self.reviewed_size;
        if self.pulls || is_reviewed {
            let Self { tiling, spread, frontier, candidates, .. } = self;
            spread.pulls.nominate(&tiling.frame, frontier, candidates, progress)?;
        }
        if is_reviewed {
            self.reviewed_size = self.frontier.size();
            self.pulls = PULL_COST * self.candidates.len() <= self.reviewed_size;
            if !self.pulls {
                self.candidates.clear();
            }
        }
        if is_sampled {
            return progress.advance(REVIEW_LEVELS * self.reviewed_size as u64);
        }
        progress.check()
    }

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

    /// Empties the frontier, and keeps the squares that have leaps which no pull will take.
    #[inline(always)]
    fn list_steppers(&mut self) -> Result<()> {
        let Self { tiling, frontier, steppers, .. } = self;
        let among = if self.pulls {
            tiling.seam.as_ref()
        } else {
            std::mem::swap(steppers, &mut frontier.spots);
            Some(&self.seen)
        };
        if let Some(among) = among.filter(|_| frontier.entries() > 0) {
            let mut room = Ok(());
            frontier.for_each_among(&tiling.frame, among, |spot| match reserve(steppers, 1) {
                Ok(()) => steppers.push(spot),
                failure => room = failure,
            });
            room?;
        }
        frontier.patches.clear();
        frontier.spots.clear();
        Ok(())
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

    #[inline(always)]
    fn step(&mut self, progress: &Progress) -> Result<()> {
        let Tiling { frame, open, .. } = self.tiling;
        for starts in self.steppers.chunks(UNCHECKED) {
            progress.check()?;
            self.spread.steps.take(
                frame,
                open,
                starts,
                &mut self.seen,
                &mut self.frontier.spots,
            )?;
        }
        self.steppers.clear();
        Ok(())
    }
}
