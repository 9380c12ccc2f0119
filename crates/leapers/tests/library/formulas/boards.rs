//! Any set of leaps on flat boards, wide and narrow.

use fastrand::Rng;
use leapers::{Board, Method, Move, Moves, Shape, Solver, Wrap};

use super::{
    HUGE, Vast, as_moves, by_formula, compare, distance, long_side, near_an_end, random_leaps,
};
use crate::game::{Game, random_moves};
use crate::oracle::{Plain, moves, rectangle};

fn game(moves: Vec<Move>, (width, height): (i64, i64), turned: bool) -> Game {
    let plain = if turned { Plain::empty(height, width) } else { Plain::empty(width, height) };
    Game { moves, plain, wrap: Wrap::None, as_grid: false }
}

#[test]
fn corners_match_plain_search() {
    let mut rng = Rng::with_seed(1);
    for case in 0..700 {
        let m = [1, 2, 3, 3, 5][case % 5];
        let sides = match case % 3 {
            0 => (rng.i64(2 * m..=8 * m), rng.i64(2 * m..=8 * m)),
            1 => (rng.i64(2 * m..=4 * m), rng.i64(20 * m..=60 * m)),
            _ => (rng.i64(8 * m..=28 * m), rng.i64(8 * m..=28 * m)),
        };
        let game = game(as_moves(&random_leaps(&mut rng, m)), sides, rng.bool());
        let is_leaper = game.piece().leaper().is_some();
        assert!(compare(&game, &mut rng, 8) == 0 || is_leaper, "{game}");
    }
}

#[test]
fn narrow_boards_match_plain_search() {
    let mut rng = Rng::with_seed(2);
    for case in 0..700 {
        let m = [2, 3, 4, 5][case % 4];
        let sides =
            (rng.i64(1..2 * m), [rng.i64(1..100), rng.i64(100..2000)][usize::from(case % 5 > 0)]);
        let game = game(as_moves(&random_leaps(&mut rng, m)), sides, rng.bool());
        let is_leaper = game.piece().leaper().is_some();
        assert!(compare(&game, &mut rng, 6) == 0 || is_leaper, "{game}");
    }
}

#[test]
fn a_narrow_board_may_have_two_speeds() {
    // Columns 1 and 4 are joined by the long leaps, and column 2 leads to them but never back.
    let piece: Moves = "only 3,5 -3,5 2,0 0,1".parse().unwrap();
    let mut rng = Rng::with_seed(3);
    for _ in 0..20 {
        assert_eq!(compare(&Game::new(&piece, Plain::empty(4, 3000), Wrap::None), &mut rng, 8), 0);
    }
    let strip = Shape::new(Some(4), None).unwrap();
    assert_eq!(distance("only 3,5 -3,5 2,0 0,1", strip, (1, 1), (1, HUGE - 9)), HUGE / 5 - 2);
    assert_eq!(distance("only 3,5 -3,5 2,0 0,1", strip, (2, 1), (2, HUGE)), HUGE - 1);
}

#[test]
fn lame_moves_and_limited_rides_are_leaps() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..200 {
        let mut moves = random_moves(&mut rng, 2);
        moves.retain(|one| !matches!(one, Move::Ride { most: None, .. }));
        let game = game(moves, (rng.i64(1..=40), rng.i64(30..=60)), false);
        assert_eq!(compare(&game, &mut rng, 6), 0, "{game}");
    }
    assert_eq!(distance("R4", Shape::QUADRANT, (1, 1), (HUGE, 10)), HUGE / 4 + 3);
}

