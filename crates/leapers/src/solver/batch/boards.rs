//! Rows on so many different empty boards that a solver for each would cost more than its rows.

use super::{Batch, game};
use crate::Queries;
use crate::formula::columns::{Pair, entry};
use crate::formula::leaper;

impl Batch {
    /// Answers rows by a formula that needs nothing prepared for their board, and says whether it
    /// served them all. The batch's board must be flat and empty.
    pub(super) fn answer_without_solver(
        &self,
        queries: Queries,
        rows: &[usize],
        out: &mut [i64],
    ) -> bool {
        let distance = |index| {
            let game = game(queries, index);
            let board = self.board.with_shape(game.shape).ok()?;
            let admit = |column: &[Pair]| board.admit(entry(column, index).into(), "square").ok();
            let (from, to) = (admit(queries.starts)?, admit(queries.targets)?);
            let formula = leaper::Formula::new(game.leaper()?, board.bounds());
            formula.is_exact(from).then(|| formula.bound(from, to).unwrap_or(-1))
        };
        let number = |index| distance(index)?.try_into().ok();
        rows.iter().all(|&index| number(index).map(|moves| out[index] = moves).is_some())
    }
}
