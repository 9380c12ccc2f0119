//! Whether a title or a comment names a piece, a board or another of the options.

use leapers::Shape;
use leapers::big::AnyPiece;
use leapers::notation::is_file_name;
use leapers::notation::text::shown;

use super::column::{Column, Part};
use super::doubt::{is_piece_name, is_square};
use super::layout::Layout;
use crate::failure::{Result, reject};

/// What may stand between a word such as `start` and its value.
const FILLERS: [&str; 9] = [":", "is", "are", "of", "at", "in", "on", "square", "squares"];

/// Refuses a title or a comment such as `Zebra on 8x8`, where the rows would get a default instead.
pub fn check(line: &[u8], layout: &Layout, given: &[&str]) -> Result<()> {
    let has_column =
        |option| Part::ALL.iter().any(|&part| part.option() == option && layout.has(part));
    let other = |word: &str, is_marked, value: &str| option_set(word, is_marked, value, layout);
    let named = options_named(&String::from_utf8_lossy(line), other);
    if let Some(option) =
        named.into_iter().find(|&option| !given.contains(&option) && !has_column(option))
    {
        reject!(
            "{} seems to say what only a column or {option} can; give {option}, or remove the line",
            shown(line)
        );
    }
    Ok(())
}

/// Those of `--piece` and `--wrap` that a text above a grid seems to set. The grid is the board.
pub fn grid_options(text: &str) -> Vec<&'static str> {
    options_named(text, |word, _, value| sets_wrap(word, value).then_some("--wrap"))
}

/// The options that a text seems to set. For all but `--piece`, `other` judges each word, with
/// whether a mark such as `:` follows it, and its value.
fn options_named(
    text: &str,
    other: impl Fn(&str, bool, &str) -> Option<&'static str>,
) -> Vec<&'static str> {
    let text = spaced(text);
    let words = text.split_whitespace().map(|word| word.trim_end_matches('.'));
    let written: Vec<_> = words.map(|word| word.trim_start_matches('-')).collect();
    let option = |(index, word): (usize, &&str)| {
        let rest = &written[index + 1..];
        let mut values = rest.iter().filter(|word| !FILLERS.contains(&&*word.to_lowercase()));
        let [value, next] = [(); 2].map(|()| values.next().copied().unwrap_or_default());
        let (word, is_marked) = (word.to_lowercase(), rest.first() == Some(&":"));
        match sets_piece(&word, is_marked, [value, next]) {
            true => Some("--piece"),
            false => other(&word, is_marked, &value.to_lowercase()),
        }
    };
    written.iter().enumerate().filter_map(option).collect()
}

fn sets_wrap(word: &str, value: &str) -> bool {
    ["torus", "toroidal", "cylinder", "cylindrical"].contains(&word)
        || word == "wrap" && ["x", "y", "xy"].contains(&value)
}

/// Whether a word names a piece other than the knight, alone or with the two that follow it,
/// perhaps after a mark such as `:`.
fn sets_piece(word: &str, is_marked: bool, [value, next]: [&str; 2]) -> bool {
    let is_other =
        |text: &str| text.parse().is_ok_and(|piece: AnyPiece| piece != AnyPiece::default());
    let is_other_name = |name: &str| is_piece_name(name) && is_other(name);
    let is_leaps = value.contains(',') && is_other(value) || is_other(&format!("{value},{next}"));
    match word {
        "piece" | "leaper" | "betza" => {
            let is_unknown = !value.is_empty() && value.parse::<AnyPiece>().is_err();
            is_leaps || is_other(value) || is_marked && is_unknown
        }
        "move" | "moves" | "leap" | "leaps" => is_marked && (is_leaps || is_other(value)),
        "knight" => value.contains(',') && is_leaps,
        "only" => value.contains(',') && is_square(value),
        _ if word.contains(',') => {
            ["knight", "leaper", "piece"].contains(&&*value.to_lowercase()) && is_other(word)
        }
        _ => {
            let joined = format!("{word} {value}");
            word.split(['-', '_', '+'])
                .chain([word, word.trim_end_matches('s'), &joined])
                .any(is_other_name)
        }
    }
}

/// Any other option that a word sets to other than its default, alone or with its `value`.
fn option_set(word: &str, is_marked: bool, value: &str, layout: &Layout) -> Option<&'static str> {
    let is_other_board =
        |text: &str| text.parse().is_ok_and(|shape: Shape| shape != layout.implied);
    let origin = if layout.implied == Shape::PLANE { "0,0" } else { "a1" };
    // The plane and chess names have no base.
    let has_base = !layout.defaulted.contains(&Part::Board);
    let (option, is_set) = match word {
        "board" | "size" | "side" | "grid" | "n" => {
            ("--board", is_other_board(value) || is_file_name(value, |_| false))
        }
        "chessboard" => ("--board", layout.implied != Shape::CHESS),
        "from" | "start" | "starts" | "starting" | "origin" => {
            ("--from", is_square(value) && value != origin)
        }
        "base" => ("--base", has_base && value == "0"),
        "0-based" | "zero-based" | "0-indexed" | "zero-indexed" => ("--base", has_base),
        "block" | "blocks" | "blocked" | "obstacle" | "obstacles" | "wall" | "walls" => {
            ("--block", is_square(value))
        }
        _ if sets_wrap(word, value) => ("--wrap", true),
        _ if word.contains(char::is_alphabetic) && is_other_board(word) => ("--board", true),
        _ => match Column::named(word) {
            Column::Half(part, _) if part != Part::Target => {
                (part.option(), (is_marked || word.len() > 2) && value.parse::<i64>().is_ok())
            }
            _ => return None,
        },
    };
    is_set.then_some(option)
}

/// A title with blanks between its words, and ` : ` for each mark such as `=`.
/// `(2, 3)` and `8 x 8` become one word each.
fn spaced(title: &str) -> String {
    let title =
        title.replace(" X ", " x ").replace(" by ", " x ").replace('×', "x").replace(", ", ",");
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
