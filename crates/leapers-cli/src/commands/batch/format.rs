//! The forms of a batch's answers.

use std::io::Write;

use leapers::Shape;
use leapers::big::BigInt;

use crate::args::BatchFormat;
use crate::output::csv_cell;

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

impl BatchFormat {
    pub fn header(self) -> &'static str {
        match self {
            Self::Csv => "line,a,b,board,from_x,from_y,to_x,to_y,distance,piece\n",
            Self::Text | Self::Jsonl => "",
        }
    }

    /// The row that stands for a bad one under `--keep-going`.
    pub fn bad_row(self, line: u64, message: &str) -> String {
        match self {
            Self::Text => "\n".into(),
            Self::Csv => format!("{line},,,,,,,,,\n"),
            Self::Jsonl => {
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

/// The text round a row's target and distance, which most rows share with the row before.
#[derive(Default)]
pub struct Frame {
    before: Vec<u8>,
    after: Vec<u8>,
}

impl Form {
    /// Sets the frame for a piece, a board (`None` for a grid) and a start.
    pub fn frame<T: Number>(
        &self,
        piece: Echo<T>,
        shape: Option<Shape>,
        start: [T; 2],
        frame: &mut Frame,
    ) {
        let Frame { before, after } = frame;
        before.clear();
        after.clear();
        after.extend_from_slice(self.piece.as_bytes());
        match piece {
            Echo::Leaps(leaps) => {
                pair(self.leaps, &leaps, before);
                pair([self.brackets[0], ","], &leaps, after);
                after.extend_from_slice(self.brackets[1].as_bytes());
            }
            Echo::Text(text) => {
                before.extend(
                    self.leaps.iter().flat_map(|label| label.bytes().chain(self.no_leap.bytes())),
                );
                after.extend_from_slice((self.quote)(text).as_bytes());
            }
        }
        after.extend_from_slice(self.end.as_bytes());
        before.extend_from_slice(self.board.as_bytes());
        match shape.map(|shape| (shape, shape.size())) {
            None => before.extend_from_slice(b"grid"),
            Some((_, Some((width, height)))) => pair(["", "x"], &[width, height], before),
            // Writing to a vector cannot fail.
            Some((shape, None)) => _ = write!(before, "{shape}"),
        }
        pair(self.start, &start, before);
    }

    #[inline(always)]
    pub fn row<T: Number>(
        &self,
        line: u64,
        frame: &Frame,
        target: [T; 2],
        distance: Option<T>,
        text: &mut Vec<u8>,
    ) {
        text.extend_from_slice(self.line.as_bytes());
        (line as i64).put(text);
        text.extend_from_slice(&frame.before);
        pair(self.target, &target, text);
        text.extend_from_slice(self.distance.as_bytes());
        match distance {
            Some(moves) => moves.put(text),
            None => text.extend_from_slice(self.no_route.as_bytes()),
        }
        text.extend_from_slice(&frame.after);
    }
}

#[inline(always)]
fn pair<T: Number>(labels: [&str; 2], values: &[T; 2], text: &mut Vec<u8>) {
    text.extend_from_slice(labels[0].as_bytes());
    values[0].put(text);
    text.extend_from_slice(labels[1].as_bytes());
    values[1].put(text);
}

pub trait Number {
    /// Appends the number in decimal.
    fn put(&self, text: &mut Vec<u8>);
}

impl Number for &BigInt {
    fn put(&self, text: &mut Vec<u8>) {
        // Writing to a vector cannot fail.
        _ = match i128::try_from(*self) {
            Ok(small) => text.write_all(itoa::Buffer::new().format(small).as_bytes()),
            Err(_) => write!(text, "{self}"),
        };
    }
}

impl Number for i64 {
    /// Every copy has a fixed length, and the excess is cut off, so that no branch depends on the
    /// sign or on the exact number of digits.
    #[inline(always)]
    fn put(&self, text: &mut Vec<u8>) {
        const WORD: u64 = 100_000_000;
        let (size, start) = (self.unsigned_abs(), text.len());
        text.extend_from_slice(&[b'-'; 32]);
        let (room, mut len) = (&mut text[start..][..32], usize::from(*self < 0));
        let mut append = |value: u64, is_first: bool| {
            let digits = eight_digits(value);
            let zeros = if is_first { (digits | 1 << 56).trailing_zeros() / 8 } else { 0 };
            let word = (digits | u64::from_le_bytes([b'0'; 8])) >> (8 * zeros);
            room[len..len + 8].copy_from_slice(&word.to_le_bytes());
            len += 8 - zeros as usize;
        };
        if size < WORD {
            append(size, true);
        } else {
            if size < WORD * WORD {
                append(size / WORD, true);
            } else {
                append(size / (WORD * WORD), true);
                append(size / WORD % WORD, false);
            }
            append(size % WORD, false);
        }
        text.truncate(start + len);
    }
}

/// The digits of a value below 10^8, one a byte and the first lowest.
#[inline(always)]
fn eight_digits(value: u64) -> u64 {
    // Split into fours, pairs and digits. Each product and shift divides by 100 or 10 exactly.
    let fours = (value / 10_000) | (value % 10_000) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007f_0000_007f;
    let pairs = hundreds | (fours - 100 * hundreds) << 16;
    let tens = ((pairs * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | (pairs - 10 * tens) << 8
}

#[cfg(test)]
mod tests {
    use super::Number;

    #[test]
    fn numbers_are_written_as_the_standard_library_writes_them() {
        let mut rng = fastrand::Rng::with_seed(1);
        let random = (0..20_000).map(|_| rng.i64(..) >> rng.u32(..64));
        let powers = (0..19).flat_map(|n| [10_i64.pow(n) - 1, 10_i64.pow(n), -10_i64.pow(n)]);
        for number in random.chain(powers).chain([i64::MIN, i64::MAX]).chain(0..10_000) {
            let mut text = b"x".to_vec();
            number.put(&mut text);
            assert_eq!(text, format!("x{number}").as_bytes());
        }
    }
}
