//! The attempts for wrapped boards, called directly on boards that a queue can search too.

use super::*;

const RIDERS: [&str; 9] =
    ["rook", "rook", "bishop", "queen", "nightrider", "archbishop", "amazon", "lance", "DD"];

/// A wrapped board with obstacles by its ends and across its edges. Its ring may be very short.
fn random_case(rng: &mut Rng, piece: Moves, leaps_long: i64) -> Case {
    let m =
        Solver::new(piece.clone(), Shape::PLANE).graph().steps().map(Point::length).max().unwrap();
    let mut side = |share: u8| match rng.u8(..10) < share {
        true => rng.i64(1..=6 * m as i64),
        false => rng.i64(leaps_long / 2..=leaps_long) * m as i64,
    };
    let (width, height) = (side(5), side(2));
    let wrap = [Wrap::X, Wrap::Y, Wrap::Both][rng.usize(..3)];
    let board = Board::from(Shape::rectangle(width, height).unwrap()).with_wrap(wrap).unwrap();
    let [from, to] =
        [(); 2].map(|()| Point::new(rng.i64(1..=width).into(), rng.i64(1..=height).into()));
    let mut case = Case { solver: Solver::new(piece, board.clone()), from, to };
    for _ in 0..rng.u8(..3) {
        let share = rng.choice([0, 2, 4, 6, 8]).unwrap();
        let squares = obstacle(rng, from + (to - from).map(|z| z * share / 8), m);
        case.block(squares.into_iter().map(|square| board.wrapped(square)));
    }
    case
}

/// Plays every move by the graph's own list of them, and returns the squares passed.
fn replay(case: &Case, runs: &[Run]) -> Vec<Point> {
    let mut squares = vec![case.from];
    for &step in runs.iter().flat_map(|run| (0..run.repeat).flat_map(|_| &run.moves)) {
        let here = squares[squares.len() - 1];
        let next = case.solver.board().wrapped(here + step);
        assert!(case.solver.graph().has_step(step), "{case}: {step}");
        assert!(
            next_squares(case.solver.graph(), here).contains(&next),
            "{case}: {step} from {here}"
        );
        squares.push(next);
    }
    assert_eq!(squares.last(), Some(&case.to), "{case}");
    squares
}

/// Compares an attempt with a queue, and blocks a square of each route to ask again.
/// Returns how many questions it gave up on, answered by a detour, and answered in all.
fn compare(
    attempt: impl Fn(&Case) -> Option<Attempt>,
    cases: impl Iterator<Item = Case>,
) -> [usize; 3] {
    let (mut rng, mut gave_up, mut detours, mut answered) = (Rng::with_seed(1), 0, 0, 0);
    for mut case in cases.filter(|case| case.from != case.to) {
        let Some(attempt) = attempt(&case) else { continue };
        let on_empty_board = case.solver.without_blocks().distance(&case.from, &case.to).unwrap();
        for _ in 0..3 {
            let progress = case.solver.cancellation();
            case.solver.formula().sharpen(progress).unwrap();
            let mut budget = Budget { left: 2_000_000, progress };
            let squares = match case.solver.cross(attempt, (case.from, case.to), &mut budget) {
                Ok(Outcome::Found(runs)) => replay(&case, &runs),
                Ok(Outcome::NoRoute) => Vec::new(),
                Ok(Outcome::OverBudget) | Err(Error::TooLarge(_) | Error::Unsupported(_)) => {
                    gave_up += 1;
                    break;
                }
                Err(error) => panic!("{case}: {error}"),
            };
            let distance = squares.len().checked_sub(1).map(|moves| moves as i128);
            assert_eq!(distance, case.by_queue(), "{case} by {attempt:?}");
            detours += usize::from(distance != on_empty_board.map(i128::from));
            answered += 1;
            let Some(&square) = squares.get(rng.usize(1..squares.len().max(3) - 1)) else { break };
            case.block([square]);
        }
    }
    [gave_up, detours, answered]
}

fn leapers(count: u64) -> impl Iterator<Item = Case> {
    (0..count).map(|seed| {
        let rng = &mut Rng::with_seed(seed);
        let piece = random_piece(rng);
        random_case(rng, piece, 40)
    })
}

fn riders(count: u64) -> impl Iterator<Item = Case> {
    (0..count).map(|seed| {
        let rng = &mut Rng::with_seed(seed);
        let piece = rng.choice(RIDERS).unwrap().parse().unwrap();
        random_case(rng, piece, 16)
    })
}

fn assert_counts([gave_up, detours, answered]: [usize; 3], least_detours: usize) {
    let counts = format!("gave up on {gave_up}, and answered {answered} with {detours} detours");
    println!("{counts}");
    assert!(detours >= least_detours && 3 * gave_up < answered, "{counts}");
}

#[test]
fn unrolling_agrees_with_plain_search() {
    let attempt = |_: &Case| Some(Attempt::Unrolled { budget: 0, kept: Wrap::None });
    assert_counts(compare(attempt, leapers(250)), 30);
    assert_counts(compare(attempt, riders(300)), 50);
}

#[test]
fn keeping_a_ring_agrees_with_plain_search() {
    let attempt = |case: &Case| {
        let (kept, _) = case.solver.facts(case.from).ring?;
        Some(Attempt::Unrolled { budget: 0, kept })
    };
    assert_counts(compare(attempt, leapers(300)), 50);
}

#[test]
fn the_squeezed_board_may_wrap() {
    let attempt = |case: &Case| {
        case.solver.facts(case.from).is_rook.then_some(Attempt::Squeezed { budget: 0 })
    };
    let counts @ [gave_up, ..] = compare(attempt, riders(500));
    assert_counts(counts, 30);
    assert_eq!(gave_up, 0);
}
