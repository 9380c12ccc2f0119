//! Where the answers and the remarks go, in the order of the rows.

use std::io::Write;

use leapers::notation::PassedOver;

use super::answers::Printed;
use crate::failure::{Result, reject};
use crate::table::Remark;

pub struct Sink<'a> {
    pub out: &'a mut (dyn Write + Send),
    /// Shows a line on standard error.
    pub report: &'a mut (dyn FnMut(String) + Send),
    pub passed_over: PassedOver,
    /// The rows that `--counted` promises, those so far, and the bad ones among them.
    pub promised: Option<u64>,
    pub rows: u64,
    pub bad_rows: u64,
}

impl Sink<'_> {
    /// Writes and empties what was printed. Fails if a row in it ends the run.
    pub fn write(&mut self, printed: &mut Printed) -> Result<()> {
        self.out.write_all(printed.text.bytes())?;
        printed.text.clear();
        for (line, remark) in printed.remarks.drain(..) {
            match remark {
                Remark::PassedOver(text) => self.passed_over.line(line, &text),
                Remark::BadRow(failure) => {
                    let cause = failure.message().unwrap_or_default();
                    (self.report)(format!("error: line {line}: {cause}"));
                    self.bad_rows += 1;
                }
                Remark::Stop(failure) => return Err(failure.at(format_args!("line {line}"))),
            }
        }
        Ok(())
    }

    pub fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }

    /// The rows that may still come.
    pub fn rows_left(&self) -> u64 {
        self.promised.map_or(u64::MAX, |promised| promised - self.rows)
    }

    /// Refuses a table that has ended short of its count.
    pub fn check_count(&self) -> Result<()> {
        if let Some(promised) = self.promised.filter(|&promised| promised != self.rows) {
            reject!(
                "--counted: the first line promises {promised} queries, but there are {}",
                self.rows
            );
        }
        Ok(())
    }
}
