//! A* over single moves within the zone, and legs between its ports.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::compass::{Compass, LeapSet};
use super::ports::{self, Lookout, Port};
use super::tree::{Branch, Tree};
use super::zone::Zone;
use super::{Budget, EmptyBoard, KEEPING_WORK, Pair, Trip};
use crate::Result;
use crate::board::Rect;
use crate::pages::{reserve, with_room};
use crate::square::Point;

/// More moves than any route has; a few of these add up without overflow.
const NEVER: i128 = 1 << 100;

/// The detours allowed in turn. Most are short, and a low limit leaves few ports.
const DETOURS: [i128; 4] = [0, 2, 8, NEVER];

/// The moves and legs of a shortest route among the heeded hazards, which takes `least` moves or more.
pub fn search<E: EmptyBoard>(
    trip: &Trip<E>,
    zone: &Zone,
    least: i128,
    budget: &mut Budget,
) -> Result<Option<Vec<Pair>>> {
    let compass = Compass::new(&zone.guards.leaps);
    let (ports, barriers) = (ports::list(trip, zone, &compass, budget)?, zone.barriers());
    let mut lookout = Lookout::new(trip.empty, zone, &compass);
    for limit in DETOURS.map(|detour| (least + detour + 1).min(NEVER)) {
        let is_useful = |(_, port): &(Point, Port)| port.earliest + port.rest < limit;
        let mut useful = with_room(ports.len())?;
        useful.extend(ports.iter().copied().filter(is_useful));
        let ports = Tree::new(useful);
        let mut search = Search {
            trip,
            zone,
            compass: &compass,
            barriers: &barriers,
            lookout: &mut lookout,
            summaries: summaries(&ports),
            ports: &ports,
            nodes: Vec::new(),
            numbers: FxHashMap::default(),
            queue: BinaryHeap::new(),
            limit,
        };
        if let Some(pairs) = search.run(budget)? {
            return Ok(Some(pairs));
        }
    }
    Ok(None)
}

/// A port, or another square that the search has met.
#[derive(Clone, Copy)]
struct Node {
    square: Point,
    /// The fewest moves known from the start.
    moves: i128,
    /// The bound on the moves to the target.
    rest: i128,
    parent: Option<usize>,
}

/// What holds for all the ports of a branch.
#[derive(Clone, Copy)]
struct Summary {
    entries: LeapSet,
    least_rest: i128,
    /// A leg that arrives after this many moves or more improves none of them.
    latest: i128,
}

fn summaries(ports: &Tree<Port>) -> Vec<Summary> {
    let blank = Summary { entries: 0, least_rest: NEVER, latest: NEVER };
    let (mut summaries, mut waiting) =
        (vec![blank; ports.branches()], Vec::from_iter(ports.root()));
    while let Some(branch) = waiting.pop() {
        let summary = &mut summaries[branch.number];
        for (_, port) in &ports.items()[branch.indices()] {
            summary.entries |= port.entries;
            summary.least_rest = summary.least_rest.min(port.rest);
        }
        waiting.extend(branch.halves().into_iter().flatten());
    }
    summaries
}

/// A port that legs are tried from.
struct Departure {
    number: usize,
    node: Node,
    exits: LeapSet,
    /// The part of the board between the barriers on either side.
    gap: Rect,
}

struct Search<'a, 'b, E> {
    trip: &'a Trip<'a, E>,
    zone: &'a Zone<'a>,
    compass: &'a Compass,
    barriers: &'a [i128],
    lookout: &'b mut Lookout<'a, E>,
    ports: &'b Tree<Port>,
    summaries: Vec<Summary>,
    /// The ports come first, in the tree's order.
    nodes: Vec<Node>,
    numbers: FxHashMap<Point, usize>,
    /// Nodes by their bound on the whole route, then the furthest along first.
    queue: BinaryHeap<(Reverse<i128>, i128, usize)>,
    /// Only routes with fewer moves than this are of interest.
    limit: i128,
}

impl<E: EmptyBoard> Search<'_, '_, E> {
    fn run(&mut self, budget: &mut Budget) -> Result<Option<Vec<Pair>>> {
        for &(square, port) in self.ports.items() {
            self.add(square, port.rest)?;
        }
        let (start, target) =
            (self.meet(self.trip.from, budget)?, self.meet(self.trip.to, budget)?);
        self.improve(start, 0, None, budget)?;
        while let Some((Reverse(length), moves, number)) = self.queue.pop() {
            if length >= self.limit {
                break;
            } else if moves == self.nodes[number].moves {
                self.try_moves(number, budget)?;
                self.try_legs(number, budget)?;
            }
        }
        Ok((self.nodes[target].moves < NEVER).then(|| self.way_to(self.nodes[target])))
    }

    fn way_to(&self, mut tail: Node) -> Vec<Pair> {
        let mut pairs = Vec::new();
        while let Some(head) = tail.parent.map(|number| self.nodes[number]) {
            let distance = tail.moves - head.moves;
            pairs.push(Pair { head: head.square, tail: tail.square, distance });
            tail = head;
        }
        pairs.reverse();
        pairs
    }

