//! Takes the rows from the source to the output, in order and in bounded memory.
//!
//! Each thread takes a chunk of lines, and reads, answers and prints it while it is in the cache.
//! That fails if a row needs a search, or if the chunk ends inside a row. Then the threads stop, and
//! one of them gathers a larger stretch, whose rows the batch answers together on all threads.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use leapers::notation::text::count_lines;
use leapers::{Batch, RowError, limits};

use super::answers::{Answered, Printed};
use super::format::Style;
use super::sink::Sink;
use crate::failure::{Failure, Result, reject};
use crate::table::{Reader, Rows, Source, Spot, Table};
use crate::threads;

/// The bytes that a thread reads before it answers them. One read from a file brings more.
const CHUNK_BYTES: usize = 1 << 15;

/// The bytes whose rows may share searches.
const GATHERED_BYTES: usize = 1 << 21;

/// The chunks for each thread that may wait for an earlier one to be written.
const WAITING_CHUNKS: usize = 3;

/// Answers all the rows of the source.
pub fn run(table: &Table, style: Style, source: &mut Source, sink: &mut Sink) -> Result<()> {
    source.fill_to(CHUNK_BYTES);
    let rows = count_lines(&source.text) as usize;
    threads::start(source.has_ended() && table.is_quick(rows));
    let mut workers = vec![Worker::default()];
    loop {
        // A few lines are not worth waking a thread for.
        if source.text.len() >= CHUNK_BYTES {
            workers.resize_with(rayon::current_num_threads(), Worker::default);
        }
        answer_chunks(table, style, &mut workers, source, sink)?;
        if !source.text.is_empty() {
            workers[0].answer_gathered(table, style, source, sink)?;
        }
        // What is left now is a row that is not whole yet.
        let left = source.text.len();
        if left <= limits::TABLE_ROW_BYTES {
            if source.fill_to(left + 1) {
                continue;
            }
            // The program that writes the table may be waiting for the answers so far.
            sink.flush()?;
            if source.wait()? {
                continue;
            }
        }
        match (left, table.lines_per_row()) {
            (0, _) => return sink.check_count(),
            (_, 1) => reject!("line {}: a quote is opened and not closed", source.line),
            _ => reject!("line {}: the query has fewer lines than the first", source.line),
        }
    }
}

/// Has each worker answer chunks until one fails, or no more lines have come. The chunks that were
/// not written go back to the source.
fn answer_chunks(
    table: &Table,
    style: Style,
    workers: &mut [Worker],
    source: &mut Source,
    sink: &mut Sink,
) -> Result<()> {
    let most_waiting = WAITING_CHUNKS * workers.len();
    let intake = Mutex::new(Intake { source: &mut *source, next: 0 });
    let queue = Mutex::new(Queue {
        sink,
        waiting: BTreeMap::new(),
        next: 0,
        spare: Vec::new(),
        outcome: Ok(()),
    });
    let is_over = AtomicBool::new(false);
    // No worker ever waits for its turn, so one that the pool runs late or inside another does no harm.
    let work = |worker: &mut Worker| {
        let mut chunk = std::mem::take(&mut worker.chunk);
        while !is_over.load(Relaxed) {
            let Some(number) = lock(&intake).take(table, &mut chunk) else { break };
            chunk.rows = worker.answer_chunk(table, style, &mut chunk);
            let is_answered = chunk.rows.is_some();
            let mut queue = lock(&queue);
            queue.waiting.insert(number, chunk);
            let goes_on =
                queue.write_in_order() && is_answered && queue.waiting.len() < most_waiting;
            chunk = queue.spare.pop().unwrap_or_default();
            if !goes_on {
                break;
            }
        }
        is_over.store(true, Relaxed);
        worker.chunk = chunk;
    };
    let (first, others) = workers.split_at_mut(1);
    rayon::in_place_scope(|scope| {
        others.iter_mut().for_each(|worker| scope.spawn(|_| work(worker)));
        work(&mut first[0]);
    });
    let Queue { waiting, outcome, .. } = queue.into_inner().unwrap_or_else(PoisonError::into_inner);
    waiting.values().rev().for_each(|chunk| source.put_back(&chunk.text));
    outcome
}

/// Locks a mutex that is seldom held for as long as a sleeping thread takes to wake.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    const TRIES: usize = 200;
    let try_lock = |_| mutex.try_lock().inspect_err(|_| std::thread::yield_now()).ok();
    let wait = || mutex.lock().unwrap_or_else(PoisonError::into_inner);
    (0..TRIES).find_map(try_lock).unwrap_or_else(wait)
}

/// Some whole lines, and what is printed for them.
#[derive(Default)]
struct Chunk {
    text: Vec<u8>,
    first_line: u64,
    printed: Printed,
    /// The number of its rows, if they are all answered.
    rows: Option<u64>,
}

