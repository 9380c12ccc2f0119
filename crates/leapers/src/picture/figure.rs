//! The layout of an image: title, squares, axes and legend, as marks that PNG and SVG both draw.

use super::palette::{INK, PAPER, Palette, Rgb, lettering};
use super::{Picture, check_sides};
use crate::square::Point;
use crate::{Cell, Result, limits};

const BLOCKED: Rgb = [0x14, 0x14, 0x14];
const UNREACHABLE: Rgb = [0xc8, 0xc4, 0xc0];
const DARK_SQUARE: Rgb = [0xec, 0xea, 0xe6];
const ACCENT: Rgb = [0xe8, 0x3a, 0x30];

/// Squares are sized to fill about this many pixels, within the bounds of one and `LARGEST_SQUARE`.
const PLOT: usize = 1200;
const LARGEST_SQUARE: usize = 56;
const SMALLEST_FONT: f32 = 9.0;

/// The advance of a digit in DejaVu Sans, in ems; letters average a little less.
const ADVANCE: f32 = 0.64;

pub type At = (f32, f32);

#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

pub enum Mark {
    Box {
        at: At,
        size: At,
        colour: Rgb,
    },
    Line {
        from: At,
        to: At,
        width: f32,
        colour: Rgb,
    },
    /// A ring of this line width; as wide as its diameter, it is a disc.
    Ring {
        centre: At,
        radius: f32,
        width: f32,
        colour: Rgb,
    },
    /// `at` is on the baseline.
    Text {
        at: At,
        size: f32,
        anchor: Anchor,
        colour: Rgb,
        text: String,
    },
}

/// Lengths are in pixels. The squares are drawn first, then the marks in order.
pub struct Figure<'a> {
    picture: &'a Picture,
    palette: Palette,
    pub size: (usize, usize),
    /// The top left of the squares, their number each way, and the side of one.
    pub corner: (usize, usize),
    pub squares: (usize, usize),
    pub side: usize,
    pub marks: Vec<Mark>,
    font: f32,
}

impl<'a> Figure<'a> {
    pub fn new(picture: &'a Picture) -> Result<Self> {
        let map = &picture.map;
        check_sides(map.rect, limits::PICTURE_SIDE, "the map is too big to draw")?;
        let squares = (map.width(), map.height());
        let side = (PLOT / squares.0.max(squares.1)).clamp(1, LARGEST_SQUARE);
        let font = ((squares.0.max(squares.1) * side) as f32 / 56.0).max(14.0).round();
        let widest_label = picture.row_label(0).len().max(picture.row_label(squares.1 - 1).len());
        let corner =
            ((font * (2.0 + ADVANCE * widest_label as f32)) as usize, (3.5 * font) as usize);
        let palette = Palette::new(map.range());
        let mut figure =
            Self { picture, palette, size: (0, 0), corner, squares, side, marks: Vec::new(), font };
        figure.add_path();
        figure.add_numbers();
        figure.add_axes();
        figure.add_legend();
        figure.text(
            (corner.0 as f32, 1.7 * font),
            1.15 * font,
            Anchor::Start,
            INK,
            picture.title(),
        );
        Ok(figure)
    }

    /// The colour of a square, counted from the top left.
    pub fn colour(&self, column: usize, nth: usize) -> Rgb {
        let row = self.picture.row(nth);
        match self.picture.map.cell(row * self.squares.0 + column) {
            Cell::Blocked => BLOCKED,
            Cell::Unreachable => UNREACHABLE,
            Cell::Moves(distance) if self.picture.path.is_empty() => self.palette.colour(distance),
            _ if self.side >= 8
                && !self.picture.path.is_empty()
                && (column + self.squares.1 - nth) % 2 == 1 =>
            {
                DARK_SQUARE
            }
            _ => PAPER,
        }
    }

    fn centre(&self, p: Point) -> At {
        let offset = (p - self.picture.map.rect.min).map(|z| z as usize);
        let along =
            |start: usize, index: usize| start as f32 + (index as f32 + 0.5) * self.side as f32;
        (along(self.corner.0, offset.x), along(self.corner.1, self.picture.row(offset.y)))
    }

    /// The left, top, right and bottom of the squares.
    fn frame(&self) -> [f32; 4] {
        let (left, top) = self.corner;
        [left, top, left + self.squares.0 * self.side, top + self.squares.1 * self.side]
            .map(|z| z as f32)
    }

    /// Adds text centred on `y`, and grows the image to hold it.
    fn text(&mut self, (x, y): At, size: f32, anchor: Anchor, colour: Rgb, text: String) {
        let width = ADVANCE * size * text.chars().count() as f32;
        let right = x + width * [1.0, 0.5, 0.0][anchor as usize];
        self.size = (
            self.size.0.max((right + self.font) as usize),
            self.size.1.max((y + 1.5 * self.font) as usize),
        );
        self.marks.push(Mark::Text { at: (x, y + 0.36 * size), size, anchor, colour, text });
    }

    fn outline(&mut self, [left, top, right, bottom]: [f32; 4]) {
        let (thin, wide, tall) = ((self.font / 16.0).round(), right - left, bottom - top);
        let boxes = [
            ((left - thin, top - thin), (wide + 2.0 * thin, thin)),
            ((left - thin, bottom), (wide + 2.0 * thin, thin)),
            ((left - thin, top), (thin, tall)),
            ((right, top), (thin, tall)),
        ];
        self.marks.extend(boxes.map(|(at, size)| Mark::Box { at, size, colour: INK }));
    }

