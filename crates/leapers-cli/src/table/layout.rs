//! How a table's rows are laid out, and which part of a query each column gives.

use leapers::Shape;
use leapers::notation::quoted;
use leapers::notation::text::{Separator, count_lines, first_line, is_blank};

use super::column::{Column, Part, plain};
use crate::failure::{Result, reject};

/// The names that a message lists.
const LISTED: usize = 12;

/// The rows that are looked at before the first is answered, if they are at hand.
const SAMPLED: usize = 1000;

/// What the command line says about the table.
#[derive(Default)]
pub struct Options {
    pub columns: Option<String>,
    pub counted: bool,
    pub keep_going: bool,
    /// Which of `--piece`, `--board`, `--from`, `--base`, `--block` and `--wrap` were given.
    pub given: Vec<&'static str>,
}

#[derive(Clone)]
pub struct Layout {
    pub separator: Separator,
    pub names: Vec<String>,
    pub columns: Vec<Column>,
    /// The number of cells on each line of a query, if it takes several.
    pub spans: Vec<usize>,
    /// The parts that neither a column nor an option gives.
    pub defaulted: Vec<Part>,
    /// The default board of the first row.
    pub implied: Shape,
    /// Whether `--block` or `--wrap` is given.
    pub has_rules: bool,
    /// The cells that have passed in the columns that are still unknown, with their places.
    pub harmless: Vec<(usize, Vec<u8>)>,
}

impl Layout {
    pub fn new(separator: Separator, names: Vec<String>, given: &[&str]) -> Result<Self> {
        let (columns, spans, defaulted) =
            (Column::all_named(&names, given), Vec::new(), Vec::new());
        let has_rules = given.contains(&"--block") || given.contains(&"--wrap");
        let (implied, harmless) = (Shape::PLANE, Vec::new());
        let mut layout =
            Self { separator, names, columns, spans, defaulted, implied, has_rules, harmless };
        for part in Part::ALL {
            layout.check(part)?;
            match (layout.has(part), given.contains(&part.option())) {
                (true, true) => {
                    let (columns, option) = (layout.describe(part), part.option());
                    reject!("{columns} and {option} both give the {}", part.word())
                }
                (false, _) if part == Part::Target => reject!(
                    "no column gives the target (to_x and to_y, x and y, or to) among {}; rename them, or give --columns",
                    listed(layout.names.iter())
                ),
                (false, false) => layout.defaulted.push(part),
                _ => {}
            }
        }
        let is_side =
            |name: &&String| ["m", "w", "h", "rows", "cols", "columns"].contains(&&*plain(name));
        if let Some(side) = layout.names.iter().find(is_side)
            && layout.columns.contains(&Column::Whole(Part::Board))
        {
            reject!(
                "is column {} a side of the board, beside {}? Name the two width and height, or rename it",
                quoted(side),
                layout.describe(Part::Board)
            );
        }
        Ok(layout)
    }

    pub fn ignoring_unknown(mut self) -> Self {
        for column in self.columns.iter_mut().filter(|column| **column == Column::Unknown) {
            *column = Column::Ignored;
        }
        self
    }

    /// The same after a column of row names, which the header leaves out.
    pub fn labelled(&self) -> Self {
        let mut layout = self.clone();
        layout.names.insert(0, String::new());
        layout.columns.insert(0, Column::Ignored);
        layout
    }

    /// The columns that are read, with their places.
    pub fn fields(&self) -> impl Iterator<Item = (usize, Column)> {
        self.columns.iter().copied().enumerate().filter(|(_, column)| column.part().is_some())
    }

    pub fn has(&self, part: Part) -> bool {
        self.of(part).next().is_some()
    }

    /// Whether a row of so few cells may lack not its last, but one under a stray separator.
    pub fn may_be_shifted(&self, cells: usize) -> bool {
        self.names.iter().skip(cells).any(|name| !name.is_empty())
            && self.fields().any(|(index, _)| self.names[..index].iter().any(String::is_empty))
    }

    /// Whether there are `a` and `b` and also `piece`, as in what `--format csv` writes.
    pub fn gives_piece_twice(&self) -> bool {
        self.of(Part::Piece).count() > 2
    }