/// Hands out the chunks, and numbers them.
struct Intake<'a> {
    source: &'a mut Source,
    next: u64,
}

impl Intake<'_> {
    /// Fills the chunk and returns its number, unless that would mean waiting for the input.
    fn take(&mut self, table: &Table, chunk: &mut Chunk) -> Option<u64> {
        chunk.first_line = self.source.line;
        self.source.take(&mut chunk.text, CHUNK_BYTES, table.lines_per_row());
        if chunk.text.is_empty() {
            return None;
        }
        self.next += 1;
        Some(self.next - 1)
    }
}

/// Puts the chunks back in order.
struct Queue<'a, 'b> {
    sink: &'a mut Sink<'b>,
    /// The chunks that are not written yet, by their numbers.
    waiting: BTreeMap<u64, Chunk>,
    next: u64,
    /// Written chunks, whose memory serves again.
    spare: Vec<Chunk>,
    outcome: Result<()>,
}

impl Queue<'_, '_> {
    /// Writes the chunks whose turn has come, and says whether later ones can follow.
    fn write_in_order(&mut self) -> bool {
        while self.outcome.is_ok()
            && let Some(chunk) = self.waiting.get_mut(&self.next)
        {
            let Some(rows) = chunk.rows.filter(|&rows| rows <= self.sink.rows_left()) else {
                return false;
            };
            self.sink.rows += rows;
            self.outcome = self.sink.write(&mut chunk.printed);
            self.spare.extend(self.waiting.remove(&self.next));
            self.next += 1;
        }
        self.outcome.is_ok()
    }
}

/// What one thread keeps from chunk to chunk.
#[derive(Default)]
struct Worker {
    reader: Reader,
    distances: Vec<i64>,
    chunk: Chunk,
}

impl Worker {
    /// Prints the chunk's answers and returns their number, if that needs nothing from outside it.
    fn answer_chunk(&mut self, table: &Table, style: Style, chunk: &mut Chunk) -> Option<u64> {
        let Chunk { text, printed, .. } = chunk;
        table.prepare(text);
        printed.clear();
        let end = self.reader.read(table, text, Spot { line: chunk.first_line, at: 0 }, u64::MAX);
        let (rows, distances) = (&self.reader.rows, &mut self.distances);
        distances.resize(rows.queries().targets.len(), 0);
        if end.at < text.len() || !table.context.batch.run_without_search(rows.queries(), distances)
        {
            return None;
        }
        let answered = Answered { table, text, rows, distances, refusal: None };
        let mut give_up = |_: &mut Printed| reject!("the answers are too long to hold");
        answered.print(style, printed, &mut give_up).ok()?;
        Some(rows.count)
    }

    /// Answers the source's text, and what more has come, but for a last row that is not whole.
    fn answer_gathered(
        &mut self,
        table: &Table,
        style: Style,
        source: &mut Source,
        sink: &mut Sink,
    ) -> Result<()> {
        source.fill_to(GATHERED_BYTES);
        table.prepare(&mut source.text);
        let (text, printed) = (&source.text, &mut self.chunk.printed);
        let mut spot = Spot { line: source.line, at: 0 };
        printed.clear();
        loop {
            let end = self.reader.read(table, text, spot, sink.rows_left());
            if end == spot {
                break;
            }
            let (rows, distances) = (&self.reader.rows, &mut self.distances);
            distances.resize(rows.queries().targets.len(), 0);
            let refusal = run_batch(table, text, rows, distances)?;
            sink.rows += rows.count;
            let answered = Answered { table, text, rows, distances, refusal };
            answered.print(style, printed, &mut |printed| sink.write(printed))?;
            sink.write(printed)?;
            spot = end;
        }
        source.consume(spot.at);
        Ok(())
    }
}

/// Has the batch answer the rows, searches included. If it stops at a row that ends the run, returns why.
fn run_batch(
    table: &Table,
    text: &[u8],
    rows: &Rows,
    distances: &mut [i64],
) -> Result<Option<Failure>> {
    let context = &table.context;
    if !table.keep_going {
        let Err(RowError { index, .. }) = context.batch.run(rows.queries(), distances) else {
            return Ok(None);
        };
        // Asked alone, the row gets a better message. Or its only fault is a distance past 64 bits.
        let question = table.question(rows.text_of(index, text));
        if let Err(failure) = question.and_then(|question| context.solve(&question, &mut None)) {
            distances[index] = Batch::REFUSED;
            return Ok(Some(failure));
        }
    }
    context.batch.run_past_errors(rows.queries(), distances).map_err(|refused| refused.error)?;
    Ok(None)
}
