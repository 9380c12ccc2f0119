//! Blocked squares on a wrapped board that is too large to search, by the searches for flat boards.
//! See docs/algorithms/wrapped-boards.md, "Blocked squares".
//!
//! Unrolled, the board repeats without end, with a copy of the target and of the blocked squares
//! in every *repeat*. The copies of the target are searched for one by one, as long as a bound says
//! that they may beat the best route so far. A repeat stays empty until a route runs into one of
//! its blocked squares; leaving them out makes no route longer.
//!
//! A *turn* is once round the board, and a *way* is a displacement from the start.

use rustc_hash::FxHashSet;

use super::Outcome;
use super::far::{Budget, STORING_WORK};
use super::rides::rides_one_line;
use crate::board::{FAR, Rect, Unrolled};
use crate::error::refuse;
use crate::graph::{Graph, Starts};
use crate::math::hull::{self, Sector};
use crate::square::{Point, sum};
use crate::{Result, Run};

/// A route is proved shortest by trying every copy that might beat it, if they are at most so many.
const MOST_COPIES: i128 = 4096;

/// Without that proof, the copies within so many turns are tried, in the hope that a route to one
/// meets the lower bound.
const HOPEFUL_TURNS: i128 = 4;

/// The most repeats that get their blocked squares. Routes that need more are running round a wall
/// that has no end.
const MOST_REPEATS: usize = 64;

/// The flat searches take no square further out than this.
const FURTHEST: i128 = 1 << 63;

/// The searches for a board that is unrolled.
pub trait FlatSearch {
    /// The unrolled board, with no blocked square.
    fn graph(&self) -> &Graph;

    /// A lower bound on a distance in that graph. `None` only if there is no route.
    fn bound(&self, from: Point, to: Point) -> Option<i128>;

    /// A shortest route in `graph`, which is the same with some blocked squares. If none has fewer
    /// moves than `limit`, the outcome may be `NoRoute`.
    fn route(
        &self,
        graph: &Graph,
        ends: (Point, Point),
        limit: i128,
        budget: &mut Budget,
    ) -> Result<Outcome>;
}

/// What the wrapped board's formula says, which knows no blocked squares.
pub struct Hint {
    /// No route has fewer moves.
    pub least: i128,
    /// The way that its route takes to a copy of the target, if it gave a route.
    pub way: Option<Point>,
}

/// A shortest route between different squares of `graph`, if it can be proved to be one.
/// Fails with `TooLarge` past the budget.
pub fn search(
    graph: &Graph,
    flat: &impl FlatSearch,
    (from, to): (Point, Point),
    hint: Hint,
    budget: &mut Budget,
) -> Result<Outcome> {
    let board = Unrolled::along(graph.board(), flat.graph().board());
    let mut search = Search {
        graph,
        flat,
        from,
        way: to - from,
        least: hint.least,
        board,
        repeats: FxHashSet::default(),
        blocked: None,
        best: None,
    };
    search.run(hint.way, budget)
}

/// A square of the unrolled board that a route is wanted to.
struct Target {
    /// The way to it from the start.
    way: Point,
    /// No route to it has fewer moves; `FAR` if there is none.
    least: i128,
}

struct Search<'a, F> {
    /// The wrapped board's graph, which says what is legal.
    graph: &'a Graph,
    flat: &'a F,
    board: Unrolled,
    from: Point,
    /// The way to the target itself.
    way: Point,
    /// No route to any copy has fewer moves.
    least: i128,
    /// The repeats that have their blocked squares, each as its shift from the board itself.
    repeats: FxHashSet<Point>,
    /// The unrolled graph with those blocked squares, once there are any.
    blocked: Option<Graph>,
    /// The shortest legal route so far.
    best: Option<Vec<Run>>,
}

