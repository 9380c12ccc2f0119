//! The squares that are searched for a law, and where each lies along the rays of its cone.

use num_integer::Integer;

use super::fan::{Cone, Fan, Ray};
use crate::Square;
use crate::board::Rect;
use crate::square::Point;

/// The whole coefficients of a ray over which the distances must repeat.
#[derive(Clone, Copy)]
struct Span {
    first: i128,
    last: i128,
    /// The search keeps below this.
    end: i128,
}

impl Span {
    /// The span that begins `depth` moves out.
    fn new(ray: &Ray, depth: i128) -> Self {
        let first = Integer::div_ceil(&depth, &(ray.cost as i128));
        if ray.cost == 1 {
            return Self { first, last: first + ray.margin, end: first + ray.margin + 1 };
        }
        // No one move follows this ray, so a shortest route may overshoot its target along it.
        let last = first + 2 * ray.margin;
        Self { first, last, end: last + first / 2 + 1 }
    }
}

/// Where a square lies along one ray, by the whole part of its coefficient.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Before,
    /// The first of the ray's span.
    First,
    Middle,
    Last,
    /// Past the span, but still searched.
    Beyond,
    Outside,
}

/// One ray of one cone, in machine integers, since every square of a search is measured by it.
///
/// A step is at most 2^33 long, and in a table that fits the limits a coordinate is under 2^29.
/// Only a table of one line is longer, and then steps are at most 2^16. So all products fit.
#[derive(Clone, Copy)]
pub struct Gauge {
    pub ray: usize,
    /// A square's dot product with this is its coefficient times the cone's area.
    form: Square,
    /// The least such product in each stage after `Before`.
    thresholds: [i64; 5],
}

impl Gauge {
    fn new(cone: &Cone, side: usize, spans: &[Span]) -> Self {
        let (ray, sector) = (cone.rays[side], cone.sector);
        let axes = Square::new(Point::new(1, 0), Point::new(0, 1));
        let Span { first, last, end } = spans[ray];
        let scaled = |whole: i128| (whole * sector.area()).try_into().unwrap_or(i64::MAX);
        Self {
            ray,
            form: axes.map(|axis| sector.coordinates(&axis)[side] as i64),
            thresholds: [first, first + 1, last, last + 1, end].map(scaled),
        }
    }

    #[inline(always)]
    fn measure(&self, square: Square<i32>) -> i64 {
        self.form.x * i64::from(square.x) + self.form.y * i64::from(square.y)
    }

    #[inline(always)]
    pub fn stage(&self, square: Square<i32>) -> Stage {
        const STAGES: [Stage; 6] = [
            Stage::Before,
            Stage::First,
            Stage::Middle,
            Stage::Last,
            Stage::Beyond,
            Stage::Outside,
        ];
        let measure = self.measure(square);
        STAGES[self.thresholds.iter().take_while(|&&least| measure >= least).count()]
    }
}

/// The squares whose coefficients are below the ends of their spans.
pub struct Region {
    /// The least rectangle that holds them.
    pub extent: Rect,
    cones: Vec<[Gauge; 2]>,
}

impl Region {
    /// The spans begin `depth` moves out. With `is_octant`, only squares with x >= y >= 0 will be
    /// asked about.
    pub fn new(fan: &Fan, depth: i128, is_octant: bool) -> Self {
        let spans: Vec<_> = fan.rays.iter().map(|ray| Span::new(ray, depth)).collect();
        let corners = fan.cones.iter().flat_map(|cone| {
            let [u, v] = cone.rays.map(|ray| fan.rays[ray].step * spans[ray].end);
            [u, v, if cone.sector.is_ray { u } else { u + v }]
        });
        let meets_octant = |cone: &&Cone| {
            let is_inside = |step: Point| step.x >= step.y && step.y >= 0;
            is_inside(cone.sector.u) || is_inside(cone.sector.v)
        };
        let cones = fan.cones.iter().filter(|cone| !is_octant || meets_octant(cone));
        Self {
            extent: corners.fold(Rect::of(Point::default()), Rect::including),
            cones: cones.map(|cone| [0, 1].map(|side| Gauge::new(cone, side, &spans))).collect(),
        }
    }

    /// The gauges of a cone that holds the square.
    #[inline(always)]
    pub fn gauges(&self, square: Square<i32>) -> Option<&[Gauge; 2]> {
        self.cones.iter().find(|[u, v]| u.measure(square) >= 0 && v.measure(square) >= 0)
    }

    #[inline(always)]
    pub fn contains(&self, square: Square<i32>) -> bool {
        let is_within = |gauge: &Gauge| gauge.measure(square) < gauge.thresholds[4];
        self.gauges(square).is_some_and(|gauges| gauges.iter().all(is_within))
    }
}
