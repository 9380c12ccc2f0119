//! Making a map: its extent, and the attempts of `plan::map`.

use super::Map;
use crate::answer::Values;
use crate::board::{FAR, Rect};
use crate::costs::Work;
use crate::error::refuse;
use crate::search::map::{self, Job};
use crate::search::tiles::Direction;
use crate::solver::plan::map::{self as plan, Attempt, Query};
use crate::solver::plan::{Attempted, Facts, Solved, first_answer};
use crate::square::Point;
use crate::{Error, Result, Solver, Square, View, limits};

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
        let starts = self.admit_all(starts, "start")?;
        let rect = self.extent(&starts, view)?;
        self.map_over(starts, Direction::Forward, rect, view)
    }

    /// Each square's distance to the nearest of the targets. [`Map::step`] then leads there from
    /// any square, so one map can move any number of pieces.
    ///
    /// ```
    /// use leapers::{Cell, Shape, Solver, View};
    ///
    /// let gold = Solver::for_moves("gold".parse()?, Shape::rectangle(9, 9)?);
    /// let map = gold.map_to([(5, 9), (1, 1)], View::default())?;
    /// assert_eq!(map.get((7, 7)), Cell::Moves(2));
    /// assert_eq!(map.step((7, 7))?, Some((6, 8).into()));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    pub fn map_to(
        &self,
        targets: impl IntoIterator<Item = impl Into<Square>>,
        view: View,
    ) -> Result<Map> {
        let targets = self.admit_all(targets, "target")?;
        let rect = self.extent(&targets, view)?;
        self.map_over(targets, Direction::Backward, rect, view)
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
        let (starts, view) = (self.admit_all(starts, "start")?, View { window: None, ..view });
        self.map_over(starts, Direction::Forward, self.rectangle(corners)?, view)
    }

    /// Like [`map_rectangle`](Self::map_rectangle), for the distances to the nearest target.
    pub fn map_rectangle_to(
        &self,
        targets: impl IntoIterator<Item = impl Into<Square>>,
        corners: [impl Into<Square>; 2],
        view: View,
    ) -> Result<Map> {
        let (targets, view) = (self.admit_all(targets, "target")?, View { window: None, ..view });
        self.map_over(targets, Direction::Backward, self.rectangle(corners)?, view)
    }

    /// Whether a map from so many ends is sure to take no more than a few milliseconds.
    #[doc(hidden)]
    pub fn is_quick_map(&self, ends: usize, view: View) -> bool {
        plan::is_quick(&self.facts(self.origin()), self.area(), ends as u64, view)
    }

    /// The part of the board between two opposite corners.
    fn rectangle(&self, corners: [impl Into<Square>; 2]) -> Result<Rect> {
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
        Ok(rect)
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

    /// The map from these ends, or with `Direction::Backward` to them. `rect` must lie on the
    /// board, and be within the limit on maps.
    pub(crate) fn map_over(
        &self,
        ends: Vec<Point>,
        direction: Direction,
        rect: Rect,
        view: View,
    ) -> Result<Map> {
        let job = Job { starts: &ends, window: rect, most: view.moves.unwrap_or(u64::MAX) };
        let values = match self.turned_away_from_seams(job)? {
            None => self.map_values(job, direction)?.answer,
            Some((solver, turn)) => {
                let starts: &Vec<_> = &ends.iter().map(|&end| end + turn).collect();
                let window = Rect { min: rect.min + turn, max: rect.max + turn };
                solver.map_values(Job { starts, window, ..job }, direction)?.answer
            }
        };
        // The map outlives this job, and so must not be cancelled with it.
        let solver = Self { progress: None, ..self.clone() };
        Ok(Map { solver, starts: ends, direction, rect, view, values })
    }

    /// The same board turned round its rings until the job lies in the middle, and that turn.
    /// A wave's region is a rectangle, so near a seam it would have to take in a whole ring.
    fn turned_away_from_seams(&self, job: Job) -> Result<Option<(Self, Point)>> {
        let (board, bounds, hull) = (self.board(), self.board().bounds(), job.hull());
        if board.is_flat() || !plan::pays_to_turn(&self.facts(job.starts[0]), hull.area()) {
            return Ok(None);
        }
        let centring = (bounds.min - hull.min + bounds.max - hull.max).map(|z| z / 2);
        let Square { x, y } = board.rings();
        let turn = Point::new(x.map_or(0, |_| centring.x), y.map_or(0, |_| centring.y));
        if !board.has_blocks() {
            return Ok(Some((self.clone(), turn)));
        }
        let blocks =
            board.listed_blocks().map(|block| board.wrapped(block + turn).map(|z| z as i64));
        let turned = Self::new(self.moves().clone(), board.without_blocks().with_blocked(blocks)?);
        Ok(Some((Self { shared: turned.shared, ..self.clone() }, turn)))
    }

    pub(in crate::solver) fn map_values(
        &self,
        job: Job,
        direction: Direction,
    ) -> Result<Solved<Values, Attempt>> {
        // The formula's cost is known from the ends, so ask from there if moves can be taken back.
        let direction =
            if self.graph().traits().undirected { Direction::Forward } else { direction };
        let facts = self.facts_from_all(job.starts);
        let make = |attempt| match attempt {
            Attempt::Wave { squares } => {
                self.search_field(job, direction, squares).map(Attempted::Answered)
            }
            Attempt::EachSquare { budget, in_lanes } => {
                self.ask_each_square(job, direction, in_lanes, budget)
            }
        };
        let refusal = || Error::Internal("a map's last attempt had a budget".into());
        first_answer(plan::attempts(&facts, &self.map_query(&facts, job))?, make, refusal)
    }

    pub(in crate::solver) fn map_query(&self, facts: &Facts, job: Job) -> Query {
        let reach = job.reach(self.graph());
        Query {
            pairs: job.window.area().saturating_mul(job.starts.len() as u64),
            likely_wave: self.likely_wave(facts, job),
            longest_wave: facts.wave_over(reach, job.squares(self.graph(), reach)),
            hull: job.hull().area(),
        }
    }

    /// What a wave is likely to take for a job: over its window, and where routes stray from that.
    pub(in crate::solver) fn likely_wave(&self, facts: &Facts, job: Job) -> Work {
        let region = job.likely_region(self.graph());
        facts.wave_over(region, job.squares(self.graph(), region))
    }

    /// The job's distances by a wave over at most so many squares. With `Direction::Backward` they
    /// are those to its starts.
    pub(in crate::solver) fn search_field(
        &self,
        job: Job,
        direction: Direction,
        most_squares: u64,
    ) -> Result<Values> {
        let is_forward = direction == Direction::Forward;
        // Only a sharp bound tells which squares a one-way piece can never come back to.
        let is_searchable =
            job.squares(self.graph(), self.board().bounds()) <= limits::SEARCH_SQUARES;
        if !self.graph().traits().undirected && !is_searchable {
            self.formula().sharpen(self.cancellation())?;
        }
        let bound =
            |end, p| if is_forward { self.lower_bound(end, p) } else { self.lower_bound(p, end) };
        let may_reach = |p| job.starts.iter().any(|&end| bound(end, p).is_some());
        map::search(
            self.graph_running(direction),
            job,
            most_squares,
            may_reach,
            self.cancellation(),
        )
    }
}
