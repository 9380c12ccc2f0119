//! Compact routes from exact distances: each run is the block of moves that can be repeated
//! furthest while the distance falls by one a move. See docs/algorithms/routes.md, "Galloping".

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::number::reach;
use crate::board::{Aim, FAR, Rect};
use crate::error::refuse;
use crate::square::Point;
use crate::{Error, Result, Run, limits};

/// With more moves than this, trying every pair of them costs too much.
const MOST_PAIRED: usize = 64;

/// The most moves in a cycle and its lead-in, which are written out in full.
const LONGEST_WALK: usize = 4096;

/// Longer leaps would need many runs to keep near the rectangle of a route's ends.
const SHORT_LEAP: i128 = 8;

/// The rounds in which runs must keep near that rectangle. Some pieces have no block that does.
const NEAR_ROUNDS: usize = 8;

/// The runs of a shortest route, made a few at a time.
///
/// Runs are taken from the two ends in turn, since from one end alone a route zigzags into a
/// corner. The target's runs wait on a stack; once that is full only the start advances, so
/// memory is bounded.
pub struct Gallop<F> {
    /// Whether two squares of the board are so many moves apart. They are never fewer.
    is_apart: F,
    bounds: Rect,
    /// The squares within one leap of the rectangle of the two ends. Runs keep to them for
    /// `near_rounds` more rounds, though single moves need not.
    near: Rect,
    near_rounds: usize,
    /// The moves from the start, and those that lead backwards from the target.
    moves: [Vec<Point>; 2],
    /// The start and the target.
    first_ends: [Point; 2],
    /// Where the start and the target have got to, and the moves between them.
    ends: [Point; 2],
    gap: i128,
    /// How many moves to walk in search of a cycle.
    walk: usize,
    ready: VecDeque<Run>,
    tail: Vec<Run>,
    tail_room: usize,
}

/// Whether a route of these moves is kept near the rectangle of its ends.
pub fn keeps_near(moves: &[Point]) -> bool {
    reach(moves).length() <= SHORT_LEAP
}

impl<F: Fn(Point, Point, i128) -> Result<bool>> Gallop<F> {
    /// Joins two squares that are `gap` moves apart.
    pub fn new(
        moves: Vec<Point>,
        bounds: Rect,
        (from, to): (Point, Point),
        gap: i128,
        is_apart: F,
    ) -> Self {
        let mut back: Vec<_> = moves.iter().map(|&step| -step).collect();
        // A piece that can take its moves back prefers the same ones from either end.
        if moves.len() <= MOST_PAIRED && back.iter().all(|step| moves.contains(step)) {
            back.clone_from(&moves);
        }
        Self {
            is_apart,
            bounds,
            near: Rect::around(&[from, to]).grown(reach(&moves).length(), bounds),
            near_rounds: if keeps_near(&moves) { NEAR_ROUNDS } else { 0 },
            moves: [moves, back],
            first_ends: [from, to],
            ends: [from, to],
            gap,
            walk: 0,
            ready: VecDeque::new(),
            tail: Vec::new(),
            tail_room: limits::RUNS,
        }
    }

    /// Leaves the target where it is, for a narrow board whose distances are known only to it.
    pub fn one_ended(self) -> Self {
        Self { tail_room: 0, near_rounds: 0, ..self }
    }

    /// Also looks for longer blocks of moves that keep to one row or column.
    pub fn with_cycles(self) -> Self {
        // A walk that keeps close to a line has about 2m lines to try before it repeats one.
        Self {
            walk: (8 * reach(&self.moves[0]).length()).min(LONGEST_WALK as i128) as usize,
            ..self
        }
    }

    /// The whole route, unless it comes to a square from which no move leads on.
    pub fn all(mut self) -> Result<Option<Vec<Run>>> {
        let mut runs = Vec::new();
        while self.gap > 0 {
            self.advance_both()?;
            if self.ready.is_empty() {
                return Ok(None);
            }
            runs.extend(self.ready.drain(..));
            if runs.len() + self.tail.len() > limits::RUNS {
                refuse!(
                    TooLarge,
                    "the compact form of this route is past the limit of {} runs",
                    limits::RUNS
                );
            }
        }
        runs.extend(self.tail.into_iter().rev());
        Ok(Some(runs))
    }

    /// Moves one end, 0 or 1, as far as one run can take it. A lead-in may come before the run.
    fn advance(&mut self, end: usize) -> Result<Vec<Run>> {
        let runs = Choice { gallop: self, end, best: Vec::new(), length: 0 }.best()?;
        for run in &runs {
            self.ends[end] = self.ends[end] + run.displacement();
            self.gap -= run.length();
        }
        Ok(runs)
    }

    fn advance_both(&mut self) -> Result<()> {
        self.ready = self.advance(0)?.into();
        // Moves that the route needs only some dozens of times can hide a cycle from a short walk.
        self.walk = (2 * self.walk).min(LONGEST_WALK);
        if self.gap > 0 && self.tail.len() < self.tail_room {
            let back = self.advance(1)?;
            self.tail.extend(back.iter().map(Run::reversed));
        }
        self.near_rounds = self.near_rounds.saturating_sub(1);
        Ok(())
    }
}

impl<F: Fn(Point, Point, i128) -> Result<bool>> Iterator for Gallop<F> {
    type Item = Result<Run>;

