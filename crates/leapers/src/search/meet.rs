//! One distance on a whole board, by two waves that meet.

use rustc_hash::FxHashMap;

use super::{Steps, Terrain, reversed};
use crate::search::tiles::wave::Wave;
use crate::search::tiles::{Tiling, ones};
use crate::square::Point;
use crate::{Progress, Result};

/// On smaller boards a second thread costs more than it saves.
const PARALLEL_TILES: usize = 1 << 13;

/// The distance, with a route if `traced`; `None` if there is none.
pub fn search(
    terrain: &Terrain,
    (from, to): (Point, Point),
    traced: bool,
    progress: &Progress,
) -> Result<Option<(u64, Steps)>> {
    if from == to {
        return Ok(Some((0, Steps::new())));
    }
    let (piece, board) = (terrain.formula.piece, &terrain.board);
    let tiling = Tiling::new(piece, board.bounds(), from);
    if tiling.locate(to).is_none() || piece.b() == 0 {
        return Ok(None);
    }
    progress.begin(tiling.frame.area());

    // For this many levels each the waves cannot meet, so they need not watch one another.
    let (gap, a, b) = ((to - from).map(i128::abs), i128::from(piece.a()), i128::from(piece.b()));
    let apart = ((gap.x.max(gap.y) - 1) / b).max((gap.x + gap.y - 1) / (a + b)) as u64 / 2;
    let start = |end: Point| -> Result<Wave> {
        let mut wave = Wave::new(&tiling, tiling.open(board)).traced(traced).starting_at(end);
        while wave.level < apart && wave.advance(progress)? {}
        Ok(wave)
    };
    let (forward, backward) = if tiling.len >= PARALLEL_TILES {
        rayon::join(|| start(from), || start(to))
    } else {
        (start(from), start(to))
    };
    let (mut forward, mut backward) = (forward?, backward?);

    let middle = loop {
        let (lead, other) = if forward.frontier.len() <= backward.frontier.len() {
            (&mut forward, &backward)
        } else {
            (&mut backward, &forward)
        };
        if !lead.advance(progress)? {
            return Ok(None);
        }
        let shared =
            |&(tile, bits)| Some(tiling.square(tile, ones(other.seen((tile, bits))).next()?));
        if let Some(middle) = lead.frontier.iter().find_map(shared) {
            break middle;
        }
    };
    let mut steps = Steps::new();
    if traced {
        steps = reversed(descend(&forward, terrain, middle));
        steps.extend(descend(&backward, terrain, middle));
    }
    Ok(Some((forward.level + backward.level, steps)))
}

/// The moves from a square of the frontier back to the wave's source.
fn descend(wave: &Wave, terrain: &Terrain, mut here: Point) -> Steps {
    let (moves, mut last) = (terrain.formula.piece.points(), 0);
    let step_down = |level| {
        let nearer = |&i: &usize| {
            terrain.board.is_open(here + moves[i]) && wave.is_at(here + moves[i], level)
        };
        // Trying the last move first makes long runs.
        last = std::iter::once(last).chain(0..moves.len()).find(nearer)?;
        here = here + moves[last];
        Some(last as u8)
    };
    (0..wave.level).rev().map_while(step_down).collect()
}

/// The distances to many targets by one wave, which stops at the last of them.
pub fn search_many(
    terrain: &Terrain,
    from: Point,
    targets: &[Point],
    progress: &Progress,
) -> Result<Vec<Option<u64>>> {
    let (piece, board) = (terrain.formula.piece, &terrain.board);
    let tiling = Tiling::new(piece, board.bounds(), from);
    progress.begin(tiling.frame.area());
    let mut wave = Wave::new(&tiling, tiling.open(board)).starting_at(from);
    let (mut wanted, mut found) = (FxHashMap::<usize, u64>::default(), FxHashMap::default());
    for (tile, bit) in targets.iter().filter_map(|&p| tiling.locate(p)) {
        *wanted.entry(tile).or_default() |= bit;
    }
    let count: usize = wanted.values().map(|bits| bits.count_ones() as usize).sum();
    loop {
        for &(tile, bits) in &wave.frontier {
            let hits = ones(bits & wanted.get(&tile).unwrap_or(&0));
            found.extend(hits.map(|bit| (tiling.square(tile, bit), wave.level)));
        }
        if found.len() == count || !wave.advance(progress)? {
            return Ok(targets.iter().map(|p| found.get(p).copied()).collect());
        }
    }
}
