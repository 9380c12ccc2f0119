//! The lines of a file, however they are encoded and however they end.

use std::io::{BufRead, BufReader, ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::Result;
use crate::error::refuse;

/// A larger buffer would start 16 bytes into a page, where AMD processors copy slowly.
const BUFFER: usize = 1 << 16;

/// The first bytes of files that are often given for text, what they are, and what to do.
const NOT_TEXT: [(&[&[u8]], &str); 4] = [
    (
        &[b"PK\x03\x04"],
        "a workbook or a zip archive, not text; save the sheet as CSV, or unpack it",
    ),
    (&[b"\xd0\xcf\x11\xe0"], "a workbook, not text; save the sheet as CSV"),
    (
        &[b"\x1f\x8b", b"BZh91AY", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf"],
        "a compressed archive, not text; unpack it first",
    ),
    (&[b"\x89PNG", b"\xff\xd8\xff", b"%PDF-"], "a picture or a PDF, not text; give a text file"),
];

/// Reads UTF-8, or UTF-16 with a byte-order mark, and hands out whole lines that end in `\n`.
pub struct Lines<R> {
    reader: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    /// The beginning of a line whose end has not come yet.
    partial: Vec<u8>,
    after_return: bool,
    count: u64,
    longest: usize,
}

impl<R: Read> Lines<R> {
    /// A line of more than `longest` bytes is an error.
    pub fn new(reader: R, longest: usize) -> Self {
        let text =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader);
        let reader = BufReader::with_capacity(BUFFER, text);
        Self { reader, partial: Vec::new(), after_return: false, count: 0, longest }
    }

    /// Waits for one line, and appends it to `text` with any others that came with it.
    /// False at the end of the file.
    pub fn read(&mut self, text: &mut Vec<u8>) -> Result<bool> {
        let start = text.len();
        text.append(&mut self.partial);
        loop {
            let before = text.len();
            if !self.append_bytes(text)? {
                text.extend((before > start).then_some(b'\n'));
                return Ok(before > start);
            }
            let new = &text[before..];
            let first_end = before + memchr::memchr(b'\n', new).unwrap_or(new.len());
            if self.count == 0 {
                check_is_text(&text[start..first_end])?;
            }
            if first_end - start > self.longest {
                let line = self.count + 1;
                refuse!(TooLarge, "line {line} is past the limit of {} bytes", self.longest);
            } else if let Some(last_end) = memchr::memrchr(b'\n', new) {
                self.count += count_lines(new);
                self.partial.extend(text.drain(before + last_end + 1..));
                return Ok(true);
            }
        }
    }

    /// Appends what one read brings, with `\r\n` and `\r` as `\n`. False at the end of the file.
    fn append_bytes(&mut self, text: &mut Vec<u8>) -> Result<bool> {
        let bytes = match self.reader.fill_buf() {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(true),
            bytes => bytes?,
        };
        text.try_reserve(bytes.len() + 1)?;
        let mut start = usize::from(self.after_return && bytes.first() == Some(&b'\n'));
        for end in memchr::memchr_iter(b'\r', bytes) {
            text.extend_from_slice(&bytes[start..end]);
            text.push(b'\n');
            start = end + 1 + usize::from(bytes.get(end + 1) == Some(&b'\n'));
        }
        text.extend_from_slice(&bytes[start..]);
        self.after_return = bytes.last() == Some(&b'\r');
        let len = bytes.len();
        self.reader.consume(len);
        Ok(len > 0)
    }
}

fn check_is_text(line: &[u8]) -> Result<()> {
    let known = NOT_TEXT.iter().find(|(starts, _)| starts.iter().any(|s| line.starts_with(s)));
    if let Some((_, what)) = known {
        refuse!(Invalid, "this is {what}");
    } else if memchr::memchr_iter(0, line).nth(1).is_some() {
        refuse!(
            Invalid,
            "line 1 holds NUL bytes, so this is an archive or other binary data, not text; give text in UTF-8, or in UTF-16 with a byte-order mark"
        );
    }
    Ok(())
}

/// The number of line ends in the text.
pub fn count_lines(text: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', text).count() as u64
}

/// The first line of the text, with its end.
pub fn first_line(text: &[u8]) -> &[u8] {
    memchr::memchr(b'\n', text).map_or(text, |end| &text[..=end])
}
