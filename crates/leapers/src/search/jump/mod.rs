//! Many distances on one grid, by jump point search with landmarks. See docs/algorithms/search.md.
//!
//! Open ground has many equally short routes, and this search follows only one of them: `turns`
//! derives from the piece's moves where that one can turn. `runs` stores, for each square and
//! move, how far it is to the next such place. `astar` searches over those stops alone, with the
//! bound that `landmarks` gives.

mod astar;
mod landmarks;
mod runs;
#[cfg(test)]
mod tests;
mod turns;

use std::sync::{Mutex, PoisonError};

use astar::Search;
use landmarks::LANDMARKS;
use turns::{MOVES, MoveSet, Turns};

use super::tiles::Tiling;
use crate::Square;
use crate::board::Rect;
use crate::graph::Graph;
use crate::pages::Pages;
use crate::square::Point;
use crate::{Progress, Result};

/// A board that is prepared for one piece. Any number of threads may ask it at once.
#[derive(Debug)]
pub struct Jumps {
    layout: Layout,
    turns: Turns,
    cells: Pages<Cell>,
    /// Each cell's component, from 1.
    components: Pages<u32>,
    /// Working space, for as many threads as have asked at once.
    idle: Mutex<Vec<Search>>,
}

/// Numbers the squares of the board, and of a blocked margin round it, row by row. A move then
/// adds a constant to a square's number.
#[derive(Clone, Copy, Debug)]
struct Layout(Rect);

/// All that the search reads of one square, in half a cache line, since waiting for memory is its
/// main cost. The first half holds the distances from the landmarks, modulo 2^16. The second holds
/// a [`Way`] for each move.
type Cell = [[u16; 8]; 2];
const _: () = assert!(LANDMARKS == 8 && MOVES == 8);

/// What a square knows of one move.
#[derive(Clone, Copy)]
struct Way {
    /// The move's run from this square, as `runs` measures it.
    run: i8,
    /// The moves that may follow it, when it has led to this square.
    next: MoveSet,
}

impl Way {
    #[inline(always)]
    fn packed(self) -> u16 {
        u16::from_le_bytes([self.run as u8, self.next])
    }

    #[inline(always)]
    fn of(cell: &Cell, one: usize) -> Self {
        let [run, next] = cell[1][one].to_le_bytes();
        Self { run: run as i8, next }
    }
}

impl Layout {
    fn of(graph: &Graph) -> Self {
        Self(graph.board().bounds().grown(1, Rect::ENDLESS))
    }

    fn offset(self, step: Square<i32>) -> isize {
        step.y as isize * self.0.width() as isize + step.x as isize
    }
}

impl Jumps {
    /// Whether the search can serve this graph: a flat, bounded board, and a piece whose every move
    /// goes to one of the eight neighbours and can be taken back. Longer leaps gain nothing here.
    pub fn suits(graph: &Graph) -> bool {
        let (board, traits) = (graph.board(), graph.traits());
        // Every number of a square, and every sum that `turns` makes of coordinates, fits 32 bits.
        let is_bounded = board.shape().size().is_some() && Layout::of(graph).0.area() < 1 << 30;
        board.is_flat()
            && is_bounded
            && traits.undirected
            && traits.longest == 1
            && graph.rides().is_empty()
    }

    /// The memory that is kept for a graph that suits, with one thread's working space. While the
    /// board is being prepared, it takes two thirds more.
    pub fn bytes(graph: &Graph) -> u64 {
        Layout::of(graph).0.area() * (size_of::<Cell>() + 2 * size_of::<u32>()) as u64
    }

    /// The graph must suit.
    pub fn new(graph: &Graph, progress: &Progress) -> Result<Self> {
        let layout = Layout::of(graph);
        let (turns, tiling) =
            (Turns::new(graph, layout), Tiling::whole(graph, graph.board().bounds())?);
        let surroundings = turns::surroundings(&tiling, layout)?;
        let runs = runs::measure(&turns, &surroundings, progress)?;
        let (components, candidates) = landmarks::components(&turns, &surroundings, progress)?;
        let fields = landmarks::fields(&tiling, layout, candidates, progress)?;

        let mut cells = Pages::<Cell>::new(surroundings.len())?;
        let fields: [&[u16]; LANDMARKS] = std::array::from_fn(|landmark| &fields[landmark][..]);
        let runs: Vec<&[i8]> = runs.chunks(surroundings.len()).collect();
        for (index, (cell, &around)) in cells.iter_mut().zip(surroundings.iter()).enumerate() {
            if around == 0 {
                continue;
            }
            let [distances, ways] = cell;
            for (distance, field) in distances.iter_mut().zip(&fields) {
                *distance = field[index];
            }
            for ((way, runs), &next) in ways.iter_mut().zip(&runs).zip(turns.next(around)) {
                *way = Way { run: runs[index], next }.packed();
            }
        }
        Ok(Self { layout, turns, cells, components, idle: Mutex::default() })
    }

    /// The distance between two free squares, or -1 if there is no route. `None` if that takes
    /// more than `budget` stops, from which those visited are taken.
    pub fn distance(&self, from: Point, to: Point, budget: &mut u64) -> Result<Option<i64>> {
        let [start, target] = [from, to].map(|square| self.layout.0.index(square));
        if start == target {
            return Ok(Some(0));
        }
        if self.components[start] != self.components[target] || self.components[start] == 0 {
            return Ok(Some(-1));
        }
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let mut search = spare.map_or_else(|| Search::new(self.cells.len()), Ok)?;
        let way = (to - from).map(|z| z as i32);
        let distance = search.distance(&self.turns, &self.cells, [start, target], way, budget)?;
        idle().push(search);
        Ok(distance.map(i64::from))
    }
}
