//! A route's lines. A move that wraps leaves by one edge and enters by the other.

use super::Drawing;
use super::mark::{Mark, Pixel};
use crate::picture::drawn_route::{DrawnMove, DrawnRoute, Passed};
use crate::picture::palette::{PAPER, ROUTE};
use crate::square::Point;
use crate::{Result, Square};

/// A move that circles the board more often would only hatch it, so it is drawn the short way.
const MOST_LAPS: i128 = 4;

/// The radius of a break in the line round a number, in squares.
const BREAK_RADIUS: f32 = 0.3;

/// A place, measured in squares from the top left of the picture.
type Position = Square<f64>;

impl Drawing<'_> {
    pub fn line_width(&self) -> f32 {
        (0.07 * self.layout.style.side).max(self.layout.font / 7.0)
    }

    pub fn add_trail(&mut self, route: &DrawnRoute) -> Result<()> {
        let (graph, progress) = (self.picture.solver.graph(), self.picture.solver.progress());
        let (mut lines, mut passed) = (Vec::new(), Vec::new());
        // Small squares have no room to show what a move passes, and a map's hold its distances.
        let shows_passed = self.layout.style.detailed && self.picture.map.is_none();
        for played in route.moves() {
            progress.check()?;
            let mut bends = vec![Point::default()];
            match played.passed(graph).filter(|_| shows_passed) {
                Some(Passed::Lame(path)) => {
                    // Squares on both sides of a leap are no way to walk, so its line stays straight.
                    let leads_on =
                        |a: &Point, b: &Point| a.x.abs() <= b.x.abs() && a.y.abs() <= b.y.abs();
                    if path.is_sorted_by(leads_on) {
                        bends.extend(path);
                    }
                    passed.extend(path.iter().map(|&offset| played.from + offset));
                }
                Some(Passed::Ride { step, repeats }) => {
                    passed.extend((1..repeats).map(|repeat| played.from + step * repeat));
                }
                None => {}
            }
            bends.push(self.drawn_step(played));
            for ends in bends.windows(2) {
                self.add_pieces(played.from + ends[0], played.from + ends[1], &mut lines);
            }
        }
        // A white edge keeps the line clear of whatever it crosses.
        let needs_edge = self.picture.map.is_some() || graph.board().has_blocks();
        let edge = needs_edge.then(|| (self.line_width() + 2.0 * self.hairline(), PAPER));
        for (width, colour) in edge.into_iter().chain([(self.line_width(), ROUTE)]) {
            self.marks.extend(lines.iter().map(|&[from, to]| Mark::Line {
                from,
                to,
                width,
                colour,
            }));
        }
        for square in passed.into_iter().map(|square| graph.board().wrapped(square)) {
            if self.picture.rect.contains(square) {
                self.add_passed(self.centre(square), self.layout.style.side);
            }
        }
        if self.picture.map.is_some() && self.layout.style.numbers.is_some() {
            let crossed = route.moves().iter().flat_map(DrawnMove::crossed);
            crossed.chain([route.from, route.to]).for_each(|square| self.add_break(square));
        }
        Ok(())
    }

    /// Breaks the line at the centre of a square, so that the square's number can be read.
    fn add_break(&mut self, square: Point) {
        let square = self.picture.solver.board().wrapped(square);
        if self.picture.rect.contains(square) {
            let Square { x: column, y: row } = self.place(square).map(|z| z as usize);
            let colour = self.grid.colour(self.grid.codes[row * self.grid.count.x + column]);
            let radius = BREAK_RADIUS * self.layout.style.side;
            self.marks.push(Mark::Disc { centre: self.centre(square), radius, colour });
        }
    }

    pub fn add_passed(&mut self, centre: Pixel, side: f32) {
        self.marks.push(Mark::Disc { centre, radius: 0.16 * side, colour: ROUTE });
        self.marks.push(Mark::Disc { centre, radius: 0.1 * side, colour: PAPER });
    }

    fn drawn_step(&self, played: &DrawnMove) -> Point {
        let rings = self.picture.solver.board().rings();
        let shortened = |step: i128, ring: Option<i128>| match ring {
            Some(ring) if step.abs() > MOST_LAPS * ring => step % ring,
            _ => step,
        };
        Point::new(shortened(played.step.x, rings.x), shortened(played.step.y, rings.y))
    }

    /// Adds the parts in view of a straight line, whose ends may lie past a wrapping edge.
    fn add_pieces(&self, from: Point, to: Point, lines: &mut Vec<[Pixel; 2]>) {
        let board = self.picture.solver.board();
        let (first, rings) = (board.bounds().min, board.rings());
        // The whole turns that bring some part of the line onto the board.
        let shifts = |from: i128, to: i128, first: i128, ring: Option<i128>| {
            let lap = |z: i128| ring.map_or(0, |ring| (z - first).div_euclid(ring));
            (lap(from.min(to))..=lap(from.max(to))).map(move |lap| lap * ring.unwrap_or(0))
        };
        for x in shifts(from.x, to.x, first.x, rings.x) {
            for y in shifts(from.y, to.y, first.y, rings.y) {
                let [from, to] = [from, to].map(|end| self.place(end - Point::new(x, y)));
                let Some([enter, leave]) = clip(from, to, self.grid.count.map(|z| z as f64)) else {
                    continue;
                };
                let [start, end] = [enter, leave].map(|share| self.at(from + (to - from) * share));
                lines.push([start, end]);
                if leave < 1.0 {
                    lines.extend(self.arrow(start, end));
                }
            }
        }
    }

    /// The end of a line that leaves the picture at `edge`. It sticks out, clear of the last stop.
    fn arrow(&self, from: Pixel, edge: Pixel) -> [[Pixel; 2]; 3] {
        let step = edge - from;
        let ahead = step * (1.0 / step.x.hypot(step.y).max(f32::MIN_POSITIVE));
        let tip = edge + ahead * (0.45 * self.layout.font);
        let back = ahead * (-2.2 * self.line_width());
        let barb = |aside: f32| [tip + back + Pixel::new(-back.y, back.x) * aside, tip];
        [[edge, tip], barb(-0.7), barb(0.7)]
    }
}

/// The shares of the way at which a line enters and leaves the box from 0,0 to `size`.
fn clip(from: Position, to: Position, size: Position) -> Option<[f64; 2]> {
    let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
    for (from, step, size) in [(from.x, to.x - from.x, size.x), (from.y, to.y - from.y, size.y)] {
        // No centre lies on an edge, so a line along this axis gives infinities, and never a NaN.
        let (low, high) = (-from / step, (size - from) / step);
        (enter, leave) = (enter.max(low.min(high)), leave.min(low.max(high)));
    }
    (enter < leave).then_some([enter, leave])
}
