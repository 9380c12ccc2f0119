//! Distances on an empty board for pieces that ride with no limit. See docs/algorithms/riders.md.
//!
//! `mixes` solves the board as if it had no edges, and a `Rule` says what the edges change.

mod bishop;
mod lanes;
mod mixes;

use lanes::Kernel;
use mixes::Mix;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Signed;

use super::columns::{Pair, defer_all};
use super::cones::{Leaps, Plane};
use super::lattice::Equations;
use super::number::{BigPoint, Whole, narrowed_runs};
use super::prepared::Prepared;
use super::{Cost, Steps, order};
use crate::board::{Rect, Unrolled};
use crate::error::refuse;
use crate::math::lanes::Lanes;
use crate::square::Point;
use crate::{Progress, Result, Run, Square, costs};

/// With few rides the mixes are soon made, so a formula that may fail is still worth a trial.
const FEW_RIDES: usize = 16;

/// A strip on which the piece has more moves is too wide for a period to be found.
const STRIP_MOVES: usize = 2048;

/// Rides and leaps on an empty board.
#[derive(Debug)]
pub struct Riders {
    leaps: Plane,
    rides: Vec<Point>,
    board: Unrolled,
    rule: Rule,
    /// As if there were no edges and every ride went both ways.
    mixes: Prepared<Vec<Mix>>,
    /// The piece as a set of leaps, if the edges leave it only few moves.
    on_strip: Option<Leaps>,
    kernel: Option<Kernel>,
}

/// How the mixes give the distance on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Rule {
    /// They give it as they are.
    Endless,
    /// The piece can move as a rook, so the edges are in the way of no single move, and two do.
    Rook,
    /// The bishop has a formula of its own.
    Bishop,
    /// They give a lower bound, which is the distance if their route is legal.
    IfLegal,
}

/// What a rider's own rule makes of a query.
enum Settled<'a> {
    Route(Vec<Run>),
    NoRoute,
    /// The edges of a strip are in the way, so its leaps must answer.
    AsLeaps(&'a Leaps),
}

impl Riders {
    /// `on_strip` has every move as a leap, if the edges of a strip cut all rides short.
    pub(super) fn new(steps: &Steps, on_strip: Option<&[Point]>, board: Unrolled) -> Self {
        let (leaps, mut rides) = (&steps.leaps, steps.rides.clone());
        rides.sort_unstable();
        let has = |step: Point| rides.binary_search(&step).is_ok();
        let is_diagonal = |step: &Point| step.x.abs() == step.y.abs();
        let is_two_way = rides.iter().all(|&step| has(-step));
        let edged = if !is_two_way {
            Rule::IfLegal
        } else if has(Point::new(1, 0)) && has(Point::new(0, 1)) {
            Rule::Rook
        } else if has(Point::new(1, 1))
            && has(Point::new(1, -1))
            && rides.iter().chain(leaps).all(is_diagonal)
        {
            Rule::Bishop
        } else {
            Rule::IfLegal
        };
        let kernel = match edged {
            _ if !board.is_flat() => None,
            Rule::Rook => Kernel::rook(leaps, &rides, board.bounds),
            Rule::Bishop => Some(Kernel::bishop(board.bounds)),
            _ => None,
        };
        let on_strip = on_strip.filter(|all| all.len() <= STRIP_MOVES);
        let on_strip = on_strip.map(|all| Leaps::new(all, board.bounds));
        let rule = if board.bounds == Rect::ENDLESS && is_two_way { Rule::Endless } else { edged };
        let (leaps, mixes) = (Plane::new(leaps), Prepared::default());
        Self { leaps, rides, board, rule, mixes, on_strip, kernel }
    }

    fn has_ride(&self, step: Point) -> bool {
        self.rides.binary_search(&step).is_ok()
    }

    fn mixes(&self, progress: &Progress) -> Result<&Vec<Mix>> {
        self.mixes.get(|| {
            let is_first = |&step: &Point| step > -step || !self.has_ride(-step);
            let mut directions: Vec<_> = self.rides.iter().copied().filter(is_first).collect();
            // Of two mixes that are as good, the one with the shorter steps strays less.
            directions.sort_by_key(|step| step.x.abs() + step.y.abs());
            mixes::mixes(&directions, &self.board.periods, &self.leaps, progress)
        })
    }

