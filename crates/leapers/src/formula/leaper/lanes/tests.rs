//! Every instruction set against the scalar formula, which the library's tests check by search.

use fastrand::Rng;

use super::prepare::LONGEST_LEAP;
use super::*;
use crate::formula::columns::{DEFERRED, Pair};
use crate::formula::leaper::plane::Plane;
use crate::formula::leaper::wide;
use crate::limits::VALUE;
use crate::{Piece, Shape, Square};

const ROWS: usize = 20_011;

fn scalar(row: Queries, base: i64) -> i64 {
    let piece = Piece::new(row.pieces[0][0], row.pieces[0][1]).unwrap();
    let plane = Plane::<i128>::new(piece.a().into(), piece.b().into());
    let [from, to] = [row.starts[0], row.targets[0]].map(|p| Square::from(p).map(i128::from));
    if from == to {
        return 0;
    }
    wide::distance(piece, row.shapes[0].bounds(base), (from, to), |step| plane.distance(step))
        .map_or(-1, |distance| distance as i64)
}

/// Asserts that the lanes answer every row themselves, and rightly.
fn check(queries: Queries, base: i64) {
    let rows = queries.starts.len().max(queries.targets.len());
    let expected: Vec<_> = (0..rows).map(|i| scalar(queries.slice(i, 1), base)).collect();
    for lanes in Lanes::all() {
        let mut out = vec![0; rows];
        assert!(!distances_in(lanes, queries, base, &mut out), "a row was deferred");
        for (i, (found, expected)) in out.iter().zip(&expected).enumerate() {
            assert_eq!(found, expected, "{:?} in {:?}", queries.slice(i, 1), lanes.name());
        }
    }
}

fn on_plane(pieces: &[Pair], starts: &[Pair], targets: &[Pair]) {
    check(Queries { pieces, shapes: &[Shape::PLANE], starts, targets }, 1);
}

/// From 0 to `most`, with each number of bits about as likely as any other.
fn size(rng: &mut Rng, most: i64) -> i64 {
    rng.i64(0..=most) >> rng.u32(0..=most.max(1).ilog2())
}

fn signed(rng: &mut Rng, most: i64) -> i64 {
    size(rng, most) * if rng.bool() { 1 } else { -1 }
}

/// Often with leaps that are very unequal, or nearly equal, or have a common factor.
fn piece(rng: &mut Rng, most: i64) -> Pair {
    let factor = if rng.u8(..8) == 0 { 1 + size(rng, most - 1) } else { 1 };
    let b = (most / factor - size(rng, most / factor - 1)).min(1 + size(rng, 2 * most));
    let a = size(rng, b);
    [if rng.bool() { a } else { b - a } * factor, b * factor]
}

fn column(rows: usize, row: impl FnMut() -> Pair) -> Vec<Pair> {
    std::iter::repeat_with(row).take(rows).collect()
}

#[test]
fn pieces_and_targets_of_every_size() {
    let rng = &mut Rng::with_seed(1);
    for most in [30, 1 << 31, 1 << 41, VALUE] {
        let pieces = column(ROWS, || piece(rng, most.min(LONGEST_LEAP)));
        let [starts, targets] =
            [(); 2].map(|()| column(ROWS, || [signed(rng, most), signed(rng, most)]));
        on_plane(&pieces, &starts, &targets);
        for piece in [[1, 2], [2, -1], [1, 3], [0, 1]].iter().chain(&pieces[..30]) {
            on_plane(&[*piece], &starts[..1], &targets[..301]);
            on_plane(&[*piece], &starts[..301], &targets[..1]);
        }
    }
}

#[test]
fn values_at_each_boundary_between_number_widths() {
    let rng = &mut Rng::with_seed(2);
    let mut near = |edges: &[i64]| {
        (edges[rng.usize(..edges.len())] - rng.i64(0..=6)) * if rng.bool() { 1 } else { -1 }
    };
    let edges = [7, 1 << 20, 1 << 32, LONGEST_LEAP, 1 << 41, 1 << 46, 1 << 53, 1 << 59, VALUE];
    let pieces = column(ROWS, || [near(&edges[..4]), near(&edges[..4])]);
    for edges in [&edges[..5], &edges] {
        let [starts, targets] = [(); 2].map(|()| column(ROWS, || [near(edges), near(edges)]));
        on_plane(&pieces, &starts, &targets);
        on_plane(&[[1, 2]], &starts, &targets);
    }
}

