//! The directions and the lattice that a set of steps can reach, and so why a square is not reached.

use num_bigint::BigInt;
use num_integer::Integer;

use super::lattice::{Cosets, Lattice};
use super::number::Whole;
use crate::math::hull::{Sector, are_all_round, sectors};
use crate::square::Point;
use crate::{Square, Unreachable};

/// What steps of at most 10^18 can reach, as far as that is known without a search.
#[derive(Clone, Debug)]
pub struct Span {
    /// Every direction that is a sum of steps lies in one of these.
    sectors: Vec<Sector>,
    cosets: Cosets,
    /// Whether every step can be undone by others. Then the whole lattice is reached.
    pub is_reversible: bool,
    /// The gcd of all coordinates.
    factor: i128,
    keeps_colour: bool,
    /// Whether the steps reach every square, so that there is no obstacle to look for.
    reaches_all: bool,
}

impl Span {
    pub fn new(steps: &[Point]) -> Self {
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
    pub fn obstacle<T: Whole>(&self, z: &Square<T>) -> Option<Unreachable> {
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
        let mut reasons =
            [(1, 0), (0, 1)].into_iter().filter_map(|z| self.obstacle(&Point::from(z)));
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
