//! Boards that are not narrow. The edges matter only near the corners, so A* moves the two ends away
//! from those until the plane's distance is proved to hold.
//! See docs/algorithms/leaps-boards.md, "Corners".

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Add;

use rustc_hash::FxHashSet;

use super::plane::Plane;
use crate::board::{FAR, Rect};
use crate::error::refuse;
use crate::formula::number::{reach, units};
use crate::square::Point;
use crate::{Progress, Result, Square, limits};

/// The least side along which these steps can be put in order: the longest one way plus the
/// longest the other way. It is 0 if they all go one way, since then any order will do.
pub fn room_needed(steps: impl Iterator<Item = i128>) -> i128 {
    let (least, most) = steps.fold((0, 0), |(least, most), z| (z.min(least), z.max(most)));
    if least == 0 || most == 0 { 0 } else { most - least }
}

/// The part of a board that is some way from its edges. It may be empty.
#[derive(Clone, Copy, Debug)]
pub struct Inner<T> {
    pub min: Square<T>,
    pub max: Square<T>,
}

impl<T: Copy + Ord> Inner<T> {
    /// How many of the four sides have one of the two squares beyond them.
    #[inline(always)]
    pub fn crossed(&self, p: Square<T>, q: Square<T>) -> i64 {
        i64::from(p.x.min(q.x) < self.min.x)
            + i64::from(p.y.min(q.y) < self.min.y)
            + i64::from(p.x.max(q.x) > self.max.x)
            + i64::from(p.y.max(q.y) > self.max.y)
    }

    /// The part that lies in both.
    pub fn and(self, Self { min, max }: Self) -> Self {
        Self {
            min: Square::new(self.min.x.max(min.x), self.min.y.max(min.y)),
            max: Square::new(self.max.x.min(max.x), self.max.y.min(max.y)),
        }
    }

    pub fn map<U>(self, f: impl Fn(T) -> U) -> Inner<U> {
        Inner { min: self.min.map(&f), max: self.max.map(&f) }
    }
}

/// The margins of the corner theorem.
#[derive(Clone, Copy, Debug)]
pub struct Margins<T> {
    /// Two and four of the longest moves from every edge.
    pub two: Inner<T>,
    four: Inner<T>,
    /// Six and a half from every edge, in doubled coordinates, for the sum of two ends.
    middle: Inner<T>,
    /// Far from the two ends of the board, taken along x and along y.
    lengthwise: [Inner<T>; 2],
}

impl<T: Copy + Ord + Add<Output = T>> Margins<T> {
    /// Whether the moves of any route on the plane can be ordered to stay on the board.
    #[inline(always)]
    pub fn are_clear(&self, p: Square<T>, q: Square<T>) -> bool {
        let off_corners = (self.four.crossed(p, p) <= 1) & (self.four.crossed(q, q) <= 1);
        (self.two.crossed(p, q) == 0)
            | (self.four.crossed(p, q) <= 1)
            | (off_corners & (self.middle.crossed(p + q, p + q) == 0))
            | (self.lengthwise[0].crossed(p, q) == 0)
            | (self.lengthwise[1].crossed(p, q) == 0)
    }

    pub fn map<U>(self, f: impl Fn(T) -> U) -> Margins<U> {
        let Self { two, four, middle, lengthwise } = self;
        let [two, four, middle] = [two, four, middle].map(|inner| inner.map(&f));
        Margins { two, four, middle, lengthwise: lengthwise.map(|inner| inner.map(&f)) }
    }
}

/// A board each of whose sides has the `room_needed` by a set of leaps.
#[derive(Clone, Debug)]
pub struct Corners {
    bounds: Rect,
    reach: Point,
    pub margins: Margins<i128>,
}

/// Two ends that are still to be joined. The greatest is the next to try.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Ends {
    bound: Reverse<i128>,
    played: i128,
    from: Point,
    to: Point,
}

impl Corners {
    pub fn new(moves: &[Point], bounds: Rect) -> Self {
        // Edges across which the moves all go one way are never in the way.
        let Rect { mut min, mut max } = bounds;
        if room_needed(moves.iter().map(|step| step.x)) == 0 {
            (min.x, max.x) = (-FAR, FAR);
        }
        if room_needed(moves.iter().map(|step| step.y)) == 0 {
            (min.y, max.y) = (-FAR, FAR);
        }
        let inner = |margin: Point| Inner { min: min + margin, max: max - margin };
        let (m, units) = (reach(moves), units(moves));
        // So many moves, at most, are played early to keep off the long edges.
        let early = |reach: i128, unit: i128| 3 * reach / unit;
        let margins = Margins {
            two: inner(m * 2),
            four: inner(m * 4),
            middle: Inner { min: min * 2 + m * 13, max: max * 2 - m * 13 },
            lengthwise: [
                inner(Point::new((early(m.y, units.y) + 2) * m.x, 0)),
                inner(Point::new(0, (early(m.x, units.x) + 2) * m.y)),
            ],
        };
        Self { bounds, reach: m.map(|z| z.max(1)), margins }
    }

    /// The distance, if it is at most `most`. Runs A* from both ends until the margins are clear.
    #[inline]
    pub fn distance(
        &self,
        plane: &Plane,
        (from, to): (Point, Point),
        most: i128,
        progress: &Progress,
    ) -> Result<Option<i128>> {
        match plane.distance(to - from, progress)?.filter(|&bound| bound <= most) {
            Some(bound) if !self.margins.are_clear(from, to) => self.search(
                plane,
                Ends { bound: Reverse(bound), played: 0, from, to },
                most,
                progress,
            ),
            distance => Ok(distance),
        }
    }

    fn search(
        &self,
        plane: &Plane,
        first: Ends,
        most: i128,
        progress: &Progress,
    ) -> Result<Option<i128>> {
        let (mut waiting, mut seen) = (BinaryHeap::from([first]), FxHashSet::default());
        let mut tried = 0;
        while let Some(Ends { bound: Reverse(bound), played, from, to }) = waiting.pop() {
            if from == to || self.margins.are_clear(from, to) {
                return Ok(Some(bound));
            }
            seen.try_reserve(1)?;
            if !seen.insert((from, to)) {
                continue;
            }
            tried += plane.moves.len();
            if tried > limits::CORNER_MOVES {
                refuse!(
                    TooLarge,
                    "the search for a way out of the board's corners tried its limit of {} moves",
                    limits::CORNER_MOVES
                );
            }
            progress.check()?;
            waiting.try_reserve(plane.moves.len())?;
            let (moves_start, played) = (self.depth(from) <= self.depth(to), played + 1);
            for &step in &plane.moves {
                let (from, to) = if moves_start { (from + step, to) } else { (from, to - step) };
                if self.bounds.contains(if moves_start { from } else { to })
                    && let Some(rest) = plane.distance(to - from, progress)?
                    && played + rest <= most
                {
                    waiting.push(Ends { bound: Reverse(played + rest), played, from, to });
                }
            }
        }
        Ok(None)
    }

    /// How far a square is from the nearest corner, in longest moves.
    fn depth(&self, p: Point) -> i128 {
        let (low, high) = (p - self.bounds.min, self.bounds.max - p);
        (low.x.min(high.x) / self.reach.x).max(low.y.min(high.y) / self.reach.y)
    }
}