/// Here the real optimum is a whole number, or nearly, which is where its rounding could matter,
/// and targets lie beside the rays where the best two moves change.
#[test]
fn sums_of_few_kinds_of_move() {
    let rng = &mut Rng::with_seed(3);
    for most in [1 << 41, VALUE] {
        let pieces = column(4 * ROWS, || piece(rng, LONGEST_LEAP.min(most / 8)));
        let target = |&[a, b]: &Pair| {
            let [first, second] = [(); 2].map(|()| size(rng, most / 4 / b));
            let second = [0, first, second, second][rng.usize(..4)];
            let [x, y] = if rng.bool() { [a, b] } else { [b, -a] };
            let [dx, dy] = [(); 2].map(|()| rng.i64(-1..=1) * [0, 1, a, b][rng.usize(..4)]);
            [first * b + second * x + dx, first * a + second * y + dy]
        };
        let targets: Vec<_> = pieces.iter().map(target).collect();
        on_plane(&pieces, &[[0, 0]], &targets);
    }
}

#[test]
fn ends_in_and_around_corners() {
    let rng = &mut Rng::with_seed(4);
    for (most, room, base) in [(6, 9, 1), (6, VALUE / 2, 0), (LONGEST_LEAP, VALUE / 2, 1)] {
        let pieces = column(ROWS, || piece(rng, most));
        let (mut shapes, mut ends) = (Vec::new(), [Vec::new(), Vec::new()]);
        for &[a, b] in &pieces {
            let sides = [(); 2].map(|()| wide::threshold(a, b) + size(rng, room));
            let rectangle = Shape::rectangle(sides[0], sides[1]).unwrap();
            shapes.push([Shape::PLANE, Shape::QUADRANT, rectangle, rectangle][rng.usize(..4)]);
            for end in &mut ends {
                end.push(sides.map(|side| {
                    let depth = rng.i64(0..=b);
                    base + if rng.bool() { depth } else { side - 1 - depth }
                }));
            }
        }
        check(
            Queries { pieces: &pieces, shapes: &shapes, starts: &ends[0], targets: &ends[1] },
            base,
        );
    }
}

#[test]
fn the_knight_between_all_squares_of_small_boards_and_far_corners() {
    let sides = [4, 5, 6, 7, 8, 9, 13, VALUE - 3, VALUE - 2, VALUE - 1, VALUE];
    let near_edges = |side: i64| (1..=side.min(4)).chain((side - 2).max(5)..=side);
    for (width, height) in sides.into_iter().flat_map(|width| sides.map(|height| (width, height))) {
        let squares: Vec<_> =
            near_edges(width).flat_map(|x| near_edges(height).map(move |y| [x, y])).collect();
        let starts = squares.repeat(squares.len());
        let targets: Vec<_> = squares.iter().flat_map(|&to| vec![to; squares.len()]).collect();
        let shapes = &[Shape::rectangle(width, height).unwrap()];
        let queries = Queries { pieces: &[[1, 2]], shapes, starts: &starts, targets: &targets };
        assert!(Knight::new(queries, 1).is_some());
        check(queries, 1);
    }
}

#[test]
fn only_rows_that_the_lanes_do_not_cover_are_deferred() {
    let strip = Shape::new(Some(3), None).unwrap();
    let cases = [
        ([1, 2], Shape::CHESS, [9, 1]),
        ([1, 2], Shape::QUADRANT, [1, VALUE + 1]),
        ([1, 2], Shape::PLANE, [i64::MIN, i64::MAX]),
        ([2, 3], Shape::CHESS, [1, 0]),
        ([2, 3], Shape::PLANE, [i64::MAX, i64::MIN]),
    ];
    for lanes in Lanes::all() {
        for (piece, shape, bad) in cases {
            let (mut targets, mut out) = ([[1, 1]; 70], [7; 70]);
            targets[66] = bad;
            let queries = Queries {
                pieces: &[piece],
                shapes: &[shape],
                starts: &[[1, 1]],
                targets: &targets,
            };
            assert!(distances_in(lanes, queries, 1, &mut out));
            assert_eq!(out, std::array::from_fn(|i| if i == 66 { DEFERRED } else { 0 }));
        }
        let queries = Queries {
            pieces: &[[1, 2], [0, 0], [1, LONGEST_LEAP + 1], [i64::MIN, 1], [0, 2]],
            shapes: &[strip, Shape::PLANE, Shape::PLANE, Shape::PLANE, strip],
            starts: &[[1, 1]],
            targets: &[[3, 5]],
        };
        let mut out = [0; 5];
        assert!(distances_in(lanes, queries, 1, &mut out));
        assert_eq!(out, [DEFERRED, DEFERRED, DEFERRED, DEFERRED, 3]);
    }
}