    /// The columns that give a part, as a message names them.
    pub fn describe(&self, part: Part) -> String {
        let names: Vec<_> = self.of(part).map(|(_, name)| quoted(name)).collect();
        let first = self.columns.iter().position(|column| column.part() == Some(part));
        let (plural, line) = (if names.len() == 1 { "" } else { "s" }, self.line_of(first));
        format!("column{plural} {}{line}", names.join(" and "))
    }

    /// Where a column stands, if it is not on the first line of its query.
    pub fn line_of(&self, column: Option<usize>) -> String {
        let ends = (1..self.spans.len()).map(|lines| self.spans[..lines].iter().sum());
        match ends.filter(|&end: &usize| Some(end) <= column).count() {
            0 => String::new(),
            above => format!(", in line {} of this query", above + 1),
        }
    }

    /// The note on the columns that are not read. One with no name counts if it holds something.
    pub fn note(&self, first_row: &[&[u8]]) -> Option<String> {
        let ignored = self.names.iter().zip(&self.columns).enumerate();
        let ignored =
            ignored.filter(|(_, (_, column))| matches!(column, Column::Ignored | Column::Unknown));
        let is_full = |index| first_row.get(index).is_some_and(|cell: &&[u8]| !cell.is_empty());
        let names: Vec<_> = ignored
            .filter_map(|(index, (name, _))| match name.as_str() {
                "_" => None,
                "" => is_full(index).then(|| format!("{} (unnamed)", index + 1)),
                name => Some(quoted(name)),
            })
            .collect();
        let plural = if names.len() == 1 { "" } else { "s" };
        (!names.is_empty()).then(|| format!("ignored column{plural} {}", names.join(", ")))
    }

    /// Puts the cells of the first query in some whole lines into `cells`, and returns its length.
    /// `None` means that the lines end before the query does.
    pub fn split<'a>(&self, lines: &'a [u8], cells: &mut Vec<&'a [u8]>) -> Result<Option<usize>> {
        cells.clear();
        if self.spans.is_empty() {
            return Ok(self.separator.split(lines, cells)?);
        }
        let mut at = 0;
        for &span in &self.spans {
            while at < lines.len() && is_blank(first_line(&lines[at..])) {
                at += first_line(&lines[at..]).len();
            }
            let before = cells.len();
            let Some(len) = self.separator.split(&lines[at..], cells)? else { return Ok(None) };
            cells.truncate(before.max(filled(cells)));
            if cells.len() - before != span {
                reject!(
                    "line {} of this query has {} cells, where the first query has {span}",
                    count_lines(&lines[..at]) + 1,
                    cells.len() - before
                );
            }
            at += len;
        }
        Ok(Some(at))
    }

    /// The cells of the first queries in some whole lines.
    pub fn first_rows<'a>(&self, mut lines: &'a [u8]) -> impl Iterator<Item = Vec<&'a [u8]>> {
        let next = move || {
            let mut cells = Vec::new();
            lines = &lines[self.split(lines, &mut cells).ok()??..];
            Some(cells)
        };
        std::iter::from_fn(next).take(SAMPLED)
    }

    fn of(&self, part: Part) -> impl Iterator<Item = (Column, &String)> {
        let columns = self.columns.iter().copied().zip(&self.names);
        columns.filter(move |(column, _)| column.part() == Some(part))
    }

    /// A part is given by no column, by one whole, or by its two halves. Only the piece may be given both ways.
    fn check(&self, part: Part) -> Result<()> {
        let given: Vec<_> = self.of(part).take(LISTED).collect();
        for (index, &(one, name)) in given.iter().enumerate() {
            let clashes = |other: Column| {
                one == other || part != Part::Piece && [one, other].contains(&Column::Whole(part))
            };
            if let Some((_, other)) = given[index + 1..].iter().find(|(other, _)| clashes(*other)) {
                let (name, other, word) = (quoted(name), quoted(other), part.word());
                reject!("two columns for one field: {name} and {other} both give the {word}");
            }
        }
        for (column, name) in given {
            if let Column::Half(_, half) = column
                && !self.columns.contains(&Column::Half(part, 1 - half))
            {
                let other = part.halves()[1 - half];
                reject!("column {} needs a column for {other} beside it", quoted(name));
            }
        }
        Ok(())
    }
}

/// The number of cells up to the last that is not empty.
pub fn filled(cells: &[&[u8]]) -> usize {
    cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
}

fn listed<'a>(names: impl Iterator<Item = &'a String>) -> String {
    names.take(LISTED).map(quoted).collect::<Vec<_>>().join(", ")
}
