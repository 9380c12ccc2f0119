//! The distances from one square, or the nearest of several, to many.

use std::collections::BTreeMap;

use num_traits::PrimInt;
use rayon::prelude::*;

use crate::board::Rect;
use crate::math::lanes::Lanes;
use crate::pages::Pages;
use crate::square::Point;
use crate::{Board, Progress, Result, Square};

/// The squares that one thread copies at a time.
const PART: usize = 1 << 18;

/// Which squares a map shows. None of these changes a distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct View {
    /// Only the squares within this of the start, or of the rectangle that holds the starts, in x
    /// and in y.
    pub window: Option<u64>,
    /// Only the squares within this many moves.
    pub moves: Option<u64>,
    /// Only every other distance.
    pub parity: Option<Parity>,
}

/// Every other distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parity {
    /// 0, 2, 4, ...
    Even,
    /// 1, 3, 5, ...
    Odd,
}

impl std::str::FromStr for Parity {
    type Err = crate::Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_ascii_lowercase().as_str() {
            "even" => Ok(Self::Even),
            "odd" => Ok(Self::Odd),
            _ => crate::error::refuse!(
                Invalid,
                "the parity is even or odd, not {}",
                crate::error::quoted(text)
            ),
        }
    }
}

impl View {
    /// Writes each stored value as its distance, or as -1 if that is not shown.
    fn copy<T>(self, values: &[T], numbers: &mut [i64], progress: &Progress) -> Result<()>
    where
        T: Copy + Into<u64> + Sync,
    {
        let shows_all = self.moves.is_none() && self.parity.is_none();
        let copy_part = |(numbers, values): (&mut [i64], &[T])| {
            for (number, &stored) in numbers.iter_mut().zip(values) {
                let distance = stored.into().wrapping_sub(1);
                *number = if shows_all || self.shows(distance) { distance as i64 } else { -1 };
            }
            progress.check()
        };
        if values.len() <= PART {
            return copy_part((numbers, values));
        }
        numbers.par_chunks_mut(PART).zip(values.par_chunks(PART)).try_for_each(copy_part)
    }

    pub(crate) fn shows(&self, distance: u64) -> bool {
        self.moves.is_none_or(|most| distance <= most)
            && self.parity.is_none_or(|parity| (distance % 2 == 1) == (parity == Parity::Odd))
    }
}

/// What a map says of one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// The distance from the nearest start.
    Moves(u64),
    /// No route leads here. Under a limit on the moves such a square is hidden instead.
    Unreachable,
    /// The square is blocked.
    Blocked,
    /// The [`View`] leaves the square out.
    Hidden,
}

/// Row by row: each distance plus one, or 0 for none. Fresh memory is much of a map's cost, so
/// a formula takes the shortest form that fits. Only giant pieces need the wide one.
#[derive(Debug)]
pub(crate) enum Values {
    Short(Pages<u16>),
    Narrow(Pages<u32>),
    Wide(Pages<u64>),
}

impl Values {
    #[inline]
    pub fn distance(&self, index: usize) -> Option<u64> {
        match self {
            Self::Short(values) => u64::from(values[index]).checked_sub(1),
            Self::Narrow(values) => u64::from(values[index]).checked_sub(1),
            Self::Wide(values) => values[index].checked_sub(1),
        }
    }
}

/// A rectangle of squares with their distances from the nearest start.
///
/// ```
/// use leapers::{Cell, Piece, Shape, Solver, View};
///
/// let map = Solver::new(Piece::KNIGHT, Shape::rectangle(3, 3)?).map((1, 1), View::default())?;
/// assert_eq!(map.get((3, 3)), Cell::Moves(4));
/// assert_eq!(map.get((2, 2)), Cell::Unreachable);
/// assert_eq!(map.to_vec(), [0, 3, 2, 3, -1, 1, 2, 1, 4]);
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Debug)]
pub struct Map {
    pub(crate) board: Board,
    pub(crate) starts: Vec<Point>,
    pub(crate) rect: Rect,
    pub(crate) view: View,
    pub(crate) values: Values,
}

impl Map {
    /// The number of columns.
    pub fn width(&self) -> usize {
        self.rect.width() as usize
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.rect.height() as usize
    }

    /// The square with the least x and y.
    pub fn origin(&self) -> Square<i128> {
        self.rect.min
    }

    /// The squares at distance 0, as they were given. They need not lie in the map.
    pub fn starts(&self) -> impl ExactSizeIterator<Item = Square> {
        self.starts.iter().map(|start| start.map(|z| z as i64))
    }

    /// What the map says of a square; hidden if it is outside.
    pub fn get(&self, square: impl Into<Square>) -> Cell {
        let p = square.into().map(i128::from);
        if self.rect.contains(p) { self.cell(self.rect.index(p)) } else { Cell::Hidden }
    }

