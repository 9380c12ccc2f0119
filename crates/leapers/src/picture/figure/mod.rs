//! An image as its squares and the marks round and over them, which PNG and SVG both draw.

mod layout;
mod legend;
mod margins;
mod mark;
mod overlay;
mod style;
mod trail;

pub use mark::{Mark, Pixel, Text};
pub use style::MOST_SHAPES;

use super::Picture;
use super::squares::{ColourGrid, PAPER, Plot};
use crate::square::Point;
use crate::{Result, Square};
use layout::Layout;
use legend::Contents;

/// Lengths are in pixels. The squares are drawn first, then the marks in order.
pub struct Figure {
    pub size: Square<usize>,
    /// The top left of the squares.
    pub corner: Square<usize>,
    pub plot: Plot,
    pub marks: Vec<Mark>,
}

impl Figure {
    pub fn new(picture: &Picture) -> Result<Self> {
        let mut grid = ColourGrid::new(picture)?;
        let contents = Contents::new(picture, &grid);
        let layout = Layout::new(picture, &contents)?;
        let Layout { size, corner, plot, style, .. } = layout;
        // Numbers, or a pattern of parity, read better without another pattern among them.
        let is_busy = style.numbers.is_some() || picture.view().parity.is_some();
        if style.detailed && (picture.map.is_none() || !is_busy) {
            grid.chequer(picture);
        }
        let mut drawing = Drawing { picture, grid: &grid, layout: &layout, marks: Vec::new() };
        drawing.add_margins();
        drawing.add_overlay()?;
        let marks = drawing.marks;
        let plot = Plot::new(grid, plot, contents.lattice.filter(|_| style.spread));
        Ok(Self { size, corner, plot, marks })
    }

    /// The squares as shapes: a box for each run of one colour in a row.
    pub fn squares_as_boxes(&self) -> impl Iterator<Item = Mark> {
        let Plot { grid, size, .. } = &self.plot;
        let edge = move |x: usize, y: usize| {
            let offset = Square::new(x * size.x / grid.count.x, y * size.y / grid.count.y);
            (self.corner + offset).map(|z| z as f32)
        };
        grid.rows().enumerate().flat_map(move |(y, codes)| {
            let runs = codes.chunk_by(PartialEq::eq).scan(0, |x, run| {
                *x += run.len();
                Some((*x - run.len(), *x, run[0]))
            });
            runs.filter(|&(.., code)| code != PAPER).map(move |(left, right, code)| Mark::Box {
                min: edge(left, y),
                max: edge(right, y + 1),
                colour: grid.colour(code),
            })
        })
    }
}

/// A figure while its marks are being added.
struct Drawing<'a> {
    picture: &'a Picture,
    grid: &'a ColourGrid,
    layout: &'a Layout,
    marks: Vec<Mark>,
}

impl Drawing<'_> {
    /// The pixel of a place that is measured in squares from the top left.
    fn at(&self, place: Square<f64>) -> Pixel {
        let (Layout { corner, plot, .. }, count) = (self.layout, self.grid.count);
        let x = corner.x as f64 + place.x * plot.x as f64 / count.x as f64;
        let y = corner.y as f64 + place.y * plot.y as f64 / count.y as f64;
        Pixel::new(x as f32, y as f32)
    }

    /// A square's centre, measured in squares from the top left. It may be out of view.
    fn place(&self, square: Point) -> Square<f64> {
        let rect = self.picture.rect;
        let runs_down = self.picture.solver.board().rows_run_down();
        let down = if runs_down { square.y - rect.min.y } else { rect.max.y - square.y };
        Square::new(square.x - rect.min.x, down).map(|z| z as f64 + 0.5)
    }

    fn centre(&self, square: Point) -> Pixel {
        self.at(self.place(square))
    }

    /// The top left and the bottom right of the squares.
    fn corners(&self) -> [Pixel; 2] {
        let Layout { corner, plot, .. } = *self.layout;
        [corner, corner + plot].map(|corner| corner.map(|z| z as f32))
    }

    /// The width of frames and ticks.
    fn hairline(&self) -> f32 {
        (self.layout.font / 16.0).round()
    }
}

/// Whether the top, bottom, left and right of a picture are edges at which the board wraps.
fn joined_edges(picture: &Picture) -> [bool; 4] {
    let (board, rect) = (picture.solver.board(), picture.rect);
    let (bounds, wrap) = (board.bounds(), board.wrap());
    let mut rows = [rect.max.y == bounds.max.y, rect.min.y == bounds.min.y];
    if board.rows_run_down() {
        rows.reverse();
    }
    let columns = [rect.min.x == bounds.min.x, rect.max.x == bounds.max.x];
    [wrap.y() && rows[0], wrap.y() && rows[1], wrap.x() && columns[0], wrap.x() && columns[1]]
}
