//! A sweep of a small flat board, for leaps that can be taken back.
//!
//! The board is one array with a blocked margin, in which a leap adds a constant to a square's
//! index. So no move is listed, and the vector lanes take neighbouring squares.

use super::sweep::{WeightClass, weight_classes};
use super::{Start, Totals};
use crate::board::Rect;
use crate::graph::Graph;
use crate::math::lanes::{Lanes, select};
use crate::square::Point;
use crate::{Progress, Result};

/// The leaps that are taken in one pass over the board.
const LEAPS: usize = 8;

/// The squares in the widest vector.
const VECTOR: usize = 8;

pub struct Padded {
    bounds: Rect,
    /// The indices that a row takes, and those before the first row.
    stride: usize,
    margin: usize,
    /// Each leap's change of index, plus the margin.
    offsets: Vec<usize>,
    /// From the first row on, all ones for a free square and 0 for any other.
    free: Vec<u64>,
}

impl Padded {
    /// Whether the board is flat, and the piece has only plain leaps that can be taken back.
    pub fn suits(graph: &Graph) -> bool {
        graph.plain_leaps().is_some() && graph.traits().undirected && graph.board().is_flat()
    }

    /// `None` unless this [`suits`](Self::suits) the graph.
    pub fn new(graph: &Graph) -> Option<Self> {
        let (board, bounds) = (graph.board(), graph.board().bounds());
        let fits = |leap: &&Point| leap.x.abs() < bounds.width() && leap.y.abs() < bounds.height();
        let leaps = graph.plain_leaps().filter(|_| Self::suits(graph))?.iter().filter(fits);
        let stride = bounds.width() + leaps.clone().map(|leap| leap.x).max().unwrap_or(0);
        let offsets = leaps.map(|leap| leap.y * stride + leap.x);
        let margin = offsets.clone().max().unwrap_or(0) as usize;
        let offsets = offsets.map(|offset| margin.wrapping_add_signed(offset as isize)).collect();

        let [stride, width, height] = [stride, bounds.width(), bounds.height()].map(|z| z as usize);
        let mut free = vec![0; (stride * (height - 1) + width).next_multiple_of(VECTOR)];
        for (y, row) in (0..).zip(free.chunks_mut(stride).take(height)) {
            row[..width].fill(u64::MAX);
            for (x, free) in (0..).zip(&mut row[..width]).filter(|_| board.has_blocks()) {
                *free = select(board.is_blocked(bounds.min + Point::new(x, y)), 0, u64::MAX);
            }
        }
        Some(Self { bounds, stride, margin, offsets, free })
    }

    /// Their number, by a breadth-first search from each square that none has reached.
    pub fn components(&self) -> u64 {
        let (free, margin) = (&self.free, self.margin);
        let mut unseen = vec![false; free.len() + 2 * margin];
        unseen[margin..].iter_mut().zip(free).for_each(|(unseen, &free)| *unseen = free != 0);
        let (mut queue, mut components) = (vec![0; free.len() + 1], 0);
        for first in 0..free.len() {
            let mut len = usize::from(std::mem::take(&mut unseen[first + margin]));
            (queue[0], components) = (first, components + len as u64);
            let mut next = 0;
            while next < len {
                let square = queue[next];
                // Every neighbour is written, but only a new one is kept. That takes no branch.
                for offset in &self.offsets {
                    queue[len] = (square + offset).wrapping_sub(margin);
                    len += usize::from(std::mem::take(&mut unseen[square + offset]));
                }
                next += 1;
            }
        }
        components
    }

    /// The totals from all these starts. Without `sums`, only the longest distance is found.
    pub fn sweep(&self, starts: &[Start], sums: bool, progress: &Progress) -> Result<Totals> {
        let mut totals = Totals::default();
        for starts in starts.chunks(u64::BITS as usize) {
            progress.check()?;
            totals = totals.merged(Lanes::widest().run(
                #[inline(always)]
                || self.sweep_word(starts, sums),
            ));
        }
        Ok(totals)
    }

    /// Each square holds a bit for each start that reaches it.
    #[inline(always)]
    fn sweep_word(&self, starts: &[Start], sums: bool) -> Totals {
        let len = self.free.len() + 2 * self.margin;
        let mut all = vec![0_u64; 3 * len];
        let classes = if sums { weight_classes::<1>(starts) } else { Vec::new() };
        // Three levels take turns in this memory, so that the last change can still be seen at the end.
        let (mut before, rest) = all.split_at_mut(len);
        let (mut now, mut next) = rest.split_at_mut(len);
        for (bit, start) in starts.iter().enumerate() {
            let index = self.margin + self.index(start.square);
            (before[index], now[index], next[index]) = (1 << bit, 1 << bit, 1 << bit);
        }
        let (mut totals, mut level) = (Totals::default(), 0);
        while self.spread(now, next) {
            (before, now, next, level) = (now, next, before, level + 1);
            for &WeightClass { weight, members: [members] } in &classes {
                let count =
                    |(now, before): (&u64, &u64)| u64::from((now & !before & members).count_ones());
                totals.add(weight * now.iter().zip(&*before).map(count).sum::<u64>(), level);
            }
        }
        let last = now.iter().zip(&*before).rposition(|(now, before)| now != before);
        totals.offer(level, || match last {
            Some(at) => (
                starts[(now[at] ^ before[at]).trailing_zeros() as usize].square,
                self.square(at - self.margin),
            ),
            None => (starts[0].square, starts[0].square),
        });
        totals
    }

    /// Makes `next` the level after `now`, and says whether any bit is new. `next` holds an older
    /// level, which has the starts; every other square of the new level is one leap from `now`.
    #[inline(always)]
    fn spread(&self, now: &[u64], next: &mut [u64]) -> bool {
        let (len, mut gained) = (self.free.len(), 0);
        let (free, known) = (&self.free[..len], &now[self.margin..][..len]);
        let next = &mut next[self.margin..][..len];
        for offsets in self.offsets.chunks(LEAPS) {
            let mut sources = [known; LEAPS];
            for (source, &offset) in sources.iter_mut().zip(offsets) {
                *source = &now[offset..];
            }
            let [a, b, c, d, e, f, g, h] = sources;
            let (a, b, c, d) = (&a[..len], &b[..len], &c[..len], &d[..len]);
            let (e, f, g, h) = (&e[..len], &f[..len], &g[..len], &h[..len]);
            for i in 0..len {
                next[i] |= (a[i] | b[i] | c[i] | d[i] | e[i] | f[i] | g[i] | h[i]) & free[i];
                gained |= next[i] & !known[i];
            }
        }
        gained != 0
    }

    fn index(&self, square: Point) -> usize {
        let local = (square - self.bounds.min).map(|z| z as usize);
        local.y * self.stride + local.x
    }

    fn square(&self, index: usize) -> Point {
        self.bounds.min + Point::new((index % self.stride) as i128, (index / self.stride) as i128)
    }
}
