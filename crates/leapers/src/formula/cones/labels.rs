//! Prepares one cone: Dijkstra's algorithm over the moves other than its two edges.
//! See docs/algorithms/leaps-plane.md, "Labels".
//!
//! Coordinates here are divided by the index of the moves' lattice, so that u is (n, 0) and v is
//! (0, n) for a cone of n classes. No move then has a coordinate above the classes of all cones
//! together, and with the limit on labels every number fits `i64`.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use num_integer::Integer;

use crate::error::refuse;
use crate::pages::filled;
use crate::square::Point;
use crate::{Progress, Result, limits};

/// The moves that may be tried for each label of the budget.
pub const TRIES_PER_LABEL: usize = 32;

/// A move other than the cone's edges u and v, with its coordinates A and B.
#[derive(Clone, Copy, Debug)]
pub struct Other {
    pub step: Point,
    pub at: [i64; 2],
}

/// Serves the squares of one class that hold at least so many whole u and v.
#[derive(Clone, Copy, Debug)]
pub struct Label {
    /// The fewest whole u, and whole v.
    pub least: [i64; 2],
    /// The distance, less the whole u and v in the square.
    pub extra: i64,
    /// The index of its `Trail`.
    trail: u32,
}

/// The squares that differ only by whole u and v.
#[derive(Clone, Copy, Debug, Default)]
struct Class {
    /// The remainders of A and B.
    rest: [u32; 2],
    /// Where its labels start and end, the best first.
    labels: [u32; 2],
}

/// The last of a label's other moves, and the label before it. Label 0 has no moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Trail {
    before: u32,
    other: u32,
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
    pub fn new(n: i64, mut others: Vec<Other>, budget: usize, progress: &Progress) -> Result<Self> {
        let spacing = (n / others.iter().fold(n, |gcd, other| gcd.gcd(&other.at[0]))) as u32;
        others.sort_by_key(|&Other { at: [a, b], .. }| (n - a - b, a));
        let mut search = Search::new(n, spacing, &others)?;
        search.run(budget, progress)?;

        let Search { mut kept, settled, .. } = search;
        let trails = settled.iter().map(|label| label.trail).collect();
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
        "the leaps of this piece are too long or too many: its formula is past the limit of {} labels, or of {} moves tried from them",
        limits::LABELS,
        limits::LABELS * TRIES_PER_LABEL
    )
}

/// Numbers the classes from 0. The remainders of A are multiples of n / `spacing`, which leaves
/// just the room for those of B.
#[inline]
fn class_of([a, b]: [u32; 2], spacing: u32) -> usize {
    (a + b / spacing) as usize
}

fn is_below(one: [i64; 2], other: [i64; 2]) -> bool {
    one[0] <= other[0] && one[1] <= other[1]
}

/// A label as the search holds it: a route's coordinates, and its *excess*, which is n times the
/// moves that it has beyond those of u and v alone. The least excess comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    excess: i64,
    at: [i64; 2],
    trail: Trail,
}

struct Search<'a> {
    n: i64,
    spacing: u32,
    /// The least excess comes first.
    others: &'a [Other],
    /// Some order of any route keeps its coordinates from falling below these.
    margins: [i64; 2],
    /// For each class, the settled labels that no other lies below.
    fronts: Vec<Vec<[i64; 2]>>,
    /// For each settled label, the next of its successors that may be new. Queuing them one at a
    /// time keeps the queue short, and most are never needed. A heap for each excess stays in the
    /// processor's cache, where one for all would not.
    waiting: BTreeMap<i64, BinaryHeap<Reverse<Candidate>>>,
    settled: Vec<Candidate>,
    kept: Vec<([u32; 2], Label)>,
    tries: usize,
}

impl<'a> Search<'a> {
    fn new(n: i64, spacing: u32, others: &'a [Other]) -> Result<Self> {
        let margins = [0, 1].map(|i| 2 * others.iter().map(|other| other.at[i]).fold(0, i64::min));
        let fronts = filled(n as usize, Vec::new())?;
        let (waiting, settled, kept) = Default::default();
        Ok(Self { n, spacing, others, margins, fronts, waiting, settled, kept, tries: 0 })
    }

    /// Stops once each class has a label that serves all its squares, or no label is left.
    fn run(&mut self, budget: usize, progress: &Progress) -> Result<()> {
        let mut finished = i64::from(self.settle(Candidate::default())?);
        while let Some(next) = self.pop().filter(|_| finished < self.n) {
            if self.settled.len().max(self.tries / TRIES_PER_LABEL) > budget {
                return over_budget();
            }
            progress.check()?;
            if !self.is_covered(next.at) {
                finished += i64::from(self.settle(next)?);
            }
            self.queue_successor(next.trail.before, next.trail.other + 1)?;
        }
        Ok(())
    }

    fn pop(&mut self) -> Option<Candidate> {
        let mut least = self.waiting.first_entry()?;
        let Reverse(next) = least.get_mut().pop()?;
        if least.get().is_empty() {
            least.remove();
        }
        Some(next)
    }

    fn rest(&self, at: [i64; 2]) -> [u32; 2] {
        at.map(|z| z.rem_euclid(self.n) as u32)
    }

    fn is_covered(&self, at: [i64; 2]) -> bool {
        self.fronts[class_of(self.rest(at), self.spacing)].iter().any(|&label| is_below(label, at))
    }

    /// Adds u and v, which cost no excess, until the coordinates reach `floor`.
    fn raised(&self, at: [i64; 2], floor: [i64; 2]) -> [i64; 2] {
        let raise =
            |z: i64, floor| if z < floor { floor + (z - floor).rem_euclid(self.n) } else { z };
        [raise(at[0], floor[0]), raise(at[1], floor[1])]
    }

    /// Accepts a label, and says whether it finishes its class.
    fn settle(&mut self, label: Candidate) -> Result<bool> {
        self.settled.try_reserve(1)?;
        self.kept.try_reserve(1)?;
        let number = self.settled.len() as u32;
        self.settled.push(label);

        // Outside the cone a label may be new and yet serve no new square inside it.
        let (inside, rest) = (self.raised(label.at, [0, 0]), self.rest(label.at));
        let (is_kept, least) = (!self.is_covered(inside), inside.map(|z| z / self.n));
        if is_kept {
            let extra = (i64::from(rest[0] + rest[1]) + label.excess) / self.n;
            self.kept.push((rest, Label { least, extra, trail: number }));
        }
        let front = &mut self.fronts[class_of(rest, self.spacing)];
        front.retain(|&other| !is_below(label.at, other));
        front.try_reserve(1)?;
        front.push(label.at);
        self.queue_successor(number, 0)?;
        Ok(is_kept && least == [0, 0])
    }

    /// Queues the first successor of a settled label, from move `first` on, that is not covered.
    fn queue_successor(&mut self, before: u32, first: u32) -> Result<()> {
        let Candidate { excess, at: [a, b], .. } = self.settled[before as usize];
        for (other, &Other { at: [da, db], .. }) in (first..).zip(&self.others[first as usize..]) {
            self.tries += 1;
            let at = self.raised([a + da, b + db], self.margins);
            if !self.is_covered(at) {
                let (excess, trail) = (excess + self.n - da - db, Trail { before, other });
                let heap = self.waiting.entry(excess).or_default();
                heap.try_reserve(1)?;
                heap.push(Reverse(Candidate { excess, at, trail }));
                break;
            }
        }
        Ok(())
    }
}
