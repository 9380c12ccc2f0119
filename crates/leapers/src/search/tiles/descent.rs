//! The moves that lead one level down a finished wave, and the route that they make.

use super::frame::Spot;
use super::levels::LevelTest;
use super::{Direction, Landing, Tiling, Wave};
use crate::board::Aim;
use crate::error::refuse;
use crate::pages::reserve;
use crate::square::Point;
use crate::{Board, Progress, Result};

/// A wave towards a target, read as the moves that bring a square nearer to it.
pub struct Descent<'a> {
    tiling: &'a Tiling,
    /// Against that of the wave.
    direction: Direction,
    levels: LevelTest<'a>,
    last_level: u64,
}

/// A way down all of a wave's levels.
pub struct Trail {
    /// Each move before wrapping, with the times that it is played in a row.
    stretches: Vec<(Point, u32)>,
    pub end: Point,
}

impl Trail {
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Point> {
        self.stretches.iter().flat_map(|&(step, times)| std::iter::repeat_n(step, times as usize))
    }
}

impl<'a> Descent<'a> {
    /// The wave must have recorded its steps.
    pub fn new(wave: &'a Wave<'a>) -> Self {
        let (tiling, direction) = (wave.tiling, wave.direction.opposite());
        Self { tiling, direction, levels: wave.levels(), last_level: wave.level() }
    }

    /// Visits each square at `level` that `from` can move to, once or more, and says how many moves
    /// it tried. If `from` is not one level higher, others that it can move to may be visited too.
    #[inline]
    pub fn for_each(&self, from: Point, level: u64, mut visit: impl FnMut(Point)) -> u64 {
        let Some(from) = self.tiling.spot(from) else { return 0 };
        self.for_each_move(from, level, |landing| visit(self.tiling.square(landing.spot)))
    }

    #[inline(always)]
    fn for_each_move(&self, from: Spot, level: u64, mut visit: impl FnMut(Landing<'a>)) -> u64 {
        let mut tried = 0;
        self.tiling.for_each_landing(
            self.direction,
            from,
            #[inline(always)]
            |landing| {
                tried += 1;
                if self.levels.holds(landing.place, level) {
                    visit(landing);
                }
                true
            },
        );
        tried
    }

    /// The way from `from`, a square of the wave's last level, to a source. Where there is a choice, it
    /// takes the move that is best aimed at `goal`, for a route that has come from `origin`.
    pub fn trail(
        &self,
        board: &Board,
        [origin, from, goal]: [Point; 3],
        progress: &Progress,
    ) -> Result<Trail> {
        let tiling = self.tiling;
        let mut stretches: Vec<(Point, u32)> = Vec::new();
        let Some(mut here) = tiling.spot(from) else { refuse!(Internal, "a trail has no start") };
        let mut come = board.aim(origin, from).way();
        for level in (0..self.last_level).rev() {
            progress.check()?;
            let aim = || board.aim(tiling.square(here), goal).having_come(come);
            let Some((step, to)) = self.best_move(here, level, aim) else {
                refuse!(Internal, "a wave left no trail")
            };
            come = come + step;
            match stretches.last_mut() {
                Some((last, times)) if *last == step => *times += 1,
                _ => {
                    reserve(&mut stretches, 1)?;
                    stretches.push((step, 1));
                }
            }
            here = to;
        }
        Ok(Trail { stretches, end: tiling.square(here) })
    }

    /// The best aimed of the moves from `here` to `level`, with where it lands.
    #[inline(always)]
    fn best_move(&self, here: Spot, level: u64, aim: impl Fn() -> Aim) -> Option<(Point, Spot)> {
        let (mut best, mut least_miss): (Option<Landing>, _) = (None, None);
        self.for_each_move(
            here,
            level,
            #[inline(always)]
            |landing| {
                // The aim is taken only where there is a choice, and so never in a corridor.
                let Some(known) = best else { return best = Some(landing) };
                let (aim, least) =
                    least_miss.get_or_insert_with(|| (aim(), aim().miss(known.way())));
                let miss = aim.miss(landing.way());
                if miss < *least {
                    (best, *least) = (Some(landing), miss);
                }
            },
        );
        best.map(|landing| (landing.way(), landing.spot))
    }
}
