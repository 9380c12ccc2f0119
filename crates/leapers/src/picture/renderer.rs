//! Turns a map's squares into colours or words, and renders each distance only once.

use std::ops::Range;

use crate::answer::Values;
use crate::square::Point;
use crate::{Cell, Map, View};

/// Greater distances are rendered afresh each time, so that the table stays small.
const MOST_KEPT: u64 = 1 << 18;

pub struct Renderer<'a, T, F> {
    map: &'a Map,
    render: F,
    blocked: T,
    /// What each of the map's stored values renders as.
    table: Vec<T>,
    /// Whether the table alone tells every square.
    is_whole: bool,
}

impl<'a, T: Copy, F: Fn(Cell) -> T> Renderer<'a, T, F> {
    pub fn new(map: &'a Map, render: F) -> Self {
        let most = map.values.range(View::default()).map_or(0, |(_, most)| most + 1);
        let kept = most.min(MOST_KEPT).min(map.rect.area());
        let table = (0..=kept).map(|stored| render(map.unblocked_cell(stored.checked_sub(1))));
        let (table, is_whole) = (table.collect(), kept == most && !map.board().has_blocks());
        Self { map, blocked: render(Cell::Blocked), render, table, is_whole }
    }

    /// Renders these columns of a row, and folds the results. Rows count from the least y.
    #[inline]
    pub fn fold<S>(
        &self,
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
    fn fold_stored<V: Copy + Into<u64>, S>(
        &self,
        values: &[V],
        first: Point,
        state: S,
        mut step: impl FnMut(S, &T) -> S,
    ) -> S {
        let (map, render, table) = (self.map, &self.render, &self.table[..]);
        if self.is_whole {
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
