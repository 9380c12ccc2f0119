//! The one table that serves every query of a piece on a board, and how each kind is made.

use super::strip::Strip;
use crate::error::refuse;
use crate::formula::Formula;
use crate::formula::leaper::period::Period;
use crate::graph::Graph;
use crate::search::all_pairs::AllPairs;
use crate::search::landmarks::{Cells, Landmarks};
use crate::solver::plan::cache::{Candidates, TableKind};
use crate::square::Point;
use crate::{Progress, Result, Shape};

/// About what a few landmarks cost for each square of the board.
const PREPARATION_PER_SQUARE: u64 = 32;

#[derive(Debug)]
pub enum Table {
    AllPairs(AllPairs),
    Strip(Strip),
    Landmarks(Landmarks),
}

impl Table {
    /// `kind` must be what the plan chose among this graph's `candidates`.
    pub fn new(kind: TableKind, graph: &Graph, progress: &Progress) -> Result<Self> {
        Ok(match (kind, period(graph)) {
            (TableKind::AllPairs, _) => Self::AllPairs(AllPairs::new(graph, progress)?),
            (TableKind::Strip, Some(period)) => Self::Strip(Strip::new(period)),
            (TableKind::Strip, None) => refuse!(Internal, "a period was planned off a strip"),
            (TableKind::Landmarks(count), _) => {
                let plane = plane_formula(graph, progress)?;
                let bound = |gap| plane.as_ref()?.bound(Point::default(), gap).ok();
                let bound = |gap| bound(gap).unwrap_or(0);
                Self::Landmarks(Landmarks::new(graph, count, bound, progress)?)
            }
        })
    }
}

pub fn candidates(graph: &Graph) -> Candidates {
    let (board, bounds, traits) = (graph.board(), graph.board().bounds(), graph.traits());
    let is_plain = graph.plain_leaps().is_some() && traits.undirected;
    let has_cells = is_plain && board.is_flat() && board.shape().size().is_some();
    Candidates {
        area: bounds.area(),
        has_period: period(graph).is_some(),
        landmark_cells: has_cells.then(|| Cells::count(bounds, traits.longest)),
    }
}

fn period(graph: &Graph) -> Option<Period> {
    let board = graph.board();
    Period::new(graph.traits().leaper.filter(|_| board.is_flat())?, board.shape(), board.base())
}

/// The piece on the empty plane, if only a gap's size matters there, and the formula takes less
/// time to prepare than a few landmarks.
fn plane_formula(graph: &Graph, progress: &Progress) -> Result<Option<Formula>> {
    let plane = Formula::new(&Graph::new(graph.moves().clone(), Shape::PLANE.into()));
    let is_quick =
        |preparation| preparation <= PREPARATION_PER_SQUARE * graph.board().bounds().area();
    let cost = plane.cost(Point::default()).filter(|_| graph.traits().mirrored);
    if !cost.is_some_and(|cost| is_quick(cost.preparation)) {
        return Ok(None);
    }
    plane.sharpen(progress)?;
    Ok(Some(plane))
}
