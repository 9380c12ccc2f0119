//! A file that lists squares: one or more a line, or one a row below a header such as `x,y`.

use std::io::Read;

use super::passed_over::has_word;
use super::squares::check_count;
use super::text::{Lines, Separator, shown};
use super::{Column, Part, PassedOver, Place, Remarks, integer, list, pair, places};
use crate::error::{quoted, refuse};
use crate::{Result, Square, limits};

/// The squares in a file, and the remarks on its titles and comments.
pub(crate) fn read_places(reader: impl Read) -> Result<(Vec<Place>, Remarks)> {
    let (mut lines, mut text) = (Lines::new(reader, limits::GRID_LINE_BYTES), Vec::new());
    let (mut file, mut number) = (PlacesFile::default(), 0);
    while lines.read(&mut text)? {
        for line in text.split_inclusive(|&byte| byte == b'\n') {
            number += 1;
            file.push(number, line).map_err(|error| error.at(format_args!("line {number}")))?;
        }
        text.clear();
    }
    file.remarks.add_note(&file.passed);
    Ok((file.places, file.remarks))
}

#[derive(Default)]
struct PlacesFile {
    places: Vec<Place>,
    header: Option<Header>,
    /// The first line of squares, until the next one shows whether it is a header.
    doubtful: Option<(u64, Vec<u8>)>,
    passed: PassedOver,
    remarks: Remarks,
}

/// A header that names a column for x and one for y. Any others are labels, such as `id`.
struct Header {
    separator: Separator,
    cells: usize,
    x: usize,
    y: usize,
}

impl PlacesFile {
    fn push(&mut self, number: u64, line: &[u8]) -> Result<()> {
        // After a separator, or in a label, a `#` belongs to its cell.
        let opens_comment = |pair: &[u8]| matches!(pair, [b' ' | b'\t' | b'0'..=b'9', b'#']);
        let comment = line.windows(2).position(opens_comment).filter(|_| {
            !line.trim_ascii_start().starts_with(b"#")
                && self.header.as_ref().is_none_or(|header| header.read(line).is_err())
        });
        let Some(last) = comment else { return self.push_bare(number, line) };
        let (bare, comment) = line.split_at(last + 1);
        self.push_bare(number, &[bare.trim_ascii_end(), b"\n"].concat())?;
        self.pass(number, comment);
        Ok(())
    }

    fn pass(&mut self, number: u64, text: &[u8]) {
        self.passed.line(number, text);
        self.remarks.doubt_title(number, text);
    }

    /// Takes a line that has no comment at its end.
    fn push_bare(&mut self, number: u64, line: &[u8]) -> Result<()> {
        let text = String::from_utf8_lossy(line);
        let is_above_rows = self.places.is_empty() && self.header.is_none();
        if is_above_rows && let Some(header) = Header::of(line) {
            if header.cells > 2 {
                self.passed.other("the columns other than x and y");
            }
            self.header = Some(header);
            return Ok(());
        }
        let is_title =
            is_above_rows && has_word(&text) && !list(&text).chain([&*text]).any(may_be_square);
        let is_comment = text.trim_start().starts_with('#');
        if is_title && !is_comment && has_numbers_side_by_side(&text) {
            refuse!(
                Invalid,
                "{} holds more than a square, and the rest might tell whether it counts; keep only the columns x and y",
                shown(line)
            );
        }
        // `#3,4` and `#VALUE!,4` may be rows.
        let has_number = || text.split([',', ';', '\t']).any(|cell| integer(cell).is_ok());
        if is_title || is_comment && !has_number() {
            self.pass(number, line);
            return Ok(());
        }
        let places = match &self.header {
            Some(header) if text.contains(char::is_alphanumeric) => vec![header.read(line)?],
            _ => listed_places(&text)?,
        };
        let is_word = |place: &Place| matches!(place, Place::Name(_) | Place::Letter(_));
        if is_above_rows && places.len() > 1 && places.iter().all(is_word) {
            self.doubtful = Some((number, line.into()));
        } else if let Some(first) = places.first()
            && let Some((number, header)) = self.doubtful.take()
            && first.is_numbers()
        {
            check_header(&std::mem::take(&mut self.places))?;
            self.passed.line(number, &header);
        }
        check_count(self.places.len() as u128 + places.len() as u128)?;
        self.places.extend(places);
        Ok(())
    }
}

