//! Every move from one square, in a frame's units. This is several times quicker than the graph's own list.

use super::bitmap::{Bitmap, Place};
use super::frame::{Frame, Spot};
use super::leap::{Hop, Leap, Start};
use crate::graph::{Graph, Lists};
use crate::square::Point;

/// The moves that fit a frame, in the graph's order, each with its step on the board.
#[derive(Debug)]
pub struct Landings {
    leaps: Vec<(Point, Leap)>,
    pub rides: Vec<(Point, Ride)>,
}

#[derive(Debug)]
pub struct Ride {
    pub step: Hop,
    /// The most repeats, or `u64::MAX`.
    pub most: u64,
}

/// Where a move ends.
#[derive(Clone, Copy)]
pub struct Landing<'a> {
    pub spot: Spot,
    pub(super) place: Place,
    /// Whether the move is a ride without a limit.
    pub is_endless: bool,
    step: &'a Point,
    repeats: u64,
}

impl Landing<'_> {
    /// The move on the board, before wrapping.
    #[inline(always)]
    pub fn way(self) -> Point {
        if self.repeats == 1 { *self.step } else { *self.step * self.repeats.into() }
    }
}

impl Landings {
    pub fn new(graph: &Graph, frame: &Frame) -> Self {
        let Lists { leaps: plain, lame, rides } = graph.lists();
        let leap = |step, path| Some((step, Leap::new(frame, step, path)?));
        let mut leaps = Vec::with_capacity(plain.len() + lame.len());
        leaps.extend(plain.iter().filter_map(|&step| leap(step, &[])));
        leaps.extend(lame.iter().filter_map(|lame| leap(lame.step, &lame.path)));
        let rides = rides.iter().filter_map(|ride| {
            let most = ride.most.unwrap_or(u64::MAX);
            Some((ride.step, Ride { step: Hop::new(frame, ride.step)?, most }))
        });
        Self { leaps, rides: rides.collect() }
    }

    /// Visits the end of each legal move. A square may come up more than once, and so may the start.
    /// A ride goes on only for as long as `visit` returns true.
    #[inline(always)]
    pub fn for_each<'a>(
        &'a self,
        frame: &Frame,
        open: &[u32],
        from: Spot,
        mut visit: impl FnMut(Landing<'a>) -> bool,
    ) {
        let start = Start::new(frame, from);
        for (step, leap) in &self.leaps {
            if let Some((spot, place)) = leap.landing.end(frame, start)
                && open.has(place)
                && leap.is_clear(frame, open, start)
            {
                visit(Landing { spot, place, is_endless: false, step, repeats: 1 });
            }
        }
        for (step, ride) in &self.rides {
            let (mut here, mut repeats, is_endless) = (start, 1, ride.most == u64::MAX);
            while let Some((spot, place)) = ride.step.end(frame, here)
                && spot != from
                && open.has(place)
                && visit(Landing { spot, place, is_endless, step, repeats })
                && repeats < ride.most
            {
                (here, repeats) = (Start::at(spot, place), repeats + 1);
            }
        }
    }
}
