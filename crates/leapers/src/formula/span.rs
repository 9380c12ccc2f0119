//! The directions and the lattice that a set of steps can reach, and so why a square is not reached.

use num_bigint::BigInt;
use num_integer::Integer;

use super::lattice::{Cosets, Lattice};
use super::number::Whole;
use crate::math::hull::{self, cross};
use crate::square::Point;
use crate::{Square, Unreachable};

/// The directions from `u` round to `v`, which are the ends of an edge of the moves' convex hull.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sector {
    pub u: Point,
    /// If `is_ray`, this is no move, but a second axis.
    pub v: Point,
    /// Whether all the moves lie on one line, so that the sector is the direction of `u` alone.
    pub is_ray: bool,
}

impl Sector {
    /// det(u, v), which is positive.
    pub fn area(&self) -> i128 {
        cross(&self.u, &self.v)
    }

    /// The (A, B) with A·u + B·v = `area`·z.
    #[inline]
    pub fn coordinates<T: Whole>(&self, z: &Square<T>) -> [T; 2] {
        [cross(z, &self.v.map(T::of)), cross(&self.u.map(T::of), z)]
    }

    /// The coordinates of `z`, if it lies in the sector.
    #[inline]
    pub fn locate<T: Whole>(&self, z: &Square<T>) -> Option<[T; 2]> {
        let [a, b] = self.coordinates(z);
        (!a.is_negative() && if self.is_ray { b.is_zero() } else { !b.is_negative() })
            .then_some([a, b])
    }
}

/// What steps of at most 10^18 can reach, as far as that is known without a search.
#[derive(Clone, Debug)]
pub struct Span {
    /// Every direction that is a sum of steps lies in one of these.
    pub sectors: Vec<Sector>,
    pub cosets: Cosets,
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
            _ => sectors
                .iter()
                .zip(sectors.iter().cycle().skip(1))
                .all(|(one, next)| one.v == next.u),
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

/// The sectors of the hull of the steps and 0,0, anticlockwise.
fn sectors(steps: &[Point]) -> Vec<Sector> {
    let edges = hull::edges(steps);
    if !edges.is_empty() {
        return edges.into_iter().map(|(u, v)| Sector { u, v, is_ray: false }).collect();
    }
    let ends = hull::corners(steps).into_iter().filter(|end| end.length() > 0);
    ends.map(|u| Sector { u, v: Point::new(-u.y, u.x), is_ray: true }).collect()
}
