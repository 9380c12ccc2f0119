//! The lines of a file, however they are encoded and however they end.

use std::io::{ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::Result;
use crate::error::refuse;
use crate::math::lanes::Lanes;

/// The bytes that are asked for at first, and later on. A small file should take little memory, and
/// the lines of one read should stay in the processor's cache.
const FIRST_READ: usize = 1 << 10;
const LONGEST_READ: usize = 1 << 16;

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
    reader: DecodeReaderBytes<R, Vec<u8>>,
    /// The beginning of a line whose end has not come yet.
    partial: Vec<u8>,
    /// Whether the last byte was `\r`, so that a `\n` now ends no further line.
    after_return: bool,
    /// The lines so far.
    count: u64,
    longest: usize,
    read_bytes: usize,
}

impl<R: Read> Lines<R> {
    /// A line of more than `longest` bytes is an error.
    pub fn new(reader: R, longest: usize) -> Self {
        let reader =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader);
        Self {
            reader,
            partial: Vec::new(),
            after_return: false,
            count: 0,
            longest,
            read_bytes: FIRST_READ,
        }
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
        let start = text.len();
        text.try_reserve(self.read_bytes)?;
        text.resize(start + self.read_bytes, 0);
        let read = self.reader.read(&mut text[start..]);
        text.truncate(start + *read.as_ref().unwrap_or(&0));
        let len = match read {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(true),
            len => len?,
        };
        if len == self.read_bytes {
            self.read_bytes = LONGEST_READ.min(8 * len);
        }
        // Each line moves back over the bytes that were dropped before it.
        let (mut kept, mut next) = (start, start);
        let mut drops_newline = std::mem::replace(&mut self.after_return, text.ends_with(b"\r"));
        loop {
            next += usize::from(drops_newline && text.get(next) == Some(&b'\n'));
            let end = memchr::memchr(b'\r', &text[next..]).map_or(text.len(), |len| next + len);
            if kept < next {
                text.copy_within(next..end, kept);
            }
            kept += end - next;
            if end == text.len() {
                text.truncate(kept);
                return Ok(len > 0);
            }
            text[kept] = b'\n';
            (kept, next, drops_newline) = (kept + 1, end + 1, true);
        }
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
    let (lanes, (blocks, rest)) = (Lanes::widest(), text.as_chunks());
    lanes.run(
        #[inline(always)]
        || {
            let mut count = memchr::memchr_iter(b'\n', rest).count() as u64;
            for block in blocks {
                count += u64::from(lanes.equal_bytes(block, b'\n').count_ones());
            }
            count
        },
    )
}

/// The first line of the text, with its end.
pub fn first_line(text: &[u8]) -> &[u8] {
    memchr::memchr(b'\n', text).map_or(text, |end| &text[..=end])
}

/// Whether a line holds only blanks, or the mark that ends a DOS file.
pub fn is_blank(line: &[u8]) -> bool {
    matches!(line.trim_ascii(), b"" | b"\x1a")
}

/// Refuses the lines that give Markdown away: a code fence, or the rule under a table's header.
pub fn refuse_markdown(line: &[u8]) -> Result<()> {
    let is_rule = line.iter().all(|byte| b"|-:+ \n".contains(byte))
        && line.contains(&b'|')
        && line.contains(&b'-');
    if line.starts_with(b"```") {
        refuse!(Invalid, "this is a Markdown code fence; give only the text between the fences");
    } else if is_rule {
        refuse!(Invalid, "this is a Markdown table, not CSV; separate the cells with commas");
    }
    Ok(())
}
