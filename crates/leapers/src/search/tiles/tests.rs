//! The wave beside a plain queue, with each instruction set.

use std::collections::BTreeSet;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::*;
use crate::search::meet::Waves;
use crate::{Board, Grid, Progress, Wrap};

const PIECES: [&str; 25] = [
    "knight",
    "king",
    "wazir",
    "2,4",
    "20,41",
    "0,32",
    "31,33+0,1",
    "1,300",
    "gold",
    "shogi-knight",
    "only 3,1 -2,0 0,-17",
    "horse",
    "nA",
    "8-way-no-corners",
    "1,1 via 0,1",
    "2,40 via 2,0 0,33 + moa",
    "nZ+fW",
    "rook",
    "queen",
    "nightrider",
    "R3",
    "fRF",
    "BnN",
    "DD",
    "(1,40)3",
];

/// The distance of each square that has a route.
pub fn plain(graph: &Graph, sources: &[Point]) -> FxHashMap<Point, u64> {
    let mut distances: FxHashMap<_, _> = sources.iter().map(|&source| (source, 0)).collect();
    let mut queue = std::collections::VecDeque::from(sources.to_vec());
    while let Some(square) = queue.pop_front() {
        let distance = distances[&square] + 1;
        graph.landings(square, |next, _| {
            distances.entry(next).or_insert_with(|| {
                queue.push_back(next);
                distance
            });
        });
    }
    distances
}

fn random_board(rng: &mut Rng) -> Board {
    let (width, height) = match rng.u8(..6) {
        0 => (rng.usize(1..10), rng.usize(1..10)),
        1 => (rng.usize(1..6), rng.usize(250..400)),
        2 => (rng.usize(250..400), rng.usize(1..6)),
        3 => (rng.usize(30..70), rng.usize(125..135)),
        _ => (rng.usize(1..80), rng.usize(1..50)),
    };
    let wrap = [Wrap::None, Wrap::None, Wrap::X, Wrap::Y, Wrap::Both][rng.usize(..5)];
    // On an empty torus a ride may pass every square, and the plain queue takes quadratic time.
    let fewest = if wrap == Wrap::Both && width * height > 400 { 5 } else { 0 };
    let percent = [fewest, 5, 25][rng.usize(..3)];
    let blocked: Vec<_> = (0..width * height).map(|i| i > 0 && rng.u8(..100) < percent).collect();
    let grid = Grid::from_fn(width, height, |x, y| blocked[y * width + x]).unwrap();
    Board::from(grid).with_wrap(wrap).unwrap()
}

struct Case {
    graph: Graph,
    sources: Vec<Point>,
    direction: Direction,
    expected: FxHashMap<Point, u64>,
}

fn random_case(piece: &str, rng: &mut Rng) -> Case {
    let graph = Graph::new(piece.parse().unwrap(), random_board(rng));
    let board = graph.board();
    let open: Vec<_> = board.bounds().points_from(0).filter(|&p| board.is_open(p)).collect();
    let count = [1, 1, 2, 5][rng.usize(..4)];
    let sources: Vec<_> = (0..count).map(|_| open[rng.usize(..open.len())]).collect();
    let (direction, expected) = if rng.bool() {
        (Direction::Forward, plain(&graph, &sources))
    } else {
        (Direction::Backward, plain(graph.reversed(), &sources))
    };
    Case { graph, sources, direction, expected }
}

/// Runs a wave to its end, checks all that it says, and notes the ways in which it spread.
fn check(case: &Case, lanes: Lanes, ways: &mut BTreeSet<&str>) {
    let Case { graph, sources, direction, expected } = case;
    let (bounds, mut levels) = (graph.board().bounds(), FxHashMap::default());
    let tiling = &Tiling { lanes, ..Tiling::new(graph, bounds, sources).unwrap() };
    let start = |record| {
        let mut wave = Wave::new(tiling, *direction, record).unwrap();
        wave.start(sources).unwrap();
        wave
    };
    let mut note = |wave: &Wave| {
        let before = levels.len();
        wave.for_each(|spot| assert_eq!(levels.insert(tiling.square(spot), wave.level()), None));
        assert_eq!(wave.size(), (levels.len() - before) as u64);
        let (tiled, stepped) = (!wave.frontier.patches.is_empty(), !wave.frontier.spots.is_empty());
        let (rides, wraps) = (!graph.rides().is_empty(), !graph.board().is_flat());
        let seen = [
            ("pulled leaps", tiled && !rides),
            ("pulled lame leaps", tiled && !rides && graph.leaps().is_empty()),
            ("steps", stepped && wave.level() > 1),
            ("steps across a seam", stepped && tiled && wraps && !rides),
            ("stepped rides", stepped && wave.level() > 1 && graph.leaps().is_empty() && rides),
            ("rides", tiled && graph.leaps().is_empty() && rides && !wraps),
            ("wrapped rides", tiled && graph.leaps().is_empty() && rides && wraps),
            ("transposed", tiled && tiling.frame.transposed),
            ("common factor", tiled && tiling.frame.lattice.factor > 1),
        ];
        ways.extend(seen.into_iter().filter(|&(_, ran)| ran).map(|(way, _)| way));
    };
    let (mut by_levels, idle) = (start(Record::Nothing), Progress::idle());
    note(&by_levels);
    while by_levels.advance(idle).unwrap() {
        note(&by_levels);
    }
    let case = format!("{} on {} {}", graph.moves(), graph.board().shape(), graph.board().wrap());
    assert!(levels == *expected, "{case}");

    // Left to run, a wave steps through many levels at once.
    let [mut mapped, mut traced] = [Record::Distances(bounds), Record::Steps].map(start);
    mapped.run_to(u64::MAX, idle).unwrap();
    traced.run_to(u64::MAX, idle).unwrap();
    assert_eq!(mapped.level(), by_levels.level(), "{case}");
    let field = mapped.take_field().unwrap();
    let levels = traced.levels();
    let is_at =
        |square, level| levels.holds(tiling.frame.place(tiling.spot(square).unwrap()), level);
    for (index, square) in bounds.points_from(0).enumerate() {
        let distance = expected.get(&square).copied();
        assert_eq!(field.distance(index), distance, "{case}");
        assert!(distance.is_none_or(|d| is_at(square, d) && !is_at(square, d + 1)));
    }
}

