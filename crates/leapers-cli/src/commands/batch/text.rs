//! A share's answers as text. The rows that the batch did not answer are solved here, one by one.

use leapers::Batch;
use leapers::big::{self, BigInt};
use leapers::notation::text::{Buffer, Number};

use super::format::{CSV, Echo, Frame, JSONL, Style};
use super::printer::Printer;
use super::share::Share;
use crate::args::BatchFormat;
use crate::failure::{Failure, Result};
use crate::table::{Block, Posed};

#[derive(Default)]
pub struct Text {
    pub buffer: Buffer,
    /// What is wrong with its bad rows. Unless the run keeps going, the text ends before the first.
    pub bad: Vec<Failure>,
    printer: Printer,
}

impl Text {
    pub fn fill(&mut self, share: &Share, block: &Block, style: Style) {
        let (part, mut row) = (share.part, share.rows.start);
        let (mut apart, mut solver) = (&part.apart[share.apart.clone()], None);
        while style.keep_going || self.bad.is_empty() {
            let end = apart.first().map_or(share.rows.end, |next| next.before);
            let refused = first_refused(&part.distances[row..end]);
            let answered = row..refused.map_or(end, |index| row + index);
            row = answered.end;
            let Self { printer, buffer, .. } = self;
            match style.format {
                BatchFormat::Text => printer.distances(&part.distances[answered], buffer),
                BatchFormat::Csv => printer.echo(&CSV, style, block, part, answered, buffer),
                BatchFormat::Jsonl => printer.echo(&JSONL, style, block, part, answered, buffer),
            }
            let (spot, parsed) = if refused.is_some() {
                row += 1;
                (part.spots[row - 1], None)
            } else if let Some(next) = apart.split_off_first() {
                (next.spot, next.posed.as_ref())
            } else {
                return;
            };
            let line = block.line(part, spot);
            let mut alone = |row: &Posed| {
                solve(row, block, &mut solver)
                    .map(|distance| self.write(row, line, distance, style))
            };
            let outcome = match parsed {
                Some(Ok(row)) => alone(row),
                Some(Err(failure)) => Err(failure.clone()),
                None => block.pose(spot).and_then(|row| alone(&row)),
            };
            if let Err(failure) = outcome {
                if style.keep_going {
                    self.buffer.push(&style.bad_row(line, failure.message().unwrap_or_default()));
                }
                self.bad.push(failure.at(format_args!("line {line}")));
            }
        }
    }

    /// Writes a row with numbers of any size.
    fn write(&mut self, row: &Posed, line: u64, distance: Option<BigInt>, style: Style) {
        let Posed { piece, board, ends: [from, to] } = row;
        let shape = (!board.is_grid()).then_some(board.shape());
        let form = match style.format {
            BatchFormat::Csv => &CSV,
            BatchFormat::Jsonl => &JSONL,
            BatchFormat::Text => {
                (&distance.unwrap_or_else(|| (-1).into())).put(&mut self.buffer);
                self.buffer.push("\n");
                return;
            }
        };
        let (leaper, text, mut frame) = (piece.leaper(), piece.to_string(), Frame::new(style));
        let echo = leaper.as_ref().map_or(Echo::Text(&text), |one| Echo::Leaps([one.a(), one.b()]));
        form.frame(echo, shape, &mut frame);
        let ends = [from, to].map(|end| [&end.x, &end.y]);
        form.row(line as i64, &frame, ends, distance.as_ref(), &mut self.buffer);
    }
}

fn first_refused(distances: &[i64]) -> Option<usize> {
    // It is the only value below -1, and few blocks have one.
    let has_one =
        |block: &[i64]| block.iter().fold(0, |any, moves| any | moves.wrapping_add(1)) < 0;
    let first = 64 * distances.chunks(64).position(has_one)?;
    Some(first + distances[first..].iter().position(|&moves| moves == Batch::REFUSED)?)
}

/// One row's distance, of any size. `last` is the solver of the row before, which often serves.
pub fn solve(row: &Posed, block: &Block, last: &mut Option<big::Solver>) -> Result<Option<BigInt>> {
    let Posed { piece, board, ends: [from, to] } = row;
    last.take_if(|last| last.any_piece() != piece || last.board().shape() != board.shape());
    let solver = last.get_or_insert_with(|| {
        big::Solver::for_piece(piece.clone(), board.clone())
            .with_method(block.context.setting.method)
    });
    Ok(solver.answer(from, to)?.distance.ok())
}
