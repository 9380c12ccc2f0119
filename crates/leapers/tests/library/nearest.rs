//! Several ends, maps to targets and their steps, beside plain search.

use fastrand::Rng;
use leapers::{Board, Cell, Error, Method, Shape, Solver, Square, Unreachable, View, Wrap, big};

use crate::game::Game;
use crate::oracle::{At, rectangle};

fn some_squares(game: &Game, rng: &mut Rng) -> Vec<At> {
    (0..rng.usize(1..5)).map(|_| game.random_square(rng)).collect()
}

fn at(square: Square<i128>) -> At {
    (square.x as i64, square.y as i64)
}

/// The fewest moves from any start to any target.
fn least(game: &Game, starts: &[At], targets: &[At]) -> Option<i64> {
    let distances = game.distances(starts);
    targets.iter().map(|&to| distances[game.plain.index(to)]).filter(|&d| d >= 0).min()
}

#[test]
fn the_nearest_route_is_the_best_of_all_pairs() {
    let (rng, mut by_formula) = (&mut Rng::with_seed(1), 0);
    for _ in 0..400 {
        let game = Game::random(rng, 14);
        let (starts, targets) = (some_squares(&game, rng), some_squares(&game, rng));
        for method in [Method::Auto, Method::Formula] {
            let route = match game.solver().with_method(method).nearest(&starts, &targets) {
                Err(Error::Unsupported(_) | Error::TooLarge(_)) if method != Method::Auto => {
                    continue;
                }
                route => route.unwrap(),
            };
            by_formula += usize::from(method == Method::Formula);
            let moves = route.as_ref().map(|route| *route.distance() as i64);
            assert_eq!(moves, least(&game, &starts, &targets), "{game} {starts:?} {targets:?}");
            if let Some(route) = route {
                let (from, to) = (at(*route.start()), at(route.squares().last().unwrap()));
                assert!(starts.contains(&from) && targets.contains(&to), "{game}");
                game.replay(&route, from, to);
            }
        }
    }
    assert!(by_formula > 80, "{by_formula}");
}

#[test]
fn on_a_huge_board_the_pairs_are_compared() {
    let (rng, far) = (&mut Rng::with_seed(2), 1_000_000_000_000);
    for piece in ["knight", "gold", "horse", "rook", "camel"] {
        let mut cloud = |centre: i64, count| {
            Vec::from_iter((0..count).map(|_| (centre + rng.i64(-6..6), centre + rng.i64(-6..6))))
        };
        let blocks = [cloud(0, 20), cloud(far, 20)].concat();
        let board = Board::from(Shape::PLANE).with_blocked(blocks).unwrap();
        let [mut starts, mut targets] = [cloud(0, 5), cloud(far, 5)];
        starts.retain(|&square| board.admits(square));
        targets.retain(|&square| board.admits(square));
        let solver = Solver::for_moves(piece.parse().unwrap(), board);
        let pairs = starts.iter().flat_map(|&from| targets.iter().map(move |&to| (from, to)));
        let expected = pairs.filter_map(|(from, to)| solver.distance(from, to).unwrap()).min();
        let route = solver.nearest(&starts, &targets).unwrap().unwrap();
        assert_eq!(Some(*route.distance() as u64), expected, "{piece}");
    }
}

#[test]
fn several_ends_of_any_size_give_a_method_or_a_reason() {
    let camel = big::Solver::new("1,3".parse().unwrap(), Shape::PLANE);
    let far = big::BigInt::from(10).pow(30);
    let (origin, odd) = ([big::square(0, 0)], [big::square(1, 0), big::square(0, 5)]);
    assert_eq!(camel.nearest(&origin, &odd).unwrap().distance.unwrap_err(), Unreachable::Colour);

    let targets =
        [big::square(1, 0), big::square(9 * &far, 3 * &far), big::square(3 * &far, far.clone())];
    let answer = camel.nearest(&origin, &targets).unwrap();
    assert_eq!((answer.distance.unwrap().distance(), answer.method), (&far, Method::Formula));

    let wall = Board::from(rectangle(3, 3)).with_blocked([(2, 1), (2, 2), (2, 3)]).unwrap();
    let wazir = big::Solver::new("0,1".parse().unwrap(), wall);
    let answer = wazir.nearest(&[big::square(1, 1)], &[big::square(3, 1), big::square(3, 3)]);
    assert_eq!(answer.unwrap().distance.unwrap_err(), Unreachable::Blocked);
}

#[test]
fn bad_ends_are_refused_by_name() {
    let knight = Solver::new(leapers::Piece::KNIGHT, Shape::PLANE);
    let (none, many): ([At; 0], Vec<At>) = ([], (0..1001).map(|x| (x, 0)).collect());
    let message = |error: Error| error.to_string();
    assert!(message(knight.nearest(none, [(1, 1)]).unwrap_err()).contains("start"));
    assert!(message(knight.nearest([(1, 1)], none).unwrap_err()).contains("target"));
    assert!(message(knight.map_to(none, View::default()).unwrap_err()).contains("target"));
    assert!(matches!(knight.nearest(&many, &many), Err(Error::TooLarge(_))));
}

