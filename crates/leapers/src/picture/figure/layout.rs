//! How large the squares are, and how much room the title, axes and legend take round them.

use super::legend::{self, Contents, Key};
use super::mark::{DIGIT, ems};
use super::style::{DETAILED_SIDE, SMALLEST_FONT, Style};
use crate::error::refuse;
use crate::picture::{Picture, Size};
use crate::{Result, Square};

/// With no size given, the squares fill about this many pixels, and none is larger than that.
const USUAL_PLOT: usize = 1200;
const LARGEST_SQUARE: usize = 56;

/// An image that is smaller than this either way round has no axes, legend or title of its own.
const THUMBNAIL: Square<usize> = Square::new(240, 120);

/// The lengths from here on are in ems of the labels' font.
pub const MARGIN: f32 = 1.0;
pub const TITLE_SIZE: f32 = 1.15;
pub const LINE: f32 = 1.7;
pub const AXIS: f32 = 1.9;
/// From the squares to the colour bar's labels.
pub const BAR: f32 = 3.0;
/// A small board's image is widened to this for a long title or legend.
const TEXT_WIDTH: f32 = 38.0;
/// A thinner strip is stretched across to this.
const THINNEST_PLOT: f32 = 3.0;

const MOST_TITLE_LINES: usize = 3;

pub struct Layout {
    pub style: Style,
    pub font: f32,
    pub is_thumbnail: bool,
    pub has_bar: bool,
    pub title: Vec<String>,
    /// The legend, line by line.
    pub keys: Vec<Vec<Key>>,
    /// The whole image.
    pub size: Square<usize>,
    /// The top left of the squares, and their size.
    pub corner: Square<usize>,
    pub plot: Square<usize>,
}

impl Layout {
    pub fn new(picture: &Picture, contents: &Contents) -> Result<Self> {
        let (count, heading) = (picture.count(), picture.title.clone());
        let longest = count.x.max(count.y);
        let Some(size) = picture.size else {
            let plot = match USUAL_PLOT / longest {
                // A route alone has no use for a pixel a square.
                0 if picture.map.is_none() && !picture.solver.board().has_grid_blocks() => {
                    USUAL_PLOT
                }
                side => side.clamp(1, LARGEST_SQUARE) * longest,
            };
            let font = (plot as f32 / 80.0).max(14.0).round();
            let heading = heading.unwrap_or_else(|| picture.description());
            let draft =
                Draft { picture, contents, heading, font, is_thumbnail: false, width: f32::MAX };
            return Ok(draft.with_plot(plot));
        };
        let (long, short) = (size.most.x.max(size.most.y), size.most.x.min(size.most.y));
        let is_thumbnail = long < THUMBNAIL.x || short < THUMBNAIL.y;
        let heading = heading.or_else(|| (!is_thumbnail).then(|| picture.description()));
        let font = (long as f32 / 50.0).min(short as f32 / 24.0).max(SMALLEST_FONT + 1.0).round();
        let (heading, width) = (heading.unwrap_or_default(), size.most.x as f32);
        Draft { picture, contents, heading, font, is_thumbnail, width }.fitted(size)
    }
}

/// What is settled before the size of the squares is.
struct Draft<'a> {
    picture: &'a Picture,
    contents: &'a Contents,
    heading: String,
    font: f32,
    is_thumbnail: bool,
    /// The widest that the image may be.
    width: f32,
}

