//! Leaps on tori and cylinders.

use fastrand::Rng;
use leapers::{Board, Wrap};

use super::{HUGE, Vast, as_moves, compare, distance, long_side, random_leaps};
use crate::game::Game;
use crate::oracle::{At, Plain, log_uniform, moves, rectangle};

fn game(leaps: &[At], width: i64, height: i64, wrap: Wrap) -> Game {
    Game { moves: as_moves(leaps), plain: Plain::empty(width, height), wrap, as_grid: false }
}

#[test]
fn tori_match_plain_search() {
    let mut rng = Rng::with_seed(1);
    for case in 0..500 {
        // A torus that is thin, or small for its leaps, has too many copies to try one by one.
        let (width, height) = [(30, 30), (2, 9000), (1, 50)][case % 3];
        let leaps = random_leaps(&mut rng, [2, 3, 6, 12][case % 4]);
        let game = game(&leaps, rng.i64(1..=width), rng.i64(1..=height), Wrap::Both);
        assert_eq!(compare(&game, &mut rng, 4), 0, "{game}");
    }
}

#[test]
fn cylinders_match_plain_search_and_only_narrow_ones_are_refused() {
    let (mut rng, mut refused) = (Rng::with_seed(2), 0);
    for case in 0..800 {
        let m = [1, 2, 3, 5][case % 4];
        let (ring, side) =
            (rng.i64(1..=[3, 40][case / 4 % 2]), rng.i64(1..=[2 * m, 60, 60][case % 3]));
        let leaps = random_leaps(&mut rng, m);
        let game = if rng.bool() {
            game(&leaps, ring, side, Wrap::X)
        } else {
            game(&leaps, side, ring, Wrap::Y)
        };
        let count = compare(&game, &mut rng, 4);
        assert!(count == 0 || side < 2 * m, "{game}");
        refused += count;
    }
    assert!(refused < 100, "{refused} of 3200 were refused");
}

#[test]
fn a_giant_leaper_matches_plain_search() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..300 {
        let leaps = moves(log_uniform(&mut rng, HUGE), log_uniform(&mut rng, HUGE));
        let torus = game(&leaps, rng.i64(1..=40), rng.i64(1..=40), Wrap::Both);
        assert_eq!(compare(&torus, &mut rng, 3), 0, "{torus}");
        let b = rng.i64(5..=40);
        let cylinder =
            game(&moves(rng.i64(1..b), b), rng.i64(1..=3), rng.i64(2 * b..3000), Wrap::X);
        assert_eq!(compare(&cylinder, &mut rng, 2), 0, "{cylinder}");
    }
}

#[test]
fn vast_tori_and_cylinders_meet_bellmans_equation() {
    let mut rng = Rng::with_seed(4);
    for case in 0..300 {
        let wrap = [Wrap::Both, Wrap::X][case % 2];
        let leaps = match case % 6 {
            0 => moves(log_uniform(&mut rng, HUGE), log_uniform(&mut rng, HUGE)),
            1 => moves(log_uniform(&mut rng, 1 << 20), log_uniform(&mut rng, 1 << 20)),
            2 => (0..2)
                .map(|_| (log_uniform(&mut rng, HUGE), -log_uniform(&mut rng, HUGE)))
                .collect(),
            _ => random_leaps(&mut rng, 4),
        };
        let sides =
            (long_side(&mut rng, 1), long_side(&mut rng, if wrap.y() { 1 } else { 1 << 30 }));
        Vast { leaps, sides, wrap }.check(&mut rng);
    }
}

#[test]
fn one_long_leap_on_a_ring_is_a_modular_inverse() {
    // AtCoder ABC186 E, "Throne", sample 1.
    let ring = Board::from(rectangle(998_244_353, 1)).with_wrap(Wrap::Both).unwrap();
    assert_eq!(distance("only 595591169,0", ring, (897_581_058, 1), (1, 1)), 249_561_088);
}

#[test]
fn two_long_leaps_on_a_ring_match_plain_search() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..20 {
        let leaps = [1, -1].map(|sign| (sign * rng.i64(1 << 40..HUGE), 0));
        let ring = game(&leaps, rng.i64(1..=500), 1, Wrap::Both);
        assert_eq!(compare(&ring, &mut rng, 2), 0, "{ring}");
    }
}
