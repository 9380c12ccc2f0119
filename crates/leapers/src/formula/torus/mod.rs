//! Leaps on tori and cylinders: the least distance to a copy of the target on the unrolled board.
//! See docs/algorithms/wrapped-boards.md.

mod giant;
mod lanes;
mod quotient;

use std::sync::Arc;

use num_bigint::BigInt;
use num_integer::Integer;
use quotient::Nearest;
pub use quotient::Quotient;

use super::cones::{FewLeaps, Leaps, Plane};
use super::number::{BigPoint, narrowed, narrowed_runs, reach};
use super::prepared::Prepared;
use super::{Cost, Formula, Kind, leaper, listed};
use crate::answer::Runs;
use crate::board::{FAR, Rect, Unrolled};
use crate::costs::{PROGRAM_ROW, SCALAR_ROW, WEDGE, WRAPPED_LANE_ROW};
use crate::error::refuse;
use crate::square::{Point, common_factor};
use crate::{Error, Piece, Progress, Result, limits};

/// The copies of a target that are tried one by one: past this the other methods are quicker.
const MOST_COPIES: i128 = 4096;

/// The same on a narrow cylinder, where each may take a search.
const MOST_NARROW_COPIES: i128 = 64;

/// Up to this reduced leap, a leaper's wedges are quicker than bisection.
const SMALL_LEAP: i64 = 4;

/// A set of leaps on a torus or a cylinder.
#[derive(Debug)]
pub struct Wrapped {
    board: Unrolled,
    /// The formula for the unrolled board.
    flat: Formula,
    /// Has only the leaps that fit between the board's edges.
    plane: Arc<Plane>,
    /// The leaper with those leaps, if there is one.
    leaper: Option<Piece>,
    reach: Point,
    /// Whether the edges can make a route longer.
    pub is_narrow: bool,
    pub cost: Cost,
    quotient: Prepared<Quotient>,
}

impl Wrapped {
    pub fn new(leaps: &[Point], board: Unrolled) -> Self {
        let (bounds, leaps) = (board.bounds, Leaps::new(leaps, board.bounds));
        let (plane, is_narrow) = (leaps.plane.clone(), leaps.is_narrow());
        let leaper = Piece::with_steps(plane.moves.iter().map(|step| step.map(|z| z as i64)));
        let flat = Formula::of(match leaper {
            Some(piece) => Kind::Leaper(leaper::Formula::new(piece, bounds)),
            None => Kind::Leaps(leaps.into()),
        });
        let reach = reach(&plane.moves);
        let (cost, quotient) = Default::default();
        let formula = Self { board, flat, plane, leaper, reach, is_narrow, cost, quotient };
        Self { cost: formula.typical_cost(), ..formula }
    }

    /// The cost of a query between squares that are about half the board apart.
    fn typical_cost(&self) -> Cost {
        let flat = self.flat.cost(self.board.squares.min).unwrap_or(Cost::LAST_RESORT);
        // Such a route crosses half of each side, and has some moves to correct its long leaps.
        let across = |side: i128, reach: i128| side.min(limits::VALUE.into()) / 2 / reach.max(1);
        let (squares, reach) = (self.board.squares, self.reach);
        let crossing = across(squares.width(), reach.x).max(across(squares.height(), reach.y));
        let moves = crossing + self.plane.longest / common_factor(self.plane.moves.iter().copied());
        let per_copy = flat.each.max(SCALAR_ROW);
        let among_all = self.plane.wedge_count().saturating_mul(WEDGE).min(PROGRAM_ROW);
        let copies = self.board.copies(Point::default(), self.window_for(moves), MOST_COPIES);
        let each = match copies.filter(|_| self.plane.leads_everywhere()) {
            _ if self.is_narrow => {
                per_copy.saturating_mul(MOST_NARROW_COPIES as u64).saturating_add(among_all)
            }
            Some(_) if moves <= self.most_certain().into() => flat.each.max(WRAPPED_LANE_ROW),
            Some(copies) => per_copy.saturating_mul(2 * copies.count() as u64),
            None => per_copy.saturating_mul(16).saturating_add(among_all),
        };
        Cost { preparation: flat.preparation.saturating_add(each), each }
    }

    /// The distance between different squares, if there is a route.
    pub fn distance(&self, from: Point, to: Point, progress: &Progress) -> Result<Option<i128>> {
        self.nearest(from, to, progress)?.map(|best| narrowed(best.distance)).transpose()
    }

