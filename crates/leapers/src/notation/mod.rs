//! Numbers, squares, pieces, boards and grids as people write them.
//!
//! [`Piece`](crate::Piece), [`Moves`](crate::Moves), [`Shape`](crate::Shape) and [`Place`] are read by [`str::parse`],
//! several squares by [`places`], and a grid by [`Grid::read`](crate::Grid::read), or with walls and
//! letters by [`Legend::read`].

mod betza;
mod board;
mod column;
mod grid;
mod list;
mod names;
mod number;
mod option_name;
mod passed_over;
mod piece;
mod place;
mod range;
mod remarks;
mod squares;
mod squares_file;
#[doc(hidden)]
pub mod text;

pub use grid::{Legend, Letters};
use list::{list, pair};
pub use number::{integer, whole_float};
pub use place::Place;
pub use range::{piece_range, shape_range};
pub use squares::places;
pub(crate) use squares_file::{check_header, read_places};

// These serve only the command, the Python package and the page.
#[doc(hidden)]
pub use {
    crate::error::quoted,
    board::is_file_name,
    column::{Column, Part},
    grid::GridFile,
    number::{Comma, integer_in, machine_integer},
    option_name::OptionName,
    passed_over::{PassedOver, check_prose, used},
    piece::{stored_piece, union_parts},
    place::implied_shape,
    remarks::{Doubt, Remarks},
};
