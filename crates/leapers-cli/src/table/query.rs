//! The meaning of one record's cells.

use leapers::notation::{Comma, Place, implied_shape, integer_in, quoted};
use leapers::{Piece, Shape, big};

use super::layout::{Column, Defaults, Layout, Part};
use super::record::Record;
use crate::failure::{At, Failure, Result, reject};

/// One row, with its defaults filled in.
#[derive(Clone, Debug)]
pub struct Query {
    pub piece: big::Piece,
    pub shape: Shape,
    pub from: big::Square,
    pub to: big::Square,
}

/// What a row's own cells give.
#[derive(Default)]
pub struct Given {
    pub piece: Option<big::Piece>,
    pub shape: Option<Shape>,
    pub from: Option<Place>,
    pub to: Option<Place>,
}

pub fn parse(record: &Record, layout: &Layout, defaults: &Defaults) -> Result<Query> {
    let expected = layout.columns.len();
    if let Some((missing, _)) = layout.fields().find(|&(index, _)| index >= record.len()) {
        reject!(
            "column {} is missing: the row has {} of {expected} cells",
            quoted(&layout.names[missing]),
            record.len()
        );
    } else if let Some((index, extra)) =
        record.cells().enumerate().skip(expected).find(|(_, cell)| !cell.is_empty())
    {
        let extra = quoted(String::from_utf8_lossy(extra));
        reject!("column {} holds {extra}, but the table has {expected} columns", index + 1);
    }
    let comma = if layout.separator == b',' { Comma::Groups } else { Comma::MayBeDecimal };
    let (mut given, mut halves) = (Given::default(), Halves::default());
    for ((cell, &column), name) in record.cells().zip(&layout.columns).zip(&layout.names) {
        if column.part().is_some() {
            let text = String::from_utf8_lossy(cell);
            read_cell(&text, column, comma, (&mut given, &mut halves))
                .map_err(|failure| failure.at(format_args!("column {}", quoted(name))))?;
        }
    }
    let [piece, sides, from, to] = halves;
    let place = |[x, y]: [Option<_>; 2]| x.zip(y).map(|square| Place::Numbers(square.into()));
    if let [Some(a), Some(b)] = piece {
        given.piece = Some(big::Piece::new(a, b)?);
    }
    if layout.columns.contains(&Column::Half(Part::Board, 0)) {
        let [width, height] = sides.map(|side| side.map_or("inf".into(), |side| side.to_string()));
        given.shape = Some(
            format!("{width}x{height}")
                .parse::<Shape>()
                .map_err(|error| Failure::from(error).at(layout.describe(Part::Board)))?,
        );
    }
    complete(
        Given { from: given.from.or(place(from)), to: given.to.or(place(to)), ..given },
        layout,
        defaults,
    )
}

type Halves = [[Option<big::BigInt>; 2]; 4];

fn read_cell(
    text: &str,
    column: Column,
    comma: Comma,
    (given, halves): (&mut Given, &mut Halves),
) -> Result<()> {
    match column {
        _ if text.is_empty() => reject!("the cell is empty"),
        Column::Half(Part::Board, _) if text.eq_ignore_ascii_case("inf") => {}
        Column::Half(part, half) => halves[part as usize][half] = Some(integer_in(text, comma)?),
        Column::Whole(Part::Piece) => given.piece = Some(text.parse()?),
        Column::Whole(Part::Board) => {
            let side = integer_in(text, comma).map(|side| side.to_string());
            given.shape = Some(side.as_deref().unwrap_or(text).parse()?);
        }
        Column::Whole(Part::Start) => given.from = Some(text.parse()?),
        Column::Whole(Part::Target) => given.to = Some(text.parse()?),
        Column::Ignored | Column::Unknown => {}
    }
    Ok(())
}

/// Takes what the row does not give from the options and the defaults.
pub fn complete(given: Given, layout: &Layout, defaults: &Defaults) -> Result<Query> {
    let (from, to) = (given.from.as_ref().or(defaults.from.as_ref()), given.to.as_ref());
    let shape = match given.shape {
        Some(shape) => shape,
        None if defaults.has_board => defaults.board.shape(),
        None => implied_shape(
            from.into_iter()
                .chain(to)
                .map(Place::is_name)
                .chain(defaults.block_names.iter().copied()),
        )?,
    };
    // Chess names count from 1 on the plane alone, and the blocked squares were placed for an edge.
    if shape == Shape::PLANE && defaults.board.shape() != shape && defaults.board.origin().x == 0 {
        reject!("--block: with --base 0, write the blocked squares of the plane as numbers");
    }
    let board = defaults.board.with_shape(shape).at("--block")?;
    let locate = |place: Option<&Place>, part| match place.map(|place| place.on(&board)) {
        None => Ok(board.origin().map(Into::into)),
        Some(Ok(square)) => Ok(square),
        Some(Err(error)) if layout.has(part) => Err(Failure::from(error).at(layout.describe(part))),
        Some(Err(error)) => Err(Failure::from(error).at("--from")),
    };
    let piece =
        given.piece.or_else(|| defaults.piece.clone()).unwrap_or_else(|| Piece::KNIGHT.into());
    Ok(Query { piece, shape, from: locate(from, Part::Start)?, to: locate(to, Part::Target)? })
}

impl Query {
    /// The piece, the start and the target, if they are within the limit for machine integers.
    pub fn small(&self) -> Option<[[i64; 2]; 3]> {
        let Self { piece, from, to, .. } = self;
        let pair = |x, y| Some([big::small(x)?, big::small(y)?]);
        Some([pair(piece.a(), piece.b())?, pair(&from.x, &from.y)?, pair(&to.x, &to.y)?])
    }
}

/// Whether a cell of an unknown column looks like part of a query. `None` if it tells nothing.
pub fn looks_like_a_field(cell: &str, layout: &Layout) -> Option<bool> {
    const MISSING: [&str; 9] = ["", "-", "?", "na", "n/a", "#n/a", "nan", "null", "none"];
    let defaulted = |part| layout.defaulted.contains(&part);
    let shape = cell.parse::<Shape>().ok().filter(|_| defaulted(Part::Board));
    let piece = cell.parse::<Piece>().ok().filter(|_| defaulted(Part::Piece));
    if is_value(cell) {
        Some(true)
    } else if MISSING.iter().any(|missing| cell.eq_ignore_ascii_case(missing))
        || shape == Some(Shape::PLANE)
        || piece == Some(Piece::KNIGHT)
    {
        // A cell that says what the default says does no harm, but a later one may.
        None
    } else {
        Some(shape.is_some() || piece.is_some())
    }
}

/// Whether the text is a whole number or a square.
pub fn is_value(text: &str) -> bool {
    integer_in(text, Comma::Groups).is_ok() || text.len() > 1 && text.parse::<Place>().is_ok()
}
