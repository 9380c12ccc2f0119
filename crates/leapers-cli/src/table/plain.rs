//! The fast path, for rows that are written like the last one that `query` read.
//!
//! It knows no defaults and no piece's name: it takes those from that row, and changes only what
//! the cells give. It declines any other row and reports no error, so it cannot change what a
//! file means.

use leapers::notation::Place;
use leapers::notation::text::Separator;
use leapers::{Board, Shape, Square};
use rustc_hash::FxHashMap;

use super::column::{Column, Part};
use super::context::Row;
use super::digits::{name, number, pair};
use super::doubt::is_total;
use super::layout::Layout;
use super::query::Query;
use super::rows::{Rows, Spot, extend};

/// The texts that are remembered for a column, and the bytes in the longest.
const KNOWN_TEXTS: usize = 4096;
const KNOWN_BYTES: usize = 256;

#[derive(Clone, Copy)]
enum Kind {
    /// One number of a part.
    Half(Part, u8),
    /// `x,y`, or else a known text.
    Pair(Part),
    Name(Part),
    /// The side of a square board, or else a known text.
    Side,
    /// A text that the column has held before.
    Known(Option<Part>),
    /// An ignored first cell.
    Label,
    Ignored,
}

/// How to read one cell, and the byte that ends it.
#[derive(Clone, Copy)]
struct Step {
    kind: Kind,
    end: u8,
}

/// The numbers of a row in the order of `Part`. Those of the board count only if it has two columns.
#[derive(Clone, Copy)]
struct Values {
    pairs: [[i64; 2]; 4],
    shape: Shape,
}

#[derive(Default)]
pub struct Plain {
    steps: Vec<Step>,
    /// The columns that the steps were made for.
    columns: Vec<Column>,
    model: Option<Values>,
    /// Where `a1` lies, and whether ranks add to y or take from it.
    corner: Square,
    rank_step: i64,
    /// For each column, the texts that it has held, with the rows that they were in.
    known: Vec<FxHashMap<Box<[u8]>, Values>>,
}

impl Plain {
    /// Takes a good row as the model of those that follow.
    pub fn learn(
        &mut self,
        cells: &[&[u8]],
        query: &Query,
        row: Row,
        board: &Board,
        layout: &Layout,
    ) {
        let model = Values { pairs: [row.piece, [0; 2], row.start, row.target], shape: row.shape };
        let square = |part, place: Option<&Place>| match place {
            Some(Place::Numbers(_)) => Kind::Pair(part),
            Some(Place::Letter(_)) => Kind::Known(Some(part)),
            _ => Kind::Name(part),
        };
        self.steps.clear();
        self.columns.clone_from(&layout.columns);
        self.known.resize_with(layout.columns.len(), FxHashMap::default);
        for (index, &column) in layout.columns.iter().enumerate() {
            let kind = match column {
                Column::Half(part, half) => Kind::Half(part, half as u8),
                Column::Whole(Part::Piece) => Kind::Pair(Part::Piece),
                Column::Whole(Part::Board) => Kind::Side,
                Column::Whole(Part::Start) => square(Part::Start, query.from.as_ref()),
                Column::Whole(Part::Target) => square(Part::Target, Some(&query.to)),
                Column::Option | Column::Unknown => Kind::Known(None),
                Column::Ignored if index == 0 => Kind::Label,
                Column::Ignored => Kind::Ignored,
            };
            self.steps.push(Step { kind, end: layout.separator.byte() });
            let is_text = matches!(kind, Kind::Known(_) | Kind::Side | Kind::Pair(Part::Piece));
            if let Some(&cell) =
                cells.get(index).filter(|cell| is_text && cell.len() <= KNOWN_BYTES)
                && self.known[index].len() < KNOWN_TEXTS
            {
                self.known[index].insert(cell.into(), model);
            }
        }
        let mut cells = 0;
        for span in
            layout.spans.iter().chain(layout.spans.is_empty().then_some(&layout.columns.len()))
        {
            cells += span;
            self.steps[cells - 1].end = b'\n';
        }
        self.rank_step = if board.rows_run_down() { -1 } else { 1 };
        let corner = "a1".parse().and_then(|corner: Place| corner.on_small(board));
        self.corner = corner.unwrap_or_default();
        self.model = Some(model).filter(|_| !layout.gives_piece_twice());
    }

    /// Reads the rows that begin before `end` for as long as it can, and returns where it stopped.
    pub fn read(
        &self,
        text: &[u8],
        mut spot: Spot,
        end: usize,
        layout: &Layout,
        rows: &mut Rows,
    ) -> Spot {
        let Some(model) = self.model.filter(|_| self.columns == layout.columns) else {
            return spot;
        };
        let [has_piece, has_shape, has_start, _] = Part::ALL.map(|part| layout.has(part));
        let has_sides = layout.columns.contains(&Column::Half(Part::Board, 0));
        let (lines, before) = (layout.spans.len().max(1) as u32, rows.spots.len());
        spread(&mut rows.pieces, before, has_piece);
        spread(&mut rows.shapes, before, has_shape);
        spread(&mut rows.starts, before, has_start);
        let mut values = model;
        while (spot.at as usize) < end
            && let Some(next) = self.read_row(text, spot.at as usize, layout.separator, &mut values)
        {
            let [piece, [width, height], start, target] = values.pairs;
            if has_shape {
                let shape = if has_sides {
                    Shape::rectangle(width, height).ok()
                } else {
                    Some(values.shape)
                };
                // The plane has its own first corner and its own chess names.
                match shape
                    .filter(|&shape| (shape == Shape::PLANE) == (model.shape == Shape::PLANE))
                {
                    Some(shape) => rows.shapes.push(shape),
                    None => break,
                }
            }
            if has_piece {
                rows.pieces.push(piece);
            }
            if has_start {
                rows.starts.push(start);
            }
            rows.targets.push(target);
            rows.spots.push(spot);
            spot = Spot { line: spot.line + lines, at: next as u32 };
        }
        let (count, [piece, _, start, _]) = (rows.spots.len() - before, model.pairs);
        extend(&mut rows.pieces, before, &[piece], if has_piece { 0 } else { count });
        extend(&mut rows.shapes, before, &[model.shape], if has_shape { 0 } else { count });
        extend(&mut rows.starts, before, &[start], if has_start { 0 } else { count });
        spot
    }

