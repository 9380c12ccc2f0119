//! Exact distances on boards with no blocked square, behind one interface.
//!
//! [`Formula::new`] picks the formula that suits a piece and a board, and each method here hands
//! its question to that one. `reasons` says why there is no route, whichever formula found none.

pub mod columns;
mod cones;
mod gallop;
mod lattice;
pub mod leaper;
mod number;
pub mod order;
mod prepared;
mod reasons;
mod riders;
mod torus;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use columns::{Pair, defer_all};
use cones::Leaps;
use num_bigint::BigInt;
use number::BigPoint;
use reasons::Reasons;
use riders::Riders;
use torus::Wrapped;

use crate::answer::Runs;
use crate::board::{Rect, Unrolled};
use crate::costs::{self, UNLIMITED, Work};
use crate::error::refuse;
use crate::graph::Graph;
use crate::square::Point;
use crate::{Error, Progress, Result, Run, Unreachable, limits};

/// What a formula takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    /// Until the first answer.
    pub preparation: Work,
    /// For each further one.
    pub each: Work,
}

impl Cost {
    /// For a formula that settles only some queries, or none within its limits. Any search is
    /// to be preferred.
    pub const LAST_RESORT: Self = Self { preparation: UNLIMITED, each: costs::LAST_RESORT_ROW };
}

/// What is known of a graph's distances once its blocked squares are taken away.
#[derive(Debug)]
pub struct Formula {
    kind: Kind,
    /// Absent for one leaper on a flat board, whose formula gives its own reasons.
    reasons: Option<Box<Reasons>>,
    /// Whether `sharpen` has prepared a quick bound.
    is_sharp: AtomicBool,
}

#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "solvers for one leaper are made by the million")]
enum Kind {
    /// One (a,b) leaper on a flat board.
    Leaper(leaper::Formula),
    /// Any other set of leaps on a flat board. Lame leaps and limited rides count as leaps.
    Leaps(Box<Leaps>),
    /// Any set of leaps on a torus or a cylinder.
    Wrapped(Box<Wrapped>),
    /// A piece with a ride that has no limit, on any board.
    Riders(Box<Riders>),
    /// A piece whose limited rides come to more leaps than a piece may have.
    TooManyLeaps,
}

/// A piece's moves as the formulas take them.
#[derive(Debug)]
struct Steps {
    /// With the lame leaps, and each length of a limited ride.
    leaps: Vec<Point>,
    /// The step of each ride that has no limit.
    rides: Vec<Point>,
}

impl Formula {
    pub fn new(graph: &Graph) -> Self {
        let board = graph.board();
        if let Some(piece) = graph.traits().leaper.filter(|_| board.is_flat()) {
            return Self::of(Kind::Leaper(leaper::Formula::new(piece, board.bounds())));
        }
        let unlimited = graph.rides().iter().filter(|ride| ride.most.is_none());
        let rides = unlimited.map(|ride| ride.step).collect();
        let steps = graph.limited_moves().map(|leaps| Steps { leaps, rides });
        let formula = match &steps {
            Some(steps) => Self::on(Unrolled::new(board), steps, || graph.as_leaps()),
            None => Self::of(Kind::TooManyLeaps),
        };
        Self { reasons: Some(Reasons::new(graph, steps).into()), ..formula }
    }

    /// `on_strip` gives every move as a leap, if the edges of a strip cut all rides short.
    fn on(board: Unrolled, steps: &Steps, on_strip: impl FnOnce() -> Option<Vec<Point>>) -> Self {
        Self::of(if !steps.rides.is_empty() {
            Kind::Riders(Riders::new(steps, on_strip().as_deref(), board).into())
        } else if board.is_flat() {
            Kind::Leaps(Leaps::new(&steps.leaps, board.bounds).into())
        } else {
            Kind::Wrapped(Wrapped::new(&steps.leaps, board).into())
        })
    }

    fn of(kind: Kind) -> Self {
        Self { kind, reasons: None, is_sharp: AtomicBool::new(false) }
    }

    /// The closed form, if the piece is one leaper on a flat board.
    pub fn leaper(&self) -> Option<&leaper::Formula> {
        match &self.kind {
            Kind::Leaper(formula) => Some(formula),
            _ => None,
        }
    }

    /// What `distance` takes from this square. `None` if no formula is known.
    #[inline]
    pub fn cost(&self, from: Point) -> Option<Cost> {
        match &self.kind {
            Kind::Leaper(formula) => formula.is_exact(from).then(|| formula.cost()),
            Kind::Leaps(formula) => Some(formula.cost(from)),
            Kind::Wrapped(formula) => Some(formula.cost),
            Kind::Riders(formula) => Some(formula.cost(from)),
            Kind::TooManyLeaps => Some(Cost::LAST_RESORT),
        }
    }

