//! Turns a stretch of lines into rows. This is the one place that decides what a line below the
//! header is: a row, a bad row, or text that is passed over.

use leapers::notation::text::lanes::Lanes;
use leapers::notation::text::{count_lines, first_line, is_blank, is_missing, shown};
use leapers::notation::{Column, OptionName, check_prose, quoted};

use super::lanes::{LaneReader, Model};
use super::layout::{Layout, filled};
use super::query::Query;
use super::rows::{Remark, Rows, Segment, Spot};
use super::{Table, title};
use crate::failure::{Failure, Result, reject};

/// The digits of large numbers that are held at a time. Six bytes can stand for 10,000.
const MOST_DIGITS: usize = 1 << 20;

/// One thread's reader, with the rows that it has read last.
#[derive(Default)]
pub struct Reader {
    /// Made from the first good row.
    lanes: Option<LaneReader>,
    pub rows: Rows,
}

impl Reader {
    /// Replaces the rows with those from `spot` on, and returns where it stopped: at the end of the
    /// text, at a row that is not whole yet, at a fault that ends the run, or when it holds enough.
    /// A row past `most` is such a fault.
    pub fn read(&mut self, table: &Table, text: &[u8], mut spot: Spot, most: u64) -> Spot {
        let (layout, mut cells, mut digits) = (&table.layout, Vec::new(), 0);
        self.rows.clear();
        while digits < MOST_DIGITS {
            if let Some(lanes) = &mut self.lanes {
                spot = lanes.read(layout, text, spot, most, &mut self.rows);
            }
            let rest = &text[spot.at..];
            let (line, split) = (first_line(rest), layout.split(rest, &mut cells));
            let mut len = line.len();
            let remark = match split {
                _ if rest.is_empty() => break,
                _ if is_blank(line) => None,
                _ if table.is_comment(line, &cells) => Some(table.pass_over(line)),
                Ok(None) => break,
                Ok(Some(_)) if filled(&cells) == 0 => Some(table.pass_over(line)),
                _ if self.rows.count == most => Some(Remark::Stop(Failure::Input(
                    "--counted: there are more queries than the first line promises".into(),
                ))),
                // After a query of the wrong form, nobody can tell where the next begins.
                Err(failure) if layout.widths.len() > 1 => Some(Remark::Stop(failure)),
                split => {
                    len = split.clone().ok().flatten().unwrap_or(len);
                    match split.and_then(|_| self.read_row(table, &cells, spot)) {
                        Ok(held) => {
                            digits += held;
                            None
                        }
                        Err(failure) => {
                            self.rows.count += 1;
                            Some(table.fault(failure))
                        }
                    }
                }
            };
            let stops = matches!(remark, Some(Remark::Stop(_)));
            self.rows.segments.extend(remark.map(|remark| (spot, Segment::Remark(remark))));
            spot = Spot { line: spot.line + count_lines(&rest[..len]), at: spot.at + len };
            if stops {
                break;
            }
        }
        spot
    }

    /// Adds a row, and returns the digits that it holds apart from the columns.
    fn read_row(&mut self, table: &Table, cells: &[&[u8]], spot: Spot) -> Result<usize> {
        let query = Query::read(cells, &table.layout)?;
        table.check_unread(cells)?;
        let question = table.context.complete(&query, &table.layout)?;
        let Some(entry) = table.context.entry(&question) else {
            let digits = question.digits();
            self.rows.segments.push((spot, Segment::Large(Box::new(question))));
            self.rows.count += 1;
            return Ok(digits);
        };
        self.rows.push(spot, entry);
        let model = Model { cells, query: &query, board: &question.board, entry };
        if let Some(lanes) = &mut self.lanes {
            lanes.learn(&model, &table.layout);
        } else if table.context.admits_every_row() {
            self.lanes = Some(LaneReader::new(Lanes::widest(), table, &model));
        }
        Ok(0)
    }
}

impl Table {
    fn is_comment(&self, line: &[u8], cells: &[&[u8]]) -> bool {
        title::is_rule(line)
            || line.starts_with(b"```")
            || line.starts_with(b"#")
                && Query::read(cells, &self.layout).is_err()
                && !title::may_be_row(line, &self.layout)
    }

    fn pass_over(&self, line: &[u8]) -> Remark {
        match check_prose(line, self.implied, |option| self.layout.is_given(option)) {
            Ok(()) => Remark::PassedOver(line.into()),
            Err(error) => Remark::Stop(error.into()),
        }
    }

    /// Checks the cells of a row that give no part of its query.
    fn check_unread(&self, cells: &[&[u8]]) -> Result<()> {
        let Layout { names, columns, .. } = &self.layout;
        if columns[0].part().is_none() && is_total(cells[0]) {
            reject!(
                "a row labelled {} may hold sums and no query; remove or relabel it",
                shown(cells[0])
            );
        } else if let Some(map) = self.map.as_ref().filter(|&map| map != cells[1]) {
            reject!(
                "the row is for the map {}, but the first is for {}",
                shown(cells[1]),
                shown(map)
            );
        }
        for ((name, column), cell) in names.iter().zip(columns).zip(cells) {
            let Column::Option(option) = *column else { continue };
            let is_unset = cell.is_empty() || is_missing(cell);
            if !is_unset && (self.layout.is_given(option) || !says_none(cell, option)) {
                reject!(
                    "column {} holds {}, but no column can set --{option}, which serves all rows; give the option, and remove or rename the column",
                    quoted(name),
                    shown(cell)
                );
            }
        }
        Ok(())
    }
}

/// Whether a row's label says that it sums the others.
#[inline]
pub(super) fn is_total(label: &[u8]) -> bool {
    let label = label.strip_suffix(b":").unwrap_or(label);
    let words = ["total", "totals", "sum", "subtotal", "grand total"];
    words.iter().any(|word| label.eq_ignore_ascii_case(word.as_bytes()))
}

/// Whether a cell under an option's name says that the option is not used.
fn says_none(cell: &[u8], option: OptionName) -> bool {
    let words = ["no", "false", "off", "flat", "plane", "[]", "0"];
    option != OptionName::Base
        && words.iter().any(|word| cell.eq_ignore_ascii_case(word.as_bytes()))
}
