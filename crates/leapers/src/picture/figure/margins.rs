//! The marks round the squares: frame, title, axes, colour bar and legend.

use super::layout::{AXIS, BAR, LINE, TITLE_SIZE};
use super::legend::{self, GAP, Key, SYMBOL, Symbol};
use super::mark::{Anchor, DIGIT, Mark, Pixel};
use super::{Drawing, joined_edges};
use crate::Square;
use crate::picture::palette::{self, INK};
use crate::picture::squares::{FIRST_SHADE, Scale};

impl Drawing<'_> {
    pub fn add_margins(&mut self) {
        self.add_title();
        self.add_frame();
        if !self.layout.is_thumbnail {
            self.add_axes();
        }
        if let Some(scale) = self.grid.scale.filter(|_| self.layout.has_bar) {
            self.add_bar(scale);
        }
        self.add_keys();
    }

    fn label(&mut self, at: Pixel, anchor: Anchor, words: impl ToString) {
        self.marks.push(Mark::text(at, self.layout.font, anchor, INK, words));
    }

    /// The x on which a line of text is centred: over the squares, as far as the image lets it.
    fn middle(&self, width: f32) -> f32 {
        let ([min, max], room) = (self.corners(), (width + self.layout.font) / 2.0);
        let image = self.layout.size.x as f32;
        ((min.x + max.x) / 2.0).max(room.min(image / 2.0)).min((image - room).max(image / 2.0))
    }

    fn add_title(&mut self) {
        let (font, top) = (self.layout.font, self.corners()[0].y);
        for (lines_below, line) in self.layout.title.iter().rev().enumerate() {
            let size = TITLE_SIZE * font;
            let x = self.middle(size * super::mark::ems(line));
            let y = top - font * (LINE * (lines_below as f32 + 0.5) + 0.6);
            self.marks.push(Mark::text(Pixel::new(x, y), size, Anchor::Middle, INK, line));
        }
    }

    fn add_frame(&mut self) {
        let [min, max] = self.corners();
        let solid = Mark::frame(min, max, self.hairline(), INK);
        let thick = Mark::frame(min, max, 2.0 * self.hairline(), INK);
        for ((solid, thick), is_joined) in
            solid.into_iter().zip(thick).zip(joined_edges(self.picture))
        {
            match thick {
                Mark::Box { min, max, .. } if is_joined => self.add_dashes(min, max),
                _ => self.marks.push(solid),
            }
        }
    }

    /// Fills a thin box with dashes, one at each end.
    fn add_dashes(&mut self, min: Pixel, max: Pixel) {
        let size = max - min;
        let along = if size.x > size.y { Pixel::new(size.x, 0.0) } else { Pixel::new(0.0, size.y) };
        let dashes = (size.x.max(size.y) / (0.8 * self.layout.font)).round().max(2.0) as usize;
        let step = along * (1.0 / (2 * dashes - 1) as f32);
        for start in (0..dashes).map(|dash| min + step * (2 * dash) as f32) {
            self.marks.push(Mark::Box {
                min: start,
                max: start + step + size - along,
                colour: INK,
            });
        }
    }

    fn add_axes(&mut self) {
        let (picture, font, [min, max]) = (self.picture, self.layout.font, self.corners());
        let (count, thin) = (self.grid.count, self.hairline());
        let side = Pixel::new((max - min).x / count.x as f32, (max - min).y / count.y as f32);
        let tick = if self.layout.style.detailed { 0.0 } else { 0.35 * font };

        let label = font * DIGIT * picture.column_label_width() as f32;
        let gap = if side.x >= label + 0.5 * font { 1.0 } else { (label + 3.0 * font) / side.x };
        for column in ticks(picture.rect.min.x, count.x as i128, gap) {
            let x = self.at(Square::new(column as f64 + 0.5, 0.0)).x - thin / 2.0;
            if tick > 0.0 {
                let (min, max) = (Pixel::new(x, max.y), Pixel::new(x + thin, max.y + tick));
                self.marks.push(Mark::Box { min, max, colour: INK });
            }
            let at = Pixel::new(x + thin / 2.0, max.y + 1.1 * font);
            self.label(at, Anchor::Middle, picture.column_label(column as usize));
        }
        let gap = if side.y >= 1.2 * font { 1.0 } else { 5.0 * font / side.y };
        for row in ticks(picture.rect.min.y, count.y as i128, gap) {
            let nth = picture.row(row as usize);
            let y = self.at(Square::new(0.0, nth as f64 + 0.5)).y - thin / 2.0;
            if tick > 0.0 {
                let (min, max) = (Pixel::new(min.x - tick, y), Pixel::new(min.x, y + thin));
                self.marks.push(Mark::Box { min, max, colour: INK });
            }
            let at = Pixel::new(min.x - 0.6 * font, y + thin / 2.0);
            self.label(at, Anchor::End, picture.row_label(nth));
        }
    }

    fn add_bar(&mut self, scale: Scale) {
        let (font, [min, max]) = (self.layout.font, self.corners());
        let (left, right) = (max.x + (BAR - 1.6) * font, max.x + (BAR - 0.5) * font);
        self.label(Pixel::new(left, min.y + 0.4 * font), Anchor::Start, "moves");
        let top = (min.y + LINE * font).round();
        let bottom = (min.y + legend::bar_height(max.y - min.y, font)).round();
        let height_at = |share: f32| bottom - (bottom - top) * share;
        for shade in 0..scale.shades() {
            let share = |shade: u64| (shade * scale.per_shade()) as f32 / scale.count() as f32;
            // Each band runs on under the next, so that no seam shows when an SVG is scaled.
            let (low, high) = (share(shade), share(shade + 2).min(1.0));
            let (min, max) = (Pixel::new(left, height_at(high)), Pixel::new(right, height_at(low)));
            let colour = self.grid.colour(FIRST_SHADE + shade as u8);
            self.marks.push(Mark::Box { min, max, colour });
        }
        let (min, max) = (Pixel::new(left.round(), top), Pixel::new(right.round(), bottom));
        self.marks.extend(Mark::frame(min, max, self.hairline(), INK));
        let (first, count) = (scale.least / scale.step, scale.count());
        let each = (bottom - top) / count as f32;
        let gap = if each >= 1.3 * font { 1.0 } else { 2.5 * font / each };
        for rank in ticks(first.into(), count.into(), gap) {
            let at = Pixel::new(right + 0.5 * font, height_at((rank as f32 + 0.5) / count as f32));
            self.label(at, Anchor::Start, scale.least + rank as u64 * scale.step);
        }
    }

    fn add_keys(&mut self) {
        let (layout, font, [min, max]) = (self.layout, self.layout.font, self.corners());
        let bar = if layout.has_bar { legend::bar_height(max.y - min.y, font) + font } else { 0.0 };
        let top = (max.y + AXIS * font).max(min.y + bar);
        for (lines_above, line) in layout.keys.iter().enumerate() {
            let width = font * (line.iter().map(Key::ems).sum::<f32>() - GAP);
            let y = top + font * LINE * (lines_above as f32 + 0.65);
            let mut at = Pixel::new(self.middle(width) - width / 2.0, y);
            for key in line {
                let indent = key.symbol.map_or(0.0, |_| SYMBOL * font);
                if let Some(symbol) = key.symbol {
                    self.add_symbol(symbol, at + Pixel::new(0.55 * font, 0.0), 1.1 * font);
                }
                self.label(at + Pixel::new(indent, 0.0), Anchor::Start, &key.words);
                at.x += key.ems() * font;
            }
        }
    }

    fn add_symbol(&mut self, symbol: Symbol, centre: Pixel, side: f32) {
        let (centre, half) = (centre.map(f32::round), (side / 2.0).round());
        let colour = match symbol {
            Symbol::Start => return self.add_start(centre, half),
            Symbol::Target => return self.add_target(centre, half),
            Symbol::Passed => return self.add_passed(centre, 2.0 * side),
            Symbol::JoinedEdge => {
                let reach = Pixel::new(half, self.hairline());
                return self.add_dashes(centre - reach, centre + reach);
            }
            Symbol::Blocked => palette::BLOCKED,
            Symbol::Unreachable => palette::UNREACHABLE,
            Symbol::Hidden => palette::DARK_SQUARE,
        };
        self.marks.push(Mark::square(centre, half, palette::BLOCKED));
        self.marks.push(Mark::square(centre, half - self.hairline(), colour));
    }
}

/// Which of `count` values from `first` on get a label: round ones, at least `gap` apart.
fn ticks(first: i128, count: i128, gap: f32) -> impl Iterator<Item = i128> {
    let mut round = (0..20).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i128.pow(power)));
    let step = round.find(|&step| step as f32 >= gap).unwrap_or(count);
    let offset = Some((-first).rem_euclid(step)).filter(|&offset| offset < count).unwrap_or(0);
    (0..).map(move |i| offset + i * step).take_while(move |&index| index < count)
}
