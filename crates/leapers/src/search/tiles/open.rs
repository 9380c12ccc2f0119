//! The bitmaps that describe a region: its open squares, and its seam along the wrapping edges.

use super::bitmap::{Bitmap, COLUMNS};
use super::frame::{Frame, Span, Spot};
use crate::graph::Graph;
use crate::math::lanes::Lanes;
use crate::pages::Pages;
use crate::{Board, Grid, Result, Square};

/// The side of a grid's own tiles.
const GRID_TILE: usize = 8;

/// The squares that are not blocked.
pub fn squares(board: &Board, frame: &Frame, lanes: Lanes) -> Result<Pages<u32>> {
    let mut open = outside(frame, Span::new(0..0, 0..0))?;
    if let Some(grid) = board.grid().filter(|grid| grid.has_blocks()) {
        let corner = (frame.square(Spot::new(0, 0)) - board.bounds().min).map(|z| z as usize);
        if frame.lattice.factor == 1 && !frame.transposed {
            lanes.run(
                #[inline(always)]
                || close_by_tiles(&mut open, frame, grid, corner),
            );
        } else {
            close_by_squares(&mut open, frame, |spot| {
                let at =
                    corner + frame.turned(spot.map(|z| z as usize)) * frame.lattice.factor as usize;
                grid.is_blocked(at.x, at.y)
            });
        }
    }
    // A small region of a board with many listed blocks should not take a look at each of them.
    if board.listed_count() as u64 > frame.lattice.area() {
        close_by_squares(&mut open, frame, |spot| board.is_blocked(frame.square(spot)));
    } else {
        for spot in board.listed_blocks().filter_map(|square| frame.spot(square)) {
            open.remove(frame.place(spot));
        }
    }
    Ok(open)
}

/// The squares that lie within a leap of a wrapping edge, unless there are none.
pub fn seam(graph: &Graph, frame: &Frame) -> Result<Option<Pages<u32>>> {
    if graph.board().is_flat() || graph.single_steps().next().is_none() {
        return Ok(None);
    }
    let longest = graph
        .single_steps()
        .map(|step| frame.shift(step).map(i64::abs))
        .fold(Square::new(0, 0), |longest: Square, leap| {
            Square::new(longest.x.max(leap.x), longest.y.max(leap.y))
        });
    let inner = |size: i64, longest: i64, ring: Option<i64>| {
        let margin = ring.map_or(0, |_| longest.min(size));
        margin as usize..(size - margin) as usize
    };
    let (size, rings) = (frame.size, frame.rings());
    let inner = Span::new(inner(size.x, longest.x, rings.x), inner(size.y, longest.y, rings.y));
    outside(frame, inner).map(Some)
}

/// The squares that are not in `span`.
pub fn outside(frame: &Frame, span: Span) -> Result<Pages<u32>> {
    let (mut bitmap, size) = (frame.bitmap()?, frame.size.map(|z| z as usize));
    let words = &mut bitmap[..];
    for strip in 0..size.x.div_ceil(COLUMNS) {
        let before =
            |x: usize| ((1u64 << x.saturating_sub(strip * COLUMNS).min(COLUMNS)) - 1) as u32;
        let rows = &mut words[frame.word(strip, 0)..][..size.y];
        rows.fill(before(size.x));
        if let Some(rows) = rows.get_mut(span.y.clone()) {
            rows.fill(before(size.x) & (before(span.x.start) | !before(span.x.end)));
        }
    }
    Ok(bitmap)
}

/// Closes a grid's blocked squares, eight rows at a time. The frame begins at its square `corner`.
#[inline(always)]
fn close_by_tiles(open: &mut [u32], frame: &Frame, grid: &Grid, corner: Square<usize>) {
    let size = frame.size.map(|z| z as usize);
    for band in corner.y / GRID_TILE..(corner.y + size.y).div_ceil(GRID_TILE) {
        let (tiles, top) = (grid.tile_row(band), band * GRID_TILE);
        let rows = top.max(corner.y)..(top + GRID_TILE).min(corner.y + size.y);
        for strip in 0..size.x.div_ceil(COLUMNS) {
            // A word that begins within a grid's tile ends within the fifth.
            let (first, mut blocked) = ((corner.x + strip * COLUMNS) / GRID_TILE, [0; GRID_TILE]);
            for index in 0..=COLUMNS / GRID_TILE {
                let tile = tiles.get(first + index).copied().unwrap_or(0);
                for (row, blocked) in blocked.iter_mut().enumerate() {
                    *blocked |= (tile >> (GRID_TILE * row) & 0xff) << (GRID_TILE * index);
                }
            }
            let words = &mut open[frame.word(strip, rows.start - corner.y)..][..rows.len()];
            for (word, blocked) in words.iter_mut().zip(&blocked[rows.start - top..]) {
                *word &= !(blocked >> (corner.x % GRID_TILE)) as u32;
            }
        }
    }
}

fn close_by_squares(open: &mut [u32], frame: &Frame, is_blocked: impl Fn(Spot) -> bool) {
    let size = frame.size.map(|z| z as usize);
    for strip in 0..size.x.div_ceil(COLUMNS) {
        for y in 0..size.y {
            let columns = strip * COLUMNS..size.x.min((strip + 1) * COLUMNS);
            let bit = |x: usize| u32::from(is_blocked(Spot::new(x as u32, y as u32)));
            open[frame.word(strip, y)] &=
                !columns.rev().fold(0, |blocked, x| blocked << 1 | bit(x));
        }
    }
}
