//! Whether given moves are legal, however long the rides and however often they are played.
//!
//! A repeated move starts from squares that lie evenly along a line. So the board is asked for the
//! first obstacle on that line, and on its copy through each square that the move needs free.

use super::{Graph, Lame, Lists, Ride};
use crate::board::{FAR, Rect};
use crate::error::refuse;
use crate::math::hull::cross;
use crate::square::{Point, sum};
use crate::{Progress, Result, Run, limits};

/// One way to play a step. A piece may have several, such as a leap and a ride that land together.
#[derive(Clone, Copy)]
enum Manner<'a> {
    Leap,
    Lame(&'a Lame),
    Ride { step: Point, repeats: i128 },
}

/// The squares `first`, `first + stride` and so on, `count` of them.
#[derive(Clone, Copy)]
pub struct Starts {
    pub first: Point,
    pub stride: Point,
    pub count: i128,
}

/// The leaps of under 32 squares as a bitmap, in which a long list of squares is checked quickly.
struct ShortLeaps([u64; 64]);

impl ShortLeaps {
    fn among(leaps: &[Point]) -> Self {
        let mut rows = [0; 64];
        for leap in leaps.iter().filter(|leap| (1..32).contains(&leap.length())) {
            rows[(leap.y + 32) as usize] |= 1 << (leap.x + 32);
        }
        Self(rows)
    }

    #[inline(always)]
    fn contains(&self, x: i64, y: i64) -> bool {
        let (column, row) = (x.wrapping_add(32) as u64, y.wrapping_add(32) as u64);
        column | row < 64 && self.0[row as usize % 64] >> column & 1 == 1
    }
}

impl Graph {
    /// Whether the piece has this move at all, wherever it may stand.
    pub fn has_step(&self, step: Point) -> bool {
        self.manners(step).next().is_some()
    }

