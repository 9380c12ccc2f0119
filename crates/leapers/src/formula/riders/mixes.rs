//! Two-way riders with leaps, where no edge is in the way. A shortest route rides each direction at
//! most once, so each set of directions, a *mix*, is tried. See docs/algorithms/riders.md.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use num_bigint::BigInt;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::refuse;
use crate::formula::cones::{Plane, Wedges};
use crate::formula::lattice::{Cosets, Lattice};
use crate::formula::number::{BigPoint, Whole, narrowed};
use crate::formula::torus::Quotient;
use crate::square::Point;
use crate::{Error, Progress, Result, Run, Square, limits};

/// The leaps that may be tried in filling tables, before the cones serve instead.
const TABLE_LEAPS: usize = 1 << 20;

/// Some directions, each to be ridden once, and the leaps that make up for the rest.
#[derive(Debug)]
pub struct Mix {
    pub rides: Vec<Point>,
    /// Where those rides and the board's periods lead.
    cosets: Cosets,
    leaping: Leaping,
}

/// How to find the fewest leaps into a coset of the lattice.
#[derive(Debug)]
enum Leaping {
    Table(Table),
    Quotient(Quotient),
    /// The lattice is 0,0 alone.
    Plane,
}

/// For each coset that is near enough to matter, the number of leaps to it and the last of them.
type Table = FxHashMap<Point, (u32, Point)>;

/// For each lattice that some of the rides generate, the fewest that do. The fewest come first.
pub fn mixes(
    rides: &[Point],
    periods: &[Point],
    plane: &Plane,
    progress: &Progress,
) -> Result<Vec<Mix>> {
    let mut mixes = vec![Mix::new(Vec::new(), Lattice::of(periods))];
    let (mut known, mut done) = (FxHashSet::from_iter([mixes[0].cosets.lattice.clone()]), 0);
    while done < mixes.len() {
        if mixes.len() * rides.len() > limits::RIDE_CHOICES {
            refuse!(
                TooLarge,
                "this piece's rides combine in more than {} ways",
                limits::RIDE_CHOICES
            );
        }
        progress.check()?;
        for &ride in rides {
            let lattice = mixes[done].cosets.lattice.clone().with(ride);
            if known.insert(lattice.clone()) {
                mixes.push(Mix::new([&mixes[done].rides[..], &[ride]].concat(), lattice));
            }
        }
        done += 1;
    }
    let all = Lattice::of(&[rides, periods].concat());
    if fill_tables(&mut mixes, &all, &plane.moves).is_none() {
        let wedges: Arc<[Wedges]> = plane.wedges(progress)?.into();
        for mix in &mut mixes {
            progress.check()?;
            let periods = [&mix.rides[..], periods].concat();
            mix.leaping = match mix.cosets.lattice.rank() {
                0 => Leaping::Plane,
                _ => Leaping::Quotient(Quotient::new(wedges.clone(), &periods)),
            };
        }
    }
    Ok(mixes)
}

/// If the leaps reach few cosets of `all` the rides, no distance is large, and small tables serve.
fn fill_tables(mixes: &mut [Mix], all: &Lattice, leaps: &[Point]) -> Option<()> {
    let mut budget = TABLE_LEAPS;
    let widest = mixes.iter_mut().find(|mix| mix.cosets.lattice == *all)?;
    let leaves_lattice = |leap: &Point| !widest.cosets.contains(leap);
    if all.rank() < 2 && leaps.iter().any(leaves_lattice) {
        return None;
    }
    let longest = widest.rides.len() as u32 + widest.fill_table(leaps, u32::MAX, &mut budget)?;
    for mix in mixes.iter_mut().filter(|mix| mix.cosets.lattice != *all) {
        mix.fill_table(leaps, longest.saturating_sub(mix.rides.len() as u32 + 1), &mut budget)?;
    }
    Some(())
}

impl Mix {
    fn new(rides: Vec<Point>, lattice: Lattice) -> Self {
        Self { rides, cosets: Cosets::new(lattice), leaping: Leaping::Plane }
    }

    pub fn has_table(&self) -> bool {
        matches!(self.leaping, Leaping::Table(_))
    }

    /// The number of rides and leaps to `z`. It may be `None` if another mix is as good.
    #[inline]
    pub fn moves<T: Whole>(
        &self,
        z: &Square<T>,
        plane: &Plane,
        progress: &Progress,
    ) -> Result<Option<T>> {
        let wide = || z.clone().map(T::into);
        let leaps = match &self.leaping {
            Leaping::Table(table) => self
                .cosets
                .of(z)
                .and_then(|coset| table.get(&coset))
                .map(|&(leaps, _)| T::of(leaps.into())),
            Leaping::Quotient(quotient) => quotient
                .nearest(&wide(), progress)?
                .map(|best| narrowed(best.distance))
                .transpose()?,
            Leaping::Plane => plane.distance_in(wide(), progress)?.map(narrowed).transpose()?,
        };
        Ok(leaps.map(|leaps| leaps + T::of(self.rides.len() as i128)))
    }

    /// The leaps that `moves` counted, in runs of one move.
    pub fn leaps(
        &self,
        z: &BigPoint,
        plane: &Plane,
        progress: &Progress,
    ) -> Result<Vec<Run<BigInt>>> {
        let runs = match &self.leaping {
            Leaping::Table(table) => self.trace(table, z),
            Leaping::Quotient(quotient) => match quotient.nearest(z, progress)? {
                Some(best) => plane.runs_in(best.way, progress)?,
                None => None,
            },
            Leaping::Plane => plane.runs_in(z.clone(), progress)?,
        };
        runs.ok_or_else(|| Error::Internal("a rider's leaps could not be traced".into()))
    }

    /// Searches the cosets to a depth of `most` leaps, and returns the greatest depth found.
    fn fill_table(&mut self, leaps: &[Point], most: u32, budget: &mut usize) -> Option<u32> {
        let origin = Point::default();
        let (mut table, mut level) = (Table::from_iter([(origin, (0, origin))]), vec![origin]);
        let mut depth = 0;
        while depth < most {
            *budget = budget.checked_sub(level.len() * leaps.len())?;
            for here in std::mem::take(&mut level) {
                for &leap in leaps {
                    let next = self.cosets.of(&(here + leap))?;
                    if let Entry::Vacant(entry) = table.entry(next) {
                        entry.insert((depth + 1, leap));
                        level.push(next);
                    }
                }
            }
            if level.is_empty() {
                break;
            }
            depth += 1;
        }
        self.leaping = Leaping::Table(table);
        Some(depth)
    }

    fn trace(&self, table: &Table, z: &BigPoint) -> Option<Vec<Run<BigInt>>> {
        let (mut here, mut leaps) = (self.cosets.of(z)?, Vec::new());
        while let &(1.., leap) = table.get(&here)? {
            leaps.push(leap);
            here = self.cosets.of(&(here - leap))?;
        }
        leaps.sort_unstable();
        let run = |same: &[Point]| Run {
            repeat: same.len().into(),
            moves: vec![same[0].map(BigInt::from)],
        };
        Some(leaps.chunk_by(Point::eq).map(run).collect())
    }
}
