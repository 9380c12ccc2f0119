//! The law of growth, with its certificate. See docs/algorithms/growth.md.
//!
//! A search near the start finds distances. If they repeat along the rays of the piece's hull, they
//! give every distance on the board; if not, a larger region is searched. Squares are measured
//! from the start, in units of the leaps' common factor.

mod fan;
mod layout;
mod region;
mod table;

use rustc_hash::FxHashSet;

use self::fan::Fan;
use self::table::Table;
use crate::board::{FAR, Rect};
use crate::error::refuse;
use crate::graph::Graph;
use crate::search::far::obstacles;
use crate::square::{Point, common_factor};
use crate::{Law, Progress, Result, limits};

/// The directions in which a board can have an edge.
const AXES: [Point; 4] = [Point::new(1, 0), Point::new(0, 1), Point::new(-1, 0), Point::new(0, -1)];

/// A piece at its start, on a flat board with no grid.
pub struct Growth<'a> {
    graph: &'a Graph,
    start: Point,
    factor: i128,
    leaps: Vec<Point>,
    /// The board, without the edges that are out of reach.
    bounds: Rect,
    /// The blocked squares, and those from which a move would pass one.
    obstacles: FxHashSet<Point>,
    fan: Fan,
    /// Whether the distances have all eight symmetries of a square.
    is_mirrored: bool,
}

impl<'a> Growth<'a> {
    /// Ignores the edges and blocked squares beyond `reach`. The law then holds as long as the
    /// piece cannot leave that rectangle.
    pub fn new(graph: &'a Graph, start: Point, reach: Rect) -> Result<Self> {
        let Some(leaps) = graph.as_leaps() else {
            refuse!(
                Unsupported,
                "a law of growth needs a piece with finitely many moves, not a rider"
            )
        };
        let factor = common_factor(leaps.iter().copied());
        if graph.traits().longest / factor > limits::GROWTH_LEAP.into() {
            refuse!(
                TooLarge,
                "a law of growth takes leaps of at most {} times their common factor",
                limits::GROWTH_LEAP
            );
        }
        let leaps: Vec<_> = leaps.iter().map(|leap| leap.map(|z| z / factor)).collect();
        let board = graph.board().bounds();
        let gap = |edge: i128, reach: i128, start: i128| {
            if edge == reach && edge.abs() < FAR { (edge - start).abs() / factor } else { FAR }
        };
        let gaps = |edge: Point, reach: Point| {
            Point::new(gap(edge.x, reach.x, start.x), gap(edge.y, reach.y, start.y))
        };
        let bounds = Rect { min: -gaps(board.min, reach.min), max: gaps(board.max, reach.max) };
        let has_edges = AXES.iter().any(|&axis| room(bounds, axis) < FAR);

        let mut obstacles = FxHashSet::default();
        for way in
            obstacles::list(graph)?.into_iter().filter(|&p| reach.contains(p)).map(|p| p - start)
        {
            if way.x % factor == 0 && way.y % factor == 0 {
                obstacles.try_reserve(1)?;
                obstacles.insert(way.map(|z| z / factor));
            }
        }
        let fan = Fan::new(&leaps, if has_edges { &AXES } else { &[] });
        let is_mirrored = graph.traits().mirrored && !has_edges && obstacles.is_empty();
        Ok(Self { graph, start, factor, leaps, bounds, obstacles, fan, is_mirrored })
    }

    /// The law, proved by a search of at most `most_squares`; `None` if that is too few.
    /// A piece with many moves gets fewer.
    pub fn law(&self, most_squares: u64, progress: &Progress) -> Result<Option<Law>> {
        let margins = self.fan.rays.iter().map(|ray| ray.margin * ray.cost as i128);
        let (mut depth, margin) = (self.least_depth(), margins.max().unwrap_or(0));
        let mut tries = most_squares.saturating_mul(limits::GROWTH_TRIES);
        while let Some(table) = Table::search(self, depth, most_squares, &mut tries, progress)? {
            if table.repeats(progress)? {
                return table.law(progress).map(Some);
            }
            // Each search covers about twice the squares of the last.
            depth += (depth + margin) * 2 / 5 + 1;
        }
        Ok(None)
    }

    /// The moves along every ray that pass all obstacles, and cross any edge that the ray heads for.
    fn least_depth(&self) -> i128 {
        let past = |ray: usize, steps: i128| (steps + 1) * self.fan.rays[ray].cost as i128;
        let located = self.obstacles.iter().filter_map(|&obstacle| self.fan.locate(obstacle));
        let obstacles = located.flatten().map(|(ray, whole)| past(ray, whole));
        let edges = self.fan.rays.iter().enumerate().flat_map(|(number, ray)| {
            AXES.into_iter().filter_map(move |axis| {
                let (room, speed) = (room(self.bounds, axis), axis.dot(ray.step));
                (room < FAR && speed > 0).then(|| past(number, room / speed))
            })
        });
        obstacles.chain(edges).max().unwrap_or(1)
    }

    /// Whether a leap from a square of the board is legal.
    #[inline]
    fn allows(&self, from: Point, to: Point) -> bool {
        let on_board = |p: Point| self.start + p * self.factor;
        if !self.bounds.contains(to) {
            return false;
        } else if self.obstacles.contains(&from) {
            let mut is_legal = false;
            self.graph.landings(on_board(from), |square, _| is_legal |= square == on_board(to));
            return is_legal;
        }
        !(self.obstacles.contains(&to) && self.graph.board().is_blocked(on_board(to)))
    }
}

/// How far it is from 0,0 to the edge that a half-axis meets.
fn room(bounds: Rect, axis: Point) -> i128 {
    axis.dot(bounds.min).max(axis.dot(bounds.max))
}
