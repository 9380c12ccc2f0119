//! The parts that several commands' JSON has in common.

use std::fmt::Display;

use leapers::big::{AnyPiece, BigInt};
use leapers::{Board, Run, Square, Unreachable, Wrap};
use serde_json::{Value, json};

/// An integer of any size as an exact JSON number.
pub fn number(value: impl Display) -> Value {
    value.to_string().parse().map_or(Value::Null, Value::Number)
}

pub fn pair(square: &Square<impl Display>) -> Value {
    json!([number(&square.x), number(&square.y)])
}

/// An object that begins with a distance, and gives the reason if there is none.
pub fn distance(distance: Result<impl Display, Unreachable>) -> Value {
    match distance {
        Ok(moves) => json!({ "distance": number(moves) }),
        Err(reason) => json!({ "distance": null, "reason": reason.to_string() }),
    }
}

pub fn runs(runs: &[Run<BigInt>]) -> Value {
    let moves = |run: &Run<BigInt>| Value::from_iter(run.moves.iter().map(pair));
    runs.iter().map(|run| json!({ "repeat": number(&run.repeat), "moves": moves(run) })).collect()
}

/// One leaper is `[a,b]`, and any other piece is its text.
pub fn piece(piece: &AnyPiece) -> Value {
    match piece.leaper() {
        Some(leaper) => pair(&Square::new(leaper.a(), leaper.b())),
        None => piece.to_string().into(),
    }
}

/// Ends an object with the piece and the board, so that a default can be seen.
pub fn with_setting(mut object: Value, any_piece: &AnyPiece, board: &Board) -> Value {
    object["piece"] = piece(any_piece);
    object["board"] = board.shape().to_string().into();
    if board.wrap() != Wrap::None {
        object["wrap"] = board.wrap().to_string().into();
    }
    object
}
