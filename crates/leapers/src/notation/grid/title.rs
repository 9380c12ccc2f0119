//! What one line looks like by itself, before anything is known of the rows: prose, or a size.

use super::marks::character;
use crate::Shape;
use crate::notation::passed_over;

/// The bytes of a line in which a word is looked for, and the squares of a row that are compared.
pub const HEAD: usize = 200;

/// What a line says of the grid's size.
#[derive(Clone, Copy)]
pub enum Size {
    Width(i64),
    Height(i64),
    /// Both sides, in either order.
    Sides(i64, i64),
}

impl Size {
    pub fn fits(self, Shape { width, height }: Shape) -> bool {
        match self {
            Self::Width(side) => side == width,
            Self::Height(side) => side == height,
            Self::Sides(one, other) => [(width, height), (height, width)].contains(&(one, other)),
        }
    }
}

/// The beginning of a line, as text.
pub fn head(line: &[u8]) -> String {
    String::from_utf8_lossy(&line[..line.len().min(HEAD)]).into_owned()
}

/// Whether a line looks like a title or like labels.
pub fn is_prose(line: &[u8]) -> bool {
    let text = head(line);
    // The last word of a long line may have been cut short.
    let whole = text.trim_end_matches(char::is_alphabetic);
    let mut words = whole.split(|c: char| !c.is_alphabetic());
    let is_remark = text.strip_prefix("# ").is_some_and(|rest| {
        rest.starts_with(|c: char| c.is_ascii_alphabetic()) && rest.contains([',', ';'])
    });
    words.any(|word| has_word(word) && character(word.as_bytes()).is_none())
        || has_date(&text)
        || is_rule(&text)
        || is_tag(&text)
        || is_remark
}

/// The size in a line such as `8`, `5 4` or `5x4`, perhaps after `# `, as NumPy writes a header.
pub fn size(line: &[u8]) -> Option<Size> {
    let text = head(line.strip_prefix(b"# ").unwrap_or(line));
    let parts = text.split(|c: char| c.is_whitespace() || ",;xX×\"".contains(c));
    let side = |text: &str| text.parse().ok().filter(|_| !text.starts_with(['0', '-', '+']));
    let sides: Vec<_> = parts.filter(|text| !text.is_empty()).map(side).collect::<Option<_>>()?;
    match sides[..] {
        _ if line.len() > HEAD => None,
        [height] => Some(Size::Height(height)),
        [one, other] => Some(Size::Sides(one, other)),
        _ => None,
    }
}

/// Whether the text holds a word. X is a mark, and must not make a word of a slip beside it.
pub fn has_word(text: &str) -> bool {
    passed_over::has_word(&text.replace(['X', 'x'], "#"))
}

/// Whether the text holds a date such as `2026-01-05` or `5/1/2026`.
pub fn has_date(text: &str) -> bool {
    let is_date = |date: &str| {
        let lengths = date.split(['-', '/', '.']).map(|part| part.trim_start_matches('0').len());
        (8..=10).contains(&date.len())
            && matches!(Vec::from_iter(lengths)[..], [4, 1..=2, 1..=2] | [1..=2, 1..=2, 4])
    };
    text.split(|c: char| !c.is_ascii_digit() && !"-/.".contains(c)).any(is_date)
}

/// Whether the text is the line under a title.
pub fn is_rule(text: &str) -> bool {
    text.trim().len() > 2 && text.trim().chars().all(|c| "=-".contains(c))
}

/// Whether the text is a letter and a digit, such as `Q1`.
pub fn is_tag(text: &str) -> bool {
    matches!(text.trim().as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b'1'..=b'9'])
}

/// The words on both sides of each `=` in a title, without quotes.
pub fn beside_equals(title: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || ",;:()'\"=".contains(c);
    title.match_indices('=').flat_map(move |(at, _)| {
        let before = title[..at].trim_end_matches(is_gap).rsplit(is_gap).next();
        before.into_iter().chain(title[at..].trim_start_matches(is_gap).split(is_gap).next())
    })
}
