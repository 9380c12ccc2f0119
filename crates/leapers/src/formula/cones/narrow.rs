//! Boards too narrow for a set of leaps to be put in order.
//! See docs/algorithms/leaps-boards.md, "Narrow boards".

use super::profile::Profile;
use crate::board::Rect;
use crate::formula::gallop::Gallop;
use crate::formula::number::{reach, units};
use crate::square::Point;
use crate::{Progress, Result, Run};

/// The rows that a first profile searches each way, in longest moves. Few periods show in less.
const FIRST_ROWS: i128 = 16;

/// One query, turned so that it runs up a strip, and cut down to the rows and columns it can use.
pub struct Narrow {
    moves: Vec<Point>,
    bounds: Rect,
    from: Point,
    to: Point,
    /// The longest move along the strip, or 1.
    longest: i128,
    /// A move here, times `scale` and then transposed if `turned`, is a move on the board.
    scale: Point,
    turned: bool,
}

/// The profiles that settle a query.
struct Meeting {
    ahead: Profile,
    /// From the target, with the moves reversed; absent if `ahead` reaches it.
    behind: Option<Profile>,
    /// A square of a shortest route, and its length; absent if there is no route.
    best: Option<(Point, i128)>,
}

impl Narrow {
    /// `turned` says that the board is narrow in y. `None` if the target's row or column is one
    /// that the moves skip.
    pub fn new(
        moves: &[Point],
        bounds: Rect,
        (from, to): (Point, Point),
        turned: bool,
    ) -> Option<Self> {
        let turn = |p: Point| if turned { p.transposed() } else { p };
        let (way, low, high) = (turn(to - from), turn(from - bounds.min), turn(bounds.max - from));
        let units = turn(units(moves));
        let scale = Point::new(units.x, if way.y < 0 { -units.y } else { units.y });
        let shrunk = |p: Point| Point::new(p.x / scale.x, p.y / scale.y);
        let moves: Vec<_> = moves.iter().map(|&step| shrunk(turn(step))).collect();
        let from = Point::new(low.x / scale.x, 0);
        (way.x % scale.x == 0 && way.y % scale.y == 0).then(|| Self {
            bounds: Rect::of(from + shrunk(-low)).including(from + shrunk(high)),
            from,
            to: from + shrunk(way),
            longest: reach(&moves).y.max(1),
            moves,
            scale,
            turned,
        })
    }

    /// The most squares that the first profile of this board searches.
    pub fn first_profile(moves: &[Point], bounds: Rect, turned: bool) -> u64 {
        let turn = |p: Point| if turned { p.transposed() } else { p };
        let (size, units) = (turn(Point::new(bounds.width(), bounds.height())), turn(units(moves)));
        let rows = size.y.min(2 * FIRST_ROWS * turn(reach(moves)).y + 1);
        Rect {
            min: Point::default(),
            max: Point::new((size.x - 1) / units.x, (rows - 1) / units.y),
        }
        .area()
    }

    pub fn distance(&self, progress: &Progress) -> Result<Option<i128>> {
        self.widening(progress, |meeting| Ok(Some(meeting.best.map(|(_, length)| length))))
    }

    /// A shortest route, if there is one.
    pub fn runs(&self, progress: &Progress) -> Result<Option<Vec<Run>>> {
        self.widening(progress, |Meeting { ahead, behind, best }| {
            let Some((middle, _)) = best else { return Ok(Some(None)) };
            let back = self.descend(&ahead, self.reverses(), (middle, self.from), progress)?;
            let on = match behind {
                Some(behind) => {
                    self.descend(&behind, self.moves.clone(), (middle, self.to), progress)?
                }
                None => Some(Vec::new()),
            };
            let Some((back, on)) = back.zip(on) else { return Ok(None) };
            let runs = back.iter().rev().map(Run::reversed).chain(on);
            Ok(Some(Some(runs.map(|run| self.restored(run)).collect())))
        })
    }

    /// Doubles the searched rows until `finish` gives a result. The profiles' limit ends the loop.
    fn widening<T>(
        &self,
        progress: &Progress,
        finish: impl Fn(Meeting) -> Result<Option<T>>,
    ) -> Result<T> {
        let mut rows = FIRST_ROWS * self.longest;
        loop {
            if let Some(result) = self.meet(rows, progress)?.map(&finish).transpose()?.flatten() {
                return Ok(result);
            }
            rows *= 2;
        }
    }

    /// `None` if so many rows settle nothing.
    fn meet(&self, rows: i128, progress: &Progress) -> Result<Option<Meeting>> {
        let profile =
            |moves: &[Point], start| Profile::new(moves, self.bounds, start, rows, progress);
        let Some(ahead) = profile(&self.moves, self.from)? else { return Ok(None) };
        let (rise, top, direct) = (self.to.y, self.bounds.max.y, ahead.distance(self.to));
        // A profile's routes overshoot their ends by less than `rows`.
        if direct.is_none() || top <= rows || rise <= rows / 2 || rise + rows <= top {
            let best = direct.map(|length| (self.to, length));
            return Ok(Some(Meeting { ahead, behind: None, best }));
        }
        if rise < 2 * (rows + self.longest) {
            return Ok(None);
        }
        let Some(behind) = profile(&self.reverses(), self.to)? else { return Ok(None) };
        let (min, max) =
            (Point::new(0, rise / 2), Point::new(self.bounds.max.x, rise / 2 + self.longest - 1));
        let through = |p| Some((p, ahead.distance(p)? + behind.distance(p)?));
        let best = Rect { min, max }.points_from(0).filter_map(through).min_by_key(|&(_, sum)| sum);
        Ok(Some(Meeting { ahead, behind: Some(behind), best }))
    }

    /// The runs from `from` down a profile's distances to its start, `to`. `None` if they lead
    /// past the end of the board, which the profile does not know.
    fn descend(
        &self,
        profile: &Profile,
        moves: Vec<Point>,
        (from, to): (Point, Point),
        progress: &Progress,
    ) -> Result<Option<Vec<Run>>> {
        let Some(gap) = profile.distance(from) else { return Ok(None) };
        let is_apart = |p, _, gap| progress.check().map(|()| profile.distance(p) == Some(gap));
        Gallop::new(moves, self.bounds, (from, to), gap, is_apart).one_ended().with_cycles().all()
    }

    fn reverses(&self) -> Vec<Point> {
        self.moves.iter().map(|&step| -step).collect()
    }

    fn restored(&self, mut run: Run) -> Run {
        for step in &mut run.moves {
            *step = Point::new(step.x * self.scale.x, step.y * self.scale.y);
            *step = if self.turned { step.transposed() } else { *step };
        }
        run
    }
}
