//! A bounded board's moves as adjacency lists, which a sweep reads at every level.

use super::Terrain;
use crate::Result;
use crate::board::Rect;
use crate::pages::{filled, reserve, with_room};
use crate::search::tiles::Direction;
use crate::square::Point;

/// The squares one move from each square. Squares are numbered row by row. A list may also hold
/// its own square, to give the lists one length, which the processor can then predict.
pub struct Neighbours {
    ends: Vec<u32>,
    squares: Vec<u32>,
}

impl Neighbours {
    #[inline(always)]
    pub fn of(&self, square: usize) -> &[u32] {
        &self.squares[self.ends[square] as usize..self.ends[square + 1] as usize]
    }

    /// The board's squares times the graph's degree must fit `u32`.
    fn new(terrain: &Terrain, direction: Direction, has_lines: bool) -> Result<Self> {
        let Terrain { graph, tiling, progress, .. } = terrain;
        let (area, degree) = (tiling.area() as u32, graph.traits().degree as usize);
        let (mut ends, mut squares) = (with_room(area as usize + 1)?, Vec::new());
        ends.push(0);
        for (here, spot) in (0..area).map(|number| (number, terrain.spot(number))) {
            progress.check()?;
            let first = squares.len();
            if tiling.is_open(spot) {
                reserve(&mut squares, degree)?;
                tiling.for_each_landing(direction, spot, |landing| {
                    squares.push(terrain.number(landing.spot));
                    !(has_lines && landing.is_endless)
                });
            }
            if squares.len() > first && graph.plain_leaps().is_some() {
                squares.resize(first + degree, here);
            }
            ends.push(squares.len() as u32);
        }
        Ok(Self { ends, squares })
    }

    /// The lines of the rides that have no limit.
    fn lines(terrain: &Terrain) -> Result<Self> {
        let (graph, bounds) = (terrain.graph, terrain.graph.board().bounds());
        let (mut ends, mut squares) = (vec![0], Vec::new());
        for ride in graph.rides().iter().filter(|ride| ride.most.is_none()) {
            terrain.progress.check()?;
            let mut is_listed = filled(bounds.area() as usize, false)?;
            let free = || terrain.free_squares().map(|number| terrain.square(number));
            let begins_line = |&square: &Point| graph.landing(square, -ride.step).is_none();
            // The squares that are left after the lines with a beginning lie on closed ones.
            for first in free().filter(begins_line).chain(free()) {
                let (start, mut next) = (squares.len(), Some(first));
                while let Some(square) = next
                    && !std::mem::replace(&mut is_listed[bounds.index(square)], true)
                {
                    reserve(&mut squares, 1)?;
                    squares.push(bounds.index(square) as u32);
                    next = graph.landing(square, ride.step);
                }
                let length = squares.len() - start;
                if length > 0 {
                    if next.is_some() {
                        reserve(&mut squares, length)?;
                        squares.extend_from_within(start..);
                    }
                    reserve(&mut ends, 1)?;
                    ends.push(squares.len() as u32);
                }
            }
        }
        Ok(Self { ends, squares })
    }
}

/// Every move on a board, by its start and by its target.
pub struct Adjacency {
    pub bounds: Rect,
    pub forward: Neighbours,
    /// `None` if the graph is undirected.
    backward: Option<Neighbours>,
    /// Each line is the squares that a ride without a limit passes, from one obstacle to the next.
    /// A closed line is listed twice round.
    /// If there are lines, the lists above hold only the first step of such a ride.
    lines: Neighbours,
}

impl Adjacency {
    /// Without `has_lines`, every ride is listed landing by landing.
    pub fn new(terrain: &Terrain, has_lines: bool) -> Result<Self> {
        let lists = |direction| Neighbours::new(terrain, direction, has_lines);
        let is_directed = !terrain.graph.traits().undirected;
        Ok(Self {
            bounds: terrain.graph.board().bounds(),
            forward: lists(Direction::Forward)?,
            backward: is_directed.then(|| lists(Direction::Backward)).transpose()?,
            lines: match has_lines {
                true => Neighbours::lines(terrain)?,
                false => Neighbours { ends: vec![0], squares: Vec::new() },
            },
        })
    }

    pub fn lines(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        (0..self.lines.ends.len() - 1).map(|line| self.lines.of(line))
    }

    pub fn area(&self) -> usize {
        self.forward.ends.len() - 1
    }

    pub fn backward(&self) -> &Neighbours {
        self.backward.as_ref().unwrap_or(&self.forward)
    }
}
