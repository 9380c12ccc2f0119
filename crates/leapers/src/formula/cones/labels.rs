//! Prepares one cone: Dijkstra's algorithm over the moves other than its two edges.
//! See docs/algorithms/leaps-plane.md, "Labels".
//!
//! Coordinates here are divided by the index of the moves' lattice, so that u is (n, 0) and v is
//! (0, n) for a cone of n classes. No move then has a coordinate above the classes of all cones
//! together, and with the limit on labels every number fits `i64`.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use num_integer::Integer;

use crate::error::refuse;
use crate::square::Point;
use crate::{Progress, Result, limits};

/// The moves that may be tried for each label of the budget.
const TRIES_PER_LABEL: usize = 64;

/// A move other than u and v, with its coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Other {
    pub step: Point,
    pub at: [i64; 2],
}

/// Serves the squares of one class that hold at least so many whole u and v.
#[derive(Clone, Copy, Debug)]
pub struct Label {
    pub least: [i64; 2],
    /// The distance, less the whole u and v in the square.
    pub extra: i64,
    trail: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Class {
    /// The remainders of A and B.
    rest: [u32; 2],
    /// Where its labels start and end, the best first.
    labels: [u32; 2],
}

/// The last of a label's other moves, and the trail before it. Trail 0 is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Trail {
    before: u32,
    other: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    excess: i64,
    at: [i64; 2],
    trail: Trail,
}

#[derive(Debug)]
pub struct Labels {
    classes: Vec<Class>,
    /// The remainders of B that go with one remainder of A are this far apart.
    pub spacing: u32,
    labels: Vec<Label>,
    trails: Vec<Trail>,
    others: Vec<Other>,
}

impl Labels {
    /// Refused past `budget` labels.
    pub fn new(n: i64, others: Vec<Other>, budget: usize, progress: &Progress) -> Result<Self> {
        let spacing = (n / others.iter().fold(n, |gcd, other| gcd.gcd(&other.at[0]))) as u32;
        let mut search = Search::new(n, spacing, &others)?;
        let mut unfinished = n;
        while let Some(Reverse(next)) = search.waiting.pop().filter(|_| unfinished > 0) {
            if search.is_covered(next.at) {
                continue;
            }
            let settled = search.trails.len();
            if settled.max(search.waiting.len()) > budget
                || settled * others.len() / TRIES_PER_LABEL > budget
            {
                return over_budget();
            }
            progress.check()?;
            unfinished -= i64::from(search.settle(next)?);
        }

        let Search { mut kept, trails, .. } = search;
        kept.sort_by_key(|&(rest, _)| class_of(rest, spacing));
        let mut classes = filled(n as usize, Class::default())?;
        let mut first = 0;
        for group in kept.chunk_by(|one, other| one.0 == other.0) {
            let (rest, end) = (group[0].0, first + group.len() as u32);
            classes[class_of(rest, spacing)] = Class { rest, labels: [first, end] };
            first = end;
        }
        let labels = kept.into_iter().map(|(_, label)| label).collect();
        Ok(Self { classes, spacing, labels, trails, others })
    }

    /// The labels for these remainders, best first. There are none off the lattice.
    #[inline]
    pub fn at(&self, rest: [u32; 2]) -> &[Label] {
        match self.classes.get(class_of(rest, self.spacing)) {
            Some(class) if class.rest == rest => {
                &self.labels[class.labels[0] as usize..class.labels[1] as usize]
            }
            _ => &[],
        }
    }

    /// The first label of each class in turn, with its remainders.
    pub fn best_of_each_class(&self) -> impl Iterator<Item = ([u32; 2], &Label)> {
        self.classes.iter().map(|class| (class.rest, &self.labels[class.labels[0] as usize]))
    }

    /// Every label, with the remainders of its class.
    pub fn iter(&self) -> impl Iterator<Item = ([u32; 2], &Label)> {
        let of_class = |&Class { rest, .. }| self.at(rest).iter().map(move |label| (rest, label));
        self.classes.iter().flat_map(of_class)
    }

    /// The moves other than u and v that a label's routes play.
    pub fn others(&self, label: &Label) -> impl Iterator<Item = Point> {
        let trails = std::iter::successors(Some(label.trail), |&i| Some(self.trail(i).before));
        trails.take_while(|&i| i != 0).map(|i| self.others[self.trail(i).other as usize].step)
    }

    fn trail(&self, i: u32) -> Trail {
        self.trails[i as usize]
    }
}

pub fn over_budget<T>() -> Result<T> {
    refuse!(
        TooLarge,
        "the leaps of this piece are too long or too many: its formula needs more than {} labels",
        limits::LABELS
    )
}

