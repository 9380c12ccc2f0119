//! `map`: every square's distance from the nearest start, or to the nearest target.

use std::io::{IsTerminal, Write, stdout};

use leapers::notation::{Place, machine_integer};
use leapers::picture::{Format, Picture};
use leapers::{Error, Progress, View};

use super::draw::Drawing;
use crate::args::{self, MapFormat};
use crate::failure::{At, Result, reject};
use crate::progress::watch;
use crate::{output, question};

pub fn run(args: &args::Map) -> Result<()> {
    let (file, drawing) = (args.output.as_deref(), drawing(args)?);
    args.setting.protect(file)?;
    let view = View {
        window: args.window.as_deref().map(size).transpose().at("--window")?,
        moves: args.moves.as_deref().map(size).transpose().at("--moves")?,
        parity: args.parity.as_deref().map(str::parse).transpose()?,
    };
    let (argument, role, texts) = match (&args.from[..], &args.to[..]) {
        (starts, []) => ("FROM", "start", starts),
        ([], targets) => ("--to", "target", targets),
        _ => reject!("a map has starts or targets, not both; put every square right after --to"),
    };
    let lists: Result<Vec<_>> = texts.iter().map(|text| question::ends(text)).collect();
    let (places, progress) = (lists.at(argument)?.concat(), Progress::default());
    let solver = args.setting.solver(&places, &progress)?;
    let ends = solver.board().locate_all_small(&places, role)?;
    let solver = solver.small()?;

    let Some(drawing) = drawing else {
        let count = || {
            if args.from.is_empty() {
                solver.histogram_to(ends, view)
            } else {
                solver.histogram_from(ends, view)
            }
        };
        let shells = match watch(&progress, count) {
            Err(Error::UnboundedMap) => reject!("a histogram of an unbounded board needs --moves"),
            shells => shells?,
        };
        return output::write(file, |out| {
            Ok(shells.iter().try_for_each(|(moves, squares)| writeln!(out, "{moves} {squares}"))?)
        });
    };
    if drawing.is_image() {
        Picture::check_image_from(solver, &ends, view)?;
    }
    let map = watch(&progress, || {
        if args.from.is_empty() { solver.map_to(ends, view) } else { solver.map_from(ends, view) }
    })?;
    drawing.write(Picture::of_map(solver, map).lettered(places.iter().all(Place::is_name)))
}

/// `None` stands for a histogram.
fn drawing(args: &args::Map) -> Result<Option<Drawing<'_>>> {
    let file = output::named_file(args.output.as_deref());
    let format = match (args.format, file) {
        (Some(MapFormat::Histogram), _)
            if args.look.size.is_none() && args.look.title.is_none() =>
        {
            return Ok(None);
        }
        (Some(MapFormat::Histogram), _) => reject!("--size and --title are for a picture"),
        (Some(MapFormat::Png), None) if stdout().is_terminal() => {
            reject!("a PNG is no use at a terminal: give --output")
        }
        (Some(MapFormat::Png), _) => Format::Png,
        (Some(MapFormat::Svg), _) => Format::Svg,
        (Some(MapFormat::Csv), _) => Format::Csv,
        (Some(MapFormat::Text), _) | (None, None) => Format::Text,
        (None, Some(file)) => match Format::of(file) {
            Some(format) => format,
            None => reject!(
                "--output {}: end it in .txt, .csv, .png or .svg, or give --format",
                file.display()
            ),
        },
    };
    Drawing::new(&args.look, format, file).map(Some)
}

pub(super) fn size(text: &str) -> Result<u64> {
    match machine_integer(text)? {
        size @ 0.. => Ok(size as u64),
        size => reject!("{size} is negative"),
    }
}
