//! Maps of the distances from one square, or from the nearest of several.

use bytemuck::Pod;
use rayon::prelude::*;

use super::plan::{self, Facts, Plan, Question};
use crate::answer::Values;
use crate::board::Rect;
use crate::error::refuse;
use crate::formula::leaper::lanes::{self, DEFERRED, Pair};
use crate::pages::Pages;
use crate::search::map::{self, Job};
use crate::square::Point;
use crate::{Error, Map, Progress, Queries, Result, Solver, Square, View, limits};

/// The squares whose distances are asked for at a time.
const CHUNK: usize = 4096;

/// The fewest chunks that are worth a thread.
const THREAD_CHUNKS: usize = 16;

/// The squares that a wave covers in the time of one formula for a narrow board.
const NARROW_COST: u64 = 32;

impl Solver {
    /// The distance from `from` to every square in view.
    ///
    /// The map covers the window if there is one, else a bounded board, else the squares that
    /// the moves could reach.
    pub fn map(&self, from: impl Into<Square>, view: View) -> Result<Map> {
        self.map_from([from], view)
    }

    /// Each square's distance from the nearest of the starts. A window reaches that far beyond
    /// the rectangle that holds them all.
    ///
    /// ```
    /// use leapers::{Shape, Solver, View};
    ///
    /// let king = Solver::for_moves("king".parse()?, Shape::rectangle(6, 1)?);
    /// assert_eq!(king.map_from([(1, 1), (5, 1)], View::default())?.to_vec(), [0, 1, 2, 1, 0, 1]);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    pub fn map_from(
        &self,
        starts: impl IntoIterator<Item = impl Into<Square>>,
        view: View,
    ) -> Result<Map> {
        let starts = self.admit_starts(starts)?;
        let rect = self.extent(&starts, view)?;
        self.map_over(starts, rect, view)
    }

    /// A map of the rectangle between two opposite corners, however far it is from the starts.
    /// It is cut to the board, and takes the place of the view's window.
    ///
    /// ```
    /// use leapers::{Piece, Shape, Solver, View};
    ///
    /// let (knight, far) = (Solver::new(Piece::KNIGHT, Shape::PLANE), 1_000_000_000_000);
    /// let map = knight.map_rectangle([(0, 0)], [(far, 0), (far + 1, 0)], View::default())?;
    /// assert_eq!(map.to_vec(), [far / 2, far / 2 + 1]);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    pub fn map_rectangle(
        &self,
        starts: impl IntoIterator<Item = impl Into<Square>>,
        corners: [impl Into<Square>; 2],
        view: View,
    ) -> Result<Map> {
        let starts = self.admit_starts(starts)?;
        let corners = corners.map(|corner| corner.into().map(i128::from));
        if let Some(corner) = corners.iter().find(|corner| corner.length() > limits::VALUE.into()) {
            refuse!(TooLarge, "the corner {corner} is past the limit of 10^18");
        }
        let rect = Rect::around(&corners).grown(0, self.board().bounds());
        if rect.width() < 1 || rect.height() < 1 {
            let ([one, other], shape) = (corners, self.board().shape());
            refuse!(Invalid, "the rectangle from {one} to {other} is off the board ({shape})");
        } else if rect.area() > limits::MAP_SQUARES {
            refuse!(TooLarge, "a map has at most {} squares", limits::MAP_SQUARES);
        }
        self.map_over(starts, rect, View { window: None, ..view })
    }

    pub(crate) fn admit_starts(
        &self,
        starts: impl IntoIterator<Item = impl Into<Square>>,
    ) -> Result<Vec<Point>> {
        let starts = starts.into_iter().map(|start| self.board().admit(start.into(), "start"));
        match starts.collect::<Result<Vec<_>>>()? {
            starts if starts.is_empty() => refuse!(Invalid, "a map needs at least one start"),
            starts => Ok(starts),
        }
    }

    pub(crate) fn check_bounded(&self, view: View) -> Result<()> {
        let is_bounded =
            view.window.is_some() || view.moves.is_some() || self.board().shape().size().is_some();
        is_bounded.then_some(()).ok_or(Error::UnboundedMap)
    }

    /// The squares that a map would cover, or why there can be no such map.
    pub(crate) fn extent(&self, starts: &[Point], view: View) -> Result<Rect> {
        self.check_bounded(view)?;
        let (bounds, around) = (self.board().bounds(), Rect::around(starts));
        let rect = match (view.window, view.moves, self.board().shape().size()) {
            (Some(radius), ..) => around.grown(radius.into(), bounds),
            (None, Some(moves), None) => self.graph().reach(around, moves),
            _ => bounds,
        };
        if rect.area() > limits::MAP_SQUARES {
            let most = limits::MAP_SQUARES;
            match (i128::from(most.isqrt()) - around.width().max(around.height())).div_euclid(2) {
                ..0 => refuse!(
                    TooLarge,
                    "a map has at most {most} squares, and these starts lie too far apart"
                ),
                radius => refuse!(
                    TooLarge,
                    "a map has at most {most} squares; a window of {radius} would fit"
                ),
            }
        }
        Ok(rect)
    }

    /// `rect` must lie on the board, and be within the limit on maps.
    pub(crate) fn map_over(&self, starts: Vec<Point>, rect: Rect, view: View) -> Result<Map> {
        let job = Job { starts: &starts, window: rect, most: view.moves.unwrap_or(u64::MAX) };
        let values = match self.map_plan(job, job.likely_squares(self.graph()))? {
            Plan::Wave => match self.search_field(job) {
                // The region outgrew the estimate, so another method may be the better after all.
                Err(refusal @ Error::TooLarge(_)) => match self.map_plan(job, u64::MAX)? {
                    Plan::Wave => return Err(refusal),
                    plan => self.fill(job, plan)?,
                },
                field => Values::Narrow(field?),
            },
            plan => self.fill(job, plan)?,
        };
        Ok(Map { board: self.board().clone(), starts, rect, view, values })
    }

    fn map_plan(&self, job: Job, searched: u64) -> Result<Plan> {
        let has_formula = job.starts.iter().all(|&start| self.formula().is_exact(start));
        let facts = Facts { has_formula, ..self.facts(job.starts[0]) };
        let formula_cost = match self.formula().leaper() {
            Some(formula) if !formula.is_wide() => NARROW_COST,
            // A wave of short leaps is about as fast as the lanes, but keeps to one thread.
            Some(_) if job.starts.len() == 1 && self.piece().b() > 8 => 0,
            Some(_) if job.starts.len() == 1 => u64::from(rayon::current_num_threads() < 4),
            _ => 1,
        };
        let pairs = job.window.area().saturating_mul(job.starts.len() as u64);
        let wave_size = Some(job.squares(self.graph(), job.reach(self.graph())))
            .filter(|&squares| squares <= limits::SEARCH_SQUARES);
        plan::plan(&facts, Question::Map { pairs, wave_size, searched, formula_cost })
    }

    fn search_field(&self, job: Job) -> Result<map::Field> {
        let may_reach = |p| job.starts.iter().any(|&start| self.lower_bound(start, p).is_some());
        map::search(self.graph(), job, may_reach, &self.progress())
    }

    /// Asks for the distance from each start to each square.
    fn fill(&self, job: Job, plan: Plan) -> Result<Values> {
        // A bound that is far under 16 bits at the corners makes it unlikely that work is wasted.
        let Rect { min, max } = job.window;
        let is_near = |corner| self.lower_bound(job.starts[0], corner).is_none_or(|d| d < 1 << 14);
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
            let (pieces, shapes) =
                (&[[self.piece().a(), self.piece().b()]], &[self.board().shape()]);
            let queries = Queries { pieces, shapes, starts: &[pair(start)], targets };
            let any_left = if plan == Plan::Formula && self.formula().leaper().is_some() {
                lanes::distances(queries, self.board().base(), &mut row)
            } else {
                row.fill(DEFERRED);
                true
            };
            if any_left {
                for (distance, &to) in row.iter_mut().zip(targets).filter(|(d, _)| **d == DEFERRED)
                {
                    progress.check()?;
                    *distance = match Square::from(to).map(i128::from) {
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
    use crate::{Method, Shape};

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
