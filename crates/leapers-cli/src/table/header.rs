//! A line read as a header, and the columns that it names.

use leapers::notation::text::{Separator, is_missing, shown};
use leapers::notation::{Column, Comma, OptionName, Part, Place, integer_in, quoted};
use leapers::{Moves, Shape};

use super::layout::Layout;
use super::query::Query;
use crate::failure::{Result, reject};

/// A line that holds the name of some field.
pub struct Header {
    /// Its columns, once for each separator that gives the same names. The first row chooses.
    pub layouts: Vec<Layout>,
    /// The length of its text.
    pub len: usize,
}

impl Header {
    /// Reads the first line, split at the separator that finds the most fields in it.
    pub fn read(lines: &[u8], options: &[OptionName]) -> Option<Self> {
        // NumPy writes its header as a comment.
        let skip = usize::from(lines.starts_with(b"#"));
        let read = |separator: Separator| {
            let mut cells = Vec::new();
            let len = skip + separator.split(&lines[skip..], &mut cells).ok()??;
            let names = cells.iter().map(|cell| String::from_utf8_lossy(cell).into_owned());
            Some((Layout::new(separator, names.collect(), options), len))
        };
        let readings: Vec<_> = Separator::ALL.into_iter().filter_map(read).collect();
        // Blanks may stand inside a name, so they part the names only if nothing else does.
        let (best, len) = readings
            .iter()
            .filter(|(layout, _)| layout.fields().next().is_some())
            .max_by_key(|(it, _)| (it.separator != Separator::BLANKS, it.fields().count()))?;
        let alike = readings.iter().filter(|(layout, _)| layout.names == best.names);
        Some(Self { layouts: alike.map(|(layout, _)| layout.clone()).collect(), len: *len })
    }

    /// Whether it may as well be a title that holds a word such as `to`: one word, or words between
    /// blanks that are not all listed. Such a line is the header only if a row fits it.
    pub fn may_be_title(&self) -> bool {
        let Layout { separator, columns, .. } = &self.layouts[0];
        columns.len() == 1 || *separator == Separator::BLANKS && columns.contains(&Column::Unknown)
    }
}

/// The columns of a header. A listed name may give way to a more usual one beside it.
pub fn columns(names: &[String], has_from_option: bool) -> Vec<Column> {
    use Column::{Half, Whole};
    let keys: Vec<_> = names.iter().map(|name| Column::key(name)).collect();
    let listed: Vec<_> = names.iter().map(|name| Column::named(name)).collect();
    let has = |wanted: &str| keys.iter().any(|key| key == wanted);
    let count = |wanted: &[Column]| listed.iter().filter(|it| wanted.contains(it)).count();

    let has_numbers = listed.contains(&Half(Part::Target, 1));
    let is_shared = |part| count(&[Whole(part), Half(part, 0), Half(part, 1)]) > 1;
    let is_start_taken = has_numbers || is_shared(Part::Start) || has("to") || has_from_option;
    let is_target_taken = has_numbers || is_shared(Part::Target);
    let has_two_xs = count(&[Whole(Part::Target), Half(Part::Target, 0)]) > 1;
    let is_x_taken = has_two_xs && !names.iter().any(|name| name == "Y");
    let (has_x, is_axis_alone) = (has("x"), has("row") != (has("col") || has("column")));

    let settle = |((name, key), &column): ((&String, &String), _)| match (&**name, &**key) {
        (_, "from" | "start" | "to" | "target" | "end") => column,
        // A word such as `source` or `goal` may mean something else.
        _ if column == Whole(Part::Start) && is_start_taken => Column::Unknown,
        _ if column == Whole(Part::Target) && is_target_taken => Column::Unknown,
        // What R calls a column that had no name.
        ("X" | "X.1", _) if is_x_taken => Column::Ignored,
        // What pandas and R call the second of two columns with one name.
        ("x.1" | "y.1" | "X.1" | "Y.1", _) if has_x => Column::named(&name[..1]),
        // Alone, it numbers the table's own rows or columns.
        (_, "row" | "col" | "column") if is_axis_alone => Column::Unknown,
        _ => column,
    };
    names.iter().zip(&keys).zip(&listed).map(settle).collect()
}

/// Refuses an unlisted column whose first value is what a default would otherwise stand in for.
pub fn check_unknown(layout: &Layout, rows: &[u8]) -> Result<()> {
    use OptionName::{Board, From, Piece};
    let mut is_open: Vec<_> = layout.columns.iter().map(|&it| it == Column::Unknown).collect();
    // The columns in `is_open` have had no value yet.
    let mut rows = layout.first_rows(rows).filter(|row| Query::read(row, layout).is_ok());
    while is_open.contains(&true)
        && let Some(row) = rows.next()
    {
        for ((is_open, name), cell) in is_open.iter_mut().zip(&layout.names).zip(row) {
            if !*is_open || cell.is_empty() || is_missing(cell) {
                continue;
            }
            *is_open = false;
            let text = String::from_utf8_lossy(cell);
            let may_give: &[_] = match text.parse() {
                _ if integer_in(&text, Comma::Groups).is_ok() => &[Piece, Board],
                Ok(Place::Letter(_)) => &[],
                Ok(_) => &[Piece, Board, From],
                _ if Moves::is_name(&text) => &[Piece],
                _ if text.contains(['x', '×']) && text.parse::<Shape>().is_ok() => &[Board],
                _ => &[],
            };
            let missing = may_give.iter().filter(|&&option| !layout.is_given(option));
            let missing: Vec<_> = missing.map(|option| format!("--{option}")).collect();
            if !missing.is_empty() {
                reject!(
                    "column {} holds {}, and may be a misnamed field; rename it, or give {} to have it ignored",
                    quoted(name),
                    shown(cell),
                    missing.join(" and ")
                );
            }
        }
    }
    Ok(())
}
