//! The pictures of `route` and `map`.

use std::io::{Write, stdout};
use std::path::Path;

use leapers::picture::{Format, Picture, Size};
use leapers::{Solver, Square, big};

use crate::args::{self, Look};
use crate::failure::{At, Result, reject};
use crate::output::{self, print_unreachable};
use crate::progress::show;
use crate::question::Asked;

const TOO_BIG: &str = "the route is too big to draw";

/// How one picture is to be written.
pub struct Drawing<'a> {
    format: Format,
    file: Option<&'a Path>,
    size: Option<Size>,
    title: Option<&'a str>,
}

impl<'a> Drawing<'a> {
    pub fn new(look: &'a Look, format: Format, file: Option<&'a Path>) -> Result<Self> {
        let size = look.size.as_deref().map(str::parse).transpose().at("--size")?;
        let drawing = Self { format, file, size, title: look.title.as_deref() };
        if size.is_some() && !drawing.is_image() {
            reject!("--size is for a PNG or SVG picture");
        }
        if drawing.title.is_some() && format == Format::Csv {
            reject!("--title is for a PNG, SVG or text picture");
        }
        Ok(drawing)
    }

    pub fn is_image(&self) -> bool {
        matches!(self.format, Format::Png | Format::Svg)
    }

    fn write_route(&self, picture: Picture) -> Result<()> {
        if self.format == Format::Text {
            picture.check_text()?;
        }
        self.write(picture)
    }

    pub fn write(&self, mut picture: Picture) -> Result<()> {
        if let Some(size) = self.size {
            picture = picture.sized(size);
        }
        if let Some(title) = self.title {
            picture = picture.titled(title);
        }
        let is_stdout = output::named_file(self.file).is_none();
        let colour =
            is_stdout && anstream::AutoStream::choice(&stdout()) != anstream::ColorChoice::Never;
        let write = || {
            output::write(self.file, |out| match (self.format, picture.map()) {
                (Format::Text, _) => Ok(picture.write_text(out, colour)?),
                (Format::Csv, Some(map)) => Ok(map.write_csv(out)?),
                (format, _) => Ok(out.write_all(&picture.to_bytes(format)?)?),
            })
        };
        // A spinner would get in the way of a picture on the screen.
        if is_stdout { write() } else { show(|| None, write) }
    }
}

/// Whether `route` has any option of a picture.
pub fn is_wanted(args: &args::Route) -> bool {
    let Look { size, title } = &args.look;
    args.draw || args.output.is_some() || args.unsolved || size.is_some() || title.is_some()
}

pub fn route(args: &args::Route) -> Result<()> {
    let file = args.output.as_deref();
    if !args.draw && file.is_none() {
        reject!("--size, --title and --unsolved are for a picture: give --draw or --output");
    }
    let format = output::named_file(file).map_or(Ok(Format::Text), route_format)?;
    let drawing = Drawing::new(&args.look, format, file)?;
    args.question.setting.protect(file)?;
    let asked = args.question.parse()?;
    let answer = (!args.unsolved).then(|| asked.route()).transpose()?;

    let picture = match answer.map(|answer| answer.distance) {
        None => of_ends(&asked, asked.pair("route --unsolved")?, Picture::of_puzzle)?,
        Some(Ok(route)) => Picture::of_route(asked.solver.small().at(TOO_BIG)?, &route)?,
        Some(Err(reason)) => {
            print_unreachable("-1", reason)?;
            // An older picture must not stay there, as if it were the answer.
            if file.is_some() {
                let ends = [&asked.starts[0], &asked.targets[0]];
                let picture = of_ends(&asked, ends, Picture::of_no_route)?;
                drawing.write_route(picture.lettered(asked.is_named()))?;
            }
            return Ok(());
        }
    };
    let picture = picture.lettered(asked.is_named());
    if args.draw && file.is_some() {
        picture.check_text()?;
        drawing.write_route(picture.clone())?;
        return Drawing { format: Format::Text, file: None, ..drawing }.write_route(picture);
    }
    drawing.write_route(picture)
}

fn route_format(file: &Path) -> Result<Format> {
    match Format::of(file) {
        Some(Format::Csv) | None => {
            reject!("--output {}: a route is drawn into a .png, .svg or .txt file", file.display())
        }
        Some(format) => Ok(format),
    }
}

/// A picture of the start and the target.
fn of_ends(
    asked: &Asked,
    ends: [&big::Square; 2],
    draw: impl Fn(&Solver, Square, Square) -> leapers::Result<Picture>,
) -> Result<Picture> {
    let [from, to] = ends.map(Square::try_from);
    Ok(draw(asked.solver.small().at(TOO_BIG)?, from.at(TOO_BIG)?, to.at(TOO_BIG)?)?)
}
