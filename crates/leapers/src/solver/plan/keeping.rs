//! What a solver keeps for later queries: nothing, until those so far would have paid for it.
//!
//! Costs are rough, and in the squares that a wave covers in that time: about a nanosecond each.

use super::{Blocks, Facts, GUIDED_COST};
use crate::limits::CACHE_BYTES;
use crate::search::all_pairs::CACHED_SQUARES;

/// One square of a guided search, in a hash table and in flat arrays.
const GUIDED_SQUARE_COST: u64 = 200;
const LANDMARK_SQUARE_COST: u64 = 30;

/// Setting up any search, and a batch's row that the vector lanes do not answer.
const SEARCH_COST: u64 = 1000;
const SCALAR_ROW_COST: u64 = 50;

/// What all pairs that fit the processor's cache save on a row, beside the corner rule in lanes.
const LANE_ROW_SAVING: u64 = 4;
/// The moves of all squares that a table of all pairs may list.
const MOST_LISTED_MOVES: u64 = 1 << 24;
/// A strip's table begins as zeros, and the formula fills it as rows come.
pub const STRIP_BYTES: u64 = 1 << 20;
const STRIP_PRICE: u64 = 50_000;
const STRIP_ROW_SAVING: u64 = 200;
/// A grid's blocked squares usually leave a rider about so many moves from a square.
const RIDER_MOVES_ON_GRID: u64 = 16;

/// Fewer landmarks guide badly, and more add little.
const LANDMARKS: std::ops::RangeInclusive<u64> = 8..=32;

/// With so many other ends in one batch, an end is likely to be asked about again.
const POPULAR_END: u64 = 64;

/// What decides which table suits a piece on a board, beside the [`Facts`].
#[derive(Clone, Copy, Debug)]
pub struct Ground {
    /// The board's squares, or `u64::MAX` if there are more.
    pub area: u64,
    /// The bytes that landmarks take before their first field, and for each, if they can serve.
    pub landmark_bytes: Option<(u64, u64)>,
    /// Whether the board is a strip along which a leaper's distances repeat.
    pub has_period: bool,
    /// Whether a vector kernel answers the piece on the empty board.
    pub has_kernel: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    AllPairs,
    Period,
    Landmarks(usize),
}

/// The one table that suits a piece on a board, and what it costs and saves.
#[derive(Clone, Copy, Debug)]
pub struct Offer {
    pub kind: Kind,
    pub bytes: u64,
    price: u64,
    /// What it saves on any row of a batch.
    row_saving: u64,
    /// What it takes to answer in place of a search.
    query_cost: u64,
}

/// What has been asked: rows of batches, and searches, whether for rows or for single queries.
#[derive(Clone, Copy, Debug, Default)]
pub struct Demand {
    pub rows: u64,
    pub searches: u64,
}

pub fn offer(facts: &Facts, ground: &Ground) -> Option<Offer> {
    let (area, is_empty) = (ground.area, facts.blocks == Blocks::None);
    if is_empty && ground.has_period {
        let (kind, bytes) = (Kind::Period, STRIP_BYTES);
        return Some(Offer {
            kind,
            bytes,
            price: STRIP_PRICE,
            row_saving: STRIP_ROW_SAVING,
            query_cost: 0,
        });
    }
    let row_saving = match is_empty && ground.has_kernel {
        true if area <= CACHED_SQUARES as u64 => LANE_ROW_SAVING,
        true => return None,
        false => SCALAR_ROW_COST,
    };
    let (pairs, moves) = (area.saturating_mul(area), area.saturating_mul(facts.degree));
    if moves <= MOST_LISTED_MOVES && pairs <= CACHE_BYTES / 2 - moves {
        // A move is followed about three times for each 32 starts, and listed once.
        let has_short_rides = facts.blocks == Blocks::Grid && !facts.has_plain_leaps;
        let legal = if has_short_rides { moves.min(area * RIDER_MOVES_ON_GRID) } else { moves };
        let price = pairs + legal * (area / 5 + 20);
        let (kind, bytes) = (Kind::AllPairs, 2 * (pairs + moves));
        return Some(Offer { kind, bytes, price, row_saving, query_cost: 0 });
    }
    // A quarter of the room is left for fields.
    let (fixed, each) = ground.landmark_bytes?;
    let count = ((CACHE_BYTES / 4 * 3).checked_sub(fixed)? / each).min(*LANDMARKS.end());
    LANDMARKS.contains(&count).then(|| Offer {
        kind: Kind::Landmarks(count as usize),
        bytes: fixed + count * each,
        price: count * (2 * area + moves / 2),
        row_saving: 0,
        query_cost: LANDMARK_SQUARE_COST * area.isqrt(),
    })
}

impl Offer {
    /// Whether the table would have paid for itself, if a search costs so much.
    pub fn pays(&self, demand: Demand, search_cost: u64) -> bool {
        let searches = demand.searches.saturating_mul(search_cost.saturating_sub(self.query_cost));
        searches.saturating_add(demand.rows.saturating_mul(self.row_saving)) >= self.price
    }
}

/// What a search between two squares costs if it ends in waves, which meet halfway.
pub fn wave_cost(wave_size: u64) -> u64 {
    SEARCH_COST + wave_size / 2
}

/// What a guided search costs that visits so many squares.
pub fn guided_cost(squares: u64) -> u64 {
    SEARCH_COST + squares * GUIDED_SQUARE_COST
}

/// The same with landmarks.
pub fn landmark_cost(squares: u64) -> u64 {
    SEARCH_COST + squares * LANDMARK_SQUARE_COST
}

/// What a search is taken to cost until one has run.
pub fn first_guess(area: u64) -> u64 {
    wave_cost(area).min(GUIDED_COST)
}

/// The squares that a search with landmarks may visit before waves are the better way.
pub fn landmark_budget(area: u64) -> u64 {
    area / 8 + 1024
}

/// What the searches from one end must have cost before its distances to every square are kept.
pub fn field_price(area: u64) -> u64 {
    area.saturating_add(SEARCH_COST).saturating_mul(4)
}

/// Whether so many rows that share an end are to have a field, whose search covers these squares.
pub fn pays_for_field(rows: u64, search_cost: u64, squares: u64) -> bool {
    rows >= POPULAR_END && rows.saturating_mul(search_cost) >= field_price(squares)
}

/// How to answer the rows of a batch that share one end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sharing {
    RowByRow,
    /// One wave, which stops at the last of the other ends.
    OneWave,
    KeptField,
}

pub fn sharing(rows: u64, search_cost: u64, wave_size: Option<u64>, area: u64) -> Sharing {
    let row_by_row = rows.saturating_mul(search_cost);
    match wave_size {
        Some(_) if pays_for_field(rows, search_cost, area) => Sharing::KeptField,
        Some(squares) if rows > 1 && row_by_row >= squares => Sharing::OneWave,
        _ => Sharing::RowByRow,
    }
}
