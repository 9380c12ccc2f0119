//! Any set of leaps in vector lanes. See docs/algorithms/leaps-plane.md, "In vector lanes".
//!
//! The lanes find each row's cone and class, and try the class's best label. The few rows that
//! it does not serve, and those too large for `f64`, are finished one by one.

use std::num::Wrapping;
use std::sync::Arc;

use super::corners::{Corners, Inner, Margins};
use super::labels::{Label, Labels};
use super::plane::{Cone, Plane};
use crate::board::Rect;
use crate::formula::columns::{BLOCK, Column, DEFERRED, Floats, Ints, Pair, entry, point};
use crate::math::lanes::{Lanes, beyond, float, int, max, min, round, select};
use crate::square::Point;
use crate::{Error, Progress, Result, Square, limits};

/// A coordinate times a leap stays under this, so that floors of quotients are exact in `f64`.
const EXACT: i128 = 1 << 48;

/// Marks a row whose distance is that of the plane, but which the lanes did not find.
const UNFINISHED: i64 = -2;

/// The width of each of the four fields of an entry.
const FIELD: u32 = 16;
const MASK: i64 = (1 << FIELD) - 1;

/// The entry of no class: no remainder fills a whole field.
const NO_CLASS: i64 = MASK;

/// A cone's constants.
#[derive(Debug)]
struct Frame {
    u: Square<f64>,
    v: Square<f64>,
    area: f64,
    per_area: f64,
    per_spacing: f64,
    first_entry: f64,
}

#[derive(Debug)]
pub struct Kernel {
    plane: Arc<Plane>,
    frames: Vec<Frame>,
    /// The index of the moves' lattice.
    index: f64,
    /// Each class's best label. From the lowest field up: the remainder of B, the least whole u,
    /// the least whole v, and the extra moves.
    entries: Vec<i64>,
    /// The longest way that the lanes take.
    longest_way: i64,
    /// The squares of the board that are within the limit on values.
    allowed: Inner<i64>,
    /// Absent on the plane.
    margins: Option<Margins<Wrapping<i64>>>,
    /// The least and the most x and y, for every row of a block, that need no screening.
    safe: Box<[[Pair; BLOCK]; 2]>,
}

/// Working space for one block.
#[repr(align(64))]
struct Block {
    x: Floats,
    y: Floats,
    us: Floats,
    vs: Floats,
    /// A row's entry number, and below it one field with its remainder of B.
    key: Floats,
    entry: Ints,
    found: Ints,
}

impl Kernel {
    /// `None` for the pieces that the lanes do not take.
    pub fn new(
        plane: &Arc<Plane>,
        bounds: Rect,
        corners: &Corners,
        progress: &Progress,
    ) -> Result<Option<Self>> {
        let is_ray = |cone: &Cone| cone.sector.is_ray;
        if plane.cones.iter().all(is_ray) || plane.longest.pow(2) > EXACT {
            return Ok(None);
        }
        match plane.prepare_all(progress) {
            Ok(false) | Err(Error::TooLarge(_)) => return Ok(None),
            outcome => outcome?,
        };
        let (mut frames, mut entries) = (Vec::new(), vec![NO_CLASS]);
        for cone in &plane.cones {
            let labels = plane.labels(cone, progress)?;
            let [u, v] = [cone.sector.u, cone.sector.v].map(|step| step.map(|z| z as f64));
            let (area, first_entry) = (cone.area as f64, entries.len() as f64);
            let per_spacing = 1.0 / f64::from(labels.spacing);
            frames.push(Frame { u, v, area, per_area: 1.0 / area, per_spacing, first_entry });
            let Some(packed) = packed(labels) else { return Ok(None) };
            entries.extend(packed);
        }
        entries.resize(entries.len().next_power_of_two(), NO_CLASS);
        let within = |most: i64| move |z: i128| z.clamp((-most).into(), most.into()) as i64;
        let margins = corners.margins.map(|z| Wrapping(within(4 * limits::VALUE)(z)));
        let longest_way = (EXACT / plane.longest) as i64;
        let allowed = Inner { min: bounds.min, max: bounds.max };
        let half = Point::new(1, 1) * i128::from(longest_way / 2);
        let safe = allowed.and(corners.margins.two).and(Inner { min: -half, max: half });
        let safe = [safe.min, safe.max].map(|p| [[p.x, p.y].map(within(i64::MAX)); BLOCK]);
        Ok(Some(Self {
            plane: plane.clone(),
            frames,
            index: plane.cones[0].index as f64,
            entries,
            longest_way,
            safe: safe.into(),
            allowed: allowed.map(within(limits::VALUE)),
            margins: (bounds != Rect::ENDLESS).then_some(margins),
        }))
    }

