//! Pictures for a terminal or a text file, and maps as CSV.

use std::io::{self, Write};

use anstyle::{RgbColor, Style};
use rustc_hash::FxHashMap;

use super::Picture;
use super::drawn_route::{DrawnRoute, Solution};
use super::palette::{Palette, Rgb, lettering};
use super::renderer::Renderer;
use crate::answer::Values;
use crate::{Cell, Map};

/// The bytes for one square's text: with a 32-bit distance, and with any distance in colour.
const SHORT: usize = 16;
const LONG: usize = 80;

/// The squares rendered at a time, and the bytes gathered for one write. Both stay in the cache.
const STRETCH: usize = 2048;
const GATHERED: usize = 1 << 17;

impl Picture {
    /// Writes the squares between labelled axes: a number, `#` for blocked, `-` for unreachable
    /// or `.` for hidden. With no route to show, `S` is the start and `E` the target.
    /// With `colour`, the numbers are shaded by ANSI codes.
    pub fn write_text(&self, out: &mut impl Write, colour: bool) -> io::Result<()> {
        let range = match (&self.map, &self.route) {
            (Some(map), _) => map.range(),
            (None, route) => route.as_ref().map(|route| (0, route.moves().len() as u64)),
        };
        let digits = range.unwrap_or_default().1.to_string().len();
        let (width, margin) = (self.column_label_width().max(digits) + 1, self.row_label_width());
        let layout = TextLayout { width, margin, palette: colour.then(|| Palette::new(range)) };

        if let Some(title) = self.title.as_ref().filter(|title| !title.is_empty()) {
            writeln!(out, "{title}")?;
        }
        match (&self.map, &self.route) {
            (Some(map), _) if colour || width > SHORT => self.write_map::<LONG>(map, &layout, out),
            (Some(map), _) => self.write_map::<SHORT>(map, &layout, out),
            (None, Some(route)) => self.write_route(route, &layout, out),
            (None, None) => Ok(()),
        }?;
        write!(out, "{:margin$} +", "")?;
        let dashes = "-".repeat(width);
        (0..self.count().x).try_for_each(|_| out.write_all(dashes.as_bytes()))?;
        write!(out, "\n{:margin$}  ", "")?;
        (0..self.count().x).try_for_each(|x| write!(out, "{:>width$}", self.column_label(x)))?;
        match self.route {
            Some(DrawnRoute { solution: Solution::Impossible, .. }) => {
                writeln!(out, "\nno route from S to E")
            }
            _ => writeln!(out),
        }
    }

    fn write_map<const N: usize>(
        &self,
        map: &Map,
        layout: &TextLayout,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let mut printer = Printer::<N, _>::new(map, |cell| Word::new(&layout.render(cell)));
        for nth in 0..map.height() {
            printer.push(&layout.heading(&self.row_label(nth)));
            printer.push_row(self.row(nth), out)?;
            printer.push("\n");
        }
        printer.flush(out)
    }

