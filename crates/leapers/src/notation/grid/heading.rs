//! What stands above a grid's rows: a title, the size, labels or a Moving AI header.
//!
//! Any line that is not plainly one of those is a row. So a faulty first row is an error like any
//! other, and is never dropped, which would shift every y.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::labels::{labels_columns, labels_rows};
use super::layout::{Layout, Row};
use super::marks::{Alphabet, Marks, letter};
use super::title::{
    HEAD, Size, beside_equals, has_date, has_word, head, is_prose, is_rule, is_tag, size,
};
use super::{Legend, Line};
use crate::error::{quoted, refuse};
use crate::notation::passed_over::{asks_for, options_in};
use crate::notation::text::{Separator, shown};
use crate::notation::{OptionName, Remarks};
use crate::{Error, Result, Shape};

pub struct Heading<'a> {
    pub marks: Marks<'a>,
    pub layout: Layout,
    pub width: usize,
    /// What messages call a line: a nested list has only rows.
    pub line_word: &'static str,
    /// The number of the last line above the rows.
    pub end: u64,
    /// The lines that are passed over.
    pub titles: Vec<Line<'a>>,
    /// The lines that give a size, which must agree with the rows.
    sizes: Vec<(Line<'a>, Size)>,
    /// A first row `0,1`, which may be a data frame's labels.
    pub doubtful_row: Option<Line<'a>>,
}

/// What a line above the first sure row is.
enum Kind {
    Size(Size),
    Title,
    Row,
}

