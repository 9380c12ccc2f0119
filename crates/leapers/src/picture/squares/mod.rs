//! The colour of each square of an image, and of each pixel that the squares cover.

mod lattice;
mod plot;

pub use lattice::Lattice;
pub use plot::Plot;

use super::palette::{self, Palette, Rgb};
use super::renderer::Renderer;
use super::{Picture, check_sides};
use crate::pages::Pages;
use crate::{Cell, Map, Result, Square, limits};

/// A colour, as its place in [`ColourGrid::colours`].
pub type ColourCode = u8;

/// Zero, so that fresh memory is a blank page.
pub const PAPER: ColourCode = 0;
pub const DARK_SQUARE: ColourCode = 1;
pub const BLOCKED: ColourCode = 2;
pub const UNREACHABLE: ColourCode = 3;
/// This code and the later ones stand for distances.
pub const FIRST_SHADE: ColourCode = 4;

/// The eye tells no more apart, and a PNG's palette needs its other half for smooth edges.
const MOST_SHADES: u64 = 128;

/// Which shade stands for which distance.
#[derive(Clone, Copy)]
pub struct Scale {
    pub least: u64,
    pub most: u64,
    /// 2 if only every other distance is shown.
    pub step: u64,
}

impl Scale {
    /// The number of distances that can be shown.
    pub fn count(self) -> u64 {
        (self.most - self.least) / self.step + 1
    }

    pub fn shades(self) -> u64 {
        self.count().div_ceil(self.per_shade())
    }

    /// The distances that share a shade. Bands of one width also compress far better.
    pub fn per_shade(self) -> u64 {
        self.count().div_ceil(MOST_SHADES)
    }

    pub fn code(self, distance: u64) -> ColourCode {
        let rank = (distance.clamp(self.least, self.most) - self.least) / self.step;
        FIRST_SHADE + (rank / self.per_shade()) as ColourCode
    }
}

/// A code for each square, row by row from the top left.
pub struct ColourGrid {
    pub codes: Pages<ColourCode>,
    pub count: Square<usize>,
    /// `None` if no distance is shown.
    pub scale: Option<Scale>,
    pub colours: Vec<Rgb>,
}

impl ColourGrid {
    pub fn new(picture: &Picture) -> Result<Self> {
        check_sides(picture.rect, limits::PICTURE_SIDE, "the map is too big to draw")?;
        let range = picture.map.as_ref().and_then(|map| map.range());
        let step = if picture.view().parity.is_some() { 2 } else { 1 };
        let scale = range.map(|(least, most)| Scale { least, most, step });
        let shades = scale.map_or(0, Scale::shades);
        let palette = Palette::new(Some((0, shades.saturating_sub(1))));
        let mut colours =
            vec![palette::PAPER, palette::DARK_SQUARE, palette::BLOCKED, palette::UNREACHABLE];
        colours.extend((0..shades).map(|shade| palette.colour(shade)));

        let count = picture.count();
        let mut grid = Self { codes: Pages::new(count.x * count.y)?, count, scale, colours };
        match &picture.map {
            Some(map) => grid.add_map(picture, map)?,
            None => grid.add_blocks(picture)?,
        }
        Ok(grid)
    }

    fn add_map(&mut self, picture: &Picture, map: &Map) -> Result<()> {
        let (scale, progress) = (self.scale, picture.solver.progress());
        let renderer = Renderer::new(map, |cell| match cell {
            Cell::Moves(distance) => scale.map_or(FIRST_SHADE, |scale| scale.code(distance)),
            Cell::Blocked => BLOCKED,
            Cell::Unreachable => UNREACHABLE,
            Cell::Hidden => DARK_SQUARE,
        });
        for (nth, codes) in self.codes.chunks_mut(self.count.x).enumerate() {
            progress.check()?;
            renderer.fold(picture.row(nth), 0..codes.len(), 0, |column, &code| {
                codes[column] = code;
                column + 1
            });
        }
        Ok(())
    }

    fn add_blocks(&mut self, picture: &Picture) -> Result<()> {
        let (board, rect, progress) =
            (picture.solver.board(), picture.rect, picture.solver.progress());
        if !board.has_grid_blocks() {
            for block in board.listed_blocks().filter(|&block| rect.contains(block)) {
                let offset = (block - rect.min).map(|z| z as usize);
                self.codes[picture.row(offset.y) * self.count.x + offset.x] = BLOCKED;
            }
            return Ok(());
        }
        for (nth, codes) in self.codes.chunks_mut(self.count.x).enumerate() {
            progress.check()?;
            for (column, code) in codes.iter_mut().enumerate() {
                *code = if board.is_blocked(picture.square(column, nth)) { BLOCKED } else { PAPER };
            }
        }
        Ok(())
    }

    /// Colours the squares that have nothing to show as a chessboard's, on which a1 is dark.
    pub fn chequer(&mut self, picture: &Picture) {
        let (board, columns) = (picture.solver.board(), self.count.x);
        let flip = if board.rows_run_down() { board.bounds().height() - 1 } else { 0 };
        for (index, code) in self.codes.iter_mut().enumerate() {
            if matches!(*code, PAPER | DARK_SQUARE) {
                let square = picture.square(index % columns, index / columns);
                *code = if (square.x + square.y + flip) % 2 == 0 { DARK_SQUARE } else { PAPER };
            }
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[ColourCode]> {
        self.codes.chunks(self.count.x)
    }

    pub fn has(&self, code: ColourCode) -> bool {
        memchr::memchr(code, &self.codes).is_some()
    }

    pub fn colour(&self, code: ColourCode) -> Rgb {
        self.colours[usize::from(code)]
    }
}
