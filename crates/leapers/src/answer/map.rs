//! The parts of a [`Map`](crate::Map): which squares it shows, and how it holds their distances.

use num_traits::PrimInt;
use rayon::prelude::*;

use crate::math::lanes::Lanes;
use crate::pages::Pages;
use crate::{Progress, Result};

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
    /// The distance from the nearest start, or to the nearest target.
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

    /// Writes each distance that the view shows, and -1 for every other square.
    pub fn copy(&self, view: View, numbers: &mut [i64], progress: &Progress) -> Result<()> {
        match self {
            Self::Short(values) => view.copy(values, numbers, progress),
            Self::Narrow(values) => view.copy(values, numbers, progress),
            Self::Wide(values) => view.copy(values, numbers, progress),
        }
    }

    /// The least and the greatest distance that the view shows.
    pub fn range(&self, view: View) -> Option<(u64, u64)> {
        match self {
            Self::Short(values) => shown_range(values, view),
            Self::Narrow(values) => shown_range(values, view),
            Self::Wide(values) => shown_range(values, view),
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
