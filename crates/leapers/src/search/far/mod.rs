//! Shortest routes among listed blocked squares, at a cost set by the blocks and not by the
//! distance. See docs/algorithms/far-blocks.md.

mod compass;
mod ends;
mod guard;
mod index;
mod legs;
mod ports;
mod tree;
mod zone;

pub use index::Hazards;

use self::guard::Guards;
use self::zone::Zone;
use crate::answer::Runs;
use crate::error::refuse;
use crate::graph::Graph;
use crate::square::Point;
use crate::{Progress, Result, Run};

/// The work of keeping a square, a tile or a run, where trying a move is 1. It is set high so
/// that the budget bounds the memory too.
const KEEPING_WORK: u64 = 24;

/// Exact distances on the graph's board once its blocked squares are taken away.
pub trait EmptyBoard {
    /// A quick and consistent lower bound, which for one leaper is the distance.
    /// `None` only if there is no route.
    fn bound(&self, from: Point, to: Point) -> Option<i128>;

    /// The distance, given its bound.
    fn distance(
        &self,
        from: Point,
        to: Point,
        bound: i128,
        budget: &mut Budget,
    ) -> Result<Option<i128>>;

    /// A shortest route between squares that are `distance` apart.
    fn runs(&self, from: Point, to: Point, distance: i128) -> Result<Runs<i128>>;
}

/// The work that a search may still do.
pub struct Budget<'a> {
    pub left: u64,
    pub progress: &'a Progress,
}

impl Budget<'_> {
    pub fn spend(&mut self, work: u64) -> Result<()> {
        if work > self.left {
            refuse!(TooLarge, "the search among the blocked squares has used its budget");
        }
        self.left -= work;
        self.progress.check()
    }

    /// Spends what a wave over so many squares takes.
    pub fn spend_on_wave(&mut self, squares: u64) -> Result<()> {
        const SQUARES_PER_WORK: u64 = 16;
        self.spend(squares / SQUARES_PER_WORK)
    }
}

/// Two squares of a flat board, and what lies between them.
pub struct Trip<'a, E> {
    pub graph: &'a Graph,
    pub empty: &'a E,
    pub hazards: &'a Hazards,
    pub from: Point,
    pub to: Point,
    /// The distance on the empty board.
    pub least: i128,
}

/// Two squares, and the distance from the one to the other on the empty board.
#[derive(Clone, Copy)]
struct Pair {
    head: Point,
    tail: Point,
    distance: i128,
}

/// A route that may not be legal.
#[derive(Default)]
struct Draft {
    runs: Vec<Run>,
    /// The hazards on it, roughly in order.
    met: Vec<Point>,
}

impl<E: EmptyBoard> Trip<'_, E> {
    /// A shortest route between different squares, or `None` if there is none.
    /// Fails with `TooLarge` past the budget.
    ///
    /// Each hazard is ignored until a route meets it. A route that meets none is shortest, since
    /// ignoring hazards makes no route longer.
    pub fn route(&self, budget: &mut Budget) -> Result<Option<Vec<Run>>> {
        let guards = Guards::new(self.graph, self.from)?;
        let mut zone = Zone::new(&guards, self.hazards, budget)?;
        // Single moves obey every blocked square, so a hazard that they start on must be heeded.
        zone.heed(self.from, budget)?;
        let mut draft = Draft::default();
        self.add_leg(&mut draft, self.ends(), budget)?;
        // Heeding a few hazards often moves the route off all the others.
        let (mut least, mut quota) = (self.least, 1_usize);
        loop {
            // Those nearest the ends come first, since they may shut an end in.
            for &hazard in draft.met.iter().take(quota).chain(draft.met.iter().rev().take(quota)) {
                zone.heed(hazard, budget)?;
            }
            let Some(pairs) = legs::search(self, &zone, least, budget)? else { return Ok(None) };
            draft = self.draft(&pairs, budget)?;
            if draft.met.is_empty() {
                return Ok(Some(draft.runs));
            }
            (least, quota) =
                (pairs.iter().map(|pair| pair.distance).sum(), quota.saturating_mul(2));
        }
    }

    fn ends(&self) -> Pair {
        Pair { head: self.from, tail: self.to, distance: self.least }
    }

    /// Joins single moves, which are legal, and legs, which may meet hazards not yet heeded.
    fn draft(&self, pairs: &[Pair], budget: &mut Budget) -> Result<Draft> {
        let mut draft = Draft::default();
        for stretch in pairs.chunk_by(|one, next| one.distance == 1 && next.distance == 1) {
            if stretch[0].distance == 1 {
                draft.runs.extend(Run::pack(stretch.iter().map(|pair| pair.tail - pair.head)));
            } else {
                self.add_leg(&mut draft, stretch[0], budget)?;
            }
        }
        Ok(draft)
    }

    fn add_leg(&self, draft: &mut Draft, leg: Pair, budget: &mut Budget) -> Result<()> {
        let mut here = leg.head;
        for run in self.empty.runs(leg.head, leg.tail, leg.distance)? {
            let run = run?;
            budget.spend(KEEPING_WORK)?;
            draft.met.extend(self.hazards.on_run(here, &run));
            here = here + run.displacement();
            draft.runs.push(run);
        }
        Ok(())
    }
}
