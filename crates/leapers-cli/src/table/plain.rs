//! The fast path, for rows that are written like the last one that `query` read.
//!
//! It knows no defaults and no piece's name: it takes those from that row, and changes only what
//! the cells give. It declines any other row and reports no error, so it cannot change what a
//! file means.

use leapers::notation::Place;
use leapers::notation::text::Columns;
use leapers::{Board, Queries, Shape, Square};
use rustc_hash::FxHashMap;

use super::column::{Column, Part};
use super::context::Row;
use super::doubt::is_total;
use super::layout::Layout;
use super::query::Query;
use super::rows::{Rows, Spot};

/// The texts that are remembered for a column, and the bytes in the longest.
const KNOWN_TEXTS: usize = 4096;
const KNOWN_BYTES: usize = 256;

/// How a column is read.
#[derive(Clone, Copy)]
enum Kind {
    /// One number of a part.
    Half(Part, usize),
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

/// The texts that a column has held, with the rows that they were in.
type Known = FxHashMap<Box<[u8]>, Row>;

#[derive(Default)]
pub struct Plain {
    /// The columns that the rest was learnt for.
    columns: Vec<Column>,
    kinds: Vec<Kind>,
    known: Vec<Known>,
    model: Option<Row>,
    run: Run,
}

/// The rows that are read at a time.
#[derive(Default)]
struct Run {
    cells: Columns,
    /// Where `a1` lies, and whether ranks add to y or take from it.
    corner: Square,
    rank_step: i64,
    numbers: [Vec<i64>; 2],
    /// The numbers of each part, in the order of `Part`.
    pairs: [Vec<[i64; 2]>; 4],
    shapes: Vec<Shape>,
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
        self.columns.clone_from(&layout.columns);
        self.known.resize_with(layout.columns.len(), Known::default);
        self.kinds.clear();
        for (index, (&column, known)) in layout.columns.iter().zip(&mut self.known).enumerate() {
            let cell = cells.get(index).copied().unwrap_or_default();
            let kind = Kind::new(column, index, cell, query);
            if matches!(kind, Kind::Known(_) | Kind::Side | Kind::Pair(Part::Piece))
                && cell.len() <= KNOWN_BYTES
                && known.len() < KNOWN_TEXTS
            {
                known.insert(cell.into(), row);
            }
            self.kinds.push(kind);
        }
        self.run.rank_step = if board.rows_run_down() { -1 } else { 1 };
        let corner = "a1".parse().and_then(|corner: Place| corner.on_small(board));
        self.run.corner = corner.unwrap_or_default();
        self.model = Some(row).filter(|_| !layout.gives_piece_twice());
    }

    /// Reads rows from `spot` on for as long as it can, and returns where it stopped.
    pub fn read(&mut self, text: &[u8], mut spot: Spot, layout: &Layout, rows: &mut Rows) -> Spot {
        let Some(model) = self.model.filter(|_| self.columns == layout.columns) else {
            return spot;
        };
        let (run, one_line) = (&mut self.run, [layout.columns.len()]);
        let lines = if layout.spans.is_empty() { &one_line } else { &layout.spans[..] };
        while let Some(rest @ [_, ..]) = text.get(spot.at as usize..) {
            run.cells.split(rest, layout.separator, lines);
            let found = run.cells.rows();
            if found == 0 {
                break;
            }
            for (column, (&kind, known)) in self.kinds.iter().zip(&self.known).enumerate() {
                run.read_column(column, kind, known);
            }
            if layout.has(Part::Board) {
                run.settle_shapes(layout, model.shape == Shape::PLANE);
            }
            let (cells, count, first) = (&run.cells, run.cells.rows(), spot);
            let spot_of = |row: usize| Spot {
                line: first.line + (row * cells.lines()) as u32,
                at: first.at + cells.start(row) as u32,
            };
            rows.extend((0..count).map(spot_of), run.queries(&model, layout));
            spot = spot_of(count);
            if count < found {
                break;
            }
        }
        spot
    }
}

impl Kind {
    fn new(column: Column, index: usize, cell: &[u8], query: &Query) -> Self {
        let square = |part, place: Option<&Place>| match place {
            Some(Place::Numbers(_)) => Self::Pair(part),
            Some(Place::Letter(_)) => Self::Known(Some(part)),
            _ => Self::Name(part),
        };
        match column {
            Column::Half(part, half) => Self::Half(part, half),
            Column::Whole(Part::Piece) if cell.contains(&b',') => Self::Pair(Part::Piece),
            Column::Whole(Part::Piece) => Self::Known(Some(Part::Piece)),
            Column::Whole(Part::Board) => Self::Side,
            Column::Whole(Part::Start) => square(Part::Start, query.from.as_ref()),
            Column::Whole(Part::Target) => square(Part::Target, Some(&query.to)),
            Column::Option | Column::Unknown => Self::Known(None),
            Column::Ignored if index == 0 => Self::Label,
            Column::Ignored => Self::Ignored,
        }
    }
}

