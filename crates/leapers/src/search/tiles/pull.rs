//! Leaps, a tile at a time: each tile near the frontier asks which of its squares are one leap
//! from a square already seen. Leaps that cross a wrapping edge are left to `step`.

use std::sync::OnceLock;

use super::bitmap::{Bitmap, Offset, Tile, WORDS};
use super::frame::{Frame, Shift};
use super::frontier::{Candidates, Frontier, UNCHECKED};
use crate::graph::{Graph, Lists};
use crate::{Progress, Result};

#[derive(Debug)]
pub struct Pulls {
    /// For each leap, the way from where it lands back to its start. Two that shift a word's bits
    /// alike make a pair, and are shifted together. One with no partner is paired with itself.
    leaps: Vec<[Offset; 2]>,
    lame: Vec<LamePull>,
    /// Prepared when first needed, which on a small board is never.
    neighbours: OnceLock<Vec<Neighbour>>,
}

/// A lame leap, measured from where it lands.
#[derive(Debug)]
struct LamePull {
    start: Offset,
    path: Vec<Offset>,
}

/// A tile in which leaps may land.
#[derive(Debug)]
struct Neighbour {
    /// How far on it lies from the tile that they leave.
    tiles: isize,
    /// The squares that have such a leap.
    starts: Tile,
}

/// Keeps the compiler from giving each turn of a loop a vector lane, which would take gathers.
/// The lanes are for the words of a tile.
#[inline(always)]
fn keep_loop() {
    std::hint::black_box(());
}

impl Pulls {
    pub fn new(graph: &Graph, frame: &Frame) -> Self {
        let fitting = |step| Some(frame.shift(step)).filter(|&shift| frame.fits(shift));
        let Lists { leaps: steps, lame, rides: _ } = graph.lists();
        let mut leaps = Vec::with_capacity(steps.len());
        leaps.extend(steps.iter().filter_map(|&step| Some(frame.offset(-fitting(step)?))));
        leaps.sort_unstable_by_key(|leap| leap.shift);
        let mut pairs = Vec::with_capacity(leaps.len());
        for alike in leaps.chunk_by(|one, other| one.shift == other.shift) {
            pairs.extend(alike.chunks(2).map(|pair| [pair[0], pair[pair.len() - 1]]));
        }
        let lame = lame.iter().filter_map(|lame| {
            let step: Shift = fitting(lame.step)?;
            let path = lame.path.iter().map(|&passed| frame.offset(frame.shift(passed) - step));
            Some(LamePull { start: frame.offset(-step), path: path.collect() })
        });
        Self { leaps: pairs, lame: lame.collect(), neighbours: OnceLock::new() }
    }

    /// Lists the tiles in which a leap from the frontier may land.
    #[inline(always)]
    pub fn nominate(
        &self,
        frame: &Frame,
        frontier: &Frontier,
        candidates: &mut Candidates,
        progress: &Progress,
    ) -> Result<()> {
        if self.leaps.is_empty() && self.lame.is_empty() {
            return Ok(());
        }
        let mut nominator = candidates.nominator();
        // Finding a patch's neighbours takes about as long as pulling two tiles, so a frontier
        // on half the tiles pulls them all.
        if 2 * frontier.patches.len() >= frame.tiles - 2 {
            (1..frame.tiles - 1).for_each(|tile| nominator.add(tile));
            return Ok(());
        }
        let neighbours = &self.neighbours.get_or_init(|| self.find_neighbours())[..];
        for entry in 0..frontier.entries() {
            if entry % UNCHECKED == 0 {
                progress.check()?;
            }
            let patch = frontier.patch(frame, entry);
            for neighbour in neighbours {
                let tile = (patch.tile as usize).wrapping_add_signed(neighbour.tiles);
                nominator.add_if(tile, || (patch.bits & neighbour.starts).any());
            }
        }
        Ok(())
    }

    /// The squares of a tile that are one leap from a `seen` one, open or not.
    #[inline(always)]
    pub fn landings(&self, tile: u32, seen: &[u32], open: &[u32]) -> Tile {
        let mut landings = Tile::EMPTY;
        for pair in &self.leaps {
            landings = landings | seen.shifted(tile, pair);
            keep_loop();
        }
        for LamePull { start, path } in &self.lame {
            let mut clear = seen.shifted(tile, &[*start]);
            for &passed in path {
                clear = clear & open.shifted(tile, &[passed]);
                keep_loop();
            }
            landings = landings | clear;
        }
        landings
    }

    /// A leap takes a tile's squares to two runs of words, and each run lies in up to two tiles.
    fn find_neighbours(&self) -> Vec<Neighbour> {
        let mut all = Vec::new();
        for back in self.leaps.iter().flatten().chain(self.lame.iter().map(|lame| &lame.start)) {
            for (words, columns) in [(-back.near, back.high), (-back.far, !back.high)] {
                let tiles = words.div_euclid(WORDS as isize);
                let split = WORDS - words.rem_euclid(WORDS as isize) as usize;
                let early = Tile::from_fn(|word| if word < split { columns } else { 0 });
                let late = Tile::from_fn(|word| if word < split { 0 } else { columns });
                all.push(Neighbour { tiles, starts: early });
                all.push(Neighbour { tiles: tiles + 1, starts: late });
            }
        }
        all.retain(|neighbour| neighbour.starts.any());
        all.sort_unstable_by_key(|neighbour| neighbour.tiles);
        all.dedup_by(|next, kept| {
            if next.tiles == kept.tiles {
                kept.starts = kept.starts | next.starts;
            }
            next.tiles == kept.tiles
        });
        all
    }
}