    /// The distance on the empty board, or why there is no route. Refused where no formula
    /// settles it within its limits.
    #[inline]
    pub fn distance(
        &self,
        from: Point,
        to: Point,
        progress: &Progress,
    ) -> Result<Result<i128, Unreachable>> {
        let distance = match &self.kind {
            Kind::Leaper(formula) if formula.is_exact(from) => return Ok(formula.bound(from, to)),
            Kind::Leaper(_) => {
                refuse!(Unsupported, "no formula is known for a board so narrow and short")
            }
            _ if from == to => Some(0),
            // This is quickly seen, and can save a preparation or a refusal.
            _ if self.plain_reason(from, to).is_some() => None,
            Kind::Leaps(formula) => formula.distance(from, to, progress)?,
            Kind::Wrapped(formula) => formula.distance(from, to, progress)?,
            Kind::Riders(formula) => formula.distance(from, to, progress)?,
            Kind::TooManyLeaps => return too_many_leaps(),
        };
        Ok(distance.ok_or_else(|| self.reason(from, to)))
    }

    /// The distance or -1 on an empty board, from this formula for the plane. `None` unless the
    /// piece is a set of leaps and the board is wide. Where each row of a batch has a board of its
    /// own, this is ten times as fast as a formula for each.
    pub fn distance_on(
        &self,
        bounds: Rect,
        (from, to): (Point, Point),
        progress: &Progress,
    ) -> Option<i128> {
        let Kind::Leaps(formula) = &self.kind else { return None };
        if from == to {
            return Some(0);
        } else if self.plain_reason(from, to).is_some() {
            return Some(-1);
        }
        let corners = formula.corners_of(bounds)?;
        let distance = corners.distance(&formula.plane, (from, to), i128::MAX, progress).ok()?;
        Some(distance.unwrap_or(-1))
    }

    /// A shortest route between squares for which `distance` gave this number.
    pub fn runs(
        &self,
        from: Point,
        to: Point,
        distance: i128,
        progress: &Progress,
    ) -> Result<Runs<i128>> {
        match &self.kind {
            _ if from == to => listed(Some(Vec::new())),
            Kind::Leaper(formula) => formula.runs(from, to, distance),
            Kind::Leaps(formula) => listed(formula.runs((from, to), distance, progress)?),
            Kind::Wrapped(formula) => formula.runs((from, to), distance, progress),
            Kind::Riders(formula) => listed(formula.runs((from, to), distance, progress)?),
            Kind::TooManyLeaps => too_many_leaps(),
        }
    }

    /// A shortest route of any size from 0,0 on the plane, or why there is none.
    pub fn big_runs(
        &self,
        way: BigPoint,
        progress: &Progress,
    ) -> Result<Result<Vec<Run<BigInt>>, Unreachable>> {
        if way == BigPoint::default() {
            return Ok(Ok(Vec::new()));
        }
        if let Some(reason) = self.reasons.as_ref().and_then(|all| all.span().reason(&way)) {
            return Ok(Err(reason));
        }
        let runs = match &self.kind {
            Kind::Leaper(formula) => {
                return Ok(formula.plane().widen().runs(way).map(order::on_plane));
            }
            Kind::Leaps(formula) => formula.plane.runs_in(way, progress)?.map(order::on_plane),
            Kind::Riders(formula) => formula.big_runs(way, progress)?,
            Kind::Wrapped(_) => refuse!(Internal, "numbers past 10^18 came to a wrapped board"),
            Kind::TooManyLeaps => return too_many_leaps(),
        };
        Ok(runs.ok_or(Unreachable::OneWay))
    }

    /// Answers in vector lanes what it can of a batch for a piece that is not one flat leaper.
    /// Writes each row's distance, -1 or `DEFERRED`, and says whether any row is deferred.
    pub fn distances(
        &self,
        starts: &[Pair],
        targets: &[Pair],
        out: &mut [i64],
        progress: &Progress,
    ) -> Result<bool> {
        match &self.kind {
            _ if out.is_empty() => Ok(false),
            Kind::Leaps(formula) => formula.distances([starts, targets], out, progress),
            Kind::Wrapped(formula) => formula.distances([starts, targets], out, progress),
            Kind::Riders(formula) => Ok(formula.distances([starts, targets], out)),
            Kind::Leaper(_) | Kind::TooManyLeaps => Ok(defer_all(out)),
        }
    }

