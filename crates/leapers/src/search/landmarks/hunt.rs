//! A* from both ends in turn, on flat arrays.
//!
//! One end often needs far fewer squares than the other to raise its bound, and nothing tells
//! beforehand which. The search ends when a route is known that is as short as either bound.

use super::cells::Step;
use crate::math::lanes::select;
use crate::pages::Pages;
use crate::{Result, Square};

/// The squares that one end visits before the other has its turn.
const TURN: u32 = 32;

/// The start's first turn is longer by its bound, up to this, since it often goes straight to the
/// target. On longer routes the two ends tend to meet halfway in any case.
const FIRST_TURN: u32 = 512;

/// The distance of a free square that has not been reached.
const UNREACHED: u16 = u16::MAX;

/// One query, and its bounds. Each pair has the start's entry and then the target's.
pub struct Guide<'a> {
    pub steps: &'a [Vec<Step>; 2],
    /// 0 for a blocked square.
    pub parts: &'a [u32],
    /// The fields of two landmarks, one behind each end.
    pub behind: [&'a [u16]; 2],
    pub by_gap: &'a [u16],
    pub width: usize,
    pub ends: [usize; 2],
    /// From the start to the target.
    pub gap: Square<i32>,
}

/// Working space, which is clean between queries.
#[derive(Debug)]
pub struct Hunt {
    /// For each cell, the fewest moves known from each end. A blocked one has 0, and so is never
    /// improved on.
    moves: Pages<[u16; 2]>,
    reached: Vec<u32>,
    sides: [Side; 2],
}

/// The search from one end.
#[derive(Debug, Default)]
struct Side {
    /// No route is shorter than this, unless one has been found.
    bound: u32,
    /// The squares whose estimate is `bound`, one more, and two more: a move adds at most 2.
    open: [Vec<Open>; 3],
}

#[derive(Clone, Copy, Debug)]
struct Open {
    cell: u32,
    /// From here to the other end.
    gap: Square<i32>,
}

impl Open {
    /// Of equal estimates, the least rank is tried first: the nearest to the landmark ahead, and
    /// then to the other end. That seldom strays into a dead end.
    #[inline]
    fn rank(self, ahead: &[u16]) -> u64 {
        let gap = self.gap.map(|z| u64::from(z.unsigned_abs()));
        u64::from(ahead[self.cell as usize]) << 47 | (gap.x * gap.x + gap.y * gap.y)
    }
}

impl Guide<'_> {
    /// A lower bound on the moves that are left, given the two fields' values at the other end.
    #[inline]
    fn bound(&self, square: Open, goal: [u16; 2]) -> u32 {
        let by_landmark = |i: usize| self.behind[i][square.cell as usize].abs_diff(goal[i]);
        let gap = square.gap.map(|z| z.unsigned_abs() as usize);
        by_landmark(0).max(by_landmark(1)).max(self.by_gap[gap.y * self.width + gap.x]).into()
    }

    fn fields_at(&self, end: usize) -> [u16; 2] {
        self.behind.map(|field| field[self.ends[end]])
    }
}

impl Hunt {
    pub fn new(parts: &[u32]) -> Result<Self> {
        let mut moves = Pages::new(parts.len())?;
        for (moves, _) in moves.iter_mut().zip(parts).filter(|&(_, &part)| part != 0) {
            *moves = [UNREACHED; 2];
        }
        Ok(Self { moves, reached: Vec::new(), sides: Default::default() })
    }

    /// The distance or -1; `None` if the budget runs out, or the distance is past 16 bits.
    pub fn run(&mut self, guide: &Guide, budget: &mut u64) -> Option<i64> {
        for (end, gap) in [guide.gap, -guide.gap].into_iter().enumerate() {
            let (side, first) = (&mut self.sides[end], Open { cell: guide.ends[end] as u32, gap });
            side.open.iter_mut().for_each(Vec::clear);
            side.open[0].push(first);
            side.bound = guide.bound(first, guide.fields_at(1 - end));
            self.moves[guide.ends[end]][end] = 0;
            self.reached.push(first.cell);
        }
        let distance = self.take_turns(guide, budget);
        let moves = &mut *self.moves;
        self.reached.drain(..).for_each(|cell| moves[cell as usize] = [UNREACHED; 2]);
        distance
    }

    fn take_turns(&mut self, guide: &Guide, budget: &mut u64) -> Option<i64> {
        let mut shortest = u32::from(self.moves[guide.ends[0]][1]);
        let mut visits = TURN + self.sides[0].bound.min(FIRST_TURN);
        for end in [0, 1].into_iter().cycle() {
            let bound = self.sides[0].bound.max(self.sides[1].bound);
            // A square's moves are at most the bound, so those of the next turn fit 16 bits.
            if bound >= u32::from(UNREACHED) - 1 {
                break;
            } else if shortest <= bound {
                return Some(shortest.into());
            } else if !self.sides[end].open[0].is_empty() {
                *budget = budget.checked_sub(visits.into())?;
                shortest = shortest.min(self.turn(guide, end, visits));
                visits = TURN;
            } else if self.sides[end].open.iter().all(Vec::is_empty) {
                return Some(if shortest < UNREACHED.into() { shortest.into() } else { -1 });
            } else {
                self.sides[end].open.rotate_left(1);
                self.sides[end].bound += 1;
            }
        }
        None
    }

    /// Visits squares that are within one end's bound, and returns the shortest route met.
    fn turn(&mut self, guide: &Guide, end: usize, visits: u32) -> u32 {
        let (side, known) = (&mut self.sides[end], &mut *self.moves);
        let (goal, ahead) = (guide.fields_at(1 - end), guide.behind[1 - end]);
        let mut shortest = u32::MAX;
        for _ in 0..visits {
            if shortest <= side.bound {
                break;
            }
            let Some(here) = side.open[0].pop() else { break };
            let cell = here.cell as usize;
            let moves = known[cell][end] + 1;
            let mut most_direct: Option<(u64, Open)> = None;
            for step in &guide.steps[end] {
                let next = step.landing(cell);
                if known[next][end] <= moves || !step.passes(cell, |on| guide.parts[on] != 0) {
                    continue;
                }
                known[next][end] = moves;
                self.reached.push(next as u32);
                shortest = shortest.min(u32::from(moves) + u32::from(known[next][1 - end]));
                let open = Open { cell: next as u32, gap: here.gap - Square::new(step.x, step.y) };
                let estimate = u32::from(moves) + guide.bound(open, goal);
                let excess = estimate.saturating_sub(side.bound).min(2);
                if excess > 0 {
                    side.open[excess as usize].push(open);
                    continue;
                }
                let ranked = (open.rank(ahead), open);
                if let Some(best) = most_direct.replace(ranked) {
                    let is_better = ranked.0 < best.0;
                    side.open[0].push(select(is_better, best.1, open));
                    most_direct = Some(select(is_better, ranked, best));
                }
            }
            side.open[0].extend(most_direct.map(|(_, open)| open));
        }
        shortest
    }
}
