//! Routes of three moves, found by solving for their repeats.

use num_integer::Integer;

use crate::Result;
use crate::board::FAR;
use crate::graph::Graph;
use crate::math::hull::cross;
use crate::search::far::Budget;
use crate::square::Point;

/// The repeats of a ride that nothing stops.
const ENDLESS: i128 = i128::MAX;

/// Nothing that stops a ride lies further off. So a ray's repeats times an area fit `i128`.
const LAST_OBSTACLE: i128 = 1 << 64;

/// The work of a few divisions.
const SOLVING_WORK: u64 = 4;

/// The values that are tried of one unknown: so many, and some more for each blocked square.
const TRIES: i128 = 1024;
const TRIES_PER_BLOCK: i128 = 16;

/// A step that one move may play from once to `most` times.
#[derive(Clone, Copy)]
pub struct Ray {
    pub step: Point,
    pub most: i128,
}

/// The work of finding what stops one move.
fn scanning_work(graph: &Graph) -> u64 {
    SOLVING_WORK * (1 + graph.board().listed_count() as u64)
}

/// The legal moves from a square.
pub fn rays(graph: &Graph, from: Point, budget: &mut Budget) -> Result<Vec<Ray>> {
    budget
        .spend(graph.steps().count() as u64 + graph.rides().len() as u64 * scanning_work(graph))?;
    let leaps = graph.leaps().iter().filter_map(|&step| graph.landing(from, step));
    let lame = graph.lame().iter().filter_map(|lame| graph.lame_landing(from, lame));
    let rides = graph.rides().iter().map(|ride| {
        let (step, most) = (ride.step, ride.most.map_or(ENDLESS, i128::from));
        let free = graph.board().first_obstacle(from + step, step, most);
        let is_real = |free: &i128| *free <= LAST_OBSTACLE / step.length();
        Ray { step, most: free.filter(is_real).unwrap_or(most) }
    });
    let single = leaps.chain(lame).map(|to| Ray { step: to - from, most: 1 });
    Ok(rides.filter(|ray| ray.most > 0).chain(single).collect())
}

pub struct Joiner<'a> {
    graph: &'a Graph,
    /// The piece's moves where nothing is in their way.
    moves: Vec<Ray>,
    /// Whether every failure so far has proved that there is no route.
    pub has_missed_none: bool,
}

impl<'a> Joiner<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let rides = (graph.rides().iter())
            .map(|ride| Ray { step: ride.step, most: ride.most.map_or(ENDLESS, i128::from) });
        let moves = rides.chain(graph.single_steps().map(|step| Ray { step, most: 1 })).collect();
        Self { graph, moves, has_missed_none: true }
    }

    /// The squares of a route of three moves from a head to a tail.
    /// Every head must be at least three moves from every tail.
    pub fn join(
        &mut self,
        heads: &[Point],
        tails: &[Point],
        budget: &mut Budget,
    ) -> Result<Option<[Point; 4]>> {
        for &head in heads {
            let firsts = rays(self.graph, head, budget)?;
            for &tail in tails {
                let mut lasts = rays(self.graph.reversed(), tail, budget)?;
                lasts.iter_mut().for_each(|ray| ray.step = -ray.step);
                if let Some([p, q]) = self.between((head, tail), [&firsts, &lasts], budget)? {
                    return Ok(Some([head, p, q, tail]));
                }
            }
        }
        Ok(None)
    }

    fn between(
        &mut self,
        (head, tail): (Point, Point),
        [firsts, lasts]: [&[Ray]; 2],
        budget: &mut Budget,
    ) -> Result<Option<[Point; 2]>> {
        let tries = TRIES + TRIES_PER_BLOCK * self.graph.board().listed_count() as i128;
        for &middle in &self.moves {
            // One move does as well as two that turn back, or go on along an unlimited ride.
            let is_needed = |ray: &&Ray| {
                ray.step != -middle.step && (ray.step != middle.step || middle.most != ENDLESS)
            };
            for &first in firsts.iter().filter(is_needed) {
                for &last in lasts.iter().filter(is_needed) {
                    budget.spend(SOLVING_WORK)?;
                    for solution in solutions([first, middle, last], tail - head, tries) {
                        let Some([out, _, back]) = solution else {
                            self.has_missed_none = false;
                            break;
                        };
                        budget.spend(scanning_work(self.graph))?;
                        let (p, q) = (head + out, tail - back);
                        if self.graph.is_legal(p, q - p, budget.progress)? {
                            return Ok(Some([p, q]));
                        }
                    }
                }
            }
        }
        Ok(None)
    }
}