#[test]
fn vast_boards_meet_bellmans_equation_and_have_compact_routes() {
    let (mut rng, mut most_runs) = (Rng::with_seed(5), 0);
    for case in 0..600 {
        let m = [2, 3, 5][case % 3];
        let width =
            [rng.i64(1..2 * m), rng.i64(2 * m..30 * m), long_side(&mut rng, 1)][case / 3 % 3];
        let sides = if rng.bool() { (width, HUGE) } else { (long_side(&mut rng, 1000), width) };
        let vast = Vast { leaps: random_leaps(&mut rng, m), sides, wrap: Wrap::None };
        most_runs = most_runs.max(vast.check(&mut rng));
    }
    assert!((4..=40).contains(&most_runs), "{most_runs} runs");
}

#[test]
fn auto_searches_a_small_board_and_prepares_for_a_large_one() {
    let method = |side| {
        let solver = Solver::for_moves("fiveleaper".parse().unwrap(), rectangle(side, side));
        solver.answer((1, 1), (side, side)).unwrap().method
    };
    assert_eq!([20, 5000, HUGE].map(method), [Method::Search, Method::Formula, Method::Formula]);
}

#[test]
fn the_plane_guides_a_search_among_blocked_squares() {
    // With no bound but the longest move, this search would visit some 10^7 squares.
    let board = Board::from(Shape::PLANE).with_blocked([(3, 1), (2, 1), (1, 2), (1, 3)]).unwrap();
    let answer =
        Solver::for_moves("gnu".parse().unwrap(), board).answer((0, 0), (4000, 4000)).unwrap();
    // The best first move left, (3,-1), gains 2 of the 4 that a move can gain in x + y.
    assert_eq!((answer.distance, answer.method), (Ok(2001), Method::Search));
}

#[test]
fn batches_agree_with_single_queries_at_every_size() {
    let mut rng = Rng::with_seed(6);
    for case in 0..120 {
        let piece = Moves::new(as_moves(&random_leaps(&mut rng, 4))).unwrap();
        let sides = [0, 1].map(|_| [40, 300, 1 << 30, HUGE][rng.usize(..4)]);
        let shape = if case % 4 == 0 { Shape::PLANE } else { rectangle(sides[0], sides[1]) };
        // Whole blocks of rows away from the edges take a shorter path than mixed ones.
        let mut square = |row| {
            sides.map(
                |side| if row < 64 { rng.i64(9..side - 9) } else { near_an_end(&mut rng, side) },
            )
        };
        let (starts, targets): (Vec<_>, Vec<_>) =
            (0..150).map(|row| (square(row), square(row))).unzip();
        let (solver, mut found) = (by_formula(piece, shape), vec![0; starts.len()]);
        let single =
            |(&from, &to)| solver.distance(from, to).ok()?.map_or(Ok(-1), i64::try_from).ok();
        let expected: Option<Vec<_>> = starts.iter().zip(&targets).map(single).collect();
        let outcome = solver.distances(&starts, &targets, &mut found);
        assert_eq!(outcome.ok().map(|()| found), expected, "{} on {shape}", solver.moves());
    }
    let gnu = by_formula("gnu".parse().unwrap(), rectangle(1000, 1000));
    for off_board in [[1001, 500], [500, 0], [i64::MIN, i64::MAX]] {
        assert!(gnu.distances(&[[500, 500]], &[[400, 400], off_board], &mut [0; 2]).is_err());
    }
}

#[test]
fn leaps_of_thirty_are_served_on_every_kind_of_board() {
    let mut rng = Rng::with_seed(7);
    let leaps = [moves(7, 30), moves(11, 16)].concat();
    for width in [45, 70, HUGE] {
        Vast { leaps: leaps.clone(), sides: (width, HUGE), wrap: Wrap::None }.check(&mut rng);
    }
}

#[test]
fn a_move_that_is_needed_dozens_of_times_does_not_hide_the_cycle() {
    let board = rectangle(3_048_591_021_334, HUGE);
    let solver = by_formula("only -9,-6 4,-7 1,10".parse().unwrap(), board);
    let route = solver.route((2_102_397_277_233, HUGE - 1), (3_048_591_021_332, 2)).unwrap();
    assert!(route.unwrap().runs().unwrap().len() <= 40);
}
