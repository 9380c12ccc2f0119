//! Numbers, squares, pieces, boards and grids as people write them.
//!
//! [`Piece`](crate::Piece), [`Moves`](crate::Moves), [`Shape`](crate::Shape) and [`Place`] are read by [`str::parse`],
//! and a grid by [`Grid::read`](crate::Grid::read), or with walls and letters by [`Legend::read`].

mod betza;
mod board;
mod column;
mod grid;
mod names;
mod number;
mod option_name;
mod passed_over;
mod piece;
mod place;
mod range;
mod remarks;
mod squares;
#[doc(hidden)]
pub mod text;

pub use crate::error::quoted;
pub use board::is_file_name;
#[doc(hidden)]
pub use column::{Column, Part};
#[doc(hidden)]
pub use grid::GridFile;
pub use grid::{Legend, Letters};
pub use number::integer;
#[doc(hidden)]
pub use number::{Comma, integer_in, machine_integer, whole_float};
#[doc(hidden)]
pub use option_name::OptionName;
#[doc(hidden)]
pub use passed_over::{PassedOver, check_prose, used};
pub use piece::union_parts;
pub use place::Place;
#[doc(hidden)]
pub use place::implied_shape;
pub use range::{piece_range, shape_range};
#[doc(hidden)]
pub use remarks::{Doubt, Remarks};
pub use squares::places;
pub(crate) use squares::read_places;

/// The two parts of `x,y`, `(x, y)` or `[x,y]`.
fn pair(text: &str) -> Option<(&str, &str)> {
    let text = text.trim();
    let inside = |open, close| text.strip_prefix(open)?.strip_suffix(close);
    let (x, y) = inside('(', ')').or_else(|| inside('[', ']')).unwrap_or(text).split_once(',')?;
    (!y.contains(',')).then_some((x, y))
}

/// The items of a list such as `a2 b2` or `(1, 2) (3, 4)`. Blanks, line ends and semicolons part
/// them, except inside brackets or beside a pair's comma. So does a comma after a name or a bracket.
fn list(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || c == ';';
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_gap);
        let end = match rest.chars().next()? {
            // The first corner of a rectangle does not end the item.
            '(' | '[' => {
                let mut ends = rest.match_indices([')', ']']).map(|(close, _)| close + 1);
                ends.find(|&end| !rest[end..].starts_with(':'))
            }
            first if first.is_alphabetic() => rest.find(|c| is_gap(c) || c == ','),
            _ => {
                let x_end = rest.find(|c| is_gap(c) || c == ',').unwrap_or(rest.len());
                let y = rest[x_end..].trim_start().strip_prefix(',').map(str::trim_start);
                y.map_or(Some(x_end), |y| y.find(is_gap).map(|end| rest.len() - y.len() + end))
            }
        };
        let (item, later) = rest.split_at(end.unwrap_or(rest.len()));
        rest = later.trim_start().strip_prefix(',').unwrap_or(later);
        Some(item)
    })
}
