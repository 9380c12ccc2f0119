//! The distances in a rectangle, for the canvas or as an SVG.

use leapers::picture::Picture;
use leapers::{Cell, Map, Square, View};
use wasm_bindgen::prelude::*;

use crate::ends::small;
use crate::fault::{Fault, Result};
use crate::page::Page;

/// The levels, as `web/src/engine/types.ts` has them too.
const UNREACHABLE: u32 = 0;
const BLOCKED: u32 = 1;
const FIRST_DISTANCE: u32 = 2;

/// A map as small numbers into a table, since JavaScript is slow to read 64-bit integers.
#[wasm_bindgen(getter_with_clone)]
pub struct Field {
    /// Row by row from the first corner: 0 for no route, 1 for a blocked square, or else 2 more
    /// than the index of the square's distance.
    pub levels: Vec<u32>,
    /// In rising order.
    pub distances: Vec<u64>,
}

#[wasm_bindgen]
impl Page {
    /// The distances from the starts, or `to_targets`.
    /// `corners` holds the x and y of the rectangle's first corner, then of its last.
    pub fn field(&self, corners: &[i64], to_targets: bool) -> Result<Field> {
        let map = self.map(corners, to_targets, View::default())?;
        let distances: Vec<_> = map.histogram().into_iter().map(|(distance, _)| distance).collect();
        let least = distances.first().copied().unwrap_or_default();
        let index_of = |distance: u64| match distances.get((distance - least) as usize) {
            // Unless the piece is a giant, the distances in view have no gaps.
            Some(&guess) if guess == distance => (distance - least) as usize,
            _ => distances.partition_point(|&less| less < distance),
        };
        let mut levels = Vec::with_capacity(map.width() * map.height());
        for row in map.rows() {
            levels.extend(row.map(|cell| match cell {
                Cell::Moves(distance) => FIRST_DISTANCE + index_of(distance) as u32,
                Cell::Blocked => BLOCKED,
                Cell::Unreachable | Cell::Hidden => UNREACHABLE,
            }));
        }
        Ok(Field { levels, distances })
    }

    /// The rectangle up to so many `moves`, with the ends. `legs` holds the route's moves in view,
    /// each as the x and y of the square that it leaves and then of its step.
    pub fn svg(
        &self,
        corners: &[i64],
        to_targets: bool,
        moves: Option<u64>,
        legs: &[i64],
        title: &str,
    ) -> Result<String> {
        let map = self.map(corners, to_targets, View { moves, ..View::default() })?;
        // An end past 10^18 is out of view.
        let [starts, targets] = [&self.starts, &self.targets]
            .map(|ends| Vec::from_iter(ends.iter().flatten().filter_map(|end| small(end).ok())));
        let leg = |&[x, y, dx, dy]: &[i64; 4]| (Square::new(x, y), Square::new(dx, dy));
        let picture = Picture::of_map(self.solver.small()?, map)
            .with_ends(&starts, &targets)
            .with_moves(&Vec::from_iter(legs.as_chunks().0.iter().map(leg)));
        Ok(picture.lettered(self.lettered).titled(title).to_svg()?)
    }
}

impl Page {
    fn map(&self, corners: &[i64], to_targets: bool, view: View) -> Result<Map> {
        let &[left, bottom, right, top] = corners else {
            return Err(Fault::new("", "a rectangle needs four numbers"));
        };
        let corners = [Square::new(left, bottom), Square::new(right, top)];
        let ends = if to_targets { &self.targets } else { &self.starts };
        let ends: Vec<_> = ends.as_ref()?.iter().map(small).collect::<Result<_>>()?;
        let solver = self.solver.small()?;
        Ok(if to_targets {
            solver.map_rectangle_to(ends, corners, view)?
        } else {
            solver.map_rectangle(ends, corners, view)?
        })
    }
}
