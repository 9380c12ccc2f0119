//! Where a repeated step leads, found without walking it.

use num_integer::{ExtendedGcd, Integer};

use super::{Board, Rect};
use crate::square::{Point, sum};
use crate::{Run, Square};

/// The numbers `first`, `first + period` and so on; `first` alone if the period is 0.
#[derive(Clone, Copy)]
struct Progression {
    first: i128,
    period: i128,
}

impl Progression {
    /// The k >= 0 for which k steps cover `gap`, modulo the ring if there is one.
    fn solving(step: i128, gap: i128, ring: Option<i128>) -> Option<Self> {
        let Some(ring) = ring else {
            return match step {
                0 => (gap == 0).then_some(Self { first: 0, period: 1 }),
                _ => (gap % step == 0 && gap / step >= 0)
                    .then(|| Self { first: gap / step, period: 0 }),
            };
        };
        // A ring is at most 10^18 long, so products of residues fit.
        let ExtendedGcd { gcd, x: inverse, .. } = step.rem_euclid(ring).extended_gcd(&ring);
        let (gap, period) = (gap.rem_euclid(ring), ring / gcd);
        (gap % gcd == 0).then(|| Self { first: (gap / gcd * inverse).rem_euclid(period), period })
    }

    /// The least number in both.
    fn meets(self, other: Self) -> Option<i128> {
        if other.period == 0 {
            let gap = other.first - self.first;
            let is_member = gap == 0 || self.period != 0 && gap > 0 && gap % self.period == 0;
            return is_member.then_some(other.first);
        } else if self.period == 0 {
            return other.meets(self);
        }
        let periods = Self::solving(self.period, other.first - self.first, Some(other.period))?;
        Some(self.first + periods.first * self.period)
    }
}

/// The fewest repeats of `step`, 0 included, that cover a gap, modulo the sides that wrap.
pub fn repeats_over(gap: Point, step: Point, rings: Square<Option<i128>>) -> Option<i128> {
    Progression::solving(step.x, gap.x, rings.x)?
        .meets(Progression::solving(step.y, gap.y, rings.y)?)
}

impl Board {
    /// The fewest repeats of `step`, 0 included, that lead from one square to another.
    pub(crate) fn repeats_between(&self, from: Point, step: Point, to: Point) -> Option<i128> {
        repeats_over(to - from, step, self.rings())
    }

    /// The least k under `count` for which `first` plus k steps is blocked or off the board.
    pub(crate) fn first_obstacle(&self, first: Point, step: Point, count: i128) -> Option<i128> {
        let (first, bounds, rings) = (self.wrapped(first), self.bounds(), self.rings());
        if !bounds.contains(first) {
            return (count > 0).then_some(0);
        }
        let inside = |z: i128, step: i128, min: i128, max: i128, ring: Option<i128>| match step {
            _ if ring.is_some() || step == 0 => count,
            1.. => (max - z) / step + 1,
            _ => (min - z) / step + 1,
        };
        let on_board = inside(first.x, step.x, bounds.min.x, bounds.max.x, rings.x)
            .min(inside(first.y, step.y, bounds.min.y, bounds.max.y, rings.y))
            .min(count);
        let blocked = if self.has_grid_blocks() || on_board <= self.listed_count() as i128 {
            // A walk that comes back to its start has seen all that it ever will.
            let next = |&p: &Point| Some(self.wrapped(p + step)).filter(|&next| next != first);
            let mut squares = (0..on_board).zip(std::iter::successors(Some(first), next));
            squares.find(|&(_, p)| self.is_blocked(p)).map(|(repeats, _)| repeats)
        } else {
            self.listed_blocks().filter_map(|block| self.repeats_between(first, step, block)).min()
        };
        Some(blocked.map_or(on_board, |repeats| repeats.min(on_board))).filter(|&k| k < count)
    }

    /// The square that a run leads to.
    pub(crate) fn after_run(&self, from: Point, run: &Run) -> Point {
        self.after(from, sum(&run.moves), run.repeat)
    }

    /// A rectangle that holds each square of `rect` once that is wrapped. Along a side whose
    /// wrapping edge `rect` crosses, it is the whole board.
    pub(crate) fn covering(&self, mut rect: Rect) -> Rect {
        let (Rect { min, max }, wrap) = (self.bounds(), self.wrap());
        if wrap.x() && (rect.min.x < min.x || rect.max.x > max.x) {
            (rect.min.x, rect.max.x) = (min.x, max.x);
        }
        if wrap.y() && (rect.min.y < min.y || rect.max.y > max.y) {
            (rect.min.y, rect.max.y) = (min.y, max.y);
        }
        rect
    }

    /// The square that so many steps lead to, which on a flat axis must be within `FAR`.
    pub(crate) fn after(&self, from: Point, step: Point, repeats: i128) -> Point {
        let way = |step: i128, ring: Option<i128>| {
            ring.map_or_else(|| step * repeats, |ring| step % ring * (repeats % ring))
        };
        let rings = self.rings();
        self.wrapped(from + Point::new(way(step.x, rings.x), way(step.y, rings.y)))
    }
}
