//! Looks through the first lines for the header and the first row, which fix the layout.
//!
//! Only as many lines are read as that takes, since someone may be typing them.

use std::ops::Range;

use leapers::limits;
use leapers::notation::text::{Separator, count_lines, first_line, is_blank};
use leapers::notation::{Column, Part, Place, machine_integer, quoted};

use super::header::{Header, may_have_row_names};
use super::heading::Options;
use super::layout::{Layout, blank_arrows, cells_of, filled};
use super::query::Query;
use super::source::Source;
use super::title;
use crate::failure::{At, Result, reject};

/// The lines, not counting empty ones, in which the header must come.
const MOST_LINES: usize = 100;

/// A line is known by its offset in the source's text.
pub struct Scan<'a> {
    pub source: &'a mut Source,
    pub options: &'a Options<'a>,
}

/// The layout of a table, and where its parts lie.
pub struct Found {
    pub layout: Layout,
    pub header: Option<Range<usize>>,
    /// A line such as `V1,V2`, which is passed over though it could be a row.
    pub numbering: Option<usize>,
    /// The row that fixed the layout, and its query unless it is a bad one.
    pub row: usize,
    pub query: Option<Query>,
}

impl Scan<'_> {
    /// Finds the first line that names a target and no field twice, or else two chess names.
    pub fn find_header(&mut self, top: usize) -> Result<Found> {
        // If no header comes, the best that is left: why a line was none, or a doubtful one.
        let mut outcome = None;
        let mut at = top;
        for _ in 0..MOST_LINES {
            if let Some(found) = self.two_chess_names(at) {
                let fault = outcome.and_then(Result::err);
                return fault.map_or_else(|| found.layout.check_parts(), Err).map(|()| found);
            } else if let Some(header) = Header::read(self.rest(at), &self.options.given) {
                let (layout, may_be_title) = (header.layouts[0].clone(), header.may_be_title());
                if let Err(fault) = layout.check_fields() {
                    // Above two chess names, `goal start` in any language says which is which.
                    if !may_be_title || layout.columns[1..] == [Column::Whole(Part::Start)] {
                        outcome = Some(Err(fault.at(self.place(at))));
                    }
                } else {
                    let found = self.below(at..at + header.len, header.layouts)?;
                    let is_sure =
                        !may_be_title || found.query.is_some() && self.header(found.row).is_none();
                    let cells = cells_of(self.rest(found.row), layout.separator).len();
                    let checked = layout.check_parts().at(self.place(at)).map(|()| found);
                    if is_sure {
                        return checked;
                    } else if cells.max(1) == layout.width() && checked.is_ok() {
                        outcome = outcome.or(Some(checked));
                    }
                }
            } else if self.ends_search(at) {
                break;
            }
            at = self.after(at)?;
        }
        match outcome {
            Some(outcome) => outcome,
            None if self.line(top).starts_with(b"{") || self.line(top).starts_with(b"[{") => {
                reject!("this is JSON, not a table; give CSV with a header")
            }
            None => reject!(
                "the table has no header that names its columns: name them with --columns, as in --columns a,b,x,y{}",
                self.count_hint(top)
            ),
        }
    }

    /// Finds the first row in one of the layouts that `--columns` names.
    pub fn find_row(&mut self, top: usize, named: Vec<Layout>) -> Result<Found> {
        let (mut numbering, mut faulty) = (None, None);
        let mut at = top;
        for _ in 0..MOST_LINES {
            if numbering.is_none() && self.is_numbering(at, &named)? {
                numbering = Some(at);
            } else if let found @ Found { query: Some(_), .. } = self.choose(at, &named)? {
                return Ok(Found { numbering, ..found });
            } else if let Some(header) = self.header(at) {
                let layouts = agreeing(header.layouts, &named[0]).at(self.place(at))?;
                return self.below(at..at + header.len, layouts);
            } else if named.iter().any(|layout| title::may_be_first_row(self.line(at), layout)) {
                faulty = faulty.or(Some(at));
            }
            if self.ends_search(at) && numbering != Some(at) {
                break;
            }
            at = self.after(at)?;
        }
        // With no good row in sight, the lines are no titles but faulty rows.
        Ok(Found { numbering, ..self.choose(faulty.unwrap_or(top), &named)? })
    }

    /// The header in a line, if that is surely a good one.
    fn header(&self, at: usize) -> Option<Header> {
        let header = Header::read(self.rest(at), &self.options.given)?;
        let layout = &header.layouts[0];
        let is_good = layout.check_fields().and_then(|()| layout.check_parts()).is_ok();
        (is_good && !header.may_be_title()).then_some(header)
    }

    /// Lets the first row below a header choose among its layouts.
    fn below(&mut self, header: Range<usize>, mut layouts: Vec<Layout>) -> Result<Found> {
        let mut row = self.next_line(header.end)?;
        while title::is_rule(self.line(row))
            || self.line(row).starts_with(b"#") && self.choose(row, &layouts)?.query.is_none()
        {
            row = self.after(row)?;
        }
        let is_longer = |it: &Layout| cells_of(self.rest(row), it.separator).len() > it.width();
        if self.options.columns.is_none() {
            if layouts.iter().any(is_longer) {
                // The second row tells whether the first cells count up.
                self.after(row)?;
            }
            let named = layouts.iter().filter(|it| may_have_row_names(it, self.rest(row)));
            layouts.extend(Vec::from_iter(named.cloned().map(Layout::with_row_names)));
        }
        Ok(Found { header: Some(header), ..self.choose(row, &layouts)? })
    }

    /// The layout in which this row is a good one. If there are several, they must agree; if there
    /// is none, the one with the nearest number of cells will say best why.
    pub fn choose(&mut self, row: usize, layouts: &[Layout]) -> Result<Found> {
        let mut fits: Vec<_> = layouts.iter().filter_map(|it| fit(it, self.rest(row))).collect();
        if fits.is_empty() && self.options.counted && self.options.columns.is_some() {
            fits = self.fit_over_lines(row, layouts)?;
        }
        if let [(layout, query), others @ ..] = &fits[..]
            && let Some((rival, other)) = others.iter().find(|(_, other)| other != query)
        {
            let cause = if layout.separator == rival.separator {
                "the first cell may be a field or the row's name; name every column in the header"
            } else {
                "it holds two separators; keep one, and write the numbers without group marks"
            };
            let (place, query, other) = (self.place(row), quoted(query), quoted(other));
            reject!("{place}: the row reads as {query} and as {other}, since {cause}");
        }
        let misfit = |layout: &&Layout| {
            let cells = cells_of(self.rest(row), layout.separator).len();
            (cells == 1, cells.abs_diff(layout.width()))
        };
        let (layout, query) = match fits.into_iter().next() {
            Some((layout, query)) => (layout, Some(query)),
            None => (layouts.iter().min_by_key(misfit).unwrap_or(&layouts[0]).clone(), None),
        };
        Ok(Found { layout, header: None, numbering: None, row, query })
    }

    /// The layouts that fit a judge's query, whose cells are spread over several lines.
    fn fit_over_lines(&mut self, row: usize, layouts: &[Layout]) -> Result<Vec<(Layout, Query)>> {
        let unspread = |layout: &Layout| Layout { widths: Vec::new(), ..layout.clone() };
        let (mut open, mut at) = (Vec::from_iter(layouts.iter().map(unspread)), row);
        loop {
            for layout in &mut open {
                layout.widths.push(filled(&cells_of(self.rest(at), layout.separator)));
            }
            let whole = open.iter().filter(|layout| layout.width() == layout.columns.len());
            let fits: Vec<_> = whole.filter_map(|layout| fit(layout, self.rest(row))).collect();
            open.retain(|layout| layout.width() < layout.columns.len());
            if !fits.is_empty() || open.is_empty() || self.rest(at).is_empty() {
                return Ok(fits);
            }
            at = self.after(at)?;
        }
    }

    /// The layout of a table with no header, if the line is a start and a target such as `c1-f7`.
    fn two_chess_names(&self, row: usize) -> Option<Found> {
        let mut line = self.line(row).to_vec();
        blank_arrows(&mut line);
        Separator::ALL.into_iter().find_map(|separator| {
            let names = vec!["from".into(), "to".into()];
            let mut layout = Layout::new(separator, names, &self.options.given);
            layout.has_arrows = line != self.line(row);
            let (layout, query) = fit(&layout, &line)?;
            let ends = [query.from.as_ref()?, &query.to];
            // Some headers are chess names too, such as `x2,y2`.
            let [one, other] = ends.map(|end| Column::named(&end.to_string()).part());
            let is_header = one.is_some() && one == other || title::is_numbering(&line, &layout);
            (ends.into_iter().all(Place::is_name) && !is_header).then_some(Found {
                layout,
                header: None,
                numbering: None,
                row,
                query: Some(query),
            })
        })
    }

    fn is_numbering(&mut self, at: usize, layouts: &[Layout]) -> Result<bool> {
        let Some(layout) = layouts.iter().find(|it| title::is_numbering(self.line(at), it)) else {
            return Ok(false);
        };
        // Below pandas' `,0,1` each row has a label. Otherwise that line is a row itself.
        let next = self.after(at)?;
        Ok(cells_of(self.rest(next), layout.separator).first().is_some_and(|it| !it.is_empty()))
    }

    /// Whether no header can follow: the input has ended, or the line is several numbers.
    fn ends_search(&self, at: usize) -> bool {
        let are_numbers = |cells: Vec<&[u8]>| cells.len() > 1 && cells.into_iter().all(is_number);
        self.rest(at).is_empty()
            || Separator::ALL
                .into_iter()
                .any(|separator| are_numbers(cells_of(self.rest(at), separator)))
    }

    pub fn is_scenario(&mut self, at: usize) -> Result<bool> {
        if !matches!(cells_of(self.rest(at), Separator::BLANKS)[..], [b"version", b"1" | b"1.0"]) {
            return Ok(false);
        }
        let next = self.after(at)?;
        let cells = cells_of(self.rest(next), Separator::BLANKS);
        Ok(cells.is_empty() || cells.len() >= 9 && is_number(cells[0]))
    }

    /// Reads the line that `--counted` announces.
    pub fn count(&self, at: usize) -> Result<u64> {
        if self.rest(at).is_empty() {
            reject!("--counted: the input is empty");
        }
        let place = self.place(at) + ": --counted";
        let text = String::from_utf8_lossy(self.line(at));
        let count =
            machine_integer(text.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c)));
        let count = count.at(&place)?;
        let Ok(count) = count.try_into() else {
            reject!("{place}: the number of queries, {count}, is negative")
        };
        Ok(count)
    }

    pub fn count_hint(&self, at: usize) -> &'static str {
        let is_due = !self.options.counted && is_number(self.line(at).trim_ascii());
        if is_due { "; if the first line is the number of queries, give --counted" } else { "" }
    }

    /// The first line from `at` on that is not empty, or the end of the input. The text then holds
    /// the whole of any quoted cell that the line opens.
    pub fn next_line(&mut self, mut at: usize) -> Result<usize> {
        loop {
            if self.source.text.len() > 2 * limits::TABLE_ROW_BYTES {
                reject!("no row begins in the first {} bytes", limits::TABLE_ROW_BYTES);
            } else if self.rest(at).is_empty() && !self.source.wait()? {
                return Ok(at);
            }
            let line = self.line(at);
            let is_empty = |separator: Separator| {
                let mut cells = Vec::new();
                matches!(separator.split(line, &mut cells), Ok(Some(_))) && filled(&cells) == 0
            };
            if !is_blank(line) && !Separator::ALL.into_iter().any(is_empty) {
                break;
            }
            at += line.len();
        }
        let is_open = |lines: &[u8]| {
            Separator::ALL.iter().any(|it| matches!(it.split(lines, &mut Vec::new()), Ok(None)))
        };
        while self.source.text.len() <= limits::TABLE_ROW_BYTES
            && is_open(self.rest(at))
            && self.source.wait()?
        {}
        Ok(at)
    }

    pub fn after(&mut self, at: usize) -> Result<usize> {
        self.next_line(at + self.line(at).len())
    }

    pub fn rest(&self, at: usize) -> &[u8] {
        &self.source.text[at..]
    }

    pub fn line(&self, at: usize) -> &[u8] {
        first_line(self.rest(at))
    }

    pub fn number(&self, at: usize) -> u64 {
        count_lines(&self.source.text[..at]) + 1
    }

    pub fn place(&self, at: usize) -> String {
        format!("line {}", self.number(at))
    }
}

