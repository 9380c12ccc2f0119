//! Blocked squares on wrapped boards that are far too large to search.

use fastrand::Rng;
use leapers::limits::VALUE;
use leapers::{Board, Method, Moves, Progress, Solver, Square, Unreachable, Wrap};

use crate::oracle::{At, log_uniform, rectangle};

fn solver(piece: &str, shape: &str, wrap: Wrap, blocks: impl IntoIterator<Item = At>) -> Solver {
    let board = Board::from(shape.parse::<leapers::Shape>().unwrap()).with_wrap(wrap).unwrap();
    Solver::new(piece.parse::<Moves>().unwrap(), board.with_blocked(blocks).unwrap())
}

fn searched(solver: Solver, from: At, to: At) -> Result<u64, Unreachable> {
    let answer = solver.answer(from, to).unwrap();
    assert_eq!(answer.method, Method::Search);
    answer.distance
}

#[test]
fn riders_get_round_a_block() {
    let rook = |blocks: &[At]| solver("rook", "8xinf", Wrap::X, blocks.to_vec());
    assert_eq!(searched(rook(&[(3, 1)]), (1, 1), (5, 1)), Ok(1));
    assert_eq!(searched(rook(&[(1, 5)]), (1, 1), (1, 9)), Ok(3));
    let wall: Vec<_> = (1..=8).map(|x| (x, 5)).collect();
    assert_eq!(searched(rook(&wall), (1, 1), (1, 9)), Err(Unreachable::Blocked));
    let lance = solver("lance", "plane", Wrap::None, [(0, 5000)]);
    assert_eq!(searched(lance, (0, 0), (0, 10_000)), Err(Unreachable::Blocked));
    let lance = solver("lance", "8xinf", Wrap::X, [(1, 5000)]);
    assert_eq!(searched(lance, (1, 1), (1, 10_000)), Err(Unreachable::Blocked));
}

#[test]
fn leapers_get_round_walls_or_are_cut_off() {
    // The empty board's route is one step left and 999,999 up, which takes an even 500,000 leaps.
    let knight = solver("knight", "1e6", Wrap::X, [(1_000_000, 3)]);
    assert_eq!(searched(knight, (1, 1), (1_000_000, 1_000_000)), Ok(500_000));

    let wall = |gap: i64| (1..=8).filter(move |&x| x != gap).map(|x| (x, VALUE / 2));
    let wazir = |gap| searched(solver("wazir", "8xinf", Wrap::X, wall(gap)), (1, 1), (1, VALUE));
    assert_eq!((wazir(7), wazir(0)), (Ok(VALUE as u64 + 3), Err(Unreachable::Blocked)));

    // Along a ring, one wall sends the king the long way round, and two shut it in.
    let walls =
        |xs: &[i64]| xs.iter().flat_map(|&x| (1..=5).map(move |y| (x, y))).collect::<Vec<_>>();
    for wrap in [Wrap::X, Wrap::Both] {
        let king = |xs| searched(solver("king", "1e12x5", wrap, walls(xs)), (1, 1), (1001, 1));
        assert_eq!(king(&[500]), Ok(1_000_000_000_000 - 1000));
        assert_eq!(king(&[500, 500_000_000_000]), Err(Unreachable::Blocked));
    }
}

#[test]
fn a_detour_at_an_end_is_proved_among_countless_copies() {
    let blocks = [(99, 2), (100, 2), (101, 2)];
    let king = solver("king", "1e6xinf", Wrap::X, blocks);
    assert_eq!(searched(king, (100, 1), (100, VALUE)), Ok(VALUE as u64));
}

/// Blocks squares of one route after another, and checks Bellman's equation at both ends.
#[test]
fn leapers_are_always_answered_and_meet_bellmans_equations() {
    let pieces =
        ["knight", "wazir", "king", "zebra", "gnu", "camel", "crab", "silver", "horse", "R2"];
    let (mut rng, mut routes) = (Rng::with_seed(1), 0);
    for case in 0..60 {
        let piece: Moves = pieces[case % pieces.len()].parse().unwrap();
        let sides = (1 + log_uniform(&mut rng, VALUE - 1), rng.i64(1 << 40..=VALUE));
        let wrap = [Wrap::X, Wrap::Y, Wrap::Both][rng.usize(..3)];
        let mut board = Board::from(rectangle(sides.0, sides.1)).with_wrap(wrap).unwrap();
        let [from, to] = [(); 2].map(|()| Square::new(rng.i64(1..=sides.0), rng.i64(1..=sides.1)));
        let setting = format!("{piece} on {sides:?}, wrap {wrap}: {from} to {to}");
        for _ in 0..3 {
            let solver = Solver::new(piece.clone(), board.clone());
            let route = solver.route(from, to).unwrap_or_else(|error| panic!("{setting}: {error}"));
            let Some(route) = route else { break };
            let (moves, mut walk) = (*route.distance(), route.walk());
            let played = [1, moves / 2, moves - 1][rng.usize(..3)];
            walk.advance(played, &Progress::default()).unwrap();
            board = board.with_blocked([walk.square()]).unwrap();
        }
        let solver = Solver::new(piece.clone(), board.clone());
        let distance = |from, to| {
            solver.distance(from, to).unwrap_or_else(|error| panic!("{setting}: {error}"))
        };
        // No move of these pieces goes further than three squares.
        let around = |end: Square| {
            let round =
                |z: i64, side: i64, wraps| if wraps { (z - 1).rem_euclid(side) + 1 } else { z };
            let near = (0..49).map(move |i| end + Square::new(i / 7 - 3, i % 7 - 3));
            near.map(move |p| {
                Square::new(round(p.x, sides.0, wrap.x()), round(p.y, sides.1, wrap.y()))
            })
            .filter(|&square| board.admits(square))
        };
        let later =
            around(from).filter(|&p| distance(from, p) == Some(1)).filter_map(|p| distance(p, to));
        let earlier =
            around(to).filter(|&p| distance(p, to) == Some(1)).filter_map(|p| distance(from, p));
        let expected = distance(from, to).map(|moves| moves - 1);
        assert_eq!([later.min(), earlier.min()], [expected; 2], "{setting}");
        routes += usize::from(expected.is_some());
    }
    assert!(routes >= 35, "{routes} routes");
}
