//! The formulas for pieces other than one leaper. Times are for one query on one thread.

use std::hint::black_box;

use fastrand::Rng;
use leapers::{Board, Method, Moves, Shape, Solver, Wrap};

use crate::report::{pool, race, row};

const ROWS: usize = 1 << 14;
const HUGE: i64 = 1_000_000_000_000_000_000;
const UNIONS: [&str; 6] = ["king", "gnu", "bison", "wizard", "fiveleaper", "root-50"];

fn piece(name: &str) -> Moves {
    name.parse().unwrap()
}

fn solver(name: &str, board: impl Into<Board>) -> Solver {
    Solver::for_moves(piece(name), board).with_method(Method::Formula)
}

fn rectangle(width: i64, height: i64) -> Board {
    Shape::rectangle(width, height).unwrap().into()
}

/// Times two jobs, each of which answers `queries` queries.
fn compare(
    work: &str,
    ours: impl FnMut() + Send,
    peer: &str,
    theirs: impl FnMut() + Send,
    queries: usize,
) {
    let ((ours, ()), (theirs, ())) = pool(1).install(|| race(ours, theirs));
    row(work, ours / queries as f64, peer, theirs / queries as f64);
}

/// Random pairs of squares up to 10^9.
fn batch(solver: Solver) -> impl FnMut() + Send {
    let mut rng = Rng::with_seed(1);
    let mut squares = || (0..ROWS).map(|_| [0, 1].map(|_| rng.i64(1..=1_000_000_000))).collect();
    let (starts, targets, mut out): (Vec<_>, Vec<_>, _) = (squares(), squares(), vec![0; ROWS]);
    move || solver.distances(&starts, &targets, black_box(&mut out)).unwrap()
}

fn one(solver: Solver, to: (i64, i64)) -> impl FnMut() + Send {
    move || _ = black_box(solver.distance(black_box((1, 1)), to).unwrap())
}

pub fn unions() {
    for name in UNIONS {
        let (ours, leaper) =
            (batch(solver(name, Shape::PLANE)), batch(solver("3,8", Shape::PLANE)));
        compare(&format!("Plane, a batch for the {name}"), ours, "the piece 3,8", leaper, ROWS);
    }
    let (board, plane) = (solver("gnu", Shape::QUADRANT), solver("gnu", Shape::PLANE));
    compare("Quadrant, a batch for the gnu", batch(board), "the plane", batch(plane), ROWS);

    let to = (987_654_321, 123_456_789);
    for name in UNIONS {
        let moves = piece(name);
        let fresh = move || one(Solver::for_moves(moves.clone(), Shape::PLANE), to)();
        let prepared = one(solver(name, Shape::PLANE), to);
        compare(&format!("Plane, the {name}'s first query"), fresh, "a later one", prepared, 1);
    }
    for name in UNIONS {
        let across = |side| one(solver(name, rectangle(side, side)), (side, side));
        let work = format!("Corner to corner on 10^18, the {name}");
        compare(&work, across(HUGE), "on 10^6", across(1_000_000), 1);
    }
    let along = |length| one(solver("gnu", rectangle(4, length)), (2, length));
    compare("End to end on 4 x 10^18, the gnu", along(HUGE), "on 4 x 10^6", along(1_000_000), 1);
}

pub fn wrapped() {
    for (name, height) in [("gnu", HUGE), ("gnu", 7), ("31415926535,271828182846", HUGE)] {
        let torus = rectangle(HUGE, height).with_wrap(Wrap::Both).unwrap();
        let to = (HUGE / 3, height / 2);
        let (ours, flat) = (one(solver(name, torus), to), one(solver(name, Shape::PLANE), to));
        let height = if height == HUGE { "10^18".into() } else { height.to_string() };
        compare(&format!("Torus of 10^18 x {height}, {name}"), ours, "the plane", flat, 1);
    }
}

pub fn riders() {
    let boards = [("plane", Shape::PLANE), ("quadrant", Shape::QUADRANT)];
    for (name, board) in [("queen", 1), ("bishop", 1), ("nightrider", 0), ("BWDHN", 0)] {
        let (place, shape) = boards[board];
        let (ours, leaper) = (batch(solver(name, shape)), batch(solver("3,8", shape)));
        compare(&format!("A batch for {name} on the {place}"), ours, "the piece 3,8", leaper, ROWS);
    }
}
