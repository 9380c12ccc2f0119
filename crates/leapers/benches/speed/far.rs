//! Blocked squares at any range, and laws of growth. Each time includes a new solver.

use fastrand::Rng;
use leapers::{Board, Piece, Shape, Solver, Wrap};

use crate::baselines::{At, Field};
use crate::queue::{Mover, Padded};
use crate::report::{race, row};

const SIDE: i64 = 2000;
const QUEUE: &str = "a tuned queue on 2000²";

type Blocks = Vec<(i64, i64)>;

/// The knight's only shortest route to `2·n,n` is blocked half-way, among 3,000 random blocks.
fn scattered(n: i64) -> Blocks {
    let mut rng = Rng::with_seed(1);
    let others = (1..3000).map(|_| (rng.i64(3..2 * n - 2), rng.i64(..).rem_euclid(2 * n)));
    others.chain([(n / 2 * 2, n / 2)]).collect()
}

/// A wall of so many squares, too thick to leap, across the route to `2·n,n`.
fn wall(squares: i64, n: i64) -> Blocks {
    (0..squares).map(|i| (n / 2 * 2 + i % 2, n / 2 - squares / 4 + i / 2)).collect()
}

fn knight(blocks: &Blocks) -> Solver {
    let board = Board::from(Shape::PLANE).with_blocked(blocks.iter().copied()).unwrap();
    Solver::new(Piece::KNIGHT, board)
}

fn distance(blocks: &Blocks, n: i64) -> u64 {
    knight(blocks).distance((0, 0), (2 * n, n)).unwrap().unwrap()
}

/// The knight's search from the corner of a board with these blocks, ready to be timed.
fn queue(blocks: &Blocks, to: At) -> impl Fn() -> Option<u64> + use<> {
    let mut blocked = vec![false; (SIDE * SIDE) as usize];
    blocks.iter().for_each(|(x, y)| blocked[(y * SIDE + x) as usize] = true);
    let padded = Padded::new(&Field { side: SIDE as i32, blocked }, 2);
    let knight = Mover::new(&Piece::KNIGHT.into(), Wrap::None);
    move || padded.distance(&knight, (0, 0), to)
}

pub fn blocks() {
    let (near, middling, far) = (SIDE / 2 - 1, 500_000, 500_000_000_000_000_000);
    let obstacles: [(&str, &dyn Fn(i64) -> Blocks); 2] =
        [("among 3,000 scattered blocks", &scattered), ("past a wall of 100", &|n| wall(100, n))];
    for (name, obstacle) in obstacles {
        let work = format!("The knight at 10^18, {name}");
        let [near_blocks, middling_blocks, far_blocks] = [near, middling, far].map(obstacle);
        let ours = || distance(&far_blocks, far);
        let ((time, moves), (theirs, fewer)) = race(ours, || distance(&middling_blocks, middling));
        assert!(moves > far as u64 && moves - far as u64 == fewer - middling as u64);
        row(&work, time, "the same at 10^6", theirs);

        let queue = queue(&near_blocks, (2 * near as i32, near as i32));
        let ((time, _), (theirs, expected)) = race(ours, queue);
        assert_eq!(Some(distance(&near_blocks, near)), expected);
        row(&work, time, QUEUE, theirs);
    }
    let [short, long] = [3000, 30_000].map(|squares| wall(squares, far));
    let ((time, _), (theirs, _)) = race(|| distance(&long, far), || distance(&short, far));
    row("The knight at 10^18, past a wall of 30,000", time, "a wall of 3,000", theirs);
}

pub fn growth() {
    let queue = queue(&Vec::new(), (SIDE as i32 - 1, SIDE as i32 - 1));
    for (radius, note) in [(10, "which shut it in"), (14, "at random")] {
        let around = (-radius..=radius).flat_map(|x| (-radius..=radius).map(move |y| (x, y)));
        let blocks = Rng::with_seed(1).choose_multiple(around.filter(|&at| at != (0, 0)), 440);
        let ((time, law), (theirs, _)) = race(|| knight(&blocks).growth((0, 0)).unwrap(), &queue);
        assert_eq!(law.at(1001) - law.at(1000), if radius == 10 { 0 } else { 28 });
        let work = format!("The knight's growth among 440 blocks within {radius}, {note}");
        row(&work, time, QUEUE, theirs);
    }
}
