//! Distances within a region: one by two waves that meet, or many by one wave.

use rustc_hash::FxHashMap;

use super::tiles::{Direction, Record, Tiling, Wave};
use crate::board::Rect;
use crate::error::refuse;
use crate::graph::Graph;
use crate::pages::reserve;
use crate::square::Point;
use crate::{Progress, Result, Run};

/// On smaller boards a second thread costs more than it saves.
const PARALLEL_SQUARES: u64 = 1 << 20;

/// The distance within `region`, and a route if `traced`; `None` if there is no route.
pub fn search(
    graph: &Graph,
    region: Rect,
    (from, to): (Point, Point),
    traced: bool,
    progress: &Progress,
) -> Result<Option<(u64, Vec<Run>)>> {
    if from == to {
        return Ok(Some((0, Vec::new())));
    }
    let tiling = Tiling::new(graph, region, &[from])?;
    if tiling.spot(to).is_none() {
        return Ok(None);
    }
    progress.begin(tiling.area());

    // For this many levels each the waves cannot meet, so they need not watch one another.
    let apart = (least_moves(graph, from, to) - 1) / 2;
    let record = if traced { Record::Steps } else { Record::Nothing };
    let start = |end: Point, direction| -> Result<Wave> {
        let mut wave = Wave::new(&tiling, direction, record)?;
        wave.start(&[end])?;
        wave.run(apart, progress, |_| true)?;
        Ok(wave)
    };
    let (forward, backward) =
        (|| start(from, Direction::Forward), || start(to, Direction::Backward));
    let (forward, backward) = if tiling.area() >= PARALLEL_SQUARES {
        rayon::join(forward, backward)
    } else {
        (forward(), backward())
    };
    let (mut forward, mut backward) = (forward?, backward?);

    let middle = loop {
        let (lead, other) = if forward.load() <= backward.load() {
            (&mut forward, &mut backward)
        } else {
            (&mut backward, &mut forward)
        };
        lead.take_scratch(other);
        if !lead.advance(progress)? {
            return Ok(None);
        }
        if let Some(middle) = lead.meets(other) {
            break middle;
        }
    };
    let mut runs = Vec::new();
    if traced {
        let back = descend(&forward, graph.reversed(), middle, progress)?;
        let on = descend(&backward, graph, middle, progress)?;
        let first_half = back.iter().rev().map(|&(step, times)| (-step, times));
        let steps = first_half.chain(on).flat_map(|(step, times)| (0..times).map(move |_| step));
        runs.extend(Run::pack(steps));
    }
    Ok(Some((forward.level() + backward.level(), runs)))
}

/// A lower bound on the distance between two different squares. On a flat board, leaps may be
/// held back more by the sum of their coordinates than by the larger.
fn least_moves(graph: &Graph, from: Point, to: Point) -> u64 {
    let mut least = graph.least_moves(from, to).max(1);
    if graph.board().is_flat() && graph.rides().is_empty() {
        let sum = |p: Point| p.x.abs() + p.y.abs();
        least = least.max(sum(to - from) / graph.steps().map(sum).max().unwrap_or(1));
    }
    least as u64
}

/// The moves from a square of the wave's last level to its source, each with its repeats.
/// `graph` runs against the wave.
fn descend(
    wave: &Wave,
    graph: &Graph,
    mut here: Point,
    progress: &Progress,
) -> Result<Vec<(Point, u64)>> {
    let mut moves: Vec<(Point, u64)> = Vec::new();
    for level in (0..wave.level()).rev() {
        progress.check()?;
        // Repeating the last move makes long runs. Otherwise a short move is the plainest.
        let last = moves.last().map(|&(step, _)| step);
        let rank = |step: Point| (Some(step) != last, step.length());
        let mut best: Option<(Point, Point)> = None;
        graph.landings(here, |square, step| {
            if best.is_none_or(|(_, best)| rank(step) < rank(best)) && wave.is_at(square, level) {
                best = Some((square, step));
            }
        });
        let Some((square, step)) = best else { refuse!(Internal, "a wave left no trail") };
        match moves.last_mut() {
            Some((last, times)) if *last == step => *times += 1,
            _ => {
                reserve(&mut moves, 1)?;
                moves.push((step, 1));
            }
        }
        here = square;
    }
    Ok(moves)
}

/// The distances between one square and many, by a wave that stops at the last of them.
pub fn search_many(
    tiling: &Tiling,
    direction: Direction,
    source: Point,
    others: &[Point],
    progress: &Progress,
) -> Result<Vec<Option<u64>>> {
    progress.begin(tiling.area());
    let (wanted, mut found) = (tiling.select(others)?, FxHashMap::default());
    let count = wanted.count();
    let mut wave = Wave::new(tiling, direction, Record::Nothing)?;
    wave.start(&[source])?;
    wave.run(u64::MAX, progress, |wave| {
        wave.for_each_among(&wanted, |spot| {
            found.insert(spot, wave.level());
        });
        (found.len() as u64) < count
    })?;
    Ok(others.iter().map(|&square| found.get(&tiling.spot(square)?).copied()).collect())
}