/// The moves along three rays that add up to `way`. A `None` says that there may be more, past so
/// many tries or too large to compute.
fn solutions(rays: [Ray; 3], way: Point, tries: i128) -> impl Iterator<Item = Option<[Point; 3]>> {
    let others = |free: usize| [(free + 1) % 3, (free + 2) % 3];
    let area = |free| cross(&rays[others(free)[0]].step, &rays[others(free)[1]].step);
    let free = (0..3).filter(|&free| area(free) != 0).min_by_key(|&free| rays[free].most);
    let in_line = if free.is_none() { along_a_line(rays, way) } else { None };
    let spread = free.map(|free| {
        let ([u, v], w) = (others(free).map(|i| rays[i]), rays[free]);
        let (sign, area) = (area(free).signum(), area(free).abs());
        // By Cramer's rule, with k repeats of w the others have (base + k·slope) / area.
        let times = |z: Point| [cross(&z, &v.step) * sign, cross(&u.step, &z) * sign];
        let (bases, slopes) = (times(way), times(-w.step));
        let (mut low, mut high) = (1, w.most);
        let mut keep_positive = |base: i128, slope: i128| match slope {
            1.. => low = Integer::div_ceil(&-base, &slope).max(low),
            0 => high = if base < 0 { 0 } else { high },
            _ => high = Integer::div_floor(&base, &-slope).min(high),
        };
        for (i, ray) in [u, v].into_iter().enumerate() {
            keep_positive(bases[i] - area, slopes[i]);
            if ray.most != ENDLESS {
                keep_positive(ray.most * area - bases[i], -slopes[i]);
            }
        }
        let scaled = move |k: i128, i: usize| slopes[i].checked_mul(k)?.checked_add(bases[i]);
        let may_be_whole = move |&k: &i128| {
            k - low >= tries || (0..2).all(|i| scaled(k, i).is_none_or(|z| z % area == 0))
        };
        // Whole repeats come round again after `area` values, or never.
        let first = (low..=high.min(low.saturating_add(area - 1))).find(may_be_whole);
        let values = first.into_iter().flat_map(move |first| (first..=high).filter(may_be_whole));
        values.map(move |k| {
            let mut moves = [ride(w.step, k).filter(|_| k - low < tries)?; 3];
            for (i, other) in others(free).into_iter().enumerate() {
                moves[other] = ride(rays[other].step, scaled(k, i)? / area)?;
            }
            Some(moves)
        })
    });
    spread.into_iter().flatten().chain(in_line)
}

/// The same for parallel rays, which is settled only if at most one of them has a choice.
fn along_a_line(rays: [Ray; 3], way: Point) -> Option<Option<[Point; 3]>> {
    if cross(&way, &rays[0].step) != 0 {
        return None;
    } else if rays.iter().filter(|ray| ray.most > 1).count() > 1 {
        return Some(None);
    }
    let longest = (0..3).max_by_key(|&i| rays[i].most)?;
    let (Ray { step, most }, mut moves) = (rays[longest], rays.map(|ray| ray.step));
    moves[longest] = moves.iter().fold(way + step, |rest, &one| rest - one);
    let repeats = moves[longest].length() / step.length();
    ((1..=most).contains(&repeats) && step * repeats == moves[longest]).then_some(Some(moves))
}

fn ride(step: Point, repeats: i128) -> Option<Point> {
    (repeats.checked_mul(step.length())? <= FAR / 4).then(|| step * repeats)
}
