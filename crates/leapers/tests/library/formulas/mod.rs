//! The formulas for any piece: against plain search where that can reach, and against Bellman's
//! equations where it cannot. Every solver here is told to use a formula, so no search stands in.

mod boards;
mod plane;
mod riders;
mod wrapped;

use fastrand::Rng;
use leapers::big::{self, BigInt};
use leapers::{Board, Method, Move, Moves, Shape, Solver, Square, Wrap};

use crate::game::Game;
use crate::oracle::{At, log_uniform, moves, number};

const HUGE: i64 = 1_000_000_000_000_000_000;

/// Up to `longest` in each coordinate: one-way, two-way, mirrored, collinear or on a sublattice.
fn random_leaps(rng: &mut Rng, longest: i64) -> Vec<At> {
    let count = rng.usize(1..=6);
    let any: Vec<At> =
        (0..count).map(|_| (rng.i64(-longest..=longest), rng.i64(-longest..=longest))).collect();
    let each = |change: &dyn Fn(At) -> At| any.iter().map(|&step| change(step)).collect::<Vec<_>>();
    let slope = rng.i64(-1..=1);
    match rng.u8(..9) {
        0 => [any.clone(), each(&|(x, y)| (-x, -y))].concat(),
        1 => each(&|(x, y)| (x, y.abs())),
        2 => each(&|(x, _)| (x, slope * x)),
        3 => each(&|(x, y)| (x, y - (x + y) % 2)),
        4 => each(&|(x, y)| (x / 2 * 2, y)),
        5 => any.iter().take(2).flat_map(|&(a, b)| moves(a, b)).collect(),
        _ => any,
    }
}

fn as_moves(leaps: &[At]) -> Vec<Move> {
    leaps.iter().map(|&step| Move::Leap(step.into())).collect()
}

fn by_formula(moves: Moves, board: impl Into<Board>) -> Solver {
    Solver::for_moves(moves, board).with_method(Method::Formula)
}

/// A coordinate on a side, as often near one of its ends as not.
fn near_an_end(rng: &mut Rng, side: i64) -> i64 {
    match (rng.u8(..5), rng.i64(0..side.min(6))) {
        (0 | 1, gap) => 1 + gap,
        (2 | 3, gap) => side - gap,
        _ => rng.i64(1..=side),
    }
}

/// Compares some distances from one start with plain search, and replays their routes.
/// Returns how many of them were refused.
fn compare(game: &Game, rng: &mut Rng, targets: usize) -> usize {
    let solver = game.solver().with_method(Method::Formula);
    let mut square = || (near_an_end(rng, game.plain.width), near_an_end(rng, game.plain.height));
    let from = square();
    let (expected, mut refused) = (game.distances(&[from]), 0);
    for to in (0..targets).map(|_| square()) {
        let Ok(answer) = solver.answer(from, to) else {
            refused += 1;
            continue;
        };
        let found = (answer.distance.map_or(-1, |moves| moves as i64), answer.method);
        assert_eq!(
            found,
            (expected[game.plain.index(to)], Method::Formula),
            "{game}: {from:?} to {to:?}"
        );
        if let Some(route) = solver
            .route(from, to)
            .unwrap_or_else(|error| panic!("{game}: {from:?} to {to:?}: {error}"))
        {
            game.replay(&route, from, to);
        }
    }
    refused
}

/// Leaps on a board that is too large to search, counted from 1.
#[derive(Debug)]
struct Vast {
    leaps: Vec<At>,
    sides: At,
    wrap: Wrap,
}

impl Vast {
    fn solver(&self) -> big::Solver {
        let board = Board::from(Shape::rectangle(self.sides.0, self.sides.1).unwrap());
        let piece = Moves::new(as_moves(&self.leaps)).unwrap();
        big::Solver::for_piece(piece.into(), board.with_wrap(self.wrap).unwrap())
            .with_method(Method::Formula)
    }

    /// The square of the board that this one stands for, if there is one.
    fn on_board(&self, Square { x, y }: big::Square) -> Option<big::Square> {
        let place = |z: BigInt, side: i64, wraps| match wraps {
            true => Some(((z - 1) % side + side) % side + 1),
            false => (z >= 1.into() && z <= side.into()).then_some(z),
        };
        Some(Square::new(
            place(x, self.sides.0, self.wrap.x())?,
            place(y, self.sides.1, self.wrap.y())?,
        ))
    }

    /// Checks Bellman's equation at both ends, and the route. Returns its number of runs.
    fn check(&self, rng: &mut Rng) -> usize {
        let mut square =
            || big::square(near_an_end(rng, self.sides.0), near_an_end(rng, self.sides.1));
        let (from, to, solver) = (square(), square(), self.solver());
        let case = format!("{self:?}: {from} to {to}");
        let distance = |from: &_, to: &_| {
            solver.answer(from, to).unwrap_or_else(|error| panic!("{case}: {error}")).distance.ok()
        };
        let leaps: Vec<_> = self.leaps.iter().map(|&(x, y)| big::square(x, y)).collect();
        let later = leaps
            .iter()
            .filter_map(|step| distance(&self.on_board(from.clone() + step.clone())?, &to));
        let earlier = leaps
            .iter()
            .filter_map(|step| distance(&from, &self.on_board(to.clone() - step.clone())?));
        let found = distance(&from, &to);
        for nearest in [later.min(), earlier.min()].into_iter().filter(|_| from != to) {
            assert_eq!(found, nearest.map(|moves| moves + 1), "{case}");
        }

        let route = solver.route(&from, &to).unwrap_or_else(|error| panic!("{case}: {error}"));
        let Ok(route) = route else { return 0 };
        let (runs, mut here, mut played) = (route.runs().unwrap(), from.clone(), BigInt::ZERO);
        for run in &runs {
            let net = run.moves.iter().fold(big::square(0, 0), |sum, step| sum + step.clone());
            // The board is convex, so the first turn and the last vouch for the others.
            for turn in [BigInt::ZERO, &run.repeat - 1] {
                run.moves.iter().fold(here.clone() + net.clone() * turn, |at, step| {
                    assert!(leaps.contains(step), "{case}: {run}");
                    self.on_board(at + step.clone()).unwrap_or_else(|| panic!("{case}: {run}"))
                });
            }
            here = here + net * run.repeat.clone();
            played += &run.repeat * run.moves.len();
        }
        assert_eq!((self.on_board(here), Some(played)), (Some(to.clone()), found), "{case}");
        runs.len()
    }
}

/// A side of any size that is at least `least`, often the largest.
fn long_side(rng: &mut Rng, least: i64) -> i64 {
    if rng.bool() { HUGE - rng.i64(0..5) } else { log_uniform(rng, HUGE).max(least) }
}

fn distance(piece: &str, board: impl Into<Board>, from: At, to: At) -> i64 {
    number(by_formula(piece.parse().unwrap(), board).distance(from, to))
}
