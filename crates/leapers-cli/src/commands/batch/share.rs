//! The rows that one thread turns into text at a time.

use std::ops::Range;

use leapers::big::{self, BigInt};
use leapers::notation::text::{Buffer, Number};
use leapers::{Batch, Piece};

use super::format::{CSV, Echo, Form, Frame, JSONL, Style};
use crate::args::BatchFormat;
use crate::failure::{Failure, Result};
use crate::table::{Block, Posed};

/// The most rows of the batch in a share.
const ROWS: usize = 2048;

/// A share ends once its other rows have this many digits, or the echoes of `--piece` this many bytes.
const DIGITS: usize = 1 << 14;
const ECHO_BYTES: usize = 1 << 18;

pub struct Share {
    rows: Range<usize>,
    apart: Range<usize>,
}

/// Divides the first `count` rows of the batch, and the other rows among them.
pub fn shares(block: &Block, count: usize) -> Vec<Share> {
    let apart = &block.rows.apart;
    let echo = block.context.setting.piece.as_ref().map_or(1, |piece| piece.to_string().len());
    let most = (ECHO_BYTES / echo).clamp(1, ROWS);
    let (mut shares, mut row, mut other) = (Vec::new(), 0, 0);
    while row < count || apart.get(other).is_some_and(|next| next.before <= count) {
        let (end, mut digits) = (count.min(row + most), 0);
        let taken = apart[other..].iter().take(most).take_while(|next| {
            let fits = digits < DIGITS && next.before <= end;
            digits += next.digits;
            fits
        });
        let last = other + taken.count();
        let end = apart.get(last).map_or(end, |next| next.before.min(end));
        shares.push(Share { rows: row..end, apart: other..last });
        (row, other) = (end, last);
    }
    shares
}

#[derive(Default)]
pub struct Text {
    pub buffer: Buffer,
    /// What is wrong with its bad rows. Unless the run keeps going, the text ends before the first.
    pub bad: Vec<Failure>,
}

impl Text {
    pub fn fill(&mut self, share: &Share, block: &Block, distances: &[i64], style: Style) {
        let (mut row, mut apart) = (share.rows.start, &block.rows.apart[share.apart.clone()]);
        let mut solver = None;
        while style.keep_going || self.bad.is_empty() {
            let end = apart.first().map_or(share.rows.end, |next| next.before);
            let refused = distances[row..end].iter().position(|&moves| moves == Batch::REFUSED);
            let answered = row..refused.map_or(end, |index| row + index);
            row = answered.end;
            match style.format {
                BatchFormat::Text => self.distances(&distances[answered]),
                BatchFormat::Csv => self.echo(&CSV, style, block, distances, answered),
                BatchFormat::Jsonl => self.echo(&JSONL, style, block, distances, answered),
            }
            let (spot, parsed) = if refused.is_some() {
                row += 1;
                (block.rows.spots[row - 1], None)
            } else if let Some(next) = apart.split_off_first() {
                (next.spot, next.posed.as_ref())
            } else {
                return;
            };
            let line = block.line(spot);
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

    #[inline(never)]
    fn distances(&mut self, distances: &[i64]) {
        let mut buffer = std::mem::take(&mut self.buffer);
        for distance in distances {
            distance.put(&mut buffer);
            buffer.push("\n");
        }
        self.buffer = buffer;
    }

    /// Inlined, so that each form's labels are copied as constants.
    #[inline(always)]
    fn echo(
        &mut self,
        form: &Form,
        style: Style,
        block: &Block,
        distances: &[i64],
        rows: Range<usize>,
    ) {
        let (mut frame, mut framed, mut buffer) =
            (Frame::new(style), None, std::mem::take(&mut self.buffer));
        let setting = &block.context.setting;
        let is_grid = setting.board.as_ref().is_some_and(|board| board.is_grid());
        for index in rows {
            let (row, spot) = (block.rows.get(index), block.rows.spots[index]);
            if framed != Some((row.piece, row.shape, row.start)) {
                let shape = (!is_grid).then_some(row.shape);
                framed = Some((row.piece, row.shape, row.start));
                if let Ok(piece) = Piece::new(row.piece[0], row.piece[1]) {
                    form.frame(Echo::Leaps([piece.a(), piece.b()]), shape, row.start, &mut frame);
                } else {
                    // Two texts for one piece share an entry, so a cell is looked at every time.
                    let cell = block.piece_cell(spot).map(String::from_utf8_lossy);
                    framed = framed.filter(|_| cell.is_none());
                    let text = cell.or_else(|| Some(setting.piece.as_ref()?.to_string().into()));
                    form.frame(Echo::Text(&text.unwrap_or_default()), shape, row.start, &mut frame);
                }
            }
            let distance = Some(distances[index]).filter(|&moves| moves >= 0);
            form.row(block.line(spot), &frame, row.target, distance, &mut buffer);
        }
        self.buffer = buffer;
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
        form.frame(echo, shape, [&from.x, &from.y], &mut frame);
        form.row(line, &frame, [&to.x, &to.y], distance.as_ref(), &mut self.buffer);
    }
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
