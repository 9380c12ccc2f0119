//! Whole waves from one start after another, with a count of the work that they take.

use rayon::prelude::*;

use super::{Pair, Prices, Start, Totals};
use crate::graph::Graph;
use crate::search::tiles::{Direction, Record, Spot, Tiling, Wave};
use crate::square::Point;
use crate::{Progress, Result};

/// Forgetting one square takes as long as clearing the bits of about so many.
const FORGETTING: u64 = 1024;

/// The starts are dealt out to the threads in so many shares.
const SHARES: usize = 32;

/// A whole board, prepared for waves.
pub struct Terrain<'a> {
    pub graph: &'a Graph,
    pub tiling: Tiling,
    pub prices: Prices,
    pub progress: &'a Progress,
    /// What one step along each of the tiling's axes adds to a square's number.
    strides: Spot,
}

impl<'a> Terrain<'a> {
    pub fn new(graph: &'a Graph, prices: Prices, progress: &'a Progress) -> Result<Self> {
        let bounds = graph.board().bounds();
        let tiling = Tiling::whole(graph, bounds)?;
        // A tiling lays a tall, narrow board on its side.
        let is_turned = tiling.spot(bounds.min + Point::new(0, 1)) == Some(Spot::new(1, 0));
        let along_rows = Spot::new(1, bounds.width() as u32);
        let strides = if is_turned { Spot::new(along_rows.y, 1) } else { along_rows };
        Ok(Self { graph, tiling, prices, progress, strides })
    }

    #[inline]
    pub fn number(&self, spot: Spot) -> u32 {
        spot.x * self.strides.x + spot.y * self.strides.y
    }

    pub fn square(&self, number: u32) -> Point {
        let bounds = self.graph.board().bounds();
        let width = bounds.width() as u32;
        bounds.min + Point::new((number % width).into(), (number / width).into())
    }

    /// The mean work of a wave from these starts.
    pub fn wave_work(&self, starts: &[Point]) -> Result<u64> {
        let mut searcher = Searcher::new(self, Direction::Forward)?;
        for &start in starts {
            searcher.run(start, |_| {})?;
        }
        Ok(searcher.spent / starts.len().max(1) as u64)
    }

    /// The totals from these starts, by a wave each. `pairs` says for how many pairs a level counts.
    pub fn totals(&self, starts: &[Start], pairs: impl Fn(&Wave) -> u64 + Sync) -> Result<Totals> {
        let share = |starts: &[Start]| {
            let mut searcher = Searcher::new(self, Direction::Forward)?;
            let mut totals = Totals::default();
            for start in starts {
                let distance = searcher.run(start.square, |wave| {
                    if wave.level() > 0 {
                        totals.add(pairs(wave) * start.weight, wave.level());
                    }
                })?;
                // The target is looked for only once, when the best start is known.
                totals.offer(distance, || (start.square, start.square));
            }
            Ok(totals)
        };
        let size = starts.len().div_ceil(SHARES).max(1);
        let shares: Vec<_> = starts.par_chunks(size).map(share).collect::<Result<_>>()?;
        self.with_target(shares.into_iter().fold(Totals::default(), Totals::merged))
    }

    /// Finds the target of the longest pair, of which only the start and the distance are known.
    pub fn with_target(&self, mut totals: Totals) -> Result<Totals> {
        if let Some(Pair { distance, from, to }) = &mut totals.longest {
            Searcher::new(self, Direction::Forward)?.run(*from, |wave| {
                if wave.level() == *distance {
                    wave.for_each(|spot| *to = self.tiling.square(spot));
                }
            })?;
        }
        Ok(totals)
    }
}

/// One wave, used again and again. A run costs by the squares that it reaches, not by the board's.
pub struct Searcher<'a> {
    terrain: &'a Terrain<'a>,
    direction: Direction,
    wave: Wave<'a>,
    /// The squares of a run, while they are so few that forgetting them beats a new wave.
    trail: Vec<Spot>,
    /// The work of all runs so far.
    pub spent: u64,
}

impl<'a> Searcher<'a> {
    pub fn new(terrain: &'a Terrain, direction: Direction) -> Result<Self> {
        let wave = Wave::new(&terrain.tiling, direction, Record::Nothing)?;
        Ok(Self { terrain, direction, wave, trail: Vec::new(), spent: 0 })
    }

    /// Shows `visit` each level of a wave from a free square, and returns the last level's number.
    pub fn run(&mut self, source: Point, mut visit: impl FnMut(&Wave)) -> Result<u64> {
        let Terrain { tiling, prices, progress, .. } = self.terrain;
        let Self { wave, trail, spent, .. } = self;
        let (longest_trail, mut reached) = (64 + tiling.area() / FORGETTING, 0);
        wave.start(&[source])?;
        loop {
            visit(wave);
            reached += wave.size();
            if reached <= longest_trail {
                wave.for_each(|spot| trail.push(spot));
            }
            *spent += prices.level + prices.entry * wave.load() as u64;
            if !wave.advance(progress)? {
                break;
            }
        }
        *spent += prices.ridden * reached / 16;
        let last_level = wave.level() - 1;
        trail.drain(..).for_each(|spot| wave.forget(spot));
        if reached > longest_trail {
            *wave = Wave::new(tiling, self.direction, Record::Nothing)?;
        }
        Ok(last_level)
    }
}
