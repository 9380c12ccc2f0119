//! Components and diameters of a large graph, by a few waves.
//!
//! A wave from s bounds each square's eccentricity, its distance from the square furthest from it:
//! in one component, that of v is at most d(v, s) more than that of s, and at most d(s, v) less.
//! Waves from central and remote squares in turn usually
//! rule out all but a few squares as ends of a longest route.

use super::{Start, Symmetry, Totals};
use crate::graph::Graph;
use crate::pages::{Pages, reserve};
use crate::search::tiles::{Direction, Record, Spot, Tiling, Wave};
use crate::square::Point;
use crate::{Progress, Result};

/// A wave with its bounds costs about as much as a sweep of this many starts times levels. No
/// square of a sweep is busy for more levels than it has starts.
const SWEPT_PER_WAVE: u64 = 4096;
const BUSY_LEVELS: u64 = 512;

/// The waves that a component gets before their yield is judged.
const TRIAL_WAVES: usize = 16;

/// The number of components of an undirected graph.
pub fn components(graph: &Graph, tiling: &Tiling, progress: &Progress) -> Result<u64> {
    let (mut wave, mut components) = (Wave::new(tiling, Direction::Forward, Record::Nothing)?, 0);
    for square in graph.board().bounds().points_from(0) {
        if !wave.has_seen(square) && !graph.board().is_blocked(square) {
            components += 1;
            wave.start(&[square])?;
            wave.run(u64::MAX, progress, |_| true)?;
        }
    }
    Ok(components)
}

/// The longest distance that the waves found, and the starts from which there may be a longer one.
/// No distance is over `most`.
pub fn remote_squares(
    graph: &Graph,
    tiling: &Tiling,
    most: u32,
    progress: &Progress,
) -> Result<(Totals, Vec<Start>)> {
    let squares = || graph.board().bounds().points_from(0);
    let back = || Wave::new(tiling, Direction::Backward, Record::Nothing);
    let mut explorer = Explorer {
        tiling,
        most,
        back: (!graph.traits().undirected).then(back).transpose()?,
        slots: slots(graph, tiling)?,
        wave: Wave::new(tiling, Direction::Forward, Record::Nothing)?,
        reached: Vec::new(),
        limits: Pages::new(tiling.area() as usize)?,
        totals: Totals::default(),
    };
    let mut doubtful: Vec<Visit> = Vec::new();
    for (square, spot) in squares().filter_map(|square| Some((square, tiling.spot(square)?))) {
        let slot = slot(tiling, explorer.slots.as_deref(), spot);
        if explorer.limits[slot as usize] == UNEXPLORED && !graph.board().is_blocked(square) {
            explorer.narrow_down(square, progress)?;
            reserve(&mut doubtful, explorer.candidates().count())?;
            doubtful.extend(explorer.candidates());
        }
    }
    doubtful.sort_unstable_by_key(|visit| visit.slot);
    doubtful.dedup_by_key(|visit| visit.slot);
    doubtful.retain(|visit| explorer.may_be_remote(visit));
    let start = |visit: &Visit| Start { square: tiling.square(visit.spot), weight: 1 };
    Ok((explorer.totals, doubtful.iter().map(start).collect()))
}

/// For each square, the number of the one that stands for it and its mirror images.
fn slots(graph: &Graph, tiling: &Tiling) -> Result<Option<Pages<u32>>> {
    if graph.board().has_blocks() {
        return Ok(None);
    }
    let (symmetry, mut slots) = (Symmetry::of(graph), Pages::new(tiling.area() as usize)?);
    let index = |square| tiling.spot(square).map_or(0, |spot| tiling.index(spot));
    for square in graph.board().bounds().points_from(0) {
        slots[index(square)] = index(symmetry.start(square).square) as u32;
    }
    Ok(Some(slots))
}

/// The least and the most that an eccentricity can be. Only a lone square's is 0.
type Limits = [u32; 2];
const UNEXPLORED: Limits = [0, 0];

#[derive(Clone, Copy)]
struct Visit {
    spot: Spot,
    distance: u32,
    /// The number of the square that stands for this one and its mirror images.
    slot: u32,
}

struct Explorer<'a> {
    tiling: &'a Tiling,
    /// `None` if each square stands for itself.
    slots: Option<Pages<u32>>,
    wave: Wave<'a>,
    /// `None` if every move can be taken back.
    back: Option<Wave<'a>>,
    most: u32,
    /// The component of the last source, with the distances to it.
    reached: Vec<Visit>,
    limits: Pages<Limits>,
    totals: Totals,
}

