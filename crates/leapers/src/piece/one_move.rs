//! One way to move: a leap, a leap that needs free squares on its way, or a ride.

use std::fmt;

use super::via::{Via, check_length};
use crate::error::refuse;
use crate::{Result, Square, limits};

/// One way to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
// Some `serde` formats store a variant's position, so a new one goes last.
pub enum Move {
    /// A jump over whatever lies between.
    Leap(Square),
    /// A leap that passes straight squares first, then diagonal ones, all of which must be free.
    Lame(Square),
    /// A step repeated in one move. Every square that it lands on must be free.
    Ride {
        /// The step.
        step: Square,
        /// The most repeats, if there is a limit.
        most: Option<u64>,
    },
    /// A leap that needs squares of its own choice free.
    Via(Via),
}

impl Move {
    /// The change in x and y; for a ride, that of one repeat.
    pub fn step(self) -> Square {
        match self {
            Self::Leap(step) | Self::Lame(step) | Self::Ride { step, .. } => step,
            Self::Via(via) => via.step(),
        }
    }

    /// The squares that one step needs free on its way, measured from its start, nearest first.
    /// Only a lame leap and a `via` leap have any. The move must be one of a piece's.
    #[doc(hidden)]
    pub fn passed(self) -> Vec<Square> {
        match self {
            Self::Leap(_) | Self::Ride { .. } => Vec::new(),
            Self::Lame(step) => lame_path(step).collect(),
            Self::Via(via) => via.passed().collect(),
        }
    }

    /// How many those are.
    pub(super) fn passed_count(self) -> u64 {
        match self {
            Self::Leap(_) | Self::Ride { .. } => 0,
            Self::Lame(step) => step.x.unsigned_abs().max(step.y.unsigned_abs()) - 1,
            Self::Via(via) => via.passed().len() as u64,
        }
    }

    /// The move with forward and back exchanged.
    pub(super) fn upside_down(mut self) -> Self {
        match &mut self {
            Self::Leap(step) | Self::Lame(step) | Self::Ride { step, .. } => step.y = -step.y,
            Self::Via(via) => *via = via.upside_down(),
        }
        self
    }

    /// The same move in its plainest form, or `None` if it goes nowhere.
    pub(super) fn simplified(self) -> Result<Option<Self>> {
        let step = self.step();
        let length = step.x.unsigned_abs().max(step.y.unsigned_abs());
        if length > limits::VALUE as u64 {
            refuse!(TooLarge, "the move {step} is past the limit of 10^18");
        }
        Ok(match self {
            _ if length == 0 => None,
            Self::Ride { most: Some(most), .. } if most > limits::VALUE as u64 / length => {
                refuse!(TooLarge, "{most} repeats of {step} are past the limit of 10^18")
            }
            Self::Ride { most: Some(0), .. } => None,
            Self::Ride { most: Some(1), .. } => Some(Self::Leap(step)),
            Self::Lame(_) if length == 1 => Some(Self::Leap(step)),
            Self::Lame(_) => check_length(step).map(|()| Some(self))?,
            Self::Via(via) if via.passed().len() == 0 => Some(Self::Leap(step)),
            Self::Via(via) if via.passed().eq(lame_path(step)) => Some(Self::Lame(step)),
            Self::Leap(_) | Self::Ride { .. } | Self::Via(_) => Some(self),
        })
    }

    /// The most times that one move plays the step.
    pub(super) fn most_repeats(self) -> u64 {
        match self {
            Self::Leap(_) | Self::Lame(_) | Self::Via(_) => 1,
            Self::Ride { most, .. } => most.unwrap_or(u64::MAX),
        }
    }

    /// Whether this move can do all that the other can, whichever squares are blocked.
    pub(super) fn covers(self, other: Self) -> bool {
        let needs_no_more = || {
            let needed = other.passed();
            self.passed().iter().all(|square| needed.contains(square))
        };
        self.step() == other.step()
            && self.most_repeats() >= other.most_repeats()
            && (self == other || self.passed_count() == 0 || needs_no_more())
    }
}

/// The squares that a lame leap passes: the straight ones, and then the diagonal ones.
fn lame_path(step: Square) -> impl Iterator<Item = Square> {
    let length = step.x.abs().max(step.y.abs());
    (1..length).rev().map(move |left| step.map(|z| z.signum() * (z.abs() - left).max(0)))
}

impl fmt::Display for Move {
    /// The move as it is written after `only`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Leap(step) => write!(f, "{step}"),
            Self::Lame(step) => write!(f, "{step} (lame)"),
            Self::Ride { step, most: None } => write!(f, "{step} (ridden)"),
            Self::Ride { step, most: Some(most) } => {
                write!(f, "{step} (ridden up to {most} times)")
            }
            Self::Via(via) => via.fmt(f),
        }
    }
}
