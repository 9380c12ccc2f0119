//! In how few moves, and by which route, does a piece get from here to there?
//!
//! The piece is an (a,b) leaper such as the knight, or any other set of moves. The board is the
//! infinite plane or a rectangle of any size, with blocked squares and wrapping edges if you like.
//! Every answer is exact; what cannot be answered exactly is an [`Error`].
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
//! | To | Use |
//! |---|---|
//! | Describe a piece | [`Piece`] for one leaper, and [`Moves`] for any piece |
//! | Describe a board | [`Shape`] or [`Grid`], and [`Board`] to add blocked squares and wrapping |
//! | Ask for distances, routes, counts, maps, checks and laws of growth | [`Solver`] |
//! | Answer many queries in vector lanes and threads | [`Batch`] |
//! | Find components and diameters | [`SurveyTable`], or [`survey`] for leapers |
//! | Pass 10^18, or check a route's text | [`big::Solver`] |
//! | Read what people write | [`Setting`] and [`notation`] |
//! | Draw maps and routes | [`picture`] |
//!
//! The crate's `examples` folder has whole programs.
//!
//! # Features
//!
//! | Feature | Default | Gives |
//! |---|---|---|
//! | `image` | Yes | PNG pictures. Their font adds about a megabyte to a program; text and SVG need no feature |
//! | `serde` | No | `Serialize` and `Deserialize` for squares, pieces, shapes, answers, runs and surveys |

#![warn(missing_docs)]

mod answer;
pub mod big;
mod board;
mod check;
mod costs;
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
#[cfg(feature = "serde")]
mod serialize;
mod setting;
mod solver;
mod square;
mod survey_table;

pub use answer::{
    Answer, Cell, Check, Law, Method, Parity, Route, Run, Unreachable, Verdict, View, Walk,
};
pub use board::{Board, Grid, Shape, Standing, Wrap};
pub use error::{Error, ReadError, Result};
pub use formula::columns::Queries;
pub use math::lanes::vector_lanes;
pub use piece::{Move, Moves, Piece, Via};
pub use progress::Progress;
pub use setting::Setting;
pub use solver::{Batch, Count, Map, Means, Routes, RowError, Solver, Survey};
pub use square::Square;
pub use survey_table::{SurveyTable, survey};