impl Draft<'_> {
    /// The layout with the largest squares that fit.
    fn fitted(&self, size: Size) -> Result<Layout> {
        let fits = |layout: &Layout| layout.size.x <= size.most.x && layout.size.y <= size.most.y;
        let plots: Vec<_> = (1..=size.most.x.max(size.most.y)).collect();
        let plot = plots.partition_point(|&plot| fits(&self.with_plot(plot)));
        // Squares that can be told apart should all be the same size.
        let longest = self.picture.count().x.max(self.picture.count().y);
        let even = if plot as f32 >= DETAILED_SIDE * longest as f32 { plot % longest } else { 0 };
        let layouts = [plot - even, plot].map(|plot| self.with_plot(plot.max(1)));
        let Some(layout) = layouts.into_iter().find(fits) else {
            refuse!(Invalid, "the title and the labels leave no room for the board at this size");
        };
        let image = size.around(layout.size);
        let corner = layout.corner + (image - layout.size).map(|spare| spare / 2);
        Ok(Layout { size: image, corner, ..layout })
    }

    /// The layout in which the longer side of the board has so many pixels.
    fn with_plot(&self, pixels: usize) -> Layout {
        let Self { picture, contents, font, is_thumbnail, .. } = *self;
        let side = pixels as f32 / picture.count().x.max(picture.count().y) as f32;
        let style = Style::new(picture, contents.greatest, contents.lattice.is_some(), side);
        let thinnest = if side < DETAILED_SIDE { THINNEST_PLOT * font } else { 0.0 };
        let plot =
            picture.count().map(|n| (n as f32 * side).max(thinnest.min(pixels as f32)).round());
        let has_bar = contents.scale.is_some() && style.numbers.is_none() && !is_thumbnail;
        let keys = if is_thumbnail { Vec::new() } else { legend::keys(picture, contents, style) };

        let margin = if is_thumbnail { 2.0 } else { MARGIN * font };
        let (mut left, mut right, mut below) = (0.0, 0.0, 0.0);
        if !is_thumbnail {
            // The labels of the first and last columns may stick out sideways.
            let overhang = (DIGIT * font * picture.column_label_width() as f32 - side) / 2.0;
            left = (font * (0.7 + DIGIT * picture.row_label_width() as f32)).max(overhang);
            (right, below) = (overhang.max(0.0), AXIS * font);
        }
        if has_bar {
            right =
                right.max(font * (BAR + DIGIT * contents.greatest.to_string().len().max(3) as f32));
            below = below.max(legend::bar_height(plot.y, font) - plot.y + font);
        }
        let board_width = left + plot.x + right;
        let text_ems = (TITLE_SIZE * ems(&self.heading)).max(keys.iter().map(Key::ems).sum());
        let text_width =
            (text_ems.min(TEXT_WIDTH) * font + 1.0).min(self.width - 2.0 * margin - 1.0);
        let width = board_width.max(text_width);
        let title = wrap(&self.heading, width / (TITLE_SIZE * font));
        let keys = legend::lines(keys, width / font);
        let above = if title.is_empty() { 0.0 } else { font * (LINE * title.len() as f32 + 0.5) };
        let height = above + plot.y + below + font * LINE * keys.len() as f32;

        let corner = Square::new(margin + left + (width - board_width) / 2.0, margin + above);
        let size = Square::new(width, height).map(|z| (z + 2.0 * margin).ceil());
        let [size, corner, plot] = [size, corner, plot].map(|pair| pair.map(|z| z as usize));
        Layout { style, font, is_thumbnail, has_bar, title, keys, size, corner, plot }
    }
}

/// Breaks a title into lines of at most `width` ems, at a colon or a space where it can.
fn wrap(title: &str, width: f32) -> Vec<String> {
    let (mut lines, mut rest) = (Vec::new(), title);
    while !rest.is_empty() && lines.len() < MOST_TITLE_LINES {
        let is_last = lines.len() + 1 == MOST_TITLE_LINES;
        let mut used = if is_last { ems("…") } else { 0.0 };
        let overflow = rest.char_indices().find(|&(at, c)| {
            used += ems(&rest[at..at + c.len_utf8()]);
            used > width && at > 0
        });
        let end = overflow.map_or(rest.len(), |(at, _)| {
            let colon = rest[..at].rfind(": ").filter(|&colon| colon > at / 2);
            colon.map(|colon| colon + 1).or(rest[..at].rfind(' ')).unwrap_or(at)
        });
        let ellipsis = if is_last && overflow.is_some() { "…" } else { "" };
        lines.push(format!("{}{ellipsis}", &rest[..end]));
        rest = rest[end..].trim_start();
    }
    lines
}
