//! Routes on open ground keep close to the rectangle of their ends, whichever method finds them.

use fastrand::Rng;
use leapers::big::{self, BigInt};
use leapers::{
    Board, Error, Grid, Method, Move, Moves, Route, Run, Shape, Solver, Square, View, Wrap,
};

use crate::oracle::{At, log_uniform, rectangle, signed, wide};

/// Each named piece that does not ride, and how many squares its routes may stray.
fn named_leapers() -> impl Iterator<Item = (&'static str, Moves, i128)> {
    Moves::named().filter_map(|(name, _)| {
        let piece: Moves = name.parse().unwrap();
        let longest = piece.iter().map(|one| one.step().x.abs().max(one.step().y.abs())).max()?;
        let allowed = if ["king", "wazir"].contains(&name) { 0 } else { 2 * longest };
        let rides = piece.iter().any(|one| matches!(one, Move::Ride { .. }));
        (!rides).then_some((name, piece, allowed.into()))
    })
}

/// How far a route gets outside the rectangle of its ends, before wrapping. A rectangle is convex,
/// so only the first and the last turn of each run count.
fn stray(route: &Route) -> i128 {
    let (mut here, mut squares) = (Square::new(0, 0), Vec::new());
    for run in route.runs().unwrap() {
        let net = run.moves.iter().fold(Square::new(0, 0), |sum, &step| sum + step);
        for mut square in [here, here + net * (run.repeat - 1)] {
            for &step in &run.moves {
                square = square + step;
                squares.push(square);
            }
        }
        here = here + net * run.repeat;
    }
    let beyond = |z: i128, end: i128| (z - end.max(0)).max(end.min(0) - z).max(0);
    squares.iter().map(|p| beyond(p.x, here.x).max(beyond(p.y, here.y))).max().unwrap_or(0)
}

/// Two squares of a board, often in one row or column, and often at an edge.
fn random_ends(rng: &mut Rng, side: i64) -> (At, At) {
    let mut coordinate = || match rng.u8(..4) {
        0 => 1 + rng.i64(0..3),
        1 => side - rng.i64(0..3),
        _ => rng.i64(1..=side),
    };
    let (from, to) = ((coordinate(), coordinate()), (coordinate(), coordinate()));
    (from, [to, to, (from.0, to.1), (to.0, from.1)][rng.usize(..4)])
}

/// Checks random routes of every named leaper, and returns the most runs in one.
fn check(board: &Board, side: i64, method: Method, routes: usize) -> usize {
    let (mut rng, mut most_runs, mut found, mut faults) = (Rng::with_seed(1), 0, 0, Vec::new());
    for (name, piece, allowed) in named_leapers() {
        let solver = Solver::new(piece, board.clone()).with_method(method);
        for _ in 0..routes {
            let (from, to) = random_ends(&mut rng, side);
            let route = match solver.route(from, to) {
                Ok(Some(route)) => route,
                Ok(None) => continue,
                Err(Error::Unsupported(_)) if method == Method::Gaussian => break,
                Err(error) => panic!("{name} from {from:?} to {to:?}: {error}"),
            };
            if stray(&route) > allowed {
                faults.push(format!("{name} from {from:?} to {to:?} by {}", stray(&route)));
            }
            (most_runs, found) = (most_runs.max(route.runs().unwrap().len()), found + 1);
        }
    }
    assert!(faults.is_empty(), "on {} by {method}, {found} routes: {faults:#?}", board.shape());
    assert!(found > 5 * routes, "only {found} routes");
    most_runs
}

#[test]
fn formulas_keep_close_and_compact_at_any_range() {
    for side in [30, 1000, 1_000_000_000_000_000_000] {
        let square = Board::from(rectangle(side, side));
        let wrapped = [Wrap::X, Wrap::Both].map(|wrap| square.clone().with_wrap(wrap).unwrap());
        for board in [Shape::PLANE.into(), square].into_iter().chain(wrapped) {
            let runs = check(&board, side, Method::Formula, 40);
            assert!(runs <= 20, "{runs} runs on {}", board.shape());
        }
        assert!(check(&Shape::PLANE.into(), side, Method::Gaussian, 8) <= 20);
    }
}

