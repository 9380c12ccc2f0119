//! Several squares: lists, rectangles and repeated letters, and files that list them.

use std::io::Read;

use num_bigint::BigInt;
use rustc_hash::FxHashSet;

use super::passed_over::has_word;
use super::text::{Lines, Separator, first_line, shown};
use super::{Column, Part, PassedOver, Place, Remarks, integer, list, pair};
use crate::error::{quoted, refuse};
use crate::{Board, Result, Square, Standing, big, limits, pages};

/// Reads one square or a list of them, such as `a2 b2` or `1,2 3,4`. An item may also be a
/// rectangle, such as `c1:c7`.
pub fn places(text: &str) -> Result<Vec<Place>> {
    // A blank may also group the digits of one number.
    item(text).map(|one| vec![one]).or_else(|_| list(text).map(item).collect())
}

fn item(text: &str) -> Result<Place> {
    let Some((first, last)) = text.split_once(':') else { return Place::parse_one(text) };
    match [first, last].map(Place::parse_one) {
        [Ok(first @ Place::Numbers(_)), Ok(last @ Place::Numbers(_))]
        | [Ok(first @ Place::Name(_)), Ok(last @ Place::Name(_))] => {
            Ok(Place::Rectangle(Box::new([first, last])))
        }
        _ => refuse!(
            Invalid,
            "{} is not a rectangle; write its corners in one way, as c1:c7 or 1,1:8,2",
            quoted(text)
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

/// Reads a file that lists squares, one or more a line, or one a row below a header such as `x,y`.
pub(crate) fn read_places(reader: impl Read) -> Result<(Vec<Place>, Remarks)> {
    let (mut lines, mut text) = (Lines::new(reader, limits::GRID_LINE_BYTES), Vec::new());
    let (mut file, mut number) = (PlacesFile::default(), 0);
    while lines.read(&mut text)? {
        let mut rest = &text[..];
        while !rest.is_empty() {
            let line = first_line(rest);
            (number, rest) = (number + 1, &rest[line.len()..]);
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
    passed: PassedOver,
    remarks: Remarks,
}

/// A header that names one column for x and one for y.
struct Header {
    separator: Separator,
    cells: usize,
    x: usize,
    y: usize,
}

impl PlacesFile {
    fn push(&mut self, number: u64, line: &[u8]) -> Result<()> {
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
        // `#3,4` and `#VALUE!,4` may be rows.
        let has_number = text.split([',', ';', '\t']).any(|cell| integer(cell).is_ok());
        if is_title || text.trim_start().starts_with('#') && !has_number {
            self.passed.line(number, line);
            self.remarks.doubt_title(number, line);
            return Ok(());
        }
        let places = match &self.header {
            Some(header) if text.contains(char::is_alphanumeric) => vec![header.read(line)?],
            _ => listed_places(&text)?,
        };
        check_count(self.places.len() as u128 + places.len() as u128)?;
        self.places.extend(places);
        Ok(())
    }
}

/// Whether an item of a line is a square, or a pair with a number in it. The line is then no title.
fn may_be_square(text: &str) -> bool {
    item(text).is_ok_and(|place| place.letter().is_none())
        || pair(text).is_some_and(|(x, y)| integer(x).is_ok() || integer(y).is_ok())
}

impl Header {
    fn of(line: &[u8]) -> Option<Self> {
        let line = line.strip_prefix(b"#").unwrap_or(line);
        Separator::ALL.into_iter().find_map(|separator| {
            let mut cells = Vec::new();
            separator.split(line, &mut cells).ok()??;
            let only_column = |axis| {
                let is_axis = |at: &usize| {
                    Column::named(&String::from_utf8_lossy(cells[*at]))
                        == Column::Half(Part::Target, axis)
                };
                let found: Vec<_> = (0..cells.len()).filter(is_axis).collect();
                (found.len() == 1).then(|| found[0])
            };
            // Between blanks, x and y may be two words of a title.
            let is_header = separator != Separator::BLANKS || cells.len() == 2;
            let (x, y) = (only_column(0)?, only_column(1)?);
            is_header.then_some(Self { separator, cells: cells.len(), x, y })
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

fn check_count(squares: u128) -> Result<()> {
    if squares > limits::LISTED_SQUARES as u128 {
        refuse!(TooLarge, "{squares} squares are past the limit of {}", limits::LISTED_SQUARES);
    }
    Ok(())
}

impl Board {
    /// Blocks squares as they were written.
    #[doc(hidden)]
    pub fn with_blocked_places(self, places: &[Place]) -> Result<Self> {
        let squares = self.squares_of(places).map_err(|error| error.at("the blocked squares"))?;
        self.with_blocked(squares)
    }

    /// Every square of these places, blocked or not.
    #[doc(hidden)]
    pub fn squares_of(&self, places: &[Place]) -> Result<Vec<Square>> {
        self.check_areas(places)?;
        let mut squares = Vec::new();
        places.iter().try_for_each(|place| self.push_squares(place, &mut squares))?;
        Ok(squares)
    }

    /// Where the starts or the targets of a question lie, each once. `role` is `start` or `target`.
    ///
    /// A single square must be free. A rectangle or a repeated letter leaves out its blocked
    /// squares, but some square must remain.
    #[doc(hidden)]
    pub fn locate_all(&self, places: &[Place], role: &str) -> Result<Vec<big::Square>> {
        self.check_areas(places).map_err(|error| error.at(format_args!("the {role}s")))?;
        let (mut all, mut squares) = (Vec::new(), Vec::new());
        for place in places {
            if matches!(place, Place::Rectangle(_) | Place::Letter(_)) {
                self.push_squares(place, &mut squares)?;
            }
            if squares.len() > 1 || matches!(place, Place::Rectangle(_)) {
                let free = squares.iter().filter(|&&one| self.standing(one) == Standing::Free);
                pages::reserve(&mut all, squares.len())?;
                all.extend(free.map(|square| square.map(BigInt::from)));
            } else {
                all.push(self.locate(place, role)?);
            }
            squares.clear();
        }
        if places.len() > 1 {
            let mut seen = FxHashSet::default();
            all.retain(|square| seen.insert(square.clone()));
        }
        match places.first() {
            None => refuse!(Invalid, "no {role} is given"),
            Some(place) if all.is_empty() => {
                refuse!(Invalid, "every square of the {role} {place} is blocked")
            }
            Some(_) => Ok(all),
        }
    }

    /// The same for the questions that take values up to 10^18.
    #[doc(hidden)]
    pub fn locate_all_small(&self, places: &[Place], role: &str) -> Result<Vec<Square>> {
        self.locate_all(places, role)?.iter().map(Square::try_from).collect()
    }

    /// Refuses rectangles and letters with too many squares in all, before any is listed.
    fn check_areas(&self, places: &[Place]) -> Result<()> {
        let mut total = 0;
        for place in places {
            total += match place {
                Place::Rectangle(corners) => {
                    let [min, max] = self.corners(corners)?;
                    let side = |min: i64, max: i64| u128::from(max.abs_diff(min)) + 1;
                    side(min.x, max.x) * side(min.y, max.y)
                }
                Place::Letter(letter) => self.lettered(*letter)?.len() as u128,
                _ => 0,
            };
            check_count(total)?;
        }
        Ok(())
    }

    /// Appends every square of a place, blocked or not.
    fn push_squares(&self, place: &Place, squares: &mut Vec<Square>) -> Result<()> {
        match place {
            Place::Rectangle(corners) => {
                let [min, max] = self.corners(corners)?;
                let row = |y| (min.x..=max.x).map(move |x| Square::new(x, y));
                squares.extend((min.y..=max.y).flat_map(row));
            }
            Place::Letter(letter) => squares.extend(self.lettered(*letter)?),
            _ => squares.push(place.on_small(self)?),
        }
        Ok(())
    }

    /// The least and the greatest corner of a rectangle, which must lie on the board.
    fn corners(&self, written: &[Place; 2]) -> Result<[Square; 2]> {
        let (one, other) = (written[0].on_small(self)?, written[1].on_small(self)?);
        for (corner, place) in [one, other].into_iter().zip(written) {
            if self.standing(corner) == Standing::OffBoard {
                let (shape, origin) = (self.shape(), self.origin());
                refuse!(
                    Invalid,
                    "the corner {place} is off the board ({shape}, counted from {origin})"
                );
            }
        }
        let corner =
            |pick: fn(i64, i64) -> i64| Square::new(pick(one.x, other.x), pick(one.y, other.y));
        Ok([corner(i64::min), corner(i64::max)])
    }
}