    /// A proved bound on all distances of the empty board, if a rider's formula has one.
    pub fn most_moves(&self) -> Option<u64> {
        match &self.kind {
            Kind::Riders(formula) => formula.most_moves(),
            _ => None,
        }
    }

    /// Prepares the best `bound` that is within the limits.
    pub fn sharpen(&self, progress: &Progress) -> Result<()> {
        let is_quick = match &self.kind {
            _ if self.is_sharp.load(Relaxed) => return Ok(()),
            Kind::Leaper(_) => Ok(true),
            Kind::Leaps(formula) => formula.plane.prepare_all(progress),
            Kind::Wrapped(formula) => formula.sharpen(progress),
            Kind::Riders(formula) => formula.sharpen(progress),
            Kind::TooManyLeaps => Ok(false),
        };
        if !matches!(is_quick, Err(Error::TooLarge(_))) {
            self.is_sharp.store(is_quick?, Relaxed);
        }
        Ok(())
    }

    /// Whether `bound` is the empty board's distance itself, from this square to every other.
    pub fn is_exact(&self, from: Point) -> bool {
        match &self.kind {
            Kind::Leaper(formula) => formula.is_exact(from),
            Kind::Leaps(formula) => formula.bounds == Rect::ENDLESS && self.is_sharp.load(Relaxed),
            _ => false,
        }
    }

    /// Whether the board wraps, and a distance depends only on the way from the start to the target.
    pub fn is_alike_all_round(&self) -> bool {
        matches!(&self.kind, Kind::Wrapped(formula) if !formula.is_narrow)
    }

    /// A quick lower bound on the distance between two squares of the board, which no move lowers
    /// by more than 1. It gives a reason only where there is certainly no route.
    #[inline]
    pub fn bound(&self, from: Point, to: Point) -> Result<i128, Unreachable> {
        let (idle, blunt) = (Progress::idle, || self.plain_reason(from, to).map_or(Ok(1), Err));
        let sharp = match &self.kind {
            Kind::Leaper(formula) => return formula.bound(from, to),
            _ if from == to => return Ok(0),
            _ if !self.is_sharp.load(Relaxed) => return blunt(),
            Kind::Leaps(formula) => formula.plane.distance(to - from, idle()),
            // A wrapped board's bound need not see the lattice that the piece keeps to.
            Kind::Wrapped(formula) => blunt().map(|_| formula.bound(from, to))?,
            Kind::Riders(formula) => formula.bound(from, to, idle()),
            Kind::TooManyLeaps => return blunt(),
        };
        match sharp {
            Ok(bound) => bound.ok_or_else(|| self.reason(from, to)),
            Err(_) => blunt(),
        }
    }

    /// Why a board has so many components, if the lattice that the piece keeps to can explain that.
    pub fn split_into(&self, components: u64) -> Option<Unreachable> {
        let Some(formula) = self.leaper() else {
            return self.reasons.as_ref()?.span().split_into(components);
        };
        let (piece, factor) = formula.piece.reduced();
        let colours = if (piece.a() + piece.b()) % 2 == 0 { 2 } else { 1 };
        let classes = i128::from(factor).pow(2) * colours;
        let reason = formula.plane().distance(Point::new(1, 0)).err();
        reason.filter(|_| piece.b() == 0 || i128::from(components) <= classes)
    }

    /// Why there is no route, if the blocked squares and a search are not needed to tell.
    pub fn evident_reason(&self, from: Point, to: Point) -> Option<Unreachable> {
        match self.leaper() {
            Some(formula) => formula.bound(from, to).err(),
            None => self.reasons.as_ref()?.without_edges(from, to),
        }
    }

    /// Why there is no route between different squares, if their lattice or direction tells.
    #[inline]
    fn plain_reason(&self, from: Point, to: Point) -> Option<Unreachable> {
        self.reasons.as_ref()?.span().reason(&(to - from))
    }

    /// Why there is no route on the empty board, given that there is none.
    fn reason(&self, from: Point, to: Point) -> Unreachable {
        self.reasons.as_ref().map_or(Unreachable::Edges, |reasons| reasons.why_none(from, to))
    }
}

fn too_many_leaps<T>() -> Result<T> {
    refuse!(
        TooLarge,
        "a formula takes limited rides as leaps, and at most {} of them",
        limits::MOVES
    )
}

/// The runs of a route that is known to exist.
fn listed(runs: Option<Vec<Run>>) -> Result<Runs<i128>> {
    let lost = || Error::Internal("a square has a distance but no route".into());
    Ok(Box::new(runs.ok_or_else(lost)?.into_iter().map(Ok)))
}
