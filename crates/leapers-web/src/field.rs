//! The distances in a rectangle, for the canvas or as an SVG.

use std::sync::Arc;

use leapers::picture::Picture;
use leapers::{Cell, Map, Square, View};
use wasm_bindgen::prelude::*;

use crate::fault::{Fault, Result};
use crate::page::{Page, small};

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

    /// The rectangle up to so many `moves`, under the route at `route_index` if that can be drawn.
    pub fn svg(
        &self,
        corners: &[i64],
        to_targets: bool,
        route_index: usize,
        moves: Option<u64>,
    ) -> Result<String> {
        let map = Arc::new(self.map(corners, to_targets, View { moves, ..View::default() })?);
        let solver = self.solver.small()?;
        let plain = || Picture::of_map(solver, map.clone()).lettered(self.lettered);
        let route = self.nth_route(route_index).ok().filter(|_| moves.is_none());
        let with_route = route.and_then(|route| plain().with_route(&route).ok());
        Ok(with_route.unwrap_or_else(plain).to_svg()?)
    }
}

impl Page {
    fn map(&self, corners: &[i64], _to_targets: bool, view: View) -> Result<Map> {
        let &[left, bottom, right, top] = corners else {
            return Err(Fault::new("", "a rectangle needs four numbers"));
        };
        let corners = [Square::new(left, bottom), Square::new(right, top)];
        Ok(self.solver.small()?.map_rectangle([small(self.start()?)?], corners, view)?)
    }
}
