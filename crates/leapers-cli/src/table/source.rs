//! The input as whole lines, from a file or from a program that may be waiting for the answers.

use std::io::Read;
use std::mem::{swap, take};
use std::sync::mpsc::{Receiver, sync_channel};

use leapers::limits;
use leapers::notation::text::{Lines, count_lines};

use crate::failure::{At, Result};

/// The reads from a pipe that may wait to be handled.
const WAITING_READS: usize = 8;

enum Feed {
    /// Reading never waits for another program.
    File(Box<Lines<Box<dyn Read + Send>>>),
    /// Another thread reads ahead, so that what has come can be taken without waiting for more.
    /// That answers a typed line at once, and still handles a fast pipe in large pieces.
    Stream(Receiver<leapers::Result<Vec<u8>>>),
}

pub struct Source {
    feed: Feed,
    /// The lines that have been read and not handled.
    pub text: Vec<u8>,
    /// The number of the first of them.
    pub line: u64,
    /// How the input ended. An error is told only once the lines before it have been handled.
    end: Option<Result<()>>,
}

impl Source {
    pub fn of_file(file: impl Read + Send + 'static) -> Self {
        Self::new(Feed::File(Box::new(Lines::new(Box::new(file), limits::TABLE_ROW_BYTES))))
    }

    pub fn of_stream(stream: impl Read + Send + 'static) -> Result<Self> {
        let (sender, receiver) = sync_channel(WAITING_READS);
        let pass_on = move || {
            let mut lines = Lines::new(stream, limits::TABLE_ROW_BYTES);
            let mut text = Vec::new();
            while let Some(read) =
                lines.read(&mut text).map(|more| more.then(|| take(&mut text))).transpose()
            {
                let is_last = read.is_err();
                if sender.send(read).is_err() || is_last {
                    return;
                }
            }
        };
        crate::signals::hold(|| std::thread::Builder::new().spawn(pass_on))
            .at("no thread could be started to read the table; give it as a file")?;
        Ok(Self::new(Feed::Stream(receiver)))
    }

    fn new(feed: Feed) -> Self {
        Self { feed, text: Vec::new(), line: 1, end: None }
    }

    /// Waits for at least one more line. False at the end of the input.
    pub fn wait(&mut self) -> Result<bool> {
        Ok(self.read(true) || self.end.clone().unwrap_or(Ok(())).map(|()| false)?)
    }

    /// Reads what has come, until the text has `len` bytes. False if nothing was read.
    pub fn fill_to(&mut self, len: usize) -> bool {
        let before = self.text.len();
        while self.text.len() < len && self.read(false) {}
        self.text.len() > before
    }

    /// Whether the text is all that is left.
    pub fn has_ended(&self) -> bool {
        self.end.is_some()
    }

    /// Drops the first `len` bytes of the text.
    pub fn consume(&mut self, len: usize) {
        self.line += count_lines(&self.text[..len]);
        self.text.drain(..len);
    }

    /// Fills the text to `len` bytes and moves it into `chunk`, but for any last lines that do not
    /// make up a whole row.
    pub fn take(&mut self, chunk: &mut Vec<u8>, len: usize, lines_per_row: usize) {
        // The reading goes to the chunk's own memory, which is in the calling thread's cache.
        chunk.clear();
        chunk.append(&mut self.text);
        swap(chunk, &mut self.text);
        self.fill_to(len);
        let lines = count_lines(&self.text);
        let left = lines % lines_per_row as u64;
        let cut = memchr::memrchr_iter(b'\n', &self.text).nth(left as usize).map_or(0, |at| at + 1);
        swap(chunk, &mut self.text);
        self.text.extend(chunk.drain(cut..));
        self.line += lines - left;
    }

    /// Undoes the last `take`.
    pub fn put_back(&mut self, chunk: &[u8]) {
        self.line -= count_lines(chunk);
        self.text.splice(..0, chunk.iter().copied());
    }

    fn read(&mut self, may_wait: bool) -> bool {
        let before = self.text.len();
        let has_more = match &mut self.feed {
            _ if self.end.is_some() => return false,
            Feed::File(lines) => lines.read(&mut self.text),
            Feed::Stream(reads) => {
                let read = if may_wait { reads.recv().ok() } else { reads.try_recv().ok() };
                if read.is_none() && !may_wait {
                    return false;
                }
                read.transpose().map(|lines| lines.map(|it| self.text.extend(it)).is_some())
            }
        };
        if has_more != Ok(true) {
            self.text.truncate(before);
            self.end = Some(has_more.map(drop).map_err(Into::into));
        }
        self.end.is_none()
    }
}
