//! Any set of leaps on a flat board, from the cones of its convex hull.
//! See docs/algorithms/leaps-plane.md and leaps-boards.md.

mod corners;
mod few;
mod labels;
mod lanes;
mod narrow;
mod plane;
mod profile;
mod symmetry;

use std::sync::Arc;

use corners::{Corners, room_needed};
pub use few::FewLeaps;
use lanes::Kernel;
use narrow::Narrow;
use num_bigint::BigInt;
pub use plane::{Plane, Wedges};

use super::columns::{Pair, defer_all};
use super::exact::{Cost, Exact, listed};
use super::gallop::{Gallop, fitted};
use super::number::{BigPoint, narrowed_runs};
use super::prepared::Prepared;
use crate::answer::Runs;
use crate::board::Rect;
use crate::error::refuse;
use crate::math::lanes::Lanes;
use crate::square::Point;
use crate::{Progress, Result, Run};

/// The squares that a wave covers in the time of one search from a corner, and of one square of a
/// narrow board's profile.
const CORNER_COST: u64 = 4096;
const PROFILE_COST: u64 = 32;

/// A set of leaps on an empty board.
#[derive(Debug)]
pub struct Leaps {
    /// Has only the leaps that fit on the board.
    pub plane: Arc<Plane>,
    bounds: Rect,
    width: Width,
    cost: Cost,
    kernel: Prepared<Option<Kernel>>,
}

#[derive(Debug)]
enum Width {
    Wide(Box<Corners>),
    /// Across x, or if `turned`, across y.
    Narrow {
        turned: bool,
    },
}

impl Leaps {
    pub fn new(leaps: &[Point], bounds: Rect) -> Self {
        let fits = |step: &Point| step.x.abs() < bounds.width() && step.y.abs() < bounds.height();
        let plane = Arc::new(Plane::new(&leaps.iter().copied().filter(fits).collect::<Vec<_>>()));
        let (width, cost) = match narrow_sides(&plane.moves, bounds) {
            [false, false] => {
                (Width::Wide(Corners::new(&plane.moves, bounds).into()), plane.cost())
            }
            [in_x, _] => {
                let each =
                    Narrow::first_profile(&plane.moves, bounds, !in_x).saturating_mul(PROFILE_COST);
                (Width::Narrow { turned: !in_x }, Cost { preparation: each, each })
            }
        };
        Self { plane, bounds, width, cost, kernel: Prepared::default() }
    }

    /// Whether a side is too short for the leaps of a route to be put in order.
    pub fn is_narrow(&self) -> bool {
        matches!(self.width, Width::Narrow { .. })
    }

    fn wide_runs(
        &self,
        corners: &Corners,
        (from, to): (Point, Point),
        distance: i128,
        progress: &Progress,
    ) -> Result<Option<Vec<Run>>> {
        let on_plane = self.plane.runs((to - from).map(BigInt::from), progress)?;
        let on_plane = on_plane.map(narrowed_runs).transpose()?;
        if let Some(runs) = on_plane.and_then(|runs| fitted(runs, from, self.bounds)) {
            return Ok(Some(runs));
        }
        let is_apart = |from, to, gap| {
            progress.check()?;
            Ok(corners.distance(&self.plane, (from, to), gap, progress)?.is_some())
        };
        Gallop::new(self.plane.moves.clone(), self.bounds, (from, to), distance, is_apart)
            .with_cycles()
            .all()
    }
}

/// Whether the board is too short for these moves along x, and along y.
fn narrow_sides(moves: &[Point], bounds: Rect) -> [bool; 2] {
    [
        bounds.width() < room_needed(moves.iter().map(|step| step.x)),
        bounds.height() < room_needed(moves.iter().map(|step| step.y)),
    ]
}

impl Exact for Leaps {
    fn cost(&self, from: Point) -> Cost {
        match &self.width {
            Width::Wide(corners) if !corners.margins.are_clear(from, from) => {
                Cost { each: self.cost.each.max(CORNER_COST), ..self.cost }
            }
            _ => self.cost,
        }
    }

    fn distance(&self, from: Point, to: Point, progress: &Progress) -> Result<Option<i128>> {
        match self.width {
            Width::Wide(ref corners) => {
                corners.distance(&self.plane, (from, to), i128::MAX, progress)
            }
            Width::Narrow { turned } => {
                Narrow::new(&self.plane.moves, self.bounds, (from, to), turned)
                    .map_or(Ok(None), |narrow| narrow.distance(progress))
            }
        }
    }

    fn distance_within(
        &self,
        bounds: Rect,
        ends: (Point, Point),
        progress: &Progress,
    ) -> Result<Option<i128>> {
        if narrow_sides(&self.plane.moves, bounds).contains(&true) {
            refuse!(Unsupported, "the plane's formula does not hold on so narrow a board");
        }
        Corners::new(&self.plane.moves, bounds).distance(&self.plane, ends, i128::MAX, progress)
    }

    fn runs(
        &self,
        ends: (Point, Point),
        distance: i128,
        progress: &Progress,
    ) -> Result<Runs<i128>> {
        listed(match self.width {
            Width::Wide(ref corners) => self.wide_runs(corners, ends, distance, progress)?,
            Width::Narrow { turned } => Narrow::new(&self.plane.moves, self.bounds, ends, turned)
                .map_or(Ok(None), |narrow| narrow.runs(progress))?,
        })
    }

    fn sharpen(&self, progress: &Progress) -> Result<bool> {
        self.plane.prepare_all(progress)
    }

    fn bound(&self, from: Point, to: Point, progress: &Progress) -> Result<Option<i128>> {
        self.plane.distance(to - from, progress)
    }

    fn distances(&self, ends: [&[Pair]; 2], out: &mut [i64], progress: &Progress) -> Result<bool> {
        if let Width::Wide(corners) = &self.width
            && !out.is_empty()
            && let Some(kernel) =
                self.kernel.get(|| Kernel::new(&self.plane, self.bounds, corners, progress))?
        {
            return kernel.distances(Lanes::widest(), ends, out, progress);
        }
        Ok(defer_all(out))
    }

    fn big_runs(&self, way: BigPoint, progress: &Progress) -> Result<Option<Vec<Run<BigInt>>>> {
        self.plane.runs(way, progress)
    }
}
