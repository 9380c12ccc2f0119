//! The one table that serves every query of a piece on a board, and how each kind is made.

use super::strip::Strip;
use crate::error::refuse;
use crate::formula::Formula;
use crate::formula::leaper::period::Period;
use crate::graph::Graph;
use crate::search::all_pairs::AllPairs;
use crate::search::landmarks::{Cells, Landmarks};
use crate::solver::plan::keeping::{Ground, Kind};
use crate::square::Point;
use crate::{Piece, Progress, Result, Shape, vector_lanes};

/// About what a few landmarks cost for each square of the board.
const PREPARATION_PER_SQUARE: u64 = 32;

#[derive(Debug)]
pub enum Table {
    AllPairs(AllPairs),
    Strip(Strip),
    Landmarks(Landmarks),
}

impl Table {
    /// `kind` must be what the plan offers on this graph's `ground`.
    pub fn new(kind: Kind, graph: &Graph, progress: &Progress) -> Result<Self> {
        Ok(match (kind, period(graph)) {
            (Kind::AllPairs, _) => Self::AllPairs(AllPairs::new(graph, progress)?),
            (Kind::Period, Some(period)) => Self::Strip(Strip::new(period)),
            (Kind::Period, None) => refuse!(Internal, "a period was planned off a strip"),
            (Kind::Landmarks(count), _) => {
                let plane = plane_formula(graph, progress)?;
                let bound = |gap| plane.as_ref()?.bound(Point::default(), gap).ok();
                let bound = |gap| bound(gap).unwrap_or(0);
                Self::Landmarks(Landmarks::new(graph, count, bound, progress)?)
            }
        })
    }
}

pub fn ground(graph: &Graph, formula: &Formula) -> Ground {
    let (board, bounds) = (graph.board(), graph.board().bounds());
    let has_cells = board.is_flat() && graph.rides().is_empty() && board.shape().size().is_some();
    let cells = has_cells.then(|| Cells::count(bounds, graph.traits().longest));
    Ground {
        area: bounds.area(),
        landmark_bytes: cells
            .map(|cells| (cells.saturating_mul(Landmarks::CELL_BYTES), cells.saturating_mul(2))),
        has_period: period(graph).is_some(),
        has_kernel: formula.leaper().map_or(formula.is_within_two(), |formula| {
            formula.is_wide() && (formula.piece == Piece::KNIGHT || vector_lanes().is_some())
        }),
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
