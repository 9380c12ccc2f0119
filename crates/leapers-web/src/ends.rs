//! A question's starts and targets, and those to suggest for a board that has just been chosen.

use leapers::notation::Place;
use leapers::{Shape, Square, big};
use wasm_bindgen::prelude::*;

use crate::fault::{Fault, Result};
use crate::page::Page;

/// The target's coordinate along an endless side. Both ends then fit a phone's screen.
const FAR_END: i64 = 10;

#[wasm_bindgen]
impl Page {
    pub fn starts(&self) -> Result<Vec<String>> {
        Ok(self.starts.as_ref()?.iter().map(ToString::to_string).collect())
    }

    pub fn targets(&self) -> Result<Vec<String>> {
        Ok(self.targets.as_ref()?.iter().map(ToString::to_string).collect())
    }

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

impl Page {
    pub(crate) fn start(&self) -> Result<&big::Square> {
        only(self.starts.as_ref()?, "start")
    }

    pub(crate) fn target(&self) -> Result<&big::Square> {
        only(self.targets.as_ref()?, "target")
    }
}

/// The one square of an end, for the questions that do not take several.
fn only<'a>(squares: &'a [big::Square], role: &str) -> Result<&'a big::Square> {
    match squares {
        [square] => Ok(square),
        _ => Err(Fault::new("", &format!("this needs one {role}, not {}", squares.len()))),
    }
}

/// A square, for the questions that take values up to 10^18.
pub fn small(square: &big::Square) -> Result<Square> {
    Ok(Square::try_from(square)?)
}
