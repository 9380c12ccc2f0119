//! Whole waves from one start after another, with a count of the work that they take.

use rayon::prelude::*;

use super::{Pair, Prices, Start, Totals};
use crate::graph::Graph;
use crate::search::tiles::{Direction, Record, Spot, Tiling, Wave};
use crate::square::Point;
use crate::{Progress, Result};

/// The starts are dealt out to the threads in so many shares.
const SHARES: usize = 32;

/// A whole board, prepared for waves.
pub struct Terrain<'a> {
    pub graph: &'a Graph,
    pub tiling: Tiling,
    pub prices: Prices,
    /// No distance is greater, so no search need look further.
    pub ceiling: u64,
    pub progress: &'a Progress,
    width: u32,
    /// Whether the tiling has laid a tall, narrow board on its side.
    is_turned: bool,
}

impl<'a> Terrain<'a> {
    pub fn new(
        graph: &'a Graph,
        prices: Prices,
        ceiling: Option<u64>,
        progress: &'a Progress,
    ) -> Result<Self> {
        let bounds = graph.board().bounds();
        let tiling = Tiling::whole(graph, bounds)?;
        let is_turned = tiling.spot(bounds.min + Point::new(0, 1)) == Some(Spot::new(1, 0));
        let ceiling = ceiling.unwrap_or(u64::MAX).min(tiling.area());
        Ok(Self {
            graph,
            tiling,
            prices,
            ceiling,
            progress,
            width: bounds.width() as u32,
            is_turned,
        })
    }

    #[inline]
    pub fn number(&self, spot: Spot) -> u32 {
        let Spot { x, y } = if self.is_turned { spot.transposed() } else { spot };
        y * self.width + x
    }

    #[inline]
    pub fn spot(&self, number: u32) -> Spot {
        let spot = Spot::new(number % self.width, number / self.width);
        if self.is_turned { spot.transposed() } else { spot }
    }

    pub fn square(&self, number: u32) -> Point {
        self.tiling.square(self.spot(number))
    }

    /// The numbers of the free squares.
    pub fn free_squares(&self) -> impl Iterator<Item = u32> {
        (0..self.tiling.area() as u32).filter(|&number| self.tiling.is_open(self.spot(number)))
    }

    /// Visits the squares that a leap or the first step of a ride leads to. By those alone, the
    /// same squares reach each other.
    #[inline]
    pub fn for_each_first_step(&self, from: u32, mut visit: impl FnMut(u32)) {
        self.tiling.for_each_landing(Direction::Forward, self.spot(from), |landing| {
            visit(self.number(landing.spot));
            false
        });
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
    wave: Wave<'a>,
    /// The work of all runs so far.
    pub spent: u64,
}

impl<'a> Searcher<'a> {
    pub fn new(terrain: &'a Terrain, direction: Direction) -> Result<Self> {
        let wave = Wave::new(&terrain.tiling, direction, Record::Nothing)?;
        Ok(Self { terrain, wave, spent: 0 })
    }

    /// Shows `visit` each level of a wave from a free square, and returns the last level's number.
    pub fn run(&mut self, source: Point, mut visit: impl FnMut(&Wave)) -> Result<u64> {
        let Terrain { prices, ceiling, progress, .. } = self.terrain;
        let Self { wave, spent, .. } = self;
        let mut reached = 0;
        wave.clear();
        wave.start(&[source])?;
        let last_level = loop {
            visit(wave);
            reached += wave.size();
            *spent += prices.level + prices.entry * wave.load() as u64;
            let level = wave.level();
            if level == *ceiling || !wave.advance(progress)? {
                break level;
            }
        };
        *spent += prices.ridden * reached / 16;
        Ok(last_level)
    }
}
