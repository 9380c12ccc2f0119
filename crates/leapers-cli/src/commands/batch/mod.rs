//! `leapers batch`: reads a table, and prints the distance for each row.

mod answers;
mod format;
mod pipeline;
mod sink;

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use clap::Parser;
use leapers::notation::{Letters, OptionName, Part, Place};
use same_file::Handle;

use crate::args::{self, Cli, Command};
use crate::failure::{At, Failure, Result, reject};
use crate::table::{Context, Heading, Options, Source, Table, one_square};
use crate::{output, progress};
use format::Style;
use sink::Sink;

pub fn run(args: &args::Batch) -> Result<()> {
    let stdin = Path::new("-");
    let (input, file) =
        (args.file.as_deref().filter(|path| *path != stdin), args.output.as_deref());
    if input.is_none() && args.setting.board.as_deref() == Some(stdin) {
        reject!("--board - takes standard input, so give the table as a file");
    }
    output::protect(input, file)?;
    args.setting.protect(file)?;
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
    mut source: Source,
    out: &mut (impl Write + Send),
    report: &mut (dyn FnMut(String) + Send),
) -> Result<u64> {
    // A faulty option is told before a table is typed.
    let from = args.from.as_deref().map(one_square).transpose().at("--from")?;
    let setting = args.setting.read(Letters::Any)?;
    let heading = Heading::read(&mut source, &options(args))?;
    let table = Table::new(&heading, context(setting, from, &heading)?, args.keep_going);
    let Heading { passed_over, promised, warning, .. } = heading;
    warning.into_iter().for_each(|warning| report(format!("note: {warning}")));

    let piece = table.context.setting.piece.as_ref();
    let shows_piece = table.has_piece_column() || piece.is_some_and(|it| it.leaper().is_none());
    let style = Style { format: args.format, shows_piece };
    out.write_all(style.header().as_bytes())?;
    let mut sink = Sink { out, report, passed_over, promised, rows: 0, bad_rows: 0 };
    let outcome = pipeline::run(&table, style, &mut source, &mut sink);
    // The note follows the answers, since a comment may stand on any line.
    let flushed = sink.flush();
    if let Some(note) = table.note(&sink.passed_over) {
        (sink.report)(format!("note: {note}"));
    }
    outcome.and(flushed).map(|()| sink.bad_rows)
}

fn options(args: &args::Batch) -> Options<'_> {
    let (setting, rules) = (&args.setting, &args.setting.rules);
    let board = setting.board.as_deref();
    let given = [
        (OptionName::Piece, setting.piece.is_some()),
        (OptionName::Board, board.is_some()),
        (OptionName::From, args.from.is_some()),
        // The plane has no base to give.
        (OptionName::Base, rules.base.is_some() || board == Some(Path::new("plane"))),
        (OptionName::Block, !rules.block.is_empty()),
        (OptionName::Wrap, rules.wrap.is_some()),
        (OptionName::Wall, rules.wall.is_some()),
    ];
    let given = given.into_iter().filter_map(|(option, is_given)| is_given.then_some(option));
    Options {
        columns: args.columns.as_deref(),
        counted: args.counted,
        given: given.collect(),
        board,
    }
}

/// Completes the setting with what the table says for all its rows.
fn context(
    mut setting: leapers::Setting,
    from: Option<Place>,
    heading: &Heading,
) -> Result<Context> {
    if heading.has(Part::Piece) {
        // The rows give the piece, so a grid's title may speak of one.
        setting.piece.get_or_insert_default();
    }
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
