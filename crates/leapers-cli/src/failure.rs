//! What ends a run early, sorted by exit status.

use std::fmt::Display;
use std::io;

use leapers::Error;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// Bad input, or input past a limit.
    Input(String),
    /// Reading or writing failed, or the program itself did.
    Io(String),
    /// The reader of the output has seen enough.
    ClosedPipe,
    /// The run has said all that it has to say, and ends with this status.
    Reported(u8),
}

/// Returns a [`Failure::Input`] with a formatted message.
macro_rules! reject {
    ($($message:tt)*) => {
        return Err($crate::Failure::Input(format!($($message)*)))
    };
}
pub(crate) use reject;

impl Failure {
    /// The status for bad input, or input past a limit.
    pub const BAD_INPUT: u8 = 2;

    pub fn status(&self) -> u8 {
        match *self {
            Self::ClosedPipe => 0,
            Self::Io(_) => 1,
            Self::Input(_) => Self::BAD_INPUT,
            Self::Reported(status) => status,
        }
    }

    pub fn message(&self) -> Option<&str> {
        match self {
            Self::Input(message) | Self::Io(message) => Some(message),
            Self::ClosedPipe | Self::Reported(_) => None,
        }
    }

    /// Puts the place in front of the message.
    #[must_use]
    pub fn at(self, place: impl Display) -> Self {
        match self {
            Self::Input(cause) => Self::Input(format!("{place}: {cause}")),
            Self::Io(cause) => Self::Io(format!("{place}: {cause}")),
            Self::ClosedPipe | Self::Reported(_) => self,
        }
    }
}

/// [`Failure::at`] for results.
pub trait At<T> {
    fn at(self, place: impl Display) -> Result<T>;
}

impl<T, E: Into<Failure>> At<T> for Result<T, E> {
    fn at(self, place: impl Display) -> Result<T> {
        self.map_err(|error| error.into().at(place))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Read(cause) => Self::Io(cause.message),
            // Status 2 would blame the input.
            Error::Internal(_) => Self::Io(error.to_string()),
            Error::NeedsOption { lead, option } => Self::Input(format!("{lead} --{option}")),
            Error::MixedSquares => Self::Input(format!("{error}: give --board")),
            Error::UnboundedMap => Self::Input(format!("{error}: give --window or --moves")),
            _ => Self::Input(error.to_string()),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Self::ClosedPipe
        } else {
            Self::Io(error.to_string())
        }
    }
}
