//! From a command line to an exit status.

use std::ffi::OsString;

use clap::Parser;
use leapers::picture::printable;

use crate::args::{Cli, Command};
use crate::failure::{Failure, Result};
use crate::{commands, output, signals, threads};

/// Runs the command and returns its exit status. The first argument is the program's name.
pub fn main(args: impl IntoIterator<Item: Into<OsString>>) -> u8 {
    let args = pad_negative_squares(args.into_iter().map(Into::into).collect());
    signals::ignore_file_size_limit();
    let outcome = match Cli::try_parse_from(&args) {
        Ok(cli) => {
            if !starts_its_own_threads(&cli.command) {
                threads::start(false);
            }
            commands::run(cli)
        }
        Err(usage) => print_usage(usage, &args),
    };
    let Err(failure) = outcome else { return 0 };
    if let Some(message) = failure.message() {
        output::note(format_args!("error: {message}"));
    }
    failure.status()
}

/// Whether a command is often quick, and so starts threads only once it has read its question.
fn starts_its_own_threads(command: &Command) -> bool {
    use Command::*;
    matches!(command, Distance(_) | Route(_) | Check(_) | Explain(_) | Batch(_) | Pieces { .. })
}

/// Puts a space before a square such as `-1,2`, which clap would take for an option. Letting clap
/// allow hyphens instead would make it take a misspelt option for a square.
fn pad_negative_squares(mut args: Vec<OsString>) -> Vec<OsString> {
    const TAKE_TEXT: [&str; 5] = ["--", "-o", "--output", "--board", "--wall"];
    for index in 1..args.len() {
        if let Some(square @ [b'-', b'0'..=b'9' | b'.', ..]) =
            args[index].to_str().map(str::as_bytes)
            && square.contains(&b',')
            && !TAKE_TEXT.iter().any(|option| args[index - 1] == *option)
        {
            args[index] = format!(" {}", args[index].display()).into();
        }
    }
    args
}

/// Prints the help, the version, or what is wrong with the command line.
fn print_usage(usage: clap::Error, args: &[OsString]) -> Result<()> {
    // clap quotes a faulty argument as it stands, so it is given a harmless copy to quote.
    let harmless = args.iter().map(|arg| printable(&arg.to_string_lossy()));
    let usage = Cli::try_parse_from(harmless).err().unwrap_or(usage);
    let printed = usage.print();
    if usage.use_stderr() { Err(Failure::Reported(Failure::BAD_INPUT)) } else { Ok(printed?) }
}
