//! The fast path, for rows that are written like the last one that `query` read.
//!
//! It knows no defaults and no piece's name: it takes those from that row, and changes only what
//! the cells give. It declines any other row and reports no error, so it cannot change what a
//! file means.

use leapers::notation::Place;
use leapers::notation::text::Separator;
use leapers::{Board, Queries, Shape, Square};
use rustc_hash::FxHashMap;

use super::bytes::{cell, dressed, name, number, pair};
use super::column::{Column, Part};
use super::context::Row;
use super::doubt::is_total;
use super::layout::Layout;
use super::query::Query;
use super::rows::{Rows, Spot};

/// The texts that are remembered for a column, and the bytes in the longest.
const KNOWN_TEXTS: usize = 4096;
const KNOWN_BYTES: usize = 256;

/// The rows that are read at a time. Their numbers stay in the first cache.
const RUN: usize = 128;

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
struct Step {
    kind: Kind,
    separator: Separator,
    end: u8,
    /// The texts that the column has held, with the rows that they were in.
    known: FxHashMap<Box<[u8]>, Values>,
}

/// The numbers of a row in the order of `Part`, and its board.
#[derive(Clone, Copy)]
struct Values {
    pairs: [[i64; 2]; 4],
    shape: Shape,
}

/// Some rows as columns. Each number is written to its place as it is read: gathering a row first
/// would stall the processor, which cannot forward two stores to one load.
struct Run {
    pairs: [[[i64; 2]; RUN]; 4],
    shapes: [Shape; RUN],
    spots: [Spot; RUN],
}

