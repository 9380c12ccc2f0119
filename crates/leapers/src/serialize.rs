//! `serde` for the values that a constructor checks. What a release has stored must always load.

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

#[cfg(test)]
mod tests {
    use serde_json::{from_str, from_value, json, to_value};

    use crate::{Answer, Moves, Piece, Shape, Solver};

    #[test]
    fn values_come_back_as_they_were() {
        let answer = Solver::new(Piece::KNIGHT, Shape::CHESS).answer((1, 1), (8, 8)).unwrap();
        let value = (
            Piece::KNIGHT,
            Shape::QUADRANT,
            "lance+only 1,1+moa".parse::<Moves>().unwrap(),
            answer,
        );
        let stored = to_value(&value).unwrap();
        assert_eq!((&stored[0], &stored[1]), (&json!("1,2"), &json!("quadrant")));
        assert_eq!(from_value::<(Piece, Shape, Moves, Answer)>(stored).unwrap(), value);
        assert!(from_str::<Shape>(r#""0x8""#).is_err());
    }

    #[test]
    fn a_piece_that_0_2_0_stored_still_loads() {
        let moves = |forward: i64| {
            json!([
                { "Ride": { "step": { "x": 0, "y": forward }, "most": null } },
                { "Leap": { "x": 1, "y": 1 } },
                { "Lame": { "x": 1, "y": 2 * forward } },
            ])
        };
        let stored = json!({ "moves": moves(1), "on_grids": moves(-1) });
        assert_eq!(from_value::<Moves>(stored).unwrap(), "fR+only 1,1+nrfN".parse().unwrap());
    }
}
