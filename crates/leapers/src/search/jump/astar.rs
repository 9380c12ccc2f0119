//! A* over the stops of a prepared board, with a bucket for each estimate.

use super::runs::LONGEST_RUN;
use super::turns::{MOVES, MoveSet, Turns};
use super::{Cell, Way, landmarks};
use crate::math::lanes::Lanes;
use crate::pages::{Pages, reserve};
use crate::{Result, Square};

/// A run raises the estimate by at most twice its length, so the buckets can be used in a ring.
const BUCKETS: usize = 2 * (LONGEST_RUN as usize + 1);

/// A distance fits 24 bits. The search gives up before one might not.
const FARTHEST: u32 = (1 << 24) - 1;

/// One thread's working space, which is clean between queries.
#[derive(Debug)]
pub struct Search {
    /// The best `Visit` of each cell, or 0.
    best: Pages<u32>,
    /// Every entry of this query. Entry 0 stands for none.
    entries: Vec<Entry>,
    lanes: Lanes,
}

/// A distance from the start with a set of moves, packed so that a better visit is greater:
/// one that is nearer, or as near and with more moves to try.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
struct Visit(u32);

impl Visit {
    #[inline(always)]
    fn new(distance: u32, moves: MoveSet) -> Self {
        Self((FARTHEST - distance) << MOVES | u32::from(moves))
    }

    #[inline(always)]
    fn distance(self) -> u32 {
        FARTHEST - (self.0 >> MOVES)
    }

    #[inline(always)]
    fn moves(self) -> MoveSet {
        self.0 as MoveSet
    }
}

/// A stop in the open list, with the moves that are still to be tried from it.
#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    cell: u32,
    visit: Visit,
    /// From here to the target.
    way: Square<i32>,
    /// The entry under this one in its bucket.
    under: u32,
}

impl Search {
    pub fn new(cells: usize) -> Result<Self> {
        Ok(Self { best: Pages::new(cells)?, entries: Vec::new(), lanes: Lanes::widest() })
    }

    /// The distance between two cells of one component, the second being `way` from the first.
    /// `None` if the budget runs out.
    pub fn distance(
        &mut self,
        turns: &Turns,
        cells: &[Cell],
        [mut start, mut target]: [usize; 2],
        mut way: Square<i32>,
        budget: &mut u64,
    ) -> Result<Option<u32>> {
        // A landmark beyond the target shows each side turning to be a detour. One behind the
        // start makes all look equally good.
        if landmarks::lies_beyond_first(&cells[start][0], &cells[target][0]) {
            (start, target, way) = (target, start, -way);
        }
        let visit = Visit::new(0, MoveSet::MAX >> (MOVES - turns.count));
        self.entries.extend([Entry::default(), Entry { cell: start as u32, visit, way, under: 0 }]);
        self.best[start] = visit.0;
        let distance = self.lanes.run(
            #[inline(always)]
            || self.search(turns, cells, target, budget),
        );
        let best = &mut self.best[..];
        self.entries.drain(..).for_each(|entry| best[entry.cell as usize] = 0);
        distance
    }

    #[inline(always)]
    fn search(
        &mut self,
        turns: &Turns,
        cells: &[Cell],
        target: usize,
        budget: &mut u64,
    ) -> Result<Option<u32>> {
        let (best, entries) = (&mut self.best[..cells.len()], &mut self.entries);
        let (goal, has_diagonals) = (cells[target][0], turns.has_diagonals);
        let bound = |cell: &Cell, way: Square<i32>| {
            let Square { x, y } = way.map(i32::unsigned_abs);
            let in_the_open = if has_diagonals { x.max(y) } else { x + y };
            in_the_open.max(landmarks::bound(&cell[0], &goal).into())
        };
        // No route is shorter than `estimate`, unless one has been found.
        let mut estimate = bound(&cells[entries[1].cell as usize], entries[1].way);
        let mut buckets = [0u32; BUCKETS];
        buckets[estimate as usize % BUCKETS] = 1;
        while estimate < Visit(best[target]).distance() {
            if estimate >= FARTHEST - BUCKETS as u32 || *budget == 0 {
                return Ok(None);
            }
            let bucket = &mut buckets[estimate as usize % BUCKETS];
            if *bucket == 0 {
                estimate += 1;
                continue;
            }
            let Entry { cell: here, visit, way, under } = entries[*bucket as usize];
            *bucket = under;
            if Visit(best[here as usize]).distance() < visit.distance() {
                continue;
            }
            *budget -= 1;
            reserve(entries, MOVES)?;
            // The earliest move goes into its bucket last, and so is tried first.
            let (cell, mut untried) = (&cells[here as usize], visit.moves());
            while untried != 0 {
                let one = untried.ilog2() as usize;
                untried ^= 1 << one;
                let (heading, run) = (&turns.headings[one], i32::from(Way::of(cell, one).run));
                let to_aim = heading.moves_to_aim(way);
                let stops_to_aim = (to_aim.wrapping_sub(1) as u32) < run.unsigned_abs();
                let length = if stops_to_aim { to_aim } else { run };
                if length <= 0 {
                    continue;
                }
                let there = (here as usize).wrapping_add_signed(heading.offset * length as isize);
                let (distance, known) = (visit.distance() + length as u32, Visit(best[there]));
                // An equally short arrival by another move may allow other moves after it.
                let tried = if known.distance() == distance { known.moves() } else { 0 };
                let next = Way::of(&cells[there], one).next;
                if Visit::new(distance, tried | next) <= known {
                    continue;
                }
                best[there] = Visit::new(distance, tried | next).0;
                let (visit, way) =
                    (Visit::new(distance, next & !tried), way - heading.step * length);
                let bucket =
                    &mut buckets[(distance + bound(&cells[there], way)) as usize % BUCKETS];
                let under = std::mem::replace(bucket, entries.len() as u32);
                entries.push(Entry { cell: there as u32, visit, way, under });
            }
        }
        Ok(Some(Visit(best[target]).distance()))
    }
}
