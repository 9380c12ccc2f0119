//! Counts on any board, layer by layer.
//!
//! Layer k holds squares that are k moves from the start, each with its number of walks. A walk of
//! the least length is a shortest route, so a square that cannot finish in time costs work but
//! never changes the count. A lower bound, or a wave from the target, keeps most of those out.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::{check_moves, too_many};
use crate::costs::{self, Work};
use crate::error::refuse;
use crate::math::lanes::Lanes;
use crate::math::tally::{Link, MOST_TERMS, Tallies};
use crate::search::tiles::{Descent, Direction, Record, Tiling, Wave};
use crate::square::Point;
use crate::{Result, Solver, limits};

/// What following one move from a square costs, counted in bytes of a count that is added.
const MOVE_BYTES: u64 = 32;

/// The middle layer's size is forecast after this share of the layers.
const FORECAST_SHARE: u64 = 8;

const _: () = assert!(limits::NEXT_SQUARES <= MOST_TERMS);

/// The last layer that has been counted.
pub struct Layers<'a> {
    solver: &'a Solver,
    target: Point,
    moves: u64,
    /// The moves from this layer to the target.
    left: u64,
    squares: Vec<Point>,
    /// The number of walks to each of the squares.
    walks: Tallies,
    /// The number of squares half-way to the forecast.
    earlier_size: u64,
    /// Whether a wave chose the squares.
    has_descended: bool,
    next: NextLayer,
}

/// The layer that is being built. Its memory is used again for each.
#[derive(Default)]
struct NextLayer {
    squares: Vec<Point>,
    walks: Tallies,
    /// Each square that was met, and its index in `squares` unless it cannot finish in time.
    indices: FxHashMap<Point, Option<u32>>,
    /// For each square, the last one that was linked to it.
    linked_from: Vec<u32>,
    links: Vec<Link>,
}

impl<'a> Layers<'a> {
    pub fn new(solver: &'a Solver, (start, target): (Point, Point), moves: u64) -> Self {
        Self {
            solver,
            target,
            moves,
            left: moves,
            squares: vec![start],
            walks: Tallies::one(),
            earlier_size: 0,
            has_descended: false,
            next: NextLayer::default(),
        }
    }

    /// Goes on by the formula's lower bound. `None` if asking it takes more than `budget`.
    pub fn count_by_bound(&mut self, budget: Work) -> Result<Option<BigUint>> {
        self.check_limits()?;
        let (solver, target) = (self.solver, self.target);
        if !solver.prepare_bound((self.squares[0], target), self.moves, budget)? {
            return Ok(None);
        }
        let mut asked: u64 = 0;
        while self.left > 0 {
            if asked > budget / costs::BOUNDED_SQUARE {
                return Ok(None);
            }
            self.advance(None, |square, left| {
                asked += 1;
                solver.lower_bound(square, target).is_some_and(|least| least <= left.into())
            })?;
        }
        self.count().map(Some)
    }

    /// Goes on down a wave from the target.
    pub fn count_by_wave(&mut self) -> Result<BigUint> {
        self.check_limits()?;
        let (graph, target) = (self.solver.graph(), self.target);
        let tiling = Tiling::new(graph, self.solver.reach(&[target], Some(self.moves)), &[target])?;
        let mut wave = Wave::new(&tiling, Direction::Backward, Record::Steps)?;
        wave.start(&[target])?;
        wave.run_to(self.left - 1, &self.solver.progress().silent())?;
        let descent = Descent::new(&wave);
        while self.left > 0 {
            self.advance(Some(&descent), |_, _| true)?;
        }
        self.count()
    }

    fn check_limits(&self) -> Result<()> {
        check_moves(self.moves, limits::COUNT_MOVES)?;
        self.solver.progress().begin(self.left);
        self.solver.check_degree()
    }

    /// The walks to the target, once the last layer is reached.
    fn count(&self) -> Result<BigUint> {
        match self.squares.iter().position(|&square| square == self.target) {
            Some(index) => Ok(self.walks.get(index)),
            None => refuse!(Internal, "a square has a distance but no route was counted"),
        }
    }

    /// Moves on, down a wave if there is one, to the squares that may finish in the moves left.
    fn advance(
        &mut self,
        descent: Option<&Descent>,
        mut may_finish: impl FnMut(Point, u64) -> bool,
    ) -> Result<()> {
        let (graph, progress) = (self.solver.graph(), self.solver.cancellation());
        let (left, degree) = (self.left - 1, graph.traits().degree);
        let NextLayer { squares, walks, indices, linked_from, links } = &mut self.next;
        squares.clear();
        linked_from.clear();
        indices.clear();
        links.clear();
        let has_descended = std::mem::replace(&mut self.has_descended, descent.is_some());
        let mut tried = 0;
        for (from, &square) in (0..).zip(&self.squares) {
            progress.check()?;
            indices.try_reserve(degree as usize)?;
            squares.try_reserve(degree as usize)?;
            linked_from.try_reserve(degree as usize)?;
            links.try_reserve(degree as usize)?;
            let mut link = |landing: Point| {
                let new_index = || {
                    may_finish(landing, left).then(|| {
                        squares.push(landing);
                        linked_from.push(u32::MAX);
                        squares.len() as u32 - 1
                    })
                };
                // Two moves that land together make one route.
                if let Some(to) = *indices.entry(landing).or_insert_with(new_index)
                    && std::mem::replace(&mut linked_from[to as usize], from) != from
                {
                    links.push(Link { from, to });
                }
            };
            match descent {
                // A wave has let through only squares that are one move from the target.
                Some(_) if left == 0 && has_descended => link(self.target),
                Some(descent) => tried += descent.for_each(square, left, link),
                None => graph.landings(square, |landing, _| {
                    tried += 1;
                    link(landing);
                }),
            }
            if links.len() > limits::COUNT_LINKS {
                return Err(too_many(self.moves));
            }
        }
        Lanes::widest().run(
            #[inline(always)]
            || walks.gather(&mut self.walks, links, degree),
        )?;
        let moves_each = tried.div_ceil(self.squares.len().max(1) as u64);
        std::mem::swap(&mut self.walks, walks);
        std::mem::swap(&mut self.squares, squares);
        self.left = left;
        self.check_work(moves_each)?;
        self.solver.progress.as_ref().map_or(Ok(()), |progress| progress.advance(1))
    }

    /// Refuses a count that is past the limit, and early on one that is heading far past it.
    /// The squares of the layer before had so many moves each.
    fn check_work(&mut self, moves_each: u64) -> Result<()> {
        let board = self.solver.board();
        let (moves, size, bits) = (self.moves, self.squares.len() as u64, self.walks.bits());
        let work = |size: u64, bits: u64| {
            size.saturating_mul(moves_each * MOVE_BYTES + bits / 8).saturating_mul(moves)
        };
        let (done, mut expected) = (moves - self.left, work(size, bits));
        if done == moves / FORECAST_SHARE / 2 {
            self.earlier_size = size;
        } else if done == moves / FORECAST_SHARE && !board.has_grid_blocks() {
            // Layers widen steadily until the middle, unless the edges stop them.
            let growth = size.saturating_sub(self.earlier_size) * (FORECAST_SHARE - 2);
            let room = board.bounds().width().min(board.bounds().height());
            let middle = (size + growth).min(room.try_into().unwrap_or(u64::MAX)).max(size);
            expected = expected.max(work(middle, bits * FORECAST_SHARE / 2));
        }
        if expected > limits::COUNT_WORK { Err(too_many(moves)) } else { Ok(()) }
    }
}
