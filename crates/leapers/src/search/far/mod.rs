//! Shortest routes among listed blocked squares, at a cost set by the blocks and not by the
//! distance, on a flat board or a cylinder. See docs/algorithms/far-blocks.md.
//!
//! An *obstacle* is a square on which a move may differ from the empty board's. Round each lies a
//! *margin*, and the margins make up the *zone*, which is searched move by move. A route leaves and
//! enters the zone at *portals*, and goes from one to the next by a *shortcut*: a route of the empty
//! board, whose length a formula gives. An obstacle is ignored until a route meets it, and is
//! *active* from then on.

mod clear;
mod directions;
mod margins;
pub mod obstacles;
mod portals;
mod shortcuts;
mod tree;
mod zone;

pub use obstacles::Obstacles;

use self::margins::Margins;
use self::zone::Zone;
use crate::answer::Runs;
use crate::error::refuse;
use crate::graph::Graph;
use crate::square::Point;
use crate::{Progress, Result, Run};

/// The work of storing a square, a tile or a run, where trying a move is 1. It is set high so
/// that the budget bounds the memory too.
pub const STORING_WORK: u64 = 24;

/// Exact distances on the graph's board once its blocked squares are taken away.
pub trait EmptyBoard {
    /// A quick and consistent lower bound, which for one leaper on a flat board is the distance.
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

/// Two squares, and what lies between them.
pub struct Trip<'a, E> {
    pub graph: &'a Graph,
    pub empty: &'a E,
    pub obstacles: &'a Obstacles,
    pub from: Point,
    pub to: Point,
    /// The distance on the empty board.
    pub least: i128,
}

/// A part of a route that is as short as on the empty board: a single move, or a shortcut.
#[derive(Clone, Copy)]
struct Stretch {
    from: Point,
    to: Point,
    moves: i128,
}

/// A route that may not be legal.
#[derive(Default)]
struct Draft {
    runs: Vec<Run>,
    /// The obstacles on it, roughly in order.
    met: Vec<Point>,
}

impl<E: EmptyBoard> Trip<'_, E> {
    /// A shortest route between different squares, or `None` if there is none.
    /// Fails with `TooLarge` past the budget.
    ///
    /// Each round finds a shortest route among the active obstacles, and activates some that it
    /// meets. A route that meets none is shortest, since ignoring obstacles makes no route longer.
    pub fn route(&self, budget: &mut Budget) -> Result<Option<Vec<Run>>> {
        let margins = Margins::new(self.graph, self.from)?;
        let mut zone = Zone::new(&margins, self.obstacles, budget)?;
        // Single moves obey every blocked square, so an obstacle that they start on must be active.
        zone.activate(self.from, budget)?;
        let mut draft = Draft::default();
        self.add_shortcut(&mut draft, self.whole(), budget)?;
        // Activating a few obstacles often moves the route off all the others.
        let (mut least, mut quota) = (self.least, 1_usize);
        loop {
            // Those nearest the ends come first, since they may shut an end in.
            for &met in draft.met.iter().take(quota).chain(draft.met.iter().rev().take(quota)) {
                zone.activate(met, budget)?;
            }
            let Some(stretches) = shortcuts::search(self, &zone, least, budget)? else {
                return Ok(None);
            };
            draft = self.draft(&stretches, budget)?;
            if draft.met.is_empty() {
                return Ok(Some(draft.runs));
            }
            least = stretches.iter().map(|stretch| stretch.moves).sum();
            quota = quota.saturating_mul(2);
        }
    }

    /// The whole trip, as one shortcut.
    fn whole(&self) -> Stretch {
        Stretch { from: self.from, to: self.to, moves: self.least }
    }

    /// Joins single moves, which are legal, and shortcuts, which may meet inactive obstacles.
    fn draft(&self, stretches: &[Stretch], budget: &mut Budget) -> Result<Draft> {
        let mut draft = Draft::default();
        for group in stretches.chunk_by(|one, next| one.moves == 1 && next.moves == 1) {
            if group[0].moves == 1 {
                let squares = [group[0].from].into_iter().chain(group.iter().map(|one| one.to));
                draft.runs.extend(self.graph.runs_through(squares)?);
            } else {
                self.add_shortcut(&mut draft, group[0], budget)?;
            }
        }
        Ok(draft)
    }

    fn add_shortcut(
        &self,
        draft: &mut Draft,
        shortcut: Stretch,
        budget: &mut Budget,
    ) -> Result<()> {
        let mut here = shortcut.from;
        for run in self.empty.runs(shortcut.from, shortcut.to, shortcut.moves)? {
            let run = run?;
            budget.spend(STORING_WORK)?;
            draft.met.extend(self.obstacles.on_run(self.graph.board(), here, &run));
            here = self.graph.board().after_run(here, &run);
            draft.runs.push(run);
        }
        Ok(())
    }
}
