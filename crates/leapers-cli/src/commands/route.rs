//! `route`: a shortest route as squares or as runs, or all of them. `draw` makes its pictures.

use std::io::{IsTerminal, Write, stdout};

use leapers::Route;
use leapers::big::BigInt;
use serde_json::json;

use crate::args;
use crate::failure::Result;
use crate::json;
use crate::output::{self, print, print_unreachable};
use crate::print::{Buffer, Speller};
use crate::progress::watch;
use crate::question::Asked;

const ALL: &str = "route --all";

/// A terminal gets a longer route in compact form.
const MOST_MOVES_LISTED: u32 = 1000;

pub fn run(args: &args::Route) -> Result<()> {
    let asked = args.question.parse()?;
    if args.all {
        asked.pair(ALL)?;
    }
    let route = match asked.route()?.distance {
        Ok(route) => route,
        Err(reason) if args.question.json => {
            return print(asked.with_setting_and_ends(json::distance(Err::<u8, _>(reason)), None)?);
        }
        Err(reason) => return print_unreachable("-1", reason),
    };
    if args.question.json {
        let (distance, start) = (json::number(route.distance()), json::pair(route.start()));
        let object =
            json!({ "distance": distance, "start": start, "runs": json::runs(&route.runs()?) });
        print(asked.with_setting_and_ends(object, Some(&route))?)
    } else if args.all {
        print_all(&asked)
    } else if args.compact {
        print_runs(&asked, &route)
    } else if stdout().is_terminal()
        && *route.distance() > MOST_MOVES_LISTED.into()
        && route.runs().is_ok()
    {
        output::note(format_args!(
            "{} moves, in compact form; a pipe or a file gets every square",
            route.distance()
        ));
        print_runs(&asked, &route)
    } else {
        output::write(None, |out| {
            Speller::new(asked.solver.board(), asked.is_named()).write_route(&route, out)
        })
    }
}

fn print_runs(asked: &Asked, route: &Route<BigInt>) -> Result<()> {
    let runs = route.runs()?;
    // Runs name no square.
    if asked.has_several_ends() {
        output::note(format_args!("note: from {} to {}", route.start(), asked.target_of(route)?));
    }
    output::write(None, |out| Ok(runs.iter().try_for_each(|run| writeln!(out, "{run}"))?))
}

fn print_all(asked: &Asked) -> Result<()> {
    let (solver, [from, to]) = asked.small_pair(ALL)?;
    let mut routes = watch(&asked.progress, || solver.routes(from, to))?;
    let (speller, mut line) = (Speller::new(solver.board(), asked.is_named()), Buffer::default());
    output::write(None, |out| {
        // Where each square begins in the line. Only those that change are spelt again.
        let mut offsets = Vec::new();
        while let Some((shared, squares)) = routes.next_change()? {
            line.truncate(offsets.get(shared).copied().unwrap_or(0));
            offsets.truncate(shared);
            for (place, &square) in squares.iter().enumerate().skip(shared) {
                offsets.push(line.bytes().len());
                speller.push(
                    square,
                    if place + 1 == squares.len() { b'\n' } else { b' ' },
                    &mut line,
                );
            }
            out.write_all(line.bytes())?;
        }
        Ok(())
    })
}
