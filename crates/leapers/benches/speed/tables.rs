//! What a solver keeps for many queries. Times are on one thread, and include making the table.

use std::hint::black_box;

use fastrand::Rng;
use leapers::{Board, Grid, Method, Shape, Solver};

use crate::report::{pool, race, row};

type Pair = [i64; 2];

const ROWS: usize = 1_000_000;

/// Random pairs of free squares, as a column of starts and one of targets.
fn ends(board: &Board, rows: usize) -> [Vec<Pair>; 2] {
    let (mut rng, (width, height)) = (Rng::with_seed(1), board.shape().size().unwrap());
    [(); 2].map(|()| {
        let squares = std::iter::repeat_with(|| [rng.i64(1..=width), rng.i64(1..=height)]);
        squares.filter(|&square| board.admits(square)).take(rows).collect()
    })
}

fn batch(piece: &str, board: &Board, method: Method, ends: &[Vec<Pair>; 2]) -> Vec<i64> {
    let solver = Solver::for_moves(piece.parse().unwrap(), board.clone()).with_method(method);
    let mut out = vec![0; ends[0].len()];
    solver.distances(&ends[0], &ends[1], &mut out).unwrap();
    out
}

/// A queue from every square of a small board, and then a look-up for each row.
fn plain_table((a, b): (i64, i64), board: &Board, ends: &[Vec<Pair>; 2]) -> Vec<i64> {
    let (width, height) = board.shape().size().unwrap();
    let squares: Vec<_> = (1..=height).flat_map(|y| (1..=width).map(move |x| [x, y])).collect();
    let index = |[x, y]: Pair| ((y - 1) * width + x - 1) as usize;
    let moves = [(a, b), (b, a), (-a, b), (-b, a), (a, -b), (b, -a), (-a, -b), (-b, -a)];
    let next_to = |&[x, y]: &Pair| -> Vec<_> {
        let landings = moves.iter().map(|(dx, dy)| [x + dx, y + dy]);
        landings.filter(|&square| board.admits(square)).map(index).collect()
    };
    let next: Vec<_> = squares.iter().map(next_to).collect();
    let (mut table, mut queue) = (vec![-1i16; squares.len().pow(2)], Vec::new());
    for (start, distances) in table.chunks_mut(squares.len()).enumerate() {
        queue.clear();
        queue.push(start);
        distances[start] = 0;
        let mut head = 0;
        while let Some(&square) = queue.get(head) {
            head += 1;
            for &landing in &next[square] {
                if distances[landing] < 0 {
                    distances[landing] = distances[square] + 1;
                    queue.push(landing);
                }
            }
        }
    }
    let look_up = |(&from, &to)| table[index(from) * squares.len() + index(to)].into();
    ends[0].iter().zip(&ends[1]).map(look_up).collect()
}

/// Rooms of 32 x 32 squares behind thin walls, each open to the room above it or to its left.
fn maze(side: usize) -> Board {
    const ROOM: usize = 33;
    let opens_left = |x: usize, y: usize| {
        y < ROOM || x >= ROOM && Rng::with_seed((x / ROOM * side + y / ROOM) as u64).bool()
    };
    let is_wall = |x: usize, y: usize| match (x % ROOM, y % ROOM) {
        (0, 0) => true,
        (0, _) => !opens_left(x, y),
        (_, 0) => opens_left(x, y),
        _ => false,
    };
    Grid::from_fn(side, side, is_wall).unwrap().into()
}

fn compare(
    work: &str,
    ours: impl FnMut() -> Vec<i64> + Send,
    peer: &str,
    theirs: impl FnMut() -> Vec<i64> + Send,
) {
    let ((ours, found), (theirs, expected)) = pool(1).install(|| race(ours, theirs));
    assert!(found == expected, "{work}");
    row(work, ours, peer, theirs);
}

pub fn tables() {
    let small: [(_, Board); 2] = [("8x8", Shape::CHESS.into()), ("a maze of 49²", maze(49))];
    for (name, board) in small {
        let ends = ends(&board, ROWS);
        for (a, b) in [(1, 2), (3, 4)] {
            compare(
                &format!("10^6 pairs, {a},{b} on {name}"),
                || batch(&format!("{a},{b}"), &board, Method::Auto, &ends),
                "a queue from each square, then a table",
                || plain_table((a, b), &board, &ends),
            );
        }
    }
    for (piece, width) in [("1,2", 3), ("7,10", 18)] {
        let board = Shape::rectangle(width, 1_000_000_000).unwrap().into();
        let ends = ends(&board, ROWS);
        compare(
            &format!("10^6 pairs, {piece} on {width} x 10^9"),
            || batch(piece, &board, Method::Auto, &ends),
            "the formula for each row",
            || batch(piece, &board, Method::Formula, &ends),
        );
    }
    let board = maze(512);
    let pairs = ends(&board, 8000);
    for piece in ["knight", "wazir"] {
        compare(
            &format!("8,000 pairs, the {piece} in a maze of 512²"),
            || batch(piece, &board, Method::Auto, &pairs),
            "two waves for each row",
            || batch(piece, &board, Method::Search, &pairs),
        );
    }

    let (board, rows) = (Board::from(Shape::CHESS), 10_000);
    let [starts, targets] = ends(&board, rows);
    let singly = |method| {
        let solver = Solver::for_moves("antelope".parse().unwrap(), board.clone());
        let solver = black_box(solver.with_method(method));
        let distance = |(&from, &to)| solver.distance(from, to).unwrap().map_or(-1, |d| d as i64);
        starts.iter().zip(&targets).map(distance).collect()
    };
    compare(
        "10,000 single queries, 3,4 on 8x8",
        || singly(Method::Auto),
        "two waves for each",
        || singly(Method::Search),
    );
}
