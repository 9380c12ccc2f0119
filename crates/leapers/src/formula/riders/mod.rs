//! Pieces that ride with no limit. See docs/algorithms/riders.md.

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
use super::exact::{Cost, Exact, listed};
use super::gallop::fitted;
use super::lattice::Equations;
use super::number::{BigPoint, Whole, narrowed_runs};
use super::prepared::Prepared;
use super::unrolled::Unrolled;
use crate::answer::Runs;
use crate::board::Rect;
use crate::error::refuse;
use crate::math::lanes::Lanes;
use crate::square::Point;
use crate::{Error, Progress, Result, Run, Square};

/// The squares that a rider's wave covers in the time of the formula.
const COST: Cost = Cost { preparation: 1024, each: 16 };

/// The same for a row in vector lanes.
const LANE_COST: u64 = 2;

/// A strip on which the piece has more moves is too wide for a period to be found.
const STRIP_MOVES: usize = 2048;

/// Rides and leaps on an empty board.
#[derive(Debug)]
pub struct Riders {
    leaps: Plane,
    rides: Vec<Point>,
    board: Unrolled,
    is_two_way: bool,
    /// The rule on any board with edges.
    edged: Rule,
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

impl Riders {
    pub fn new(
        leaps: &[Point],
        rides: &[Point],
        on_strip: Option<&[Point]>,
        board: Unrolled,
    ) -> Self {
        let mut rides = rides.to_vec();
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
            _ if !board.periods.is_empty() => None,
            Rule::Rook => Kernel::rook(leaps, &rides, board.bounds),
            Rule::Bishop => Some(Kernel::bishop(board.bounds)),
            _ => None,
        };
        let on_strip = on_strip.filter(|all| all.len() <= STRIP_MOVES);
        let on_strip = on_strip.map(|all| Leaps::new(all, board.bounds));
        let (leaps, mixes) = (Plane::new(leaps), Prepared::default());
        Self { leaps, rides, board, is_two_way, edged, mixes, on_strip, kernel }
    }

    fn rule(&self, bounds: Rect) -> Rule {
        if bounds == Rect::ENDLESS && self.is_two_way { Rule::Endless } else { self.edged }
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

    /// The route on a board with these edges.
    fn route(
        &self,
        bounds: Rect,
        (from, to): (Point, Point),
        progress: &Progress,
    ) -> Result<Option<Vec<Run>>> {
        let (way, rule) = (to - from, self.rule(bounds));
        if rule == Rule::Bishop {
            return Ok(bishop::runs(from, to, bounds, &self.board.periods));
        }
        if rule == Rule::Rook && self.bound(from, to, progress)? == Some(2) {
            let moves = vec![Point::new(way.x, 0), Point::new(0, way.y)];
            return Ok(Some(vec![Run { repeat: 1, moves }]));
        }
        let Some(runs) = self.big_runs(way.map(BigInt::from), progress)? else { return Ok(None) };
        match narrowed_runs(runs)? {
            runs if bounds == Rect::ENDLESS => Ok(Some(runs)),
            runs => fitted(runs, from, bounds).map_or_else(unsettled, |runs| Ok(Some(runs))),
        }
    }
}

fn unsettled<T>() -> Result<T> {
    refuse!(
        Unsupported,
        "no formula is known to be exact here for a rider that edges or one-way rides hinder"
    )
}

impl Exact for Riders {
    fn cost(&self, from: Point) -> Cost {
        match (self.rule(self.board.bounds), &self.on_strip) {
            (Rule::IfLegal, Some(leaps)) => leaps.cost(from),
            (Rule::IfLegal, _) => Cost::LAST_RESORT,
            _ if self.is_within_two() => Cost { each: LANE_COST, ..COST },
            _ => COST,
        }
    }

    fn distance(&self, from: Point, to: Point, progress: &Progress) -> Result<Option<i128>> {
        match (self.distance_within(self.board.bounds, (from, to), progress), &self.on_strip) {
            (Err(Error::Unsupported(_)), Some(leaps)) => leaps.distance(from, to, progress),
            (distance, _) => distance,
        }
    }

    fn distance_within(
        &self,
        bounds: Rect,
        ends @ (from, to): (Point, Point),
        progress: &Progress,
    ) -> Result<Option<i128>> {
        match self.rule(bounds) {
            Rule::Endless | Rule::Rook => self.bound(from, to, progress),
            Rule::Bishop | Rule::IfLegal => {
                let runs = self.route(bounds, ends, progress)?;
                Ok(runs.map(|runs| runs.iter().map(Run::length).sum()))
            }
        }
    }

    fn distances(&self, ends: [&[Pair]; 2], out: &mut [i64], _: &Progress) -> Result<bool> {
        Ok(match &self.kernel {
            Some(kernel) if !out.is_empty() => kernel.distances(Lanes::widest(), ends, out),
            _ => defer_all(out),
        })
    }

    fn is_within_two(&self) -> bool {
        self.kernel.as_ref().is_some_and(Kernel::is_complete)
    }

    fn runs(
        &self,
        ends: (Point, Point),
        distance: i128,
        progress: &Progress,
    ) -> Result<Runs<i128>> {
        match (self.route(self.board.bounds, ends, progress), &self.on_strip) {
            (Err(Error::Unsupported(_)), Some(leaps)) => leaps.runs(ends, distance, progress),
            (route, _) => listed(route?),
        }
    }

    fn sharpen(&self, progress: &Progress) -> Result<bool> {
        Ok(self.mixes(progress)?.iter().all(Mix::has_table))
    }

    fn bound(&self, from: Point, to: Point, progress: &Progress) -> Result<Option<i128>> {
        let along = |leaps: &Leaps| Integer::div_ceil(&(to - from).length(), &leaps.plane.longest);
        let least = self.on_strip.as_ref().map_or(0, along);
        Ok(self.best(&(to - from), progress)?.map(|(moves, _)| moves.max(least)))
    }

    fn big_runs(&self, way: BigPoint, progress: &Progress) -> Result<Option<Vec<Run<BigInt>>>> {
        let Some((_, mix)) = self.best(&way, progress)? else { return Ok(None) };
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
        let ride =
            |(step, repeats): (&Point, BigInt)| match repeats.is_negative() && !goes_back(step) {
                true => unsettled(),
                false => Ok(Run { repeat: 1.into(), moves: vec![step.map(|z| z * &repeats)] }),
            };
        mix.rides
            .iter()
            .zip(repeats)
            .map(ride)
            .chain(leaps.into_iter().map(Ok))
            .collect::<Result<_>>()
            .map(Some)
    }
}
