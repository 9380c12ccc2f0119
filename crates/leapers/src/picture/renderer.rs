//! Turns a map's squares into colours or words, and renders each distance only once.

use std::ops::Range;

use crate::answer::Values;
use crate::math::lanes::Lanes;
use crate::square::Point;
use crate::{Cell, Map};

/// Greater distances are rendered afresh each time, so that the table stays small.
const MOST_KEPT: u64 = 1 << 18;

pub struct Renderer<'a, T, F> {
    map: &'a Map,
    render: F,
    blocked: T,
    /// What each of the map's stored values renders as, up to the greatest that has been met.
    table: Vec<T>,
}

impl<'a, T: Copy, F: Fn(Cell) -> T> Renderer<'a, T, F> {
    pub fn new(map: &'a Map, render: F) -> Self {
        Self { map, blocked: render(Cell::Blocked), render, table: Vec::new() }
    }

    /// Renders these columns of a row, and folds the results. Rows count from the least y.
    #[inline]
    pub fn fold<S>(
        &mut self,
        row: usize,
        columns: Range<usize>,
        state: S,
        step: impl FnMut(S, &T) -> S,
    ) -> S {
        let map = self.map;
        let first = map.rect.min + Point::new(columns.start as i128, row as i128);
        let span = row * map.width() + columns.start..row * map.width() + columns.end;
        match &map.values {
            Values::Short(values) => self.fold_stored(&values[span], first, state, step),
            Values::Narrow(values) => self.fold_stored(&values[span], first, state, step),
            Values::Wide(values) => self.fold_stored(&values[span], first, state, step),
        }
    }

    #[inline]
    fn fold_stored<V: Copy + Ord + Default + Into<u64>, S>(
        &mut self,
        values: &[V],
        first: Point,
        state: S,
        mut step: impl FnMut(S, &T) -> S,
    ) -> S {
        let (map, render) = (self.map, &self.render);
        let most = Lanes::widest()
            .run(
                #[inline(always)]
                || values.iter().fold(V::default(), |most, &stored| most.max(stored)),
            )
            .into();
        let unmet = self.table.len() as u64..=most.min(MOST_KEPT).min(map.rect.area());
        self.table.extend(unmet.map(|stored| render(map.unblocked_cell(stored.checked_sub(1)))));
        let table = &self.table[..];
        if most < table.len() as u64 && !map.board().has_blocks() {
            return values.iter().fold(state, |state, &v| step(state, &table[v.into() as usize]));
        }
        (0..).zip(values).fold(state, |state, (column, &stored)| match stored.into() {
            0 if map.board().is_blocked(first + Point::new(column, 0)) => {
                step(state, &self.blocked)
            }
            stored if stored < table.len() as u64 => step(state, &table[stored as usize]),
            stored => step(state, &render(map.unblocked_cell(stored.checked_sub(1)))),
        })
    }
}
