//! A bounded board's moves as adjacency lists, which a sweep reads at every level.

use super::components::first_steps;
use crate::board::Rect;
use crate::graph::Graph;
use crate::math::lanes::select;
use crate::pages::{filled, reserve, with_room};
use crate::square::Point;
use crate::{Progress, Result};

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
    fn new(graph: &Graph, free: &[bool], progress: &Progress) -> Result<Self> {
        let (bounds, degree) = (graph.board().bounds(), graph.traits().degree as usize);
        let (width, height) = (bounds.width() as u32, bounds.height() as u32);
        let mut ends: Vec<u32> = with_room(free.len() + 1)?;
        let mut squares: Vec<u32> = with_room(free.len() * degree)?;
        ends.push(0);
        // Plain leaps are listed in narrow integers, which is several times quicker.
        let plain_leaps = graph.plain_leaps().filter(|_| graph.board().is_flat());
        let fits = |leap: &&Point| leap.length() < width.max(height).into();
        let fitting = plain_leaps.unwrap_or_default().iter().filter(fits);
        let leaps: Vec<_> = fitting.map(|leap| leap.map(|z| z as i32)).collect();
        for y in 0..height {
            progress.check()?;
            for x in 0..width {
                if !free[(y * width + x) as usize] {
                    // A blocked square has an empty list.
                } else if plain_leaps.is_some() {
                    let (here, first, mut has_move) = (y * width + x, squares.len(), false);
                    squares.resize(first + leaps.len(), here);
                    for (slot, leap) in squares[first..].iter_mut().zip(&leaps) {
                        let (x, y) = (x.wrapping_add_signed(leap.x), y.wrapping_add_signed(leap.y));
                        let there = y.wrapping_mul(width).wrapping_add(x);
                        let there = select((x < width) & (y < height), there, here);
                        *slot = select(free[there as usize], there, here);
                        has_move |= *slot != here;
                    }
                    if !has_move {
                        squares.truncate(first);
                    }
                } else {
                    let from = bounds.min + Point::new(x.into(), y.into());
                    graph.successors(from, |next, _| squares.push(bounds.index(next) as u32));
                }
                ends.push(squares.len() as u32);
            }
        }
        Ok(Self { ends, squares })
    }
}

/// Every move on a board, by its start and by its target.
pub struct Adjacency {
    pub bounds: Rect,
    free: Vec<bool>,
    pub forward: Neighbours,
    /// `None` if the graph is undirected.
    backward: Option<Neighbours>,
    /// Each line is the squares that a ride without a limit passes, from one obstacle to the next.
    /// If there are lines, the lists above hold only the first step of such a ride.
    lines: Neighbours,
}

impl Adjacency {
    pub fn new(graph: &Graph, progress: &Progress) -> Result<Self> {
        let (board, bounds) = (graph.board(), graph.board().bounds());
        let mut free = filled(bounds.area() as usize, true)?;
        if board.has_blocks() {
            free.iter_mut()
                .zip(bounds.points_from(0))
                .for_each(|(free, p)| *free = !board.is_blocked(p));
        }
        let backward = (!graph.traits().undirected)
            .then(|| Neighbours::new(graph.reversed(), &free, progress));
        Ok(Self {
            bounds,
            forward: Neighbours::new(graph, &free, progress)?,
            backward: backward.transpose()?,
            lines: Neighbours { ends: vec![0], squares: Vec::new() },
            free,
        })
    }

    /// The same on a flat board, with the rides that have no limit as lines.
    pub fn with_lines(graph: &Graph, progress: &Progress) -> Result<Self> {
        let bounds = graph.board().bounds();
        let mut all = Self::new(&first_steps(graph, |most| most.is_none())?, progress)?;
        let Self { free, lines, .. } = &mut all;
        let is_free = |square: &Point| bounds.contains(*square) && free[bounds.index(*square)];
        for ride in graph.rides().iter().filter(|ride| ride.most.is_none()) {
            progress.check()?;
            reserve(&mut lines.squares, free.len())?;
            for first in bounds.points_from(0).filter(|p| is_free(p) && !is_free(&(*p - ride.step)))
            {
                let line = std::iter::successors(Some(first), |&p| Some(p + ride.step));
                lines.squares.extend(line.take_while(is_free).map(|p| bounds.index(p) as u32));
                reserve(&mut lines.ends, 1)?;
                lines.ends.push(lines.squares.len() as u32);
            }
        }
        Ok(all)
    }

    pub fn lines(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        (0..self.lines.ends.len() - 1).map(|line| self.lines.of(line))
    }

    pub fn area(&self) -> usize {
        self.free.len()
    }

    pub fn backward(&self) -> &Neighbours {
        self.backward.as_ref().unwrap_or(&self.forward)
    }
}