    /// A route's lines and stops, and a ring round the start.
    fn add_path(&mut self) {
        let (side, path) = (self.side as f32, &self.picture.path);
        let stops: Vec<_> = path.iter().map(|&p| self.centre(p)).collect();
        for (number, leap) in (0..).zip(stops.windows(2)) {
            let (width, colour) = ((0.07 * side).max(self.font / 7.0), self.palette.colour(number));
            self.marks.push(Mark::Line { from: leap[0], to: leap[1], width, colour });
        }
        for (number, centre) in (0..).zip(stops).filter(|_| self.side >= 4) {
            self.marks.push(Mark::Ring {
                centre,
                radius: 0.21 * side,
                width: 0.42 * side,
                colour: self.palette.colour(number),
            });
        }
        let (centre, radius) =
            (self.centre(self.picture.map.starts[0]), (0.44 * side).max(0.35 * self.font));
        let width = (0.07 * side).max(self.font / 8.0);
        self.marks.push(Mark::Ring { centre, radius, width: 1.8 * width, colour: PAPER });
        self.marks.push(Mark::Ring { centre, radius, width, colour: ACCENT });
    }

    fn add_numbers(&mut self) {
        let (map, side) = (&self.picture.map, self.side as f32);
        let size =
            (0.46 * side).min(0.76 * side / (ADVANCE * self.palette.most.to_string().len() as f32));
        if size < SMALLEST_FONT {
            return;
        }
        for (index, p) in map.rect.points_from(0).enumerate() {
            if let Cell::Moves(distance) = map.cell(index) {
                let colour = lettering(self.palette.colour(distance));
                self.text(self.centre(p), size, Anchor::Middle, colour, distance.to_string());
            }
        }
    }

    fn add_axes(&mut self) {
        let (picture, font, min) = (self.picture, self.font, self.picture.map.rect.min);
        let frame @ [left, _, _, bottom] = self.frame();
        self.outline(frame);
        let widest =
            picture.column_label(0).len().max(picture.column_label(self.squares.0 - 1).len());
        let (thin, tick, side) = ((font / 16.0).round(), (0.35 * font).round(), self.side as f32);
        for column in
            ticks(min.x, self.squares.0 as i128, font * (ADVANCE * widest as f32 + 1.2) / side)
        {
            let (x, _) = self.centre(min + Point::new(column, 0));
            self.marks.push(Mark::Box {
                at: ((x - thin / 2.0).round(), bottom),
                size: (thin, tick),
                colour: INK,
            });
            self.text(
                (x, bottom + 1.2 * font),
                font,
                Anchor::Middle,
                INK,
                picture.column_label(column as usize),
            );
        }
        for row in ticks(
            min.y,
            self.squares.1 as i128,
            font * if side >= 1.5 * font { 1.0 } else { 3.0 } / side,
        ) {
            let (_, y) = self.centre(min + Point::new(0, row));
            self.marks.push(Mark::Box {
                at: (left - tick, (y - thin / 2.0).round()),
                size: (tick, thin),
                colour: INK,
            });
            self.text(
                (left - 0.7 * font, y),
                font,
                Anchor::End,
                INK,
                picture.row_label(row as usize),
            );
        }
    }

    fn add_legend(&mut self) {
        let ([_, top, right, bottom], font) = (self.frame(), self.font);
        let (left, wide) = (right + 2.0 * font, (1.3 * font).round());
        let label = left + wide + 0.5 * font;
        self.text((left, top + 0.5 * font), font, Anchor::Start, INK, "moves".into());
        let (top, tall) =
            (top + (1.8 * font).round(), (0.55 * (bottom - top)).max(9.0 * font).round());
        let Palette { least, most, .. } = self.palette;
        let (count, bands) = (i128::from(most - least) + 1, (most - least + 1).min(128));
        for band in 0..bands {
            let edge = |band: u64| (top + tall * (1.0 - band as f32 / bands as f32)).round();
            let distance =
                least + (i128::from(band) * (count - 1) / i128::from(bands - 1).max(1)) as u64;
            let colour = self.palette.colour(distance);
            self.marks.push(Mark::Box {
                at: (left, edge(band + 1)),
                size: (wide, edge(band) - edge(band + 1)),
                colour,
            });
        }
        self.outline([left, top, left + wide, top + tall]);
        for step in ticks(least.into(), count, 1.7 * font * count as f32 / tall) {
            let y = top + tall * (1.0 - (step as f32 + 0.5) / count as f32);
            self.text((label, y), font, Anchor::Start, INK, (i128::from(least) + step).to_string());
        }

        let mut y = top + tall + 2.0 * font;
        self.marks.push(Mark::Ring {
            centre: (left + wide / 2.0, y),
            radius: 0.4 * wide,
            width: font / 7.0,
            colour: ACCENT,
        });
        self.text((label, y), font, Anchor::Start, INK, "start".into());
        for (cell, colour, name) in
            [(Cell::Blocked, BLOCKED, "blocked"), (Cell::Unreachable, UNREACHABLE, "unreachable")]
        {
            if self.picture.map.rows().flatten().any(|other| other == cell) {
                y += 2.0 * font;
                self.marks.push(Mark::Box {
                    at: (left, (y - wide / 2.0).round()),
                    size: (wide, wide),
                    colour,
                });
                self.text((label, y), font, Anchor::Start, INK, name.into());
            }
        }
        self.size.1 = self.size.1.max((bottom + 2.7 * font) as usize);
    }
}

/// Which of `count` values from `first` on get a label: round ones, at least `gap` apart.
fn ticks(first: i128, count: i128, gap: f32) -> impl Iterator<Item = i128> {
    let round = (0..20).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i128.pow(power)));
    let step = round.into_iter().find(|&step| step as f32 >= gap).unwrap_or(count);
    let offset = Some((-first).rem_euclid(step)).filter(|&offset| offset < count).unwrap_or(0);
    (0..).map(move |i| offset + i * step).take_while(move |&index| index < count)
}
