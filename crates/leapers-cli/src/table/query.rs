//! The meaning of one row's cells.

use std::fmt;

use leapers::Shape;
use leapers::big::{self, AnyPiece, BigInt};
use leapers::notation::text::{is_missing, shown};
use leapers::notation::{Column, Comma, Part, Place, integer_in, places, quoted};

use super::layout::Layout;
use crate::failure::{At, Failure, Result, reject};

/// What a row's own cells give.
#[derive(Clone, Debug, PartialEq)]
pub struct Query {
    pub piece: Option<AnyPiece>,
    pub shape: Option<Shape>,
    pub from: Option<Place>,
    pub to: Place,
}

impl Query {
    pub fn read(cells: &[&[u8]], layout: &Layout) -> Result<Self> {
        check_count(cells, layout)?;
        let has_both = layout.gives_piece_twice();
        let mut fields = Fields::default();
        for (index, column) in layout.fields() {
            let is_absent = || cells[index].is_empty() || is_missing(cells[index]);
            if !(has_both && column.part() == Some(Part::Piece) && is_absent()) {
                let text = String::from_utf8_lossy(cells[index]);
                let place = |failure: Failure| {
                    let (name, line) = (quoted(&layout.names[index]), layout.line_of(index));
                    failure.at(format_args!("column {name}{line}"))
                };
                fields.read(&text, column, layout.comma()).map_err(place)?;
            }
        }
        fields.join(layout)
    }
}

/// Reads a start or a target. A list or a rectangle is refused as such.
pub fn one_square(text: &str) -> Result<Place> {
    match text.parse() {
        Err(_) if places(text).is_ok_and(|several| !several.is_empty()) => reject!(
            "{} is several squares, but batch takes one start and one target in a row; for the nearest of several, use distance",
            quoted(text)
        ),
        place => Ok(place?),
    }
}

/// Every row has as many cells as the first, but for empty ones after its last.
fn check_count(cells: &[&[u8]], layout: &Layout) -> Result<()> {
    let (found, width) = (cells.len(), layout.width());
    if found < width {
        let missing = layout.fields().map(|(index, _)| index).find(|&index| index >= found);
        let name = &layout.names[missing.unwrap_or(width - 1)];
        if name.is_empty() {
            reject!("the row has {found} cells, but the table has {width}; end all rows alike");
        }
        reject!("column {} is missing: the row has {found} of {width} cells", quoted(name));
    }
    let Some(extra) = (width..found).find(|&index| !cells[index].is_empty()) else { return Ok(()) };
    let (place, cell) = (extra + 1, shown(cells[extra]));
    if extra < layout.columns.len() {
        reject!("column {place} holds {cell}, but the first row has only {width} cells");
    }
    let may_be_named = found == width + 1 && layout.columns[0].part().is_some();
    let hint = "; if each row begins with its name, skip that with _ in --columns";
    let hint = if may_be_named { hint } else { "" };
    reject!("column {place} holds {cell}, but the table has {width} columns{hint}")
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.piece.iter().try_for_each(|piece| write!(f, "piece {piece} "))?;
        self.shape.iter().try_for_each(|shape| write!(f, "on {shape} "))?;
        self.from.iter().try_for_each(|from| write!(f, "from {from} "))?;
        write!(f, "to {}", self.to)
    }
}

/// The cells of a row as they are read, before the halves are joined.
#[derive(Default)]
struct Fields {
    piece: Option<AnyPiece>,
    shape: Option<Shape>,
    from: Option<Place>,
    to: Option<Place>,
    /// The two numbers of each part. An endless side has none.
    halves: [[Option<BigInt>; 2]; 4],
}

impl Fields {
    fn read(&mut self, text: &str, column: Column, comma: Comma) -> Result<()> {
        match column {
            _ if text.is_empty() => reject!("the cell is empty"),
            Column::Half(Part::Board, _) if text.eq_ignore_ascii_case("inf") => {}
            Column::Half(part, half) => {
                self.halves[part as usize][half] = Some(integer_in(text, comma)?);
            }
            Column::Whole(Part::Piece) if text == "NA" => {
                reject!("'NA' is how R writes a missing value; for the knight and alfil, write N+A")
            }
            Column::Whole(Part::Piece) => self.piece = Some(text.parse()?),
            Column::Whole(Part::Board) => self.shape = Some(text.parse()?),
            Column::Whole(Part::Start) => self.from = Some(one_square(text)?),
            Column::Whole(Part::Target) => self.to = Some(one_square(text)?),
            Column::Option(_) | Column::Ignored | Column::Unknown => {}
        }
        Ok(())
    }

    fn join(self, layout: &Layout) -> Result<Query> {
        let Self { mut piece, mut shape, from, to, halves: [leaps, sides, start, target] } = self;
        if let [Some(a), Some(b)] = leaps {
            let leaper = AnyPiece::from(big::Piece::new(a, b)?);
            if *piece.get_or_insert_with(|| leaper.clone()) != leaper {
                reject!("{} give two different pieces", layout.describe(Part::Piece));
            }
        } else if leaps.iter().any(Option::is_some) || piece.is_none() && layout.has(Part::Piece) {
            reject!("{}: a cell is empty", layout.describe(Part::Piece));
        }
        if layout.columns.contains(&Column::Half(Part::Board, 0)) {
            let [width, height] = sides.map(|side| side.map_or("inf".into(), |n| n.to_string()));
            let sides = format!("{width}x{height}").parse::<Shape>();
            shape = Some(sides.at(layout.describe(Part::Board))?);
        }
        let place = |[x, y]: [Option<_>; 2]| x.zip(y).map(|square| Place::Numbers(square.into()));
        let Some(to) = to.or(place(target)) else { reject!("no column gives the target") };
        Ok(Query { piece, shape, from: from.or(place(start)), to })
    }
}
