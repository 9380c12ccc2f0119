//! A* from the start to the target, by single moves within the zone and by shortcuts between
//! its portals. The heuristic is the empty board's bound.
//!
//! The zone is the squares round the active obstacles, and its portals are the squares with a move
//! out or in. A shortcut is a shortest route of the empty board, whose length a formula gives.
//!
//! Trying a shortcut between every two portals would take quadratic time. So the portals stand in
//! a k-d tree, and a branch is passed over whole if no shortcut into it can improve any of them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::directions::{Directions, LeapSet};
use super::portals::{self, Portal, Visibility};
use super::tree::{Branch, Tree};
use super::zone::Zone;
use super::{Budget, EmptyBoard, STORING_WORK, Stretch, Trip};
use crate::Result;
use crate::board::Rect;
use crate::pages::{reserve, with_room};
use crate::square::Point;

/// More moves than any route has; a few of these add up without overflow.
const NEVER: i128 = 1 << 100;

/// How many moves longer than the bound a route may be, in one search after another. Most detours
/// are short, and a low limit leaves few portals.
const DETOURS: [i128; 4] = [0, 2, 8, NEVER];

/// A shortest route that avoids the active obstacles; its shortcuts may still meet the others.
/// It is known to take `least` moves or more.
pub fn search<E: EmptyBoard>(
    trip: &Trip<E>,
    zone: &Zone,
    least: i128,
    budget: &mut Budget,
) -> Result<Option<Vec<Stretch>>> {
    let directions = Directions::new(&zone.margins.leaps, trip.graph.board());
    let portals = portals::list(trip, zone, &directions, budget)?;
    let barriers = zone.barriers();
    let mut visibility = Visibility::new(trip.empty, zone, &directions);
    for limit in DETOURS.map(|detour| (least + detour + 1).min(NEVER)) {
        let useful = portals.iter().filter(|(_, one)| one.from_start + one.to_target < limit);
        let mut within_limit = with_room(useful.clone().count())?;
        within_limit.extend(useful);
        let portals = Tree::new(within_limit);
        let mut search = Search {
            trip,
            zone,
            directions: &directions,
            barriers: &barriers,
            visibility: &mut visibility,
            summaries: summaries(&portals),
            portals: &portals,
            nodes: Vec::new(),
            numbers: FxHashMap::default(),
            open: BinaryHeap::new(),
            limit,
        };
        if let Some(stretches) = search.run(budget)? {
            return Ok(Some(stretches));
        }
    }
    Ok(None)
}

/// A portal, or another square that the search has met.
#[derive(Clone, Copy)]
struct Node {
    square: Point,
    /// The fewest moves known from the start, or `NEVER`.
    moves: i128,
    /// The heuristic: a lower bound on the moves to the target.
    to_target: i128,
    parent: Option<usize>,
}

/// A node in the open list. The greatest is expanded next: the one with the least estimate, and
/// among those the one that is furthest along.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    /// No route through the node, by the way that is known to it, has fewer moves.
    estimate: Reverse<i128>,
    moves: i128,
    number: usize,
}

/// What holds for all the portals of a branch of the tree.
#[derive(Clone, Copy)]
struct Summary {
    /// The leaps that a shortcut to any of them may use.
    entries: LeapSet,
    /// The least of their heuristics.
    to_target: i128,
    /// A route that reaches one of them in this many moves or more improves nothing.
    too_late: i128,
}

/// The summary of each branch, by its number, before any portal has been reached.
fn summaries(portals: &Tree<Portal>) -> Vec<Summary> {
    let blank = Summary { entries: 0, to_target: NEVER, too_late: NEVER };
    let mut summaries = vec![blank; portals.branches()];
    let mut waiting = Vec::from_iter(portals.root());
    while let Some(branch) = waiting.pop() {
        let summary = &mut summaries[branch.number];
        for (_, portal) in &portals.items()[branch.indices()] {
            summary.entries |= portal.entries;
            summary.to_target = summary.to_target.min(portal.to_target);
        }
        waiting.extend(branch.halves().into_iter().flatten());
    }
    summaries
}

