//! Any set of leaps on the plane.

use fastrand::Rng;
use leapers::big::{self, BigInt};
use leapers::{Error, Method, Moves, Progress, Shape, Solver, Unreachable, Wrap};

use super::{HUGE, as_moves, by_formula, distance, random_leaps};
use crate::game::Game;
use crate::oracle::{At, Plain, number, signed};

#[test]
fn distances_match_plain_search() {
    let mut rng = Rng::with_seed(1);
    for case in 0..400 {
        let longest = [1, 2, 3, 3, 5, 9][case % 6];
        // Some order of a shortest route keeps within two moves of the line between its ends.
        let (radius, centre) = (12, 13 + 2 * longest);
        let piece = Moves::new(as_moves(&random_leaps(&mut rng, longest))).unwrap();
        let game = Game::new(&piece, Plain::empty(2 * centre, 2 * centre), Wrap::None);
        let (expected, solver) =
            (game.distances(&[(centre, centre)]), by_formula(piece, Shape::PLANE));
        for (x, y) in (-radius..=radius).flat_map(|x| (-radius..=radius).map(move |y| (x, y))) {
            let expected = expected[game.plain.index((centre + x, centre + y))];
            assert_eq!(number(solver.distance((0, 0), (x, y))), expected, "{game} to {x},{y}");
        }
    }
}

/// Checks Bellman's equation at a target that some moves reach, and the route to it.
fn check_far(leaps: &[At], rng: &mut Rng, scale: &BigInt) {
    let piece = Moves::new(as_moves(leaps)).unwrap();
    let solver = big::Solver::for_piece(piece.into(), Shape::PLANE).with_method(Method::Formula);
    let (origin, leaps) = (big::square(0, 0), leaps.iter().map(|&(x, y)| big::square(x, y)));
    let mut count =
        || if rng.bool() { scale * rng.u8(..9) + rng.u8(..) } else { rng.u8(..3).into() };
    let to = leaps.clone().fold(origin.clone(), |sum, step| sum + step * count());
    let distance = |to: &_| solver.answer(&origin, to).unwrap().distance.ok();
    let nearest = leaps.clone().filter_map(|step| distance(&(to.clone() - step))).min();
    let expected = if to == origin { BigInt::ZERO } else { nearest.unwrap() + 1 };
    assert_eq!(distance(&to), Some(expected.clone()), "{} to {to}", solver.any_piece());

    let route = solver.route(&origin, &to).unwrap().unwrap();
    let runs = route.runs().unwrap();
    let played = || runs.iter().flat_map(|run| run.moves.iter().map(|step| (step, &run.repeat)));
    assert!(played().all(|(step, _)| leaps.clone().any(|leap| leap == *step)));
    let end = played().fold(origin, |sum, (step, repeat)| sum + step.clone() * repeat.clone());
    assert_eq!((end, route.distance()), (to, &expected));
}

#[test]
fn far_targets_meet_bellmans_equation() {
    let mut rng = Rng::with_seed(2);
    for case in 0..600 {
        let leaps = random_leaps(&mut rng, [2, 5, 12][case % 3]);
        check_far(&leaps, &mut rng, &BigInt::from(10).pow([8, 15, 16, 17, 300][case % 5]));
    }
}

#[test]
fn leaps_of_any_length_are_served_if_they_are_few_or_share_a_factor() {
    let mut rng = Rng::with_seed(3);
    for case in 0..120 {
        let mut long = || (signed(&mut rng, HUGE), signed(&mut rng, HUGE));
        let few: Vec<_> = (0..1 + case % 4).map(|_| long()).collect();
        let leaps = match case % 3 {
            0 => few,
            1 => few.into_iter().flat_map(|(x, y)| [(x, y), (-x, -y)]).collect(),
            _ => random_leaps(&mut rng, 4)
                .iter()
                .map(|&(x, y)| (x * (HUGE / 7), y * 37_119_022))
                .collect(),
        };
        check_far(&leaps, &mut rng, &BigInt::from(10).pow([0, 20][case / 12 % 2]));
    }
    // Coins of 1 and 10^9, with change: 2.7·10^9 is three large ones less 3·10^8 small ones.
    assert_eq!(distance("W+(0,1000000000)", Shape::PLANE, (0, 0), (2_700_000_000, 4)), 300_000_007);
    assert_eq!(distance("only 37119022,0", Shape::PLANE, (0, 0), (3 * 37_119_022, 0)), 3);
}

