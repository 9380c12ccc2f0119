//! The input, a block of whole lines at a time.

use std::io::Read;
use std::mem::{swap, take};
use std::sync::mpsc::{Receiver, sync_channel};

use leapers::limits;
use leapers::notation::text::Lines;

use crate::failure::{At, Result};

/// The bytes handled at a time for each thread. With their parsed rows they stay in its cache.
const THREAD_BLOCK: usize = 60_000;

/// The bytes handled at a time where rows may share searches, and the most for all threads.
const LARGE_BLOCK: usize = 1 << 19;

/// The reads from a pipe that may wait to be handled: a large block, if each read fills the pipe.
const WAITING_READS: usize = 8;

type Input = Lines<Box<dyn Read + Send>>;

enum Feed {
    /// Reading never waits for another program.
    File(Box<Input>),
    /// Another thread reads ahead, so that `fill` can take what has come without waiting for more.
    /// That answers a typed line at once, and still handles a fast pipe in large blocks.
    Stream(Receiver<leapers::Result<Vec<u8>>>),
}

pub struct Source {
    feed: Feed,
    block: usize,
    /// Lines that were read before they were asked for.
    ahead: Vec<u8>,
    /// How the input ended. An error is told once the lines before it have been handed out.
    end: Option<Result<()>>,
}

impl Source {
    pub fn of_file(file: impl Read + Send + 'static) -> Self {
        Self::new(Feed::File(Box::new(Lines::new(Box::new(file), limits::TABLE_ROW_BYTES))))
    }

    pub fn of_stream(stream: impl Read + Send + 'static) -> Result<Self> {
        let (sender, receiver) = sync_channel(WAITING_READS);
        let pass_on = move || {
            let (mut lines, mut text) = (Lines::new(stream, limits::TABLE_ROW_BYTES), Vec::new());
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
        let block = LARGE_BLOCK.min(THREAD_BLOCK * rayon::current_num_threads().max(2));
        Self { feed, block, ahead: Vec::new(), end: None }
    }

    /// Makes the blocks large, the first too if that needs no waiting.
    pub fn enlarge(&mut self, first: &mut Vec<u8>) {
        self.block = LARGE_BLOCK;
        self.read_ahead();
        first.append(&mut self.ahead);
    }

    /// Whether `fill` may wait for a program that is waiting for the answers so far.
    pub fn may_wait(&self) -> bool {
        matches!(self.feed, Feed::Stream(_))
    }

    /// Appends at least one more line to `text`. False at the end of the input.
    pub fn fill(&mut self, text: &mut Vec<u8>) -> Result<bool> {
        self.read_ahead();
        if let Feed::Stream(reads) = &self.feed {
            let mut reads = reads.iter().take(1).chain(reads.try_iter());
            while self.ahead.len() < self.block
                && let Some(read) = reads.next()
            {
                match read {
                    Ok(lines) => self.ahead.extend_from_slice(&lines),
                    Err(error) => self.end = Some(Err(error.into())),
                }
            }
        }
        if self.ahead.is_empty() {
            return self.end.clone().unwrap_or(Ok(())).map(|()| false);
        } else if text.is_empty() {
            swap(text, &mut self.ahead);
        }
        text.append(&mut self.ahead);
        Ok(true)
    }

    /// Reads the next block now, if that needs no waiting.
    pub fn read_ahead(&mut self) {
        let Feed::File(lines) = &mut self.feed else { return };
        while self.ahead.len() < self.block && self.end.is_none() {
            let whole = self.ahead.len();
            match lines.read(&mut self.ahead) {
                Ok(true) => {}
                Ok(false) => self.end = Some(Ok(())),
                Err(error) => {
                    self.ahead.truncate(whole);
                    self.end = Some(Err(error.into()));
                }
            }
        }
    }
}
