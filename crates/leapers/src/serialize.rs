//! `serde` for the values that a constructor checks. What a release has stored must always load.

#[cfg(test)]
mod tests;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Method, Move, Moves, Piece, Shape, Square, Via};

macro_rules! as_text {
    ($($value:ty),*) => {$(
        impl Serialize for $value {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $value {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

as_text!(Method, Piece, Shape);

/// A piece as it is stored.
#[derive(Serialize, Deserialize)]
struct Listed {
    moves: Vec<Move>,
    /// The moves on a grid, where forward is towards smaller y.
    on_grids: Vec<Move>,
}

impl Serialize for Moves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Listed { moves: self.oriented(false).into(), on_grids: self.oriented(true).into() }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Moves {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Listed { moves, on_grids } = Listed::deserialize(deserializer)?;
        Self::from_lists(moves, on_grids).map_err(D::Error::custom)
    }
}

/// A `via` leap as it is stored.
#[derive(Serialize, Deserialize)]
struct StoredVia {
    step: Square,
    passed: Vec<Square>,
}

impl Serialize for Via {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredVia { step: self.step(), passed: self.passed().collect() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Via {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredVia { step, passed } = StoredVia::deserialize(deserializer)?;
        Self::new(step, passed).map_err(D::Error::custom)
    }
}
