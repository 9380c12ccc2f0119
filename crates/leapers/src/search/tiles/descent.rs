//! The moves that lead one level down a finished wave, and the route that they make.

use super::frame::Spot;
use super::leap::{Leap, Start};
use super::levels::LevelTest;
use super::{Tiling, Wave};
use crate::board::Aim;
use crate::error::refuse;
use crate::graph::{Graph, Lists};
use crate::pages::reserve;
use crate::square::Point;
use crate::{Progress, Result};

/// A wave towards a target, read as the moves that bring a square nearer to it.
pub struct Descent<'a> {
    graph: &'a Graph,
    tiling: &'a Tiling,
    levels: LevelTest<'a>,
    last_level: u64,
    /// Each leap's step, and the leap in the tiling's units, if the piece has no ride and its
    /// leaps land apart. These need no look at the board, and are much faster than the graph.
    leaps: Option<Vec<(Point, Leap)>>,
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
    /// `wave` has run over `tiling` against the moves of `graph`, and recorded its steps.
    pub fn new(graph: &'a Graph, tiling: &'a Tiling, wave: &'a Wave<'a>) -> Self {
        let Lists { leaps, lame, rides } = graph.lists();
        let leaps = (rides.is_empty() && graph.traits().distinct).then(|| {
            let checked = |step, path| Some((step, Leap::new(&tiling.frame, step, path)?));
            let mut all = Vec::with_capacity(leaps.len() + lame.len());
            all.extend(leaps.iter().filter_map(|&step| checked(step, &[])));
            all.extend(lame.iter().filter_map(|lame| checked(lame.step, &lame.path)));
            all
        });
        Self { graph, tiling, levels: wave.levels(), last_level: wave.level(), leaps }
    }

    /// A square's spot, if it lies at `level`. If no move leads to it from the next level, a square
    /// of another level may pass too.
    pub(super) fn spot_at(&self, square: Point, level: u64) -> Option<Spot> {
        let spot = self.tiling.spot(square)?;
        self.levels.holds(self.tiling.frame.place(spot), level).then_some(spot)
    }

    /// Visits once each square at `level` that `from` can move to. If `from` is not one level
    /// higher, others that it can move to may be visited too.
    #[inline]
    pub fn for_each(&self, from: Point, level: u64, mut visit: impl FnMut(Point)) {
        if level > self.last_level {
            return;
        }
        let Some(leaps) = &self.leaps else {
            return self.graph.successors(from, |square, _| {
                if self.spot_at(square, level).is_some() {
                    visit(square);
                }
            });
        };
        let Some(from_spot) = self.tiling.spot(from) else { return };
        self.for_each_leap(leaps, from_spot, level, |&step, _| {
            visit(self.graph.board().wrapped(from + step));
        });
    }

    /// The same by the list of leaps. It visits each move's step, and where that lands.
    #[inline(always)]
    fn for_each_leap<'b>(
        &self,
        leaps: &'b [(Point, Leap)],
        from: Spot,
        level: u64,
        mut visit: impl FnMut(&'b Point, Spot),
    ) {
        let (frame, open, mut visited) = (&self.tiling.frame, &self.tiling.open[..], None);
        let start = Start::new(frame, from);
        for (step, leap) in leaps {
            if let Some((to, place)) = leap.landing.end(frame, start)
                && self.levels.holds(place, level)
                && leap.is_clear(frame, open, start)
                // A leap's choices of path stand together, and are one move.
                && visited.replace(to) != Some(to)
            {
                visit(step, to);
            }
        }
    }

    /// The way from `from`, a square of the wave's last level, to a source. Where there is a choice, it
    /// takes the move that is best aimed at `goal`, for a route that has come from `origin`.
    pub fn trail(&self, [origin, from, goal]: [Point; 3], progress: &Progress) -> Result<Trail> {
        let (tiling, board) = (self.tiling, self.graph.board());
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
        // The aim is taken only where there is a choice, and so never in a corridor.
        let is_better = |step: Point, known: Point| aim().miss(step) < aim().miss(known);
        let Some(leaps) = &self.leaps else {
            let mut best = None;
            self.graph.landings(self.tiling.square(here), |square, step| {
                if let Some(to) = self.spot_at(square, level)
                    && best.is_none_or(|(known, _)| is_better(step, known))
                {
                    best = Some((step, to));
                }
            });
            return best;
        };
        let mut best: Option<(&Point, Spot)> = None;
        self.for_each_leap(
            leaps,
            here,
            level,
            #[inline(always)]
            |step, to| {
                if best.is_none_or(|(known, _)| is_better(*step, *known)) {
                    best = Some((step, to));
                }
            },
        );
        best.map(|(&step, to)| (step, to))
    }
}
