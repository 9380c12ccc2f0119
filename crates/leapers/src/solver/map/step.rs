//! Following a map towards its targets, a move at a time.

use super::Map;
use crate::error::refuse;
use crate::solver::plan::Attempted;
use crate::square::Point;
use crate::{Error, Result, Solver, Square, Standing, limits};

/// With more targets, a step is not aimed at the nearest: the shortest one is taken.
const AIMED_TARGETS: usize = 1024;

impl Map {
    /// The next square on a shortest route to the nearest target. `None` at a target, or if no
    /// route is within the view's limit on the moves.
    ///
    /// The square itself may be blocked, so the pieces that follow a map can block each other.
    /// Where a route leaves the map's window, its step takes a search.
    ///
    /// A map from starts leads back to them, if every move of the piece can be taken back.
    pub fn step(&self, square: impl Into<Square>) -> Result<Option<Square>> {
        let square = square.into();
        let here = match self.board().standing(square) {
            Standing::Blocked => square.map(i128::from),
            _ => self.board().admit(square, "square")?,
        };
        if !self.is_to_targets() && !self.solver.graph().traits().undirected {
            refuse!(
                Invalid,
                "this piece cannot take every move back, so a step needs a map to targets"
            );
        }
        let next = match self.step_in_window(here) {
            Attempted::Answered(next) => next,
            Attempted::GaveUp => self.step_by_search(here)?,
        };
        let too_far = || Error::TooLarge(format!("the step from {square} is past 64 bits"));
        next.map(|next| next.try_map(|&z| i64::try_from(z).ok()).ok_or_else(too_far)).transpose()
    }

    /// The step, if the squares of the window settle it.
    fn step_in_window(&self, here: Point) -> Attempted<Option<Point>> {
        let most = self.view.moves.unwrap_or(u64::MAX);
        let distance = |square| self.distance(self.rect.index(square)).filter(|&d| d <= most);
        let is_mapped = self.rect.contains(here) && !self.board().is_blocked(here);
        let own = is_mapped.then(|| distance(here));
        if matches!(own, Some(None | Some(0))) {
            return Attempted::Answered(None);
        } else if self.has_endless_moves() {
            return Attempted::GaveUp;
        }
        let aim = self.board().aim(here, self.goal(here));
        let (mut best, mut has_unmapped) = (None, false);
        self.solver.graph().landings(here, |next, step| {
            if !self.rect.contains(next) {
                has_unmapped = true;
            } else if let Some(rest) = distance(next).filter(|&rest| rest < most) {
                let rank = (rest, aim.miss(step));
                if best.is_none_or(|(least, _)| rank < least) {
                    best = Some((rank, next));
                }
            }
        });
        let leads_on = best.is_some_and(|((rest, _), _)| Some(Some(rest + 1)) == own);
        (leads_on || !has_unmapped).then(|| best.map(|(_, next)| next)).into()
    }

    /// What steps from a square are aimed at: the target that looks nearest.
    fn goal(&self, here: Point) -> Point {
        if self.starts.len() > AIMED_TARGETS {
            return here;
        }
        let gap = |&target: &Point| {
            let miss = self.board().aim(here, target).miss(Point::default());
            (self.solver.graph().least_moves(here, target), miss)
        };
        self.starts.iter().copied().min_by_key(gap).unwrap_or(here)
    }

    fn step_by_search(&self, here: Point) -> Result<Option<Point>> {
        let reach = |moves| self.solver.reach(&self.starts, Some(moves));
        if self.view.moves.is_some_and(|moves| !reach(moves).contains(here)) {
            return Ok(None);
        }
        // A route from a free square begins there. From a blocked one it begins a move later.
        let (mut solver, mut starts, mut played) = (self.solver.clone(), vec![here], 0);
        if self.board().is_blocked(here) && self.has_endless_moves() {
            let others = self.board().listed_blocks().filter(|&block| block != here);
            let board = self.board().without_blocks();
            let board = board.with_blocked(others.map(|block| block.map(|z| z as i64)))?;
            solver = Solver::new(solver.moves().clone(), board).with_method(solver.method());
        } else if self.board().is_blocked(here) {
            (starts, played) = (Vec::new(), 1);
            solver.graph().landings(here, |next, _| starts.push(next));
        }
        if starts.is_empty() {
            return Ok(None);
        }
        let most = self.view.moves.map_or(i128::MAX, i128::from);
        let route = solver.find_nearest(&starts, &self.starts)?.answer.route;
        let route = route.filter(|route| route.distance() + played <= most);
        route.and_then(|route| route.try_squares().nth(1 - played as usize)).transpose()
    }

    /// Whether a square has too many moves to list. On a grid they are never more than it holds.
    fn has_endless_moves(&self) -> bool {
        self.solver.graph().traits().degree > limits::NEXT_SQUARES && !self.board().is_grid()
    }
}
