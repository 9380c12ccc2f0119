//! Making a map by asking for the distance between each end and each square.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::Pod;
use rayon::prelude::*;

use crate::answer::Values;
use crate::board::Rect;
use crate::costs::{UNLIMITED, Work};
use crate::error::refuse;
use crate::formula::columns::{DEFERRED, Pair, count_deferred, defer_all, point};
use crate::pages::Pages;
use crate::search::map::Job;
use crate::search::tiles::Direction;
use crate::solver::plan::Attempted;
use crate::solver::plan::distance::Wanted;
use crate::solver::stopwatch::Stopwatch;
use crate::square::Point;
use crate::{Error, Progress, Result, Solver, limits};

/// The squares whose distances are asked for at a time.
const CHUNK: usize = 4096;

/// The fewest chunks that are worth a thread.
const THREAD_CHUNKS: usize = 16;

/// With a map's corners this near, its distances are likely to fit 16 bits, so that is tried first.
const NEAR_CORNER: i128 = 1 << 14;

/// One map that is being filled.
struct Filling<'a> {
    /// Its searches do not report progress, since the map does.
    solver: Solver,
    progress: Progress,
    job: Job<'a>,
    direction: Direction,
    in_lanes: bool,
    is_mirrored: bool,
    /// The pairs of an end and a square that are asked for.
    pairs: u64,
    stopwatch: Stopwatch,
    budget: Work,
    /// The pairs of an end and a square that have their distance.
    done: AtomicU64,
    /// What the searches of all squares have counted.
    searched: AtomicU64,
}

/// Why a map was not filled.
enum Stop {
    /// A distance does not fit the type of number that was tried.
    Overflow,
    OverBudget,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl Solver {
    pub(super) fn ask_each_square(
        &self,
        job: Job,
        direction: Direction,
        in_lanes: bool,
        budget: Work,
    ) -> Result<Attempted<Values>> {
        let progress = self.progress();
        let solver = self.clone().with_progress(&progress.silent());
        let is_mirrored = self.is_mirrored(job);
        let filling = Filling {
            solver,
            progress,
            job,
            direction,
            in_lanes,
            is_mirrored,
            pairs: computed_squares(job, is_mirrored).saturating_mul(job.starts.len() as u64),
            stopwatch: Stopwatch::start(),
            budget,
            done: AtomicU64::new(0),
            searched: AtomicU64::new(0),
        };
        match filling.narrowest_values() {
            Ok(values) => Ok(Attempted::Answered(values)),
            Err(Stop::OverBudget) => Ok(Attempted::GaveUp),
            Err(Stop::Overflow) => refuse!(Internal, "a distance in a map is past 64 bits"),
            Err(Stop::Failed(error)) => Err(error),
        }
    }

    /// Whether each quarter of the map is a mirror image of the next.
    fn is_mirrored(&self, Job { starts, window, .. }: Job) -> bool {
        let is_centre = |&start: &Point| window.min + window.max == start + start;
        self.graph().traits().mirrored
            && self.board().is_empty_plane()
            && starts.iter().all(is_centre)
    }
}

impl Filling<'_> {
    fn narrowest_values(&self) -> Result<Values, Stop> {
        let (end, Rect { min, max }) = (self.job.starts[0], self.job.window);
        let is_near = |corner| self.solver.graph().least_moves(end, corner) < NEAR_CORNER;
        let mut values = Err(Stop::Overflow);
        if is_near(min) && is_near(max) {
            values = self.values().map(Values::Short);
        }
        if matches!(values, Err(Stop::Overflow)) {
            values = self.values().map(Values::Narrow);
        }
        if matches!(values, Err(Stop::Overflow)) {
            values = self.values().map(Values::Wide);
        }
        values
    }

    /// Each square's distance plus one, or 0.
    fn values<T: TryFrom<u64> + Pod + Send>(&self) -> Result<Pages<T>, Stop> {
        let (window, is_mirrored) = (self.job.window, self.is_mirrored);
        self.progress.begin(computed_squares(self.job, is_mirrored));
        self.searched.store(0, Relaxed);
        self.done.store(0, Relaxed);
        let mut values = Pages::new(window.area() as usize)?;
        let fill = |first, values: &mut [T]| self.fill(first, values);
        if values.len() <= CHUNK {
            fill(0, &mut values)?;
        } else if is_mirrored {
            fill_by_mirroring(&mut values, window.width() as usize, fill)?;
        } else {
            let chunks = values.par_chunks_mut(CHUNK).enumerate().with_min_len(THREAD_CHUNKS);
            chunks.try_for_each(|(number, values)| fill(number * CHUNK, values))?;
        }
        Ok(values)
    }

