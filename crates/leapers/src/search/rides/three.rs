//! Routes of three moves, found by solving for how far each ride goes.
//!
//! Three directions give three unknown numbers of repeats and two equations, one for x and one
//! for y. So one unknown is free, and the solutions are an arithmetic progression. Its members are
//! tried until the middle move is legal; the first and the last move are legal by construction.

use std::ops::RangeInclusive;

use num_integer::Integer;

use crate::board::FAR;
use crate::error::refuse;
use crate::graph::Graph;
use crate::math::hull::cross;
use crate::search::far::Budget;
use crate::square::Point;
use crate::{Error, Result};

/// The repeats of a ride that nothing stops.
const ENDLESS: i128 = i128::MAX;

/// No real edge or blocked square lies further off. So a limited ray's repeats, times the
/// determinant of two steps, fit `i128`.
const LAST_OBSTACLE: i128 = 1 << 64;

/// The work of a few divisions.
const SOLVING_WORK: u64 = 4;

/// The values that are tried of the free unknown: so many, and some more for each blocked square.
const TRIES: i128 = 1024;
const TRIES_PER_BLOCK: i128 = 16;

/// Where all routes are wanted, more than so many are refused.
const MOST_ROUTES: usize = 500_000;

/// A step that one move may play from once to `most` times. A leap is a ray with `most` 1.
#[derive(Clone, Copy)]
pub struct Ray {
    pub step: Point,
    pub most: i128,
}

/// One item in a list of the ways to add three moves up to a given way.
enum Solution {
    Moves([Point; 3]),
    /// There may be more, past the tries or too large to compute. The list ends here.
    MaybeMore,
}

/// The work of finding what stops one move.
fn scanning_work(graph: &Graph) -> u64 {
    SOLVING_WORK * (1 + graph.board().listed_count() as u64)
}

/// The legal moves from a square.
pub fn rays(graph: &Graph, from: Point, budget: &mut Budget) -> Result<Vec<Ray>> {
    budget
        .spend(graph.steps().count() as u64 + graph.rides().len() as u64 * scanning_work(graph))?;
    let rides = graph.rides().iter().map(|ride| {
        let (step, most) = (ride.step, ride.most.map_or(ENDLESS, i128::from));
        let free = graph.board().first_obstacle(from + step, step, most);
        // An endless side has a nominal edge at `FAR`, which must not count as stopping the ride.
        let is_real = |free: &i128| *free <= LAST_OBSTACLE / step.length();
        Ray { step, most: free.filter(is_real).unwrap_or(most) }
    });
    let leaps = graph.leaps().iter().filter_map(|&step| graph.landing(from, step));
    let lame = (graph.lame().chunk_by(|one, next| one.step == next.step))
        .filter_map(|paths| paths.iter().find_map(|lame| graph.lame_landing(from, lame)));
    let single = leaps.chain(lame).map(|to| Ray { step: to - from, most: 1 });
    Ok(rides.filter(|ray| ray.most > 0).chain(single).collect())
}

/// Looks for routes of three moves, and remembers whether it could have missed one.
pub struct ThreeMoves<'a> {
    graph: &'a Graph,
    /// The piece's moves where nothing is in their way. Any of them may be the middle move.
    middles: Vec<Ray>,
    tries: i128,
    /// Whether every failure so far has proved that there is no route.
    pub has_missed_none: bool,
}

