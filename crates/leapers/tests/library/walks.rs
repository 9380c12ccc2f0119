//! Skipping along routes, filling arrays with them and comparing them, against adding up moves.

use fastrand::Rng;
use leapers::{Board, Error, Progress, Route, Run, Shape, Square, Wrap};

type Point = Square<i128>;

const SIDES: Point = Square::new(7, 5);

fn random_runs(rng: &mut Rng) -> Vec<Run> {
    let run = |rng: &mut Rng| {
        let moves = (0..rng.usize(1..5)).map(|_| Square::new(rng.i128(-9..9), rng.i128(-9..9)));
        Run { moves: moves.collect(), repeat: rng.i128(1..20) }
    };
    (0..rng.usize(..5)).map(|_| run(rng)).collect()
}

fn single_moves(runs: &[Run]) -> Vec<Point> {
    runs.iter().flat_map(|run| run.moves.repeat(run.repeat as usize)).collect()
}

fn route(runs: Vec<Run>, wrap: Wrap) -> Route {
    let shape = Shape::rectangle(SIDES.x as i64, SIDES.y as i64).unwrap();
    Route::from_runs(Square::new(1, 1), runs)
        .wrapped_on(&Board::from(shape).with_wrap(wrap).unwrap())
}

fn plain_squares(runs: &[Run], wrap: Wrap) -> Vec<Point> {
    let round = |z: i128, side, wraps| if wraps { (z - 1).rem_euclid(side) + 1 } else { z };
    let mut squares = vec![Square::new(1, 1)];
    for step in single_moves(runs) {
        let Square { x, y } = squares[squares.len() - 1] + step;
        squares.push(Square::new(round(x, SIDES.x, wrap.x()), round(y, SIDES.y, wrap.y())));
    }
    squares
}

#[test]
fn skipping_and_filling_reach_the_squares_of_single_moves() {
    let (mut rng, progress) = (Rng::with_seed(1), Progress::default());
    for wrap in [Wrap::None, Wrap::X, Wrap::Y, Wrap::Both].repeat(200) {
        let runs = random_runs(&mut rng);
        let (expected, route) = (plain_squares(&runs, wrap), route(runs, wrap));
        assert_eq!(route.squares().collect::<Vec<_>>(), expected);
        let (mut walk, mut reached) = (route.walk(), 0);
        while reached + 1 < expected.len() {
            let moves = rng.usize(..expected.len() - reached);
            if rng.bool() {
                walk.advance(moves as i128, &progress).unwrap();
            } else {
                let mut squares = vec![[0, 0]; moves];
                walk.fill(&mut squares).unwrap();
                let squares = squares.into_iter().map(|pair| Square::from(pair).map(i128::from));
                assert_eq!(squares.collect::<Vec<_>>(), expected[reached + 1..][..moves]);
            }
            reached += moves;
            assert_eq!(*walk.square(), expected[reached]);
        }
        assert!(walk.advance(1, &progress).is_err());
    }
}

#[test]
fn routes_match_by_their_squares_however_they_are_packed() {
    let (mut rng, progress) = (Rng::with_seed(2), Progress::default());
    for wrap in [Wrap::None, Wrap::Both].repeat(300) {
        let runs = random_runs(&mut rng);
        let mut moves = single_moves(&runs);
        if let (true, Some(changed)) = (rng.bool(), rng.choice(&mut moves)) {
            changed.x += [1, SIDES.x][rng.usize(..2)];
        }
        let loose = vec![Run { repeat: 1, moves }];
        let expected = plain_squares(&runs, wrap) == plain_squares(&loose, wrap);
        let found = route(runs, wrap).walk().matches(route(loose, wrap).walk(), &progress);
        assert_eq!(found, Ok(expected));
    }
}

#[test]
fn long_runs_are_compared_without_walking_them() {
    let [a, b] = [Square::new(1, 2), Square::new(2, 1)];
    let run = |repeat, moves: &[Point]| Run { repeat, moves: moves.to_vec() };
    let (turns, progress) = (10_i128.pow(18), Progress::default());
    let pairs = || route(vec![run(turns, &[a, b])], Wrap::None).walk();
    for (last, expected) in [(b, true), (a, false)] {
        let shifted = vec![run(1, &[a]), run(turns - 1, &[b, a]), run(1, &[last])];
        assert_eq!(pairs().matches(route(shifted, Wrap::None).walk(), &progress), Ok(expected));
    }
}

#[test]
fn filling_refuses_a_square_past_64_bits() {
    let runs = vec![Run { repeat: 20, moves: vec![Square::new(10_i128.pow(18), 0)] }];
    let outcome = route(runs, Wrap::None).walk().fill(&mut [[0, 0]; 20]);
    assert!(matches!(outcome, Err(Error::TooLarge(_))));
}

#[test]
fn skipping_far_round_a_ring_does_not_overflow() {
    let ring = Board::from(Shape::rectangle(10, 1).unwrap()).with_wrap(Wrap::X).unwrap();
    let (repeat, leap) = (10_i128.pow(30) - 1, 10_i128.pow(18) - 1);
    let runs = vec![Run { repeat, moves: vec![Square::new(leap, 0)] }];
    let mut walk = Route::from_runs(Square::new(1, 1), runs).wrapped_on(&ring).walk();
    walk.advance(repeat, &Progress::default()).unwrap();
    // Both numbers are -1 modulo 10, so the route goes one square on.
    assert_eq!(*walk.square(), Square::new(2, 1));
}
