//! Reads one part of many queries, such as their targets, in the way that the model row spells it.

use leapers::notation::text::lanes::select;
use leapers::notation::{Column, Comma, Part, Place};
use leapers::{Shape, Square};
use rustc_hash::FxHashMap;

use super::cells::{Cells, NO_SPAN, Span};
use super::integers::{self, UNREAD};
use super::{Entry, Layout, Model};

/// The texts that are remembered, and the bytes in the longest.
const KNOWN_TEXTS: usize = 4096;
const KNOWN_BYTES: usize = 256;

#[derive(Clone, Copy)]
enum Spelling {
    /// Two numbers, in these two columns.
    Halves([usize; 2], Comma),
    /// Two numbers in one cell, as in `3,4` or `8x5`, or the one side of a square board.
    Joined(usize),
    ChessName(usize, Diagram),
    /// Any other text, such as `zebra`. It is read only if an earlier row has held it.
    Text,
}

pub struct Field {
    pub part: Part,
    spelling: Spelling,
    known: Known,
    /// Where the two numbers of each current row stand, and their values.
    spans: Vec<[Span; 2]>,
    pub pairs: Vec<[i64; 2]>,
}

impl Field {
    pub fn new(part: Part, layout: &Layout) -> Self {
        let own = layout.fields().filter(|(_, column)| column.part() == Some(part));
        let known = Known::of(own.map(|(index, _)| index));
        Self { part, spelling: Spelling::Text, known, spans: Vec::new(), pairs: Vec::new() }
    }

    pub fn learn(&mut self, model: &Model, layout: &Layout) {
        let square = match self.part {
            Part::Start => model.query.from.as_ref(),
            Part::Target => Some(&model.query.to),
            Part::Piece | Part::Board => None,
        };
        let is_word =
            |&column: &usize| model.cells[column].first().is_some_and(u8::is_ascii_alphabetic);
        let half = |half| layout.place(Column::Half(self.part, half)).unwrap_or_default();
        self.spelling = match (&self.known.columns[..], square) {
            (&[column], Some(Place::Numbers(_))) => Spelling::Joined(column),
            (&[column], Some(place)) if place.is_name() => {
                Spelling::ChessName(column, Diagram::of(model))
            }
            (columns, _) if columns.iter().any(is_word) => Spelling::Text,
            (&[column], _) => Spelling::Joined(column),
            ([_, _], _) => Spelling::Halves([half(0), half(1)], layout.comma()),
            _ => Spelling::Text,
        };
        // Where a chess name lies depends on its row's board.
        if square.is_none() || matches!(self.spelling, Spelling::Text) {
            self.known.remember(model);
        }
    }

    /// Reads a pair for each row, and returns the number before the first that it declines.
    pub fn read(&mut self, cells: &Cells) -> usize {
        if self.read_numbers(cells) {
            return cells.rows;
        }
        for (row, pair) in self.pairs.iter_mut().enumerate() {
            if pair.contains(&UNREAD) {
                let Some(entry) = self.known.recall(cells, row) else { return row };
                *pair = match self.part {
                    Part::Start => entry.start,
                    Part::Target => entry.target,
                    Part::Piece | Part::Board => entry.piece,
                };
            }
        }
        cells.rows
    }

    /// Reads the boards of the rows before the first that it declines. The plane has its own first
    /// corner and chess names, so they are either all the plane or none.
    pub fn read_shapes(&mut self, cells: &Cells, are_plane: bool, shapes: &mut Vec<Shape>) {
        self.read_numbers(cells);
        let shape = |(row, &[width, height]): (_, &[i64; 2])| {
            let shape = if width == UNREAD || height == UNREAD {
                self.known.recall(cells, row)?.shape
            } else {
                Shape::rectangle(width, height).ok()?
            };
            ((shape == Shape::PLANE) == are_plane).then_some(shape)
        };
        shapes.clear();
        shapes.extend(self.pairs.iter().enumerate().map_while(shape));
    }

    /// Fills the pairs, with `UNREAD` for whatever is no number, and says whether all are numbers.
    fn read_numbers(&mut self, cells: &Cells) -> bool {
        self.pairs.resize(cells.rows, [0; 2]);
        self.spans.resize(cells.rows, [NO_SPAN; 2]);
        match self.spelling {
            Spelling::Halves(columns, comma) => {
                self.read_bare(cells, columns) || {
                    let spans = self.spans.as_flattened_mut();
                    spans.iter_mut().for_each(|span| *span = cells.unquoted(*span));
                    integers::read_any(cells, spans, Some(comma), self.pairs.as_flattened_mut())
                }
            }
            Spelling::Joined(column) => {
                self.part == Part::Board && self.read_bare(cells, [column; 2])
                    || self.read_joined(cells, column)
            }
            Spelling::ChessName(column, diagram) => {
                let spans = &mut self.spans.as_flattened_mut()[..cells.rows];
                spans.iter_mut().zip(cells.column(column)).for_each(|(span, own)| *span = own);
                diagram.read(cells, spans, &mut self.pairs) || {
                    spans.iter_mut().for_each(|span| *span = cells.unquoted(*span));
                    diagram.read(cells, spans, &mut self.pairs)
                }
            }
            Spelling::Text => {
                self.pairs.fill([UNREAD; 2]);
                false
            }
        }
    }

