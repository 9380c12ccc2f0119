//! What stands above the rows: a count, titles and a header, or a Moving AI scenario's version.
//!
//! The header is the last line to name columns before the first line that may be one of its rows.

use leapers::Shape;
use leapers::notation::text::{Separator, Skipped, refuse_markdown, shown};
use leapers::notation::{Place, quoted};

use super::column::{Column, Part};
use super::header::{Header, fitting};
use super::layout::{Layout, Options};
use super::scan::{Scan, is_number};
use super::source::Source;
use super::{doubt, title};
use crate::failure::{At, Result, reject};

/// The lines, not counting empty ones, in which the header must come.
const MOST_LINES: usize = 100;

/// The columns of a Moving AI scenario: bucket, map, the map's size, the ends, and a length.
const SCENARIO: &str = "_,_,width,height,x1,y1,x2,y2,_";

pub struct Heading {
    pub(super) source: Source,
    /// The lines that have been read of the rows, and the number of the first.
    pub(super) text: Vec<u8>,
    pub(super) line: u64,
    pub(super) layout: Layout,
    /// The number of queries that `--counted` promises.
    pub(super) promised: Option<u64>,
    pub is_scenario: bool,
    /// Whether one of the first rows names a square by a letter.
    pub has_letters: bool,
    pub notes: Vec<String>,
}

/// The readings of the table that are still open, and where its header and its rows begin.
pub(super) struct Found {
    pub layouts: Vec<Layout>,
    pub header: Option<usize>,
    /// A header that `--columns` replaces, and that could be taken for a row.
    pub labels: Option<usize>,
    rows: usize,
}

impl Heading {
    pub fn has_piece(&self) -> bool {
        self.layout.has(Part::Piece)
    }

    pub fn has_piece_column(&self) -> bool {
        self.layout.columns.contains(&Column::Whole(Part::Piece))
    }

    pub fn read(source: Source, options: &Options) -> Result<Self> {
        let mut scan = Scan { source, text: Vec::new(), options };
        let mut top = scan.next_line(0)?;
        let is_scenario = scan.is_scenario(top)?;
        let promised = (options.counted && !is_scenario).then(|| scan.count(top)).transpose()?;
        if is_scenario || options.counted {
            top = scan.after(top)?;
        }
        let found = match (options.columns.as_deref(), is_scenario) {
            (Some(names), _) => scan.find(top, named(names, &options.given)?)?,
            (None, true) => {
                Found { layouts: named(SCENARIO, &[])?, header: None, labels: None, rows: top }
            }
            (None, false) => scan.find(top, Vec::new())?,
        };
        let first = scan.first_row(found.rows, &found.layouts)?;
        let (mut layout, ends) = scan.choose(first, &found)?;
        if ends.iter().any(Place::is_name) {
            layout.implied = Shape::CHESS;
        }

        let (mut skipped, mut at) = (Skipped::default(), top);
        while at < found.header.unwrap_or(found.rows) {
            let (line, place) = (scan.line(at), scan.place(at));
            title::check(line, &layout, &options.given).at(&place)?;
            if found.labels != Some(at) && doubt::is_like_row(line, &layout) {
                let fault = found.header.map_or("is not a good one".into(), |header| {
                    format!("stands above the header in {}", scan.place(header))
                });
                reject!("{place}: {} may be a row, but {fault}", shown(line));
            }
            skipped.push(scan.number(at), line);
            at = scan.after(at)?;
        }
        let mut cells = Vec::new();
        _ = layout.split(&scan.text[first..], &mut cells);
        let doubt = scan.doubt(first, &cells, &layout, &found);
        let notes = skipped.note().into_iter().chain(layout.note(&cells)).chain(doubt).collect();
        let has_letters = names_letters(&scan.text[first..], &layout);
        let (line, Scan { source, mut text, .. }) = (scan.number(found.rows), scan);
        text.drain(..found.rows);
        Ok(Self { source, text, line, layout, promised, is_scenario, has_letters, notes })
    }
}

fn names_letters(rows: &[u8], layout: &Layout) -> bool {
    let is_square = |column| matches!(column, Column::Whole(Part::Start | Part::Target));
    let squares: Vec<_> = layout.fields().filter(|&(_, column)| is_square(column)).collect();
    let is_letter = |cell: &&[u8]| matches!(cell, [letter] if letter.is_ascii_alphabetic());
    let has_letter =
        |row: Vec<_>| squares.iter().any(|&(index, _)| row.get(index).is_some_and(is_letter));
    !squares.is_empty() && layout.first_rows(rows).any(has_letter)
}

/// The layouts that `--columns` allows, one for each separator.
fn named(names: &str, given: &[&str]) -> Result<Vec<Layout>> {
    let names: Vec<_> = names.split(',').map(|name| name.trim().to_owned()).collect();
    let is_unknown =
        |name: &&String| matches!(Column::named(name), Column::Unknown | Column::Option);
    if let Some(name) = names.iter().find(is_unknown) {
        let name = quoted(name);
        reject!(
            "--columns: unknown column {name}; write _ to skip one, and see --help for the names"
        );
    }
    let layout = Layout::new(Separator::COMMA, names, given).at("--columns")?;
    Ok(Separator::ALL.map(|separator| Layout { separator, ..layout.clone() }).into())
}