impl Explorer<'_> {
    /// Sends waves through the component of `first` for as long as they pay.
    fn narrow_down(&mut self, first: Point, progress: &Progress) -> Result<()> {
        let (mut source, mut before) = (first, usize::MAX);
        for waves in 1.. {
            self.explore(source, progress)?;
            if waves % TRIAL_WAVES == 0 {
                let left = self.candidates().count();
                let price = SWEPT_PER_WAVE / self.totals.diameter().clamp(1, BUSY_LEVELS);
                let to_rule_out = price as usize * TRIAL_WAVES;
                if left > TRIAL_WAVES && before - left < to_rule_out {
                    break;
                }
                before = left;
            }
            let limits = |visit: &&Visit| self.limits[visit.slot as usize];
            let Some(remote) = self.candidates().max_by_key(|visit| limits(visit)[1]) else {
                break;
            };
            let unsettled = self.reached.iter().filter(|visit| limits(visit)[0] < limits(visit)[1]);
            let central = (waves % 2 == 0).then(|| unsettled.min_by_key(limits)).flatten();
            source = self.tiling.square(central.unwrap_or(remote).spot);
        }
        Ok(())
    }

    /// The squares of the last wave's component that may begin a route longer than any so far.
    fn candidates(&self) -> impl Iterator<Item = &Visit> {
        self.reached.iter().filter(|visit| self.may_be_remote(visit))
    }

    #[inline]
    fn may_be_remote(&self, visit: &Visit) -> bool {
        u64::from(self.limits[visit.slot as usize][1]) > self.totals.diameter()
    }

    fn explore(&mut self, source: Point, progress: &Progress) -> Result<()> {
        let (tiling, slots) = (self.tiling, self.slots.as_deref());
        visit_all(&mut self.wave, tiling, slots, source, &mut self.reached, progress)?;
        let last = self.reached.last().map(|last| (last.distance, tiling.square(last.spot)));
        let (radius, farthest) = last.unwrap_or((0, source));
        self.totals.offer(radius.into(), || (source, farthest));

        let mut ahead = Vec::new();
        if let Some(back) = &mut self.back {
            ahead = std::mem::take(&mut self.reached);
            visit_all(back, tiling, slots, source, &mut self.reached, progress)?;
            // The component is what both waves reach.
            keep_shared(&mut ahead, &mut self.wave, back, tiling);
            keep_shared(&mut self.reached, back, &self.wave, tiling);
            self.reached.iter().for_each(|visit| back.forget(visit.spot));
        }
        for &Visit { spot, distance, slot } in &self.reached {
            self.wave.forget(spot);
            let known @ [least, most] = self.limits[slot as usize];
            let most = if known == UNEXPLORED { self.most } else { most };
            self.limits[slot as usize] = [least.max(distance), most.min(radius + distance)];
        }
        for visit in if self.back.is_some() { &ahead } else { &self.reached } {
            let [least, _] = &mut self.limits[visit.slot as usize];
            *least = (radius - visit.distance).max(*least);
        }
        Ok(())
    }
}

/// Lists the squares of a whole wave, nearest first.
fn visit_all(
    wave: &mut Wave,
    tiling: &Tiling,
    slots: Option<&[u32]>,
    source: Point,
    visits: &mut Vec<Visit>,
    progress: &Progress,
) -> Result<()> {
    visits.clear();
    wave.start(&[source])?;
    loop {
        reserve(visits, wave.size() as usize)?;
        let distance = wave.level() as u32;
        wave.for_each(|spot| {
            visits.push(Visit { spot, distance, slot: slot(tiling, slots, spot) })
        });
        if !wave.advance(progress)? {
            return Ok(());
        }
    }
}

/// Keeps the visits to squares that the other wave has seen, and makes their own forget the rest.
fn keep_shared(visits: &mut Vec<Visit>, own: &mut Wave, other: &Wave, tiling: &Tiling) {
    visits.retain(|visit| {
        let is_shared = other.has_seen(tiling.square(visit.spot));
        if !is_shared {
            own.forget(visit.spot);
        }
        is_shared
    });
}

#[inline]
fn slot(tiling: &Tiling, slots: Option<&[u32]>, spot: Spot) -> u32 {
    let index = tiling.index(spot);
    slots.map_or(index as u32, |slots| slots[index])
}
