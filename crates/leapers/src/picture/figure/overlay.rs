//! The marks over the squares: gaps, the starts and the targets, and numbers.

use super::Drawing;
use super::legend::{self, MOST_ENDS_ENLARGED};
use super::mark::{Anchor, Mark, Pixel};
use crate::picture::drawn_route::{DrawnMove, DrawnRoute, Solution};
use crate::picture::palette::{self, PAPER, ROUTE, START, TARGET, lettering};
use crate::picture::squares::{BLOCKED, UNREACHABLE};
use crate::{Cell, Result, Square};

/// The radius of a numbered stop, in squares.
const STOP: f32 = 0.38;

/// Gaps between more squares than this would veil a field's pattern.
const FEW_SQUARES: u64 = 32 * 32;

impl Drawing<'_> {
    pub fn add_overlay(&mut self) -> Result<()> {
        let (picture, style) = (self.picture, self.layout.style);
        let is_few = picture.rect.area() <= FEW_SQUARES;
        if style.numbers.is_some() || style.detailed && (is_few || self.grid.has(BLOCKED)) {
            self.add_gaps();
        }
        if let Some(route) = &picture.route {
            self.add_trail(route)?;
            self.add_stops(route);
        }
        // The ends stay large enough to find, however small the squares are.
        let share = if self.has_hollow_ends() { 0.46 } else { STOP };
        let radius = |ends: &[_]| {
            let is_crowded = style.numbers.is_some() || ends.len() > MOST_ENDS_ENLARGED;
            (share * style.side).max(if is_crowded { 0.0 } else { 0.4 * self.layout.font })
        };
        let [starts, targets] = picture.ends();
        let (start_radius, target_radius) = (radius(starts), radius(targets));
        for target in legend::marked(picture, targets, style) {
            self.add_target(self.centre(target), target_radius);
        }
        for start in legend::marked(picture, starts, style) {
            self.add_start(self.centre(start), start_radius);
        }
        self.add_square_contents();
        Ok(())
    }

    /// Thin lines between the squares, so that those of one colour do not merge.
    fn add_gaps(&mut self) {
        let ([min, max], count) = (self.corners(), self.grid.count);
        let width = (self.layout.style.side / 40.0).round().max(1.0);
        let edge =
            |x: usize, y: usize| self.at(Square::new(x as f64, y as f64)).map(|z| z - width / 2.0);
        let upright = (1..count.x).map(|x| edge(x, 0).x).map(|x| [x, min.y, x + width, max.y]);
        let level = (1..count.y).map(|y| edge(0, y).y).map(|y| [min.x, y, max.x, y + width]);
        let gaps: Vec<_> = upright.chain(level).collect();
        self.marks.extend(gaps.into_iter().map(|[left, top, right, bottom]| Mark::Box {
            min: Pixel::new(left, top),
            max: Pixel::new(right, bottom),
            colour: PAPER,
        }));
    }

    fn add_stops(&mut self, route: &DrawnRoute) {
        let (style, on_map) = (self.layout.style, self.picture.map.is_some());
        let dot = (0.3 * style.side).max(1.3 * self.line_width());
        let radius = if style.numbers.is_some() { STOP * style.side } else { dot };
        // Stops that would run together are left to the line.
        let stands_apart =
            |played: &&DrawnMove| played.step.length() as f32 * style.side >= 2.5 * radius;
        let moves = route.moves().iter().skip(1).filter(stands_apart);
        for stop in moves.map(|played| played.from).filter(|&stop| self.picture.rect.contains(stop))
        {
            let centre = self.centre(stop);
            if on_map {
                self.marks.push(Mark::Disc { centre, radius: 1.15 * radius, colour: PAPER });
            }
            self.marks.push(Mark::Disc { centre, radius, colour: ROUTE });
        }
    }

    /// On a numbered map the marks of the ends are hollow, so that the square's own colour shows.
    fn has_hollow_ends(&self) -> bool {
        self.picture.map.is_some() && self.layout.style.numbers.is_some()
    }

    pub fn add_start(&mut self, centre: Pixel, radius: f32) {
        let width = (0.2 * radius).max(1.5 * self.hairline());
        if self.has_hollow_ends() {
            let radius = radius - width / 2.0;
            self.marks.push(Mark::Ring { centre, radius, width: 2.0 * width, colour: PAPER });
            self.marks.push(Mark::Ring { centre, radius, width, colour: START });
        } else {
            self.marks.push(Mark::Disc { centre, radius: radius + self.hairline(), colour: PAPER });
            self.marks.push(Mark::Disc { centre, radius, colour: START });
        }
    }

    pub fn add_target(&mut self, centre: Pixel, radius: f32) {
        let thin = self.hairline();
        if self.has_hollow_ends() {
            let width = (0.2 * radius).max(1.5 * thin).round();
            let corners = |reach: f32| [-reach, reach].map(|z| centre + Pixel::new(z, z));
            let ([min, max], [inner_min, inner_max]) =
                (corners(radius - width), corners(radius - width - thin));
            self.marks.extend(Mark::frame(inner_min, inner_max, width + 2.0 * thin, PAPER));
            self.marks.extend(Mark::frame(min, max, width, TARGET));
        } else {
            self.marks.push(Mark::square(centre, radius + thin, PAPER));
            self.marks.push(Mark::square(centre, radius, TARGET));
        }
    }

    /// Numbers, and the signs that tell the other squares apart without their colour.
    fn add_square_contents(&mut self) {
        let (picture, grid) = (self.picture, self.grid);
        let Some(size) = self.layout.style.numbers else { return };
        let stops: Vec<_> = match &picture.route {
            Some(route @ DrawnRoute { solution: Solution::Moves(_), .. }) => {
                route.stops().collect()
            }
            _ => Vec::new(),
        };
        let number =
            |centre, colour, moves: u64| Mark::text(centre, size, Anchor::Middle, colour, moves);
        let Some(map) = &picture.map else {
            for (moves, &stop) in (0..).zip(&stops) {
                self.marks.push(number(self.centre(stop), PAPER, moves));
            }
            return;
        };
        let between = stops.get(1..stops.len().saturating_sub(1)).unwrap_or_default();
        for (index, &code) in grid.codes.iter().enumerate() {
            let square = picture.square(index % grid.count.x, index / grid.count.x);
            let centre = self.centre(square);
            let ground = if between.contains(&square) { ROUTE } else { grid.colour(code) };
            self.marks.extend(match (map.cell(picture.rect.index(square)), code) {
                (Cell::Moves(moves), _) => Some(number(centre, lettering(ground), moves)),
                (_, BLOCKED) => {
                    Some(Mark::text(centre, size, Anchor::Middle, palette::DARK_SQUARE, '×'))
                }
                (_, UNREACHABLE) => {
                    Some(Mark::text(centre, size, Anchor::Middle, palette::BLOCKED, '–'))
                }
                _ => None,
            });
        }
    }
}
