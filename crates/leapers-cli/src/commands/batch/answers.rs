//! Prints answered rows in order. Those that the batch did not answer are solved here, one by one.

use std::ops::Range;

use leapers::big::{self, BigInt};
use leapers::{Batch, Piece};

use super::format::{CSV, Echo, Form, Frame, JSONL, Style};
use crate::args::BatchFormat;
use crate::failure::{Failure, Result};
use crate::print::{Buffer, Decimals, Number};
use crate::table::{Entry, Question, Remark, Rows, Segment, Table, Walker};

/// The bytes of answers that are held at a time.
const MOST_BYTES: usize = 4 << 20;

/// The rows whose numbers are spelt at a time. Each has two to a square.
const ROWS_AT_ONCE: usize = Decimals::BEST_COUNT / 2;

/// The answers to some rows, and the remarks on their lines.
#[derive(Default)]
pub struct Printed {
    pub text: Buffer,
    pub remarks: Vec<(u64, Remark)>,
}

impl Printed {
    pub fn clear(&mut self) {
        self.text.clear();
        self.remarks.clear();
    }
}

/// Some rows, with the text that they were read from and the batch's answers.
pub struct Answered<'a> {
    pub table: &'a Table,
    pub text: &'a [u8],
    pub rows: &'a Rows,
    pub distances: &'a [i64],
    /// Why the first row that the batch has refused ends the run, if that is known already.
    pub refusal: Option<Failure>,
}

impl Answered<'_> {
    /// Prints the rows, as far as one that ends the run. `spill` must empty an `out` that is full.
    pub fn print(
        &self,
        style: Style,
        out: &mut Printed,
        spill: &mut dyn FnMut(&mut Printed) -> Result<()>,
    ) -> Result<()> {
        let mut printer = Printer {
            spelt: Spelt::default(),
            answered: self,
            style,
            out,
            solver: None,
            frame: Frame::new(style),
            framed: None,
        };
        for (spot, segment) in &self.rows.segments {
            match segment {
                Segment::Entries { range, lines } => {
                    let (mut left, mut walker) =
                        (range.clone(), Walker::new(*spot, range.start, *lines));
                    while !left.is_empty() && printer.goes_on(spill)? {
                        left.start = printer.entries(left.clone(), &mut walker);
                    }
                }
                Segment::Large(question) => printer.alone(spot.line, Ok(question)),
                Segment::Remark(remark) => printer.remark(spot.line, remark.clone()),
            }
            if !printer.goes_on(spill)? {
                break;
            }
        }
        Ok(())
    }
}

struct Printer<'a> {
    answered: &'a Answered<'a>,
    style: Style,
    out: &'a mut Printed,
    /// The solver of the last row that was solved alone.
    solver: Option<big::Solver>,
    /// The text round the last echoed row, and the entry whose piece and board it shows.
    frame: Frame,
    framed: Option<Entry>,
    spelt: Spelt,
}

/// The numbers of the rows that are being printed.
#[derive(Default)]
struct Spelt {
    lines: Decimals,
    starts: Decimals,
    targets: Decimals,
    distances: Decimals,
}

