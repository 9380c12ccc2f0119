//! Why a question was refused.

use std::fmt::Display;
use std::io;

use crate::notation::OptionName;

/// The result of anything that can be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A refusal. An unreachable square is an answer, never an error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is malformed, or a square is off the board or blocked.
    /// [`Board::standing`](crate::Board::standing) tells those two apart.
    #[error("{0}")]
    Invalid(String),
    /// The input or the job is past one of the [limits](crate::limits).
    #[error("{0}")]
    TooLarge(String),
    /// The method that was asked for cannot answer on this board.
    #[error("{0}")]
    Unsupported(String),
    /// The input can be read in several ways, and an option would settle which is meant.
    #[error("{lead} the {option} option")]
    NeedsOption {
        /// The message, up to the option's name, which each front end spells in its own way.
        lead: String,
        /// The option.
        option: OptionName,
    },
    /// Squares are written both ways and no board is given.
    #[error("chess names mean the 8x8 board and numbers mean the plane, so a mix needs a board")]
    MixedSquares,
    /// A map of an unbounded board has no extent.
    #[error("a map of an unbounded board needs a window or a number of moves")]
    UnboundedMap,
    /// A rider has infinitely many shortest routes, so they have no count and no first.
    #[error("there are infinitely many shortest routes, of {moves} moves each")]
    InfinitelyMany {
        /// The distance.
        moves: u64,
    },
    /// The reader behind a grid or a table failed.
    #[error("{0}")]
    Read(ReadError),
    /// [`Progress::cancel`](crate::Progress::cancel) was called.
    #[error("cancelled")]
    Cancelled,
    /// The job is within the limits, but the machine has no memory for it.
    #[error("{0}")]
    OutOfMemory(String),
    /// A method broke one of its own invariants. No input should cause this.
    #[error("a fault in leapers itself: {0}")]
    Internal(String),
}

/// A failure to read, which unlike [`io::Error`] can be cloned and compared.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ReadError {
    /// The kind of the original error.
    pub kind: io::ErrorKind,
    /// Its message.
    pub message: String,
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Read(ReadError { kind: error.kind(), message: error.to_string() })
    }
}

impl From<std::collections::TryReserveError> for Error {
    fn from(_: std::collections::TryReserveError) -> Self {
        Self::OutOfMemory("there is not enough memory for this job".into())
    }
}

impl Error {
    /// Puts the place where the error arose in front of its message.
    #[must_use]
    pub fn at(self, place: impl Display) -> Self {
        match self {
            Self::Invalid(cause) => Self::Invalid(format!("{place}: {cause}")),
            Self::TooLarge(cause) => Self::TooLarge(format!("{place}: {cause}")),
            Self::Unsupported(cause) => Self::Unsupported(format!("{place}: {cause}")),
            Self::OutOfMemory(cause) => Self::OutOfMemory(format!("{place}: {cause}")),
            Self::NeedsOption { lead, option } => option.needed(format!("{place}: {lead}")),
            Self::Read(cause) => {
                Self::Read(ReadError { message: format!("{place}: {cause}"), ..cause })
            }
            other => other,
        }
    }
}

/// Returns an [`Error`] of the given kind with a formatted message.
macro_rules! refuse {
    ($kind:ident, $($message:tt)*) => {
        return Err($crate::Error::$kind(format!($($message)*)))
    };
}
pub(crate) use refuse;

/// A user's value as a message shows it: quoted, short, and without control characters.
pub fn quoted(value: impl Display) -> String {
    const SHOWN: usize = 50;
    let text = value.to_string();
    let mut shown = String::new();
    for c in text.chars().take(SHOWN) {
        if c.is_control() { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    let rest = if text.chars().nth(SHOWN).is_some() { "..." } else { "" };
    format!("'{shown}{rest}'")
}
