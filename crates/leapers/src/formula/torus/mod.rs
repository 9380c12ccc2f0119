//! Leaps on tori and cylinders. See docs/algorithms/wrapped-boards.md.

mod giant;
mod lanes;
mod leaper;
mod quotient;

use std::sync::Arc;

use num_bigint::BigInt;
use quotient::Nearest;
pub use quotient::Quotient;

use super::columns::{Pair, defer_all};
use super::cones::{FewLeaps, Leaps, Plane};
use super::exact::{Cost, Exact, listed};
use super::number::{BigPoint, narrowed, narrowed_runs, reach};
use super::prepared::Prepared;
use super::unrolled::Unrolled;
use crate::answer::Runs;
use crate::board::{FAR, Rect};
use crate::error::refuse;
use crate::square::Point;
use crate::{Error, Piece, Progress, Result};

/// The copies of a target that are tried one by one: past this the other methods are quicker.
const MOST_COPIES: i128 = 4096;

/// The same on a narrow cylinder, where each may take a search.
const MOST_NARROW_COPIES: i128 = 64;

/// Up to this reduced leap, a leaper's wedges are quicker than bisection.
const SMALL_LEAP: i64 = 4;

/// The squares that a wave covers in the time of a query on a board that is about square.
const QUERY_COST: u64 = 256;

/// A set of leaps on a torus or a cylinder.
#[derive(Debug)]
pub struct Wrapped {
    board: Unrolled,
    /// The formula for the unrolled board.
    flat: Box<dyn Exact>,
    /// Has only the leaps that fit between the board's edges.
    plane: Arc<Plane>,
    /// The leaper with those leaps, if there is one.
    leaper: Option<Piece>,
    reach: Point,
    /// Whether the edges can make a route longer.
    is_narrow: bool,
    quotient: Prepared<Quotient>,
}

impl Wrapped {
    pub fn new(leaps: &[Point], board: Unrolled) -> Self {
        let (bounds, leaps) = (board.bounds, Leaps::new(leaps, board.bounds));
        let (plane, is_narrow) = (leaps.plane.clone(), leaps.is_narrow());
        let leaper = Piece::with_steps(plane.moves.iter().map(|step| step.map(|z| z as i64)));
        let flat: Box<dyn Exact> = match leaper {
            Some(piece) => Box::new(super::leaper::Formula::new(piece, bounds)),
            None => Box::new(leaps),
        };
        let reach = reach(&plane.moves);
        Self { board, flat, plane, leaper, reach, is_narrow, quotient: Prepared::default() }
    }

    /// The copy of the target that is fewest moves away on the unrolled board.
    fn nearest(&self, from: Point, to: Point, progress: &Progress) -> Result<Option<Nearest>> {
        if let Some((distance, way)) = self.among_copies(from, to, progress)? {
            return Ok(Some(Nearest { distance: distance.into(), way: way.map(BigInt::from) }));
        }
        self.among_all(from, to, progress)
    }

    /// Tries the copies in a growing window, until none outside it can be nearer.
    fn among_copies(
        &self,
        from: Point,
        to: Point,
        progress: &Progress,
    ) -> Result<Option<(i128, Point)>> {
        let most = if self.is_narrow { MOST_NARROW_COPIES } else { MOST_COPIES };
        let mut window = self.board.rings.map(Option::unwrap_or_default);
        while let Some(copies) = self.board.copies(to - from, window, most) {
            let mut best = None;
            for way in copies {
                progress.check()?;
                let distance = self.flat.distance(from, from + way, progress)?;
                best = best.into_iter().chain(distance.map(|distance| (distance, way))).min();
            }
            let Some((distance, _)) = best else {
                window = window * 4;
                continue;
            };
            // A route with fewer moves gets no further than this.
            let needed = self.reach.map(|z| z.saturating_mul(distance - 1).min(FAR));
            let is_within = |ring: Option<i128>, needed, window| ring.is_none() || needed <= window;
            if is_within(self.board.rings.x, needed.x, window.x)
                && is_within(self.board.rings.y, needed.y, window.y)
            {
                return Ok(best);
            }
            window = Point::new(needed.x.max(window.x), needed.y.max(window.y));
        }
        Ok(None)
    }

