//! The hazards of a graph, arranged so that a run of any length is checked without walking it.

use num_integer::Integer;

use super::tree::Tree;
use crate::board::Rect;
use crate::graph::Graph;
use crate::search::hazards;
use crate::square::{Point, sum};
use crate::{Result, Run};

/// See [`hazards::list`].
#[derive(Debug)]
pub struct Hazards(Tree<()>);

impl Hazards {
    pub fn new(graph: &Graph) -> Result<Self> {
        Ok(Self(hazards::list(graph)?.into_iter().collect()))
    }

    pub(super) fn within(&self, rect: Rect) -> impl Iterator<Item = Point> {
        self.0.passing(move |other| other.overlaps(rect))
    }

    /// The hazards that a run from `here` starts a move on, or ends on.
    pub(super) fn on_run(&self, here: Point, run: &Run) -> impl Iterator<Item = Point> {
        let stride = sum(&run.moves);
        let firsts = run.moves.iter().scan(here, |next, &step| {
            let first = *next;
            *next = first + step;
            Some(first)
        });
        let on_the_way = firsts.flat_map(move |first| {
            let span = Rect::of(first).including(first + stride * (run.repeat - 1));
            self.0.passing(move |rect| rect.overlaps(span) && meets(first, stride, rect))
        });
        on_the_way.chain(self.within(Rect::of(here + stride * run.repeat)))
    }
}

/// Whether `first` plus a multiple of `stride` lies in `rect`. The two must overlap along an axis
/// on which the stride is 0.
fn meets(first: Point, stride: Point, rect: Rect) -> bool {
    let multiples = |low: i128, high: i128, stride: i128| match stride {
        0 => (i128::MIN, i128::MAX),
        1.. => (Integer::div_ceil(&low, &stride), Integer::div_floor(&high, &stride)),
        _ => (Integer::div_ceil(&high, &stride), Integer::div_floor(&low, &stride)),
    };
    let (low, high) = (rect.min - first, rect.max - first);
    let (x, y) = (multiples(low.x, high.x, stride.x), multiples(low.y, high.y, stride.y));
    x.0.max(y.0) <= x.1.min(y.1)
}
