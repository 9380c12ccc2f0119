//! One (a,b) leaper on an empty flat board: the closed form that suits its width.

pub mod huge;
pub mod lanes;
mod narrow;
pub mod period;
pub mod plane;
pub mod wide;

use super::gallop::Gallop;
use super::{Cost, listed, order};
use crate::answer::Runs;
use crate::board::{Rect, Sublattice};
use crate::costs::{LANE_ROW, NARROW_ROW};
use crate::square::Point;
use crate::{Piece, Result, Unreachable};
use narrow::{Narrow, Strip};
use plane::Plane;

/// `Plane<i64>` holds leaps and coordinates under these.
const WORD_LEAP: i64 = 1 << 29;
const WORD_COORDINATE: i128 = 1 << 60;

/// A piece prepared for the empty board `bounds`.
#[derive(Clone, Debug)]
pub struct Formula {
    pub piece: Piece,
    pub bounds: Rect,
    plane: Plane<i64>,
    /// Present if the board may be narrow for some start.
    reduced: Option<Reduced>,
}

#[derive(Clone, Debug)]
struct Reduced {
    factor: i64,
    threshold: i128,
    piece: Narrow,
}

impl Formula {
    pub fn new(piece: Piece, bounds: Rect) -> Self {
        let (a, b) = (piece.a(), piece.b());
        // With a = 0 a route on the plane never leaves the box between its ends.
        let wide = a == 0 || bounds.width().min(bounds.height()) >= wide::threshold(a, b).into();
        let reduced = (!wide).then(|| {
            let (small, factor) = piece.reduced();
            let (a, b) = (small.a(), small.b());
            Reduced { factor, threshold: wide::threshold(a, b).into(), piece: Narrow::new(a, b) }
        });
        Self { piece, bounds, plane: Plane::new(a, b), reduced }
    }

    /// The closed form of the plane, wide enough for any route.
    pub fn plane(&self) -> Plane<i128> {
        self.plane.widen()
    }

    pub fn cost(&self) -> Cost {
        Cost { preparation: 0, each: if self.is_wide() { LANE_ROW } else { NARROW_ROW } }
    }

    /// Whether `bound` is the distance itself, from this square to every other.
    pub fn is_exact(&self, from: Point) -> bool {
        self.strip(from).is_none_or(|(strip, _)| strip.is_exact())
    }

    /// Whether `is_exact` holds from every start.
    pub fn is_always_exact(&self) -> bool {
        // A common factor leaves a start a board of its own, with sides rounded up or down.
        let Some(Reduced { factor, .. }) = self.reduced else { return true };
        let Rect { min, max } = self.bounds;
        let last = |min: i128, max: i128| max.min(min + i128::from(factor) - 1);
        let (xs, ys) = ([min.x, last(min.x, max.x)], [min.y, last(min.y, max.y)]);
        let is_exact = |x| ys.iter().all(|&y| self.is_exact(Point::new(x, y)));
        if factor == 1 { self.is_exact(min) } else { xs.into_iter().all(is_exact) }
    }

    /// A lower bound on the distance between two squares of the board. It gives a reason only
    /// where there is certainly no route.
    pub fn bound(&self, from: Point, to: Point) -> Result<i128, Unreachable> {
        if from == to {
            return Ok(0);
        }
        let Some((strip, lattice)) = self.strip(from) else {
            return wide::distance(self.piece, self.bounds, (from, to), |step| self.on_plane(step));
        };
        let lengthwise =
            |p: Point| if lattice.size.x > lattice.size.y { p.transposed() } else { p };
        let ends = lattice.locate(from).zip(lattice.locate(to));
        ends.and_then(|(from, to)| strip.bound(lengthwise(from), lengthwise(to)))
            .ok_or_else(|| self.on_plane(to - from).err().unwrap_or(Unreachable::Edges))
    }

    /// A shortest route between squares at `distance`, which the formula must give exactly.
    pub fn runs(&self, from: Point, to: Point, distance: i128) -> Result<Runs<i128>> {
        let on_plane = self.is_wide().then(|| self.plane().runs(to - from).ok()).flatten();
        if self.bounds == Rect::ENDLESS {
            return listed(on_plane.map(order::on_plane));
        }
        // If the plane's moves can be played on the board, nothing is shorter.
        if let Some(runs) =
            on_plane.and_then(|runs| order::on_board(&runs, (from, to), self.bounds))
        {
            return listed(Some(runs));
        }
        let formula = self.clone();
        let is_apart = move |from, to, gap| Ok(formula.bound(from, to) == Ok(gap));
        Ok(Box::new(Gallop::new(self.piece.points(), self.bounds, (from, to), distance, is_apart)))
    }

    /// Whether the corner rule holds whatever the start.
    pub fn is_wide(&self) -> bool {
        self.reduced.is_none()
    }

    fn on_plane(&self, step: Point) -> Result<i128, Unreachable> {
        // Division is several times faster in 64 bits.
        if self.piece.b() < WORD_LEAP && step.length() < WORD_COORDINATE {
            self.plane.distance(step.map(|z| z as i64)).map(i128::from)
        } else {
            self.plane().distance(step)
        }
    }

    /// The board that a route from this square stays on, if it is narrow.
    fn strip(&self, from: Point) -> Option<(Strip, Sublattice)> {
        let Reduced { factor, threshold, piece } = *self.reduced.as_ref()?;
        let lattice = Sublattice::new(self.bounds, factor, from);
        let (width, length) =
            (lattice.size.x.min(lattice.size.y), lattice.size.x.max(lattice.size.y));
        (width < threshold).then_some((Strip { piece, width, length }, lattice))
    }
}

#[cfg(test)]
mod tests;
