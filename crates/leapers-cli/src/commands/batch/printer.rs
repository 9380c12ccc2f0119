//! Prints the rows that the batch has answered, with their numbers spelt a column at a time.

use std::ops::Range;

use leapers::Piece;
use leapers::notation::text::{Buffer, Decimals, Number};

use super::format::{Echo, Form, Frame, Style};
use crate::table::{Block, Row, Rows};

/// The rows that are echoed at a time. Each has two numbers to a square.
const ECHOED: usize = Decimals::BEST_COUNT / 2;

/// Each method takes the text into a local variable, whose length can stay in a register.
#[derive(Default)]
pub struct Printer {
    lines: Decimals,
    starts: Decimals,
    targets: Decimals,
    distances: Decimals,
}

impl Printer {
    #[inline(never)]
    pub fn distances(&mut self, distances: &[i64], text: &mut Buffer) {
        let mut buffer = std::mem::take(text);
        for some in distances.chunks(Decimals::BEST_COUNT) {
            self.distances.spell(some);
            for distance in self.distances.iter() {
                distance.put(&mut buffer);
                buffer.push("\n");
            }
        }
        *text = buffer;
    }

    /// Inlined, so that each form's labels are copied as constants.
    #[inline(always)]
    pub fn echo(
        &mut self,
        form: &Form,
        style: Style,
        block: &Block,
        part: &Rows,
        rows: Range<usize>,
        text: &mut Buffer,
    ) {
        let (mut frame, mut framed, mut buffer) = (Frame::new(style), None, std::mem::take(text));
        let varies = part.queries().pieces.len() > 1 || part.queries().shapes.len() > 1;
        for first in rows.clone().step_by(ECHOED) {
            let some = first..rows.end.min(first + ECHOED);
            self.spell(block, part, some.clone());
            let Self { lines, starts, targets, distances } = &*self;
            let (mut starts, mut start) = (starts.pairs(), None);
            let numbers = lines.iter().zip(targets.pairs()).zip(distances.iter());
            for (index, ((line, target), distance)) in some.zip(numbers) {
                if varies || framed.is_none() {
                    let Row { piece, shape, .. } = part.get(index);
                    if framed != Some((piece, shape)) {
                        let serves_again = set_frame(form, block, part, index, &mut frame);
                        framed = serves_again.then_some((piece, shape));
                    }
                }
                // One start may stand for all.
                start = starts.next().or(start);
                let ends = [start.unwrap_or(target), target];
                let distance = (part.distances[index] >= 0).then_some(distance);
                form.row(line, &frame, ends, distance, &mut buffer);
            }
        }
        *text = buffer;
    }

    fn spell(&mut self, block: &Block, part: &Rows, rows: Range<usize>) {
        let (queries, mut lines) = (part.queries(), [0; ECHOED]);
        for (line, &spot) in lines.iter_mut().zip(&part.spots[rows.clone()]) {
            *line = block.line(part, spot) as i64;
        }
        self.lines.spell(&lines[..rows.len()]);
        self.starts
            .spell(queries.starts.get(rows.clone()).unwrap_or(queries.starts).as_flattened());
        self.targets.spell(queries.targets[rows.clone()].as_flattened());
        self.distances.spell(&part.distances[rows]);
    }
}

/// Sets the frame for a row, and says whether it serves others with the same piece and board.
fn set_frame(form: &Form, block: &Block, part: &Rows, index: usize, frame: &mut Frame) -> bool {
    let (row, setting) = (part.get(index), &block.context.setting);
    let is_grid = setting.board.as_ref().is_some_and(|board| board.is_grid());
    let shape = (!is_grid).then_some(row.shape);
    if let Ok(piece) = Piece::new(row.piece[0], row.piece[1]) {
        form.frame(Echo::Leaps([piece.a(), piece.b()]), shape, frame);
        return true;
    }
    let cell = block.piece_cell(part.spots[index]).map(String::from_utf8_lossy);
    let own = || setting.piece.as_ref().map(|piece| piece.to_string().into());
    form.frame::<i64>(Echo::Text(&cell.clone().or_else(own).unwrap_or_default()), shape, frame);
    // Two texts for one piece share an entry, so a cell is looked at every time.
    cell.is_none()
}