impl Run {
    /// Reads one cell of each row, and drops the rows from the first that is declined.
    fn read_column(&mut self, column: usize, kind: Kind, known: &Known) {
        let Self { cells, numbers, pairs, shapes, .. } = self;
        let count = cells.rows();
        let recall = |cells: &Columns, row| known.get(cells.cell(row, column));
        let read = match kind {
            Kind::Half(part, half) => {
                let read = cells.integers(column, &mut numbers[0]);
                let pairs = &mut pairs[part as usize];
                pairs.resize(count, [0; 2]);
                pairs.iter_mut().zip(&numbers[0]).for_each(|(pair, &z)| pair[half % 2] = z);
                read
            }
            Kind::Pair(part) => {
                cells.pairs(column, numbers);
                fill(&mut pairs[part as usize], count, |row| {
                    let pair = [numbers[0][row], numbers[1][row]];
                    let by_text = || Some(pair_of(recall(cells, row)?, part));
                    if pair.contains(&Columns::UNREAD) { by_text() } else { Some(pair) }
                })
            }
            Kind::Name(part) => {
                let corner = [self.corner.x, self.corner.y];
                cells.names(column, corner, self.rank_step, &mut pairs[part as usize])
            }
            Kind::Side => {
                cells.integers(column, &mut numbers[0]);
                fill(shapes, count, |row| match numbers[0][row] {
                    Columns::UNREAD => Some(recall(cells, row)?.shape),
                    side => Shape::rectangle(side, side).ok(),
                })
            }
            Kind::Known(Some(part)) => fill(&mut pairs[part as usize], count, |row| {
                Some(pair_of(recall(cells, row)?, part))
            }),
            Kind::Known(None) => (0..count).take_while(|&row| recall(cells, row).is_some()).count(),
            Kind::Label => (0..count).take_while(|&row| !is_total(cells.cell(row, column))).count(),
            Kind::Ignored => count,
        };
        cells.stop_at(read);
    }

    /// Joins any widths and heights. The plane has its own first corner and its own chess names,
    /// so the rows end where they leave it or come to it.
    fn settle_shapes(&mut self, layout: &Layout, is_plane: bool) {
        if layout.columns.contains(&Column::Half(Part::Board, 0)) {
            let sides = &self.pairs[Part::Board as usize];
            let shape = |row: usize| Shape::rectangle(sides[row][0], sides[row][1]).ok();
            self.cells.stop_at(fill(&mut self.shapes, self.cells.rows(), shape));
        }
        let alike = self.shapes.iter().take_while(|&&shape| (shape == Shape::PLANE) == is_plane);
        self.cells.stop_at(alike.count());
    }

    /// The rows, with the model's value for any part that no column gives.
    fn queries<'a>(&'a self, model: &'a Row, layout: &Layout) -> Queries<'a> {
        fn column<'a, T>(read: &'a [T], count: Option<usize>, fixed: &'a T) -> &'a [T] {
            count.map_or(std::slice::from_ref(fixed), |count| &read[..count])
        }
        let count = |part| layout.has(part).then(|| self.cells.rows());
        let pairs = |part, fixed| column(&self.pairs[part as usize], count(part), fixed);
        Queries {
            pieces: pairs(Part::Piece, &model.piece),
            shapes: column(&self.shapes, count(Part::Board), &model.shape),
            starts: pairs(Part::Start, &model.start),
            targets: pairs(Part::Target, &model.target),
        }
    }
}

/// Reads up to `count` rows into a column, and returns how many came before the first `None`.
#[inline(always)]
fn fill<T: Copy>(column: &mut Vec<T>, count: usize, read: impl Fn(usize) -> Option<T>) -> usize {
    let Some(first) = (count > 0).then(|| read(0)).flatten() else { return 0 };
    column.resize(count, first);
    for (row, slot) in column.iter_mut().enumerate() {
        let Some(value) = read(row) else { return row };
        *slot = value;
    }
    count
}

fn pair_of(row: &Row, part: Part) -> [i64; 2] {
    match part {
        Part::Start => row.start,
        Part::Target => row.target,
        Part::Piece | Part::Board => row.piece,
    }
}
