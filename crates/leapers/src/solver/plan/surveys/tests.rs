use super::*;
use crate::{Board, Shape, Solver};

fn scope(piece: &str, board: &str, method: &str, sums: bool) -> Scope {
    let (shape, wrap) = board.split_once(' ').unwrap_or((board, "none"));
    let board = Board::from(shape.parse::<Shape>().unwrap()).with_wrap(wrap.parse().unwrap());
    let solver = Solver::for_moves(piece.parse().unwrap(), board.unwrap());
    solver.with_method(method.parse().unwrap()).survey_scope(sums)
}

#[test]
fn the_attempts_at_a_survey() {
    let name = |attempt| match attempt {
        Attempt::Padded => "padded",
        Attempt::Displacements { .. } => "displacements",
        Attempt::Bounds(Allowance { total: UNLIMITED, .. }) => "bounds",
        Attempt::Bounds(_) => "limited-bounds",
        Attempt::EveryStart => "every-start",
    };
    for (piece, board, method, diameter, means) in [
        ("knight", "8", "auto", "padded", "padded"),
        ("gold", "8", "auto", "bounds", "every-start"),
        ("rook", "8", "auto", "every-start", "every-start"),
        ("knight", "1000", "auto", "displacements", "displacements"),
        ("200,400", "1000", "auto", "limited-bounds displacements", "displacements"),
        ("gnu", "500", "auto", "limited-bounds displacements", "displacements"),
        ("R4", "200", "auto", "limited-bounds displacements", "every-start"),
        ("root-50", "1000", "auto", "limited-bounds", "displacements"),
        ("archbishop", "700", "auto", "bounds", "every-start"),
        ("archbishop", "1000", "auto", "limited-bounds", "every-start"),
        ("archbishop", "1000", "search", "bounds", "every-start"),
        ("knight", "1000 xy", "auto", "every-start", "every-start"),
        ("knight", "8", "formula", "displacements", "displacements"),
        ("rook", "8", "formula", "refused", "refused"),
        ("knight", "8", "gaussian", "refused", "refused"),
    ] {
        let names = |sums| match scope(piece, board, method, sums).attempts() {
            Ok(attempts) => Vec::from_iter(attempts.into_iter().map(name)).join(" "),
            Err(_) => "refused".into(),
        };
        assert_eq!([names(false), names(true)], [diameter, means], "{piece} on {board}");
    }
}

#[test]
fn many_starts_are_swept_unless_waves_are_cheap_or_past_the_budget() {
    let knight = scope("knight", "200", "auto", true);
    let count = |starts, wave, budget| knight.searches(starts, wave, budget).len();
    assert!(matches!(knight.searches(5000, 50_000, UNLIMITED)[0], Searches::Sweeps { .. }));
    assert_eq!(knight.searches(10, 50_000, UNLIMITED), [Searches::Waves]);
    assert_eq!(knight.searches(5000, 100, UNLIMITED), [Searches::Waves]);
    assert_eq!(count(5000, 50_000, 1_000_000), 0);
}

#[test]
fn riders_on_open_boards_are_swept_along_lines() {
    let rides = |piece, board| scope(piece, board, "auto", true).swept_rides();
    assert_eq!([rides("rook", "30"), rides("queen", "52x43")], [Rides::AlongLines; 2]);
    assert_eq!([rides("king", "52x43"), rides("bishop", "4x400")], [Rides::Listed; 2]);
}