impl<'a> ThreeMoves<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let rides = (graph.rides().iter())
            .map(|ride| Ray { step: ride.step, most: ride.most.map_or(ENDLESS, i128::from) });
        let middles = rides.chain(graph.single_steps().map(|step| Ray { step, most: 1 })).collect();
        let tries = TRIES + TRIES_PER_BLOCK * graph.board().listed_count() as i128;
        Self { graph, middles, tries, has_missed_none: true }
    }

    /// The four squares of a route from one of `starts` to one of `targets`.
    /// Every start must be at least three moves from every target.
    pub fn join(
        &mut self,
        starts: &[Point],
        targets: &[Point],
        budget: &mut Budget,
    ) -> Result<Option<[Point; 4]>> {
        for &from in starts {
            let firsts = rays(self.graph, from, budget)?;
            for &to in targets {
                if let Some(squares) = self.find((from, to), &firsts, budget, |_, _| true)? {
                    return Ok(Some(squares));
                }
            }
        }
        Ok(None)
    }

    /// Every route between two squares that are three moves apart. Some may come twice.
    /// Fails if they are infinitely many, or too many to list.
    pub fn all(mut self, from: Point, to: Point, budget: &mut Budget) -> Result<Vec<[Point; 4]>> {
        let (firsts, mut routes) = (rays(self.graph, from, budget)?, Vec::new());
        let mut is_endless = false;
        self.tries += MOST_ROUTES as i128;
        self.find((from, to), &firsts, budget, |rays, squares| {
            routes.push(squares);
            is_endless = can_cancel(rays);
            is_endless || routes.len() > MOST_ROUTES
        })?;
        if is_endless {
            return Err(Error::InfinitelyMany { moves: 3 });
        } else if !self.has_missed_none || routes.len() > MOST_ROUTES {
            refuse!(
                TooLarge,
                "these squares may be joined by over {} routes of three long rides",
                MOST_ROUTES
            );
        }
        Ok(routes)
    }

    /// Shows `is_wanted` each route between two squares, and stops at the first that it accepts.
    /// `firsts` are the legal moves out of `from`.
    fn find(
        &mut self,
        (from, to): (Point, Point),
        firsts: &[Ray],
        budget: &mut Budget,
        mut is_wanted: impl FnMut([Ray; 3], [Point; 4]) -> bool,
    ) -> Result<Option<[Point; 4]>> {
        let mut lasts = rays(self.graph.reversed(), to, budget)?;
        lasts.iter_mut().for_each(|ray| ray.step = -ray.step);
        for &middle in &self.middles {
            // No shortest route has a move beside the middle one that goes back along it, or on
            // along the same unlimited ride: one move would do for both.
            let is_needed = |ray: &&Ray| {
                ray.step != -middle.step && (ray.step != middle.step || middle.most != ENDLESS)
            };
            for &first in firsts.iter().filter(is_needed) {
                for &last in lasts.iter().filter(is_needed) {
                    budget.spend(SOLVING_WORK)?;
                    let rays = [first, middle, last];
                    for solution in solutions(rays, to - from, self.tries) {
                        let Solution::Moves([first, middle, last]) = solution else {
                            self.has_missed_none = false;
                            break;
                        };
                        budget.spend(scanning_work(self.graph))?;
                        let squares = [from, from + first, to - last, to];
                        if self.graph.is_legal(from + first, middle, budget.progress)?
                            && is_wanted(rays, squares)
                        {
                            return Ok(Some(squares));
                        }
                    }
                }
            }
        }
        Ok(None)
    }
}

/// Whether a route along these rays can be lengthened without end and keep its ends, while its
/// middle move shifts sideways and so clears every blocked square. One such route then makes
/// infinitely many: see docs/algorithms/counts.md.
fn can_cancel(rays: [Ray; 3]) -> bool {
    let ([first, middle, last], is_endless) =
        (rays.map(|ray| ray.step), rays.map(|ray| ray.most == ENDLESS));
    let turn = cross(&first, &middle).signum();
    let closing_turn = cross(&last, &first).signum();
    let closes = closing_turn == 0 || closing_turn == turn && is_endless[1];
    is_endless[0] && is_endless[2] && turn != 0 && cross(&middle, &last).signum() == turn && closes
}

/// The moves along three rays, in their order, that add up to `way`. Of the free unknown, at most
/// `tries` values are looked at.
fn solutions(rays: [Ray; 3], way: Point, tries: i128) -> impl Iterator<Item = Solution> {
    let equations = Equations::new(rays, way);
    let in_line = if equations.is_none() { along_one_line(rays, way) } else { None };
    equations.into_iter().flat_map(move |equations| equations.solutions(tries)).chain(in_line)
}

/// Three rays that are not all parallel. One is *free*: its repeats, k, decide those of the others.
#[derive(Clone, Copy)]
struct Equations {
    rays: [Ray; 3],
    /// The index of the free ray.
    free: usize,
    others: [Dependent; 2],
    /// The absolute value of the determinant of the two other rays' steps.
    area: i128,
}

