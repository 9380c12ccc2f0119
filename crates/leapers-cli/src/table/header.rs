//! A line read as a header, and the choice between its readings.

use leapers::notation::quoted;
use leapers::notation::text::Separator;

use super::column::Column;
use super::layout::{Layout, filled};
use super::query::Query;
use crate::failure::{Result, reject};

/// A line that holds the names of some columns, with one of the separators.
pub struct Header {
    pub layout: Result<Layout>,
    /// How many of its names are those of fields, and how many are unknown.
    pub known: usize,
    unknown: usize,
    /// The length of its text.
    pub len: usize,
}

impl Header {
    /// The readings of the first line that find the most known names in it.
    pub fn readings(lines: &[u8], given: &[&str]) -> Vec<Self> {
        // NumPy writes its header as a comment.
        let skip = usize::from(lines.starts_with(b"#"));
        let read = |separator: Separator| {
            let mut cells = Vec::new();
            let len = skip + separator.split(&lines[skip..], &mut cells).ok()??;
            let names = cells.iter().map(|cell| String::from_utf8_lossy(cell).into_owned());
            let names: Vec<_> = names.collect();
            let columns = Column::all_named(&names, given);
            let known = columns.iter().filter(|column| column.part().is_some()).count();
            let unknown = columns.iter().filter(|&&column| column == Column::Unknown).count();
            (known > 0).then(|| Self {
                layout: Layout::new(separator, names, given),
                known,
                unknown,
                len,
            })
        };
        let mut readings: Vec<_> = Separator::ALL.into_iter().filter_map(read).collect();
        let best = readings.iter().map(Self::rank).max();
        readings.retain(|reading| Some(reading.rank()) == best);
        readings
    }

    fn rank(&self) -> (bool, usize, bool) {
        (self.layout.is_ok(), self.known, self.unknown == 0)
    }

    /// Whether it is more than a sentence that happens to hold `to` or `end`.
    pub fn is_firm(&self) -> bool {
        self.known > 1 || self.unknown == 0
    }

    /// Whether it is surely no title, so that every line below it is a row or a comment.
    pub fn is_certain(&self) -> bool {
        self.layout.is_ok() && self.known > self.unknown.max(1)
    }

    /// Whether it is at least as likely to be the header as an earlier line.
    pub fn outdoes(&self, earlier: &Self) -> bool {
        self.known > earlier.known
            || self.layout.is_ok()
                && (earlier.layout.is_err()
                    || self.unknown * earlier.known <= earlier.unknown * self.known)
    }
}

/// Whether the rows may each begin with a name that the header leaves out, as R and pandas write
/// them. `rows` holds at least the first two.
pub fn may_have_row_names(layout: &Layout, rows: &[u8]) -> bool {
    let (mut first, mut second) = (Vec::new(), Vec::new());
    let Ok(Some(len)) = layout.split(rows, &mut first) else { return false };
    _ = layout.split(&rows[len..], &mut second);
    let (line, width) = (&rows[..len], layout.columns.len());
    // Between blanks, an empty last cell leaves only a blank.
    let is_longer = first.len() > width || line.starts_with(b"\"") && line.ends_with(b" \n");
    let label = |row: &[&[u8]]| str::from_utf8(row.first()?).ok()?.parse::<u64>().ok();
    let is_spaced = matches!(layout.separator, Separator::BLANKS | Separator::TAB);
    let all_rise = || {
        let labels = layout.first_rows(rows).filter_map(|row| label(&row));
        labels.is_sorted_by(|one, next| one < next)
    };
    // A bare number may as well be a field of a row that has a cell too many, or the 1 of 1 000.
    let are_row_numbers = match (label(&first), label(&second)) {
        _ if matches!(first[..], [_, [b'0', b'0'..=b'9', _], ..]) => false,
        (Some(0), None) => is_spaced,
        (Some(one), Some(two)) => is_spaced && all_rise() || one <= 1 && two == one + 1,
        _ => false,
    };
    let is_bare = matches!(line.trim_ascii_start(), [b'0'..=b'9' | b'-', ..]);
    is_longer && (!is_bare || are_row_numbers || filled(&first) <= width)
}

/// The layout in which the first row is a good one. If there are several, they must agree.
pub fn fitting<'a>(layouts: &'a [Layout], rows: &[u8]) -> Result<Option<(&'a Layout, Query)>> {
    let mut fits = layouts.iter().filter_map(|layout| {
        let mut cells = Vec::new();
        layout.split(rows, &mut cells).ok()??;
        Some((layout, Query::read(&cells, layout).ok()?))
    });
    let Some((layout, query)) = fits.next() else { return Ok(None) };
    if let Some((other_layout, other)) = fits.find(|(_, other)| *other != query) {
        let remedy = if layout.separator == other_layout.separator {
            "the first cell may be a field or the row's name; name every column in the header"
        } else {
            "it holds two separators; keep one, and write the numbers without group marks"
        };
        reject!("the row reads as {} and as {}, since {remedy}", quoted(query), quoted(other));
    }
    Ok(Some((layout, query)))
}
