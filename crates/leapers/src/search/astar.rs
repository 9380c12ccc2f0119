//! A*, guided by a lower bound on the distance, from the start and from the target in turn.
//! See docs/algorithms/guided-search.md.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::Outcome;
use crate::graph::Graph;
use crate::square::Point;
use crate::{Progress, Result, Square};

/// A search takes turns of about three times the least distance, so that a direct route is found
/// before the search from the other end has cost anything. These keep a turn within reason.
const SHORTEST_TURN: i128 = 32;
const LONGEST_TURN: i128 = 1 << 14;

/// Listing this many moves costs about as much as visiting one square.
pub const MOVES_PER_VISIT: usize = 8;

/// The moves that may wait in one search's open list, which bounds its memory.
const MOST_WAITING: usize = 3 << 19;

/// Searches from both ends in turn, so that either end can prove to be walled in.
///
/// `bound(p, q)` is at most the distance from p to q, and `None` only if there is no route.
/// Every square visited is taken from `budget`.
pub fn search(
    graph: &Graph,
    bound: impl Fn(Point, Point) -> Option<i128>,
    (from, to): (Point, Point),
    budget: &mut usize,
    progress: &Progress,
) -> Result<Outcome> {
    let Some(least) = bound(from, to) else { return Ok(Outcome::NoRoute) };
    let (mut forward, mut backward) =
        (Search::new(graph, from, to, least), Search::new(graph.reversed(), to, from, least));
    let turn = least.saturating_mul(3).clamp(SHORTEST_TURN, LONGEST_TURN) as usize;
    while *budget > 0 {
        progress.check()?;
        let squares = match forward.run(|p| bound(p, to), turn, budget)? {
            Stop::Arrived(node) => forward.way_back(node).into_iter().rev().collect(),
            Stop::Exhausted => return Ok(Outcome::NoRoute),
            Stop::TurnOver => match backward.run(|p| bound(from, p), turn, budget)? {
                Stop::Arrived(node) => backward.way_back(node),
                Stop::Exhausted => return Ok(Outcome::NoRoute),
                Stop::TurnOver => continue,
            },
        };
        return Ok(Outcome::Found(graph.runs_through(squares)?));
    }
    Ok(Outcome::OverBudget)
}

enum Stop {
    Arrived(NodeId),
    Exhausted,
    TurnOver,
}

type NodeId = u32;

/// A square without the padding of 128-bit alignment, which would be a fifth of the memory.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C, packed(4))]
struct Packed(Point);

/// A square with one way to reach it. The start is node 0, and its own parent.
#[derive(Clone, Copy)]
struct Node {
    square: Packed,
    moves: u32,
    parent: NodeId,
}

impl Node {
    fn square(self) -> Point {
        self.square.0
    }
}

/// An entry of the open list. A move is not looked at until its turn comes: while the best-aimed
/// moves keep to the bound, the others cost neither a look-up nor a bound.
enum Open {
    /// A move from a node, as the way to its landing square. No move or side is past 10^18.
    Move {
        parent: NodeId,
        way: Square,
    },
    Expand(NodeId),
}

/// A* from one end.
struct Search<'a> {
    graph: &'a Graph,
    goal: Point,
    nodes: Vec<Node>,
    /// The fewest moves known to each square.
    fewest: FxHashMap<Packed, u32>,
    /// No route is shorter than this. The entries that might give such a route are in `current`.
    least: i128,
    current: Vec<Open>,
    later: BTreeMap<i128, Vec<Open>>,
}

impl<'a> Search<'a> {
    fn new(graph: &'a Graph, start: Point, goal: Point, least: i128) -> Self {
        Self {
            graph,
            goal,
            nodes: vec![Node { square: Packed(start), moves: 0, parent: 0 }],
            fewest: FxHashMap::from_iter([(Packed(start), 0)]),
            least,
            current: vec![Open::Expand(0)],
            later: BTreeMap::new(),
        }
    }

    /// Goes on for `turn` units of the budget. `rest` bounds the distance from a square to the goal.
    fn run(
        &mut self,
        rest: impl Fn(Point) -> Option<i128>,
        turn: usize,
        budget: &mut usize,
    ) -> Result<Stop> {
        let end_of_turn = budget.saturating_sub(turn);
        while *budget > end_of_turn {
            match self.current.pop() {
                Some(Open::Move { parent, way }) => {
                    let before = self.nodes[parent as usize];
                    let square = Packed(before.square() + way.map(i128::from));
                    let node = Node { square, moves: before.moves + 1, parent };
                    *budget -= usize::from(self.visit(node, &rest)?);
                }
                Some(Open::Expand(_)) if self.current.len() > MOST_WAITING => *budget = 0,
                Some(Open::Expand(id)) => {
                    let node = self.nodes[id as usize];
                    if node.square() == self.goal {
                        return Ok(Stop::Arrived(id));
                    }
                    // The bound need not be consistent, so a shorter way here may have turned up.
                    if self.fewest.get(&node.square) == Some(&node.moves) {
                        *budget = budget.saturating_sub(self.expand(id)? / MOVES_PER_VISIT);
                    }
                }
                None => match self.later.pop_first() {
                    Some(next) => (self.least, self.current) = next,
                    None => return Ok(Stop::Exhausted),
                },
            }
        }
        Ok(Stop::TurnOver)
    }

    /// Queues a node by the length of the best route through it. False if its square was known.
    fn visit(&mut self, node: Node, rest: impl Fn(Point) -> Option<i128>) -> Result<bool> {
        self.fewest.try_reserve(1)?;
        match self.fewest.entry(node.square) {
            Entry::Occupied(known) if *known.get() <= node.moves => return Ok(false),
            entry => entry.insert_entry(node.moves),
        };
        if let Some(length) = rest(node.square()).map(|rest| rest + i128::from(node.moves)) {
            let queue = if length <= self.least {
                &mut self.current
            } else {
                self.later.entry(length).or_default()
            };
            queue.try_reserve(1)?;
            queue.push(Open::Expand(self.nodes.len() as NodeId));
            self.nodes.try_reserve(1)?;
            self.nodes.push(node);
        }
        Ok(true)
    }

    /// Lists a node's moves so that the best aimed is tried first, and says how many there are.
    fn expand(&mut self, id: NodeId) -> Result<usize> {
        let (square, mut aimed) = (self.nodes[id as usize].square(), Vec::with_capacity(8));
        let (board, start) = (self.graph.board(), self.nodes[0].square());
        let aim = board.aim(square, self.goal).having_come(board.aim(start, square).way());
        self.graph.landings(square, |next, step| {
            aimed.push((aim.miss(step), (next - square).map(|z| z as i64)));
        });
        aimed.sort_by_key(|&(miss, _)| miss);
        let count = aimed.len();
        self.current.try_reserve(count)?;
        self.current.extend(aimed.into_iter().rev().map(|(_, way)| Open::Move { parent: id, way }));
        Ok(count)
    }

    /// The squares from a node back to the start.
    fn way_back(&self, id: NodeId) -> Vec<Point> {
        let node = |id: NodeId| self.nodes[id as usize];
        let ids = std::iter::successors(Some(id), |&id| (id != 0).then(|| node(id).parent));
        ids.map(|id| node(id).square()).collect()
    }
}