    /// The fewest moves of any mix, and the first mix that takes so many.
    fn best<T: Whole>(&self, way: &Square<T>, progress: &Progress) -> Result<Option<(T, &Mix)>> {
        let mut best: Option<(T, &Mix)> = None;
        for mix in self.mixes(progress)? {
            if best.as_ref().is_some_and(|(least, _)| *least <= T::of(mix.rides.len() as i128)) {
                break;
            }
            if let Some(moves) = mix.moves(way, &self.leaps, progress)?
                && best.as_ref().is_none_or(|(least, _)| moves < *least)
            {
                best = Some((moves, mix));
            }
        }
        Ok(best)
    }

    pub fn cost(&self, from: Point) -> Cost {
        let (preparation, each) = match (self.rule, &self.on_strip) {
            (Rule::IfLegal, Some(leaps)) => return leaps.cost(from),
            (Rule::IfLegal, None) if self.rides.len() > FEW_RIDES => return Cost::LAST_RESORT,
            (Rule::IfLegal, None) => (costs::DOUBTFUL_MIXES, costs::DOUBTFUL_ROW),
            _ if self.is_within_two() => (costs::MIXES, costs::LANE_ROW),
            (Rule::Bishop, _) => (costs::MIXES, costs::BISHOP_ROW),
            (Rule::Endless | Rule::Rook, _) => (costs::MIXES, costs::RIDER_ROW),
        };
        Cost { preparation, each }
    }

    /// The distance between different squares, if there is a route.
    pub fn distance(&self, from: Point, to: Point, progress: &Progress) -> Result<Option<i128>> {
        if matches!(self.rule, Rule::Endless | Rule::Rook) {
            return self.bound(from, to, progress);
        }
        match self.settle(from, to, progress)? {
            Settled::Route(runs) => Ok(Some(Run::total_length(&runs))),
            Settled::NoRoute => Ok(None),
            Settled::AsLeaps(leaps) => leaps.distance(from, to, progress),
        }
    }

    /// A shortest route between different squares that are `distance` apart.
    pub fn runs(
        &self,
        (from, to): (Point, Point),
        distance: i128,
        progress: &Progress,
    ) -> Result<Option<Vec<Run>>> {
        match self.settle(from, to, progress)? {
            Settled::Route(runs) => Ok(Some(runs)),
            Settled::NoRoute => Ok(None),
            Settled::AsLeaps(leaps) => leaps.runs((from, to), distance, progress),
        }
    }

