//! Whether a title or a comment names a piece, a board or another of the options.

use leapers::Shape;
use leapers::big::AnyPiece;
use leapers::notation::is_file_name;
use leapers::notation::text::shown;

use super::column::{Column, ENDLESS, Part, plain, speaks_of_blocks, speaks_of_wrapping};
use super::doubt::{is_piece_name, is_square};
use super::layout::Layout;
use crate::failure::{Result, reject};

/// What may stand between a word such as `start` and its value.
const FILLERS: [&str; 11] =
    [":", "is", "are", "the", "of", "at", "in", "on", "with", "square", "squares"];

/// What a title may call the queries.
const MOVES: [&str; 6] = ["distances", "moves", "queries", "routes", "paths", "trips"];

/// What the rows get where no option is given.
struct Defaults {
    board: Shape,
    /// Whether squares count from 1.
    has_base: bool,
    /// Whether every row has the same board, and it has a first corner.
    has_corner: bool,
}

/// A word of a title in small letters, with its neighbours.
struct Word<'a> {
    text: String,
    before: String,
    /// Whether a mark such as `:` follows it.
    is_marked: bool,
    /// The next two words that are no fillers, as they are written.
    values: [&'a str; 2],
}

/// Refuses a title or a comment such as `Zebra on 8x8`, where the rows would get a default instead.
pub fn check(line: &[u8], layout: &Layout, given: &[&str]) -> Result<()> {
    let has_column =
        |option| Part::ALL.iter().any(|&part| part.option() == option && layout.has(part));
    // The plane and chess names have no base.
    let has_base = !layout.defaulted.contains(&Part::Board);
    let has_corner = given.contains(&"--board");
    let defaults = Defaults { board: layout.implied, has_base, has_corner };
    let mut options = options_named(&String::from_utf8_lossy(line), &defaults).into_iter();
    if let Some(option) = options.find(|&option| !given.contains(&option) && !has_column(option)) {
        let means = if Part::ALL.map(Part::option).contains(&option) { "a column or " } else { "" };
        reject!(
            "{} seems to say what only {means}{option} can; give {option}, or remove the line",
            shown(line)
        );
    }
    Ok(())
}

/// The options that a text seems to set.
fn options_named(text: &str, defaults: &Defaults) -> Vec<&'static str> {
    let text = spaced(text);
    let words = text.split_whitespace().map(|word| word.trim_end_matches('.'));
    let written: Vec<_> = words.map(|word| word.trim_start_matches('-')).collect();
    let is_endless = written.iter().any(|word| ENDLESS.contains(&&*word.to_lowercase()));
    let is_about_moves = written.iter().any(|word| MOVES.contains(&&*word.to_lowercase()));
    let option = |index: usize| {
        let (earlier, rest) = (&written[..index], &written[index + 1..]);
        let mut values = rest.iter().filter(|word| !FILLERS.contains(&&*word.to_lowercase()));
        let word = Word {
            text: written[index].to_lowercase(),
            before: earlier.last().map(|word| word.to_lowercase()).unwrap_or_default(),
            is_marked: rest.first() == Some(&":"),
            values: [(); 2].map(|()| values.next().copied().unwrap_or_default()),
        };
        match sets_piece(&word) || is_notation(written[index], &word, is_about_moves) {
            true => Some("--piece"),
            false if sets_base(&word, defaults) => Some("--base"),
            false => option_set(&word, defaults.board, is_endless),
        }
    };
    (0..written.len()).filter_map(option).collect()
}

fn is_other(piece: &str) -> bool {
    piece.parse().is_ok_and(|piece: AnyPiece| piece != AnyPiece::default())
}

