//! Boards as text.

use std::path::Path;
use std::str::FromStr;

use super::{integer, machine_integer, pair};
use crate::error::{quoted, refuse};
use crate::{Error, Result, Shape};

impl FromStr for Shape {
    type Err = Error;

    /// Reads `plane`, `quadrant`, `8`, `8x5` or `3xinf`, in any case.
    fn from_str(text: &str) -> Result<Self> {
        refuse_fen(text)?;
        let lower = text.trim().to_lowercase();
        let side = |side: &str| match side.trim() {
            "inf" | "∞" => Ok(None),
            side if side.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+')
                && !may_be_two_sides(side)
                && (integer(side).is_ok() || pair(side).is_none()) =>
            {
                machine_integer(side).map(Some)
            }
            _ => refuse!(
                Invalid,
                "{} is not a board; write plane, quadrant, 8, 8x5 or 3xinf",
                quoted(text)
            ),
        };
        match lower.as_str() {
            "plane" => Ok(Self::PLANE),
            "quadrant" => Ok(Self::QUADRANT),
            sides => {
                let (width, height) = sides.split_once(['x', '×']).unwrap_or((sides, sides));
                Self::new(side(width)?, side(height)?)
            }
        }
    }
}

/// Whether the text, such as `100 100` or `100,100`, may be two sides and not one in groups.
fn may_be_two_sides(text: &str) -> bool {
    let is_side = |side: &str| side.parse::<u64>().is_ok() && !side.starts_with('0');
    text.split_once([' ', ',']).is_some_and(|(width, height)| is_side(width) && is_side(height))
}

/// Refuses a chess position in Forsyth-Edwards notation, whose men could be walls or not.
pub(super) fn refuse_fen(text: &str) -> Result<()> {
    let ranks = text.split_whitespace().next().unwrap_or_default().split('/');
    let squares = |rank: &str| -> Option<u32> {
        rank.chars().map(|c| c.to_digit(9).or("kqrbnpKQRBNP".contains(c).then_some(1))).sum()
    };
    if ranks.map(squares).eq([Some(8); 8]) {
        refuse!(
            Invalid,
            "{} is a FEN position, not a board; give the board 8, and block the squares that are taken",
            quoted(text.trim())
        );
    }
    Ok(())
}

/// Whether a board is meant as the name of a grid file: it is no shape, and it has a folder or
/// an ending of letters, or `exists` says that it is there.
pub fn is_file_name(text: &str, exists: impl FnOnce(&Path) -> bool) -> bool {
    let path = Path::new(text);
    let ending = path.extension().and_then(|ending| ending.to_str()).unwrap_or("");
    let looks_so =
        text.contains(['/', '\\']) || ending.starts_with(|c: char| c.is_ascii_alphabetic());
    text.parse::<Shape>().is_err() && (looks_so && refuse_fen(text).is_ok() || exists(path))
}