    fn manners(&self, step: Point) -> impl Iterator<Item = Manner<'_>> {
        let Lists { leaps, lame, rides } = self.lists();
        let rides = rides.iter().filter_map(move |ride| {
            let repeats = step.length() / ride.step.length();
            let fits = (1..=ride.most.map_or(i128::MAX, i128::from)).contains(&repeats);
            (fits && ride.step * repeats == step)
                .then_some(Manner::Ride { step: ride.step, repeats })
        });
        let lame = lame.iter().filter(move |lame| lame.step == step).map(Manner::Lame);
        leaps.contains(&step).then_some(Manner::Leap).into_iter().chain(lame).chain(rides)
    }

    /// Whether the move `step` is legal from one square.
    pub fn is_legal(&self, from: Point, step: Point, progress: &Progress) -> Result<bool> {
        if self.leaps.contains(&step) {
            return Ok(self.landing(from, step).is_some());
        }
        let starts = Starts { first: from, stride: Point::default(), count: 1 };
        Ok(self.first_illegal(starts, step, progress)?.is_none())
    }

    /// The blocked squares that stop the move `step` from one square, before wrapping. Of a ride's,
    /// it is only the first.
    pub fn blocks_of_move(&self, from: Point, step: Point) -> Vec<Point> {
        let ways = self.manners(step).flat_map(|manner| match manner {
            Manner::Leap => vec![step],
            Manner::Lame(lame) => [&lame.path[..], &[step]].concat(),
            Manner::Ride { step, repeats } => {
                let free = self.board.first_obstacle(from + step, step, repeats);
                Vec::from_iter(free.map(|free| step * (free + 1)))
            }
        });
        let squares = ways.map(|way| from + way);
        squares.filter(|&square| !self.board.is_open(self.board.wrapped(square))).collect()
    }

    /// Whether every move of these runs is legal.
    pub fn allows(&self, mut here: Point, runs: &[Run], progress: &Progress) -> Result<bool> {
        for run in runs {
            let mut starts = Starts { first: here, stride: sum(&run.moves), count: run.repeat };
            for &step in &run.moves {
                if self.first_illegal(starts, step, progress)?.is_some() {
                    return Ok(false);
                }
                starts.first = starts.first + step;
            }
            here = here + run.displacement();
        }
        Ok(true)
    }

    /// How many of the first moves between these squares are legal and leave their square. The
    /// count also ends at a square that lies too far out for sums in machine integers.
    pub fn legal_moves(&self, squares: &[[i64; 2]], progress: &Progress) -> Result<usize> {
        const NEAR: i128 = 1 << 62;
        let point = |[x, y]: [i64; 2]| Point::new(x.into(), y.into());
        let Rect { min, max } = self.board.bounds();
        let [min, max] =
            [min, max].map(|corner| corner.map(|z| z.clamp(1 - NEAR, NEAR - 1) as i64));
        let is_near = |[x, y]: [i64; 2]| min.x <= x && x <= max.x && min.y <= y && y <= max.y;
        let Some((&(mut here), later)) = squares.split_first().filter(|(z, _)| is_near(**z)) else {
            return Ok(0);
        };
        let (short_leaps, has_blocks) = (ShortLeaps::among(&self.leaps), self.board.has_blocks());
        for (played, &next) in later.iter().enumerate() {
            let is_legal = is_near(next)
                && !(has_blocks && self.board.is_blocked(point(next)))
                && (short_leaps.contains(next[0] - here[0], next[1] - here[1])
                    || self.joins(point(here), point(next), progress)?);
            if !is_legal {
                return Ok(played);
            }
            here = next;
        }
        Ok(later.len())
    }

    /// Whether a legal move leads from one square of the board to another.
    fn joins(&self, from: Point, to: Point, progress: &Progress) -> Result<bool> {
        progress.check()?;
        match self.move_between(from, to, progress)? {
            Some(step) if from != to => self.is_legal(from, step, progress),
            _ => Ok(false),
        }
    }

    /// The number of the first start from which the move `step` is not legal.
    pub fn first_illegal(
        &self,
        starts: Starts,
        step: Point,
        progress: &Progress,
    ) -> Result<Option<i128>> {
        // Where one manner of playing the step fails, another may take over.
        let mut done = 0;
        for _ in 0..limits::CHECK_WORK {
            progress.check()?;
            let first = self.board.after(starts.first, starts.stride, done);
            let (rest, mut legal) = (Starts { first, count: starts.count - done, ..starts }, 0);
            for manner in self.manners(step) {
                legal = legal.max(self.legal_starts(rest, step, manner, progress)?);
            }
            done += legal;
            if legal == 0 || done == starts.count {
                return Ok((done < starts.count).then_some(done));
            }
        }
        refuse!(TooLarge, "a run passes too many blocked squares to be checked")
    }

    /// From how many of the starts in a row `step` can be played in this manner.
    fn legal_starts(
        &self,
        starts: Starts,
        step: Point,
        manner: Manner,
        progress: &Progress,
    ) -> Result<i128> {
        let Starts { first, stride, count } = starts;
        let clear = |count, offset| {
            self.board.first_obstacle(first + offset, stride, count).unwrap_or(count)
        };
        let mut count = clear(count, step);
        let (step, repeats) = match manner {
            Manner::Lame(lame) => return Ok(lame.path.iter().copied().fold(count, clear)),
            Manner::Ride { step, repeats } if self.board.has_blocks() => (step, repeats),
            // The board is convex, so only blocked squares can stop a ride that lands on it.
            _ => return Ok(count),
        };
        // The rides cover a parallelogram of squares, which is swept along its shorter side.
        if count.min(repeats) > limits::CHECK_WORK.into() {
            refuse!(
                TooLarge,
                "a run of so many long rides cannot be checked among blocked squares"
            );
        }
        if repeats < count {
            for passed in 1..repeats {
                progress.check()?;
                count = clear(count, step * passed);
            }
            return Ok(count);
        }
        for turn in 0..count {
            progress.check()?;
            let start = self.board.after(first, stride, turn);
            if self.board.first_obstacle(start + step, step, repeats).is_some() {
                return Ok(turn);
            }
        }
        Ok(count)
    }

    /// A move of the piece, before wrapping, that joins two squares: a legal one if there is one.
    pub fn move_between(
        &self,
        from: Point,
        to: Point,
        progress: &Progress,
    ) -> Result<Option<Point>> {
        if self.board.is_flat() {
            return Ok(Some(to - from).filter(|&step| self.has_step(step)));
        }
        let single = self.single_steps();
        let rides = self.rides.iter().filter_map(|ride| {
            let repeats = 1 + self.board.repeats_between(from + ride.step, ride.step, to)?;
            let fits = repeats <= FAR / ride.step.length();
            fits.then(|| ride.step * repeats).filter(|&step| self.has_step(step))
        });
        let mut found = None;
        for step in single.filter(|&step| self.board.wrapped(from + step) == to).chain(rides) {
            found = Some(step);
            if self.is_legal(from, step, progress)? {
                break;
            }
        }
        Ok(found)
    }

    /// The squares between the two moves of every legal route of two moves, on a flat board.
    /// This takes no longer for rides without end.
    pub fn midpoints(&self, from: Point, to: Point, progress: &Progress) -> Result<Vec<Point>> {
        let way = to - from;
        let single = self.single_steps();
        let mut squares: Vec<_> = single.flat_map(|step| [from + step, to - step]).collect();
        for &first_ride @ Ride { step: first, most, .. } in &self.rides {
            progress.check()?;
            // One move does as well as two that turn back, or go on along an unlimited ride.
            let is_needless = |second: Point| second == -first || second == first && most.is_none();
            for &second_ride in &self.rides {
                let second = second_ride.step;
                match cross(&first, &second) {
                    0 if cross(&way, &first) == 0 && !is_needless(second) => {
                        squares.extend(self.along_one_line(from, to, [first_ride, second_ride])?);
                    }
                    0 => {}
                    area => {
                        let repeats = cross(&way, &second) / area;
                        if (1..=FAR / 4 / first.length()).contains(&repeats) {
                            squares.push(from + first * repeats);
                        }
                    }
                }
            }
        }
        squares.sort_unstable();
        squares.dedup();
        let is_legal = |from: Point, to: Point| self.is_legal(from, to - from, progress);
        let mut midpoints = Vec::new();
        for square in squares {
            if is_legal(from, square)? && is_legal(square, to)? {
                midpoints.push(square);
            }
        }
        Ok(midpoints)
    }

    /// The squares where one ride may end and another begin, if both run along the line from
    /// `from` to `to`. They are those of the ride that is stopped sooner.
    fn along_one_line(
        &self,
        from: Point,
        to: Point,
        [first, second]: [Ride; 2],
    ) -> Result<impl Iterator<Item = Point>> {
        const MOST_REPEATS: i128 = 1 << 12;
        let goes_on = first.step.map(i128::signum) == second.step.map(i128::signum);
        // How often a step can be repeated from one end before something stops it.
        let free_repeats = |end: Point, step: Point, most: Option<u64>| {
            let within = if goes_on { (to - from).length() / step.length() } else { i128::MAX };
            let most = most.map_or(within, |most| within.min(most.into())).min(MOST_REPEATS + 1);
            self.board.first_obstacle(end + step, step, most).unwrap_or(most)
        };
        let out = free_repeats(from, first.step, first.most);
        let back = free_repeats(to, -second.step, second.most);
        let (repeats, end, step) =
            if out <= back { (out, from, first.step) } else { (back, to, -second.step) };
        if repeats > MOST_REPEATS {
            refuse!(TooLarge, "two rides along one line may join these squares in too many ways");
        }
        Ok((1..=repeats).map(move |repeats| end + step * repeats))
    }
}
