//! Rides too long to list, among blocked squares on a flat board.
//! See docs/algorithms/guided-search.md, "Rides without end".

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{Outcome, meet};
use crate::graph::Graph;
use crate::square::Point;
use crate::{Board, Progress, Result, Route, Shape, Square, limits};

/// A ride that an obstacle stops within this many repeats is followed to its end.
const WHOLE_RIDE: i128 = 4096;

/// Of any other ride, only so many repeats are tried.
const SAMPLED_RIDE: i128 = 8;

/// Trying to finish from a square costs this much, and one more for each blocked square.
const FINISH_WORK: u64 = 64;

/// A shortest route, if it can be proved to be one. None has fewer than `least` moves.
pub fn search(
    graph: &Graph,
    (from, to): (Point, Point),
    least: i128,
    progress: &Progress,
) -> Result<Outcome> {
    if from == to {
        return Ok(Outcome::Found(Vec::new()));
    } else if graph.is_legal(from, to - from, progress)? {
        return Ok(Outcome::Found(graph.runs_through([from, to])?));
    }
    let mut outcome = probe(graph, (from, to), least, progress)?;
    if let Outcome::OverBudget = outcome {
        outcome = match probe(graph.reversed(), (to, from), least, progress)? {
            Outcome::Found(back) => {
                Outcome::Found(back.iter().rev().map(|run| run.reversed()).collect())
            }
            other => other,
        };
    }
    Ok(outcome)
}

/// Breadth-first search in which each square tries to finish in two moves. While no ride has
/// been cut short, a level that fails proves the distance to be at least three more than its own.
fn probe(
    graph: &Graph,
    (from, to): (Point, Point),
    mut least: i128,
    progress: &Progress,
) -> Result<Outcome> {
    let mut parents = FxHashMap::from_iter([(from, None)]);
    let (mut level, mut is_whole) = (vec![from], true);
    let most = limits::RIDE_WORK / (FINISH_WORK + graph.board().listed_count() as u64);
    for depth in 0.. {
        for &square in &level {
            if let Some(&middle) = graph.midpoints(square, to, progress)?.first() {
                let back: Vec<_> = std::iter::successors(Some(square), |p| parents[p]).collect();
                return Ok(Outcome::Found(
                    graph.runs_through(back.into_iter().rev().chain([middle, to]))?,
                ));
            }
        }
        if is_whole && level.is_empty() {
            return Ok(Outcome::NoRoute);
        } else if is_whole {
            least = least.max(depth + 3);
        } else if least < depth + 3 || level.is_empty() {
            break;
        }
        for square in std::mem::take(&mut level) {
            progress.check()?;
            let has_room = (parents.len() as u64) < most;
            is_whole &= has_room
                && some_landings(graph, square, |next| {
                    if let Entry::Vacant(slot) = parents.entry(next) {
                        slot.insert(Some(square));
                        level.push(next);
                    }
                });
        }
    }
    Ok(Outcome::OverBudget)
}

/// Visits squares one move away, and says whether those were all.
fn some_landings(graph: &Graph, from: Point, mut visit: impl FnMut(Point)) -> bool {
    let leaps = graph.leaps().iter().filter_map(|&step| graph.landing(from, step));
    let lame = graph.lame().iter().filter_map(|lame| graph.lame_landing(from, lame));
    let (mut squares, mut is_whole): (Vec<_>, _) = (leaps.chain(lame).collect(), true);
    for ride in graph.rides() {
        let most = ride.most.map_or(i128::MAX, i128::from);
        let free = graph.board().first_obstacle(from + ride.step, ride.step, most).unwrap_or(most);
        is_whole &= free <= WHOLE_RIDE;
        let tried = if free <= WHOLE_RIDE { free } else { SAMPLED_RIDE };
        squares.extend((1..=tried).map(|repeats| from + ride.step * repeats));
    }
    // Further out, the products that find a midpoint could overflow.
    let is_near = |square: &Point| square.length() <= 4 * i128::from(limits::VALUE);
    squares.iter().copied().filter(is_near).for_each(&mut visit);
    is_whole && squares.iter().all(is_near)
}

/// Whether the piece is the rook, for which `rook` settles every case.
pub fn is_rook(graph: &Graph) -> bool {
    let is_straight = graph
        .rides()
        .iter()
        .all(|ride| ride.most.is_none() && ride.step.x.abs() + ride.step.y.abs() == 1);
    is_straight && graph.rides().len() == 4 && graph.steps().count() == 4
}

/// The rook cannot tell one empty column from many side by side, nor one row. So it is searched
/// on a board that keeps only the lines through the ends and the blocked squares, and those beside.
pub fn rook(graph: &Graph, (from, to): (Point, Point), progress: &Progress) -> Result<Outcome> {
    let (board, bounds) = (graph.board(), graph.board().bounds());
    let kept = |axis: fn(Point) -> i128| {
        let near = board.listed_blocks().chain([from, to]).flat_map(|p| axis(p) - 1..=axis(p) + 1);
        let mut lines: Vec<_> =
            near.filter(|z| (axis(bounds.min)..=axis(bounds.max)).contains(z)).collect();
        lines.sort_unstable();
        lines.dedup();
        lines
    };
    let (columns, rows) = (kept(|p| p.x), kept(|p| p.y));
    if columns.len() as u64 * rows.len() as u64 > limits::SEARCH_SQUARES {
        return Ok(Outcome::OverBudget);
    }
    let place = |lines: &[i128], z| lines.partition_point(|&line| line < z) as i64;
    let squeezed = |p: Point| Square::new(place(&columns, p.x), place(&rows, p.y));
    let small =
        Board::from(Shape::rectangle(columns.len() as i64, rows.len() as i64)?).with_base(0)?;
    let small =
        Graph::new(graph.moves().clone(), small.with_blocked(board.listed_blocks().map(squeezed))?);
    let [start, target] = [from, to].map(|end| squeezed(end).map(i128::from));
    let Some((_, runs)) = meet::search(&small, (start, target), true, progress)? else {
        return Ok(Outcome::NoRoute);
    };
    let route = Route::from_runs(start, runs);
    let squares = route.squares().map(|p| Point::new(columns[p.x as usize], rows[p.y as usize]));
    Ok(Outcome::Found(graph.runs_through(squares)?))
}
