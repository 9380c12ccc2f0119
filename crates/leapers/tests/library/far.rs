//! Blocked squares between ends so far apart that no search of the squares between could answer.

use leapers::limits::VALUE;
use leapers::{Board, Error, Progress, Shape, Solver, Unreachable};

use crate::oracle::{At, rectangle, solver};

/// The distances among an obstacle, as the way to the target grows by whole moves. Past some
/// length the detour stays the same, so a whole search at short range checks the longest.
fn assert_detour(piece: &str, width: Option<i64>, step: At, obstacle: &[At]) {
    let distance = |moves: i64, shape: Shape, start: At| {
        let along = |k: i64| (start.0 + step.0 * k, start.1 + step.1 * k);
        let (x, y) = along(moves / 2);
        let blocks = obstacle.iter().map(|(dx, dy)| (x + dx, y + dy));
        let solver = Solver::for_moves(
            piece.parse().unwrap(),
            Board::from(shape).with_blocked(blocks).unwrap(),
        );
        let solver =
            if moves < 1000 { solver.with_method(leapers::Method::Search) } else { solver };
        solver.distance(start, along(moves)).unwrap().map(|found| found as i64 - moves)
    };
    let (start, open) = match width {
        Some(width) => ((1, 100), Shape::new(Some(width), None).unwrap()),
        None => ((200, 200), Shape::PLANE),
    };
    let near = distance(120, rectangle(width.unwrap_or(1000), 1000), start);
    assert_ne!(near, Some(0), "{piece}: the obstacle is not in the way");
    assert_eq!(distance(120_000_000_000_000_000, open, start), near, "{piece} on {open}");
}

fn block(columns: std::ops::Range<i64>, rows: std::ops::Range<i64>) -> Vec<At> {
    columns.flat_map(|x| rows.clone().map(move |y| (x, y))).collect()
}

#[test]
fn a_detour_is_the_same_at_any_range() {
    assert_detour("wazir", None, (1, 0), &block(0..1, -1..2));
    assert_detour("knight", None, (2, 1), &block(0..2, -25..25));
    assert_detour("zebra", None, (3, 2), &[(0, 0)]);
    assert_detour("horse", None, (2, 1), &[(1, 0)]);
    assert_detour("gnu", None, (3, 1), &block(0..3, -9..9));
    assert_detour("crab", None, (1, 2), &block(-4..4, 0..2));
    assert_detour("wazir", Some(2), (0, 1), &[(0, 0), (1, 2)]);
    assert_detour("king", Some(9), (0, 1), &block(0..9, 0..1));
    assert_detour("W3", Some(3), (0, 3), &[(0, 0), (1, 1)]);
}

#[test]
fn walls_cut_off_ends_that_are_far_apart() {
    let wall = block(1..4, VALUE / 2..VALUE / 2 + 2);
    let strip = solver((1, 2), Board::from(rectangle(3, VALUE)).with_blocked(wall).unwrap());
    assert_eq!(strip.answer((1, 1), (3, VALUE)).unwrap().distance, Err(Unreachable::Blocked));

    let ring = block(-200..201, -200..201).into_iter().filter(|(x, y)| x.abs().max(y.abs()) > 198);
    let plane = solver((1, 2), Board::from(Shape::PLANE).with_blocked(ring).unwrap());
    assert_eq!(plane.distance((VALUE, 7), (0, 0)), Ok(None));
    assert_eq!(plane.distance((0, 0), (VALUE, 7)), Ok(None));
}

#[test]
fn a_long_wall_is_within_the_limit() {
    // A search that tried every pair of squares along it would run out of budget.
    let board = Board::from(Shape::PLANE).with_blocked(block(5..6, -10_000..10_001)).unwrap();
    assert_eq!(solver((0, 1), board).distance((0, 0), (VALUE, 0)), Ok(Some(VALUE as u64 + 20_002)));
}

#[test]
fn a_leaper_too_large_for_guards_gets_round_a_block() {
    let (step, moves) = ((1_000_000, 1_000_001), 1_000_000_000);
    let board = Board::from(Shape::PLANE).with_blocked([(step.0 * 500, step.1 * 500)]).unwrap();
    let target = (step.0 * moves, step.1 * moves);
    assert_eq!(solver(step, board).distance((0, 0), target), Ok(Some(moves as u64 + 2)));
}

#[test]
fn the_search_can_be_cancelled() {
    let progress = Progress::default();
    progress.cancel();
    let board = Board::from(Shape::PLANE).with_blocked([(500, 0)]).unwrap();
    let wazir = solver((0, 1), board).with_progress(&progress);
    assert_eq!(wazir.distance((0, 0), (VALUE, 0)), Err(Error::Cancelled));
}
