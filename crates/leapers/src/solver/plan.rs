//! The one place that chooses a method. Every choice is exact; they differ in cost and reach.

use super::Solver;
use crate::board::Rect;
use crate::board::Sublattice;
use crate::error::refuse;
use crate::square::Point;
use crate::{Board, Method, Result, limits};

/// A guided search pays about 200 times as much for a square as a wave does. So with a budget of
/// the board's area over this, one that fails adds a tenth to the time.
const GUIDED_SHARE: u64 = 2000;

/// A wave covers a board of this many squares before a guided search has got going.
const TINY_BOARD: u64 = 2048;

/// The squares that a wave covers in the time of one narrow formula, and of one guided query.
const NARROW_COST: u64 = 32;
const GUIDED_COST: u64 = 20_000;

/// The squares of a map that may each take a search or an integer program of their own.
const MOST_SINGLE_SQUARES: u64 = 1_000_000;

/// A batch keeps a start's distances to every square if it has this many targets, on a board of
/// up to so many squares. Otherwise its search stops at the last target.
const KEPT_TARGETS: usize = 64;
pub const KEPT_SQUARES: u64 = 1 << 26;

/// How to answer queries from one start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    Formula,
    Gaussian,
    /// Try the formula's help first; then search the whole board, if it is small enough.
    Guided,
    Search,
}

/// How to finish the targets of one start that guided searches have left.
pub enum FanPlan {
    OneByOne,
    OneSearch,
    KeptField,
}

pub enum MapPlan {
    /// Vector lanes, and each square that they defer on its own.
    Lanes,
    SquareBySquare,
    Search,
}

pub enum HistogramPlan {
    FromMap,
    Wave,
    /// For a giant piece, which covers a huge region thinly.
    Sparse,
}

pub enum CountPlan {
    /// On the plane, every order of a shortest route's moves is a route.
    Orders,
    /// Layer by layer, over the squares that the formula cannot rule out.
    LayersByFormula,
    /// Layer by layer, over the squares that a wave from the target shows to be on a route.
    LayersByWave,
}

/// Whether a batch's rows may go to the vector lanes first.
pub fn allows_lanes(method: Method, board: &Board) -> bool {
    matches!(method, Method::Auto | Method::Formula) && !board.has_blocks() && !board.is_grid()
}

impl Solver {
    /// The squares that a search of `region` from this start covers, if they are within the limit.
    pub(crate) fn search_size(&self, region: Rect, from: Point) -> Option<u64> {
        Some(Sublattice::of(self.piece(), region, from).area())
            .filter(|&area| area <= limits::SEARCH_SQUARES)
    }

    pub(crate) fn plan(&self, from: Point) -> Result<Plan> {
        let (board, piece) = (self.board(), self.piece());
        let exact = !board.has_blocks() && self.terrain.formula.is_exact(from);
        match self.method {
            Method::Auto | Method::Formula if exact => Ok(Plan::Formula),
            Method::Auto => Ok(Plan::Guided),
            Method::Formula if board.has_blocks() => {
                refuse!(Unsupported, "no formula holds among blocked squares")
            }
            Method::Formula => refuse!(
                Unsupported,
                "no formula is known to be exact for the piece {piece} on {}, which is narrow and short",
                board.shape()
            ),
            Method::Gaussian if board.is_empty_plane() => Ok(Plan::Gaussian),
            Method::Gaussian => refuse!(
                Unsupported,
                "the Gaussian method holds only on the infinite plane with no blocked square"
            ),
            Method::Search if self.search_size(board.bounds(), from).is_some() => Ok(Plan::Search),
            Method::Search => refuse!(
                TooLarge,
                "a search takes a bounded board of at most {} squares ({side}x{side} would fit), not {}",
                limits::SEARCH_SQUARES,
                board.shape(),
                side = limits::SEARCH_SQUARES.isqrt()
            ),
        }
    }

