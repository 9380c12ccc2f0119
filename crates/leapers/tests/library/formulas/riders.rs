//! Pieces that ride with no limit.

use fastrand::Rng;
use leapers::big::{self, BigInt};
use leapers::{Board, Error, Move, Moves, Shape, Wrap};

use super::{HUGE, as_moves, by_formula, compare, distance, random_leaps};
use crate::game::Game;
use crate::oracle::{Plain, number, rectangle};

/// Up to three two-way rides, and sometimes leaps.
fn random_rider(rng: &mut Rng, longest: i64) -> Vec<Move> {
    let mut moves = if rng.bool() { as_moves(&random_leaps(rng, 2)) } else { Vec::new() };
    for _ in 0..rng.usize(1..=3) {
        let (x, y) = (rng.i64(0..=longest), rng.i64(-longest..=longest));
        moves.extend([(x, y), (-x, -y)].map(|step| Move::Ride { step: step.into(), most: None }));
    }
    moves
}

#[test]
fn rook_bishop_and_queen_match_plain_search_on_every_board() {
    let mut rng = Rng::with_seed(1);
    for piece in ["rook", "bishop", "bishop", "queen", "amazon", "dragon-king"] {
        for case in 0..200 {
            let (short, long) = (rng.i64(1..=7), rng.i64(1..=[8, 30][case / 4 % 2]));
            let plain =
                if rng.bool() { Plain::empty(short, long) } else { Plain::empty(long, short) };
            let wrap = [Wrap::None, Wrap::X, Wrap::Y, Wrap::Both][case % 4];
            let game = Game::new(&piece.parse().unwrap(), plain, wrap);
            assert_eq!(compare(&game, &mut rng, 8), 0, "{game}");
        }
    }
}

#[test]
fn riders_with_leaps_match_plain_search_on_the_plane() {
    let mut rng = Rng::with_seed(2);
    let named = ["nightrider", "BWDHN", "sRN", "DDAA"].map(|name| name.parse().unwrap());
    let random: Vec<_> = (0..60).map(|_| Moves::new(random_rider(&mut rng, 2)).unwrap()).collect();
    for piece in named.into_iter().chain(random) {
        // A search of a board can only be too long, and a route shows that the formula is not short.
        let (centre, solver) = (40, by_formula(piece.clone(), Shape::PLANE));
        let game = Game::new(&piece, Plain::empty(2 * centre, 2 * centre), Wrap::None);
        let expected = game.distances(&[(centre, centre)]);
        for (x, y) in (-4..=4).flat_map(|x| (-4..=4).map(move |y| (centre + x, centre + y))) {
            let found = number(solver.distance((centre, centre), (x, y)));
            assert_eq!(found, expected[game.plain.index((x, y))], "{piece} to {x},{y}");
        }
    }
}

#[test]
fn any_answer_on_a_board_matches_plain_search_and_tori_are_never_refused() {
    let (mut rng, mut refused) = (Rng::with_seed(3), 0);
    for case in 0..600 {
        let (mut moves, wrap) =
            (random_rider(&mut rng, 3), [Wrap::Both, Wrap::X, Wrap::None][case % 3]);
        let is_one_way = case % 5 == 0 && moves.pop().is_some();
        let game = Game {
            moves,
            plain: Plain::empty(rng.i64(1..=12), rng.i64(1..=12)),
            wrap,
            as_grid: false,
        };
        let count = compare(&game, &mut rng, 5);
        assert!(count == 0 || wrap != Wrap::Both || is_one_way, "{game}");
        refused += count;
    }
    assert!(refused < 1000, "{refused} of 3000 were refused");
}

#[test]
fn far_rides_are_single_moves() {
    let far = BigInt::from(10).pow(500);
    for (piece, (x, y), moves) in
        [("queen", (0, 0), 1), ("BWDHN", (3, 0), 2), ("BWDHN", (5, 0), 3), ("NN", (11, 0), 3)]
    {
        let solver = big::Solver::for_piece(piece.parse().unwrap(), Shape::PLANE);
        let to = big::square(&far + x, &far + y);
        let route = solver.route(&big::square(0, 0), &to).unwrap().unwrap();
        assert_eq!(
            (route.distance(), route.squares().last()),
            (&moves.into(), Some(to)),
            "{piece}"
        );
    }
    // On three columns a bishop gains two rows a move.
    let strip = by_formula("bishop".parse().unwrap(), Shape::new(Some(3), None).unwrap());
    let route = strip.route((1, 1), (1, HUGE - 3)).unwrap().unwrap();
    assert_eq!((*route.distance(), route.runs().unwrap().len()), ((HUGE / 2 - 2).into(), 3));
    // The sides are coprime, so one diagonal passes every square.
    let torus = Board::from(rectangle(HUGE, HUGE - 1)).with_wrap(Wrap::Both).unwrap();
    assert_eq!(distance("bishop", torus, (1, 1), (5, 123_456_789)), 1);
    assert_eq!(distance("lance", Shape::PLANE, (0, 0), (0, HUGE)), 1);
}

#[test]
fn a_rider_is_refused_where_its_bound_is_not_attained() {
    let nightrider = by_formula("nightrider".parse().unwrap(), rectangle(3, 100));
    assert!(matches!(nightrider.distance((1, 1), (1, 97)), Err(Error::Unsupported(_))));
}

#[test]
fn riders_on_a_strip_match_plain_search() {
    let mut rng = Rng::with_seed(4);
    for piece in ["nightrider", "archbishop", "BNN", "fBbN", "ZZW", "AAN"] {
        for width in [1, 2, 4, 7] {
            let sides = [(width, 1024 * width), (1024 * width, width)][rng.usize(..2)];
            let game =
                Game::new(&piece.parse().unwrap(), Plain::empty(sides.0, sides.1), Wrap::None);
            assert_eq!(compare(&game, &mut rng, 4), 0, "{game}");
        }
    }
    let endless = Shape::new(Some(4), None).unwrap();
    assert_eq!(distance("nightrider", endless, (1, 1), (2, HUGE)), HUGE / 6 + 2);
}
