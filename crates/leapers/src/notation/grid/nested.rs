//! A nested list, as JSON, Python or NumPy writes it, turned into lines of cells between tabs.

use super::marks::character;
use crate::error::refuse;
use crate::{Result, limits};

/// Reads `[[0, 1], [1, 0]]`, `[".#", "#."]`, or a list such as `[0, 1]` on each line.
#[derive(Default)]
pub struct Unnester {
    /// The brackets that are open.
    depth: u8,
    has_nested: bool,
    /// Whether the outermost list has ended. Unless it was nested, another may begin the next line.
    is_closed: bool,
    /// The quote that opened the item at hand.
    quote: Option<u8>,
    item: Vec<u8>,
    /// The items of the row at hand, each with a tab after it.
    row: Vec<u8>,
}

impl Unnester {
    /// Reads on in the list, and appends each row that ends to `rows`.
    pub fn push(&mut self, text: &[u8], rows: &mut Vec<u8>) -> Result<()> {
        for &byte in text {
            match self.quote {
                Some(quote) if byte == quote => self.end_text(rows),
                Some(_) if b"\\\n\t".contains(&byte) => refuse!(
                    Invalid,
                    "a text in the list holds an escape, a tab or a line end; write each square as its own character"
                ),
                Some(_) => self.item.push(byte),
                None => self.push_unquoted(byte, rows)?,
            }
        }
        if self.row.len() > limits::GRID_LINE_BYTES {
            refuse!(TooLarge, "a row is past the limit of {} bytes", limits::GRID_LINE_BYTES);
        }
        Ok(())
    }

    fn push_unquoted(&mut self, byte: u8, rows: &mut Vec<u8>) -> Result<()> {
        if matches!(byte, b']' | b',' | b' ' | b'\t' | b'\n') && !self.item.is_empty() {
            self.end_item();
        }
        match byte {
            b'\n' => self.is_closed &= self.has_nested,
            b',' | b' ' | b'\t' => {}
            b'[' if self.depth < 2 && !self.is_closed && self.row.len() + self.item.len() == 0 => {
                self.depth += 1;
                self.has_nested |= self.depth == 2;
            }
            b']' if self.depth > 0 => {
                self.depth -= 1;
                self.is_closed = self.depth == 0;
                if self.row.pop().is_some() {
                    rows.append(&mut self.row);
                    rows.push(b'\n');
                }
            }
            _ if byte == b'[' || self.depth == 0 => refuse!(
                Invalid,
                "the file begins like a list, but is not one list of rows, such as [[0, 1], [1, 0]]"
            ),
            b'"' | b'\'' => self.quote = Some(byte),
            _ => self.item.push(byte),
        }
        Ok(())
    }

    /// In the outermost list, a text of several characters is a whole row.
    fn end_text(&mut self, rows: &mut Vec<u8>) {
        self.quote = None;
        if self.depth == 1 && self.item.len() > 1 && character(&self.item).is_none() {
            rows.append(&mut self.item);
            rows.push(b'\n');
        } else {
            self.end_item();
        }
    }

    fn end_item(&mut self) {
        self.row.append(&mut self.item);
        self.row.push(b'\t');
    }

    pub fn finish(&self) -> Result<()> {
        if self.depth > 0 {
            refuse!(Invalid, "the list is not closed; the file may have been cut short");
        }
        Ok(())
    }
}