    fn write_route(
        &self,
        route: &DrawnRoute,
        layout: &TextLayout,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let words: FxHashMap<_, _> = match route.solution {
            Solution::Moves(_) => {
                route.stops().zip((0..).map(|moves| layout.render(Cell::Moves(moves)))).collect()
            }
            _ => [(route.to, "E"), (route.from, "S")]
                .into_iter()
                .map(|(end, letter)| (end, format!("{letter:>0$}", layout.width)))
                .collect(),
        };
        let [blocked, free] = [Cell::Blocked, Cell::Hidden].map(|cell| layout.render(cell));
        for nth in 0..self.count().y {
            out.write_all(layout.heading(&self.row_label(nth)).as_bytes())?;
            for square in (0..self.count().x).map(|column| self.square(column, nth)) {
                let ground = if self.solver.board().is_blocked(square) { &blocked } else { &free };
                out.write_all(words.get(&square).unwrap_or(ground).as_bytes())?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}

/// How the squares of a text picture are written.
struct TextLayout {
    width: usize,
    /// The width of the rows' labels.
    margin: usize,
    palette: Option<Palette>,
}

impl TextLayout {
    fn heading(&self, label: &str) -> String {
        format!("{label:>0$} |", self.margin)
    }

    fn render(&self, cell: Cell) -> String {
        let width = self.width;
        match (cell, &self.palette) {
            (Cell::Moves(distance), Some(palette)) => {
                let style = shaded(palette.colour(distance));
                format!("{style}{distance:>width$}{style:#}")
            }
            (Cell::Moves(distance), None) => format!("{distance:>width$}"),
            (Cell::Unreachable, _) => format!("{:>width$}", "-"),
            (Cell::Blocked, _) => format!("{:>width$}", "#"),
            (Cell::Hidden, _) => format!("{:>width$}", "."),
        }
    }
}

fn shaded(background: Rgb) -> Style {
    let ansi = |[r, g, b]: Rgb| Some(RgbColor(r, g, b).into());
    Style::new().bg_color(ansi(background)).fg_color(ansi(lettering(background)))
}

impl Map {
    /// Writes the rows, least y first, with no header. An unreachable or blocked square is `-1`,
    /// and a hidden one is empty.
    ///
    /// ```
    /// use leapers::{Piece, Shape, Solver, View};
    ///
    /// let mut csv = Vec::new();
    /// let solver = Solver::new(Piece::KNIGHT, Shape::rectangle(3, 3)?);
    /// solver.map((1, 1), View::default())?.write_csv(&mut csv)?;
    /// assert_eq!(csv, b"0,3,2\n3,-1,1\n2,1,4\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        match self.values {
            Values::Short(_) | Values::Narrow(_) => write_csv::<SHORT>(self, out),
            Values::Wide(_) => write_csv::<LONG>(self, out),
        }
    }
}

fn write_csv<const N: usize>(map: &Map, out: &mut impl Write) -> io::Result<()> {
    let mut printer = Printer::<N, _>::new(map, |cell| match cell {
        Cell::Moves(distance) => Word::new(itoa::Buffer::new().format(distance)).with_comma(),
        Cell::Unreachable | Cell::Blocked => Word::new("-1,"),
        Cell::Hidden => Word::new(","),
    });
    for row in 0..map.height() {
        printer.push_row(row, out)?;
        // The last comma makes way for the line's end.
        printer.len -= 1;
        printer.push("\n");
    }
    printer.flush(out)
}

/// A square's text. All have one size, so that copying one takes no branch and no call.
#[derive(Clone, Copy)]
struct Word<const N: usize> {
    bytes: [u8; N],
    len: u8,
}

impl<const N: usize> Word<N> {
    fn new(text: &str) -> Self {
        let mut bytes = [0; N];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        Self { bytes, len: text.len() as u8 }
    }

    fn with_comma(mut self) -> Self {
        self.bytes[usize::from(self.len)] = b',';
        Self { len: self.len + 1, ..self }
    }
}

/// Gathers a map's words for large writes.
struct Printer<'a, const N: usize, F> {
    renderer: Renderer<'a, Word<N>, F>,
    columns: usize,
    buffer: Vec<u8>,
    len: usize,
}

impl<'a, const N: usize, F: Fn(Cell) -> Word<N>> Printer<'a, N, F> {
    fn new(map: &'a Map, render: F) -> Self {
        Self { renderer: Renderer::new(map, render), columns: map.width(), buffer: vec![], len: 0 }
    }

    /// The next `len` bytes of the buffer.
    fn room(buffer: &mut Vec<u8>, start: usize, len: usize) -> &mut [u8] {
        buffer.resize(buffer.len().max(start + len), 0);
        &mut buffer[start..start + len]
    }

    fn push(&mut self, text: &str) {
        Self::room(&mut self.buffer, self.len, text.len()).copy_from_slice(text.as_bytes());
        self.len += text.len();
    }

    /// The row's last word is still in the buffer afterwards.
    fn push_row(&mut self, row: usize, out: &mut impl Write) -> io::Result<()> {
        for first in (0..self.columns).step_by(STRETCH) {
            if self.len >= GATHERED {
                self.flush(out)?;
            }
            let columns = first..self.columns.min(first + STRETCH);
            let room = Self::room(&mut self.buffer, self.len, columns.len() * N);
            self.len += self.renderer.fold(row, columns, 0, |len, word| {
                // There is always room, since no word is longer than `N`.
                if let Some(place) = room[len..].first_chunk_mut() {
                    *place = word.bytes;
                }
                len + usize::from(word.len)
            });
        }
        Ok(())
    }

    fn flush(&mut self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(&self.buffer[..std::mem::take(&mut self.len)])
    }
}