impl<F: FlatSearch> Search<'_, F> {
    fn run(&mut self, hinted: Option<Point>, budget: &mut Budget) -> Result<Outcome> {
        let near: Vec<_> = self.copies_within(1).collect();
        if self.least <= 1 {
            if let Some(step) = self.single_move(&near, budget)? {
                return Ok(Outcome::Found(vec![Run { repeat: 1, moves: vec![step] }]));
            }
            self.least = 2;
        }
        // Such a piece reaches in one move whatever it reaches at all.
        if rides_one_line(self.graph) {
            return Ok(Outcome::NoRoute);
        }
        let hinted = hinted.map(|way| self.board.copy_like(self.way, way));
        let mut targets = self.targets(near.iter().copied().chain(hinted), &[]);
        self.try_all(&mut targets, budget)?;
        if self.best_moves() == self.least {
            return Ok(self.outcome());
        }

        // All the copies that might beat the best route, or `None` if they cannot be listed.
        let rivals = match self.best {
            _ if self.board.is_flat() => Some(near),
            Some(_) => self.copies_reached_in(self.best_moves() - 1),
            None => self.is_shut_in(budget)?.then_some(near),
        };
        let ways = rivals.clone().unwrap_or_else(|| self.copies_within(HOPEFUL_TURNS).collect());
        let mut targets = self.targets(ways, &targets);
        self.try_all(&mut targets, budget)?;
        let best = self.best_moves();
        let has_no_rival = rivals.is_some() && targets.iter().all(|target| target.least >= best);
        Ok(if best == self.least || has_no_rival { self.outcome() } else { Outcome::OverBudget })
    }

    fn best_moves(&self) -> i128 {
        self.best.as_ref().map_or(FAR, |runs| Run::total_length(runs))
    }

    fn outcome(&mut self) -> Outcome {
        self.best.take().map_or(Outcome::NoRoute, Outcome::Found)
    }

    /// A legal move to any copy, however far round it rides. One to a `near` copy is preferred.
    fn single_move(&self, near: &[Point], budget: &Budget) -> Result<Option<Point>> {
        let (graph, from) = (self.graph, self.from);
        let mut steps = near.to_vec();
        steps.extend(graph.move_between(from, from + self.way, budget.progress)?);
        steps.sort_by_key(|step| step.length());
        for step in steps {
            if graph.is_legal(from, step, budget.progress)? {
                return Ok(Some(step));
            }
        }
        Ok(None)
    }

    /// The ways to the copies within so many turns of the start.
    fn copies_within(&self, turns: i128) -> impl Iterator<Item = Point> + use<F> {
        let window = self.board.one_turn() * turns;
        self.board.copies(self.way, window, MOST_COPIES).into_iter().flatten()
    }

    /// The ways to all copies that so many moves might reach. `None` if they are too many.
    fn copies_reached_in(&self, moves: i128) -> Option<Vec<Point>> {
        let reach = self.graph.longest_move().map(|z| z.saturating_mul(moves).min(FAR));
        // On a flat board, leaps add up to a point of their convex hull, scaled by their number.
        let leaps = self.flat.graph().as_leaps().filter(|_| self.flat.graph().board().is_flat());
        let sectors = hull::sectors(&leaps.unwrap_or_default());
        let edges: Vec<Sector> = sectors.into_iter().filter(|sector| !sector.is_ray).collect();
        self.board.copies_in_hull(self.way, reach, (&edges, moves), MOST_COPIES)
    }

    /// The targets at these ways, the most promising first. What is `known` of them is kept.
    fn targets(&self, ways: impl IntoIterator<Item = Point>, known: &[Target]) -> Vec<Target> {
        let target = |way: Point| {
            let least = match known.iter().find(|target| target.way == way) {
                Some(target) => target.least,
                None if way.length() > FURTHEST => 0,
                None => self.flat.bound(self.from, self.from + way).unwrap_or(FAR),
            };
            Target { way, least: least.max(self.least) }
        };
        let mut targets: Vec<_> = ways.into_iter().map(target).collect();
        targets.sort_by_key(|Target { way, least }| (*least, way.length(), *way));
        targets.dedup_by_key(|target| target.way);
        targets
    }

    /// Tries each copy of the target that may beat the best route.
    fn try_all(&mut self, targets: &mut [Target], budget: &mut Budget) -> Result<()> {
        // A rider's search is far quicker for a short route, so all copies get that try first.
        for limit in [self.least + 1, self.least + 2, FAR] {
            for target in &mut *targets {
                if let Some(runs) = self.route_to(target, limit.min(self.best_moves()), budget)?
                    && target.least < self.best_moves()
                {
                    self.best = Some(runs);
                }
            }
        }
        Ok(())
    }

    /// A shortest route to this copy that is legal on the wrapped board. `None` if none is under
    /// `limit`, or the flat search gives up. Each flat search raises the copy's bound.
    fn route_to(
        &mut self,
        target: &mut Target,
        limit: i128,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Run>>> {
        let ends = (self.from, self.from + target.way);
        while target.least < limit && target.way.length() <= FURTHEST {
            let graph = self.blocked.as_ref().unwrap_or(self.flat.graph());
            match self.flat.route(graph, ends, limit, budget)? {
                Outcome::NoRoute => target.least = limit,
                Outcome::OverBudget => break,
                Outcome::Found(runs) => {
                    target.least = Run::total_length(&runs);
                    match self.first_block(&runs, budget)? {
                        Some(block) => self.fill_repeat_of(block, budget)?,
                        None => return Ok(Some(runs)),
                    }
                }
            }
        }
        Ok(None)
    }

    /// Whether no route gets more than a turn from the start, on a long and narrow ring.
    fn is_shut_in(&mut self, budget: &mut Budget) -> Result<bool> {
        let &[period] = &self.board.periods[..] else { return Ok(false) };
        // A route that goes further lands in one of two bands, which are a move thick.
        let (along, longest) = (period.map(i128::signum), self.flat.graph().traits().longest);
        let band = |side: i128| {
            let first = self.from + period * side;
            let rect = Rect::around(&[first, first + along * (side * longest)]);
            let across = along.transposed() * FAR;
            Rect { min: rect.min - across, max: rect.max + across }
                .cut_to(self.flat.graph().board().bounds())
        };
        if longest > MOST_COPIES || band(1).area() > MOST_COPIES as u64 {
            return Ok(false);
        }
        let squares: Vec<_> =
            [-1, 1].into_iter().flat_map(|side| band(side).points_from(0)).collect();
        let board = self.graph.board();
        let free = squares.into_iter().filter(|&square| board.is_open(board.wrapped(square)));
        for mut target in self.targets(free.map(|square| square - self.from), &[]) {
            self.route_to(&mut target, FAR, budget)?;
            if target.least < FAR {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Where on the unrolled board a route first runs into a blocked square that was left out.
    fn first_block(&self, runs: &[Run], budget: &mut Budget) -> Result<Option<Point>> {
        let (graph, mut here) = (self.graph, self.from);
        for run in runs {
            let mut starts = Starts { first: here, stride: sum(&run.moves), count: run.repeat };
            for &step in &run.moves {
                budget.spend(1 + run.repeat.min(graph.board().listed_count() as i128) as u64)?;
                if let Some(turn) = graph.first_illegal(starts, step, budget.progress)? {
                    let start = starts.first + starts.stride * turn;
                    let mut blocks = graph.blocks_of_move(start, step).into_iter();
                    let left_out =
                        blocks.find(|&block| !self.repeats.contains(&self.board.shift_of(block)));
                    let Some(block) = left_out else {
                        refuse!(Internal, "a flat search passed a blocked square")
                    };
                    return Ok(Some(block));
                }
                starts.first = starts.first + step;
            }
            here = here + run.displacement();
        }
        Ok(None)
    }

    /// Gives its blocked squares to the repeat that holds this square.
    fn fill_repeat_of(&mut self, square: Point, budget: &mut Budget) -> Result<()> {
        if self.repeats.len() == MOST_REPEATS || square.length() > 2 * FURTHEST {
            refuse!(TooLarge, "routes meet blocked squares in too many turns round the board");
        }
        self.repeats.insert(self.board.shift_of(square));
        let (board, empty) = (self.graph.board(), self.flat.graph());
        budget.spend(STORING_WORK * (self.repeats.len() * board.listed_count()) as u64)?;
        let copies = |&shift: &Point| board.listed_blocks().map(move |block| block + shift);
        let blocked = empty.board().with_far_blocks(self.repeats.iter().flat_map(copies));
        self.blocked = Some(Graph::new(empty.moves().clone(), blocked));
        Ok(())
    }
}
