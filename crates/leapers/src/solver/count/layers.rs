//! Counts on any board: layer by layer, over the squares that can still finish in time.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::check_moves;
use crate::error::refuse;
use crate::graph::Graph;
use crate::math::lanes::Lanes;
use crate::math::tally::{MOST_TERMS, Tallies};
use crate::search::tiles::{Descent, Direction, Record, Tiling, Wave};
use crate::solver::plan::Plan;
use crate::square::Point;
use crate::{Progress, Result, Solver, limits};

/// What following one move from a square costs, counted in bytes of a count that is added.
const MOVE_BYTES: u64 = 32;

/// The middle layer's size is forecast after this share of the layers.
const FORECAST_SHARE: u64 = 8;

const _: () = assert!(limits::NEXT_SQUARES <= MOST_TERMS);

impl Solver {
    pub(super) fn count_layers(
        &self,
        (from, to): (Point, Point),
        moves: u64,
        plan: Plan,
    ) -> Result<BigUint> {
        check_moves(moves, limits::COUNT_MOVES)?;
        self.check_degree()?;
        let (graph, progress) = (self.graph(), self.progress());
        let mut layers = Layers::new(graph, from, moves);
        let mut budget = match plan {
            Plan::Guided { budget } => budget,
            Plan::Wave => 0,
            _ => usize::MAX,
        };
        progress.begin(moves);
        while layers.left > 0 && budget > 0 {
            let may_finish = |square, left: u64| {
                budget = budget.saturating_sub(1);
                self.lower_bound(square, to).is_some_and(|least| least <= left.into())
            };
            layers.advance(None, may_finish, &progress)?;
        }
        if layers.left > 0 {
            let tiling = Tiling::new(graph, self.reach(to, Some(moves)), &[to])?;
            let mut wave = Wave::new(&tiling, Direction::Backward, Record::Steps)?;
            wave.start(&[to])?;
            wave.run(layers.left, &progress.silent(), |_| true)?;
            let descent = Descent::new(graph, &tiling, &wave);
            while layers.left > 0 {
                layers.advance(Some(&descent), |_, _| true, &progress)?;
            }
        }
        match layers.squares.iter().position(|&square| square == to) {
            Some(index) => Ok(layers.walks.get(index)),
            None => refuse!(Internal, "a square has a distance but no route was counted"),
        }
    }
}

/// Walks from the start. One of the least length is a shortest route, so squares that cannot
/// finish in time cost work but never change the count.
struct Layers<'a> {
    graph: &'a Graph,
    moves: u64,
    left: u64,
    squares: Vec<Point>,
    /// The number of walks to each of the squares.
    walks: Tallies,
    /// The number of squares half-way to the forecast.
    earlier_size: u64,
    // Working space.
    spare: Tallies,
    next: Vec<Point>,
    slots: FxHashMap<Point, Option<u32>>,
    links: Vec<(u32, u32)>,
}

impl<'a> Layers<'a> {
    fn new(graph: &'a Graph, start: Point, moves: u64) -> Self {
        let (spare, next, slots, links) = Default::default();
        let (squares, walks) = (vec![start], Tallies::one());
        Self {
            graph,
            moves,
            left: moves,
            squares,
            walks,
            earlier_size: 0,
            spare,
            next,
            slots,
            links,
        }
    }

    /// Moves on, down a wave if there is one, to the squares that may finish in the moves left.
    fn advance(
        &mut self,
        descent: Option<&Descent>,
        mut may_finish: impl FnMut(Point, u64) -> bool,
        progress: &Progress,
    ) -> Result<()> {
        self.left -= 1;
        let Self { graph, left, squares, next, slots, links, .. } = self;
        let degree = graph.traits().degree;
        for (index, &square) in (0..).zip(squares.iter()) {
            progress.check()?;
            slots.try_reserve(degree as usize)?;
            next.try_reserve(degree as usize)?;
            links.try_reserve(degree as usize)?;
            let mut link = |landing: Point| {
                let new_slot = || {
                    may_finish(landing, *left).then(|| {
                        next.push(landing);
                        next.len() as u32 - 1
                    })
                };
                if let Some(slot) = *slots.entry(landing).or_insert_with(new_slot) {
                    links.push((index, slot));
                }
            };
            match descent {
                Some(descent) => descent.for_each(square, *left, link),
                None => graph.successors(square, |landing, _| link(landing)),
            }
            if links.len() > limits::COUNT_LINKS {
                return Err(too_many(self.moves));
            }
        }
        Lanes::widest().run(
            #[inline(always)]
            || self.spare.gather(&mut self.walks, &self.links, degree),
        )?;
        std::mem::swap(&mut self.walks, &mut self.spare);
        std::mem::swap(&mut self.squares, &mut self.next);
        self.next.clear();
        self.slots.clear();
        self.links.clear();
        self.check_work()?;
        progress.advance(1)
    }

    /// Refuses a count that is past the limit, and early on one that is heading far past it.
    fn check_work(&mut self) -> Result<()> {
        let (done, size, bits) =
            (self.moves - self.left, self.squares.len() as u64, self.walks.bits());
        let (traits, bounds) = (self.graph.traits(), self.graph.board().bounds());
        let work = |size: u64, bits: u64| {
            size.saturating_mul(traits.degree * MOVE_BYTES + bits / 8).saturating_mul(self.moves)
        };
        let mut expected = work(size, bits);
        if done == self.moves / FORECAST_SHARE / 2 {
            self.earlier_size = size;
        } else if done == self.moves / FORECAST_SHARE && !self.graph.board().has_grid_blocks() {
            // Layers widen steadily until the middle, unless the edges stop them.
            let growth = size.saturating_sub(self.earlier_size) * (FORECAST_SHARE - 2);
            let room = bounds.width().min(bounds.height()).try_into().unwrap_or(u64::MAX);
            let middle = (size + growth).min(room).max(size);
            expected = expected.max(work(middle, bits * FORECAST_SHARE / 2));
        }
        if expected > limits::COUNT_WORK { Err(too_many(self.moves)) } else { Ok(()) }
    }
}

fn too_many(moves: u64) -> crate::Error {
    crate::Error::TooLarge(format!(
        "the squares on these routes of {moves} moves have too many moves between them to count"
    ))
}