    /// The squares that guided searches from this start may visit before a whole search is better.
    pub(crate) fn guided_budget(&self, from: Point) -> usize {
        // The root leaves room for a direct route across a small board.
        let share = |area: u64| {
            if area <= TINY_BOARD { 0 } else { (area / GUIDED_SHARE + 2 * area.isqrt()) as usize }
        };
        self.search_size(self.board().bounds(), from)
            .map_or(usize::MAX, share)
            .min(limits::GUIDED_SQUARES)
    }

    pub(crate) fn fan_plan(&self, from: Point, targets: usize) -> FanPlan {
        let bounds = self.board().bounds();
        if targets == 1 || self.search_size(bounds, from).is_none() {
            FanPlan::OneByOne
        } else if targets >= KEPT_TARGETS && bounds.area() <= KEPT_SQUARES {
            FanPlan::KeptField
        } else {
            FanPlan::OneSearch
        }
    }

    /// `reach` is the board, or the part of it that a limit on the moves leaves.
    pub(crate) fn map_plan(&self, from: Point, window: Rect, reach: Rect) -> Result<MapPlan> {
        let (whole, squares) = (self.search_size(reach, from), window.area());
        if self.method == Method::Search && whole.is_some() {
            return Ok(MapPlan::Search);
        }
        let formula_cost = match &self.terrain.formula {
            formula if !formula.is_wide() => NARROW_COST,
            // From a corner the lanes run twice, so with few threads a wave is the faster.
            formula if formula.is_corner(from) && self.piece().b() <= 8 => {
                u64::from(rayon::current_num_threads() < 4)
            }
            _ => 0,
        };
        let beats_formula = whole.is_some_and(|all| all <= squares * formula_cost);
        // Near squares can be 2b moves apart, so the region around a window is about 2b² wide.
        let region = (self.piece().reduced().0.b() as u64).saturating_pow(4).saturating_mul(4);
        let beats_guided =
            whole.is_some() || region <= limits::SEARCH_SQUARES.min(squares * GUIDED_COST);
        let few = squares <= MOST_SINGLE_SQUARES;
        Ok(match self.plan(from)? {
            Plan::Formula if self.method == Method::Auto && beats_formula => MapPlan::Search,
            Plan::Formula => MapPlan::Lanes,
            Plan::Gaussian if few => MapPlan::SquareBySquare,
            Plan::Gaussian => {
                refuse!(TooLarge, "the Gaussian method maps at most {MOST_SINGLE_SQUARES} squares")
            }
            Plan::Guided if few && !beats_guided => MapPlan::SquareBySquare,
            Plan::Guided | Plan::Search => MapPlan::Search,
        })
    }

    pub(crate) fn histogram_plan(&self, from: Point, reach: Rect) -> HistogramPlan {
        match self.method {
            Method::Formula | Method::Gaussian => HistogramPlan::FromMap,
            _ if self.search_size(reach, from).is_some() => HistogramPlan::Wave,
            _ => HistogramPlan::Sparse,
        }
    }

    /// `reach` holds every route of `moves` moves to `to`.
    pub(crate) fn count_plan(
        &self,
        (from, to): (Point, Point),
        moves: u64,
        reach: Rect,
    ) -> Result<CountPlan> {
        // Without a detour, a few blocked squares leave the formula nearly as sharp as a wave.
        let is_direct =
            !self.board().is_grid() && self.terrain.formula.bound(from, to) == Ok(moves.into());
        Ok(match self.plan(from)? {
            Plan::Gaussian => refuse!(
                Unsupported,
                "the Gaussian method finds one shortest route, and cannot count them"
            ),
            Plan::Formula if self.board().is_empty_plane() => CountPlan::Orders,
            Plan::Formula => CountPlan::LayersByFormula,
            Plan::Guided if is_direct || self.search_size(reach, to).is_none() => {
                CountPlan::LayersByFormula
            }
            Plan::Guided | Plan::Search => CountPlan::LayersByWave,
        })
    }
}
