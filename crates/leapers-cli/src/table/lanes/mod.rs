//! The fast path, for rows that are written like the last one that the reader has read in full.
//!
//! It splits a few kilobytes into `cells` at a time, and reads them a column at a time. It knows no
//! defaults and no piece's name: it takes those from that model row, and changes only what the cells
//! give. It declines any other row and reports no error, so it cannot change what a file means.
//! A square that is blocked or off the board is left for the batch to refuse.

mod cells;
mod ends;
mod integers;
#[cfg(test)]
mod tests;

use leapers::notation::text::lanes::{Lanes, select};
use leapers::notation::{Column, Comma, Part, Place};
use leapers::{Board, Queries, Shape, Square};
use rustc_hash::FxHashMap;

use super::Table;
use super::context::Entry;
use super::layout::Layout;
use super::query::Query;
use super::reader::is_total;
use super::rows::{Rows, Spot};
use cells::{Cells, Span};
use integers::UNREAD;

/// The texts that are remembered, and the bytes in the longest.
const KNOWN_TEXTS: usize = 4096;
const KNOWN_BYTES: usize = 256;

/// How the model row writes a part of its query.
#[derive(Clone, Copy)]
enum Spelling {
    /// Two numbers, in these two columns.
    Halves([usize; 2]),
    /// Two numbers in one cell, as in `3,4` or `8x5`, or the one side of a square board.
    Joined(usize),
    ChessName(usize),
    /// Any other text, such as `zebra`. It is known only if an earlier row has held it.
    Text,
}

#[derive(Default)]
pub struct LaneReader {
    /// Made with the first model, so that a thread that reads no row takes no memory.
    cells: Option<Cells>,
    model: Option<Model>,
    /// For each part, the texts that its columns have held, with the rows that they were in.
    known: [Known; 4],
    /// The same for the columns that give no part, but that the reader checks.
    checked: Known,
    /// What is read of the current rows: the numbers of each part, and the boards that they make.
    pairs: [Vec<[i64; 2]>; 4],
    shapes: Vec<Shape>,
    spans: Vec<[Span; 2]>,
}

#[derive(Clone, Copy)]
struct Model {
    entry: Entry,
    /// For each part, unless no column gives it.
    spellings: [Option<Spelling>; 4],
    /// Where `a1` lies, and whether y grows with the rank.
    corner: Square,
    ranks_run_up: bool,
}

/// What some columns have held together.
#[derive(Default)]
struct Known {
    columns: Vec<usize>,
    rows: FxHashMap<Box<[u8]>, Entry>,
    key: Vec<u8>,
}

impl LaneReader {
    /// Takes a good row as the model of those that follow.
    pub fn learn(
        &mut self,
        table: &Table,
        row: &[&[u8]],
        query: &Query,
        entry: Entry,
        board: &Board,
    ) {
        let layout = &table.layout;
        if self.model.is_none() {
            if !table.context.admits_every_row() {
                return;
            }
            self.cells.get_or_insert_with(|| Cells::new(Lanes::widest()));
            for (index, column) in layout.columns[..layout.width()].iter().enumerate() {
                match column.part() {
                    Some(part) => self.known[part as usize].columns.push(index),
                    None if matches!(column, Column::Option(_)) => self.checked.columns.push(index),
                    None => self
                        .checked
                        .columns
                        .extend(table.map.as_ref().and((index == 1).then_some(1))),
                }
            }
        }
        let spellings = Part::ALL.map(|part| Spelling::of(part, row, query, layout));
        for (known, spelling) in self.known.iter_mut().zip(spellings) {
            if matches!(spelling, Some(Spelling::Text)) {
                known.remember(row, entry);
            }
        }
        self.checked.remember(row, entry);
        let corner = "a1".parse().and_then(|corner: Place| corner.on_small(board));
        let ranks_run_up = !board.rows_run_down();
        self.model =
            Some(Model { entry, spellings, corner: corner.unwrap_or_default(), ranks_run_up });
    }

    /// Adds rows from `spot` on for as long as it can, up to `most` in all, and returns where it stopped.
    pub fn read(
        &mut self,
        table: &Table,
        text: &[u8],
        mut spot: Spot,
        most: u64,
        rows: &mut Rows,
    ) -> Spot {
        let layout = &table.layout;
        let Some(mut cells) = self.cells.take() else { return spot };
        while let Some(model) = self.model.filter(|_| spot.at < text.len()) {
            cells.split(&text[spot.at..], layout.separator, &layout.widths);
            let found = cells.rows;
            cells.stop_at((most - rows.count).try_into().unwrap_or(usize::MAX));
            if cells.rows > 0 {
                self.read_columns(&mut cells, &model, layout);
            }
            if cells.rows > 0 {
                rows.extend(spot, cells.lines, self.queries(&model, cells.rows));
                spot.line += (cells.rows * cells.lines) as u64;
                spot.at += cells.start(cells.rows);
            }
            if cells.rows == 0 || cells.rows < found {
                break;
            }
        }
        self.cells = Some(cells);
        spot
    }

