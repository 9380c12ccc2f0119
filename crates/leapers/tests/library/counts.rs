//! Counts of shortest routes, and the routes themselves, for every kind of piece.

use std::collections::BTreeSet;

use fastrand::Rng;
use leapers::big::BigUint;
use leapers::{Board, Error, Method, Moves, Shape, Solver, Square, Wrap};

use crate::game::{Game, random_moves};
use crate::oracle::*;

fn solver_for(piece: &str, board: impl Into<Board>) -> Solver {
    Solver::for_moves(piece.parse().unwrap(), board)
}

#[test]
fn counts_and_lists_agree_with_plain_search() {
    let (mut rng, mut listed) = (Rng::with_seed(41), 0);
    for round in 0..1500 {
        let game = Game::random(&mut rng, if round % 30 == 0 { 70 } else { 9 });
        let method = [Method::Auto, Method::Search][round % 2];
        let (solver, from) = (game.solver().with_method(method), game.random_square(&mut rng));
        let (counts, distances) = (game.counts(from), game.distances(&[from]));
        let next: Vec<_> = game.next(from).into_iter().map(Square::from).collect();
        assert_eq!(solver.next_squares(from).unwrap(), next, "{game} from {from:?}");
        for to in [(); 3].map(|()| game.random_square(&mut rng)) {
            let (expected, distance) =
                (&counts[game.plain.index(to)], distances[game.plain.index(to)]);
            assert_eq!(solver.count(from, to).unwrap().routes, *expected, "{game} {from:?} {to:?}");
            let mut all = Vec::new();
            for route in solver.routes(from, to).unwrap().take(30).map(Result::unwrap) {
                game.replay(&route, from, to);
                assert_eq!(*route.distance(), distance.into());
                all.push(route.squares().collect::<Vec<_>>());
            }
            assert!(all.is_sorted_by(|one, other| one < other), "{game} {from:?} {to:?}");
            assert_eq!(
                BigUint::from(all.len()),
                expected.clone().min(30u8.into()),
                "{game} {from:?} {to:?}"
            );
            listed += all.len();
        }
    }
    assert!(listed > 10_000, "{listed}");
}

#[test]
fn the_plane_counts_as_a_board_with_room_does() {
    let mut rng = Rng::with_seed(42);
    for _ in 0..150 {
        let leaps =
            random_moves(&mut rng, 2).into_iter().map(|one| leapers::Move::Leap(one.step()));
        let piece = Moves::new(leaps).unwrap();
        let (game, centre) = (Game::new(&piece, Plain::empty(41, 41), Wrap::None), (21, 21));
        let (counts, distances) = (game.counts(centre), game.distances(&[centre]));
        let plane = Solver::for_moves(piece, Shape::PLANE);
        // Ten moves of at most two squares stay on the board.
        let near =
            game.plain.squares().filter(|&at| (0..=10).contains(&distances[game.plain.index(at)]));
        for to in rng.choose_multiple(near, 6) {
            let expected = &counts[game.plain.index(to)];
            assert_eq!(plane.count(centre, to).unwrap().routes, *expected, "{game} to {to:?}");
            let listed = plane.routes(centre, to).unwrap().take(200).count();
            assert_eq!(
                BigUint::from(listed),
                expected.clone().min(200u8.into()),
                "{game} to {to:?}"
            );
        }
    }
}

#[test]
fn long_counts_carry_their_digits() {
    let by_layers = solver_for("wazir", rectangle(301, 201)).count((1, 1), (301, 201)).unwrap();
    let binomial = (1..=200u32).fold(BigUint::from(1u8), |product, k| product * (300 + k) / k);
    assert_eq!(by_layers.routes, binomial);
}

#[test]
fn rides_without_end_are_counted_up_to_two_moves() {
    for piece in ["rook", "bishop", "queen", "amazon", "nightrider"] {
        let (board, plane) =
            (solver_for(piece, rectangle(201, 201)), solver_for(piece, Shape::PLANE));
        for to in [(105, 103), (108, 101), (99, 110), (104, 106)] {
            let expected = board.count((101, 101), to).unwrap();
            if expected.distance.is_ok_and(|moves| moves <= 2) {
                assert_eq!(plane.count((101, 101), to).unwrap(), expected, "{piece} to {to:?}");
                let squares = |solver: &Solver| -> BTreeSet<Vec<_>> {
                    let routes = solver.routes((101, 101), to).unwrap();
                    routes.map(|route| route.unwrap().squares().collect()).collect()
                };
                assert_eq!(squares(&plane), squares(&board));
            }
        }
    }
}