/// Numbers the classes from 0. The remainders of A are multiples of n / `spacing`, which leaves
/// just the room for those of B.
#[inline]
fn class_of([a, b]: [u32; 2], spacing: u32) -> usize {
    (a + b / spacing) as usize
}

fn filled<T: Clone>(len: usize, value: T) -> Result<Vec<T>> {
    let mut all = Vec::new();
    all.try_reserve_exact(len)?;
    all.resize(len, value);
    Ok(all)
}

fn is_below(one: [i64; 2], other: [i64; 2]) -> bool {
    one[0] <= other[0] && one[1] <= other[1]
}

/// What the search knows of one class.
#[derive(Clone, Default)]
struct Front {
    /// The settled labels that no other lies below.
    settled: Vec<[i64; 2]>,
    /// The least excess that was queued, and where. It keeps most duplicates out of the queue.
    queued: Option<(i64, [i64; 2])>,
}

struct Search<'a> {
    n: i64,
    spacing: u32,
    others: &'a [Other],
    /// Some order of any route keeps its coordinates from falling below these.
    margins: [i64; 2],
    fronts: Vec<Front>,
    waiting: BinaryHeap<Reverse<Candidate>>,
    trails: Vec<Trail>,
    kept: Vec<([u32; 2], Label)>,
}

impl<'a> Search<'a> {
    fn new(n: i64, spacing: u32, others: &'a [Other]) -> Result<Self> {
        let margins = [0, 1].map(|i| 2 * others.iter().map(|other| other.at[i]).fold(0, i64::min));
        let start = Candidate { excess: 0, at: [0, 0], trail: Trail::default() };
        let (fronts, waiting) = (filled(n as usize, Front::default())?, [Reverse(start)].into());
        Ok(Self { n, spacing, others, margins, fronts, waiting, trails: vec![], kept: vec![] })
    }

    fn rest(&self, at: [i64; 2]) -> [u32; 2] {
        at.map(|z| z.rem_euclid(self.n) as u32)
    }

    fn class(&self, at: [i64; 2]) -> usize {
        class_of(self.rest(at), self.spacing)
    }

    fn is_covered(&self, at: [i64; 2]) -> bool {
        self.fronts[self.class(at)].settled.iter().any(|&label| is_below(label, at))
    }

    /// Adds u and v, which cost no excess, until the coordinates reach `floor`.
    fn raised(&self, at: [i64; 2], floor: [i64; 2]) -> [i64; 2] {
        let raise =
            |z: i64, floor| if z < floor { floor + (z - floor).rem_euclid(self.n) } else { z };
        [raise(at[0], floor[0]), raise(at[1], floor[1])]
    }

    /// Accepts a label and queues its successors. Says whether it finishes its class.
    fn settle(&mut self, Candidate { excess, at, trail }: Candidate) -> Result<bool> {
        self.trails.try_reserve(1)?;
        self.kept.try_reserve(1)?;
        self.waiting.try_reserve(self.others.len())?;
        let before = self.trails.len() as u32;
        self.trails.push(trail);

        // Outside the cone a label may be new and yet serve no new square inside it.
        let (inside, rest) = (self.raised(at, [0, 0]), self.rest(at));
        let is_kept = !self.is_covered(inside);
        let least = inside.map(|z| z / self.n);
        if is_kept {
            let extra = (i64::from(rest[0] + rest[1]) + excess) / self.n;
            self.kept.push((rest, Label { least, extra, trail: before }));
        }
        let settled = &mut self.fronts[class_of(rest, self.spacing)].settled;
        settled.retain(|&label| !is_below(at, label));
        settled.push(at);

        for (other, &Other { at: [a, b], .. }) in (0..).zip(self.others) {
            let at = self.raised([at[0] + a, at[1] + b], self.margins);
            self.offer(Candidate {
                excess: excess + self.n - a - b,
                at,
                trail: Trail { before, other },
            });
        }
        Ok(is_kept && least == [0, 0])
    }

    fn offer(&mut self, new: Candidate) {
        let class = self.class(new.at);
        let Front { settled, queued } = &mut self.fronts[class];
        if queued.is_some_and(|(excess, at)| excess <= new.excess && is_below(at, new.at))
            || settled.iter().any(|&label| is_below(label, new.at))
        {
            return;
        }
        if queued.is_none_or(|(excess, _)| new.excess <= excess) {
            *queued = Some((new.excess, new.at));
        }
        self.waiting.push(Reverse(new));
    }
}
