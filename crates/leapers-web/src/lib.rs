//! The library as the web page calls it. `web/src/engine/` is the other side.
//!
//! `question` reads the page's fields into a [`page::Page`], and `ends`, `answer`, `field` and
//! `lesson` ask the library about it. `piece` serves the small board on which a piece is drawn.
//! Squares and distances cross over as text, since they may have thousands of digits.

mod answer;
mod ends;
mod fault;
mod field;
mod lesson;
mod page;
mod piece;
mod question;

use leapers::picture::palette;
use wasm_bindgen::prelude::*;

/// The colours of distances from the least to the greatest, as red, green and blue bytes.
#[wasm_bindgen]
pub fn shades() -> Vec<u8> {
    palette::shades().concat()
}
