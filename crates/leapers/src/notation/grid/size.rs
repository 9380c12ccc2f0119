//! The size that a line above a grid gives.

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
pub fn check(lines: &[(u64, String)], shape: Shape) -> Result<()> {
    let Shape { width, height } = shape;
    let is_wrong = |sides: Vec<i64>| match sides[..] {
        [side] => side != width && side != height,
        _ => sides != [width, height] && sides != [height, width],
    };
    for (number, text) in lines {
        let line = text.to_lowercase().replace('×', "x").replace(" x ", "x");
        let words: Vec<_> =
            line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let crossed = words.iter().copied().filter(|word| word.contains('x'));
        let misnames = |pair: &[&str]| match (pair[0], pair[1].parse::<i64>()) {
            ("width" | "columns" | "cols", Ok(side)) => side != width,
            ("height" | "rows", Ok(side)) => side != height,
            _ => false,
        };
        if words.windows(2).any(misnames)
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
