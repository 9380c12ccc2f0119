//! Boards too narrow for a set of leaps to be put in order. A search of the rows near one end, a
//! *profile*, proves a period, which gives the distances further on. Profiles are kept, since all
//! starts in one column share one unless they are near an end of the board.
//! See docs/algorithms/leaps-boards.md, "Narrow boards".

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::profile::{Extent, Profile};
use crate::board::Rect;
use crate::costs::{NARROW_ROW, PROFILE_SQUARE};
use crate::formula::Cost;
use crate::formula::gallop::Gallop;
use crate::formula::number::{reach, units};
use crate::math::int::divide;
use crate::square::Point;
use crate::{Progress, Result, Run};

/// The rows that a first profile searches each way, in longest moves. Few periods show in less.
const FIRST_ROWS: i128 = 16;

/// The squares of all kept profiles together, at 4 bytes each.
const KEPT_SQUARES: u64 = 4 << 20;

/// A set of leaps on a narrow board, which is turned so that it runs along y.
#[derive(Debug)]
pub struct Narrow {
    is_turned: bool,
    bounds: Rect,
    /// The moves skip all columns and rows but those this far apart.
    units: Point,
    /// Counted in those units.
    moves: Vec<Point>,
    /// The longest of them along the strip, or 1.
    longest: i128,
    kept: Mutex<Kept>,
}

#[derive(Debug, Default)]
struct Kept {
    /// `None` where the search proved no period.
    profiles: FxHashMap<(Heading, Extent), Option<Arc<Profile>>>,
    squares: u64,
}

/// Which image of the moves a profile follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Heading {
    /// Whether the board is upside down, so that a target below the start is above it.
    is_flipped: bool,
    /// Whether the moves are taken back, to search from the target.
    is_reversed: bool,
}

/// One query, cut down to the rows and columns that it can use. The start is in row 0, the first
/// column is 0, and the target is not below the start.
struct Query<'a> {
    strip: &'a Narrow,
    is_flipped: bool,
    bounds: Rect,
    from: Point,
    to: Point,
}

/// A profile, laid on the board with its start in a given row.
struct Placed {
    profile: Arc<Profile>,
    row: i128,
}

/// The profiles that settle a query.
struct Meeting {
    ahead: Placed,
    /// From the target, with the moves reversed; absent if `ahead` reaches it.
    behind: Option<Placed>,
    /// A square of a shortest route, and that route's length; absent if there is no route.
    best: Option<(Point, i128)>,
}

impl Narrow {
    /// `is_turned` says that the board is narrow in y.
    pub fn new(moves: &[Point], bounds: Rect, is_turned: bool) -> Self {
        let turn = |p: Point| if is_turned { p.transposed() } else { p };
        let units = turn(units(moves));
        let shrunk = |step: Point| Point::new(step.x / units.x, step.y / units.y);
        let moves: Vec<_> = moves.iter().map(|&step| shrunk(turn(step))).collect();
        Self {
            is_turned,
            bounds: Rect { min: turn(bounds.min), max: turn(bounds.max) },
            units,
            longest: reach(&moves).y.max(1),
            moves,
            kept: Mutex::default(),
        }
    }

    pub fn cost(&self) -> Cost {
        let last = self.bounds.max - self.bounds.min;
        let (columns, length) = (last.x / self.units.x + 1, last.y / self.units.y + 1);
        let rows = length.min(2 * FIRST_ROWS * self.longest + 1);
        let squares = Rect { min: Point::new(1, 1), max: Point::new(columns, rows) }.area();
        let preparation = squares.saturating_mul(PROFILE_SQUARE);
        // Each start near an end of the board has a profile of its own, and so has every start
        // if the profiles of all columns are too many to keep.
        let are_kept = i128::from(squares).saturating_mul(columns) <= KEPT_SQUARES.into();
        let queries_per_profile = if are_kept { length / rows } else { 1 };
        let share = (i128::from(preparation) / queries_per_profile) as u64;
        Cost { preparation, each: share.saturating_add(NARROW_ROW) }
    }

    pub fn distance(&self, ends: (Point, Point), progress: &Progress) -> Result<Option<i128>> {
        let Some(query) = self.query(ends) else { return Ok(None) };
        Ok(query.meeting(&mut self.first_rows(), progress)?.best.map(|(_, length)| length))
    }

    /// A shortest route, if there is one.
    pub fn runs(&self, ends: (Point, Point), progress: &Progress) -> Result<Option<Vec<Run>>> {
        let Some(query) = self.query(ends) else { return Ok(None) };
        let mut rows = self.first_rows();
        loop {
            let meeting = query.meeting(&mut rows, progress)?;
            let Some((middle, _)) = meeting.best else { return Ok(None) };
            if let Some(runs) = query.runs_through(middle, &meeting, progress)? {
                return Ok(Some(runs));
            }
            rows *= 2;
        }
    }

    fn first_rows(&self) -> i128 {
        FIRST_ROWS * self.longest
    }

    fn turn(&self, p: Point) -> Point {
        if self.is_turned { p.transposed() } else { p }
    }

