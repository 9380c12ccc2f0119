//! Searches on one thread, corner to corner unless said.

use std::hint::black_box;

use fastrand::Rng;
use leapers::{Board, Grid, Method, Moves, Piece, Solver, View, Wrap};

use crate::baselines::{At, Field};
use crate::queue::{Mover, Padded};
use crate::report::{pool, race, row};

/// Random blocks, but none so near a corner or the centre as to shut it in.
fn scattered(side: i32, percent: u8) -> Field {
    let mut rng = Rng::with_seed(1);
    let spared = |z: i32| z < 3 || z >= side - 3 || z == side / 2;
    let blocked = (0..side * side)
        .map(|i| rng.u8(..100) < percent && !(spared(i % side) && spared(i / side)));
    Field { side, blocked: blocked.collect() }
}

/// A maze with one way between any two rooms, and walls too thick for a knight to leap.
fn maze(side: i32) -> Field {
    const ROOM: i32 = 32;
    const WALL: i32 = 2;
    let (rooms, mut rng) = (side / ROOM, Rng::with_seed(1));
    let in_wall = |z: i32| z % ROOM >= ROOM - WALL && z < side - WALL;
    let mut blocked: Vec<_> =
        (0..side * side).map(|i| in_wall(i % side) || in_wall(i / side)).collect();
    let (mut visited, mut trail) = (std::collections::HashSet::from([(0, 0)]), vec![(0, 0)]);
    while let Some(&(x, y)) = trail.last() {
        let fresh = |room: &At| {
            (0..rooms).contains(&room.0) && (0..rooms).contains(&room.1) && !visited.contains(room)
        };
        let doors: Vec<_> =
            [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].into_iter().filter(fresh).collect();
        let Some(next) = rng.choice(doors) else {
            trail.pop();
            continue;
        };
        let span = |one: i32, other: i32| one.min(other) * ROOM..(one.max(other) + 1) * ROOM - WALL;
        span(y, next.1).for_each(|row| {
            span(x, next.0).for_each(|column| blocked[(row * side + column) as usize] = false)
        });
        visited.insert(next);
        trail.push(next);
    }
    Field { side, blocked }
}

/// One piece on one board, prepared for both sides.
struct Contest {
    solver: Solver,
    mover: Mover,
    padded: Padded,
}

impl Contest {
    fn new(piece: &str, field: &Field, wrap: Wrap) -> Self {
        let (moves, side): (Moves, _) = (piece.parse().unwrap(), field.side as usize);
        let grid = Grid::from_fn(side, side, |x, y| field.blocked[y * side + x]).unwrap();
        let board = Board::from(grid).with_base(0).unwrap().with_wrap(wrap).unwrap();
        let longest = moves.iter().map(|one| one.step().x.abs().max(one.step().y.abs())).max();
        Self {
            mover: Mover::new(&moves, wrap),
            padded: Padded::new(field, longest.unwrap() as i32),
            solver: Solver::for_moves(moves, board),
        }
    }

    /// Times the distance from the first corner, `repeats` times over.
    fn race(&self, work: &str, to: At, repeats: u32) {
        let (solver, target) =
            (self.solver.clone().with_method(Method::Search), (to.0.into(), to.1.into()));
        let ours = || repeated(repeats, || solver.distance((0, 0), target));
        let theirs = || repeated(repeats, || self.padded.distance(&self.mover, (0, 0), to));
        let ((ours, found), (theirs, expected)) = pool(1).install(|| race(ours, theirs));
        assert!(found == Ok(expected) && expected.is_some(), "{work}");
        let work = format!("With `Method::Search`: {work}");
        row(&work, ours / f64::from(repeats), "a tuned queue", theirs / f64::from(repeats));
    }
}

fn repeated<T>(times: u32, job: impl Fn() -> T) -> T {
    for _ in 1..times {
        black_box(job());
    }
    job()
}

pub fn whole() {
    let empty = scattered(6000, 0);
    for piece in ["knight", "5,8", "20,41", "200,401"] {
        let contest = Contest::new(piece, &empty, Wrap::None);
        contest.race(&format!("{piece} on 6000²"), (5999, 5999), 1);
    }
    let leapers = ["king", "gnu", "horse", "gold"].map(|piece| (piece, 20));
    let riders = ["rook", "bishop", "queen", "nightrider"].map(|piece| [(piece, 20), (piece, 1)]);
    for (piece, percent) in leapers.into_iter().chain(riders.into_iter().flatten()) {
        let contest = Contest::new(piece, &scattered(4000, percent), Wrap::None);
        let work = format!("{piece} on 4000², {percent}% blocked");
        contest.race(&work, (3999, 3999), 1);
    }
    let torus = Contest::new("knight", &scattered(4000, 20), Wrap::Both);
    torus.race("knight to the centre of a 4000² torus, 20% blocked", (2000, 2000), 1);
    for side in [8, 49] {
        let contest = Contest::new("knight", &scattered(side, 20), Wrap::None);
        let work = format!("knight on {side}², 20% blocked");
        contest.race(&work, (side - 1, side - 1), 10_000);
    }
}

pub fn guided() {
    let fields = [
        ("1% blocked", scattered(4000, 1)),
        ("20% blocked", scattered(4000, 20)),
        ("a maze", maze(4000)),
    ];
    for (name, field) in fields {
        let Contest { solver, mover, padded } = Contest::new("knight", &field, Wrap::None);
        let (from, to) = ((0, 0), (3999, 3999));
        let peers: [(_, &(dyn Fn() -> _ + Sync)); 2] = [
            ("a tuned queue", &|| padded.distance(&mover, from, to)),
            ("pathfinding's astar", &|| field.crate_astar(from, to)),
        ];
        for (peer, theirs) in peers {
            // A solver that was kept would soon answer from a table.
            let fresh = || Solver::new(Piece::KNIGHT, solver.board().clone());
            let ours = || fresh().distance((0, 0), (3999, 3999));
            let ((ours, found), (theirs, expected)) = pool(1).install(|| race(ours, theirs));
            assert!(found == Ok(expected) && expected.is_some(), "{name}");
            row(&format!("One query on 4000², {name}"), ours, peer, theirs);
        }
    }
}

pub fn maps() {
    for (piece, percent) in [("knight", 0), ("knight", 20), ("king", 20), ("queen", 20)] {
        let Contest { solver, mover, padded } =
            Contest::new(piece, &scattered(4000, percent), Wrap::None);
        let ours = || solver.map((2000, 2000), View::default()).unwrap();
        let theirs = || padded.map(&mover, (2000, 2000));
        let ((ours, found), (theirs, expected)) = pool(1).install(|| race(ours, theirs));
        assert!(found.to_vec().into_iter().eq(expected));
        let work = format!("The {piece}'s map of 4000² from the centre, {percent}% blocked");
        row(&work, ours, "a tuned queue", theirs);
    }
}
