//! Any set of leaps on a flat board, from the cones of its convex hull.
//! See docs/algorithms/leaps-plane.md and leaps-boards.md.

mod corners;
mod few;
mod labels;
mod lanes;
mod narrow;
mod plane;
mod profile;

use std::sync::Arc;

use corners::{Corners, room_needed};
pub use few::FewLeaps;
use lanes::Kernel;
use narrow::Narrow;
pub use plane::{Plane, Wedges};

use super::columns::{Pair, defer_all};
use super::gallop::{self, Gallop};
use super::prepared::Prepared;
use super::{Cost, order};
use crate::board::Rect;
use crate::costs::{CORNER_ROWS, SCALAR_ROW};
use crate::math::lanes::Lanes;
use crate::square::Point;
use crate::{Progress, Result, Run};

/// A set of leaps on an empty board.
#[derive(Debug)]
pub struct Leaps {
    /// Has only the leaps that fit on the board.
    pub plane: Arc<Plane>,
    pub bounds: Rect,
    width: Width,
    cost: Cost,
    kernel: Prepared<Option<Kernel>>,
}

#[derive(Debug)]
enum Width {
    Wide(Box<Corners>),
    /// A side is too short for the leaps of a route to be put in order.
    Narrow(Box<Narrow>),
}

impl Leaps {
    pub fn new(leaps: &[Point], bounds: Rect) -> Self {
        let fits = |step: &Point| step.x.abs() < bounds.width() && step.y.abs() < bounds.height();
        let plane = Arc::new(Plane::new(&leaps.iter().copied().filter(fits).collect::<Vec<_>>()));
        let moves = &plane.moves;
        let [is_narrow_in_x, is_narrow_in_y] = narrow_sides(moves, bounds);
        let width = if is_narrow_in_x || is_narrow_in_y {
            Width::Narrow(Narrow::new(moves, bounds, !is_narrow_in_x).into())
        } else {
            Width::Wide(Corners::new(moves, bounds).into())
        };
        let cost = match &width {
            Width::Wide(_) => plane.cost(),
            Width::Narrow(narrow) => narrow.cost(),
        };
        Self { plane, bounds, width, cost, kernel: Prepared::default() }
    }

    pub fn is_narrow(&self) -> bool {
        matches!(self.width, Width::Narrow(_))
    }

    /// A start near a corner is never answered in lanes, and takes a search out of that corner.
    pub fn cost(&self, from: Point) -> Cost {
        match &self.width {
            Width::Wide(corners) if !corners.margins.are_clear(from, from) => {
                let tries = CORNER_ROWS * self.plane.moves.len() as u64;
                let each = tries.saturating_mul(self.cost.each.max(SCALAR_ROW));
                Cost { each, ..self.cost }
            }
            _ => self.cost,
        }
    }

    /// The distance between different squares, if there is a route.
    pub fn distance(&self, from: Point, to: Point, progress: &Progress) -> Result<Option<i128>> {
        match &self.width {
            Width::Wide(corners) => corners.distance(&self.plane, (from, to), i128::MAX, progress),
            Width::Narrow(narrow) => narrow.distance((from, to), progress),
        }
    }

    /// The corners of another board, which can use these cones if it is wide.
    pub fn corners_of(&self, bounds: Rect) -> Option<Corners> {
        let moves = &self.plane.moves;
        (narrow_sides(moves, bounds) == [false; 2]).then(|| Corners::new(moves, bounds))
    }

    /// A shortest route between different squares that are `distance` apart.
    pub fn runs(
        &self,
        ends @ (from, to): (Point, Point),
        distance: i128,
        progress: &Progress,
    ) -> Result<Option<Vec<Run>>> {
        let corners = match &self.width {
            Width::Wide(corners) => corners,
            Width::Narrow(narrow) => return narrow.runs(ends, progress),
        };
        let Some(on_plane) = self.plane.runs(to - from, progress)? else { return Ok(None) };
        let moves = &self.plane.moves;
        if let Some(runs) = order::on_board(&on_plane, ends, self.bounds) {
            return Ok(Some(runs));
        }
        // Long leaps cannot keep near the rectangle of the ends, so any order on the board will do.
        if (self.bounds == Rect::ENDLESS || !gallop::keeps_near(moves))
            && let Some(runs) = order::forwards_or_backwards(on_plane, from, self.bounds)
        {
            return Ok(Some(runs));
        }
        let is_apart = |from, to, gap| {
            progress.check()?;
            Ok(corners.distance(&self.plane, (from, to), gap, progress)?.is_some())
        };
        Gallop::new(moves.clone(), self.bounds, ends, distance, is_apart).with_cycles().all()
    }

    /// See [`Formula::distances`](super::Formula::distances).
    pub fn distances(
        &self,
        ends: [&[Pair]; 2],
        out: &mut [i64],
        progress: &Progress,
    ) -> Result<bool> {
        if let Width::Wide(corners) = &self.width
            && let Some(kernel) =
                self.kernel.get(|| Kernel::new(&self.plane, self.bounds, corners, progress))?
        {
            return kernel.distances(Lanes::widest(), ends, out, progress);
        }
        Ok(defer_all(out))
    }
}

/// Whether the width, and the height, are too short for the moves of a route to be put in order.
fn narrow_sides(moves: &[Point], bounds: Rect) -> [bool; 2] {
    [
        bounds.width() < room_needed(moves.iter().map(|step| step.x)),
        bounds.height() < room_needed(moves.iter().map(|step| step.y)),
    ]
}
