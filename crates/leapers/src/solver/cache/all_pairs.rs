//! The distances between all squares of a small board: a field for each start, made on demand.

use std::sync::{Arc, OnceLock};

use super::fields::Window;
use super::flat::Flat;
use super::{End, Field};
use crate::search::tiles::Direction;
use crate::solver::plan::cache::FLAT_SQUARES;
use crate::solver::viewpoint::Viewpoint;
use crate::{Board, Progress, Solver, Square};

#[derive(Debug)]
pub struct AllPairs {
    size: Square<u64>,
    view: Viewpoint,
    /// The starts, but for those that `view` shifts round a ring.
    starts: Window,
    /// By the start's index in that window.
    fields: Box<[OnceLock<Arc<Field>>]>,
    flat: OnceLock<Option<Flat>>,
}

impl AllPairs {
    pub fn new(board: &Board) -> Self {
        let ([view, _], size) = (Viewpoint::both(board), Window::new(board.bounds()).size);
        let starts = view.ends(board.bounds());
        let fields = (0..starts.area()).map(|_| OnceLock::new()).collect();
        Self { size, view, starts: Window::new(starts), fields, flat: OnceLock::new() }
    }

    /// The distance, or -1 if there is no route. `None` if an end is not a free square, or if the
    /// search that is due is cancelled or finds no memory.
    #[inline(always)]
    pub fn distance(&self, solver: &Solver, from: Square, to: Square) -> Option<i64> {
        let (from, to) = self.view.split([[from.x, from.y], [to.x, to.y]]);
        let slot = &self.fields[self.starts.index(from)?];
        slot.get().or_else(|| fill(slot, solver, from))?.distance(to, solver.board())
    }

    /// The same distances in a form that suits many rows, if the board is tiny.
    pub fn flat(&self, solver: &Solver) -> Option<&Flat> {
        let make = || {
            // This is over in a moment, and must not be left half done.
            let solver = solver.clone().with_progress(Progress::idle());
            let size = self.size.map(|side| side as u32);
            Flat::new(solver.board().base(), size, |from, to| self.distance(&solver, from, to)).ok()
        };
        (self.size.x * self.size.y <= FLAT_SQUARES).then(|| self.flat.get_or_init(make).as_ref())?
    }
}

#[cold]
fn fill<'a>(
    slot: &'a OnceLock<Arc<Field>>,
    solver: &Solver,
    start: Square,
) -> Option<&'a Arc<Field>> {
    let (end, bounds) =
        (End { square: start, direction: Direction::Forward }, solver.board().bounds());
    let field = match solver.cache().field(end) {
        Some(kept) if kept.covers(bounds) => kept,
        _ => solver.make_field(end, bounds).ok()?,
    };
    Some(slot.get_or_init(|| field))
}
