//! The options that a message may ask for, whatever a front end calls them.

use std::fmt;
use std::str::FromStr;

use crate::error::{quoted, refuse};
use crate::{Error, Result};

/// An option of a question. It is displayed as the command's option, without the dashes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionName {
    /// The piece.
    Piece,
    /// The board.
    Board,
    /// The start of a table's rows.
    From,
    /// Where a board starts counting.
    Base,
    /// The blocked squares.
    Block,
    /// The sides that wrap round.
    Wrap,
    /// The blocked characters of a grid.
    Wall,
}

impl OptionName {
    const ALL: [Self; 7] =
        [Self::Piece, Self::Board, Self::From, Self::Base, Self::Block, Self::Wrap, Self::Wall];

    /// The option with this name, in any letter case.
    pub(super) fn find(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|option| option.name().eq_ignore_ascii_case(word))
    }

    fn name(self) -> &'static str {
        match self {
            Self::Piece => "piece",
            Self::Board => "board",
            Self::From => "from",
            Self::Base => "base",
            Self::Block => "block",
            Self::Wrap => "wrap",
            Self::Wall => "wall",
        }
    }

    /// The error that asks for this option. Its name completes the sentence `lead`.
    pub fn needed(self, lead: impl Into<String>) -> Error {
        Error::NeedsOption { lead: lead.into(), option: self }
    }
}

impl fmt::Display for OptionName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for OptionName {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some(option) = Self::find(text) else {
            refuse!(Invalid, "{} is not the name of an option", quoted(text))
        };
        Ok(option)
    }
}