    /// Finds the route by the piece's rule, or else hands the query to the formula of a strip.
    fn settle(&self, from: Point, to: Point, progress: &Progress) -> Result<Settled<'_>> {
        let (way, bounds) = (to - from, self.board.bounds);
        if self.rule == Rule::Bishop {
            let runs = bishop::runs(from, to, bounds, &self.board.periods);
            return Ok(runs.map_or(Settled::NoRoute, Settled::Route));
        }
        let Some((moves, mix)) = self.best(&way, progress)? else { return Ok(Settled::NoRoute) };
        if self.rule == Rule::Rook && moves == 2 {
            let moves = vec![Point::new(way.x, 0), Point::new(0, way.y)];
            return Ok(Settled::Route(vec![Run { repeat: 1, moves }]));
        }
        if moves >= self.least_on_strip(way)
            && let Some(runs) = self.runs_of(mix, way.map(BigInt::from), progress)?
        {
            let runs = narrowed_runs(runs)?;
            if bounds == Rect::ENDLESS {
                return Ok(Settled::Route(runs));
            } else if let Some(runs) = order::forwards_or_backwards(runs, from, bounds) {
                return Ok(Settled::Route(runs));
            }
        }
        self.on_strip.as_ref().map_or_else(unsettled, |leaps| Ok(Settled::AsLeaps(leaps)))
    }

    /// See [`Formula::distances`](super::Formula::distances).
    pub fn distances(&self, ends: [&[Pair]; 2], out: &mut [i64]) -> bool {
        match &self.kernel {
            Some(kernel) => kernel.distances(Lanes::widest(), ends, out),
            None => defer_all(out),
        }
    }

    fn is_within_two(&self) -> bool {
        self.kernel.as_ref().is_some_and(Kernel::is_complete)
    }

    /// See docs/algorithms/riders.md, "The longest distance".
    pub fn most_moves(&self) -> Option<u64> {
        let has_both_ways = |step: Point| self.has_ride(step) && self.has_ride(-step);
        let rides =
            |steps: [(i128, i128); 2]| steps.map(Point::from).into_iter().all(has_both_ways);
        if rides([(1, 0), (0, 1)]) {
            return Some(2);
        }
        let (width, height) = (self.board.squares.width(), self.board.squares.height());
        let (short, long) = (width.min(height), width.max(height));
        if !rides([(1, 1), (1, -1)]) || short < 2 {
            return None;
        }
        let on_one_colour = (Integer::div_ceil(&(long - 2), &(short - 1)) + 1).max(2);
        let leaps = &self.leaps.moves;
        let changes_colour = |step: &&Point| (step.x + step.y).is_odd();
        let fits_everywhere = |&Point { x, y }: &Point| {
            let images = [(-x, y), (x, -y), (-x, -y)].map(Point::from);
            2 * x.abs() <= width
                && 2 * y.abs() <= height
                && images.iter().all(|p| leaps.contains(p))
        };
        let others = || leaps.iter().chain(&self.rides).chain(&self.board.periods);
        let most = match others().find(changes_colour) {
            None => on_one_colour,
            Some(_) if leaps.iter().filter(changes_colour).any(fits_everywhere) => {
                on_one_colour + 1
            }
            Some(_) => return None,
        };
        most.try_into().ok()
    }

    /// Prepares all that `bound` needs, and says whether it is quick from now on.
    pub fn sharpen(&self, progress: &Progress) -> Result<bool> {
        Ok(self.mixes(progress)?.iter().all(Mix::has_table))
    }

    /// A lower bound on the distance. `None` only if there is no route.
    pub fn bound(&self, from: Point, to: Point, progress: &Progress) -> Result<Option<i128>> {
        let best = self.best(&(to - from), progress)?;
        Ok(best.map(|(moves, _)| moves.max(self.least_on_strip(to - from))))
    }

    /// The fewest moves that get so far, if the edges of a strip cut every ride short.
    fn least_on_strip(&self, way: Point) -> i128 {
        let along = |leaps: &Leaps| Integer::div_ceil(&way.length(), &leaps.plane.longest);
        self.on_strip.as_ref().map_or(0, along)
    }

    /// A shortest route of any size on the plane, if there is one.
    pub fn big_runs(&self, way: BigPoint, progress: &Progress) -> Result<Option<Vec<Run<BigInt>>>> {
        let Some((_, mix)) = self.best(&way, progress)? else { return Ok(None) };
        self.runs_of(mix, way, progress)?.map_or_else(unsettled, |runs| Ok(Some(runs)))
    }

    /// A mix's route, as if there were no edges. `None` if it takes a one-way ride backwards.
    fn runs_of(
        &self,
        mix: &Mix,
        way: BigPoint,
        progress: &Progress,
    ) -> Result<Option<Vec<Run<BigInt>>>> {
        let leaps = mix.leaps(&way, &self.leaps, progress)?;
        let rest =
            leaps.iter().fold(way, |rest, run| rest - run.moves[0].clone() * run.repeat.clone());
        let equations = Equations::new(&mix.rides, &self.board.periods);
        let goes_back = |&step: &Point| self.has_ride(-step);
        let repeats = if mix.rides.iter().all(goes_back) {
            equations.solve_near_zero(rest)
        } else {
            equations.solve(rest)
        };
        let Some(repeats) = repeats else { refuse!(Internal, "a rider's rides do not add up") };
        let ride = |(step, repeats): (&Point, BigInt)| {
            let moves = vec![step.map(|z| z * &repeats)];
            (!repeats.is_negative() || goes_back(step)).then(|| Run { repeat: 1.into(), moves })
        };
        Ok(mix.rides.iter().zip(repeats).map(ride).chain(leaps.into_iter().map(Some)).collect())
    }
}

fn unsettled<T>() -> Result<T> {
    refuse!(
        Unsupported,
        "no formula is known to be exact here for a rider that edges or one-way rides hinder"
    )
}
