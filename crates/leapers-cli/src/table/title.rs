//! Whether a title or a comment names a piece, a board or another of the options.

use leapers::Shape;
use leapers::big::AnyPiece;
use leapers::notation::is_file_name;
use leapers::notation::text::shown;

use super::column::{Column, Part};
use super::doubt::{is_piece_name, is_square};
use super::layout::Layout;
use crate::failure::{Result, reject};

/// Refuses a title or a comment such as `Zebra on 8x8`, where the rows would get a default instead.
pub fn check(line: &[u8], layout: &Layout, given: &[&str]) -> Result<()> {
    let text = spaced(&String::from_utf8_lossy(line));
    let words = text.split_whitespace().map(|word| word.trim_end_matches('.'));
    let words: Vec<_> = words.map(|word| word.trim_start_matches('-')).collect();
    for (index, word) in words.iter().enumerate() {
        let rest = &words[index + 1..];
        let value = rest
            .iter()
            .copied()
            .find(|&word| ![":", "is", "of"].contains(&word))
            .unwrap_or_default();
        let Some(option) = option_set(word, rest.first() == Some(&":"), value, layout) else {
            continue;
        };
        let has_column = Part::ALL.iter().any(|&part| part.option() == option && layout.has(part));
        if !given.contains(&option) && !has_column {
            reject!(
                "{} seems to say what only a column or {option} can; give {option}, or remove the line",
                shown(line)
            );
        }
    }
    Ok(())
}

/// The option that a word sets to other than its default, alone or with the `value` that follows
/// it, perhaps after a mark such as `:`.
fn option_set(word: &str, is_marked: bool, value: &str, layout: &Layout) -> Option<&'static str> {
    let is_other_piece =
        |text: &str| text.parse().is_ok_and(|piece: AnyPiece| piece != AnyPiece::default());
    let is_other_board =
        |text: &str| text.parse().is_ok_and(|shape: Shape| shape != layout.implied);
    let is_leaps = |text: &str| text.contains(',') && is_other_piece(text);
    let origin = if layout.implied == Shape::PLANE { "0,0" } else { "a1" };
    // The plane and chess names have no base.
    let has_base = !layout.defaulted.contains(&Part::Board);
    let (option, is_set) = match word {
        "piece" | "leaper" | "knight" => {
            let is_other = is_marked
                && word != "knight"
                && !["", "knight", "n", "1,2", "2,1"].contains(&value);
            ("--piece", is_other || is_leaps(value))
        }
        "move" | "moves" | "leap" | "leaps" => ("--piece", is_marked && is_leaps(value)),
        "board" | "size" | "side" | "grid" | "n" => {
            ("--board", is_other_board(value) || is_file_name(value, |_| false))
        }
        "chessboard" => ("--board", layout.implied != Shape::CHESS),
        "from" | "start" | "origin" => ("--from", is_square(value) && value != origin),
        "base" => ("--base", has_base && value == "0"),
        "0-based" | "zero-based" | "0-indexed" | "zero-indexed" => ("--base", has_base),
        "block" | "blocks" | "blocked" | "obstacle" | "obstacles" => ("--block", is_square(value)),
        "wrap" => ("--wrap", ["x", "y", "xy"].contains(&value)),
        "torus" | "toroidal" | "cylinder" | "cylindrical" => ("--wrap", true),
        _ if word.contains(',') => {
            ("--piece", matches!(value, "knight" | "leaper" | "piece") && is_leaps(word))
        }
        _ if word.contains(char::is_alphabetic) && is_other_board(word) => ("--board", true),
        _ => match Column::named(word) {
            Column::Half(part, _) if part != Part::Target => {
                (part.option(), (is_marked || word.len() > 2) && value.parse::<i64>().is_ok())
            }
            _ => {
                let mut names =
                    word.split(['-', '_', '+']).chain([word, word.trim_end_matches('s')]);
                ("--piece", names.any(|name| is_piece_name(name) && is_other_piece(name)))
            }
        },
    };
    is_set.then_some(option)
}

/// A title in lower case with blanks between its words, and ` : ` for each mark such as `=`.
/// `(2, 3)` and `8 x 8` become one word each.
fn spaced(title: &str) -> String {
    let title = title.to_lowercase().replace(" by ", " x ").replace('×', "x").replace(", ", ",");
    let mut chars: Vec<char> = Vec::new();
    for part in title.split(" x ") {
        let joint = if chars.last().is_some_and(char::is_ascii_digit) { 'x' } else { ' ' };
        chars.extend([joint].into_iter().chain(part.chars()));
    }
    let is_digit = |index: usize| chars.get(index).is_some_and(|&c| c.is_ascii_digit() || c == '-');
    let mut text = String::new();
    for (index, &c) in chars.iter().enumerate() {
        match c {
            ',' if is_digit(index.wrapping_sub(1)) && is_digit(index + 1) => text.push(c),
            ',' | ';' | '\t' | ':' | '=' => text.push_str(" : "),
            '-' | '_' | '+' | '.' => text.push(c),
            _ => text.push(if c.is_alphanumeric() { c } else { ' ' }),
        }
    }
    text
}
