//! Blocked squares, against plain search.

use std::collections::BTreeMap;

use fastrand::Rng;
use leapers::{
    Board, Cell, Method, Parity, Piece, Progress, Shape, Solver, Square, Unreachable, View,
};
use rayon::prelude::*;

use crate::oracle::*;

/// Pieces that leap within a tile, exactly a tile, and beyond one; some with a common factor.
const PIECES: [At; 18] = [
    (0, 0),
    (0, 1),
    (1, 1),
    (1, 2),
    (2, 3),
    (1, 3),
    (2, 4),
    (3, 7),
    (5, 8),
    (1, 8),
    (8, 8),
    (0, 8),
    (8, 9),
    (3, 10),
    (9, 16),
    (7, 24),
    (4, 27),
    (6, 27),
];

/// Compares a distance, a route and a count. `shift` takes the plain board's squares to the solver's.
fn check_pair(
    solver: &Solver,
    plain: &Plain,
    (from, to): (At, At),
    shift: i64,
    expected: (i64, &leapers::big::BigUint),
) {
    let piece = solver.piece().map(|piece| (piece.a(), piece.b())).unwrap();
    let ends @ (start, end) = ((from.0 + shift, from.1 + shift), (to.0 + shift, to.1 + shift));
    let setting = format!("{piece:?} on {}: {start:?} to {end:?}", solver.board().shape());
    assert_eq!(number(solver.distance(start, end)), expected.0, "{setting}");
    assert_eq!(&solver.count(start, end).unwrap().routes, expected.1, "{setting}");
    let route = solver.route(start, end).unwrap();
    assert_eq!(
        route.as_ref().map_or(-1, |route| *route.distance() as i64),
        expected.0,
        "{setting}"
    );
    if let Some(route) = route {
        let open = |square: Square<i128>| {
            plain.is_open((square.x as i64 - shift, square.y as i64 - shift))
        };
        replay(&route, piece, ends, open, usize::MAX / 2);
    }
}

fn check_map(
    solver: &Solver,
    plain: &Plain,
    (from, shift): (At, i64),
    view: View,
    expected: &[i64],
) {
    let map = solver.map((from.0 + shift, from.1 + shift), view).unwrap();
    for (at, &distance) in plain.squares().zip(expected) {
        let apart = (at.0 - from.0).abs().max((at.1 - from.1).abs()) as u64;
        let shown = view.moves.is_none_or(|most| distance as u64 <= most)
            && view.parity.is_none_or(|parity| distance % 2 == i64::from(parity == Parity::Odd));
        let cell = match distance {
            _ if view.window.is_some_and(|radius| apart > radius) => Cell::Hidden,
            _ if !plain.is_open(at) => Cell::Blocked,
            -1 if view.moves.is_none() => Cell::Unreachable,
            0.. if shown => Cell::Moves(distance as u64),
            _ => Cell::Hidden,
        };
        assert_eq!(
            map.get((at.0 + shift, at.1 + shift)),
            cell,
            "{} from {from:?} at {at:?}, {view:?}",
            solver.moves()
        );
    }
}

fn random_view(rng: &mut Rng) -> View {
    let parity = rng.choice([None, None, Some(Parity::Even), Some(Parity::Odd)]).unwrap();
    View {
        window: rng.bool().then(|| rng.u64(..20)),
        moves: rng.bool().then(|| rng.u64(..25)),
        parity,
    }
}

