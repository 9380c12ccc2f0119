//! The moves that lead one level down a finished wave.

use super::frame::Shift;
use super::{Tiling, Wave};
use crate::graph::Graph;
use crate::square::Point;

/// A wave towards a target, read as the moves that bring a square nearer to it.
pub struct Descent<'a> {
    graph: &'a Graph,
    tiling: &'a Tiling,
    wave: &'a Wave<'a>,
    /// Each leap, also in the tiling's units, if the piece has only leaps that land apart. A square
    /// that the wave has seen is free, so these need no look at the board.
    leaps: Option<Vec<(Point, Shift)>>,
}

impl<'a> Descent<'a> {
    /// `wave` has run backward over `tiling`, and recorded its steps.
    pub fn new(graph: &'a Graph, tiling: &'a Tiling, wave: &'a Wave<'a>) -> Self {
        let with_shift = |&leap| Some((leap, tiling.frame.reduced(leap)?));
        let leaps = graph.plain_leaps().filter(|_| graph.traits().distinct);
        let leaps = leaps.map(|leaps| leaps.iter().filter_map(with_shift).collect());
        Self { graph, tiling, wave, leaps }
    }

    /// Visits once each square at `level` that `from` can move to. If `from` is not one level
    /// higher, others that it can move to may be visited too.
    #[inline]
    pub fn for_each(&self, from: Point, level: u64, mut visit: impl FnMut(Point)) {
        let Self { graph, tiling, wave, leaps } = self;
        let Some(leaps) = leaps else {
            return graph.successors(from, |square, _| {
                if wave.is_at(square, level) {
                    visit(square);
                }
            });
        };
        let Some(spot) = tiling.spot(from) else { return };
        for &(leap, shift) in leaps {
            if tiling.frame.moved(spot, shift).is_some_and(|spot| wave.has_spot_at(spot, level)) {
                visit(graph.board().wrapped(from + leap));
            }
        }
    }
}
