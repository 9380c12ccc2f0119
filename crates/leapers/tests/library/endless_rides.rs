//! Riders among blocked squares, and strips without end, against plain search.

use fastrand::Rng;
use leapers::{Board, Error, Method, Shape, Solver, Wrap};

use crate::game::{Game, random_moves};
use crate::oracle::*;

fn blocks(game: &Game) -> impl Iterator<Item = At> {
    game.plain.squares().filter(|&at| !game.plain.is_open(at))
}

/// The plane is stood in for by a board whose edges lie far from the blocked squares.
#[test]
fn every_answer_is_that_of_a_large_board() {
    let mut rng = Rng::with_seed(71);
    let always = ["rook", "bishop", "DD", "queen", "amazon"];
    for piece in always.into_iter().chain(["chancellor", "dragon-horse", "nightrider", "fR+W"]) {
        let (mut answered, mut detours) = (0, 0);
        for _ in 0..40 {
            let share = rng.u8(10..70);
            let is_inner = |(x, y): At| (29..=35).contains(&x) && (29..=35).contains(&y);
            let plain = Plain::new(63, 63, |at| is_inner(at) && rng.u8(..100) < share);
            let ends =
                rng.choose_multiple(plain.open_squares().into_iter().filter(|&at| is_inner(at)), 2);
            let game = Game::new(&piece.parse().unwrap(), plain, Wrap::None);
            let plane = Board::from(Shape::PLANE).with_blocked(blocks(&game)).unwrap();
            let route = match Solver::for_moves(game.piece(), plane).route(ends[0], ends[1]) {
                Err(Error::TooLarge(why)) if !always.contains(&piece) => {
                    assert!(why.contains("rider"), "{why}");
                    continue;
                }
                route => route.unwrap_or_else(|error| panic!("{game} {ends:?}: {error}")),
            };
            let distance = route.map_or(-1, |route| {
                if route.squares().all(|p| (1..=63).contains(&p.x) && (1..=63).contains(&p.y)) {
                    game.replay(&route, ends[0], ends[1]);
                }
                *route.distance() as i64
            });
            assert_eq!(distance, game.distance(ends[0], ends[1]), "{game} {ends:?}");
            (answered, detours) = (answered + 1, detours + usize::from(distance > 2));
        }
        assert!(answered >= 30 && detours >= 2, "{piece}: {answered} answered, {detours} long");
    }
}

#[test]
fn a_detour_may_take_many_rides() {
    let distance = |piece: &str, blocks: &[At], to: At| {
        let board = Board::from(Shape::PLANE).with_blocked(blocks.to_vec()).unwrap();
        Solver::for_moves(piece.parse().unwrap(), board).distance((0, 0), to)
    };
    assert_eq!(distance("bishop", &[(1, 1), (1, -1), (-1, 1)], (10, 10)), Ok(Some(4)));
    assert_eq!(distance("RF2", &[(0, 3)], (3, 3)), Ok(Some(2)));
    assert_eq!(distance("RDD", &[(2, 0)], (4, 0)), Ok(Some(3)));
    // By two corners, or along the diagonal as 1 + 2 or 2 + 1.
    let count = Solver::for_moves("RF2".parse().unwrap(), Shape::PLANE).count((0, 0), (3, 3));
    assert_eq!(count.unwrap().routes.to_string(), "4");
    // Only two limited rides in one direction make so short a route.
    assert_eq!(distance("R5000+N", &[(5, 5)], (7000, 0)), Ok(Some(2)));
}

/// The far end of a long board stands in for none.
#[test]
fn an_endless_strip_answers_as_a_long_one() {
    let mut rng = Rng::with_seed(72);
    let named = ["nightrider", "archbishop", "bishop", "wazir", "knight"];
    for case in 0..60 {
        let (width, wrap) = (rng.i64(1..=5), [Wrap::None, Wrap::X][usize::from(case % 5 > 2)]);
        let plain = Plain::new(width, 400, |(_, y)| (20..26).contains(&y) && rng.u8(..3) == 0);
        let mut game = Game::new(&named[case % 5].parse().unwrap(), plain, wrap);
        if case % 10 == 9 {
            game.moves = random_moves(&mut rng, 2);
            game.moves.retain(|one| !matches!(one, leapers::Move::Ride { most: None, .. }));
        }
        let strip = Board::from(Shape::new(Some(width), None).unwrap()).with_wrap(wrap).unwrap();
        let solver = Solver::for_moves(game.piece(), strip.with_blocked(blocks(&game)).unwrap());
        let (from, to) = ((rng.i64(1..=width), rng.i64(1..20)), (1, rng.i64(26..200)));
        let route = solver.route(from, to).unwrap_or_else(|error| panic!("{game}: {error}"));
        let distance = route.as_ref().map_or(-1, |route| *route.distance() as i64);
        assert_eq!(distance, game.distance(from, to), "{game}: {from:?} to {to:?}");
        route.inspect(|route| game.replay(route, from, to));
    }
}

#[test]
fn at_any_range() {
    const FAR: i64 = 1_000_000_000_000_000_000;
    let board = Board::from(Shape::PLANE).with_blocked([(FAR / 2, 0)]).unwrap();
    for (piece, distance) in [("rook", 3), ("queen", 2), ("chancellor", 3)] {
        let answer = Solver::for_moves(piece.parse().unwrap(), board.clone())
            .answer((0, 0), (FAR, 0))
            .unwrap();
        assert_eq!((answer.distance, answer.method), (Ok(distance), Method::Search), "{piece}");
    }
}
