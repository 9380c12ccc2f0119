//! How much of a board to search, and what that proves. See docs/algorithms/search.md.

use num_integer::Integer;

use crate::board::{FAR, Rect};
use crate::graph::Graph;
use crate::limits;
use crate::search::tiles;
use crate::square::Point;

/// Room for the short detours that routes between near squares take, in moves.
pub const LEAST_MARGIN: u64 = 4;

/// A rider's region holds a route wherever two moves do, so one of three moves is a shortest.
const RIDER_CERTAIN: i128 = 3;

/// The distances that are wanted: from the nearest start to each square of a window.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    /// At least one.
    pub starts: &'a [Point],
    /// A part of the board, which need not hold a start.
    pub window: Rect,
    /// The most moves that matter.
    pub most: u64,
}

/// A part of the board that holds a job's starts.
pub struct Region {
    pub rect: Rect,
    /// `None` if no route that leaves the region can matter, so that its search settles the job.
    pub outside: Option<Outside>,
}

/// What is known of the routes that leave a region and come back.
pub struct Outside {
    /// A distance of up to this, found in the region, is the true one.
    pub certain: i128,
    /// They pass or land on a square outside this rectangle, both as they leave and as they return.
    pub inner: Rect,
    /// Whether a wider margin makes more certain.
    pub gains_by_margin: bool,
}

impl Job<'_> {
    /// The part of the board that routes of up to `most` moves keep to.
    pub fn reach(&self, graph: &Graph) -> Rect {
        graph.reach(Rect::around(self.starts), self.most)
    }

    /// The squares that a wave over `rect` covers.
    pub fn squares(&self, graph: &Graph, rect: Rect) -> u64 {
        tiles::lattice(graph, rect, self.starts).area()
    }

    /// About the region that the search will cover in the end. Near squares can be two moves
    /// apart for each square of the longest leap, and such a route strays half as many moves.
    pub fn likely_region(&self, graph: &Graph) -> Rect {
        let span = graph.traits().span().try_into().unwrap_or(u64::MAX);
        let margin = self.first_margin(graph).max(span);
        self.region(graph, margin).rect
    }

    /// The margin, in moves, that the first region has round the starts and the window.
    pub(super) fn first_margin(&self, graph: &Graph) -> u64 {
        let side = self.hull().width().max(self.hull().height());
        LEAST_MARGIN + (side / 8 / graph.traits().longest.max(1)) as u64
    }

    /// The starts and the window, with a margin of so many moves.
    pub(super) fn region(&self, graph: &Graph, margin: u64) -> Region {
        let reach = self.reach(graph).cut_to(self.part_of_strip(graph));
        let longest = graph.traits().longest.max(1);
        let rect = graph.reach(self.hull(), margin).cut_to(reach);
        if graph.traits().longest == FAR && self.squares(graph, rect) > limits::SEARCH_SQUARES {
            return self.rider_region(graph);
        } else if rect == reach {
            return Region { rect, outside: None };
        }
        let inner = inside_rim(rect, reach, longest);
        // Round a ring, one move may both leave and return.
        let certain = moves_out(Rect::around(self.starts), inner, longest)
            + moves_out(self.window, inner, longest)
            - i128::from(!graph.board().is_flat());
        self.with_outside(rect, Outside { certain, inner, gains_by_margin: true })
    }

    /// The part of the board that every shortest route keeps to. On a width W, none gets more than
    /// (Wm)² past the ends and the blocked squares, where m is the longest move.
    pub(super) fn part_of_strip(&self, graph: &Graph) -> Rect {
        let (board, bounds) = (graph.board(), graph.board().bounds());
        let (width, length, ring) = match bounds.width() <= bounds.height() {
            true => (bounds.width(), bounds.height(), board.rings().y),
            false => (bounds.height(), bounds.width(), board.rings().x),
        };
        let overshoot = width.saturating_mul(graph.traits().longest.max(1)).saturating_pow(2);
        if overshoot >= length.min(FAR) || ring.is_some() || board.is_grid() {
            return bounds;
        }
        board.listed_blocks().fold(self.hull(), Rect::including).grown(overshoot, bounds)
    }

    /// For a piece that can leave any region in one move, on a board too large to search.
    fn rider_region(&self, graph: &Graph) -> Region {
        let (board, hull) = (graph.board(), self.hull());
        if !board.is_flat() {
            return Region { rect: board.bounds(), outside: None };
        }
        let step = graph.steps().map(Point::length).max().unwrap_or(1);
        let straight = graph
            .rides()
            .iter()
            .all(|ride| ride.most.is_none() && (ride.step.x == 0 || ride.step.y == 0));
        if straight && step == 1 && graph.rides().len() == 4 && !board.is_grid() {
            // For a rook, all the lines beyond the last blocked square are as good as the first.
            let rect = board.listed_blocks().fold(hull, Rect::including).grown(1, board.bounds());
            if self.squares(graph, rect) <= limits::SEARCH_SQUARES {
                return Region { rect, outside: None };
            }
        }
        // Wherever two moves lead, two also lead by a square within this margin.
        let limited = graph
            .rides()
            .iter()
            .filter_map(|ride| Some(ride.step.length() * i128::from(ride.most?)));
        let side = hull.width().max(hull.height());
        let margin = limited.fold((2 * side).saturating_mul(step * step), i128::max);
        let rect = hull.grown(margin, board.bounds());
        let inner = inside_rim(rect, board.bounds(), step);
        self.with_outside(rect, Outside { certain: RIDER_CERTAIN, inner, gains_by_margin: false })
    }

    fn with_outside(&self, rect: Rect, outside: Outside) -> Region {
        Region { rect, outside: (outside.certain <= self.most.into()).then_some(outside) }
    }

    /// The rectangle round the starts and the window.
    pub fn hull(&self) -> Rect {
        Rect::around(self.starts).including(self.window.min).including(self.window.max)
    }
}

/// The squares from which no step of up to `longest` leaves `rect` for the rest of `reach`.
fn inside_rim(rect: Rect, reach: Rect, longest: i128) -> Rect {
    let cut = |edge: i128, far: i128| if edge > far { edge + longest } else { -FAR };
    let min = Point::new(cut(rect.min.x, reach.min.x), cut(rect.min.y, reach.min.y));
    let max = -Point::new(cut(-rect.max.x, -reach.max.x), cut(-rect.max.y, -reach.max.y));
    Rect { min, max }
}

/// The fewest moves between `rect` and the outside: enough to reach the rim, and one to cross it.
fn moves_out(rect: Rect, inner: Rect, longest: i128) -> i128 {
    let (before, after) = (rect.min - inner.min, inner.max - rect.max);
    let gap = before.x.min(before.y).min(after.x).min(after.y);
    Integer::div_floor(&gap, &longest) + 2
}
