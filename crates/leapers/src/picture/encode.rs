//! Pixels of one byte each as a PNG file, on its own or within an SVG.

use std::io::Write;
use std::ops::Range;

use png::{DeflateCompression, EncodingError, Filter};

use super::memory_file::MemoryFile;
use super::palette::Rgb;
use super::squares::ColourCode;
use crate::{Error, Progress, Result, Square};

/// The bytes in one of a PNG's data chunks.
const CHUNK: usize = 1 << 16;

/// zlib-rs looks for long matches from this level on, which a regular field needs.
const LEVEL: u8 = 7;

/// The filters are tried on strips of this many rows, at these percentages of the height.
const TRIAL_ROWS: usize = 24;
const TRIAL_PLACES: [usize; 2] = [20, 40];

/// Encodes a PNG with a palette. `paint` fills in a row.
pub fn encode(
    size: Square<usize>,
    colours: &[Rgb],
    progress: &Progress,
    paint: impl Fn(usize, &mut [ColourCode]),
) -> Result<Vec<u8>> {
    let file = |rows: Range<usize>, filter| {
        let mut file = MemoryFile::new(progress.clone());
        let written =
            write(&mut file, Square::new(size.x, rows.len()), colours, filter, |y, row| {
                paint(rows.start + y, row);
                progress.check().is_ok()
            });
        let file = file.finish()?;
        written.map(|()| file).map_err(|error| Error::Internal(format!("no PNG was made: {error}")))
    };
    // A smooth field packs best as changes from the row above, and a speckled one as it stands.
    let trial = |filter| -> Result<usize> {
        let strips = TRIAL_PLACES.map(|percent| size.y * percent / 100);
        strips.iter().map(|&top| Ok(file(top..size.y.min(top + TRIAL_ROWS), filter)?.len())).sum()
    };
    let is_smooth = trial(Filter::Up)? <= trial(Filter::NoFilter)?;
    file(0..size.y, if is_smooth { Filter::Up } else { Filter::NoFilter })
}

/// Stops early if `paint` returns false.
fn write(
    file: impl Write,
    size: Square<usize>,
    colours: &[Rgb],
    filter: Filter,
    paint: impl Fn(usize, &mut [ColourCode]) -> bool,
) -> Result<(), EncodingError> {
    let mut encoder = png::Encoder::new(file, size.x as u32, size.y as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(colours.as_flattened());
    encoder.set_deflate_compression(DeflateCompression::Level(LEVEL));
    encoder.set_filter(filter);
    let mut writer = encoder.write_header()?;
    let (mut stream, mut row) = (writer.stream_writer_with_size(CHUNK)?, vec![0; size.x]);
    for y in 0..size.y {
        if !paint(y, &mut row) {
            break;
        }
        stream.write_all(&row)?;
    }
    stream.finish()?;
    writer.finish()
}
