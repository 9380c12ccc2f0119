//! Direction bounds: what the convex hull of a piece's leaps says about a whole rectangle of squares.

use num_integer::Integer;

use crate::Board;
use crate::board::Rect;
use crate::math::hull::{self, Sector};
use crate::square::Point;

/// A set of a piece's leaps, with a bit for each. If it has over 64, several share a bit, so a set
/// may seem larger than it is. That only makes `may_lead` rule out less.
pub type LeapSet = u64;

pub struct Directions {
    leaps: Vec<Point>,
    /// The normals of the hull's edges and the axes, each with the most that a leap gains along it.
    speeds: Vec<(Point, i128)>,
    /// Directions, each with the leaps that gain along it.
    headings: Vec<(Point, LeapSet)>,
}

impl Directions {
    pub fn new(leaps: &[Point], board: &Board) -> Self {
        let edges: Vec<_> = hull::sectors(leaps).into_iter().filter(|edge| !edge.is_ray).collect();
        // Round a side that wraps, a move that leads away may also lead nearer.
        let is_flat = |normal: &Point| board.periods().all(|period| period.dot(*normal) == 0);
        let gains = |normal: Point| leaps.iter().map(move |&leap| normal.dot(leap));
        let speeds = normals(edges.iter().map(|edge| edge.v - edge.u))
            .filter(is_flat)
            .filter_map(|normal| Some((normal, gains(normal).max().filter(|&most| most > 0)?)))
            .collect();
        let headings = normals(edges.iter().flat_map(|&Sector { u, v, .. }| [u, -u, v, -v]))
            .filter(is_flat)
            .map(|normal| (normal, set_of(gains(normal).map(|gain| gain > 0))))
            .collect();
        Self { leaps: leaps.to_vec(), speeds, headings }
    }

    /// The leaps that pass a test.
    pub fn leaps(&self, test: impl FnMut(Point) -> bool) -> LeapSet {
        set_of(self.leaps.iter().copied().map(test))
    }

    /// No route from a square of one rectangle to a square of another has fewer moves.
    pub fn least_moves(&self, from: Rect, to: Rect) -> i128 {
        self.speeds.iter().fold(0, |least, &(normal, speed)| {
            let gain = least_gain(normal, from, to);
            if gain > least * speed { Integer::div_ceil(&gain, &speed) } else { least }
        })
    }

    /// False only if these leaps alone lead from `from` to no other square of `to`.
    pub fn may_lead(&self, leaps: LeapSet, from: Point, to: Rect) -> bool {
        let is_out_of_reach = |&(normal, gaining): &(Point, LeapSet)| {
            leaps & gaining == 0 && least_gain(normal, Rect::of(from), to) > 0
        };
        leaps != 0 && !self.headings.iter().any(is_out_of_reach)
    }
}

fn set_of(members: impl Iterator<Item = bool>) -> LeapSet {
    (0..).zip(members).fold(0, |set, (i, is_in)| set | LeapSet::from(is_in).rotate_left(i))
}

/// The half-axes and the directions to the right of `ways`, in lowest terms and once each.
fn normals(ways: impl Iterator<Item = Point>) -> impl Iterator<Item = Point> {
    let normal = |way: Point| Point::new(way.y, -way.x).map(|z| z / way.x.gcd(&way.y));
    let axes = [(1, 0), (0, 1), (-1, 0), (0, -1)].map(Point::from);
    let mut normals: Vec<_> = ways.map(normal).chain(axes).collect();
    normals.sort_unstable();
    normals.dedup();
    normals.into_iter()
}

/// The least dot product of `normal` with a way from one rectangle to the other.
/// Normals are within twice `limits::FAR_LEAP`, and squares within 2^70, so nothing overflows.
fn least_gain(normal: Point, from: Rect, to: Rect) -> i128 {
    let (low, high) = (to.min - from.max, to.max - from.min);
    let x = if normal.x > 0 { low.x } else { high.x };
    let y = if normal.y > 0 { low.y } else { high.y };
    normal.dot(Point::new(x, y))
}
