//! Grid files: rows of marks such as `.` and `#`, rows of `0` and `1`, or a Moving AI map.

mod body;
mod form;
mod heading;
mod labels;
mod legend;
mod line;
mod row;
mod spacing;
mod statement;

use std::io::Read;

use body::Body;
use heading::{Heading, SAMPLE_LINES};
pub use legend::{Legend, Letters};

use super::text::{Lines, count_lines, first_line};
use crate::{Grid, Result, limits};

/// The first lines are judged once there are this many bytes of them, if the file is so long.
const SAMPLE_BYTES: usize = 1 << 12;

/// All that a grid file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GridFile {
    /// The squares.
    pub grid: Grid,
    /// What was passed over or assumed.
    pub notes: Vec<String>,
    /// The titles and sizes above the rows, with their line numbers.
    pub titles: Vec<(u64, String)>,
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
    /// The squares may be run together or be the cells of a table. A title and a table's labels
    /// are passed over, and the notes that come with the grid name them. Any fault is an error
    /// that names its line.
    pub fn read(&self, reader: impl Read) -> Result<(Grid, Vec<String>)> {
        self.read_file(reader).map(|file| (file.grid, file.notes))
    }

    /// The same, with the titles in full.
    pub fn read_file(&self, reader: impl Read) -> Result<GridFile> {
        let (mut lines, mut text) = (Lines::new(reader, limits::GRID_LINE_BYTES), Vec::new());
        let is_enough = |text: &[u8]| {
            text.len() > limits::GRID_LINE_BYTES
                || text.len() > SAMPLE_BYTES && count_lines(text) > SAMPLE_LINES as u64
        };
        while !is_enough(&text) && lines.read(&mut text)? {}
        let heading = Heading::find(self, &text)?;
        let (mut body, mut number) = (Body::new(&heading), 0);
        while !text.is_empty() || lines.read(&mut text)? {
            let mut rest = &text[..];
            while !rest.is_empty() {
                let line = first_line(rest);
                (number, rest) = (number + 1, &rest[line.len()..]);
                if number > heading.end {
                    body.push(number, line)?;
                }
            }
            text.clear();
        }
        body.finish()
    }
}
