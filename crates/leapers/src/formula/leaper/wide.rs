//! The corner rule for wide boards. See docs/algorithms/leaper-boards.md, "Wide boards".

use crate::board::Rect;
use crate::square::Point;
use crate::{Piece, Unreachable};

/// The least side of a wide board.
pub fn threshold(a: i64, b: i64) -> i64 {
    b + b.max(2 * a)
}

/// The distance between different squares of a wide board, given the distance on the plane.
pub fn distance(
    piece: Piece,
    bounds: Rect,
    (from, to): (Point, Point),
    plane: impl Fn(Point) -> Result<i128, Unreachable>,
) -> Result<i128, Unreachable> {
    let (starts, ends) = (exits(piece, bounds, from), exits(piece, bounds, to));
    let moves = i128::from(starts.is_some()) + i128::from(ends.is_some());
    let mut best = i128::MAX;
    for &start in starts.as_ref().map_or(&[from][..], |two| two) {
        for &end in ends.as_ref().map_or(&[to][..], |two| two) {
            best = best.min(plane(end - start)?);
        }
    }
    Ok(best + moves)
}

/// The two squares one move from a corner square. `None` for any other square.
pub fn exits(piece: Piece, bounds: Rect, p: Point) -> Option<[Point; 2]> {
    let (a, b) = (i128::from(piece.a()), i128::from(piece.b()));
    let inward = |z, min, max| i128::from(z - min < a) - i128::from(max - z < a);
    let (sx, sy) =
        (inward(p.x, bounds.min.x, bounds.max.x), inward(p.y, bounds.min.y, bounds.max.y));
    (sx != 0 && sy != 0).then(|| [(b, a), (a, b)].map(|(x, y)| p + Point::new(sx * x, sy * y)))
}
