//! Many distances on one large grid, by A* with landmarks. See docs/algorithms/batches.md.
//!
//! A landmark is a square whose distance to every other is kept. No route between two squares is
//! shorter than the difference of their distances from it.

mod cells;
mod hunt;

use std::sync::{Mutex, PoisonError};

pub use cells::Cells;
use cells::Step;
use hunt::{Guide, Hunt};

use crate::graph::Graph;
use crate::pages::Pages;
use crate::square::Point;
use crate::{Progress, Result};

/// In `parts`: a blocked square or the margin, and a free square that has no part yet.
const BLOCKED: u32 = 0;
const UNSORTED: u32 = u32::MAX;

/// A field is cut off here. Neighbours still differ by at most 1, so its bounds stay true.
const FARTHEST: u16 = u16::MAX - 1;
const UNSEEN: u16 = u16::MAX;

#[derive(Debug)]
pub struct Landmarks {
    cells: Cells,
    /// The moves forwards, and backwards.
    steps: [Vec<Step>; 2],
    /// Each cell's part of the board, from 1. No move leads from one part to another.
    parts: Pages<u32>,
    /// One field after another, in one array so that it gets huge pages. Each holds the distances
    /// from one landmark in every part, moving either way.
    fields: Pages<u16>,
    /// A lower bound for each gap between two squares, by |y| and then |x|.
    by_gap: Pages<u16>,
    /// Working space, for as many threads as have asked at once.
    idle: Mutex<Vec<Hunt>>,
}

impl Landmarks {
    /// The bytes that a cell takes beside its fields, with one thread's working space.
    pub const CELL_BYTES: u64 = 10;

    /// Places `count` landmarks, each as far as can be from those before it. The graph must suit
    /// `Cells`, and no route may have fewer moves than `bound` of the sizes of its gaps in x and y.
    pub fn new(
        graph: &Graph,
        count: usize,
        bound: impl Fn(Point) -> i128,
        progress: &Progress,
    ) -> Result<Self> {
        let cells = Cells::new(graph);
        let (mut parts, mut by_gap) =
            (Pages::new(cells.len)?, Pages::new(cells.bounds.area() as usize)?);
        for (square, least) in cells.bounds.points_from(0).zip(by_gap.iter_mut()) {
            progress.check()?;
            *least = bound(square - cells.bounds.min).min(FARTHEST.into()) as u16;
            if !graph.board().is_blocked(square) {
                parts[cells.index(square)] = UNSORTED;
            }
        }
        let steps = [cells.steps(graph), cells.steps(graph.reversed())];
        let ways = if graph.traits().undirected { &steps[..1] } else { &steps };
        let fields = place(&mut parts, ways, count, progress)?;
        Ok(Self { cells, steps, parts, fields, by_gap, idle: Mutex::default() })
    }

    /// The distance between two free squares, or -1 if there is no route. `None` if that takes
    /// more than `budget` squares, from which those visited are taken.
    pub fn distance(&self, from: Point, to: Point, budget: &mut u64) -> Result<Option<i64>> {
        let ends = [from, to].map(|square| self.cells.index(square));
        if self.parts[ends[0]] != self.parts[ends[1]] {
            return Ok(Some(-1));
        }
        // The landmarks most nearly behind each end do about as well as all of them together.
        let rise = |field: &&[u16]| i32::from(field[ends[1]]) - i32::from(field[ends[0]]);
        let fields = self.fields.chunks(self.cells.len);
        let behind = [fields.clone().max_by_key(rise), fields.min_by_key(rise)];
        let [Some(behind_start), Some(behind_target)] = behind else { return Ok(None) };
        let guide = Guide {
            steps: &self.steps,
            parts: &self.parts,
            behind: [behind_start, behind_target],
            by_gap: &self.by_gap,
            width: self.cells.bounds.width() as usize,
            ends,
            gap: (to - from).map(|z| z as i32),
        };
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let mut hunt = spare.map_or_else(|| Hunt::new(&self.parts), Ok)?;
        let distance = hunt.run(&guide, budget);
        idle().push(hunt);
        Ok(distance)
    }
}

/// Sorts the free squares into parts, and returns the landmarks' fields.
fn place(
    parts: &mut [u32],
    ways: &[Vec<Step>],
    count: usize,
    progress: &Progress,
) -> Result<Pages<u16>> {
    let mut flood = Flood { ways, queue: Pages::new(parts.len() + 1)?, progress };
    // The distance to the nearest landmark; at first, to any one square of the part.
    let (mut nearest, mut part_count) = (Pages::new(parts.len())?, 0);
    clear(&mut nearest, parts);
    for cell in 0..parts.len() {
        if parts[cell] == UNSORTED {
            part_count += 1;
            let reached = flood.run(&[cell as u32], parts, &mut nearest)?;
            reached.iter().for_each(|&cell| parts[cell as usize] = part_count);
        }
    }
    let mut fields = Pages::new(count * parts.len())?;
    for (number, field) in fields.chunks_mut(parts.len()).enumerate() {
        clear(field, parts);
        flood.run(&farthest(parts, part_count, &nearest)?, parts, field)?;
        if number == 0 {
            nearest.fill(UNSEEN);
        }
        nearest.iter_mut().zip(field).for_each(|(least, &mut moves)| *least = moves.min(*least));
    }
    Ok(fields)
}

/// Makes a field `UNSEEN` on the free squares, and 0 elsewhere.
fn clear(field: &mut [u16], parts: &[u32]) {
    for (moves, &part) in field.iter_mut().zip(parts) {
        *moves = if part == BLOCKED { 0 } else { UNSEEN };
    }
}

/// For each part, a cell where the field is largest.
fn farthest(parts: &[u32], part_count: u32, field: &[u16]) -> Result<Pages<u32>> {
    let mut cells = Pages::new(part_count as usize)?;
    let mut most = Pages::<u16>::new(part_count as usize + 1)?;
    for (cell, (&part, &moves)) in parts.iter().zip(field).enumerate() {
        if moves >= most[part as usize] && part != BLOCKED {
            (most[part as usize], cells[part as usize - 1]) = (moves + 1, cell as u32);
        }
    }
    Ok(cells)
}

/// Breadth-first search that may play each move either way.
struct Flood<'a> {
    ways: &'a [Vec<Step>],
    queue: Pages<u32>,
    progress: &'a Progress,
}

impl Flood<'_> {
    /// Fills in the unseen cells that `sources` reach, and returns them.
    fn run(&mut self, sources: &[u32], parts: &[u32], field: &mut [u16]) -> Result<&[u32]> {
        let queue = &mut *self.queue;
        queue[..sources.len()].copy_from_slice(sources);
        sources.iter().for_each(|&cell| field[cell as usize] = 0);
        let (mut level, mut moves) = (0..sources.len(), 0);
        while !level.is_empty() {
            self.progress.check()?;
            moves = FARTHEST.min(moves + 1);
            let mut end = level.end;
            for step in self.ways.iter().flatten() {
                for index in level.clone() {
                    let cell = queue[index] as usize;
                    let next = step.landing(cell);
                    if field[next] == UNSEEN && step.passes(cell, |on| parts[on] != BLOCKED) {
                        (field[next], queue[end]) = (moves, next as u32);
                        end += 1;
                    }
                }
            }
            level = level.end..end;
        }
        Ok(&queue[..level.end])
    }
}
