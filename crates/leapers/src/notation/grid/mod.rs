//! Grid files: rows of marks such as `.` and `#`, rows of `0` and `1`, or a Moving AI map.
//!
//! The first lines are a sample. From it `layout` learns how a line splits into squares, and
//! `heading` where the rows begin. Then `rows` packs each line as it is read, so that a large file
//! is never held whole, and `checks` looks at the result. The rules are in docs/FILES.md.

mod checks;
mod foreign;
mod found_letters;
mod gaps;
mod heading;
mod labels;
mod layout;
mod marks;
mod nested;
mod rows;
mod size;
mod source;
mod title;

use std::io::Read;

use heading::Heading;
use rows::Rows;
use source::Source;

use super::{OptionName, Place, Remarks};
use crate::{Error, Grid, Result};

/// What a grid's characters mean, beyond the usual marks.
///
/// ```
/// use leapers::notation::{Legend, Letters};
///
/// let legend = Legend { wall: Some("~".into()), letters: Letters::Any };
/// let (grid, notes) = legend.read("The pond\nS ~\n~ E\n~~~\n".as_bytes())?;
/// assert_eq!(grid.letters(), [('S', (0, 0).into()), ('E', (2, 1).into())]);
/// assert_eq!(notes, ["passed over line 1 ('The pond')"]);
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend {
    /// The blocked characters. All others are then free, blanks included.
    pub wall: Option<String>,
    /// The letters that mark free squares.
    pub letters: Letters,
}

/// The letters that a question may ask for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Letters {
    /// These, even if they are walls. With them come `S`, `E` and `G`, a maze's usual ends.
    Named(Vec<char>),
    /// Every letter that is not a wall: for a grid that is read before its questions are known.
    Any,
}

impl Default for Letters {
    fn default() -> Self {
        Self::Named(Vec::new())
    }
}

impl Letters {
    /// The letters among these squares.
    #[doc(hidden)]
    pub fn among(places: &[Place]) -> Self {
        Self::Named(places.iter().filter_map(Place::letter).collect())
    }

    fn names(&self, letter: char) -> bool {
        matches!(self, Self::Named(named) if named.contains(&letter))
    }
}

/// All that a grid file holds. [`Setting::set_grid`](crate::Setting::set_grid) takes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GridFile {
    /// The squares.
    pub grid: Grid,
    /// What was passed over, and what only a question can settle.
    pub remarks: Remarks,
}

impl Grid {
    /// Reads a grid file with the usual marks. See [`Legend::read`].
    pub fn read(reader: impl Read) -> Result<Self> {
        Ok(Legend::default().read(reader)?.0)
    }
}

impl Legend {
    /// Reads a grid file in UTF-8, or in UTF-16 with a byte-order mark.
    ///
    /// The squares may be run together, or be the cells of a table or a nested list. A title and
    /// a table's labels are passed over, and the notes that come with the grid name them. Any
    /// fault is an error that names its line. So is a letter that may be a wall: one that is not
    /// named or, with [`Letters::Any`], one that stands more than once.
    pub fn read(&self, reader: impl Read) -> Result<(Grid, Vec<String>)> {
        let GridFile { grid, remarks } = self.read_file(reader)?;
        let stands_once = |letter| grid.letters().iter().filter(|one| one.0 == letter).count() == 1;
        remarks.settle(|doubt| match (doubt.letter, &self.letters) {
            (None, _) => true,
            (Some(letter), Letters::Any) => stands_once(letter),
            (Some(letter), named) => named.names(letter),
        })?;
        Ok((grid, remarks.notes().to_vec()))
    }

    /// The same, but it leaves to [`Setting::admit`](crate::Setting::admit) what depends on the
    /// question.
    #[doc(hidden)]
    pub fn read_file(&self, reader: impl Read) -> Result<GridFile> {
        let mut source = Source::new(self, reader);
        let start = source.read_start()?;
        let sample = source::sample(&start);
        foreign::refuse_known(self, &sample)?;
        let heading = if source.is_list() {
            Heading::of_list(self, &sample)
        } else {
            Heading::find(self, &sample, &start)
        };
        let file = heading.and_then(|heading| Rows::new(heading).read_all(&start, source));
        file.map_err(|error| foreign::explain(error, &sample))
    }

    /// The error for a character that is no square. `case` says when naming the walls would help.
    fn offer_wall(&self, cause: String, case: &str) -> Error {
        match self.wall {
            Some(_) => Error::Invalid(cause),
            None => OptionName::Wall.needed(format!("{cause}; {case} name the walls with")),
        }
    }

    fn names_wall(&self, character: u8) -> bool {
        self.wall.as_ref().is_some_and(|wall| wall.contains(char::from(character)))
    }
}
