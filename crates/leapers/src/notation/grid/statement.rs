//! What a line above a grid says of its size or of its marks.

use super::legend::{Alphabet, Key, mark};
use crate::error::{quoted, refuse};
use crate::{Result, Shape};

/// No size is written in more bytes.
const LONGEST: usize = 50;

/// The sides in a line such as `8`, `5 4` or `5x4`.
pub fn size(line: &[u8]) -> Option<Vec<i64>> {
    let line = str::from_utf8(line).ok().filter(|line| line.len() < LONGEST)?;
    let sides = line.split(|c: char| c.is_whitespace() || ",;xX×\"".contains(c));
    let side = |text: &str| text.parse().ok().filter(|_| !text.starts_with(['0', '-', '+']));
    let sides: Vec<_> = sides.filter(|text| !text.is_empty()).map(side).collect::<Option<_>>()?;
    matches!(sides.len(), 1 | 2).then_some(sides)
}

/// Checks the grid against any size in these lines, which come with their numbers.
pub fn check_size(lines: &[(u64, String)], shape: Shape) -> Result<()> {
    let Shape { width, height } = shape;
    let is_wrong = |sides: Vec<i64>| match sides[..] {
        [side] => side != height,
        _ => sides != [width, height] && sides != [height, width],
    };
    for (number, text) in lines {
        let line = text.to_lowercase().replace('×', "x").replace(" x ", "x");
        let words: Vec<_> =
            line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let crossed = words.iter().copied().filter(|word| word.trim_matches('x').contains('x'));
        let number_at = |index: usize| words.get(index)?.parse::<i64>().ok();
        let misnames = |index: usize| {
            let side = match words[index] {
                "width" | "columns" | "cols" => width,
                "height" | "rows" => height,
                _ => return false,
            };
            // The side may stand before its name, and `rows 1-5` gives none.
            number_at(index + 1)
                .is_some_and(|after| after != side && !line.contains(&format!("{after}-")))
                && number_at(index.wrapping_sub(1)) != Some(side)
        };
        if (0..words.len()).any(misnames)
            || crossed.chain([&*line]).filter_map(|text| size(text.as_bytes())).any(is_wrong)
        {
            refuse!(
                Invalid,
                "line {number}: {} is not a row, and not the size of the grid, {shape}",
                quoted(text.trim())
            );
        }
    }
    Ok(())
}

/// Refuses a title such as `1 = free, 0 = wall`, by which the marks may not mean the usual.
pub fn check_marks(lines: &[(u64, String)], key: Key) -> Result<()> {
    for (number, text) in lines {
        if key.legend.wall.is_none() && redefines_marks(text, key) {
            refuse!(
                Invalid,
                "line {number}: {} seems to give the marks another meaning than {}{}",
                quoted(text.trim()),
                key.describe(),
                key.legend.offer_walls("to settle it,")
            );
        }
    }
    Ok(())
}

fn redefines_marks(title: &str, key: Key) -> bool {
    let title = title.to_lowercase().replace('=', " is ");
    let words = title.split(|c: char| c.is_whitespace() || ",;:()'\"/".contains(c));
    let words: Vec<_> = words.filter(|word| !["", "a", "an", "the"].contains(word)).collect();
    let words = match &words[..] {
        ["#", rest @ ..] if rest.first() != Some(&"is") => rest,
        all => all,
    };
    let usual = |word: &&str| match *word {
        "x" => None,
        "zero" | "zeros" => key.blocks("0"),
        "ones" => key.blocks("1"),
        word => key.blocks(mark(word.trim_end_matches(|c| c == '.' && word != ".").as_bytes())?),
    };
    let is_link = |three: &&[&str]| ["is", "are", "means", "marks", "for"].contains(&three[1]);
    let links = words.windows(3).filter(is_link);
    let links = links.flat_map(|three| [(three[0], three[2]), (three[2], three[0])]);
    let mut pairs: Vec<_> =
        links.filter_map(|(one, other)| Some((usual(&one)?, blocks(&other)))).collect();
    // With no link, as in `1 free, 0 wall`, they pair up in order.
    let marks: Vec<_> = words.iter().filter_map(usual).collect();
    let meanings: Vec<_> = words.iter().filter_map(blocks).map(Some).collect();
    if marks.len() == meanings.len() && (marks.len() > 1 || words.first().and_then(usual).is_some())
    {
        pairs.extend(marks.into_iter().zip(meanings));
    }
    // Either digit may be the wall, so `0 = water, 1 = land` is not passed over.
    let is_unknown = pairs.len() > 1 && pairs.iter().all(|(_, said)| said.is_none());
    is_unknown && key.alphabet == Alphabet::Digits
        || pairs.iter().any(|&(usual, said)| said == Some(!usual))
}

/// Whether a word means a blocked square, if it means one that is blocked or free.
fn blocks(word: &&str) -> Option<bool> {
    const FREE: [&str; 8] =
        ["free", "open", "empty", "path", "floor", "passable", "walkable", "passage"];
    const BLOCKED: [&str; 6] = ["wall", "block", "blocked", "obstacle", "closed", "impassable"];
    let word = word.trim_end_matches(['.', 's']);
    (FREE.contains(&word) || BLOCKED.contains(&word)).then(|| BLOCKED.contains(&word))
}
