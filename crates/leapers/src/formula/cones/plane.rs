//! Any set of leaps on the plane. A far route is mostly u and v, the corners of the moves' convex hull
//! on either side of its target, and a *label* in a table gives its few other moves.
//! See docs/algorithms/leaps-plane.md.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::few::FewLeaps;
use super::labels::{Label, Labels, Other, TRIES_PER_LABEL, over_budget};
use crate::costs::{LABEL, LANE_ROW, PROGRAM_ROW};
use crate::formula::Cost;
use crate::formula::lattice::Lattice;
use crate::formula::number::{BigPoint, Whole, narrowed, narrowed_runs};
use crate::formula::prepared::Prepared;
use crate::math::hull::{self, Sector, cross};
use crate::math::int::Int;
use crate::square::Point;
use crate::{Error, Progress, Result, Run, Square, limits};

/// Past so many classes, labels take longer than a thousand integer programs.
const PROGRAM_CLASSES: i128 = 4096;

/// A cone of n classes has about n + n² / `SQUARE_SHARE` labels.
const SQUARE_SHARE: u64 = 64;

/// A sector of the moves' hull, whose labels are found when a query first falls in it.
#[derive(Debug)]
pub struct Cone {
    pub sector: Sector,
    /// The area of one cell of the moves' lattice, in the sector's coordinates.
    pub index: i128,
    pub area: i128,
    labels: Prepared<Labels>,
}

/// The squares `corner` + α·u + β·v, for all α, β >= 0, are within `distance` + α + β moves.
/// Each square that can be reached has its true distance in one such wedge.
#[derive(Debug)]
pub struct Wedges {
    pub u: Point,
    /// Absent if the moves lie on one line.
    pub v: Option<Point>,
    /// Each `distance` and `corner`, the nearest first.
    pub corners: Vec<(i128, Point)>,
}

/// A set of leaps, each of at most 10^18, prepared for the plane.
#[derive(Debug)]
pub struct Plane {
    pub moves: Vec<Point>,
    /// If the moves have all eight symmetries, only the cones that meet x >= y >= 0 are kept.
    pub is_mirrored: bool,
    pub cones: Vec<Cone>,
    /// The largest coordinate of a move, or 1.
    pub longest: i128,
    classes: i128,
    /// Whether queries go to integer programs without trying labels first.
    pub prefers_programs: bool,
    few: OnceLock<Option<FewLeaps>>,
}

impl Cone {
    fn classes(&self) -> i128 {
        self.area / self.index
    }
}

impl Plane {
    /// Takes time for a sort of the moves, and no more.
    pub fn new(moves: &[Point]) -> Self {
        let mut moves: Vec<_> = moves.iter().copied().filter(|step| step.length() > 0).collect();
        moves.sort_unstable();
        moves.dedup();
        let has = |step: Point| moves.binary_search(&step).is_ok();
        let is_mirrored = moves.iter().all(|p| has(p.transposed()) && has(Point::new(-p.x, p.y)));
        // No more than the area of a sector, which is at most 2·10^36.
        let lattice_index = Lattice::of(&moves).index().to_i128().unwrap_or(1);
        let cone = |&sector: &Sector| {
            let along = |index: i128, step: &Point| index.gcd(&cross(step, &sector.v));
            let index = if sector.is_ray { moves.iter().fold(0, along) } else { lattice_index };
            Cone { sector, index, area: sector.area(), labels: Prepared::default() }
        };
        let meets_octant = |&&Sector { u, v, .. }: &&Sector| u.x > u.y && v.y > 0 && u.x > 0;
        let cones: Vec<_> = hull::sectors(&moves)
            .iter()
            .filter(|one| !is_mirrored || meets_octant(one))
            .map(cone)
            .collect();
        let classes = cones.iter().map(Cone::classes).sum();
        let longest = moves.iter().map(|step| step.length()).fold(1, i128::max);
        let prefers_programs = classes > PROGRAM_CLASSES && FewLeaps::new(&moves, &[]).is_some();
        Self { moves, is_mirrored, cones, longest, classes, prefers_programs, few: OnceLock::new() }
    }

    /// Whether the moves lead in every direction.
    pub fn leads_everywhere(&self) -> bool {
        self.is_mirrored || hull::are_all_round(self.cones.iter().map(|cone| &cone.sector))
    }

    /// Whether the budget allows one label for each class, and every move to be tried from it.
    pub fn has_labels(&self) -> bool {
        let most_tries = (limits::LABELS * TRIES_PER_LABEL) as i128;
        self.classes <= limits::LABELS as i128
            && self.classes * self.moves.len() as i128 <= most_tries
    }

    pub fn cost(&self) -> Cost {
        if self.prefers_programs {
            return Cost { preparation: PROGRAM_ROW, each: PROGRAM_ROW };
        } else if !self.has_labels() {
            return Cost::LAST_RESORT;
        }
        let classes = self.cones.iter().map(|cone| cone.classes() as u64);
        let labels: u64 = classes.map(|n| n + n * n / SQUARE_SHARE).sum();
        Cost { preparation: LABEL * labels, each: LANE_ROW }
    }