#[test]
fn a_map_to_targets_leads_there_from_every_square() {
    let rng = &mut Rng::with_seed(3);
    for round in 0..300 {
        let game = Game::random(rng, 8);
        let targets = some_squares(&game, rng);
        let rest = |square: At| least(&game, &[square], &targets);
        let window = (round % 3 == 1).then(|| rng.u64(..3));
        let view = View { window, moves: (round % 4 == 2).then(|| rng.u64(..4)), parity: None };
        let is_shown = |moves: &i64| view.moves.is_none_or(|most| *moves as u64 <= most);
        let by_formula = game.solver().with_method(Method::Formula).map_to(&targets, view);
        let map = game.solver().map_to(&targets, view).unwrap();
        assert!(by_formula.ok().is_none_or(|other| other.to_vec() == map.to_vec()), "{game}");
        for square in game.plain.squares() {
            let is_target = targets.contains(&square);
            let after_step = game.next(square).into_iter().filter_map(rest).min();
            let moves = if is_target { Some(0) } else { after_step.map(|moves| moves + 1) };
            let moves = moves.filter(is_shown);
            match map.get(square) {
                Cell::Moves(shown) => assert_eq!(Some(shown as i64), moves, "{game} {square:?}"),
                Cell::Unreachable => assert_eq!(None, moves, "{game} {square:?}"),
                Cell::Blocked | Cell::Hidden => {}
            }
            let step = map.step(square).unwrap().map(|next| (next.x, next.y));
            assert!(step.is_none_or(|next| game.next(square).contains(&next)), "{game}");
            let expected = moves.filter(|_| !is_target).map(|moves| Some(moves - 1));
            assert_eq!(step.map(rest), expected, "{game} {square:?} {targets:?} {view:?}");
        }
    }
}

#[test]
fn steps_go_straight_across_open_ground() {
    let king = Solver::for_moves("king".parse().unwrap(), rectangle(30, 30));
    let map = king.map_to([(20, 15), (1, 30)], View::default()).unwrap();
    let walk = std::iter::successors(Some(Square::new(10, 15)), |&here| map.step(here).unwrap());
    assert!(walk.eq((10..=20).map(|x| Square::new(x, 15))));
}

#[test]
fn an_endless_ride_steps_from_a_blocked_square() {
    let board = Board::from(Shape::PLANE).with_blocked([(3, 0), (2, 0)]).unwrap();
    let rook = Solver::for_moves("rook".parse().unwrap(), board);
    let map = rook.map_to([(0, 0)], View { window: Some(4), ..View::default() }).unwrap();
    assert_eq!(map.step((2, 0)), Ok(Some(Square::new(0, 0))));
    let next = map.step((3, 0)).unwrap().unwrap();
    assert_eq!((next.x, rook.distance(next, (0, 0))), (3, Ok(Some(2))));
}

#[test]
fn a_map_from_starts_leads_back_only_if_moves_can_be_taken_back() {
    let step = |piece: &str| {
        let solver = Solver::for_moves(piece.parse().unwrap(), Shape::CHESS);
        solver.map((1, 1), View::default()).unwrap().step((1, 3))
    };
    assert_eq!(step("king"), Ok(Some(Square::new(1, 2))));
    assert!(matches!(step("gold"), Err(Error::Invalid(_))));
}

#[test]
fn a_histogram_to_targets_counts_their_map() {
    let wall = (-3..4).map(|x| (x, 2));
    let board = Board::from(Shape::PLANE).with_blocked(wall.chain([(1, 0)])).unwrap();
    for piece in ["gold", "horse", "crab"] {
        let solver = Solver::for_moves(piece.parse().unwrap(), board.clone());
        for (targets, moves) in [(&[(0, 0)][..], 9), (&[(0, 0), (0, 5)], 9), (&[(0, 0)], 700)] {
            let view = View { moves: Some(moves), ..View::default() };
            let expected = solver.map_to(targets, view).unwrap().histogram();
            assert_eq!(solver.histogram_to(targets, view).unwrap(), expected, "{piece}");
            assert_ne!(solver.histogram_from(targets, view).unwrap(), expected, "{piece}");
        }
    }
}

#[test]
fn a_pair_that_is_refused_does_not_hide_one_that_it_could_not_beat() {
    let solver = |piece: &str, width, blocks: &[At]| {
        let ring = Board::from(Shape::new(Some(width), None).unwrap()).with_wrap(Wrap::X).unwrap();
        Solver::for_moves(piece.parse().unwrap(), ring.with_blocked(blocks).unwrap())
    };
    let princess = solver("princess", 2, &[(1, 8), (2, 1), (1, 9), (1, 5)]);
    let route = princess.nearest([(2, 9), (1, 7), (2, 4)], [(1, 1)]).unwrap().unwrap();
    assert_eq!(*route.distance(), 1);
    let bishop = solver("bishop", 9, &[(7, 1), (5, 4), (7, 9), (1, 7), (5, 3), (7, 5), (1, 3)]);
    assert_eq!(*bishop.nearest([(7, 2)], [(3, 1), (4, 7)]).unwrap().unwrap().distance(), 2);
}