    /// The rows, least y first, each from the least x.
    pub fn rows(
        &self,
    ) -> impl DoubleEndedIterator<Item = impl Iterator<Item = Cell>> + ExactSizeIterator {
        let width = self.width();
        (0..self.height())
            .map(move |row| (row * width..(row + 1) * width).map(|index| self.cell(index)))
    }

    /// The rows one after another, with -1 wherever no distance is shown. Like any `Vec`, it ends
    /// the process if memory lacks; [`copy_to`](Self::copy_to) leaves the allocation to the caller.
    pub fn to_vec(&self) -> Vec<i64> {
        let mut numbers = vec![0; self.width() * self.height()];
        self.copy_to(&mut numbers);
        numbers
    }

    /// The same, into an array of the caller's, as far as it has room.
    pub fn copy_to(&self, numbers: &mut [i64]) {
        // Only cancelling could make the copy fail.
        _ = self.copy_with_progress(numbers, Progress::idle());
    }

    /// The same, but it stops if the job is cancelled. The largest maps take seconds to copy.
    pub fn copy_with_progress(&self, numbers: &mut [i64], progress: &Progress) -> Result<()> {
        match &self.values {
            Values::Short(values) => self.view.copy(values, numbers, progress),
            Values::Narrow(values) => self.view.copy(values, numbers, progress),
            Values::Wide(values) => self.view.copy(values, numbers, progress),
        }
    }

    /// Each distance shown with its number of squares in the map, nearest first.
    pub fn histogram(&self) -> Vec<(u64, u64)> {
        /// Distances that span less than this are counted in an array.
        const DENSE: u64 = 1 << 20;
        let Some((least, most)) = self.range() else { return Vec::new() };
        if most - least >= DENSE {
            let mut counts = BTreeMap::new();
            self.shown().for_each(|distance| *counts.entry(distance).or_default() += 1);
            return counts.into_iter().collect();
        }
        let mut counts = vec![0; (most - least + 1) as usize];
        self.shown().for_each(|distance| counts[(distance - least) as usize] += 1);
        (least..=most).zip(counts).filter(|&(_, squares)| squares > 0).collect()
    }

    /// The least and the greatest distance shown.
    pub(crate) fn range(&self) -> Option<(u64, u64)> {
        match &self.values {
            Values::Short(values) => shown_range(values, self.view),
            Values::Narrow(values) => shown_range(values, self.view),
            Values::Wide(values) => shown_range(values, self.view),
        }
    }

    fn shown(&self) -> impl Iterator<Item = u64> {
        let all = (0..self.width() * self.height()).filter_map(|index| self.distance(index));
        all.filter(|&distance| self.view.shows(distance))
    }

    #[inline]
    fn distance(&self, index: usize) -> Option<u64> {
        self.values.distance(index)
    }

    #[inline]
    pub(crate) fn cell(&self, index: usize) -> Cell {
        let square = || {
            self.rect.min
                + Square::new(index % self.width(), index / self.width()).map(|z| z as i128)
        };
        match self.distance(index) {
            None if self.board.has_blocks() && self.board.is_blocked(square()) => Cell::Blocked,
            distance => self.unblocked_cell(distance),
        }
    }

    /// What the map says of a square that is not blocked, from the distance that it holds.
    #[inline]
    pub(crate) fn unblocked_cell(&self, distance: Option<u64>) -> Cell {
        match distance {
            Some(distance) if self.view.shows(distance) => Cell::Moves(distance),
            None if self.view.moves.is_none() => Cell::Unreachable,
            _ => Cell::Hidden,
        }
    }
}

/// Written without branches, so that it runs in vector lanes.
fn shown_range<V: PrimInt + Into<u64>>(values: &[V], view: View) -> Option<(u64, u64)> {
    let (zero, one, top) = (V::zero(), V::one(), V::max_value());
    let limit = view.moves.and_then(|moves| V::from(moves)?.checked_add(&one)).unwrap_or(top);
    // An even distance is stored as an odd value.
    let (mask, rest) = match view.parity {
        None => (zero, zero),
        Some(Parity::Even) => (one, one),
        Some(Parity::Odd) => (one, zero),
    };
    let (least, most) = Lanes::widest().run(
        #[inline(always)]
        || {
            values.iter().fold((top, zero), |(least, most), &stored| {
                let shown = (stored != zero) & (stored <= limit) & (stored & mask == rest);
                let (low, high) = if shown { (stored, stored) } else { (top, zero) };
                (least.min(low), most.max(high))
            })
        },
    );
    (most != zero).then(|| (least.into() - 1, most.into() - 1))
}