    /// Defers the rows that are off the board or near its corners, and distances past 63 bits.
    pub fn distances(
        &self,
        lanes: Lanes,
        ends: [&[Pair]; 2],
        out: &mut [i64],
        progress: &Progress,
    ) -> Result<bool> {
        if !lanes.run(
            #[inline(always)]
            || self.in_lanes(ends, out),
        ) {
            return Ok(false);
        }
        let mut any_deferred = false;
        for (row, out) in out.iter_mut().enumerate() {
            if *out == UNFINISHED {
                let [from, to] = ends.map(|all| point(entry(all, row)));
                let distance = self.plane.distance(to - from, progress)?;
                *out = distance.map_or(-1, |moves| moves.try_into().unwrap_or(DEFERRED));
            }
            any_deferred |= *out == DEFERRED;
        }
        Ok(any_deferred)
    }

    /// Says whether any row is unfinished or deferred.
    #[inline(always)]
    fn in_lanes(&self, [starts, targets]: [&[Pair]; 2], out: &mut [i64]) -> bool {
        let (starts, targets) = (Column::new(starts), Column::new(targets));
        let (floats, ints) = ([0.0; BLOCK], [0; BLOCK]);
        let mut block = Block {
            x: floats,
            y: floats,
            us: floats,
            vs: floats,
            key: floats,
            entry: ints,
            found: ints,
        };
        let mut least = 0;
        for (index, out) in out.chunks_mut(BLOCK).enumerate() {
            let (from, to) = (starts.block(index), targets.block(index));
            self.load(&mut block, from, to);
            for frame in &self.frames {
                if self.index == 1.0 {
                    self.locate::<true>(&mut block, frame);
                } else {
                    self.locate::<false>(&mut block, frame);
                }
            }
            self.look_up(&mut block);
            if !self.is_safe(from) || !self.is_safe(to) {
                self.screen(&mut block.found, from, to);
            }
            least = block.found.iter().fold(least, |least, &found| least.min(found));
            out.copy_from_slice(&block.found[..out.len()]);
        }
        least < -1
    }

    #[inline(always)]
    fn load(&self, block: &mut Block, from: &[Pair; BLOCK], to: &[Pair; BLOCK]) {
        for i in 0..BLOCK {
            block.x[i] = float(to[i][0].wrapping_sub(from[i][0]));
            block.y[i] = float(to[i][1].wrapping_sub(from[i][1]));
        }
        if self.plane.is_mirrored {
            for i in 0..BLOCK {
                let (x, y) = (block.x[i].abs(), block.y[i].abs());
                (block.x[i], block.y[i]) = (max(x, y), min(x, y));
            }
        }
        block.key = [0.0; BLOCK];
    }

    /// Fills in the rows that lie in one cone. `DENSE` says that the moves' lattice is every square.
    #[inline(always)]
    fn locate<const DENSE: bool>(&self, block: &mut Block, frame: &Frame) {
        let &Frame { u, v, area, per_area, per_spacing, first_entry } = frame;
        let (index, per_index) = (self.index, 1.0 / self.index);
        for i in 0..BLOCK {
            let (x, y) = (block.x[i], block.y[i]);
            let (a, b) = (x * v.y - y * v.x, y * u.x - x * u.y);
            let (us, vs) = (quotient(a, per_area), quotient(b, per_area));
            let (mut a, mut b, mut is_inside) = (a - us * area, b - vs * area, min(a, b) >= 0.0);
            if !DENSE {
                let cells = (round(a * per_index), round(b * per_index));
                is_inside &= (cells.0 * index == a) & (cells.1 * index == b);
                (a, b) = cells;
            }
            let key = (first_entry + a + quotient(b, per_spacing)) * f64::from(1 << FIELD) + b;
            block.key[i] = select(is_inside, key, block.key[i]);
            block.us[i] = select(is_inside, us, block.us[i]);
            block.vs[i] = select(is_inside, vs, block.vs[i]);
        }
    }

