use std::io::{IsTerminal, Write, stdout};

use leapers::notation::{Place, machine_integer};
use leapers::picture::{Format, Picture};
use leapers::{Error, Progress, View};

use super::draw::Drawing;
use crate::args::{self, MapFormat};
use crate::failure::{At, Result, reject};
use crate::output;
use crate::progress::watch;

pub fn run(args: &args::Map) -> Result<()> {
    let (file, drawing) = (args.output.as_deref(), drawing(args)?);
    output::protect(args.setting.board.as_deref(), file)?;
    let view = View {
        window: args.window.as_deref().map(size).transpose().at("--window")?,
        moves: args.moves.as_deref().map(size).transpose().at("--moves")?,
        parity: args.parity.as_deref().map(str::parse).transpose()?,
    };
    let places: Vec<Place> =
        args.from.iter().map(|text| text.parse()).collect::<Result<_, _>>().at("FROM")?;
    let progress = Progress::default();
    let solver = args.setting.solver(&Vec::from_iter(&places), &progress)?;
    let (solver, board) = (solver.small()?, solver.board());
    let starts: Vec<_> =
        places.iter().map(|place| place.on_small(board)).collect::<Result<_, _>>().at("FROM")?;

    let Some(drawing) = drawing else {
        let shells = match watch(&progress, || solver.histogram_from(starts, view)) {
            Err(Error::UnboundedMap) => reject!("a histogram of an unbounded board needs --moves"),
            shells => shells?,
        };
        return output::write(file, |out| {
            Ok(shells.iter().try_for_each(|(moves, squares)| writeln!(out, "{moves} {squares}"))?)
        });
    };
    if drawing.is_image() {
        Picture::check_image_from(solver, &starts, view)?;
    }
    let map = watch(&progress, || solver.map_from(starts, view))?;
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
