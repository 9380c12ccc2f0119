//! Writes a figure as SVG.

use std::fmt::{self, Display};
use std::io::{self, Write};

use base64::display::Base64Display;
use base64::engine::general_purpose::STANDARD;

use super::Picture;
use super::encode::encode;
use super::figure::{Figure, MOST_SHAPES, Mark, Pixel, Text};
use super::memory_file::MemoryFile;
use super::palette::{PAPER, Rgb};
use crate::{Error, Progress, Result, Square};

/// The pixels in one embedded image. Even if they do not compress at all, its attribute stays far
/// under the 10 MB that libxml2 reads.
const BAND: usize = 1 << 21;

impl Picture {
    /// The picture as an SVG file, with a title, axes and a legend.
    pub fn to_svg(&self) -> Result<String> {
        let (figure, progress) = (Figure::new(self)?, self.solver.progress());
        let count = figure.plot.grid.count;
        let as_shapes = count.x * count.y <= MOST_SHAPES && figure.plot.lattice.is_none();
        let bands = if as_shapes { Vec::new() } else { bands(&figure, &progress)? };
        let mut file = MemoryFile::new(progress);
        // Only `file` can fail a write, and it keeps the cause.
        _ = write(&mut file, &self.title(), &figure, &bands);
        String::from_utf8(file.finish()?).map_err(|error| Error::Internal(error.to_string()))
    }
}

/// Some rows of the squares' pixels.
struct Band {
    top: usize,
    size: Square<usize>,
    png: Vec<u8>,
}

/// The squares at full size, because not every viewer honours a request not to smooth.
fn bands(Figure { plot, .. }: &Figure, progress: &Progress) -> Result<Vec<Band>> {
    let rows = BAND / plot.size.x;
    let band = |top: usize| {
        // Each band runs on under the next, so that no seam shows when a viewer scales them.
        let size = Square::new(plot.size.x, (plot.size.y - top).min(rows + rows / 16));
        let png = encode(size, &plot.grid.colours, progress, |y, row| {
            plot.paint(Square::new(0, top + y), row)
        })?;
        Ok(Band { top, size, png })
    };
    (0..plot.size.y).step_by(rows).map(band).collect()
}

fn write(out: &mut impl Write, title: &str, figure: &Figure, bands: &[Band]) -> io::Result<()> {
    let Square { x: width, y: height } = figure.size;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="DejaVu Sans, Verdana, sans-serif" stroke-linecap="round">"#
    )?;
    writeln!(out, "<title>{}</title>", Escaped(title))?;
    let page =
        Mark::Box { min: Pixel::default(), max: figure.size.map(|z| z as f32), colour: PAPER };
    write_mark(out, &page)?;
    if bands.is_empty() {
        // Smoothing would leave seams between the squares.
        writeln!(out, r#"<g shape-rendering="crispEdges">"#)?;
        figure.squares_as_boxes().try_for_each(|mark| write_mark(out, &mark))?;
        writeln!(out, "</g>")?;
    }
    for Band { top, size: Square { x: width, y: height }, png } in bands {
        let (x, y, data) =
            (figure.corner.x, figure.corner.y + top, Base64Display::new(png, &STANDARD));
        writeln!(
            out,
            r#"<image x="{x}" y="{y}" width="{width}" height="{height}" preserveAspectRatio="none" xlink:href="data:image/png;base64,{data}"/>"#
        )?;
    }
    figure.marks.iter().try_for_each(|mark| write_mark(out, mark))?;
    writeln!(out, "</svg>")
}

fn write_mark(out: &mut impl Write, mark: &Mark) -> io::Result<()> {
    let short = |z: f32| (z * 10.0).round() / 10.0;
    match *mark {
        Mark::Box { min, max, colour } => {
            let (min, max) = (min.map(f32::round), max.map(f32::round));
            let (Square { x, y }, Square { x: width, y: height }) = (min, max - min);
            writeln!(
                out,
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{}"/>"#,
                Hex(colour)
            )
        }
        Mark::Line { from, to, width, colour } => {
            let [x1, y1, x2, y2, width] = [from.x, from.y, to.x, to.y, width].map(short);
            writeln!(
                out,
                r#"<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" stroke="{}" stroke-width="{width}"/>"#,
                Hex(colour)
            )
        }
        Mark::Disc { centre, radius, colour } => {
            let [x, y, radius] = [centre.x, centre.y, radius].map(short);
            writeln!(out, r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{}"/>"#, Hex(colour))
        }
        Mark::Ring { centre, radius, width, colour } => {
            let [x, y, radius, width] = [centre.x, centre.y, radius, width].map(short);
            writeln!(
                out,
                r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="none" stroke="{}" stroke-width="{width}"/>"#,
                Hex(colour)
            )
        }
        Mark::Text(Text { at, size, anchor, colour, ref words }) => {
            let [x, y, size] = [at.x, at.y, size].map(short);
            writeln!(
                out,
                r#"<text x="{x}" y="{y}" font-size="{size}" text-anchor="{}" fill="{}">{}</text>"#,
                ["start", "middle", "end"][anchor as usize],
                Hex(colour),
                Escaped(words)
            )
        }
    }
}

struct Hex(Rgb);

impl Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [r, g, b] = self.0;
        write!(f, "#{r:02x}{g:02x}{b:02x}")
    }
}

/// Text between tags. It must have no control characters.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            _ => c.fmt(f),
        })
    }
}