    fn next(&mut self) -> Option<Result<Run>> {
        if self.ready.is_empty() {
            if self.gap == 0 {
                return self.tail.pop().map(Ok);
            }
            if let Err(error) = self.advance_both() {
                return Some(Err(error));
            }
        }
        Some(
            self.ready
                .pop_front()
                .ok_or_else(|| Error::Internal("no move lowers the distance".into())),
        )
    }
}

/// The search for the run that takes one end furthest.
struct Choice<'a, F> {
    gallop: &'a Gallop<F>,
    end: usize,
    best: Vec<Run>,
    length: i128,
}

impl<F: Fn(Point, Point, i128) -> Result<bool>> Choice<'_, F> {
    fn best(mut self) -> Result<Vec<Run>> {
        let (moves, here) = (&self.gallop.moves[self.end], self.gallop.ends[self.end]);
        let mut firsts = Vec::new();
        for &first in moves {
            if self.is_on_route(here + first, 1)? {
                firsts.push(first);
            }
        }
        // Of runs that get equally far, the first is kept.
        let [own, other] = [self.end, 1 - self.end].map(|end| self.gallop.first_ends[end]);
        let aim = Aim::new(other - here).having_come(here - own);
        firsts.sort_by_key(|&first| aim.miss(first));
        for &first in &firsts {
            self.consider(&[], &[first], 1)?;
        }
        for &first in firsts.iter().filter(|_| moves.len() <= MOST_PAIRED) {
            for &second in moves.iter().filter(|&&step| step != first && step != -first) {
                self.consider(&[], &[first, second], 1)?;
            }
        }
        self.consider_cycles()?;
        Ok(self.best)
    }

    /// Whether the end, having come here in so many moves, is still on a shortest route.
    fn is_on_route(&self, here: Point, played: i128) -> Result<bool> {
        let Gallop { is_apart, bounds, ends, gap, .. } = self.gallop;
        let (from, to) = if self.end == 0 { (here, ends[1]) } else { (ends[0], here) };
        Ok(bounds.contains(here) && is_apart(from, to, gap - played)?)
    }

    /// Keeps `lead`, and then `block` at least `least` times, if that beats the best so far.
    /// The lead and the block's first turn, but for its last square, are known to be on the board.
    fn consider(&mut self, lead: &[Point], block: &[Point], least: i128) -> Result<bool> {
        let start = lead.iter().fold(self.gallop.ends[self.end], |here, &step| here + step);
        let (net, outline) = block
            .iter()
            .fold((Point::default(), Rect::of(Point::default())), |(sum, outline), &step| {
                (sum + step, outline.including(sum + step))
            });
        let (before, each) = (lead.len() as i128, block.len() as i128);
        let Gallop { bounds, near, near_rounds, .. } = *self.gallop;
        // The board is convex, so the first and the last turn vouch for those between.
        let fits = |turns: i128| {
            let last = start + net * (turns - 1);
            let bounds = if near_rounds > 0 && turns * each > 1 { near } else { bounds };
            let is_inside =
                bounds.contains(last + outline.min) && bounds.contains(last + outline.max);
            Ok(is_inside && self.is_on_route(last + net, before + turns * each)?)
        };
        let least = least.max((self.length - before) / each + 1);
        // No route goes further than this, so more turns could only overflow.
        let most = ((self.gallop.gap - before) / each).min(FAR / net.length().max(1));
        if least > most || !fits(least)? {
            return Ok(false);
        }
        let repeat = last_true(least, most, fits)?;
        let lead = (!lead.is_empty()).then(|| Run { repeat: 1, moves: lead.to_vec() });
        self.best = lead.into_iter().chain([Run { repeat, moves: block.to_vec() }]).collect();
        self.length = before + repeat * each;
        Ok(true)
    }

    /// Walks along a shortest route, keeping close to the row or column that points most nearly
    /// at the other end. Whenever it comes back to a line, the moves since then are a block.
    fn consider_cycles(&mut self) -> Result<()> {
        let Gallop { moves, ends, gap, walk, .. } = self.gallop;
        if *walk == 0 || self.length == *gap {
            return Ok(());
        }
        let (start, way) = (ends[self.end], ends[1] - ends[0]);
        let line =
            |p: Point| if way.y.abs() >= way.x.abs() { p.x - start.x } else { p.y - start.y };
        let (mut moves, mut here, mut path) = (moves[self.end].clone(), start, Vec::new());
        let mut visits = FxHashMap::from_iter([(0, 0)]);
        'walk: while path.len() < *walk {
            moves.sort_unstable_by_key(|&step| (line(here + step).abs(), step));
            for &step in &moves {
                if self.is_on_route(here + step, path.len() as i128 + 1)? {
                    here = here + step;
                    path.push(step);
                    match visits.insert(line(here), path.len()) {
                        Some(last) if self.consider(&path[..last], &path[last..], 2)? => {
                            break 'walk;
                        }
                        _ => continue 'walk,
                    }
                }
            }
            break;
        }
        Ok(())
    }
}

/// The largest k <= `most` that `holds`, which is true at `known` and never turns true again.
fn last_true(
    mut known: i128,
    mut most: i128,
    holds: impl Fn(i128) -> Result<bool>,
) -> Result<i128> {
    let mut stride = 1;
    while known < most {
        let trial = known + stride.min((most - known + 1) / 2);
        if holds(trial)? {
            (known, stride) = (trial, (stride * 2).min(most));
        } else {
            most = trial - 1;
        }
    }
    Ok(known)
}
