//! Riders among blocked squares on the plane, against plain search on a board with room to spare.

use fastrand::Rng;
use leapers::{Board, Error, Method, Shape, Solver, Wrap};

use crate::game::Game;
use crate::oracle::*;

#[test]
fn every_answer_is_that_of_a_large_board() {
    let mut rng = Rng::with_seed(71);
    for piece in ["rook", "bishop", "queen", "chancellor", "dragon-horse", "fR+W"] {
        let (mut answered, mut detours) = (0, 0);
        for _ in 0..40 {
            let share = rng.u8(10..60);
            let is_inner = |(x, y): At| (19..=25).contains(&x) && (19..=25).contains(&y);
            let plain = Plain::new(43, 43, |at| is_inner(at) && rng.u8(..100) < share);
            let blocks: Vec<_> = plain.squares().filter(|&at| !plain.is_open(at)).collect();
            let ends =
                rng.choose_multiple(plain.open_squares().into_iter().filter(|&at| is_inner(at)), 2);
            let game = Game::new(&piece.parse().unwrap(), plain, Wrap::None);
            let plane = Solver::for_moves(
                game.piece(),
                Board::from(Shape::PLANE).with_blocked(blocks).unwrap(),
            );
            match plane.route(ends[0], ends[1]) {
                Err(Error::TooLarge(_)) if piece != "rook" => continue,
                route => {
                    let distance = route.unwrap().map_or(-1, |route| {
                        if route.squares().all(|square| {
                            (1..=43).contains(&square.x) && (1..=43).contains(&square.y)
                        }) {
                            game.replay(&route, ends[0], ends[1]);
                        }
                        *route.distance() as i64
                    });
                    assert_eq!(distance, game.distance(ends[0], ends[1]), "{game} {ends:?}");
                    (answered, detours) = (answered + 1, detours + usize::from(distance > 2));
                }
            }
        }
        assert!(answered >= 15 && detours >= 3, "{piece}: {answered} answered, {detours} long");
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
