mod answers;
mod format;
mod printer;
mod share;
mod text;

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use clap::Parser;
use leapers::notation::{Letters, Place};
use same_file::Handle;

use crate::args::{self, Cli, Command};
use crate::failure::{At, Failure, Result, reject};
use crate::table::{Context, Heading, Options, Source, Table};
use crate::{output, progress};
use answers::Answers;
use format::Style;

pub fn run(args: &args::Batch) -> Result<()> {
    let stdin = Path::new("-");
    let (input, file) =
        (args.file.as_deref().filter(|path| *path != stdin), args.output.as_deref());
    if input.is_none() && args.setting.board.as_deref() == Some(stdin) {
        reject!("--board - takes standard input, so give the table as a file");
    }
    output::protect(input, file)?;
    output::protect(args.setting.board.as_deref(), file)?;
    let (reader, metadata): (Box<dyn Read + Send>, _) = match input {
        Some(path) => {
            let opened = File::open(path).at(path.display())?;
            let metadata = opened.metadata();
            (Box::new(opened), metadata)
        }
        None => (Box::new(io::stdin()), Handle::stdin().and_then(|it| it.as_file().metadata())),
    };
    let size = metadata.ok().filter(|file| file.is_file()).map(|file| file.len());
    let read = Arc::new(AtomicU64::new(0));
    let reader = Metered { reader, read: read.clone() };
    let source = if size.is_some() { Source::of_file(reader) } else { Source::of_stream(reader)? };
    let mut bad_rows = 0;
    let job = || {
        output::write(file, |out| {
            answer(args, source, out, &mut output::note).map(|bad| bad_rows = bad)
        })
    };
    // A bar would get in the way of typed queries and of answers on the screen.
    if input.is_none() && io::stdin().is_terminal() || file.is_none() && io::stdout().is_terminal()
    {
        job()?;
    } else {
        progress::show(|| size.map(|size| read.load(Relaxed) as f64 / size.max(1) as f64), job)?;
    }
    status(bad_rows)
}

/// Runs `leapers batch` with these options on a table in memory, without its remarks.
pub fn batch_in_memory(options: &[&str], table: Vec<u8>, out: &mut Vec<u8>) -> Result<()> {
    let cli = Cli::try_parse_from(["leapers", "batch"].iter().chain(options));
    let Command::Batch(args) = cli.map_err(|error| Failure::Input(error.to_string()))?.command
    else {
        reject!("not a batch");
    };
    status(answer(&args, Source::of_file(io::Cursor::new(table)), out, &mut drop)?)
}

fn status(bad_rows: u64) -> Result<()> {
    if bad_rows == 0 { Ok(()) } else { Err(Failure::Reported(Failure::BAD_INPUT)) }
}

/// Writes the answers, and returns the number of bad rows that `--keep-going` went past.
fn answer(
    args: &args::Batch,
    source: Source,
    out: &mut (impl Write + Send),
    report: &mut (dyn FnMut(String) + Send),
) -> Result<u64> {
    let options = options(args);
    let from: Option<Place> = args.from.as_deref().map(str::parse).transpose().at("--from")?;
    // A faulty option is told before a table is typed.
    args.setting.rules.read()?;
    let heading = Heading::read(source, &options)?;
    let context = context(args, from, &heading)?;
    heading.notes.iter().for_each(|note| report(format!("note: {note}")));
    let is_no_leaper = context.setting.piece.as_ref().is_some_and(|piece| piece.leaper().is_none());
    let shows_piece = is_no_leaper || heading.has_piece_column();
    let style = Style { format: args.format, shows_piece, keep_going: args.keep_going };
    out.write_all(style.header().as_bytes())?;

    let mut table = Table::new(heading, &options, &context);
    let mut answers = Answers::new(out, report, style);
    let mut answer_all = || {
        while table.next()? {
            answers.answer(&mut table.block)?;
            if table.may_wait() {
                answers.flush()?;
            }
        }
        Ok(())
    };
    let outcome: Result<()> = answer_all();
    // A bad row among the pending answers comes before whatever ended the table.
    answers.flush().and(outcome)?;
    let bad_rows = answers.bad_rows;
    table.skipped.note().into_iter().for_each(|note| report(format!("note: {note}")));
    Ok(bad_rows)
}

fn options(args: &args::Batch) -> Options {
    let (setting, rules) = (&args.setting, &args.setting.rules);
    let given = [
        ("--piece", setting.piece.is_some()),
        ("--board", setting.board.is_some()),
        ("--from", args.from.is_some()),
        // The plane has no base to give.
        ("--base", rules.base.is_some() || setting.board.as_deref() == Some(Path::new("plane"))),
        ("--block", !rules.block.is_empty()),
        ("--wrap", rules.wrap.is_some()),
    ];
    Options {
        columns: args.columns.clone(),
        counted: args.counted,
        keep_going: args.keep_going,
        given: given.into_iter().filter_map(|(option, is)| is.then_some(option)).collect(),
    }
}

fn context(args: &args::Batch, from: Option<Place>, heading: &Heading) -> Result<Context> {
    let letters = if heading.has_letters { Letters::Any } else { Letters::among(from.as_slice()) };
    let mut setting = args.setting.read_with(letters, heading.has_piece())?;
    if heading.is_scenario {
        if !setting.board.as_ref().is_some_and(|board| board.is_grid()) {
            reject!(
                "this is a Moving AI scenario, so the board must be its .map file, as in --board arena.map"
            );
        } else if *setting.base.get_or_insert(0) != 0 {
            reject!("a Moving AI scenario counts from 0; leave out --base");
        } else if from.is_some() {
            reject!("a Moving AI scenario gives each start; leave out --from");
        }
    }
    Context::new(setting, from)
}

/// Counts the bytes read, for the progress bar.
struct Metered {
    reader: Box<dyn Read + Send>,
    read: Arc<AtomicU64>,
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.reader.read(buffer).inspect(|&len| _ = self.read.fetch_add(len as u64, Relaxed))
    }
}