#[test]
fn a_distance_past_64_bits_is_given_whole_or_refused() {
    let piece: Moves = "only 30,29 -29,-28".parse().unwrap();
    let refusal = by_formula(piece.clone(), Shape::PLANE).distance((0, 0), (-HUGE, HUGE));
    assert!(matches!(refusal, Err(Error::TooLarge(_))), "{refusal:?}");
    let solver = big::Solver::for_piece(piece.into(), Shape::PLANE);
    let answer = solver.answer(&big::square(0, 0), &big::square(-HUGE, HUGE)).unwrap();
    // 57 of the first move and 59 of the second make -1,1.
    assert_eq!(answer.distance, Ok(BigInt::from(HUGE) * 116));
}

#[test]
fn each_unreachable_square_has_its_reason() {
    let cases = [
        ("alibaba", (3, 0), Unreachable::CommonFactor),
        ("wizard", (3, 0), Unreachable::Colour),
        ("only 1,0 -1,0 0,3 0,-3", (1, 1), Unreachable::Lattice),
        ("only 2,1 -2,-1", (1, 0), Unreachable::Lattice),
        ("shogi-knight", (0, -4), Unreachable::OneWay),
        // Inside the cone and on the lattice, but 7 is no sum of threes and fives.
        ("only 3,0 5,0 0,1", (7, 2), Unreachable::OneWay),
        ("bishop", (1, 0), Unreachable::Colour),
        ("lance", (0, -1), Unreachable::OneWay),
    ];
    for (piece, (x, y), reason) in cases {
        let boards = [Shape::PLANE, Shape::QUADRANT, Shape::rectangle(20, 20).unwrap()];
        let methods = boards
            .map(|board| (board, Method::Auto))
            .into_iter()
            .chain([(boards[2], Method::Search)]);
        for (board, method) in methods {
            let solver = Solver::for_moves(piece.parse().unwrap(), board).with_method(method);
            let answer = solver.answer((9, 9), (9 + x, 9 + y)).unwrap();
            assert_eq!(answer.distance, Err(reason), "{piece} on {board} by {method}");
        }
    }
    let cornered = by_formula("gnu".parse().unwrap(), Shape::rectangle(3, 3).unwrap());
    assert_eq!(cornered.answer((1, 1), (2, 2)).unwrap().distance, Err(Unreachable::Edges));
}

#[test]
fn a_cancelled_preparation_can_be_taken_up_again() {
    let (solver, progress) =
        (by_formula("bison".parse().unwrap(), Shape::PLANE), Progress::default());
    progress.cancel();
    let cancelled = solver.clone().with_progress(&progress).distance((0, 0), (300, 0));
    assert_eq!(
        (cancelled, solver.distance((0, 0), (300, 0))),
        (Err(Error::Cancelled), Ok(Some(100)))
    );
}

#[test]
fn past_the_budget_auto_searches_and_the_formula_refuses() {
    let piece: Moves = "N+(1000,1000001)".parse().unwrap();
    let refusal = by_formula(piece.clone(), Shape::PLANE).distance((0, 0), (1001, 1_000_003));
    assert!(matches!(refusal, Err(Error::Unsupported(_) | Error::TooLarge(_))), "{refusal:?}");
    let answer = Solver::for_moves(piece, Shape::PLANE).answer((0, 0), (1001, 1_000_003)).unwrap();
    assert_eq!((answer.distance, answer.method), (Ok(2), Method::Search));
}
