//! The groups of squares that routes join both ways: the strongly connected components.
//!
//! If every move can be taken back, each wave fills one. Otherwise two waves find the component of
//! the board's centre, which is usually nearly all of it, and Tarjan's search finds the others.

use super::Terrain;
use crate::Result;
use crate::pages::{Pages, reserve, with_room};
use crate::search::tiles::{Direction, Record, Wave};
use crate::square::Point;

/// The free squares, by component. Each component comes after all those that it has a move into.
pub struct Components {
    squares: Vec<u32>,
    /// Where each component ends in `squares`.
    ends: Vec<u32>,
}

impl Components {
    /// `None` if the depth-first search would take more work than `budget`.
    pub fn of(terrain: &Terrain, budget: u64) -> Result<Option<Self>> {
        if let Some(goes_up) = heading(terrain) {
            return Self::of_single_squares(terrain, goes_up).map(Some);
        } else if !terrain.graph.traits().undirected {
            return Self::of_directed(terrain, budget);
        }
        let mut all = Self::with_room(terrain.tiling.area() as usize)?;
        flood(terrain, |wave| {
            if wave.level() == 0 {
                all.close()?;
            }
            wave.for_each(|spot| all.squares.push(terrain.number(spot)));
            Ok(())
        })?;
        all.close()?;
        Ok(Some(all))
    }

    /// Only their number, which for an undirected graph takes no list.
    pub fn count(terrain: &Terrain) -> Result<u64> {
        if heading(terrain).is_some() {
            return Ok(terrain.free_squares().count() as u64);
        } else if !terrain.graph.traits().undirected {
            return Ok(Self::of_directed(terrain, u64::MAX)?.map_or(0, |all| all.len()));
        }
        let mut count = 0;
        flood(terrain, |wave| {
            count += u64::from(wave.level() == 0);
            Ok(())
        })?;
        Ok(count)
    }

    fn of_directed(terrain: &Terrain, budget: u64) -> Result<Option<Self>> {
        let Terrain { graph, tiling, progress, .. } = terrain;
        let (board, bounds) = (graph.board(), graph.board().bounds());
        let centre = bounds.index(bounds.min + Point::new(bounds.width() / 2, bounds.height() / 2));
        let pivot = bounds.points_from(centre).find(|&square| !board.is_blocked(square));

        // The pivot's component is what both waves reach.
        let mut ahead = Wave::new(tiling, Direction::Forward, Record::Nothing)?;
        let mut behind = Wave::new(tiling, Direction::Backward, Record::Nothing)?;
        for wave in [&mut ahead, &mut behind] {
            wave.start(pivot.as_slice())?;
            wave.run_to(u64::MAX, progress)?;
        }
        let (mut central, mut others) = (with_room(tiling.area() as usize)?, Vec::new());
        let most_others = budget / terrain.prices.depth_first;
        for number in terrain.free_squares() {
            if ahead.has_seen(terrain.spot(number)) && behind.has_seen(terrain.spot(number)) {
                central.push(number);
            } else if others.len() as u64 == most_others {
                return Ok(None);
            } else {
                reserve(&mut others, 1)?;
                others.push(number);
            }
        }

        let mut search = Tarjan::new(terrain)?;
        for &number in others.iter().filter(|&&number| ahead.has_seen(terrain.spot(number))) {
            search.explore(number)?;
        }
        search.add_component(central)?;
        others.into_iter().try_for_each(|number| search.explore(number))?;
        Ok(Some(search.found))
    }

    /// For a piece with a [`heading`].
    fn of_single_squares(terrain: &Terrain, goes_up: bool) -> Result<Self> {
        let mut squares = with_room(terrain.tiling.area() as usize)?;
        squares.extend(terrain.free_squares());
        if goes_up {
            squares.reverse();
        }
        let mut ends = with_room(squares.len())?;
        ends.extend(1..=squares.len() as u32);
        Ok(Self { squares, ends })
    }

    fn with_room(squares: usize) -> Result<Self> {
        Ok(Self { squares: with_room(squares)?, ends: Vec::new() })
    }

    /// Makes a component of the squares that were added since the last, if there are any.
    fn close(&mut self) -> Result<()> {
        if self.squares.len() as u32 > self.ends.last().copied().unwrap_or(0) {
            reserve(&mut self.ends, 1)?;
            self.ends.push(self.squares.len() as u32);
        }
        Ok(())
    }

