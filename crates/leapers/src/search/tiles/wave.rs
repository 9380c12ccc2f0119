//! Breadth-first search, a level at a time, on a frontier of tiles.

use crate::search::tiles::shift::{Shift, around};
use crate::search::tiles::{Tiling, ones};
use crate::square::Point;
use crate::{Progress, Result};

/// Some squares of one tile.
pub type Patch = (usize, u64);

/// A search in progress. It takes 9/8 of a bit for each square of a tile, and one more if traced.
pub struct Wave<'a> {
    pub tiling: &'a Tiling,
    /// The squares at distance `level`.
    pub frontier: Vec<Patch>,
    pub level: u64,
    unseen: Vec<u64>,
    /// Whether a tile has gained a square at the level being built.
    queued: Vec<bool>,
    /// Those tiles, each with its unseen squares as they were before.
    gains: Vec<Patch>,
    /// Bit 1 of each seen square's distance. A leaper's graph is bipartite, so a neighbour is
    /// one nearer or one further, and this bit tells which.
    trace: Option<Vec<u64>>,
}

impl<'a> Wave<'a> {
    /// A search over the `open` squares that has not begun.
    pub fn new(tiling: &'a Tiling, open: Vec<u64>) -> Self {
        let (frontier, gains, queued) = (Vec::new(), Vec::new(), vec![false; tiling.len]);
        Self { tiling, frontier, level: 0, unseen: open, queued, gains, trace: None }
    }

    /// Keeps what `is_at` needs, if `wanted`.
    pub fn traced(self, wanted: bool) -> Self {
        Self { trace: wanted.then(|| vec![0; self.tiling.len]), ..self }
    }

    pub fn starting_at(mut self, source: Point) -> Self {
        self.restart(self.tiling.locate(source));
        self
    }

    /// Makes these squares level 0. What was seen stays seen.
    pub fn restart(&mut self, sources: impl IntoIterator<Item = Patch>) {
        self.level = 0;
        self.frontier.clear();
        self.frontier.extend(sources);
        for &(tile, bits) in &self.frontier {
            self.unseen[tile] &= !bits;
        }
    }

    /// Makes seen squares unseen again.
    pub fn forget(&mut self, (tile, bits): Patch) {
        self.unseen[tile] |= bits;
    }

    /// Those of these open squares that the search has reached.
    pub fn seen(&self, (tile, bits): Patch) -> u64 {
        bits & !self.unseen[tile]
    }

    /// Whether an open square is at `level`, given that it is next to a square at `level` + 1.
    pub fn is_at(&self, p: Point, level: u64) -> bool {
        let (Some((tile, bit)), Some(trace)) = (self.tiling.locate(p), &self.trace) else {
            return false;
        };
        self.seen((tile, bit)) != 0 && (trace[tile] & bit != 0) == (level & 2 != 0)
    }

    pub fn frontier_squares(&self) -> u64 {
        self.frontier.iter().map(|(_, bits)| u64::from(bits.count_ones())).sum()
    }

    /// Moves on one level, and says whether it has any square.
    pub fn advance(&mut self, progress: &Progress) -> Result<bool> {
        const SAMPLE: u64 = 32;
        if self.level % SAMPLE == SAMPLE - 1 {
            progress.advance(SAMPLE * self.frontier_squares())?;
        } else {
            progress.check()?;
        }
        self.spread();
        self.level += 1;
        self.frontier.clear();
        let (unseen, queued) = (&self.unseen[..], &mut self.queued[..]);
        self.frontier.extend(self.gains.drain(..).map(|(tile, before)| {
            queued[tile] = false;
            (tile, before ^ unseen[tile])
        }));
        if let Some(trace) = self.trace.as_mut().filter(|_| self.level & 2 != 0) {
            self.frontier.iter().for_each(|&(tile, bits)| trace[tile] |= bits);
        }
        Ok(!self.frontier.is_empty())
    }

    /// Marks every square one move from the frontier.
    fn spread(&mut self) {
        let Self { tiling, frontier, unseen, queued, gains, .. } = self;
        let (unseen, queued, stride) = (&mut unseen[..], &mut queued[..], tiling.stride);
        // A wave is regular enough for these branches to be predicted. Code without them
        // measured half as fast on an empty board, and no faster with 40% of it blocked.
        let mut land = |unseen: &mut u64, (tile, bits): Patch| {
            if *unseen & bits != 0 {
                if !std::mem::replace(&mut queued[tile], true) {
                    gains.push((tile, *unseen));
                }
                *unseen &= !bits;
            }
        };
        match &tiling.spread {
            &Shift::Near(leaps) => {
                for &(tile, bits) in frontier.iter() {
                    let mut first = tile - stride - 1;
                    for row in around(leaps, bits) {
                        for (column, unseen) in unseen[first..first + 3].iter_mut().enumerate() {
                            land(unseen, (first + column, row[column]));
                        }
                        first += stride;
                    }
                }
            }
            Shift::Far(parts) => {
                for &(tile, bits) in frontier.iter() {
                    for part in parts {
                        let to = tile.wrapping_add_signed(part.offset);
                        land(&mut unseen[to], (to, (bits & part.mask).rotate_left(part.rotation)));
                    }
                }
            }
            Shift::Single(moves) => {
                let size = tiling.frame.size.map(|z| z as usize);
                for &(tile, bits) in frontier.iter() {
                    let (left, bottom) = tiling.corner(tile);
                    for bit in ones(bits) {
                        for &(dx, dy) in moves {
                            let x = (left + bit % 8).wrapping_add_signed(dx);
                            let y = (bottom + bit / 8).wrapping_add_signed(dy);
                            if x < size.x && y < size.y {
                                let to = tiling.at(x, y);
                                land(&mut unseen[to.0], to);
                            }
                        }
                    }
                }
            }
        }
    }
}
