//! The convex hull of a set of steps and 0,0. Steps of up to 10^18 keep every product in `i128`.

use super::int::{Int, Whole};
use crate::Square;
use crate::square::Point;

/// The determinant of two vectors: positive if `b` lies to the left of `a`.
#[inline]
pub fn cross<T: Int>(a: &Square<T>, b: &Square<T>) -> T {
    a.x.clone() * &b.y - a.y.clone() * &b.x
}

/// The directions from `u` round to `v`, which are the ends of an edge of the moves' convex hull.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sector {
    pub u: Point,
    /// If `is_ray`, this is no move, but a second axis.
    pub v: Point,
    /// Whether all the moves lie on one line, so that the sector is the direction of `u` alone.
    pub is_ray: bool,
}

impl Sector {
    /// det(u, v), which is positive.
    pub fn area(&self) -> i128 {
        cross(&self.u, &self.v)
    }

    /// The (A, B) with A·u + B·v = `area`·z.
    #[inline]
    pub fn coordinates<T: Whole>(&self, z: &Square<T>) -> [T; 2] {
        [cross(z, &self.v.map(T::of)), cross(&self.u.map(T::of), z)]
    }

    /// The coordinates of `z`, if it lies in the sector.
    #[inline]
    pub fn locate<T: Whole>(&self, z: &Square<T>) -> Option<[T; 2]> {
        let [a, b] = self.coordinates(z);
        (!a.is_negative() && if self.is_ray { b.is_zero() } else { !b.is_negative() })
            .then_some([a, b])
    }
}

/// The sectors of the hull, anticlockwise. Every sum of steps lies in one of them.
pub fn sectors(steps: &[Point]) -> Vec<Sector> {
    let edges = edges(steps);
    if !edges.is_empty() {
        return edges.into_iter().map(|(u, v)| Sector { u, v, is_ray: false }).collect();
    }
    let ends = corners(steps).into_iter().filter(|end| end.length() > 0);
    ends.map(|u| Sector { u, v: Point::new(-u.y, u.x), is_ray: true }).collect()
}

/// Whether these sectors, which are in order, make a whole turn round 0,0.
pub fn are_all_round<'a>(sectors: impl Iterator<Item = &'a Sector> + Clone) -> bool {
    sectors.clone().zip(sectors.cycle().skip(1)).all(|(one, next)| one.v == next.u)
}

/// The corners, anticlockwise, by Andrew's monotone chain.
fn corners(steps: &[Point]) -> Vec<Point> {
    let mut points: Vec<_> = steps.iter().copied().chain([Point::default()]).collect();
    points.sort_unstable();
    let mut corners = Vec::new();
    for _ in ["lower chain", "upper chain"] {
        let mut chain: Vec<Point> = Vec::new();
        for &next in &points {
            while matches!(chain[..], [.., a, b] if cross(&(b - a), &(next - b)) <= 0) {
                chain.pop();
            }
            chain.push(next);
        }
        corners.extend(&chain[..chain.len() - 1]);
        points.reverse();
    }
    corners
}

/// The edges (u, v) that do not pass through 0,0, anticlockwise, so that det(u, v) > 0.
/// There are none if the steps lie on one line through 0,0.
fn edges(steps: &[Point]) -> Vec<(Point, Point)> {
    let corners = corners(steps);
    let next = corners.iter().copied().cycle().skip(1);
    corners.iter().copied().zip(next).filter(|(u, v)| cross(u, v) > 0).collect()
}