/// The portal that is being expanded, from which shortcuts are tried.
struct Departure {
    number: usize,
    node: Node,
    /// The leaps that a shortcut from it may use.
    exits: LeapSet,
    /// The part of the board that it reaches without passing a barrier.
    within: Rect,
}

struct Search<'a, 'b, E> {
    trip: &'a Trip<'a, E>,
    zone: &'a Zone<'a>,
    directions: &'a Directions,
    /// The places along the board at which a margin lies right across it. No shortcut passes one.
    barriers: &'a [i128],
    visibility: &'b mut Visibility<'a, E>,
    portals: &'b Tree<Portal>,
    summaries: Vec<Summary>,
    /// The portals come first, in the tree's order, so a portal's index is its node's number.
    nodes: Vec<Node>,
    numbers: FxHashMap<Point, usize>,
    open: BinaryHeap<Entry>,
    /// Only routes with fewer moves than this are of interest. It falls as routes are found.
    limit: i128,
}

impl<E: EmptyBoard> Search<'_, '_, E> {
    fn run(&mut self, budget: &mut Budget) -> Result<Option<Vec<Stretch>>> {
        for &(square, portal) in self.portals.items() {
            self.add_node(square, portal.to_target)?;
        }
        let start = self.number_of(self.trip.from, budget)?;
        let target = self.number_of(self.trip.to, budget)?;
        self.relax(start, 0, None, budget)?;
        while let Some(Entry { estimate: Reverse(estimate), moves, number }) = self.open.pop() {
            let is_outdated = moves != self.nodes[number].moves;
            if estimate >= self.limit {
                break;
            } else if !is_outdated {
                self.try_moves(number, budget)?;
                self.try_shortcuts(number, budget)?;
            }
        }
        Ok((self.nodes[target].moves < NEVER).then(|| self.way_to(self.nodes[target])))
    }

    fn way_to(&self, mut node: Node) -> Vec<Stretch> {
        let mut stretches = Vec::new();
        while let Some(parent) = node.parent.map(|number| self.nodes[number]) {
            let moves = node.moves - parent.moves;
            stretches.push(Stretch { from: parent.square, to: node.square, moves });
            node = parent;
        }
        stretches.reverse();
        stretches
    }

    /// The number of a square's node, which is made if need be.
    fn number_of(&mut self, square: Point, budget: &mut Budget) -> Result<usize> {
        if let Some(&number) = self.numbers.get(&square) {
            return Ok(number);
        }
        budget.spend(STORING_WORK)?;
        self.add_node(square, self.trip.empty.bound(square, self.trip.to).unwrap_or(NEVER))
    }

    fn add_node(&mut self, square: Point, to_target: i128) -> Result<usize> {
        reserve(&mut self.nodes, 1)?;
        self.numbers.try_reserve(1)?;
        self.numbers.insert(square, self.nodes.len());
        self.nodes.push(Node { square, moves: NEVER, to_target, parent: None });
        Ok(self.nodes.len() - 1)
    }

    /// Records a way to a node, if it is better than the known one and within the limit.
    fn relax(
        &mut self,
        number: usize,
        moves: i128,
        parent: Option<usize>,
        budget: &mut Budget,
    ) -> Result<()> {
        let node = &mut self.nodes[number];
        let estimate = moves + node.to_target;
        if moves < node.moves && estimate < self.limit {
            (node.moves, node.parent) = (moves, parent);
            if node.square == self.trip.to {
                self.limit = moves;
            }
            budget.spend(STORING_WORK / 4)?;
            self.open.try_reserve(1)?;
            self.open.push(Entry { estimate: Reverse(estimate), moves, number });
        }
        Ok(())
    }

    /// Tries each legal move from a node that lands in the zone or on the target.
    fn try_moves(&mut self, number: usize, budget: &mut Budget) -> Result<()> {
        let (Node { square, moves, .. }, trip) = (self.nodes[number], self.trip);
        let mut outcome = budget.spend(self.zone.margins.leaps.len() as u64);
        trip.graph.landings(square, |next, _| {
            if outcome.is_ok() && (self.zone.contains(next) || next == trip.to) {
                outcome = self
                    .number_of(next, budget)
                    .and_then(|next| self.relax(next, moves + 1, Some(number), budget));
            }
        });
        outcome
    }

