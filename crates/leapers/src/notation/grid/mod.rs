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
mod title;

use std::io::Read;

use heading::Heading;
use nested::Unnester;
use rows::Rows;

use super::text::{Lines, first_line};
use super::{OptionName, Place, Remarks};
use crate::{Error, Grid, Result, limits};

/// The lines of the sample, not counting empty ones.
const SAMPLE_LINES: usize = 32;

/// The bytes of a line in which a word is looked for, and the squares of a row that are compared.
const HEAD: usize = 200;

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
        Ok((grid, remarks.into_notes()))
    }

    /// The same, but it leaves to [`Setting::admit`](crate::Setting::admit) what depends on the
    /// question.
    #[doc(hidden)]
    pub fn read_file(&self, reader: impl Read) -> Result<GridFile> {
        let mut source = Source::new(self, reader);
        let mut text = Vec::new();
        let mut filled_lines = 0;
        while filled_lines < SAMPLE_LINES && text.len() <= limits::GRID_LINE_BYTES {
            let start = text.len();
            if !source.read(&mut text)? {
                break;
            }
            filled_lines += filled(&text[start..]).take(SAMPLE_LINES).count();
        }
        let sample: Vec<_> = filled(&text).take(SAMPLE_LINES).collect();
        foreign::refuse_known(self, &sample)?;
        self.read_rows(&sample, &text, source).map_err(|error| foreign::explain(error, &sample))
    }

    /// Reads the rows in `text`, which holds the sample, and then in the rest of the source.
    fn read_rows(
        &self,
        sample: &[Line],
        text: &[u8],
        mut source: Source<impl Read>,
    ) -> Result<GridFile> {
        let heading = match source.unnester {
            Some(_) => Heading::of_list(self, sample)?,
            None => Heading::find(self, sample, text)?,
        };
        let (mut rows, mut rest) = (Rows::new(heading), Vec::new());
        rows.push_lines(text)?;
        while source.read(&mut rest)? {
            rows.push_lines(&rest)?;
            rest.clear();
        }
        rows.finish()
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

/// A line of the file, with its end.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: u64,
    text: &'a [u8],
}

impl<'a> Line<'a> {
    /// Its beginning, as text.
    fn head(self) -> String {
        String::from_utf8_lossy(&self.text[..self.text.len().min(HEAD)]).into_owned()
    }

    /// Its text without the `# ` that NumPy writes before a header.
    fn uncommented(self) -> &'a [u8] {
        self.text.strip_prefix(b"# ").unwrap_or(self.text)
    }
}

/// The lines of a text that ends in a line end, each with its own.
fn lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let line = first_line(text);
        text = &text[line.len()..];
        (!line.is_empty()).then_some(line)
    })
}

/// The lines that hold more than empty cells.
fn filled(text: &[u8]) -> impl Iterator<Item = Line<'_>> {
    let numbered = (1..).zip(lines(text)).map(|(number, text)| Line { number, text });
    numbered.filter(|line| !layout::is_empty(line.text))
}

/// The lines of a file. If it is a nested list, each of its rows comes as a line.
struct Source<R> {
    lines: Lines<R>,
    /// Whether no text has come yet, so that a bracket would open a list.
    may_be_list: bool,
    unnester: Option<Unnester>,
}

impl<R: Read> Source<R> {
    fn new(legend: &Legend, reader: R) -> Self {
        let lines = Lines::new(reader, limits::GRID_LINE_BYTES);
        Self { lines, may_be_list: !legend.names_wall(b'['), unnester: None }
    }

    /// Appends some whole lines. False at the end of the file.
    fn read(&mut self, text: &mut Vec<u8>) -> Result<bool> {
        let start = text.len();
        let has_more = self.lines.read(text)?;
        if self.may_be_list
            && let Some(&first) = text[start..].trim_ascii_start().first()
        {
            self.may_be_list = false;
            self.unnester = (first == b'[').then(Unnester::default);
        }
        match &mut self.unnester {
            Some(unnester) if has_more => unnester.push(&text.split_off(start), text)?,
            Some(unnester) => unnester.finish()?,
            None => {}
        }
        Ok(has_more)
    }
}
