//! Laws of growth, and the histograms that are read from them.

use fastrand::Rng;
use leapers::big::BigUint;
use leapers::limits::{HISTOGRAM_MOVES, VALUE};
use leapers::{Board, Error, Law, Method, Move, Moves, Progress, Shape, Solver, View, Wrap};

use crate::game::{Game, random_moves};
use crate::oracle::{At, Plain, rectangle};

fn solver(piece: &str, board: impl Into<Board>) -> Solver {
    Solver::for_moves(piece.parse().unwrap(), board)
}

fn within(moves: u64) -> View {
    View { moves: Some(moves), ..View::default() }
}

/// The sizes of the first shells, by plain search of a board whose far edges are out of reach.
fn shells(piece: &Moves, start: At, blocks: &[At], side: i64, moves: usize) -> Vec<u128> {
    let game = Game::new(piece, Plain::new(side, side, |at| blocks.contains(&at)), Wrap::None);
    let distances = game.distances(&[start]);
    (0..=moves as i64).map(|n| distances.iter().filter(|&&d| d == n).count() as u128).collect()
}

#[test]
fn laws_agree_with_search_for_random_pieces_and_blocks() {
    const MOVES: i64 = 36;
    let (mut proved, mut periodic, mut finite) = (0, 0, 0);
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let limited = |one| match one {
            Move::Ride { step, .. } if step.x.abs().max(step.y.abs()) > 1 => Move::Leap(step),
            Move::Ride { step, .. } => Move::Ride { step, most: Some(3) },
            other => other,
        };
        let piece = Moves::new(random_moves(rng, 3).into_iter().map(limited)).unwrap();
        let (shape, start) = match rng.bool() {
            true => (Shape::PLANE, (3 * MOVES + 1, 3 * MOVES + 1)),
            false => (Shape::QUADRANT, (rng.i64(1..5), rng.i64(1..5))),
        };
        let (share, radius) = (rng.choice([0, 0, 10, 40, 70, 100]).unwrap(), rng.i64(1..5));
        let blocks: Vec<_> = (-radius..=radius)
            .flat_map(|x| (-radius..=radius).map(move |y| (start.0 + x, start.1 + y)))
            .filter(|&at| at != start && at.0.min(at.1) > 0 && rng.u8(..100) < share)
            .collect();
        let board = Board::from(shape).with_blocked(blocks.clone()).unwrap();
        let law = Solver::for_moves(piece.clone(), board).growth(start);
        let law = law.unwrap_or_else(|error| panic!("seed {seed}, {piece}: {error}"));

        let side = start.0.max(start.1) + 3 * MOVES;
        let expected = shells(&piece, start, &blocks, side, MOVES as usize);
        let found: Vec<_> = (0..=MOVES as u64).map(|n| law.at(n)).collect();
        assert_eq!(found, expected, "seed {seed}, {piece} on the {shape}");
        assert_eq!(law.within(MOVES as u64), expected.iter().sum::<u128>().into());
        proved += usize::from(law.terms().len() + law.period() < MOVES as usize);
        periodic += usize::from(law.period() > 1);
        finite += usize::from(law.formula() == "0");
    }
    assert!(proved > 120 && periodic > 5 && finite > 5, "{proved} {periodic} {finite}");
}

#[test]
fn known_laws() {
    let laws = [
        ("knight", Shape::PLANE, "28n - 20", 5),   // OEIS A018842
        ("giraffe", Shape::PLANE, "92n - 132", 9), // OEIS A393839
        ("knight", Shape::QUADRANT, "7n - 3", 5),  // OEIS A047883
        ("zebra", Shape::PLANE, "68n - 72", 8),
        ("2e17,3e17", Shape::PLANE, "68n - 72", 8),
        ("king", Shape::PLANE, "8n", 1),
        ("shogi-knight", Shape::PLANE, "n + 1", 0),
        ("gnu", Shape::QUADRANT, "14n - 3 if n mod 2 = 0; 14n - 7 if n mod 2 = 1", 4),
        ("shogi-knight", Shape::QUADRANT, "(n + 2)/2 if n mod 2 = 0; (n + 1)/2 if n mod 2 = 1", 0),
        ("only 100,100 -99,-99", Shape::PLANE, "199", 198),
        ("0,0", Shape::PLANE, "0", 1),
    ];
    for (piece, shape, formula, from) in laws {
        let law = solver(piece, shape).growth((1, 1)).unwrap();
        assert_eq!((law.formula().as_str(), law.holds_from()), (formula, from), "{piece}");
    }
}

