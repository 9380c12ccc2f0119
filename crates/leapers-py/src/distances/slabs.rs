//! Hands the rows of `distances` to the library, a slab at a time.

use leapers::{Queries, RowError, Shape};
use pyo3::prelude::*;
use rayon::prelude::*;

use super::Engine;
use crate::columns::{Pair, Rows};
use crate::threads;

/// Rows that stay in a core's cache while they are copied and answered.
const SMALL_SLAB: usize = 1 << 12;

/// Rows that are handed over together where they may share a search.
const LARGE_SLAB: usize = 1 << 19;

pub struct Slabs<'a> {
    pub starts: Rows<'a, Pair>,
    pub targets: Rows<'a, Pair>,
    pub pieces: Rows<'a, Pair>,
    pub boards: Option<Rows<'a, Shape>>,
}

#[derive(Default)]
struct Buffers {
    starts: Vec<Pair>,
    targets: Vec<Pair>,
    pieces: Vec<Pair>,
    boards: Vec<Shape>,
}

impl Slabs<'_> {
    /// Fills `out`, or tells the first row that is refused.
    pub fn answer(
        &self,
        py: Python,
        engine: Engine,
        out: &mut [i64],
    ) -> PyResult<Result<(), RowError>> {
        if out.is_empty() {
            return Ok(Ok(()));
        }
        if out.len() <= SMALL_SLAB && engine.is_quick(out.len()) && threads::may_run_here() {
            return Ok(self.answer_slab(&engine, 0, out, &mut Buffers::default()));
        }
        threads::run_apart(py, |progress| {
            let engine = engine.with_progress(progress);
            if !engine.suits_slabs_of(SMALL_SLAB) {
                let buffers = &mut Buffers::default();
                let mut slabs = out.chunks_mut(LARGE_SLAB).zip((0..).step_by(LARGE_SLAB));
                return slabs
                    .try_for_each(|(out, first)| self.answer_slab(&engine, first, out, buffers));
            }
            let slabs = out.par_chunks_mut(SMALL_SLAB).enumerate();
            let outcomes = slabs.map_init(Buffers::default, |buffers, (number, out)| {
                self.answer_slab(&engine, number * SMALL_SLAB, out, buffers)
            });
            outcomes.find_first(Result::is_err).unwrap_or(Ok(()))
        })
    }

    fn answer_slab(
        &self,
        engine: &Engine,
        first: usize,
        out: &mut [i64],
        buffers: &mut Buffers,
    ) -> Result<(), RowError> {
        let starts = self.starts.slab(first, out.len(), &mut buffers.starts);
        let targets = self.targets.slab(first, out.len(), &mut buffers.targets);
        let outcome = match engine {
            Engine::One(solver) => solver.distances(starts, targets, out),
            Engine::Many { batch, .. } => {
                let pieces = self.pieces.slab(first, out.len(), &mut buffers.pieces);
                let boards = self.boards.as_ref();
                let shapes = boards.map(|all| all.slab(first, out.len(), &mut buffers.boards));
                batch.run(Queries { pieces, shapes: shapes.unwrap_or(&[]), starts, targets }, out)
            }
        };
        outcome.map_err(|refused| RowError { index: first + refused.index, ..refused })
    }
}
