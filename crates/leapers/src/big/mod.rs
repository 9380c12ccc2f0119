//! Numbers of any size, up to [`limits::DIGITS`](crate::limits::DIGITS).
//!
//! Past 10^18 only the empty plane is served. Smaller queries go to the ordinary
//! [`Solver`](crate::Solver), so this one suits a caller who does not know the size beforehand.
//!
//! ```
//! use leapers::big::{self, BigInt};
//! use leapers::Shape;
//!
//! let solver = big::Solver::new("1,2".parse()?, Shape::PLANE);
//! let far = BigInt::from(10).pow(100);
//! let answer = solver.answer(&big::square(0, 0), &big::square(2 * &far, far.clone()))?;
//! assert_eq!(answer.distance, Ok(far));
//! # Ok::<(), leapers::Error>(())
//! ```

mod number;
mod piece;
mod solver;

pub use num_bigint::{BigInt, BigUint};
pub(crate) use number::ORIGIN;
pub use number::{Square, small, square};
pub use piece::{AnyPiece, Piece};
pub use solver::Solver;

pub use crate::check::{Claim, Listing};
pub use crate::gaussian::Explanation;
pub use crate::math::gaussian::Gaussian;