    /// Prepares every cone, so that all queries are quick. False if they go to programs.
    pub fn prepare_all(&self, progress: &Progress) -> Result<bool> {
        for cone in self.cones.iter().filter(|_| !self.prefers_programs) {
            self.labels(cone, progress)?;
        }
        Ok(!self.prefers_programs)
    }

    /// The number of moves from 0,0 to `z`, if it can be reached.
    #[inline]
    pub fn distance(&self, z: Point, progress: &Progress) -> Result<Option<i128>> {
        match self.bits_needed(z) {
            0..=60 => Ok(self.distance_in(z.map(i64::of), progress)?.map(i128::from)),
            61..=124 => self.distance_in(z, progress),
            _ => self.distance_in(z.map(BigInt::from), progress)?.map(narrowed).transpose(),
        }
    }

    /// No number in a query is larger than a coordinate in a sector, 2·|z|·longest, or than an area.
    #[inline]
    fn bits_needed(&self, z: Point) -> u32 {
        let bits = |z: i128| i128::BITS - z.leading_zeros();
        bits(z.length().max(self.longest)) + bits(self.longest)
    }

    /// The distance, in a type that the caller knows to be wide enough.
    #[inline]
    pub fn distance_in<T: Whole>(&self, z: Square<T>, progress: &Progress) -> Result<Option<T>> {
        match self.look_up(&self.folded(&z).0, progress) {
            Ok(found) => Ok(found.map(|found| found.distance)),
            Err(refusal) => {
                let runs = self.by_program(refusal, z.map(T::into), progress)?;
                runs.map(|runs| narrowed(runs.into_iter().map(|run| run.repeat).sum())).transpose()
            }
        }
    }

    /// A shortest route from 0,0 to `z`, with one run for each move that it plays, in any order.
    pub fn runs(&self, z: Point, progress: &Progress) -> Result<Option<Vec<Run>>> {
        match self.bits_needed(z) {
            0..=124 => self.runs_in(z, progress),
            _ => self.runs_in(z.map(BigInt::from), progress)?.map(narrowed_runs).transpose(),
        }
    }

    /// The same, in a type that the caller knows to be wide enough.
    pub fn runs_in<T: Whole>(
        &self,
        z: Square<T>,
        progress: &Progress,
    ) -> Result<Option<Vec<Run<T>>>> {
        let (mut rest, symmetry) = self.folded(&z);
        let found = match self.look_up(&rest, progress) {
            Ok(Some(found)) => found,
            Ok(None) => return Ok(None),
            Err(refusal) => {
                let runs = self.by_program(refusal, z.map(T::into), progress)?;
                return runs.map(narrowed_runs).transpose();
            }
        };
        let Some((cone, label)) = found.source else { return Ok(Some(Vec::new())) };
        let mut others = BTreeMap::new();
        for step in self.labels(cone, progress)?.others(label) {
            *others.entry(step).or_insert(0) += 1;
        }
        for (&step, &count) in &others {
            rest = rest - (step * count).map(T::of);
        }
        let Sector { u, v, .. } = cone.sector;
        let [mut us, mut vs] = cone.sector.coordinates(&rest).map(|z| z / T::of(cone.area));
        let mut others: BTreeMap<_, T> =
            others.into_iter().map(|(step, count)| (step, T::of(count))).collect();
        // Where a move lies half-way between u and v, two of it are a straighter way than they are.
        let halfway = (u + v).map(|z| z / 2);
        if halfway * 2 == u + v && self.moves.binary_search(&halfway).is_ok() {
            let pairs = (&us).min(&vs).clone();
            (us, vs) = (us - &pairs, vs - &pairs);
            let own = others.remove(&halfway).unwrap_or_else(T::zero);
            others.insert(halfway, own + &pairs + &pairs);
        }
        let counts = [(u, us), (v, vs)].into_iter().chain(others);
        let run = |(step, repeat)| Run { repeat, moves: vec![symmetry.of(step).map(T::of)] };
        Ok(Some(counts.filter(|(_, count)| !count.is_zero()).map(run).collect()))
    }

    /// About how many `wedges` there are in all.
    pub fn wedge_count(&self) -> u64 {
        let images = if self.is_mirrored { 8 } else { 1 };
        u64::try_from(self.classes).unwrap_or(u64::MAX).saturating_mul(images)
    }