    /// A shortest route between different squares that are `distance` apart.
    pub fn runs(
        &self,
        (from, to): (Point, Point),
        distance: i128,
        progress: &Progress,
    ) -> Result<Runs<i128>> {
        let Some(Nearest { way, .. }) = self.nearest(from, to, progress)? else {
            return listed(None);
        };
        if self.board.bounds != Rect::ENDLESS {
            return self.flat.runs(from, from + in_reach(&way)?, distance, progress);
        }
        listed(self.flat.big_runs(way, progress)?.ok().map(narrowed_runs).transpose()?)
    }

    /// Prepares all that `bound` needs, and says whether it is quick from now on.
    pub fn sharpen(&self, progress: &Progress) -> Result<bool> {
        if self.leaper.is_some() { Ok(true) } else { self.plane.prepare_all(progress) }
    }

    /// A lower bound: the distance to the copies within a turn, capped by what it takes to get
    /// further round than that. `None` only if there is no route.
    pub fn bound(&self, from: Point, to: Point) -> Result<Option<i128>> {
        let (way, rings) = (to - from, self.board.rings);
        let round =
            |ring: Option<i128>, reach: i128| ring?.checked_div(reach).map(|moves| moves + 1);
        let rounds = [round(rings.x, self.reach.x), round(rings.y, self.reach.y)];
        let mut best = rounds.into_iter().flatten().min();
        for way in self.board.copies(way, self.board.one_turn(), MOST_COPIES).into_iter().flatten()
        {
            let bound = match self.flat.leaper() {
                Some(formula) => formula.bound(from, from + way).ok(),
                None => self.plane.distance(way, Progress::idle())?,
            };
            best = best.into_iter().chain(bound).min();
        }
        // Along a side that does not wrap, no copy is nearer than the target itself.
        let along = |gap: i128, ring: Option<i128>, reach: i128| match ring {
            None => Integer::div_ceil(&gap.abs(), &reach.max(1)),
            Some(_) => 0,
        };
        let least = along(way.x, rings.x, self.reach.x).max(along(way.y, rings.y, self.reach.y));
        Ok(best.map(|best| best.max(least)))
    }

    /// How far so many moves can get along each side.
    fn window_for(&self, moves: i128) -> Point {
        self.reach.map(|z| z.saturating_mul(moves).min(FAR))
    }

    /// The copy of the target that is fewest moves away on the unrolled board. Copies are tried in
    /// a growing window, until none outside it can be nearer or they are too many.
    fn nearest(&self, from: Point, to: Point, progress: &Progress) -> Result<Option<Nearest>> {
        let most = if self.is_narrow { MOST_NARROW_COPIES } else { MOST_COPIES };
        let (mut window, rings, mut tried) = (self.board.one_turn(), self.board.rings, None);
        while let Some(copies) = self.board.copies(to - from, window, most) {
            tried = self.best_of(copies, from, progress)?;
            let Some((distance, _)) = tried else {
                // A piece with one-way moves often reaches no copy, which no window can prove.
                if !self.is_narrow && self.plane.has_labels() && !self.plane.leads_everywhere() {
                    break;
                }
                window = window * 4;
                continue;
            };
            let needed = self.window_for(distance - 1);
            let is_within = |ring: Option<i128>, needed, window| ring.is_none() || needed <= window;
            if is_within(rings.x, needed.x, window.x) && is_within(rings.y, needed.y, window.y) {
                return Ok(tried.map(Nearest::from));
            }
            window = Point::new(needed.x.max(window.x), needed.y.max(window.y));
        }
        // Of equally good copies, one that was tried makes the route wind least.
        let best = self.among_all(from, to, progress)?;
        let is_best = |near: &Nearest| best.as_ref().is_some_and(|b| b.distance == near.distance);
        Ok(tried.map(Nearest::from).filter(is_best).or(best))
    }

    /// The least distance to one of these copies, and the shortest way that has it.
    fn best_of(
        &self,
        copies: impl Iterator<Item = Point>,
        from: Point,
        progress: &Progress,
    ) -> Result<Option<(i128, Point)>> {
        let mut best = None;
        for way in copies {
            progress.check()?;
            let found = self.flat.distance(from, from + way, progress)?.map(|moves| (moves, way));
            let rank = |&(moves, way): &(i128, Point)| (moves, way.x.abs() + way.y.abs());
            best = best.into_iter().chain(found).min_by_key(rank);
        }
        Ok(best)
    }

    /// Finds the nearest copy as if there were no edges, which is the answer if they cost nothing.
    fn among_all(&self, from: Point, to: Point, progress: &Progress) -> Result<Option<Nearest>> {
        let best = self.without_edges(to - from, progress)?;
        if let Some(Nearest { distance, way }) = best.as_ref().filter(|_| self.is_narrow)
            && self.flat.distance(from, from + in_reach(way)?, progress)?.map(BigInt::from).as_ref()
                != Ok(distance)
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

#[cfg(test)]
mod tests;
