//! The distances from one square to every square of a window, by search.

mod canvas;

use super::Terrain;
use crate::board::Rect;
use crate::board::Sublattice;
use crate::error::refuse;
use crate::pages::Pages;
use crate::search::tiles::Tiling;
use crate::search::tiles::wave::Wave;
use crate::square::Point;
use crate::{Board, Progress, Result, limits};
use canvas::Canvas;

/// Row by row over the window: each distance plus one, or 0 for a square not reached.
pub type Field = Pages<u32>;

/// Searches no further than `most` moves. `window` holds `from` and lies on the board.
///
/// A route between squares of the window may leave it, so the search covers a region around it,
/// which grows until no route that leaves the region could be shorter.
pub fn search(
    terrain @ Terrain { formula, board }: &Terrain,
    (from, window): (Point, Rect),
    most: u64,
    progress: &Progress,
) -> Result<Field> {
    let (piece, b) = (formula.piece, i128::from(formula.piece.b()));
    let reach = Rect::of(from).grown(b * i128::from(most), board.bounds());
    let mut margin = 4 * b + window.width().max(window.height()) / 8;
    // Where the whole cannot be searched the region might grow for ever, so give up in good time.
    let budget = match Sublattice::of(piece, reach, from).area() {
        ..=limits::SEARCH_SQUARES => limits::SEARCH_SQUARES,
        _ => {
            // Generous room for the 2b moves that may lie between near squares.
            let detour = (4 * piece.reduced().0.b().min(100).pow(2) + 8192).pow(2) as u64;
            (16 * window.area() + detour).min(limits::SEARCH_SQUARES)
        }
    };
    loop {
        let region =
            aligned(window.grown(margin, reach.including(window.min).including(window.max)), board);
        if Sublattice::of(piece, region, from).area() > budget {
            refuse!(
                TooLarge,
                "this map needs a search of more than {budget} squares; a limit on the moves would bound it"
            );
        }
        let tiling = Tiling::new(piece, region, from);
        let field = record(
            Wave::new(&tiling, tiling.open(board)).starting_at(from),
            window,
            most,
            progress,
        )?;
        let Some(inner) = inside_rim(region, reach, b) else { return Ok(field) };

        // The moves that it takes to leave the region from a square, or to come back to it:
        // more than gap / b to reach the rim, and one to cross it.
        let exit = |rect: Rect| {
            let gaps = [rect.min - inner.min, inner.max - rect.max];
            gaps.iter().map(|gap| gap.x.min(gap.y)).min().unwrap_or(0).div_euclid(b) + 2
        };
        let certain = exit(Rect::of(from)) + exit(window);
        let longest = field.iter().max().map_or(0, |&stored| i128::from(stored) - 1);
        if certain > most.into()
            || longest <= certain
                && !missed(terrain, &tiling, inner, (from, window), &field, progress)?
        {
            return Ok(field);
        }
        // A margin wider by b adds a move each way to what is certain.
        margin = (2 * margin).max(margin + (longest - certain) * b / 2 + b);
    }
}

/// Starts a region on a tile of the grid, so that tiles can be copied whole.
fn aligned(region: Rect, board: &Board) -> Rect {
    let excess = (region.min - board.bounds().min).map(|z| z % 8);
    if board.is_grid() { region.including(region.min - excess) } else { region }
}

/// The part of `reach` with no move out of the region. `None` if the region covers `reach`.
fn inside_rim(region: Rect, reach: Rect, b: i128) -> Option<Rect> {
    let cut = |edge: i128, far: i128| if edge > far { edge + b } else { -crate::board::FAR };
    let min = Point::new(cut(region.min.x, reach.min.x), cut(region.min.y, reach.min.y));
    let max = -Point::new(cut(-region.max.x, -reach.max.x), cut(-region.max.y, -reach.max.y));
    (!region.contains(reach.min) || !region.contains(reach.max)).then_some(Rect { min, max })
}

/// Whether a square that was not reached might be reached by a route that leaves the region.
fn missed(
    Terrain { formula, board }: &Terrain,
    tiling: &Tiling,
    inner: Rect,
    (from, window): (Point, Rect),
    field: &Field,
    progress: &Progress,
) -> Result<bool> {
    let unreached = window.points_from(0).zip(field.iter()).filter(|&(_, &stored)| stored == 0);
    let mut doubtful = unreached
        .map(|(p, _)| p)
        .filter(|&p| !board.is_blocked(p) && formula.bound(from, p).is_ok())
        .peekable();
    if doubtful.peek().is_none() {
        return Ok(false);
    }
    let open = tiling.open(board);
    let rim = open.iter().zip(tiling.cover(&tiling.span(inner))).map(|(open, inner)| open & !inner);
    let rim: Vec<_> = rim.enumerate().filter(|&(_, bits)| bits != 0).collect();
    let mut flood = Wave::new(tiling, open);
    flood.restart(rim);
    while flood.advance(progress)? {}
    let gets_out = |p| tiling.locate(p).is_some_and(|patch| flood.seen(patch) != 0);
    Ok(gets_out(from) && doubtful.any(gets_out))
}

/// Runs a wave and writes down the level of each square in the window.
fn record(mut wave: Wave, window: Rect, most: u64, progress: &Progress) -> Result<Field> {
    let tiling = wave.tiling;
    progress.begin(tiling.frame.area());
    let span = tiling.span(window);
    let mut canvas = Canvas::new(span.clone())?;
    loop {
        for &(tile, bits) in &wave.frontier {
            canvas.note(tiling.corner(tile), bits, wave.level as u32 + 1);
        }
        if wave.level == most || !wave.advance(progress)? {
            break;
        }
    }
    let painted = canvas.finish();
    if tiling.frame.factor == 1 {
        return Ok(painted);
    }
    let mut field = Field::new(window.area() as usize)?;
    let locals = span[1]
        .clone()
        .flat_map(|y| span[0].clone().map(move |x| Point::new(x as i128, y as i128)));
    for (local, &stored) in locals.zip(painted.iter()) {
        field[window.index(tiling.frame.square(local))] = stored;
    }
    Ok(field)
}