    #[inline(always)]
    fn look_up(&self, block: &mut Block) {
        // A row that is too large has a key of no meaning, which the mask keeps within the table.
        let mask = self.entries.len() - 1;
        let entries = &self.entries[..=mask];
        for i in 0..BLOCK {
            block.entry[i] = int(block.key[i]) >> FIELD;
        }
        for entry in &mut block.entry {
            *entry = entries[*entry as usize & mask];
        }
        for i in 0..BLOCK {
            let field = |k: u32| (block.entry[i] >> (k * FIELD)) & MASK;
            let (us, vs) = (int(block.us[i]), int(block.vs[i]));
            let distance = us.wrapping_add(vs).wrapping_add(field(3));
            let distance = select((us >= field(1)) & (vs >= field(2)), distance, UNFINISHED);
            block.found[i] = select(field(0) == int(block.key[i]) & MASK, distance, -1);
        }
    }

    /// One flat pass over the coordinates is cheaper than `screen`, and usually enough.
    #[inline(always)]
    fn is_safe(&self, ends: &[Pair; BLOCK]) -> bool {
        let (least, most) = (self.safe[0].as_flattened(), self.safe[1].as_flattened());
        let all = ends.as_flattened();
        (0..2 * BLOCK)
            .fold(true, |all_safe, k| all_safe & (least[k] <= all[k]) & (all[k] <= most[k]))
    }

    /// Marks the rows for which the lanes' result does not hold.
    #[inline(always)]
    fn screen(&self, found: &mut Ints, from: &[Pair; BLOCK], to: &[Pair; BLOCK]) {
        let (Inner { min, max }, most) = (self.allowed, self.longest_way);
        for i in 0..BLOCK {
            let (p, q) = (from[i], to[i]);
            let far = beyond(q[0].wrapping_sub(p[0]), -most, most)
                | beyond(q[1].wrapping_sub(p[1]), -most, most);
            let outside = beyond(p[0], min.x, max.x)
                | beyond(p[1], min.y, max.y)
                | beyond(q[0], min.x, max.x)
                | beyond(q[1], min.y, max.y);
            found[i] = select(outside < 0, DEFERRED, select(far < 0, UNFINISHED, found[i]));
        }
        if let Some(margins) = self.margins {
            for i in 0..BLOCK {
                let (p, q) =
                    (Square::from(from[i]).map(Wrapping), Square::from(to[i]).map(Wrapping));
                found[i] = select(margins.are_clear(p, q), found[i], DEFERRED);
            }
        }
    }
}

/// The floor of a whole number under 2^50 over another, given the other's reciprocal.
#[inline(always)]
fn quotient(z: f64, per_divisor: f64) -> f64 {
    ((z + 0.5) * per_divisor).floor()
}

/// The entries of one cone, unless a number is too large for its field.
fn packed(labels: &Labels) -> Option<Vec<i64>> {
    let entry = |(rest, label): ([u32; 2], &Label)| {
        let fields = [label.extra, label.least[1], label.least[0], rest[1].into()];
        let fit = fields.iter().all(|field| (0..MASK).contains(field));
        fit.then(|| fields.iter().fold(0, |entry, field| entry << FIELD | field))
    };
    let mut entries: Vec<_> = labels.best_of_each_class().map(entry).collect::<Option<_>>()?;
    // Off the lattice the number of a class can be up to twice too large.
    entries.resize(2 * entries.len(), NO_CLASS);
    Some(entries)
}

#[cfg(test)]
mod tests;