/// Whether a word such as `NC` or `2,3` is a piece, and stands where the name of one would.
fn is_notation(written: &str, word: &Word, is_about_moves: bool) -> bool {
    let is_alone = word.before.is_empty()
        && word.values[0].is_empty()
        && (written.len() == 2 || written.contains(','));
    let is_placed =
        is_about_moves && ["for", "of"].contains(&&*word.before) || MOVES.contains(&word.values[0]);
    // Not Q1, an article, or a number in groups.
    let is_vague = match written.contains(',') {
        true => written.len() > 4,
        false => written == "A" || is_square(written),
    };
    (is_alone || is_placed) && !is_vague && is_other(written)
}

/// Whether a word says that squares count from 0: `0-based`, `counted from 0`, `origin 0,0`.
fn sets_base(word: &Word, defaults: &Defaults) -> bool {
    let value = word.values[0].to_lowercase();
    let is_zero =
        |text: &str| ["0", "zero"].contains(&text.split(['.', '-']).next().unwrap_or(text));
    let begins = |text: &str, stems: &[&str]| stems.iter().any(|stem| text.starts_with(stem));
    let says_so = |first: &str, second: &str| {
        is_zero(first) && begins(second, &["base", "index", "origin"])
            || begins(
                first,
                &[
                    "base", "index", "origin", "from", "start", "begin", "numbered", "coord",
                    "squares",
                ],
            ) && is_zero(second)
    };
    let is_corner = |word: &str| {
        ["origin", "corner", "left", "from", "start"].iter().any(|end| word.ends_with(end))
    };
    defaults.has_base
        && (says_so(&word.text, &value)
            || word.text.split_once(['-', '_']).is_some_and(|(one, two)| says_so(one, two)))
        || defaults.has_corner
            && (is_corner(&word.text) && value == "0,0" || word.text == "0,0" && is_corner(&value))
}

/// Whether a word names a piece other than the knight, alone or with the two that follow it,
/// perhaps after a mark such as `:`.
fn sets_piece(word: &Word) -> bool {
    let (word, is_marked, [value, next]) = (&*word.text, word.is_marked, word.values);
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
fn option_set(word: &Word, board: Shape, is_endless: bool) -> Option<&'static str> {
    let Word { text, before, is_marked, values } = word;
    let (word, value) = (text.as_str(), &*values[0].to_lowercase());
    let is_other_board = |text: &str| text.parse().is_ok_and(|shape: Shape| shape != board);
    let origin = if board == Shape::PLANE { "0,0" } else { "a1" };
    let is_denied = ["no", "not", "without"].contains(&before.as_str())
        || ["no", "none", "false", "off", "flat"].contains(&value);
    let (option, is_set) = match word {
        _ if ENDLESS.contains(&word) => ("--board", board != Shape::PLANE),
        _ if word == "chessboard" || word == "chess" && value == "board" => {
            ("--board", !is_endless && board != Shape::CHESS)
        }
        "size" if ["sample", "batch", "file", "font", "class", "test"].contains(&&**before) => {
            return None;
        }
        "board" | "size" | "side" | "grid" | "n" => {
            ("--board", is_other_board(value) || is_file_name(value, |_| false))
        }
        "from" | "start" | "starts" | "starting" | "origin" => {
            // As in `from Q1 2026`.
            let is_dated = values[1].len() == 4 && values[1].parse::<u16>().is_ok();
            ("--from", is_square(value) && value != origin && !is_dated)
        }
        _ if speaks_of_blocks(word) => ("--block", is_square(value)),
        "periodic" => (
            "--wrap",
            !is_denied
                && (value.is_empty()
                    || ["bound", "board", "edge", "grid"]
                        .iter()
                        .any(|stem| value.starts_with(stem))),
        ),
        _ if speaks_of_wrapping(&plain(word)) => ("--wrap", !is_denied && value != "up"),
        _ if word.contains(char::is_alphabetic) && is_other_board(word) => ("--board", true),
        _ => match Column::named(word) {
            Column::Half(part, _) if part != Part::Target => {
                (part.option(), (*is_marked || word.len() > 2) && value.parse::<i64>().is_ok())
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