impl<'a> Heading<'a> {
    /// Finds the heading in the sample, whose lines come from `text`.
    pub fn find(legend: &'a Legend, sample: &[Line<'a>], text: &[u8]) -> Result<Self> {
        if let Some(heading) = Self::of_moving_ai(legend, sample)? {
            return Ok(heading);
        }
        // The first line that is surely no title, or else the last.
        let mut sizes = 0;
        let mut is_above = |line: &&Line| {
            sizes += usize::from(size(line.text).is_some());
            is_prose(line.text) || size(line.text).is_some() && sizes == 1
        };
        let above = sample.iter().take_while(&mut is_above).count();
        let mut sure = above.min(sample.len().saturating_sub(1));
        let mut layout = Layout::of(legend, &sample[sure..]);
        let labels = (0..(sure + 1).min(sample.len().saturating_sub(1)))
            .find(|&at| labels_rows(layout, sample[at].text, &sample[at + 1..]));
        if let Some(at) = labels {
            (layout.has_labels, sure) = (true, at + 1);
        } else if sure + 1 < sample.len()
            && labels_columns(layout, sample[sure].text, sample[sure + 1].text)
        {
            sure += 1;
        }

        let mut heading = Self::over(legend, layout, &sample[sure..], text)?;
        let last = sample[sure];
        if above == sample.len() && !heading.is_clean(&heading.layout.row(last.text)) {
            return Err(heading.no_grid(sample[0]));
        }
        for (at, &line) in sample[..sure].iter().enumerate() {
            let kind = match labels {
                Some(_) if at + 1 == sure => Kind::Title,
                Some(_) => size(line.text).map_or(Kind::Title, Kind::Size),
                None => heading.classify(line, &sample[at + 1..])?,
            };
            match kind {
                Kind::Size(size) => heading.sizes.push((line, size)),
                Kind::Title => heading.titles.push(line),
                Kind::Row => break,
            }
            heading.end = line.number;
        }
        heading.doubt_first_row(sample);
        Ok(heading)
    }

    /// A nested list has nothing above its rows.
    pub fn of_list(legend: &'a Legend, sample: &[Line<'a>]) -> Result<Self> {
        let has_cells = sample.iter().any(|line| line.text.contains(&b'\t'));
        let layout = Layout::parted_by(if has_cells { Separator::TAB } else { Separator::BLANKS });
        Ok(Self { line_word: "row", ..Self::over(legend, layout, sample, b"")? })
    }

    fn of_moving_ai(legend: &'a Legend, sample: &[Line<'a>]) -> Result<Option<Self>> {
        let lower = |line: &Line| head(line.text).trim().to_lowercase();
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
                _ => titles.push(*line),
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
    fn over(legend: &'a Legend, layout: Layout, rows: &[Line], text: &[u8]) -> Result<Self> {
        let heads = rows.iter().take(4).flat_map(|row| head_of(&layout.row(row.text)));
        let marks = Marks::of(legend, heads);
        Self::new(marks, layout.with_floor(marks, rows, text)?, rows)
    }

    /// An empty heading. The width is the commonest, so that an error blames the odd row.
    fn new(marks: Marks<'a>, layout: Layout, rows: &[Line]) -> Result<Self> {
        let widths: Vec<_> = rows.iter().take(5).map(|row| layout.row(row.text).width()).collect();
        let count = |width: &&usize| Reverse(widths.iter().filter(|other| other == width).count());
        let Some(&width @ 1..) = widths.iter().min_by_key(count) else {
            refuse!(Invalid, "no grid found: the file has no rows")
        };
        let (titles, sizes, doubtful_row) = (Vec::new(), Vec::new(), None);
        Ok(Self { marks, layout, width, line_word: "line", end: 0, titles, sizes, doubtful_row })
    }

    fn no_grid(&self, first: Line) -> Error {
        let (square, text) = (self.marks.describe(), shown(first.text));
        Error::Invalid(format!(
            "no grid found: a square is {square}, but line {} is {text}",
            first.number
        ))
    }

    /// Whether a row has the grid's width, and could be read.
    fn is_clean(&self, row: &Row) -> bool {
        let is_floor = |square: &[u8]| self.layout.has_blank_floor && matches!(square, b"" | b" ");
        row.width() == self.width && row.squares().all(|it| self.marks.reads(it) || is_floor(it))
    }

    /// Tells a line that looks like a size, labels or a title from a row like those `below` it.
    fn classify(&self, line: Line, below: &[Line]) -> Result<Kind> {
        let row = self.layout.row(line.text);
        let rows = below.iter().map(|line| self.layout.row(line.text));
        let seen: FxHashSet<_> =
            rows.filter(|row| row.width() == self.width).flat_map(|row| head_of(&row)).collect();
        let is_digit = |square: &[u8]| matches!(square, [b'0'..=b'9']);
        let has_digits = seen.iter().any(|square| is_digit(square));
        let is_familiar = |square: &[u8]| {
            self.marks.expects(square)
                || seen.contains(square)
                || has_digits && is_digit(square) && self.marks.reads(square)
        };
        let squares = head_of(&row);
        let familiar = squares.iter().filter(|square| is_familiar(square)).count();
        let text = head(line.text);
        let last = below[below.len() - 1];
        let is_parted = |line: Line| self.layout.cells(line.text).len() > 1;
        let is_clean = self.is_clean(&row) && is_parted(line) == is_parted(last);
        let labels = line.text.strip_prefix(b"# ").unwrap_or(line.text);

        Ok(if labels_columns(self.layout, labels, last.text) {
            Kind::Title
        } else if is_clean && familiar == squares.len() {
            Kind::Row
        } else if let Some(size) = size(line.text) {
            Kind::Size(size)
        } else if is_clean && 2 * familiar > squares.len() {
            Kind::Row
        } else if has_date(&text) || is_rule(&text) && familiar == 0 && self.end > 0 {
            Kind::Title
        } else if is_clean && has_word(&text) {
            refuse!(
                Invalid,
                "line {}: {} may be a title or a row, since it is as wide as the grid; remove it if it is a title, or write its squares like the others",
                line.number,
                shown(line.text)
            );
        } else {
            let is_title = (has_word(&text) || is_tag(&text) && self.width > 2)
                && !self.may_be_faulty_row(line, &seen)
                && !self.may_be_truth_values(&text, &seen);
            if is_title { Kind::Title } else { Kind::Row }
        })
    }

    /// Whether a line with a word in it is yet half a row, or holds a whole one.
    fn may_be_faulty_row(&self, line: Line, seen: &FxHashSet<&[u8]>) -> bool {
        // Blanks and a word's own letters do not count as squares.
        let is_mark = |square: &[u8]| {
            !matches!(square, b"" | b" ")
                && (seen.contains(square) || self.marks.expects(square) && letter(square).is_none())
        };
        let squares = head_of(&self.layout.row(line.text));
        let (marks, width) =
            (squares.iter().filter(|it| is_mark(it)).count(), self.width.min(HEAD));
        let is_sheet = self.layout.has_blank_floor && self.layout.separator.is_some();
        let head = &line.text[..line.text.len().min(2 * HEAD)];
        2 * marks > width.max(squares.len())
            || squares.len() == width && (2 * marks == width || is_sheet && marks > 0)
            || width > 2 && head.windows(width).any(|run| run.chunks(1).all(is_mark))
    }

    /// Whether a line's word may be a slip in `True` or `False`, like the squares `seen` below.
    fn may_be_truth_values(&self, text: &str, seen: &FxHashSet<&[u8]>) -> bool {
        let text = text.trim().to_lowercase();
        let is_one_slip = self.width == 1 && text.len() <= "false".len() + 2;
        seen.iter().any(|square| square.len() > 1 && square[0].is_ascii_alphabetic())
            && (is_one_slip || text.contains("true") || text.contains("false"))
    }

    pub fn check_size(&self, shape: Shape) -> Result<()> {
        if let Some((line, _)) = self.sizes.iter().find(|(_, size)| !size.fits(shape)) {
            let (number, text) = (line.number, shown(line.text));
            refuse!(
                Invalid,
                "line {number}: {text} is not a row, and not the size of the grid, {shape}"
            );
        }
        Ok(())
    }

    /// The doubts that the titles raise. The walls are known already, so that one is settled here.
    pub fn remarks(&self) -> Result<Remarks> {
        let mut remarks = Remarks::default();
        for &Line { number, text } in &self.titles {
            // An x in a title is more often an axis than a wall.
            let is_mark = |word: &str| word != "x" && self.marks.blocks(word.as_bytes()).is_some();
            let title = head(text);
            if self.marks.legend.wall.is_none()
                && (beside_equals(&title).any(is_mark)
                    || options_in(&title).any(|it| it == OptionName::Wall))
            {
                let lead = format!("line {number}: {}", asks_for(OptionName::Wall, text));
                return Err(OptionName::Wall.needed(lead));
            }
            remarks.doubt_title(number, text);
        }
        Ok(remarks)
    }

    fn doubt_first_row(&mut self, sample: &[Line<'a>]) {
        let rows = &sample[sample.partition_point(|line| line.number <= self.end)..];
        let is_doubtful = self.marks.legend.wall.is_none()
            && self.sizes.is_empty()
            && !self.layout.has_labels
            && self.layout.separator != Some(Separator::BLANKS)
            && rows.len() > 1
            && self.layout.cells(rows[0].text) == [b"0", b"1"];
        self.doubtful_row = is_doubtful.then(|| rows[0]);
    }
}

fn head_of<'a>(row: &Row<'a>) -> Vec<&'a [u8]> {
    row.squares().take(HEAD).collect()
}
