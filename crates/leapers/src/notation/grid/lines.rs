//! The lines of a file, however they end, in bounded memory.

use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::error::refuse;
use crate::{Result, limits};

/// A larger buffer would start 16 bytes into a page, where AMD processors copy slowly.
const BUFFER: usize = 1 << 16;

pub struct Lines<R> {
    reader: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    line: Vec<u8>,
    number: usize,
    after_return: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(reader: R) -> Self {
        let text =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader);
        Self {
            reader: BufReader::with_capacity(BUFFER, text),
            line: Vec::new(),
            number: 0,
            after_return: false,
        }
    }

    /// The next line with its number, counted from 1.
    pub fn next(&mut self) -> Result<Option<(usize, &[u8])>> {
        self.line.clear();
        self.number += 1;
        loop {
            let bytes = self.reader.fill_buf()?;
            if bytes.is_empty() {
                return Ok((!self.line.is_empty()).then_some((self.number, &self.line)));
            }
            let skipped = usize::from(std::mem::take(&mut self.after_return) && bytes[0] == b'\n');
            let bytes = &bytes[skipped..];
            let end = memchr::memchr2(b'\n', b'\r', bytes);
            let taken = end.unwrap_or(bytes.len());
            self.line.extend_from_slice(&bytes[..taken]);
            self.after_return = bytes.get(taken) == Some(&b'\r');
            self.reader.consume(skipped + taken + usize::from(end.is_some()));
            if self.line.len() > limits::GRID_LINE_BYTES {
                refuse!(
                    TooLarge,
                    "line {} is past the limit of {} bytes",
                    self.number,
                    limits::GRID_LINE_BYTES
                );
            } else if end.is_some() {
                return Ok(Some((self.number, &self.line)));
            }
        }
    }
}
