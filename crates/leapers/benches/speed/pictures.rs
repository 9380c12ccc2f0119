//! A finished map, written out in each format.

use std::io::Write;

use leapers::picture::Picture;
use leapers::{Piece, Shape, Solver, View};

use crate::report::{race, row};

const RADIUS: u64 = 2000;
const SIDE: usize = 2 * RADIUS as usize + 1;

/// Counts bytes, so that no disk is timed.
#[derive(Default)]
struct Tally(usize);

impl Write for Tally {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0 += std::hint::black_box(bytes).len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

fn csv_by_itoa(distances: &[i64]) -> usize {
    let (mut tally, mut line, mut digits) = (Tally::default(), Vec::new(), itoa::Buffer::new());
    for distances in distances.chunks(SIDE) {
        line.clear();
        for &distance in distances {
            line.extend_from_slice(digits.format(distance).as_bytes());
            line.push(b',');
        }
        tally.write_all(&line).unwrap();
    }
    tally.0
}

/// The squares alone, with no title, axes or legend.
#[cfg(feature = "image")]
fn bare_png(distances: &[i64]) -> usize {
    let most = *distances.iter().max().unwrap();
    let shades: Vec<_> = (0..=most).map(|distance| (distance * 255 / most) as u8).collect();
    let pixels: Vec<_> = distances.iter().map(|&distance| shades[distance as usize]).collect();
    let (mut tally, palette) = (Tally::default(), leapers::picture::palette::shades());
    let mut encoder = png::Encoder::new(&mut tally, SIDE as u32, SIDE as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.as_flattened());
    encoder.set_deflate_compression(png::DeflateCompression::Level(7));
    encoder.set_filter(png::Filter::NoFilter);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    tally.0
}

pub fn formats() {
    for (a, b) in [(1, 2), (5, 8)] {
        let solver = Solver::new(Piece::new(a, b).unwrap(), Shape::PLANE);
        let map = solver.map((0, 0), View { window: Some(RADIUS), ..View::default() }).unwrap();
        let (distances, picture) = (map.to_vec(), Picture::of_map(&solver, map));
        let work = format!("({a},{b}), {SIDE}²");

        let csv = || {
            let mut tally = Tally::default();
            picture.map().unwrap().write_csv(&mut tally).unwrap();
            tally.0
        };
        let (ours, theirs) = race(csv, || csv_by_itoa(&distances));
        assert_eq!(ours.1, theirs.1);
        row(&format!("{work} as CSV"), ours.0, "itoa", theirs.0);

        #[cfg(feature = "image")]
        {
            let (ours, theirs) = race(|| picture.to_png().unwrap().len(), || bare_png(&distances));
            let peer = format!("the squares alone, {} kB", theirs.1 / 1000);
            row(&format!("{work} as PNG, {} kB", ours.1 / 1000), ours.0, &peer, theirs.0);
        }
    }
}
