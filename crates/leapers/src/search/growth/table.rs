//! The distances near the start, the check that they repeat, and the law that follows.

use std::collections::BTreeMap;

use num_integer::Integer;

use super::Growth;
use super::fan::Ray;
use super::layout::Layout;
use crate::board::Rect;
use crate::error::refuse;
use crate::pages::{Pages, reserve};
use crate::square::Point;
use crate::{Law, Progress, Result, Square, limits};

/// The squares handled between two looks at the progress handle.
const CHUNK: usize = 1 << 14;

/// The whole coefficients of a ray over which the distances must repeat.
#[derive(Clone, Copy)]
struct Span {
    first: i128,
    last: i128,
    /// The search keeps below this.
    end: i128,
}

impl Span {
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

/// A breadth-first search of the squares whose coefficients are below the ends of their spans.
pub struct Table<'a> {
    growth: &'a Growth<'a>,
    spans: Vec<Span>,
    layout: Layout,
    /// Each distance plus one, or 0.
    cells: Pages<u32>,
    reached: Vec<Square<i32>>,
}

impl<'a> Table<'a> {
    /// The spans begin `depth` moves out. `None` if the table would pass `most_squares`.
    pub fn search(
        growth: &'a Growth,
        depth: i128,
        most_squares: u64,
        progress: &Progress,
    ) -> Result<Option<Self>> {
        if depth > most_squares.into() {
            return Ok(None);
        }
        let fan = &growth.fan;
        let spans: Vec<_> = fan.rays.iter().map(|ray| Span::new(ray, depth)).collect();
        let corners = fan.cones.iter().flat_map(|cone| {
            let [u, v] = cone.rays.map(|ray| fan.rays[ray].step * spans[ray].end);
            [u, v, if fan.is_collinear { u } else { u + v }]
        });
        let region = corners.fold(Rect::of(Point::default()), Rect::including);
        // A leap from any square of the region must land in the table.
        let Rect { min, max } = region.cut_to(growth.bounds);
        let leaps = growth.leaps.iter().copied().fold(Rect::of(Point::default()), Rect::including);
        let rect = Rect { min: min + leaps.min, max: max + leaps.max };
        if rect.min.length().max(rect.max.length()) > i32::MAX.into() {
            return Ok(None);
        }
        let layout = match fan.is_collinear {
            true if rect.width() > 1 => Layout::Line(rect),
            false if growth.is_mirrored => Layout::Octant(rect.max.x),
            _ => Layout::Rows(rect),
        };
        if layout.size() > most_squares {
            return Ok(None);
        }
        let cells = Pages::new(layout.size() as usize)?;
        let mut table = Self { growth, spans, layout, cells, reached: vec![Square::default()] };
        table.fill(progress)?;
        Ok(Some(table))
    }

    /// A square's distance plus one, or 0.
    fn get(&self, square: Point) -> u32 {
        self.cells[self.layout.cell(square.map(|z| z as i32))]
    }

    fn fill(&mut self, progress: &Progress) -> Result<()> {
        let (growth, layout) = (self.growth, self.layout);
        let leaps: Vec<_> = growth.leaps.iter().map(|leap| leap.map(|z| z as i32)).collect();
        self.cells[layout.cell(Square::default())] = 1;
        progress.begin(self.cells.len() as u64);
        let mut done = 0;
        while let Some(&from) = self.reached.get(done) {
            done += 1;
            if done % CHUNK == 0 {
                progress.advance(CHUNK as u64)?;
            }
            let next = self.cells[layout.cell(from)] + 1;
            for to in leaps.iter().map(|&leap| from + leap) {
                let cell = layout.cell(to);
                if self.cells[cell] == 0
                    && self.holds(to.map(i128::from))
                    && growth.allows(from.map(i128::from), to.map(i128::from))
                {
                    self.cells[cell] = next;
                    reserve(&mut self.reached, 1)?;
                    self.reached.push(layout.stand_in(to));
                }
            }
        }
        Ok(())
    }

    /// Whether a square is on the board and in the region searched.
    #[inline]
    fn holds(&self, square: Point) -> bool {
        self.growth.bounds.contains(square)
            && self.growth.fan.locate(square).is_some_and(|(cone, coefficients)| {
                (0..2).all(|i| coefficients[i] < self.spans[cone.rays[i]].end * cone.unit)
            })
    }

    /// Visits each square reached that is beyond no span, with each ray whose span it is in and
    /// its whole coefficient.
    fn walk(
        &self,
        progress: &Progress,
        mut visit: impl FnMut(Point, [Option<(usize, i128)>; 2]) -> bool,
    ) -> Result<bool> {
        for chunk in self.reached.chunks(CHUNK) {
            progress.check()?;
            for square in chunk.iter().map(|square| square.map(i128::from)) {
                let rays = self.growth.fan.locate(square).map(|(cone, coefficients)| {
                    [0, 1].map(|i| {
                        let (ray, coefficient) = (cone.rays[i], coefficients[i]);
                        (coefficient >= self.spans[ray].first * cone.unit)
                            .then(|| (ray, coefficient / cone.unit))
                    })
                });
                let rays = rays.unwrap_or_default();
                let is_beyond = |&(ray, whole): &(usize, i128)| whole > self.spans[ray].last;
                if !rays.iter().flatten().any(is_beyond) && !visit(square, rays) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// The certificate: within its span, each step along a ray adds its cost to the distance.
    pub fn repeats(&self, progress: &Progress) -> Result<bool> {
        self.walk(progress, |square, rays| {
            rays.into_iter().flatten().all(|(number, whole)| {
                let (ray, span) = (self.growth.fan.rays[number], self.spans[number]);
                let rises_from = |inner: Point| {
                    let [inner, outer] = [inner, inner + ray.step].map(|p| self.get(p));
                    inner > 0 && u64::from(outer) == u64::from(inner) + ray.cost as u64
                };
                (whole == span.first || rises_from(square - ray.step))
                    && (whole == span.last || rises_from(square))
            })
        })
    }

    /// A square at the start of a span stands for all those further along that ray.
    pub fn law(&self, progress: &Progress) -> Result<Law> {
        // For each two costs of such rays (0 for none), the number of squares at each distance.
        let mut groups: BTreeMap<[usize; 2], Vec<u64>> = BTreeMap::new();
        self.walk(progress, |square, rays| {
            if rays.iter().flatten().all(|&(ray, whole)| whole == self.spans[ray].first) {
                let costs =
                    rays.map(|ray| ray.map_or(0, |(ray, _)| self.growth.fan.rays[ray].cost));
                let (counts, cell) = (groups.entry(costs).or_default(), self.get(square));
                counts.resize(counts.len().max(cell as usize), 0);
                counts[cell as usize - 1] += self.layout.images(square);
            }
            true
        })?;
        let costs = groups.keys().flatten().map(|&cost| cost.max(1) as u128);
        let period = costs.fold(1, |period: u128, cost| period.lcm(&cost));
        if period > limits::GROWTH_PERIOD.into() {
            refuse!(TooLarge, "this law's period may pass the limit of {}", limits::GROWTH_PERIOD);
        }
        let period = period as usize;
        let length = groups.values().map(Vec::len).max().unwrap_or(0) + 2 * period;
        let mut terms = vec![0; length];
        for (costs, mut counts) in groups {
            counts.resize(length, 0);
            for cost in costs.into_iter().filter(|&cost| cost > 0) {
                (cost..length).for_each(|n| counts[n] += counts[n - cost]);
            }
            terms.iter_mut().zip(counts).for_each(|(term, count)| *term += count);
        }
        Law::new(terms, period)
    }
}
