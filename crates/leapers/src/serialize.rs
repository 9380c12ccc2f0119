//! `serde` for the values that a constructor checks. Each is its usual text.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Method, Move, Moves, Piece, Shape};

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

/// Not every piece that a program can build has a text, so its moves are listed.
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

#[cfg(test)]
mod tests {
    use serde_json::{from_str, from_value, json, to_value};

    use crate::{Answer, Moves, Piece, Shape, Solver};

    #[test]
    fn values_come_back_as_they_were() {
        let answer = Solver::new(Piece::KNIGHT, Shape::CHESS).answer((1, 1), (8, 8)).unwrap();
        let value =
            (Piece::KNIGHT, Shape::QUADRANT, "lance+only 1,1".parse::<Moves>().unwrap(), answer);
        let stored = to_value(&value).unwrap();
        assert_eq!((&stored[0], &stored[1]), (&json!("1,2"), &json!("quadrant")));
        assert_eq!(from_value::<(Piece, Shape, Moves, Answer)>(stored).unwrap(), value);
        assert!(from_str::<Shape>(r#""0x8""#).is_err());
    }
}
