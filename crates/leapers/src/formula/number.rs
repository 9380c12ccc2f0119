//! The integers that the formulas are written in: the narrowest of three that holds a query.

use num_bigint::BigInt;
use num_integer::Integer;

pub use crate::math::int::Whole;
use crate::square::Point;
use crate::{Error, Result, Run, Square};

/// A square or a move of any size.
pub type BigPoint = Square<BigInt>;

/// The largest change in x, and in y, that one of these moves makes.
pub fn reach(moves: &[Point]) -> Point {
    let most = |step: fn(&Point) -> i128| moves.iter().map(|one| step(one).abs()).max();
    Square::new(most(|one| one.x), most(|one| one.y)).map(Option::unwrap_or_default)
}

/// The gcd of these moves' changes in x, and of those in y; 1 where they are all 0.
pub fn units(moves: &[Point]) -> Point {
    let gcd = |units: Point, step: &Point| Point::new(units.x.gcd(&step.x), units.y.gcd(&step.y));
    moves.iter().fold(Point::default(), gcd).map(|z| z.max(1))
}

/// The number in a narrower type, or a refusal.
pub fn narrowed<T: Whole>(z: BigInt) -> Result<T> {
    T::try_from(z).map_err(|_| Error::TooLarge("this route needs numbers past 128 bits".into()))
}

pub fn narrowed_runs<T: Whole>(runs: Vec<Run<BigInt>>) -> Result<Vec<Run<T>>> {
    let step = |step: BigPoint| Ok(Square::new(narrowed(step.x)?, narrowed(step.y)?));
    let run = |Run { repeat, moves }: Run<BigInt>| {
        Ok(Run {
            repeat: narrowed(repeat)?,
            moves: moves.into_iter().map(step).collect::<Result<_>>()?,
        })
    };
    runs.into_iter().map(run).collect()
}
