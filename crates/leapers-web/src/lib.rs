//! The library as the web page calls it. `web/src/engine/` is the other side.
//!
//! Squares and distances cross over as text, since they may have thousands of digits.

mod ends;
mod fault;
mod field;
mod lesson;
mod page;
mod piece;
mod question;
mod route;

use leapers::picture::palette;
use wasm_bindgen::prelude::*;

/// The colours of distances from the least to the greatest, as red, green and blue bytes.
#[wasm_bindgen]
pub fn shades() -> Vec<u8> {
    palette::shades().concat()
}