impl Scan<'_> {
    fn is_scenario(&mut self, at: usize) -> Result<bool> {
        if !matches!(self.cells(at, Separator::BLANKS)[..], [b"version", b"1" | b"1.0"]) {
            return Ok(false);
        }
        let next = self.after(at)?;
        let cells = self.cells(next, Separator::BLANKS);
        Ok(cells.is_empty() || cells.len() >= SCENARIO.split(',').count() && is_number(cells[0]))
    }

    /// Looks for the header and the first row. With `--columns`, `named` holds its layouts.
    fn find(&mut self, top: usize, named: Vec<Layout>) -> Result<Found> {
        let (mut headers, mut header_at) = (Vec::<Header>::new(), top);
        let (mut layouts, mut at, mut labels) = (named.clone(), top, None);
        for _ in 0..MOST_LINES {
            if at == self.text.len() {
                break;
            }
            refuse_markdown(self.line(at)).at(self.place(at))?;
            let is_good = !matches!(fitting(&layouts, &self.text[at..]), Ok(None));
            let may_be_comment = self.line(at).starts_with(b"#");
            let may_be_row = !may_be_comment && self.may_be_row(at, is_good, &layouts)?;
            let readings = Header::readings(&self.text[at..], &self.options.given);
            let is_header = readings.first().is_some_and(|new| match headers.first() {
                Some(old) if is_good => new.known > old.known,
                Some(old) => new.outdoes(old) && (new.is_firm() || !may_be_row),
                None => named.is_empty() || !is_good && new.is_firm() && new.layout.is_ok(),
            });
            if is_header {
                layouts = readings.iter().filter_map(|one| one.layout.clone().ok()).collect();
                (headers, header_at) = (readings, at);
            } else if headers.is_empty() && labels.is_none() && self.is_labels(at, &named)? {
                labels = Some(at);
            } else if is_good
                || may_be_row
                || self.is_all_numbers(at)
                || headers.first().is_some_and(Header::is_certain) && !may_be_comment
            {
                break;
            }
            at = self.after(at)?;
        }
        let has_rows = at < self.text.len();
        match headers.into_iter().next().filter(|header| has_rows || header.is_firm()) {
            Some(Header { layout, len, .. }) => {
                layout.at(self.place(header_at))?;
                let layouts = agreeing(layouts, named.first()).at(self.place(header_at))?;
                Ok(Found { layouts, header: Some(header_at), labels, rows: header_at + len })
            }
            // With no row in sight, the lines are no title but faulty rows.
            None if !named.is_empty() => Ok(Found {
                layouts: named,
                header: None,
                labels,
                rows: if has_rows { at } else { top },
            }),
            None if self.line(top).starts_with(b"{") || self.line(top).starts_with(b"[{") => {
                reject!("this is JSON, not a table; give CSV with a header")
            }
            None => reject!(
                "the table has no header that names its columns: name them with --columns, as in --columns a,b,x,y{}",
                self.count_hint(top)
            ),
        }
    }

    /// Whether a line has a value in some field. A bad line is split as the next one is, if that
    /// is a good row, so that `Week 3` is no row of a table with commas.
    fn may_be_row(&mut self, at: usize, is_good: bool, layouts: &[Layout]) -> Result<bool> {
        let has_value =
            |scan: &Self, one: &Layout| doubt::may_be_row(&scan.cells(at, one.separator), one);
        let is_doubtful = layouts.iter().any(|one| has_value(self, one));
        if is_good || !is_doubtful {
            return Ok(is_doubtful);
        }
        let next = self.after(at)?;
        Ok(match fitting(layouts, &self.text[next..]) {
            Ok(Some((layout, _))) => has_value(self, layout),
            _ => true,
        })
    }

    /// Whether a line labels the columns that `--columns` names, in a way that the next does not.
    fn is_labels(&mut self, at: usize, named: &[Layout]) -> Result<bool> {
        let labels = |one: &&Layout| {
            let cells = self.labels(at, one);
            doubt::is_names(&cells, one) || doubt::is_numbering(&cells, one)
        };
        let Some(layout) = named.iter().find(labels) else { return Ok(false) };
        let next = self.after(at)?;
        let below = self.cells(next, layout.separator);
        Ok(match doubt::is_names(&self.labels(at, layout), layout) {
            true => !below.is_empty() && !doubt::is_names(&below, layout),
            false => below.first().is_some_and(|label| !label.is_empty()),
        })
    }

    /// A line's cells, after the empty one that R and pandas may leave out above the rows' names.
    fn labels(&self, at: usize, layout: &Layout) -> Vec<&[u8]> {
        let mut cells = self.cells(at, layout.separator);
        let is_short =
            cells.len() + 1 == layout.columns.len() && layout.columns[0].part().is_none();
        if is_short && !self.line(at).first().is_some_and(u8::is_ascii_digit) {
            cells.insert(0, b"");
        }
        cells
    }
}

/// A header beside `--columns` does no harm if it says the same, perhaps without the row names.
fn agreeing(layouts: Vec<Layout>, named: Option<&Layout>) -> Result<Vec<Layout>> {
    let Some(named) = named else { return Ok(layouts) };
    let readings = layouts.into_iter().flat_map(|layout| [layout.labelled(), layout]);
    let same: Vec<_> = readings.filter(|layout| layout.fields().eq(named.fields())).collect();
    if same.is_empty() {
        reject!("the header names other columns than --columns does");
    }
    let widened = |layout: Layout| match layout.columns.len() < named.columns.len() {
        true => Layout { separator: layout.separator, ..named.clone() },
        false => layout.ignoring_unknown(),
    };
    Ok(same.into_iter().map(widened).collect())
}
