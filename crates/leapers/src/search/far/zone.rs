//! The zone: the squares that are searched move by move, held as square tiles that cover the margins
//! of the active obstacles.

use rustc_hash::FxHashSet;

use super::margins::Margins;
use super::{Budget, Obstacles, STORING_WORK};
use crate::Result;
use crate::board::{FAR, Rect};
use crate::square::Point;

/// The least side of a tile, in squares that the piece can use. Smaller ones fit a margin more
/// closely, but cost more to keep than that saves.
const LEAST_TILE: i128 = 4;

/// The margins of the active obstacles. Every obstacle in the zone is active.
pub struct Zone<'a> {
    pub margins: &'a Margins,
    obstacles: &'a Obstacles,
    pub active: Vec<Point>,
    /// A tile's side is 2 to this power, and no less than a leap.
    scale: u32,
    tiles: FxHashSet<Point>,
}

impl<'a> Zone<'a> {
    pub fn new(
        margins: &'a Margins,
        obstacles: &'a Obstacles,
        budget: &mut Budget,
    ) -> Result<Self> {
        let side = margins.longest.max(LEAST_TILE * margins.factor);
        let scale = side.unsigned_abs().next_power_of_two().ilog2();
        let mut zone =
            Self { margins, obstacles, active: Vec::new(), scale, tiles: FxHashSet::default() };
        zone.cover(margins.corners().collect(), budget)?;
        Ok(zone)
    }

    #[inline]
    pub fn contains(&self, square: Point) -> bool {
        self.tiles.contains(&self.tile(square))
    }

    /// Activates a square if it is an obstacle, with all those that a chain of margins joins to it.
    pub fn activate(&mut self, square: Point, budget: &mut Budget) -> Result<()> {
        self.cover(self.obstacles.within(Rect::of(square)).map(Rect::of).collect(), budget)
    }

    /// Adds the tiles that cover these rectangles, and the margins of all obstacles in them.
    fn cover(&mut self, mut waiting: Vec<Rect>, budget: &mut Budget) -> Result<()> {
        while let Some(rect) = waiting.pop() {
            let tiles = Rect { min: self.tile(rect.min), max: self.tile(rect.max) };
            budget.spend(tiles.area())?;
            for tile in tiles.points_from(0) {
                if self.tiles.contains(&tile) {
                    continue;
                }
                budget.spend(STORING_WORK)?;
                self.tiles.try_reserve(1)?;
                self.tiles.insert(tile);
                let known = self.active.len();
                self.active.extend(self.obstacles.within(self.squares(tile)));
                if self.active.len() > known {
                    waiting.push(self.margins.around(Rect::around(&self.active[known..])));
                }
            }
        }
        Ok(())
    }

    /// The squares of the tiles at the zone's rim. They hold every square with a move out or in.
    pub fn rim(&self) -> Vec<Rect> {
        let Rect { min, max } = self.margins.bounds;
        let board = Rect { min: self.tile(min), max: self.tile(max) };
        let is_rim = |&tile: &Point| {
            let Rect { min, max } = Rect::of(tile).grown(1, board);
            (min.x..=max.x).any(|x| (min.y..=max.y).any(|y| !self.tiles.contains(&(x, y).into())))
        };
        let mut tiles: Vec<_> = self.tiles.iter().copied().filter(is_rim).collect();
        tiles.sort_unstable();
        tiles.into_iter().map(|tile| self.squares(tile)).collect()
    }

    /// The places of the margins that lie right across the board, in order. No shortcut passes one.
    pub fn barriers(&self) -> Vec<i128> {
        let mut places = vec![-FAR, FAR];
        if self.margins.has_bands() {
            places.extend(self.active.iter().map(|&obstacle| self.margins.place(obstacle)));
        }
        places.sort_unstable();
        places
    }

    #[inline]
    fn tile(&self, square: Point) -> Point {
        square.map(|z| z >> self.scale)
    }

    fn squares(&self, tile: Point) -> Rect {
        let min = tile.map(|z| z << self.scale);
        Rect { min, max: min.map(|z| z + (1 << self.scale) - 1) }.cut_to(self.margins.bounds)
    }
}