#[test]
fn a_field_widens_when_a_level_passes_16_bits() {
    // The king's levels on the wider strip are pulled, and on the narrower one stepped.
    for width in [1, 30] {
        let shape = crate::Shape::rectangle(width, 66_000).unwrap();
        let graph = Graph::new("king".parse().unwrap(), shape.into());
        let bounds = graph.board().bounds();
        let tiling = Tiling::whole(&graph, bounds).unwrap();
        let mut wave = Wave::new(&tiling, Direction::Forward, Record::Distances(bounds)).unwrap();
        wave.start(&[bounds.min]).unwrap();
        wave.run_to(u64::MAX, Progress::idle()).unwrap();
        let field = wave.take_field().unwrap();
        for row in [0, 1, 65_533, 65_534, 65_535, 65_536, 65_999] {
            assert_eq!(field.distance(row * width as usize), Some(row as u64));
        }
    }
}

#[test]
fn every_way_of_spreading_agrees_with_a_plain_queue() {
    let (mut rng, pieces) = (Rng::with_seed(1), PIECES.into_iter().cycle().take(10 * PIECES.len()));
    let cases: Vec<_> = pieces.map(|piece| random_case(piece, &mut rng)).collect();
    for lanes in Lanes::all() {
        let mut ways = BTreeSet::new();
        cases.iter().for_each(|case| check(case, lanes, &mut ways));
        assert_eq!(ways.len(), 9, "{:?} ran only {ways:?}", lanes.name());
    }
}

#[test]
fn waves_that_are_used_again_agree_with_a_plain_queue() {
    let (mut rng, idle) = (Rng::with_seed(2), Progress::idle());
    for piece in PIECES.into_iter().cycle().take(3 * PIECES.len()) {
        let graph = Graph::new(piece.parse().unwrap(), random_board(&mut rng));
        let (board, bounds) = (graph.board(), graph.board().bounds());
        let open: Vec<_> = bounds.points_from(0).filter(|&p| board.is_open(p)).collect();
        let tiling = Tiling::whole(&graph, bounds).unwrap();
        let mut waves = Waves::new(&graph, &tiling, Record::Nothing).unwrap();
        for _ in 0..4 {
            let squares = [(); 5].map(|()| open[rng.usize(..open.len())]);
            let (end, direction) =
                (squares[0], [Direction::Forward, Direction::Backward][rng.usize(..2)]);
            let is_forward = direction == Direction::Forward;
            let known = plain(if is_forward { &graph } else { graph.reversed() }, &[end]);
            let expected = squares.map(|square| known.get(&square).copied());
            assert_eq!(
                waves.distances(direction, end, &squares, idle).unwrap(),
                expected,
                "{graph:?}"
            );
            for (other, expected) in squares.into_iter().zip(expected) {
                let (from, to) = if is_forward { (end, other) } else { (other, end) };
                assert_eq!(waves.meet(&[from], &[to], idle).unwrap(), expected, "{graph:?}");
            }
        }
    }
}

#[test]
fn a_ride_that_winds_round_a_torus_overflows_the_queue() {
    let board = Board::from(crate::Shape::rectangle(301, 200).unwrap()).with_wrap(Wrap::Both);
    let graph = Graph::new("only 1,1 (ridden)".parse().unwrap(), board.unwrap());
    let (bounds, idle) = (graph.board().bounds(), Progress::idle());
    let tiling = Tiling::whole(&graph, bounds).unwrap();
    let mut wave = Wave::new(&tiling, Direction::Forward, Record::Nothing).unwrap();
    for start in [bounds.min, bounds.max] {
        wave.clear();
        wave.start(&[start]).unwrap();
        assert!(wave.advance(idle).unwrap());
        assert!(!wave.frontier.patches.is_empty() && !wave.frontier.spots.is_empty());
        assert_eq!(wave.size(), 301 * 200 - 1);
        assert!(!wave.advance(idle).unwrap());
    }
}

#[test]
fn a_thin_board_takes_about_a_bit_a_square() {
    for (width, height) in [(1, 1_000_000), (1_000_000, 1), (1000, 1000)] {
        let shape = crate::Shape::rectangle(width, height).unwrap();
        let graph = Graph::new("king".parse().unwrap(), shape.into());
        let tiling = Tiling::whole(&graph, graph.board().bounds()).unwrap();
        assert!(tiling.open.len() * 32 < 1_100_000, "{shape}");
    }
}