/// A count on a board without end is finite just if it stops growing with the board.
#[test]
fn three_rides_are_counted_or_found_to_be_infinitely_many() {
    let (mut rng, mut seen) = (Rng::with_seed(43), [0; 2]);
    for piece in ["nightrider", "rook", "bishop", "archbishop", "fNNbW", "fRbB", "RD"].repeat(40) {
        let mut square = || (rng.i64(1..9), rng.i64(1..9));
        let (from, to) = (square(), square());
        let blocks: Vec<_> =
            (0..14).map(|_| square()).filter(|z| ![from, to].contains(z)).collect();
        let quadrant = Board::from(Shape::QUADRANT).with_blocked(blocks.clone()).unwrap();
        let solver = solver_for(piece, quadrant);
        if solver.distance(from, to) != Ok(Some(3)) {
            continue;
        }
        let [small, large] = [40, 60].map(|side| {
            let plain = Plain::new(side, side, |square| blocks.contains(&square));
            let game = Game::new(&piece.parse().unwrap(), plain, Wrap::None);
            game.counts(from).swap_remove(game.plain.index(to))
        });
        let count = solver.count(from, to).map(|count| count.routes);
        let context = format!("{piece} from {from:?} to {to:?} among {blocks:?}");
        seen[usize::from(small == large)] += 1;
        if small == large {
            assert_eq!(count, Ok(large), "{context}");
            assert_eq!(BigUint::from(solver.routes(from, to).unwrap().count()), small, "{context}");
        } else {
            assert_eq!(count, Err(Error::InfinitelyMany { moves: 3 }), "{context}");
        }
    }
    assert!(seen.iter().all(|&count| count >= 5), "{seen:?}");
}

/// Each move goes up, and left, right or neither: the trinomial triangle.
#[test]
fn the_king_s_counts_follow_their_recurrence() {
    let mut row = vec![BigUint::from(1u8)];
    for _ in 0..200 {
        let sum = |x: usize| row[x.saturating_sub(2)..row.len().min(x + 1)].iter().sum();
        row = (0..row.len() + 2).map(sum).collect();
    }
    let king = solver_for("king", Shape::PLANE);
    for x in [-199, -70, 0, 1, 133] {
        assert_eq!(king.count((0, 0), (x, 200)).unwrap().routes, row[(x + 200) as usize]);
    }
}

#[test]
fn a_list_goes_on_in_order_after_forgetting_its_squares() {
    // Each of the first route's moves has two ways on, which is more than a list remembers.
    let mut routes = solver_for("wazir", Shape::PLANE).routes((0, 0), (2, 600_000)).unwrap();
    let mut sideways = || {
        let squares = routes.next_squares().unwrap().unwrap();
        [1, 2].map(|x| 600_000 - squares.iter().find(|square| square.x == x).unwrap().y)
    };
    assert_eq!([(); 5].map(|()| sideways()), [[0, 0], [1, 0], [1, 1], [2, 0], [2, 1]]);
}

#[test]
fn routes_find_their_way_round_blocks_on_the_plane() {
    let blocks = [(3, -1), (3, 0), (3, 1), (6, 2)];
    let plane = solver_for("wazir", Board::from(Shape::PLANE).with_blocked(blocks).unwrap());
    let plain = Plain::new(30, 30, |(x, y)| blocks.contains(&(x - 10, y - 10)));
    let expected = plain.counts((0, 1), (10, 10)).swap_remove(plain.index((18, 10)));
    assert_eq!(plane.count((0, 0), (8, 0)).unwrap().routes, expected);
    assert_eq!(BigUint::from(plane.routes((0, 0), (8, 0)).unwrap().count()), expected);
}

#[test]
fn a_count_that_is_heading_past_the_limit_is_refused() {
    let count = solver_for("knight", rectangle(20_000, 20_000)).with_method(Method::Formula);
    assert!(matches!(count.count((1, 1), (20_000, 20_000)), Err(Error::TooLarge(_))));
}

#[test]
fn blocked_squares_shorten_the_rides_that_a_count_is_charged_for() {
    // Each ride could pass 39,560 squares. The count is that of benchmarks/baselines/queue.cpp.
    let blocks = (1..=40).map(|i| (1 + i * i * 37 % 344, 1 + i * i * i / 2 % 230));
    let board = Board::from(Shape::rectangle(344, 230).unwrap()).with_wrap(Wrap::Both).unwrap();
    let archbishop = Solver::for_moves("BN".parse().unwrap(), board.with_blocked(blocks).unwrap());
    let count = archbishop.count((266, 215), (270, 150)).unwrap();
    assert_eq!((count.distance, count.routes), (Ok(3), 34_500u32.into()));
}