/// Refuses a first line of names above rows of numbers, unless they label x and then y, as `x1,y1`
/// and R's `V1,V2` do.
pub(crate) fn check_header(names: &[Place]) -> Result<()> {
    let names: Vec<_> = names.iter().take(3).map(Place::to_string).collect();
    match Vec::from_iter(names.iter().map(|name| Column::named(name)))[..] {
        [Column::Half(one, 0), Column::Half(other, 1)] if one == other => Ok(()),
        _ if names == ["v1", "v2"] || names == ["x1", "x2"] => Ok(()),
        _ => refuse!(
            Invalid,
            "{} above these numbers may be squares or a header; write a header as x,y or y,x, or all squares in one way",
            quoted(names.join(" "))
        ),
    }
}

/// The squares on a line of a file: a list, or one square as two cells, such as `2 0` or `2;0`.
pub(super) fn listed_places(line: &str) -> Result<Vec<Place>> {
    let line = line.replace('"', "");
    let line = line.trim_matches(|c: char| c.is_whitespace() || ",;\x1a".contains(c));
    // A list as JSON or Python writes it, on one line or with a square on each.
    if matches!(line, "[" | "]") {
        return Ok(Vec::new());
    }
    let inside = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let line = inside.filter(|inside| inside.contains(['[', '('])).unwrap_or(line);
    places(line).or_else(|error| {
        match Vec::from_iter(line.split([' ', '\t', ';', '|']).filter(|cell| !cell.is_empty()))[..]
        {
            [x, y] => Ok(vec![Place::parse_one(&format!("{x},{y}")).or(Err(error))?]),
            _ => Err(error),
        }
    })
}

/// Whether an item of a line is a square, or a pair with a number in it. The line is then no title.
fn may_be_square(text: &str) -> bool {
    places(text).is_ok_and(|places| places.iter().any(|place| place.letter().is_none()))
        || pair(text).is_some_and(|(x, y)| integer(x).is_ok() || integer(y).is_ok())
}

/// Whether two neighbouring cells are numbers, as in `2,1,rock`, with any separator.
fn has_numbers_side_by_side(line: &str) -> bool {
    let cells = line.split(|c: char| c.is_whitespace() || ",;:|\"()[]".contains(c));
    let numbers: Vec<_> =
        cells.filter(|cell| !cell.is_empty()).map(|cell| integer(cell).is_ok()).collect();
    numbers.windows(2).any(|pair| pair == [true, true])
}

impl Header {
    fn of(line: &[u8]) -> Option<Self> {
        let line = line.strip_prefix(b"#").unwrap_or(line);
        Separator::ALL.into_iter().find_map(|separator| {
            let mut cells = Vec::new();
            separator.split(line, &mut cells).ok()??;
            let named = |cell: &&[u8]| Column::named(&String::from_utf8_lossy(cell));
            let columns: Vec<_> = cells.iter().map(named).collect();
            let find = |axis| columns.iter().position(|&it| it == Column::Half(Part::Target, axis));
            // Any other column, such as `blocked`, might tell which of the squares count.
            let read = columns.iter().filter(|&&column| column != Column::Ignored).count();
            (read == 2).then_some(Self { separator, cells: cells.len(), x: find(0)?, y: find(1)? })
        })
    }

    fn read(&self, line: &[u8]) -> Result<Place> {
        let mut cells = Vec::new();
        if self.separator.split(line, &mut cells)?.is_none() || cells.len() != self.cells {
            refuse!(Invalid, "{} does not have the header's {} cells", shown(line), self.cells);
        }
        let number = |at: usize| integer(&String::from_utf8_lossy(cells[at]));
        Ok(Place::Numbers(Square::new(number(self.x)?, number(self.y)?)))
    }
}
