//! Distances within a region: the nearest of some ends by two waves that meet, or one square's
//! distance to many by one wave.

use rustc_hash::FxHashMap;

use super::tiles::{Descent, Direction, Halt, Record, Tiling, Trail, Wave};
use crate::board::Rect;
use crate::error::refuse;
use crate::graph::Graph;
use crate::square::Point;
use crate::{Progress, Result, Run};

/// On smaller boards a second thread costs more than it saves.
const PARALLEL_SQUARES: u64 = 1 << 20;

/// A shortest way from some start to some target.
#[derive(Debug, PartialEq, Eq)]
pub struct Meeting {
    pub moves: u64,
    /// Where the route begins. Like `runs`, it is known only if the search was traced.
    pub start: Point,
    pub runs: Vec<Run>,
}

/// The distance within `region` from any start to any target, and a route if `traced`; `None` if
/// there is no route. Each list has a square, and all lie in `region`.
pub fn nearest(
    graph: &Graph,
    region: Rect,
    (starts, targets): (&[Point], &[Point]),
    traced: bool,
    progress: &Progress,
) -> Result<Option<Meeting>> {
    if starts[0] == targets[0] {
        return Ok(Some(Meeting { moves: 0, start: starts[0], runs: Vec::new() }));
    }
    let tiling = Tiling::new(graph, region, starts)?;
    let record = if traced { Record::Steps } else { Record::Nothing };
    let mut waves = Waves::new(graph, &tiling, record)?;
    let Some(moves) = waves.meet(starts, targets, progress)? else { return Ok(None) };
    let (mut from, mut to) = ([starts[0]], [targets[0]]);
    if !traced {
        return Ok(Some(Meeting { moves, start: from[0], runs: Vec::new() }));
    }
    if starts.len() + targets.len() > 2 {
        // A route is aimed at its own two ends, so find those, and then join them alone.
        let [back, on] = waves.trails((from[0], to[0]), progress)?;
        (from, to) = ([back.end], [on.end]);
        drop(waves);
        waves = Waves::new(graph, &tiling, record)?;
        if waves.meet(&from, &to, progress)?.is_none() {
            refuse!(Internal, "two ends lost their route");
        }
    }
    let [back, on] = waves.trails((from[0], to[0]), progress)?;
    let runs = Run::pack(back.moves().rev().map(|step| -step).chain(on.moves())).collect();
    Ok(Some(Meeting { moves, start: from[0], runs }))
}

/// A wave from the starts and one towards the targets. If they record nothing, they can answer
/// one question after another, until a call fails.
pub struct Waves<'a> {
    graph: &'a Graph,
    tiling: &'a Tiling,
    forward: Wave<'a>,
    backward: Wave<'a>,
}

impl<'a> Waves<'a> {
    pub fn new(graph: &'a Graph, tiling: &'a Tiling, record: Record) -> Result<Self> {
        let forward = Wave::new(tiling, Direction::Forward, record)?;
        let backward = Wave::new(tiling, Direction::Backward, record)?;
        Ok(Self { graph, tiling, forward, backward })
    }

    /// Spreads both until their last levels have a square in common, and returns the distance.
    /// `None` if one of them runs out first.
    pub fn meet(
        &mut self,
        starts: &[Point],
        targets: &[Point],
        progress: &Progress,
    ) -> Result<Option<u64>> {
        let Self { graph, tiling, forward, backward } = self;
        if targets.iter().all(|&target| tiling.spot(target).is_none()) {
            return Ok(None);
        }
        progress.begin(tiling.area());
        // For this many levels each the waves cannot meet, so they need not watch one another.
        let apart = least_moves(graph, starts, targets).saturating_sub(1) / 2;
        let start = |wave: &mut Wave, ends| {
            wave.clear();
            wave.start(ends)?;
            wave.run_to(apart, progress)
        };
        if tiling.area() >= PARALLEL_SQUARES && apart > 0 {
            let (one, other) = rayon::join(|| start(forward, starts), || start(backward, targets));
            one.and(other)?;
        } else {
            start(forward, starts)?;
            if forward.load() == 0 {
                return Ok(None);
            }
            start(backward, targets)?;
        }

        let mut have_met = false;
        forward.for_each_met(backward, |_| have_met = true);
        while !have_met {
            let halt = if forward.load() <= backward.load() {
                forward.run_towards(backward, progress)?
            } else {
                backward.run_towards(forward, progress)?
            };
            if halt == Halt::RanOut {
                return Ok(None);
            }
            have_met = halt == Halt::Watched;
        }
        Ok(Some(forward.level() + backward.level()))
    }

    /// The distances between one square and many, by a wave from it that stops at the last of them.
    pub fn distances(
        &mut self,
        direction: Direction,
        source: Point,
        others: &[Point],
        progress: &Progress,
    ) -> Result<Vec<Option<u64>>> {
        let Self { tiling, forward, backward, .. } = self;
        // The second wave stays at its start, and so marks the squares that are wanted.
        let (wave, wanted) =
            if direction == Direction::Forward { (forward, backward) } else { (backward, forward) };
        progress.begin(tiling.area());
        wave.clear();
        wave.start(&[source])?;
        wanted.clear();
        wanted.start(others)?;
        let mut found = FxHashMap::default();
        loop {
            wave.for_each_met(wanted, |spot| _ = found.insert(spot, wave.level()));
            if found.len() == wanted.load() || !wave.run_into(wanted, progress)? {
                break;
            }
        }
        Ok(others.iter().map(|&square| found.get(&tiling.spot(square)?).copied()).collect())
    }

    /// The ways from where the waves met back to a start and on to a target, for a route that is
    /// aimed from `from` at `to`.
    fn trails(&self, (from, to): (Point, Point), progress: &Progress) -> Result<[Trail; 2]> {
        let Self { graph, tiling, .. } = *self;
        let (board, mut best) = (graph.board(), None);
        let aim = board.aim(from, to);
        self.forward.for_each_met(&self.backward, |spot| {
            let square = tiling.square(spot);
            let ranked = (aim.miss(board.aim(from, square).way()), square);
            best = Some(best.map_or(ranked, |best| ranked.min(best)));
        });
        let Some((_, middle)) = best else { refuse!(Internal, "two waves met on no square") };
        let back = Descent::new(&self.forward).trail(board, [to, middle, from], progress)?;
        Ok([back, Descent::new(&self.backward).trail(board, [from, middle, to], progress)?])
    }
}

/// A lower bound on the distance from any start to any target. On a flat board, leaps may be held
/// back more by the sum of their coordinates than by the larger.
fn least_moves(graph: &Graph, starts: &[Point], targets: &[Point]) -> u64 {
    if !graph.board().is_flat() {
        let (&[from], &[to]) = (starts, targets) else { return 0 };
        return graph.least_moves(from, to) as u64;
    }
    let (starts, targets) = (Rect::around(starts), Rect::around(targets));
    let (ahead, behind) = (targets.min - starts.max, starts.min - targets.max);
    let gap = Point::new(ahead.x.max(behind.x).max(0), ahead.y.max(behind.y).max(0));
    let mut least = graph.least_moves(Point::default(), gap);
    if graph.rides().is_empty() {
        let sum = |p: Point| p.x.abs() + p.y.abs();
        least = least.max(sum(gap) / graph.steps().map(sum).max().unwrap_or(1));
    }
    least as u64
}
