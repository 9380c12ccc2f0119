//! Maps that ask for the distance from each start to each square.

use bytemuck::Pod;
use rayon::prelude::*;

use crate::answer::Values;
use crate::board::Rect;
use crate::error::refuse;
use crate::formula::columns::{DEFERRED, Pair, defer_all, point};
use crate::pages::Pages;
use crate::search::map::Job;
use crate::solver::plan::Plan;
use crate::square::Point;
use crate::{Progress, Result, Solver};

/// The squares whose distances are asked for at a time.
const CHUNK: usize = 4096;

/// The fewest chunks that are worth a thread.
const THREAD_CHUNKS: usize = 16;
/// With a map's corners this near, its distances are likely to fit 16 bits, so that is tried first.
const NEAR_CORNER: i128 = 1 << 14;

impl Solver {
    pub(super) fn fill(&self, job: Job, plan: Plan) -> Result<Values> {
        let Rect { min, max } = job.window;
        let is_near =
            |corner| self.lower_bound(job.starts[0], corner).is_none_or(|d| d < NEAR_CORNER);
        if is_near(min)
            && is_near(max)
            && let Some(values) = self.fill_as(job, plan)?
        {
            return Ok(Values::Short(values));
        }
        if let Some(values) = self.fill_as(job, plan)? {
            return Ok(Values::Narrow(values));
        }
        match self.fill_as(job, plan)? {
            Some(values) => Ok(Values::Wide(values)),
            None => refuse!(Internal, "a distance in a map is past 64 bits"),
        }
    }

    /// Each square's distance plus one, or 0. `None` if one of those does not fit a `T`.
    fn fill_as<T>(&self, job: Job, plan: Plan) -> Result<Option<Pages<T>>>
    where
        T: TryFrom<u64> + Pod + Send,
    {
        let (progress, width) = (self.progress(), job.window.width() as usize);
        let is_mirrored = self.is_mirrored(job);
        progress.begin(job.window.area() / if is_mirrored { 4 } else { 1 });
        let inner = self.clone().with_progress(&progress.silent());
        let fill_from = |first: usize, values: &mut [T]| {
            let targets = targets(job.window, first, values.len());
            let nearest = inner.nearest(job.starts, &targets, plan, &progress).map_err(Some)?;
            let mut fits = true;
            for (value, distance) in values.iter_mut().zip(nearest) {
                let stored = T::try_from(distance.wrapping_add(1));
                fits &= stored.is_ok();
                *value = stored.unwrap_or(T::zeroed());
            }
            progress.advance(values.len() as u64).map_err(Some)?;
            if fits { Ok(()) } else { Err(None) }
        };
        let mut values = Pages::new(job.window.area() as usize)?;
        let filled = if values.len() <= CHUNK {
            fill_from(0, &mut values)
        } else if is_mirrored {
            fill_by_mirroring(&mut values, width, fill_from)
        } else {
            let chunks = values.par_chunks_mut(CHUNK).enumerate();
            chunks
                .with_min_len(THREAD_CHUNKS)
                .try_for_each(|(number, values)| fill_from(number * CHUNK, values))
        };
        match filled {
            Ok(()) => Ok(Some(values)),
            Err(failure) => failure.map_or(Ok(None), Err),
        }
    }

    /// Whether each quarter of the map is a mirror image of the next.
    fn is_mirrored(&self, Job { starts, window, .. }: Job) -> bool {
        let is_centre = |&start: &Point| window.min + window.max == start + start;
        self.graph().traits().mirrored
            && self.board().is_empty_plane()
            && starts.iter().all(is_centre)
    }

    /// Each target's distance from the nearest start, or `u64::MAX` if there is no route.
    fn nearest(
        &self,
        starts: &[Point],
        targets: &[Pair],
        plan: Plan,
        progress: &Progress,
    ) -> Result<Vec<u64>> {
        let (mut nearest, mut row) = (vec![u64::MAX; targets.len()], vec![DEFERRED; targets.len()]);
        for &start in starts {
            progress.check()?;
            let any_left = match plan {
                Plan::Formula => self.in_lanes(&[pair(start)], targets, &mut row)?,
                _ => defer_all(&mut row),
            };
            if any_left {
                for (distance, &to) in row.iter_mut().zip(targets).filter(|(d, _)| **d == DEFERRED)
                {
                    progress.check()?;
                    *distance = match point(to) {
                        to if self.board().is_blocked(to) => -1,
                        to => self.find((start, to), false)?.number()?,
                    };
                }
            }
            nearest.iter_mut().zip(&row).for_each(|(least, &d)| *least = (d as u64).min(*least));
        }
        Ok(nearest)
    }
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
fn targets(rect: Rect, first: usize, len: usize) -> Vec<Pair> {
    let ([left, bottom], [right, _], width) =
        (pair(rect.min), pair(rect.max), rect.width() as usize);
    let mut targets = Vec::with_capacity(len);
    while targets.len() < len {
        let index = first + targets.len();
        let (x, y) = (left + (index % width) as i64, bottom + (index / width) as i64);
        targets.extend((x..right + 1).take(len - targets.len()).map(|x| [x, y]));
    }
    targets
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Method, Shape, View};

    #[test]
    fn a_mirrored_map_is_the_searched_one() {
        let (start, view) = (Point::new(7, -3), View { window: Some(40), ..View::default() });
        for piece in ["knight", "camel", "3,8"] {
            let solver = Solver::for_moves(piece.parse().unwrap(), Shape::PLANE);
            let window = solver.extent(&[start], view).unwrap();
            assert!(solver.is_mirrored(Job { starts: &[start], window, most: u64::MAX }));
            assert!(window.area() > CHUNK as u64);
            let [formula, search] = [Method::Formula, Method::Search]
                .map(|method| solver.clone().with_method(method).map((7, -3), view).unwrap());
            assert_eq!(formula.to_vec(), search.to_vec(), "{piece}");
        }
    }
}
