//! The first row, which settles the separator, any row names, and the lines that a query takes.

use std::ops::Range;

use leapers::notation::quoted;
use leapers::notation::text::Separator;

use super::layout::{Layout, cells_of, filled};
use super::query::Query;
use super::scan::Scan;
use super::title;
use crate::failure::{Result, reject};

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
    /// Lets the first row below a header choose among its layouts.
    pub fn below(&mut self, header: Range<usize>, mut layouts: Vec<Layout>) -> Result<Found> {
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
            // A row that has the header's cells between tabs gains none from a blank in one.
            let is_exact = |it: &Layout| {
                it.separator == Separator::TAB
                    && it.width() > 1
                    && cells_of(self.rest(row), it.separator).len() == it.width()
            };
            let may_be_named = !layouts.iter().any(is_exact);
            let named =
                layouts.iter().filter(|it| may_be_named && may_have_row_names(it, self.rest(row)));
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
}

/// The layout and the query of the first row, if it is a good one. The row may leave out the last
/// columns if those are not read, and then every row does.
pub fn fit(layout: &Layout, rows: &[u8]) -> Option<(Layout, Query)> {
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

/// Whether the rows may each begin with a name that the header leaves out, as R and pandas write
/// them. `rows` holds at least the first two.
fn may_have_row_names(layout: &Layout, rows: &[u8]) -> bool {
    let mut first = Vec::new();
    let Ok(Some(len)) = layout.split(rows, &mut first) else { return false };
    let line = &rows[..len];
    // Between blanks, an empty last cell leaves only a blank.
    let is_longer =
        first.len() > layout.width() || line.starts_with(b"\"") && line.ends_with(b" \n");
    let is_bare_number = matches!(line.trim_ascii_start(), [b'0'..=b'9' | b'-', ..]);
    is_longer && (!is_bare_number || filled(&first) <= layout.width() || are_counted(layout, rows))
}

/// Whether the rows' first cells number them. Any other number there may be a field.
fn are_counted(layout: &Layout, rows: &[u8]) -> bool {
    let number = |row: Vec<&[u8]>| match row[..] {
        // The 1 of `1 000`.
        [_, [b'0', b'0'..=b'9', _], ..] => None,
        _ => str::from_utf8(row.first()?).ok()?.parse::<u64>().ok(),
    };
    let numbers: Vec<_> = layout.first_rows(rows).map_while(number).collect();
    let is_spaced = matches!(layout.separator, Separator::BLANKS | Separator::TAB);
    match numbers[..] {
        [] => false,
        [only] => is_spaced && only == 0,
        [0, 1, ..] | [1, 2, ..] => true,
        _ => is_spaced && numbers.is_sorted_by(|one, next| one < next),
    }
}
