//! Reads a table of queries as people save it, by the rules in docs/FILES.md.
//!
//! A `source` hands out whole lines, and the table is read in two steps:
//!
//! 1. `heading` reads the top. `find` looks through the lines of a `scan` for the `header`, the
//!    `first_row` fixes the `layout`, and any `title` above them is passed over. That makes a [`Table`].
//! 2. A `reader` turns any stretch of the other lines into `rows`. It takes a row's cells as a `query`,
//!    which the `context` completes with the options. Rows that are written like the last such row
//!    take a shortcut through `lanes`.

mod context;
mod find;
mod first_row;
mod header;
mod heading;
mod lanes;
mod layout;
mod query;
mod reader;
mod rows;
mod scan;
mod source;
mod title;

use leapers::notation::{Column, Part, PassedOver, used};
use leapers::{Board, Shape};

use crate::failure::{Failure, Result};
use layout::{Layout, blank_arrows};
use query::Query;

pub use context::{Context, Entry, Question};
pub use heading::{Heading, Options};
pub use query::one_square;
pub use reader::Reader;
pub use rows::{Remark, Rows, Segment, Spot, Walker};
pub use source::Source;

/// All that is fixed once the first row is known. Every thread reads by it.
pub struct Table {
    layout: Layout,
    pub context: Context,
    pub keep_going: bool,
    /// The board that the first row gets by default.
    implied: Shape,
    /// The map of a scenario, which every row must name.
    map: Option<Vec<u8>>,
}

impl Table {
    pub fn new(heading: &Heading, context: Context, keep_going: bool) -> Self {
        let (layout, map) = (heading.layout.clone(), heading.map.clone());
        Self { layout, context, keep_going, implied: heading.implied, map }
    }

    /// The lines of a row, if it has no blank ones and no line break in quotes.
    pub fn lines_per_row(&self) -> usize {
        self.layout.widths.len()
    }

    /// Whether so many rows are surely answered in a moment.
    pub fn is_quick(&self, rows: usize) -> bool {
        !self.layout.has(Part::Board) && self.context.batch.is_quick(rows)
    }

    /// Makes some lines ready to be read. Doing so twice does no harm.
    pub fn prepare(&self, text: &mut [u8]) {
        if self.layout.has_arrows {
            blank_arrows(text);
        }
    }

    /// Reads the first row of a text again, with numbers of any size.
    pub fn question(&self, text: &[u8]) -> Result<Question> {
        let cells = self.layout.first_rows(text).next().unwrap_or_default();
        self.context.complete(&Query::read(&cells, &self.layout)?, &self.layout)
    }

    /// The cell in the `piece` column of the first row of a text, if there is such a column.
    pub fn piece_cell<'a>(&self, text: &'a [u8]) -> Option<&'a [u8]> {
        let index = self.layout.place(Column::Whole(Part::Piece))?;
        self.layout.first_rows(text).next()?.get(index).copied()
    }

    pub fn has_piece_column(&self) -> bool {
        self.layout.place(Column::Whole(Part::Piece)).is_some()
    }

    /// What becomes of a bad row.
    pub fn fault(&self, failure: Failure) -> Remark {
        let goes_on = self.keep_going && matches!(failure, Failure::Input(_));
        if goes_on { Remark::BadRow(failure) } else { Remark::Stop(failure) }
    }

    /// The note on what was passed over, in the table or in its grid, and on what was used.
    pub fn note(&self, passed_over: &PassedOver) -> Option<String> {
        let Context { setting, from, .. } = &self.context;
        let mut passed = setting.remarks.notes().to_vec();
        passed.extend((!passed_over.is_empty()).then(|| passed_over.to_string()));
        let shape = setting.board.as_ref().map_or(self.implied, Board::shape);
        let start = match (from, setting.base.unwrap_or(1)) {
            (Some(from), _) => from.to_string(),
            (None, base) if self.layout.has(Part::Board) => {
                format!("{base},{base} (0,0 on the plane)")
            }
            (None, _) if shape == Shape::PLANE => "0,0".into(),
            (None, base) => format!("{base},{base}"),
        };
        let piece = setting.piece.as_ref().map_or("knight".into(), ToString::to_string);
        let [piece, board, start] =
            [(Part::Piece, piece), (Part::Board, shape.to_string()), (Part::Start, start)].map(
                |(part, fixed)| if self.layout.has(part) { "of each row".into() } else { fixed },
            );
        (!passed.is_empty())
            .then(|| format!("{}; {}", passed.join("; "), used(piece, board, start)))
    }
}