    /// `None` if the target's row or column is one that the moves skip.
    fn query(&self, (from, to): (Point, Point)) -> Option<Query<'_>> {
        let (from, to, units) = (self.turn(from), self.turn(to), self.units);
        let in_units = |p: Point| Point::new(divide(p.x, units.x).0, divide(p.y, units.y).0);
        let way = in_units(to - from);
        let (low, high) = (in_units(from - self.bounds.min), in_units(self.bounds.max - from));
        let is_flipped = way.y < 0;
        let (below, above) = if is_flipped { (high.y, low.y) } else { (low.y, high.y) };
        (Point::new(way.x * units.x, way.y * units.y) == to - from).then(|| Query {
            strip: self,
            is_flipped,
            bounds: Rect { min: Point::new(0, -below), max: Point::new(low.x + high.x, above) },
            from: Point::new(low.x, 0),
            to: Point::new(low.x + way.x, way.y.abs()),
        })
    }

    fn moves(&self, Heading { is_flipped, is_reversed }: Heading) -> Vec<Point> {
        let flipped = |step: Point| if is_flipped { Point::new(step.x, -step.y) } else { step };
        self.moves.iter().map(|&step| flipped(if is_reversed { -step } else { step })).collect()
    }

    /// `None` if the extent has too few rows to prove a period.
    fn profile(
        &self,
        heading: Heading,
        extent: Extent,
        progress: &Progress,
    ) -> Result<Option<Arc<Profile>>> {
        let kept = || self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = kept().profiles.get(&(heading, extent)) {
            return Ok(known.clone());
        }
        let profile = Profile::new(&self.moves(heading), extent, progress)?.map(Arc::new);
        if extent.squares() <= KEPT_SQUARES {
            let mut kept = kept();
            if kept.squares + extent.squares() > KEPT_SQUARES {
                *kept = Kept::default();
            }
            kept.squares += extent.squares();
            kept.profiles.insert((heading, extent), profile.clone());
        }
        Ok(profile)
    }
}

impl Placed {
    fn distance(&self, square: Point) -> Option<i128> {
        self.profile.distance(Point::new(square.x, square.y - self.row))
    }
}

impl Query<'_> {
    /// Doubles the searched `rows` until they settle the query. The profiles' limit ends the loop.
    fn meeting(&self, rows: &mut i128, progress: &Progress) -> Result<Meeting> {
        loop {
            progress.check()?;
            if let Some(meeting) = self.meeting_within(*rows, progress)? {
                return Ok(meeting);
            }
            *rows *= 2;
        }
    }

    /// `None` if so many rows settle nothing.
    fn meeting_within(&self, rows: i128, progress: &Progress) -> Result<Option<Meeting>> {
        let placed = |start: Point, is_reversed| -> Result<_> {
            let extent = Extent::new(self.bounds, start, rows);
            let profile = self.strip.profile(self.heading(is_reversed), extent, progress)?;
            Ok(profile.map(|profile| Placed { profile, row: start.y }))
        };
        let Some(ahead) = placed(self.from, false)? else { return Ok(None) };
        let (rise, top, longest) = (self.to.y, self.bounds.max.y, self.strip.longest);
        let direct = ahead.distance(self.to);
        // A profile's routes overshoot their ends by less than `rows`.
        if direct.is_none() || top <= rows || rise <= rows / 2 || rise + rows <= top {
            let best = direct.map(|length| (self.to, length));
            return Ok(Some(Meeting { ahead, behind: None, best }));
        }
        if rise < 2 * (rows + longest) {
            return Ok(None);
        }
        let Some(behind) = placed(self.to, true)? else { return Ok(None) };
        // Every route lands on one of these rows.
        let middle = Rect {
            min: Point::new(0, rise / 2),
            max: Point::new(self.bounds.max.x, rise / 2 + longest - 1),
        };
        let through = |p| Some((p, ahead.distance(p)? + behind.distance(p)?));
        let best = middle.points_from(0).filter_map(through).min_by_key(|&(_, length)| length);
        Ok(Some(Meeting { ahead, behind: Some(behind), best }))
    }

    /// The route that goes down the profiles' distances from `middle` to each end. `None` if they
    /// lead past the end of the board, which a profile does not know.
    fn runs_through(
        &self,
        middle: Point,
        Meeting { ahead, behind, .. }: &Meeting,
        progress: &Progress,
    ) -> Result<Option<Vec<Run>>> {
        let descend = |profile: &Placed, end: Point, is_reversed| {
            let Some(gap) = profile.distance(middle) else { return Ok(None) };
            let is_apart = |p, _, gap| progress.check().map(|()| profile.distance(p) == Some(gap));
            let moves = self.strip.moves(self.heading(is_reversed));
            Gallop::new(moves, self.bounds, (middle, end), gap, is_apart)
                .one_ended()
                .with_cycles()
                .all()
        };
        let back = descend(ahead, self.from, true)?;
        let on = match behind {
            Some(behind) => descend(behind, self.to, false)?,
            None => Some(Vec::new()),
        };
        let Some((back, on)) = back.zip(on) else { return Ok(None) };
        let runs = back.iter().rev().map(Run::reversed).chain(on);
        Ok(Some(runs.map(|run| self.on_real_board(run)).collect()))
    }

    fn heading(&self, is_reversed: bool) -> Heading {
        Heading { is_flipped: self.is_flipped, is_reversed }
    }

    fn on_real_board(&self, mut run: Run) -> Run {
        let Point { x: across, y: along } = self.strip.units;
        let along = if self.is_flipped { -along } else { along };
        for step in &mut run.moves {
            *step = self.strip.turn(Point::new(step.x * across, step.y * along));
        }
        run
    }
}
