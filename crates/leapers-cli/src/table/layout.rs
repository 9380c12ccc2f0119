//! How a table's rows are laid out, and which part of a query each column gives.

use leapers::notation::text::{Separator, count_lines, first_line, is_blank};
use leapers::notation::{Column, Comma, OptionName, Part, quoted};

use crate::failure::{Result, reject};

/// What may join two chess names, as in `c1-f7`. The longer come first.
const ARROWS: [&str; 7] = ["-->", "->", "=>", "-", "→", "–", "—"];

/// The names that a message lists.
const LISTED: usize = 12;

#[derive(Clone)]
pub struct Layout {
    pub separator: Separator,
    pub names: Vec<String>,
    pub columns: Vec<Column>,
    /// The number of cells on each line of a row. Only a judge's query takes several lines.
    pub widths: Vec<usize>,
    /// Whether an arrow or a dash parts the cells. See [`blank_arrows`].
    pub has_arrows: bool,
    /// The options on the command line.
    pub options: Vec<OptionName>,
}

/// The option that gives a part of every query.
pub fn option_for(part: Part) -> Option<OptionName> {
    match part {
        Part::Piece => Some(OptionName::Piece),
        Part::Board => Some(OptionName::Board),
        Part::Start => Some(OptionName::From),
        Part::Target => None,
    }
}

impl Layout {
    /// The layout that some names describe. It is not checked yet.
    pub fn new(separator: Separator, names: Vec<String>, options: &[OptionName]) -> Self {
        let columns = super::header::columns(&names, options.contains(&OptionName::From));
        let widths = vec![columns.len()];
        Self { separator, names, columns, widths, has_arrows: false, options: options.into() }
    }

    /// Refuses columns that give no target, or one field twice. Such a line is no header.
    pub fn check_fields(&self) -> Result<()> {
        for part in Part::ALL {
            let own: Vec<_> = self.of(part).take(LISTED).collect();
            for (index, &(one, name)) in own.iter().enumerate() {
                // Only the piece may be given both whole and in halves, as `--format csv` does.
                let clashes = |&&(other, _): &&(Column, _)| {
                    one == other
                        || part != Part::Piece && [one, other].contains(&Column::Whole(part))
                };
                if let Some((_, other)) = own[index + 1..].iter().find(clashes) {
                    let (name, other, word) = (quoted(name), quoted(other), part.word());
                    reject!("two columns for one field: {name} and {other} both give the {word}");
                }
            }
        }
        if !self.has(Part::Target) {
            let names: Vec<_> = self.names.iter().take(LISTED).map(quoted).collect();
            reject!(
                "no column gives the target (to_x and to_y, x and y, or to) among {}; rename them, or give --columns",
                names.join(", ")
            );
        }
        self.check_halves(Part::Target)
    }

    /// Refuses columns that leave a part of the query in doubt.
    pub fn check_parts(&self) -> Result<()> {
        for part in Part::ALL {
            self.check_halves(part)?;
            if let Some(option) = option_for(part).filter(|option| self.options.contains(option))
                && self.has(part)
            {
                reject!("{} and --{option} both give the {}", self.describe(part), part.word());
            }
        }
        let is_side = |name: &&String| {
            ["m", "w", "h", "rows", "cols", "columns"].contains(&&*Column::key(name))
        };
        if let Some(side) = self.names.iter().find(is_side)
            && self.columns.contains(&Column::Whole(Part::Board))
        {
            reject!(
                "is column {} a side of the board, beside {}? Name the two width and height, or rename it",
                quoted(side),
                self.describe(Part::Board)
            );
        }
        Ok(())
    }

    fn check_halves(&self, part: Part) -> Result<()> {
        for (column, name) in self.of(part) {
            if let Column::Half(_, half) = column
                && self.place(Column::Half(part, 1 - half)).is_none()
            {
                let other = part.halves()[1 - half];
                reject!("column {} needs a column for {other} beside it", quoted(name));
            }
        }
        Ok(())
    }

    /// The same after a column of row names, which the header leaves out.
    pub fn with_row_names(mut self) -> Self {
        self.names.insert(0, "row names".into());
        self.columns.insert(0, Column::Ignored);
        self.widths[0] += 1;
        self
    }

    /// The number of cells that every row has.
    pub fn width(&self) -> usize {
        self.widths.iter().sum()
    }

    /// What a lone comma in a number means.
    pub fn comma(&self) -> Comma {
        if self.separator == Separator::COMMA { Comma::Groups } else { Comma::MayBeDecimal }
    }

