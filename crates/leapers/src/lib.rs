//! In how few moves, and by which route, does an (a,b) knight get from here to there?
//!
//! The piece moves (±a,±b) or (±b,±a), on the infinite plane, on a board of any size, or among
//! blocked squares. Every answer is exact; what cannot be answered exactly is an [`Error`].
//!
//! ```
//! use leapers::{Piece, Shape, Solver};
//!
//! let zebra = Solver::new(Piece::new(2, 3)?, Shape::rectangle(5, 1_000_000_000)?);
//! assert_eq!(zebra.distance((1, 1), (5, 1_000_000_000))?, Some(333_333_335));
//!
//! let knight = Solver::new(Piece::KNIGHT, Shape::rectangle(3, 3)?);
//! assert_eq!(knight.distance((1, 1), (2, 2))?, None);
//! assert_eq!(knight.route((1, 1), (3, 3))?.unwrap().squares().count(), 5);
//! # Ok::<(), leapers::Error>(())
//! ```
//!
//! - [`Solver`] answers distances, routes, maps and counts for one [`Piece`] on one [`Board`].
//! - [`Batch`] answers slices of queries in vector lanes and threads.
//! - [`survey`] finds components and diameters.
//! - [`big`] takes numbers past 10^18, and explains a distance.
//! - [`notation`] reads what people write, and [`picture`] draws maps and routes.

#![warn(missing_docs)]

mod answer;
pub mod big;
mod board;
mod error;
mod formula;
mod gaussian;
mod graph;
pub mod limits;
mod math;
pub mod notation;
mod pages;
pub mod picture;
mod piece;
mod progress;
mod search;
mod setting;
mod solver;
mod square;

pub use answer::{
    Answer, Cell, Check, Law, Map, Method, Parity, Route, Run, Unreachable, Verdict, View, Walk,
};
pub use board::{Board, Grid, Shape, Standing, Wrap};
pub use error::{Error, ReadError, Result};
pub use formula::leaper::lanes::{Queries, vector_lanes};
pub use piece::{Move, Moves, Piece};
pub use progress::Progress;
pub use setting::Setting;
pub use solver::{Batch, Count, Means, Routes, RowError, Solver, Survey, SurveyTable, survey};
pub use square::Square;