/// By Cramer's rule, the ray with this index is repeated (`base` + k·`slope`) / `area` times.
#[derive(Clone, Copy)]
struct Dependent {
    index: usize,
    base: i128,
    slope: i128,
}

impl Equations {
    /// `None` if all three rays are parallel.
    fn new(rays: [Ray; 3], way: Point) -> Option<Self> {
        let others = |free: usize| [(free + 1) % 3, (free + 2) % 3];
        let area = |free| cross(&rays[others(free)[0]].step, &rays[others(free)[1]].step);
        // The shortest ray has the fewest values to try.
        let free = (0..3).filter(|&free| area(free) != 0).min_by_key(|&free| rays[free].most)?;
        let ([u, v], sign) = (others(free).map(|index| rays[index].step), area(free).signum());
        let cramer = |z: Point| [cross(&z, &v) * sign, cross(&u, &z) * sign];
        let (bases, slopes) = (cramer(way), cramer(-rays[free].step));
        let dependent =
            |i: usize| Dependent { index: others(free)[i], base: bases[i], slope: slopes[i] };
        Some(Self { rays, free, others: [0, 1].map(dependent), area: area(free).abs() })
    }

    /// The values of k for which each ray is repeated from once to its `most` times.
    fn range(&self) -> RangeInclusive<i128> {
        let (mut low, mut high) = (1, self.rays[self.free].most);
        // Narrows the range to where base + k·slope is not negative.
        let mut require = |base: i128, slope: i128| match slope {
            1.. => low = Integer::div_ceil(&-base, &slope).max(low),
            0 => high = if base < 0 { 0 } else { high },
            _ => high = Integer::div_floor(&base, &-slope).min(high),
        };
        for Dependent { index, base, slope } in self.others {
            require(base - self.area, slope);
            if self.rays[index].most != ENDLESS {
                require(self.rays[index].most * self.area - base, -slope);
            }
        }
        low..=high
    }

    fn solutions(self, tries: i128) -> impl Iterator<Item = Solution> {
        let (low, high) = self.range().into_inner();
        let solution =
            move |k: i128| if k - low < tries { self.at(k) } else { Some(Solution::MaybeMore) };
        // Whether the repeats are whole depends only on k modulo `area`. So if the first `area`
        // values of k give no solution, none does.
        let first =
            (low..=high.min(low.saturating_add(self.area - 1))).find(|&k| solution(k).is_some());
        first.into_iter().flat_map(move |first| (first..=high).filter_map(solution))
    }

    /// The moves for one value of k. `None` if another ray's repeats are then not whole.
    fn at(&self, k: i128) -> Option<Solution> {
        let scaled = self.others.map(|other| other.slope.checked_mul(k)?.checked_add(other.base));
        if scaled.iter().flatten().any(|scaled| scaled % self.area != 0) {
            return None;
        }
        let moves = || {
            let mut moves = [ride(self.rays[self.free].step, k)?; 3];
            for (Dependent { index, .. }, scaled) in self.others.into_iter().zip(scaled) {
                moves[index] = ride(self.rays[index].step, scaled? / self.area)?;
            }
            Some(moves)
        };
        Some(moves().map_or(Solution::MaybeMore, Solution::Moves))
    }
}

/// The solution for three parallel rays. It is `MaybeMore` if more than one of them can repeat.
fn along_one_line(rays: [Ray; 3], way: Point) -> Option<Solution> {
    if cross(&way, &rays[0].step) != 0 {
        return None;
    } else if rays.iter().filter(|ray| ray.most > 1).count() > 1 {
        return Some(Solution::MaybeMore);
    }
    let longest = (0..3).max_by_key(|&index| rays[index].most)?;
    let (Ray { step, most }, mut moves) = (rays[longest], rays.map(|ray| ray.step));
    // The longest ray must cover what single steps of the two others leave.
    moves[longest] = moves.iter().fold(way + step, |rest, &one| rest - one);
    let repeats = moves[longest].length() / step.length();
    ((1..=most).contains(&repeats) && step * repeats == moves[longest])
        .then_some(Solution::Moves(moves))
}

/// The move that repeats a step, unless it is too long for sums of a few such to fit.
fn ride(step: Point, repeats: i128) -> Option<Point> {
    (repeats.checked_mul(step.length())? <= FAR / 4).then(|| step * repeats)
}
