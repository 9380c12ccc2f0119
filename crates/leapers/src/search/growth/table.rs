//! The distances near the start, the check that they repeat, and the law that follows.

use std::collections::BTreeMap;

use num_integer::Integer;

use super::Growth;
use super::layout::Layout;
use super::region::{Region, Stage};
use crate::board::Rect;
use crate::error::refuse;
use crate::pages::{Pages, reserve};
use crate::square::Point;
use crate::{Law, Progress, Result, Square, limits};

/// The squares handled between two looks at the progress handle.
const CHUNK: usize = 1 << 14;

/// A breadth-first search of a region.
pub struct Table<'a> {
    growth: &'a Growth<'a>,
    region: Region,
    layout: Layout,
    /// Each distance plus one, or 0.
    cells: Pages<u32>,
}

/// A square that the search reached, and that is beyond no span.
struct Reached {
    square: Square<i32>,
    distance: u32,
    /// Each ray of its cone, and where it lies along that ray.
    stages: [(usize, Stage); 2],
}

impl<'a> Table<'a> {
    /// The spans begin `depth` moves out. `None` if the table would pass `most_squares`, or the
    /// search more moves than `tries`, from which it takes those that it tries.
    pub fn search(
        growth: &'a Growth,
        depth: i128,
        most_squares: u64,
        tries: &mut u64,
        progress: &Progress,
    ) -> Result<Option<Self>> {
        if depth > most_squares.into() {
            return Ok(None);
        }
        let is_collinear = growth.fan.is_collinear();
        let is_octant = growth.is_mirrored && !is_collinear;
        let region = Region::new(&growth.fan, depth, is_octant);
        // A leap from any square of the region must land in the table.
        let Rect { min, max } = region.extent.cut_to(growth.bounds);
        let leaps = growth.leaps.iter().copied().fold(Rect::of(Point::default()), Rect::including);
        let rect = Rect { min: min + leaps.min, max: max + leaps.max };
        let layout = match growth.leaps.first() {
            Some(&leap) if is_collinear && leap.x != 0 => Layout::Line(rect, leap),
            _ if is_octant => Layout::Octant(rect.max.x),
            _ => Layout::Rows(rect),
        };
        let reach = rect.min.length().max(rect.max.length());
        if reach > i32::MAX.into() || layout.size() > most_squares.min(limits::GROWTH_SQUARES) {
            return Ok(None);
        }
        let mut table = Self { growth, region, layout, cells: Pages::new(layout.size() as usize)? };
        Ok(table.fill(tries, progress)?.then_some(table))
    }

    /// False if the tries run out.
    fn fill(&mut self, tries: &mut u64, progress: &Progress) -> Result<bool> {
        let Self { growth, ref region, layout, .. } = *self;
        let (cells, wide) = (&mut *self.cells, |square: Square<i32>| square.map(i128::from));
        let leaps: Vec<_> = growth.leaps.iter().map(|leap| leap.map(|z| z as i32)).collect();
        let (mut level, mut next_level) = (vec![Square::default()], Vec::new());
        let mut value = 1;
        cells[layout.cell(Square::default())] = value;
        progress.begin(cells.len() as u64);
        while !level.is_empty() {
            let Some(left) = tries.checked_sub(level.len() as u64 * leaps.len() as u64) else {
                return Ok(false);
            };
            *tries = left;
            value += 1;
            for chunk in level.chunks(CHUNK) {
                progress.advance(chunk.len() as u64)?;
                for &from in chunk {
                    for to in leaps.iter().map(|&leap| layout.stand_in(from + leap)) {
                        // A mirrored board has no edge and no obstacle, so a stand-in will do.
                        let cell = &mut cells[layout.cell(to)];
                        if *cell == 0
                            && region.contains(to)
                            && (growth.is_mirrored || growth.allows(wide(from), wide(to)))
                        {
                            *cell = value;
                            reserve(&mut next_level, 1)?;
                            next_level.push(to);
                        }
                    }
                }
            }
            std::mem::swap(&mut level, &mut next_level);
            next_level.clear();
        }
        Ok(true)
    }

    /// Whether `holds` is true of every square that was reached and is beyond no span.
    #[inline(always)]
    fn all(&self, progress: &Progress, mut holds: impl FnMut(Reached) -> bool) -> Result<bool> {
        let mut cells = self.cells.iter();
        for (first, step, count) in self.layout.stretches() {
            progress.check()?;
            let [first, step] = [first, step].map(|point| point.map(|z| z as i32));
            for (index, &value) in (0..).zip(cells.by_ref().take(count)).filter(|(_, v)| **v > 0) {
                let (square, distance) = (first + step * index, value - 1);
                let stages = match self.region.gauges(square) {
                    Some(gauges) => gauges.each_ref().map(|gauge| (gauge.ray, gauge.stage(square))),
                    // A piece with no moves has no cone.
                    None => [(0, Stage::Before); 2],
                };
                let is_beyond = stages.iter().any(|&(_, stage)| stage > Stage::Last);
                if !is_beyond && !holds(Reached { square, distance, stages }) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// The certificate: within its span, each step along a ray adds its cost to the distance.
    pub fn repeats(&self, progress: &Progress) -> Result<bool> {
        let value =
            |square: Point| u64::from(self.cells[self.layout.cell(square.map(|z| z as i32))]);
        self.all(progress, |Reached { square, stages, .. }| {
            stages.into_iter().filter(|&(_, stage)| stage != Stage::Before).all(|(ray, stage)| {
                let (ray, square) = (self.growth.fan.rays[ray], square.map(i128::from));
                let rises_from = |inner: Point| {
                    value(inner) > 0 && value(inner + ray.step) == value(inner) + ray.cost as u64
                };
                (stage == Stage::First || rises_from(square - ray.step))
                    && (stage == Stage::Last || rises_from(square))
            })
        })
    }

    /// A square at the start of a span stands for all those further along that ray.
    pub fn law(&self, progress: &Progress) -> Result<Law> {
        // For each two costs of such rays (0 for none), the number of squares at each distance.
        let mut groups: BTreeMap<[usize; 2], Vec<u64>> = BTreeMap::new();
        let mut inner = Vec::new();
        self.all(progress, |Reached { square, distance, stages }| {
            let cost = |(ray, stage): (usize, Stage)| {
                if stage == Stage::First { self.growth.fan.rays[ray].cost } else { 0 }
            };
            let counts = match stages[0].1.max(stages[1].1) {
                Stage::Before => &mut inner,
                Stage::First => groups.entry(stages.map(cost)).or_default(),
                _ => return true,
            };
            if counts.len() <= distance as usize {
                counts.resize(distance as usize + 1, 0);
            }
            counts[distance as usize] += self.layout.images(square);
            true
        })?;
        groups.insert([0, 0], inner);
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
            // Each ray repeats the counts for ever, every `cost` moves further on.
            for cost in costs.into_iter().filter(|&cost| cost > 0) {
                (cost..length).for_each(|n| counts[n] += counts[n - cost]);
            }
            terms.iter_mut().zip(counts).for_each(|(term, count)| *term += count);
        }
        Law::new(terms, period)
    }
}
