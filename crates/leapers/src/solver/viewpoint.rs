//! Which end queries share.

use rustc_hash::FxHashSet;

use crate::board::Rect;
use crate::formula::columns::Pair;
use crate::search::tiles::Direction;
use crate::{Board, Square};

/// So many rows tell whether the starts or the targets make fewer groups.
const SAMPLED_ROWS: usize = 2048;

/// Sees rows from one of their ends, which several may share.
///
/// On an empty board, shifting both ends round a side that wraps changes no distance. So there the
/// shared end is shifted to the first column or row, and on a torus all rows share it.
#[derive(Clone, Copy, Debug)]
pub struct Viewpoint {
    /// `Forward` from the starts, or `Backward` from the targets.
    pub direction: Direction,
    base: i64,
    /// The length of each side that rows are shifted round.
    rings: Square<Option<u64>>,
}

impl Viewpoint {
    /// From the starts, and from the targets.
    pub fn both(board: &Board) -> [Self; 2] {
        let rings = board.rings().map(|ring| ring.filter(|_| !board.has_blocks()));
        let (base, rings) = (board.base(), rings.map(|ring| ring.map(|length| length as u64)));
        [Direction::Forward, Direction::Backward].map(|direction| Self { direction, base, rings })
    }

    /// The part of the board that shared ends are shifted into.
    pub fn ends(self, Rect { min, mut max }: Rect) -> Rect {
        max.x = if self.rings.x.is_some() { min.x } else { max.x };
        max.y = if self.rings.y.is_some() { min.y } else { max.y };
        Rect { min, max }
    }

    /// The row's shared end, and its other end. A row that is off the board stays as it is.
    #[inline(always)]
    pub fn split(self, [start, target]: [Pair; 2]) -> (Square, Square) {
        let is_forward = self.direction == Direction::Forward;
        let (end, other) = if is_forward { (start, target) } else { (target, start) };
        let (end_x, other_x) = self.shift(end[0], other[0], self.rings.x);
        let (end_y, other_y) = self.shift(end[1], other[1], self.rings.y);
        (Square::new(end_x, end_y), Square::new(other_x, other_y))
    }

    /// The start and the target of a row that was split.
    pub fn join(self, end: Square, other: Square) -> (Square, Square) {
        if self.direction == Direction::Forward { (end, other) } else { (other, end) }
    }

    #[inline(always)]
    fn shift(self, end: i64, other: i64, ring: Option<u64>) -> (i64, i64) {
        let [from, to] = [end, other].map(|z| z.wrapping_sub(self.base) as u64);
        match ring {
            Some(length) if from.max(to) < length => {
                let gap = if to >= from { to - from } else { length - from + to };
                (self.base, self.base + gap as i64)
            }
            _ => (end, other),
        }
    }

    /// The viewpoint from which a sample of these rows has fewer different ends, and those ends.
    pub fn with_fewer_ends(
        board: &Board,
        rows: impl ExactSizeIterator<Item = [Pair; 2]> + Clone,
    ) -> (Self, FxHashSet<Square>) {
        let sample = rows.clone().step_by(rows.len().div_ceil(SAMPLED_ROWS).max(1));
        let ends = |view: Self| FxHashSet::from_iter(sample.clone().map(|row| view.split(row).0));
        let [starts, targets] = Self::both(board).map(|view| (view, ends(view)));
        if targets.1.len() < starts.1.len() { targets } else { starts }
    }
}
