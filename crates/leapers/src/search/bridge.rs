//! Far-apart squares among a few blocked ones: search near both ends, and join by formula.
//!
//! Every route passes a square u at distance k from the start and a square v at distance k from
//! the target, so none is shorter than 2k plus the least empty-board distance of such a pair.
//! If a compact route between a least pair misses every blocked square, it is a shortest route.

use num_integer::Integer;

use super::{Steps, Terrain, reversed};
use crate::search::sparse::SparseWave;
use crate::square::Point;
use crate::{Board, Progress, Result, Run};

/// The pairs compared at one depth, and the routes tried among the least of them.
const MOST_PAIRS: usize = 100_000;
const MOST_TRIES: usize = 24;
const MOST_RUNS: usize = 200;
const MOST_DEPTH: i128 = 64;

/// A shortest route, if this finds one. `formula` must be exact, and the board have no grid.
pub fn search(
    terrain @ Terrain { formula, board }: &Terrain,
    (from, to): (Point, Point),
    progress: &Progress,
) -> Result<Option<Vec<Run>>> {
    let Ok(least @ 1..) = formula.bound(from, to) else { return Ok((from == to).then(Vec::new)) };
    let moves = formula.piece.points();
    let runs = |steps: Steps| Run::pack(steps.into_iter().map(|step| moves[usize::from(step)]));
    let [mut head, mut tail] = [from, to].map(|end| SparseWave::new(formula.piece, board, end));
    // Going deep pays only where a guided search would have far to go.
    for depth in 0..=(least / 256).min(MOST_DEPTH) {
        progress.check()?;
        if head.frontier.len() * tail.frontier.len() > MOST_PAIRS {
            break;
        }
        if depth.count_ones() <= 1 {
            let pairs = least_pairs(terrain, &moves, &head.frontier, &tail.frontier);
            for &(length, u, v) in pairs.iter().step_by(pairs.len().div_ceil(MOST_TRIES).max(1)) {
                if let Some(middle) = clear_route(terrain, u, v, length) {
                    let (first, last) = (runs(reversed(head.way_back(u))), runs(tail.way_back(v)));
                    return Ok(Some(first.chain(middle).chain(last).collect()));
                }
            }
        }
        head.advance();
        tail.advance();
    }
    Ok(None)
}

/// The pairs with the least lower bound, of those whose bound is their empty-board distance.
fn least_pairs(
    Terrain { formula, board }: &Terrain,
    moves: &[Point],
    heads: &[Point],
    tails: &[Point],
) -> Vec<(i128, Point, Point)> {
    let (mut least, mut pairs) = (i128::MAX, Vec::new());
    for (&u, &v) in heads.iter().flat_map(|u| tails.iter().map(move |v| (u, v))) {
        let Some(length) = formula.bound(u, v).ok().filter(|&length| length <= least) else {
            continue;
        };
        // One move repeated is the only route of its length. If it is blocked, parity adds two.
        let straight = moves.iter().find(|&&step| u + step * length == v);
        let barred = straight
            .is_some_and(|&step| is_hit(board, u, &Run { repeat: length, moves: vec![step] }));
        let bound = length + 2 * i128::from(barred);
        if bound < least {
            least = bound;
            pairs.clear();
        }
        if length == least && !barred {
            pairs.push((length, u, v));
        }
    }
    pairs
}

fn clear_route(
    Terrain { formula, board }: &Terrain,
    from: Point,
    to: Point,
    length: i128,
) -> Option<Vec<Run>> {
    let (mut here, mut runs) = (from, Vec::new());
    for run in formula.runs(from, to, length).ok()? {
        let run = run.ok()?;
        if runs.len() == MOST_RUNS || is_hit(board, here, &run) {
            return None;
        }
        here = here + run.displacement();
        runs.push(run);
    }
    Some(runs)
}

/// Whether a run from `here` lands on a blocked square, found without walking it.
fn is_hit(board: &Board, mut here: Point, run: &Run) -> bool {
    let net = run.displacement().map(|z| z / run.repeat);
    run.moves.iter().any(|&step| {
        here = here + step;
        board.listed_blocks().any(|block| {
            let way = block - here;
            let (turns, rest) =
                if net.x == 0 { way.y.div_rem(&net.y) } else { way.x.div_rem(&net.x) };
            rest == 0 && (0..run.repeat).contains(&turns) && net * turns == way
        })
    })
}