    /// Reads each column, and drops the rows from the first that any of them declines.
    fn read_columns(&mut self, cells: &mut Cells, model: &Model, layout: &Layout) {
        if layout.columns[0].part().is_none() {
            let total = cells.column(0).position(|span| is_total(cells.text(cells.unquoted(span))));
            cells.stop_at(total.unwrap_or(cells.rows));
        }
        if !self.checked.columns.is_empty() {
            let new = (0..cells.rows).position(|row| self.checked.recall(cells, row).is_none());
            cells.stop_at(new.unwrap_or(cells.rows));
        }
        for part in Part::ALL {
            let Some(spelling) = model.spellings[part as usize] else { continue };
            let pairs = &mut self.pairs[part as usize];
            pairs.resize(cells.rows, [0; 2]);
            let are_all_read = match spelling {
                Spelling::Halves(columns) => {
                    read_halves(cells, columns, layout.comma(), &mut self.spans, pairs)
                }
                Spelling::Joined(column) => {
                    read_joined(cells, column, part, &mut self.spans, pairs)
                }
                Spelling::ChessName(column) => {
                    read_names(cells, column, model, &mut self.spans, pairs)
                }
                Spelling::Text => {
                    pairs.fill([UNREAD; 2]);
                    false
                }
            };
            let known = &mut self.known[part as usize];
            let read = if part == Part::Board {
                // The plane has its own first corner and chess names, so it needs a model of its own.
                let is_alike =
                    |shape: &Shape| (*shape == Shape::PLANE) == (model.entry.shape == Shape::PLANE);
                let shape = |(row, &[width, height]): (_, &[i64; 2])| match width == UNREAD
                    || height == UNREAD
                {
                    true => known.recall(cells, row).map(|entry| entry.shape).filter(is_alike),
                    false => Shape::rectangle(width, height).ok().filter(is_alike),
                };
                self.shapes.clear();
                self.shapes.extend(pairs.iter().enumerate().map_while(shape));
                self.shapes.len()
            } else if are_all_read {
                cells.rows
            } else {
                let is_text = matches!(spelling, Spelling::Text) || part == Part::Piece;
                known.complete(cells, part, is_text, pairs)
            };
            cells.stop_at(read);
        }
    }

    /// The first `count` rows, with the model's value for any part that no column gives.
    fn queries<'a>(&'a self, model: &'a Model, count: usize) -> Queries<'a> {
        let is_read = |part: Part| model.spellings[part as usize].is_some();
        let pairs = |part: Part, fixed| match is_read(part) {
            true => &self.pairs[part as usize][..count],
            false => std::slice::from_ref(fixed),
        };
        Queries {
            pieces: pairs(Part::Piece, &model.entry.piece),
            shapes: match is_read(Part::Board) {
                true => &self.shapes[..count],
                false => std::slice::from_ref(&model.entry.shape),
            },
            starts: pairs(Part::Start, &model.entry.start),
            targets: pairs(Part::Target, &model.entry.target),
        }
    }
}

impl Spelling {
    fn of(part: Part, row: &[&[u8]], query: &Query, layout: &Layout) -> Option<Self> {
        let halves = [0, 1].map(|half| layout.place(Column::Half(part, half)));
        let square = if part == Part::Start { query.from.as_ref() } else { Some(&query.to) };
        let is_word =
            |column: usize| row[column].iter().any(|it| it.is_ascii_alphabetic() && *it != b'x');
        Some(match (layout.place(Column::Whole(part)), halves, part) {
            (None, [Some(x), Some(y)], Part::Board) if is_word(x) || is_word(y) => Self::Text,
            (None, [Some(x), Some(y)], _) => Self::Halves([x, y]),
            (None, ..) => return None,
            (Some(_), [Some(_), _], _) => Self::Text,
            (Some(column), _, Part::Piece | Part::Board) if is_word(column) => Self::Text,
            (Some(column), _, Part::Piece | Part::Board) => Self::Joined(column),
            (Some(column), ..) => match square {
                Some(Place::Numbers(_)) => Self::Joined(column),
                Some(place) if place.is_name() => Self::ChessName(column),
                _ => Self::Text,
            },
        })
    }
}

