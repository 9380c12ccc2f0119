//! The distances between all squares of a small board, found for 32 starts at a time.
//!
//! Each square holds a vector with its distance from each start, and passes it on to the squares
//! one move away until nothing changes. Starts that lie close together reach a square at about
//! the same time, so it passes its vector on a few times, and not once for each start.

mod flat;

use std::collections::VecDeque;
use std::sync::OnceLock;

use crate::graph::Graph;
use crate::math::lanes::Lanes;
use crate::pages::{filled, with_room};
use crate::square::Point;
use crate::{Progress, Result, Square};
pub use flat::CACHED_SQUARES;
use flat::Flat;

/// The starts that are searched together: their distances fill one cache line.
const GROUP: usize = 32;

/// Squares are numbered in bands of this many rows, so that a group is a nearly square patch.
const BAND: usize = 6;

/// The number of a blocked square, and the distance of one that has no route: -1, if signed.
const NONE: u16 = u16::MAX;

type Distances = [u16; GROUP];

#[derive(Debug)]
pub struct AllPairs {
    base: i64,
    size: Square<u64>,
    /// Each square's number, row by row.
    numbers: Vec<u16>,
    /// By number, the squares one move away.
    successors: Vec<Box<[u16]>>,
    /// For each group of starts, once it is asked for, the distances to each square.
    /// Empty if there was no memory for them.
    groups: Vec<OnceLock<Vec<Distances>>>,
    flat: OnceLock<Option<Flat>>,
}

impl AllPairs {
    /// Numbers the squares of a board that has at most 2^15.
    pub fn new(graph: &Graph, progress: &Progress) -> Result<Self> {
        let (board, bounds) = (graph.board(), graph.board().bounds());
        let mut squares: Vec<Point> =
            bounds.points_from(0).filter(|&square| !board.is_blocked(square)).collect();
        squares.sort_by_key(|square| (square.y as usize / BAND, square.x));
        let mut numbers = vec![NONE; bounds.area() as usize];
        for (number, &square) in squares.iter().enumerate() {
            numbers[bounds.index(square)] = number as u16;
        }
        let mut successors = Vec::new();
        for &square in &squares {
            progress.check()?;
            let mut next = with_room(graph.traits().degree as usize)?;
            graph.landings(square, |landing, _| next.push(numbers[bounds.index(landing)]));
            successors.push(next.into());
        }
        Ok(Self {
            base: board.base(),
            size: Square::new(bounds.width() as u64, bounds.height() as u64),
            numbers,
            successors,
            groups: squares.chunks(GROUP).map(|_| OnceLock::new()).collect(),
            flat: OnceLock::new(),
        })
    }

    /// A function that gives a distance, or -1 if there is no route. It gives `None` if an end is
    /// not a free square, or if the search that is due is cancelled or finds no memory.
    ///
    /// It holds its own copies of the fields, so that a loop can keep them in registers.
    #[inline(always)]
    pub fn reader(&self, progress: &Progress) -> impl Fn(Square, Square) -> Option<i64> {
        let (base, size) = (self.base, self.size);
        let (numbers, groups) = (&self.numbers[..], &self.groups[..]);
        let number = move |square: Square| {
            let x = square.x.wrapping_sub(base) as u64;
            let y = square.y.wrapping_sub(base) as u64;
            (x < size.x && y < size.y).then(|| usize::from(numbers[(y * size.x + x) as usize]))
        };
        move |from, to| {
            let (from, to) = (number(from)?, number(to)?);
            let group = match groups.get(from / GROUP)?.get() {
                Some(group) => group,
                None => self.fill(from / GROUP, progress)?,
            };
            Some(group.get(to)?[from % GROUP].cast_signed().into())
        }
    }

    /// The same distances in a form that suits many rows, if the board is tiny.
    pub fn flat(&self) -> Option<&Flat> {
        let size = self.size.map(|side| side as u32);
        let make = || Flat::new(self.base, size, self.reader(Progress::idle())).ok();
        (self.numbers.len() <= CACHED_SQUARES).then(|| self.flat.get_or_init(make).as_ref())?
    }

    #[cold]
    fn fill(&self, group: usize, progress: &Progress) -> Option<&Vec<Distances>> {
        progress.check().ok()?;
        Some(self.groups[group].get_or_init(|| {
            let Ok(mut distances) = filled(self.successors.len(), [NONE; GROUP]) else {
                return Vec::new();
            };
            Lanes::widest().run(
                #[inline(always)]
                || self.search(group, &mut distances),
            );
            distances
        }))
    }

    #[inline(always)]
    fn search(&self, group: usize, distances: &mut [Distances]) {
        let starts = group * GROUP..distances.len().min((group + 1) * GROUP);
        let mut is_queued = vec![false; distances.len()];
        for start in starts.clone() {
            (distances[start][start % GROUP], is_queued[start]) = (0, true);
        }
        let mut queue: VecDeque<_> = starts.collect();
        while let Some(square) = queue.pop_front() {
            is_queued[square] = false;
            let mut offered = distances[square];
            offered.iter_mut().for_each(|moves| *moves = moves.saturating_add(1));
            for next in self.successors[square].iter().map(|&next| usize::from(next)) {
                let mut is_better = false;
                for (known, &offered) in distances[next].iter_mut().zip(&offered) {
                    is_better |= offered < *known;
                    *known = offered.min(*known);
                }
                if is_better & !is_queued[next] {
                    is_queued[next] = true;
                    queue.push_back(next);
                }
            }
        }
    }
}
