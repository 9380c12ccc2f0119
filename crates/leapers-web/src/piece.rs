//! What the page's small board shows of a piece, and how a click on it changes the piece's text.
//!
//! Steps here have y upwards on the screen, whichever way the board's rows run.

use leapers::big::AnyPiece;
use leapers::notation::{stored_piece, union_parts};
use leapers::{Move, Moves, Piece, Square};
use wasm_bindgen::prelude::*;

use crate::fault::Result;

/// The text of a piece that cannot move.
const STILL: &str = "0,0";

/// One move of a piece.
#[wasm_bindgen(getter_with_clone)]
pub struct Step {
    /// `leap`, `ride`, or `lame` for a leap that needs other squares free.
    pub kind: String,
    /// The change in x and y; for a ride, that of one repeat.
    pub x: f64,
    pub y: f64,
    /// The most repeats.
    pub most: f64,
}

#[wasm_bindgen(js_name = pieceNames)]
pub fn piece_names() -> Vec<String> {
    Moves::named().map(|(name, _)| name.into()).collect()
}

/// Another text for the piece of a link, if its own is refused now but was read by release 0.2.0.
#[wasm_bindgen(js_name = respelledPiece)]
pub fn respelled_piece(piece: &str) -> Option<String> {
    // A blank text is the knight, and a blank part of a union was never read.
    if piece.parse::<AnyPiece>().is_ok() || union_parts(piece).contains(&"") {
        return None;
    }
    Some(stored_piece(piece).ok()?.to_string())
}

/// Whether the piece is one (a,b) leaper.
#[wasm_bindgen(js_name = isLeaper)]
pub fn is_leaper(piece: &str) -> bool {
    or_knight(piece).parse::<AnyPiece>().is_ok_and(|piece| piece.leaper().is_some())
}

#[wasm_bindgen]
pub fn steps(piece: &str, rows_run_down: bool) -> Result<Vec<Step>> {
    let step = |one: &Move| {
        let (kind, most) = match one {
            Move::Leap(_) => ("leap", 1.0),
            Move::Ride { most, .. } => ("ride", most.map_or(f64::INFINITY, |most| most as f64)),
            _ => ("lame", 1.0),
        };
        Step { kind: kind.into(), x: one.step().x as f64, y: one.step().y as f64, most }
    };
    Ok(as_drawn(or_knight(piece), rows_run_down)?.iter().map(step).collect())
}

/// The piece's text with the leap `x,y` added, or taken away if the piece has it. Only the parts of
/// a union that hold the leap are written anew, and they keep their other moves.
#[wasm_bindgen(js_name = toggleLeap)]
pub fn toggle_leap(
    piece: &str,
    rows_run_down: bool,
    x: i32,
    y: i32,
    with_mirror_images: bool,
) -> Result<String> {
    let (piece, clicked) = (or_knight(piece), Square::new(x.into(), y.into()));
    let leaps: Vec<_> = if with_mirror_images {
        Moves::from(Piece::new(clicked.x, clicked.y)?).iter().collect()
    } else {
        vec![Move::Leap(clicked)]
    };
    let mut parts = if as_drawn(piece, rows_run_down)?.contains(&Move::Leap(clicked)) {
        parts_without(piece, &leaps, rows_run_down)?
    } else {
        [vec![piece.into()], spell(&leaps)?].concat()
    };
    parts.retain(|part| part != STILL);
    Ok(if parts.is_empty() { STILL.into() } else { parts.join("+") })
}

fn or_knight(piece: &str) -> &str {
    if piece.trim().is_empty() { "knight" } else { piece.trim() }
}

fn as_drawn(piece: &str, rows_run_down: bool) -> Result<Vec<Move>> {
    let on_board = piece.parse::<Moves>()?.oriented(rows_run_down).to_vec();
    // On a grid the moves were turned over once, so turning them again gives the screen's.
    Ok(Moves::facing_forward(on_board)?.oriented(rows_run_down).to_vec())
}

fn parts_without(piece: &str, leaps: &[Move], rows_run_down: bool) -> Result<Vec<String>> {
    let mut parts = Vec::new();
    for part in union_parts(piece) {
        let (lost, kept): (Vec<_>, Vec<_>) =
            as_drawn(part, rows_run_down)?.into_iter().partition(|one| leaps.contains(one));
        parts.extend(if lost.is_empty() { vec![part.into()] } else { spell(&kept)? });
    }
    Ok(parts)
}

/// The parts of a union with just these moves: leapers and named pieces as far as they serve, then
/// a list that faces forward, and so points up on a grid too.
fn spell(moves: &[Move]) -> Result<Vec<String>> {
    let (mut parts, mut missing, mut listed) = (Vec::new(), moves.to_vec(), Vec::new());
    while let Some(next) = missing.pop() {
        let fitting = |text: String| {
            let made: Vec<_> = text.parse::<Moves>().ok()?.iter().collect();
            let fits = made.contains(&next) && made.iter().all(|one| moves.contains(one));
            fits.then_some((text, made))
        };
        match texts_that_may_hold(next).into_iter().find_map(fitting) {
            Some((text, made)) => {
                missing.retain(|one| !made.contains(one));
                parts.push(text);
            }
            None => listed.push(next),
        }
    }
    if !listed.is_empty() {
        parts.push(Moves::facing_forward(listed)?.to_string());
    }
    Ok(parts)
}

fn texts_that_may_hold(one: Move) -> Vec<String> {
    let (x, y) = (one.step().x.abs(), one.step().y.abs());
    match one {
        Move::Leap(_) => vec![format!("{},{}", x.min(y), x.max(y))],
        // Written by itself, a leap with `via` stands for its mirror images too.
        Move::Via(_) => vec![one.to_string()],
        _ => piece_names(),
    }
}
