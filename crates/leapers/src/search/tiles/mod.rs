//! Breadth-first search on bitmaps of a region. See docs/algorithms/search.md.
//!
//! A [`Tiling`] prepares a graph's region once, and any number of [`Wave`]s then spread over it.
//!
//! | Modules | Job |
//! |---|---|
//! | `bitmap`, `frame`, `open` | The layout of squares in words and tiles, and which are open |
//! | `wave`, `frontier` | The search, and its newest level |
//! | `pull`, `ride` | How a level spreads by tiles: its leaps, and its rides |
//! | `step`, `step_rides` | How it spreads by a queue, for a piece without rides and with them |
//! | `leap`, `landings` | One leap from one square, and all moves from it |
//! | `levels`, `field`, `descent` | The distances found, and the maps and routes read from them |

mod bitmap;
mod descent;
mod field;
mod frame;
mod frontier;
mod landings;
mod leap;
mod levels;
mod open;
mod pull;
mod ride;
mod step;
mod step_rides;
#[cfg(test)]
pub mod tests;
mod wave;

pub use descent::{Descent, Trail};
pub use frame::Spot;
pub use landings::Landing;
pub use wave::{Direction, Halt, Record, Wave};

use num_integer::Integer;

use crate::board::{Rect, Sublattice};
use crate::graph::Graph;
use crate::math::lanes::Lanes;
use crate::pages::Pages;
use crate::square::Point;
use crate::{Progress, Result};
use bitmap::{Bitmap, Patch};
use frame::Frame;
use landings::Landings;
use pull::Pulls;
use step::Steps;

/// A region of a board with a piece's moves on it, ready for waves. No move leaves the region.
#[derive(Debug)]
pub struct Tiling {
    frame: Frame,
    /// The squares that a piece may land on.
    open: Pages<u32>,
    /// The squares from which a leap may cross a wrapping edge, if one can.
    seam: Option<Pages<u32>>,
    forward: Spread,
    /// `None` if the graph is undirected.
    backward: Option<Spread>,
    lanes: Lanes,
}

/// A graph's moves, in the form that each way of spreading a wave needs.
#[derive(Debug)]
struct Spread {
    pulls: Pulls,
    steps: Steps,
    landings: Landings,
}

/// Some of a tiling's squares, as a bitmap.
pub struct Squares(Pages<u32>);

impl Tiling {
    /// Covers only the squares that a common factor of the moves leaves in reach of `sources`.
    pub fn new(graph: &Graph, region: Rect, sources: &[Point]) -> Result<Self> {
        Self::over(graph, lattice(graph, region, sources))
    }

    /// Covers every square of the region.
    pub fn whole(graph: &Graph, region: Rect) -> Result<Self> {
        Self::over(graph, Sublattice::new(region, 1, region.min))
    }

    fn over(graph: &Graph, lattice: Sublattice) -> Result<Self> {
        let (frame, lanes) = (Frame::new(graph, lattice)?, Lanes::widest());
        let spread = |graph| Spread {
            pulls: Pulls::new(graph, &frame),
            steps: Steps::new(graph, &frame),
            landings: Landings::new(graph, &frame),
        };
        Ok(Self {
            open: open::squares(graph.board(), &frame, lanes)?,
            seam: open::seam(graph, &frame)?,
            forward: spread(graph),
            backward: (!graph.traits().undirected).then(|| spread(graph.reversed())),
            frame,
            lanes,
        })
    }

    /// The number of squares covered, blocked ones included.
    pub fn area(&self) -> u64 {
        self.frame.lattice.area()
    }

    /// `None` if the square is not covered.
    #[inline]
    pub fn spot(&self, square: Point) -> Option<Spot> {
        self.frame.spot(square)
    }

    #[inline]
    pub fn square(&self, spot: Spot) -> Point {
        self.frame.square(spot)
    }

    #[inline]
    pub fn is_open(&self, spot: Spot) -> bool {
        self.open.has(self.frame.place(spot))
    }

    /// See [`Landings::for_each`]. With `Direction::Backward` the moves are turned round.
    #[inline(always)]
    pub fn for_each_landing<'a>(
        &'a self,
        direction: Direction,
        from: Spot,
        visit: impl FnMut(Landing<'a>) -> bool,
    ) {
        self.spread(direction).landings.for_each(&self.frame, &self.open, from, visit);
    }

    #[inline(always)]
    fn spread(&self, direction: Direction) -> &Spread {
        match (direction, &self.backward) {
            (Direction::Backward, Some(backward)) => backward,
            _ => &self.forward,
        }
    }

    /// Those of these squares that are covered and open.
    pub fn select(&self, squares: &[Point]) -> Result<Squares> {
        let mut bitmap = self.frame.bitmap()?;
        for spot in squares.iter().filter_map(|&square| self.spot(square)) {
            bitmap.insert(self.frame.place(spot));
        }
        Ok(self.open_among(bitmap))
    }

    /// All the squares that a piece may land on.
    pub fn open_squares(&self) -> Result<Squares> {
        let mut bitmap = self.frame.bitmap()?;
        bitmap.copy_from_slice(&self.open);
        Ok(Squares(bitmap))
    }

    /// The open squares outside a rectangle.
    pub fn outside(&self, rect: Rect) -> Result<Squares> {
        Ok(self.open_among(open::outside(&self.frame, self.frame.span(rect))?))
    }

    /// Keeps those of the squares that pass a test.
    pub fn retain(
        &self,
        squares: &mut Squares,
        keep: impl Fn(Point) -> bool,
        progress: &Progress,
    ) -> Result<()> {
        for tile in 0..self.frame.tiles as u32 {
            progress.check()?;
            self.frame.for_each_spot(&Patch { tile, bits: squares.0.tile(tile) }, |spot| {
                if !keep(self.square(spot)) {
                    squares.0.remove(self.frame.place(spot));
                }
            });
        }
        Ok(())
    }

    fn open_among(&self, mut bitmap: Pages<u32>) -> Squares {
        bitmap.iter_mut().zip(self.open.iter()).for_each(|(word, open)| *word &= open);
        Squares(bitmap)
    }
}

/// The squares of `region` that `Tiling::new` would cover.
pub fn lattice(graph: &Graph, region: Rect, sources: &[Point]) -> Sublattice {
    let first = sources.first().copied().unwrap_or(region.min);
    let gaps = sources.iter().skip(1).map(|&source| source - first);
    let factor = i128::from(graph.traits().factor.max(1));
    let factor = gaps.fold(factor, |factor, gap| factor.gcd(&gap.x).gcd(&gap.y));
    Sublattice::new(region, factor as i64, first)
}
