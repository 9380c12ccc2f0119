//! Surveys of every kind of piece, against a plain search from every square.

use fastrand::Rng;
use leapers::{Board, Error, Method, Setting, Shape, Solver, SurveyTable, Unreachable, Wrap};

use crate::game::Game;
use crate::oracle::*;

fn compare(game: &Game, solver: &Solver) {
    let (squares, index) = (game.plain.open_squares(), |at| game.plain.index(at));
    let next: Vec<Vec<_>> =
        game.plain.squares().map(|at| game.next(at).into_iter().map(index).collect()).collect();
    let mut all = vec![Vec::new(); next.len()];
    for &from in &squares {
        let (mut distances, mut queue) = (vec![-1; next.len()], vec![index(from)]);
        distances[index(from)] = 0;
        for done in 0.. {
            let Some(&here) = queue.get(done) else { break };
            for &other in &next[here] {
                if distances[other] < 0 {
                    distances[other] = distances[here] + 1;
                    queue.push(other);
                }
            }
        }
        all[index(from)] = distances;
    }
    let distance = |from, to| -> i32 { all[index(from)][index(to)] };
    let joined = |one, other| distance(one, other) >= 0 && distance(other, one) >= 0;
    let is_first = |&&at: &&At| squares.iter().find(|&&other| joined(at, other)) == Some(&at);
    let finite = || all.iter().flatten().filter(|&&moves| moves > 0).map(|&moves| moves as u64);

    let (with_means, means) = solver.survey_with_means().unwrap();
    let moves: usize = squares.iter().map(|&at| next[index(at)].len()).sum();
    let expected =
        (squares.len() as u64, moves as u64, finite().count() as u64, finite().sum::<u64>().into());
    assert_eq!((means.squares, means.moves, means.pairs, means.total_distance), expected, "{game}");
    for row in [with_means, solver.survey().unwrap()] {
        let expected =
            (squares.iter().filter(is_first).count() as u64, finite().max().unwrap_or(0));
        assert_eq!((row.components, row.diameter), expected, "{game}");
        let (from, to) = row.farthest.unwrap();
        assert_eq!(distance((from.x, from.y), (to.x, to.y)) as u64, row.diameter, "{game}");
        assert_eq!(row.reason.is_some(), row.components > 1);
    }
}

#[test]
fn small_boards() {
    let mut rng = Rng::with_seed(61);
    for _ in 0..600 {
        let game = Game::random(&mut rng, 11);
        compare(&game, &game.solver());
    }
}

#[test]
fn boards_too_large_to_sweep_whole() {
    let mut rng = Rng::with_seed(62);
    let cases = [
        ("knight", 0, Wrap::None),
        ("knight", 30, Wrap::None),
        ("7,8", 1, Wrap::None),
        ("king", 45, Wrap::X),
        ("gnu", 0, Wrap::Both),
        ("horse", 15, Wrap::None),
        ("gold", 0, Wrap::Y),
        ("crab", 0, Wrap::Both),
        ("bishop", 20, Wrap::None),
        ("gold", 0, Wrap::None),
        ("silver", 4, Wrap::None),
        ("crab", 1, Wrap::None),
        ("queen", 0, Wrap::None),
        ("nightrider", 0, Wrap::None),
    ];
    for (piece, share, wrap) in cases {
        let plain = Plain::new(52, 43, |_| rng.u8(..100) < share);
        let game = Game::new(&piece.parse().unwrap(), plain, wrap);
        compare(&game, &game.solver().with_method(Method::Search));
    }
}

#[test]
fn riders_among_a_few_blocks() {
    let mut rng = Rng::with_seed(64);
    for piece in ["rook", "bishop", "queen", "archbishop", "fRbB+nN", "B2R", "DDN", "lance"] {
        for side in [9, 20, 34] {
            let plain = Plain::new(side, side + rng.i64(0..4), |_| rng.u8(..50) == 0);
            let game = Game::new(&piece.parse().unwrap(), plain, Wrap::None);
            compare(&game, &game.solver());
        }
    }
}

#[test]
fn displacements_on_wide_boards() {
    let mut rng = Rng::with_seed(63);
    let leapers = pieces(6).skip(1).map(|(a, b)| (format!("{a},{b}"), b + b.max(2 * a)));
    for (piece, least) in leapers.chain([("king".into(), 26)]) {
        for room in [0, 7] {
            let plain = Plain::empty(least + rng.i64(0..=room), least + rng.i64(0..=room));
            let game = Game::new(&piece.parse().unwrap(), plain, Wrap::None);
            compare(&game, &game.solver().with_method(Method::Formula));
        }
    }
}

/// Half of each total is the Wiener index: OEIS A292054 for the knight, and A292053 for the king.
#[test]
fn published_wiener_indices() {
    for (piece, index) in [("knight", 5804), ("king", 7560)] {
        let solver = Solver::for_moves(piece.parse().unwrap(), Shape::CHESS);
        assert_eq!(solver.survey_with_means().unwrap().1.total_distance, 2 * index);
    }
}

#[test]
fn the_reason_explains_all_the_components() {
    for (piece, side, blocks, components, reason) in [
        ("ferz", 9, &[][..], 2, Unreachable::Colour),
        ("fF", 9, &[], 81, Unreachable::OneWay),
        ("camel", 3, &[], 9, Unreachable::Edges),
        ("dabbaba", 9, &[], 4, Unreachable::CommonFactor),
        ("vR", 9, &[], 9, Unreachable::Lattice),
        ("shogi-pawn", 9, &[], 81, Unreachable::OneWay),
        ("ferz", 9, &[(5, 5)], 2, Unreachable::Colour),
        ("ferz", 9, &[(2, 2)], 3, Unreachable::Blocked),
        ("0,0", 2, &[], 4, Unreachable::NoMoves),
    ] {
        let board = Board::from(rectangle(side, side)).with_blocked(blocks.to_vec()).unwrap();
        let row = Solver::for_moves(piece.parse().unwrap(), board).survey().unwrap();
        assert_eq!((row.components, row.reason), (components, Some(reason)), "{piece}");
    }
}

#[test]
fn the_row_limit_is_met_before_the_rows_are_made() {
    let mut table = SurveyTable::new(Setting::default());
    table.add_pieces("..100,100").unwrap();
    assert!(matches!(table.add_boards("..100x100"), Err(Error::TooLarge(_))));
    assert!(table.boards().is_empty());
}