    /// The columns that are read, with their places.
    pub fn fields(&self) -> impl Iterator<Item = (usize, Column)> {
        self.columns.iter().copied().enumerate().filter(|(_, column)| column.part().is_some())
    }

    pub fn place(&self, column: Column) -> Option<usize> {
        self.columns.iter().position(|&other| other == column)
    }

    pub fn has(&self, part: Part) -> bool {
        self.of(part).next().is_some()
    }

    /// Whether the command line or a column says what the option does.
    pub fn is_given(&self, option: OptionName) -> bool {
        self.options.contains(&option)
            || Part::ALL.into_iter().any(|part| option_for(part) == Some(option) && self.has(part))
    }

    /// Whether there are `a` and `b` and also `piece`, as in what `--format csv` writes.
    pub fn gives_piece_twice(&self) -> bool {
        self.of(Part::Piece).count() > 2
    }

    /// The columns that give a part, as a message names them.
    pub fn describe(&self, part: Part) -> String {
        let names: Vec<_> = self.of(part).map(|(_, name)| quoted(name)).collect();
        let plural = if names.len() == 1 { "" } else { "s" };
        let first = self.columns.iter().position(|column| column.part() == Some(part));
        format!("column{plural} {}{}", names.join(" and "), self.line_of(first.unwrap_or(0)))
    }

    /// Where a column stands, if it is not on the first line of its query.
    pub fn line_of(&self, column: usize) -> String {
        let ends = (1..self.widths.len()).map(|lines| self.widths[..lines].iter().sum::<usize>());
        match ends.filter(|&end| end <= column).count() {
            0 => String::new(),
            above => format!(", in line {} of this query", above + 1),
        }
    }

    /// Puts the cells of the first row in some whole lines into `cells`, and returns its length.
    /// `None` means that the lines end before the row does.
    pub fn split<'a>(&self, lines: &'a [u8], cells: &mut Vec<&'a [u8]>) -> Result<Option<usize>> {
        cells.clear();
        if self.widths.len() == 1 {
            return Ok(self.separator.split(lines, cells)?);
        }
        let mut at = 0;
        for &width in &self.widths {
            while at < lines.len() && is_blank(first_line(&lines[at..])) {
                at += first_line(&lines[at..]).len();
            }
            let before = cells.len();
            let Some(len) = self.separator.split(&lines[at..], cells)? else { return Ok(None) };
            cells.truncate(before.max(filled(cells)));
            if cells.len() - before != width {
                reject!(
                    "line {} of this query has {} cells, where the first query has {width}",
                    count_lines(&lines[..at]) + 1,
                    cells.len() - before
                );
            }
            at += len;
        }
        Ok(Some(at))
    }

    /// The cells of the first thousand rows in some whole lines.
    pub fn first_rows<'a>(&self, mut lines: &'a [u8]) -> impl Iterator<Item = Vec<&'a [u8]>> {
        let next = move || {
            let mut cells = Vec::new();
            lines = &lines[self.split(lines, &mut cells).ok()??..];
            Some(cells)
        };
        std::iter::from_fn(next).take(1000)
    }

    fn of(&self, part: Part) -> impl Iterator<Item = (Column, &String)> {
        let columns = self.columns.iter().copied().zip(&self.names);
        columns.filter(move |(column, _)| column.part() == Some(part))
    }
}

/// The cells of the first line, as far as they can be told.
pub fn cells_of(lines: &[u8], separator: Separator) -> Vec<&[u8]> {
    let mut cells = Vec::new();
    _ = separator.split(lines, &mut cells);
    cells
}

/// The number of cells up to the last that is not empty.
pub fn filled(cells: &[&[u8]]) -> usize {
    cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
}

/// Writes blanks over each arrow between a digit and a letter, so that `c1-f7` has two cells.
pub fn blank_arrows(text: &mut [u8]) {
    let mut follows_digit = false;
    for at in 0..text.len() {
        let rest = &text[at..];
        if follows_digit
            && !matches!(rest[0], b'0'..=b'9' | b' ' | b'\n')
            && let Some(arrow) = ARROWS.iter().find(|arrow| rest.starts_with(arrow.as_bytes()))
            && rest[arrow.len()..].trim_ascii_start().first().is_some_and(u8::is_ascii_alphabetic)
        {
            text[at..at + arrow.len()].fill(b' ');
        }
        follows_digit = text[at].is_ascii_digit() || follows_digit && text[at] == b' ';
    }
}