#[test]
fn searches_keep_close() {
    for side in [30, 150] {
        check(&rectangle(side, side).into(), side, Method::Search, 20);
    }
    // On this torus no piece needs to go round in order to change its colour.
    let torus = Board::from(rectangle(120, 120)).with_wrap(Wrap::Both).unwrap();
    check(&torus, 120, Method::Search, 10);
}

#[test]
fn a_block_elsewhere_changes_nothing() {
    for side in [40, 300, 1_000_000_000] {
        let board = Board::from(rectangle(side + 40, side + 40));
        check(&board.with_blocked([(side + 40, side + 40)]).unwrap(), side, Method::Auto, 10);
    }
}

#[test]
fn a_room_of_a_grid_is_open_ground() {
    let walled = Grid::from_fn(202, 202, |x, y| x == 201 || y == 201).unwrap();
    check(&walled.into(), 200, Method::Auto, 10);
}

#[test]
fn the_nearest_of_several_and_the_steps_of_a_map_keep_close() {
    let mut rng = Rng::with_seed(3);
    for (name, piece, allowed) in named_leapers() {
        let solver = Solver::new(piece, rectangle(60, 60));
        for _ in 0..10 {
            let ((from, to), (_, other)) = (random_ends(&mut rng, 60), random_ends(&mut rng, 60));
            let Some(nearest) = solver.nearest([from], [to, other]).unwrap() else { continue };
            // Out of a corner the antelope may need a little more.
            assert!(
                stray(&nearest) <= allowed * 5 / 4,
                "{name} from {from:?} to {to:?} or {other:?}"
            );

            let map = solver.map_to([to], View::default()).unwrap();
            let steps = std::iter::successors(Some(from.into()), |&here| map.step(here).unwrap());
            let squares: Vec<Square> = steps.collect();
            let moves = squares.windows(2).map(|pair| (pair[1] - pair[0]).map(i128::from));
            let stepped =
                Route::from_runs(wide(from), vec![Run { repeat: 1, moves: moves.collect() }]);
            // A step does not know where its route began, so a long leaper may drift a little further.
            assert!(stray(&stepped) <= allowed * 3 / 2, "{name} steps from {from:?} to {to:?}");
        }
    }
}

#[test]
fn the_king_walks_straight() {
    for method in [Method::Auto, Method::Formula, Method::Search] {
        let king = Solver::new("king".parse::<Moves>().unwrap(), Shape::CHESS).with_method(method);
        let route = king.route((1, 4), (8, 4)).unwrap().unwrap();
        assert!(route.squares().eq((1..=8).map(|x| wide((x, 4)))), "by {method}");
    }
    // Round a thin cylinder, every winding is as short as none.
    let ring = Board::from(Shape::new(Some(8), None).unwrap()).with_wrap(Wrap::X).unwrap();
    let route = Solver::new("king".parse::<Moves>().unwrap(), ring).route((1, 1), (1, 1_000_000));
    assert_eq!(route.unwrap().unwrap().runs().unwrap()[0].to_string(), "999999 x (0,1)");
}

#[test]
fn numbers_past_the_machines_get_the_same_order() {
    let mut rng = Rng::with_seed(2);
    for (name, piece, _) in named_leapers() {
        let small = Solver::new(piece.clone(), Shape::PLANE);
        let large = big::Solver::for_piece(piece.into(), Shape::PLANE);
        let (x, y) = (signed(&mut rng, 1 << 50), log_uniform(&mut rng, 1 << 50));
        let far = BigInt::from(10).pow(30);
        let route = large.route(&big::square(far.clone(), 0), &big::square(far + x, y)).unwrap();
        let printed = route.ok().map(|route| format!("{:?}", route.runs().unwrap()));
        let expected = small.route((0, 0), (x, y)).unwrap();
        assert_eq!(printed, expected.map(|route| format!("{:?}", route.runs().unwrap())), "{name}");
    }
}
