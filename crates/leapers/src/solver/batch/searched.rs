//! The rows of a batch that need a search, grouped so that one search serves each start.

use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Batch, Game, Row, RowError, row};
use crate::formula::leaper::lanes::{DEFERRED, Pair};
use crate::search::map::{self, Field};
use crate::search::meet;
use crate::search::tiles::{Direction, Tiling};
use crate::solver::plan::{Plan, Question};
use crate::square::Point;
use crate::{Queries, Result, Square};

/// Boards up to this size are searched several at a time.
const SMALL_BOARD: u64 = 1 << 22;

/// A start's distances to every square are kept if it has this many targets, on a board of up to
/// so many squares. Otherwise its search stops at the last target.
const KEPT_TARGETS: usize = 64;
const KEPT_SQUARES: u64 = 1 << 26;

impl Batch {
    pub(super) fn answer_by_search(
        &self,
        queries: Queries,
        out: &mut [i64],
    ) -> Result<(), RowError> {
        let mut rows: Vec<_> =
            (0..out.len()).filter(|&i| out[i] == DEFERRED).map(|i| row(queries, i)).collect();
        rows.sort_by_key(|row| row.game);
        for alike in rows.chunk_by_mut(|one, other| one.game == other.game) {
            // Distance is symmetric, so search from whichever end varies less.
            let variety =
                |end: usize| alike.iter().map(|row| row.ends[end]).collect::<FxHashSet<_>>().len();
            if alike[0].game.0[0] != super::ENLISTED && variety(0) > 1 && variety(1) < variety(0) {
                alike.iter_mut().for_each(|row| row.ends.reverse());
            }
            alike.sort_by_key(|row| row.ends[0]);
        }
        let fans =
            rows.chunk_by(|one, other| (one.game, one.ends[0]) == (other.game, other.ends[0]));
        let (small, large): (Vec<_>, Vec<_>) =
            fans.partition(|fan| fan[0].game.1.bounds(0).area() <= SMALL_BOARD);
        let mut answers: Vec<_> = small.par_iter().map(|fan| self.answer_fan(fan)).collect();
        let mut first_refused = usize::MAX;
        for fan in &large {
            // A refusal can take a second, so do not go on to rows that would not be reported.
            let (found, refused) =
                self.answer_fan(&fan[..fan.partition_point(|row| row.index < first_refused)]);
            first_refused = refused.as_ref().map_or(first_refused, |refused| refused.index);
            answers.push((found, refused));
        }
        for (fan, (found, _)) in small.iter().chain(&large).zip(&answers) {
            fan.iter().zip(found).for_each(|(row, &distance)| out[row.index] = distance);
        }
        answers
            .into_iter()
            .filter_map(|(_, refused)| refused)
            .min_by_key(|refused| refused.index)
            .map_or(Ok(()), Err)
    }

    /// Answers rows with one piece, board and start, as far as the first that is refused.
    fn answer_fan(&self, fan: &[Row]) -> (Vec<i64>, Option<RowError>) {
        let (mut found, Some(Row { game, ends: [start, _], .. })) = (Vec::new(), fan.first())
        else {
            return (Vec::new(), None);
        };
        let point = |pair: Pair| Square::from(pair).map(i128::from);
        let targets: Vec<_> = fan.iter().map(|row| point(row.ends[1])).collect();
        let refused = self.search_from((*game, point(*start)), &targets, &mut found).err();
        let refused = refused.map(|error| RowError { index: fan[found.len()].index, error });
        (found, refused)
    }

    fn search_from(
        &self,
        key @ (game, from): (Game, Point),
        targets: &[Point],
        found: &mut Vec<i64>,
    ) -> Result<()> {
        let solver = self.solver(game)?.with_progress(&self.progress);
        let bounds = solver.board().bounds();
        let look_up = |field: &Field, to: Point| i64::from(field[bounds.index(to)]) - 1;
        if let Some(field) = self.fields.get(key) {
            found.extend(targets.iter().map(|&to| look_up(&field, to)));
            return Ok(());
        }
        if targets.len() == 1 || solver.wave_size(bounds, from).is_none() {
            for &to in targets {
                found.push(solver.find((from, to), false)?.number()?);
            }
            return Ok(());
        }
        // The targets share one budget, so guided searches go on only while they are the cheaper.
        if let Plan::Guided { mut budget } = solver.plan(from, Question::Distance)? {
            while let Some(&to) = targets.get(found.len()) {
                let Some(way) = solver.by_guided_search((from, to), &mut budget)? else { break };
                found.push(way.map_or(-1, |way| way.length() as i64));
                budget = budget.saturating_sub(1);
            }
        }
        let tiling = || Tiling::new(solver.graph(), bounds, &[from]);
        match (
            &targets[found.len()..],
            targets.len() >= KEPT_TARGETS && bounds.area() <= KEPT_SQUARES,
        ) {
            ([], _) => {}
            (rest, true) => {
                let job = map::Job { starts: &[from], window: bounds, most: u64::MAX };
                let field = map::field(&tiling()?, Direction::Forward, job, &self.progress)?;
                found.extend(rest.iter().map(|&to| look_up(&field, to)));
                self.fields.keep(key, field);
            }
            (rest, _) => {
                let distances =
                    meet::search_many(&tiling()?, Direction::Forward, from, rest, &self.progress)?;
                found.extend(distances.into_iter().map(|moves| moves.map_or(-1, |d| d as i64)));
            }
        }
        Ok(())
    }
}

/// The distances from recent starts, kept for later calls.
#[derive(Debug, Default)]
pub struct Fields(Mutex<Kept>);

#[derive(Debug, Default)]
struct Kept {
    by_start: FxHashMap<(Game, Point), Arc<Field>>,
    squares: u64,
}

impl Fields {
    fn get(&self, key: (Game, Point)) -> Option<Arc<Field>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).by_start.get(&key).cloned()
    }

    /// There is room for many small fields, or a few large ones.
    fn keep(&self, key: (Game, Point), field: Field) {
        // A field takes whole pages.
        const OVERHEAD: u64 = 1024;
        let size = field.len() as u64 + OVERHEAD;
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.squares + size > (4 * size).clamp(SMALL_BOARD, KEPT_SQUARES) {
            *kept = Kept::default();
        }
        kept.squares += size;
        kept.by_start.insert(key, Arc::new(field));
    }
}