#[test]
fn random_grids_agree_with_search() {
    (0..700u64).into_par_iter().for_each(|seed| {
        let (mut rng, piece) = (Rng::with_seed(seed), PIECES[seed as usize % PIECES.len()]);
        let (most, percent) =
            (rng.choice([20, 70, 260]).unwrap(), rng.choice([1, 20, 45, 70]).unwrap());
        let (width, height) = (rng.i64(1..most), rng.i64(1..most));
        let from = (rng.i64(1..=width), rng.i64(1..=height));
        let plain = Plain::new(width, height, |at| at != from && rng.u8(..100) < percent);
        let (distances, counts, open) =
            (plain.distances(piece, from), plain.counts(piece, from), plain.open_squares());
        let listed = Board::from(rectangle(width, height))
            .with_blocked(plain.squares().filter(|&at| !plain.is_open(at)));
        let shift = -rng.i64(0..=1);
        let board = if seed % 5 == 0 { listed.unwrap() } else { plain.grid().into() }
            .with_base(1 + shift)
            .unwrap();
        for method in [Method::Auto, Method::Search] {
            let solver = solver(piece, board.clone()).with_method(method);
            for to in rng.choose_multiple(open.iter().copied(), 5) {
                check_pair(
                    &solver,
                    &plain,
                    (from, to),
                    shift,
                    (distances[plain.index(to)], &counts[plain.index(to)]),
                );
            }
            for view in [View::default(), random_view(&mut rng), random_view(&mut rng)] {
                check_map(&solver, &plain, (from, shift), view, &distances);
            }
            let mut shells = BTreeMap::new();
            distances
                .iter()
                .filter(|&&d| d >= 0)
                .for_each(|&d| *shells.entry(d as u64).or_default() += 1);
            assert_eq!(
                solver.histogram((from.0 + shift, from.1 + shift), View::default()).unwrap(),
                Vec::from_iter(shells)
            );
        }
    });
}

#[test]
fn large_grids_searched_on_two_threads_agree_with_search() {
    for (seed, piece) in (0..).zip([(1, 2), (5, 8), (3, 10), (4, 27)]) {
        let mut rng = Rng::with_seed(seed);
        let plain = Plain::new(1203, 701, |at| at != (3, 2) && rng.u8(..100) < 15);
        let (distances, open) = (plain.distances(piece, (3, 2)), plain.open_squares());
        let solver = solver(piece, plain.grid()).with_method(Method::Search);
        check_map(&solver, &plain, ((3, 2), 0), View::default(), &distances);
        for to in rng.choose_multiple(open, 12) {
            let route = solver.route((3, 2), to).unwrap();
            assert_eq!(
                route.as_ref().map_or(-1, |route| *route.distance() as i64),
                distances[plain.index(to)]
            );
            route.inspect(|route| {
                _ = replay(
                    route,
                    piece,
                    ((3, 2), to),
                    |s| plain.is_open((s.x as i64, s.y as i64)),
                    9999,
                )
            });
        }
    }
}

#[test]
fn blocked_squares_on_the_plane_agree_with_search_on_a_large_board() {
    (0..120u64).into_par_iter().for_each(|seed| {
        let (mut rng, piece) = (Rng::with_seed(seed), PIECES[seed as usize % 7]);
        let (from, percent) = ((120, 120), rng.choice([10, 60, 85]).unwrap());
        let central = |(x, y): At| (105..135).contains(&x) && (105..135).contains(&y);
        let plain = Plain::new(240, 240, |at| at != from && central(at) && rng.u8(..100) < percent);
        let blocks =
            plain.squares().filter(|&at| !plain.is_open(at)).map(|(x, y)| (x - 200, y - 200));
        let solver = solver(piece, Board::from(Shape::PLANE).with_blocked(blocks).unwrap());
        let (distances, counts) = (plain.distances(piece, from), plain.counts(piece, from));
        for to in rng.choose_multiple(plain.open_squares().into_iter().filter(|&at| central(at)), 6)
        {
            check_pair(
                &solver,
                &plain,
                (from, to),
                -200,
                (distances[plain.index(to)], &counts[plain.index(to)]),
            );
        }
        let view = View { window: Some(rng.u64(..20)), ..random_view(&mut rng) };
        check_map(&solver, &plain, (from, -200), view, &distances);
    });
}