impl Known {
    fn remember(&mut self, row: &[&[u8]], entry: Entry) {
        self.set_key(|column| row[column]);
        if self.key.len() <= KNOWN_BYTES && self.rows.len() < KNOWN_TEXTS {
            self.rows.entry(self.key.as_slice().into()).or_insert(entry);
        }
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

    /// Fills in the unread pairs of a part if `may_recall`, and returns the first row that is left.
    fn complete(
        &mut self,
        cells: &Cells,
        part: Part,
        may_recall: bool,
        pairs: &mut [[i64; 2]],
    ) -> usize {
        for (row, pair) in pairs.iter_mut().enumerate().filter(|(_, pair)| pair.contains(&UNREAD)) {
            let Some(entry) = self.recall(cells, row).filter(|_| may_recall) else { return row };
            *pair = match part {
                Part::Start => entry.start,
                Part::Target => entry.target,
                Part::Piece | Part::Board => entry.piece,
            };
        }
        pairs.len()
    }
}

// Each of these fills a pair for each row, with `UNREAD` for what it declines, and says whether it
// has read them all.

fn read_halves(
    cells: &Cells,
    columns: [usize; 2],
    comma: Comma,
    spans: &mut Vec<[Span; 2]>,
    pairs: &mut [[i64; 2]],
) -> bool {
    read_bare_columns(cells, columns, spans, pairs) || {
        let spans = spans.as_flattened_mut();
        spans.iter_mut().for_each(|span| *span = cells.unquoted(*span));
        integers::read_any(cells, spans, Some(comma), pairs.as_flattened_mut())
    }
}

/// Lists the spans of two columns, and reads them if they hold nothing but digits and signs.
fn read_bare_columns(
    cells: &Cells,
    [x, y]: [usize; 2],
    spans: &mut Vec<[Span; 2]>,
    pairs: &mut [[i64; 2]],
) -> bool {
    spans.clear();
    spans.extend(cells.column(x).zip(cells.column(y)).map(<[Span; 2]>::from));
    let spans = spans.as_flattened();
    integers::begin_bare(cells, spans)
        && integers::read_bare(cells, spans, pairs.as_flattened_mut())
}

fn read_joined(
    cells: &Cells,
    column: usize,
    part: Part,
    spans: &mut Vec<[Span; 2]>,
    pairs: &mut [[i64; 2]],
) -> bool {
    if part == Part::Board && read_bare_columns(cells, [column; 2], spans, pairs) {
        return true;
    }
    let halves = |span| {
        let whole @ [before, after] = cells.unquoted(span);
        let (cell, is_board) = (cells.text(whole), part == Part::Board);
        let bracket = u16::from(!is_board && matches!(cell, [b'(', .., b')'] | [b'[', .., b']']));
        match cell.iter().position(|&byte| byte == if is_board { b'x' } else { b',' }) {
            Some(at) => {
                let mark = before + 1 + at as u16;
                [cells.trimmed([before + bracket, mark]), cells.trimmed([mark, after - bracket])]
            }
            None if is_board => [whole; 2],
            None => [[before, before + 1]; 2],
        }
    };
    spans.clear();
    spans.extend(cells.column(column).map(halves));
    integers::read_any(cells, spans.as_flattened(), None, pairs.as_flattened_mut())
}

/// Reads chess names whose ranks are below 100.
fn read_names(
    cells: &Cells,
    column: usize,
    model: &Model,
    spans: &mut Vec<[Span; 2]>,
    pairs: &mut [[i64; 2]],
) -> bool {
    spans.resize(pairs.len(), [[0, 1]; 2]);
    let spans = &mut spans.as_flattened_mut()[..pairs.len()];
    spans.iter_mut().zip(cells.column(column)).for_each(|(span, found)| *span = found);
    let mut read = |spans: &[Span]| {
        cells.lanes.run(
            #[inline(always)]
            || {
                integers::read_words(
                    &cells.bytes,
                    spans,
                    pairs,
                    #[inline(always)]
                    |&[word], len| model.square(u64::from_le_bytes(word), len),
                );
                pairs.as_flattened().iter().fold(true, |all, &z| all & (z != UNREAD))
            },
        )
    };
    read(spans) || {
        spans.iter_mut().for_each(|span| *span = cells.unquoted(*span));
        read(spans)
    }
}

impl Model {
    /// The square that the last `len` bytes of a word name. It has no branch, and so runs in lanes.
    #[inline(always)]
    fn square(&self, word: u64, len: i64) -> [i64; 2] {
        let cell = select(len == 2, word >> 48, word >> 40) as i64;
        let file = (cell & 0xff | 0x20) - i64::from(b'a');
        let first = (cell >> 8 & 0xff) - i64::from(b'0');
        let last = (word >> 56) as i64 - i64::from(b'0');
        let is_name =
            (len & !1 == 2) & ((file as u64) < 26) & ((first - 1) as u64 <= 8) & (last as u64 <= 9);
        let rank = select(len == 2, last, 10 * first + last) - 1;
        [
            select(is_name, self.corner.x + file, UNREAD),
            self.corner.y + select(self.ranks_run_up, rank, -rank),
        ]
    }
}