    /// The whole plane as wedges, a group for each sector.
    pub fn wedges(&self, progress: &Progress) -> Result<Vec<Wedges>> {
        let mut all: Vec<Wedges> = Vec::new();
        for cone in &self.cones {
            let (Sector { u, v, is_ray }, n) = (cone.sector, cone.classes());
            let corner = |(rest, label): ([u32; 2], &Label)| {
                let [us, vs] = label.least.map(i128::from);
                let within = (u * rest[0].into() + v * rest[1].into()).map(|z| z / n);
                (us + vs + i128::from(label.extra), u * us + v * vs + within)
            };
            let mut corners: Vec<_> = self.labels(cone, progress)?.iter().map(corner).collect();
            corners.sort_unstable();
            for image in Symmetry::all().take(if self.is_mirrored { 8 } else { 1 }) {
                let (u, v) = (image.of(u), (!is_ray).then_some(image.of(v)));
                if !all.iter().any(|known| (known.v, Some(known.u)) == (Some(u), v)) {
                    let corners =
                        corners.iter().map(|&(d, corner)| (d, image.of(corner))).collect();
                    all.push(Wedges { u, v, corners });
                }
            }
        }
        Ok(all)
    }

    #[inline]
    pub fn labels<'a>(&self, cone: &'a Cone, progress: &Progress) -> Result<&'a Labels> {
        cone.labels.get(|| self.prepare(cone, progress))
    }

    #[cold]
    fn prepare(&self, cone: &Cone, progress: &Progress) -> Result<Labels> {
        let (limit, n) = (limits::LABELS as i128, cone.classes());
        if !self.has_labels() {
            return over_budget();
        }
        // Half the budget is shared out evenly, and half by classes.
        let budget = (limit / self.cones.len() as i128 + limit * n / self.classes) / 2;
        let Sector { u, v, .. } = cone.sector;
        let other = |&step: &Point| {
            let at = cone.sector.coordinates(&step).map(|z| (z / cone.index) as i64);
            (step != u && step != v).then_some(Other { step, at })
        };
        let others = self.moves.iter().filter_map(other).collect();
        Labels::new(n as i64, others, budget as usize, progress)
    }

    /// The square that stands for `z` among the cones, and the symmetry that takes it back.
    #[inline]
    fn folded<T: Whole>(&self, z: &Square<T>) -> (Square<T>, Symmetry) {
        if self.is_mirrored { Symmetry::fold(z) } else { (z.clone(), Symmetry::default()) }
    }

    #[inline]
    fn look_up<T: Whole>(
        &self,
        z: &Square<T>,
        progress: &Progress,
    ) -> Result<Option<Found<'_, T>>> {
        if z.x.is_zero() && z.y.is_zero() {
            return Ok(Some(Found { distance: T::zero(), source: None }));
        }
        if self.prefers_programs {
            return over_budget();
        }
        let located = self.cones.iter().find_map(|cone| Some((cone, cone.sector.locate(z)?)));
        let Some((cone, [a, b])) = located else { return Ok(None) };
        let (area, index) = (T::of(cone.area), T::of(cone.index));
        let ((us, a), (vs, b)) = (a.div_rem(&area), b.div_rem(&area));
        let in_cells = |z: T| match cone.index {
            1 => z.to_u32(),
            _ => z.is_multiple_of(&index).then(|| (z / &index).to_u32())?,
        };
        let labels = self.labels(cone, progress)?;
        let Some(rest) = in_cells(a).zip(in_cells(b)) else { return Ok(None) };
        let of = |z: i64| T::of(z.into());
        let serves = |label: &&Label| of(label.least[0]) <= us && of(label.least[1]) <= vs;
        let best = labels.at(rest.into()).iter().find(serves);
        Ok(best.map(|label| Found {
            distance: us + vs + of(label.extra),
            source: Some((cone, label)),
        }))
    }

    /// Where the labels are refused, an integer program may still serve.
    #[cold]
    fn by_program(
        &self,
        refusal: Error,
        z: BigPoint,
        progress: &Progress,
    ) -> Result<Option<Vec<Run<BigInt>>>> {
        match (refusal, self.few.get_or_init(|| FewLeaps::new(&self.moves, &[]))) {
            (Error::TooLarge(_), Some(few)) => few.runs(z, progress),
            (refusal, _) => Err(refusal),
        }
    }
}

struct Found<'a, T> {
    distance: T,
    /// Absent for the empty route.
    source: Option<(&'a Cone, &'a Label)>,
}

/// One of the eight symmetries of a square. It swaps the coordinates, and then negates them.
#[derive(Clone, Copy, Default)]
struct Symmetry {
    swap: bool,
    negate: Square<bool>,
}

impl Symmetry {
    /// The identity comes first.
    fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|i| Self { swap: i & 4 != 0, negate: Square::new(i & 1 != 0, i & 2 != 0) })
    }

    /// The image of `z` with x >= y >= 0, and the symmetry that takes it back.
    #[inline]
    fn fold<T: Int>(z: &Square<T>) -> (Square<T>, Self) {
        let (size, negate) = (z.clone().map(|z| z.abs()), z.clone().map(|z| z.is_negative()));
        let swap = size.y > size.x;
        (if swap { size.transposed() } else { size }, Self { swap, negate })
    }

    fn of(self, p: Point) -> Point {
        let p = if self.swap { p.transposed() } else { p };
        Point::new(if self.negate.x { -p.x } else { p.x }, if self.negate.y { -p.y } else { p.y })
    }
}