    pub fn len(&self) -> u64 {
        self.ends.len() as u64
    }

    /// The squares of each component, which may be put in another order.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut [u32]> {
        let (mut rest, mut start) = (&mut self.squares[..], 0);
        self.ends.iter().map_while(move |&end| {
            let size = end - std::mem::replace(&mut start, end);
            rest.split_off_mut(..size as usize)
        })
    }
}

/// Whether the piece only ever goes up the board, or only down, if either is so. It then never
/// comes back to a square, and neither does one whose moves are all too wide for the board.
fn heading(terrain: &Terrain) -> Option<bool> {
    let (graph, board) = (terrain.graph, terrain.graph.board());
    let fits = |step: &Point| board.rings().x.is_some() || step.x.abs() < board.bounds().width();
    let climbs = |sign: i128| graph.steps().filter(fits).all(|step| step.y.signum() == sign);
    let goes_up = climbs(1);
    (board.rings().y.is_none() && (goes_up || climbs(-1))).then_some(goes_up)
}

/// Sends a wave from each free square that no earlier one has reached, and shows every level.
fn flood(terrain: &Terrain, mut visit: impl FnMut(&Wave) -> Result<()>) -> Result<()> {
    let mut wave = Wave::new(&terrain.tiling, Direction::Forward, Record::Nothing)?;
    let mut unseen = terrain.tiling.area();
    for number in terrain.free_squares() {
        if unseen == 0 {
            break;
        } else if !wave.has_seen(terrain.spot(number)) {
            wave.start(&[terrain.square(number)])?;
            loop {
                unseen -= wave.size();
                visit(&wave)?;
                if !wave.advance(terrain.progress)? {
                    break;
                }
            }
        }
    }
    Ok(())
}

/// Tarjan's depth-first search. To keep its stack small, it lists a square's moves anew each time
/// that it comes back to the square, which is twice a square on average.
struct Tarjan<'a> {
    terrain: &'a Terrain<'a>,
    /// For each square: `UNSEEN`, `PLACED`, or the least height in `open` that it is known to reach.
    heights: Pages<u32>,
    /// The squares that have been seen and have no component yet. The first has height 1.
    open: Vec<u32>,
    /// The heights of the squares on the path from the root.
    path: Vec<u32>,
    found: Components,
}

const UNSEEN: u32 = 0;
const PLACED: u32 = u32::MAX;

impl<'a> Tarjan<'a> {
    fn new(terrain: &'a Terrain) -> Result<Self> {
        let area = terrain.tiling.area() as usize;
        Ok(Self {
            terrain,
            heights: Pages::new(area)?,
            open: with_room(area)?,
            path: with_room(area)?,
            found: Components::with_room(area)?,
        })
    }

    /// Finds the components of all the new squares that `root` reaches.
    fn explore(&mut self, root: u32) -> Result<()> {
        if self.heights[root as usize] == UNSEEN {
            self.enter(root);
        }
        while let Some(&height) = self.path.last() {
            self.terrain.progress.check()?;
            let square = self.open[height as usize - 1];
            let (heights, mut unseen, mut least) = (&mut *self.heights, None, height);
            self.terrain.for_each_first_step(square, |next| match heights[next as usize] {
                UNSEEN => unseen = unseen.or(Some(next)),
                reached => least = least.min(reached),
            });
            if let Some(next) = unseen {
                self.enter(next);
                continue;
            }
            self.path.pop();
            heights[square as usize] = least;
            if least == height {
                // Nothing above it in `open` leads below it, so those squares are its component.
                for member in self.open.drain(height as usize - 1..) {
                    heights[member as usize] = PLACED;
                    self.found.squares.push(member);
                }
                self.found.close()?;
            }
        }
        Ok(())
    }

    fn enter(&mut self, square: u32) {
        self.open.push(square);
        self.path.push(self.open.len() as u32);
        self.heights[square as usize] = self.open.len() as u32;
    }

    /// Adds a component that is known already.
    fn add_component(&mut self, members: Vec<u32>) -> Result<()> {
        members.iter().for_each(|&member| self.heights[member as usize] = PLACED);
        self.found.squares.extend(members);
        self.found.close()
    }
}
