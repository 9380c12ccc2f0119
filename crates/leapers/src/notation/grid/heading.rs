//! What stands above a grid's rows: a title, the size, labels or a Moving AI header.
//!
//! The lines that are surely rows tell the layout, the marks and the width. The lines above them
//! are then compared with those rows, from the top, until one is a row too.

use std::cmp::Reverse;

use super::Legend;
use super::labels::{labels_columns, labels_rows};
use super::layout::Layout;
use super::marks::{Alphabet, Marks};
use super::size::Size;
use super::source::Line;
use super::title::{Kind, SureRows, is_prose};
use crate::Result;
use crate::error::{quoted, refuse};
use crate::notation::text::{Separator, shown};

/// The rows that vote on the alphabet and the width, so that an error blames the odd one.
const VOTERS: usize = 5;

pub struct Heading<'a> {
    pub marks: Marks<'a>,
    pub layout: Layout,
    pub width: usize,
    /// Whether the file is a nested list, which has rows but no lines to speak of.
    pub is_list: bool,
    /// The number of the last line above the rows.
    pub end: u64,
    /// The lines that are passed over.
    pub titles: Vec<Line<'a>>,
    /// The lines that give a size, which must agree with the rows.
    pub sizes: Vec<(Line<'a>, Size)>,
    /// The first row that holds more than blanks.
    pub first_row: Line<'a>,
}

impl<'a> Heading<'a> {
    /// Finds the heading in the sample, whose lines come from `text`.
    pub fn find(legend: &'a Legend, sample: &[Line<'a>], text: &[u8]) -> Result<Self> {
        if let Some(heading) = Self::of_moving_ai(legend, sample)? {
            return Ok(heading);
        }
        // A row of digits may look like a size, so only one such line is set aside.
        let first_size = sample.iter().position(|line| Size::of(*line).is_some());
        let first_plain =
            (0..sample.len()).find(|&at| !is_prose(sample[at]) && Some(at) != first_size);
        let last = sample.len().saturating_sub(1);
        let mut first_sure = first_plain.unwrap_or(last);

        let mut layout = Layout::of(legend, &sample[first_sure..]);
        let is_header =
            |&at: &usize| at < last && labels_rows(layout, sample[at].text, &sample[at + 1..]);
        if let Some(header) = (0..=first_sure).find(is_header) {
            let labels = layout.cells(sample[header].text);
            layout.unlabelled_cells =
                labels.iter().rev().take_while(|cell| cell.is_empty()).count();
            (layout.has_labels, first_sure) = (true, header + 1);
        } else if first_sure < last
            && labels_columns(layout, sample[first_sure].text, sample[last].text)
        {
            first_sure += 1;
        }

        let mut heading = Self::over(legend, layout, &sample[first_sure..], text)?;
        if first_plain.is_none() && !heading.could_be_row(sample[last]) {
            let (square, Line { number, text }) = (heading.marks.describe(), sample[0]);
            refuse!(
                Invalid,
                "no grid found: a square is {square}, but line {number} is {}",
                shown(text)
            );
        }
        for (at, &line) in sample[..first_sure].iter().enumerate() {
            let kind = match layout.has_labels {
                true if at + 1 == first_sure => Kind::Title,
                true => Size::of(line).map_or(Kind::Title, Kind::Size),
                false => SureRows::new(&heading, &sample[at + 1..]).classify(line)?,
            };
            match kind {
                Kind::Size(size) => heading.sizes.push((line, size)),
                Kind::Title => heading.titles.push(line),
                // This row was set aside, and may be the only one to show the floor.
                Kind::Row if Some(at) == first_size => {
                    let Self { end, titles, sizes, .. } = heading;
                    let bare = Self::over(legend, layout, &sample[at..], text)?;
                    return Ok(Self { end, titles, sizes, ..bare });
                }
                Kind::Row => return Ok(Self { first_row: line, ..heading }),
            }
            heading.end = line.number;
        }
        Ok(heading)
    }

    /// A nested list has nothing above its rows.
    pub fn of_list(legend: &'a Legend, sample: &[Line<'a>]) -> Result<Self> {
        let has_cells = sample.iter().any(|line| line.text.contains(&b'\t'));
        let layout = Layout::parted_by(if has_cells { Separator::TAB } else { Separator::BLANKS });
        Ok(Self { is_list: true, ..Self::over(legend, layout, sample, b"")? })
    }

    fn of_moving_ai(legend: &'a Legend, sample: &[Line<'a>]) -> Result<Option<Self>> {
        let lower = |line: &Line| line.head().trim().to_lowercase();
        let Some(end) = sample.iter().position(|line| lower(line) == "map") else {
            return Ok(None);
        };
        let (mut sizes, mut titles) = (Vec::new(), Vec::new());
        for line in &sample[..end] {
            let text = lower(line);
            let (key, value) = text.split_once(char::is_whitespace).unwrap_or_default();
            match (key, value.trim().parse()) {
                ("type", _) if value.trim() == "octile" => {}
                ("type", _) => refuse!(
                    Invalid,
                    "this Moving AI map is of the type {}, whose marks are not known; give one of the type octile",
                    quoted(value.trim())
                ),
                ("width", Ok(side)) => sizes.push((*line, Size::Width(side))),
                ("height", Ok(side)) => sizes.push((*line, Size::Height(side))),
                _ if is_prose(*line) => titles.push(*line),
                _ => return Ok(None),
            }
        }
        if sizes.is_empty() {
            return Ok(None);
        }
        let marks = Marks { legend, alphabet: Alphabet::MovingAi };
        let bare = Self::new(marks, Layout::parted_by(Separator::BLANKS), &sample[end + 1..])?;
        Ok(Some(Self { end: sample[end].number, sizes, titles, ..bare }))
    }

    /// An empty heading over these rows, from which it learns their marks and their floor.
    fn over(legend: &'a Legend, layout: Layout, rows: &[Line<'a>], text: &[u8]) -> Result<Self> {
        let marks =
            Marks::of(legend, rows.iter().take(VOTERS).flat_map(|row| layout.row(row.text).head()));
        Self::new(marks, layout.with_floor(marks, rows, text)?, rows)
    }

    /// An empty heading, with the commonest width of these rows.
    fn new(marks: Marks<'a>, layout: Layout, rows: &[Line<'a>]) -> Result<Self> {
        let widths: Vec<_> =
            rows.iter().take(VOTERS).map(|row| layout.row(row.text).width()).collect();
        let count = |width: &&usize| Reverse(widths.iter().filter(|other| other == width).count());
        let Some(&width @ 1..) = widths.iter().min_by_key(count) else {
            refuse!(Invalid, "no grid found: the file has no rows")
        };
        let (titles, sizes, first_row) = (Vec::new(), Vec::new(), rows[0]);
        Ok(Self { marks, layout, width, is_list: false, end: 0, titles, sizes, first_row })
    }

    /// Whether a line has the grid's width, and every square of it could be read.
    pub fn could_be_row(&self, line: Line) -> bool {
        let row = self.layout.row(line.text);
        row.width() == self.width
            && row.squares().all(|it| self.marks.reads(it) || self.layout.is_floor(it))
    }

    /// A line as messages name it.
    pub fn place(&self, number: u64) -> String {
        format!("{} {number}", if self.is_list { "row" } else { "line" })
    }
}