#[test]
fn a_law_is_found_where_routes_overshoot_along_an_edge() {
    let piece = "only 1,1 -1,-3".parse().unwrap();
    let expected = shells(&piece, (3, 3), &[], 70, 60);
    let law = Solver::for_moves(piece, Shape::QUADRANT).growth((3, 3)).unwrap();
    assert!((0..=60).map(|n| law.at(n)).eq(expected));
}

#[test]
fn counts_are_exact_at_the_limit() {
    let (law, n) = (solver("knight", Shape::PLANE).growth((0, 0)).unwrap(), VALUE as u128);
    assert_eq!(law.at(n as u64), 28 * n - 20);
    assert_eq!(law.within(n as u64), (14 * n * n - 6 * n + 5).into()); // OEIS A018836
    let (law, n) = (Law::new(vec![1, 0, 7, u64::MAX], 2).unwrap(), u64::MAX);
    assert_eq!(law.within(n) - law.within(n - 1), BigUint::from(law.at(n)));
}

#[test]
fn a_law_keeps_its_least_form() {
    let law = Law::new(vec![1, 9, 4, 6, 8, 10, 12, 14, 16, 18], 4).unwrap();
    assert_eq!((law.terms(), law.period(), law.holds_from()), (&[1, 9, 4, 6][..], 1, 2));
    assert_eq!(Law::new(law.terms().to_vec(), law.period()), Ok(law));
    for (terms, period) in
        [(vec![1, 2], 0), (vec![1, 2, 3], 2), (vec![2, 1], 1), (vec![], usize::MAX)]
    {
        assert!(matches!(Law::new(terms, period), Err(Error::Invalid(_))));
    }
}

#[test]
fn histograms_read_from_a_law_agree_with_a_wave() {
    let starts = [
        (Shape::PLANE, (4, 4)),
        (Shape::QUADRANT, (2, 3)),
        (Shape::QUADRANT, (2, 1_000_000)),
        (Shape::new(Some(5), None).unwrap(), (2, 1_000_000)),
        (rectangle(VALUE, VALUE), (VALUE - 3, VALUE - 3)),
    ];
    for (shape, start @ (x, y)) in starts {
        for piece in ["knight", "horse", "gnu", "crab"] {
            // The last block is out of reach, and so must not stand in the law's way.
            let blocks = [(x + 1, y + 2), (x, y + 1), (3, VALUE / 2)];
            let solver = solver(piece, Board::from(shape).with_blocked(blocks).unwrap());
            // No wave gets this far within the limits, except on the strip.
            let long = solver.histogram(start, within(50_000)).unwrap();
            let short = solver.with_method(Method::Search).histogram(start, within(80)).unwrap();
            assert_eq!((&long[..81], long.len()), (&short[..], 50_001), "{piece} on {shape}");
        }
    }
}

#[test]
fn a_shut_in_start_has_a_short_histogram_for_any_number_of_moves() {
    let board = Board::from(Shape::PLANE).with_blocked([(1, 0), (0, 1), (-1, 0), (0, -1)]).unwrap();
    assert_eq!(solver("horse", board).histogram((0, 0), within(u64::MAX)).unwrap(), [(0, 1)]);
}

#[test]
fn what_has_no_proved_law_is_refused() {
    let (knight, far) = (solver("knight", Shape::PLANE), VALUE / 2);
    let far_block = Board::from(Shape::PLANE).with_blocked([(far, 0)]).unwrap();
    for too_large in [
        solver("knight", far_block).growth((0, 0)).map(drop),
        solver("knight", Shape::QUADRANT).growth((far, 1)).map(drop),
        solver("999,1000", Shape::PLANE).growth((0, 0)).map(drop),
        solver("1,1e18", Shape::PLANE).growth((0, 0)).map(drop),
        knight.histogram((0, 0), within(HISTOGRAM_MOVES + 1)).map(drop),
    ] {
        assert!(matches!(too_large, Err(Error::TooLarge(_))), "{too_large:?}");
    }
    for unsupported in [
        solver("rook", Shape::PLANE),
        solver("knight", Shape::CHESS),
        knight.clone().with_method(Method::Gaussian),
    ] {
        assert!(matches!(unsupported.growth((1, 1)), Err(Error::Unsupported(_))));
    }
    let progress = Progress::default();
    progress.cancel();
    assert_eq!(knight.with_progress(&progress).growth((0, 0)), Err(Error::Cancelled));
}
