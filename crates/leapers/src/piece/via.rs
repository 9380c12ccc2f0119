//! A leap that needs given squares free on its way.

use std::fmt;

use crate::error::refuse;
use crate::{Result, Square, limits};

/// A leap that is legal only if all its passed squares are free. Those are measured from the
/// leap's start, and lie in the rectangle of its two ends.
///
/// A piece may have several with one step, and then any one of them is enough.
///
/// ```
/// use leapers::{Move, Moves, Via};
///
/// let diagonal = Via::new((1, 1), [(0, 1), (1, 0)])?;
/// assert_eq!(Moves::new([Move::Via(diagonal)])?, "only 1,1 via 0,1 1,0".parse()?);
/// assert!(Via::new((1, 1), [(0, 2)]).is_err());
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Via {
    // Small numbers in an array of fixed size, so that a `Move` is cheap to copy.
    step: Square<i16>,
    count: u8,
    passed: [Square<i16>; limits::VIA_SQUARES],
}

impl Via {
    /// The order of the squares does not matter. The leap's own two ends are left out of them.
    pub fn new<S: Into<Square>>(
        step: impl Into<Square>,
        passed: impl IntoIterator<Item = S>,
    ) -> Result<Self> {
        let step = step.into();
        check_length(step)?;
        let is_between = |z: i64, end: i64| (end.min(0)..=end.max(0)).contains(&z);
        let mut squares: Vec<Square> = passed.into_iter().map(Into::into).collect();
        for square in &squares {
            if !(is_between(square.x, step.x) && is_between(square.y, step.y)) {
                refuse!(
                    Invalid,
                    "the via square {square} lies outside its leap, the rectangle from 0,0 to {step}"
                );
            }
        }
        squares.retain(|&square| square != Square::default() && square != step);
        squares.sort_unstable();
        squares.dedup();
        if squares.len() > limits::VIA_SQUARES {
            refuse!(TooLarge, "a leap has at most {} via squares", limits::VIA_SQUARES);
        }
        let narrow = |square: Square| square.map(|z| z as i16);
        let mut passed = [Square::default(); limits::VIA_SQUARES];
        passed.iter_mut().zip(&squares).for_each(|(slot, &square)| *slot = narrow(square));
        Ok(Self { step: narrow(step), count: squares.len() as u8, passed }.in_order())
    }

    /// The change in x and y.
    pub fn step(&self) -> Square {
        self.step.map(i64::from)
    }

    /// The squares that must be free, from the nearest to the start.
    pub fn passed(&self) -> impl ExactSizeIterator<Item = Square> + Clone {
        self.passed[..self.count.into()].iter().map(|square| square.map(i64::from))
    }

    /// The leap with forward and back exchanged.
    pub(crate) fn upside_down(self) -> Self {
        self.image(|Square { x, y }| Square::new(x, -y))
    }

    /// Its eight images under the rotations and reflections of a square.
    pub(crate) fn images(self) -> impl Iterator<Item = Self> {
        let turned = |via: &Self| Some(via.image(|Square { x, y }| Square::new(-y, x)));
        let turns = std::iter::successors(Some(self), turned).take(4);
        turns.flat_map(|via| [via, via.upside_down()])
    }

    fn image(self, image: fn(Square<i16>) -> Square<i16>) -> Self {
        Self { step: image(self.step), count: self.count, passed: self.passed.map(image) }
            .in_order()
    }

    /// Sorts the squares, so that equal leaps compare equal.
    fn in_order(mut self) -> Self {
        let passed = &mut self.passed[..self.count.into()];
        passed.sort_unstable_by_key(|square| (square.x.abs() + square.y.abs(), *square));
        self
    }
}

/// Refuses a step that is too long for a leap with passed squares.
pub(super) fn check_length(step: Square) -> Result<()> {
    if step.x.unsigned_abs().max(step.y.unsigned_abs()) > limits::LAME_LEAP {
        refuse!(
            TooLarge,
            "a leap that needs free squares on its way is at most {} long, not {step}",
            limits::LAME_LEAP
        );
    }
    Ok(())
}

impl fmt::Display for Via {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} via", self.step)?;
        self.passed().try_for_each(|square| write!(f, " {square}"))
    }
}