    /// Lists the spans of two columns, and reads them if they hold nothing but digits and signs.
    fn read_bare(&mut self, cells: &Cells, [x, y]: [usize; 2]) -> bool {
        for (both, found) in self.spans.iter_mut().zip(cells.column(x).zip(cells.column(y))) {
            *both = found.into();
        }
        let (spans, out) = (self.spans.as_flattened(), self.pairs.as_flattened_mut());
        integers::begin_bare(cells, spans) && integers::read_bare(cells, spans, out)
    }

    fn read_joined(&mut self, cells: &Cells, column: usize) -> bool {
        cells.lanes.run(
            #[inline(always)]
            || {
                for (both, span) in self.spans.iter_mut().zip(cells.column(column)) {
                    *both = halves(cells, cells.unquoted(span), self.part == Part::Board);
                }
            },
        );
        integers::read_any(cells, self.spans.as_flattened(), None, self.pairs.as_flattened_mut())
    }
}

/// The two numbers of a cell such as `(3, 4)`, or of a board such as `8x5` or `8`.
#[inline(always)]
fn halves(cells: &Cells, whole @ [before, after]: Span, is_board: bool) -> [Span; 2] {
    let bracket = u16::from(!is_board && matches!(&cells.edges(whole), b"()" | b"[]"));
    match cells.find(whole, if is_board { b'x' } else { b',' }) {
        Some(mark) => {
            [cells.trimmed([before + bracket, mark]), cells.trimmed([mark, after - bracket])]
        }
        None if is_board => [whole; 2],
        None => [NO_SPAN; 2],
    }
}

/// Where chess names lie on a board.
#[derive(Clone, Copy)]
struct Diagram {
    a1: Square,
    ranks_run_up: bool,
}

impl Diagram {
    fn of(Model { board, .. }: &Model) -> Self {
        let a1 = "a1".parse().and_then(|a1: Place| a1.on_small(board));
        Self { a1: a1.unwrap_or_default(), ranks_run_up: !board.rows_run_down() }
    }

    /// Reads the names whose ranks are below 100, and says whether all are such.
    fn read(self, cells: &Cells, spans: &[Span], out: &mut [[i64; 2]]) -> bool {
        cells.lanes.run(
            #[inline(always)]
            || {
                integers::read_words(
                    &cells.bytes,
                    spans,
                    out,
                    #[inline(always)]
                    |&[word], len| self.square(u64::from_le_bytes(word), len),
                );
                out.as_flattened().iter().fold(true, |all, &z| all & (z != UNREAD))
            },
        )
    }

    /// The square that the last `len` bytes of a word name. It has no branch, and so runs in lanes.
    #[inline(always)]
    fn square(self, word: u64, len: i64) -> [i64; 2] {
        let cell = select(len == 2, word >> 48, word >> 40) as i64;
        let file = (cell & 0xff | 0x20) - i64::from(b'a');
        let first = (cell >> 8 & 0xff) - i64::from(b'0');
        let last = (word >> 56) as i64 - i64::from(b'0');
        let is_name = (2..=3).contains(&len)
            & (0..26).contains(&file)
            & (1..=9).contains(&first)
            & (0..=9).contains(&last);
        let rank = select(len == 2, last, 10 * first + last) - 1;
        let y = self.a1.y + select(self.ranks_run_up, rank, -rank);
        [select(is_name, self.a1.x + file, UNREAD), y]
    }
}

/// The texts that some columns have held together, each with a row that it was in.
pub struct Known {
    columns: Vec<usize>,
    rows: FxHashMap<Box<[u8]>, Entry>,
    key: Vec<u8>,
}

impl Known {
    pub fn of(columns: impl Iterator<Item = usize>) -> Self {
        Self { columns: columns.collect(), rows: FxHashMap::default(), key: Vec::new() }
    }

    pub fn remember(&mut self, model: &Model) {
        self.set_key(|column| model.cells[column]);
        if self.key.len() <= KNOWN_BYTES && self.rows.len() < KNOWN_TEXTS {
            self.rows.entry(self.key.as_slice().into()).or_insert(model.entry);
        }
    }

    /// The number of rows before the first whose text is new.
    pub fn count_known(&mut self, cells: &Cells) -> usize {
        if self.columns.is_empty() {
            return cells.rows;
        }
        (0..cells.rows).take_while(|&row| self.recall(cells, row).is_some()).count()
    }

    #[inline]
    fn recall(&mut self, cells: &Cells, row: usize) -> Option<&Entry> {
        if let [column] = self.columns[..] {
            return self.rows.get(cells.cell(row, column));
        }
        self.set_key(|column| cells.cell(row, column));
        self.rows.get(&self.key[..])
    }

    /// Joins the cells with line ends, which no cell in the lanes holds.
    fn set_key<'a>(&mut self, cell: impl Fn(usize) -> &'a [u8]) {
        self.key.clear();
        for &column in &self.columns {
            self.key.extend_from_slice(cell(column));
            self.key.push(b'\n');
        }
        self.key.pop();
    }
}