impl Printer<'_> {
    fn goes_on(&mut self, spill: &mut dyn FnMut(&mut Printed) -> Result<()>) -> Result<bool> {
        if self.out.text.bytes().len() > MOST_BYTES {
            spill(self.out)?;
        }
        Ok(!matches!(self.out.remarks.last(), Some((_, Remark::Stop(_)))))
    }

    /// Prints at least the first of these entries, and returns the next.
    fn entries(&mut self, range: Range<usize>, walker: &mut Walker) -> usize {
        let Answered { table, text, distances, refusal, .. } = self.answered;
        let first = range.start;
        let some = &distances[first..range.end.min(first + ROWS_AT_ONCE)];
        // A refusal is rare, and the only value below -1, so one sign tells of them all.
        let has_refusal = some.iter().fold(0, |any, moves| any | moves.wrapping_add(1)) < 0;
        let answered = || some.iter().take_while(|&&moves| moves != Batch::REFUSED).count();
        let range = first..first + if has_refusal { answered() } else { some.len() };
        if !range.is_empty() {
            self.spelt.distances.spell(&distances[range.clone()]);
            match self.style.format {
                BatchFormat::Text => self.spelt.distances.put_lines(&mut self.out.text),
                BatchFormat::Csv => self.echo(&CSV, range.clone(), walker),
                BatchFormat::Jsonl => self.echo(&JSONL, range.clone(), walker),
            }
            return range.end;
        }
        let question =
            refusal.clone().map_or_else(|| table.question(walker.text(first, text)), Err);
        self.alone(walker.line(first), question.as_ref());
        first + 1
    }

    /// Prints entries with their queries. It is inlined, so that each form's labels are copied as
    /// constants.
    #[inline(always)]
    fn echo(&mut self, form: &Form, range: Range<usize>, walker: &mut Walker) {
        let Answered { rows, distances, .. } = self.answered;
        let (queries, mut spelt) = (rows.queries(), std::mem::take(&mut self.spelt));
        let Spelt { lines, starts, targets, distances: moves } = &mut spelt;
        let numbers: [_; ROWS_AT_ONCE] =
            std::array::from_fn(|row| walker.line(range.start + row) as i64);
        lines.spell(&numbers[..range.len()]);
        starts.spell(queries.starts.get(range.clone()).unwrap_or(queries.starts).as_flattened());
        targets.spell(queries.targets[range.clone()].as_flattened());

        // As a local variable, the text's length can stay in a register.
        let mut text = std::mem::take(&mut self.out.text);
        let (mut starts, mut start) = (starts.pairs(), None);
        let varies = queries.pieces.len() > 1 || queries.shapes.len() > 1;
        for (index, ((line, target), moves)) in
            range.zip(lines.iter().zip(targets.pairs()).zip(moves.iter()))
        {
            if varies || self.framed.is_none() {
                self.set_frame(form, rows.entry(index), index, walker);
            }
            // One start may stand for all.
            start = starts.next().or(start);
            let moves = (distances[index] >= 0).then_some(moves);
            form.row(line, &self.frame, [start.unwrap_or(target), target], moves, &mut text);
        }
        drop(starts);
        (self.out.text, self.spelt) = (text, spelt);
    }

    #[inline(never)]
    fn set_frame(&mut self, form: &Form, entry: Entry, index: usize, walker: &mut Walker) {
        if self.framed.is_some_and(|old| old.piece == entry.piece && old.shape == entry.shape) {
            return;
        }
        let Answered { table, text, .. } = self.answered;
        let setting = &table.context.setting;
        let is_grid = setting.board.as_ref().is_some_and(|board| board.is_grid());
        let shape = (!is_grid).then_some(entry.shape);
        self.framed = Some(entry);
        if let Ok(piece) = Piece::new(entry.piece[0], entry.piece[1]) {
            form.frame(Echo::Leaps([piece.a(), piece.b()]), shape, &mut self.frame);
        } else if table.has_piece_column() {
            let cell = table.piece_cell(walker.text(index, text)).unwrap_or_default();
            // A line break would be written as an escape, which could not be read back.
            let cell = String::from_utf8_lossy(cell).replace(char::is_whitespace, " ");
            form.frame::<i64>(Echo::Text(&cell), shape, &mut self.frame);
            // Two texts for one piece share an entry, so the cell is looked at every time.
            self.framed = None;
        } else {
            let piece = setting.piece.as_ref().map(ToString::to_string).unwrap_or_default();
            form.frame::<i64>(Echo::Text(&piece), shape, &mut self.frame);
        }
    }

    /// Solves and prints a row with numbers of any size.
    fn alone(&mut self, line: u64, question: Result<&Question, &Failure>) {
        let table = self.answered.table;
        let solved = question.map_err(Failure::clone).and_then(|question| {
            let distance = table.context.solve(question, &mut self.solver)?;
            self.put_large(line, question, distance);
            Ok(())
        });
        if let Err(failure) = solved {
            self.remark(line, table.fault(failure));
        }
    }

    fn put_large(&mut self, line: u64, question: &Question, distance: Option<BigInt>) {
        let (Question { piece, board, ends: [from, to] }, text) = (question, &mut self.out.text);
        let form = match self.style.format {
            BatchFormat::Csv => &CSV,
            BatchFormat::Jsonl => &JSONL,
            BatchFormat::Text => {
                (&distance.unwrap_or_else(|| (-1).into())).put(text);
                return text.push("\n");
            }
        };
        let (leaper, name) = (piece.leaper(), piece.to_string());
        let echo = leaper.as_ref().map_or(Echo::Text(&name), |it| Echo::Leaps([it.a(), it.b()]));
        form.frame(echo, (!board.is_grid()).then_some(board.shape()), &mut self.frame);
        self.framed = None;
        let ends = [from, to].map(|end| [&end.x, &end.y]);
        form.row(line as i64, &self.frame, ends, distance.as_ref(), text);
    }

    fn remark(&mut self, line: u64, remark: Remark) {
        if let Remark::BadRow(failure) = &remark {
            self.out.text.push(&self.style.bad_row(line, failure.message().unwrap_or_default()));
        }
        self.out.remarks.push((line, remark));
    }
}
