//! The distances near the start, the check that they repeat, and the law that follows.

use std::collections::BTreeMap;

use num_integer::Integer;

use super::Growth;
use super::fan::Ray;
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
    /// A square's cell is its dot product with `stride`, plus `origin`.
    stride: Square<isize>,
    origin: isize,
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
        let Rect { min, max } = region.grown(0, growth.bounds);
        let leaps = growth.leaps.iter().copied().fold(Rect::of(Point::default()), Rect::including);
        let rect = Rect { min: min + leaps.min, max: max + leaps.max };
        // Along a slanting line, x alone tells the squares apart.
        let (stride, size) = if fan.is_collinear && rect.width() > 1 {
            (Point::new(1, 0), rect.width())
        } else {
            (Point::new(1, rect.width()), rect.area().into())
        };
        if size > most_squares.into() || rect.min.length().max(rect.max.length()) > i32::MAX.into()
        {
            return Ok(None);
        }
        let mut table = Self {
            growth,
            spans,
            stride: stride.map(|z| z as isize),
            origin: -stride.dot(rect.min) as isize,
            cells: Pages::new(size as usize)?,
            reached: vec![Square::default()],
        };
        table.fill(progress)?;
        Ok(Some(table))
    }

    #[inline]
    fn offset(&self, way: Point) -> isize {
        way.x as isize * self.stride.x + way.y as isize * self.stride.y
    }

    #[inline]
    fn cell(&self, square: Point) -> usize {
        (self.origin + self.offset(square)) as usize
    }

    fn fill(&mut self, progress: &Progress) -> Result<()> {
        let (growth, start) = (self.growth, self.cell(Point::default()));
        let offsets: Vec<_> = growth.leaps.iter().map(|&leap| self.offset(leap)).collect();
        self.cells[start] = 1;
        progress.begin(self.cells.len() as u64);
        let mut done = 0;
        while let Some(from) = self.reached.get(done).map(|square| square.map(i128::from)) {
            done += 1;
            if done % CHUNK == 0 {
                progress.advance(CHUNK as u64)?;
            }
            let here = self.cell(from);
            for (&leap, &offset) in growth.leaps.iter().zip(&offsets) {
                let (to, there) = (from + leap, here.wrapping_add_signed(offset));
                if self.cells[there] == 0 && self.holds(to) && growth.allows(from, to) {
                    self.cells[there] = self.cells[here] + 1;
                    reserve(&mut self.reached, 1)?;
                    self.reached.push(to.map(|z| z as i32));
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
                    let [inner, outer] =
                        [inner, inner + ray.step].map(|p| self.cells[self.cell(p)]);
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
                let (counts, cell) =
                    (groups.entry(costs).or_default(), self.cells[self.cell(square)]);
                counts.resize(counts.len().max(cell as usize), 0);
                counts[cell as usize - 1] += 1;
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