impl Default for Run {
    fn default() -> Self {
        Self {
            pairs: [[[0; 2]; RUN]; 4],
            shapes: [Shape::PLANE; RUN],
            spots: [Spot::default(); RUN],
        }
    }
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
    run: Option<Box<Run>>,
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
        self.columns.clone_from(&layout.columns);
        let separator = layout.separator;
        let new_step = || Step {
            kind: Kind::Ignored,
            separator,
            end: separator.byte(),
            known: FxHashMap::default(),
        };
        self.steps.resize_with(layout.columns.len(), new_step);
        for (index, (step, &column)) in self.steps.iter_mut().zip(&layout.columns).enumerate() {
            step.kind = match column {
                Column::Half(part, half) => Kind::Half(part, half as u8),
                Column::Whole(Part::Piece) => Kind::Pair(Part::Piece),
                Column::Whole(Part::Board) => Kind::Side,
                Column::Whole(Part::Start) => square(Part::Start, query.from.as_ref()),
                Column::Whole(Part::Target) => square(Part::Target, Some(&query.to)),
                Column::Option | Column::Unknown => Kind::Known(None),
                Column::Ignored if index == 0 => Kind::Label,
                Column::Ignored => Kind::Ignored,
            };
            let is_text =
                matches!(step.kind, Kind::Known(_) | Kind::Side | Kind::Pair(Part::Piece));
            if let Some(&cell) =
                cells.get(index).filter(|cell| is_text && cell.len() <= KNOWN_BYTES)
                && step.known.len() < KNOWN_TEXTS
            {
                step.known.insert(cell.into(), model);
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
        &mut self,
        text: &[u8],
        mut spot: Spot,
        end: usize,
        layout: &Layout,
        rows: &mut Rows,
    ) -> Spot {
        let Some(model) = self.model.filter(|_| self.columns == layout.columns) else {
            return spot;
        };
        let mut run = self.run.take().unwrap_or_default();
        let mut count = RUN;
        while count == RUN {
            (count, spot) = self.read_run(text, spot, end, layout, &mut run);
            let pairs = |part: Part| match layout.has(part) {
                true => &run.pairs[part as usize][..count],
                false => &model.pairs[part as usize..][..1],
            };
            let shapes =
                if layout.has(Part::Board) { &run.shapes[..count] } else { &[model.shape] };
            let (pieces, starts, targets) =
                (pairs(Part::Piece), pairs(Part::Start), pairs(Part::Target));
            rows.extend(&run.spots[..count], Queries { pieces, shapes, starts, targets });
        }
        self.run = Some(run);
        spot
    }

    /// Fills `run` as far as it can, and returns the number of rows and where the next begins.
    #[inline(never)]
    fn read_run(
        &self,
        text: &[u8],
        mut spot: Spot,
        end: usize,
        layout: &Layout,
        run: &mut Run,
    ) -> (usize, Spot) {
        let (has_shape, lines) = (layout.has(Part::Board), layout.spans.len().max(1) as u32);
        let has_sides = layout.columns.contains(&Column::Half(Part::Board, 0));
        let is_plane = self.model.is_some_and(|model| model.shape == Shape::PLANE);
        for row in 0..RUN {
            let at = Some(spot.at as usize).filter(|&at| at < end);
            let Some(next) = at.and_then(|at| self.read_row(text, at, run, row)) else {
                return (row, spot);
            };
            if has_sides {
                let [width, height] = run.pairs[Part::Board as usize][row];
                let Ok(shape) = Shape::rectangle(width, height) else { return (row, spot) };
                run.shapes[row] = shape;
            }
            // The plane has its own first corner and its own chess names.
            if has_shape && (run.shapes[row] == Shape::PLANE) != is_plane {
                return (row, spot);
            }
            run.spots[row] = spot;
            spot = Spot { line: spot.line + lines, at: next as u32 };
        }
        (RUN, spot)
    }

    /// Reads the cells of one row into `run`, and returns where the next row starts.
    #[inline(always)]
    fn read_row(&self, text: &[u8], mut at: usize, run: &mut Run, row: usize) -> Option<usize> {
        for step in &self.steps {
            at = if let Kind::Half(part, half) = step.kind {
                let (value, end) = dressed(text, at, number)?;
                run.pairs[part as usize][row][usize::from(half & 1)] = value;
                end
            } else if let Kind::Name(part) = step.kind {
                let ([file, rank], end) = dressed(text, at, name)?;
                run.pairs[part as usize][row] =
                    [self.corner.x + file, self.corner.y + self.rank_step * rank];
                end
            } else {
                step.read_other(text, at, run, row)?
            };
            if *text.get(at)? != step.end {
                at = step.skip_padding(text, at)?;
            }
            at += 1;
        }
        Some(at)
    }
}

impl Step {
    /// Reads a cell of the rarer kinds, apart from the loop so that its numbers stay in registers.
    #[inline(never)]
    fn read_other(&self, text: &[u8], at: usize, run: &mut Run, row: usize) -> Option<usize> {
        let is_whole = |end: usize| text.get(end) == Some(&self.end);
        let part = match self.kind {
            Kind::Pair(part) => {
                let is_enclosed =
                    matches!(text.get(at..)?, [b'"' | b'(', ..] | [b' ', b'"' | b'(', ..]);
                if (is_enclosed || self.separator != Separator::COMMA)
                    && let Some((value, end)) =
                        dressed(text, at, pair).filter(|read| is_whole(read.1))
                {
                    run.pairs[part as usize][row] = value;
                    return Some(end);
                }
                Some(part)
            }
            Kind::Side => {
                if let Some((side, end)) = number(text, at).filter(|read| is_whole(read.1)) {
                    run.shapes[row] = Shape::rectangle(side, side).ok()?;
                    return Some(end);
                }
                Some(Part::Board)
            }
            Kind::Known(part) => part,
            Kind::Label => {
                return Some(cell(text, at, self.separator).filter(|cell| !is_total(cell.0))?.1);
            }
            Kind::Half(..) | Kind::Name(_) | Kind::Ignored => {
                return Some(cell(text, at, self.separator)?.1);
            }
        };
        let (cell, end) = cell(text, at, self.separator)?;
        let known = self.known.get(cell)?;
        match part {
            Some(Part::Board) => run.shapes[row] = known.shape,
            Some(part) => run.pairs[part as usize][row] = known.pairs[part as usize],
            None => {}
        }
        Some(end)
    }

    /// Where the cell ends, if only blanks follow it, or separators after the last one.
    #[inline(never)]
    fn skip_padding(&self, text: &[u8], at: usize) -> Option<usize> {
        let pads = |byte: u8| byte == b' ' || self.end == b'\n' && byte == self.separator.byte();
        let end = at + text[at..].iter().take_while(|&&byte| pads(byte)).count();
        (*text.get(end)? == self.end).then_some(end)
    }
}
