//! The convex hull of a set of steps and 0,0. Steps of up to 10^18 keep every product in `i128`.

use super::int::Int;
use crate::Square;
use crate::square::Point;

/// The determinant of two vectors: positive if `b` lies to the left of `a`.
#[inline]
pub fn cross<T: Int>(a: &Square<T>, b: &Square<T>) -> T {
    a.x.clone() * &b.y - a.y.clone() * &b.x
}

/// The corners, anticlockwise, by Andrew's monotone chain.
pub fn corners(steps: &[Point]) -> Vec<Point> {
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
pub fn edges(steps: &[Point]) -> Vec<(Point, Point)> {
    let corners = corners(steps);
    let next = corners.iter().copied().cycle().skip(1);
    corners.iter().copied().zip(next).filter(|(u, v)| cross(u, v) > 0).collect()
}
