//! Rules out most squares of a large board as starts of a longest route, by a few waves.
//!
//! A square's eccentricity is its distance to the furthest square that it reaches, and the diameter
//! is the largest eccentricity. A square is a *candidate* while the upper bound on its eccentricity
//! is above the longest distance seen. Two facts give such bounds:
//!
//! - The squares of a component all reach the same squares. So ecc(v) <= d(v, s) + ecc(s) for any s
//!   in v's component. A *round* finds ecc(s) and every d(v, s) for one source s.
//! - A shortest route from v leaves v's component within as many moves as that has squares. So a
//!   small component is bounded by its size and the bounds of the squares that it leads to.
//!
//! The candidates that remain are left to the caller, which must search from each.

use super::sweep::SWEPT_STARTS;
use super::{Components, Searcher, Start, Symmetry, Terrain, Totals};
use crate::Result;
use crate::pages::Pages;
use crate::search::tiles::Direction;

/// Once in so many rounds, the searches that they have saved are weighed against their own work.
const TRIAL_ROUNDS: u64 = 16;

/// With one-way moves a round may cover the whole board, however small the component. So a
/// component gets rounds only from this size up.
const LEAST_DIRECTED: usize = 256;

/// The work that a survey by bounds may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    /// So much may be spent in any case. After that, the survey gives up as soon as it expects
    /// the rounds and a wave from each candidate to exceed `total`.
    pub trial: u64,
    pub total: u64,
}

/// Bounds on each square's eccentricity. Squares that a symmetry makes alike share one entry.
pub struct Eccentricities<'a> {
    terrain: &'a Terrain<'a>,
    symmetry: Symmetry,
    /// For each square, a lower bound and one more than an upper bound; both 0 until its component
    /// is reached. The lower bound only guides the choice of sources.
    bounds: Pages<[u32; 2]>,
    forward: Searcher<'a>,
    /// `None` if every move can be taken back.
    backward: Option<Searcher<'a>>,
    /// The squares that all rounds together have looked at.
    updates: u64,
    /// What it will take to run a wave from each candidate that earlier components have left.
    put_off: u64,
    /// The longest distance seen, with its start.
    longest: Totals,
}

/// What a look at the bounds of one component finds.
struct Outlook {
    candidates: u64,
    /// The candidate with the highest upper bound, which may well begin a longer route.
    remote: u32,
    /// The square with the least lower bound, which is likely to rule out the most.
    central: Option<u32>,
}

impl<'a> Eccentricities<'a> {
    /// Bounds every square, one component after another. Each component must come after those that
    /// it leads to. `None` if the allowance is too small.
    pub fn new(
        terrain: &'a Terrain,
        mut components: Components,
        allowance: Allowance,
    ) -> Result<Option<Self>> {
        let (graph, area) = (terrain.graph, terrain.tiling.area());
        let is_directed = !graph.traits().undirected;
        let mut this = Self {
            terrain,
            symmetry: Symmetry::of(graph),
            bounds: Pages::new(area as usize)?,
            forward: Searcher::new(terrain, Direction::Forward)?,
            backward: is_directed
                .then(|| Searcher::new(terrain, Direction::Backward))
                .transpose()?,
            updates: 0,
            put_off: 0,
            longest: Totals::default(),
        };
        let mut reached = 0;
        for members in components.iter_mut() {
            terrain.progress.check()?;
            // The components to come are taken to cost as much a square as those before.
            if this.spent() > allowance.trial && this.spent() / reached * area > allowance.total {
                return Ok(None);
            }
            reached += members.len() as u64;
            // A mirror image of this component may have been bounded already.
            if this.bounds_of(members[0])[1] > 0 {
                continue;
            }
            let beyond = if is_directed { this.bound_beyond(members) } else { 0 };
            let upper = (members.len() as u64 - 1 + beyond).min(terrain.ceiling);
            for &member in &*members {
                this.bounds[this.symmetry.first(member) as usize] = [0, upper as u32 + 1];
            }
            let is_worth_rounds = !is_directed || members.len() >= LEAST_DIRECTED;
            if is_worth_rounds && !this.narrow(members, allowance)? {
                return Ok(None);
            }
        }
        // Small components have had no wave, so the longest route may begin in one.
        let highest = (0..).zip(&*this.bounds).max_by_key(|(_, [_, upper])| upper);
        if let Some((square, &[_, upper @ (1..)])) = highest
            && this.longest.is_beaten_by(u64::from(upper) - 1)
        {
            this.measure(square)?;
        }
        Ok(Some(this))
    }

    /// The squares that may still begin a route longer than any seen.
    pub fn candidates(&self) -> impl Iterator<Item = Start> + Clone {
        let most = self.longest.diameter() + 1;
        let numbers =
            (0..).zip(&*self.bounds).filter(move |(_, [_, upper])| u64::from(*upper) > most);
        numbers.map(|(number, _)| Start { square: self.terrain.square(number), weight: 1 })
    }

    /// The longest distance seen, with its ends.
    pub fn longest(&self) -> Result<Totals> {
        self.terrain.with_target(self.longest)
    }

    pub fn spent(&self) -> u64 {
        let backward = self.backward.as_ref().map_or(0, |backward| backward.spent);
        self.forward.spent + backward + self.updates * self.terrain.prices.bound
    }