    /// Fills in the squares from the one with the index `first` on.
    fn fill<T: TryFrom<u64> + Pod>(&self, first: usize, values: &mut [T]) -> Result<(), Stop> {
        let nearest = self.nearest(&squares(self.job.window, first, values.len()))?;
        let mut fits = true;
        for (value, distance) in values.iter_mut().zip(nearest) {
            let stored = T::try_from(distance.wrapping_add(1));
            fits &= stored.is_ok();
            *value = stored.unwrap_or(T::zeroed());
        }
        self.progress.advance(values.len() as u64)?;
        if fits { Ok(()) } else { Err(Stop::Overflow) }
    }

    /// Each square's distance from or to the nearest end, or `u64::MAX` if there is no route.
    fn nearest(&self, squares: &[Pair]) -> Result<Vec<u64>, Stop> {
        let (mut nearest, mut row) = (vec![u64::MAX; squares.len()], vec![DEFERRED; squares.len()]);
        for &end in self.job.starts {
            self.progress.check()?;
            let any_left = match self.direction {
                _ if !self.in_lanes => defer_all(&mut row),
                Direction::Forward => self.solver.in_lanes(&[pair(end)], squares, &mut row)?,
                Direction::Backward => self.solver.in_lanes(squares, &[pair(end)], &mut row)?,
            };
            let left = if any_left { count_deferred(&row) } else { 0 };
            self.done.fetch_add(row.len() as u64 - left, Relaxed);
            let deferred = row.iter_mut().zip(squares).filter(|(slot, _)| **slot == DEFERRED);
            for (slot, &square) in deferred.take(left as usize) {
                *slot = self.distance(end, point(square))?;
            }
            nearest.iter_mut().zip(&row).for_each(|(least, &d)| *least = (d as u64).min(*least));
        }
        Ok(nearest)
    }

    /// The distance between an end and one square, or -1.
    fn distance(&self, end: Point, square: Point) -> Result<i64, Stop> {
        self.progress.check()?;
        let done = self.done.fetch_add(1, Relaxed);
        if self.solver.board().is_blocked(square) {
            return Ok(-1);
        } else if self.stopwatch.is_behind(self.budget, done, self.pairs) {
            return Err(Stop::OverBudget);
        }
        let ends = if self.direction == Direction::Forward { (end, square) } else { (square, end) };
        // An attempt with a budget has a wave after it.
        let wanted = match self.budget {
            UNLIMITED => Wanted::Row { credit: 0 },
            credit => Wanted::MapSquare { credit },
        };
        let mut work = 0;
        let solution = self.solver.solve_and_count(ends, wanted, &mut work)?;
        if work > 0 && self.searched.fetch_add(work, Relaxed) + work > limits::MANY_SEARCHES_WORK {
            let cause = "too many squares of this map need a search of their own";
            return Err(Error::TooLarge(format!("{cause}; a smaller window would do")).into());
        }
        Ok(solution.number()?)
    }
}

fn computed_squares(job: Job, is_mirrored: bool) -> u64 {
    job.window.area() / if is_mirrored { 4 } else { 1 }
}

/// Fills one quarter of a map with odd sides, and mirrors it. `fill_from` takes an index in the map.
fn fill_by_mirroring<T: Copy + Send, E: Send>(
    values: &mut [T],
    width: usize,
    fill_from: impl Fn(usize, &mut [T]) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let fill_row = |number: usize, row: &mut [T]| {
        fill_from(number * width, &mut row[..=width / 2])?;
        let (left, right) = row.split_at_mut(width / 2 + 1);
        right.iter_mut().rev().zip(left).for_each(|(image, value)| *image = *value);
        Ok(())
    };
    let half = values.len() / width / 2;
    let (lower, rest) = values.split_at_mut(half * width);
    let (middle, upper) = rest.split_at_mut(width);
    fill_row(half, middle)?;
    let pairs = lower.par_chunks_mut(width).zip(upper.par_chunks_mut(width).rev()).enumerate();
    pairs.with_min_len(THREAD_CHUNKS * CHUNK / width).try_for_each(|(number, (row, image))| {
        fill_row(number, row).map(|()| image.copy_from_slice(row))
    })
}

/// A map lies within its own size of a square that is within the limit on values, so this fits.
fn pair(square: Point) -> Pair {
    [square.x as i64, square.y as i64]
}

/// `len` squares of a rectangle, row by row from the one at `first`.
fn squares(rect: Rect, first: usize, len: usize) -> Vec<Pair> {
    let ([left, bottom], [right, _], width) =
        (pair(rect.min), pair(rect.max), rect.width() as usize);
    let mut squares = Vec::with_capacity(len);
    while squares.len() < len {
        let index = first + squares.len();
        let (x, y) = (left + (index % width) as i64, bottom + (index / width) as i64);
        squares.extend((x..right + 1).take(len - squares.len()).map(|x| [x, y]));
    }
    squares
}