#[test]
fn few_blocks_near_far_apart_ends_agree_with_a_whole_search() {
    (0..150u64).into_par_iter().for_each(|seed| {
        let (mut rng, piece) =
            (Rng::with_seed(seed), [(1, 2), (2, 3), (0, 1), (1, 1)][seed as usize % 4]);
        let (from, to) = if rng.bool() {
            ((9, 9), (9 + piece.1 * 1300, 9 + piece.0 * 30))
        } else {
            ((3, 2), (rng.i64(3000..4000), rng.i64(1..90)))
        };
        let mut near = |(x, y): At| (x + rng.i64(-3..=3), y + rng.i64(-3..=3));
        let blocks: Vec<_> =
            (0..25).flat_map(|_| [near(from), near(to), near((1500, 9))]).collect();
        let blocks = blocks.into_iter().filter(|&at| at != from && at != to && at.0.min(at.1) >= 1);
        let board = Board::from(rectangle(4100, 110)).with_blocked(blocks.clone()).unwrap();
        let expected =
            solver(piece, board.clone()).with_method(Method::Search).distance(from, to).unwrap();
        let route = solver(piece, board).route(from, to).unwrap();
        assert_eq!(route.as_ref().map(|route| *route.distance() as u64), expected, "seed {seed}");
        let blocks: Vec<_> = blocks.map(wide).collect();
        let open = |s: Square<i128>| {
            (1..=4100).contains(&s.x) && (1..=110).contains(&s.y) && !blocks.contains(&s)
        };
        route.inspect(|route| _ = replay(route, piece, (from, to), open, 9999));
    });
}

#[test]
fn blocked_squares_cost_nothing_or_a_detour_at_any_distance() {
    const FAR: i64 = 100_000_000_000_000_000;
    let knight =
        |blocks: Vec<At>| solver((1, 2), Board::from(Shape::PLANE).with_blocked(blocks).unwrap());
    let distance = |blocks| knight(blocks).answer((0, 0), (2 * FAR, FAR)).unwrap().distance;
    assert_eq!(distance(vec![(1, 2)]), Ok(FAR as u64));
    for on_the_only_route in [1, FAR / 3, FAR - 1] {
        assert_eq!(distance(vec![(2 * on_the_only_route, on_the_only_route)]), Ok(FAR as u64 + 2));
    }
    assert_eq!(distance(moves(1, 2)), Err(Unreachable::Blocked));
    assert_eq!(
        distance(moves(1, 2).into_iter().map(|(x, y)| (x + 2 * FAR, y + FAR)).collect()),
        Err(Unreachable::Blocked)
    );
}

#[test]
fn a_giant_piece_has_a_window_and_shells_among_blocks() {
    let piece = (100_000, 100_001);
    let (empty, view) = (solver(piece, Shape::PLANE), View { window: Some(3), ..View::default() });
    let blocked = solver(piece, Board::from(Shape::PLANE).with_blocked([(-7, 9)]).unwrap());
    assert_eq!(
        blocked.map((0, 0), view).unwrap().to_vec(),
        empty.map((0, 0), view).unwrap().to_vec()
    );
    // Far from any relation between the moves, the shells are those of the lattice Z^4.
    let shells = blocked.histogram((0, 0), View { moves: Some(3), ..View::default() }).unwrap();
    assert_eq!(shells, [(0, 1), (1, 8), (2, 32), (3, 88)]);
}

#[test]
fn surveys_agree_with_a_search_from_every_square() {
    (0..400u64).into_par_iter().for_each(|seed| {
        let mut rng = Rng::with_seed(seed);
        let (piece, percent) =
            ((rng.i64(0..5), rng.i64(0..10)), rng.choice([0, 0, 30, 100]).unwrap());
        let (width, height) = (rng.i64(1..22), rng.i64(1..22));
        let plain = Plain::new(width, if seed % 3 == 0 { width } else { height }, |_| {
            rng.u8(..100) < percent
        });
        let (mut components, mut diameter) = (0, 0);
        for from in plain.open_squares() {
            let distances = plain.distances(piece, from);
            components +=
                u64::from(distances.iter().position(|&d| d >= 0) == Some(plain.index(from)));
            diameter = diameter.max(*distances.iter().max().unwrap());
        }
        let pieces = [Piece::new(piece.0, piece.1).unwrap()];
        let row = leapers::survey(&pieces, &[plain.grid().into()], &Progress::default())
            .unwrap()
            .remove(0);
        assert_eq!(
            (row.components, row.diameter as i64, row.reason.is_some()),
            (components, diameter, components > 1)
        );
        let apart = row
            .farthest
            .map(|(from, to)| plain.distances(piece, (from.x, from.y))[plain.index((to.x, to.y))]);
        assert_eq!(apart, (components > 0).then_some(diameter));
    });
}
