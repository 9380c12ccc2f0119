//! The first row, which settles the separator, any row names, and the lines that a query takes.

use leapers::notation::Place;
use leapers::notation::text::{Separator, shown};

use super::doubt;
use super::header::{fitting, may_have_row_names};
use super::heading::Found;
use super::layout::{Layout, filled};
use super::scan::Scan;
use crate::failure::{At, Result, reject};

impl Scan<'_> {
    /// The note on a first row that is usually meant as it was read, but not always.
    pub fn doubt(
        &self,
        first: usize,
        cells: &[&[u8]],
        layout: &Layout,
        found: &Found,
    ) -> Option<String> {
        let is_bare = found.header.or(found.labels).is_none() && !self.options.counted;
        let is_saved = cells.len() > 1 && layout.separator != Separator::BLANKS;
        if found.layouts.iter().all(|one| one.columns.len() < layout.columns.len()) {
            Some("the rows have a cell more than the header, so the first is taken for a row's name, as R writes it; if it is another, give --columns".into())
        } else if is_bare && is_saved && doubt::counts_up(cells) {
            let (place, line) = (self.place(first), shown(self.line(first)));
            Some(format!(
                "read {place} ({line}) as a query; remove it if it is a data frame's header"
            ))
        } else {
            None
        }
    }

    /// The first line from `at` on that is not empty or a comment.
    pub fn first_row(&mut self, at: usize, layouts: &[Layout]) -> Result<usize> {
        let mut at = self.next_line(at)?;
        while self.line(at).starts_with(b"#")
            && matches!(fitting(layouts, &self.text[at..]), Ok(None))
        {
            at = self.after(at)?;
        }
        Ok(at)
    }

    /// The layout that fits the first row, and the squares in that row.
    pub fn choose(&mut self, first: usize, found: &Found) -> Result<(Layout, Vec<Place>)> {
        let mut layouts = found.layouts.clone();
        let is_longer = |one: &Layout| self.cells(first, one.separator).len() > one.columns.len();
        if self.options.columns.is_none() && found.header.is_some() {
            if layouts.iter().any(is_longer) {
                self.after(first)?;
            }
            let named =
                found.layouts.iter().filter(|one| may_have_row_names(one, &self.text[first..]));
            layouts.extend(named.map(Layout::labelled));
        }
        let (mut spanning, mut last) = (found.layouts.clone(), first);
        loop {
            if let Some((layout, query)) =
                fitting(&layouts, &self.text[first..]).at(self.place(first))?
            {
                return Ok((layout.clone(), query.from.into_iter().chain([query.to]).collect()));
            }
            // A judge's query may take several lines: add one at a time.
            for layout in &mut spanning {
                layout.spans.push(filled(&self.cells(last, layout.separator)));
            }
            let cells = |layout: &Layout| layout.spans.iter().sum::<usize>();
            spanning.retain(|layout| cells(layout) < layout.columns.len());
            if !self.options.counted || self.options.columns.is_none() || spanning.is_empty() {
                break;
            }
            last = self.after(last)?;
            if last == self.text.len() {
                break;
            }
            layouts.clone_from(&spanning);
            for layout in &mut layouts {
                layout.spans.push(filled(&self.cells(last, layout.separator)));
            }
            layouts.retain(|layout| cells(layout) == layout.columns.len());
        }
        let hint = self.count_hint(first);
        if found.header.is_none() && found.layouts[0].columns.len() > 1 && !hint.is_empty() {
            reject!("{} is one number{hint}", self.place(first));
        }
        // The row is bad. The reading with the nearest number of cells says best why.
        let misfit = |layout: &&Layout| {
            let cells = self.cells(first, layout.separator).len();
            (cells == 1, cells.abs_diff(layout.columns.len()))
        };
        Ok((
            found.layouts.iter().min_by_key(misfit).unwrap_or(&found.layouts[0]).clone(),
            Vec::new(),
        ))
    }
}
