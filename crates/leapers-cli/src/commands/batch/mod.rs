mod answers;
mod format;

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use clap::Parser;
use leapers::Shape;
use leapers::notation::Place;

use crate::args::{self, Cli, Command};
use crate::failure::{At, Failure, Result, reject};
use crate::table::{Defaults, Rows, Table};
use crate::{output, progress};
use answers::Answers;

pub fn run(args: &args::Batch) -> Result<()> {
    let (input, file) =
        (args.file.as_deref().filter(|path| *path != Path::new("-")), args.output.as_deref());
    output::protect(input, file)?;
    output::protect(args.setting.board.as_deref(), file)?;
    let defaults = defaults(args)?;
    let (reader, size): (Box<dyn Read + Send>, _) = match input {
        Some(path) => {
            let opened = File::open(path).at(path.display())?;
            let size = opened.metadata().ok().map(|file| file.len()).filter(|&size| size > 0);
            (Box::new(opened), size)
        }
        None => (Box::new(io::stdin()), None),
    };
    let read = Arc::new(AtomicU64::new(0));
    let reader = Metered { reader, read: read.clone() };
    let job = || output::write(file, |out| answer(args, &defaults, reader, out));
    // A bar would get in the way of typed queries and of answers on the screen.
    if input.is_none() && io::stdin().is_terminal() || file.is_none() && io::stdout().is_terminal()
    {
        return job();
    }
    progress::show(|| size.map(|size| read.load(Relaxed) as f64 / size as f64), job)
}

/// Runs `leapers batch` with these options on a table in memory.
pub fn batch_in_memory(options: &[&str], table: Vec<u8>, out: &mut Vec<u8>) -> Result<()> {
    let cli = Cli::try_parse_from(["leapers", "batch"].iter().chain(options));
    let Command::Batch(args) = cli.map_err(|error| Failure::Input(error.to_string()))?.command
    else {
        reject!("not a batch");
    };
    answer(&args, &defaults(&args)?, io::Cursor::new(table), out)
}

fn defaults(args: &args::Batch) -> Result<Defaults> {
    let (setting, rules) = (&args.setting, &args.setting.rules);
    let block_names: Vec<_> = rules.blocks()?.iter().map(Place::is_name).collect();
    // Until a row gives the shape, the blocked squares need a board that has room for them all.
    let roomy = if block_names.contains(&true) { Shape::QUADRANT } else { Shape::PLANE };
    Ok(Defaults {
        piece: setting.piece.is_some().then(|| setting.piece()).transpose()?,
        board: rules.apply(
            setting
                .board
                .as_deref()
                .map_or(Ok(roomy.into()), |board| rules.read_board(board, Default::default()))?,
        )?,
        has_board: setting.board.is_some(),
        from: args.from.as_deref().map(str::parse).transpose().at("--from")?,
        block_names,
    })
}

fn answer(
    args: &args::Batch,
    defaults: &Defaults,
    input: impl Read + Send + 'static,
    out: &mut (impl Write + Send),
) -> Result<()> {
    let mut answers = Answers::new(&defaults.board, args.setting.rules.method()?, args.format);
    // On one of the pool's own threads, each parallel step starts without waking anything.
    rayon::scope(|_| {
        let (mut table, mut rows) =
            (Table::open(input, defaults, args.columns.as_deref(), args.counted)?, Rows::default());
        out.write_all(format::header(args.format).as_bytes())?;
        while table.next(&mut rows)? {
            answers.write(&table, &mut rows, out)?;
            out.flush()?;
            if let Some(bad) = rows.bad.take() {
                return Err(bad.failure.at(format_args!("line {}", bad.line)));
            }
        }
        Ok(())
    })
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
