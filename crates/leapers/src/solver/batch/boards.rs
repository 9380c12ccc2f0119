//! Rows on so many different empty boards that a solver for each would cost more than its rows.

use super::games::Game;
use super::{Batch, game};
use crate::board::Rect;
use crate::formula::columns::{Pair, entry};
use crate::formula::leaper;
use crate::solver::plan::rows::pays_to_prepare;
use crate::square::Point;
use crate::{Queries, Shape};

impl Batch {
    /// Answers rows by a formula that needs nothing prepared for their board, and says whether it
    /// served them all. The batch's board must be flat and empty.
    pub(super) fn answer_without_solver(
        &self,
        queries: Queries,
        rows: &[usize],
        out: &mut [i64],
    ) -> bool {
        let all_rows = out.len() as u64;
        let distance = |index| {
            let game = game(queries, index);
            let board = self.board.with_shape(game.shape).ok()?;
            let admit = |column: &[Pair]| board.admit(entry(column, index).into(), "square").ok();
            let (from, to) = (admit(queries.starts)?, admit(queries.targets)?);
            let Some(piece) = game.leaper() else {
                return self.by_plane(game, board.bounds(), (from, to), all_rows);
            };
            let formula = leaper::Formula::new(piece, board.bounds());
            formula.is_exact(from).then(|| formula.bound(from, to).unwrap_or(-1))
        };
        let number = |index| distance(index)?.try_into().ok();
        rows.iter().all(|&index| number(index).map(|moves| out[index] = moves).is_some())
    }

    /// The distance or -1, from what is prepared for the piece on the plane, which all boards share.
    fn by_plane(&self, game: Game, bounds: Rect, ends: (Point, Point), rows: u64) -> Option<i128> {
        let plane = self.solver(Game { shape: Shape::PLANE, ..game }).ok()?;
        let cost = plane.formula().cost(ends.0)?;
        let formula = plane.formula().general()?;
        let distance = pays_to_prepare(cost.preparation, rows, bounds.area())
            .then(|| formula.distance_within(bounds, ends, &self.progress))?;
        Some(distance.ok()?.unwrap_or(-1))
    }
}
