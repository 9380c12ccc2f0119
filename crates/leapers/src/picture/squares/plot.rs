//! Scales the squares to the image: which of them each pixel shows.

use std::ops::Range;

use super::{BLOCKED, ColourCode, ColourGrid, FIRST_SHADE, Lattice};
use crate::Square;

/// A square is cut into at most so many parts a side, to find the nearest lattice square of each.
const MOST_PARTS: usize = 32;

/// The pixels that the squares cover.
pub struct Plot {
    pub grid: ColourGrid,
    pub size: Square<usize>,
    /// If there is one, each of its squares covers the pixels that are nearest to it.
    pub lattice: Option<Lattice>,
    columns: Vec<Sample>,
    rows: Vec<Sample>,
    /// The step to the nearest lattice square, by the phase of a pixel's row and then its column.
    steps: Vec<Vec<Square<i8>>>,
}

/// What one column, or one row, of pixels shows.
struct Sample {
    squares: Range<usize>,
    /// Where it falls within the lattice's period, in parts of a square.
    phase: usize,
}

impl Plot {
    pub fn new(grid: ColourGrid, size: Square<usize>, lattice: Option<Lattice>) -> Self {
        let count = grid.count;
        // A pixel that covers several squares passes over the hidden ones anyway.
        let spread = lattice.filter(|_| 2 * size.x > count.x && 2 * size.y > count.y);
        let period = spread.map_or(Square::new(1, 1), |it| it.period().map(|z| z as usize));
        let parts = if spread.is_some() { (size.x / count.x).min(size.y / count.y) } else { 1 };
        let parts = parts.clamp(1, MOST_PARTS);
        let step = |lattice: Lattice, phase: Square<usize>| {
            let within = phase.map(|z| ((z % parts) as f32 + 0.5) / parts as f32 - 0.5);
            lattice.nearest(phase.map(|z| (z / parts) as i64), within).map(|z| z as i8)
        };
        let steps = spread.into_iter().flat_map(|lattice| {
            (0..period.y * parts).map(move |y| {
                (0..period.x * parts).map(|x| step(lattice, Square::new(x, y))).collect()
            })
        });
        let columns = samples(count.x, size.x, period.x, parts);
        let rows = samples(count.y, size.y, period.y, parts);
        Self { grid, size, lattice, columns, rows, steps: steps.collect() }
    }

    /// Fills in pixels of one row, from `first` on.
    pub fn paint(&self, first: Square<usize>, pixels: &mut [ColourCode]) {
        let (Sample { squares: rows, phase }, count) = (&self.rows[first.y], self.grid.count);
        let codes = &self.grid.codes[..];
        let first_row = &codes[rows.start * count.x..][..count.x];
        let pixels_and_columns = pixels.iter_mut().zip(&self.columns[first.x..]);
        if let Some(steps) = self.steps.get(*phase) {
            for (pixel, column) in pixels_and_columns {
                let square = Square::new(column.squares.start, rows.start);
                *pixel = spread(codes, count, square, steps[column.phase]);
            }
        } else if rows.len() > 1 || self.size.x < count.x {
            for (pixel, column) in pixels_and_columns {
                let block = rows.clone().map(|row| &codes[row * count.x..][column.squares.clone()]);
                *pixel = blend(block.flatten().copied());
            }
        } else if self.size.x == count.x {
            pixels.copy_from_slice(&first_row[first.x..][..pixels.len()]);
        } else {
            pixels_and_columns.for_each(|(pixel, column)| *pixel = first_row[column.squares.start]);
        }
    }
}

fn samples(squares: usize, pixels: usize, period: usize, parts: usize) -> Vec<Sample> {
    // The place of a point in parts of a square, from its place in half pixels.
    let place =
        |halves: usize| (halves as u64 * (squares * parts) as u64 / (2 * pixels) as u64) as usize;
    let sample = |pixel: usize| {
        let centre = place(2 * pixel + 1);
        let covered = if pixels < squares {
            place(2 * pixel) / parts..place(2 * pixel + 2) / parts
        } else {
            centre / parts..centre / parts + 1
        };
        Sample { phase: (covered.start % period) * parts + centre % parts, squares: covered }
    };
    (0..pixels).map(sample).collect()
}

/// The code of the square a step away. Past an edge the step is mirrored, and blocks stay put.
#[inline]
fn spread(
    codes: &[ColourCode],
    count: Square<usize>,
    square: Square<usize>,
    step: Square<i8>,
) -> ColourCode {
    let along = |from: usize, step: i8, count: usize| match from.wrapping_add_signed(step.into()) {
        to if to < count => to,
        _ => from.saturating_add_signed((-step).into()).min(count - 1),
    };
    let own = codes[square.y * count.x + square.x];
    let near = codes[along(square.y, step.y, count.y) * count.x + along(square.x, step.x, count.x)];
    if own == BLOCKED || near == BLOCKED { own } else { near }
}

/// One code for several squares: blocked if most are, or else the mean of the distances shown.
fn blend(codes: impl Iterator<Item = ColourCode>) -> ColourCode {
    let (mut all, mut blocked, mut shown) = (0, 0, 0);
    let mut sum = 0;
    let mut other = BLOCKED;
    for code in codes {
        all += 1;
        match code {
            BLOCKED => blocked += 1,
            FIRST_SHADE.. => (shown, sum) = (shown + 1, sum + usize::from(code)),
            _ => other = code,
        }
    }
    match shown {
        _ if 2 * blocked > all => BLOCKED,
        0 => other,
        _ => ((sum + shown / 2) / shown) as ColourCode,
    }
}
