//! A depth-first walk over the squares of all shortest routes, which yields one route at a time.
//!
//! The same squares come up again and again, above all near the target. So each is a node that
//! remembers the nodes that may follow it, and walking from one to the next takes no look-up.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::answer::Values;
use crate::board::Rect;
use crate::error::refuse;
use crate::pages::reserve;
use crate::square::Point;
use crate::{Result, Solver, limits};

/// Once so many more edges are known than squares wait to be tried, the nodes start afresh.
const MOST_EDGES: usize = 1 << 19;

/// What tells whether a square can finish in the moves left.
#[derive(Debug)]
pub enum Guide {
    /// Each square's distance to the target.
    Field(Rect, Values),
    /// The formula's lower bound, which lets some dead ends through.
    Bound,
}

/// A square at one place in a route.
#[derive(Debug)]
struct Node {
    square: Point,
    /// The moves that lead to it.
    place: u32,
    /// Where in `edges` the nodes that may follow it are, the last first. `None` until it is needed.
    onward: Option<Range<u32>>,
}

#[derive(Debug)]
pub struct Walk {
    target: Point,
    moves: usize,
    guide: Guide,
    /// The squares of the route that is being built.
    pub path: Vec<Point>,
    /// The nodes still to try; the last comes first.
    waiting: Vec<u32>,
    nodes: Vec<Node>,
    edges: Vec<u32>,
    numbers: FxHashMap<(Point, u32), u32>,
    /// The squares that led to no route, each with the moves that fell short.
    dead_ends: FxHashMap<Point, usize>,
}

impl Walk {
    pub fn new((start, target): (Point, Point), moves: usize, guide: Guide) -> Self {
        Self {
            target,
            moves,
            guide,
            path: Vec::new(),
            waiting: vec![0],
            nodes: vec![Node { square: start, place: 0, onward: None }],
            edges: Vec::new(),
            numbers: FxHashMap::default(),
            dead_ends: FxHashMap::default(),
        }
    }

    /// Makes `path` the next route, and says how many first squares it shares with the last one.
    /// `None` if there is no more.
    pub fn advance(&mut self, solver: &Solver) -> Result<Option<usize>> {
        let (mut shared, progress) = (self.path.len(), solver.cancellation());
        reserve(&mut self.path, self.moves + 1 - shared)?;
        while let Some(&number) = self.waiting.last() {
            progress.check()?;
            let Node { square, place, ref onward } = self.nodes[number as usize];
            let (place, onward) = (place as usize, onward.clone());
            if self.path.len() > place.max(shared) {
                self.note_dead_ends(place.max(shared))?;
            }
            shared = shared.min(place);
            self.path.truncate(place);
            self.waiting.pop();
            if self.is_dead_end(square, self.moves - place) {
                continue;
            }
            self.path.push(square);
            if place == self.moves {
                return Ok(Some(shared));
            }
            let Range { start, end } = onward.map_or_else(|| self.expand(number, solver), Ok)?;
            reserve(&mut self.waiting, (end - start) as usize)?;
            for &next in &self.edges[start as usize..end as usize] {
                self.waiting.push(next);
            }
            if self.edges.len() > MOST_EDGES + self.waiting.len() {
                self.forget_nodes();
            }
        }
        Ok(None)
    }

    /// The path's squares from this place on were added since the last route, and led to none.
    fn note_dead_ends(&mut self, first: usize) -> Result<()> {
        let fruitless = self.path.iter().enumerate().skip(first);
        self.dead_ends.try_reserve(fruitless.len())?;
        self.dead_ends.extend(fruitless.map(|(place, &square)| (square, self.moves - place)));
        if self.dead_ends.len() > limits::GUIDED_SQUARES {
            refuse!(TooLarge, "the search for the next route met too many dead ends");
        }
        Ok(())
    }

    #[inline]
    fn is_dead_end(&self, square: Point, left: usize) -> bool {
        !self.dead_ends.is_empty()
            && self.dead_ends.get(&square).is_some_and(|&too_few| left <= too_few)
    }

    /// Finds the nodes that may follow one.
    fn expand(&mut self, number: u32, solver: &Solver) -> Result<Range<u32>> {
        let Node { square, place, .. } = self.nodes[number as usize];
        let (place, mut squares) = (place + 1, Vec::new());
        let left = self.moves - place as usize;
        solver.graph().landings(square, |next, _| {
            let may_finish = match &self.guide {
                _ if next == square => false,
                _ if left == 0 => next == self.target,
                Guide::Field(rect, field) => {
                    rect.contains(next) && field.distance(rect.index(next)) == Some(left as u64)
                }
                Guide::Bound => {
                    solver.lower_bound(next, self.target).is_some_and(|least| least <= left as i128)
                }
            };
            squares.extend(may_finish.then_some(next));
        });
        squares.sort_unstable();
        squares.dedup();
        reserve(&mut self.nodes, squares.len())?;
        reserve(&mut self.edges, squares.len())?;
        self.numbers.try_reserve(squares.len())?;
        let start = self.edges.len() as u32;
        for square in squares.into_iter().rev() {
            self.edges.push(*self.numbers.entry((square, place)).or_insert_with(|| {
                self.nodes.push(Node { square, place, onward: None });
                self.nodes.len() as u32 - 1
            }));
        }
        let onward = start..self.edges.len() as u32;
        self.nodes[number as usize].onward = Some(onward.clone());
        Ok(onward)
    }

    /// Keeps only the nodes that wait, to bound the memory.
    fn forget_nodes(&mut self) {
        let kept = |&number: &u32| Node { onward: None, ..self.nodes[number as usize] };
        self.nodes = self.waiting.iter().map(kept).collect();
        self.waiting = (0..self.nodes.len() as u32).collect();
        self.edges.clear();
        self.numbers.clear();
    }
}
