//! The named pieces, and the moves of the question's piece.

use leapers::{Move, Moves};
use wasm_bindgen::prelude::*;

use crate::page::Page;

/// One move of a piece.
#[wasm_bindgen(getter_with_clone)]
pub struct Step {
    /// `leap`, `lame` or `ride`.
    pub kind: String,
    /// The change in x and y; for a ride, that of one repeat.
    pub step: String,
    /// The most repeats, if there is a limit.
    pub most: Option<u64>,
}

#[wasm_bindgen(js_name = pieceNames)]
pub fn piece_names() -> Vec<String> {
    Moves::named().map(|(name, _)| name.into()).collect()
}

#[wasm_bindgen]
impl Page {
    /// The piece's moves on this board. A leaper past 10^18 lists none.
    pub fn moves(&self) -> Vec<Step> {
        let Ok(piece) = self.solver.any_piece().moves() else { return Vec::new() };
        let step = |one: Move| {
            let (kind, most) = match one {
                Move::Ride { most, .. } => ("ride", most),
                Move::Lame(_) => ("lame", Some(1)),
                _ => ("leap", Some(1)),
            };
            Step { kind: kind.into(), step: one.step().to_string(), most }
        };
        piece.oriented(self.rows_run_down()).iter().copied().map(step).collect()
    }
}
