//! The fast path, for rows that are written like the last one that the reader has read in full.
//!
//! It splits a few kilobytes into `cells` at a time, and reads them a `field` at a time. It knows no
//! defaults and no piece's name: it takes those from that model row, and changes only what the cells
//! give. It declines any other row and reports no error, so it cannot change what a file means.
//! A square that is blocked or off the board is left for the batch to refuse.

mod cells;
mod ends;
mod field;
mod integers;
#[cfg(test)]
mod tests;

use std::slice::from_ref;

use leapers::notation::text::lanes::Lanes;
use leapers::notation::{Column, Part};
use leapers::{Board, Queries, Shape};

use super::Table;
use super::context::Entry;
use super::layout::Layout;
use super::query::Query;
use super::reader::is_total;
use super::rows::{Rows, Spot};
use cells::Cells;
use field::{Field, Known};

/// A good row, as the reader has read it in full.
pub struct Model<'a> {
    pub cells: &'a [&'a [u8]],
    pub query: &'a Query,
    pub board: &'a Board,
    pub entry: Entry,
}

pub struct LaneReader {
    cells: Cells,
    /// The model's values, which serve for any part that no column gives.
    model: Entry,
    /// For each part that the columns give.
    fields: [Option<Field>; 4],
    /// The good texts of the columns that give no part, but that the reader checks.
    checked: Known,
    /// The boards of the current rows, if the columns give them.
    shapes: Vec<Shape>,
}

impl LaneReader {
    pub fn new(lanes: Lanes, table: &Table, model: &Model) -> Self {
        let layout = &table.layout;
        let is_checked = |&index: &usize| {
            matches!(layout.columns[index], Column::Option(_)) || index == 1 && table.map.is_some()
        };
        let mut reader = Self {
            cells: Cells::new(lanes),
            model: model.entry,
            fields: Part::ALL.map(|part| layout.has(part).then(|| Field::new(part, layout))),
            checked: Known::of((0..layout.width()).filter(is_checked)),
            shapes: Vec::new(),
        };
        reader.learn(model, layout);
        reader
    }

    /// Takes a row as the model of those that follow.
    pub fn learn(&mut self, model: &Model, layout: &Layout) {
        self.model = model.entry;
        self.fields.iter_mut().flatten().for_each(|field| field.learn(model, layout));
        self.checked.remember(model);
    }

    /// Adds rows from `spot` on while it can, up to `most` in all, and returns where it stopped.
    pub fn read(
        &mut self,
        layout: &Layout,
        text: &[u8],
        mut spot: Spot,
        most: u64,
        rows: &mut Rows,
    ) -> Spot {
        while spot.at < text.len() {
            self.cells.split(&text[spot.at..], layout.separator, &layout.widths);
            let found = self.cells.rows;
            if found == 0 {
                break;
            }
            self.cells.stop_at((most - rows.count).try_into().unwrap_or(usize::MAX));
            self.read_columns(layout);
            let Cells { rows: count, lines, .. } = self.cells;
            if count > 0 {
                rows.extend(spot, lines, self.queries());
                spot.line += (count * lines) as u64;
                spot.at += self.cells.start(count);
            }
            if count < found {
                break;
            }
        }
        spot
    }

    /// Reads each column, and drops the rows from the first that any of them declines.
    fn read_columns(&mut self, layout: &Layout) {
        let cells = &mut self.cells;
        if layout.columns[0].part().is_none() {
            let total = (0..cells.rows).position(|row| is_total(cells.cell(row, 0)));
            cells.stop_at(total.unwrap_or(cells.rows));
        }
        cells.stop_at(self.checked.count_known(cells));
        for field in self.fields.iter_mut().flatten() {
            if field.part == Part::Board {
                field.read_shapes(cells, self.model.shape == Shape::PLANE, &mut self.shapes);
                cells.stop_at(self.shapes.len());
            } else {
                cells.stop_at(field.read(cells));
            }
        }
    }

    fn queries(&self) -> Queries<'_> {
        let (count, model) = (self.cells.rows, &self.model);
        let field = |part: Part| self.fields[part as usize].as_ref();
        let pairs = |part| field(part).map(|field| &field.pairs[..count]);
        Queries {
            pieces: pairs(Part::Piece).unwrap_or(from_ref(&model.piece)),
            shapes: field(Part::Board).map_or(from_ref(&model.shape), |_| &self.shapes[..count]),
            starts: pairs(Part::Start).unwrap_or(from_ref(&model.start)),
            targets: pairs(Part::Target).unwrap_or_default(),
        }
    }
}