    #[inline]
    fn bounds_of(&self, square: u32) -> [u32; 2] {
        self.bounds[self.symmetry.first(square) as usize]
    }

    /// One more than the highest upper bound among the squares that a new component leads to, or 0
    /// if it leads nowhere. Its own squares have no bounds yet, and so count as 0.
    fn bound_beyond(&self, members: &[u32]) -> u64 {
        if members.len() >= LEAST_DIRECTED {
            // Rounds will bound it far better.
            return self.terrain.tiling.area();
        }
        let mut highest = 0;
        for &member in members {
            let raise = |next| highest = highest.max(self.bounds_of(next)[1]);
            self.terrain.for_each_first_step(member, raise);
        }
        highest.into()
    }

    /// Plays rounds in one component, from remote and central squares in turn, for as long as they
    /// cost less than searching from the candidates that they rule out. False if the allowance ends.
    fn narrow(&mut self, members: &mut [u32], allowance: Allowance) -> Result<bool> {
        let images = self.symmetry.images();
        let (mut candidates_then, mut spent_then) = (members.len() as u64, self.spent());
        let mut wave_work = 0;
        for round in 0.. {
            let Some(Outlook { candidates, remote, central }) = self.outlook(members) else {
                break;
            };
            let (spent, starts) = (self.spent(), candidates.div_ceil(images));
            let forecast = spent + self.put_off + starts * wave_work;
            if spent > allowance.trial && forecast > allowance.total {
                return Ok(false);
            } else if round > 0 && round % TRIAL_ROUNDS == 0 && starts > TRIAL_ROUNDS {
                // A candidate costs a wave, or its share of a sweep if that is less. A sweep visits
                // a square once for each different distance that its starts have to it.
                let busy_levels = self.longest.diameter().min(SWEPT_STARTS as u64);
                let swept = members.len() as u64 * busy_levels * self.terrain.prices.swept;
                let start_work = wave_work.min(swept / SWEPT_STARTS as u64);
                if (candidates_then - candidates) / images * start_work < spent - spent_then {
                    self.put_off += starts * wave_work;
                    break;
                }
                (candidates_then, spent_then) = (candidates, spent);
            }
            let source = central.filter(|_| round > 0 && round % 2 == 0).unwrap_or(remote);
            let before = self.forward.spent;
            self.round(source, members)?;
            wave_work = self.forward.spent - before;
        }
        Ok(true)
    }

    /// `None` if no candidate is left among these squares.
    fn outlook(&self, members: &[u32]) -> Option<Outlook> {
        let ruled_out = self.longest.longest.map_or(0, |pair| pair.distance as u32 + 1);
        let (mut candidates, mut remote, mut central) = (0, members[0], None);
        let (mut highest, mut least) = (0, [u32::MAX; 2]);
        for &member in members {
            let bounds @ [lower, upper] = self.bounds_of(member);
            candidates += u64::from(upper > ruled_out);
            if upper >= highest {
                (highest, remote) = (upper, member);
            }
            if bounds < least && lower + 1 < upper {
                (least, central) = (bounds, Some(member));
            }
        }
        (candidates > 0).then_some(Outlook { candidates, remote, central })
    }

    /// Finds the eccentricity of `source`, and from it bounds those of its component's `members`,
    /// which it leaves in order of their distance to it.
    fn round(&mut self, source: u32, members: &mut [u32]) -> Result<()> {
        let (terrain, symmetry) = (self.terrain, self.symmetry);
        let measured = if self.backward.is_some() { Some(self.measure(source)?) } else { None };
        let (bounds, mut level_ends, mut listed) = (&mut *self.bounds, Vec::new(), 0);
        let towards = self.backward.as_mut().unwrap_or(&mut self.forward);
        let last_level = towards.run(terrain.square(source), |wave| {
            wave.for_each(|spot| {
                let square = terrain.number(spot);
                // A backward wave also meets the components that lead here. They have no bounds
                // yet, and are passed over.
                if measured.is_none() || bounds[symmetry.first(square) as usize][1] > 0 {
                    members[listed] = square;
                    listed += 1;
                }
            });
            level_ends.push(listed as u32);
            self.updates += wave.size();
        })?;
        let eccentricity = measured.unwrap_or(last_level) as u32;
        let mut start = 0;
        for (distance, end) in (0_u32..).zip(level_ends) {
            let least = distance.max(eccentricity.saturating_sub(distance));
            for &member in &members[std::mem::replace(&mut start, end as usize)..end as usize] {
                let [lower, upper] = &mut bounds[symmetry.first(member) as usize];
                (*lower, *upper) = (least.max(*lower), (eccentricity + distance + 1).min(*upper));
            }
        }
        self.offer(source, eccentricity.into());
        Ok(())
    }

    /// The eccentricity of a square, by a wave from it.
    fn measure(&mut self, source: u32) -> Result<u64> {
        let eccentricity = self.forward.run(self.terrain.square(source), |_| {})?;
        self.offer(source, eccentricity);
        Ok(eccentricity)
    }

    /// Records a square's exact eccentricity. The far end of its route is not known yet, so the
    /// square stands in for it until `longest` finds it.
    fn offer(&mut self, source: u32, eccentricity: u64) {
        let square = self.terrain.square(source);
        self.bounds[self.symmetry.first(source) as usize] =
            [eccentricity as u32, eccentricity as u32 + 1];
        self.longest.offer(eccentricity, || (square, square));
    }
}