    /// Tries the shortcuts from a node, if it is a portal, to all other portals.
    fn try_shortcuts(&mut self, number: usize, budget: &mut Budget) -> Result<()> {
        let Some(&(square, portal)) = self.portals.items().get(number) else { return Ok(()) };
        let Some(root) = self.portals.root() else { return Ok(()) };
        let margins = self.zone.margins;
        let next = self.barriers.partition_point(|&place| place < margins.place(square));
        let within = margins.band(self.barriers[next - 1], self.barriers[next]);
        let departure = Departure { number, node: self.nodes[number], exits: portal.exits, within };
        self.try_branch(&departure, root, budget)
    }

    /// Tries the shortcuts to the portals of a branch, and brings its summary up to date.
    fn try_branch(&mut self, from: &Departure, branch: Branch, budget: &mut Budget) -> Result<()> {
        budget.spend(1)?;
        if !self.may_improve(from, self.portals.rect(branch), self.summaries[branch.number]) {
            return Ok(());
        }
        let mut too_late = 0;
        if let Some(mut halves) = branch.halves() {
            // The half nearer the target comes first, since reaching the target lowers the limit.
            halves.sort_by_key(|half| self.summaries[half.number].to_target);
            for half in halves {
                self.try_branch(from, half, budget)?;
                too_late = too_late.max(self.summaries[half.number].too_late);
            }
        } else {
            for number in branch.indices() {
                self.try_shortcut(from, number, budget)?;
                too_late = too_late.max(self.too_late_for(number, from));
            }
        }
        self.summaries[branch.number].too_late = too_late;
        Ok(())
    }

    /// Tries the shortcut to one portal. The cheaper tests come first.
    fn try_shortcut(&mut self, from: &Departure, number: usize, budget: &mut Budget) -> Result<()> {
        let (to, Portal { entries, to_target, .. }) = self.portals.items()[number];
        let summary = Summary { entries, to_target, too_late: self.too_late_for(number, from) };
        if !self.may_improve(from, Rect::of(to), summary) {
            return Ok(());
        }
        budget.spend(2)?;
        let (empty, square) = (self.trip.empty, from.node.square);
        let too_long = self.too_long(from, summary);
        if let Some(bound) = empty.bound(square, to).filter(|&bound| bound < too_long)
            && let Some(length @ 2..) = empty.distance(square, to, bound, budget)?
            && length < too_long
            && self.visibility.is_open(square, to, length, budget)?
        {
            self.relax(number, from.node.moves + length, Some(from.number), budget)?;
        }
        Ok(())
    }

    /// A route to this portal with so many moves or more does not improve it. That is the portal's
    /// best count so far, or 0 if that count is final: it meets the empty board's bound, or A* has
    /// got past the portal's estimate.
    fn too_late_for(&self, number: usize, from: &Departure) -> i128 {
        let Node { moves, to_target, .. } = self.nodes[number];
        let meets_bound = moves == self.portals.items()[number].1.from_start;
        let is_passed = moves + to_target <= from.node.moves + from.node.to_target;
        if meets_bound || is_passed { 0 } else { moves }
    }

    /// A shortcut of this many moves or more improves none of these portals within the limit.
    fn too_long(&self, from: &Departure, portals: Summary) -> i128 {
        portals.too_late.min(self.limit - portals.to_target) - from.node.moves
    }

    /// False only if no shortcut, which has two moves or more, improves a portal in `rect`.
    fn may_improve(&self, from: &Departure, rect: Rect, portals: Summary) -> bool {
        let (too_long, square) = (self.too_long(from, portals), from.node.square);
        too_long > 2
            && from.within.overlaps(rect)
            && self.directions.may_lead(from.exits & portals.entries, square, rect)
            && self.directions.least_moves(Rect::of(square), rect) < too_long
    }
}
