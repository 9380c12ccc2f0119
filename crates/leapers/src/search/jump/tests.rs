//! The jump search beside a plain queue.

use fastrand::Rng;

use super::*;
use crate::search::tiles::tests::plain;
use crate::{Board, Grid, Shape, Wrap};

const PIECES: [&str; 10] = [
    "4-way",
    "8-way",
    "8-way-no-corners",
    "0,1 + 1,1 via 0,1",
    "ferz",
    "1,1 via 0,1 1,0",
    "W + only 1,1 -1,-1",
    "vW + F",
    "sW",
    "W + only 1,1 via 0,1 + only -1,-1 via -1,0",
];

fn graph(piece: &str, board: impl Into<Board>) -> Graph {
    Graph::new(piece.parse().unwrap(), board.into())
}

/// Scattered blocks, and rectangles that may part the board.
fn random_grid(rng: &mut Rng) -> Grid {
    let (width, height) = match rng.u8(..4) {
        0 => (rng.usize(1..8), rng.usize(1..8)),
        1 => (rng.usize(260..300), rng.usize(1..12)),
        2 => (rng.usize(1..12), rng.usize(260..300)),
        _ => (rng.usize(8..50), rng.usize(8..50)),
    };
    let percent = [0, 1, 10, 25, 40][rng.usize(..5)];
    let scattered: Vec<_> = (0..width * height).map(|_| rng.u8(..100) < percent).collect();
    let mut side =
        |length: usize| Some(rng.usize(..length)).map(|z| z..z + rng.usize(1..20)).unwrap();
    let walls: Vec<_> = (0..width * height / 300).map(|_| (side(width), side(height))).collect();
    let is_wall = |x, y| walls.iter().any(|(xs, ys)| xs.contains(&x) && ys.contains(&y));
    Grid::from_fn(width, height, |x, y| x + y > 0 && (scattered[y * width + x] || is_wall(x, y)))
        .unwrap()
}

#[test]
fn distances_agree_with_a_plain_queue() {
    let (mut rng, mut cut_off) = (Rng::with_seed(1), 0);
    for piece in PIECES.into_iter().cycle().take(30 * PIECES.len()) {
        let graph = graph(piece, random_grid(&mut rng));
        assert!(Jumps::suits(&graph), "{piece}");
        let (board, jumps) = (graph.board(), Jumps::new(&graph, Progress::idle()).unwrap());
        let free: Vec<_> = board.bounds().points_from(0).filter(|&p| board.is_open(p)).collect();
        for _ in 0..3 {
            let from = free[rng.usize(..free.len())];
            let expected = plain(&graph, &[from]);
            for to in (0..60).map(|_| free[rng.usize(..free.len())]) {
                let expected = expected.get(&to).map_or(-1, |&distance| distance as i64);
                let found = jumps.distance(from, to, &mut u64::MAX.clone()).unwrap();
                assert_eq!(found, Some(expected), "{piece} on {}: {from} to {to}", board.shape());
                cut_off += usize::from(expected < 0);
            }
        }
    }
    assert!((5_000..40_000).contains(&cut_off), "{cut_off}");
}

#[test]
fn a_winding_corridor_passes_16_bits_in_few_stops() {
    // Every second row is a wall, with a gap at each end in turn.
    let (width, rows) = (400, 399);
    let is_wall = |x, y: usize| y % 2 == 1 && x != if y % 4 == 1 { width - 1 } else { 0 };
    let graph = graph("4-way", Grid::from_fn(width, rows, is_wall).unwrap());
    let jumps = Jumps::new(&graph, Progress::idle()).unwrap();
    let (from, to, mut budget) = (Point::new(1, 1), Point::new(1, rows as i128), 2000);
    assert_eq!(jumps.distance(from, to, &mut 10), Ok(None));
    assert_eq!(jumps.distance(from, to, &mut budget), Ok(Some(200 * 399 + 398)));
    assert!(budget > 0);
}

#[test]
fn each_component_has_landmarks() {
    // Two rooms. A wall parts each, with a gap in the room's first row.
    let is_wall = |x: usize, y: usize| y == 60 || x == 30 && !y.is_multiple_of(61);
    let graph = graph("4-way", Grid::from_fn(61, 121, is_wall).unwrap());
    let jumps = Jumps::new(&graph, Progress::idle()).unwrap();
    for row in [58, 118] {
        let (from, to) = (Point::new(1, row), Point::new(61, row));
        let [start, target] = [from, to].map(|end| jumps.cells[jumps.layout.0.index(end)][0]);
        // The empty board's bound is 60.
        assert!(landmarks::bound(&start, &target) > 100);
        let expected = plain(&graph, &[from])[&to] as i64;
        assert_eq!(jumps.distance(from, to, &mut 1000), Ok(Some(expected)));
    }
}

#[test]
fn other_pieces_and_boards_do_not_suit() {
    for piece in ["knight", "gold", "rook", "0,2", "0,0"] {
        assert!(!Jumps::suits(&graph(piece, Shape::CHESS)), "{piece}");
    }
    assert!(!Jumps::suits(&graph("king", Shape::QUADRANT)));
    assert!(!Jumps::suits(&graph("king", Board::from(Shape::CHESS).with_wrap(Wrap::X).unwrap())));
}
