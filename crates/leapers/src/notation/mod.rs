//! Numbers, squares, pieces, boards and grids as people write them.
//!
//! [`Piece`](crate::Piece), [`Moves`](crate::Moves), [`Shape`](crate::Shape) and [`Place`] are read by [`str::parse`],
//! and a grid by [`Grid::read`](crate::Grid::read), or with walls and letters by [`Legend::read`].

mod betza;
mod board;
mod grid;
mod names;
mod number;
mod piece;
mod place;
mod range;
mod route;
pub mod text;

pub use crate::error::quoted;
pub use board::is_file_name;
pub use grid::{Legend, Letters};
pub use number::{Comma, integer, integer_in, machine_integer, whole_float};
pub use place::{Place, implied_shape, places};
pub use range::{piece_range, shape_range};
pub use route::Speller;

/// The two parts of `x,y`, `(x, y)` or `[x,y]`.
fn pair(text: &str) -> Option<(&str, &str)> {
    let text = text.trim();
    let inside = |open, close| text.strip_prefix(open)?.strip_suffix(close);
    let (x, y) = inside('(', ')').or_else(|| inside('[', ']')).unwrap_or(text).split_once(',')?;
    (!y.contains(',')).then_some((x, y))
}

/// The items of a list such as `a2 b2` or `(1, 2) (3, 4)`. Blanks, line ends and semicolons part
/// them, except inside brackets or beside a comma.
fn list(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || c == ';';
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_gap);
        let (mut in_brackets, mut previous) = (false, ' ');
        let end = rest.char_indices().find(|&(at, c)| {
            let follows_item = !is_gap(previous) && previous != ',' && !in_brackets;
            in_brackets = "([".contains(c) || in_brackets && !")]".contains(c);
            previous = c;
            is_gap(c) && follows_item && !rest[at..].trim_start().starts_with(',')
        });
        let item;
        (item, rest) = rest.split_at(end.map_or(rest.len(), |(at, _)| at));
        (!item.is_empty()).then_some(item)
    })
}
