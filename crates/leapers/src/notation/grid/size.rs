//! A line that gives the grid's size.

use super::source::{HEAD, Line};
use crate::Shape;

#[derive(Clone, Copy)]
pub enum Size {
    Width(i64),
    Height(i64),
    /// Both sides, in either order.
    Sides(i64, i64),
}

impl Size {
    /// The size in a line such as `8`, `5 4` or `5x4`, perhaps after `# `, as NumPy writes a header.
    pub fn of(line: Line) -> Option<Self> {
        let text = str::from_utf8(line.uncommented()).ok().filter(|text| text.len() < HEAD)?;
        let parts = text.split(|c: char| c.is_whitespace() || ",;xX×\"".contains(c));
        let side = |text: &str| text.parse().ok().filter(|_| !text.starts_with(['0', '-', '+']));
        match parts.filter(|text| !text.is_empty()).map(side).collect::<Option<Vec<_>>>()?[..] {
            [height] => Some(Self::Height(height)),
            [one, other] => Some(Self::Sides(one, other)),
            _ => None,
        }
    }

    pub fn fits(self, Shape { width, height }: Shape) -> bool {
        match self {
            Self::Width(side) => side == width,
            Self::Height(side) => side == height,
            Self::Sides(one, other) => [(width, height), (height, width)].contains(&(one, other)),
        }
    }
}
