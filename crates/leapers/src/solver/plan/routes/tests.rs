use super::*;
use crate::square::Point;
use crate::{Board, Shape, Solver};

fn name(attempt: Attempt) -> &'static str {
    match attempt {
        Attempt::Solve => "solve",
        Attempt::Orders => "orders",
        Attempt::Bound { budget: UNLIMITED } => "bound",
        Attempt::Bound { .. } => "limited-bound",
        Attempt::Wave => "wave",
    }
}

fn solver(piece: &str, board: &str, blocks: &[(i64, i64)]) -> Solver {
    let board = Board::from(board.parse::<Shape>().unwrap()).with_blocked(blocks.to_vec());
    Solver::for_moves(piece.parse().unwrap(), board.unwrap())
}

#[test]
fn the_attempts_at_counting_and_listing() {
    for (piece, board, method, moves, count, list) in [
        ("knight", "8", "auto", 1, "solve", "solve"),
        ("knight", "plane", "auto", 500, "orders bound", "bound"),
        ("knight", "2000", "auto", 500, "limited-bound wave", "limited-bound wave"),
        ("knight", "2000", "search", 500, "wave", "wave"),
        ("knight", "2000", "formula", 500, "bound", "bound"),
        ("knight", "quadrant", "auto", 6000, "limited-bound wave", "limited-bound wave"),
        ("knight", "quadrant", "auto", 10_000, "limited-bound wave", "bound"),
        ("knight", "quadrant", "auto", 90_000, "bound", "bound"),
        ("rook", "100", "auto", 2, "wave", "wave"),
        ("rook", "5000", "auto", 2, "solve wave", "solve wave"),
        ("nightrider", "quadrant", "auto", 3, "solve", "solve"),
        ("knight", "plane", "gaussian", 5, "refused", "refused"),
        ("knight", "plane", "search", 5, "refused", "refused"),
    ] {
        let solver = solver(piece, board, &[]).with_method(method.parse().unwrap());
        let scope = solver.routes_scope((Point::new(1, 1), Point::new(2, 3)), moves);
        let names = [scope.counting(), scope.listing()].map(|attempts| match attempts {
            Ok(attempts) => Vec::from_iter(attempts.into_iter().map(name)).join(" "),
            Err(_) => "refused".into(),
        });
        assert_eq!(names, [count, list], "{piece} on {board} by {method}, {moves} moves");
    }
}

#[test]
fn the_attempt_that_answers_a_count() {
    let wall: Vec<_> = (1..=50).map(|y| (100, y)).collect();
    for (piece, board, blocks, to, expected) in [
        ("king", "plane", &[][..], (300, 800), "orders"),
        ("knight", "3000", &[], (2999, 1500), "limited-bound"),
        ("wazir", "300", &[], (300, 300), "wave"),
        ("wazir", "300", &wall, (200, 1), "wave"),
        ("nightrider", "20000", &[], (4, 6), "solve"),
    ] {
        let solver = solver(piece, board, blocks);
        let moves = solver.distance((1, 1), to).unwrap().unwrap();
        let solved = solver.count_routes(solver.admit((1, 1), to).unwrap(), moves).unwrap();
        assert_eq!(name(solved.by), expected, "{piece} on {board}");
    }
}
