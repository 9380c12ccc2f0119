//! Finds where cells end, 64 bytes at a time: each kind of byte becomes a mask with a bit a byte.

use leapers::notation::text::lanes::Lanes;
use leapers::notation::text::{Separator, bracketed_len};

/// The bytes that one mask describes.
pub const BLOCK: usize = 64;

type Block = [u8; BLOCK];

/// Sets a bit for each byte that would end a cell if no cell were in quotes or brackets, and
/// says whether any may be.
#[inline(always)]
pub fn mark(lanes: Lanes, blocks: &[Block], separator: Separator, ends: &mut [u64]) -> bool {
    let (mut follows_gap, mut openers) = (1, 0);
    for (block, ends) in blocks.iter().zip(ends) {
        let (line_ends, marks) =
            (lanes.equal_bytes(block, b'\n'), lanes.equal_bytes(block, separator.byte()));
        *ends = line_ends | marks;
        if separator == Separator::BLANKS {
            // Only the first blank of a run ends a cell.
            let gaps = *ends | lanes.equal_bytes(block, b'\t');
            *ends = line_ends | gaps & !(gaps << 1 | follows_gap);
            follows_gap = gaps >> 63;
        }
        openers |= lanes.equal_bytes(block, b'"')
            | lanes.equal_bytes(block, b'(')
            | lanes.equal_bytes(block, b'[');
    }
    openers != 0
}

/// Clears the ends inside quotes and brackets. If a quote does more than open a cell and close on
/// the same line, returns its place: from there on the marks cannot be trusted.
#[inline(always)]
pub fn spare_enclosed(
    lanes: Lanes,
    blocks: &[Block],
    separator: Separator,
    ends: &mut [u64],
) -> Option<usize> {
    // What the block before has left open.
    let (mut follows_end, mut follows_quote, mut in_blanks, mut in_quotes) = (1, 0, false, 0);
    for (index, block) in blocks.iter().enumerate() {
        let quotes = lanes.equal_bytes(block, b'"');
        // Each opening quote and what follows it, up to the closing one.
        let quoted = running_parity(quotes) ^ in_quotes;
        ends[index] &= !quoted;

        // Adding the bit after an end carries it past any blanks, to the first byte of the cell.
        let tabs = if separator == Separator::TAB { 0 } else { lanes.equal_bytes(block, b'\t') };
        let blanks = (lanes.equal_bytes(block, b' ') | tabs) & !ends[index];
        let after_ends = ends[index] << 1 | follows_end | u64::from(in_blanks);
        let (carried, overflows) = blanks.overflowing_add(after_ends);
        let firsts = carried & !blanks;

        let mut brackets =
            firsts & (lanes.equal_bytes(block, b'(') | lanes.equal_bytes(block, b'['));
        while brackets != 0 {
            let bit = brackets.trailing_zeros() as usize;
            let len = bracketed_len(&blocks.as_flattened()[index * BLOCK + bit..]).unwrap_or(0);
            if len > BLOCK {
                return Some(index * BLOCK);
            }
            let inside = ((1_u128 << len) - 1) << bit;
            ends[index] &= !inside as u64;
            ends[index + 1] &= !(inside >> BLOCK) as u64;
            brackets &= brackets - 1;
        }

        // Two quotes stand for one, so a quote may also open right after another.
        let may_open = firsts | quotes << 1 | follows_quote;
        let faults = quoted & (quotes & !may_open | lanes.equal_bytes(block, b'\n'));
        if faults != 0 {
            return Some(index * BLOCK + faults.trailing_zeros() as usize);
        }
        (follows_end, follows_quote) = (ends[index] >> 63, quotes >> 63);
        (in_blanks, in_quotes) = (overflows, (quoted >> 63).wrapping_neg());
    }
    None
}

/// Writes the place of each set bit, counted from `first`, and returns how many there are.
/// `places` must have room for a block more than that.
#[inline(always)]
pub fn list(masks: &[u64], mut first: u16, places: &mut [u16]) -> usize {
    let mut count = 0;
    for &(mut mask) in masks {
        let (room, found) = (&mut places[count..count + BLOCK], mask.count_ones() as usize);
        // Eight at a time, even if fewer are left, since a branch for each would be mispredicted.
        for eight in room.as_chunks_mut::<8>().0 {
            for place in eight {
                *place = first + mask.trailing_zeros() as u16;
                mask &= mask.wrapping_sub(1);
            }
            if mask == 0 {
                break;
            }
        }
        (count, first) = (count + found, first + BLOCK as u16);
    }
    count
}

/// Each bit says whether an odd number of bits is set at or below it.
#[inline(always)]
fn running_parity(mask: u64) -> u64 {
    [1, 2, 4, 8, 16, 32].into_iter().fold(mask, |parity, shift| parity ^ parity << shift)
}
