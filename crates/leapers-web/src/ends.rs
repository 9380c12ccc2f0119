//! Ends for a board that the user has just chosen.

use leapers::{Shape, Square};
use wasm_bindgen::prelude::*;

use crate::page::Page;

/// The target's coordinate along an endless side. Both ends then fit a phone's screen.
const FAR_END: i64 = 10;

#[wasm_bindgen]
impl Page {
    /// The first free square and the last, as the user would write them.
    #[wasm_bindgen(js_name = suggestedEnds)]
    pub fn suggested_ends(&self) -> Vec<String> {
        let board = self.board();
        if board.shape() == Shape::CHESS && !board.is_grid() && !board.has_blocks() {
            return vec!["a1".into(), "h8".into()];
        }
        let (first, [_, last]) = (board.origin(), self.corners(FAR_END));
        let free = (first.y..=last.y)
            .flat_map(|y| (first.x..=last.x).map(move |x| Square::new(x, y)))
            .filter(|&square| board.admits(square));
        let ends = [free.clone().next(), free.clone().next_back()];
        ends.iter().flatten().map(Square::to_string).collect()
    }
}
