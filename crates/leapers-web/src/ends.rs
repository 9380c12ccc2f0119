//! Ends for a board that the user has just chosen.

use leapers::notation::Place;
use leapers::{Shape, Square};
use wasm_bindgen::prelude::*;

use crate::page::Page;

/// The target's coordinate along an endless side. Both ends then fit a phone's screen.
const FAR_END: i64 = 10;

#[wasm_bindgen]
impl Page {
    /// A start and a target as the user would write them: a grid's letters if it has them, or else
    /// the first free square and the last.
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
        let letter = |letters: &str| {
            let is_on_board =
                |&letter: &char| board.locate_all(&[Place::Letter(letter)], "end").is_ok();
            letters.chars().find(is_on_board).map(String::from)
        };
        let start = letter("S").or_else(|| Some(free.clone().next()?.to_string()));
        let target = letter("EG").or_else(|| Some(free.clone().next_back()?.to_string()));
        [start, target].into_iter().flatten().collect()
    }
}
