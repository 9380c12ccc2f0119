//! The forms of a batch's answers.

use leapers::Shape;

use crate::args::BatchFormat;
use crate::output::csv_cell;
use crate::print::{Buffer, Number};

/// What stands before each value of a row, and for a value that is absent.
pub struct Form {
    line: &'static str,
    leaps: [&'static str; 2],
    board: &'static str,
    start: [&'static str; 2],
    target: [&'static str; 2],
    distance: &'static str,
    piece: &'static str,
    /// What encloses the leaps there.
    brackets: [&'static str; 2],
    end: &'static str,
    no_leap: &'static str,
    no_route: &'static str,
    quote: fn(&str) -> String,
}

pub const CSV: Form = Form {
    line: "",
    leaps: [",", ","],
    board: ",",
    start: [",", ","],
    target: [",", ","],
    distance: ",",
    piece: ",",
    brackets: ["\"", "\""],
    end: "\n",
    no_leap: "",
    no_route: "-1",
    quote: csv_cell,
};

pub const JSONL: Form = Form {
    line: r#"{"line":"#,
    leaps: [r#","a":"#, r#","b":"#],
    board: r#","board":""#,
    start: [r#"","from_x":"#, r#","from_y":"#],
    target: [r#","to_x":"#, r#","to_y":"#],
    distance: r#","distance":"#,
    piece: r#","piece":"#,
    brackets: ["[", "]"],
    end: "}\n",
    no_leap: "null",
    no_route: "null",
    quote: |text| serde_json::Value::from(text).to_string(),
};

/// How a run writes its rows.
#[derive(Clone, Copy)]
pub struct Style {
    pub format: BatchFormat,
    /// Whether a row may have a piece that is no leaper, so that all rows end with the piece.
    pub shows_piece: bool,
}

impl Style {
    pub fn header(self) -> String {
        let piece = if self.shows_piece { ",piece" } else { "" };
        match self.format {
            BatchFormat::Csv => format!("line,a,b,board,from_x,from_y,to_x,to_y,distance{piece}\n"),
            BatchFormat::Text | BatchFormat::Jsonl => String::new(),
        }
    }

    /// The row that stands for a bad one under `--keep-going`.
    pub fn bad_row(self, line: u64, message: &str) -> String {
        match self.format {
            BatchFormat::Text => "\n".into(),
            BatchFormat::Csv => {
                format!("{line}{}\n", ",".repeat(self.header().matches(',').count()))
            }
            BatchFormat::Jsonl => {
                format!(
                    "{}\n",
                    serde_json::json!({ "line": line, "distance": null, "error": message })
                )
            }
        }
    }
}

/// A piece as it is echoed: its two leaps, or else its text.
pub enum Echo<'a, T> {
    Leaps([T; 2]),
    Text(&'a str),
}

/// The text round a row's squares and distance, which most rows share with the row before.
pub struct Frame {
    shows_piece: bool,
    before: Buffer,
    after: Buffer,
}

impl Frame {
    pub fn new(style: Style) -> Self {
        Self { shows_piece: style.shows_piece, before: Buffer::default(), after: Buffer::default() }
    }
}

impl Form {
    /// Sets the frame for a piece and a board (`None` for a grid).
    pub fn frame<T: Number>(&self, piece: Echo<T>, shape: Option<Shape>, frame: &mut Frame) {
        let Frame { shows_piece, before, after } = frame;
        before.clear();
        after.clear();
        after.push(self.piece);
        match piece {
            Echo::Leaps(leaps) => {
                pair(self.leaps, &leaps, before);
                pair([self.brackets[0], ","], &leaps, after);
                after.push(self.brackets[1]);
            }
            Echo::Text(text) => {
                before.push(&self.leaps.map(|label| [label, self.no_leap].concat()).concat());
                after.push(&(self.quote)(text));
            }
        }
        if !*shows_piece {
            after.clear();
        }
        after.push(self.end);
        before.push(self.board);
        match shape.map(|shape| (shape, shape.size())) {
            None => before.push("grid"),
            Some((_, Some((width, height)))) => pair(["", "x"], &[width, height], before),
            Some((shape, None)) => before.push(&shape.to_string()),
        }
    }

    #[inline(always)]
    pub fn row<T: Number>(
        &self,
        line: impl Number,
        frame: &Frame,
        [start, target]: [[T; 2]; 2],
        distance: Option<T>,
        text: &mut Buffer,
    ) {
        text.push(self.line);
        line.put(text);
        text.copy(&frame.before);
        pair(self.start, &start, text);
        pair(self.target, &target, text);
        text.push(self.distance);
        match distance {
            Some(moves) => moves.put(text),
            None => text.push(self.no_route),
        }
        text.copy(&frame.after);
    }
}

#[inline(always)]
fn pair<T: Number>(labels: [&str; 2], values: &[T; 2], text: &mut Buffer) {
    text.push(labels[0]);
    values[0].put(text);
    text.push(labels[1]);
    values[1].put(text);
}