    /// Reads the cells of one row into `values`, and returns where the next row starts.
    #[inline(always)]
    fn read_row(
        &self,
        text: &[u8],
        mut at: usize,
        separator: Separator,
        values: &mut Values,
    ) -> Option<usize> {
        for (index, step) in self.steps.iter().enumerate() {
            let known = |at| {
                let (cell, end) = cell(text, at, separator)?;
                Some((self.known[index].get(cell)?, end))
            };
            at = match step.kind {
                Kind::Half(part, half) => {
                    let (value, end) = dressed(text, at, number)?;
                    values.pairs[part as usize][usize::from(half & 1)] = value;
                    end
                }
                Kind::Name(part) => {
                    let ([file, rank], end) = dressed(text, at, name)?;
                    values.pairs[part as usize] =
                        [self.corner.x + file, self.corner.y + self.rank_step * rank];
                    end
                }
                Kind::Pair(part) => {
                    let is_split = separator == Separator::COMMA && !cell_is_enclosed(text, at);
                    let written = || {
                        dressed(text, at, pair).filter(|&(_, end)| text.get(end) == Some(&step.end))
                    };
                    let (value, end) = match if is_split { None } else { written() } {
                        Some(read) => read,
                        None => known(at)
                            .filter(|_| part == Part::Piece)
                            .map(|(row, end)| (row.pairs[part as usize], end))?,
                    };
                    values.pairs[part as usize] = value;
                    end
                }
                Kind::Side => {
                    let (shape, end) = match number(text, at)
                        .filter(|&(_, end)| text.get(end) == Some(&step.end))
                    {
                        Some((side, end)) => (Shape::rectangle(side, side).ok()?, end),
                        None => known(at).map(|(row, end)| (row.shape, end))?,
                    };
                    values.shape = shape;
                    end
                }
                Kind::Known(part) => {
                    let (row, end) = known(at)?;
                    if let Some(part) = part {
                        values.pairs[part as usize] = row.pairs[part as usize];
                    }
                    end
                }
                Kind::Label => cell(text, at, separator).filter(|(label, _)| !is_total(label))?.1,
                Kind::Ignored => cell(text, at, separator)?.1,
            };
            if *text.get(at)? != step.end {
                // Blanks may follow a cell, and separators the last one.
                let pads = |byte: u8| byte == b' ' || step.end == b'\n' && byte == separator.byte();
                at += text[at..].iter().take_while(|&&byte| pads(byte)).count();
                (*text.get(at)? == step.end && step.end != b' ').then_some(())?;
            }
            at += 1;
        }
        Some(at)
    }
}

/// Gives a column that varies an entry for each of its rows, so that more can be pushed.
fn spread<T: Copy>(column: &mut Vec<T>, rows: usize, varies: bool) {
    if let (true, Some(&first)) = (varies, column.first()) {
        column.resize(rows, first);
    }
}

fn cell_is_enclosed(text: &[u8], at: usize) -> bool {
    matches!(text[at..], [b'"' | b'(', ..] | [b' ', b'"' | b'(', ..])
}

/// What `read` finds after any blanks, bare or between quotes.
#[inline(always)]
fn dressed<T>(
    text: &[u8],
    mut at: usize,
    read: impl Fn(&[u8], usize) -> Option<(T, usize)>,
) -> Option<(T, usize)> {
    let mut is_quoted = false;
    if *text.get(at)? <= b'"' {
        while *text.get(at)? == b' ' {
            at += 1;
        }
        is_quoted = text[at] == b'"';
        at += usize::from(is_quoted);
    }
    let (value, end) = read(text, at)?;
    if is_quoted {
        (*text.get(end)? == b'"').then_some((value, end + 1))
    } else {
        Some((value, end))
    }
}

/// The text of a cell that lies on one line and holds no quote, and where the cell ends.
#[inline]
fn cell(text: &[u8], mut at: usize, separator: Separator) -> Option<(&[u8], usize)> {
    while *text.get(at)? == b' ' {
        at += 1;
    }
    let (cell, end) = match text[at] {
        b'"' => {
            let len = memchr::memchr2(b'"', b'\n', &text[at + 1..])?;
            (text[at + 1 + len] == b'"').then(|| (&text[at + 1..][..len], at + len + 2))?
        }
        b'(' | b'[' => return None,
        b'\n' if separator == Separator::BLANKS => return None,
        _ => {
            let len = memchr::memchr3(separator.byte(), b'\n', b'\t', &text[at..])?;
            (&text[at..][..len], at + len)
        }
    };
    Some((cell.trim_ascii(), end))
}