    /// The number of a square's node, which is made if need be.
    fn meet(&mut self, square: Point, budget: &mut Budget) -> Result<usize> {
        if let Some(&number) = self.numbers.get(&square) {
            return Ok(number);
        }
        budget.spend(KEEPING_WORK)?;
        self.add(square, self.trip.empty.bound(square, self.trip.to).unwrap_or(NEVER))
    }

    fn add(&mut self, square: Point, rest: i128) -> Result<usize> {
        reserve(&mut self.nodes, 1)?;
        self.numbers.try_reserve(1)?;
        self.numbers.insert(square, self.nodes.len());
        self.nodes.push(Node { square, moves: NEVER, rest, parent: None });
        Ok(self.nodes.len() - 1)
    }

    /// Records a way to a node, if it is better than the known one and within the limit.
    fn improve(
        &mut self,
        number: usize,
        moves: i128,
        parent: Option<usize>,
        budget: &mut Budget,
    ) -> Result<()> {
        let node = &mut self.nodes[number];
        if moves < node.moves && moves + node.rest < self.limit {
            (node.moves, node.parent) = (moves, parent);
            if node.square == self.trip.to {
                self.limit = moves;
            }
            budget.spend(KEEPING_WORK / 4)?;
            self.queue.try_reserve(1)?;
            self.queue.push((Reverse(moves + node.rest), moves, number));
        }
        Ok(())
    }

    fn try_moves(&mut self, number: usize, budget: &mut Budget) -> Result<()> {
        let (Node { square, moves, .. }, trip) = (self.nodes[number], self.trip);
        let mut outcome = budget.spend(self.zone.guards.leaps.len() as u64);
        trip.graph.landings(square, |next, _| {
            if outcome.is_ok() && (self.zone.contains(next) || next == trip.to) {
                outcome = self
                    .meet(next, budget)
                    .and_then(|next| self.improve(next, moves + 1, Some(number), budget));
            }
        });
        outcome
    }

    fn try_legs(&mut self, number: usize, budget: &mut Budget) -> Result<()> {
        let (Some(&(square, port)), Some(root)) =
            (self.ports.items().get(number), self.ports.root())
        else {
            return Ok(());
        };
        let guards = self.zone.guards;
        let next = self.barriers.partition_point(|&place| place < guards.place(square));
        let gap = guards.band(self.barriers[next - 1], self.barriers[next]);
        let departure = Departure { number, node: self.nodes[number], exits: port.exits, gap };
        self.try_branch(&departure, root, budget)
    }

    fn try_branch(&mut self, from: &Departure, branch: Branch, budget: &mut Budget) -> Result<()> {
        budget.spend(1)?;
        if !self.may_improve(from, self.ports.rect(branch), self.summaries[branch.number]) {
            return Ok(());
        }
        let mut latest = 0;
        if let Some(mut halves) = branch.halves() {
            // The target first, since a leg to it lowers the limit.
            halves.sort_by_key(|half| self.summaries[half.number].least_rest);
            for half in halves {
                self.try_branch(from, half, budget)?;
                latest = latest.max(self.summaries[half.number].latest);
            }
        } else {
            for number in branch.indices() {
                self.try_leg(from, number, budget)?;
                latest = latest.max(self.latest(from, number));
            }
        }
        self.summaries[branch.number].latest = latest;
        Ok(())
    }

    fn try_leg(&mut self, from: &Departure, number: usize, budget: &mut Budget) -> Result<()> {
        let (to, Port { entries, rest, .. }) = self.ports.items()[number];
        let summary = Summary { entries, least_rest: rest, latest: self.latest(from, number) };
        if !self.may_improve(from, Rect::of(to), summary) {
            return Ok(());
        }
        budget.spend(2)?;
        let (empty, square, room) = (self.trip.empty, from.node.square, self.room(from, summary));
        if let Some(bound) = empty.bound(square, to).filter(|&bound| bound < room)
            && let Some(length @ 2..) = empty.distance(square, to, bound, budget)?
            && length < room
            && self.lookout.is_open(square, to, length, budget)?
        {
            self.improve(number, from.node.moves + length, Some(from.number), budget)?;
        }
        Ok(())
    }

    /// The moves known to a port, or 0 if no way can have fewer.
    fn latest(&self, from: &Departure, number: usize) -> i128 {
        let (Node { moves, rest, .. }, (_, port)) =
            (self.nodes[number], self.ports.items()[number]);
        let is_final = moves == port.earliest || moves + rest <= from.node.moves + from.node.rest;
        if is_final { 0 } else { moves }
    }

    /// A leg must have fewer moves than this to be of use.
    fn room(&self, from: &Departure, ports: Summary) -> i128 {
        ports.latest.min(self.limit - ports.least_rest) - from.node.moves
    }

    fn may_improve(&self, from: &Departure, rect: Rect, ports: Summary) -> bool {
        let (room, square) = (self.room(from, ports), from.node.square);
        room > 2
            && from.gap.overlaps(rect)
            && self.compass.may_lead(from.exits & ports.entries, square, rect)
            && self.compass.least_moves(Rect::of(square), rect) < room
    }
}
