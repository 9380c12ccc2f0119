//! The rows that one thread turns into text at a time.

use std::ops::Range;

use leapers::big::{self, BigInt};
use leapers::notation::text::{Buffer, Decimals, Number};
use leapers::{Batch, Piece};

use super::format::{CSV, Echo, Form, Frame, JSONL, Style};
use crate::args::BatchFormat;
use crate::failure::{Failure, Result};
use crate::table::{Block, Posed, Row, Rows};

/// The most rows of the batch in a share, if they are echoed and if they are not.
const ECHOED_ROWS: usize = 2048;
const BARE_ROWS: usize = 8192;

/// A share ends once its other rows have this many digits, or the echoes of `--piece` this many bytes.
const DIGITS: usize = 1 << 14;
const ECHO_BYTES: usize = 1 << 18;

pub struct Share<'a> {
    part: &'a Rows,
    rows: Range<usize>,
    apart: Range<usize>,
}

/// Divides the rows that the batch has answered, and the other rows among them.
pub fn shares<'a>(block: &'a Block, style: Style) -> Vec<Share<'a>> {
    let echo = || block.context.setting.piece.as_ref().map_or(1, |piece| piece.to_string().len());
    let most = match style.format {
        BatchFormat::Text => BARE_ROWS,
        BatchFormat::Csv | BatchFormat::Jsonl => (ECHO_BYTES / echo()).clamp(1, ECHOED_ROWS),
    };
    let mut shares = Vec::new();
    for part in &block.parts {
        let (apart, count, mut row, mut other) = (&part.apart, part.distances.len(), 0, 0);
        while row < count || apart.get(other).is_some_and(|next| next.before <= count) {
            let (end, mut digits) = (count.min(row + most), 0);
            let taken = apart[other..].iter().take(most).take_while(|next| {
                let fits = digits < DIGITS && next.before <= end;
                digits += next.digits;
                fits
            });
            let last = other + taken.count();
            let end = apart.get(last).map_or(end, |next| next.before.min(end));
            shares.push(Share { part, rows: row..end, apart: other..last });
            (row, other) = (end, last);
        }
    }
    shares
}

#[derive(Default)]
pub struct Text {
    pub buffer: Buffer,
    /// What is wrong with its bad rows. Unless the run keeps going, the text ends before the first.
    pub bad: Vec<Failure>,
    spelt: Spelt,
}

/// The numbers of a few rows.
#[derive(Default)]
struct Spelt {
    lines: Decimals,
    starts: Decimals,
    targets: Decimals,
    distances: Decimals,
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
            match style.format {
                BatchFormat::Text => self.distances(&part.distances[answered]),
                BatchFormat::Csv => self.echo(&CSV, style, block, part, answered),
                BatchFormat::Jsonl => self.echo(&JSONL, style, block, part, answered),
            }
            let (spot, parsed) = if refused.is_some() {
                row += 1;
                (part.spots[row - 1], None)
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
        for some in distances.chunks(Decimals::BEST_COUNT) {
            self.spelt.distances.spell(some);
            for distance in self.spelt.distances.iter() {
                distance.put(&mut buffer);
                buffer.push("\n");
            }
        }
        self.buffer = buffer;
    }

    /// Inlined, so that each form's labels are copied as constants.
    #[inline(always)]
    fn echo(&mut self, form: &Form, style: Style, block: &Block, part: &Rows, rows: Range<usize>) {
        let (mut frame, mut framed, mut buffer) =
            (Frame::new(style), None, std::mem::take(&mut self.buffer));
        for first in rows.clone().step_by(Spelt::ROWS) {
            let some = first..rows.end.min(first + Spelt::ROWS);
            self.spelt.spell(block, part, some.clone());
            let Spelt { lines, starts, targets, distances } = &self.spelt;
            let (mut starts, mut start) = (starts.pairs(), None);
            let numbers = lines.iter().zip(targets.pairs()).zip(distances.iter());
            for (index, ((line, target), distance)) in some.zip(numbers) {
                let Row { piece, shape, .. } = part.get(index);
                if framed != Some((piece, shape)) {
                    let serves_again = set_frame(form, block, part, index, &mut frame);
                    framed = serves_again.then_some((piece, shape));
                }
                // One start may stand for all.
                start = starts.next().or(start);
                let ends = [start.unwrap_or(target), target];
                let distance = (part.distances[index] >= 0).then_some(distance);
                form.row(line, &frame, ends, distance, &mut buffer);
            }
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
        form.frame(echo, shape, &mut frame);
        let ends = [from, to].map(|end| [&end.x, &end.y]);
        form.row(line as i64, &frame, ends, distance.as_ref(), &mut self.buffer);
    }
}

impl Spelt {
    const ROWS: usize = Decimals::BEST_COUNT / 2;

    fn spell(&mut self, block: &Block, part: &Rows, rows: Range<usize>) {
        let (queries, mut lines) = (part.queries(), [0; Self::ROWS]);
        for (line, &spot) in lines.iter_mut().zip(&part.spots[rows.clone()]) {
            *line = block.line(spot) as i64;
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