    /// Finds the nearest copy as if there were no edges, which is the answer if they cost nothing.
    fn among_all(&self, from: Point, to: Point, progress: &Progress) -> Result<Option<Nearest>> {
        let best = self.without_edges(to - from, progress)?;
        if let Some(Nearest { distance, way }) = best.as_ref().filter(|_| self.is_narrow)
            && self.flat.distance(from, from + in_reach(way)?, progress)?.map(BigInt::from).as_ref()
                != Some(distance)
        {
            refuse!(
                Unsupported,
                "no formula is known to be exact here, as the cylinder is narrow for this piece"
            );
        }
        Ok(best)
    }

    fn without_edges(&self, way: Point, progress: &Progress) -> Result<Option<Nearest>> {
        if let Some(piece) = self.leaper.filter(|piece| piece.reduced().0.b() > SMALL_LEAP) {
            match giant::nearest(piece, self.board.rings, way, progress) {
                Err(Error::TooLarge(_)) if self.plane.has_labels() => {}
                outcome => return outcome,
            }
        }
        if self.plane.prefers_programs
            && let Some(few) = FewLeaps::new(&self.plane.moves, &self.board.periods)
        {
            return Ok(few.runs(way.map(BigInt::from), progress)?.map(Nearest::at_end_of));
        }
        let prepare =
            || Ok(Quotient::new(self.plane.wedges(progress)?.into(), &self.board.periods));
        self.quotient.get(prepare)?.nearest(&way.map(BigInt::from), progress)
    }
}

/// A way along the unrolled board that its formula can take.
fn in_reach(way: &BigPoint) -> Result<Point> {
    match way.try_map(|z| i128::try_from(z).ok().filter(|z| z.unsigned_abs() < FAR as u128 / 2)) {
        Some(way) => Ok(way),
        None => refuse!(
            TooLarge,
            "this route goes round the board too often: it is past 2^124 squares long"
        ),
    }
}

impl Exact for Wrapped {
    fn cost(&self, from: Point) -> Cost {
        let Cost { preparation, each } = self.flat.cost(from);
        // Leaps that are long for the board, or a board that is thin, rule out the few copies.
        let longest_side = self.board.rings.x.max(self.board.rings.y).unwrap_or(1);
        let window = self.reach.map(|z| longest_side.max(z * self.plane.longest));
        let is_quick = self.board.copies(Point::default(), window, MOST_COPIES).is_some();
        let each = if is_quick {
            each.saturating_mul(4).max(QUERY_COST)
        } else {
            QUERY_COST * MOST_COPIES as u64
        };
        let cost = Cost { preparation: preparation.saturating_add(each), each };
        if self.is_narrow { Cost::LAST_RESORT } else { cost }
    }

    fn distance(&self, from: Point, to: Point, progress: &Progress) -> Result<Option<i128>> {
        self.nearest(from, to, progress)?.map(|best| narrowed(best.distance)).transpose()
    }

    fn runs(
        &self,
        (from, to): (Point, Point),
        distance: i128,
        progress: &Progress,
    ) -> Result<Runs<i128>> {
        let Some(Nearest { way, .. }) = self.nearest(from, to, progress)? else {
            return listed(None);
        };
        if self.board.bounds != Rect::ENDLESS {
            return self.flat.runs((from, from + in_reach(&way)?), distance, progress);
        }
        listed(self.flat.big_runs(way, progress)?.map(narrowed_runs).transpose()?)
    }

    fn sharpen(&self, progress: &Progress) -> Result<bool> {
        self.flat.sharpen(progress)
    }

    /// The distance to the nearest few copies, capped by what it takes to go once round the board.
    fn bound(&self, from: Point, to: Point, progress: &Progress) -> Result<Option<i128>> {
        let window = self.board.rings.map(Option::unwrap_or_default);
        let round =
            |ring: Option<i128>, reach: i128| ring?.checked_div(reach).map(|moves| moves + 1);
        let rounds =
            [round(self.board.rings.x, self.reach.x), round(self.board.rings.y, self.reach.y)];
        let mut best = rounds.into_iter().flatten().min();
        for way in self.board.copies(to - from, window, MOST_COPIES).into_iter().flatten() {
            best = best.into_iter().chain(self.flat.bound(from, from + way, progress)?).min();
        }
        Ok(best)
    }

    fn distances(&self, ends: [&[Pair]; 2], out: &mut [i64], progress: &Progress) -> Result<bool> {
        if self.is_narrow { Ok(defer_all(out)) } else { self.in_lanes(ends, out, progress) }
    }
}
