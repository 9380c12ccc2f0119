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
        let lower = text.trim().to_lowercase();
        let side = |side: &str| match side.trim() {
            "inf" | "∞" => Ok(None),
            side if side.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+')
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

/// Whether a board is meant as the name of a grid file: it is no shape, and it has a folder or
/// an ending of letters, or `exists` says that it is there.
pub fn is_file_name(text: &str, exists: impl FnOnce(&Path) -> bool) -> bool {
    let path = Path::new(text);
    let ending = path.extension().and_then(|ending| ending.to_str()).unwrap_or("");
    let looks_so =
        text.contains(['/', '\\']) || ending.starts_with(|c: char| c.is_ascii_alphabetic());
    text.parse::<Shape>().is_err() && (looks_so || exists(path))
}
