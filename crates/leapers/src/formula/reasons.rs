//! Why a piece has no route between two squares: its lattice, its one-way moves, or the edges.

use std::sync::OnceLock;

use num_bigint::BigInt;
use num_integer::Integer;

use super::lattice::{Cosets, Lattice};
use super::number::Whole;
use super::{Formula, Steps};
use crate::board::{Rect, Unrolled};
use crate::graph::Graph;
use crate::math::hull::{Sector, are_all_round, sectors};
use crate::square::Point;
use crate::{Progress, Square, Unreachable};

/// The most that is spent on a formula only to tell `OneWay` from `Edges`: about a millisecond.
const MOST_PREPARATION: u64 = 1 << 20;

/// Nothing is prepared until a reason is asked for.
#[derive(Debug)]
pub struct Reasons {
    board: Unrolled,
    /// The step of every move.
    directions: Vec<Point>,
    /// `None` if the piece has too many leaps for a formula.
    steps: Option<Steps>,
    span: OnceLock<Span>,
    /// The formula for the same board without its edges.
    endless: OnceLock<Formula>,
}

impl Reasons {
    pub(super) fn new(graph: &Graph, steps: Option<Steps>) -> Self {
        Self {
            board: Unrolled::new(graph.board()),
            directions: graph.steps().collect(),
            steps,
            span: OnceLock::new(),
            endless: OnceLock::new(),
        }
    }

    /// What the moves reach, if a turn round the board counts as a move too.
    #[inline]
    pub fn span(&self) -> &Span {
        self.span.get_or_init(|| {
            let turns = self.board.periods.iter().flat_map(|&period| [period, -period]);
            // A piece with no moves gains none by a board that wraps.
            let turns = turns.filter(|_| !self.directions.is_empty());
            Span::new(&self.directions.iter().copied().chain(turns).collect::<Vec<_>>())
        })
    }

    /// Why no route would join two different squares even if the board had no edges.
    pub fn without_edges(&self, from: Point, to: Point) -> Option<Unreachable> {
        let span = self.span();
        span.reason(&(to - from)).or_else(|| {
            let steps = self.steps.as_ref().filter(|_| !span.is_reversible)?;
            let endless = self.endless.get_or_init(|| {
                let board = Unrolled { bounds: Rect::ENDLESS, ..self.board.clone() };
                Formula::on(board, steps, || None)
            });
            let is_cheap = endless.cost(from)?.preparation <= MOST_PREPARATION;
            let has_none = || matches!(endless.distance(from, to, Progress::idle()), Ok(Err(_)));
            (is_cheap && has_none()).then_some(Unreachable::OneWay)
        })
    }

    /// Why there is no route on the empty board, given that there is none.
    pub fn why_none(&self, from: Point, to: Point) -> Unreachable {
        if self.board.bounds == Rect::ENDLESS {
            self.span().reason(&(to - from)).unwrap_or(Unreachable::OneWay)
        } else {
            self.without_edges(from, to).unwrap_or(Unreachable::Edges)
        }
    }
}

/// What steps of at most 10^18 can reach, as far as that is known without a search.
#[derive(Clone, Debug)]
pub struct Span {
    /// Every direction that is a sum of steps lies in one of these.
    sectors: Vec<Sector>,
    cosets: Cosets,
    /// Whether every step can be undone by others. Then the whole lattice is reached.
    is_reversible: bool,
    /// The gcd of all coordinates.
    factor: i128,
    keeps_colour: bool,
    /// Whether the steps reach every square, so that there is no reason to look for.
    reaches_all: bool,
}

impl Span {
    fn new(steps: &[Point]) -> Self {
        let factor = steps.iter().fold(0, |factor, step| step.x.gcd(&step.y).gcd(&factor));
        let keeps_colour = steps.iter().all(|step| (step.x + step.y) % (2 * factor) == 0);
        let (sectors, lattice) = (sectors(steps), Lattice::of(steps));
        let is_reversible = match sectors[..] {
            [Sector { is_ray: true, .. }, ..] => sectors.len() == 2,
            _ => are_all_round(sectors.iter()),
        };
        let reaches_all = is_reversible && lattice.rank() == 2 && lattice.index() == 1.into();
        Self {
            sectors,
            cosets: Cosets::new(lattice),
            is_reversible,
            factor,
            keeps_colour,
            reaches_all,
        }
    }

    /// A reason why no steps add up to `z`, which is not 0,0. Steps that are not reversible
    /// may miss it without one.
    #[inline]
    pub fn reason<T: Whole>(&self, z: &Square<T>) -> Option<Unreachable> {
        let divides = |divisor, z: &T| z.is_multiple_of(&T::of(divisor));
        if self.reaches_all {
            None
        } else if self.factor == 0 {
            Some(Unreachable::NoMoves)
        } else if self.cosets.contains(z) {
            (!self.is_reversible && !self.is_ahead(z)).then_some(Unreachable::OneWay)
        } else if !divides(self.factor, &z.x) || !divides(self.factor, &z.y) {
            Some(Unreachable::CommonFactor)
        } else if self.keeps_colour && !divides(2 * self.factor, &(z.x.clone() + &z.y)) {
            Some(Unreachable::Colour)
        } else {
            Some(Unreachable::Lattice)
        }
    }

    /// Why a board has so many components, if the cosets of the steps' lattice can be those.
    pub fn split_into(&self, components: u64) -> Option<Unreachable> {
        let lattice = &self.cosets.lattice;
        let explains = match lattice.rank() {
            2 => lattice.index() >= components.into(),
            _ => self.is_reversible,
        };
        let mut reasons = [(1, 0), (0, 1)].into_iter().filter_map(|z| self.reason(&Point::from(z)));
        reasons.find(|&reason| explains && reason != Unreachable::OneWay)
    }

    fn is_ahead<T: Whole>(&self, z: &Square<T>) -> bool {
        let mut sectors = self.sectors.iter();
        match (z.x.to_i64(), z.y.to_i64()) {
            (Some(x), Some(y)) => {
                sectors.any(|one| one.locate(&Point::new(x.into(), y.into())).is_some())
            }
            _ => sectors.any(|one| one.locate::<BigInt>(&z.clone().map(T::into)).is_some()),
        }
    }
}
