//! The one table that serves every query of a piece on a board, and how each kind is made.

use super::all_pairs::AllPairs;
use super::strip::Strip;
use crate::error::refuse;
use crate::formula::leaper::period::Period;
use crate::graph::Graph;
use crate::search::jump::Jumps;
use crate::solver::plan::cache::{Candidates, TableKind};
use crate::solver::viewpoint::Viewpoint;
use crate::{Progress, Result};

#[derive(Debug)]
pub enum Table {
    AllPairs(AllPairs),
    Strip(Strip),
    Jumps(Box<Jumps>),
}

impl Table {
    /// `kind` must be what the plan chose among this graph's `candidates`.
    pub fn new(kind: TableKind, graph: &Graph, progress: &Progress) -> Result<Self> {
        Ok(match (kind, period(graph)) {
            (TableKind::AllPairs, _) => Self::AllPairs(AllPairs::new(graph.board())),
            (TableKind::Strip, Some(period)) => Self::Strip(Strip::new(period)),
            (TableKind::Strip, None) => refuse!(Internal, "a period was planned off a strip"),
            (TableKind::Jumps, _) => Self::Jumps(Jumps::new(graph, progress)?.into()),
        })
    }
}

pub fn candidates(graph: &Graph) -> Candidates {
    let (bounds, [view, _]) = (graph.board().bounds(), Viewpoint::both(graph.board()));
    Candidates {
        area: bounds.area(),
        starts: view.ends(bounds).area(),
        has_period: period(graph).is_some(),
        jump_bytes: Jumps::suits(graph).then(|| Jumps::bytes(graph)),
    }
}

fn period(graph: &Graph) -> Option<Period> {
    let board = graph.board();
    Period::new(graph.traits().leaper.filter(|_| board.is_flat())?, board.shape(), board.base())
}
