//! One file for each command.

mod batch;
mod check;
mod count;
mod distance;
mod draw;
mod explain;
mod growth;
mod map;
mod pieces;
mod route;
mod survey;

use std::io::Write;

use clap::CommandFactory;

pub use batch::batch_in_memory;

use crate::args::{Cli, Command};
use crate::failure::Result;
use crate::output;

/// Carries out a command line.
pub fn run(cli: Cli) -> Result<()> {
    match &cli.command {
        Command::Distance(args) => distance::run(args),
        Command::Route(args) if draw::is_wanted(args) => draw::route(args),
        Command::Route(args) => route::run(args),
        Command::Batch(args) => batch::run(args),
        Command::Explain(args) => explain::run(&args.question),
        Command::Map(args) => map::run(args),
        Command::Count(args) => count::run(args),
        Command::Growth(args) => growth::run(args),
        Command::Check(args) => check::run(args),
        Command::Pieces { piece, json } => pieces::run(piece.as_deref(), *json),
        Command::Survey(args) => survey::run(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Cli::command(), "leapers", &mut script);
            output::write(None, |out| Ok(out.write_all(&script)?))
        }
    }
}
