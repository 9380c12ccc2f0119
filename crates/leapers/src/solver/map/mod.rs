//! Maps of the distances from one square, or from the nearest of several.

mod fill;

use super::plan::{self, Facts, Plan, Question};
use crate::answer::Values;
use crate::board::{FAR, Rect};
use crate::error::refuse;
use crate::search::map::{self, Job};
use crate::search::tiles::Direction;
use crate::square::Point;
use crate::{Error, Map, Result, Solver, Square, View, limits};

/// The squares that a wave covers in the time of one formula for a narrow board.
const NARROW_COST: u64 = 32;

/// With leaps up to this, a wave on one thread is as fast as the lanes on a few.
const SHORT_LEAP: i64 = 8;
const FEW_THREADS: usize = 3;

/// A map of fewer squares is made on one thread by any method.
const SMALL_MAP: u64 = 1 << 16;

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
        let (whole, bounds) = (Rect::around(&corners), self.board().bounds());
        if !whole.overlaps(bounds) {
            let ([one, other], shape) = (corners, self.board().shape());
            refuse!(Invalid, "the rectangle from {one} to {other} is off the board ({shape})");
        }
        let rect = whole.cut_to(bounds);
        if rect.area() > limits::MAP_SQUARES {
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

    /// The squares that a map would cover, or why there can be no such map.
    pub(crate) fn extent(&self, starts: &[Point], view: View) -> Result<Rect> {
        let is_endless = view.window.is_none() && self.board().shape().size().is_none();
        if is_endless && view.moves != Some(0) && self.graph().traits().longest == FAR {
            refuse!(TooLarge, "a map of this rider on an unbounded board needs a window");
        } else if is_endless && view.moves.is_none() {
            return Err(Error::UnboundedMap);
        }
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
            Plan::Wave => match self.search_field(job, Direction::Forward) {
                // The region outgrew the estimate, so another method may be the better after all.
                Err(refusal @ Error::TooLarge(_)) => match self.map_plan(job, u64::MAX)? {
                    Plan::Wave => return Err(refusal),
                    plan => self.fill(job, plan)?,
                },
                values => values?,
            },
            plan => self.fill(job, plan)?,
        };
        Ok(Map { board: self.board().clone(), starts, rect, view, values })
    }

    fn map_plan(&self, job: Job, searched: u64) -> Result<Plan> {
        let has_formula = job.starts.iter().all(|&start| self.formula().cost(start).is_some());
        let facts = Facts { has_formula, ..self.facts(job.starts[0]) };
        let formula_cost = self.formula_cost(job);
        let pairs = job.window.area().saturating_mul(job.starts.len() as u64);
        let wave_size = Some(job.squares(self.graph(), job.reach(self.graph())))
            .filter(|&squares| squares <= limits::SEARCH_SQUARES);
        plan::plan(&facts, Question::Map { pairs, wave_size, searched, formula_cost })
    }

    /// The squares that a wave covers in the time that the formula takes for one.
    fn formula_cost(&self, job: Job) -> u64 {
        let Some(formula) = self.formula().leaper() else {
            return self.formula().cost(job.starts[0]).map_or(0, |cost| cost.each.max(1));
        };
        let has_many_threads =
            || job.window.area() > SMALL_MAP && rayon::current_num_threads() > FEW_THREADS;
        if !formula.is_wide() {
            NARROW_COST
        } else {
            u64::from(job.starts.len() > 1 || self.piece().b() <= SHORT_LEAP && !has_many_threads())
        }
    }

    /// With `Direction::Backward`, the distances are those to the job's starts.
    pub(super) fn search_field(&self, job: Job, direction: Direction) -> Result<Values> {
        // Only a sharp bound tells which squares a one-way piece can never come back to.
        if !self.graph().traits().undirected && self.facts(job.starts[0]).wave_size.is_none() {
            self.formula().sharpen(&self.progress())?;
        }
        let is_forward = direction == Direction::Forward;
        let bound =
            |end, p| if is_forward { self.lower_bound(end, p) } else { self.lower_bound(p, end) };
        let may_reach = |p| job.starts.iter().any(|&end| bound(end, p).is_some());
        let graph = if is_forward { self.graph() } else { self.graph().reversed() };
        map::search(graph, job, may_reach, &self.progress())
    }
}
