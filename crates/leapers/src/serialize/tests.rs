//! What is stored comes back as it was.

use serde_json::{from_str, from_value, json, to_value};

use crate::{Answer, Moves, Piece, Shape, Solver};

#[test]
fn values_come_back_as_they_were() {
    let answer = Solver::new(Piece::KNIGHT, Shape::CHESS).answer((1, 1), (8, 8)).unwrap();
    let value =
        (Piece::KNIGHT, Shape::QUADRANT, "lance+only 1,1+moa".parse::<Moves>().unwrap(), answer);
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
