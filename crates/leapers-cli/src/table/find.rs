//! Looks among the first lines for the header, or for the first row of a table that has none.

use leapers::notation::text::Separator;
use leapers::notation::{Column, Part, Place};

use super::first_row::{Found, fit};
use super::header::Header;
use super::layout::{Layout, blank_arrows, cells_of};
use super::scan::{Scan, is_number};
use super::title;
use crate::failure::{At, Result, reject};

/// The lines, not counting empty ones, in which the header must come.
const MOST_LINES: usize = 100;

impl Scan<'_> {
    /// Finds the first line that names a target and no field twice, or else two chess names.
    pub fn find_header(&mut self, top: usize) -> Result<Found> {
        // In case no header comes: why a line was none, and a sentence that is one but for a bad row.
        let (mut fault, mut doubtful) = (None, None);
        let mut at = top;
        for _ in 0..MOST_LINES {
            if let Some(found) = self.two_chess_names(at) {
                found.layout.check_parts()?;
                return fault.map_or(Ok(found), Err);
            } else if self.ends_search(at) {
                break;
            } else if let Some(header) = Header::read(self.rest(at), &self.options.given) {
                let (layout, may_be_title) = (header.layouts[0].clone(), header.may_be_title());
                match layout.check_fields().at(self.place(at)) {
                    // Two words that end in `start` would have two chess names read the wrong way.
                    Err(_)
                        if may_be_title && layout.columns[1..] != [Column::Whole(Part::Start)] => {}
                    Err(failure) => fault = Some(failure),
                    Ok(()) if self.is_above_header(at + header.len)? => {}
                    Ok(()) => {
                        let found = self.below(at..at + header.len, header.layouts)?;
                        let has_row = found.query.is_some() && self.header(found.row).is_none();
                        if has_row || !may_be_title {
                            layout.check_parts().at(self.place(at))?;
                            return Ok(found);
                        }
                        let cells = cells_of(self.rest(found.row), layout.separator).len();
                        if cells.max(1) == layout.width() && layout.check_parts().is_ok() {
                            doubtful = doubtful.or(Some(found));
                        }
                    }
                }
            }
            at = self.after(at)?;
        }
        match (fault, doubtful, self.line(top)) {
            (Some(fault), ..) => Err(fault),
            (_, Some(found), _) => Ok(found),
            (.., []) => reject!("the table is empty: it needs a header, or --columns"),
            (.., [b'{', ..] | [b'[', b'{', ..]) => {
                reject!("this is JSON, not a table; give CSV with a header")
            }
            _ => reject!(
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

    /// Whether the line that ends here is a title, since a header and a row that fits it come next.
    fn is_above_header(&mut self, end: usize) -> Result<bool> {
        let at = self.next_line(end)?;
        let Some(header) = self.header(at) else { return Ok(false) };
        Ok(self.below(at..at + header.len, header.layouts)?.query.is_some())
    }

    /// The header in a line, if that is surely a good one.
    fn header(&self, at: usize) -> Option<Header> {
        let header = Header::read(self.rest(at), &self.options.given)?;
        let layout = &header.layouts[0];
        let is_good = layout.check_fields().and_then(|()| layout.check_parts()).is_ok();
        (is_good && !header.may_be_title()).then_some(header)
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