/// The layout and the query of the first row, if it is a good one. The row may leave out the last
/// columns if those are not read, and then every row does.
fn fit(layout: &Layout, rows: &[u8]) -> Option<(Layout, Query)> {
    let mut cells = Vec::new();
    layout.split(rows, &mut cells).ok()??;
    let mut layout = layout.clone();
    // Under a stray separator in the header, a short row may lack that cell and not its last.
    let (last_field, _) = layout.fields().last()?;
    let may_be_shifted = layout.names[..last_field].iter().any(String::is_empty)
        && layout.names.iter().skip(cells.len()).any(|name| !name.is_empty());
    if (last_field + 1..layout.width()).contains(&cells.len()) && !may_be_shifted {
        layout.widths = vec![cells.len()];
    }
    let query = Query::read(&cells, &layout).ok()?;
    Some((layout, query))
}

/// A header beside `--columns` does no harm if it says the same, perhaps without the row names.
fn agreeing(layouts: Vec<Layout>, named: &Layout) -> Result<Vec<Layout>> {
    let readings = layouts.into_iter().flat_map(|it| [it.clone().with_row_names(), it]);
    let same = readings.filter(|layout| layout.fields().eq(named.fields())).map(|mut layout| {
        for column in layout.columns.iter_mut().filter(|column| **column == Column::Unknown) {
            *column = Column::Ignored;
        }
        let is_shorter = layout.width() < named.width();
        if is_shorter { Layout { separator: layout.separator, ..named.clone() } } else { layout }
    });
    let same: Vec<_> = same.collect();
    if same.is_empty() {
        reject!("the header names other columns than --columns does; leave out one of them");
    }
    Ok(same)
}

fn is_number(cell: &[u8]) -> bool {
    str::from_utf8(cell).is_ok_and(|cell| cell.parse::<i128>().is_ok())
}
